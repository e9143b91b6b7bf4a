#include "visibility/spans/loose_walls.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace sightline::detail {

namespace {

/// Near walls should be cut in first, so that they hide the boxes behind them, but an exact order would cost
/// a heap. So boxes wait in rings about the eye, each with twice the area of the last. The outermost ring is
/// just large enough to hold the whole tree.
constexpr int ring_count = 64;

int exponent_of(double square) { return static_cast<int>(std::bit_cast<std::uint64_t>(square) >> 52); }

/// The way that a shape's walls turn about the eye if its other walls hide them, or 0 if that is not known.
int hidden_winding(const Viewpoint& viewpoint, ShapeId id) {
  if (!id) return 0;
  const ShapeRecord& shape = viewpoint.world.shapes[id.index];
  const Vec eye = viewpoint.eye;
  return clamp_between(eye, widen(shape.box.min), widen(shape.box.max)) == eye ? 0 : shape.winding;
}

}  // namespace

void LooseWalls::cut_into(Buffer<Span>& spans, const Viewpoint& viewpoint, const Range& range,
                          Crossings& crossings, Work& work) {
  const WallStore& walls = viewpoint.world.walls;
  const Rect in_range = range.box_about(viewpoint.eye);
  if (viewpoint.use_mesh && !walls.loose().any(in_range)) return;

  horizon_.load(viewpoint, spans, crossings);
  visit(walls.loose(), viewpoint, range, in_range, work);
  if (!viewpoint.use_mesh) {
    visit(walls.settled(), viewpoint, range, in_range, work);
    cut_walls(0, limit_walls, viewpoint, range, work);
  }
  horizon_.store(spans);
}

void LooseWalls::visit(const BoxTree& tree, const Viewpoint& viewpoint, const Range& range,
                       const Rect& in_range, Work& work) {
  if (tree.empty()) return;
  const Vec eye = viewpoint.eye;
  std::array<std::uint32_t, ring_count> rings;
  rings.fill(none);
  std::uint64_t occupied = 0;
  const SeenBox root = SeenBox::of(tree.root().box, eye);
  const Vec far{std::max(-root.low.x, root.high.x), std::max(-root.low.y, root.high.y)};
  const int innermost = exponent_of(dot(far, far)) - (ring_count - 1);
  waiting_.resize(0);
  const auto enqueue = [&](const BoxTree::Node& node, const SeenBox& box, std::uint32_t gap) {
    if (range.is_limited() && (!touches(node.box, in_range) || box.near_square > range.culling_square))
      return;
    const int ring = std::max(exponent_of(box.near_square) - innermost, 0);
    occupied |= std::uint64_t{1} << ring;
    std::uint32_t& head = rings[ring];
    const auto index = static_cast<std::uint32_t>(waiting_.size());
    waiting_.push_back({box, node.children, node.is_leaf(), std::exchange(head, index), gap});
  };

  enqueue(tree.root(), root, Horizon::first);
  for (; occupied != 0; occupied &= occupied - 1) {
    std::uint32_t& head = rings[std::countr_zero(occupied)];
    while (head != none) {
      const Waiting& next = waiting_[head];
      head = next.next;
      const auto [first, second] = next.children;
      const std::uint32_t gap = horizon_.find_gap(next.box, next.gap);
      if (gap == none) continue;
      if (next.is_leaf) {
        cut_walls(first, second, viewpoint, range, work);
        continue;
      }
      const SeenBox first_box = SeenBox::of(tree[first].box, eye);
      const SeenBox second_box = SeenBox::of(tree[second].box, eye);
      enqueue(tree[first], first_box, gap);
      enqueue(tree[second], second_box, gap);
    }
  }
  work.boxes += static_cast<std::uint32_t>(waiting_.size());
}

/// Cuts in the walls of one chunk. All are measured before any is cut, so that the processor can overlap
/// their divisions.
void LooseWalls::cut_walls(std::uint32_t first, std::uint32_t end, const Viewpoint& viewpoint,
                           const Range& range, Work& work) {
  static_assert(limit_walls <= WallStore::chunk_size);
  // Walls seen backward go before the middle, in reverse, so that neighbours follow one another either way.
  constexpr std::size_t middle = WallStore::chunk_size;
  std::array<KeyedWall, 2 * middle> seen;
  std::size_t low = middle;
  std::size_t high = middle;
  const WallRecord* const walls = viewpoint.world.walls.data();
  const int hidden = hidden_winding(viewpoint, walls[first].shape);
  for (std::uint32_t index = first; index < end; ++index) {
    const auto [a, b] = viewpoint.piece(2 * index);
    const double winding = cross(a, b);
    const auto backward = static_cast<std::uint32_t>(winding < 0);
    const WallSide wall_side = 2 * index + backward;
    if (winding == 0 || winding * hidden > 0 || (viewpoint.use_mesh && walls[index].meshed != 0) ||
        !viewpoint.filter.blocks(walls, wall_side))
      continue;
    if (range.is_limited() && range.excludes(a, b)) continue;
    const std::array<Vec, 2> ends{a, b};
    const std::array<double, 2> keys{angle_key(a), angle_key(b)};
    low -= backward;
    seen[high - (high - low) * backward] = {Blocker::of({ends[backward], ends[1 - backward]}, wall_side),
                                            keys[backward], keys[1 - backward]};
    high += 1 - backward;
  }
  work.cuts += static_cast<std::uint32_t>(high - low);
  horizon_.cut({seen.data() + low, high - low});
}

}  // namespace sightline::detail
