// Worlds and queries through the C interface give the answers that C++ gives.
#include <cmath>
#include <tuple>
#include <utility>

#include "c/support.hpp"

namespace sightline::testing {
namespace {

using CWorld = Twins;

void expect_same_hit(const sl_ray_hit& hit, const RayHit& expected) {
  EXPECT_EQ(id_of(hit.shape), expected.shape);
  EXPECT_EQ(hit.wall, expected.wall);
  EXPECT_EQ(point_of(hit.point), expected.point);
  EXPECT_EQ(point_of(hit.normal), expected.normal);
  EXPECT_EQ(hit.distance, expected.distance);
  EXPECT_EQ(glm::ivec2(hit.cell.x, hit.cell.y), expected.cell);
  EXPECT_EQ(point_of(hit.clear_point), expected.clear_point);
}

TEST_F(CWorld, EachFieldOfAVisibilityQueryCounts) {
  sl_visibility_query query = sl_default_visibility_query();
  VisibilityQuery twin;
  double last_area = -1;
  const auto expect_same_and_new = [&](const char* field) {
    SCOPED_TRACE(field);
    ASSERT_OK(sl_visibility(c_world, &query, c_seen));
    world.visibility(twin, seen).value();
    sl_outline outline{};
    ASSERT_OK(sl_polygon_outline(c_seen, &outline));
    ASSERT_EQ(outline.count, std::ssize(seen.vertices()));
    EXPECT_EQ(point_of(outline.eye), seen.eye());
    for (int i = 0; i < outline.count; ++i) {
      const sl_edge& edge = outline.edges[i];
      EXPECT_EQ(point_of(outline.vertices[i]), seen.vertices()[i]);
      EXPECT_EQ((Edge{id_of(edge.shape), edge.wall, EdgeKind(edge.kind)}), seen.edges()[i]);
    }
    double area = 0;
    ASSERT_OK(sl_polygon_area(c_seen, &area));
    EXPECT_EQ(area, seen.area());
    EXPECT_NE(area, std::exchange(last_area, area));
  };
  query.eye = {35, 45};
  twin.eye = {35, 45};
  expect_same_and_new("eye");
  query.range = twin.range = 50;
  expect_same_and_new("range");
  query.arc_tolerance = twin.arc_tolerance = 0.05F;
  expect_same_and_new("arc_tolerance");
  query.cone = twin.cone = 5;
  expect_same_and_new("cone");
  query.direction = twin.direction = 0.3F;
  expect_same_and_new("direction");
  query.mask = twin.mask = 1;
  expect_same_and_new("mask");
  query.height = twin.height = 2;
  expect_same_and_new("height");
  query.taller_than = twin.taller_than = 8;
  expect_same_and_new("taller_than");
  query.bodies = twin.bodies = false;
  expect_same_and_new("bodies");
  query.ignore = &tiles;
  query.ignore_count = 1;
  twin.ignore = id_of(tiles);
  expect_same_and_new("ignore");
}

TEST_F(CWorld, APolygonAnswersQuestions) {
  sl_visibility_query query = sl_default_visibility_query();
  query.eye = {40, 20};
  ASSERT_OK(sl_visibility(c_world, &query, c_seen));
  world.visibility({.eye = {40, 20}}, seen).value();
  sl_rect bounds{};
  EXPECT_OK(sl_polygon_bounds(c_seen, &bounds));
  EXPECT_EQ(Rect(point_of(bounds.min), point_of(bounds.max)), seen.bounds());
  sl_bool answer = 0;
  EXPECT_OK(sl_polygon_contains(c_seen, {60, 20}, &answer));
  EXPECT_TRUE(answer);
  EXPECT_OK(sl_polygon_contains(c_seen, {95, 20}, &answer));
  EXPECT_FALSE(answer);
  EXPECT_OK(sl_is_seen(c_world, pillar, c_seen, &answer));
  EXPECT_TRUE(answer);
  double share = 0;
  EXPECT_OK(sl_polygon_circle_exposure(c_seen, {70, 20}, 2, &share));
  EXPECT_NEAR(share, 0.5, 1e-6);
  EXPECT_OK(sl_polygon_box_exposure(c_seen, {69, 12}, {4, 2}, 0.5F, &share));
  EXPECT_EQ(share, seen.box_exposure({4, 2}, {{69, 12}, 0.5F}));

  const sl_shape* shapes = nullptr;
  std::int32_t count = 0;
  std::vector<ShapeId> expected;
  seen.seen_shapes(expected);
  ASSERT_OK(sl_polygon_seen_shapes(c_seen, &shapes, &count));
  ASSERT_EQ(count, std::ssize(expected));
  for (int i = 0; i < count; ++i) EXPECT_EQ(id_of(shapes[i]), expected[i]);
}

TEST_F(CWorld, RaysHitTheSameWalls) {
  for (int i = 0; i < 64; ++i) {
    const glm::vec2 direction{std::cos(float(i) * 0.1F), std::sin(float(i) * 0.1F)};
    sl_ray_query query = sl_default_ray_query();
    query.eye = {35, 45};
    query.direction = {direction.x, direction.y};
    query.range = 48;
    query.mask = 1;
    query.height = 2;
    query.ignore_count = 1;
    query.ignore = &guard;
    const RayQuery twin{{35, 45}, direction, 48, 1, id_of(guard), 2};
    sl_ray_hit hit{};
    ASSERT_OK(sl_raycast(c_world, &query, &hit));
    expect_same_hit(hit, world.raycast(twin).value());
    ASSERT_OK(sl_circle_cast(c_world, &query, 2, &hit));
    expect_same_hit(hit, world.circle_cast(twin, 2).value());
    const sl_ray_hit* hits = nullptr;
    std::int32_t count = 0;
    std::vector<RayHit> expected;
    world.raycast_all(twin, expected).value();
    ASSERT_OK(sl_raycast_all(c_world, &query, &hits, &count));
    ASSERT_EQ(count, std::ssize(expected));
    for (int j = 0; j < count; ++j) expect_same_hit(hits[j], expected[j]);
  }
}

TEST_F(CWorld, FiltersChooseTheShapes) {
  const auto is_clear = [&](const sl_filter* filter) {
    sl_bool clear = 0;
    EXPECT_OK(sl_line_of_sight(c_world, {40, 40}, {60, 40}, filter, &clear));
    return clear != 0;
  };
  EXPECT_TRUE(is_clear(nullptr));  // Under the crate.
  sl_filter filter = sl_default_filter();
  filter.height = 2;
  EXPECT_FALSE(is_clear(&filter));
  filter.mask = 2;
  EXPECT_TRUE(is_clear(&filter));
  filter.mask = 1;
  filter.ignore = &crate;
  filter.ignore_count = 1;
  EXPECT_TRUE(is_clear(&filter));

  sl_bool clear = 1;
  EXPECT_OK(sl_line_of_sight_3d(c_world, {40, 40, 0}, {60, 40, 8}, nullptr, &clear));
  EXPECT_FALSE(clear);
  EXPECT_OK(sl_line_of_sight_3d(c_world, {40, 40, 7}, {60, 40, 8}, nullptr, &clear));
  EXPECT_TRUE(clear);
}

TEST_F(CWorld, FindsSolidsAndWalls) {
  sl_shape solid{};
  EXPECT_OK(sl_solid_at(c_world, {72, 12}, nullptr, &solid));
  EXPECT_EQ(id_of(solid), id_of(pillar));
  sl_bool covers = 1;
  EXPECT_OK(sl_covers(c_world, pillar, {80, 18}, &covers));
  EXPECT_FALSE(covers);
  sl_vec2 moved{};
  EXPECT_OK(sl_push_out(c_world, {71, 20}, 2, nullptr, &moved));
  EXPECT_EQ(point_of(moved), world.push_out({71, 20}, 2).value());
  EXPECT_OK(sl_push_clear(c_world, {1, 20}, 2, nullptr, &moved));
  EXPECT_EQ(point_of(moved), world.push_clear({1, 20}, 2).value());

  const sl_wall* walls = nullptr;
  std::int32_t count = 0;
  std::vector<Wall> expected;
  world.walls_in({{20, 25}, {80, 65}}, expected);
  ASSERT_OK(sl_walls_in(c_world, {{20, 25}, {80, 65}}, nullptr, &walls, &count));
  ASSERT_EQ(count, std::ssize(expected));
  for (int i = 0; i < count; ++i) {
    EXPECT_EQ(point_of(walls[i].segment.from), expected[i].segment.from);
    EXPECT_EQ(point_of(walls[i].segment.to), expected[i].segment.to);
    EXPECT_EQ(id_of(walls[i].shape), expected[i].shape);
    EXPECT_EQ(walls[i].wall, expected[i].wall);
    EXPECT_EQ(walls[i].solid, expected[i].solid);
    EXPECT_EQ(walls[i].one_way, expected[i].one_way);
  }
  const sl_shape* solids = nullptr;
  ASSERT_OK(sl_solids_in(c_world, {{60, 0}, {100, 20}}, nullptr, &solids, &count));
  ASSERT_EQ(count, 1);
  EXPECT_EQ(id_of(solids[0]), id_of(pillar));
}

TEST_F(CWorld, EditsShowInTheOptionsButNotInACopy) {
  sl_world copy{};
  ASSERT_OK(sl_world_copy(c_world, &copy));
  EXPECT_OK(sl_set_transform(c_world, fence, {1, 2}, 3));
  EXPECT_OK(sl_set_enabled(c_world, fence, 0));
  EXPECT_OK(sl_set_layers(c_world, fence, 12));
  EXPECT_OK(sl_set_user_data(c_world, fence, 1ULL << 50));
  EXPECT_OK(sl_set_heights(c_world, fence, 4, 5));
  EXPECT_OK(sl_set_material(c_world, fence, SL_MATERIAL_GLASS));
  EXPECT_OK(sl_set_color(c_world, fence, {0.1F, 0.2F, 0.3F}));
  EXPECT_OK(sl_set_emission(c_world, fence, {6, 7, 8}));
  sl_shape_options options = sl_default_shape_options();
  ASSERT_OK(sl_get_options(c_world, fence, &options));
  EXPECT_EQ(point_of(options.transform.position), glm::vec2(1, 2));
  EXPECT_EQ(std::tuple(options.transform.rotation, options.bottom, options.top), std::tuple(3, 4, 5));
  EXPECT_EQ(std::tuple(options.enabled, options.one_way, options.layers), std::tuple(0, 1, 12U));
  EXPECT_EQ(options.user_data, 1ULL << 50);
  EXPECT_EQ(options.material, SL_MATERIAL_GLASS);
  EXPECT_EQ(color_of(options.color), Color(0.1F, 0.2F, 0.3F));
  EXPECT_EQ(color_of(options.emission), Color(6, 7, 8));

  sl_bool answer = 0;
  EXPECT_OK(sl_set_tile(c_world, tiles, {1, 0}, 1));
  EXPECT_OK(sl_get_tile(c_world, tiles, {1, 0}, &answer));
  EXPECT_TRUE(answer);
  EXPECT_OK(sl_get_tile(copy, tiles, {1, 0}, &answer));
  EXPECT_FALSE(answer);
  EXPECT_OK(sl_remove(c_world, fence));
  EXPECT_OK(sl_has_shape(copy, fence, &answer));
  EXPECT_TRUE(answer);
  EXPECT_OK(sl_has_shape(c_world, fence, &answer));
  EXPECT_FALSE(answer);
  EXPECT_OK(sl_world_destroy(copy));
}

// The interface passes these on as numbers.
static_assert(SL_COORDINATE_LIMIT == coordinate_limit && SL_UNLIMITED == unlimited_range &&
              SL_FULL_TURN == full_turn && SL_ALL_LAYERS == all_layers);
static_assert(SL_EDGE_SHADOW == int(EdgeKind::shadow) && SL_EDGE_ARC == int(EdgeKind::arc) &&
              SL_EDGE_LIMIT == int(EdgeKind::limit));

}  // namespace
}  // namespace sightline::testing
