// Sorts a prepared frame into bands, and shares those out over the game's threads.
#include <atomic>

#include "lighting/cpu/band.hpp"
#include "lighting/frame/back_end.hpp"

#define SIGHTLINE_KERNELS "lighting/cpu/passes.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

struct Rasterizer::Memory {
  /// Calls `work(band)` down a picture.
  template <class Work>
  void for_each_band(const ParallelFor& parallel_for, int width, int height, const Work& work) {
    const std::size_t count = (height + band_rows - 1) / band_rows;
    const std::ptrdiff_t plane = Band::columns_for(width) * band_rows;
    // A band of another width would find sight where it needs zeros.
    if (std::exchange(last_plane, plane) != plane) bands.clear();
    grow(bands, task_count(parallel_for, count));
    for (std::vector<float>& floats : bands) floats.resize(6 * plane + most_lanes);
    // Taking the first memory that is free keeps only as many bands in the cache as there are threads.
    std::atomic<std::uint32_t> busy = 0;
    for_each_item(parallel_for, count, [&](std::size_t item, std::size_t /*task*/) {
      std::uint32_t taken = busy.load();
      while (!busy.compare_exchange_weak(taken, taken | (taken + 1))) continue;
      const int own = std::countr_one(taken);
      float* const first = aligned(bands[own]);
      const int y0 = static_cast<int>(item) * band_rows;
      work(Band{first, first + plane, first + 4 * plane, first + 5 * plane, width, y0});
      busy &= ~(1U << own);
    });
  }

  FrameIndex index;
  std::vector<std::vector<float>> bands;
  std::ptrdiff_t last_plane = 0;
  std::vector<float> texels;  // The whole canvas, if it must be scaled to the screen.
};

Rasterizer::Rasterizer() : memory_(std::make_unique<Memory>()) {}
Rasterizer::~Rasterizer() = default;

bool Rasterizer::draw(const PreparedFrame& frame, const Output& output, bool plainly) {
  const ScreenLayout& layout = frame.layout;
  const Canvas& canvas = layout.canvas;
  const auto draw_band = plainly ? baseline::draw_band : SIGHTLINE_FASTEST(draw_band);
  const auto finish = plainly ? baseline::finish : SIGHTLINE_FASTEST(finish);
  FrameIndex& index = memory_->index;
  index.lights.reset(frame.lights, canvas.height);
  index.viewers.reset(frame.viewers, canvas.height);
  index.glow_floor.reset(frame.glow.floor, canvas.height);
  index.glow_edges.reset(frame.glow.edges, canvas.height);
  index.wall_pixels.reset(frame.wall_pixels, canvas.height);
  index.wall_texels.reset(frame.wall_texels, canvas.height);
  index.night_sights.reset(frame.night_sights, canvas.height);
  index.faces.reset(frame.faces.pieces, canvas.height);
  std::vector<float>& texels = memory_->texels;
  const std::ptrdiff_t row_size = 3 * Band::columns_for(canvas.width);
  if (layout.texels) {
    grow(texels, row_size * (canvas.height + band_rows));
    memory_->for_each_band(*frame.threads, canvas.width, canvas.height, [&](const Band& band) {
      draw_band(frame, index, band);
      std::copy_n(band.sums, row_size * band_rows, &texels[row_size * band.y0]);
      std::fill_n(band.sums, row_size * band_rows, 0.0F);
    });
  }
  std::atomic<bool> any_excess = false;
  memory_->for_each_band(*frame.threads, layout.width, layout.height, [&](const Band& band) {
    layout.texels ? SIGHTLINE_FASTEST(read_texels)(frame, texels.data(), band)
                  : draw_band(frame, index, band);
    if (finish(frame, band, output)) any_excess = true;
  });
  return any_excess;
}

}  // namespace sightline::detail::lighting
