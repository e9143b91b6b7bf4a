// Which pixels of a canvas show the tops of solids in place of the floor, whatever the lights.
#pragma once

#include "lighting/casters/prisms.hpp"
#include "lighting/masks/polygon_fill.hpp"

namespace sightline::detail::lighting {

/// The solids whose lids a canvas shows.
class ShownLids {
 public:
  struct Lid {
    ShapeId solid;
    float height;
    ShapeExtent extent;
    PixelBox tiles;
  };

  /// Returns false, and does nothing, if neither the canvas, the floor nor anything on them has changed.
  bool update(const World& world, const Canvas& canvas, float floor);

  /// The highest comes first.
  std::span<const Lid> all() const { return lids_; }
  /// Calls `visit(ring)` for the convex parts that may show.
  template <class Visit>
  void for_each_part(const World& world, const Lid& lid, const Visit& visit) {
    const auto any = [](const Bounds& /*square*/) { return true; };
    const Ring whole = prisms_.whole(world, lid.solid, lid.extent);
    whole.empty() ? prisms_.for_each_part(world, lid.solid, lid.extent, shown_, any, visit) : visit(whole);
  }

 private:
  Canvas canvas_;
  float floor_ = 0;
  Revision revision_;
  Bounds shown_;
  std::vector<ShapeId> solids_;
  std::vector<Lid> lids_;
  Prisms prisms_;
};

/// The lids of one height within one tile.
struct LidLayer {
  float height;
  std::uint32_t code;  ///< Of the part of each pixel that shows them, among the blocks of `Lids::cover`.
  std::uint32_t next;  ///< The next lower in the tile, or 0.
};

class Lids {
 public:
  /// A tile's layers, from the highest down. Both are 0 if it has none.
  struct Stack {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };

  /// It does nothing if neither the canvas, the floor nor anything on them has changed.
  void update(const World& world, const Canvas& canvas, float floor);
  /// It rises whenever they change.
  std::uint64_t version() const { return version_; }
  /// Whether any shows in a tile, which may be any of the canvas's.
  bool show_in(int x, int y) const {
    return x >= tiles_.x0 && x < tiles_.x1 && y >= tiles_.y0 && y < tiles_.y1 && stack(x, y).first != 0;
  }

  /// The tiles that have any lie within this.
  const PixelBox& tiles() const { return tiles_; }
  float lowest() const { return lids_.all().back().height; }
  /// The rest is for those tiles alone. This is the part of each pixel that shows any lid.
  const ByteTiles& cover() const { return cover_; }
  const Stack& stack(int x, int y) const { return stacks_[cover_.index(x, y)]; }
  const LidLayer& layer(std::uint32_t number) const { return layers_[number]; }

 private:
  void add_layer(int x, int y, float height, std::uint32_t own);

  ShownLids lids_;
  std::uint64_t version_ = 0;
  PixelBox tiles_;
  ByteTiles cover_;
  std::vector<Stack> stacks_;
  std::vector<LidLayer> layers_;
  PolygonFill fill_;
  ByteTiles footprint_;
};

}  // namespace sightline::detail::lighting
