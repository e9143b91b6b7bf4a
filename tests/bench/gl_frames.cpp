// The games' frames on `gl`, with what each asks of the GPU. Under GALLIUM_NOOP=1, Mesa's driver does
// nothing, which leaves the time that a game with a GPU pays on its own thread.
#include <benchmark/benchmark.h>

#include "bench/player.hpp"
#include "lighting/frame/back_end.hpp"
#include "render/gl_traffic.hpp"
#include "render/rig.hpp"

namespace sightline::testing {
namespace {

/// How many casters the floor's grids list for a pixel, over all the lights, on average. A shader stops
/// sooner once the pixel is dark.
double casters_for_each_pixel(LightField& field, const Stage& stage) {
  using namespace detail::lighting;
  FramePreparer preparer(ShadowForm::tables, {});
  const PreparedFrame& frame =
      *preparer.prepare(field, lay_out(stage.frame(), stage.size, {1, 1}).value()).value();
  double listed = 0;
  for (const PlacedLight& light : frame.lights) {
    if (!light.has_casters) continue;
    const auto grid = std::bit_cast<std::array<float, 4>>(light.table->texels[1]);
    const PixelBox& box = light.lamp.box;
    for (int y = box.y0; y < box.y1; ++y) {
      for (int x = box.x0; x < box.x1; ++x) {
        const detail::Vec at = frame.layout.canvas.to_world(detail::Vec{x + 0.5, y + 0.5});
        if (light.range > 0 && length(at - light.position) > light.range) continue;
        const detail::Vec point = at - light.table_centre;
        const auto column = static_cast<int>(std::clamp(point.x * grid[0] + grid[2] / 2, 0.0, grid[2] - 1.0));
        const auto row = static_cast<int>(std::clamp(point.y * grid[1] + grid[3] / 2, 0.0, grid[3] - 1.0));
        const int cell =
            (row / 8 * (static_cast<int>(grid[2]) / 8) + column / 8) * 64 + row % 8 * 8 + column % 8;
        std::uint32_t entry = light.table->word(light.table->texels[2][0] + cell);
        for (bool goes_on = entry > GridWriter::dark; goes_on; ++listed)
          goes_on = light.table->word(entry++) % 2 != 0;
      }
    }
  }
  return listed / (stage.size.x * stage.size.y);
}

void gl_frame(benchmark::State& state, const Workload& workload) {
  Player player(workload);
  Rig rig({"", Backend::gl, Driver::opengl}, player.game.stage.size);
  auto renderer = GlLightRenderer::create(GlTraffic::loader).value();
  const auto draw = [&](LightField& field) {
    renderer.draw(field).value();
    rig.finish();
  };
  player.play(draw);
  GlTraffic::so_far() = {};
  for ([[maybe_unused]] auto iteration : state) player.play(draw);
  const GlTraffic& traffic = GlTraffic::so_far();
  const auto frames = static_cast<double>(state.iterations());
  state.counters["draws"] = traffic.draws / frames;
  state.counters["upload_kB"] =
      static_cast<double>(traffic.table_bytes + traffic.other_bytes) / 1000 / frames;
  state.counters["casters"] = casters_for_each_pixel(player.field, player.game.stage);
}

[[maybe_unused]] const bool registered = [] {
  for (const Workload& workload : workloads) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
    auto* const run =
        benchmark::RegisterBenchmark((std::string("gl_frame/") + workload.name).c_str(), gl_frame, workload);
    run->Iterations(std::getenv("GALLIUM_NOOP") != nullptr ? 100 : 4)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace sightline::testing
