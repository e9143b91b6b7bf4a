// Each side of each standing wall, cut into patches that give off one light each.
//
// A wall is cut evenly, and again wherever another wall meets it, so no patch lies partly in a sealed room.
// Those places end a run of patches, and light is blended only within a run. A patch keeps its slot, and
// with it its outlook, for as long as it keeps its place.
#pragma once

#include <unordered_map>

#include "lighting/glow/outlook.hpp"

namespace sightline::detail::lighting {

struct WallPatch {
  Interval along;  ///< Its stretch of the wall, in world units from the wall's start.
  Vec middle{0, 0};
  /// A line just off the wall and clear of all others, where the direct light is taken.
  Vec from{0, 0};
  Vec to{0, 0};
  bool has_eye = false;  ///< False if it is too cramped for one. It then only shines by its emission.
  Color color{0, 0, 0};
  Color emission{0, 0, 0};
  Outlook outlook{};
};

/// A place along a wall whose light is that of one slot. Between two knots it is blended.
struct GlowKnot {
  double along;
  std::uint32_t slot;
};

struct PatchedWall {
  Vec start{0, 0};
  Vec along{0, 0};                             ///< Of unit length.
  std::array<std::vector<GlowKnot>, 2> knots;  ///< In order, for its right side and then its left.
  std::array<std::vector<std::uint32_t>, 2> slots;
  Wall wall;
  Interval laid;  ///< The part that has patches, from 0 to 1.
  std::uint64_t last_seen = 0;
};

class WallPatches {
 public:
  /// Gives patches to all the walls in `region`, and to no others. `changed` holds the places of the edits
  /// since the last call, and gains those where patches have been cut anew. False if there are too many.
  bool lay(const World& world, const GlowPlan& plan, const Bounds& region, std::vector<Bounds>& changed);
  /// Reads the shapes' colours and emissions again.
  void read_colors(const World& world);

  const PatchedWall* find(ShapeId shape, std::uint32_t wall) const {
    const auto found = walls_.find(key_of(shape, wall));
    return found == walls_.end() ? nullptr : &found->second;
  }
  /// The slots in use, in an order that depends only on the world.
  std::span<const std::uint32_t> slots() const { return order_; }
  std::size_t slot_count() const { return patches_.size(); }
  WallPatch& operator[](std::uint32_t slot) { return patches_[slot]; }
  const WallPatch& operator[](std::uint32_t slot) const { return patches_[slot]; }

 private:
  static std::uint64_t key_of(ShapeId shape, std::uint32_t wall) {
    return std::uint64_t{shape.index} << 32 | wall;
  }
  void find_cuts(const GlowPlan& plan, const PatchedWall& wall, double length, int side);
  WallPatch make_patch(const GlowPlan& plan, const PatchedWall& wall, int side, Interval along) const;
  void lay_side(const World& world, const GlowPlan& plan, PatchedWall& wall, int side,
                std::vector<Bounds>* changed);
  std::uint32_t take_slot();
  void release(PatchedWall& wall);

  std::unordered_map<std::uint64_t, PatchedWall> walls_;
  std::vector<const PatchedWall*> wall_order_;
  std::vector<WallPatch> patches_ = std::vector<WallPatch>(sky_slot + 1);
  std::vector<std::uint32_t> free_slots_;
  std::vector<std::uint32_t> order_;
  std::uint64_t calls_ = 0;

  std::vector<Wall> found_;
  std::vector<Wall> near_;  // The other walls round the one being laid.
  StandingSolids solids_;
  std::vector<double> cuts_;
  std::vector<std::uint32_t> old_slots_;
};

}  // namespace sightline::detail::lighting
