// A frame at 1280x720 with 64 moving lights of range 150 among 2,000 walls: LightRenderer::draw, from
// building the polygons to the multiplied scene.
#include <benchmark/benchmark.h>

#include "lighting/two_threads.hpp"
#include "render/rig.hpp"

namespace sightline::testing {
namespace {

struct Variant {
  float source_radius = 0;
  bool two_threads = false;
  float wall_depth = 0;
};

/// Times `draw()`, after `reset()`, with the lights in a new place each time.
template <class Reset, class Draw>
void time_frames(benchmark::State& state, Stage& stage, const Reset& reset, const Draw& draw) {
  draw();
  int frame = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    move_lights(stage, frame += 7);
    reset();
    state.ResumeTiming();
    draw();
  }
}

void lit_frame(benchmark::State& state, Backend backend, Driver driver, Variant variant) {
  Stage stage = crowd_stage(variant.source_radius);
  stage.settings.wall_depth = variant.wall_depth;
  std::optional<TwoThreads> threads;
  Rig rig({"", backend, driver}, stage.size, variant.two_threads ? threads.emplace().hook() : ParallelFor());
  const auto draw_scene = [&] {
    rig.clear({150, 140, 120});
    rig.finish();
  };
  time_frames(state, stage, draw_scene, [&] {
    rig.draw(stage, {});
    rig.finish();
  });
}

void light_at_point(benchmark::State& state, Variant variant) {
  const Stage stage = crowd_stage(variant.source_radius);
  LightField field;
  field.update(stage.world, stage.frame()).value();
  int i = 0;
  for ([[maybe_unused]] auto iteration : state) {
    i = (i + 7919) % (1280 * 720);
    benchmark::DoNotOptimize(field.light_at(glm::ivec2(i % 1280, i / 1280)).value());
  }
}

void by_the_clock(benchmark::internal::Benchmark* run) { run->UseRealTime()->Unit(benchmark::kMillisecond); }

BENCHMARK_CAPTURE(lit_frame, sdl_hard, Backend::sdl, Driver::software, {})->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, cpu_hard, Backend::cpu, Driver::software, {})->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, cpu_soft, Backend::cpu, Driver::software, {6})->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, cpu_hard_two_threads, Backend::cpu, Driver::software, {0, true})
    ->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, cpu_soft_two_threads, Backend::cpu, Driver::software, {6, true})
    ->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, cpu_hard_lit_walls, Backend::cpu, Driver::software, {0, false, 6})
    ->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, sdl_soft, Backend::sdl, Driver::software, {6})->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, gl_hard, Backend::gl, Driver::opengl, {})->Apply(by_the_clock);
BENCHMARK_CAPTURE(lit_frame, gl_soft, Backend::gl, Driver::opengl, {6})->Apply(by_the_clock);
BENCHMARK_CAPTURE(light_at_point, hard, {});
BENCHMARK_CAPTURE(light_at_point, soft, {6});

}  // namespace
}  // namespace sightline::testing
