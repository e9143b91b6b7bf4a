// The pictures of the village's people, trees and props. Each has its origin on the ground under its middle.
// Up is -y.
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/village/plan.hpp"

namespace sightline::app::village {
namespace {

constexpr std::uint32_t wood = 0xa87c50;
constexpr std::uint32_t wrought_iron = 0x484454;

/// Grounds a body, whose own footprint is never in its shadow.
void draw_contact(Brush& brush, glm::vec2 radii) { brush.oval({0, 0}, radii, tone(0x182030, 1, 0.35F)); }

void draw_trunk(Brush& brush) {
  constexpr std::uint32_t bark = 0x80583c;
  draw_contact(brush, {7, 3.5F});
  brush.polygon({{-6, 1.5F},
                 {-3.4F, -3},
                 {-2.6F, -16},
                 {-8, -28},
                 {0, -22},
                 {8, -28},
                 {2.6F, -16},
                 {3.4F, -3},
                 {6, 1.5F},
                 {2, 1},
                 {0, 3},
                 {-2, 1}},
                tone(bark));
  for (int i = 0; i < 7; ++i) {
    const glm::vec2 at(4 * chance(i, 1) - 2, -2.6F * float(i));
    brush.line(at, at - glm::vec2(0, 4), 0.6F, tone(bark, i % 2 == 0 ? 0.7F : 1.2F));
  }
}

/// About its middle.
void draw_crown(Brush& brush, std::uint32_t color) {
  brush.disc({0, 0}, crown_radius * 0.8F, tone(color, 0.6F));
  int seed = int(color % 97);
  for (const glm::vec3 clump : {glm::vec3{-7, -16, 9},
                                {7, -16, 9},
                                {-16, -6, 9},
                                {16, -6, 9},
                                {-16, 6, 9},
                                {16, 6, 9},
                                {-8, 13, 9},
                                {7, 14, 9},
                                {0, -8, 10},
                                {-7, 2, 9},
                                {8, 3, 9}})
    brush.foliage(clump, clump.z, color, ++seed);
}

void draw_well(Brush& brush) {
  brush.oval({0, 1}, {13, 11}, tone(0x182030, 1, 0.3F));
  brush.oval({0, 1}, {11.5F, 9.5F}, tone(0xa8a098, 0.75F));
  brush.box({-11.5F, -8}, {11.5F, 1}, tone(0xa8a098, 0.75F));
  for (int i = 0; i < 21; ++i) {
    const int row = i / 7;
    const glm::vec2 round = heading(full_turn * (float(i % 7) + 0.75F + 0.5F * float(row % 2)) / 16);
    brush.oval(round * glm::vec2(10.5F, 8.5F) - glm::vec2(0, 3 * float(row)), {0.8F + 1.3F * round.y, 1.4F},
               tone(0xb8b0a8, 0.9F + 0.2F * chance(i)), -0.5F * round.x);
  }
  brush.oval({0, -8}, {12, 8.5F}, tone(0xd6ccba));
  brush.oval({0, -8}, {8.5F, 5.5F}, tone(0x484858));
  brush.oval({0, -6.4F}, {7, 3.8F}, tone(0x4078a8));
  for (const float x : {-11.0F, 9.0F}) brush.box({x, -26}, {x + 2, -7}, tone(wood, 0.85F));
  brush.line({0, -24}, {0, -15}, 0.6F, tone(0xe0d0a0));
  brush.box({-2, -15}, {2, -11}, tone(wood));
  brush.masonry({{-14, -35}, {14, -22}}, {4, 3.25F}, 0xd06444);
}

void draw_stall(Brush& brush) {
  for (const float x : {-19.0F, 17.0F}) brush.box({x, -24}, {x + 2, 5}, tone(wood, 0.8F));
  brush.masonry({{-18, -4}, {18, 5}}, {36, 3}, wood);
  brush.box({-19, -13}, {19, -4}, tone(wood, 1.15F));
  constexpr std::array<std::uint32_t, 3> fruits{0xe04840, 0x90c048, 0xf8a830};
  for (int i = 0; i < 27; ++i) {
    const int row = i % 9 / 3;
    const int heap = i / 9;
    brush.disc({-15 + 11.5F * float(heap) + 3 * float(i % 3) + float(row % 2), -11.5F + 2.2F * float(row)},
               1.7F, tone(fruits[heap], 0.85F + 0.3F * chance(i)));
  }
  for (int i = 0; i < 7; ++i) {
    const float x = -21 + 6 * float(i);
    const std::uint32_t stripe = i % 2 == 0 ? 0xd84c48 : 0xfcf0dc;
    brush.disc({x + 3, -22}, 3, tone(stripe, 0.85F));
    brush.polygon({{x, -22}, {x + 6, -22}, {(x + 6) * 0.9F, -39}, {x * 0.9F, -39}}, tone(stripe));
  }
}

void draw_lantern(Brush& brush, glm::vec4 glass) {
  const float y = -street_lamp_height;
  brush.polygon({{-1.8F, y + 3}, {1.8F, y + 3}, {2.8F, y - 3}, {-2.8F, y - 3}}, glass);
}

void draw_street_lamp(Brush& brush) {
  const float y = -street_lamp_height;
  draw_contact(brush, {4, 2});
  brush.box({-1, y}, {1, 0}, tone(wrought_iron));
  brush.polygon({{-2.6F, 1}, {2.6F, 1}, {1.4F, -6}, {-1.4F, -6}}, tone(wrought_iron, 1.2F));
  brush.polygon({{-2.6F, y + 4.2F},
                 {2.6F, y + 4.2F},
                 {3.6F, y - 3},
                 {5, y - 3},
                 {0, y - 8},
                 {-5, y - 3},
                 {-3.6F, y - 3}},
                tone(wrought_iron));
  draw_lantern(brush, tone(0xc8d8d8));
}

void draw_sheep(Brush& brush) {
  draw_contact(brush, {8, 3.6F});
  for (const float x : {-4.5F, -2.5F, 2.0F, 4.0F}) brush.box({x, -4}, {x + 1.2F, 1}, tone(0x504450));
  for (const glm::vec2 curl : regular_polygon({0, 0}, 1, 10))
    brush.disc(curl * glm::vec2(5, 2.6F) - glm::vec2(0, 7), 2.5F, tone(0xf8f0e4, 0.93F - 0.08F * curl.y));
  brush.oval({0, -7.6F}, {5, 3}, tone(0xf8f0e4));
  brush.oval({-7.5F, -5}, {2.9F, 2}, tone(0x504450), -0.9F);
  brush.disc({-6.6F, -7.4F}, 1.6F, tone(0xf8f0e4));
}

void draw_scarecrow(Brush& brush) {
  brush.box({-0.8F, -20}, {0.8F, 1}, tone(wood, 0.8F));
  brush.line({-10, -16}, {10, -17}, 1.4F, tone(0xe8c470));
  brush.polygon(
      {{-8, -18}, {8, -18.6F}, {8, -15}, {3, -14}, {4, -7}, {0, -8.5F}, {-4, -7}, {-3, -14}, {-8, -14}},
      tone(0x6880b8));
  brush.disc({0, -21}, 3.3F, tone(0xf09838));
  brush.polygon({{-6, -22.5F}, {6, -23.5F}, {2.4F, -24.5F}, {0, -30}, {-2.6F, -24}}, tone(0x785440));
}

void draw_furniture(CutoutSheet& sheet) {
  sheet.add("table", [](Brush& brush) {
    for (const float x : {-10.0F, 8.0F}) brush.box({x, -4}, {x + 2, 5}, tone(wood, 0.65F));
    brush.box({-11, -14}, {11, -2.5F}, tone(wood, 0.75F));
    brush.masonry({{-11, -14}, {11, -4}}, {44, 3.4F}, 0xc89860);
    brush.oval({-4, -9}, {3.4F, 2.4F}, tone(0xf8f0e4));
    brush.oval({-4, -9.4F}, {2, 1.2F}, tone(0xd08838));
    brush.box({4, -12}, {7, -8}, tone(0x8898a8));
  });
  sheet.add("bed", [](Brush& brush) {
    brush.box({-8.5F, -23}, {8.5F, 13}, tone(wood, 0.75F));
    brush.box({-7.5F, -17}, {7.5F, 8}, tone(0xe8dcc8));
    brush.oval({0, -13}, {5.5F, 2.8F}, tone(0xfffaf0));
    brush.masonry({{-8, -8}, {8, 8}}, {4, 4}, 0x5c84b8);
  });
  sheet.add("barrel", [](Brush& brush) {
    draw_contact(brush, {6.4F, 5.4F});
    brush.oval({0, 1}, {5, 3.4F}, tone(wood, 0.85F));
    brush.polygon({{-5, 1}, {-5.8F, -4}, {-5, -10}, {5, -10}, {5.8F, -4}, {5, 1}}, tone(wood, 0.85F));
    for (const float x : {-2.6F, 0.0F, 2.6F}) brush.line({x, -8}, {x, 3.6F}, 0.4F, tone(wood, 0.6F));
    for (const float y : {-4.5F, 0.0F}) brush.line({-5.5F, y}, {5.5F, y}, 1, tone(wrought_iron, 1.3F));
    brush.oval({0, -10}, {5, 3.2F}, tone(wrought_iron, 1.3F));
    brush.oval({0, -10}, {4.2F, 2.5F}, tone(wood, 1.1F));
  });
}

void draw_fences(CutoutSheet& sheet) {
  sheet.add("post", [](Brush& brush) {
    brush.box({-1.5F, -13}, {1.5F, 1.5F}, tone(wood, 1.05F));
    brush.box({-1.5F, -14}, {1.5F, -12}, tone(wood, 1.35F));
  });
  // A rail has its origin at one end of its lower edge.
  sheet.add("rail", [](Brush& brush) { brush.box({1.5F, -2}, {14.5F, 0}, tone(wood, 1.35F)); });
  sheet.add("side rail", [](Brush& brush) { brush.box({-1, -2}, {1, 14}, tone(wood, 1.3F)); });
  sheet.add("low wall", [](Brush& brush) {
    brush.masonry({{-16, -9}, {16, 0}}, {6.4F, 3}, 0xb0a8a0);
    brush.masonry({{-16, -13}, {16, -9}}, {8, 4.5F}, 0xd6ccba);
  });
}

}  // namespace

std::string villager_picture(int look, Facing facing, int frame) {
  return std::string("villager ").append(std::to_string((look * 3 + int(facing)) * stride_frames + frame));
}

void draw_things(CutoutSheet& sheet) {
  sheet.add("oak crown", [](Brush& brush) { draw_crown(brush, 0x62a04c); });
  sheet.add("maple crown", [](Brush& brush) { draw_crown(brush, 0xe89438); });
  sheet.add("cherry crown", [](Brush& brush) { draw_crown(brush, 0xf4b0c0); });
  for (const char* kind : {"oak", "maple", "cherry"}) sheet.add(kind, draw_trunk);
  sheet.add("well", draw_well);
  sheet.add("stall", draw_stall);
  sheet.add("street lamp", draw_street_lamp);
  sheet.add(
      "lantern", [](Brush& brush) { draw_lantern(brush, tone(0xfff0b8)); }, false);
  sheet.add("sheep", draw_sheep);
  sheet.add("scarecrow", draw_scarecrow);
  sheet.add("bush", [](Brush& brush) {
    draw_contact(brush, {10, 7.5F});
    for (const glm::vec2 clump : {glm::vec2{0, -7}, {-4.5F, -1}, {4.5F, -0.5F}})
      brush.foliage(clump, 6, 0x58984c, int(clump.x));
    for (int i = 0; i < 9; ++i)
      brush.disc(heading(float(i) * 2.4F) * (2 + 0.7F * float(i)) - glm::vec2(0, 4), 0.9F, tone(0xfff0f0));
  });
  sheet.add("log", [](Brush& brush) {
    brush.box({-7, -6}, {7, 2}, tone(wood, 0.7F));
    brush.box({-7, -6}, {7, -3}, tone(wood, 0.9F));
    brush.oval({7, -2}, {2, 4}, tone(wood, 1.3F));
  });
  draw_furniture(sheet);
  draw_fences(sheet);
  constexpr std::array<Look, villager_looks> looks{{{0xd84c48, 0x583420, 0xf8cca4, true, false},
                                                    {0x4880d0, 0x905830, 0xf0bc90, false, true},
                                                    {0xf0b840, 0x282030, 0xa87050, false, false},
                                                    {0x9868c8, 0xf0cc70, 0xf8cca4, true, false},
                                                    {0xf4ecdc, 0xb85428, 0xf8cca4, false, false},
                                                    {0x38a090, 0x302428, 0xc88c60, true, true}}};
  for (int look = 0; look < villager_looks; ++look) {
    for (const Facing facing : {Facing::right, Facing::toward, Facing::away}) {
      for (int frame = 0; frame < stride_frames; ++frame) {
        sheet.add(villager_picture(look, facing, frame), [&](Brush& brush) {
          draw_contact(brush, {4.6F, 3});
          draw_person(brush, looks[look], facing, frame);
        });
      }
    }
  }
}

}  // namespace sightline::app::village
