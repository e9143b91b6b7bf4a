#include "lighting/glow/floor_tree.hpp"

namespace sightline::detail::lighting {
namespace {

/// The long side of a cell that touches a wall may be so many times as long as the wall.
constexpr double cell_over_wall = 3;
/// A cell may be longer by 1 for each this much of its distance from a wall. Below 1.21, a child could be
/// halved where its parent is not.
constexpr double cell_grading = 1.25;

}  // namespace

/// The root holds the whole world. At every scale, its grid is off the round numbers where walls tend to lie.
FloorTree::FloorTree(const GlowPlan& plan) : plan_(plan), root_(std::make_unique<FloorNode>()) {
  const Vec apex{-0x1p26 - 0x1.5555555555p21, -0x1p26 - 0x1.3333333333p20};
  root_->outline = {apex, apex + Vec{0x1p28, 0}, apex + Vec{0, 0x1p28}};
}

void FloorTree::follow(FloorNode& node, std::span<const Bounds> moved) {
  const Bounds reach = around(node.middle(), cell_grading * node.size());
  if (!touches_any(reach, moved)) return;
  last_leaf_ = nullptr;
  if (node.state != FloorNode::State::halved || touches_any(bounds_of(node.witness), moved))
    node.state = FloorNode::State::unknown;
  if (touches_any(around(node.middle(), node.size() / 2 + 64 * float_step_in(reach)), moved))
    node.is_cut = false;
  if (!node.halves) return;
  for (FloorNode& half : *node.halves) follow(half, moved);
}

/// The search for a wall widens from the focus, so that a great triangle seldom meets the whole world's.
void FloorTree::decide(const World& world, FloorNode& node, Vec focus, GlowMemory& memory) {
  const Vec middle = node.middle();
  const double size = node.size();
  const auto is_witness = [&](const Segment& wall) {
    const double room = cell_grading * (size - std::min(cell_over_wall * length_of(wall), plan_.range / 2));
    if (room <= 0 || squared_distance_to(middle, wall) >= room * room) return false;
    node.witness = wall;
    return true;
  };
  const bool may_halve = size > std::max(256 * float_step_at(middle), 0x1p-16);
  bool halved = may_halve && node.parent != nullptr && is_witness(node.parent->witness);
  const Bounds reach = around(middle, cell_grading * size);
  focus = clamp_between(focus, reach.min, reach.max);
  Bounds searched;
  for (double radius = 2 * last_size_; may_halve && !halved && searched != reach; radius *= 4) {
    searched = cropped(around(focus, radius), reach);
    standing_walls_in(world, searched, plan_.floor, plan_.has_sky(), walls_);
    halved = std::any_of(walls_.begin(), walls_.end(), [&](Wall& wall) { return is_witness(wall.segment); });
  }
  node.state = halved ? FloorNode::State::halved : FloorNode::State::leaf;
  if (!halved && !walls_.empty()) last_size_ = size;
  if (!halved || node.halves) return;
  node.halves = std::make_unique<std::array<FloorNode, 2>>();
  memory.bytes += sizeof *node.halves;
  (*node.halves)[0].outline = {middle, node.outline[0], node.outline[1]};
  (*node.halves)[1].outline = {middle, node.outline[2], node.outline[0]};
  for (FloorNode& half : *node.halves) half.parent = &node;
}

void FloorTree::add_leaves(const World& world, FloorNode& node, const Bounds& area,
                           std::vector<FloorNode*>& out, GlowMemory& memory) {
  if (!bounds_of(node.outline).touches(area) || !memory.fits()) return;
  // The long side may pass the area by, though the box does not.
  const Vec outward = node.middle() - node.outline[0];
  const Vec nearest{outward.x > 0 ? area.min.x : area.max.x, outward.y > 0 ? area.min.y : area.max.y};
  if (dot(outward, nearest - node.middle()) > 0) return;
  if (node.state == FloorNode::State::unknown)
    decide(world, node, clamp_between(node.middle(), area.min, area.max), memory);
  if (node.state == FloorNode::State::leaf) return out.push_back(&node);
  for (FloorNode& half : *node.halves) add_leaves(world, half, area, out, memory);
}

FloorNode& FloorTree::leaf_at(const World& world, Vec point, GlowMemory& memory) {
  FloorNode* node = last_leaf_ != nullptr ? last_leaf_ : root_.get();
  while (node->parent != nullptr && !is_in_triangle(node->outline, point, 0x1p-20)) node = node->parent;
  for (;;) {
    if (node->state == FloorNode::State::unknown) decide(world, *node, point, memory);
    if (node->state == FloorNode::State::leaf) return *(last_leaf_ = node);
    const Vec apex = node->outline[0];
    node = &(*node->halves)[perp_dot(node->middle() - apex, point - apex) > 0 ? 1 : 0];
  }
}

std::size_t FloorTree::sweep(FloorNode& node, std::vector<FloorNode*>& kept) {
  last_leaf_ = nullptr;
  const std::size_t before = kept.size();
  std::size_t bytes = 0;
  if (node.halves)
    bytes = sweep((*node.halves)[0], kept) + sweep((*node.halves)[1], kept) + sizeof *node.halves;
  if (kept.size() == before) {
    bytes = 0;
    node.halves.reset();
    if (node.state == FloorNode::State::halved) node.state = FloorNode::State::unknown;
  }
  if (std::exchange(node.used, false) && node.is_cut) {
    kept.push_back(&node);
    return bytes + node.bytes;
  }
  node.is_cut = false;
  node.bytes = 0;
  node.cell = {};
  node.probes = std::vector<std::uint32_t>();
  return bytes;
}

}  // namespace sightline::detail::lighting
