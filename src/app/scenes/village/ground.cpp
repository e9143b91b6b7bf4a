// The village's ground, which is all that the light map lights.
#include <algorithm>
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/village/plan.hpp"

namespace sightline::app::village {
namespace {

constexpr std::uint32_t grass = 0x86b058;
constexpr std::uint32_t road_dust = 0xd4b482;
constexpr glm::vec2 square_radii{104, 76};

const Swatch& meadow() {
  static const Swatch made{
      bake({256, 256},
           [](glm::vec2 point) {
             const float patch = grain(point * 2.0F, 64, 40);
             return Texel{glm::mix(rgb(0x6c9e50), rgb(0x9cbc5c), ramp(0.25F, 0.75F, patch))};
           })
          .color,
      {},
      {}};
  return made;
}

glm::vec2 scattered(int index, int seed) {
  return glm::vec2(-40, -60) + glm::vec2(chance(index, seed), chance(index, seed + 1)) * glm::vec2(720, 480);
}

void draw_meadow(Brush& brush) {
  for (int i = 0; i < 1500; ++i) {
    const glm::vec2 at = scattered(i, 1);
    const glm::vec4 color = tone(grass, i % 3 == 0 ? 1.2F : 0.76F);
    brush.polygon({at + glm::vec2(-1.4F, 0), at + glm::vec2(-2.2F, -2.6F), at + glm::vec2(-0.5F, -0.9F),
                   at + glm::vec2(0, -3.6F), at + glm::vec2(0.6F, -0.9F), at + glm::vec2(2.2F, -2.4F),
                   at + glm::vec2(1.4F, 0)},
                  color);
  }
  constexpr std::array<std::uint32_t, 4> petals{0xfffaf0, 0xffdc58, 0xf890a8, 0xa8b8ff};
  for (int i = 0; i < 560; ++i) {
    const int drift = i / 8;
    const glm::vec2 at = scattered(drift, 5) + heading(float(i) * 2.4F) * glm::vec2(15, 10) * chance(i, 7);
    brush.disc(at, 1.1F, tone(petals[drift % 4]));
    brush.disc(at, 0.4F, tone(0xe8a030));
  }
}

/// A curve from `from` to `to` that is pulled toward `bend`.
struct Road {
  glm::vec2 from;
  glm::vec2 bend;
  glm::vec2 to;
  float half_width;
};

void draw_roads(Brush& brush) {
  constexpr std::array<Road, 7> roads{{{{-120, 262}, {90, 226}, {260, 232}, 14},
                                       {{420, 228}, {560, 246}, {760, 222}, 13},
                                       {{340, 280}, {322, 340}, {352, 460}, 14},
                                       {{120, 194}, {118, 216}, {128, 236}, 9},
                                       {{528, 152}, {532, 196}, {522, 234}, 7},
                                       {{271, 140}, {272, 166}, {292, 186}, 10},
                                       {{124, 240}, {122, 256}, {124, 274}, 7}}};
  // First the worn grass at the verges, then the dust, and then what lies on it.
  for (int layer = 0; layer < 3; ++layer) {
    for (const Road& road : roads) {
      const int steps = int(glm::distance(road.from, road.to) / 5);
      for (int i = 0; i <= steps; ++i) {
        const float part = float(i) / float(steps);
        const glm::vec2 jitter(chance(i, steps, layer) - 0.5F, chance(i, steps, layer + 3) - 0.5F);
        const glm::vec2 at =
            glm::mix(glm::mix(road.from, road.bend, part), glm::mix(road.bend, road.to, part), part);
        if (layer == 0) brush.disc(at + 5.0F * jitter, road.half_width + 1.5F, tone(0xa8ac64));
        if (layer == 1) brush.disc(at + 3.5F * jitter, road.half_width - 1, tone(road_dust));
        if (layer == 2) {
          brush.oval(at + road.half_width * jitter, {4, 1.3F}, tone(road_dust, 0.94F));
          brush.oval(at - 1.6F * road.half_width * jitter, {1.3F, 0.9F},
                     tone(road_dust, i % 2 == 0 ? 0.78F : 1.14F));
        }
      }
    }
  }
}

/// Rings of cobbles, which thin out toward the edge.
void draw_square(Brush& brush) {
  for (const glm::vec2 rim : regular_polygon({0, 0}, 0.94F, 70))
    brush.disc(square_center + rim * square_radii, 7 + 4 * chance(int(rim.x * 99)), tone(road_dust));
  brush.oval(square_center, square_radii * 0.95F, tone(0xbcac94));
  constexpr int rings = 17;
  for (int ring = 0; ring < rings; ++ring) {
    const int stones = std::max(ring * 5, 1);
    for (int i = 0; i < stones; ++i) {
      if (ring >= rings - 2 && chance(i, ring, 2) < 0.3F * float(ring - rings + 3)) continue;
      const float angle = full_turn * (float(i) + chance(ring)) / float(stones);
      const glm::vec2 at = square_center + heading(angle) * square_radii *
                                               (float(ring) + 0.2F * chance(i, ring, 4)) / (rings - 1.0F);
      const glm::vec2 along = glm::vec2(-std::sin(angle), std::cos(angle)) * square_radii;
      const glm::vec2 radii =
          glm::vec2(glm::length(along) / 28, 230 / glm::length(along)) * (0.9F + 0.12F * chance(i, ring, 3));
      const std::uint32_t color = ring % 6 == 5 ? 0xd0b8a4 : 0xd0cac0;
      const float turn = std::atan2(along.y, along.x);
      brush.oval(at + glm::vec2(0, 0.6F), radii, tone(color, 0.72F), turn);
      brush.oval(at, radii, tone(color, 0.92F + 0.14F * chance(i, ring)), turn);
    }
  }
}

void draw_garden(Brush& brush) {
  constexpr std::uint32_t soil = 0x946c48;
  brush.box(garden.min + 4.0F, garden.max - 3.0F, tone(soil));
  for (int row = 0; row < 5; ++row) {
    const float y = garden.min.y + 11 + 10.5F * float(row);
    brush.line({garden.min.x + 6, y + 3.5F}, {garden.max.x - 6, y + 3.5F}, 2.4F, tone(soil, 0.78F));
    for (int i = 0; i < 12; ++i) {
      const glm::vec2 at(garden.min.x + 11 + 9.6F * float(i), y + chance(i, row) - 1);
      if (i == 5 || i == 6) continue;
      for (const glm::vec2 leaf : regular_polygon(at, 2, 5, float(i)))
        brush.disc(leaf, 1.8F, tone(row == 2 ? 0x8868a0 : 0x60a050, 0.85F + 0.06F * (at.y - leaf.y)));
      if (row % 2 == 0) brush.disc(at - glm::vec2(0, 0.5F), 1.9F, tone(row == 2 ? 0xb890c8 : 0xb0d880));
      if (row % 2 == 1 && chance(i, row, 1) > 0.3F) brush.oval(at + 1.0F, {3, 2.4F}, tone(0xf09030));
    }
  }
}

void draw_fire_pit(Brush& brush) {
  for (const glm::vec2 rim : regular_polygon({0, 0}, 1, 14))
    brush.disc(campfire + rim * glm::vec2(22, 12), 8 + 3 * chance(int(rim.x * 99)), tone(road_dust, 0.9F));
  brush.oval(campfire, {22, 12}, tone(road_dust, 0.9F));
  brush.oval(campfire, {8, 6}, tone(0x403030));
  for (const glm::vec2 rim : regular_polygon({0, 0}, 1, 11))
    brush.oval(campfire + rim * glm::vec2(9, 6.5F), {2.4F, 1.9F}, tone(0xa8a098, 1 + 0.15F * rim.y));
  for (const float y : {-2.0F, 2.0F})
    brush.line(campfire + glm::vec2(-5, y), campfire + glm::vec2(5, -y), 2, tone(0x704028));
}

void draw_inn_floor(Brush& brush) {
  brush.masonry(inn.floor(), {30, 4.5F}, 0xc89c68);
  const glm::vec2 rug = inn.front + glm::vec2(2, -30);
  for (int ring = 0; ring < 4; ++ring)
    brush.oval(rug, glm::vec2(21, 13) - 2.6F * float(ring), tone(ring % 2 == 0 ? 0xb84848 : 0xe8c888));
}

}  // namespace

void dress_ground(const Layout& layout, const Framing& view, Drawing& drawing) {
  drawing.fill(sides_of(view.area()), meadow(), Placement::around({0, 0}, 256));
  Brush brush(drawing);
  draw_meadow(brush);
  draw_roads(brush);
  draw_square(brush);
  draw_garden(brush);
  draw_fire_pit(brush);
  for (const Building& building : {inn, chapel, tower, cottage})
    drawing.stroke(sides_of(building.floor()), {rgba(0x182030, 0.4F), 1, 6});
  draw_inn_floor(brush);
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    const SceneWall& wall = layout.scene.walls[i];
    for (int leaf = 0; leaf < 40 && (wall.name == "maple" || wall.name == "cherry"); ++leaf) {
      const glm::vec2 at =
          wall.position + heading(float(leaf) * 2.4F) * glm::vec2(30, 20) * chance(leaf, int(i));
      brush.oval(at, {1.4F, 0.8F}, tone(wall.name == "maple" ? 0xe89438 : 0xf8c8d4), float(leaf));
    }
    // What has been added in the sandbox has no picture.
    if (!wall.name.empty()) continue;
    if (is_solid(wall)) drawing.fill(layout.outlines[i], rgba(0xb0a8a0));
    drawing.stroke(layout.outlines[i], {rgba(0x70492f), 3});
  }
}

}  // namespace sightline::app::village
