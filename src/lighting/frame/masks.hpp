// The step that gives each light its shadow mask: what raised shapes and its own texture let through. A frame
// with none of those pays nothing for it.
#pragma once

#include "lighting/direct/direct_light.hpp"
#include "lighting/frame/prepared_frame.hpp"
#include "lighting/masks/mask_painter.hpp"

namespace sightline::detail::lighting {

class Masks {
 public:
  /// Sets the mask of each of `placed`, which are these prepared lights, for a floor at that height. The
  /// masks of each `layer` are kept apart.
  void add(const DirectLight& direct, const Canvas& canvas, float floor, std::size_t layer,
           std::span<const std::size_t> lights, std::span<PlacedLight> placed,
           const ParallelFor& parallel_for);
  /// How many shapes, walls and bounds have ever been tested.
  std::size_t work() const;

  Lids lids;  ///< Update these before `add`.

  double sharpness = 0;  ///< As in MaskPainter. Set it before the first call.

 private:
  /// A light's mask, and all that it depends on.
  struct Kept {
    std::uint64_t version = 0;
    Canvas canvas;
    float floor = 0;
    bool is_needed = false;
    ByteTiles image;
  };
  /// One piece of work for a thread. A tall mask is painted as several strips, which are then joined.
  struct Strip {
    std::size_t placed;
    PixelBox tiles;
    std::size_t spare_image;  // Counted from 1. The first strip has 0, and uses the kept one.
    bool is_needed = false;
  };

  std::vector<std::vector<Kept>>
      layers_;  // For each light in view, at up to a few bytes for each pixel that it reaches.
  std::shared_ptr<const char> identity_;  // Of the lights whose versions those hold.
  std::vector<Strip> strips_;
  std::vector<ByteTiles> spare_images_;
  std::vector<MaskPainter> painters_;
};

}  // namespace sightline::detail::lighting
