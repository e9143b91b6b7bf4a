// Sight lines in space, and all the hits along a ray, by brute force in exact integers. Every wall is turned
// into the frame of the ray and tried. It shares no code with the library.
#pragma once

#include <sightline/visibility.hpp>
#include <vector>

namespace sightline::testing {

/// A shape that the query's mask takes, of any height and material.
struct Prism {
  ShapeId id;
  std::vector<Wall> walls;
  float bottom = 0;
  float top = unlimited_height;
  ShapeMaterial material = ShapeMaterial::opaque;
};

/// Whether the point is inside a solid's footprint or on its outline.
bool brute_covers(const Prism& prism, glm::vec2 point);

bool brute_sight_3d(const std::vector<Prism>& prisms, glm::vec3 eye, glm::vec3 target);

struct BruteHit {
  ShapeId shape;
  std::uint32_t wall;
  long double distance;
};
/// Along the ray from the eye through `toward`, whatever the prisms' heights. They are in the order of
/// adding.
std::vector<BruteHit> brute_hits(const std::vector<Prism>& prisms, glm::vec2 eye, glm::vec2 toward,
                                 float range);

}  // namespace sightline::testing
