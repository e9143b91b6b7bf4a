// From the world to the screen, and to the canvas.
#include "lighting/frame/prepared_frame.hpp"

#include "sightline/light_map.hpp"

namespace sightline::detail::lighting {

Result<ScreenLayout> lay_out(const Frame& frame, glm::ivec2 size, Vec scale) {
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

  ScreenLayout layout;
  layout.width = size.x;
  layout.height = size.y;
  const double texel = frame.settings.texel_size;
  const Bounds shown = screen.world_area();
  // Texels are counted in doubles, which must hold whole numbers exactly.
  // A texel of just one pixel is a pixel, however the camera's turn has rounded that.
  layout.texels = texel > screen.pixel * (1 + 0x1p-20) && length(shown.min) < 0x1p40 * texel;
  if (layout.texels) {
    constexpr int border = 1;  // For the linear filter.
    const Vec first{std::floor(shown.min.x / texel) - border, std::floor(shown.min.y / texel) - border};
    const Vec count = shown.max * (1 / texel) - first;
    layout.canvas = Canvas(static_cast<int>(count.x) + 1 + border, static_cast<int>(count.y) + 1 + border,
                           {{1 / texel, 0}, {0, 1 / texel}, first * texel, {0, 0}});
    layout.screen_to_canvas = screen.to_world.then(layout.canvas.from_world);
  } else {
    layout.canvas = screen;
  }
  return layout;
}

}  // namespace sightline::detail::lighting

namespace sightline {

glm::vec2 Camera::to_screen(glm::vec2 world) const {
  const double x = static_cast<double>(world.x) - target.x;
  const double y = static_cast<double>(world.y) - target.y;
  const double c = std::cos(static_cast<double>(rotation));
  const double s = std::sin(static_cast<double>(rotation));
  return {offset.x + (x * c + y * s) * zoom, offset.y + (y * c - x * s) * (y_up ? -zoom : zoom)};
}

glm::vec2 Camera::to_world(glm::vec2 screen) const {
  const double x = (static_cast<double>(screen.x) - offset.x) / zoom;
  const double y = (static_cast<double>(screen.y) - offset.y) / (y_up ? -zoom : zoom);
  const double c = std::cos(static_cast<double>(rotation));
  const double s = std::sin(static_cast<double>(rotation));
  return {target.x + (x * c - y * s), target.y + (x * s + y * c)};
}

Camera Camera::fit(const Rect& area, glm::vec2 view_size) {
  const glm::vec2 size = area.max - area.min;
  const float units_per_pixel = std::max(size.x / view_size.x, size.y / view_size.y);
  return {.target = area.min + size / 2.0F,
          .offset = view_size / 2.0F,
          .zoom = units_per_pixel > 0 ? std::clamp(1 / units_per_pixel, 0x1p-30F, 0x1p30F) : 1};
}

}  // namespace sightline
