#include "app/demo/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/document/level_edits.hpp"

namespace sightline::app {
namespace {

/// The most cells that a new grid reaches from the click, each way.
constexpr float new_grid_reach = 128;

/// In cells, from the grid's origin.
glm::vec2 within_grid(const SceneWall& grid, glm::vec2 point) {
  return rotated(point - grid.position, -grid.rotation) / grid.cell_size;
}

/// An index into its tiles.
std::optional<std::size_t> tile_at(const SceneWall& grid, glm::vec2 cells) {
  if (!(cells.x >= 0 && cells.y >= 0 && cells.x < float(grid.size.x) && cells.y < float(grid.size.y)))
    return std::nullopt;
  return std::size_t(cells.y) * grid.size.x + std::size_t(cells.x);
}

/// Over as much of the scene as is near the point, with corners on multiples of `cell`.
SceneWall grid_around(const Rect& bounds, glm::vec2 point, float cell) {
  const Rect area = enclose(bounds, {point, point});
  const glm::vec2 here = glm::floor(point / cell);
  const glm::vec2 first = glm::max(glm::floor(area.min / cell), here - new_grid_reach);
  const glm::vec2 end = glm::clamp(glm::ceil(area.max / cell), here + 1.0F, here + new_grid_reach);
  return {
      .kind = WallKind::grid, .size = end - first, .cell_size = glm::vec2(cell), .position = first * cell};
}

}  // namespace

TileTarget tile_target(const Document& document, glm::vec2 point, float cell) {
  const Scene& scene = document.scene();
  std::optional<std::size_t> own;
  std::optional<std::size_t> of_level;
  for (std::size_t i = scene.walls.size(); i-- > 0;) {
    const SceneWall& wall = scene.walls[i];
    const std::optional<std::size_t> tile =
        wall.kind == WallKind::grid ? tile_at(wall, within_grid(wall, point)) : std::nullopt;
    if (!tile) continue;
    if (wall.tiles[*tile] != 0) return {.grid = i, .solid = true};
    std::optional<std::size_t>& found = came_with_art(scene, wall) ? of_level : own;
    if (!found) found = i;
  }
  if (own) return {.grid = *own};
  SceneWall grid = of_level ? scene.walls[*of_level] : grid_around(document.bounds(), point, cell);
  grid.from_level = false;
  grid.name = "painted";
  grid.tiles.assign(std::size_t(grid.size.x) * grid.size.y, 0);
  return {.grid = scene.walls.size(), .new_grid = std::move(grid)};
}

void paint_tiles(SceneWall& grid, glm::vec2 from, glm::vec2 to, std::uint8_t tile) {
  from = within_grid(grid, from);
  to = within_grid(grid, to);
  const glm::vec2 run = glm::abs(to - from);
  const int steps = int(std::min(std::ceil(4 * std::max(run.x, run.y)), 1e6F)) + 1;
  for (int step = 0; step <= steps; ++step) {
    const glm::vec2 cells = from + (to - from) * (float(step) / float(steps));
    if (const std::optional<std::size_t> index = tile_at(grid, cells)) grid.tiles[*index] = tile;
  }
}

void mark_tiles(const Document& document, glm::vec2 point, float cell, const Pen& pen, Drawing& marks) {
  const std::vector<SceneWall>& walls = document.scene().walls;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    if (walls[i].kind == WallKind::grid)
      marks.stroke(document.outlines()[i], {pen.color * glm::vec4(1, 1, 1, 0.5F)});
  }
  const TileTarget target = tile_target(document, point, cell);
  const SceneWall& grid = target.new_grid ? *target.new_grid : walls[target.grid];
  const glm::vec2 corner = glm::floor(within_grid(grid, point));
  std::vector<glm::vec2> corners = corners_of({corner * grid.cell_size, (corner + 1.0F) * grid.cell_size});
  for (glm::vec2& each : corners) each = placed(grid, each);
  marks.stroke(sides_of(corners), pen);
}

}  // namespace sightline::app
