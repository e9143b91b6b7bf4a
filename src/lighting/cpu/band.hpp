// One thread's floats for a band of rows.
#pragma once

#include <vector>

#include "lighting/cpu/kernels.hpp"

namespace sightline::detail::lighting {

inline Channels offset(const Channels& channels, std::size_t by) {
  return {channels.red + by, channels.green + by, channels.blue + by};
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
  /// What is put in the sums before `draw_lights` is added to the lights.
  Columns columns(int y0) { return {aligned(steps_), aligned(sums_), y0, stride_, 0}; }

  /// Sets the light to the ambient plus the lights. These take the band to start at row y0.
  void draw_lights(const Kernels& kernels, Color ambient, const BandIndex& lights, int y0);
  /// Sets the sight to the sum of the viewers', which may be above 1.
  void draw_sight(const Kernels& kernels, const BandIndex& viewers, int y0);

 private:
  void add_light(const Kernels& kernels, const Crossings& light, bool exact_sides, int y0);
  bool columns_are_clear() const;
  float* plane(std::size_t number) { return aligned(floats_) + number * stride_ * band_rows; }

  int stride_ = 0;
  std::vector<float> floats_;
  std::vector<float> steps_;
  std::vector<float> sums_;
  std::vector<Crossings> chosen_;
};

}  // namespace sightline::detail::lighting
