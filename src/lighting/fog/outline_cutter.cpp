#include "lighting/fog/outline_cutter.hpp"

namespace sightline::detail::lighting {
namespace {

/// A piece with more edges through it is halved across its middle, as an edge's line may leave all the rest
/// to one side.
constexpr std::size_t most_cutting_edges = 16;
/// A piece may be trimmed for free until it has this many corners.
constexpr std::size_t most_free_corners = 8;

}  // namespace

void OutlineCutter::clip_to(const HalfPlane& side) {
  clipped_.clear();
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const Corner& own = corners_[i];
    const Vec next = corners_[i + 1 == corners_.size() ? 0 : i + 1].at;
    const double depth = side.depth(own.at);
    const double after = side.depth(next);
    if (depth >= 0) clipped_.push_back(own);
    if ((depth >= 0) == (after >= 0)) continue;
    const Vec crossing = own.at + (next - own.at) * (depth / (depth - after));
    clipped_.push_back({crossing - side.inward * side.depth(crossing), depth >= 0 ? EdgeKind::wall : own.next,
                        own.is_minor});
  }
  corners_.swap(clipped_);
}

Bounds OutlineCutter::start(std::span<const Corner> outline, const Bounds& box, double rounding,
                            double grain) {
  const auto bounds = [&] {
    Bounds all;
    for (const Corner& corner : corners_) all.add(corner.at);
    return all;
  };
  corners_.assign(outline.begin(), outline.end());
  Bounds all = bounds();
  if (cropped(all, box) != all) {
    for (const HalfPlane& side : HalfPlane::round(box)) clip_to(side);
    all = bounds();
  }
  holes_ = nullptr;
  rounding_ = rounding;
  grain_ = std::max(grain, rounding);
  edges_.clear();
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const Vec from = corners_[i].at;
    const Vec to = corners_[i + 1 == corners_.size() ? 0 : i + 1].at;
    if (from != to)
      edges_.push_back({from, to, unit(left_of(to - from)), corners_[i].next, corners_[i].is_minor});
  }
  return edges_.empty() ? Bounds() : all;
}

void OutlineCutter::start_outside(const Pieces& pieces, double side, double rounding) {
  holes_ = &pieces;
  grain_ = rounding_ = rounding;
  edges_.clear();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (Vec last = pieces[i].back(); const Vec corner : pieces[i]) {
      const Vec from = std::exchange(last, corner);
      if (length(corner - from) > rounding)
        edges_.push_back({from, corner, unit(left_of(corner - from)), EdgeKind::wall});
    }
  }
  start_row(0, side);
  start_tile(0);
}

Interval OutlineCutter::start_row(double y, double side) {
  origin_.y = y;
  row_.clear();
  Interval all{Bounds().min.x, Bounds().max.x};
  for (const Edge& edge : edges_) {
    const Interval ys{std::min(edge.from.y, edge.to.y), std::max(edge.from.y, edge.to.y)};
    if ((static_cast<int>(ys.high < y) | static_cast<int>(ys.low > y + side)) != 0) continue;
    const double slope = ys.low == ys.high ? 0 : -edge.left.y / edge.left.x;
    const auto within_row = [&](Vec end) {
      const double within = std::clamp(end.y, y, y + side);
      return Vec{end.x + (within - end.y) * slope, within};
    };
    const Bounds box = between(within_row(edge.from), within_row(edge.to));
    row_.push_back({&edge, box, ys, edge.from.x + (y - edge.from.y) * slope, slope});
    all = {std::min(all.low, box.min.x), std::max(all.high, box.max.x)};
  }
  return all;
}

/// It counts the edges that a ray toward +x crosses.
bool OutlineCutter::is_inside(Vec point) const {
  if (holes_ != nullptr) return !holes_->holds(point, rounding_);
  const Vec at = origin_ + point;
  int crossed = 0;
  for (const RowEdge& edge : row_) {
    crossed ^= static_cast<int>(edge.ys.low <= at.y) & static_cast<int>(at.y < edge.ys.high) &
               static_cast<int>(edge.x + point.y * edge.slope > at.x);
  }
  return crossed != 0;
}

bool OutlineCutter::may_take_from(const Pieces& pieces) const {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Ring piece = pieces[i];
    Vec sum{0, 0};
    for (const Vec corner : piece) sum = sum + corner;
    if (is_inside(sum * (1 / static_cast<double>(piece.size())))) return true;
    // A wall mostly lies along the side of a piece, where it need not be tried.
    const Bounds box = bounds_of(piece).moved(origin_).grown(-rounding_);
    for (const RowEdge& edge : row_) {
      if (gap_between(box, edge.box) <= 0 && passes_through(*edge.edge, piece)) return true;
    }
  }
  return false;
}

/// An edge that is within rounding of a side does not count. Each view of a wall rounds it a little
/// differently.
bool OutlineCutter::passes_through(const Edge& edge, Ring piece) const {
  const HalfPlane line{edge.from - origin_, edge.left};
  const Interval depths = line.depths_of(piece);
  if (depths.low >= -rounding_ || depths.high <= rounding_) return false;
  const Vec along = edge.to - edge.from;
  Interval chord{dot(along, along), 0};
  for (Vec last = piece.back(); const Vec corner : piece) {
    const Vec from = std::exchange(last, corner);
    const double before = line.depth(from);
    const double after = line.depth(corner);
    if ((before < 0) == (after < 0)) continue;
    const double place = dot(along, from + (corner - from) * (before / (before - after)) - line.through);
    chord = {std::min(chord.low, place), std::max(chord.high, place)};
  }
  return chord.high > 0 && chord.low < dot(along, along);
}

std::optional<HalfPlane> OutlineCutter::wall_through(Ring piece, bool with_minor,
                                                     const WallTest& counts) const {
  const Bounds box = bounds_of(piece).moved(origin_);
  std::optional<HalfPlane> line;
  double longest = 0;
  for (const RowEdge& near : row_) {
    const Edge& edge = *near.edge;
    if (edge.kind != EdgeKind::wall || (edge.is_minor && !with_minor) || gap_between(box, near.box) > 0 ||
        !passes_through(edge, piece))
      continue;
    const Interval part = box.clip(edge.from, edge.to);
    const double size = part.size() * length(edge.to - edge.from);
    if (size <= longest || !counts(mix(edge.from, edge.to, part.low), mix(edge.from, edge.to, part.high)))
      continue;
    longest = size;
    line = {edge.from - origin_, edge.left};
  }
  return line;
}

bool OutlineCutter::is_clear(Vec from, Vec to, double margin) const {
  const Vec start = origin_ + from;
  const Vec end = origin_ + to;
  const Bounds box = between(start, end);
  return std::none_of(row_.begin(), row_.end(), [&](const RowEdge& near) {
    if (gap_between(box, near.box) > margin) return false;
    const Edge& edge = *near.edge;
    const Vec way = end - start;
    return length(nearest_on(edge.from - end, edge.to - end)) <= margin ||
           (dot(edge.left, start - edge.from) * dot(edge.left, end - edge.from) <= 0 &&
            perp_dot(way, edge.from - start) * perp_dot(way, edge.to - start) <= 0);
  });
}

/// Takes the line's edge, if it has one, off the top of the stack. Walls go first and shadows last, so that
/// what is beyond a wall or the range stays in one piece.
HalfPlane OutlineCutter::choose_line(Ring piece, std::size_t first_edge) {
  const auto edges = std::span(near_).subspan(first_edge);
  if (edges.size() > most_cutting_edges) {
    const Bounds box = bounds_of(piece);
    return {box.centre(), box.size().x > box.size().y ? Vec{1, 0} : Vec{0, 1}};
  }
  const auto rank = [](const RowEdge* one) {
    const Edge* const edge = one->edge;
    return std::tuple(edge->kind == EdgeKind::wall, edge->kind != EdgeKind::shadow,
                      dot(edge->to - edge->from, edge->to - edge->from));
  };
  const auto best =
      std::max_element(edges.begin(), edges.end(), [&](auto* a, auto* b) { return rank(a) < rank(b); });
  const Edge& edge = *std::exchange(*best, near_.back())->edge;
  near_.pop_back();
  has_cut_at_wall_ = has_cut_at_wall_ || edge.kind == EdgeKind::wall;
  has_cut_elsewhere_ = has_cut_elsewhere_ || edge.kind != EdgeKind::wall;
  return {edge.from - origin_, edge.left};
}

/// Whether a small piece has so many edges right through it that their crossings are not worth finding. The
/// short edges of a curve thin out as it is halved.
bool OutlineCutter::is_tangled(const Bounds& box, std::size_t first_edge) const {
  const auto edges = std::span(near_).subspan(first_edge);
  if (edges.size() <= most_cutting_edges || box.radius() > grain_) return false;
  const auto is_long = [size = box.radius()](const RowEdge* one) {
    return length(one->edge->to - one->edge->from) > size;
  };
  return box.radius() < 4 * rounding_ ||
         static_cast<std::size_t>(std::count_if(edges.begin(), edges.end(), is_long)) > most_cutting_edges;
}

/// Cuts the piece on top of the stack, by the edges on top of theirs. It leaves both stacks as they were.
bool OutlineCutter::cut_top(std::size_t first_corner, std::size_t first_edge, Pieces& inside,
                            Pieces& outside) {
  const std::size_t end_corner = pieces_.size();
  const std::size_t end_edge = near_.size();
  const auto piece = [&] { return Ring(pieces_).first(end_corner).subspan(first_corner); };
  if (piece().size() < 3) return false;
  const Bounds box = bounds_of(piece()).moved(origin_);
  for (std::size_t i = first_edge; i < end_edge; ++i) {
    if (gap_between(box, near_[i]->box) <= 0 && passes_through(*near_[i]->edge, piece()))
      near_.push_back(near_[i]);
  }
  const std::size_t edges = near_.size() - end_edge;
  const std::size_t outside_before = outside.size();
  bool any_inside = edges == 0 && is_inside(middle_of(piece()));
  if (any_inside) inside.add(piece());
  if (edges > 0 && !is_tangled(box, end_edge)) {
    const HalfPlane line = choose_line(piece(), end_edge);
    for (const HalfPlane& side : {line, line.other()}) {
      append_part(pieces_, first_corner, end_corner, side, rounding_ / 2);
      any_inside = cut_top(end_corner, end_edge, inside, outside) || any_inside;
      pieces_.resize(end_corner);
    }
  }
  if (!any_inside) {
    outside.keep_first(outside_before);
    outside.add(piece());
  }
  near_.resize(end_edge);
  return any_inside;
}

bool OutlineCutter::cut(Ring piece, Pieces& inside, Pieces& outside) {
  pieces_.assign(piece.begin(), piece.end());
  near_.clear();
  const Bounds box = bounds_of(piece).moved(origin_);
  for (const RowEdge& edge : row_) {
    if (gap_between(box, edge.box) <= 0) near_.push_back(&edge);
  }
  return cut_top(0, 0, inside, outside);
}

bool OutlineCutter::is_worth_cutting(const Pieces& taken, std::size_t first_taken,
                                     std::size_t first_left) const {
  const std::size_t count = left_.size() - first_left;
  if (!has_cut_elsewhere_ || count == 0 || (count == 1 && left_[first_left].size() <= most_free_corners))
    return true;
  const auto is_deep = [&](Vec corner) {
    return std::none_of(near_.begin(), near_.end(), [&, at = origin_ + corner](const RowEdge* one) {
      const Vec way = nearest_on(one->edge->from - at, one->edge->to - at);
      return dot(way, way) < grain_ * grain_ * 0.7;
    });
  };
  double area = 0;
  bool is_thick = false;
  for (std::size_t i = first_taken; i < taken.size(); ++i) {
    // A splinter is worth it once it reaches well inside the outline.
    if (std::any_of(taken[i].begin(), taken[i].end(), is_deep)) return true;
    area += area_of(taken[i]);
    is_thick = is_thick || area_of(taken[i]) >= grain_ * bounds_of(taken[i]).radius() / 4;
  }
  return has_cut_at_wall_ ? area >= grain_ * grain_ / 4 : is_thick && area >= 2 * grain_ * grain_;
}

void OutlineCutter::subtract(const Pieces& pieces, Pieces& rest, Pieces& taken) {
  for (Pieces* list : {&rest, &taken, &left_}) list->clear();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::size_t first_taken = taken.size();
    const std::size_t first_left = left_.size();
    has_cut_at_wall_ = has_cut_elsewhere_ = false;
    if (cut(pieces[i], taken, left_) && is_worth_cutting(taken, first_taken, first_left)) continue;
    taken.keep_first(first_taken);
    left_.keep_first(first_left);
    rest.add(pieces[i]);
  }
  // A cut runs on past the end of its edge. Once a later one has trimmed both sides, they can be one again.
  for (std::size_t i = 0; i < left_.size(); ++i) {
    rest.add(left_[i]);
    join_last(rest, rounding_, pieces_);
  }
}

}  // namespace sightline::detail::lighting
