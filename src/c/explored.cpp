// Explored maps.
#include "c/frames.hpp"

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

sl_status sl_explored_reveal_lit(sl_explored map, sl_field field, const sl_visibility_query* viewer) {
  return guard([&] { take(object(map).reveal(field_of(field), from_c(read(viewer)))); });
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

sl_status sl_explored_read(sl_explored map, sl_rect area, sl_ivec2 size, uint8_t* pixels, int32_t count) {
  return guard([&] {
    take(object(map).read(checked_rect(area, "the area"), from_c(size),
                          room_of<uint8_t>(pixels, count, "pixels")));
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
