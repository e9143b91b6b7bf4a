// The plane as cells that are small near short walls, made where they are asked for.
//
// It starts as one right-angled triangle. A triangle is halved across its long side while that is long for
// some wall's length and distance. The rule looks only at the long side, which two triangles share, and it
// holds for a parent whenever it does for a child. So neighbours always match without looking at each other
// (Lindstrom and Pascucci use the same idea for terrain), and a wall changes only the cells near it.
#pragma once

#include "lighting/glow/floor_cell.hpp"
#include "lighting/glow/plan.hpp"

namespace sightline::detail::lighting {

struct FloorNode {
  enum class State : std::uint8_t { unknown, halved, leaf };

  /// A right angle, and then the ends of the long side, turning toward +y.
  Triangle outline{};
  FloorNode* parent = nullptr;
  std::unique_ptr<std::array<FloorNode, 2>> halves;
  Segment witness;  ///< A wall that makes it too long, if it is halved.
  State state = State::unknown;
  bool used = false;  ///< Since the last sweep. Only a leaf is marked.

  // The rest is a leaf's, for FloorMesh to fill in.
  bool is_cut = false;
  std::uint64_t refined = 0;  ///< The mesh's count of changes when its triangles were last known to be right.
  std::uint64_t lit = 0;      ///< The lighting that its probes last had.
  std::size_t bytes = 0;      ///< Of these two.
  FloorCell cell;
  std::vector<std::uint32_t> probes;  ///< All that were looked at to halve its triangles, if only in vain.

  Vec middle() const { return mix(outline[1], outline[2], 0.5); }
  double size() const { return length(outline[2] - outline[1]); }
};

class FloorTree {
 public:
  explicit FloorTree(const GlowPlan& plan);

  /// Those of the rest that take a node start from this.
  FloorNode& root() { return *root_; }
  /// Takes in the places where standing walls have changed.
  void follow(FloorNode& node, std::span<const Bounds> moved);
  /// Lists the leaves that may touch the area.
  void add_leaves(const World& world, FloorNode& node, const Bounds& area, std::vector<FloorNode*>& out,
                  GlowMemory& memory);
  FloorNode& leaf_at(const World& world, Vec point, GlowMemory& memory);
  /// Drops the leaves that have not been used since the last call, and lists the rest. Returns their bytes.
  std::size_t sweep(FloorNode& node, std::vector<FloorNode*>& kept);

 private:
  void decide(const World& world, FloorNode& node, Vec focus, GlowMemory& memory);

  GlowPlan plan_;
  std::unique_ptr<FloorNode> root_;
  // These only make searches short.
  FloorNode* last_leaf_ = nullptr;
  double last_size_ = 0x1p-8;
  std::vector<Wall> walls_;
};

}  // namespace sightline::detail::lighting
