// Whatever a caller gets wrong, it is told so.
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <thread>

#include "c/monkey.hpp"
#include "c/support.hpp"

namespace sightline::testing {
namespace {

using CErrors = LitTwins;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

::testing::AssertionResult is_refused(sl_status status, sl_status expected, std::string_view words) {
  const std::string_view message = sl_error_message();
  if (status == expected && message.find(words) != std::string_view::npos)
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "status " << status << ": " << message;
}

TEST_F(CErrors, AHandleIsStaleForGood) {
  sl_world first{};
  sl_world second{};
  ASSERT_OK(sl_world_create(&first));
  ASSERT_OK(sl_world_destroy(first));
  EXPECT_TRUE(
      is_refused(sl_world_optimize({first.index, first.generation + 1}), SL_STALE_HANDLE, "sl_world"));
  ASSERT_OK(sl_world_create(&second));
  EXPECT_EQ(second.index, first.index);
  EXPECT_TRUE(is_refused(sl_world_optimize(first), SL_STALE_HANDLE, "sl_world"));
  EXPECT_TRUE(is_refused(sl_world_destroy(first), SL_STALE_HANDLE, "sl_world"));
  EXPECT_TRUE(
      is_refused(sl_polygon_destroy({second.index, second.generation}), SL_STALE_HANDLE, "sl_polygon"));
  EXPECT_TRUE(is_refused(sl_world_optimize({}), SL_STALE_HANDLE, "sl_world"));
  EXPECT_TRUE(is_refused(sl_world_optimize({~0U, 1}), SL_STALE_HANDLE, "sl_world"));
  EXPECT_OK(sl_world_destroy({}));
  EXPECT_OK(sl_world_destroy(second));

  const std::uint8_t* pixels = nullptr;
  ASSERT_OK(sl_texture_destroy(c_lights[1].texture));
  EXPECT_TRUE(is_refused(sl_light_map_draw(c_map, c_world, &c_frame, {8, 8}, &pixels), SL_STALE_HANDLE,
                         "sl_texture"));
  ASSERT_OK(sl_remove(c_world, crate));
  EXPECT_EQ(sl_remove(c_world, crate), SL_STALE_SHAPE);
  sl_bool answer = 0;
  EXPECT_EQ(sl_covers(c_world, crate, {0, 0}, &answer), SL_STALE_SHAPE);
}

TEST_F(CErrors, NullsCountsAndNumbersAreChecked) {
  const sl_vec2 points[] = {{0, 0}, {not_a_number, 1}};
  sl_shape shape{7, 7};
  EXPECT_TRUE(is_refused(sl_world_create(nullptr), SL_BAD_ARGUMENT, "null"));
  EXPECT_TRUE(
      is_refused(sl_add_line(c_world, nullptr, 2, nullptr, &shape), SL_BAD_ARGUMENT, "points is null"));
  EXPECT_TRUE(is_refused(sl_add_line(c_world, points, -1, nullptr, &shape), SL_BAD_ARGUMENT, "negative"));
  EXPECT_TRUE(is_refused(sl_add_line(c_world, points, 1 << 30, nullptr, &shape), SL_TOO_LARGE, "points"));
  EXPECT_TRUE(is_refused(sl_add_line(c_world, points, 2, nullptr, &shape), SL_BAD_COORDINATE, "point 1"));
  EXPECT_EQ(id_of(shape), (ShapeId{7, 7}));
  EXPECT_TRUE(is_refused(sl_set_material(c_world, crate, 256), SL_BAD_ARGUMENT, "material"));
  EXPECT_TRUE(
      is_refused(sl_visibility(c_world, nullptr, c_seen), SL_BAD_ARGUMENT, "sl_visibility_query is null"));
  sl_bool answer = 0;
  EXPECT_TRUE(is_refused(sl_line_of_sight(c_world, {0, 0}, points[1], nullptr, &answer), SL_BAD_COORDINATE,
                         "target"));
  double share = 0;
  EXPECT_TRUE(is_refused(sl_polygon_circle_exposure(c_seen, {0, 0}, not_a_number, &share), SL_BAD_ARGUMENT,
                         "radius"));
  const std::uint8_t* pixels = nullptr;
  c_lights[1].range = not_a_number;
  EXPECT_TRUE(is_refused(sl_light_map_draw(c_map, c_world, &c_frame, {8, 8}, &pixels), SL_BAD_ARGUMENT,
                         "lights[1].range"));
  const sl_threads no_threads{};
  EXPECT_TRUE(is_refused(sl_light_map_create(&no_threads, &c_map), SL_BAD_ARGUMENT, "parallel_for"));
  sl_gl gl{};
  EXPECT_TRUE(is_refused(sl_gl_create(nullptr, nullptr, &gl), SL_BAD_ARGUMENT, "null"));
  EXPECT_TRUE(is_refused(sl_gl_create([](const char*) { return sl_gl_function(); }, nullptr, &gl),
                         SL_PLATFORM, "context"));
}

// These settings change no light map, so their refusals are what shows that they arrive.
TEST_F(CErrors, ABadSettingIsNamed) {
  const auto refuses = [&](auto field, const char* name) {
    sl_settings settings = sl_default_settings();
    settings.*field = -1;
    c_frame.settings = &settings;
    const std::uint8_t* pixels = nullptr;
    return is_refused(sl_light_map_draw(c_map, c_world, &c_frame, {8, 8}, &pixels), SL_BAD_ARGUMENT, name);
  };
  EXPECT_TRUE(refuses(&sl_settings::tone_mapping, "tone_mapping"));
  EXPECT_TRUE(refuses(&sl_settings::exposure, "exposure"));
}

TEST_F(CErrors, AStructMustHaveItsSize) {
  const sl_visibility_query zeroed{};
  EXPECT_TRUE(is_refused(sl_visibility(c_world, &zeroed, c_seen), SL_BAD_ARGUMENT, "sl_default_"));
  sl_stats stats{};
  EXPECT_TRUE(is_refused(sl_light_map_stats(c_map, &stats), SL_BAD_ARGUMENT, "sl_default_"));
  stats.size = 4096;
  EXPECT_TRUE(is_refused(sl_light_map_stats(c_map, &stats), SL_UNSUPPORTED, "later library"));
  const std::uint8_t* pixels = nullptr;
  c_lights[1].size = 0;
  EXPECT_EQ(sl_light_map_draw(c_map, c_world, &c_frame, {8, 8}, &pixels), SL_BAD_ARGUMENT);
}

// CMakeLists.txt runs all of these tests again, on a library whose structs are longer.
TEST(CGrowth, TheLibraryKnowsOnlyItsOwnFields) {
  std::array<sl_light, 2> room{};
  room[1].size = 77;
  ASSERT_OK(sl_init_light(room.data(), sizeof(sl_light)));
  EXPECT_EQ(room[0].size, sizeof(sl_light));
  EXPECT_EQ(room[1].size, 77U);
  const bool is_later = std::getenv("SIGHTLINE_LATER_LIBRARY") != nullptr;
  EXPECT_EQ(sl_init_light(room.data(), sizeof(sl_light) + 8), is_later ? SL_OK : SL_UNSUPPORTED);
}

TEST_F(CErrors, NoExceptionGetsOut) {
  sl_gl gl{};
  EXPECT_TRUE(
      is_refused(sl_gl_create([](const char*) -> sl_gl_function { throw std::bad_alloc(); }, nullptr, &gl),
                 SL_OUT_OF_MEMORY, "memory"));
  EXPECT_TRUE(is_refused(
      sl_gl_create([](const char*) -> sl_gl_function { throw std::logic_error("no"); }, nullptr, &gl),
      SL_PLATFORM, "exception"));
}

TEST_F(CErrors, ThreadsShareAWorldAndKeepTheirOwnMessages) {
  ASSERT_NE(sl_world_create(nullptr), SL_OK);
  const auto work = [&] {
    std::vector<sl_polygon> polygons(1500);  // More than a page of the table.
    sl_visibility_query query = sl_default_visibility_query();
    query.eye = {40, 20};
    for (sl_polygon& polygon : polygons) ASSERT_OK(sl_polygon_create(&polygon));
    for (std::size_t i = 0; i < polygons.size(); ++i) {
      if (i % 50 == 0) {
        ASSERT_OK(sl_visibility(c_world, &query, polygons[i]));
      }
      ASSERT_OK(sl_polygon_destroy(polygons[i]));
    }
    EXPECT_TRUE(is_refused(sl_polygon_destroy(polygons[0]), SL_STALE_HANDLE, "sl_polygon"));
  };
  std::thread one(work);
  std::thread other(work);
  one.join();
  other.join();
  EXPECT_TRUE(is_refused(SL_OK, SL_OK, "null"));
}

TEST(CMonkey, RandomCallsAreAnsweredOrRefused) {
  const char* wanted = std::getenv("SIGHTLINE_SEEDS");
  const int seeds = wanted != nullptr ? std::atoi(wanted) : 12;
  MonkeyTally total;
  for (int seed = 0; seed < seeds; ++seed) {
    Dice dice(seed);
    const MonkeyTally tally = make_random_calls(dice, 300);
    total.answered += tally.answered;
    total.refused += tally.refused;
  }
  EXPECT_GT(total.answered, seeds * 100);
  EXPECT_GT(total.refused, seeds * 30);
}

}  // namespace
}  // namespace sightline::testing
