// The questions that a world answers.
#include "c/frames.hpp"

using namespace sightline;
using namespace sightline::c;

namespace {

Filter filter_of(const sl_filter* given) {
  Filter filter = given != nullptr ? from_c(read(given)) : Filter();
  checked_height(filter.height, "the filter's height");
  return filter;
}

glm::vec3 point_in_space(sl_vec3 point, const char* name) {
  return {checked_point({point.x, point.y}, name), checked_height(point.z, "a point's height")};
}

sl_ray_hit hit_of(const RayHit& hit) {
  return {to_c(hit.shape), hit.wall,       to_c(hit.point),      to_c(hit.normal),
          hit.distance,    to_c(hit.cell), to_c(hit.clear_point)};
}

/// Returns `list`.
const std::vector<sl_wall>& walls_of(std::span<const Wall> walls, std::vector<sl_wall>& list) {
  list.clear();
  for (const Wall& wall : walls)
    list.push_back({{to_c(wall.segment.from), to_c(wall.segment.to)},
                    to_c(wall.shape),
                    wall.wall,
                    wall.solid,
                    wall.one_way});
  return list;
}

}  // namespace

sl_status sl_visibility(sl_world world, const sl_visibility_query* query, sl_polygon polygon) {
  return guard([&] { take(object(world).visibility(from_c(read(query)), object(polygon))); });
}

sl_status sl_line_of_sight(sl_world world, sl_vec2 eye, sl_vec2 target, const sl_filter* filter,
                           sl_bool* clear) {
  return guard([&] {
    required(clear, "clear") = object(world).line_of_sight(
        checked_point(eye, "the eye"), checked_point(target, "the target"), filter_of(filter));
  });
}

sl_status sl_line_of_sight_3d(sl_world world, sl_vec3 eye, sl_vec3 target, const sl_filter* filter,
                              sl_bool* clear) {
  return guard([&] {
    required(clear, "clear") = object(world).line_of_sight_3d(
        point_in_space(eye, "the eye"), point_in_space(target, "the target"), filter_of(filter));
  });
}

sl_status sl_transmission(sl_world world, sl_vec3 eye, sl_vec3 target, const sl_filter* filter,
                          sl_color* part) {
  return guard([&] {
    required(part, "part") = to_c(object(world).transmission(
        point_in_space(eye, "the eye"), point_in_space(target, "the target"), filter_of(filter)));
  });
}

sl_status sl_raycast(sl_world world, const sl_ray_query* query, sl_ray_hit* hit) {
  return guard([&] { required(hit, "hit") = hit_of(take(object(world).raycast(from_c(read(query))))); });
}

sl_status sl_raycast_all(sl_world world, const sl_ray_query* query, const sl_ray_hit** hits, int32_t* count) {
  return guard([&] {
    thread_local std::vector<RayHit> found;
    thread_local std::vector<sl_ray_hit> list;
    const ListOut out(hits, count);
    take(object(world).raycast_all(from_c(read(query)), found));
    list.clear();
    for (const RayHit& hit : found) list.push_back(hit_of(hit));
    out.give(list);
  });
}

sl_status sl_circle_cast(sl_world world, const sl_ray_query* query, float radius, sl_ray_hit* hit) {
  return guard(
      [&] { required(hit, "hit") = hit_of(take(object(world).circle_cast(from_c(read(query)), radius))); });
}

sl_status sl_see_circles(sl_world world, const sl_visibility_query* eyes, int32_t eye_count,
                         const sl_vec2* centers, int32_t center_count, const float* radii,
                         int32_t radius_count, uint8_t* seen, int32_t count) {
  return guard([&] {
    thread_local std::vector<VisibilityQuery> queries;
    thread_local VisibilityPolygon scratch;
    take(object(world).see_circles(
        read_each(eyes, eye_count, "eyes", queries), span_of<glm::vec2>(centers, center_count, "centers"),
        span_of<float>(radii, radius_count, "radii"), room_of<std::uint8_t>(seen, count, "seen"), scratch));
  });
}

sl_status sl_lines_of_sight(sl_world world, const sl_vec2* eyes, int32_t eye_count, const sl_vec2* targets,
                            int32_t target_count, uint8_t* clear, int32_t count, const sl_filter* filter) {
  return guard([&] {
    take(object(world).lines_of_sight(span_of<glm::vec2>(eyes, eye_count, "eyes"),
                                      span_of<glm::vec2>(targets, target_count, "targets"),
                                      room_of<std::uint8_t>(clear, count, "clear"), filter_of(filter)));
  });
}

sl_status sl_ray_distances(sl_world world, const sl_vec2* eyes, int32_t eye_count, const sl_vec2* directions,
                           int32_t direction_count, float range, float* distances, int32_t count,
                           const sl_filter* filter) {
  return guard([&] {
    take(object(world).ray_distances(span_of<glm::vec2>(eyes, eye_count, "eyes"),
                                     span_of<glm::vec2>(directions, direction_count, "directions"), range,
                                     room_of<float>(distances, count, "distances"), filter_of(filter)));
  });
}

sl_status sl_is_seen(sl_world world, sl_shape shape, sl_polygon sight, sl_bool* seen) {
  return guard([&] {
    const World& in = object(world);
    required(seen, "seen") = in.is_seen(checked_shape(in, shape), object(sight));
  });
}

sl_status sl_covers(sl_world world, sl_shape shape, sl_vec2 point, sl_bool* covers) {
  return guard([&] {
    const World& in = object(world);
    required(covers, "covers") = in.covers(checked_shape(in, shape), checked_point(point, "the point"));
  });
}

sl_status sl_solid_at(sl_world world, sl_vec2 point, const sl_filter* filter, sl_shape* solid) {
  return guard([&] {
    required(solid, "solid") =
        to_c(object(world).solid_at(checked_point(point, "the point"), filter_of(filter)));
  });
}

sl_status sl_push_out(sl_world world, sl_vec2 point, float margin, const sl_filter* filter, sl_vec2* moved) {
  return guard([&] {
    required(moved, "moved") = to_c(take(object(world).push_out(from_c(point), margin, filter_of(filter))));
  });
}

sl_status sl_push_clear(sl_world world, sl_vec2 point, float margin, const sl_filter* filter,
                        sl_vec2* moved) {
  return guard([&] {
    required(moved, "moved") = to_c(take(object(world).push_clear(from_c(point), margin, filter_of(filter))));
  });
}

sl_status sl_walls_in(sl_world world, sl_rect area, const sl_filter* filter, const sl_wall** walls,
                      int32_t* count) {
  return guard([&] {
    thread_local std::vector<Wall> found;
    thread_local std::vector<sl_wall> list;
    const ListOut out(walls, count);
    object(world).walls_in(checked_rect(area, "the area"), found, filter_of(filter));
    out.give(walls_of(found, list));
  });
}

sl_status sl_all_walls_in(sl_world world, sl_rect area, const sl_wall** walls, int32_t* count) {
  return guard([&] {
    thread_local std::vector<Wall> found;
    thread_local std::vector<sl_wall> list;
    const ListOut out(walls, count);
    object(world).all_walls_in(checked_rect(area, "the area"), found);
    out.give(walls_of(found, list));
  });
}

sl_status sl_solids_in(sl_world world, sl_rect area, const sl_filter* filter, const sl_shape** solids,
                       int32_t* count) {
  return guard([&] {
    thread_local std::vector<ShapeId> list;
    const ListOut out(solids, count);
    object(world).solids_in(checked_rect(area, "the area"), list, filter_of(filter));
    out.give(list);
  });
}
