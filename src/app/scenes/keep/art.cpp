// The keep's ground, and the pictures of all that stands on it.
#include <array>

#include "app/paint/bake.hpp"
#include "app/scenes/keep/plan.hpp"

namespace sightline::app::keep {
namespace {

constexpr std::uint32_t sandstone = 0xc8b8a4;
constexpr std::uint32_t oak = 0xe0a868;

void draw_planks(Brush& brush) {
  brush.box({0, 0}, {208, 64}, tone(oak, 0.62F));
  for (int row = 0; row < 16; ++row) {
    for (int i = 0; i < 6; ++i) {
      const float from = 40 * (float(i) - chance(row));
      const float y = 4 * float(row);
      if (from < 207)
        brush.box({std::max(from, 0.0F), y}, {std::min(from + 39.5F, 208.0F), y + 3.5F},
                  tone(oak, 0.86F + 0.24F * chance(row, i)));
    }
  }
}

void draw_banner(Brush& brush) {
  brush.polygon({{-7, 0}, {7, 0}, {7, 26}, {0, 21}, {-7, 26}}, tone(0xc03838));
  brush.polygon({{0, 4}, {4.5F, 10}, {0, 16}, {-4.5F, 10}}, tone(0xf8d060));
  brush.box({-9, -1}, {9, 0.6F}, tone(0x50403c));
}

void draw_pine(Brush& brush) {
  brush.box({-2, -16}, {2, 0}, tone(0x6c4c34));
  for (int tier = 0; tier < 5; ++tier) {
    const glm::vec2 hem(0, -11 - 10 * float(tier));
    const glm::vec2 tip = hem - glm::vec2(0, 19);
    const glm::vec2 side(17 - 2.8F * float(tier), 0);
    brush.polygon({hem - side, tip, hem + side, hem + glm::vec2(0, 4)}, tone(0x38704c));
    brush.polygon({hem - side, tip, hem + glm::vec2(-1, 3.6F)}, tone(0x58945c));
  }
}

void draw_fireplace(Brush& brush, glm::vec2 place) {
  brush.disc(place, 13, tone(0x302828, 1, 0.3F));
  brush.disc(place, 9, tone(0x483430));
  for (const glm::vec2 stone : regular_polygon(place, 10, 12))
    brush.disc(stone, 2.6F, tone(0xa8a098, 0.8F + 0.3F * chance(int(stone.x))));
  for (const glm::vec2 end : regular_polygon({0, 0}, 6, 3))
    brush.line(place - end, place + end, 2, tone(0x8c5430));
}

/// Cobbles, which thin out toward the edges.
void draw_road(Brush& brush, glm::vec2 from, glm::vec2 to, float half_width) {
  brush.line(from, to, 2 * half_width, tone(0xb09c78, 1, 0.55F));
  brush.line(from, to, 1.7F * half_width, tone(0xb09c78));
  const glm::vec2 way = glm::normalize(to - from);
  const int rows = int(glm::distance(from, to) / 5);
  for (int i = 0; i < 9 * rows; ++i) {
    const int row = i / 9;
    const float across = (float(i % 9 - 4) + 0.5F * float(row % 2)) / 4.5F;
    if (chance(i, 2) < across * across) continue;
    brush.disc(from + way * 5.0F * float(row) + glm::vec2(-way.y, way.x) * across * half_width,
               1.7F + 0.7F * chance(i, 3), tone(0xc8bca8, 0.84F + 0.3F * chance(i)));
  }
}

}  // namespace

void dress_ground(const Layout& layout, const Framing& view, Drawing& drawing) {
  static const Swatch meadow{bake({256, 256},
                                  [](glm::vec2 point) {
                                    return Texel{glm::mix(rgb(0x5c8858), rgb(0x7c9c58),
                                                          ramp(0.25F, 0.75F, grain(point * 2.0F, 64, 9))) *
                                                 (0.92F + 0.16F * noise(point, 2))};
                                  })
                                 .color,
                             {},
                             {}};
  drawing.fill(sides_of(view.area()), meadow, Placement::around({0, 0}, 110));
  Brush brush(drawing);
  for (int i = 0; i < 700; ++i) {
    const int drift = i / 7;
    const glm::vec2 at = glm::vec2(chance(drift, 1), chance(drift, 2)) * 760.0F - glm::vec2(260, 340);
    brush.disc(at + heading(float(i) * 2.4F) * 14.0F * chance(i), 1.2F,
               tone(drift % 3 == 0 ? 0xffe070 : 0xf4f0e8));
  }
  draw_road(brush, {196, 90}, {250, 90}, 16);
  draw_road(brush, {246, -400}, {246, 440}, 22);
  brush.masonry({hall.min, hall.max + glm::vec2(wall_thickness, 0)}, {16, 12}, 0xd0c4b4);
  brush.box({108, 76}, {190, 104}, tone(0xd8b058));
  brush.box({110, 78}, {188, 102}, tone(0xb03840));
  for (int i = 0; i < 5; ++i) brush.polygon(regular_polygon({119 + 15 * float(i), 90}, 6, 4), tone(0xd8b058));
  for (const glm::vec2 place : {hearth, campfire}) draw_fireplace(brush, place);
  shade_corners(layout, 7, 0.3F, drawing);
  // A wall with no top, as the sandbox draws them, cannot be shown standing.
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    if (layout.scene.walls[i].top > coordinate_limit) drawing.stroke(layout.outlines[i], {rgba(0x403830), 4});
  }
}

std::string walker_picture(int look, Facing facing, int frame) {
  return "walker " + std::to_string(100 * look + 10 * int(facing) + frame);
}

void draw_pictures(CutoutSheet& sheet) {
  sheet.add(
      "stone",
      [](Brush& brush) {
        brush.masonry({{0, -104}, {240, 0}}, {12, 6}, sandstone);
      },
      false);
  sheet.add(
      "flags",
      [](Brush& brush) {
        brush.masonry({{0, 0}, {240, 176}}, {12, 8}, 0xfff4e4);
      },
      false);
  sheet.add("planks", draw_planks, false);
  sheet.add("banner", draw_banner);
  sheet.add("pine", draw_pine);
  sheet.add("tower door", [](Brush& brush) {
    brush.arch({-11, 0}, {11, 32}, tone(sandstone, 0.75F));
    brush.arch({-9, 2}, {9, 32}, tone(0x90502c));
    for (const float x : {-4.5F, 0.0F, 4.5F}) brush.line({x, 3}, {x, 32}, 0.6F, tone(0x90502c, 0.7F));
    for (const float y : {12.0F, 25.0F}) brush.line({-9, y}, {9, y}, 1.2F, tone(0x403c44));
  });
  sheet.add("loophole", [](Brush& brush) { brush.arch({-2, 0}, {2, 14}, tone(0x302830)); });
  sheet.add(
      "smoke",
      [](Brush& brush) {
        for (int i = 0; i < 90; ++i)
          brush.disc(heading(float(i) * 2.4F) * 11.0F * chance(i), 3 + 5 * chance(i, 1),
                     tone(0xe8e4e4, 1, 0.035F));
      },
      false);
  constexpr std::array<Look, walker_looks> looks{{{0x4868b8, 0x9098a8, 0xf0bc90, false, false},
                                                  {0x58a070, 0xa85028, 0xf8d0b0, true, false},
                                                  {0xb87040, 0x302828, 0xc08860, false, true}}};
  for (int look = 0; look < walker_looks; ++look) {
    for (const Facing facing : {Facing::right, Facing::away}) {
      for (int frame = 0; frame < stride_frames; ++frame)
        sheet.add(walker_picture(look, facing, frame),
                  [&](Brush& brush) { draw_person(brush, looks[look], facing, frame); });
    }
  }
}

}  // namespace sightline::app::keep
