// The commands on the cases, maps and levels in the folder that SIGHTLINE_TEST_DATA names.
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "app/common/text.hpp"
#include "app/program.hpp"
#include "sightline/scene.hpp"

namespace sightline::app::test {
namespace {

class CommandOnRealData : public InFolder {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("SIGHTLINE_TEST_DATA");
    if (folder == nullptr || *folder == '\0') GTEST_SKIP() << "SIGHTLINE_TEST_DATA is not set";
    data_ = std::filesystem::absolute(folder);
  }

  /// The areas that `query` prints.
  std::vector<double> areas(const Words& arguments) {
    const Outcome outcome = sightline(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<double> found;
    std::istringstream lines(outcome.out);
    for (std::string line; std::getline(lines, line);)
      found.push_back(std::stod(line.substr(line.find("\"area\":") + 7, 32)));
    return found;
  }

  std::filesystem::path data_;
};

TEST_F(CommandOnRealData, AnswersTheAwkwardCases) {
  std::istringstream lines(contents(data_ / "cases/awkward.jsonl"));
  int cases = 0;
  for (std::string line; std::getline(lines, line); ++cases) {
    const nlohmann::json item = nlohmann::json::parse(line);
    Words arguments{"query", write("case.json", item["scene"].dump())};
    if (cases % 2 == 1) arguments.emplace_back("--no-optimize");
    for (const nlohmann::json& query : item["queries"]) {
      arguments.insert(arguments.end(), {"--at", query["eye"][0].dump() + "," + query["eye"][1].dump()});
    }
    const std::vector<double> found = areas(arguments);
    ASSERT_EQ(found.size(), item["queries"].size()) << item["name"];
    for (std::size_t i = 0; i < found.size(); ++i) {
      const nlohmann::json& query = item["queries"][i];
      EXPECT_NEAR(found[i], query["area"], query["tolerance"]) << item["name"] << query;
    }
  }
  EXPECT_GT(cases, 300);
}

TEST_F(CommandOnRealData, AnswersTheMaps) {
  for (const std::string map : {"arena", "iron-harvest", "aurora"}) {
    const std::string stem = data_ / "maps" / map;
    const std::vector<double> found = areas({"query", stem + ".json", "--points", stem + ".points"});
    ASSERT_EQ(found.size(), 2000U) << map;
    std::istringstream answers(contents(stem + ".areas"));
    for (const double area : found) {
      double expected = 0;
      double tolerance = 0;
      char comma = 0;
      answers >> expected >> comma >> tolerance;
      ASSERT_NEAR(area, expected, tolerance) << map;
    }
  }
}

TEST_F(CommandOnRealData, AConvertedLevelAnswersAsTheLevelDoes) {
  int converted = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(data_ / "levels")) {
    // Most files here are pictures and tilesets, or levels whose walls need naming.
    const Result<LoadedScene> level = load_scene(file.path());
    if (!level) continue;
    SCOPED_TRACE(file.path());
    const Rect bounds = bounds_of(level.value().scene);
    std::string eyes;
    for (int i = 0; i < 25; ++i) {
      eyes +=
          point_text(bounds.min + (bounds.max - bounds.min) * (glm::vec2(i % 5, i / 5) + 0.5F) / 5.0F) + "\n";
    }
    write("eyes.txt", eyes);
    ASSERT_EQ(sightline({"convert", file.path(), "-o", "scene.json"}).status, 0);
    const Outcome direct = sightline({"query", file.path(), "--points", "eyes.txt"});
    EXPECT_EQ(std::count(direct.out.begin(), direct.out.end(), '\n'), 25);
    EXPECT_EQ(sightline({"query", "scene.json", "--points", "eyes.txt"}).out, direct.out);
    ++converted;
  }
  EXPECT_GE(converted, 20);
}

}  // namespace
}  // namespace sightline::app::test
