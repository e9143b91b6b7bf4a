// One thread's floats for a band of rows.
#pragma once

#include <vector>

#include "lighting/cpu/band_index.hpp"

namespace sightline::detail::lighting {

inline Channels offset(const Channels& channels, std::size_t by) {
  return {channels.red + by, channels.green + by, channels.blue + by};
}

/// The first float that a whole vector can be loaded from quickly. Leave `most_lanes` to spare.
inline float* aligned(std::vector<float>& floats) {
  return floats.data() + (0 - reinterpret_cast<std::uintptr_t>(floats.data()) / sizeof(float)) % most_lanes;
}

class Band {
 public:
  /// Floats in a row for this many pixels.
  static int stride_for(int width) { return (width + most_lanes - 1) / most_lanes * most_lanes + most_lanes; }

  /// Makes room for rows of up to `width` pixels.
  void resize(int width);
  int stride() const { return stride_; }
  Channels light() { return {plane(0), plane(1), plane(2)}; }
  float* sight() { return plane(3); }
  /// How much of each pixel the wall faces see or remember.
  float* known() { return plane(4); }

  void clear_light(const Kernels& kernels, Color ambient);
  void clear_sight();
  /// These take the band to start at row y0.
  void add_light(const Kernels& kernels, const PlacedLight& light, const BandIndex& index, int y0) {
    add(kernels, light, index, y0, this->light());
  }
  void add_viewer(const Kernels& kernels, const PlacedLight& viewer, const BandIndex& index, int y0) {
    add(kernels, viewer, index, y0, {sight(), nullptr, nullptr});
  }

 private:
  void add(const Kernels& kernels, const PlacedLight& light, const BandIndex& index, int y0,
           const Channels& out);
  float* plane(std::size_t number) { return aligned(floats_) + number * stride_ * band_rows; }

  int stride_ = 0;
  std::vector<float> floats_;
  std::vector<float> steps_;
  std::vector<float> values_;
};

}  // namespace sightline::detail::lighting
