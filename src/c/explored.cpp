// Explored maps.
#include "c/handles.hpp"
#include "c/structs.hpp"
#include "sightline/light_map.hpp"

using namespace sightline;
using namespace sightline::c;

sl_status sl_explored_create(sl_rect area, float cell_size, sl_explored* map) {
  return guard([&] { create(map, take(ExploredMap::create(checked_rect(area, "the area"), cell_size))); });
}

sl_status sl_explored_create_endless(float cell_size, sl_explored* map) {
  return guard([&] { create(map, take(ExploredMap::create(cell_size))); });
}

sl_status sl_explored_destroy(sl_explored map) { return destroy(map); }

sl_status sl_explored_reveal(sl_explored map, sl_world world, const sl_visibility_query* viewer) {
  return guard([&] { take(object(map).reveal(object(world), from_c(read(viewer)))); });
}

sl_status sl_explored_reveal_polygon(sl_explored map, const sl_vec2* points, int32_t count) {
  return guard([&] { take(object(map).reveal_polygon(span_of<glm::vec2>(points, count, "points"))); });
}

sl_status sl_explored_merge(sl_explored map, sl_explored other) {
  return guard([&] { take(object(map).merge(object(other))); });
}

sl_status sl_explored_clear(sl_explored map) {
  return guard([&] { object(map).clear(); });
}

sl_status sl_explored_at(sl_explored map, sl_vec2 point, float* share) {
  return guard(
      [&] { required(share, "share") = object(map).explored_at(checked_point(point, "the point")); });
}

sl_status sl_explored_read(sl_explored map, sl_rect area, int32_t width, int32_t height, uint8_t* pixels) {
  return guard([&] {
    if (std::min(width, height) < 0 || std::max(width, height) > light_map_limit)
      refuse("the width and the height must be from 0 to " + std::to_string(light_map_limit));
    check_array(pixels, width * height, "pixels", light_map_limit * light_map_limit);
    take(object(map).read(checked_rect(area, "the area"), {width, height},
                          {pixels, static_cast<std::size_t>(width) * height}));
  });
}

sl_status sl_explored_save(sl_explored map, const uint8_t** bytes, int32_t* count) {
  return guard([&] {
    thread_local std::vector<uint8_t> saved;
    const ListOut out(bytes, count);
    saved = object(map).save();
    out.give(saved);
  });
}

sl_status sl_explored_restore(const uint8_t* bytes, int32_t count, sl_explored* map) {
  return guard([&] {
    check_array(bytes, count, "bytes", INT32_MAX);
    create(map, take(ExploredMap::restore({bytes, static_cast<std::size_t>(count)})));
  });
}
