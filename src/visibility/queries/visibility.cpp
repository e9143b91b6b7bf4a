// A visibility query from end to end: sectors, the mesh walk, loose walls, the outline.
#include <algorithm>

#include "geometry/trig.hpp"
#include "visibility/outline/outline.hpp"

namespace sightline {

Result<void> detail::check_query(const VisibilityQuery& query) {
  if (!detail::in_world(detail::widen(query.eye))) return detail::bad_point("the eye");
  if (!(query.range >= 0)) return Error{ErrorCode::bad_argument, "the range is negative or NaN"};
  if (!(query.cone >= 0)) return Error{ErrorCode::bad_argument, "the cone is negative or NaN"};
  if (!detail::is_finite(query.direction))
    return Error{ErrorCode::bad_argument, "the direction is not finite"};
  if (!(query.arc_tolerance >= 1e-6F && query.arc_tolerance <= 0.25F)) {
    return Error{ErrorCode::bad_argument, "the arc tolerance must be from 1e-6 to 0.25"};
  }
  if (!detail::is_height(query.height)) return detail::bad_height();
  if (!(query.taller_than >= 0)) return Error{ErrorCode::bad_argument, "taller_than is negative or NaN"};
  if (!(query.range_softness >= 0 && query.range_softness <= 1))
    return Error{ErrorCode::bad_argument, "the range softness must be from 0 to 1"};
  return {};
}

namespace {

/// The direction at an angle, long enough that it keeps all the precision of a float.
detail::Vec cone_edge(double angle) { return detail::widen(detail::snap(detail::unit_at(angle) * 0x1p20)); }

}  // namespace

Result<void> World::visibility(const VisibilityQuery& query, VisibilityPolygon& out) const {
  std::unique_ptr<detail::PolygonData>& held = detail::Access::data(out);
  if (!held) held = std::make_unique<detail::PolygonData>();
  detail::PolygonData& polygon = *held;
  polygon.eye = {0, 0};
  polygon.vertices.resize(0);
  polygon.edges.resize(0);
  polygon.crossings.clear();
  polygon.work = {};
  if (Result<void> checked = detail::check_query(query); !checked) return checked;

  detail::Viewpoint viewpoint(*data_, query.eye, detail::WallFilter::for_sight(*data_, query));
  polygon.eye = viewpoint.eye;
  polygon.range = detail::Range(query.range);
  if (polygon.range.radius == 0) return {};
  if (polygon.range.is_limited()) polygon.arc.prepare(query.arc_tolerance);

  std::optional<detail::Cone> cone;
  if (query.cone < full_turn) {
    cone = {cone_edge(query.direction - 0.5 * query.cone), cone_edge(query.direction + 0.5 * query.cone)};
    // Rounding can close a hair-thin cone, or the hair-thin gap that a wide one leaves.
    const int opening = cross_sign(cone->first, cone->last);
    if (query.cone < 1 && opening <= 0) return {};
    if (query.cone > 6 && opening >= 0) cone.reset();
  }

  polygon.sectors.build(viewpoint, cone);
  const detail::Buffer<detail::Span>& sectors = polygon.sectors.spans();
  // A lamp asks only about walls with no top, and a world with heights often has none.
  const bool nothing_blocks =
      query.taller_than >= unlimited_height && summary().endless == 0 &&
      std::max(std::abs(viewpoint.eye.x), std::abs(viewpoint.eye.y)) + query.range < coordinate_limit;
  viewpoint.use_mesh = viewpoint.use_mesh && !nothing_blocks &&
                       polygon.walk.run(viewpoint, polygon.range, sectors, polygon.spans);
  if (viewpoint.use_mesh) {
    polygon.work.splits = static_cast<std::uint32_t>(polygon.spans.size());
  } else {
    polygon.spans.resize(sectors.size());
    std::copy(sectors.begin(), sectors.end(), polygon.spans.begin());
  }
  if (!nothing_blocks)
    polygon.loose.cut_into(polygon.spans, viewpoint, polygon.range, polygon.crossings, polygon.work);
  (polygon.range.is_limited() ? detail::trace_in_range : detail::trace_unlimited)(data_->walls.data(),
                                                                                  polygon);
  if (cone) start_at_cone(*cone, polygon);
  return {};
}

}  // namespace sightline
