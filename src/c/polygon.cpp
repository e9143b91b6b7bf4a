// Reading visibility polygons.
#include "c/generated/structs.hpp"

using namespace sightline;
using namespace sightline::c;

static_assert(offsetof(sl_edge, wall) == offsetof(Edge, wall) &&
              offsetof(sl_edge, kind) == offsetof(Edge, kind));

sl_status sl_polygon_create(sl_polygon* polygon) {
  return guard([&] { create(polygon); });
}

sl_status sl_polygon_copy(sl_polygon polygon, sl_polygon* copy) {
  return guard([&] { create(copy, object(polygon)); });
}

sl_status sl_polygon_destroy(sl_polygon polygon) { return destroy(polygon); }

sl_status sl_polygon_outline(sl_polygon polygon, sl_outline* outline) {
  return guard([&] {
    const VisibilityPolygon& seen = object(polygon);
    required(outline, "outline") = {array_as<const sl_vec2>(seen.vertices().data()),
                                    array_as<const sl_edge>(seen.edges().data()), count_of(seen.vertices()),
                                    to_c(seen.eye())};
  });
}

sl_status sl_polygon_area(sl_polygon polygon, double* area) {
  return guard([&] { required(area, "area") = object(polygon).area(); });
}

sl_status sl_polygon_bounds(sl_polygon polygon, sl_rect* bounds) {
  return guard([&] { required(bounds, "bounds") = to_c(object(polygon).bounds()); });
}

sl_status sl_polygon_contains(sl_polygon polygon, sl_vec2 point, sl_bool* contains) {
  return guard(
      [&] { required(contains, "contains") = object(polygon).contains(checked_point(point, "the point")); });
}

sl_status sl_polygon_circle_exposure(sl_polygon polygon, sl_vec2 center, float radius, double* share) {
  return guard([&] {
    required(share, "share") = object(polygon).circle_exposure(checked_point(center, "the centre"),
                                                               checked_length(radius, "the radius"));
  });
}

sl_status sl_polygon_box_exposure(sl_polygon polygon, sl_vec2 center, sl_vec2 half_size, float rotation,
                                  double* share) {
  return guard([&] {
    required(share, "share") = object(polygon).box_exposure(
        {checked_length(half_size.x, "half_size"), checked_length(half_size.y, "half_size")},
        {checked_point(center, "the centre"), checked_number(rotation, "the rotation")});
  });
}

sl_status sl_polygon_seen_shapes(sl_polygon polygon, const sl_shape** shapes, int32_t* count) {
  return guard([&] {
    thread_local std::vector<ShapeId> list;
    const ListOut out(shapes, count);
    object(polygon).seen_shapes(list);
    out.give(list);
  });
}
