// The passes on the CPU: from a prepared frame to rows of floats, and then to pixels.
#include <atomic>
#include <bit>

#include "lighting/cpu/band.hpp"
#include "lighting/cpu/face_pass.hpp"
#include "lighting/cpu/glow_pass.hpp"
#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {
namespace {

RowPath path_of_row(const Affine& to_grid, int y) {
  const Vec start = to_grid(Vec{0.5, y + 0.5});
  return {static_cast<float>(start.x), static_cast<float>(start.y), static_cast<float>(to_grid.x.x),
          static_cast<float>(to_grid.x.y)};
}

/// Bayer's 8 by 8 ordered dither, as in shaders/composite.frag.
float dither_threshold(int x, int y) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit) rank = rank * 4 + ((x ^ y) >> bit & 1) * 2 + (y >> bit & 1);
  return (static_cast<float>(rank) + 0.5F) / 64;
}

/// Returns whether there is any excess.
bool write_row(const Kernels& kernels, Channels row, int y, int width, bool dither, const Output& output) {
  if (output.floats != nullptr) {
    float* out = output.floats + y * output.stride * 4;
    for (int x = 0; x < width; ++x) {
      for (float value : {row.red[x], row.green[x], row.blue[x], 1.0F}) *out++ = value;
    }
    return false;
  }
  float thresholds[most_lanes];
  for (int x = 0; x < most_lanes; ++x) thresholds[x] = dither ? dither_threshold(x, y) : 0.5F;
  const Packing packing{thresholds, output.most};
  if (output.blue_lowest) std::swap(row.red, row.blue);
  (output.multiply ? kernels.multiply : kernels.pack)(row, width, packing, output.pixels + y * output.stride);
  return output.excess != nullptr &&
         kernels.pack_excess(row, width, packing, output.excess + y * output.stride);
}

void copy_rows(const Channels& from, const Channels& to, std::size_t floats) {
  std::copy_n(from.red, floats, to.red);
  std::copy_n(from.green, floats, to.green);
  std::copy_n(from.blue, floats, to.blue);
}

}  // namespace

class Rasterizer::Passes {
 public:
  explicit Passes(const Kernels& kernels) : kernels_(kernels) {}

  bool draw(const PreparedFrame& frame, const Output& output);

 private:
  template <class Work>
  void for_each_band(int rows, int width, const Work& work);

  // Each of these works on the band that starts at row y0.
  void add_lights(const PreparedFrame& frame, Band& band, int y0) const;
  void add_viewers(Band& band, int y0) const;
  void light_faces(const PreparedFrame& frame, Band& band, int y0) const;
  void add_zones(const PreparedFrame& frame, Band& band, int y0) const;
  void hide_unseen(const PreparedFrame& frame, Band& band, int y0) const;

  const ParallelFor* parallel_for_ = nullptr;
  const Kernels& kernels_;
  BandIndex lights_;
  BandIndex viewers_;
  GlowPass glow_;
  FacePass faces_;
  std::vector<Band> bands_;
  std::vector<float> texels_;  // The whole canvas, if it must be scaled to the screen.
};

/// Calls `work(band, first row, rows)` down a picture.
template <class Work>
void Rasterizer::Passes::for_each_band(int rows, int width, const Work& work) {
  const std::size_t count = (rows + band_rows - 1) / band_rows;
  grow(bands_, task_count(*parallel_for_, count));
  for (Band& band : bands_) band.resize(width);
  // Taking the first band that is free keeps only as many in the cache as there are threads.
  std::atomic<std::uint32_t> busy = 0;
  for_each_item(*parallel_for_, count, [&](std::size_t item, std::size_t /*task*/) {
    std::uint32_t taken = busy.load();
    while (!busy.compare_exchange_weak(taken, taken | (taken + 1))) continue;
    const int own = std::countr_one(taken);
    const int y0 = static_cast<int>(item) * band_rows;
    work(bands_[own], y0, std::min(band_rows, rows - y0));
    busy &= ~(1U << own);
  });
}

/// This is draw_ambient too, so that each pixel is written once.
void Rasterizer::Passes::add_lights(const PreparedFrame& frame, Band& band, int y0) const {
  band.draw_lights(kernels_, frame.settings.ambient, lights_, y0);
}

void Rasterizer::Passes::add_zones(const PreparedFrame& frame, Band& band, int y0) const {
  kernels_.add_tiles(*frame.zones, y0, band.stride(), band.light());
}

void Rasterizer::Passes::add_viewers(Band& band, int y0) const { band.draw_sight(kernels_, viewers_, y0); }

void Rasterizer::Passes::light_faces(const PreparedFrame& frame, Band& band, int y0) const {
  faces_.draw({band.light(), band.sight(), band.known(), band.stride(), y0, frame.settings.ambient});
}

void Rasterizer::Passes::hide_unseen(const PreparedFrame& frame, Band& band, int y0) const {
  const bool faces_know = frame.faces.has_memory && faces_.touches(y0);
  const LightingSettings& settings = frame.settings;
  const float unexplored[3] = {settings.unexplored.x, settings.unexplored.y, settings.unexplored.z};
  const float remembered[3] = {settings.remembered.x, settings.remembered.y, settings.remembered.z};
  RowPath paths[band_rows];
  for (int row = 0; row < band_rows; ++row) paths[row] = path_of_row(frame.explored.from_canvas, y0 + row);
  kernels_.hide(band.light(), band.sight(), faces_know ? band.known() : nullptr, band.stride(),
                frame.layout.canvas.width, frame.explored, paths, unexplored, remembered);
}

bool Rasterizer::Passes::draw(const PreparedFrame& frame, const Output& output) {
  const ScreenLayout& layout = frame.layout;
  const Canvas& canvas = layout.canvas;
  parallel_for_ = frame.threads;
  lights_.reset(frame.lights, layout.texels, *parallel_for_);
  viewers_.reset(frame.viewers, layout.texels, *parallel_for_);
  glow_.index(frame.glow, canvas);
  faces_.index(frame.faces, canvas);

  const int stride = Band::stride_for(canvas.width);
  const auto whole_canvas = [&](std::vector<float>& floats) {
    const std::size_t plane = static_cast<std::size_t>(stride) * (canvas.height + 1);
    grow(floats, 3 * plane);
    return Channels{floats.data(), floats.data() + plane, floats.data() + 2 * plane};
  };
  const auto from_row = [&](const Channels& channels, int y) {
    return offset(channels, static_cast<std::size_t>(y) * stride);
  };
  std::atomic<bool> any_excess = false;
  const auto write = [&](const Channels& row, int y) {
    if (write_row(kernels_, row, y, layout.width, frame.settings.dither, output)) any_excess = true;
  };
  const Channels texels = layout.texels ? whole_canvas(texels_) : Channels{};
  const auto finish = [&](Band& band, int y0, int rows) {
    if (layout.texels) return copy_rows(band.light(), from_row(texels, y0), rows * stride);
    for (int row = 0; row < rows; ++row) write(from_row(band.light(), row), y0 + row);
  };

  for_each_band(canvas.height, canvas.width, [&](Band& band, int y0, int rows) {
    glow_.draw(band.columns(y0));
    add_lights(frame, band, y0);
    if (frame.has_viewers) add_viewers(band, y0);
    if (faces_.touches(y0)) light_faces(frame, band, y0);
    if (frame.zones != nullptr) add_zones(frame, band, y0);
    if (frame.has_viewers) hide_unseen(frame, band, y0);
    finish(band, y0, rows);
  });
  if (layout.texels) {
    const FloatGrid grid{texels, stride, canvas.width, canvas.height};
    for_each_band(layout.height, layout.width, [&](Band& band, int y0, int rows) {
      for (int y = y0; y < y0 + rows; ++y) {
        kernels_.resample(grid, path_of_row(layout.screen_to_canvas, y),
                          frame.settings.texel_filter == TexelFilter::linear, layout.width, band.light());
        write(band.light(), y);
      }
    });
  }
  return any_excess;
}

Rasterizer::Rasterizer(const Kernels* kernels)
    : passes_(std::make_unique<Passes>(kernels != nullptr ? *kernels : best_kernels())) {}
Rasterizer::~Rasterizer() = default;

bool Rasterizer::draw(const PreparedFrame& frame, const Output& output) {
  return passes_->draw(frame, output);
}

}  // namespace sightline::detail::lighting
