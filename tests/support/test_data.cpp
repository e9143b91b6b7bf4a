#include "support/test_data.hpp"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

namespace sightline::testing {

namespace {

std::ifstream open_data(const std::string& name) {
  const std::string path = std::string(std::getenv("SIGHTLINE_TEST_DATA")) + "/" + name;
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return file;
}

glm::vec2 json_point(const nlohmann::json& pair) {
  return {pair.at(0).get<float>(), pair.at(1).get<float>()};
}

std::vector<ShapeSpec> json_shapes(const nlohmann::json& scene) {
  std::vector<ShapeSpec> shapes;
  for (const nlohmann::json& wall : scene.at("walls")) {
    ShapeSpec& shape = shapes.emplace_back();
    const std::string kind = wall.value("kind", "line");
    if (kind != "line") shape.kind = kind == "loop" ? ShapeSpec::Kind::loop : ShapeSpec::Kind::solid;
    for (const nlohmann::json& point : wall.at("points")) shape.points.push_back(json_point(point));
  }
  return shapes;
}

}  // namespace

bool has_test_data() {
  const char* folder = std::getenv("SIGHTLINE_TEST_DATA");
  return folder != nullptr && *folder != '\0';
}

Case load_map(const std::string& name) {
  Case map{name, json_shapes(nlohmann::json::parse(open_data("maps/" + name + ".json"))), {}};
  std::ifstream eyes = open_data("maps/" + name + ".points");
  std::ifstream areas = open_data("maps/" + name + ".areas");
  Case::Answer answer{};
  char comma = 0;
  while (eyes >> answer.eye.x >> comma >> answer.eye.y && areas >> answer.area >> comma >> answer.tolerance) {
    map.answers.push_back(answer);
  }
  return map;
}

std::vector<Case> load_awkward_cases() {
  std::vector<Case> cases;
  std::ifstream file = open_data("cases/awkward.jsonl");
  for (std::string line; std::getline(file, line);) {
    const nlohmann::json entry = nlohmann::json::parse(line);
    cases.push_back({entry.at("name"), json_shapes(entry.at("scene")), {}});
    for (const nlohmann::json& query : entry.at("queries")) {
      cases.back().answers.push_back({json_point(query.at("eye")), query.at("area"), query.at("tolerance")});
    }
  }
  return cases;
}

}  // namespace sightline::testing
