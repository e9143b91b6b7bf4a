#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lighting/fog/explored.hpp"
#include "lighting/stage.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

ExploredMap half_explored() {
  World world;
  world.add_line({50, -100}, {50, 200}).value();
  ExploredMap map = ExploredMap::create({{-10, 0}, {100, 60}}, 2).value();
  map.reveal(world, {.eye = {20, 30}, .range = 25}).value();
  map.reveal(world, {.eye = {45, 50}, .range = 20}).value();
  return map;
}

TEST(ExploredMap, RemembersAllThatWasSeen) {
  ExploredMap map = half_explored();
  EXPECT_EQ(map.explored_at({5, 25}), 1);
  EXPECT_EQ(map.explored_at({48, 55}), 1);
  EXPECT_EQ(map.explored_at({53, 50}), 0);
  EXPECT_EQ(map.explored_at({45, 5}), 0);
  EXPECT_EQ(map.explored_at({45, 65}), 0);
  EXPECT_EQ(map.explored_at({std::numeric_limits<float>::quiet_NaN(), 0}), 0);
  const ExploredMap copy = map;
  map.clear();
  EXPECT_EQ(map.explored_at({5, 25}), 0);
  EXPECT_EQ(copy.explored_at({5, 25}), 1);
}

/// The largest difference between a cell of a 24 by 24 map and the mean of `wanted(point)` over it.
template <class Wanted>
float worst_cell(const ExploredMap& map, const Wanted& wanted) {
  float worst = 0;
  for (int cell = 0; cell < 24 * 24; ++cell) {
    const glm::ivec2 corner{cell % 24, cell / 24};
    float sum = 0;
    // Each sample has a row and a column to itself.
    for (int i = 0; i < 89; ++i)
      sum += wanted(glm::vec2(corner) + (glm::vec2(i, i * 34 % 89) + 0.5F) / 89.0F);
    const auto held = static_cast<float>(detail::lighting::ExploredData::of(&map)->cell(corner.x, corner.y));
    worst = std::max(worst, std::abs(held / 255 - sum / 89));
  }
  return worst;
}

TEST(ExploredMap, HoldsThePartOfEachCellThatAViewerSees) {
  for (int seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const auto anywhere = [&] { return glm::vec2{dice.fraction() * 32 - 4, dice.fraction() * 32 - 4}; };
    World world;
    for (int i = 0; i < 4; ++i)
      world.add_line(anywhere(), anywhere(), {.top = i == 0 ? 5 : unlimited_height}).value();
    const VisibilityQuery viewer{.eye = anywhere(),
                                 .range = seed % 4 == 0 ? unlimited_range : 8 + 12 * dice.fraction(),
                                 .direction = dice.fraction() * full_turn,
                                 .cone = seed % 3 == 0 ? 1 + 4 * dice.fraction() : full_turn,
                                 .height = seed % 5 < 2 ? 6.0F : 0.0F,
                                 .range_softness = seed % 2 == 0 ? 0 : 1.0F};
    ExploredMap map = ExploredMap::create({{0, 0}, {24, 24}}, 1).value();
    map.reveal(world, viewer).value();
    VisibilityPolygon polygon;
    world.visibility(viewer, polygon).value();
    const auto sight = [&](glm::vec2 point) {
      const float t = viewer.range_softness == 0
                          ? 1
                          : 1 - std::hypot(point.x - viewer.eye.x, point.y - viewer.eye.y) / viewer.range;
      return polygon.contains(point) ? t * t * (3 - 2 * t) : 0;
    };
    EXPECT_LT(worst_cell(map, sight), 0.07) << seed;
  }
}

TEST(ExploredMap, RevealsAPolygonOfEitherWindingWhateverItsCorners) {
  // A U that reaches past the map on two sides.
  std::vector<glm::vec2> outline{{-5, 3.5F},   {30, 3.5F}, {30, 8},  {6.25F, 8},
                                 {14.25F, 16}, {20, 16},   {20, 40}, {-5, 40}};
  const auto inside = [](glm::vec2 p) {
    return p.y > 3.5F && (p.y < 8 || p.x < (p.y < 16 ? p.y - 1.75F : 20)) ? 1.0F : 0.0F;
  };
  for (int winding = 0; winding < 2; ++winding) {
    ExploredMap map = ExploredMap::create({{0, 0}, {24, 24}}, 1).value();
    map.reveal_polygon(outline).value();
    EXPECT_LT(worst_cell(map, inside), 0.04);
    std::reverse(outline.begin(), outline.end());
  }
  ExploredMap map = half_explored();
  const std::vector<std::uint8_t> before = map.save();
  EXPECT_EQ(map.reveal_polygon(std::span(outline).first(2)).error().message,
            "outline must be three points or more");
  outline[5].y = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(map.reveal_polygon(outline).error().message,
            "outline[5] must be within 16777216 of 0 on each axis");
  EXPECT_EQ(map.save(), before);
}

/// The tests also run without AVX2 and FMA, and under another compiler.
TEST(ExploredMap, HasTheSameCellsOnEveryMachine) {
  Dice dice(5);
  const auto anywhere = [&] { return glm::vec2{dice.fraction() * 256, dice.fraction() * 256}; };
  World world;
  for (int i = 0; i < 60; ++i) world.add_box({5, 3}, {.transform = {anywhere(), dice.fraction()}}).value();
  ExploredMap map = ExploredMap::create({{0, 0}, {256, 256}}, 0.7F).value();
  for (int i = 0; i < 30; ++i) {
    map.reveal(world, {.eye = anywhere(),
                       .range = 40,
                       .direction = dice.fraction() * 8,
                       .cone = dice.fraction() * 8,
                       .range_softness = i % 2 == 0 ? 0 : 0.3F})
        .value();
  }
  const std::vector<std::uint8_t> saved = map.save();
  EXPECT_EQ(std::vector(saved.end() - 4, saved.end()), (std::vector<std::uint8_t>{0xca, 0x9f, 0x86, 0x26}));
}

TEST(ExploredMap, ManyRevealsGiveTheMostOfWhatEachGivesAlone) {
  using detail::lighting::ExploredData;
  Dice dice(9);
  const auto anywhere = [&] { return glm::vec2{dice.fraction() * 140 - 6, dice.fraction() * 140 - 6}; };
  World world;
  for (int i = 0; i < 12; ++i) world.add_box({5, 3}, {.transform = {anywhere(), float(i % 2)}}).value();
  ExploredMap all = ExploredMap::create({{0, 0}, {125, 130}}, 0.6F).value();
  ExploredMap alone = all;
  std::vector<std::uint8_t> most = ExploredData::of(&all)->cells;
  for (int i = 0; i < 80; ++i) {
    const VisibilityQuery viewer{.eye = anywhere(), .range = 45, .range_softness = i % 4 == 0 ? 0.3F : 0};
    all.reveal(world, viewer).value();
    alone.clear();
    alone.reveal(world, viewer).value();
    for (std::size_t at = 0; at < most.size(); ++at)
      most[at] = std::max(most[at], ExploredData::of(&alone)->cells[at]);
    ASSERT_EQ(ExploredData::of(&all)->cells, most) << i;
  }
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

TEST(ExploredMap, IsRestoredAsItWasSaved) {
  const ExploredMap map = half_explored();
  const ExploredMap restored = ExploredMap::restore(map.save()).value();
  for (int y = -2; y < 64; ++y) {
    for (int x = -14; x < 104; ++x) ASSERT_EQ(restored.explored_at({x, y}), map.explored_at({x, y}));
  }
  EXPECT_EQ(ExploredMap::restore(ExploredMap().save()).value().explored_at({0, 0}), 0);
}

TEST(ExploredMap, ReadsAndWritesVersionOne) {
  // At (1, 2), with 3 by 1 cells of size 4: two explored and one not.
  const std::vector<std::uint8_t> saved{'S', 'L', 'X', 'M',  1, 0,   0,    0,    0,  0,   0x80, 0x3f,
                                        0,   0,   0,   0x40, 0, 0,   0x80, 0x40, 3,  0,   0,    0,
                                        1,   0,   0,   0,    2, 255, 1,    0,    17, 194, 237,  254};
  const ExploredMap map = ExploredMap::restore(saved).value();
  EXPECT_EQ(map.explored_at({7, 4}), 1);
  EXPECT_EQ(map.explored_at({11, 4}), 0);
  EXPECT_EQ(map.save(), saved);
}

TEST(ExploredMap, RefusesDamagedBytes) {
  const std::vector<std::uint8_t> saved = half_explored().save();
  for (std::size_t i = 0; i < saved.size(); ++i) {
    EXPECT_FALSE(ExploredMap::restore(std::span(saved).first(i))) << i;
    std::vector<std::uint8_t> changed = saved;
    changed[i] ^= 0x10;
    const auto restored = ExploredMap::restore(changed);
    ASSERT_FALSE(restored) << i;
    EXPECT_EQ(restored.error().code, i / 4 == 1 ? ErrorCode::unsupported : ErrorCode::bad_file);
  }
}

TEST(ExploredMap, RefusesBadInput) {
  EXPECT_EQ(ExploredMap::create({{0, 0}, {8193, 1}}, 1).error().code, ErrorCode::too_large);
  EXPECT_EQ(ExploredMap::create({{0, 0}, {1, 1}}, 0).error().code, ErrorCode::bad_argument);
  EXPECT_EQ(ExploredMap::create({{0, 0}, {1, 0}}, 1).error().code, ErrorCode::bad_argument);
  EXPECT_EQ(ExploredMap::create({{0, 0}, {1e9F, 1}}, 1).error().code, ErrorCode::bad_coordinate);
  EXPECT_EQ(half_explored().reveal({}, {.range = -1}).error().message, "range must be 0 or more");
}

}  // namespace
}  // namespace sightline::testing
