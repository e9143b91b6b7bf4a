// Light as a picture: cameras, light textures, light maps and the OpenGL back end.
#include "c/frames.hpp"

using namespace sightline;
using namespace sightline::c;

namespace {

DrawOptions options_of(const sl_draw_options* given) {
  const DrawOptions options = from_c(read_optional(given));
  if (options.pass > Pass::air) refuse("the pass is not final, light or air");
  for (const float side : {options.view_size.x, options.view_size.y}) checked_length(side, "view_size");
  return options;
}

void write_stats(sl_stats* out, const FrameStats& stats) {
  const auto count = [](std::size_t number) { return static_cast<std::int32_t>(number); };
  sl_stats counts{};
  counts.lights_drawn = count(stats.lights_drawn);
  counts.polygons_built = count(stats.polygons_built);
  counts.polygons_reused = count(stats.polygons_reused);
  write(out, counts);
}

Camera fitted(sl_rect area, sl_vec2 view_size) {
  return Camera::fit({checked_point(area.min, "the area"), checked_point(area.max, "the area")},
                     {checked_length(view_size.x, "view_size"), checked_length(view_size.y, "view_size")});
}

/// A NaN in the camera or the point, or a zoom of 0, shows in the result.
sl_vec2 checked_result(glm::vec2 point) {
  const char* name = "the point, through this camera,";
  return {checked_number(point.x, name), checked_number(point.y, name)};
}

}  // namespace

sl_status sl_camera_fit(sl_rect area, sl_vec2 view_size, sl_camera* camera) {
  return guard([&] { required(camera, "camera") = to_c(fitted(area, view_size)); });
}

sl_status sl_camera_to_screen(const sl_camera* camera, sl_vec2 world, sl_vec2* screen) {
  return guard([&] {
    required(screen, "screen") = checked_result(from_c(required(camera, "camera")).to_screen(from_c(world)));
  });
}

sl_status sl_camera_to_world(const sl_camera* camera, sl_vec2 screen, sl_vec2* world) {
  return guard([&] {
    required(world, "world") = checked_result(from_c(required(camera, "camera")).to_world(from_c(screen)));
  });
}

sl_status sl_view_fit(sl_rect area, sl_vec2 view_size, sl_view* camera) {
  return guard([&] { write(camera, to_view(fitted(area, view_size))); });
}

sl_status sl_view_to_screen(const sl_view* camera, sl_vec2 world, float height, sl_vec2* screen) {
  return guard([&] {
    required(screen, "screen") = checked_result(from_c(read(camera)).to_screen(from_c(world), height));
  });
}

sl_status sl_view_to_world(const sl_view* camera, sl_vec2 screen, float height, sl_vec2* world) {
  return guard([&] {
    required(world, "world") = checked_result(from_c(read(camera)).to_world(from_c(screen), height));
  });
}

sl_status sl_texture_create(sl_ivec2 size, const uint8_t* pixels, int32_t count, sl_texture* texture) {
  return guard([&] {
    create(texture, take(LightTexture::create(from_c(size), span_of<uint8_t>(pixels, count, "pixels"))));
  });
}

sl_status sl_texture_destroy(sl_texture texture) { return destroy(texture); }

sl_status sl_light_map_create(const sl_threads* threads, sl_light_map* map) {
  return guard([&] { create(map, parallel_for_of(threads)); });
}

sl_status sl_light_map_destroy(sl_light_map map) { return destroy(map); }

sl_status sl_light_map_draw_field(sl_light_map map, sl_field field, sl_ivec2 size, uint8_t* pixels,
                                  int32_t count, int32_t kind) {
  return guard([&] {
    take(object(map).draw(field_of(field), from_c(size), room_of<uint8_t>(pixels, count, "pixels"),
                          enum_of<MapKind>(kind)));
  });
}

sl_status sl_light_map_draw_field_unclamped(sl_light_map map, sl_field field, sl_ivec2 size, float* pixels,
                                            int32_t count, int32_t kind) {
  return guard([&] {
    take(object(map).draw_unclamped(field_of(field), from_c(size), room_of<float>(pixels, count, "pixels"),
                                    enum_of<MapKind>(kind)));
  });
}

sl_status sl_light_map_draw(sl_light_map map, sl_world world, const sl_frame* frame, sl_ivec2 size,
                            const uint8_t** pixels) {
  return guard([&] {
    const uint8_t*& out = required(pixels, "pixels");
    take(object(map).draw(object(world), frame_of(frame), from_c(size)));
    out = object(map).pixels().data();
  });
}

sl_status sl_light_map_draw_unclamped(sl_light_map map, sl_world world, const sl_frame* frame, sl_ivec2 size,
                                      const float** pixels) {
  return guard([&] {
    const float*& out = required(pixels, "pixels");
    if (size.x > 0 && size.y > 0 && 16.0 * size.x * size.y > static_cast<double>(PTRDIFF_MAX))
      refuse("an unclamped light map of this size is too large for a 32-bit program", SL_TOO_LARGE);
    take(object(map).draw_unclamped(object(world), frame_of(frame), from_c(size)));
    out = object(map).unclamped().data();
  });
}

sl_status sl_light_map_stats(sl_light_map map, sl_stats* stats) {
  return guard([&] { write_stats(stats, object(map).stats()); });
}

sl_status sl_gl_create(sl_gl_loader get_proc_address, const sl_threads* threads, sl_gl* gl) {
  return guard(
      [&] { create(gl, take(GlLightRenderer::create(get_proc_address, {parallel_for_of(threads)}))); });
}

sl_status sl_gl_destroy(sl_gl gl) { return destroy(gl); }

sl_status sl_gl_draw_field(sl_gl gl, sl_field field, const sl_draw_options* options) {
  return guard([&] { take(object(gl).draw(field_of(field), options_of(options))); });
}

sl_status sl_gl_draw(sl_gl gl, sl_world world, const sl_frame* frame, const sl_draw_options* options) {
  return guard([&] { take(object(gl).draw(object(world), frame_of(frame), options_of(options))); });
}

sl_status sl_gl_stats(sl_gl gl, sl_stats* stats) {
  return guard([&] { write_stats(stats, object(gl).stats()); });
}
