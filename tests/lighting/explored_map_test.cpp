#include <gtest/gtest.h>

#include <limits>

#include "lighting/stage.hpp"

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
