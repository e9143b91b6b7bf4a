#include "sightline/camera.hpp"

#include <algorithm>
#include <cmath>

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
