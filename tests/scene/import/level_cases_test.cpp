// Small levels with what a user expects of each, from the folder that SIGHTLINE_TEST_DATA names.
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

void check_case(const std::filesystem::path& folder, const nlohmann::json& entry) {
  LoadOptions options;
  const Lines flags = entry.value("flags", Lines{});
  for (std::size_t i = 0; i + 1 < flags.size(); i += 2) {
    ASSERT_TRUE(flags[i] == "--walls" || flags[i] == "--level") << flags[i];
    (flags[i] == "--walls" ? options.walls.emplace_back() : options.level) = flags[i + 1];
  }
  const std::string name = entry["file"];
  const Result<LoadedScene> loaded = load_scene(folder / name, options);
  if (entry.contains("refused")) {
    ASSERT_FALSE(loaded);
    const std::string& message = loaded.error().message;
    EXPECT_TRUE(mentions(message.substr(message.find(name) + name.size()),
                         {"." + entry["refused"].get<std::string>() + ":"}));
    return;
  }
  const Scene scene = must(loaded).scene;
  for (const char* kind : {"clear", "blocked"}) {
    for (const std::array<float, 4> ends : entry.value(kind, nlohmann::json::array()))
      EXPECT_EQ(sees(scene, {ends[0], ends[1]}, {ends[2], ends[3]}), kind == std::string("clear"))
          << nlohmann::json(ends);
  }
  if (!entry.contains("lights")) return;
  nlohmann::json lights = nlohmann::json::array();
  for (const SceneLight& lamp : scene.lights)
    lights.push_back(
        {{"position", {lamp.light.position.x, lamp.light.position.y}}, {"range", lamp.light.range}});
  EXPECT_EQ(lights, entry["lights"]);
}

void check_cases(const char* name, std::size_t least) {
  const char* data = std::getenv("SIGHTLINE_TEST_DATA");
  if (data == nullptr || *data == '\0') GTEST_SKIP() << "SIGHTLINE_TEST_DATA is not set";
  const std::filesystem::path folder = std::filesystem::path(data) / "cases" / name;
  const nlohmann::json cases = nlohmann::json::parse(std::ifstream(folder / "expected.json"));
  EXPECT_GE(cases.size(), least);
  for (const nlohmann::json& entry : cases) {
    SCOPED_TRACE(entry["file"].get<std::string>() + ": " + entry["why"].get<std::string>());
    check_case(folder, entry);
  }
}

TEST(LevelCases, EachIsAsAUserExpects) { check_cases("levels", 19); }
TEST(LevelCases, EachFromLittleKnownGamesIsAsAUserExpects) { check_cases("imports", 7); }

}  // namespace
}  // namespace sightline::scene_test
