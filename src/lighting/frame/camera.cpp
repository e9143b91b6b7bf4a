// From the world to the screen, and to the canvas.
#include "lighting/frame/prepared_frame.hpp"

#include "sightline/light_map.hpp"

namespace sightline::detail::lighting {

Result<ScreenLayout> lay_out(const Frame& frame, glm::ivec2 size, Vec scale) {
  if (size.x < 0 || size.y < 0) return Error{ErrorCode::bad_argument, "the view's size must not be negative"};
  if (size.x > light_map_limit || size.y > light_map_limit)
    return Error{ErrorCode::too_large, "the view must be at most 16384 pixels to a side"};
  if (!(scale.x >= 0x1p-20 && scale.y >= 0x1p-20 && scale.x <= 0x1p20 && scale.y <= 0x1p20))
    return Error{ErrorCode::bad_argument, "a screen unit must be from 2^-20 to 2^20 pixels"};
  const Camera& camera = frame.camera;
  const ScreenAxes axes(camera);
  const Vec right = axes.right * (camera.zoom * scale.x);
  const Vec down = axes.front * (camera.zoom * scale.y * camera.squash);
  const Vec offset{camera.offset.x * scale.x, camera.offset.y * scale.y};
  const Canvas screen(size.x, size.y, {{right.x, down.x}, {right.y, down.y}, widen(camera.target), offset});
  ScreenLayout layout{size.x, size.y, screen, {}, axes, camera.zoom * scale.y * camera.height_scale};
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
  }
  return layout;
}

}  // namespace sightline::detail::lighting

namespace sightline {

glm::vec2 Camera::to_screen(glm::vec2 world) const {
  using namespace detail::lighting;
  const detail::Vec turned = in_axes_of(heading(rotation), detail::widen(world) - detail::widen(target));
  return {offset.x + turned.x * zoom, offset.y + turned.y * (y_up ? -zoom : zoom) * squash};
}

glm::vec2 Camera::to_screen(glm::vec2 world, float height) const {
  return to_screen(world) - glm::vec2(0, height * height_scale * zoom);
}

glm::vec2 Camera::to_world(glm::vec2 screen, float height) const {
  return to_world(screen + glm::vec2(0, height * height_scale * zoom));
}

glm::vec2 Camera::to_world(glm::vec2 screen) const {
  using namespace detail::lighting;
  const detail::Vec turned{(double{screen.x} - offset.x) / zoom,
                           (double{screen.y} - offset.y) / (y_up ? -zoom : zoom) / squash};
  return narrow(detail::widen(target) + rotate(turned, heading(rotation)));
}

Camera Camera::fit(const Rect& area, glm::vec2 view_size) {
  const glm::vec2 size = area.max - area.min;
  const float units_per_pixel = std::max(size.x / view_size.x, size.y / view_size.y);
  return {.target = area.min + size / 2.0F,
          .offset = view_size / 2.0F,
          .zoom = units_per_pixel > 0 ? std::clamp(1 / units_per_pixel, 0x1p-30F, 0x1p30F) : 1};
}

}  // namespace sightline
