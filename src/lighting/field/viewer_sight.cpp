#include "lighting/field/viewer_sight.hpp"

#include <tuple>

#include "lighting/math/vectors.hpp"

namespace sightline::detail::lighting {
namespace {

auto polygon_key(const VisibilityQuery& query) {
  return std::tie(query.eye, query.range, query.direction, query.cone, query.mask, query.ignore, query.height,
                  query.taller_than, query.bodies);
}

/// What `range_softness` leaves of sight at a point that the viewer sees.
float faded_sight(const VisibilityQuery& viewer, glm::vec2 point) {
  if (viewer.range == 0) return 0;
  if (viewer.range_softness == 0) return 1;
  const double distance = length(widen(point) - widen(viewer.eye)) / std::min(viewer.range, unlimited_range);
  const double t = saturate((1 - distance) / viewer.range_softness);
  return static_cast<float>(t * t * (3 - 2 * t));
}

}  // namespace

void ViewerSight::update(const World& world, std::span<const VisibilityQuery> viewers) {
  const std::size_t kept = world.revision() == revision_ ? viewers_.size() : 0;
  revision_ = world.revision();
  viewers_.resize(viewers.size());
  for (std::size_t i = 0; i < viewers.size(); ++i) {
    Viewer& viewer = viewers_[i];
    const bool same = i < kept && polygon_key(viewer.query) == polygon_key(viewers[i]);
    viewer.query = viewers[i];
    // No polygon's arcs are used, and a frame does not check their tolerance.
    viewer.query.arc_tolerance = 0.25F;
    if (!same) world.visibility(viewer.query, viewer.polygon);
  }
}

float ViewerSight::at(glm::vec2 point) const {
  float sum = 0;
  for (const Viewer& viewer : viewers_) {
    if (viewer.polygon.contains(point)) sum += faded_sight(viewer.query, point);
  }
  return std::min(sum, 1.0F);
}

float ViewerSight::of_shape(const World& world, ShapeId shape, glm::vec2 point) const {
  float sum = 0;
  for (const Viewer& viewer : viewers_) {
    if (world.is_seen(shape, viewer.polygon)) sum += faded_sight(viewer.query, point);
  }
  return std::min(sum, 1.0F);
}

}  // namespace sightline::detail::lighting
