#include "gl/passes/light_uprights.hpp"

namespace sightline::detail::lighting {

/// Only the GPU knows the tallest pixel, so this allows for all that the game has told of.
double GlLightUprights::tallest_pixel(const GlFrame& floor, const World& world, double pixels_per_unit) {
  const ScreenLayout& layout = floor.prepared.layout;
  const double view = layout.height;
  const double limit = std::max(8 * view, 4096.0);
  const double highest_top = std::min(world.summary().highest_top * pixels_per_unit, limit);
  double tallest = std::max({view, 512.0, floor.options.surfaces.height_scale * pixels_per_unit});
  if (highest_top > tallest) {
    const Affine to_canvas = layout.screen_to_canvas;
    const Bounds strip = to_canvas(Bounds{{0, 0}, {static_cast<double>(layout.width), view + highest_top}});
    world.walls_in(layout.canvas.to_world(strip).rect(), walls_);
    for (const Wall& wall : walls_) {
      const float top = world.options(wall.shape).value().top;
      // By whole views, so that scrolling seldom changes it.
      if (top < unlimited_height && top * pixels_per_unit > tallest)
        tallest = std::ceil(top * pixels_per_unit / view) * view;
    }
  }
  return std::min(std::ceil(tallest), limit);
}

Result<void> GlLightUprights::draw(GlFrame& floor, LightField& field) {
  const GlSurfaces& surfaces = floor.options.surfaces;
  if (surfaces.height == 0 || floor.options.pass == Pass::air) return {};
  const FieldSource source = source_of(field).value();
  const int width = floor.prepared.layout.width;
  const int height = floor.prepared.layout.height;
  const double pixels_per_unit = floor.prepared.layout.pixels_per_height;
  const double tallest = tallest_pixel(floor, *source.world, pixels_per_unit);
  // Past this many rows the canvas is squeezed, and a row of sight may then hold both sides of a wall.
  const int most_rows = std::min(gl_.most_texture_size, light_map_limit);
  const int canvas_height = std::min(height + static_cast<int>(tallest) + 2, most_rows);
  const double rows = canvas_height / (height + tallest + 2);

  Frame unsnapped = *source.frame;
  unsnapped.settings.texel_size = 0;
  auto layout = lay_out(unsnapped, {width, canvas_height}, {floor.scale.x, floor.scale.y * rows});
  if (!layout) return layout.error();
  layout.value().width = width;
  layout.value().height = height;
  layout.value().ceiling = static_cast<float>((tallest + 1) / pixels_per_unit);
  const Result<GlFrame> drawn = ground_.draw(floor, field, layout.value());
  if (!drawn) return drawn.error();
  const GlFrame& frame = drawn.value();

  gl_.Disable(GL_BLEND);
  if (auto started = feet_.start_drawing(width, height); !started) return started;
  if (auto used = frame.use(feet_program_); !used) return used;
  feet_program_.read_sharply("u_height", surfaces.height);
  feet_program_.read("u_sums", frame.sums);
  feet_program_.set("u_bodies", frame.tables.place_of(frame.prepared.body_table));
  feet_program_.set("u_levels", surfaces.height_scale * pixels_per_unit, tallest, rows, 1 / pixels_per_unit);
  frame.whole_target.draw();

  if (auto started = light_.start_drawing(width, height); !started) return started;
  const auto draw_without_lamps = [&](bool in_dark) -> Result<void> {
    if (auto used = frame.use(program_); !used) return used;
    program_.read("u_feet", &feet_);
    program_.read("u_sums", frame.sums);
    program_.set("u_in_dark", static_cast<int>(in_dark));
    frame.whole_target.draw();
    return {};
  };
  floor.upright_light = &light_;
  if (auto cast = ground_.add_lights.draw_cast(frame, feet_, rows); !cast) return cast;
  frame.blend(GL_FUNC_ADD);
  Result<void> lit = draw_without_lamps(false);
  if (!lit || frame.prepared.night_table == nullptr) return lit;
  frame.blend(GL_MAX);
  return draw_without_lamps(true);
}

}  // namespace sightline::detail::lighting
