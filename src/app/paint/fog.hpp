// Fog of war for what is drawn over the light, which the light map cannot hide.
#pragma once

#include <vector>

#include "app/paint/bitmap.hpp"
#include "sightline/light_map.hpp"

namespace sightline::app {

class Fog {
 public:
  /// Takes the field, and what it was updated with. They must last for as long as this is asked.
  void update(LightField& field, const World& world, const Frame& frame);
  bool is_on() const { return !frame_.viewers.empty(); }

  /// How well the thing at a place is seen, from 0 to 1. If that is in a solid, any part of the solid counts.
  float sight_of(glm::vec2 place);
  /// What stands in for the light on ground there that is out of sight.
  Color memory_at(glm::vec2 place) const;
  /// All that is seen by a viewer who sees the thing at a place. Null if there is none.
  const VisibilityPolygon* polygon_round(glm::vec2 place) const;
  /// Blends a picture of the view toward `bare`, or toward nothing if that is empty, where it is out of
  /// sight.
  Result<void> hide(Bitmap& picture, const Bitmap& bare);

 private:
  ShapeId solid_at(glm::vec2 place) const;

  LightField* field_ = nullptr;
  const World* world_ = nullptr;
  Frame frame_;
  std::vector<VisibilityPolygon> polygons_;
  LightMap sight_;
};

}  // namespace sightline::app
