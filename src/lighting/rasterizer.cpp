#include "lighting/rasterizer.hpp"

#include <atomic>
#include <bit>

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

/// Calls `work(band, first row, rows)` down a picture.
template <class Work>
void Rasterizer::for_each_band(int rows, int width, const Work& work) {
  const std::size_t count = (rows + band_rows - 1) / band_rows;
  grow(bands_, task_count(parallel_for_, count));
  for (Band& band : bands_) band.resize(width);
  // Taking the first band that is free keeps only as many in the cache as there are threads.
  std::atomic<std::uint32_t> busy = 0;
  for_each_item(parallel_for_, count, [&](std::size_t item, std::size_t /*task*/) {
    std::uint32_t taken = busy.load();
    while (!busy.compare_exchange_weak(taken, taken | (taken + 1))) continue;
    const int own = std::countr_one(taken);
    const int y0 = static_cast<int>(item) * band_rows;
    work(bands_[own], y0, std::min(band_rows, rows - y0));
    busy &= ~(1U << own);
  });
}

void Rasterizer::light_floor(Band& band, const Frame& frame, const Canvas& canvas, int y0) const {
  const LightingSettings& settings = frame.settings;
  band.clear_light(kernels_, settings.ambient);
  if (!frame.viewers.empty()) band.clear_sight();
  for (const Emitter* emitter : front_end_.drawn()) band.add(kernels_, *emitter, y0);
  if (frame.viewers.empty()) return;
  const float unexplored[3] = {settings.unexplored.x, settings.unexplored.y, settings.unexplored.z};
  const float remembered[3] = {settings.remembered.x, settings.remembered.y, settings.remembered.z};
  for (int row = 0; row < band_rows; ++row) {
    kernels_.hide(offset(band.light(), row * band.stride()), band.sight() + row * band.stride(), canvas.width,
                  explored_.grid(), path_of_row(explored_.from_canvas, y0 + row), unexplored, remembered);
  }
}

bool Rasterizer::draw(const World& world, const Frame& frame, const View& view, const Output& output) {
  const Canvas& canvas = view.canvas;
  front_end_.prepare(world, frame, canvas, parallel_for_);
  face_cache_.place_all(world, frame, canvas, parallel_for_, faces_);
  explored_.fill(frame.viewers.empty() ? nullptr : frame.explored, canvas);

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
    if (write_row(kernels_, row, y, view.width, frame.settings.dither, output)) any_excess = true;
  };
  const Channels texels = view.texels ? whole_canvas(texels_) : Channels{};
  const auto finish = [&](Band& band, int y0, int rows) {
    if (view.texels) return copy_rows(band.light(), from_row(texels, y0), rows * stride);
    for (int y = std::max(y0, view.margin); y < std::min(y0 + rows, view.margin + view.height); ++y) {
      write(offset(from_row(band.light(), y - y0), view.margin), y - view.margin);
    }
  };

  const Channels floor = faces_.empty() ? Channels{} : whole_canvas(floor_);
  for_each_band(canvas.height, canvas.width, [&](Band& band, int y0, int rows) {
    light_floor(band, frame, canvas, y0);
    if (faces_.empty()) return finish(band, y0, rows);
    copy_rows(band.light(), from_row(floor, y0), rows * stride);
  });
  if (!faces_.empty()) {
    for_each_band(canvas.height, canvas.width, [&](Band& band, int y0, int rows) {
      copy_rows(from_row(floor, y0), band.light(), rows * stride);
      for (const PlacedFace& face : faces_) {
        if (face.box.y1 <= y0 || face.box.y0 >= y0 + rows) continue;
        kernels_.light_face(face, {floor, stride, canvas.width, canvas.height}, y0, band.light());
      }
      finish(band, y0, rows);
    });
  }
  if (view.texels) {
    for_each_band(view.height, view.width, [&](Band& band, int y0, int rows) {
      for (int y = y0; y < y0 + rows; ++y) {
        kernels_.resample({texels, stride, canvas.width, canvas.height},
                          path_of_row(view.screen_to_canvas, y),
                          frame.settings.texel_filter == TexelFilter::linear, view.width, band.light());
        write(band.light(), y);
      }
    });
  }
  return any_excess;
}

}  // namespace sightline::detail::lighting
