// From exact spans to the rounded outline. The mesh and the tree may name one ray by different points on it,
// so every vertex is worked out from the two walls that meet there. That makes the output canonical.
#include <algorithm>

#include "geometry/solver.hpp"
#include "geometry/trig.hpp"
#include "visibility/polygon_data.hpp"

namespace sightline::detail {

void ArcSteps::prepare(float arc_tolerance) {
  if (arc_tolerance == tolerance) return;
  tolerance = arc_tolerance;
  // A chord over the angle t strays less than t²/8. The spare hundredth is for steps skipped near an end.
  const auto quarter = static_cast<int>(std::ceil(1.01 * (pi / 2) / std::sqrt(8.0 * tolerance)));
  steps.clear();
  for (int i = 0; i < 4 * quarter; ++i) {
    const Vec unit = unit_at(pi / 2 * i / quarter);
    steps.push_back({unit, angle_key(unit)});
  }
}

namespace {

/// Where one span hands over to the next.
struct Joint {
  enum class Kind : std::uint8_t { corner, crossing, step };
  Kind kind;           ///< At a step, the two walls are at different depths, or one of them is missing.
  Vec ray;             ///< Exact; but for a crossing, the rounded point.
  bool first_ends;     ///< The first wall's own end is on the ray.
  bool second_starts;  ///< The second wall's own start is.
};

class Tracer {
 public:
  Tracer(const WallRecord* walls, const std::optional<Cone>& cone, PolygonData& polygon)
      : walls_(walls), cone_(cone), polygon_(polygon), eye_(polygon.eye), range_(polygon.range) {}

  void run() {
    merge_spans();
    const std::size_t most =
        3 * polygon_.spans.size() +
        (range_.is_limited() ? 2 * polygon_.spans.size() + polygon_.arc.steps.size() : 0);
    polygon_.vertices.resize(most);
    polygon_.edges.resize(most);
    vertices_ = polygon_.vertices.begin();
    edges_ = polygon_.edges.begin();
    if (range_.is_limited()) {
      trace_in_range();
    } else {
      trace();
    }
    polygon_.vertices.resize(count_);
    polygon_.edges.resize(count_);
    if (cone_ && start_ != none) {
      std::rotate(vertices_, vertices_ + start_, vertices_ + count_);
      std::rotate(edges_, edges_ + start_, edges_ + count_);
    }
  }

 private:
  static constexpr Edge shadow_edge{{}, 0, EdgeKind::shadow};
  static constexpr Edge arc_edge{{}, 0, EdgeKind::arc};

  void merge_spans() {
    Buffer<Span>& spans = polygon_.spans;
    Span* kept = spans.begin() + 1;
    Face before = spans[0].face;
    for (const Span* span = kept; span != spans.end(); ++span) {
      const Face face = span->face;
      *kept = *span;
      kept += face != before ? 1 : 0;
      before = face;
    }
    spans.resize(kept - spans.begin());
    polygon_.pieces.resize(spans.size());
    Piece* piece = polygon_.pieces.begin();
    for (const Span& span : spans) *piece++ = piece_of(walls_, is_face(span.face) ? span.face : 0, eye_);
  }

  Edge edge_of(Face face) const {
    const WallRecord& wall = walls_[wall_of(face)];
    return {wall.shape, wall.number, is_limit(face) ? EdgeKind::limit : EdgeKind::wall};
  }

  /// Adds a vertex and the edge that leaves it.
  void emit(Vec point, const Edge& edge) {
    vertices_[count_] = narrow(eye_ + point);
    edges_[count_++] = edge;
  }

  /// Adds the eye, where darkness ends at `span`.
  void emit_eye(const Span& span) {
    if (cone_ && !start_is_in_cone_) {
      start_is_in_cone_ = !comes_before(span.ray, cone_->first);
      if (start_is_in_cone_ || start_ == none) start_ = static_cast<std::uint32_t>(count_);
    }
    emit({0, 0}, shadow_edge);
  }

  Joint joint(std::size_t first, std::size_t second) const {
    const Span& span = polygon_.spans[second];
    const Piece& p = polygon_.pieces[first];
    const Piece& q = polygon_.pieces[second];
    const bool has_first = is_face(polygon_.spans[first].face);
    const bool has_second = is_face(span.face);
    const bool first_ends = has_first && polygon_.crossings.turn(span, p.b) == 0;
    const bool second_starts = has_second && polygon_.crossings.turn(span, q.a) == 0;
    Joint joint{Joint::Kind::step,
                first_ends      ? p.b
                : second_starts ? q.a
                                : span.ray,
                first_ends, second_starts};
    if (!has_first || !has_second) return joint;
    if (!first_ends && !second_starts) {
      // Out of range, where the mesh walk has stopped short, two such walls need not cross.
      if (span.crossing == none && range_.is_limited() && range_.compare(span.ray, p) > 0) return joint;
      return {Joint::Kind::crossing, crossing_point(p.a, p.b, q.a, q.b), false, false};
    }
    const bool meets = first_ends && second_starts ? p.b == q.a : (first_ends ? q : p).side(joint.ray) == 0;
    if (meets) joint.kind = Joint::Kind::corner;
    return joint;
  }

  Vec end_of(std::size_t first, const Joint& joint) const {
    const Piece& wall = polygon_.pieces[first];
    if (joint.kind != Joint::Kind::step) return joint.ray;
    return joint.first_ends ? wall.b : ray_hit(joint.ray, wall.a, wall.b);
  }

  Vec start_of(std::size_t second, const Joint& joint) const {
    const Piece& wall = polygon_.pieces[second];
    if (joint.kind != Joint::Kind::step) return joint.ray;
    return joint.second_starts ? wall.a : ray_hit(joint.ray, wall.a, wall.b);
  }

  void trace() {
    const Buffer<Span>& spans = polygon_.spans;
    for (std::size_t before = spans.size() - 1, i = 0; i < spans.size(); before = i++) {
      if (spans[before].face == spans[i].face) continue;  // One wall, or darkness, across +x.
      const Joint at = joint(before, i);
      if (spans[before].face == dark) {
        emit_eye(spans[i]);
      } else if (at.kind == Joint::Kind::step) {
        emit(end_of(before, at), shadow_edge);
      }
      if (spans[i].face != dark) emit(start_of(i, at), edge_of(spans[i].face));
    }
  }

  // With a range, each span shows an arc, then a stretch of its wall, then an arc; any of them may be
  // missing.

  /// A joint, and the sign of each wall's distance there less the range. A missing wall is out of range.
  struct RangedJoint {
    Joint joint;
    int first_depth;
    int second_depth;
  };

  RangedJoint ranged_joint(std::size_t first, std::size_t second) const {
    const Piece& p = polygon_.pieces[first];
    const Piece& q = polygon_.pieces[second];
    const Face first_face = polygon_.spans[first].face;
    const Face second_face = polygon_.spans[second].face;
    const Joint at =
        first_face == second_face ? Joint{Joint::Kind::step, plus_x, false, false} : joint(first, second);
    if (at.kind == Joint::Kind::step) {
      const int first_depth = !is_face(first_face) ? 1
                              : at.first_ends      ? range_.compare(p.b)
                                                   : range_.compare(at.ray, p);
      const int second_depth = !is_face(second_face) ? 1
                               : at.second_starts    ? range_.compare(q.a)
                                                     : range_.compare(at.ray, q);
      return {at, first_depth, second_depth};
    }
    const int depth =
        at.kind == Joint::Kind::corner ? range_.compare(at.ray) : exact_sign([&]<class Number>() {
          const Crossing crossing{p, q};
          const Pair<Number> point = crossing.direction<Number>();
          const Number reach = Number(range_.radius) * crossing.scale<Number>();
          return dot(point, point) - reach * reach;
        });
    return {at, depth, depth};
  }

  /// Whether some length of a span's wall is within range, given the depths at its two ends.
  bool shows_wall(std::size_t i, int start_depth, int end_depth) const {
    if (!is_face(polygon_.spans[i].face)) return false;
    if (start_depth < 0 || end_depth < 0) return true;
    const Piece& wall = polygon_.pieces[i];
    const Vec foot = Vec{0, 0} - left_of(wall.along());
    const Span& next = polygon_.spans[i + 1 == polygon_.spans.size() ? 0 : i + 1];
    return polygon_.crossings.turn(polygon_.spans[i], foot) > 0 && polygon_.crossings.turn(next, foot) < 0 &&
           range_.compare(foot, wall) < 0;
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

  /// The key of a point on a span's wall, which rounding may have carried across +x.
  double key_within(std::size_t i, Vec point) const {
    const double key = angle_key(point);
    const double start = angle_key(polygon_.spans[i].ray);
    return key > start + 2.5 ? 0 : key < start - 1 ? 4 : key;
  }

  /// Steps this close to an arc's end are left out, so that no chord is a sliver.
  static constexpr double step_margin = 0x1p-17;

  void begin_arc(Vec point, double key) {
    const std::vector<ArcSteps::Step>& steps = polygon_.arc.steps;
    while (step_ < steps.size() && steps[step_].key <= key + step_margin) ++step_;
    emit(point, arc_edge);
  }

  void continue_arc(double key) {
    const std::vector<ArcSteps::Step>& steps = polygon_.arc.steps;
    for (; step_ < steps.size() && steps[step_].key < key - step_margin; ++step_) {
      emit(steps[step_].unit * range_.radius, arc_edge);
    }
  }

  /// The vertices on the ray between two spans, each of which has there its wall, an arc or darkness.
  void trace_joint(std::size_t before, bool ends_on_wall, std::size_t i, bool starts_on_wall,
                   const RangedJoint& at) {
    const Span& span = polygon_.spans[i];
    const Face before_face = polygon_.spans[before].face;
    const bool ends_on_arc = !ends_on_wall && before_face != dark;
    const bool starts_on_arc = !starts_on_wall && span.face != dark;
    if (ends_on_arc && starts_on_arc) return;
    if (before_face == span.face && ends_on_wall == starts_on_wall) return;  // Unbroken across +x.

    if (ends_on_arc && i > 0) continue_arc(key_within(i, at.joint.ray));
    const bool ends_on_circle = ends_on_arc || (ends_on_wall && at.first_depth == 0);
    const bool starts_on_circle = starts_on_arc || (starts_on_wall && at.second_depth == 0);
    const bool is_step = at.joint.kind == Joint::Kind::step && !(ends_on_circle && starts_on_circle);
    if (before_face == dark) {
      emit_eye(span);
    } else if (is_step) {
      emit(ends_on_wall ? end_of(before, at.joint) : on_circle(at.joint.ray), shadow_edge);
    }
    if (starts_on_wall) {
      emit(start_of(i, at.joint), edge_of(span.face));
    } else if (starts_on_arc) {
      begin_arc(ends_on_wall && !is_step ? end_of(before, at.joint) : on_circle(at.joint.ray),
                key_within(i, at.joint.ray));
    }
  }

  void trace_in_range() {
    const Buffer<Span>& spans = polygon_.spans;
    const std::size_t last = spans.size() - 1;
    const RangedJoint wrap = ranged_joint(last, 0);
    const int last_start_depth = last == 0 ? 1 : ranged_joint(last - 1, last).second_depth;
    bool ends_on_wall = wrap.first_depth <= 0 && shows_wall(last, last_start_depth, wrap.first_depth);
    const bool ends_turn_on_arc = !ends_on_wall && spans[last].face != dark;

    RangedJoint start = wrap;
    for (std::size_t before = last, i = 0; i <= last; before = i++) {
      const RangedJoint end = i == last ? wrap : ranged_joint(i, i + 1);
      const bool has_wall = shows_wall(i, start.second_depth, end.first_depth);
      trace_joint(before, ends_on_wall, i, has_wall && start.second_depth <= 0, start);
      if (has_wall && start.second_depth > 0) {
        const Vec point = circle_hit(polygon_.pieces[i], -1);
        continue_arc(key_within(i, point));
        emit(point, edge_of(spans[i].face));
      }
      if (has_wall && end.first_depth > 0) {
        const Vec point = circle_hit(polygon_.pieces[i], 1);
        begin_arc(point, key_within(i, point));
      }
      ends_on_wall = has_wall && end.first_depth <= 0;
      start = end;
    }
    if (ends_turn_on_arc) continue_arc(4);
  }

  const WallRecord* walls_;
  const std::optional<Cone>& cone_;
  PolygonData& polygon_;
  const Vec eye_;
  const Range range_;
  glm::vec2* vertices_ = nullptr;
  Edge* edges_ = nullptr;
  std::size_t count_ = 0;
  std::uint32_t start_ = none;     ///< With a cone, the vertex that must come first.
  bool start_is_in_cone_ = false;  ///< It lies between the cone's first edge and +x.
  std::size_t step_ = 0;           ///< The first arc step not yet passed.
};

}  // namespace

void trace_outline(const WallRecord* walls, const std::optional<Cone>& cone, PolygonData& polygon) {
  Tracer(walls, cone, polygon).run();
}

}  // namespace sightline::detail
