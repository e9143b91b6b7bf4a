// What a canvas shows of the world's raised shapes, whatever the lights: which pixels are floor, which are
// lids, and where the bodies stand.
#pragma once

#include "lighting/heights/tile_lists.hpp"

namespace sightline::detail::lighting {

/// The floor, or the lid of one solid.
struct Surface {
  const Caster* shape = nullptr;  ///< Null for the floor.
  double height = 0;
  ByteTiles weight;  ///< The part of each pixel that shows it. Over all surfaces these add up to 255.
};

class Terrain {
 public:
  /// The territory holds the canvas. Returns false if nothing has changed since the last call.
  bool update(const World& world, const Territory& territory, const Canvas& canvas);

  const Casters& casters() const { return casters_; }
  const Prisms& prisms() const { return prisms_; }
  const Surface& floor() const { return floor_; }
  std::span<const Surface> lids() const { return std::span(lids_).first(lid_count_); }
  /// The footprint of the body with that number among the casters, or null if it is off the canvas.
  const ByteTiles* footprint(std::size_t shape) const {
    return footprint_numbers_[shape] == none ? nullptr : &footprints_[footprint_numbers_[shape]];
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  void cover(std::size_t shape, ByteTiles& out);
  void take_from_floor(ByteTiles& weight);

  Canvas canvas_;
  Casters casters_;
  Prisms prisms_;
  Surface floor_;
  // These lists never shrink, so that their images' memory is there to use again.
  std::vector<Surface> lids_;
  std::size_t lid_count_ = 0;
  std::vector<ByteTiles> footprints_;
  std::vector<std::size_t> footprint_numbers_;
  std::vector<std::size_t> order_;
  PieceList pieces_;
  TileLists lists_;
};

}  // namespace sightline::detail::lighting
