// Scenes that the lighting tests, the rendering tests and the benchmark share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sightline/lighting.hpp"

namespace sightline::testing {

struct Stage {
  std::string name{};
  glm::ivec2 size{160, 120};
  World world{};
  std::vector<Light> lights{};
  Camera camera{};
  LightingSettings settings{};
  std::vector<VisibilityQuery> viewers{};
  const ExploredMap* explored = nullptr;
  std::vector<SunLight> suns{};
  std::vector<AmbientZone> zones{};

  Frame frame() const { return {lights, camera, settings, viewers, explored, suns, zones}; }
  ShapeId add_box(glm::vec2 centre, glm::vec2 half_size, float rotation = 0);
};

/// Four bytes a pixel, red first.
struct Picture {
  glm::ivec2 size{0, 0};
  std::vector<std::uint8_t> bytes{};

  glm::ivec3 at(int x, int y) const {
    const std::uint8_t* pixel = &bytes[(static_cast<std::size_t>(y) * size.x + x) * 4];
    return {pixel[0], pixel[1], pixel[2]};
  }
};

/// The largest difference in any channel, and in any pixel.
int difference(glm::ivec3 a, glm::ivec3 b);
int difference(const Picture& a, const Picture& b);
glm::ivec3 to_bytes(Color color);

/// Through a LightMap, unless the program has set another way to draw.
Picture light_map_of(const Stage& stage, MapKind kind = MapKind::light);
inline Picture (*other_way_to_draw)(const Stage&, MapKind) = nullptr;

/// Each has one bright soft light: penumbras that overlap, walls that cross, touch and line up, a disc that
/// overlaps walls, a centre that is on them, and worlds of other scales.
std::vector<Stage> soft_stages();
/// Thin walls and boxes, on a coarse grid for even seeds, with a soft light among them.
Stage random_stage(int seed);
/// Coloured hard lights of each falloff, a spot light and a light that is off screen, under a turned camera.
Stage hard_stage();
/// The room is `sealed_room`. Wide lamps outside overlap its walls, whose faces are lit.
std::vector<Stage> sealed_stages();
inline constexpr Rect sealed_room{{50.3F, 30.6F}, {110.2F, 90.4F}};
/// Hard and soft lights, lit walls, two viewers and dithering, at an odd size.
Stage busy_stage();
/// Sizes, zooms and places from the ends of their limits. The ambient and memory are 0x40.
Stage extreme_stage(int seed, ExploredMap& explored);

/// 1280 by 720, with 500 turned boxes (2,000 walls) and 64 lights of range 150.
Stage crowd_stage(float source_radius);
/// Puts the crowd's lights where they are in this frame. They go round in 120.
void move_lights(Stage& crowd, int frame);

}  // namespace sightline::testing
