// A back street at night, with no lights, no sun and no ambient: every tube is a wall with an `emission`.
#include <algorithm>
#include <cmath>
#include <string_view>

#include "app/paint/bake.hpp"
#include "app/scenes/brush.hpp"
#include "app/scenes/built_in.hpp"

namespace sightline::app {
namespace neon {
namespace {

using Stroke = std::vector<glm::vec2>;

constexpr float pavement = 324;
constexpr Rect doorway{{432, 214}, {492, pavement}};
constexpr Rect shop_window{{62, 196}, {212, 290}};
constexpr glm::vec2 star_center{562, 84};
constexpr int arrows = 5;

/// The tubes of a letter, in a box of 4 by 8. They keep apart, as glass ones do.
std::vector<Stroke> tubes_of(char letter) {
  // clang-format off
  switch (letter) {
    case 'S': return {{{4, 1}, {3, 0}, {1, 0}, {0, 1}, {0, 3}, {1, 4}, {3, 4}, {4, 5}, {4, 7}, {3, 8}, {1, 8}, {0, 7}}};
    case 'G': return {{{4, 1}, {3, 0}, {1, 0}, {0, 1}, {0, 7}, {1, 8}, {3, 8}, {4, 7}, {4, 4.5F}, {2.2F, 4.5F}}};
    case 'H': return {{{0, 0}, {0, 8}}, {{4, 0}, {4, 8}}, {{0.8F, 4}, {3.2F, 4}}};
    case 'T': return {{{0, 0}, {4, 0}}, {{2, 0.8F}, {2, 8}}};
    case 'L': return {{{0, 0}, {0, 8}, {4, 8}}};
    case 'N': return {{{0, 8}, {0, 0}, {4, 8}, {4, 0}}};
    case 'E': return {{{4, 0}, {0, 0}, {0, 8}, {4, 8}}, {{0.8F, 4}, {3, 4}}};
    default: return {{{0, 0}, {0, 8}}};
  }
  // clang-format on
}

void add_tube(Scene& scene, const char* name, glm::vec2 place, Stroke points, std::uint32_t color,
              float strength) {
  scene.walls.push_back(
      {.points = std::move(points), .position = place, .name = name, .emission = strength * rgb(color)});
}

void add_lettering(Scene& scene, std::string_view text, glm::vec2 place) {
  for (const char letter : text) {
    for (Stroke tube : tubes_of(letter)) {
      for (glm::vec2& point : tube) point = 6.5F * glm::vec2(point.x + 0.15F * (8 - point.y), point.y);
      add_tube(scene, letter == 'T' ? "failing" : "tube", place, tube, 0xff2c88, 1.35F);
    }
    place.x += letter == 'I' ? 16 : 41;
  }
}

void add_signs(Scene& scene) {
  add_lettering(scene, "SIGHTLINE", {104, 48});

  // A glass, with a drink and a straw in it.
  const glm::vec2 glass = center_of(shop_window) + glm::vec2(0, 2);
  add_tube(scene, "tube", glass, {{-28, -26}, {0, 6}, {28, -26}}, 0x20d8ff, 2.6F);
  add_tube(scene, "tube", glass, {{0, 10}, {0, 28}}, 0x20d8ff, 2.6F);
  add_tube(scene, "tube", glass, {{-15, 32}, {15, 32}}, 0x20d8ff, 2.6F);
  add_tube(scene, "tube", glass, {{0, -6}, {12, -32}, {23, -37}}, 0x70ff40, 2);

  add_tube(scene, "tube", {shop_window.min.x, 301}, {{0, 0}, {150, 0}}, 0xff4020, 1.2F);
  for (int i = 0; i < arrows; ++i)
    add_tube(scene, "arrow", {282 + 24 * float(i), 226}, {{0, -13}, {12, 0}, {0, 13}}, 0xffa020, 2.6F);

  const glm::vec2 size = doorway.max - doorway.min;
  add_tube(
      scene, "tube", doorway.min,
      {{-5, size.y - 22}, {-5, 3}, {3, -5}, {size.x - 3, -5}, {size.x + 5, 3}, {size.x + 5, size.y - 22}},
      0x7048ff, 1.9F);

  for (const glm::vec2 way : regular_polygon({0, 0}, 1, 6))
    add_tube(scene, "star", star_center, {7.0F * way, 28.0F * way}, 0x30ffb0, 2.2F);
}

/// What stands in the light's way.
void add_fittings(Scene& scene) {
  const auto add = [&](const char* name, const Rect& box, std::uint32_t color) {
    scene.walls.push_back(box_solid(name, center_of(box), (box.max - box.min) / 2.0F));
    scene.walls.back().color = rgb(color);
  };
  add("pavement", {{-400, pavement}, {1040, 700}}, 0xc0c0c8);
  add("awning", {{48, 168}, {226, 186}}, 0xffffff);
  add("ledge", {{54, 290}, {220, 296}}, 0xe0e0e0);
  add("ledge", {{520, 150}, {606, 156}}, 0xe0e0e0);
  add("cooler", {{330, 138}, {374, 166}}, 0xe0e0e0);
  add("bin", {{540, 286}, {566, pavement}}, 0xa0c8b0);
  add("bin", {{574, 292}, {598, pavement}}, 0xa0c8b0);
  add("crate", {{300, 296}, {330, pavement}}, 0xe0b080);
}

Scene build() {
  Scene scene;
  scene.bounds = Rect({0, 0}, {640, 360});
  scene.settings = {.wall_depth = 30, .dither = true, .bounce = 0.5F};
  add_fittings(scene);
  add_signs(scene);
  return scene;
}

Texel brick_texel(glm::vec2 point) {
  const int row = int(point.y) / 16;
  const glm::vec2 at(point.x + 16 * float(row % 2), point.y);
  const float face = ramp(0.4F, 1.6F, inset(glm::mod(at, glm::vec2(32, 16)), {32, 16}, 2.5F));
  const float rough = grain(point * 2.0F, 16, 7);
  const Color brick =
      glm::mix(rgb(0x706468), rgb(0x948888), chance(int(at.x) / 32 % 8, row)) * (0.85F + 0.3F * rough);
  return {glm::mix(rgb(0x484048), brick, face), 1.2F * face + rough};
}

void draw_front(Brush& brush) {
  brush.box(shop_window.min - 4.0F, shop_window.max + glm::vec2(4, 0), tone(0x808898));
  brush.box(shop_window.min, shop_window.max, tone(0x303848));
  for (int i = 0; i < 16; ++i) {
    if (i > 4 && i < 11) continue;
    const glm::vec2 foot(shop_window.min.x + 8 + 9 * float(i), 0);
    for (const float shelf : {236.0F, 274.0F}) {
      const float top = shelf - 13 - 5 * chance(i, int(shelf));
      const glm::vec4 color = tone(i % 3 == 0 ? 0xe0b878 : 0x88b8a8, 0.7F + 0.4F * chance(i, int(shelf), 1));
      brush.arch({foot.x - 3, top}, {foot.x + 3, shelf}, color);
      brush.box({foot.x - 1, top - 6}, {foot.x + 1, top + 1}, color);
      brush.box({foot.x - 4.6F, shelf}, {foot.x + 4.6F, shelf + 2}, tone(0x9890a0));
    }
  }
  brush.box(doorway.min, doorway.max, tone(0x302c3c));
  brush.box(doorway.min + 3.0F, doorway.max - glm::vec2(3, 0), tone(0x706878));
  for (const float y : {270.0F, 296.0F})
    brush.box({doorway.min.x + 10, y}, {doorway.max.x - 10, y + 20}, tone(0x5c5468));
  brush.disc({center_of(doorway).x, 242}, 13, tone(0xc0b8c0));
  brush.disc({center_of(doorway).x, 242}, 10.5F, tone(0x282c40));
  brush.box({doorway.max.x - 9, 256}, {doorway.max.x - 6.5F, 272}, tone(0xf0e0b0));

  // A drainpipe, a poster, and a cat on the ledge.
  brush.box({246, 124}, {252, pavement}, tone(0x686878));
  brush.box({-400, 120}, {252, 126}, tone(0x686878));
  for (const float y : {120.0F, 190.0F, 270.0F}) brush.box({244.5F, y}, {253.5F, y + 6}, tone(0x9090a0));
  brush.polygon({{352, 258}, {392, 256}, {394, 306}, {360, 308}, {353, 300}}, tone(0xe8e0d0));
  brush.disc({372, 275}, 11, tone(0xd85848));
  for (const float y : {292.0F, 298.0F}) brush.line({360, y}, {386, y - 1}, 2.4F, tone(0x484050));
  const glm::vec4 fur = tone(0x181820);
  brush.oval({584, 142}, {7, 9}, fur);
  brush.disc({581, 131}, 4.8F, fur);
  brush.polygon({{576.5F, 130}, {577, 123}, {581, 127.5F}, {585, 123}, {585.5F, 130}}, fur);
  brush.line({588, 149}, {601, 147.5F}, 2.4F, fur);
}

void draw_fitting(const SceneWall& wall, std::span<const Segment> outline, Brush& brush, Drawing& drawing) {
  const glm::vec4 paint(wall.color * 0.85F, 1);
  const glm::vec4 trim(wall.color * 0.45F, 1);
  if (is_solid(wall)) drawing.fill(outline, paint);
  drawing.stroke(outline, {trim, 2});
  const Placement box = placement_of(wall);
  const auto at = [&](float x, float y) { return box.origin + x * box.across + y * box.down; };
  const auto stripes = [&](int count, float width, glm::vec4 color) {
    for (int i = 0; i < count; ++i) {
      const float x = (float(i) + 0.5F) / float(count);
      brush.line(at(x, 0), at(x, 1), width, color);
    }
  };
  if (wall.name == "awning") stripes(9, 10, tone(0xb04058));
  if (wall.name == "bin") stripes(4, 1.2F, trim);
  if (wall.name == "pavement") stripes(30, 1, trim);
  if (wall.name == "bin" || wall.name == "pavement")
    brush.line(at(0, 0) + glm::vec2(0, 6), at(1, 0) + glm::vec2(0, 6), 1.2F, trim);
  if (wall.name == "crate") {
    for (const float x : {0.0F, 1.0F}) brush.line(at(x, 0), at(1 - x, 1), 2, trim);
  }
  if (wall.name == "cooler") {
    for (int ring = 0; ring < 5; ++ring)
      brush.disc(at(0.36F, 0.5F), 11 - 2.2F * float(ring), ring % 2 == 0 ? trim : paint);
    for (const float y : {0.3F, 0.5F, 0.7F}) brush.line(at(0.7F, y), at(0.92F, y), 1.6F, trim);
  }
}

void dress(const Layout& layout, const Framing& view, Drawing& drawing) {
  static const Swatch bricks{bake({256, 256}, brick_texel).color, {}, {}};
  drawing.fill(sides_of(view.area()), bricks, Placement::around({0, 0}, 80));
  Brush brush(drawing);
  draw_front(brush);
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    const SceneWall& wall = layout.scene.walls[i];
    if (wall.emission == Color(0)) draw_fitting(wall, layout.outlines[i], brush, drawing);
  }
}

/// How brightly a tube burns, from 0 to 1.
float burning(const SceneWall& wall, double seconds) {
  if (wall.name == "failing")
    return std::fmod(seconds, 7) > 5 ? ramp(-0.1F, 0.15F, flicker(seconds, 6, 1)) : 1;
  if (wall.name == "arrow") return 0.65F + 0.35F * float(std::sin(4 * seconds - wall.position.x / 24));
  return 1;
}

void animate(const Scene& scene, const World& /*world*/, double seconds, Cast& cast) {
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    if (scene.walls[i].emission == Color(0)) continue;
    SceneWall wall = scene.walls[i];
    const float power = burning(wall, seconds);
    WallChange& change = cast.changes.emplace_back(WallChange{cast.shapes[i]});
    if (wall.name == "failing" || wall.name == "arrow") change.emission = power * wall.emission;
    if (wall.name == "star") {
      wall.rotation += float(std::fmod(0.4 * seconds, full_turn));
      change.transform = {wall.position, wall.rotation};
    }
    // The light map holds what a tube gives off, but the tube itself is for the game to draw.
    const Color hue = wall.emission / std::max({wall.emission.r, wall.emission.g, wall.emission.b});
    const std::vector<Segment> outline = outline_of(wall);
    cast.shining.stroke(outline, {{hue, 0.9F * power}, 0, 6});
    cast.shining.stroke(
        outline,
        {{glm::mix(hue * std::min(0.3F + 2 * power, 1.0F), Color(1), 0.85F * power * power), 1}, 0, 0, 2.2F});
  }
}

}  // namespace
}  // namespace neon

BuiltIn neon_scene() {
  return {.name = "demo:neon",
          .about = "Shining walls. There is no light but their glow, and the one at the pointer.",
          .build = neon::build,
          .dress = neon::dress,
          .animate = neon::animate,
          .lamp = {.position = {570, 230},
                   .range = 60,
                   .color = rgb(0xffe0b0),
                   .intensity = 0.3F,
                   .source_radius = 2}};
}

}  // namespace sightline::app
