#include "lighting/glow/floor_cell.hpp"

namespace sightline::detail::lighting {
namespace {

/// How far an eye is kept from a wall near this point.
double clearance_at(Vec point) { return 4 * float_step_at(point); }

Vec centre_of(const Triangle& corners) { return (corners[0] + corners[1] + corners[2]) * (1.0 / 3); }

/// Touching counts.
bool segments_meet(Vec a, Vec b, Vec c, Vec d) {
  const double c_side = perp_dot(b - a, c - a);
  const double d_side = perp_dot(b - a, d - a);
  if (c_side == 0 && d_side == 0)
    return dot(c - a, d - a) <= 0 || dot(c - b, d - b) <= 0 || dot(a - c, b - c) <= 0;
  return c_side * d_side <= 0 && perp_dot(d - c, a - c) * perp_dot(d - c, b - c) <= 0;
}

}  // namespace

/// A point on a wall has its eye a little way off, midway between the walls to either side of the triangle.
/// All the triangles between those walls then find the same eye.
std::optional<FloorCorner> FloorCell::corner_at(Vec point, const Triangle& triangle) const {
  const Vec centre = centre_of(triangle);
  const double clearance = clearance_at(point);
  const double on_wall = clearance * clearance / 16;
  const Vec toward = centre - point;
  // The nearest wall each way round from the triangle, by a number that grows with the angle.
  double least = 5;
  double most = -1;
  Vec after{0, 0};
  Vec before{0, 0};
  bool is_near = !in_world(point);
  for (const Wall& wall : walls) {
    const double squared = squared_distance_to(point, wall.segment);
    is_near = is_near || squared < 1024 * std::max(on_wall, noise * noise);
    if (squared > on_wall) continue;
    const std::array ends{widen(wall.segment.from), widen(wall.segment.to)};
    for (int end = 0; end < 2; ++end) {
      if (dot(ends[end] - point, ends[end] - point) <= on_wall) continue;
      const Vec ray = ends[end] - ends[1 - end];
      const double across = perp_dot(toward, ray);
      const double lean = dot(toward, ray) / (std::abs(dot(toward, ray)) + std::abs(across));
      const double angle = across >= 0 ? 1 - lean : 3 + lean;
      if (angle < least) std::tie(least, after) = std::pair(angle, ray);
      if (angle > most) std::tie(most, before) = std::pair(angle, ray);
    }
  }
  Vec place = point;
  float bluntness = 1;
  if (most >= 0) {
    after = unit(after);
    before = unit(before);
    const double half_sine = length(after - before) / 2;
    const bool narrow_wedge = perp_dot(before, after) > 0;
    const Vec midway = half_sine > 1e-3 ? unit(left_of(before - after)) : narrow_wedge ? after : after * -1;
    place = point + midway * (clearance / (narrow_wedge ? std::max(half_sine, 0.25) : 1));
    if (!narrow_wedge) bluntness = static_cast<float>(0.25 + 0.75 * half_sine);
  }
  constexpr double edge = coordinate_limit - 1;
  for (const Vec option : {place, mix(point, centre, 0.1), centre}) {
    const glm::vec2 eye = snap(clamp_between(option, {-edge, -edge}, {edge, edge}));
    const auto is_between = [&](const Wall& wall) {
      return segments_meet(centre, widen(eye), widen(wall.segment.from), widen(wall.segment.to));
    };
    if (!is_near || std::none_of(walls.begin(), walls.end(), is_between))
      return FloorCorner{point, eye, bluntness};
  }
  return std::nullopt;
}

/// In both halves, side 0 is a half of the side that is parted. Corner 1 of the first is the new one.
void FloorCell::halve(std::uint32_t triangle, int side, const FloorCorner& middle) {
  const auto added = static_cast<std::uint32_t>(corners.size());
  corners.push_back(middle);
  triangles[triangle].halves = static_cast<std::uint32_t>(triangles.size());
  const FloorTriangle whole = triangles[triangle];
  const auto corner_after = [&](int by) { return whole.corners[(side + by) % 3]; };
  // Each half also has one of the other two sides, under the same number as that has after the parted one.
  for (const int other : {2, 1}) {
    const auto handed_down = [&](std::uint8_t mask) {
      return static_cast<std::uint8_t>((mask >> side & 1) | (mask >> (side + other) % 3 & 1) << other);
    };
    triangles.push_back({.corners = {other == 2 ? corner_after(0) : added,
                                     other == 2 ? added : corner_after(1), corner_after(2)},
                         .on_wall = handed_down(whole.on_wall),
                         .on_outline = handed_down(whole.on_outline),
                         .fine_enough = handed_down(whole.fine_enough)});
  }
}

const FloorTriangle* FloorCell::triangle_at(Vec point) const {
  const auto holds = [&](const FloorTriangle& one) { return is_in_triangle(outline(one), point, -noise); };
  const FloorTriangle* const end = triangles.data() + cut_triangles;
  const FloorTriangle* found = std::find_if(triangles.data(), end, holds);
  if (found == end) return nullptr;
  while (found->halves != 0) {
    found = &triangles[found->halves];
    const Triangle first = outline(*found);
    if (perp_dot(first[2] - first[1], point - first[1]) < 0) ++found;
  }
  return found;
}

/// Makes a corner of one end of the first wall that runs through the inside, and goes on with the parts.
/// It takes the pieces from `first` to the end of their list, and leaves them there.
void FloorCutter::cut_along(const Triangle& corners, std::size_t first) {
  const std::size_t last = pieces_.size();
  if (first == last) return add(corners);
  const double noise = out_->noise;
  std::array<Vec, 3> inward{};
  for (int i = 0; i < 3; ++i) inward[i] = unit(left_of(corners[(i + 1) % 3] - corners[i]));
  const auto depth = [&](int side, Vec point) { return dot(inward[side], point - corners[side]); };
  for (std::size_t i = first; i < last; ++i) {
    const Piece piece = pieces_[i];
    Interval inside;
    for (int side = 0; side < 3 && !inside.empty(); ++side) {
      const double from = depth(side, piece.from);
      const double to = depth(side, piece.to);
      if (std::max(from, to) <= noise) inside = {0, 0};
      if (std::min(from, to) < -noise) inside.keep_positive(from, to);
    }
    if (inside.empty()) continue;
    const Piece part{mix(piece.from, piece.to, inside.low), mix(piece.from, piece.to, inside.high)};
    const Vec centre = mix(part.from, part.to, 0.5);
    if (std::min({depth(0, centre), depth(1, centre), depth(2, centre)}) > 2 * noise) pieces_.push_back(part);
  }
  if (pieces_.size() == last) return add(corners);

  const auto sides_clear_of = [&](Vec at) {
    return int{depth(0, at) > noise} + int{depth(1, at) > noise} + int{depth(2, at) > noise};
  };
  const Piece piece = pieces_[last];
  const Vec point = sides_clear_of(piece.from) >= sides_clear_of(piece.to) ? piece.from : piece.to;
  // Only rounding can put both ends at corners and the middle inside. The wall then lies along a side.
  if (sides_clear_of(point) < 2) cut_along(corners, last + 1);
  for (int side = 0; side < 3 && sides_clear_of(point) >= 2; ++side) {
    if (depth(side, point) > noise) cut_along({corners[side], corners[(side + 1) % 3], point}, last);
  }
  pieces_.resize(last);
}

void FloorCutter::add(const Triangle& corners) {
  FloorCell& cell = *out_;
  FloorTriangle triangle{{}, 0, highest_standing(*world_, solids_, narrow(centre_of(corners)), floor_)};
  for (int i = 0; i < 3; ++i) {
    const auto found =
        triangle.solid ? FloorCorner{corners[i], {0, 0}, 1, no_slot} : cell.corner_at(corners[i], corners);
    // A triangle that holds no eye is thinner than the coordinates can tell, and is left out.
    if (!found) return;
    const FloorCorner& corner = *found;
    const auto known = std::find_if(cell.corners.begin(), cell.corners.end(), [&](const FloorCorner& other) {
      return other.at == corner.at && other.eye == corner.eye && other.probe == corner.probe;
    });
    triangle.corners[i] = static_cast<std::uint32_t>(known - cell.corners.begin());
    if (known == cell.corners.end()) cell.corners.push_back(corner);
    const Vec middle = mix(corners[i], corners[(i + 1) % 3], 0.5);
    const Vec across = middle + unit(left_of(corners[i] - corners[(i + 1) % 3])) * clearance_at(middle);
    for (const Wall& wall : cell.walls) {
      if (squared_distance_to(middle, wall.segment) > 16 * cell.noise * cell.noise) continue;
      if (triangle.solid && !highest_standing(*world_, solids_, narrow(across), floor_)) break;
      triangle.on_wall |= 1 << i;
      if (wall.solid && !triangle.solid) triangle.on_outline |= 1 << i;
    }
  }
  cell.triangles.push_back(triangle);
}

void FloorCutter::cut(const World& world, const GlowPlan& plan, const Triangle& outline, FloorCell& out) {
  world_ = &world;
  floor_ = plan.floor;
  out_ = &out;
  const Bounds box = bounds_of(outline);
  const double step = float_step_in(box);
  const Bounds area = box.grown(32 * step);
  world.solids_in(area.rect(), solids_);
  standing_walls_in(world, area, floor_, plan.has_sky(), walls_);
  const Vec middle = mix(outline[1], outline[2], 0.5);
  const double radius = length(outline[0] - middle) + 32 * step;
  std::erase_if(
      walls_, [&](const Wall& wall) { return squared_distance_to(middle, wall.segment) > radius * radius; });
  out.walls.assign(walls_.begin(), walls_.end());
  out.corners.clear();
  out.triangles.clear();
  out.noise = step * 0x1p-13;
  // Taken in a scattered order, the walls of a long curve cut each other's triangles less.
  pieces_.clear();
  const std::size_t stride = walls_.size() % 97 == 0 ? 1 : 97;
  for (std::size_t i = 0; i < walls_.size(); ++i) {
    const Segment& wall = walls_[i * stride % walls_.size()].segment;
    pieces_.push_back({widen(wall.from), widen(wall.to)});
    out.noise = std::max(out.noise, float_step_in(bounds_of(wall)) * 0x1p-24);
  }
  cut_along(outline, 0);
  out.cut_corners = static_cast<std::uint32_t>(out.corners.size());
  out.cut_triangles = static_cast<std::uint32_t>(out.triangles.size());
}

}  // namespace sightline::detail::lighting
