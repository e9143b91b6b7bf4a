// Night vision against its definition, on the floor, on wall faces, on sprites and in memory.
#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

/// Boxes, thin walls, a dim lamp and three viewers, two of whom see in the dark.
Stage dim_stage(int seed) {
  Dice dice(seed);
  Stage stage{.size = {96, 72}, .settings = {.ambient = Color(0.05F)}};
  stage.camera = {{48, 36}, {48, 36}, 0.7F + dice.fraction(), seed % 2 == 0 ? 0 : dice.fraction() * 6};
  const auto anywhere = [&] { return glm::vec2{dice.fraction() * 96, dice.fraction() * 72}; };
  for (int i = 0; i < 3; ++i) stage.add_box(anywhere(), {3, 5}, dice.fraction());
  stage.world.add_line(anywhere(), anywhere()).value();
  stage.lights = {{.position = anywhere(), .range = 70, .color = {0.8F, 0.3F, 0.1F}}};
  for (int i = 0; i < 3; ++i) {
    stage.viewers.push_back(
        {.eye = anywhere(),
         .range = dice.one_in(2) ? unlimited_range : 50,
         .cone = dice.one_in(3) ? 2 : full_turn,
         .range_softness = dice.one_in(3) ? 0.4F : 0,
         .night_vision = Color{dice.fraction(), dice.fraction(), dice.fraction()} * (i < 2 ? 0.6F : 0),
         .night_range = dice.one_in(3) ? unlimited_range : 10 + 30 * dice.fraction()});
  }
  return stage;
}

/// The brute force: the least light at a point, by lines of sight.
Color least_light(const Stage& stage, glm::vec2 point) {
  Color least(0);
  for (const VisibilityQuery& viewer : stage.viewers) {
    const glm::vec2 way = point - viewer.eye;
    if (glm::length(way) <= std::min(viewer.range, viewer.night_range) &&
        std::abs(std::atan2(way.y, way.x)) <= viewer.cone / 2 && stage.world.line_of_sight(viewer.eye, point))
      least = glm::max(least, viewer.night_vision);
  }
  return least;
}

/// SDL rounds each viewer's polygon by itself, so where two meet along a wall, a pixel may be in neither.
bool is_well_within_one_view(const Stage& stage, glm::vec2 pixel) {
  return std::any_of(stage.viewers.begin(), stage.viewers.end(), [&](const VisibilityQuery& viewer) {
    VisibilityPolygon seen;
    stage.world.visibility(viewer, seen).value();
    bool is_within = true;
    for (const glm::vec2 way : {glm::vec2(1, 1), glm::vec2(-1, 1), glm::vec2(1, -1), glm::vec2(-1, -1)})
      is_within = is_within && seen.contains(stage.camera.to_world(pixel + way));
    return is_within;
  });
}

TEST(NightVision, RaisesEachChannelOfWhatIsSeenWithinItsRange) {
  on_every_setup({96, 72}, [&](Rig& rig, const Features& has) {
    int raised = 0;
    for (int seed = 0; seed < seeds_to_run(8); ++seed) {
      Stage stage = dim_stage(seed);
      for (VisibilityQuery& viewer : stage.viewers) viewer.range_softness *= has.soft_sight ? 1 : 0;
      const Picture picture = rig.light_map(stage);
      LightField field;
      field.update(stage.world, stage.frame()).value();
      const auto wanted = [&](glm::vec2 pixel, bool sees_in_dark = true) {
        const glm::vec2 point = stage.camera.to_world(pixel);
        const Color light = field.light_at(point).value();
        const Color least = sees_in_dark ? least_light(stage, point) : Color(0);
        const Color ambient = stage.settings.ambient;
        // The `sdl` back end adds the lamps to it.
        const Color shown =
            has.soft_sight ? glm::max(light, least) : light - ambient + glm::max(ambient, least);
        return to_bytes(shown * field.sight_at(point).value());
      };
      for (int i = 0; i < 96 * 72; i += 7) {
        const glm::vec2 centre = glm::vec2(i % 96, i / 96) + 0.5F;
        const glm::ivec3 own = wanted(centre);
        const glm::ivec3 drawn = picture.at(i % 96, i / 96);
        raised += drawn.z > 40 ? 1 : 0;
        if (difference(own, drawn) <= (has.soft_sight ? 2 : 6)) continue;
        // Then an edge must pass through the pixel, or beside it if polygons are rounded. Such a pixel's
        // light is its mean, and is raised as one.
        glm::ivec3 low = own;
        glm::ivec3 high = own;
        bool has_edge = false;
        for (int j = 0; j < 21 * 21; ++j) {
          const glm::vec2 near =
              centre + glm::vec2(j % 21 - 10, j / 21 - 10) * (has.soft_sight ? 0.08F : 0.2F);
          has_edge = has_edge || difference(wanted(near), own) > 2;
          low = glm::min(low, wanted(near, false));
          high = glm::max(high, wanted(near));
        }
        if (!has.soft_sight && !is_well_within_one_view(stage, centre)) low = glm::ivec3(0);
        ASSERT_TRUE(has_edge) << seed << " at " << centre.x << ", " << centre.y;
        ASSERT_LE(difference(drawn, glm::clamp(drawn, low, high)), 6)
            << seed << " at " << centre.x << ", " << centre.y;
      }
    }
    EXPECT_GT(raised, 300);
  });
}

TEST(NightVision, ShowsWallFacesAsALightOfItsColourWould) {
  Stage stage{.size = {64, 48}, .settings = {.ambient = Color(0.9F), .wall_depth = 8}};
  stage.zones = {{{{-9, -9}, {99, -9}, {99, 99}, {-9, 99}}, Color(0), 0}};
  stage.add_box({50, 24}, {10, 50});
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    if (!has.lit_walls) return;
    stage.lights = {
        {.position = {10, 24}, .range = 200, .color = {0.2F, 0.6F, 0.3F}, .falloff = Falloff::none}};
    stage.viewers = {{.eye = {10, 24}}};
    const Picture lit = rig.light_map(stage);
    stage.viewers[0].night_vision = stage.lights[0].color;
    stage.lights.clear();
    EXPECT_LE(difference(rig.light_map(stage), lit), 2);
    EXPECT_GT(lit.at(42, 24).y, 50);
  });
}

TEST(NightVision, LightsSpritesAndIsRemembered) {
  Stage stage{.viewers = {{.range = 200, .night_vision = {0.1F, 0.5F, 0.2F}, .night_range = 50}}};
  stage.settings.ambient = {0.3F, 0, 0};
  const ShapeId body =
      stage.world.add_box({3, 3}, {.transform = {{30, 0}}, .material = ShapeMaterial::body}).value();
  LightField field;
  field.update(stage.world, stage.frame()).value();
  UprightMesh mesh;
  mesh.build(field, {.feet = {30, 0}, .size = {6, 12}, .body = body}).value();
  EXPECT_EQ(mesh.vertices()[0].light, Color(0.3F, 0.5F, 0.2F));
  mesh.build(field, {.feet = {0, 70}, .size = {6, 12}}).value();
  EXPECT_EQ(mesh.vertices()[0].light, Color(0.3F, 0, 0));
  ExploredMap map = ExploredMap::create(2).value();
  map.reveal(field, stage.viewers[0]).value();
  EXPECT_NEAR(map.explored_at({0, 40}), 0.5, 0.005);
  EXPECT_NEAR(map.explored_at({0, 60}), 0.3, 0.005);
  EXPECT_EQ(field.light_at({0, 40}).value(), Color(0.3F, 0, 0));
}

TEST(NightVision, RefusesBadInput) {
  const World world;
  LightField field;
  VisibilityQuery viewer{.night_vision = {0, -1, 0}};
  EXPECT_EQ(field.update(world, {.viewers = {&viewer, 1}}).error().message,
            "viewers[0].night_vision must be from 0 to 65536");
  viewer = {.night_range = std::nanf("")};
  EXPECT_EQ(field.update(world, {.viewers = {&viewer, 1}}).error().message,
            "viewers[0].night_range must be 0 or more");
}

}  // namespace
}  // namespace sightline::testing
