#include <sightline/visibility.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_shapes() {
  Room room;
  World& world = room.world;
  const ShapeOptions options{.transform = {.position = {2, 8}},
                             .bottom = 1,
                             .top = 2,
                             .material = ShapeMaterial::glass,
                             .color = {1, 0, 0},
                             .emission = {0, 0, 0}};
  const ShapeId pane = world.add_box({1, 1}, options).value();
  CHECK(world.covers(pane, {2, 8}) && !world.covers(pane, {5, 5}));
  CHECK(ShapeOptions().top == unlimited_height && ShapeOptions().material == ShapeMaterial::opaque);

  const Revision before = world.revision();
  CHECK(world.set_color(room.box, {0, 1, 0}) && world.set_emission(room.box, {2, 2, 2}));
  std::vector<WorldChange> changes;
  CHECK(world.changes_since(before, changes) && !changes.empty());
  for (const WorldChange& change : changes) CHECK(!change.structural && change.area.min.x <= 4);
  CHECK(world.set_material(pane, ShapeMaterial::body) && !world.set_heights(pane, 2, 1));

  const WorldSummary summary = world.summary();
  CHECK(summary.bounds.max.x >= 10 && summary.highest_top >= 2);
  CHECK(summary.endless == 2 && summary.raised == 1 && summary.emitting == 1);
  std::vector<ShapeId> solids;
  world.solids_in({{3.5F, 3.5F}, {5, 5}}, solids, Filter());
  CHECK(solids == std::vector{room.box});
}

void use_queries() {
  Room room;
  World& world = room.world;
  CHECK(world.set_heights(room.box, 0, 2));
  CHECK(!world.line_of_sight({2, 5}, {8, 5}) && world.line_of_sight({2, 5}, {8, 5}, {.height = 2}));
  CHECK(world.line_of_sight_3d({2, 5, 3}, {8, 5, 3}) && !world.line_of_sight_3d({2, 5, 3}, {8, 5, 0}, {}));

  VisibilityPolygon seen;
  const VisibilityQuery query{
      .eye = {2, 5}, .height = 1, .range_softness = 0.5F, .taller_than = 1.5F, .bodies = false};
  CHECK(world.visibility(query, seen) && close_to(seen.area(), 70) && world.is_seen(room.box, seen));

  const RayQuery ray{.eye = {2, 5}, .direction = {1, 0}, .height = 1};
  std::vector<RayHit> hits;
  CHECK(world.raycast_all(ray, hits) && hits.size() >= 2 && hits.front().shape == room.box);
  const RayHit stop = world.circle_cast(ray, 0.5F).value();
  CHECK(close_to(stop.distance, 1.5, 1e-3) && close_to(stop.clear_point.x, 3.5, 1e-3));
  CHECK(close_to(world.push_clear({0.5F, 5}, 1, Filter()).value().x, 1, 1e-3));
}

}  // namespace

void use_heights() {
  use_shapes();
  use_queries();
}
