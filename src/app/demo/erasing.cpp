#include "app/demo/erasing.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/common/shapes.hpp"

namespace sightline::app {
namespace {

void erase_tile(SceneWall& grid, glm::vec2 local, float reach) {
  std::uint8_t* nearest = nullptr;
  for (int cell = 0; cell < int(grid.tiles.size()); ++cell) {
    const glm::vec2 low = glm::vec2(cell % grid.size.x, cell / grid.size.x) * grid.cell_size;
    const float distance = glm::distance(local, glm::clamp(local, low, low + grid.cell_size));
    if (grid.tiles[cell] == 0 || distance > reach) continue;
    reach = distance;
    nearest = &grid.tiles[cell];
  }
  if (nearest != nullptr) *nearest = 0;
}

/// The lines that are left without the side that is nearest.
std::vector<SceneWall> without_side(const SceneWall& wall, glm::vec2 local) {
  const bool is_loop = wall.kind == WallKind::loop;
  const std::vector<Segment> sides = sides_of(wall.points, is_loop);
  const auto is_nearer = [&](const Segment& a, const Segment& b) {
    return glm::distance(nearest_on(a, local), local) < glm::distance(nearest_on(b, local), local);
  };
  const auto cut =
      wall.points.begin() + (std::min_element(sides.begin(), sides.end(), is_nearer) - sides.begin()) + 1;
  std::vector<SceneWall> left(2, wall);
  left[0].kind = left[1].kind = WallKind::line;
  left[0].points.assign(cut, wall.points.end());
  left[1].points.clear();
  std::vector<glm::vec2>& rest = left[is_loop ? 0 : 1].points;
  rest.insert(rest.end(), wall.points.begin(), cut);
  std::erase_if(left, [](const SceneWall& line) { return line.points.size() < 2; });
  return left;
}

}  // namespace

void erase_part(Scene& scene, std::size_t wall, glm::vec2 point, float reach) {
  const auto place = scene.walls.begin() + std::ptrdiff_t(wall);
  const glm::vec2 local = rotated(point - place->position, -place->rotation);
  if (place->kind == WallKind::grid) return erase_tile(*place, local, 1.01F * reach);
  const std::vector<SceneWall> left =
      is_solid(*place) ? std::vector<SceneWall>() : without_side(*place, local);
  scene.walls.insert(scene.walls.erase(place), left.begin(), left.end());
}

bool is_large_solid(const SceneWall& wall) {
  return wall.kind == WallKind::solid && (!wall.holes.empty() || wall.points.size() > 32);
}

}  // namespace sightline::app
