#include "visibility/envelope.hpp"

#include <algorithm>
#include <utility>

namespace sightline::detail {

namespace {

class Envelope {
 public:
  Envelope(const Viewpoint& view, const Range& range, Crossings& crossings, EnvelopeScratch& scratch,
           Work& work)
      : view_(view),
        range_(range),
        crossings_(crossings),
        entries_(scratch.entries),
        blockers_(scratch.blockers),
        rewritten_(scratch.rewritten),
        work_(work) {
    // Rounding to float keeps order, so no wall within range falls outside this.
    const Vec reach = Vec{range.radius, range.radius};
    in_range_ = {narrow(view.eye - reach), narrow(view.eye + reach)};
  }

  bool may_matter(const BoxTree& tree) const { return tree.any(in_range_); }

  void load(const Buffer<Span>& spans) {
    blockers_.resize(0);
    blockers_.push_back({{}, -1, dark});
    blockers_.push_back({{}, 0x1p60, open});
    entries_.clear();
    Entry* const first = entries_.replace(0, 0, spans.size() + 1);
    Entry* entry = first;
    for (const Span& span : spans) {
      if (entry != first && span.face == (&span - 1)->face) continue;
      const std::uint32_t blocker =
          is_face(span.face) ? add_blocker(view_.piece(span.face), span.face) : dark - span.face;
      *entry++ = {{span.ray, none, blocker}, angle_key(span.ray)};
    }
    *entry++ = full_circle;
    entries_.replace(entry - first, spans.size() + 1, 0);
  }

  void store(Buffer<Span>& spans) const {
    spans.resize(entries_.size() - 1);
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const Span& span = entries_[i].span;
      spans.begin()[i] = {span.ray, span.crossing, blockers_[span.face].face};
    }
  }

  void visit(const BoxTree& tree) {
    if (!tree.empty()) visit(tree, tree.root(), relative(tree.root().box));
  }

  void cut(std::uint32_t index) {
    const WallRecord& wall = view_.world.walls[index];
    const int winding = cross_sign(widen(wall.ends[0]) - view_.eye, widen(wall.ends[1]) - view_.eye);
    const Face face = 2 * index + (winding < 0 ? 1 : 0);
    if (winding == 0 || !view_.filter.blocks(view_.world.walls.data(), face)) return;
    const Piece piece = view_.piece(face);
    if (range_.is_limited() && range_.excludes(piece.a, piece.b)) return;

    ++work_.cuts;
    const std::uint32_t blocker = add_blocker(piece, face);
    const Entry from{{piece.a, none, blocker}, angle_key(piece.a)};
    const Entry to{{piece.b, none, blocker}, angle_key(piece.b)};
    if (piece.a.y < 0 && piece.b.y >= 0) {
      cut(from, full_circle);
      if (piece.b.y > 0) cut({{plus_x, none, blocker}, 0}, to);
    } else {
      cut(from, to);
    }
  }

 private:
  using Entry = EnvelopeScratch::Entry;
  using Blocker = EnvelopeScratch::Blocker;

  /// Closes the list.
  static constexpr Entry full_circle{{plus_x, none, 0}, 4};

  struct Box {
    Vec low;
    Vec high;
    Vec nearest;
    double near_square;
  };

  Box relative(const Rect& box) const {
    const Vec low = widen(box.min) - view_.eye;
    const Vec high = widen(box.max) - view_.eye;
    const Vec nearest{std::max(low.x, std::min(high.x, 0.0)), std::max(low.y, std::min(high.y, 0.0))};
    return {low, high, nearest, dot(nearest, nearest)};
  }

  std::uint32_t add_blocker(const Piece& piece, Face face) {
    blockers_.push_back(
        {piece, std::max(dot(piece.a, piece.a), dot(piece.b, piece.b)) * (1 + 0x1p-20), face});
    return static_cast<std::uint32_t>(blockers_.size() - 1);
  }

  void visit(const BoxTree& tree, const BoxTree::Node& node, const Box& box) {
    ++work_.boxes;
    if (!touches(node.box, in_range_) || box.near_square > range_.culling_square || is_hidden(box)) return;
    if (node.is_leaf()) {
      for (std::uint32_t index = node.children[0]; index < node.children[1]; ++index) {
        if (!view_.use_mesh || view_.world.walls[index].meshed == 0) cut(index);
      }
      return;
    }
    const std::array<Box, 2> boxes{relative(tree.child(node, 0).box), relative(tree.child(node, 1).box)};
    const int nearer = boxes[1].near_square < boxes[0].near_square ? 1 : 0;
    visit(tree, tree.child(node, nearer), boxes[nearer]);
    visit(tree, tree.child(node, 1 - nearer), boxes[1 - nearer]);
  }

  /// An entry whose key is at most `key`, followed by one whose key is above it; never the closing one.
  std::size_t find(double key) const {
    std::size_t low = 0;
    for (std::size_t count = entries_.size() - 1; count > 1; count -= count / 2) {
      low = entries_[low + count / 2].key <= key ? low + count / 2 : low;
    }
    return low;
  }

  /// True only if all of the box is strictly behind what is already seen in its directions.
  bool is_hidden(const Box& box) const {
    if (box.near_square == 0) return false;
    const auto pick = [](double sign, double positive, double negative, double zero) {
      return sign > 0 ? positive : sign < 0 ? negative : zero;
    };
    const auto& [low, high, nearest, near_square] = box;
    const double first =
        angle_key({pick(nearest.y, high.x, low.x, nearest.x), pick(nearest.x, low.y, high.y, nearest.y)});
    const double last =
        angle_key({pick(nearest.y, low.x, high.x, nearest.x), pick(nearest.x, high.y, low.y, nearest.y)});
    if (low.x > 0 && low.y < 0 && high.y >= 0) return is_hidden(box, first, 4) && is_hidden(box, 0, last);
    return is_hidden(box, first, last);
  }

  bool is_hidden(const Box& box, double first, double last) const {
    const std::size_t count = entries_.size() - 1;
    for (std::size_t i = find(first - key_error); i < count && entries_[i].key <= last + key_error; ++i) {
      const Blocker& blocker = blockers_[entries_[i].span.face];
      if (blocker.far_square < box.near_square) continue;
      const Vec along = blocker.piece.along();
      const Vec low = box.low - blocker.piece.a;
      const Vec high = box.high - blocker.piece.a;
      if (std::max(along.x * low.y, along.x * high.y) >= std::min(along.y * low.x, along.y * high.x))
        return false;
    }
    return true;
  }

  int compare(const Entry& a, const Entry& b) const {
    return crossings_.compare(a.span, a.key, b.span, b.key);
  }

  enum class Verdict : std::uint8_t { loses, wins, wins_before_crossing, wins_after_crossing };

  /// Which of two walls is nearer, in the directions that both cover.
  Verdict contest(const Blocker& wall, const Blocker& holder) const {
    if (!is_face(holder.face)) return holder.face == open ? Verdict::wins : Verdict::loses;
    const auto side = [](const Piece& line, Vec point) {
      return point == line.a || point == line.b ? 0 : line.side(point);
    };
    const int start = side(holder.piece, wall.piece.a);
    const int end = side(holder.piece, wall.piece.b);
    if (start == 0 && end == 0) {
      return view_.world.is_earlier(wall_of(wall.face), wall_of(holder.face)) ? Verdict::wins
                                                                              : Verdict::loses;
    }
    if (start * end >= 0) return start + end > 0 ? Verdict::wins : Verdict::loses;
    const int both = side(wall.piece, holder.piece.a) + side(wall.piece, holder.piece.b);
    if (both != 0) return both < 0 ? Verdict::wins : Verdict::loses;
    return start > 0 ? Verdict::wins_before_crossing : Verdict::wins_after_crossing;
  }

  /// Cuts in the wall that `from` names, between two rays in order. Where rays tie, the one already in the
  /// list is kept.
  void cut(const Entry& from, const Entry& to) {
    std::size_t first = find(from.key);
    while (compare(entries_[first], from) > 0) --first;
    while (compare(entries_[first + 1], from) <= 0) ++first;

    const std::uint32_t wall = from.span.face;
    bool seen = false;
    rewritten_.resize(0);
    std::uint32_t showing = none;
    const auto show = [&](Entry at, std::uint32_t blocker) {
      if (blocker == showing) return;
      showing = at.span.face = blocker;
      seen = seen || blocker == wall;
      rewritten_.push_back(at);
    };

    const bool starts_within = compare(entries_[first], from) < 0;
    if (starts_within) show(entries_[first], entries_[first].span.face);
    std::size_t next = first;
    for (int order = -1; order < 0;) {
      const Entry& low = next == first && starts_within ? from : entries_[next];
      const std::uint32_t holder = entries_[next++].span.face;
      order = compare(entries_[next], to);
      const Verdict verdict = contest(blockers_[wall], blockers_[holder]);
      if (verdict == Verdict::loses || verdict == Verdict::wins) {
        show(low, verdict == Verdict::wins ? wall : holder);
      } else {
        const auto [before, after] =
            verdict == Verdict::wins_before_crossing ? std::pair{wall, holder} : std::pair{holder, wall};
        const Span span = crossings_.add({blockers_[before].piece, blockers_[after].piece}, after);
        // All these rays lie within the wall's half turn, so cross products order them even across +x.
        const bool is_past = crossings_.turn(low.span, span) <= 0;
        show(low, is_past ? after : before);
        if (!is_past && crossings_.turn(span, (order < 0 ? entries_[next] : to).span) > 0) {
          show({span, angle_key(span.ray)}, after);
        }
      }
      if (order > 0) show(to, holder);
    }
    if (seen)
      std::copy(rewritten_.begin(), rewritten_.end(), entries_.replace(first, next, rewritten_.size()));
  }

  const Viewpoint& view_;
  const Range& range_;
  Rect in_range_;
  Crossings& crossings_;
  GapList<Entry>& entries_;
  Buffer<Blocker>& blockers_;
  Buffer<Entry>& rewritten_;
  Work& work_;
};

}  // namespace

void cut_loose_walls(const Viewpoint& view, const Range& range, Buffer<Span>& spans, Crossings& crossings,
                     EnvelopeScratch& scratch, Work& work) {
  const WallStore& walls = view.world.walls;
  Envelope envelope(view, range, crossings, scratch, work);
  if (view.use_mesh && !envelope.may_matter(walls.loose())) return;
  envelope.load(spans);
  envelope.visit(walls.loose());
  if (!view.use_mesh) {
    envelope.visit(walls.settled());
    for (std::uint32_t side = 0; side < limit_walls; ++side) envelope.cut(side);
  }
  envelope.store(spans);
}

}  // namespace sightline::detail
