// Zones of ambient on a canvas. There the fade is never narrower than a pixel, which smooths the edge.
#pragma once

#include <array>
#include <span>

#include "lighting/field/zones.hpp"
#include "lighting/math/tile_image.hpp"

namespace sightline::detail::lighting {

/// Keeps its picture for as long as the zones in view, the ambient and the canvas stay the same.
class ZonePainter {
 public:
  /// What the zones add to the scene's ambient, which may be negative. Null if none touches the canvas.
  const TileImage<float>* paint(const Zones& zones, Color ambient, const Canvas& canvas);

 private:
  /// A tile that only the middle of one edge is near. If the edge runs along the pixels, many are the same.
  struct Straight {
    std::size_t edge = 0;
    float distance = 0;
    std::uint64_t inside = 0;
    std::uint32_t old = 0;

    friend bool operator==(const Straight&, const Straight&) = default;
  };

  void add_zone(const AmbientZone& zone);
  void add_tile_row(const AmbientZone& zone, int row, int first, int end);
  void blend_tile(const AmbientZone& zone, int column, int row, std::uint64_t inside);

  std::vector<std::size_t> found_;
  std::vector<AmbientZone> zones_;  // Those that were found, and perhaps more from before.
  std::size_t count_ = 0;
  Color ambient_{0, 0, 0};
  Canvas canvas_;
  bool shows_ = false;
  TileImage<float> image_;
  std::uint32_t plain_code_ = 0;       // Of a tile wholly within the present zone.
  std::vector<Vec> corners_;           // On the canvas.
  std::vector<std::size_t> near_;      // The edges near the present row of tiles.
  std::vector<std::size_t> touching_;  // Of those, the ones near the present tile.
  double reach_ = 0;                   // From a tile's middle to an edge that is near it.
  std::array<std::vector<double>, tile_side> crossings_;
  std::vector<std::pair<Straight, std::uint32_t>>
      straights_;  // The latest of the present zone, with their codes.
};

}  // namespace sightline::detail::lighting
