#include <algorithm>
#include <array>
#include <sightline/polygon.hpp>
#include <sightline/query.hpp>
#include <sightline/shape.hpp>
#include <sightline/world.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

std::size_t wall_count(const World& world) {
  std::vector<Wall> walls;
  world.walls_in({{-100, -100}, {100, 100}}, walls);
  return walls.size();
}

void use_each_shape() {
  const std::vector<glm::vec2> square{{0, 0}, {4, 0}, {4, 4}, {0, 4}};
  const std::vector<std::vector<glm::vec2>> holes{{{1, 1}, {3, 1}, {3, 3}}};
  World world;
  CHECK(world.add_line(square) && world.add_line({0, 0}, {1, 1}) && wall_count(world) == 4);
  CHECK(world.add_loop(square) && world.add_solid(square) && wall_count(world) == 12);
  CHECK(world.add_solid_with_holes(square, holes) && world.add_box({1, 2}) && wall_count(world) == 23);
  CHECK(world.add_circle(1) && world.add_circle(1, {}, 5) && wall_count(world) == 60);
  CHECK(world.add_line({{0, 0}, {1, 0}}) && world.add_loop({{0, 0}, {1, 0}, {0, 1}}));
  CHECK(world.add_solid({{0, 0}, {1, 0}, {0, 1}}, {.layers = 2}) && wall_count(world) == 67);
  CHECK(world.add_line({0, 0}, {0x1p25F, 0}).error().code == ErrorCode::bad_coordinate);

  World tiled;
  const Grid layout{.width = 2, .height = 1, .cell_size = {2, 3}};
  const ShapeId grid = tiled.add_grid(layout, std::array<std::uint8_t, 2>{1, 0}).value();
  CHECK(!tiled.tile(grid, {1, 0}) && tiled.set_tile(grid, {1, 0}, true));
  CHECK(tiled.tile(grid, {1, 0}) && wall_count(tiled) == 4);
  CHECK(tiled.raycast({.eye = {3, -1}, .direction = {0, 1}}).value().cell == glm::ivec2(1, 0));
}

void use_edits() {
  World world;
  CHECK(world.revision() == Revision());
  const ShapeOptions given{.transform = Transform{.position = {1, 2}, .rotation = full_turn / 4},
                           .layers = 2,
                           .user_data = 7,
                           .enabled = true,
                           .one_way = true};
  const ShapeId line = world.add_line({0, 0}, {3, 0}, given).value();
  CHECK(line && !ShapeId() && line != ShapeId() && line == ShapeId{line.index, line.generation});

  std::vector<Wall> walls;
  world.walls_in({{0, 0}, {9, 9}}, walls, Filter{.mask = 2, .ignore = {}});
  const Wall wall = walls.at(0);
  CHECK(wall.segment.to == glm::vec2(1, 5) && wall.shape == line && wall.wall == 0);
  CHECK(!wall.solid && wall.one_way);

  const Revision before = world.revision();
  const World copy = world;
  CHECK(world.set_transform(line, {.position = {2, 2}}) && world.set_layers(line, all_layers));
  CHECK(world.set_user_data(line, 8) && world.set_enabled(line, false));
  CHECK(world.changed_since(before, {{0, 0}, {9, 9}}) && !world.changed_since(before, {{50, 50}, {60, 60}}));
  const ShapeOptions now = world.options(line).value();
  CHECK(now.transform.position.x == 2 && now.layers == 0xffffffff && now.user_data == 8 && !now.enabled);

  CHECK(world.remove(line) && !world.contains(line));
  CHECK(world.remove(line).error().code == ErrorCode::stale_shape);
  world = copy;
  World moved = std::move(world);
  CHECK(moved.options(line).value().user_data == 7);
}

void use_shape_sets() {
  const ShapeId a{.index = 1, .generation = 1};
  const ShapeId b{.index = 2, .generation = 1};
  ShapeSet set = a;
  CHECK(a < b && ShapeSet().empty() && set.contains(a) && !set.contains(b));
  set.insert(b);
  CHECK(set == ShapeSet{a, b} && set == ShapeSet(std::vector{a, b}) && set == ShapeSet(std::array{a, b}));
}

bool has_edge(const VisibilityPolygon& seen, const Edge& edge) {
  return std::count(seen.edges().begin(), seen.edges().end(), edge) > 0;
}

void use_polygons() {
  Room room;
  room.world.optimize();
  VisibilityPolygon seen;
  CHECK(seen.empty() && room.world.visibility({.eye = {2, 5}}, seen));
  CHECK(seen.eye() == glm::vec2(2, 5) && seen.area() == 70 && seen.bounds() == Rect({0, 0}, {10, 10}));
  CHECK(seen.vertices().size() == 8 && seen.vertices()[0] == glm::vec2(4, 6));
  CHECK(has_edge(seen, {.shape = room.box, .wall = 3, .kind = EdgeKind::wall}));
  CHECK(has_edge(seen, {.kind = EdgeKind::shadow}) && seen.contains({8, 8}) && !seen.contains({8, 5}));
  CHECK(close_to(seen.circle_exposure({8, 8}, 0.5F), 0.5));
  CHECK(close_to(seen.box_exposure({0.5F, 0.5F}, {.position = {8, 8}}), 0.5));

  std::vector<glm::vec2> fan;
  std::vector<ShapeId> shapes;
  std::vector<VisibilityPolygon::Span> spans;
  const VisibilityPolygon kept = seen;
  kept.triangle_fan(fan);
  kept.seen_shapes(shapes);
  kept.seen_spans(spans);
  CHECK(fan.size() == 10 && shapes == std::vector{room.walls, room.box} && spans.size() == 6);
  CHECK(spans.at(0).shape == room.walls && spans.at(0).wall == 1 && spans.at(0).segment.to.y == 10);

  const VisibilityQuery torch{.eye = {2, 5},
                              .range = 4,
                              .direction = 0,
                              .cone = 1,
                              .mask = 1,
                              .ignore = room.box,
                              .arc_tolerance = 1e-5F};
  CHECK(room.world.visibility(torch, seen) && close_to(seen.area(), 8, 1e-3));
  CHECK(has_edge(seen, {.kind = EdgeKind::arc}));
  CHECK(World().visibility({.range = unlimited_range}, seen) && has_edge(seen, {.kind = EdgeKind::limit}));
}

void use_questions() {
  const Room room;
  CHECK(!room.world.line_of_sight({2, 5}, {8, 5}));
  CHECK(room.world.line_of_sight({2, 5}, {8, 5}, {.ignore = room.box}));
  const RayQuery ray{.eye = {2, 5}, .direction = {3, 0}, .range = 9, .mask = 1, .ignore = room.walls};
  const RayHit hit = room.world.raycast(ray).value();
  CHECK(hit.shape == room.box && hit.wall == 3 && hit.distance == 2 && hit.cell == glm::ivec2(-1, -1));
  CHECK(hit.point == glm::vec2(4, 5) && hit.normal == glm::vec2(-1, 0));
  CHECK(room.world.solid_at({5, 5}) == room.box && !room.world.solid_at({5, 5}, {.mask = 2}));
  CHECK(close_to(room.world.push_out({4.25F, 5}, 0.5F).value().x, 3.5));
  CHECK(room.world.push_out({5, 5}, 0.5F, {.mask = 2}).value() == glm::vec2(5, 5));
}

}  // namespace

void use_visibility() {
  use_each_shape();
  use_edits();
  use_shape_sets();
  use_polygons();
  use_questions();
}
