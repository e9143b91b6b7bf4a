#include "lighting/glow/floor_tile.hpp"

#include <tuple>

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

/// Touching counts.
bool segments_meet(Vec a, Vec b, Vec c, Vec d) {
  const double c_side = perp_dot(b - a, c - a);
  const double d_side = perp_dot(b - a, d - a);
  if (c_side == 0 && d_side == 0)
    return dot(c - a, d - a) <= 0 || dot(c - b, d - b) <= 0 || dot(a - c, b - c) <= 0;
  return c_side * d_side <= 0 && perp_dot(d - c, a - c) * perp_dot(d - c, b - c) <= 0;
}

}  // namespace

/// Glow changes fastest round a wall's free end and round a corner that juts out.
void FloorTileBuilder::find_features(const Bounds& area) {
  standing_walls_in(*world_, area, walls_);
  features_.clear();
  ends_.clear();
  for (const Wall& wall : walls_) {
    const Piece piece{widen(wall.segment.from), widen(wall.segment.to)};
    features_.push_back(
        {piece, std::clamp(length(piece.to - piece.from) / 2, detail_->at_short_wall, detail_->at_wall)});
    for (const Piece& end : {piece, Piece{piece.to, piece.from}}) {
      if (area.touches({end.from, end.from})) ends_.push_back(end);
    }
  }
  sort_items(ends_.begin(), ends_.end(), [](const Piece& a, const Piece& b) {
    return std::tie(a.from.x, a.from.y) < std::tie(b.from.x, b.from.y);
  });
  for (std::size_t first = 0, last = 0; first < ends_.size(); first = last) {
    const Vec corner = ends_[first].from;
    while (last < ends_.size() && ends_[last].from == corner) ++last;
    if (last - first > 2) continue;
    const Vec inward = unit(ends_[first].to - corner) + unit(ends_[last - 1].to - corner);
    if (length(inward) < 1.1) continue;  // It turns by less than 67 degrees.
    if (solids_.cover(*world_, narrow(corner - inward * plan_->clearance_at(corner)))) continue;
    features_.push_back({{corner, corner}, detail_->at_corner});
  }
}

void FloorTileBuilder::halve(const RightTriangle& triangle, std::size_t first, bool in_open) {
  const Vec middle = triangle.middle();
  const double size = triangle.size();
  const double touching = size / 2 + 8 * clearance_;
  bool wanted = false;
  close_.clear();
  const std::size_t last = features_.size();
  for (std::size_t i = first; i < last; ++i) {
    const Feature feature = features_[i];
    const double distance = std::sqrt(squared_distance_to(middle, feature.piece.from, feature.piece.to));
    const bool halves = size > feature.size + distance / detail_->grading;
    const bool touches = distance <= touching && feature.piece.from != feature.piece.to;
    if (halves || touches) features_.push_back(feature);
    if (touches) close_.push_back(feature.piece);
    wanted = wanted || halves;
  }
  const bool buried = close_.empty() && !in_open && solids_.cover(*world_, narrow(middle));
  in_open = in_open || close_.empty();
  if (buried) {
    // There is no floor here.
  } else if (size > detail_->longest ? !remote_ : wanted) {
    for (const RightTriangle& half : triangle.halves()) halve(half, last, in_open);
  } else {
    // Taken in a scattered order, the walls of a long curve cut each other's triangles less.
    pieces_.clear();
    const std::size_t stride = close_.size() % 97 == 0 ? 1 : 97;
    for (std::size_t i = 0; i < close_.size(); ++i) pieces_.push_back(close_[i * stride % close_.size()]);
    cut({triangle.apex, triangle.first, triangle.second}, 0, in_open);
  }
  features_.resize(last);
}

/// Makes a corner of one end of the first wall that runs through the inside, and goes on with the parts.
void FloorTileBuilder::cut(const Corners& corners, std::size_t first, bool in_open) {
  const std::size_t last = pieces_.size();
  if (first == last) return add(corners, in_open);
  std::array<Vec, 3> inward{};
  for (int i = 0; i < 3; ++i) inward[i] = unit(left_of(corners[(i + 1) % 3] - corners[i]));
  const auto depth = [&](int side, Vec point) { return dot(inward[side], point - corners[side]); };
  for (std::size_t i = first; i < last; ++i) {
    const Piece piece = pieces_[i];
    Interval inside;
    for (int side = 0; side < 3 && !inside.empty(); ++side) {
      const double from = depth(side, piece.from);
      const double to = depth(side, piece.to);
      if (std::max(from, to) <= noise_) inside = {0, 0};
      if (std::min(from, to) < -noise_) inside.keep_positive(from, to);
    }
    if (inside.empty()) continue;
    const Piece part{mix(piece.from, piece.to, inside.low), mix(piece.from, piece.to, inside.high)};
    const Vec centre = mix(part.from, part.to, 0.5);
    if (std::min({depth(0, centre), depth(1, centre), depth(2, centre)}) > 2 * noise_)
      pieces_.push_back(part);
  }
  if (pieces_.size() == last) return add(corners, in_open);

  const auto sides_clear_of = [&](Vec point) {
    return (depth(0, point) > noise_ ? 1 : 0) + (depth(1, point) > noise_ ? 1 : 0) +
           (depth(2, point) > noise_ ? 1 : 0);
  };
  const Piece piece = pieces_[last];
  const Vec point = sides_clear_of(piece.from) >= sides_clear_of(piece.to) ? piece.from : piece.to;
  // Only rounding can put both ends at corners and the middle inside. The wall then lies along a side.
  if (sides_clear_of(point) < 2) {
    cut(corners, last + 1, in_open);
  } else {
    for (int side = 0; side < 3; ++side) {
      if (depth(side, point) > noise_) cut({corners[side], corners[(side + 1) % 3], point}, last, in_open);
    }
  }
  pieces_.resize(last);
}

/// A corner on a wall has its eye a little way off, midway between the walls to either side of the triangle.
/// All the triangles between those walls then find the same eye.
bool FloorTileBuilder::find_eye(Vec corner, Vec centre, glm::vec2& eye) const {
  const double clearance = plan_->clearance_at(corner);
  const double on_wall = clearance * clearance / 16;
  const Vec toward = centre - corner;
  // The nearest wall each way round from the triangle, by a number that grows with the angle.
  double least = 5;
  double most = -1;
  Vec after{0, 0};
  Vec before{0, 0};
  bool is_near = false;
  for (const Piece& wall : close_) {
    const double squared = squared_distance_to(corner, wall.from, wall.to);
    is_near = is_near || squared < 1024 * on_wall;
    if (squared > on_wall) continue;
    for (const Piece& way : {wall, Piece{wall.to, wall.from}}) {
      if (dot(way.to - corner, way.to - corner) <= on_wall) continue;
      const Vec ray = way.to - way.from;
      const double across = perp_dot(toward, ray);
      const double lean = dot(toward, ray) / (std::abs(dot(toward, ray)) + std::abs(across));
      const double angle = across >= 0 ? 1 - lean : 3 + lean;
      if (angle < least) std::tie(least, after) = std::pair(angle, ray);
      if (angle > most) std::tie(most, before) = std::pair(angle, ray);
    }
  }
  Vec place = corner;
  if (most >= 0) {
    after = unit(after);
    before = unit(before);
    const double half_sine = length(after - before) / 2;
    const bool narrow_wedge = perp_dot(before, after) > 0;
    const Vec midway = half_sine > 1e-3 ? unit(left_of(before - after)) : narrow_wedge ? after : after * -1;
    place = corner + midway * (clearance / (narrow_wedge ? std::max(half_sine, 0.25) : 1));
  }
  constexpr double edge = coordinate_limit * (1 - 0x1p-10);
  for (const Vec option : {place, mix(corner, centre, 0.1), centre}) {
    eye = snap(is_near ? clamp_between(option, {-coordinate_limit, -coordinate_limit},
                                       {coordinate_limit, coordinate_limit})
                       : clamp_between(option, {-edge, -edge}, {edge, edge}));
    if (!is_near || std::none_of(close_.begin(), close_.end(), [&](const Piece& wall) {
          return segments_meet(centre, widen(eye), wall.from, wall.to);
        })) {
      return true;
    }
  }
  return false;
}

void FloorTileBuilder::add(const Corners& corners, bool in_open) {
  const Vec centre = (corners[0] + corners[1] + corners[2]) * (1.0 / 3);
  if (!in_open && solids_.cover(*world_, narrow(centre))) return;
  FloorTriangle triangle{corners, {}, {}};
  for (int i = 0; i < 3; ++i) {
    // A triangle that holds no eye is thinner than the coordinates can tell, and is left out.
    if (!find_eye(corners[i], centre, triangle.eyes[i])) return;
  }
  out_->push_back(triangle);
}

void FloorTileBuilder::build(const World& world, const GlowPlan& plan, const FloorDetail& detail,
                             const RightTriangle& tile, bool remote, std::vector<FloorTriangle>& out) {
  world_ = &world;
  plan_ = &plan;
  detail_ = &detail;
  remote_ = remote;
  out_ = &out;
  out.clear();
  const Bounds box = tile.box();
  clearance_ = std::max(plan.clearance_at(box.min), plan.clearance_at(box.max));
  noise_ = clearance_ * 0x1p-14;
  const Bounds area = box.grown(detail.reach() + 8 * clearance_);
  solids_.find(world, area.grown(4 * clearance_));
  find_features(area);
  halve(tile, 0, false);
}

}  // namespace sightline::detail::lighting
