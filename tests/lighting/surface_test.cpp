// Surfaces, and the cameras that show them.
#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <limits>

#include "lighting/height_reference.hpp"
#include "sightline/upright.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

constexpr Camera isometric{.rotation = -full_turn / 8, .squash = 0.5F};

/// The sides and lids of the stage's opaque shapes, and some slopes.
std::vector<Surface> any_surfaces(const Stage& stage, Dice& dice) {
  std::vector<Surface> surfaces;
  std::vector<ShapeId> solids;
  stage.world.solids_in({{0, 0}, {128, 96}}, solids);
  for (const ShapeId solid : solids) {
    const ShapeOptions options = stage.world.options(solid).value();
    if (options.material == ShapeMaterial::opaque && options.top < unlimited_height && surfaces.size() < 24)
      surfaces_of(stage.world, solid, stage.camera, surfaces).value();
  }
  const auto any = [&] { return glm::vec3{dice.fraction(), dice.fraction(), dice.fraction()}; };
  for (int i = 0; i < 4; ++i)
    surfaces.push_back(
        {any() * glm::vec3(100, 70, 20), any() * glm::vec3(40, 9, 9), any() * glm::vec3(-9, 30, 20)});
  for (Surface& surface : surfaces) {
    surface.shading = dice.one_in(2) ? dice.fraction() : 0;
    surface.receiver = dice.between(1, 3);
  }
  return surfaces;
}

TEST(Surfaces, FollowTheDefinition) {
  WorstErrors worst;
  for (int seed = 0; seed < 2 * seeds_to_run(8); ++seed) {
    const bool soft = seed % 2 == 1;
    const Stage stage = storey_stage(seed / 2, soft);
    const HeightReference reference(stage, 300);
    Dice dice(seed);
    const std::vector<Surface> surfaces = any_surfaces(stage, dice);
    LightField field;
    field.update(stage.world, stage.frame()).value();
    UprightMesh mesh;
    mesh.build(field, surfaces).value();
    const Camera& camera = stage.camera;
    const glm::dvec3 to_viewer(camera.to_world({0, 0}, 1) - camera.to_world({0, 0}), 1);
    ErrorTally errors;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
      const Surface& surface = surfaces[i];
      glm::dvec3 normal = glm::normalize(glm::cross(surface.across, surface.down));
      if (glm::dot(normal, to_viewer) < 0) normal = -normal;
      for (const UprightVertex& vertex :
           mesh.vertices().subspan(mesh.parts()[i].first_vertex, mesh.parts()[i].vertex_count)) {
        const auto point_at = [&](glm::vec2 uv) {
          return surface.corner + surface.across * uv.x + surface.down * uv.y;
        };
        const glm::vec3 exact = point_at(vertex.uv);
        ASSERT_LT(glm::distance(vertex.position, camera.to_screen(exact, exact.z - stage.settings.floor)),
                  0.01F);
        // At zoom 1, light is measured 6/128 within a surface's edges, and a sixteenth of that in front of
        // it.
        constexpr float hair = 6.0F / 128;
        const glm::vec2 inset =
            glm::min(hair / glm::vec2(glm::length(surface.across), glm::length(surface.down)), 0.25F);
        const float width = surface.triangle ? 1 - vertex.uv.y : 1;
        if (width == 0) continue;
        glm::vec2 uv = glm::clamp({vertex.uv.x / width, vertex.uv.y}, inset, 1.0F - inset);
        if (surface.triangle) uv.x *= 1 - uv.y;
        glm::dvec3 point = glm::dvec3(point_at(uv)) + normal * double{hair / 16};
        point.z = std::max(point.z, 0.0);
        errors.add(vertex.light, reference.on_surface(point, normal, surface.shading, surface.receiver));
      }
    }
    EXPECT_TRUE(worst.are_soft(errors)) << stage.name;
    EXPECT_LE(errors.within(1), soft ? 255 : 2) << stage.name;
  }
  worst.print();
}

TEST(Surfaces, OfABoxAreTwoSidesAndALid) {
  World world;
  const ShapeId box = world.add_box({4, 3}, {.bottom = 2, .top = 9}).value();
  std::vector<Surface> found;
  surfaces_of(world, box, isometric, found).value();
  ASSERT_EQ(found.size(), 3U);
  EXPECT_EQ(found[0], (Surface{{-4, 3, 9}, {8, 0, 0}, {0, 0, -7}, box}));
  EXPECT_EQ(found[1], (Surface{{4, 3, 9}, {0, -6, 0}, {0, 0, -7}, box}));
  EXPECT_EQ(glm::length(glm::cross(found[2].across, found[2].down)), 48);
  EXPECT_FALSE(surfaces_of(world, world.add_box({1, 1}).value(), isometric, found));
  EXPECT_EQ(found.size(), 3U);
}

TEST(Surfaces, ARowOfTilesHasNoStripes) {
  Stage stage{.lights = {{.position = {40, 30}, .range = 120, .source_radius = 2, .height = 12}},
              .camera = isometric};
  std::vector<Surface> sides;
  for (int i = 0; i < 6; ++i) {
    const float x = 16 * static_cast<float>(i);
    stage.world.add_solid({{x, -16}, {x + 16, -16}, {x + 16, 0}, {x, 0}}, {.top = 24}).value();
    sides.push_back({{x, 0, 24}, {16, 0, 0}, {0, 0, -24}});
  }
  LightField field;
  field.update(stage.world, stage.frame()).value();
  UprightMesh mesh;
  mesh.build(field, sides).value();
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const UprightPart& part = mesh.parts()[i];
    for (int row = 0; row <= part.cells.y; ++row) {
      const std::size_t first = part.first_vertex + row * (part.cells.x + 1);
      const UprightVertex& left = mesh.vertices()[first - part.vertex_count + part.cells.x];
      EXPECT_GT(left.light.x, 0.5F);
      EXPECT_NEAR(left.light.x, mesh.vertices()[first].light.x, 0.004F);
      EXPECT_LT(glm::distance(left.position, mesh.vertices()[first].position), 1e-3F);
    }
  }
}

TEST(Surfaces, ARoofIsAboveATorchAndSeenWithItsHouse) {
  Stage stage{.lights = {{.position = {0, 40}, .range = 200, .height = 10}},
              .settings = {.ambient = Color(0.25F)}};
  const ShapeId house = stage.world.add_box({30, 20}, {.top = 30}).value();
  const std::array roofs{Surface{{-30, -20, 30}, {60, 0, 0}, {0, 40, 0}, house},
                         Surface{{-30, -20, 30}, {60, 0, 0}, {0, 40, 0}}};
  stage.viewers = {{.eye = {0, -90}}};
  LightField field;
  field.update(stage.world, stage.frame()).value();
  UprightMesh mesh;
  mesh.build(field, roofs).value();
  for (const UprightVertex& vertex : mesh.vertices().first(mesh.parts()[0].vertex_count))
    ASSERT_EQ(vertex.light, Color(0.25F));
  EXPECT_EQ(mesh.vertices().back().light, Color(0));
}

TEST(Surfaces, OfAGridAreItsTilesAndShowOnlyNearWhatIsSeen) {
  // Two sealed rooms of one cell, side by side.
  Stage stage{.camera = isometric, .settings = {.ambient = Color(1)}, .viewers = {{.eye = {15, 15}}}};
  std::vector<std::uint8_t> tiles(15, 1);
  tiles[6] = tiles[8] = 0;
  const ShapeId grid = stage.world.add_grid({5, 3, {10, 10}}, tiles, {.top = 7}).value();
  std::vector<Surface> found;
  surfaces_of(stage.world, grid, isometric, found).value();
  ASSERT_EQ(found.size(), 13U + 5 + 3 + 2 * 2);
  LightField field;
  field.update(stage.world, stage.frame()).value();
  UprightMesh mesh;
  mesh.build(field, found).value();
  float last_depth = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const glm::vec3 middle = found[i].corner + (found[i].across + found[i].down) / 2.0F;
    EXPECT_EQ(glm::length(found[i].across), 10);
    const bool is_lid = found[i].down.z == 0;
    if (is_lid) {
      EXPECT_GE(middle.x + middle.y, std::exchange(last_depth, middle.x + middle.y));
    }
    const bool by_the_room = glm::distance(glm::vec2(middle), glm::vec2(15)) < (is_lid ? 15 : 6);
    EXPECT_EQ(mesh.vertices()[mesh.parts()[i].first_vertex].light.x, by_the_room ? 1 : 0) << i;
  }
  found.clear();
  surfaces_of(stage.world, grid, isometric, found, {{1, 1}, {2, 2}}).value();
  EXPECT_EQ(found.size(), 1U);
}

TEST(Surfaces, BadOnesAreNamed) {
  const Stage stage;
  LightField field;
  field.update(stage.world, stage.frame()).value();
  const Surface good{{0, 0, 9}, {9, 0, 0}, {0, 0, -9}};
  const std::pair<Surface, const char*> cases[] = {
      {{{0, 0, 0}, {1, 2, 3}, {2, 4, 6}}, "surfaces[1].across"},
      {{{0, std::numeric_limits<float>::quiet_NaN(), 0}, {1, 0, 0}, {0, 1, 0}}, "surfaces[1].corner"},
      {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {}, 2}, "surfaces[1].shading"}};
  for (const auto& [bad, words] : cases) {
    UprightMesh mesh;
    const std::string message = mesh.build(field, std::array{good, bad}).error().message;
    EXPECT_TRUE(message.starts_with(words)) << message;
    EXPECT_TRUE(mesh.vertices().empty());
  }
}

}  // namespace
}  // namespace sightline::testing
