// Pixel art, seen from the side: a tile grid, and a coarse light map anchored to the world.
#include <array>
#include <cmath>
#include <string_view>

#include "app/paint/bake.hpp"
#include "app/scenes/built_in.hpp"

namespace sightline::app {
namespace {

constexpr float cavern_tile = 8;

/// # is rock, = a beam, ~ lava, L a lantern and m a glowing mushroom.
constexpr std::array<std::string_view, 23> cavern_map{
    "########################################",  //
    "########################################",  //
    "######.....#######......#########...####",  //
    "####........#####.........######......##",  //
    "###..........###...........###........##",  //
    "##......L.....#.............#.........##",  //
    "##...................L...........m....##",  //
    "##.............................#####..##",  //
    "##....==..==....................###....#",  //
    "###...............=..=..=........#.....#",  //
    "#####..................................#",  //
    "#######......##.......................##",  //
    "#####.......####...........##...L....###",  //
    "###..........##...........####.......###",  //
    "##.........................##.........##",  //
    "##.................##.........=...=...##",  //
    "##..m.....#........##.................##",  //
    "######....##..m.......................##",  //
    "#######..########........#.......m..####",  //
    "#################~~~~~~~~##~~~##########",  //
    "##################~~~~~~####~###########",  //
    "########################################",  //
    "########################################",  //
};

char cavern_cell(glm::ivec2 cell) {
  const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < 40 && cell.y < 23;
  return inside ? cavern_map[cell.y][cell.x] : '#';
}

Scene build_cavern() {
  Scene scene;
  scene.bounds = Rect({0, 2}, {320, 182});
  scene.settings = {.ambient = rgb(0x2c2848), .wall_depth = 10, .texel_size = 1, .dither = true};
  SceneWall rock{
      .kind = WallKind::grid, .size = {40, 23}, .cell_size = glm::vec2(cavern_tile), .name = "rock"};
  for (int y = 0; y < rock.size.y; ++y) {
    for (int x = 0; x < rock.size.x; ++x) {
      const char cell = cavern_cell({x, y});
      const glm::vec2 middle = (glm::vec2(x, y) + 0.5F) * cavern_tile;
      rock.tiles.push_back(cell == '#' ? 1 : 0);
      if (cell == '=') scene.walls.push_back(box_solid("beam", middle - glm::vec2(0, 2), {4, 2}));
      if (cell == 'L') add_light(scene, "lantern", {middle, 84, rgb(0xffb058), 1.35F, 1.5F});
      if (cell == 'm') add_light(scene, "mushroom", {middle, 44, rgb(0x30e0d0), 1.1F, 2});
      if (cell == '~' && y == 19 && x % 3 == 1)
        add_light(scene, "lava", {middle - glm::vec2(0, 6), 62, rgb(0xff5018), 0.8F, 5});
    }
  }
  scene.walls.push_back(rock);
  return scene;
}

/// Rounded stones that fit together: 0 in the cracks, and brighter on each stone's top.
float cobbles(glm::vec2 point, glm::vec2 size) {
  const glm::ivec2 home(point / size);
  float nearest = 9;
  float second = 9;
  float tone = 0;
  for (int i = 0; i < 9; ++i) {
    const glm::ivec2 cell = home + glm::ivec2(i % 3 - 1, i / 3 - 1);
    const glm::vec2 offset =
        point / size - glm::vec2(cell) - glm::vec2(chance(cell.x, cell.y), chance(cell.x, cell.y, 1));
    const float distance = glm::length(offset);
    second = glm::min(second, glm::max(nearest, distance));
    if (distance < nearest) tone = 0.45F + 0.3F * chance(cell.x, cell.y, 2) + (offset.y < -0.15F ? 0.25F : 0);
    nearest = glm::min(nearest, distance);
  }
  return second - nearest < 0.13F ? 0 : tone;
}

Texel cavern_texel(glm::vec2 point) {
  const auto at = [&](float down) {
    return cavern_cell(glm::ivec2(glm::floor((point + glm::vec2(0, down)) / cavern_tile)));
  };
  const glm::ivec2 within = glm::ivec2(point) % 8;
  const float tuft = chance(int(point.x), int(point.y) / 8);
  if (at(0) == '#') {
    if (at(-1.5F - 2.5F * tuft) != '#' && at(-4) != '~')
      return {within.y == 0 ? rgb(0xa8e070) : rgb(0x58a050)};
    return {glm::mix(rgb(0x50404c), rgb(0xe0c0a4), cobbles(point, {7, 5}))};
  }
  if (at(0) == '~') {
    const float heat = at(-1) != '~' ? 1 : std::round(noise(point * glm::vec2(1, 2), 4) * 2) / 3;
    return {glm::mix(rgb(0xf04810), rgb(0xffe880), heat), 0, 1, rgb(0x902800)};
  }
  if (at(0) == 'm') {
    constexpr std::array<std::string_view, 8> picture{"........", "..oooo..", ".o*oooo.", "oooo*ooo",
                                                      "oooooooo", "...||...", "...||...", "..|||..."};
    const char texel = picture[within.y][within.x];
    if (texel != '.') return {texel == 'o' ? rgb(0x50d8f0) : rgb(0xf0f8f0)};
  }
  if (tuft > 0.72F && at(10 * (tuft - 0.65F)) == '#' && at(0) == '.') return {rgb(0x70b858)};
  if (tuft < 0.14F && at(-8) == '#' && within.y < int(60 * tuft)) return {rgb(0x487848)};
  return {glm::mix(rgb(0x3c4060), rgb(0x747898), cobbles(point, {18, 11}))};
}

void dress_cavern(const Layout& layout, const Framing& /*view*/, Drawing& drawing) {
  static const Swatch picture = [] {
    Swatch made = bake({320, 184}, cavern_texel);
    made.normal = {};
    made.smooth = false;
    return made;
  }();
  for (const SceneWall& wall : layout.scene.walls) {
    if (wall.kind == WallKind::grid) drawing.stamp(picture, {wall.position, {320, 0}, {0, 184}});
  }
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    const SceneWall& wall = layout.scene.walls[i];
    if (wall.kind == WallKind::solid) drawing.fill(layout.outlines[i], rgba(0xd09050));
    if (!is_solid(wall)) drawing.stroke(layout.outlines[i], {rgba(0xd09050), 4});
  }
  for (const SceneLight& light : build_cavern().lights) {
    if (light.name != "lantern") continue;
    const glm::vec2 at = light.light.position;
    float top = at.y;
    while (cavern_cell(glm::ivec2(glm::vec2(at.x, top - 1) / cavern_tile)) != '#') --top;
    drawing.fill(sides_of(Rect({at.x - 1, top}, at)), rgba(0x383040));
    drawing.fill(sides_of(Rect(at - glm::vec2(3, 3), at + glm::vec2(2, 3))), rgba(0x483828));
    drawing.fill(sides_of(Rect(at - glm::vec2(2, 2), at + glm::vec2(1, 2))), rgba(0xfff0c0));
  }
}

void animate_cavern(const Scene& scene, const World& /*world*/, double seconds, Cast& cast) {
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const std::string& name = scene.lights[i].name;
    Light& light = cast.lights[i];
    if (!name.empty()) light.intensity *= 1 + 0.18F * flicker(seconds, name == "lantern" ? 3 : 0.8F, int(i));
    if (name != "lava") cast.props.push_back({PropKind::halo, light.position, 11, light.color * 0.5F});
  }
}

}  // namespace

BuiltIn cavern_scene() {
  return {"demo:cavern",  "Pixel art: a tile grid, and a light map whose texels are the art's own pixels.",
          build_cavern,   dress_cavern,
          animate_cavern, {.position = {70, 112}, .range = 80, .color = rgb(0xd0e0ff), .intensity = 0.55F}};
}

}  // namespace sightline::app
