// The step that adds suns to a frame's lights, and gives each light its shadow mask: what raised shapes and
// its own texture let through. A frame with none of those pays nothing for it.
#pragma once

#include "lighting/frame/light_list.hpp"
#include "lighting/masks/mask_painter.hpp"

namespace sightline::detail::lighting {

class Masks {
 public:
  /// Returns the lamps, which `list` has placed, and then the suns.
  std::span<const PlacedLight> add(DirectLight& direct, const Canvas& canvas, ShadowForm form,
                                   const LightList& list, std::span<const PlacedLight> lamps,
                                   const ParallelFor& parallel_for);

  /// How many shapes, walls and bounds have ever been tested.
  std::size_t work() const;

 private:
  /// A light's mask, and all that it depends on.
  struct Kept {
    std::uint64_t version = 0;
    Canvas canvas;
    bool is_needed = false;
    ByteTiles image;
  };
  /// One piece of work for a thread. A tall mask is painted as several strips, which are then joined.
  struct Strip {
    std::size_t placed;
    PixelBox tiles;
    ByteTiles* image;
    bool is_needed;
  };

  void add_suns(const DirectLight& direct, const Canvas& canvas, ShadowForm form);
  void list_strips(const DirectLight& direct, const Canvas& canvas);
  void paint(const DirectLight& direct, const Canvas& canvas, Strip& strip, MaskPainter& painter) const;

  std::vector<std::size_t> lights_;  // The number of each that is placed.
  std::vector<PlacedLight> placed_;
  // A sun's shadow is the whole canvas.
  std::vector<Sliver> sun_fan_;
  std::vector<PlacedEdge> sun_edges_;
  std::vector<PlacedSliver> sun_slivers_;
  // One for each light in view, at up to a few bytes for each pixel that it reaches.
  std::vector<Kept> kept_;
  std::shared_ptr<const char> identity_;  // Of the lights whose versions those hold.
  std::vector<Strip> strips_;
  std::vector<ByteTiles> strip_images_;
  Lids lids_;
  std::vector<std::unique_ptr<MaskPainter>> painters_;
};

}  // namespace sightline::detail::lighting
