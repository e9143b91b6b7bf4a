// Paths on iron-harvest beside Detour, and across one district of towns of two sizes. The argument of the
// first kind is the body's radius in tenths.
#include <benchmark/benchmark.h>

#include <fstream>
#include <sightline/paths.hpp>

#include "bench/detour_ruler.hpp"
#include "support/large_scenes.hpp"
#include "support/test_data.hpp"

namespace sightline::testing {
namespace {

/// The map, with those of its published pairs that both libraries join, in a shuffled order.
struct Course {
  World world = load_map("iron-harvest").world();
  float radius;
  DetourRuler detour;
  std::vector<Segment> pairs;

  explicit Course(float body) : radius(body), detour(world, body) {
    world.optimize();
    std::ifstream file(std::string(std::getenv("SIGHTLINE_TEST_DATA")) + "/maps/iron-harvest.paths");
    PathFinder finder;
    Path path;
    Dice dice(1);
    Segment pair{};
    char comma = 0;
    for (double length = 0; file >> pair.from.x >> comma >> pair.from.y >> comma >> pair.to.x >> comma >>
                            pair.to.y >> comma >> length;) {
      if (!finder.find(world, {pair.from, radius}, pair.to, path) || !path.reaches ||
          !detour.length(pair.from, pair.to))
        continue;
      pairs.insert(pairs.begin() + dice.between(0, static_cast<int>(pairs.size())), pair);
    }
  }
};

/// Times `length_of(pair)` in whole rounds, after one that is not timed.
template <class LengthOf>
void time_each_pair(benchmark::State& state, const std::vector<Segment>& pairs, LengthOf length_of) {
  double sum = 0;
  for (const Segment& pair : pairs) sum += length_of(pair);
  state.counters["pairs"] = static_cast<double>(pairs.size());
  state.counters["mean length"] = sum / static_cast<double>(pairs.size());
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(pairs.size()))) {
    for (const Segment& pair : pairs) benchmark::DoNotOptimize(length_of(pair));
  }
}

auto walker(const World& world, float radius) {
  return [&world, radius, finder = PathFinder(), path = Path()](const Segment& pair) mutable {
    finder.find(world, {pair.from, radius}, pair.to, path);
    return path.length;
  };
}

void time_warm_paths(benchmark::State& state, Course& course) {
  time_each_pair(state, course.pairs, walker(course.world, course.radius));
}

void time_detour_paths(benchmark::State& state, Course& course) {
  time_each_pair(state, course.pairs,
                 [&](const Segment& pair) { return course.detour.length(pair.from, pair.to).value_or(0); });
}

void time_first_paths(benchmark::State& state, Course& course) {
  while (state.KeepRunning()) {
    auto walk = walker(course.world, course.radius);
    for (std::size_t i = 0; i < 100; ++i) benchmark::DoNotOptimize(walk(course.pairs[i]));
  }
}

void time_bake(benchmark::State& state, Course& course) {
  while (state.KeepRunning()) {
    DetourRuler baked(course.world, course.radius);
    benchmark::DoNotOptimize(baked);
  }
}

/// All the boxes move before each path, and that is timed too.
void time_paths_among_boxes(benchmark::State& state, Course& course) {
  std::vector<ShapeId> boxes(50);
  for (ShapeId& box : boxes) box = course.world.add_box({0.5F, 0.5F}).value();
  auto walk = walker(course.world, course.radius);
  float turn = 0;
  time_each_pair(state, course.pairs, [&](const Segment& pair) {
    turn = std::fmod(turn + 0.02F, full_turn);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const glm::vec2 home = course.pairs[i].to;
      course.world.set_transform(boxes[i], {home + 2.0F * glm::vec2(std::cos(turn), std::sin(turn)), turn});
    }
    return walk(pair);
  });
}

void time_district(benchmark::State& state) {
  World world = make_town(static_cast<int>(state.range(0)));
  world.optimize();
  const std::vector<glm::vec2> places = random_points(400, 200);
  std::vector<Segment> pairs;
  for (std::size_t i = 0; i < places.size(); i += 2)
    pairs.push_back({places[i] + 150.0F, places[i + 1] + 150.0F});
  time_each_pair(state, pairs, walker(world, 0.5F));
}

const bool registered = [] {
  const auto add = [](const char* name, void (*run)(benchmark::State&, Course&)) {
    benchmark::RegisterBenchmark(
        name,
        [=](benchmark::State& state) {
          if (!has_test_data())
            return state.SkipWithError("set SIGHTLINE_TEST_DATA to the folder that holds maps/");
          Course course(0.1F * static_cast<float>(state.range(0)));
          run(state, course);
        })
        ->Arg(0)
        ->Arg(5)
        ->Unit(benchmark::kMicrosecond);
  };
  add("path", time_warm_paths);
  add("path_by_detour", time_detour_paths);
  add("path_among_50_boxes", time_paths_among_boxes);
  add("path_first_100", time_first_paths);
  add("path_bake_by_recast", time_bake);
  benchmark::RegisterBenchmark("path_in_town", time_district)
      ->Arg(10000)
      ->Arg(1000000)
      ->Unit(benchmark::kMicrosecond);
  return true;
}();

}  // namespace
}  // namespace sightline::testing
