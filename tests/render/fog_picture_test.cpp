// What sight and memory show of a sealed room of thin walls.
#include <cmath>
#include <glm/geometric.hpp>

#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

/// A room, often concave, that has been wholly seen from its middle, at some cell size, under some camera.
/// Memory is white.
struct RememberedRoom {
  Stage stage{.size = {64, 48}, .settings = {.remembered = Color(1)}};
  ExploredMap explored;
  std::vector<glm::vec2> corners;
  VisibilityQuery viewer;

  explicit RememberedRoom(int seed) {
    Dice dice(seed);
    const glm::vec2 middle = glm::vec2{dice.fraction(), dice.fraction()} * (seed % 4 == 0 ? 3000.0F : 100.0F);
    const bool is_concave = seed % 3 == 1;
    const int count = dice.between(3, 7) * (is_concave ? 2 : 1);
    for (int i = 0; i < count; ++i) {
      const float angle =
          full_turn * (static_cast<float>(i) + 0.4F * dice.fraction()) / static_cast<float>(count);
      corners.push_back(middle + (is_concave ? 9 + 11 * dice.fraction() : 20) *
                                     glm::vec2(std::cos(angle), std::sin(angle)));
    }
    for (int i = 0; i < count; ++i) stage.world.add_line(corners[i], corners[(i + 1) % count]).value();
    const float zoom = std::exp2(dice.fraction() * 6 - 2);
    stage.camera = {zoom > 1.5F ? corners[0] : middle,
                    {32, 24},
                    zoom,
                    dice.one_in(2) ? 0 : dice.fraction() * 6,
                    dice.one_in(3)};
    explored = ExploredMap::create(std::exp2(dice.fraction() * 10 - 2.5F)).value();
    viewer.eye = middle;
    explored.reveal(stage.world, viewer).value();
    stage.explored = &explored;
  }

  /// How far a point is inside the room. It is negative outside.
  float depth(glm::vec2 point) const {
    float least = 1e9;
    bool is_inside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const glm::vec2 along = corners[(i + 1) % corners.size()] - corners[i];
      const glm::vec2 way = point - corners[i];
      const float part = std::clamp(glm::dot(way, along) / glm::dot(along, along), 0.0F, 1.0F);
      least = std::min(least, glm::length(way - along * part));
      is_inside ^= (way.y < 0) != (way.y < along.y) && way.x < along.x * way.y / along.y;
    }
    return is_inside ? least : -least;
  }
  /// The same for a pixel's centre, in pixels.
  float depth(int x, int y) const {
    return depth(stage.camera.to_world(glm::vec2(x, y) + 0.5F)) * stage.camera.zoom;
  }

  /// Gives it any texels, glow and faces, a box, and from one to three viewers who may be of any kind.
  void furnish(int seed) {
    Dice dice(seed + 1);
    stage.settings.texel_size = dice.one_in(2) ? 0 : (1 + 7 * dice.fraction()) / stage.camera.zoom;
    stage.settings.texel_filter = dice.one_in(2) ? TexelFilter::nearest : TexelFilter::linear;
    stage.settings.bounce = dice.one_in(4) ? 0.5F : 0;
    stage.settings.wall_depth = dice.one_in(4) ? 3 : 0;
    stage.world.add_box({1, 2}, {.transform = {viewer.eye + glm::vec2(4, 1), 0.3F}}).value();
    for (int i = dice.between(1, 3); i > 0; --i) {
      stage.viewers.push_back({.eye = viewer.eye + glm::vec2(i - 2, 0),
                               .range = dice.one_in(2) ? unlimited_range : 10 + 15 * dice.fraction(),
                               .range_softness = dice.one_in(3) ? 0.5F : 0});
    }
  }

  /// Replaces the memory with what the viewers see, as well as it is lit.
  void remember(LightField& field) {
    explored.clear();
    field.update(stage.world, stage.frame()).value();
    for (const VisibilityQuery& one : stage.viewers) explored.reveal(field, one).value();
  }
};

TEST(Picture, MemoryReachesAThinWallAndNeverPassesIt) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& has) {
    for (int seed = 0; seed < seeds_to_run(60); ++seed) {
      const RememberedRoom room(seed);
      const Picture picture = rig.light_map(room.stage);
      int behind = 0;
      int lacking = 0;
      for (int i = 0; i < 64 * 48; ++i) {
        const float depth = room.depth(i % 64, i / 64);
        const int level = picture.at(i % 64, i / 64).x;
        behind += depth < -0.71F && level > 0 ? 1 : 0;
        lacking += depth > (has.lit_walls ? 1.5F : 3) && level < 253 ? 1 : 0;
      }
      EXPECT_EQ(behind, 0) << seed;
      EXPECT_EQ(lacking, 0) << seed;
    }
  });
}

TEST(Picture, InTotalDarknessNoLineOfMemoryTracesWhatIsSeen) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& /*has*/) {
    for (int seed = 0; seed < seeds_to_run(60); ++seed) {
      RememberedRoom room(seed);
      room.stage.world.add_box({1, 2}, {.transform = {room.viewer.eye + glm::vec2(4, 1), 0.3F}}).value();
      if (seed % 3 == 0) room.viewer.range = 15;
      room.explored.clear();
      room.explored.reveal(room.stage.world, room.viewer).value();
      room.stage.viewers = {room.viewer};
      room.stage.settings.remembered = rgb(0x404040);
      const Picture picture = rig.light_map(room.stage);
      int brightest = 0;
      for (int i = 0; i < 64 * 48; ++i) brightest = std::max(brightest, picture.at(i % 64, i / 64).x);
      EXPECT_LE(brightest, 1) << seed;
    }
  });
}

/// Some lamps, an emitter, a sun, and perhaps an ambient that a zone keeps out. None lights the room.
void light_the_outside(RememberedRoom& room, int seed, bool may_use_zones) {
  Dice dice(seed);
  Stage& stage = room.stage;
  const auto outside = [&] {
    const float angle = dice.fraction() * full_turn;
    return room.viewer.eye + glm::vec2(std::cos(angle), std::sin(angle)) * (23 + 20 * dice.fraction());
  };
  for (int i = 0; i < 3; ++i)
    stage.lights.push_back(
        {.position = outside(), .range = 90, .source_radius = dice.one_in(2) ? 0.0F : 5.0F});
  if (stage.settings.bounce > 0)
    stage.world.add_box({1, 1}, {.transform = {outside()}, .emission = Color(4)}).value();
  if (dice.one_in(3)) stage.suns.push_back({.direction = dice.fraction() * 6, .elevation = 0.4F});
  if (!may_use_zones || !dice.one_in(3)) return;
  stage.settings.ambient = Color(1);
  stage.zones.push_back({room.corners, Color(0), 0});
}

TEST(Picture, AViewerInADarkSealedRoomIsShownNoLightFromOutside) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& has) {
    for (int seed = 0; seed < seeds_to_run(40); ++seed) {
      RememberedRoom room(seed);
      room.furnish(seed);
      light_the_outside(room, seed, has.zones);
      LightField field;
      room.remember(field);
      const Picture picture = rig.light_map(room.stage);
      int brightest = 0;
      for (int i = 0; i < 64 * 48; ++i) brightest = std::max(brightest, picture.at(i % 64, i / 64).x);
      EXPECT_EQ(brightest, 0) << seed;
    }
  });
}

/// Far from the origin floats are coarse, so some points of a lamp's disc are rounded exactly onto the wall.
TEST(Picture, ASoftLampThatOverlapsAThinWallFarOutLightsNothingBehindIt) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& /*has*/) {
    constexpr float far = 100000;
    Stage stage{.size = {64, 48}, .camera = {.target = {far, 0}, .offset = {32, 24}}};
    stage.world.add_line({far, -200}, {far, 200}).value();
    for (int i = 1; i <= 20; ++i)
      stage.lights.push_back(
          {.position = {far + static_cast<float>(i) / 128, 0}, .range = 60, .source_radius = 0.2F});
    const Picture picture = rig.light_map(stage);
    EXPECT_GT(picture.at(40, 24).x, 100);
    for (int x = 0; x < 30; ++x) EXPECT_EQ(picture.at(x, 24).x, 0) << x;
  });
}

/// Draws the room as its viewers see it, and then from memory alone. Nothing may show more than `margin`
/// pixels outside it. Returns how many other pixels show.
int expect_no_ground_outside(Rig& rig, RememberedRoom& room, float margin, int seed) {
  LightField field;
  room.remember(field);
  int shown = 0;
  for (const bool is_from_memory : {false, true}) {
    if (is_from_memory) room.stage.viewers.clear();
    const Picture picture = rig.light_map(room.stage);
    int behind = 0;
    for (int i = 0; i < 64 * 48; ++i) {
      if (picture.at(i % 64, i / 64).x > 0) ++(room.depth(i % 64, i / 64) < -margin ? behind : shown);
    }
    EXPECT_EQ(behind, 0) << seed << (is_from_memory ? " from memory" : "");
  }
  return shown;
}

TEST(Picture, AViewerInALitSealedRoomIsShownNoGroundOutside) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& has) {
    for (int seed = 0; seed < seeds_to_run(40); ++seed) {
      RememberedRoom room(seed);
      Stage& stage = room.stage;
      room.furnish(seed);
      light_the_outside(room, seed, false);
      stage.lights.push_back({.position = room.viewer.eye, .range = 60});
      if (seed % 5 < 2) stage.settings.ambient = Color(0.7F);
      if (seed % 5 == 2) stage.viewers[0].night_vision = Color(1);
      // SDL's software renderer rounds the corners of a polygon, and the place of a texture, to pixels.
      expect_no_ground_outside(rig, room, has.lit_walls ? 0.71F : 1.5F, seed);
    }
  });
}

TEST(Picture, TheTexelsOfALitFaceShowNoGroundBehindItsWall) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& has) {
    int lit = 0;
    for (int seed = 0; seed < seeds_to_run(40) && has.lit_walls; ++seed) {
      RememberedRoom room(seed);
      Stage& stage = room.stage;
      room.furnish(seed);
      Dice dice(seed + 3);
      const float inner = 0.6F + 0.38F * dice.fraction();
      // The room's lines give way to solids, whose outer faces lie where they did.
      stage.world = World();
      for (std::size_t i = 0; i < room.corners.size(); ++i) {
        const glm::vec2 a = room.corners[i];
        const glm::vec2 b = room.corners[(i + 1) % room.corners.size()];
        const glm::vec2 eye = room.viewer.eye;
        stage.world.add_solid(std::array{a, b, glm::mix(eye, b, inner), glm::mix(eye, a, inner)}).value();
      }
      stage.viewers.resize(1);
      stage.viewers[0].eye = room.viewer.eye;
      stage.settings.wall_depth = 1 + 20 * dice.fraction();
      stage.settings.ambient = Color(seed % 2 == 0 ? 0.7F : 0);
      stage.lights = {{.position = room.viewer.eye, .range = 60}};
      lit += expect_no_ground_outside(rig, room, 0.71F, seed);
    }
    EXPECT_EQ(lit > 1000, has.lit_walls);
  });
}

TEST(Picture, TheTexelsOfARememberedWallStayInTheRoomThatItEndsIn) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& /*has*/) {
    for (int step = 0; step < 8; ++step) {
      Stage stage{.size = {64, 48}, .settings = {.texel_size = 8, .remembered = Color(1)}};
      const float wall = 39.9F - static_cast<float>(step);
      stage.world.add_line({wall, -99}, {wall, 99}).value();
      for (const float y : {15.0F, 28.0F, 41.0F})
        stage.world.add_line({wall - 12, y - 12}, {wall, y}).value();
      ExploredMap explored = ExploredMap::create(4).value();
      explored.reveal_polygon(std::array<glm::vec2, 4>{{{-99, -99}, {wall, -99}, {wall, 99}, {-99, 99}}})
          .value();
      stage.explored = &explored;
      const Picture picture = rig.light_map(stage);
      for (int i = 0; i < 24 * 48; ++i) ASSERT_EQ(picture.at(40 + i % 24, i / 24).x, 0) << step << " " << i;
    }
  });
}

/// Sprites of any size on both sides of the walls, and right against them. Half have bodies.
std::vector<UprightSprite> sprites_round(RememberedRoom& room, int seed) {
  Dice dice(seed + 2);
  std::vector<UprightSprite> sprites;
  for (std::size_t i = 0; i < 2 * room.corners.size(); ++i) {
    const glm::vec2 from = room.corners[i / 2];
    const glm::vec2 along = room.corners[(i / 2 + 1) % room.corners.size()] - from;
    const float aside = (1.01F + 3 * std::pow(dice.fraction(), 4.0F)) * (i % 2 == 0 ? 1.0F : -1.0F);
    const glm::vec2 feet =
        from + along * dice.fraction() + glm::normalize(glm::vec2(-along.y, along.x)) * aside;
    if (std::abs(room.depth(feet)) < 1.005F) continue;
    sprites.push_back({.feet = feet, .size = glm::vec2{dice.fraction(), dice.fraction()} * 30.0F + 1.0F});
    if (dice.one_in(2))
      sprites.back().body =
          room.stage.world.add_circle(1, {.transform = {feet}, .top = 9, .material = ShapeMaterial::body}, 8)
              .value();
  }
  return sprites;
}

TEST(UprightMesh, ShowsAViewerInASealedRoomNothingOfTheOutside) {
  int lit_inside = 0;
  for (int seed = 0; seed < seeds_to_run(200); ++seed) {
    for (const bool is_dark : {true, false}) {
      RememberedRoom room(seed);
      room.furnish(seed);
      light_the_outside(room, seed, is_dark);
      if (!is_dark) room.stage.settings.ambient = Color(1);
      const std::vector<UprightSprite> sprites = sprites_round(room, seed);
      LightField field;
      room.remember(field);
      UprightMesh mesh;
      mesh.build(field, sprites).value();
      for (std::size_t i = 0; i < sprites.size(); ++i) {
        const UprightPart& part = mesh.parts()[i];
        for (const UprightVertex& vertex : mesh.vertices().subspan(part.first_vertex, part.vertex_count)) {
          // With no body, each column stands where it is drawn.
          const Camera& camera = room.stage.camera;
          const glm::vec2 foot =
              sprites[i].body ? sprites[i].feet
                              : camera.to_world({vertex.position.x, camera.to_screen(sprites[i].feet).y});
          const bool is_lit = vertex.light.x > 0.5F / 255;
          ASSERT_FALSE(is_lit && (is_dark || room.depth(foot) < -0.2F)) << seed << " " << i << " " << is_dark;
          lit_inside += is_lit ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(lit_inside, 1000);
}

TEST(Picture, EachSideOfAThinWallIsRememberedAsWellAsItWasLit) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& has) {
    for (int seed = 0; seed < seeds_to_run(30); ++seed) {
      RememberedRoom room(seed);
      Stage& stage = room.stage;
      const std::array<float, 2> levels{seed % 2 == 0 ? 0.1F : 1, seed % 2 == 0 ? 0.9F : 0.2F};
      room.explored.clear();
      LightField field;
      for (int i = 0; i <= 16; ++i) {
        stage.settings.ambient = Color(levels[i == seed % 17 ? 1 : 0]);
        field.update(stage.world, stage.frame()).value();
        const float angle = full_turn * static_cast<float>(i - (i > seed % 17 ? 1 : 0)) / 16;
        const glm::vec2 way = i == seed % 17 ? glm::vec2(0) : glm::vec2(std::cos(angle), std::sin(angle));
        room.explored.reveal(field, {.eye = room.viewer.eye + way * 26.0F, .range = 50}).value();
      }
      const Picture picture = rig.light_map(stage);
      int wrong = 0;
      for (int i = 0; i < 64 * 48; ++i) {
        const float depth = room.depth(i % 64, i / 64);
        const int level = picture.at(i % 64, i / 64).x;
        const float excess = static_cast<float>(level) - 255 * levels[depth > 0 ? 1 : 0];
        // Some of the ground outside is never seen.
        wrong += std::abs(depth) > (has.lit_walls ? 2.0F : 4) && (depth > 0 ? std::abs(excess) : excess) > 8
                     ? 1
                     : 0;
      }
      EXPECT_EQ(wrong, 0) << seed;
    }
  });
}

TEST(Picture, NoLightOnTheUnseenSideOfASolidsOutlineTracesIt) {
  // A viewer within a solid, a lamp within one, the lids of a room's walls under a low sun, the far side of
  // walls that sight fades through, and a corner that it fades past.
  std::array<Stage, 5> stages;
  for (Stage& stage : stages) {
    stage.size = {64, 48};
    stage.viewers = {{.eye = {30, 22}}};
  }
  stages[0].add_box({32, 24}, {15, 12}, 0.2F);
  stages[0].lights = {{.position = {3, 3}, .range = 200}};
  stages[1].add_box({50, 24}, {6, 12}, 0.2F);
  stages[1].lights = {{.position = {50, 24}, .range = 200}};
  for (const float side : {-12.3F, 12.3F}) {
    stages[2].world.add_box({3, 16}, {.transform = {{30 + side, 22}}, .top = 30}).value();
    stages[2].world.add_box({16, 3}, {.transform = {{30, 22 + side}}, .top = 30}).value();
  }
  stages[2].suns = {{.elevation = 0.3F}};
  for (const float side : {-12.3F, 12.3F}) {
    stages[3].add_box({30 + side, 22}, {2, 14.3F});
    stages[3].add_box({30, 22 + side}, {14.3F, 2});
  }
  stages[3].lights = {{.position = {60, 3}, .range = 200}};
  stages[4].add_box({60, 40}, {20.3F, 27.6F});
  stages[4].lights = {{.position = {46, 10}, .range = 9, .direction = full_turn / 4, .cone = 2}};
  for (const int i : {3, 4}) stages[i].settings.wall_depth = 12;
  on_every_setup({64, 48}, [&](Rig& rig, const Features& /*has*/) {
    for (const Stage& stage : stages) {
      const Picture picture = rig.light_map(stage);
      int brightest = 0;
      for (int i = 0; i < 64 * 48; ++i) brightest = std::max(brightest, picture.at(i % 64, i / 64).x);
      EXPECT_EQ(brightest, 0) << &stage - stages.data();
    }
  });
}

TEST(Picture, RememberedWallFacesNeedNoLampAndNoViewer) {
  Stage stage{.size = {64, 48}, .settings = {.wall_depth = 8, .remembered = Color(1)}};
  stage.add_box({50, 24}, {10, 50});
  ExploredMap explored = ExploredMap::create(4).value();
  explored.reveal(stage.world, {.eye = {10, 24}, .range = 90}).value();
  stage.explored = &explored;
  EXPECT_GT(light_map_of(stage).at(42, 24).x, 150);
}

TEST(Picture, ThePixelsThatAThinWallCutsShowTheLightOfTheSeenSide) {
  Stage stage{.size = {32, 24}, .settings = {.ambient = rgb(0x202020)}, .viewers = {{.eye = {5, 12}}}};
  stage.world.add_line({20.5F, -100}, {20.5F, 100}).value();
  stage.lights = {{.position = {10, 12}, .range = 99, .color = {0.5F, 0, 0}, .falloff = Falloff::none},
                  {.position = {30, 12}, .range = 99, .color = {0, 1, 0}, .falloff = Falloff::none}};
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    const Picture picture = rig.light_map(stage);
    for (int y = 0; y < 24 && has.lit_walls; ++y)
      EXPECT_LE(difference(picture.at(20, y), {80, 16, 16}), 1) << y;
    EXPECT_LE(difference(picture.at(16, 12), {160, 32, 32}), 1);
  });
}

}  // namespace
}  // namespace sightline::testing
