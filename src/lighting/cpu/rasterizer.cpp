// Sorts a prepared frame into bands, and shares those out over the game's threads.
#include <atomic>

#include "lighting/cpu/band.hpp"
#include "lighting/frame/back_end.hpp"

#define SIGHTLINE_KERNELS "lighting/cpu/passes.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

struct Rasterizer::Memory {
  /// Calls `work(band)` down a picture, for the bands that hold any rows from `first_row` on.
  template <class Work>
  void for_each_band(const ParallelFor& parallel_for, int width, int first_row, int height,
                     const Work& work) {
    const std::size_t count = (height + band_rows - 1) / band_rows - first_row / band_rows;
    const std::ptrdiff_t plane = Band::columns_for(width) * band_rows;
    // A band of another width would find sight where it needs zeros.
    if (std::exchange(last_plane, plane) != plane) bands.clear();
    grow(bands, task_count(parallel_for, count));
    for (std::vector<float>& floats : bands) floats.resize(12 * plane + most_lanes);
    // Taking the first memory that is free keeps only as many bands in the cache as there are threads.
    std::atomic<std::uint32_t> busy = 0;
    for_each_item(parallel_for, count, [&](std::size_t item, std::size_t /*task*/) {
      std::uint32_t taken = busy.load();
      while (!busy.compare_exchange_weak(taken, taken | (taken + 1))) continue;
      const int own = std::countr_one(taken);
      float* const first = aligned(bands[own]);
      const int y0 = (static_cast<int>(item) + first_row / band_rows) * band_rows;
      work(Band{first, first + plane, first + 4 * plane, first + 5 * plane, first + 6 * plane,
                first + 9 * plane, width, y0});
      busy &= ~(1U << own);
    });
  }

  FrameIndex index;
  std::vector<std::vector<float>> bands;
  std::ptrdiff_t last_plane = 0;
  std::array<std::vector<float>, 2>
      texels;  // The whole canvas's light and air, if it must be scaled to the screen.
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
  auto& texels = memory_->texels;
  const int layers = frame.has_air() ? 2 : 1;
  const std::ptrdiff_t row_size = 3 * Band::columns_for(canvas.width);
  if (layout.texels) {
    for (int i = 0; i < layers; ++i) grow(texels[i], row_size * (canvas.height + band_rows));
    memory_->for_each_band(*frame.threads, canvas.width, 0, canvas.height, [&](const Band& band) {
      draw_band(frame, index, band);
      for (int i = 0; i < layers; ++i) {
        float* const sums = i == 0 ? band.sums : band.extra;
        std::copy_n(sums, band.sum_count(), &texels[i][row_size * band.y0]);
        std::fill_n(sums, band.sum_count(), 0.0F);
      }
    });
  }
  std::atomic<bool> any_excess = false;
  memory_->for_each_band(*frame.threads, layout.width, 0, layout.height, [&](const Band& band) {
    if (!layout.texels) draw_band(frame, index, band);
    for (int i = 0; i < layers && layout.texels; ++i)
      SIGHTLINE_FASTEST(read_texels)(frame, texels[i].data(), i == 0 ? band : band.into(band.extra));
    if (finish(frame, band, output)) any_excess = true;
  });
  return any_excess;
}

void Rasterizer::draw_air(const PreparedFrame& frame, int first_row, int end_row, float* out,
                          std::ptrdiff_t stride) {
  const Canvas& canvas = frame.layout.canvas;
  FrameIndex& index = memory_->index;
  index.lights.reset(frame.lights, canvas.height);
  index.glow_floor.reset({}, canvas.height);
  memory_->for_each_band(*frame.threads, canvas.width, first_row, end_row, [&](const Band& band) {
    SIGHTLINE_FASTEST(draw_lights)(frame, index, band);
    for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{3} * canvas.width; ++i)
      std::copy_n(band.extra + i * band_rows, band_rows, out + i * stride + band.y0);
    std::fill_n(band.sums, band.sum_count(), 0.0F);
    std::fill_n(band.extra, band.sum_count(), 0.0F);
  });
}

namespace scalar {
#include "lighting/cpu/tone.inl"
}

Color tone_mapped(const LightingSettings& settings, Color lit) {
  float color[3] = {lit.x, lit.y, lit.z};
  scalar::map_tones(settings.tone_mapping, settings.exposure, color);
  return {color[0], color[1], color[2]};
}

}  // namespace sightline::detail::lighting
