// A dynamic tree of bounding boxes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sightline/geometry.hpp"
#include "visibility/mesh/wall_record.hpp"

namespace sightline::detail {

/// Rotations keep the boxes small and the height logarithmic, so it is safe to recurse over.
class BoxTree {
 public:
  using Item = std::array<std::uint32_t, 2>;

  struct Node {
    Rect box;
    Item children;  ///< In a leaf, the caller's item.
    std::uint32_t parent;
    std::int32_t height;

    bool is_leaf() const { return height == 0; }
  };

  bool empty() const { return root_ == none; }
  const Node& root() const { return nodes_[root_]; }
  const Node& operator[](std::uint32_t index) const { return nodes_[index]; }
  const Node& child(const Node& node, int which) const { return nodes_[node.children[which]]; }

  /// Makes a leaf that is not yet in the tree. Its index is kept until it is removed.
  std::uint32_t make_leaf(const Rect& box, Item item);
  /// Inserts new leaves as one subtree, split at medians.
  void insert(std::span<const std::uint32_t> leaves);
  std::uint32_t insert(const Rect& box, Item item);
  void move(std::uint32_t leaf, const Rect& box);
  void remove(std::uint32_t leaf);
  /// Empties the tree and leaves it exactly enough memory for that many leaves.
  void reset(std::size_t leaves);
  /// Asserts that each node holds its children and knows its height, and that none is lost. Returns the
  /// number of leaves.
  std::size_t validate() const;

  /// Calls `visit(item)` for each leaf that touches `area`.
  template <class Visit>
  void for_each(const Rect& area, Visit&& visit) const {
    if (!empty()) for_each(root(), area, visit);
  }

  /// Whether any leaf touches `area`.
  bool any(const Rect& area) const { return !empty() && any(root(), area); }

 private:
  bool any(const Node& node, const Rect& area) const {
    return touches(node.box, area) &&
           (node.is_leaf() || any(child(node, 0), area) || any(child(node, 1), area));
  }

  template <class Visit>
  void for_each(const Node& node, const Rect& area, Visit& visit) const {
    if (!touches(node.box, area)) return;
    if (node.is_leaf()) {
      visit(node.children);
    } else {
      for_each(child(node, 0), area, visit);
      for_each(child(node, 1), area, visit);
    }
  }

  struct Center {
    std::array<float, 2> at;
    std::uint32_t leaf;
  };

  std::uint32_t build(std::span<Center> centers);
  std::uint32_t join(std::uint32_t first, std::uint32_t second);
  std::uint32_t best_sibling(const Rect& box) const;
  void attach(std::uint32_t subtree);
  void detach(std::uint32_t leaf);
  void replace(std::uint32_t parent, std::uint32_t child, std::uint32_t by);
  void refit(std::uint32_t index);
  void rotate(std::uint32_t index);
  void repair_upward(std::uint32_t index);
  void release(std::uint32_t index);

  std::vector<Node> nodes_;
  std::uint32_t root_ = none;
  std::uint32_t free_ = none;  ///< A list through `parent`.
};

}  // namespace sightline::detail
