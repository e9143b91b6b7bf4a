#include "visibility/loose_walls.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace sightline::detail {

namespace {

/// Boxes are taken ring by ring, each ring with twice the area of the last, which is order enough.
constexpr int ring_count = 128;

int ring_of(double square) {
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(square) >> 52) - 1023;
  return std::max(exponent + 64, 0);
}

}  // namespace

void LooseWalls::cut_into(Buffer<Span>& spans, const Viewpoint& view, const Range& range,
                          Crossings& crossings, Work& work) {
  const WallStore& walls = view.world.walls;
  // Rounding to float keeps order, so no wall within range falls outside this.
  const Vec reach{range.radius, range.radius};
  const Rect in_range(narrow(view.eye - reach), narrow(view.eye + reach));
  if (view.use_mesh && !walls.loose().any(in_range)) return;

  envelope_.load(view, spans, crossings);
  visit(walls.loose(), view, range, in_range, work);
  if (!view.use_mesh) {
    visit(walls.settled(), view, range, in_range, work);
    cut_walls(0, limit_walls, view, range, work);
  }
  envelope_.store(spans);
}

void LooseWalls::visit(const BoxTree& tree, const Viewpoint& view, const Range& range, const Rect& in_range,
                       Work& work) {
  if (tree.empty()) return;
  const Vec eye = view.eye;
  std::array<std::uint32_t, ring_count> rings;
  rings.fill(none);
  waiting_.resize(0);
  const auto enqueue = [&](const BoxTree::Node& node, const SeenBox& box) {
    if (range.is_limited() && (!touches(node.box, in_range) || box.near_square > range.culling_square))
      return;
    std::uint32_t& head = rings[ring_of(box.near_square)];
    const auto index = static_cast<std::uint32_t>(waiting_.size());
    waiting_.push_back({box, node.children, node.is_leaf(), std::exchange(head, index)});
  };

  enqueue(tree.root(), SeenBox::of(tree.root().box, eye));
  for (std::uint32_t& head : rings) {
    while (head != none) {
      const Waiting& next = waiting_[head];
      head = next.next;
      const auto [first, second] = next.children;
      if (envelope_.hides(next.box)) continue;
      if (next.is_leaf) {
        cut_walls(first, second, view, range, work);
        continue;
      }
      const SeenBox first_box = SeenBox::of(tree[first].box, eye);
      const SeenBox second_box = SeenBox::of(tree[second].box, eye);
      enqueue(tree[first], first_box);
      enqueue(tree[second], second_box);
    }
  }
  work.boxes += static_cast<std::uint32_t>(waiting_.size());
}

/// At most a chunk's worth. All the arithmetic comes first, where it overlaps and no branch interrupts it.
void LooseWalls::cut_walls(std::uint32_t first, std::uint32_t end, const Viewpoint& view, const Range& range,
                           Work& work) {
  struct Seen {
    Blocker blocker;
    double from_key;
    double to_key;
    int winding;
  };
  static_assert(limit_walls <= WallStore::chunk_size);
  std::array<Seen, WallStore::chunk_size> seen;
  const WallRecord* const walls = view.world.walls.data();
  for (std::uint32_t index = first; index < end; ++index) {
    const Piece given = view.piece(2 * index);
    const int winding = cross_sign(given.a, given.b);
    const Face face = 2 * index + (winding < 0 ? 1 : 0);
    const Piece piece = view.piece(face);
    seen[index - first].winding = winding;
    if (winding != 0)
      seen[index - first] = {Blocker::of(piece, face), angle_key(piece.a), angle_key(piece.b), winding};
  }
  for (std::uint32_t index = first; index < end; ++index) {
    const auto& [blocker, from_key, to_key, winding] = seen[index - first];
    if (winding == 0 || (view.use_mesh && walls[index].meshed != 0) ||
        !view.filter.blocks(walls, blocker.face))
      continue;
    if (range.is_limited() && range.excludes(blocker.piece.a, blocker.piece.b)) continue;
    ++work.cuts;
    envelope_.cut(blocker, from_key, to_key);
  }
}

}  // namespace sightline::detail
