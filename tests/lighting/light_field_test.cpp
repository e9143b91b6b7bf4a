// The field as a game uses it: kept from frame to frame, and read by the map, by sprites and at points.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "lighting/field/field.hpp"
#include "lighting/stage.hpp"
#include "lighting/two_threads.hpp"
#include "support/allocations.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

/// A street of huts, trees and people, with every effect.
struct Street {
  Stage stage{.size = {128, 96}};
  std::vector<UprightSprite> sprites;
  std::vector<ShapeId> people;  // The first sprites are theirs.
  std::vector<ShapeId> trees;
  ShapeId door;
  ShapeId cellar;

  Street() {
    World& world = stage.world;
    for (int i = 0; i < 5; ++i) {
      people.push_back(world.add_circle(3, {.top = 14, .material = ShapeMaterial::body}, 8).value());
      sprites.push_back({.size = {8, 14}, .body = people.back()});
    }
    for (int i = 0; i < 6; ++i) {
      const glm::vec2 at{static_cast<float>(i) * 70, static_cast<float>(i % 2) * 14 + 8};
      const std::vector<glm::vec2> plan{at + glm::vec2(22, 26), at + glm::vec2(40, 26),
                                        at + glm::vec2(40, 0),  at,
                                        at + glm::vec2(0, 26),  at + glm::vec2(12, 26)};
      world.add_line(plan, {.top = 20}).value();
      world.add_solid(plan, {.bottom = 20, .top = 22}).value();
      world.add_box({4, 3}, {.transform = {at + glm::vec2(52, 20), 0.3F}, .top = 6}).value();
      trees.push_back(
          world.add_circle(9, {.transform = {at + glm::vec2(30, 62)}, .bottom = 12, .top = 24}, 10).value());
      stage.zones.push_back({plan, rgb(0x201008), 3});
      stage.lights.push_back(
          {.position = at + glm::vec2(20, 12), .range = 50, .color = rgb(0x906030), .height = 10});
      stage.lights.push_back({.position = at + glm::vec2(55, 45),
                              .range = 60,
                              .color = rgb(0x506080),
                              .source_radius = 2,
                              .height = 18});
      sprites.push_back({.feet = at + glm::vec2(20, 26), .size = {40, 20}});
      sprites.push_back({.feet = at + glm::vec2(30, 62), .size = {18, 16}, .lift = 24});
    }
    door = world.add_line({0, 0}, {14, 0}, {.transform = {{120, 70}}}).value();
    cellar = world.add_grid({8, 2, {8, 8}}, {}, {.transform = {{180, 80}}}).value();
    world.add_line({250, 60}, {262, 64}, {.emission = {1, 0.2F, 0.4F}}).value();
    stage.suns = {{.direction = 4, .elevation = 0.6F, .color = rgb(0x403020), .source_angle = 0.03F}};
    stage.settings = {.ambient = rgb(0x101018), .wall_depth = 4, .bounce = 0.3F, .glow_range = 80};
    walk(0);
  }

  /// The people go round in 40 frames.
  void walk(int frame) {
    for (std::size_t i = 0; i < people.size(); ++i) {
      const float angle = full_turn * static_cast<float>((frame + 7 * i) % 40) / 40;
      sprites[i].feet = {static_cast<float>(i) * 75 + 30 + 12 * std::cos(angle), 58 + 8 * std::sin(angle)};
      stage.world.set_transform(people[i], {sprites[i].feet}).value();
    }
  }
};

/// All that a game reads of one frame.
struct Reader {
  LightField field;
  LightMap map;
  UprightMesh mesh;
  std::array<Color, 3> readings{};

  void read(const Street& street) {
    field.update(street.stage.world, street.stage.frame()).value();
    map.draw(field, street.stage.size).value();
    mesh.build(field, street.sprites).value();
    for (std::size_t i = 0; i < readings.size(); ++i)
      readings[i] = field.light_at(street.sprites[i].feet + 5.0F).value();
  }
};

template <class Item>
bool same_bytes(std::span<const Item> a, std::span<const Item> b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

::testing::AssertionResult same_frame(const Reader& a, const Reader& b) {
  if (!same_bytes(a.map.pixels(), b.map.pixels()))
    return ::testing::AssertionFailure() << "the pictures differ";
  if (!same_bytes(a.mesh.vertices(), b.mesh.vertices()))
    return ::testing::AssertionFailure() << "the sprites differ";
  if (a.readings != b.readings) return ::testing::AssertionFailure() << "the readings differ";
  return ::testing::AssertionSuccess();
}

void edit_at_random(Street& street, Dice& dice) {
  Stage& stage = street.stage;
  const float number = dice.fraction();
  const auto one_of = [&](auto& list) -> auto& {
    return list[static_cast<std::size_t>(dice.fraction() * static_cast<float>(list.size())) % list.size()];
  };
  if (dice.one_in(9)) stage.world.set_transform(street.door, {{120, 70}, number * 6}).value();
  if (dice.one_in(9))
    stage.world.set_tile(street.cellar, {static_cast<int>(number * 7.9F), 1}, dice.one_in(2)).value();
  if (dice.one_in(9)) stage.world.set_enabled(one_of(street.trees), dice.one_in(2)).value();
  if (dice.one_in(9))
    stage.world.set_heights(one_of(street.trees), dice.one_in(3) ? 0 : 12, 13 + number * 20).value();
  if (dice.one_in(15))
    stage.world
        .set_material(one_of(street.trees), static_cast<ShapeMaterial>(static_cast<int>(number * 2.9F)))
        .value();
  if (dice.one_in(15)) stage.world.set_color(one_of(street.trees), {number, 0.5F, 1}).value();
  if (dice.one_in(9)) one_of(stage.lights).position.x += number - 0.5F;
  if (dice.one_in(15)) std::swap(one_of(stage.lights), one_of(stage.lights));
  if (dice.one_in(15)) one_of(stage.zones).points[0].y += number - 0.5F;
  if (dice.one_in(3)) stage.suns[0].direction += 0.01F;
  if (dice.one_in(200)) stage.world.optimize();
  one_of(stage.lights).intensity = 0.5F + number;
}

TEST(LightField, AfterAThousandFramesOfScrollingAndEditsGivesWhatAFreshOneDoes) {
  Street street;
  Reader kept;
  Dice dice(11);
  for (int frame = 1; frame <= 1000; ++frame) {
    street.stage.camera.target.x = 140 + 150 * std::sin(static_cast<float>(frame) / 60);
    street.walk(frame);
    edit_at_random(street, dice);
    kept.read(street);
    if (frame % 25 != 0) continue;
    Reader fresh;
    fresh.read(street);
    ASSERT_TRUE(same_frame(kept, fresh)) << frame;
  }
}

TEST(LightField, ThreadsChangeNothing) {
  Street street;
  street.stage.size = {400, 700};  // Tall enough for the sun's mask to be painted in strips.
  street.stage.camera.zoom = 6;
  TwoThreads threads;
  Reader shared{.field = LightField(threads.hook()), .map = LightMap(), .mesh = {}};
  Reader alone;
  for (int frame = 0; frame < 4; ++frame) {
    street.walk(frame);
    shared.read(street);
    alone.read(street);
    ASSERT_TRUE(same_frame(shared, alone)) << frame;
  }
}

TEST(LightField, AWarmedFrameAllocatesNothing) {
  Street street;
  Reader reader;
  const auto go_round = [&] {
    for (int frame = 0; frame < 40; ++frame) {
      street.walk(frame);
      street.stage.camera.target.x = static_cast<float>(frame) * 0.7F;
      reader.read(street);
    }
  };
  for (int i = 0; i < 3; ++i) go_round();
  const std::size_t before = allocation_count();
  go_round();
  EXPECT_EQ(allocation_count(), before);
}

TEST(LightField, GivesWhatTheShortWayDoes) {
  const Street street;
  const Stage& stage = street.stage;
  Reader reader;
  reader.read(street);
  EXPECT_TRUE(same_bytes<std::uint8_t>(reader.map.pixels(), light_map_of(stage).bytes));
  EXPECT_EQ(reader.readings[0], light_at(stage.world, stage.frame(), street.sprites[0].feet + 5.0F).value());
  UprightMesh one;
  for (std::size_t i = 0; i < street.sprites.size(); ++i) {
    one.build(stage.world, stage.frame(), street.sprites[i]).value();
    const UprightPart& part = reader.mesh.parts()[i];
    EXPECT_EQ(part.cells, one.cells());
    EXPECT_TRUE(
        same_bytes(reader.mesh.vertices().subspan(part.first_vertex, part.vertex_count), one.vertices()))
        << i;
    ASSERT_EQ(part.index_count, one.indices().size());
    EXPECT_EQ(reader.mesh.indices()[part.first_index + 5],
              one.indices()[5] + static_cast<int>(part.first_vertex));
  }
}

TEST(LightField, CopiesTheFrameAndFollowsLaterEdits) {
  World world;
  const ShapeId wall = world.add_line({5, -9}, {5, 9}, {.top = 30}).value();
  LightField field;
  field.update(world, {.lights = std::vector<Light>{{.range = 50, .falloff = Falloff::none}}}).value();
  EXPECT_EQ(field.light_at({10, 0}).value(), Color(0));
  world.remove(wall).value();
  EXPECT_EQ(field.light_at({10, 0}).value(), Color(1));
}

TEST(LightField, OneMapMayDrawSeveralFields) {
  LightMap map;
  for (float x : {30.0F, 90.0F, 30.0F}) {
    Stage stage{.suns = {{.elevation = 0.5F}}};
    stage.world.add_box({9, 9}, {.transform = {{x, 50}}, .top = 20}).value();
    LightField field;
    field.update(stage.world, stage.frame()).value();
    map.draw(field, stage.size).value();
    EXPECT_TRUE(same_bytes<std::uint8_t>(map.pixels(), light_map_of(stage).bytes)) << x;
  }
}

TEST(LightField, HoldsNoFrameBeforeAnUpdateOrAfterABadOne) {
  const World world;
  LightField field;
  UprightMesh mesh;
  const auto refuses_all = [&] {
    return !field.light_at({0, 0}) && !LightMap().draw(field, {4, 4}) && !mesh.build(field, UprightSprite{});
  };
  EXPECT_TRUE(refuses_all());
  Light lights[] = {{.range = 9}, {.range = 9}};
  field.update(world, {.lights = lights}).value();
  lights[0].position.x = 20;
  lights[1].range = -1;
  EXPECT_EQ(field.update(world, {.lights = lights}).error().message,
            "lights[1].range must be from 0 to 67108864");
  EXPECT_TRUE(refuses_all());
  lights[1].range = 9;
  field.update(world, {.lights = lights}).value();
  EXPECT_GT(field.light_at({21, 0}).value().x, 0.9F);

  const UprightSprite sprites[] = {{.size = {4, 4}}, {}, {.size = {4, 4}, .lift = -1}};
  mesh.build(field, std::span(sprites).first(2)).value();
  EXPECT_EQ(mesh.parts()[1].vertex_count, 0);
  EXPECT_EQ(mesh.build(field, sprites).error().message, "sprites[2].lift must be from 0 to 16777216");
  EXPECT_TRUE(mesh.vertices().empty() && mesh.parts().empty());
}

/// The work that lighting the street's sprites takes in the third frame.
std::size_t sprite_work(Street& street, bool people_walk) {
  street.stage.suns.clear();
  LightField field;
  UprightMesh mesh;
  std::size_t work = 0;
  for (int frame = 0; frame < 3; ++frame) {
    if (people_walk) street.walk(frame);
    field.update(street.stage.world, street.stage.frame()).value();
    const detail::lighting::Field& inside = *detail::lighting::Field::of(field).value();
    const std::size_t before = inside.work();
    mesh.build(field, street.sprites).value();
    work = inside.work() - before;
  }
  return work;
}

TEST(Cost, SpritesLookAtNoLampOrZoneThatIsFarAway) {
  Street street;
  const std::size_t work = sprite_work(street, true);
  for (int i = 0; i < 2000; ++i) {
    const glm::vec2 at = glm::vec2(i % 50, 20 + i / 50) * 90.0F;
    street.stage.lights.push_back({.position = at, .range = 60});
    street.stage.zones.push_back({{at, at + glm::vec2(50, 0), at + glm::vec2(0, 50)}, Color(1), 4});
  }
  EXPECT_EQ(sprite_work(street, true), work);
}

TEST(Cost, AWalkerMakesALampLookAtNoOtherShape) {
  const auto work_among = [](int posts) {
    Stage stage{.lights = {{.range = 100, .height = 30}}};
    for (int i = 0; i < posts; ++i)
      stage.world.add_box({1, 1}, {.transform = {{i % 8 * 9 - 30, i / 8 * 9 + 20}}, .top = 9}).value();
    stage.world.add_line({900, 900}, {900, 901}).value();  // A lamp keeps no casters if it spans the world.
    const ShapeId walker = stage.world.add_box({2, 2}, {.top = 9, .material = ShapeMaterial::body}).value();
    LightField field;
    std::size_t work = 0;
    for (const float x : {20.0F, 21.0F}) {
      stage.world.set_transform(walker, {{x, 0}}).value();
      field.update(stage.world, stage.frame()).value();
      detail::lighting::DirectLight& direct = detail::lighting::Field::of(field).value()->direct;
      const std::size_t before = direct.work();
      direct.prepare_casters(std::array{std::size_t{0}}, {});
      EXPECT_TRUE(direct.casters(0) != nullptr &&
                  direct.casters(0)->count(detail::lighting::CasterRole::opaque) ==
                      static_cast<std::size_t>(posts));
      work = direct.work() - before;
    }
    return work;
  };
  EXPECT_EQ(work_among(40), work_among(4));
}

TEST(Cost, AStillLampOnAStillSpriteIsKept) {
  Street street;
  const std::size_t still = sprite_work(street, false);
  EXPECT_LT(still, 10 * street.sprites.size());
  EXPECT_GT(sprite_work(street, true), 2 * still);
}

}  // namespace
}  // namespace sightline::testing
