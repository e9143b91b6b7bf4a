// The pictures of the village's buildings. A front has its origin at the middle of its foot, and a roof at
// the middle of its eaves. Up is -y.
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/village/plan.hpp"

namespace sightline::app::village {
namespace {

constexpr std::uint32_t timber = 0x70492f;
constexpr std::uint32_t plaster = 0xf6e7c6;
constexpr std::uint32_t limestone = 0xd6ccba;
constexpr std::uint32_t slate = 0x6678a4;

Rect as_seen(const Opening& opening) {
  return {{opening.x - opening.half_width, -opening.top}, {opening.x + opening.half_width, -opening.bottom}};
}

void draw_casement(Brush& brush, const Opening& window, bool lit) {
  const auto [low, high] = as_seen(window);
  const glm::vec2 pane = (high - low) / 2.0F;
  for (int i = 0; i < 4; ++i) {
    const glm::vec2 corner = low + pane * glm::vec2(i % 2, i / 2);
    brush.box(corner + 0.5F, corner + pane - 0.5F,
              lit ? tone(0xffd070, i < 2 ? 1.15F : 1) : tone(0x6890b0, i < 2 ? 1 : 0.8F));
  }
}

void draw_window(Brush& brush, const Opening& window, std::uint32_t shutters) {
  const auto [low, high] = as_seen(window);
  brush.box(low - glm::vec2(5, 0.5F), high + glm::vec2(5, 0.5F), tone(shutters));
  for (const float x : {low.x - 3, high.x + 3})
    brush.line({x, low.y}, {x, high.y}, 0.5F, tone(shutters, 0.7F));
  brush.box(low - 1.0F, high + 1.0F, tone(timber, 0.8F));
  draw_casement(brush, window, false);
  brush.box({low.x - 1, high.y + 2}, high + glm::vec2(1, 5), tone(timber, 1.2F));
  for (int i = 0; i < int(window.half_width * 2); ++i) {
    const glm::vec2 at(low.x + float(i) + 0.5F, high.y + 1.2F + 1.5F * chance(i, 3));
    brush.disc(at, 1.2F, tone(i % 2 == 0 ? 0x58944c : i % 3 == 0 ? 0xffd8e0 : 0xe85060));
  }
}

void draw_door(Brush& brush, float x, glm::vec2 size, std::uint32_t color) {
  brush.arch({x - size.x / 2 - 1.5F, -size.y - 1.5F}, {x + size.x / 2 + 1.5F, 0}, tone(limestone, 0.75F));
  brush.arch({x - size.x / 2, -size.y}, {x + size.x / 2, 0}, tone(color));
  for (const float part : {-0.25F, 0.0F, 0.25F})
    brush.line({x + part * size.x, 1.2F - size.y}, {x + part * size.x, 0}, 0.5F, tone(color, 0.7F));
  for (const float part : {0.25F, 0.62F})
    brush.line({x - size.x / 2, -part * size.y}, {x + size.x / 4, -part * size.y}, 1, tone(0x403c44));
  brush.disc({x + size.x * 0.33F, -size.y * 0.42F}, 0.9F, tone(0xf0c860));
}

/// Plaster between beams, on a plinth of stone.
void draw_timbering(Brush& brush, float half_width, float height, std::initializer_list<float> studs) {
  brush.box({-half_width, -height}, {half_width, 0}, tone(plaster));
  for (const float side : {-1.0F, 1.0F})
    brush.line({side * (half_width - 1), -height + 13}, {side * (half_width - 10), -height + 3}, 2,
               tone(timber));
  for (const float x : studs) brush.box({x - 1.25F, -height}, {x + 1.25F, 0}, tone(timber));
  brush.box({-half_width, -height}, {half_width, 6 - height}, tone(timber, 0.9F));
  brush.masonry({{-half_width, -6}, {half_width, 0}}, {6, 3}, 0xaaa29a);
}

Rect roof_area(const Building& building) {
  return {{-building.half_width - overhang, -building.depth - 2 * overhang},
          {building.half_width + overhang, 0}};
}

/// Rows of tiles from the eaves up, each lying over the one below.
void draw_tiles(Brush& brush, const Building& building, glm::vec2 size, std::uint32_t color) {
  const auto [low, high] = roof_area(building);
  brush.box(low, high, tone(color, 0.6F));
  const int columns = int((high.x - low.x) / size.x);
  const float width = (high.x - low.x) / float(columns);
  for (int row = 0; row < int(-low.y / size.y); ++row) {
    const float y = -size.y * float(row);
    for (int column = 0; column < columns - row % 2; ++column) {
      const float x = low.x + width * (float(column) + 0.5F + 0.5F * float(row % 2));
      const float shade =
          0.74F + 0.16F * chance(row, column, 5) + 0.26F * noise({x + 99, -y}, 32) + 0.12F * y / low.y;
      brush.oval({x, y - 1.4F}, {width / 2, 2.4F}, tone(color, shade * 0.66F));
      brush.oval({x, y - 2.2F}, {width / 2 - 0.2F, 2.4F}, tone(color, shade));
      brush.box({x - width / 2 + 0.2F, y - size.y - 2}, {x + width / 2 - 0.2F, y - 2.2F}, tone(color, shade));
    }
  }
  brush.masonry({low - glm::vec2(0, 2), {high.x, low.y + 3}}, {7, 5}, color);
  for (const float x : {low.x, high.x - 2}) brush.box({x, low.y - 2}, {x + 2, 1}, tone(timber, 1.1F));
}

void draw_chimney(Brush& brush, glm::vec2 foot) {
  brush.masonry({foot - glm::vec2(6, 16), foot + glm::vec2(6, 0)}, {4, 2.5F}, 0xb8a898);
  brush.box(foot - glm::vec2(7, 23), foot + glm::vec2(7, -15), tone(limestone));
  brush.box(foot - glm::vec2(4.5F, 21.5F), foot + glm::vec2(4.5F, -18), tone(0x383038));
}

void draw_thatch(Brush& brush) {
  constexpr std::uint32_t straw = 0xdcb060;
  const auto [low, high] = roof_area(cottage);
  brush.box(low + 1.0F, high - 1.0F, tone(straw, 0.7F));
  for (int row = 0; row < 6; ++row) {
    const float y = -8.4F * float(row);
    for (int i = 0; i < int(high.x - low.x) + 1; ++i) {
      const float x = low.x + float(i);
      const glm::vec2 tip(x, y + 1.6F * chance(i, row) + 0.8F * std::sin(x / 5 + float(row) * 2));
      brush.line(tip, tip + glm::vec2(0, 1.4F), 1.2F, tone(straw, 0.62F));
      brush.line(tip, {x * 0.985F, y - 10}, 1.3F,
                 tone(straw, 0.8F + 0.03F * float(row) + 0.2F * chance(i, row, 1)));
    }
  }
  brush.box({low.x, low.y - 2}, {high.x, low.y + 4}, tone(straw, 0.86F));
  for (int i = 0; i < int((high.x - low.x) / 4); ++i) {
    const glm::vec2 at(low.x + 4 * float(i), low.y + (i % 2 == 0 ? -1.0F : 3.0F));
    brush.line(at, {at.x + 4, 2 * low.y + 2 - at.y}, 0.7F, tone(timber));
  }
  draw_chimney(brush, {24, low.y + 16});
}

void draw_stained_glass(Brush& brush, float shade) {
  for (const auto& [area, color] : chapel_panes()) {
    const glm::vec4 paint(glm::mix(rgb(color), Color(1), 0.22F) * shade, 1);
    brush.box({area.min.x + 0.5F, 0.5F - area.max.y}, {area.max.x - 0.5F, -0.5F - area.min.y}, paint);
    brush.oval(center_of(area) * glm::vec2(1, -1), {1.2F, 1.6F}, paint + glm::vec4(0.2F, 0.2F, 0.2F, 0));
  }
  for (const Opening& window : chapel_windows) {
    for (const float x : {-5.0F, 0.0F, 5.0F})
      brush.disc({window.x + x, -window.top - (x == 0 ? 5 : 2.6F)}, 2.1F,
                 tone(x == 0 ? 0xff6070 : 0xffd860, shade));
  }
}

void draw_chapel(Brush& brush) {
  const float side = chapel.half_width;
  brush.masonry({{-side, -chapel.eaves}, {side, 0}}, {8, 4}, limestone);
  brush.masonry({{-side, -7}, {side, 0}}, {10, 3.5F}, 0xaaa49c);
  for (const float x : {-50.0F, -16.5F, 16.5F, 53.0F}) {
    brush.box({x - 3.5F, -40}, {x + 4, 0}, tone(limestone, 0.66F));
    brush.masonry({{x - 3, -40}, {x + 3, 0}}, {6, 5}, 0xe6dccb);
    brush.box({x - 3.5F, -43}, {x + 3.5F, -39}, tone(slate));
  }
  for (const Opening& window : chapel_windows) {
    const auto [low, high] = as_seen(window);
    brush.arch(low - glm::vec2(2, 11), high + 2.0F, tone(limestone, 1.12F));
    brush.arch(low - glm::vec2(0, 9), high, tone(0x302c40));
  }
  draw_stained_glass(brush, 0.75F);
  for (int i = 0; i < 7; ++i)
    brush.foliage({side - 3 - 7 * chance(i, 8), -4 - 4.5F * float(i)}, 4.5F - 0.35F * float(i), 0x5c9850, i);
}

void draw_tower(Brush& brush) {
  const float side = tower.half_width;
  brush.masonry({{-side, -tower.eaves}, {side, 0}}, {8, 4}, limestone);
  brush.masonry({{-side, -7}, {side, 0}}, {10, 3.5F}, 0xaaa49c);
  for (const float y : {-34.0F, -56.0F}) {
    brush.box({-side, y}, {side, y + 3}, tone(limestone, 0.65F));
    brush.box({-side - 1, y}, {side + 1, y + 2}, tone(limestone, 1.1F));
  }
  draw_door(brush, 0, {16, 26}, 0x9c4434);
  brush.disc({0, -44}, 7, tone(0xc89c48));
  brush.disc({0, -44}, 5.8F, tone(0x485888));
  for (const glm::vec2 petal : regular_polygon({0, -44}, 3.6F, 6)) brush.disc(petal, 1.5F, tone(0xa8c8e8));
  brush.arch({-9, -79}, {9, -58}, tone(limestone, 1.12F));
  brush.arch({-7, -77}, {7, -58}, tone(0x302c40));
  brush.arch({-3.2F, -72}, {3.2F, -63}, tone(0xe0b048));
  brush.oval({0, -63}, {4.8F, 1.4F}, tone(0xe0b048, 0.85F));
}

void draw_spire(Brush& brush) {
  constexpr int rows = 12;
  const float side = tower.half_width + 3;
  const float height = spire_height + 6;
  for (int row = 0; row < rows; ++row) {
    const float low = float(row) / rows;
    const float high = float(row + 1) / rows;
    for (int column = 0; column < 6; ++column) {
      const float left = side * (float(column) / 3 - 1);
      const float right = left + side / 3;
      brush.polygon({{left * (1 - low), -height * low + 0.4F},
                     {right * (1 - low) + 0.3F, -height * low + 0.4F},
                     {right * (1 - high) + 0.3F, -height * high},
                     {left * (1 - high), -height * high}},
                    tone(slate, 1.1F - 0.05F * float(column) + 0.14F * chance(row, column)));
    }
    brush.line({-side * (1 - low), -height * low}, {side * (1 - low), -height * low}, 0.6F,
               tone(slate, 0.68F));
  }
  brush.disc({0, -height}, 1.8F, tone(0xf0c860));
}

/// The far wall of the inn's room, from inside.
void draw_inn_inside(Brush& brush) {
  const float side = inn.half_width;
  draw_timbering(brush, side, inn.eaves, {-side + 1, -22, 22, side - 1});
  brush.masonry({{-9, -inn.eaves}, {9, 0}}, {5, 3}, 0xb8a090);
  brush.masonry({{-14, -19}, {14, 0}}, {5, 3}, 0xb8a090);
  brush.box({-16, -21}, {16, -18.5F}, tone(timber));
  brush.arch({-8, -15}, {8, 0}, tone(0x281c1c));
  brush.line({-5, -1}, {5, -2}, 2, tone(timber));
  brush.box({-52, -18}, {-28, -16.5F}, tone(timber));
  for (int i = 0; i < 5; ++i) {
    const float x = -50 + 4.5F * float(i);
    brush.arch({x, -22 - 3 * chance(i)}, {x + 3, -18}, tone(i % 2 == 0 ? 0x58987c : 0xc86848));
  }
  brush.box({32, -26}, {48, -14}, tone(0xc89c48));
  brush.box({33.5F, -24.5F}, {46.5F, -15.5F}, tone(0x90c0d8));
  brush.polygon({{33.5F, -15.5F}, {38, -22}, {41, -18}, {43, -20}, {46.5F, -15.5F}}, tone(0x58885c));
}

/// The inn's other walls, cut away low, as they show while its roof is off.
void draw_inn_cutaway(Brush& brush) {
  const float side = inn.half_width;
  const Opening& door = inn_openings[1];
  for (const float x : {-side, side - wall_thickness})
    brush.box({x, -inn.depth - 6}, {x + wall_thickness, -6}, tone(timber, 1.1F));
  for (const glm::vec2 run : {glm::vec2{-side, door.x - door.half_width}, {door.x + door.half_width, side}}) {
    brush.masonry({{run.x, -6}, {run.y, 0}}, {6, 3}, 0xaaa29a);
    brush.box({run.x, -6 - wall_thickness}, {run.y, -6}, tone(timber, 1.1F));
  }
}

void draw_inn(Brush& brush) {
  draw_timbering(brush, inn.half_width, inn.eaves, {1 - inn.half_width, -17, 20, inn.half_width - 1});
  for (const Opening& opening : inn_openings) {
    if (opening.bottom > 0) draw_window(brush, opening, 0x48887c);
  }
  const auto [low, high] = as_seen(inn_openings[1]);
  brush.box(low - 2.0F, high + glm::vec2(2, 0), tone(timber, 0.85F));
  brush.box(low, high, tone(0x3c2820));
}

}  // namespace

void draw_buildings(CutoutSheet& sheet) {
  sheet.add("inn roof", [](Brush& brush) {
    draw_tiles(brush, inn, {6, 5}, 0xd06444);
    draw_chimney(brush, {0, roof_area(inn).min.y + 12});
  });
  sheet.add("chapel roof", [](Brush& brush) { draw_tiles(brush, chapel, {5, 4}, slate); });
  sheet.add("cottage roof", draw_thatch);
  sheet.add("tower front", draw_tower);
  sheet.add("tower roof", draw_spire);
  sheet.add("chapel front", draw_chapel);
  sheet.add("inn cutaway", draw_inn_cutaway);
  sheet.add("inn front", draw_inn);
  sheet.add("inn inside", draw_inn_inside);
  sheet.add("cottage front", [](Brush& brush) {
    brush.masonry({{-cottage.half_width, -cottage.eaves}, {cottage.half_width, 0}}, {7, 4}, 0xf0e4d0);
    for (const Opening& window : cottage_windows) draw_window(brush, window, 0x5078b0);
    draw_door(brush, 0, {14, 24}, 0x5078b0);
  });
  sheet.add(
      "chapel windows", [](Brush& brush) { draw_stained_glass(brush, 1); }, false);
  sheet.add(
      "cottage windows",
      [](Brush& brush) {
        for (const Opening& window : cottage_windows) draw_casement(brush, window, true);
      },
      false);
  sheet.add(
      "inn windows",
      [](Brush& brush) {
        draw_casement(brush, inn_openings[0], true);
        draw_casement(brush, inn_openings[2], true);
        const auto [low, high] = as_seen(inn_openings[1]);
        brush.box(low, high, tone(0xf0a850));
        brush.box({low.x, -9}, high, tone(0xffcc78));
      },
      false);
}

}  // namespace sightline::app::village
