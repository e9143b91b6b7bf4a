// Saving an explored map, and opening each version.
#include <gtest/gtest.h>

#include <algorithm>
#include <glm/common.hpp>

#include "lighting/half_explored.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

TEST(ExploredMap, IsRestoredAsItWasSaved) {
  const ExploredMap map = half_explored();
  const ExploredMap restored = ExploredMap::restore(map.save()).value();
  for (int y = -2; y < 64; ++y) {
    for (int x = -14; x < 104; ++x) ASSERT_EQ(restored.explored_at({x, y}), map.explored_at({x, y}));
  }
  EXPECT_EQ(restored.save(), map.save());
  EXPECT_EQ(ExploredMap::restore(ExploredMap().save()).value().explored_at({0, 0}), 0);
}

TEST(ExploredMap, ReadsVersionOne) {
  // At (1, 2), with 3 by 1 cells of size 4: two explored and one not.
  const std::vector<std::uint8_t> saved{'S', 'L', 'X', 'M',  1, 0,   0,    0,    0,  0,   0x80, 0x3f,
                                        0,   0,   0,   0x40, 0, 0,   0x80, 0x40, 3,  0,   0,    0,
                                        1,   0,   0,   0,    2, 255, 1,    0,    17, 194, 237,  254};
  const ExploredMap map = ExploredMap::restore(saved).value();
  EXPECT_EQ(map.explored_at({7, 4}), 1);
  EXPECT_EQ(map.explored_at({11, 4}), 0);
}

std::vector<std::uint8_t> with_hash(std::vector<std::uint8_t> bytes) {
  std::uint32_t hash = 2166136261U;
  for (const std::uint8_t byte : bytes) hash = (hash ^ byte) * 16777619U;
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::uint8_t>(hash >> shift));
  return bytes;
}

TEST(ExploredMap, OpensVersionOneWholeAndGoesOnFromIt) {
  // At (1, 2), with 50 by 37 cells of size 4.
  std::vector<std::uint8_t> saved{'S', 'L',  'X', 'M', 1,    0,    0,  0, 0, 0, 0x80, 0x3f, 0, 0,
                                  0,   0x40, 0,   0,   0x80, 0x40, 50, 0, 0, 0, 37,   0,    0, 0};
  Dice dice(4);
  std::vector<int> cells;
  for (int i = 0; i < 50 * 37; ++i) {
    cells.push_back(i % 50 < 20 ? 255 : i % 50 < 40 && dice.one_in(4) ? dice.between(1, 255) : 0);
    saved.insert(saved.end(), {1, static_cast<std::uint8_t>(cells.back())});
  }
  // What releases 1.0 and 1.1 show.
  const auto wanted = [&](glm::vec2 point) {
    const glm::vec2 at = (point - glm::vec2(1, 2)) / 4.0F - 0.5F;
    const glm::ivec2 first = glm::floor(at);
    float sum = 0;
    for (int i = 0; i < 4; ++i) {
      const glm::ivec2 cell = first + glm::ivec2(i % 2, i / 2);
      const glm::vec2 weights = 1.0F - glm::abs(at - glm::vec2(cell));
      if (cell.x >= 0 && cell.y >= 0 && cell.x < 50 && cell.y < 37)
        sum += static_cast<float>(cells[cell.y * 50 + cell.x]) * weights.x * weights.y;
    }
    return std::min(sum * 2 / 255, 1.0F);
  };
  ExploredMap map = ExploredMap::restore(ExploredMap::restore(with_hash(saved)).value().save()).value();
  for (int i = 0; i < 20000; ++i) {
    const glm::vec2 point{dice.fraction() * 220 - 10, dice.fraction() * 170 - 10};
    ASSERT_NEAR(map.explored_at(point), wanted(point), 1e-4) << point.x << " " << point.y;
  }
  World world;
  world.add_loop({{170, 10}, {190, 10}, {190, 50}, {170, 50}}).value();
  map.reveal(world, {.eye = {180, 20}}).value();
  EXPECT_EQ(map.explored_at({189.9F, 30}), 1);
  EXPECT_EQ(map.explored_at({190.1F, 30}), 0);
  EXPECT_EQ(map.explored_at({20, 30}), 1);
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

}  // namespace
}  // namespace sightline::testing
