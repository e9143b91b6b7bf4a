// One level, built twice: through the C interface and in C++. Every field has a value of its own that is not
// its default, so that one which is dropped or swapped on the way changes an answer.
#pragma once

#include <gtest/gtest.h>
#include <sightline/sightline.h>

#include <array>
#include <sightline/lighting.hpp>

#define ASSERT_OK(call) ASSERT_EQ(call, SL_OK) << sl_error_message()
#define EXPECT_OK(call) EXPECT_EQ(call, SL_OK) << sl_error_message()

namespace sightline::testing {

inline glm::vec2 point_of(sl_vec2 point) { return {point.x, point.y}; }
inline Color color_of(sl_color color) { return {color.r, color.g, color.b}; }
inline ShapeId id_of(sl_shape shape) { return {shape.index, shape.generation}; }

class Twins : public ::testing::Test {
 protected:
  Twins();
  ~Twins() override;

  sl_world c_world{};
  World world;
  // Handles are given out in the same order in both.
  sl_shape room{}, fence{}, pillar{}, crate{}, guard{}, pane{}, tiles{};
  sl_polygon c_seen{};
  VisibilityPolygon seen;
};

/// With a frame that has some of everything.
class LitTwins : public Twins {
 protected:
  LitTwins();
  ~LitTwins() override;

  std::array<sl_vec2, 3> corners{{{0, 0}, {50, 0}, {0, 50}}};
  std::array<sl_light, 2> c_lights{sl_default_light(), sl_default_light()};
  std::array<sl_sun, 2> c_suns{sl_default_sun(), sl_default_sun()};
  std::array<sl_zone, 2> c_zones{sl_default_zone(), sl_default_zone()};
  std::array<sl_visibility_query, 2> c_viewers{sl_default_visibility_query(), sl_default_visibility_query()};
  sl_settings c_settings = sl_default_settings();
  sl_frame c_frame = sl_default_frame();
  sl_light_map c_map{};

  std::array<Light, 2> lights;
  std::array<SunLight, 2> suns;
  std::array<AmbientZone, 2> zones;
  std::array<VisibilityQuery, 2> viewers;
  ExploredMap explored;
  Frame frame;
};

}  // namespace sightline::testing
