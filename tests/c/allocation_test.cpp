// A frame through the C interface, which every other language calls, allocates nothing once it is warm.
#include <vector>

#include "c/support.hpp"
#include "support/allocations.hpp"

namespace sightline::testing {
namespace {

using CAllocation = LitTwins;

TEST_F(CAllocation, AWarmedFrameMakesNone) {
  sl_field field{};
  ASSERT_OK(sl_field_create(nullptr, &field));
  std::vector<std::uint8_t> pixels(64 * 48 * 4);
  const sl_vec3 point{10, 12, 3};
  const float start = c_lights[0].position.x;
  const auto allocations_in_a_round = [&] {
    const std::size_t before = allocation_count();
    for (int i = 0; i < 4; ++i) {
      c_lights[0].position.x = start + static_cast<float>(i);
      sl_light_sample sample{};
      EXPECT_OK(sl_field_update(field, c_world, &c_frame));
      EXPECT_OK(sl_light_map_draw_field(c_map, field, {64, 48}, pixels.data(), 64 * 48 * 4, SL_MAP_LIGHT));
      EXPECT_OK(sl_field_sample(field, &point, 1, &sample, 1, 1));
      EXPECT_OK(sl_explored_reveal_lit(c_frame.explored, field, c_viewers.data()));
    }
    return allocation_count() - before;
  };
  EXPECT_GT(allocations_in_a_round(), 0U);
  for (int i = 0; i < 3; ++i) allocations_in_a_round();
  EXPECT_EQ(allocations_in_a_round(), 0U);
  EXPECT_OK(sl_field_destroy(field));
}

}  // namespace
}  // namespace sightline::testing
