// What a frame's viewers see.
#include <gtest/gtest.h>

#include <algorithm>

#include "lighting/half_explored.hpp"
#include "lighting/stage.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

TEST(Sight, AtAPointIsWhatTheLightMapShows) {
  Stage stage{.settings = {.ambient = Color(1)}};
  const ShapeId crate = stage.add_box({60, 60}, {5, 5});
  LightField field;
  EXPECT_FALSE(field.sight_at({0, 0}));
  field.update(stage.world, stage.frame()).value();
  EXPECT_EQ(field.sight_at({90, 60}).value(), 1);
  stage.viewers = {{.eye = {30, 60}, .range = 100, .range_softness = 0.6F}};
  field.update(stage.world, stage.frame()).value();
  const Picture picture = light_map_of(stage);
  for (const glm::ivec2 pixel : {glm::ivec2{40, 60}, {90, 60}, {100, 20}, {60, 60}, {150, 10}})
    EXPECT_NEAR(255 * field.sight_at(glm::vec2(pixel) + 0.5F).value(), picture.at(pixel.x, pixel.y).x, 1)
        << pixel.x;
  EXPECT_EQ(field.sight_at({60, 60}, crate).value(), 1);
  stage.world.remove(crate).value();
  EXPECT_EQ(field.sight_at({60, 60}, crate).error().code, ErrorCode::stale_shape);
  EXPECT_GT(field.sight_at({90, 60}).value(), 0.5);
}

TEST(Sight, WithAMapAndNoViewersTakesInNothing) {
  const ExploredMap map = half_explored();
  const Stage stage{.settings = {.ambient = Color(1)}, .explored = &map};
  EXPECT_EQ(light_map_of(stage).at(20, 30), glm::ivec3(0x40));
  EXPECT_EQ(light_map_of(stage).at(80, 30), glm::ivec3(0));
  UprightMesh mesh;
  mesh.build(stage.world, stage.frame(), {.feet = {80, 30}, .size = {4, 4}}).value();
  EXPECT_EQ(mesh.vertices()[0].light, Color(0));
}

TEST(Sight, ATeamSeesTheSumOfWhatEachMemberSees) {
  for (int seed = 0; seed < 8; ++seed) {
    Dice dice(seed);
    const auto anywhere = [&] { return glm::vec2{dice.fraction() * 440 - 20, dice.fraction() * 340 - 20}; };
    Stage team{.size = {400, 300}, .settings = {.ambient = {1, 1000, 0}}};  // Green shows the least sight.
    team.camera.rotation = seed % 2 == 0 ? 0 : 0.2F;
    for (int i = 0; i < 10; ++i) team.add_box(anywhere(), {1 + 9 * dice.fraction(), 4}, dice.fraction() * 3);
    for (int i = 0; i < 40; ++i) {
      team.viewers.push_back({.eye = anywhere(),
                              .range = 150,
                              .direction = dice.fraction() * full_turn,
                              .cone = i % 3 == 0 ? 4 * dice.fraction() : full_turn});
    }
    const Picture together = light_map_of(team);
    std::vector<int> sums(together.bytes.size() / 4);
    std::vector<int> roundings(sums.size(), 1);  // Each picture is rounded by itself.
    for (const VisibilityQuery& viewer : std::vector(team.viewers)) {
      team.viewers = {viewer};
      const Picture picture = light_map_of(team);
      for (std::size_t at = 0; at < sums.size(); ++at) {
        sums[at] += picture.bytes[4 * at];
        roundings[at] += picture.bytes[4 * at] < 255 && picture.bytes[4 * at + 1] > 0 ? 1 : 0;
      }
    }
    int wrong = 0;
    for (std::size_t at = 0; at < sums.size(); ++at)
      wrong += std::abs(std::min(sums[at], 255) - together.bytes[4 * at]) > roundings[at] ? 1 : 0;
    EXPECT_EQ(wrong, 0) << seed;
  }
}

}  // namespace
}  // namespace sightline::testing
