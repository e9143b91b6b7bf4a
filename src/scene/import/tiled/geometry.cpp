#include "scene/import/tiled/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sightline::detail {
namespace {

constexpr std::uint32_t flipped_across = 0x80000000;
constexpr std::uint32_t flipped_down = 0x40000000;
constexpr std::uint32_t flipped_diagonally = 0x20000000;
constexpr std::uint32_t turned_by_120 = 0x10000000;

glm::dvec2 heading(double degrees) {
  degrees = std::fmod(degrees, 360);
  const glm::dvec2 unit(std::cos(degrees / 180 * std::numbers::pi),
                        std::sin(degrees / 180 * std::numbers::pi));
  return std::fmod(degrees, 90) == 0 ? glm::dvec2(std::round(unit.x), std::round(unit.y)) : unit;
}

}  // namespace

TiledMatrix turned(double degrees, glm::dvec2 position) {
  const glm::dvec2 x = heading(degrees);
  return {position, x, {-x.y, x.x}};
}

TiledMatrix isometric_projection(glm::dvec2 cell, double rows) {
  const double across = cell.x / cell.y / 2;
  return {{std::floor(rows * cell.x / 2), 0}, {across, 0.5}, {-across, 0.5}};
}

LevelOutline rounded_outline(glm::dvec2 size, glm::dvec2 radii) {
  if (size.x == 0 || size.y == 0) return box_outline({0, 0}, size);
  constexpr int sides_per_quarter = 8;
  const glm::dvec2 straight = glm::dvec2(std::abs(size.x), std::abs(size.y)) / 2.0 - radii;
  LevelOutline outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const glm::dvec2 centre =
        size / 2.0 + straight * glm::dvec2(quarter % 3 == 0 ? 1 : -1, quarter < 2 ? 1 : -1);
    for (int step = 0; step <= sides_per_quarter; ++step) {
      outline.points.push_back(centre + radii * heading(90.0 * quarter + 90.0 * step / sides_per_quarter));
    }
  }
  outline.points.erase(std::unique(outline.points.begin(), outline.points.end()), outline.points.end());
  if (outline.points.front() == outline.points.back()) outline.points.pop_back();
  return outline;
}

TiledMatrix fit_tile(const TileFit& tile, std::uint32_t gid, glm::dvec2 corner, glm::dvec2 size,
                     bool hexagonal) {
  glm::dvec2 scale = size / tile.size;
  if (tile.keep_aspect) scale = glm::dvec2(std::min(scale.x, scale.y));
  TiledMatrix about_centre{corner + size / 2.0 + tile.offset * scale, {scale.x, 0}, {0, scale.y}};
  if (!hexagonal && (gid & flipped_diagonally) != 0) {
    // The swapped box keeps its bottom left corner.
    about_centre = {about_centre.origin + (size.y - size.x) / 2, {0, scale.x}, {scale.y, 0}};
  }
  const glm::dvec2 mirror((gid & flipped_across) != 0 ? -1 : 1, (gid & flipped_down) != 0 ? -1 : 1);
  about_centre.x *= mirror;
  about_centre.y *= mirror;
  if (hexagonal) {
    const double degrees =
        ((gid & flipped_diagonally) != 0 ? 60 : 0) + ((gid & turned_by_120) != 0 ? 120 : 0);
    about_centre =
        turned(degrees, about_centre.origin)(TiledMatrix{.x = about_centre.x, .y = about_centre.y});
  }
  return about_centre(TiledMatrix{.origin = -tile.size / 2.0});
}

}  // namespace sightline::detail
