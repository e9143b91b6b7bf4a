// The defaults of the structs that grow, which are those of their C++ namesakes.
#include "c/structs.hpp"
#include "sightline/scene_file.hpp"

namespace sightline::c {

void refuse_size(const char* name, std::uint32_t size, bool too_small) {
  const std::string start = std::string("the size of an ") + name + " is " + std::to_string(size);
  if (too_small) refuse(start + ": start it with its sl_default_ function");
  refuse(
      start + ": either it did not come from its sl_default_ function, or the program needs a later library",
      SL_UNSUPPORTED);
}

sl_shape_options Sized<sl_shape_options>::defaults() { return to_c(ShapeOptions()); }
sl_visibility_query Sized<sl_visibility_query>::defaults() { return to_c(VisibilityQuery()); }
sl_light Sized<sl_light>::defaults() { return to_c(Light()); }
sl_sun Sized<sl_sun>::defaults() { return to_c(SunLight()); }
sl_settings Sized<sl_settings>::defaults() { return to_c(LightingSettings()); }
sl_zone Sized<sl_zone>::defaults() { return {}; }
sl_stats Sized<sl_stats>::defaults() { return {}; }
sl_scene_info Sized<sl_scene_info>::defaults() { return {}; }
sl_scene_wall Sized<sl_scene_wall>::defaults() { return {}; }

sl_draw_options Sized<sl_draw_options>::defaults() {
  sl_draw_options out{};
  out.height_scale = GlSurfaces{}.height_scale;
  return out;
}

sl_filter Sized<sl_filter>::defaults() {
  const Filter filter;
  sl_filter out{};
  out.mask = filter.mask;
  out.height = filter.height;
  return out;
}

sl_ray_query Sized<sl_ray_query>::defaults() {
  const RayQuery query;
  sl_ray_query out{};
  out.eye = to_c(query.eye);
  out.direction = to_c(query.direction);
  out.range = query.range;
  out.mask = query.mask;
  out.height = query.height;
  return out;
}

sl_frame Sized<sl_frame>::defaults() {
  const Frame frame;
  sl_frame out{};
  out.camera = to_c(frame.camera);
  return out;
}

sl_sprite Sized<sl_sprite>::defaults() {
  const UprightSprite sprite;
  sl_sprite out{};
  out.feet = to_c(sprite.feet);
  out.extent = to_c(sprite.size);
  out.pivot = to_c(sprite.pivot);
  out.flip = sprite.flip;
  out.lift = sprite.lift;
  out.cells = to_c(sprite.cells);
  return out;
}

sl_load_options Sized<sl_load_options>::defaults() {
  const LoadOptions options;
  sl_load_options out{};
  out.top = options.top;
  out.require_walls = options.require_walls;
  return out;
}

namespace {

template <class Struct>
sl_status init(Struct* value, std::uint32_t size) {
  return guard([&] {
    check_not_null(value, Sized<Struct>::name);
    write_bytes(value, Sized<Struct>::defaults(), checked_size<Struct>(size));
  });
}

}  // namespace
}  // namespace sightline::c

using sightline::c::init;

sl_status sl_init_shape_options(sl_shape_options* value, uint32_t size) { return init(value, size); }
sl_status sl_init_filter(sl_filter* value, uint32_t size) { return init(value, size); }
sl_status sl_init_visibility_query(sl_visibility_query* value, uint32_t size) { return init(value, size); }
sl_status sl_init_ray_query(sl_ray_query* value, uint32_t size) { return init(value, size); }
sl_status sl_init_light(sl_light* value, uint32_t size) { return init(value, size); }
sl_status sl_init_sun(sl_sun* value, uint32_t size) { return init(value, size); }
sl_status sl_init_zone(sl_zone* value, uint32_t size) { return init(value, size); }
sl_status sl_init_settings(sl_settings* value, uint32_t size) { return init(value, size); }
sl_status sl_init_frame(sl_frame* value, uint32_t size) { return init(value, size); }
sl_status sl_init_stats(sl_stats* value, uint32_t size) { return init(value, size); }
sl_status sl_init_sprite(sl_sprite* value, uint32_t size) { return init(value, size); }
sl_status sl_init_draw_options(sl_draw_options* value, uint32_t size) { return init(value, size); }
sl_status sl_init_load_options(sl_load_options* value, uint32_t size) { return init(value, size); }
sl_status sl_init_scene_info(sl_scene_info* value, uint32_t size) { return init(value, size); }
sl_status sl_init_scene_wall(sl_scene_wall* value, uint32_t size) { return init(value, size); }
