// The walls as glow sees them: emitters, and patches that bounce one light each.
//
// Each side of a wall is halved, and its halves halved, without end. An eye takes the pieces that look small
// from where it stands, so a patch is made only when some eye asks for it, and a long wall costs no more than
// a short one. A piece is cut again wherever another wall meets it, so no patch lies partly in a sealed room.
#pragma once

#include "lighting/glow/standing.hpp"
#include "lighting/math/slot_table.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

/// A wall that some eye has seen.
struct SeenWall {
  ShapeId shape;  ///< None once an edit has touched it.
  std::uint32_t number = 0;
  Segment segment;
  Vec along{0, 0};  ///< Of unit length.
  double length = 0;
  float heading = 0;  ///< Of `along`, in turns.
  float scale = 0;    ///< Its length, or on a curve the length of about a quarter turn.
  std::uint32_t emitter = no_slot;
};

/// One of a wall's pieces: 1 is the whole, and the halves of n are 2n and 2n + 1.
struct WallPiece {
  std::uint32_t number;
  bool on_left;
};

struct alignas(64) WallPatch {
  Bounds box{};                  ///< Round it, and all that may change it.
  Interval along{};              ///< Its stretch, in world units from the wall's start.
  ShapeId shape{};               ///< None once an edit has done away with it.
  std::uint32_t next = no_slot;  ///< Another patch of the same piece.
  std::uint32_t wall = 0;
  Segment segment{};  ///< Of the whole wall.
  WallPiece piece{};
  float size = 0;  ///< Of the whole piece.
  float lift = 0;  ///< How far off the wall its light is taken. 0 if it is too cramped to take any.
  /// The line where direct light is taken, which is clear of all walls.
  Vec from{0, 0};
  Vec to{0, 0};
  Vec normal{0, 0};
};

struct Emitter {
  ShapeId shape;
  Color emission;
  /// No less than that, and changing in a few great steps. The floor's detail goes by it.
  Color rounded;
};

class WallPatches {
 public:
  explicit WallPatches(float floor) : floor_(floor) {}

  /// Takes in edits. `moved` holds the places where standing walls have changed, and `recoloured` those of
  /// the other edits. To `moved` it adds the shapes that have begun to shine. Returns whether the rounded
  /// light of an emitter has changed.
  bool follow(const World& world, std::span<const Bounds> recoloured, std::vector<Bounds>& moved);

  /// The wall of a polygon's edge that passes `near`. The reference lasts until the next call.
  const SeenWall& wall_of(const World& world, const Edge& edge, Vec near);
  /// The slot of the patch in that piece which holds the place `along` the wall.
  std::uint32_t patch_at(const World& world, const SeenWall& wall, WallPiece piece, double along);

  /// New patches go at the end.
  std::span<const WallPatch> all() const { return patches_; }
  std::span<const Emitter> emitters() const { return emitters_; }
  /// Boxes round the patches that the last edits did away with.
  std::span<const Bounds> gone() const { return gone_; }
  /// Round those, and the places that moved.
  const Bounds& edited() const { return edited_; }
  /// Moves each patch to its new slot, in the same order, and drops those whose new slot is `no_slot`.
  void renumber(std::span<const std::uint32_t> new_slots);

 private:
  std::uint32_t& first_of(ShapeId shape, std::uint32_t wall, WallPiece piece);
  std::uint32_t known_emitter(ShapeId shape) const;
  std::uint32_t emitter_of(const World& world, ShapeId shape);
  bool lay(const World& world, WallPatch& patch, double place);

  float floor_;
  std::vector<SeenWall> walls_;
  std::vector<WallPatch> patches_;
  std::vector<Emitter> emitters_;  // A shape stays here when it goes dark, so that blinking costs little.
  SlotTable wall_slots_;
  SlotTable patch_slots_;
  std::vector<std::uint32_t> emitter_slots_;  // By the shape's index.
  std::vector<Wall> near_;
  std::vector<Bounds> gone_;
  Bounds edited_;
};

}  // namespace sightline::detail::lighting
