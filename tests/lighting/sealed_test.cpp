// No light leaves a closed room, wherever its lamp stands and however its walls are joined.
#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "lighting/height_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

struct ShutIn {
  Stage stage;
  std::vector<glm::vec2> corners;
};

/// A room round the origin, often concave. Its walls are all flat, all taller than the lamp, or some of each.
/// The lamp is anywhere in it, or close to a wall, or close to a corner.
ShutIn shut_in_lamp(int seed) {
  Dice dice(seed);
  const auto from = [&](float low, float high) { return low + (high - low) * dice.fraction(); };
  ShutIn room{{.name = "room " + std::to_string(seed)}, {}};
  const int count = 4 + seed % 5;
  for (int i = 0; i < count; ++i) {
    const float angle = (static_cast<float>(i) + from(-0.3F, 0.3F)) * full_turn / static_cast<float>(count);
    room.corners.push_back(glm::vec2(std::cos(angle), std::sin(angle)) * from(15, 45));
  }
  for (int i = 0; i < count; ++i) {
    const bool is_flat = seed % 3 == 0 || (seed % 3 == 1 && dice.one_in(2));
    const float top = is_flat ? unlimited_height : from(21, 40);
    room.stage.world.add_line(room.corners[i], room.corners[(i + 1) % count], {.top = top}).value();
  }
  const float along = dice.one_in(2) ? from(0, 1) : from(0, 0.05F);
  const float inward = dice.one_in(3) ? from(0.001F, 1) : from(0.001F, 0.08F);
  room.stage.lights = {{.position = glm::mix(room.corners[0], room.corners[1], along) * (1 - inward),
                        .range = 300,
                        .source_radius = dice.one_in(4) ? 0 : from(0.2F, 10),
                        .falloff = Falloff::none,
                        .height = from(1, 20)}};
  room.stage.camera = {.offset = {80, 60},
                       .zoom = from(0.4F, 1.3F),
                       .rotation = from(0, full_turn),
                       .squash = dice.one_in(3) ? 0.5F : 1};
  return room;
}

/// How many pixels the place is outside the room, or 0.
float pixels_outside(const ShutIn& room, glm::vec2 place) {
  bool is_inside = false;
  float least = 1e9F;
  glm::vec2 a = room.stage.camera.to_screen(room.corners.back()) - place;
  for (const glm::vec2 corner : room.corners) {
    const glm::vec2 b = room.stage.camera.to_screen(corner) - place;
    if ((a.y > 0) != (b.y > 0) && (a.x * b.y > a.y * b.x) == (b.y > 0)) is_inside = !is_inside;
    const float along = std::clamp(glm::dot(a, a - b) / glm::dot(a - b, a - b), 0.0F, 1.0F);
    least = std::min(least, glm::length(glm::mix(a, b, along)));
    a = b;
  }
  return is_inside ? 0 : least;
}

void expect_sealed(int seed) {
  const ShutIn room = shut_in_lamp(seed);
  const Picture picture = light_map_of(room.stage);
  int lit = 0;
  int leaked = 0;
  for (int y = 0; y < 120; ++y) {
    for (int x = 0; x < 160; ++x) {
      if (picture.at(x, y).x > 0) ++(pixels_outside(room, glm::vec2(x, y) + 0.5F) > 1.5F ? leaked : lit);
    }
  }
  EXPECT_GT(lit, 0) << room.stage.name;
  EXPECT_EQ(leaked, 0) << room.stage.name;
}

TEST(Sealed, NoLightLeavesARoom) {
  for (int seed = 0; seed < seeds_to_run(150); ++seed) expect_sealed(seed);
}

// Rare rooms, in which a ray through a joint or along a wall only grazes some pixels.
TEST(Sealed, NoLightFollowsARayThroughAJoint) {
  for (const int seed : {40, 253, 970, 2653, 3934, 4567, 6058, 8881, 9499, 12385, 19507, 53224})
    expect_sealed(seed);
}

}  // namespace
}  // namespace sightline::testing
