#include "visibility/envelope.hpp"

#include <algorithm>

namespace sightline::detail {

void Envelope::load(const Viewpoint& view, const Buffer<Span>& spans, Crossings& crossings) {
  view_ = &view;
  crossings_ = &crossings;
  fingers_.fill(closing);
  last_found_ = first;
  const auto count = static_cast<std::uint32_t>(spans.size());
  nodes_.resize(count + 1);
  Node* const nodes = nodes_.begin();
  const Vec eye = view.eye;
  const WallRecord* const walls = view.world.walls.data();
  for (std::uint32_t i = first; i <= count; ++i) {
    const Span& span = spans[i - first];
    Node& node = nodes[i];
    node.key = angle_key(span.ray.direction);
    node.next = i + 1;
    node.previous = i - 1;
    node.blocker = is_face(span.face) ? Blocker::of(piece_of(walls, span.face, eye), span.face)
                                      : Blocker{{}, span.face == dark ? -1 : 0x1p60, span.face};
    node.ray = span.ray;
  }
  for (std::uint32_t i = first; i <= count; ++i)
    fingers_[static_cast<int>(nodes[i].key * fingers_per_quarter)] = i;
  nodes[count].next = closing;
  nodes[closing] = {4, closing, count, {{}, -1, open - 1}, {plus_x}};
}

void Envelope::store(Buffer<Span>& spans) const {
  spans.resize(nodes_.size());
  Span* span = spans.begin();
  for (std::uint32_t i = first; i != closing; i = nodes_[i].next, ++span) {
    span->ray = nodes_[i].ray;
    span->face = nodes_[i].blocker.face;
  }
  spans.resize(span - spans.begin());
}

/// A node whose key is at most `key`, followed by one whose key is above it. `key` is from 0 to just under 4.
inline std::uint32_t Envelope::find(double key) {
  const Node* const nodes = nodes_.begin();
  std::uint32_t& finger = fingers_[static_cast<int>(key * fingers_per_quarter)];
  std::uint32_t node = finger == closing ? last_found_ : finger;
  while (nodes[node].next == none || nodes[node].key > key) node = nodes[node].previous;
  while (nodes[nodes[node].next].key <= key) node = nodes[node].next;
  return finger = last_found_ = node;
}

bool Envelope::hides(const SeenBox& box) {
  if (box.near_square == 0) return false;
  const bool is_across_x = box.from_key > box.to_key + 1;
  return hides(box, box.from_key, is_across_x ? 4 : box.to_key) &&
         (!is_across_x || hides(box, 0, box.to_key));
}

inline bool Envelope::hides(const SeenBox& box, double from_key, double to_key) {
  const Node* const nodes = nodes_.begin();
  std::uint32_t node = find(std::max(from_key - key_error, 0.0));
  do {
    const Blocker& blocker = nodes[node].blocker;
    const Vec along = blocker.piece.along();
    const Vec low = box.low - blocker.piece.a;
    const Vec high = box.high - blocker.piece.a;
    const double ahead =
        std::max(along.x * low.y, along.x * high.y) - std::min(along.y * low.x, along.y * high.x);
    if (std::min(ahead, blocker.far_square - box.near_square) >= 0) return false;
    node = nodes[node].next;
  } while (nodes[node].key <= to_key + key_error && node != closing);
  return true;
}

inline int Envelope::compare(std::uint32_t node, const KeyedRay& ray) const {
  return crossings_->compare(nodes_[node].ray, nodes_[node].key, ray.ray, ray.key);
}

/// Which of two walls is nearer, in the directions that both cover.
inline Envelope::Verdict Envelope::contest(const Blocker& wall, const Blocker& holder) const {
  if (!is_face(holder.face)) return holder.face == open ? Verdict::wins : Verdict::loses;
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
  return view_->world.is_earlier(wall_of(wall.face), wall_of(holder.face)) ? Verdict::wins : Verdict::loses;
}

inline std::uint32_t Envelope::insert_after(std::uint32_t node, const KeyedRay& ray, const Blocker& blocker) {
  const auto added = static_cast<std::uint32_t>(nodes_.size());
  nodes_.resize(added + 1);
  Node* const nodes = nodes_.begin();
  const std::uint32_t next = nodes[node].next;
  nodes[added] = {ray.key, next, node, blocker, ray.ray};
  nodes[next].previous = added;
  nodes[node].next = added;
  return added;
}

/// Makes a node show another wall, merging it with the one before if that does too. Returns the one left.
inline std::uint32_t Envelope::repaint(std::uint32_t node, const Blocker& blocker) {
  Node* const nodes = nodes_.begin();
  const std::uint32_t previous = nodes[node].previous;
  if (nodes[previous].blocker.face != blocker.face) {
    nodes[node].blocker = blocker;
    return node;
  }
  nodes[previous].next = nodes[node].next;
  nodes[nodes[node].next].previous = previous;
  nodes[node].next = none;
  return previous;
}

void Envelope::cut(const Blocker& wall, double from_key, double to_key) {
  const KeyedRay from{{wall.piece.a}, from_key};
  const KeyedRay to{{wall.piece.b}, to_key};
  if (from_key <= to_key + key_error) [[likely]]
    return cut(wall, from, to);
  cut(wall, from, {{plus_x}, 4});
  if (wall.piece.b.y > 0) cut(wall, {{plus_x}, 0}, to);
}

/// Between two rays in order. Where rays tie, the one already in the list is kept.
inline void Envelope::cut(const Blocker& wall, const KeyedRay& from, const KeyedRay& to) {
  std::uint32_t node = find(std::min(from.key + key_error, 4 - key_error));
  while (compare(nodes_[node].next, from) <= 0) node = nodes_[node].next;
  int start_order = compare(node, from);
  while (start_order > 0) start_order = compare(node = nodes_[node].previous, from);

  for (bool starts_within = start_order < 0;; starts_within = false) {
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
        if (crossings_->turn(starts_within ? from.ray : nodes_[node].ray, crossing) <= 0) {
          verdict = leads ? Verdict::loses : Verdict::wins;
        } else if (crossings_->turn(crossing, order < 0 ? nodes_[next].ray : to.ray) <= 0) {
          verdict = leads ? Verdict::wins : Verdict::loses;
        }
      }
      if (verdict == Verdict::wins || verdict == Verdict::wins_before_crossing) {
        node = starts_within ? insert_after(node, from, wall) : repaint(node, wall);
      }
      if (verdict == Verdict::wins_before_crossing) {
        insert_after(node, {crossing, angle_key(crossing.direction)}, holder);
      } else if (verdict != Verdict::loses) {
        if (verdict != Verdict::wins)
          node = insert_after(node, {crossing, angle_key(crossing.direction)}, wall);
        if (order > 0) insert_after(node, to, holder);
      }
    }
    if (order >= 0) return;
    node = next;
  }
}

}  // namespace sightline::detail
