#include "visibility/spans/horizon.hpp"

#include <algorithm>
#include <utility>

namespace sightline::detail {

void Horizon::load(const Viewpoint& viewpoint, const Buffer<Span>& spans, Crossings& crossings) {
  viewpoint_ = &viewpoint;
  crossings_ = &crossings;
  fingers_.fill(closing);
  last_found_ = first;
  const auto count = static_cast<std::uint32_t>(spans.size());
  nodes_.resize(count + 1);
  rays_.resize(count + 1);
  Node* const nodes = nodes_.begin();
  const Vec eye = viewpoint.eye;
  for (std::uint32_t i = first; i <= count; ++i) {
    const Span& span = spans[i - first];
    Node& node = nodes[i];
    node.key = angle_key(span.ray.direction);
    node.next = i + 1;
    node.previous = i - 1;
    node.blocker = is_wall_side(span.wall_side)
                       ? Blocker::of(span.piece(eye), span.wall_side)
                       : Blocker{{}, span.wall_side == dark ? -1 : 0x1p60, span.wall_side};
    rays_.begin()[i] = span.ray;
  }
  // With few spans, the last search is a better guide to the next than any of them.
  if (count > few_spans) {
    for (std::uint32_t i = first; i <= count; ++i)
      fingers_[static_cast<int>(nodes[i].key * fingers_per_quarter)] = i;
    std::uint32_t last = first;
    for (std::uint32_t& finger : fingers_) finger = std::exchange(last, std::max(last, finger));
  }
  nodes[count].next = closing;
  nodes[closing] = {4, closing, count, {{}, -1, open - 1}};
  rays_.begin()[closing] = {plus_x};
}

void Horizon::store(Buffer<Span>& spans) const {
  spans.resize(nodes_.size());
  Span* span = spans.begin();
  for (std::uint32_t i = first; i != closing; i = nodes_[i].next, ++span) {
    span->ray = rays_[i];
    span->show(nodes_[i].blocker.wall_side, viewpoint_->world.walls.data());
  }
  spans.resize(span - spans.begin());
}

/// A node whose key is at most `key`, followed by one whose key is above it. `key` is from 0 to just under 4.
inline std::uint32_t Horizon::find(double key) {
  const Node* const nodes = nodes_.begin();
  std::uint32_t& finger = fingers_[static_cast<int>(key * fingers_per_quarter)];
  std::uint32_t node = finger == closing ? last_found_ : finger;
  while (nodes[node].next == none || nodes[node].key > key) node = nodes[node].previous;
  while (nodes[nodes[node].next].key <= key) node = nodes[node].next;
  return finger = last_found_ = node;
}

std::uint32_t Horizon::find_gap(const SeenBox& box, std::uint32_t gap) {
  if (box.near_square == 0) return first;
  const Node* const nodes = nodes_.begin();
  if (box.from_key > box.to_key + 1) [[unlikely]] {
    return scan(box, find(box.from_key - key_error), 4) == none && scan(box, first, box.to_key) == none
               ? none
               : first;
  }
  if (box.from_key - key_error > nodes[gap].key) return scan(box, find(box.from_key - key_error), box.to_key);
  if (box.to_key + key_error < nodes[gap].key) return none;
  while (nodes[gap].next == none) gap = nodes[gap].previous;
  return scan(box, gap, box.to_key);
}

/// The first node, from `node` on to the key, that does not hide the box; or none.
inline std::uint32_t Horizon::scan(const SeenBox& box, std::uint32_t node, double to_key) const {
  const Node* const nodes = nodes_.begin();
  do {
    const Blocker& blocker = nodes[node].blocker;
    const Vec along = blocker.piece.along();
    const Vec low = box.low - blocker.piece.a;
    const Vec high = box.high - blocker.piece.a;
    const double ahead =
        std::max(along.x * low.y, along.x * high.y) - std::min(along.y * low.x, along.y * high.x);
    if (std::min(ahead, blocker.far_square - box.near_square) >= 0) return node;
    node = nodes[node].next;
  } while (nodes[node].key <= to_key + key_error && node != closing);
  return none;
}

inline int Horizon::compare(std::uint32_t node, const KeyedRay& ray) const {
  return crossings_->compare(rays_[node], nodes_[node].key, ray.ray, ray.key);
}

/// Which of two walls is nearer, in the directions that both cover.
inline Horizon::Verdict Horizon::contest(const Blocker& wall, const Blocker& holder) const {
  if (!is_wall_side(holder.wall_side)) return holder.wall_side == open ? Verdict::wins : Verdict::loses;
  const auto side = [](const Piece& line, Vec point) {
    const Vec along = line.along();
    const Vec offset = point - line.a;
    const int rounded = sign_of(along.x * offset.y - along.y * offset.x);
    if (rounded != 0) [[likely]]
      return rounded;
    return point == line.a || point == line.b ? 0 : line.side(point);
  };
  const int start = side(holder.piece, wall.piece.a);
  const int end = side(holder.piece, wall.piece.b);
  const int theirs = side(wall.piece, holder.piece.a) + side(wall.piece, holder.piece.b);
  // A wall wholly on the eye's side of the other's line is the nearer. If each has the other so, their
  // directions do not overlap, so the two votes never disagree.
  if (const int vote = start + end - theirs; vote != 0) [[likely]]
    return vote > 0 ? Verdict::wins : Verdict::loses;
  if (start != 0) return start > 0 ? Verdict::wins_before_crossing : Verdict::wins_after_crossing;
  return viewpoint_->world.is_earlier(wall_of(wall.wall_side), wall_of(holder.wall_side)) ? Verdict::wins
                                                                                          : Verdict::loses;
}

inline std::uint32_t Horizon::insert_after(std::uint32_t node, const KeyedRay& ray, const Blocker& blocker) {
  const auto added = static_cast<std::uint32_t>(nodes_.size());
  nodes_.resize(added + 1);
  Node* const nodes = nodes_.begin();
  const std::uint32_t next = nodes[node].next;
  nodes[added] = {ray.key, next, node, blocker};
  rays_.push_back(ray.ray);
  nodes[next].previous = added;
  fingers_[static_cast<int>(ray.key * fingers_per_quarter)] = added;
  nodes[node].next = added;
  return added;
}

/// Makes a node show another wall, merging it with the one before if that does too. Returns the one left.
inline std::uint32_t Horizon::repaint(std::uint32_t node, const Blocker& blocker) {
  Node* const nodes = nodes_.begin();
  const std::uint32_t previous = nodes[node].previous;
  if (nodes[previous].blocker.wall_side != blocker.wall_side) {
    nodes[node].blocker = blocker;
    return node;
  }
  nodes[previous].next = nodes[node].next;
  nodes[nodes[node].next].previous = previous;
  nodes[node].next = none;
  return previous;
}

void Horizon::cut(std::span<const KeyedWall> walls) {
  Place place{};
  Vec corner{0, 0};
  for (const auto& [wall, from_key, to_key] : walls) {
    const KeyedRay from{{wall.piece.a}, from_key};
    const KeyedRay to{{wall.piece.b}, to_key};
    if (wall.piece.a != corner) place = place_of(from);
    corner = wall.piece.b;
    if (from_key <= to_key + key_error) [[likely]] {
      place = cut(wall, place, from, to);
    } else {
      place = cut_across_x(wall, place, from, to);
    }
  }
}

SIGHTLINE_NO_INLINE Horizon::Place Horizon::cut_across_x(const Blocker& wall, Place place,
                                                         const KeyedRay& from, const KeyedRay& to) {
  cut(wall, place, from, {{plus_x}, 4});
  return wall.piece.b.y > 0 ? cut(wall, {first, false}, {{plus_x}, 0}, to) : Place{first, false};
}

inline Horizon::Place Horizon::place_of(const KeyedRay& ray) {
  std::uint32_t node = find(std::min(ray.key + key_error, 4 - key_error));
  while (compare(nodes_[node].next, ray) <= 0) node = nodes_[node].next;
  int order = compare(node, ray);
  while (order > 0) order = compare(node = nodes_[node].previous, ray);
  return {node, order < 0};
}

/// Between two rays in order, the first at `place`. Returns the place of the second. Where rays tie, the one
/// already in the list is kept.
SIGHTLINE_INLINE Horizon::Place Horizon::cut(const Blocker& wall, Place place, const KeyedRay& from,
                                             const KeyedRay& to) {
  for (auto [node, starts_within] = place;; starts_within = false) {
    const std::uint32_t next = nodes_[node].next;
    const int order = compare(next, to);
    Verdict verdict = contest(wall, nodes_[node].blocker);
    if (verdict != Verdict::loses) {
      const Blocker holder = nodes_[node].blocker;
      Ray crossing{};
      if (verdict != Verdict::wins) [[unlikely]] {
        const bool leads = verdict == Verdict::wins_before_crossing;
        crossing =
            crossings_->add(leads ? Crossing{wall.piece, holder.piece} : Crossing{holder.piece, wall.piece});
        // All these rays lie within the wall's half turn, so cross products order them even across +x.
        if (crossings_->turn(starts_within ? from.ray : rays_[node], crossing) <= 0) {
          verdict = leads ? Verdict::loses : Verdict::wins;
        } else if (crossings_->turn(crossing, order < 0 ? rays_[next] : to.ray) <= 0) {
          verdict = leads ? Verdict::wins : Verdict::loses;
        }
      }
      if (verdict == Verdict::wins || verdict == Verdict::wins_before_crossing) {
        node = starts_within ? insert_after(node, from, wall) : repaint(node, wall);
      }
      if (verdict == Verdict::wins_before_crossing) {
        node = insert_after(node, {crossing, angle_key(crossing.direction)}, holder);
      } else if (verdict != Verdict::loses) {
        if (verdict != Verdict::wins)
          node = insert_after(node, {crossing, angle_key(crossing.direction)}, wall);
        if (order > 0) return {insert_after(node, to, holder), false};
      }
    }
    if (order >= 0) return {order > 0 ? node : next, order > 0};
    node = next;
  }
}

}  // namespace sightline::detail
