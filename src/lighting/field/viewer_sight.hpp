// How much of a point or a shape a frame's viewers see, with no canvas.
#pragma once

#include <vector>

#include "sightline/frame.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

class ViewerSight {
 public:
  /// The viewers must be valid. One keeps its polygon until it or the world changes.
  void update(const World& world, std::span<const VisibilityQuery> viewers);

  /// From 0 to 1.
  float at(glm::vec2 point) const;
  /// A shape hides its own inside, so any part of it counts for all. Sight fades as it does at `point`.
  float of_shape(const World& world, ShapeId shape, glm::vec2 point) const;

 private:
  struct Viewer {
    VisibilityQuery query;
    VisibilityPolygon polygon;
  };

  std::vector<Viewer> viewers_;
  Revision revision_;
};

}  // namespace sightline::detail::lighting
