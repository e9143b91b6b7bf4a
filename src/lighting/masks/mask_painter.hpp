// A light's shadow mask on a canvas: for each pixel, the part of the light that raised shapes let through to
// the floor or the lids that it shows.
#pragma once

#include "lighting/casters/caster_search.hpp"
#include "lighting/casters/occlusion.hpp"
#include "lighting/masks/hard_shadows.hpp"
#include "lighting/masks/lids.hpp"

namespace sightline::detail::lighting {

/// Layers of a tile's lids that share no pixel, and so are lit together, each pixel at its own height.
struct LidPass {
  alignas(32) float heights[cell_points];
  alignas(32) float shown[cell_points];  ///< The part of each pixel that shows the lid, from 0 to 255.
  /// What turns its share into that part's light. Where higher lids cover some of a pixel, their solids stop
  /// the rays from this one, and those are not counted.
  alignas(32) float gains[cell_points];
  /// What is then taken off. A lid that is above a lamp shades itself, and the rays that get by are those
  /// from the rest of the pixel.
  alignas(32) float losses[cell_points];
  Bits64 pixels = 0;
  int layers = 0;
};

/// Scratch memory for one thread.
class MaskPainter {
 public:
  /// Darkens a mask whose tiles are all full or zero. Those that are zero cost nothing. `known` has all the
  /// light's casters, or is null if they must be searched for. Returns false if no shape takes part, so that
  /// the mask is as it was.
  bool paint(const World& world, const LightOrigin& origin, const Casters* known, const Lids& lids,
             const Canvas& canvas, float floor, ByteTiles& mask);

  /// How many shapes, walls and bounds have ever been tested.
  std::size_t work() const { return search_.work() + polygons_.work() + occlusion_.bounds_tested; }

  /// A penumbra that reaches no more than this many pixels each way may be drawn hard, which is quicker.
  double sharpness = 0;

 private:
  void start();
  void paint_round(std::size_t first_fresh);
  void paint_blocks(const PixelBox& tiles, std::size_t first, std::size_t first_fresh, ByteTiles& image);
  std::uint32_t light_floor(int cell, std::uint32_t old);
  CellPoints points_of(int cell, const float* height) const {
    return {in_tile_[0], in_tile_[1], height, {block_.x[cell], block_.y[cell]}, cell_points, true};
  }
  std::uint32_t light_lids(int cell, const Lids::Stack& stack);
  PixelBox lit_tiles() const;
  void add_lids();
  Bounds area_of(const PixelBox& tiles) const;

  // These are for the call in hand.
  const Casters* casters_ = nullptr;
  const Lids* lids_ = nullptr;
  const Canvas* canvas_ = nullptr;
  float floor_ = 0;
  ByteTiles* mask_ = nullptr;  // Until the end, it holds only the floor's light.
  ByteTiles tops_;             // The light on the lids. A full tile stands for all of their cover.
  CellBlock block_{};
  alignas(32) float in_tile_[2][cell_points]{};  // From a tile's middle to each of its pixels, in the world.

  CasterSearch search_;
  Casters found_;
  Occlusion occlusion_;
  HardShadows polygons_;
  std::vector<std::uint32_t> chosen_;  // The casters of the mask, and then of ever smaller parts of it.
};

}  // namespace sightline::detail::lighting
