#include "lighting/canvas.hpp"

#include "sightline/light_map.hpp"

namespace sightline::detail::lighting {

Canvas::Canvas(int columns, int rows, const Affine& world_to_canvas)
    : width(columns),
      height(rows),
      from_world(world_to_canvas),
      to_world(world_to_canvas.inverse()),
      pixel(std::max(length(to_world.x), length(to_world.y))) {}

Result<View> make_view(const Frame& frame, glm::ivec2 size, Vec scale, bool lit_walls) {
  if (size.x < 0 || size.y < 0) return Error{ErrorCode::bad_argument, "the view's size must not be negative"};
  if (size.x > light_map_limit || size.y > light_map_limit) {
    return Error{ErrorCode::too_large, "the view must be at most 16384 pixels to a side"};
  }
  if (!(std::min(scale.x, scale.y) >= 0x1p-20 && std::max(scale.x, scale.y) <= 0x1p20) ||
      !is_finite(scale.y)) {
    return Error{ErrorCode::bad_argument, "a screen unit must be from 2^-20 to 2^20 pixels"};
  }
  const Camera& camera = frame.camera;
  const Vec right = heading(camera.rotation) * (camera.zoom * scale.x);
  const Vec down = left_of(heading(camera.rotation)) * (camera.zoom * (camera.y_up ? -scale.y : scale.y));
  const Canvas screen(size.x, size.y,
                      {{right.x, down.x},
                       {right.y, down.y},
                       widen(camera.target),
                       {camera.offset.x * scale.x, camera.offset.y * scale.y}});

  View view;
  view.width = size.x;
  view.height = size.y;
  const double texel = frame.settings.texel_size;
  const Bounds shown = screen.world_area();
  // Texels are counted in doubles, which must hold whole numbers exactly.
  view.texels = texel > screen.pixel && length(shown.min) < 0x1p40 * texel;
  if (lit_walls && frame.settings.wall_depth > 0) {
    constexpr double most = 128;
    const double pixel = view.texels ? texel : std::min(length(screen.to_world.x), length(screen.to_world.y));
    view.margin = static_cast<int>(std::min(frame.settings.wall_depth / pixel + 4, most));
  }
  if (view.texels) {
    const int border = view.margin + 1;  // One more for the linear filter.
    const Vec first{std::floor(shown.min.x / texel) - border, std::floor(shown.min.y / texel) - border};
    const Vec count = shown.max * (1 / texel) - first;
    view.canvas = Canvas(static_cast<int>(count.x) + 1 + border, static_cast<int>(count.y) + 1 + border,
                         {{1 / texel, 0}, {0, 1 / texel}, first * texel, {0, 0}});
    view.screen_to_canvas = screen.to_world.then(view.canvas.from_world);
  } else {
    view.screen_to_canvas.to = Vec{1, 1} * view.margin;
    view.canvas = Canvas(size.x + 2 * view.margin, size.y + 2 * view.margin,
                         screen.from_world.then(view.screen_to_canvas));
  }
  return view;
}

}  // namespace sightline::detail::lighting
