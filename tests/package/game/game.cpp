// Checks, from inside a game, the answers that careless floating point or a wrong instruction set would
// spoil.
#ifdef _WIN32
#include <windows.h>  // First, so that its min and max macros are in force.
#endif

#include <bit>
#include <cmath>
#include <cstdio>
#include <sightline/lighting.hpp>

namespace {

int failures = 0;

void check(bool holds, const char* what) {
  if (holds) return;
  std::printf("Wrong: %s\n", what);
  ++failures;
}

// Through a volatile, so that -ffast-math cannot reason about the value.
float from_bits(std::uint32_t bits) {
  const volatile std::uint32_t hidden = bits;
  return std::bit_cast<float>(static_cast<std::uint32_t>(hidden));
}

void check_refused(float bad) {
  sightline::World world;
  sightline::VisibilityPolygon seen;
  const sightline::ShapeId box = world.add_box({1, 1}).value();
  check(!sightline::within_limit({0, bad}), "a bad point is within the limit");
  check(!world.add_line({0, 0}, {bad, 1}), "a bad wall is added");
  check(!world.add_circle(bad), "a bad circle is added");
  check(!world.set_transform(box, {.rotation = bad}), "a bad rotation is taken");
  check(!world.visibility({.eye = {bad, 0}}, seen), "a bad eye is taken");
  check(!world.visibility({.range = bad}, seen), "a bad range is taken");
  check(!world.visibility({.direction = bad, .cone = 1}, seen), "a bad direction is taken");
  check(!world.raycast({.direction = {bad, 1}}), "a bad ray is taken");
  check(!world.line_of_sight({5, 5}, {bad, 5}), "a bad target is seen");
  check(!world.push_out({0, 0}, bad), "a bad margin is taken");
  check(!sightline::validate(sightline::Light{.range = 1, .intensity = bad}), "a bad intensity is taken");
  check(!sightline::validate(sightline::Light{.range = 1, .direction = bad}),
        "a bad light direction is taken");
  check(!sightline::light_at(world, {}, {bad, 0}), "a bad point is lit");
  check(!sightline::LightMap().draw(world, {.camera = {.rotation = bad}}, {4, 4}), "a bad camera is taken");
}

// With x = 2^23 and e = 2^-28, the products x * x and (x + e) * (x - e) round to the same double.
void check_exact_signs() {
  constexpr float x = 0x1p23F;
  constexpr float e = 0x1p-28F;
  constexpr float nudge = 0x1p-4F;
  check(sightline::orientation({e, 0}, {x, x}, {x - 1, x - 1}) == 1, "a tiny turn is lost");
  check(sightline::orientation({0, e}, {x, x}, {x - 1, x - 1}) == -1, "a tiny turn back is lost");
  check(sightline::orientation({nudge, nudge}, {x, x}, {x - 1, x - 1}) == 0, "a straight line turns");
}

void check_room() {
  sightline::World world;
  const std::vector<glm::vec2> room{{0, 0}, {10, 0}, {10, 10}, {0, 10}};
  world.add_loop(room);
  world.add_box({1, 1}, {.transform = {.position = {5, 5}}});
  sightline::VisibilityPolygon seen;
  for (int pass = 0; pass < 2; ++pass, world.optimize()) {
    world.visibility({.eye = {2, 5}}, seen);
    check(seen.area() == 70, "the area seen");
    check(world.line_of_sight({2, 5}, {8, 8}), "sight that grazes a corner");
    check(!world.line_of_sight({2, 5}, {8, 7.9999995F}), "sight that just cuts a corner");
  }

  // A row of the light map, through the lamp and the box, against the formula.
  const sightline::Light lamp{.position = {2, 5.05F}, .range = 8, .source_radius = 0.25F};
  const sightline::Frame frame{.lights = {&lamp, 1}, .camera = {.zoom = 10}};
  sightline::LightMap map;
  check(map.draw(world, frame, {100, 100}).ok(), "drawing a light map");
  for (std::size_t column = 1; column < 99; ++column) {
    if (column == 39 || column == 40) continue;  // Beside the box's face.
    const float x = (static_cast<float>(column) + 0.5F) / 10;
    const float fade = 1 - (x - 2) * (x - 2) / 64;
    const float expected = x < 4 ? fade * fade : 0;
    const float drawn = map.pixels()[4 * (5000 + column)];
    check(std::abs(drawn - 255 * expected) <= 1.5F, "a pixel of the light map");
    check(std::abs(sightline::light_at(world, frame, {x, 5.05F}).value().r - expected) < 0.005F, "light_at");
  }
}

// The sun throws a crate's shadow 20 to the right, through a shadow mask.
void check_sun() {
  sightline::World world;
  world.add_box({10, 10}, {.transform = {.position = {21, 21}}, .top = 20});
  const sightline::SunLight sun{.elevation = sightline::full_turn / 8};
  sightline::LightMap map;
  check(map.draw(world, {.suns = {&sun, 1}}, {64, 40}).ok(), "drawing a sun");
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < map.pixels().size() / 4; ++i) {
    const bool is_shaded = i % 64 >= 31 && i % 64 < 51 && i / 64 >= 11 && i / 64 < 31;
    if (std::abs(map.pixels()[4 * i] - (is_shaded ? 0 : 255)) > 2) ++wrong;
  }
  check(wrong == 0, "a sun's shadow");
}

// Runs every kernel. The picture is held to the readings, which mostly come by other code.
void check_everything_at_once() {
  sightline::World world;
  world.add_box({8, 5}, {.transform = {{60, 20}, 0.3F}});
  world.add_box({6, 6}, {.transform = {{20, 60}}});
  world.add_box({5, 4}, {.transform = {{70, 60}, 1}, .top = 8});
  world.add_circle(4, {.transform = {{45, 55}}, .top = 14, .material = sightline::ShapeMaterial::body});
  world.add_line({30, 10}, {25, 35},
                 {.top = 9, .material = sightline::ShapeMaterial::glass, .color = {0.9F, 0.2F, 0.5F}});
  const std::uint8_t pixels[] = {255, 90, 0, 255, 40, 255, 200, 255};
  const sightline::Light lamps[] = {
      {.position = {42, 36}, .range = 70, .intensity = 0.4F, .source_radius = 4, .height = 20},
      {.position = {27, 62},
       .range = 60,
       .intensity = 0.3F,
       .source_radius = 3,
       .direction = -1,
       .cone = 3,
       .cone_softness = 0.5F,
       .texture = sightline::LightTexture::create({2, 1}, pixels).value()}};
  const sightline::SunLight sun{.direction = 1, .elevation = 0.6F, .intensity = 0.2F, .source_angle = 0.05F};
  const sightline::AmbientZone zone{{{5, 5}, {50, 8}, {30, 45}}, {0.1F, 0.2F, 0}, 6};
  const sightline::Frame frame{
      .lights = lamps, .settings = {.wall_depth = 4, .bounce = 0.3F}, .suns = {&sun, 1}, .zones = {&zone, 1}};
  sightline::LightField field;
  sightline::LightMap map;
  check(field.update(world, frame).ok() && map.draw(field, {90, 80}).ok(), "drawing everything");
  float apart = 0;
  float light = 0;
  for (std::size_t i = 0; i < std::size_t{90} * 80; i += 7) {
    const sightline::Color wanted = field.light_at(glm::vec2(i % 90, i / 90) + 0.5F).value() * 255.0F;
    apart += std::abs(map.pixels()[4 * i] - wanted.r) + std::abs(map.pixels()[4 * i + 1] - wanted.g);
    light += wanted.r + wanted.g;
  }
  // The sum is that of a build for x86-64, in which the tests hold each effect to its brute force.
  check(std::abs(light / 200523 - 1) < 0.001F, "the sum of the readings");
  check(apart < light / 100, "a picture of everything");
}

}  // namespace

int main() {
  check_refused(from_bits(0x7fc00000));  // NaN
  check_refused(from_bits(0xff800000));  // Minus infinity
  check_exact_signs();
  check_room();
  check_sun();
  check_everything_at_once();
  return failures == 0 ? 0 : 1;
}
