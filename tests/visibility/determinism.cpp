// One hash of polygons and ray hits over seeded scenes, which must hold under every compiler, optimisation
// level and processor. Lockstep games depend on it: change it only to correct a wrong answer.
//
// `determinism FILE` also writes each step there, for the tests of other languages to replay.
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <sightline/paths.hpp>
#include <sightline/visibility.hpp>

#include "support/random_scene.hpp"

namespace sightline::testing {
namespace {

constexpr std::uint64_t expected_hash = 0x7cad72ca39b54b35;
/// A second one, for heights and for the queries that the first leaves out.
constexpr std::uint64_t expected_height_hash = 0x0ad6fc45ada0a4f1;

/// And a third for paths.
constexpr std::uint64_t expected_path_hash = 0xaa57096dc228f2dd;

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

std::FILE* script = nullptr;

/// Writes one line: a word and some numbers.
void note(const char* step, const std::vector<double>& numbers) {
  if (script == nullptr) return;
  std::fputs(step, script);
  for (const double number : numbers) std::fprintf(script, " %.17g", number);
  std::fputc('\n', script);
}

void note(const ShapeSpec& spec) {
  const auto note_ring = [](const std::vector<glm::vec2>& ring) {
    std::vector<double> numbers;
    for (const glm::vec2 point : ring) numbers.insert(numbers.end(), {point.x, point.y});
    note("ring", numbers);
  };
  note_ring(spec.points);
  for (const std::vector<glm::vec2>& hole : spec.holes) note_ring(hole);
  const ShapeOptions& options = spec.options;
  const auto whole = [](auto value) { return static_cast<double>(static_cast<int>(value)); };
  std::vector<double> numbers{
      whole(spec.kind),           options.transform.position.x, options.transform.position.y,
      options.transform.rotation, whole(options.layers),        whole(options.enabled),
      whole(options.one_way),     whole(spec.grid.width),       whole(spec.grid.height),
      spec.grid.cell_size.x,      spec.grid.cell_size.y};
  numbers.insert(numbers.end(), spec.tiles.begin(), spec.tiles.end());
  note("add", numbers);
}

void note(const char* step, const VisibilityQuery& query, glm::vec3 target, float unit) {
  const glm::vec2 way = glm::vec2(target) - query.eye;
  note(step,
       {query.eye.x, query.eye.y, query.range, query.direction, query.cone, 1.0 * query.mask, query.height,
        query.taller_than, query.bodies ? 1.0 : 0.0, target.x, target.y, target.z, way.x, way.y, unit});
}

/// One of the shapes, which the steps that follow are about.
ShapeId pick(const std::vector<ShapeId>& shapes, Dice& dice) {
  const int number = dice.between(0, static_cast<int>(shapes.size()) - 1);
  note("pick", {1.0 * number});
  return shapes[number];
}

void edit(World& world, std::vector<ShapeId>& shapes, Dice& dice, SceneDice& scene) {
  const int choice = dice.between(0, 9);
  if (choice < 3 || shapes.empty()) {
    const ShapeSpec spec = scene.shape();
    note(spec);
    if (const Result<ShapeId> added = spec.add_to(world)) shapes.push_back(added.value());
    return;
  }
  // Some of these handles are stale, and most name no grid. Those edits must fail alike everywhere.
  const ShapeId shape = pick(shapes, dice);
  const int value = choice == 4 ? static_cast<int>(dice.one_in(2)) : choice == 5 ? dice.between(0, 1) : 0;
  const Transform transform = choice > 6 ? scene.transform() : Transform();
  note("edit", {1.0 * choice, 1.0 * value, transform.position.x, transform.position.y, transform.rotation});
  if (choice == 3) world.remove(shape);
  if (choice == 4) world.set_enabled(shape, value != 0);
  if (choice == 5) world.set_tile(shape, {0, value}, true);
  if (choice == 6) world.optimize();
  if (choice > 6) world.set_transform(shape, transform);
}

void ask(const World& world, SceneDice& scene, VisibilityPolygon& seen, Hash& hash) {
  const VisibilityQuery query = scene.query();
  world.visibility(query, seen).value();
  for (const glm::vec2 vertex : seen.vertices()) hash.add_point(vertex);
  for (const Edge& edge : seen.edges())
    hash.add_wall(edge.shape, edge.wall << 2 | static_cast<std::uint32_t>(edge.kind));
  const glm::vec2 target = scene.eye();
  note("ask", query, {target, 0}, scene.unit());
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
    note("world", {3 * scene.unit(), 3.0 + seed % 9, 0});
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
  const float target_height = scene.height();
  note("ask_by_height", query, {target, target_height}, scene.unit());
  const Filter filter{.mask = query.mask, .height = query.height};
  hash.add(world.line_of_sight(query.eye, target, filter) ? 1 : 0);
  hash.add(world.line_of_sight_3d({query.eye, query.height}, {target, target_height}, filter) ? 1 : 0);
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
    note("world", {3 * scene.unit(), 3.0 + seed % 9, 1});
    for (int step = 0; step < 60; ++step) {
      edit(world, shapes, dice, scene);
      const ShapeId shape = pick(shapes, dice);
      ShapeOptions options;
      scene.raise(options);
      note("raise", {options.bottom, options.top, 1.0 * static_cast<int>(options.material)});
      world.set_heights(shape, options.bottom, options.top);
      world.set_material(shape, options.material);
      ask_by_height(world, shape, scene, seen, hash);
    }
  }
  return hash.value();
}

std::uint64_t hash_paths() {
  Hash hash;
  Path path;
  const auto add_path = [&](const Result<void>& found) {
    hash.add_real(found ? path.length : -1);
    for (const glm::vec2 point : path.points) hash.add_point(point);
  };
  for (int seed = 0; seed < 4 * terrain_count; ++seed) {
    Dice dice(seed);
    SceneDice scene(dice, static_cast<Terrain>(seed % terrain_count));
    World world;
    PathFinder finder;
    std::vector<ShapeId> shapes{world.add_circle(scene.unit(), {}, 3 + seed % 9).value()};
    note("world", {scene.unit(), 3.0 + seed % 9, 1});
    for (int step = 0; step < 24; ++step) {
      edit(world, shapes, dice, scene);
      const PathQuery query{
          .from = scene.eye(), .radius = step % 2 == 0 ? 0 : scene.unit() / 4, .nearest = true};
      const glm::vec2 other = scene.eye();
      note("walk", {query.from.x, query.from.y, query.radius, other.x, other.y});
      add_path(finder.find(world, query, other, path));
      add_path(finder.find_cover(world, query, {other}, path));
    }
  }
  return hash.value();
}

}  // namespace
}  // namespace sightline::testing

int main(int count, char** arguments) {
  using namespace sightline::testing;
  if (count > 1) script = std::fopen(arguments[1], "w");
  const auto holds = [](const char* title, std::uint64_t hash, std::uint64_t expected) {
    std::printf("%s 0x%016" PRIx64 ", expected 0x%016" PRIx64 "\n", title, hash, expected);
    note("hash", {static_cast<double>(expected >> 32), static_cast<double>(expected & 0xffffffff)});
    return hash == expected;
  };
  const bool flat_holds = holds("hash", hash_all(), expected_hash);
  const bool both_hold = holds("with heights", hash_heights(), expected_height_hash) && flat_holds;
  const bool all_hold = holds("paths", hash_paths(), expected_path_hash) && both_hold;
  return all_hold && (count == 1 || (script != nullptr && std::fclose(script) == 0)) ? 0 : 1;
}
