// The CPU's light map, from a frame to rows of floats and then bytes.
#pragma once

#include "lighting/explored.hpp"
#include "lighting/face_cache.hpp"

namespace sightline::detail::lighting {

/// Where a picture goes: 32-bit pixels, with green in the second lowest byte.
struct Output {
  std::uint32_t* pixels = nullptr;
  std::size_t stride = 0;  ///< In pixels.
  bool blue_lowest = false;
  bool multiply = false;  ///< Multiply the pixels by the light, in place of overwriting them.
  float most = 1;         ///< With `multiply`, the brightest light that counts.
  /// If set, takes `sqrt(light) - 1` where light is above 1, with the same stride.
  std::uint32_t* excess = nullptr;
};

class Rasterizer {
 public:
  explicit Rasterizer(ParallelFor parallel_for, const Kernels& kernels = best_kernels())
      : parallel_for_(std::move(parallel_for)), kernels_(kernels) {}

  /// Fills the view's pixels. The frame must be valid. Returns whether any excess is above 0.
  bool draw(const World& world, const Frame& frame, const View& view, const Output& output);
  FrameStats stats() const { return front_end_.stats(); }

 private:
  template <class Work>
  void for_each_band(int rows, int width, const Work& work);
  void light_floor(Band& band, const Frame& frame, const Canvas& canvas, int y0) const;

  ParallelFor parallel_for_;
  const Kernels& kernels_;
  FrontEnd front_end_{ShadowForm::coverage};
  FaceCache face_cache_;
  ExploredWindow explored_;
  std::vector<PlacedFace> faces_;
  std::vector<Band> bands_;
  // Whole canvases, for the steps that read beyond their own band.
  std::vector<float> floor_;
  std::vector<float> texels_;
};

}  // namespace sightline::detail::lighting
