#include <array>
#include <sightline/paths.hpp>
#include <sightline/visibility.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_lists(World& world, ShapeId screen) {
  const Rect all({-99, -99}, {99, 99});
  const Revision before = world.revision();
  ShapeOptions options = world.options(screen).value();
  options.color = {1, 0, 0};
  CHECK(world.set_options(screen, options) && world.options(screen).value() == options);
  CHECK(world.changed_since(before, all, ChangeKind::looks));
  for (const ChangeKind kind : {ChangeKind::tint, ChangeKind::floating, ChangeKind::structural})
    CHECK(!world.changed_since(before, all, kind));
  std::vector<WorldChange> changes;
  CHECK(world.changes_since(before, changes) && changes[0].shape == screen &&
        changes[0].kind == ChangeKind::looks);

  std::vector<Wall> walls;
  const auto has_screen = [&] { return walls.size() == 1 && walls[0].winding == 0 && !walls[0].has_moved; };
  world.all_walls_in(all, walls);
  CHECK(has_screen());
  world.lines_in(all, walls);
  CHECK(has_screen());
  world.walls_of(screen, all, walls);
  CHECK(has_screen());
  world.walls_along({{0, 0}, {8, 0}}, 1, walls);
  CHECK(has_screen());
  world.walls_edge_on({4, 20}, all, walls);
  CHECK(has_screen());
  std::vector<ShapeId> endless;
  world.endless_shapes(endless);
  ShapeSet(endless).for_each([&](ShapeId shape) { CHECK(shape == screen); });
  const ShapeExtent extent = world.extent(screen).value();
  CHECK(extent.bounds.max.y == 3 && extent.walls == 1 && !extent.solid && !extent.has_moved &&
        extent.grid.width == 0);
  const WorldSummary summary = world.summary();
  CHECK(summary.walls == 1 && summary.glowing + summary.glass + summary.mist + summary.moved == 0);
}

void use_crowds(const World& world) {
  const std::array<glm::vec2, 2> places{{{8, 0}, {1, 1}}};
  const std::array eyes{
      VisibilityQuery{.night_vision = {1, 1, 1}, .night_range = 5, .for_paths = true, .moved = false}};
  CHECK(eyes[0] != VisibilityQuery());
  std::array<std::uint8_t, 2> seen{};
  std::array<float, 2> lengths{};
  VisibilityPolygon scratch;
  CHECK(world.see_circles(eyes, places, std::array{0.5F}, seen, scratch) && seen[0] < seen[1]);
  CHECK(world.lines_of_sight(std::array{eyes[0].eye}, places, seen, {.mask = 1}) && seen[0] < seen[1]);
  CHECK(world.ray_distances(std::array{eyes[0].eye}, places, 9, lengths, {.mask = 1}) && lengths[0] == 4);
}

void use_paths(const World& world) {
  PathFinder finder(PathFinder::usual_bytes);
  const PathQuery query{
      .from = {0, 0}, .radius = 0, .max_length = 50, .mask = 1, .ignore = {}, .height = 0, .nearest = true};
  Path path;
  CHECK(finder.find(world, query, {8, 0}, path) && path.reaches && path.length == 10 &&
        path.points.size() == 3);
  std::array<PathDistance, 1> way{};
  CHECK(finder.distances(world, query, std::array{glm::vec2(8, 0)}, way));
  CHECK(way[0].reaches && way[0].length == 10 && way[0].next == glm::vec2(4, 3));
  CHECK(PathFinder().find_cover(world, query, {.eye = {-1, 0}}, path) && path.reaches);
  const PathFinder::Stats stats = finder.stats();
  CHECK(stats.kept_bytes > 0 && stats.corners_visited > 0 && stats.polygons_built > 0);
}

}  // namespace

void use_sight_and_paths() {
  World world;
  const ShapeId screen = world.add_line({4, -9}, {4, 3}).value();
  use_lists(world, screen);
  use_crowds(world);
  use_paths(world);
  CHECK(world.add_box({1, 1}, {.material = ShapeMaterial::mist, .color = {0, 1, 1}, .thickness = 2}));
  const glm::vec3 passed = world.transmission({-2, 0, 0}, {2, 0, 0});
  CHECK(passed.x < 0.01F && passed.y == 1);
}
