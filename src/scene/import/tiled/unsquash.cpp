#include "scene/import/tiled/unsquash.hpp"

#include <cmath>

namespace sightline::detail {

void unsquash(Scene& scene, float stretch) {
  const auto lengthen = [&](auto&... points) { ((points.y *= stretch), ...); };
  for (SceneWall& wall : scene.walls) {
    lengthen(wall.position);
    if (wall.kind == WallKind::grid) lengthen(wall.cell_size);
    for (glm::vec2& point : wall.points) lengthen(point);
    for (std::vector<glm::vec2>& hole : wall.holes) {
      for (glm::vec2& point : hole) lengthen(point);
    }
  }
  for (SceneLight& lamp : scene.lights) {
    Light& light = lamp.light;
    lengthen(light.position);
    light.direction = std::atan2(std::sin(light.direction) * stretch, std::cos(light.direction));
  }
  for (ArtLayer& layer : scene.art.layers) {
    lengthen(layer.position, layer.step);
    for (Sprite& sprite : layer.sprites) lengthen(sprite.position, sprite.across, sprite.down);
  }
  if (scene.bounds) lengthen(scene.bounds->min, scene.bounds->max);
  scene.view.squash = 1 / stretch;
}

}  // namespace sightline::detail
