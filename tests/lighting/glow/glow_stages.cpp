#include <cmath>
#include <glm/geometric.hpp>

#include "lighting/glow/glow_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

float roll(Dice& dice, float low, float high) { return low + (high - low) * dice.fraction(); }
Color roll_color(Dice& dice, float low) {
  return {roll(dice, low, 1), roll(dice, low, 1), roll(dice, low, 1)};
}
glm::vec2 roll_point(Dice& dice, glm::vec2 size) { return {roll(dice, 0, size.x), roll(dice, 0, size.y)}; }
glm::vec2 spoke(float angle, float length) { return glm::vec2(std::cos(angle), std::sin(angle)) * length; }

}  // namespace

Stage glow_stage(int seed, bool glowing) {
  Dice dice(9000 + seed);
  Stage stage{.name = "glow " + std::to_string(seed)};
  stage.size *= 1 + seed % 3;
  constexpr float units[] = {1, 1, 0.03125F, 7.3F};
  const float pixel = units[dice.between(0, 3)];
  stage.camera = {.zoom = 1 / pixel};
  const glm::vec2 size = glm::vec2(stage.size) * pixel;
  const bool has_heights = seed % 6 == 1 || seed % 6 == 2;
  const auto surface = [&](bool may_shine) {
    ShapeOptions options{.color = roll_color(dice, 0.2F)};
    const Color emission = roll_color(dice, 0);
    if (dice.one_in(3) && may_shine && glowing) options.emission = emission;
    if (has_heights) options.top = roll(dice, 0.02F, 0.2F) * size.x;
    return options;
  };
  const bool indoors = seed % 2 == 0;
  if (indoors) {
    const glm::vec2 low = size * 0.021F;
    const glm::vec2 high = size * 0.983F;
    stage.world.add_loop({low, {high.x, low.y}, high, {low.x, high.y}}, surface(false)).value();
  }
  for (int count = dice.between(4, 12); count > 0; --count) {
    ShapeOptions options = surface(true);
    options.transform = {roll_point(dice, size), dice.one_in(2) ? 0 : roll(dice, 0, full_turn)};
    const glm::vec2 half = glm::vec2{roll(dice, 0.01F, 0.09F), roll(dice, 0.01F, 0.09F)} * size.x;
    const int kind = dice.between(0, 4);
    const int make = has_heights ? dice.between(0, 6) : -1;
    if (make == 0 && kind <= 2) options.material = ShapeMaterial::body;
    if (make == 1) options.material = ShapeMaterial::glass;
    if (make == 2) options.bottom = options.top / 2;
    if (kind < 2) stage.world.add_box(half, options).value();
    if (kind == 2) stage.world.add_circle(half.x * 0.6F, options, 12).value();
    if (kind > 2) stage.world.add_line(half * -1.5F, half * 1.5F, options).value();
  }
  if (seed % 4 < 2) stage.world.optimize();
  for (int count = dice.between(1, 3); count > 0; --count) {
    stage.lights.push_back({.position = stage.world.push_out(roll_point(dice, size), pixel).value(),
                            .range = roll(dice, 0.4F, 1) * size.x,
                            .color = roll_color(dice, 0.3F),
                            .intensity = roll(dice, 0.3F, 0.7F),
                            .source_radius = dice.one_in(2) ? 0 : 4 * pixel});
  }
  if (has_heights) {
    stage.suns.push_back({roll(dice, 0, full_turn), roll(dice, 0.2F, 1), roll_color(dice, 0.5F), 0.4F,
                          dice.one_in(2) ? 0 : full_turn / 360});
  }
  if (!glowing) return stage;
  stage.settings.bounce = roll(dice, 0.2F, 0.85F);
  if (!indoors) stage.settings.sky = {roll_color(dice, 0) * 0.6F, roll(dice, -7, 7), roll(dice, 1, 8)};
  if (seed % 5 == 3) stage.settings.glow_range = roll(dice, 0.1F, 0.6F) * size.x;
  return stage;
}

bool SealedGlowRoom::holds(glm::dvec2 point) const {
  bool inside = false;
  glm::dvec2 from = outline.back();
  for (const glm::dvec2 to : outline) {
    const glm::dvec2 step = to - from;
    const double nearest = std::fmin(std::fmax(glm::dot(point - from, step) / glm::dot(step, step), 0), 1);
    if (glm::distance(from + step * nearest, point) < 0.02) return false;
    if ((from.y > point.y) != (to.y > point.y) && from.x + step.x * (point.y - from.y) / step.y > point.x)
      inside = !inside;
    from = to;
  }
  return inside;
}

SealedGlowRoom sealed_glow_room(int seed) {
  Dice dice(7000 + seed);
  SealedGlowRoom room{{.name = "sealed " + std::to_string(seed), .size = {64, 64}}, {}};
  Stage& stage = room.stage;
  World& world = stage.world;
  // The surroundings are 200 across, so the spacing of the probes is from 2 to 8.
  const float radius = std::exp2(roll(dice, -3, 5.5F));
  const glm::vec2 centre =
      glm::vec2(dice.one_in(4) ? 3000 : 0) + (dice.one_in(3) ? glm::vec2(0) : roll_point(dice, {20, 20}));
  const Color glare(dice.one_in(3) ? 1000 : 3);
  const bool on_grid = dice.one_in(3);
  const int sides = on_grid ? 4 : dice.between(3, 7);
  const int make = dice.between(0, 3);
  std::vector<glm::vec2> corners;
  for (int i = 0; i < sides; ++i) {
    const float angle =
        full_turn * (static_cast<float>(i) + roll(dice, 0, 0.45F)) / static_cast<float>(sides);
    const glm::vec2 square(i == 0 || i == 3 ? 1 : -1, i < 2 ? 1 : -1);
    corners.push_back(centre + (on_grid ? square * radius * 0.7F
                                        : spoke(angle, radius * (make == 1 ? 1 : roll(dice, 0.3F, 1)))));
  }
  if (make == 0) world.add_loop(corners).value();
  if (make == 3) {
    std::vector<glm::vec2> outer = corners;
    for (glm::vec2& corner : outer) corner = centre + (corner - centre) * 1.1F;
    world.add_solid_with_holes(outer, {&corners, 1}).value();
  }
  for (int i = 0; i < sides && (make == 1 || make == 2); ++i) {
    // These walls cross and run on into the glare, or just share their ends.
    const glm::vec2 from = corners[i];
    const glm::vec2 to = corners[(i + 1) % sides];
    const glm::vec2 more = make == 1 ? (to - from) * roll(dice, 0.05F, 3) : glm::vec2(0);
    world.add_line(from - more, to + more).value();
  }
  // White walls run through the room from outside, and shining ones stand round it.
  for (int count = dice.between(0, 3); count > 0; --count) {
    const glm::vec2 through = centre + roll_point(dice, glm::vec2(radius / 2));
    const glm::vec2 half = spoke(roll(dice, 0, full_turn), radius * roll(dice, 0.5F, 4));
    world.add_line(through - half, through + half).value();
  }
  for (int i = 0; i < 4; ++i) {
    const glm::vec2 place = centre + spoke(roll(dice, 0, full_turn), radius * 1.2F + roll(dice, 15, 60));
    world.add_box({roll(dice, 1, 10), roll(dice, 1, 10)}, {.transform = {place}, .emission = glare}).value();
    stage.lights.push_back(
        {.position = centre + spoke(roll(dice, 0, full_turn), radius * roll(dice, 1.15F, 2)),
         .range = 300,
         .intensity = 2,
         .source_radius = dice.one_in(2) ? 0 : radius / 2});
  }
  world.add_line(centre + glm::vec2(-100, 100), centre + glm::vec2(100, 100), {.emission = glare}).value();
  if (dice.one_in(2)) world.optimize();
  stage.settings = {.bounce = roll(dice, 0.3F, 0.8F),
                    .sky = SkyLight{glare},
                    .glow_quality = dice.one_in(2) ? GlowQuality::low : GlowQuality::medium};
  if (dice.one_in(4)) stage.settings.glow_range = roll(dice, 20, 200);
  stage.camera = {centre, glm::vec2(32), std::exp2(roll(dice, -1.5F, 0)) * 30 / radius,
                  on_grid ? 0 : roll(dice, 0, full_turn), dice.one_in(2)};
  for (glm::vec2 corner : corners) room.outline.emplace_back(stage.camera.to_screen(corner));
  return room;
}

Stage glow_rooms(int columns, int rows) {
  Stage stage{.name = "rooms", .size = {1280, 720}, .settings = {.ambient = rgb(0x101018), .bounce = 0.5F}};
  for (int y = -rows / 2; y < rows - rows / 2; ++y) {
    for (int x = -columns / 2; x < columns - columns / 2; ++x) {
      Dice dice(static_cast<std::uint64_t>((y + 1000) * 2000 + x + 1000));
      const glm::vec2 corner(x * 320, y * 240);
      const auto box = [&](glm::vec2 centre, glm::vec2 half, float turn) {
        stage.world.add_box(half, {.transform = {corner + centre, turn}, .color = roll_color(dice, 0.5F)})
            .value();
      };
      box({0, 0}, {130, 8}, 0);
      box({0, 0}, {8, 90}, 0);
      for (int i = 0; i < 3; ++i)
        box(glm::vec2(40, 30) + roll_point(dice, {240, 60}), {12, 12}, dice.fraction());
      for (const float along : {90.0F, 230.0F})
        stage.world.add_circle(14, {.transform = {corner + glm::vec2(along, 175)}}, 12).value();
      stage.lights.push_back({.position = corner + glm::vec2(160, 135),
                              .range = 260,
                              .color = roll_color(dice, 0.4F),
                              .intensity = 0.7F,
                              .source_radius = 6});
    }
  }
  stage.world.optimize();
  stage.camera = {.offset = {640, 480}};
  return stage;
}

}  // namespace sightline::testing
