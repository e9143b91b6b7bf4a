// With a range, each span shows an arc, then a stretch of its wall, then an arc; any of them may be missing.
#include "geometry/trig.hpp"
#include "visibility/outline/handover.hpp"
#include "visibility/outline/outline.hpp"
#include "visibility/outline/outline_writer.hpp"

namespace sightline::detail {

void ArcMarks::prepare(float arc_tolerance) {
  if (arc_tolerance == tolerance) return;
  tolerance = arc_tolerance;
  // A chord over the angle t strays less than t²/8. The spare hundredth is for marks skipped near an end.
  const auto quarter = static_cast<int>(std::ceil(1.01 * (pi / 2) / std::sqrt(8.0 * tolerance)));
  marks.clear();
  for (int i = 0; i < 4 * quarter; ++i) {
    const Vec unit = unit_at(pi / 2 * i / quarter);
    marks.push_back({unit, angle_key(unit)});
  }
}

namespace {

/// A handover, and the sign of each wall's distance there less the range. A missing wall is out of range.
struct RangedHandover : Handover {
  int first_depth = 1;
  int second_depth = 1;

  RangedHandover(const Span& before, const Span& after, const PolygonData& polygon)
      : Handover(before, after, polygon.eye, polygon.crossings) {
    const Range& range = polygon.range;
    if (kind == Kind::step) {
      if (is_wall_side(before.wall_side))
        first_depth = first_ends ? range.compare(first.b) : range.compare(ray, first);
      if (is_wall_side(after.wall_side))
        second_depth = second_starts ? range.compare(second.a) : range.compare(ray, second);
    } else {
      first_depth = second_depth =
          kind == Kind::corner ? range.compare(ray) : range.compare(Crossing{first, second});
    }
  }
};

class RangedTracer {
 public:
  RangedTracer(const WallRecord* walls, PolygonData& polygon)
      : polygon_(polygon),
        spans_(polygon.spans),
        eye_(polygon.eye),
        range_(polygon.range),
        outline_(walls, polygon, 4 * spans_.size() + polygon.arc.marks.size()) {}

  void run() {
    const std::size_t last = spans_.size() - 1;
    const RangedHandover wrap(spans_[last], spans_[0], polygon_);
    const int last_start_depth = last > 0 && wrap.first_depth == 0
                                     ? RangedHandover(spans_[last - 1], spans_[last], polygon_).second_depth
                                     : 1;
    bool ends_on_wall = wrap.first_depth <= 0 && shows_wall(last, last_start_depth, wrap.first_depth);
    const bool ends_turn_on_arc = !ends_on_wall && spans_[last].wall_side != dark;

    RangedHandover start = wrap;
    for (std::size_t before = last, i = 0; i <= last; before = i++) {
      if (is_well_within(spans_[i])) {
        trace_handover(spans_[before], ends_on_wall, spans_[i], true, start);
        while (i < last && is_well_within(spans_[i + 1])) outline_.join(static_cast<std::uint32_t>(++i));
        if (i < last) start = RangedHandover(spans_[i], spans_[i + 1], polygon_);
        ends_on_wall = true;
        continue;
      }
      const RangedHandover end = i == last ? wrap : RangedHandover(spans_[i], spans_[i + 1], polygon_);
      const bool has_wall = shows_wall(i, start.second_depth, end.first_depth);
      trace_handover(spans_[before], ends_on_wall, spans_[i], has_wall && start.second_depth <= 0, start);
      if (has_wall && start.second_depth > 0) {
        const Vec point = circle_hit(start.second, -1);
        continue_arc(key_within(spans_[i], point));
        emit(point, outline_.edge_of(spans_[i].wall_side));
      }
      if (has_wall && end.first_depth > 0) {
        const Vec point = circle_hit(start.second, 1);
        begin_arc(point, key_within(spans_[i], point));
      }
      ends_on_wall = has_wall && end.first_depth <= 0;
      start = end;
    }
    if (ends_turn_on_arc) continue_arc(4);
    outline_.finish();
  }

 private:
  static constexpr Edge arc_edge{{}, 0, EdgeKind::arc};
  /// Marks this close to an arc's end are left out, so that no chord is vanishingly short.
  static constexpr double mark_margin = 0x1p-17;

  void emit(Vec point, const Edge& edge) { outline_.add(narrow(eye_ + point), edge); }

  /// True only if the span has a wall, and all of that is within range.
  bool is_well_within(const Span& span) const {
    const auto [a, b] = span.piece(eye_);
    return std::max(dot(a, a), dot(b, b)) < within_square_;
  }

  /// Whether some length of a span's wall is within range, given the depths at its two ends.
  bool shows_wall(std::size_t i, int start_depth, int end_depth) const {
    if (start_depth < 0 || end_depth < 0) return true;
    if (!is_wall_side(spans_[i].wall_side)) return false;
    const Piece wall = spans_[i].piece(eye_);
    const Vec foot = Vec{0, 0} - left_of(wall.along());
    const Span& next = spans_[i + 1 == spans_.size() ? 0 : i + 1];
    return polygon_.crossings.turn(spans_[i].ray, {foot}) > 0 &&
           polygon_.crossings.turn(next.ray, {foot}) < 0 && range_.compare(foot, wall) < 0;
  }

  /// Where a wall comes into range (-1) or leaves it (1).
  Vec circle_hit(const Piece& wall, int way) const {
    const Vec along = wall.along();
    const double square = dot(along, along);
    const double offset = cross(wall.a, wall.b);
    const double spare = std::max(range_.radius * range_.radius * square - offset * offset, 0.0);
    return clamp_between(along * (way * std::sqrt(spare) / square) - left_of(along) * (offset / square),
                         wall.a, wall.b);
  }

  Vec on_circle(Vec ray) const { return ray * (range_.radius / length(ray)); }

  /// The key of a point in a span's directions, which rounding may have carried across +x.
  static double key_within(const Span& span, Vec point) {
    const double key = angle_key(point);
    const double start = angle_key(span.ray.direction);
    return key > start + 2.5 ? 0 : key < start - 1 ? 4 : key;
  }

  void begin_arc(Vec point, double key) {
    const std::vector<ArcMarks::Mark>& marks = polygon_.arc.marks;
    while (mark_ < marks.size() && marks[mark_].key <= key + mark_margin) ++mark_;
    emit(point, arc_edge);
  }

  void continue_arc(double key) {
    const std::vector<ArcMarks::Mark>& marks = polygon_.arc.marks;
    for (; mark_ < marks.size() && marks[mark_].key < key - mark_margin; ++mark_) {
      emit(marks[mark_].unit * range_.radius, arc_edge);
    }
  }

  /// The vertices on the ray between two spans, each of which has there its wall, an arc or darkness.
  void trace_handover(const Span& before, bool ends_on_wall, const Span& after, bool starts_on_wall,
                      const RangedHandover& at) {
    const bool ends_on_arc = !ends_on_wall && before.wall_side != dark;
    const bool starts_on_arc = !starts_on_wall && after.wall_side != dark;
    if (ends_on_arc && starts_on_arc) return;
    if (before.wall_side == after.wall_side && ends_on_wall == starts_on_wall) return;  // Unbroken across +x.

    if (ends_on_arc) continue_arc(key_within(after, at.ray));
    const bool ends_on_circle = ends_on_arc || (ends_on_wall && at.first_depth == 0);
    const bool starts_on_circle = starts_on_arc || (starts_on_wall && at.second_depth == 0);
    const bool is_step = at.kind == Handover::Kind::step && !(ends_on_circle && starts_on_circle);
    if (before.wall_side == dark) {
      emit({0, 0}, shadow_edge);
    } else if (is_step) {
      emit(ends_on_wall ? at.end() : on_circle(at.ray), shadow_edge);
    }
    if (starts_on_wall) {
      emit(at.start(), outline_.edge_of(after.wall_side));
    } else if (starts_on_arc) {
      begin_arc(ends_on_wall && !is_step ? at.end() : on_circle(at.ray), key_within(after, at.ray));
    }
  }

  PolygonData& polygon_;
  const Buffer<Span>& spans_;
  const Vec eye_;
  const Range range_;
  /// Never so large as to hold the ends of a span that has no wall.
  const double within_square_ = std::min(range_.radius * range_.radius * (1 - 0x1p-20), 0x1p50);
  OutlineWriter outline_;
  std::size_t mark_ = 0;  ///< The first not yet passed.
};

}  // namespace

void trace_in_range(const WallRecord* walls, PolygonData& polygon) { RangedTracer(walls, polygon).run(); }

}  // namespace sightline::detail
