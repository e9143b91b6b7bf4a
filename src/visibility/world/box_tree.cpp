#include "visibility/world/box_tree.hpp"

#include <algorithm>
#include <cstdlib>

#include "geometry/assert.hpp"

namespace sightline::detail {

namespace {

/// Siblings may differ this much in height before balance outranks tight boxes.
constexpr int height_slack = 3;

float girth(const Rect& box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

}  // namespace

std::uint32_t BoxTree::make_leaf(const Rect& box, Item item) {
  const Node leaf{box, item, none, 0};
  if (free_ == none) {
    nodes_.push_back(leaf);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t index = free_;
  free_ = nodes_[index].parent;
  nodes_[index] = leaf;
  return index;
}

void BoxTree::insert(std::span<const std::uint32_t> leaves) {
  if (leaves.empty()) return;
  std::vector<Center> centers;
  centers.reserve(leaves.size());
  for (const std::uint32_t leaf : leaves) {
    const Rect& box = nodes_[leaf].box;
    centers.push_back({{box.min.x + box.max.x, box.min.y + box.max.y}, leaf});
  }
  attach(build(centers));
}

std::uint32_t BoxTree::insert(const Rect& box, Item item) {
  const std::uint32_t leaf = make_leaf(box, item);
  attach(leaf);
  return leaf;
}

void BoxTree::move(std::uint32_t leaf, const Rect& box) {
  SIGHTLINE_ASSERT(nodes_[leaf].is_leaf());
  nodes_[leaf].box = box;
  const std::uint32_t parent = nodes_[leaf].parent;
  if (parent == none || enclose(nodes_[parent].box, box) == nodes_[parent].box) return;
  detach(leaf);
  attach(leaf);
}

void BoxTree::remove(std::uint32_t leaf) {
  detach(leaf);
  release(leaf);
}

void BoxTree::reset(std::size_t leaves) {
  *this = {};
  nodes_.reserve(2 * leaves);
}

std::uint32_t BoxTree::build(std::span<Center> centers) {
  if (centers.size() == 1) return centers[0].leaf;
  std::array<float, 2> low = centers[0].at;
  std::array<float, 2> high = low;
  for (const Center& center : centers) {
    low = {std::min(low[0], center.at[0]), std::min(low[1], center.at[1])};
    high = {std::max(high[0], center.at[0]), std::max(high[1], center.at[1])};
  }
  const int axis = high[0] - low[0] < high[1] - low[1] ? 1 : 0;
  const std::size_t half = centers.size() / 2;
  std::nth_element(centers.begin(), centers.begin() + static_cast<std::ptrdiff_t>(half), centers.end(),
                   [axis](const Center& a, const Center& b) { return a.at[axis] < b.at[axis]; });
  const std::uint32_t first = build(centers.first(half));
  return join(first, build(centers.subspan(half)));
}

std::uint32_t BoxTree::join(std::uint32_t first, std::uint32_t second) {
  const std::uint32_t parent = make_leaf({}, {first, second});
  nodes_[first].parent = parent;
  nodes_[second].parent = parent;
  refit(parent);
  return parent;
}

/// Descends while that is likely to add less girth to the tree than pairing with the node at hand.
std::uint32_t BoxTree::best_sibling(const Rect& box) const {
  std::uint32_t index = root_;
  while (!nodes_[index].is_leaf()) {
    const Node& node = nodes_[index];
    std::array<float, 2> cost{};
    for (int which = 0; which < 2; ++which) {
      const Node& next = child(node, which);
      cost[which] = girth(enclose(next.box, box)) + (next.is_leaf() ? 0 : girth(box) - girth(next.box));
    }
    const bool second =
        cost[0] == cost[1] ? child(node, 1).height < child(node, 0).height : cost[1] < cost[0];
    const int which = second ? 1 : 0;
    if (girth(node.box) < cost[which] && node.height <= height_slack) break;
    index = node.children[which];
  }
  return index;
}

void BoxTree::attach(std::uint32_t subtree) {
  if (empty()) {
    replace(none, none, subtree);
    return;
  }
  const std::uint32_t sibling = best_sibling(nodes_[subtree].box);
  const std::uint32_t above = nodes_[sibling].parent;
  const std::uint32_t parent = join(sibling, subtree);
  replace(above, sibling, parent);
  rotate(parent);
  refit(parent);
  repair_upward(above);
}

void BoxTree::detach(std::uint32_t leaf) {
  const std::uint32_t parent = nodes_[leaf].parent;
  SIGHTLINE_ASSERT(nodes_[leaf].is_leaf() && (parent == none) == (leaf == root_));
  if (parent == none) {
    root_ = none;
    return;
  }
  const std::uint32_t above = nodes_[parent].parent;
  const Item pair = nodes_[parent].children;
  replace(above, parent, pair[0] == leaf ? pair[1] : pair[0]);
  release(parent);
  repair_upward(above);
}

void BoxTree::replace(std::uint32_t parent, std::uint32_t child, std::uint32_t by) {
  nodes_[by].parent = parent;
  if (parent == none) {
    root_ = by;
  } else {
    Item& pair = nodes_[parent].children;
    pair[pair[0] == child ? 0 : 1] = by;
  }
}

void BoxTree::refit(std::uint32_t index) {
  Node& node = nodes_[index];
  node.box = enclose(child(node, 0).box, child(node, 1).box);
  node.height = 1 + std::max(child(node, 0).height, child(node, 1).height);
}

/// Swaps a child with one of its sibling's children, if that mends the balance or shrinks a box.
void BoxTree::rotate(std::uint32_t index) {
  const Node& node = nodes_[index];
  const auto excess = [](int a, int b) { return std::max(std::abs(a - b) - height_slack, 0); };
  int best_excess = excess(child(node, 0).height, child(node, 1).height);
  float best_gain = 0;
  std::uint32_t lowered = none;
  std::uint32_t raised = none;
  for (int which = 0; which < 2; ++which) {
    const Node& down = child(node, which);
    const Node& other = child(node, 1 - which);
    for (int grand = 0; grand < 2 && !other.is_leaf(); ++grand) {
      const Node& stays = child(other, 1 - grand);
      const int after = excess(child(other, grand).height, 1 + std::max(down.height, stays.height)) +
                        excess(down.height, stays.height);
      const float gain = girth(other.box) - girth(enclose(down.box, stays.box));
      if (after < best_excess || (after == best_excess && gain > best_gain)) {
        best_excess = after;
        best_gain = gain;
        lowered = node.children[which];
        raised = other.children[grand];
      }
    }
  }
  if (lowered == none) return;
  const std::uint32_t middle = nodes_[raised].parent;
  replace(middle, raised, lowered);
  replace(index, lowered, raised);
  refit(middle);
}

void BoxTree::repair_upward(std::uint32_t index) {
  for (; index != none; index = nodes_[index].parent) {
    const Node before = nodes_[index];
    rotate(index);
    refit(index);
    if (before.box == nodes_[index].box && before.height == nodes_[index].height) return;
  }
}

void BoxTree::release(std::uint32_t index) {
  nodes_[index].parent = free_;
  free_ = index;
}

}  // namespace sightline::detail
