// The real maps and the awkward cases, from the folder that SIGHTLINE_TEST_DATA names.
#pragma once

#include <array>
#include <sightline/visibility.hpp>
#include <string>
#include <vector>

#include "support/random_scene.hpp"

namespace sightline::testing {

/// A scene with the known areas of some of its polygons.
struct Case {
  struct Answer {
    glm::vec2 eye;
    double area;
    double tolerance;
  };

  std::string name;
  std::vector<ShapeSpec> shapes;
  std::vector<Answer> answers;

  World world() const {
    World built;
    for (const ShapeSpec& shape : shapes) shape.add_to(built).value();
    return built;
  }
};

inline constexpr std::array<const char*, 3> map_names{"arena", "iron-harvest", "aurora"};

bool has_test_data();
Case load_map(const std::string& name);
std::vector<Case> load_awkward_cases();

}  // namespace sightline::testing
