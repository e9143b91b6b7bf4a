// The light on sprites that stand on the floor.
#include "sightline/upright.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "lighting/stage.hpp"

namespace sightline::testing {
namespace {

/// The red light at each corner of a sprite's grid, row by row from the top.
std::vector<float> sprite_light(const Stage& stage, const UprightSprite& sprite) {
  UprightMesh mesh;
  mesh.build(stage.world, stage.frame(), sprite).value();
  std::vector<float> light;
  for (const UprightVertex& vertex : mesh.vertices()) light.push_back(std::round(vertex.light.x * 100) / 100);
  return light;
}

Light even_lamp(glm::vec2 position, float height) {
  return {.position = position, .range = 500, .falloff = Falloff::none, .height = height};
}

using Corners = std::vector<float>;

TEST(Upright, AWallsFrontIsLitFromTheFrontOnlyUnderAnyCamera) {
  for (const Camera& camera : {Camera{}, Camera{.y_up = true}, Camera{.zoom = 3, .rotation = 0.7F}}) {
    Stage stage{.camera = camera};
    const auto at = [&](float x, float y) { return camera.to_world(glm::vec2(x, y) * camera.zoom); };
    // The wall lies in the corner that two wings make with it.
    stage.world
        .add_solid(
            {at(0, 40), at(100, 40), at(100, 70), at(90, 70), at(90, 50), at(10, 50), at(10, 70), at(0, 70)})
        .value();
    const UprightSprite front{.feet = at(50, 50), .size = {80, 30}, .cells = {2, 1}};
    stage.lights = {even_lamp(at(50, 90), 20)};
    EXPECT_EQ(sprite_light(stage, front), Corners(6, 1));
    stage.lights = {even_lamp(at(50, 10), 20)};
    EXPECT_EQ(sprite_light(stage, front), Corners(6, 0));
  }
}

TEST(Upright, FlipMirrorsThePictureAndNotTheLight) {
  Stage stage{.lights = {even_lamp({0, 50}, 20)}};
  stage.world.add_line({52, 0}, {52, 100}).value();
  UprightSprite sprite{.feet = {50, 50}, .size = {16, 24}, .cells = {1, 1}};
  EXPECT_EQ(sprite_light(stage, sprite), (Corners{1, 0, 1, 0}));
  sprite.flip = true;
  EXPECT_EQ(sprite_light(stage, sprite), (Corners{0, 1, 0, 1}));
}

TEST(Upright, BadInputNamesTheFieldAndLeavesNoVertices) {
  Stage stage;
  const ShapeId gone = stage.add_box({0, 0}, {1, 1});
  stage.world.remove(gone).value();
  UprightMesh mesh;
  const auto field_at_fault = [&](const UprightSprite& sprite) {
    mesh.build(stage.world, stage.frame(), {.size = {1, 1}}).value();
    const std::string message = mesh.build(stage.world, stage.frame(), sprite).error().message;
    EXPECT_TRUE(mesh.vertices().empty() && mesh.indices().empty());
    return message.substr(0, message.find(' '));
  };
  EXPECT_EQ(field_at_fault({.feet = {NAN, 0}}), "sprite.feet");
  EXPECT_EQ(field_at_fault({.size = {1, NAN}}), "sprite.size");
  EXPECT_EQ(field_at_fault({.pivot = {20, 0}}), "sprite.pivot");
  EXPECT_EQ(field_at_fault({.body = gone}), "sprite.body");
  EXPECT_EQ(field_at_fault({.lift = -1}), "sprite.lift");
  EXPECT_EQ(field_at_fault({.cells = {1, 257}}), "sprite.cells");
  constexpr float most = coordinate_limit;
  EXPECT_TRUE(mesh.build(stage.world, stage.frame(),
                         {.feet = {most, most}, .size = {most, most}, .pivot = {-16, 16}, .lift = most}));
}

}  // namespace
}  // namespace sightline::testing
