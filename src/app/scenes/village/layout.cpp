// The village as the lighting knows it: shapes with heights, lamps and a zone.
#include <algorithm>
#include <cmath>
#include <utility>

#include "app/paint/bake.hpp"
#include "app/scenes/village/plan.hpp"

namespace sightline::app::village {
namespace {

SceneWall& add_between(Scene& scene, SceneWall wall, float bottom, float top) {
  wall.bottom = bottom;
  wall.top = top;
  return scene.walls.emplace_back(std::move(wall));
}

/// A box of a building, measured from the middle of its front.
void add_part(Scene& scene, const Building& building, const Rect& area, float bottom, float top) {
  add_between(scene, solid("building", corners_of(area), building.front), bottom, top);
}

void add_body(Scene& scene, const char* name, glm::vec2 place, float radius, float top) {
  add_between(scene, round_solid(name, place, radius, 8), 0, top).material = ShapeMaterial::body;
}

void add_prop(Scene& scene, const char* name, glm::vec2 place, glm::vec2 half_size, float bottom, float top) {
  add_between(scene, box_solid(name, place, half_size), bottom, top).material = ShapeMaterial::body;
}

/// Shapes are prisms, so a gable is a stack of ever narrower slabs, just beneath the slope that is drawn.
void add_roof(Scene& scene, const Building& building) {
  constexpr int slabs = 9;
  const glm::vec2 half(building.half_width + overhang, building.depth / 2 + overhang);
  const float step = half.y / slabs;
  const glm::vec2 middle = building.front - glm::vec2(0, building.depth / 2);
  add_between(scene, box_solid("eaves", middle, half), building.eaves - 1, building.eaves);
  for (int i = 1; i < slabs; ++i) {
    add_between(scene, box_solid("roof", middle, half - glm::vec2(0, step * float(i))),
                building.eaves + step * float(i - 1), building.eaves + step * float(i));
  }
}

/// Four walls and a roof. The front wall is left open where it has a door or a window.
void add_shell(Scene& scene, const Building& building, std::span<const Opening> openings) {
  const float side = building.half_width;
  const float thick = wall_thickness;
  const float back = -building.depth;
  add_between(scene,
              solid("building",
                    {{-side, -thick},
                     {-side, back},
                     {side, back},
                     {side, -thick},
                     {side - thick, -thick},
                     {side - thick, back + thick},
                     {thick - side, back + thick},
                     {thick - side, -thick}},
                    building.front),
              0, building.eaves);
  float from = -side;
  for (const Opening& opening : openings) {
    const Rect gap({opening.x - opening.half_width, -thick}, {opening.x + opening.half_width, 0});
    add_part(scene, building, {{from, -thick}, {gap.min.x, 0}}, 0, building.eaves);
    if (opening.bottom > 0) add_part(scene, building, gap, 0, opening.bottom);
    add_part(scene, building, gap, opening.top, building.eaves);
    from = gap.max.x;
  }
  add_part(scene, building, {{from, -thick}, {side, 0}}, 0, building.eaves);
  add_roof(scene, building);
}

void add_lamp(Scene& scene, const char* name, glm::vec2 place, float height, float range, std::uint32_t color,
              float intensity, float source_radius = 1.5F) {
  add_light(scene, name, {place, range, rgb(color), intensity, source_radius});
  scene.lights.back().light.height = height;
}

void add_inn(Scene& scene) {
  add_shell(scene, inn, inn_openings);
  scene.zones.push_back({{.points = corners_of(inn.floor()),
                          .ambient = rgb(0x54423c),
                          .fade = wall_thickness,
                          .top = inn.eaves},
                         "inn"});
  add_prop(scene, "table", inn.front + glm::vec2(-34, -24), {11, 5}, 7, 9);
  add_prop(scene, "bed", inn.front + glm::vec2(46, -42), {8, 13}, 0, 5);
  add_body(scene, "barrel", inn.front + glm::vec2(-50, -51), 5, 12);
  add_body(scene, "barrel", inn.front + glm::vec2(50, -13), 5, 12);
  add_lamp(scene, "hearth", inn.front + glm::vec2(0, -54), 8, 90, 0xff8438, 0.5F, 2);
  add_lamp(scene, "indoors", inn.front + glm::vec2(0, -30), 34, 135, 0xffc888, 0.62F);
}

void add_chapel(Scene& scene) {
  add_shell(scene, chapel, chapel_windows);
  for (const auto& [area, color] : chapel_panes()) {
    SceneWall pane{.points = {{area.min.x, -1.5F}, {area.max.x, -1.5F}},
                   .position = chapel.front,
                   .name = "pane",
                   .material = ShapeMaterial::glass,
                   .color = rgb(color)};
    add_between(scene, pane, area.min.y, area.max.y);
  }
  // It hangs above the windows, so that it throws the whole of each on the ground.
  add_lamp(scene, "candles", chapel.front + glm::vec2(0, -44), 56, 330, 0xfff4e0, 0.95F, 0.5F);

  const glm::vec2 middle = center_of(tower.floor());
  add_between(scene, box_solid("building", middle, glm::vec2(tower.half_width)), 0, tower.eaves);
  for (int i = 1; i < 8; ++i) {
    add_between(scene, box_solid("roof", middle, glm::vec2(tower.half_width * (1 - float(i) / 8))),
                tower.eaves + spire_height * float(i - 1) / 8, tower.eaves + spire_height * float(i) / 8);
  }
}

void add_cottage(Scene& scene) {
  add_shell(scene, cottage, cottage_windows);
  add_lamp(scene, "candles", cottage.front + glm::vec2(0, -32), 30, 150, 0xffb860, 0.95F);
}

/// A trunk, under a floating crown of three lobed discs that lie within the ball that is drawn.
void add_tree(Scene& scene, const char* kind, glm::vec2 place) {
  add_body(scene, kind, place, 3, crown_height);
  const auto add_disc = [&](float radius, float low, float high) {
    std::vector<glm::vec2> points = regular_polygon({0, 0}, radius * crown_radius, 14, place.x + low);
    for (std::size_t i = 0; i < points.size(); i += 2) points[i] *= 0.86F;
    add_between(scene, solid("crown", points, place), crown_height + low * crown_radius,
                crown_height + high * crown_radius);
  };
  add_disc(0.72F, -0.64F, -0.3F);
  add_disc(0.93F, -0.3F, 0.3F);
  add_disc(0.68F, 0.3F, 0.7F);
}

/// Posts 16 apart, and two rails between each pair. It runs along +x or +y.
void add_fence(Scene& scene, glm::vec2 from, glm::vec2 to) {
  const glm::vec2 span = glm::normalize(to - from) * 16.0F;
  const int spans = int(std::lround(glm::distance(from, to) / 16));
  for (int i = 0; i <= spans; ++i) {
    const glm::vec2 place = from + span * float(i);
    const bool shared = std::any_of(scene.walls.begin(), scene.walls.end(),
                                    [&](const SceneWall& wall) { return wall.position == place; });
    if (!shared) add_prop(scene, "post", place, {1.2F, 1.2F}, 0, 13);
    if (i == spans) break;
    for (const float bottom : {3.5F, 8.5F}) {
      add_between(scene,
                  {.points = {{0, 0}, span}, .position = place, .name = span.x > 0 ? "rail" : "side rail"},
                  bottom, bottom + 2);
    }
  }
}

void add_outdoors(Scene& scene) {
  for (const glm::vec2 place : {glm::vec2{18, 96},
                                {66, 66},
                                {168, 72},
                                {452, 74},
                                {612, 84},
                                {648, 170},
                                {14, 318},
                                {622, 352},
                                {556, 56},
                                {-8, 170}})
    add_tree(scene, "oak", place);
  for (const glm::vec2 place : {glm::vec2{216, 112}, {596, 286}}) add_tree(scene, "maple", place);
  for (const glm::vec2 place : {glm::vec2{446, 140}, {232, 340}}) add_tree(scene, "cherry", place);
  for (const glm::vec2 place : {glm::vec2{44, 196},
                                {194, 176},
                                {413, 128},
                                {584, 156},
                                {232, 134},
                                {392, 344},
                                {606, 196},
                                {84, 96},
                                {548, 338},
                                {30, 262}})
    add_body(scene, "bush", place, 7, 11);

  add_fence(scene, garden.min, {garden.min.x + 48, garden.min.y});
  add_fence(scene, {garden.min.x + 80, garden.min.y}, {garden.max.x, garden.min.y});
  add_fence(scene, garden.min, {garden.min.x, garden.max.y});
  add_fence(scene, {garden.max.x, garden.min.y}, garden.max);
  add_fence(scene, {garden.min.x, garden.max.y}, garden.max);
  add_fence(scene, {470, 186}, {518, 186});
  add_fence(scene, {540, 186}, {588, 186});
  for (const float x : {452.0F, 484.0F, 516.0F})
    add_between(scene, box_solid("low wall", {x, 258}, {16, 2}), 0, 9);

  add_body(scene, "well", square_center + glm::vec2(0, 36), 11, 10);
  add_prop(scene, "well roof", square_center + glm::vec2(0, 36), {14, 7}, 27, 32);
  add_prop(scene, "stall", {430, 206}, {18, 5}, 0, 10);
  add_prop(scene, "awning", {430, 203}, {21, 9}, 27, 29);
  add_body(scene, "scarecrow", {124, 302}, 2, 25);
  for (const glm::vec2 place : {glm::vec2{172, 199}, {183, 194}, {459, 209}})
    add_body(scene, "barrel", place, 5, 12);
  for (const glm::vec2 place : {glm::vec2{414, 306}, {440, 330}, {286, 322}})
    add_prop(scene, "sheep", place, {6, 3}, 0, 11);
  for (const glm::vec2 offset : {glm::vec2{-25, 4}, {24, -3}})
    add_prop(scene, "log", campfire + offset, {7, 2}, 0, 5);

  for (const glm::vec2 place : {glm::vec2{236, 180}, {372, 304}, {566, 216}, {200, 268}}) {
    add_body(scene, "street lamp", place, 1.2F, street_lamp_height);
    add_lamp(scene, "street lamp", place, street_lamp_height, 92, 0xffa858, 0.75F);
  }
  add_lamp(scene, "campfire", campfire, 15, 110, 0xff6828, 0.95F, 2);
}

}  // namespace

std::vector<Pane> chapel_panes() {
  // For each window, its rows from the bottom, each with the colour of its sides and of its middle.
  constexpr std::array<std::uint32_t, 24> colors{0x3060ff, 0x30d8e0, 0xff3040, 0xffc830, 0x3060ff, 0xff3040,
                                                 0xb040f0, 0xffc830, 0xff3040, 0xffc830, 0x3060ff, 0xfff0c0,
                                                 0xffc830, 0xff3040, 0x3060ff, 0x30d8e0, 0x28d060, 0xffc830,
                                                 0xb040f0, 0x30d8e0, 0x28d060, 0xffc830, 0xff3040, 0x3060ff};
  constexpr std::array<float, 5> heights{12, 23, 31, 37, 42};
  std::vector<Pane> panes;
  for (std::size_t window = 0; window < chapel_windows.size(); ++window) {
    for (std::size_t row = 0; row < 4; ++row) {
      for (int column = 0; column < 3; ++column) {
        const float left = chapel_windows[window].x - 9 + 6 * float(column);
        panes.push_back({{{left, heights[row]}, {left + 6, heights[row + 1]}},
                         colors[8 * window + 2 * row + column % 2]});
      }
    }
  }
  return panes;
}

void lay_out(Scene& scene) {
  scene.bounds = Rect({0, 0}, {640, 360});
  add_inn(scene);
  add_chapel(scene);
  add_cottage(scene);
  add_outdoors(scene);
}

}  // namespace sightline::app::village
