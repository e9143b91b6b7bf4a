// The grids of upright sprites.
#include "lighting/sprites/mesh_data.hpp"

namespace sightline::detail::lighting {
namespace {

Result<void> validate_sprite(const World& world, const UprightSprite& sprite) {
  if (sprite.body && !world.contains(sprite.body))
    return Error{ErrorCode::stale_shape, "body names no shape in this world"};
  return check({place_in_world("feet", sprite.feet),
                extent("size", sprite.size),
                {is_between(sprite.pivot, -16, 16), "pivot", "from -16 to 16"},
                extent("lift", glm::vec2(sprite.lift)),
                {is_between(glm::vec2(sprite.cells), 0, 256), "cells", "from 0 to 256"}});
}

glm::ivec2 cells_of(const UprightSprite& sprite, bool has_body) {
  if (sprite.size.x == 0 || sprite.size.y == 0) return {0, 0};
  const int rows = sprite.cells.y > 0 ? sprite.cells.y : 8;
  if (sprite.cells.x > 0) return {sprite.cells.x, rows};
  const double square = std::round(rows * static_cast<double>(sprite.size.x) / sprite.size.y);
  return {has_body ? 2 : static_cast<int>(std::clamp(square, 2.0, 64.0)), rows};
}

}  // namespace

Result<void> UprightMeshData::lay_out(const Field& field, std::span<const UprightSprite> sprites,
                                      bool is_list) {
  const ScreenAxes axes(field.frame().camera);
  for (const UprightSprite& sprite : sprites) {
    if (const Result<void> checked = validate_sprite(field.world(), sprite); !checked) {
      return is_list ? in_list("sprites", parts.size(), checked.error())
                     : Error{checked.error().code, "sprite." + checked.error().message};
    }
    Footing& footing = footings.emplace_back(Footing{&field.world(), axes.right, axes.front});
    footing.stand(sprite);
    const UprightPart& part = add_part(cells_of(sprite, static_cast<bool>(footing.body)), sprite.body);
    groups.push_back({part.first_vertex, part.vertex_count, footing.body, sprite.receiver});
  }
  return {};
}

void UprightMeshData::place(const Frame& frame, const UprightSprite& sprite, std::size_t number) {
  const Camera& camera = frame.camera;
  const Footing& footing = footings[number];
  const UprightPart& part = parts[number];
  const float floor = frame.settings.floor;
  const Vec on_screen = widen(camera.to_screen(sprite.feet));
  const double width = sprite.flip ? -sprite.size.x : sprite.size.x;
  const auto across = [&](double u) { return (u - sprite.pivot.x) * width; };
  const auto up = [&](double v) {
    return sprite.lift + (sprite.pivot.y - v) * sprite.size.y / camera.height_scale;
  };
  const auto inset = [&](double share, double side) {
    return share + (0.5 - share) * std::min(2 * footing.hair / side, 1.0);
  };
  glm::vec2 rows[257];  // The y on the screen, and the v.
  float heights[257];
  const double lowest = std::min<double>((sprite.lift >= floor ? floor : 0) + footing.hair, coordinate_limit);
  for (int y = 0; y <= part.cells.y; ++y) {
    const double v = static_cast<double>(y) / part.cells.y;
    const double height = std::clamp<double>(up(inset(v, sprite.size.y)), lowest, coordinate_limit);
    rows[y] = narrow({on_screen.y - (up(v) - floor) * camera.height_scale * camera.zoom, v});
    heights[y] = static_cast<float>(height);
  }
  Spot* spot = &spots[part.first_vertex];
  for (int x = 0; x <= part.cells.x; ++x) {
    const double u = static_cast<double>(x) / part.cells.x;
    const Vec ground = stored(footing.under(across(inset(u, sprite.size.x))));
    const auto left = static_cast<float>(on_screen.x + across(u) * camera.zoom);
    UprightVertex* vertex = &vertices[part.first_vertex + x];
    for (int y = 0; y <= part.cells.y; ++y) {
      vertex[y * (part.cells.x + 1)].position = {left, rows[y].x};
      vertex[y * (part.cells.x + 1)].uv = {static_cast<float>(u), rows[y].y};
      *spot++ = {ground, heights[y]};
    }
  }
}

}  // namespace sightline::detail::lighting
