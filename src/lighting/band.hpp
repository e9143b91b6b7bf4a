// One thread's floats for a band of rows.
#pragma once

#include <vector>

#include "lighting/front_end.hpp"
#include "lighting/kernels.hpp"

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

  void clear_light(const Kernels& kernels, Color ambient);
  void clear_sight();
  /// Adds a light to `light()`, or a viewer to `sight()`.
  void add(const Kernels& kernels, const Emitter& emitter, int y0);

 private:
  float* plane(std::size_t number) { return aligned(floats_) + number * stride_ * band_rows; }

  int stride_ = 0;
  std::vector<float> floats_;
  std::vector<float> steps_;
  std::vector<float> values_;
};

}  // namespace sightline::detail::lighting
