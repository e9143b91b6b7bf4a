#include "app/scenes/built_in.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "app/paint/bake.hpp"

namespace sightline::app {

std::span<const BuiltIn> built_ins() {
  static const std::array all{village_scene(), keep_scene(),    dungeon_scene(), hillside_scene(),
                              neon_scene(),    stealth_scene(), swarm_scene(),   cavern_scene()};
  return all;
}

const BuiltIn* find_built_in(std::string_view name) {
  for (const BuiltIn& built_in : built_ins()) {
    if (name == built_in.name) return &built_in;
  }
  return nullptr;
}

std::string built_in_names() {
  std::string names;
  for (const BuiltIn& built_in : built_ins()) names.append(names.empty() ? "" : ", ").append(built_in.name);
  return names;
}

void add_light(Scene& scene, const std::string& name, const Light& light) {
  scene.lights.push_back({light, name});
}

SceneWall solid(const std::string& name, std::vector<glm::vec2> points, glm::vec2 position, float rotation) {
  return {.kind = WallKind::solid,
          .points = std::move(points),
          .position = position,
          .rotation = rotation,
          .name = name};
}

SceneWall box_solid(const std::string& name, glm::vec2 center, glm::vec2 half_size, float rotation) {
  return solid(name, corners_of({-half_size, half_size}), center, rotation);
}

SceneWall round_solid(const std::string& name, glm::vec2 center, float radius, int sides) {
  return solid(name, regular_polygon({0, 0}, radius, sides), center);
}

Placement placement_of(const SceneWall& wall, float scale) {
  const Rect box = box_of(sides_of(wall.points));
  const glm::vec2 size = (box.max - box.min) * scale;
  return {placed(wall, center_of(box) - size / 2.0F), rotated({size.x, 0}, wall.rotation),
          rotated({0, size.y}, wall.rotation)};
}

void shade_corners(const Layout& layout, float distance, float strength, Drawing& drawing) {
  std::vector<Segment> feet;
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    const std::vector<Segment>& outline = layout.outlines[i];
    if (const SceneWall& wall = layout.scene.walls[i];
        blocks(wall) && wall.material != ShapeMaterial::mist && wall.bottom == 0)
      feet.insert(feet.end(), outline.begin(), outline.end());
  }
  drawing.stroke(feet, {rgba(0x000000, strength), 1, distance});
}

void add_flames(Cast& cast, glm::vec2 place, float size, double seconds, float strength,
                std::optional<glm::vec2> ground) {
  const int seed = int(size);
  const glm::vec2 sway(flicker(seconds, 3, seed), flicker(seconds, 3, seed + 1));
  cast.props.push_back({PropKind::halo, place, 7 * size, rgb(0xff8434) * 0.55F * strength, 0, ground});
  for (int tongue = 0; tongue < 6; ++tongue) {
    // Each tongue rises, shrinks and fades, and then begins again.
    const auto age = static_cast<float>(std::fmod(seconds * 1.7 + tongue / 6.0, 1));
    const glm::vec2 on_screen = heading(float(tongue) * 2.4F) * 0.6F + sway + glm::vec2(0, -0.9F);
    const glm::vec2 drift = rotated(on_screen / glm::vec2(1, cast.camera.squash), cast.camera.rotation);
    cast.props.push_back({PropKind::flame, place + drift * age * size, size * (1 - 0.7F * age),
                          Color(0.75F * strength * ramp(0, 0.15F, age) * (1 - age)), 0, ground});
  }
}

float flicker(double seconds, float rate, int seed) {
  return 2 * grain({std::fmod(seconds * rate * 4, 512), 0}, 4, seed * 3) - 1;
}

}  // namespace sightline::app
