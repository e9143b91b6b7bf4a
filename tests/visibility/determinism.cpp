// One hash of polygons and ray hits over seeded scenes, which must hold under every compiler, optimisation
// level and processor. Lockstep games depend on it: change it only to correct a wrong answer.
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <sightline/visibility.hpp>

#include "support/random_scene.hpp"

namespace sightline::testing {
namespace {

constexpr std::uint64_t expected_hash = 0x7cad72ca39b54b35;
/// A second one, for heights and for the queries that the first leaves out.
constexpr std::uint64_t expected_height_hash = 0x0ad6fc45ada0a4f1;

class Hash {
 public:
  std::uint64_t value() const { return value_; }

  void add(std::uint64_t bits) {
    value_ = (value_ ^ bits) * 0x9e3779b97f4a7c15;
    value_ ^= value_ >> 31;
  }
  void add_real(double real) { add(std::bit_cast<std::uint64_t>(real)); }
  void add_point(glm::vec2 point) {
    add_real(point.x);
    add_real(point.y);
  }
  void add_wall(ShapeId shape, std::uint32_t wall) {
    add(std::uint64_t{shape.index} << 40 | std::uint64_t{shape.generation} << 24 | wall);
  }

 private:
  std::uint64_t value_ = 1;
};

void edit(World& world, std::vector<ShapeId>& shapes, Dice& dice, SceneDice& scene) {
  const int choice = dice.between(0, 9);
  if (choice < 3 || shapes.empty()) {
    if (const Result<ShapeId> added = scene.shape().add_to(world)) shapes.push_back(added.value());
    return;
  }
  // Some of these handles are stale, and most name no grid. Those edits must fail alike everywhere.
  const ShapeId shape = shapes[dice.between(0, static_cast<int>(shapes.size()) - 1)];
  if (choice == 3) world.remove(shape);
  if (choice == 4) world.set_enabled(shape, dice.one_in(2));
  if (choice == 5) world.set_tile(shape, {0, dice.between(0, 1)}, true);
  if (choice == 6) world.optimize();
  if (choice > 6) world.set_transform(shape, scene.transform());
}

void ask(const World& world, SceneDice& scene, VisibilityPolygon& seen, Hash& hash) {
  const VisibilityQuery query = scene.query();
  world.visibility(query, seen).value();
  for (const glm::vec2 vertex : seen.vertices()) hash.add_point(vertex);
  for (const Edge& edge : seen.edges())
    hash.add_wall(edge.shape, edge.wall << 2 | static_cast<std::uint32_t>(edge.kind));
  const glm::vec2 target = scene.eye();
  hash.add_real(seen.area());
  hash.add_real(seen.circle_exposure(target, scene.unit()));
  hash.add_real(seen.box_exposure({scene.unit(), scene.unit()}, {target, query.direction}));
  hash.add(seen.contains(target) ? 1 : 0);
  hash.add(world.line_of_sight(query.eye, target) ? 1 : 0);
  if (const Result<glm::vec2> clear = world.push_out(target, scene.unit() / 4)) hash.add_point(clear.value());
  if (const Result<RayHit> hit = world.raycast({query.eye, target - query.eye, query.range, query.mask})) {
    hash.add_wall(hit.value().shape, hit.value().wall);
    hash.add_point(hit.value().point);
    hash.add_point(hit.value().normal);
    hash.add_real(hit.value().distance);
  }
}

std::uint64_t hash_all() {
  Hash hash;
  VisibilityPolygon seen;
  for (int seed = 0; seed < 10 * terrain_count; ++seed) {
    Dice dice(seed);
    SceneDice scene(dice, static_cast<Terrain>(seed % terrain_count));
    World world;
    world.add_circle(3 * scene.unit(), {}, 3 + seed % 9).value();
    std::vector<ShapeId> shapes;
    for (int step = 0; step < 60; ++step) {
      edit(world, shapes, dice, scene);
      ask(world, scene, seen, hash);
    }
  }
  return hash.value();
}

void add_hit(const RayHit& hit, Hash& hash) {
  hash.add_wall(hit.shape, hit.wall);
  for (const glm::vec2 point : {hit.point, hit.normal, hit.clear_point}) hash.add_point(point);
  hash.add_real(hit.distance);
}

void ask_by_height(const World& world, ShapeId shape, SceneDice& scene, VisibilityPolygon& seen, Hash& hash) {
  VisibilityQuery query = scene.query();
  scene.raise(query);
  world.visibility(query, seen).value();
  for (const glm::vec2 vertex : seen.vertices()) hash.add_point(vertex);
  hash.add(world.is_seen(shape, seen) ? 1 : 0);
  const glm::vec2 target = scene.eye();
  const Filter filter{.mask = query.mask, .height = query.height};
  hash.add(world.line_of_sight(query.eye, target, filter) ? 1 : 0);
  hash.add(world.line_of_sight_3d({query.eye, query.height}, {target, scene.height()}, filter) ? 1 : 0);
  hash.add_wall(world.solid_at(target, filter), 0);
  if (const Result<glm::vec2> clear = world.push_clear(target, scene.unit() / 4, filter))
    hash.add_point(clear.value());
  const RayQuery ray{query.eye, target - query.eye, query.range, query.mask, {}, query.height};
  std::vector<RayHit> hits;
  if (!world.raycast_all(ray, hits)) return;
  for (const RayHit& hit : hits) add_hit(hit, hash);
  add_hit(world.raycast(ray).value(), hash);
  add_hit(world.circle_cast(ray, scene.unit() / 2).value(), hash);
}

std::uint64_t hash_heights() {
  Hash hash;
  VisibilityPolygon seen;
  for (int seed = 0; seed < 10 * terrain_count; ++seed) {
    Dice dice(seed);
    SceneDice scene(dice, static_cast<Terrain>(seed % terrain_count));
    World world;
    std::vector<ShapeId> shapes{world.add_circle(3 * scene.unit(), {}, 3 + seed % 9).value()};
    for (int step = 0; step < 60; ++step) {
      edit(world, shapes, dice, scene);
      const ShapeId shape = shapes[dice.between(0, static_cast<int>(shapes.size()) - 1)];
      ShapeOptions options;
      scene.raise(options);
      world.set_heights(shape, options.bottom, options.top);
      world.set_material(shape, options.material);
      ask_by_height(world, shape, scene, seen, hash);
    }
  }
  return hash.value();
}

}  // namespace
}  // namespace sightline::testing

int main() {
  const std::uint64_t hash = sightline::testing::hash_all();
  std::printf("hash 0x%016" PRIx64 ", expected 0x%016" PRIx64 "\n", hash, sightline::testing::expected_hash);
  const std::uint64_t height_hash = sightline::testing::hash_heights();
  std::printf("with heights 0x%016" PRIx64 ", expected 0x%016" PRIx64 "\n", height_hash,
              sightline::testing::expected_height_hash);
  return hash == sightline::testing::expected_hash && height_hash == sightline::testing::expected_height_hash
             ? 0
             : 1;
}
