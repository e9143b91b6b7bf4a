#include "lighting/faces/face_pieces.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

/// The ends of a barrier, moved apart by enough that no ray slips through a joint that rounding has opened.
std::pair<Vec, Vec> overlapping_ends(const Barrier& barrier, double touch) {
  return {barrier.from - barrier.along * (2 * touch), barrier.to + barrier.along * (2 * touch)};
}

}  // namespace

void FaceCutter::cut(const FaceMap& map, const Face& face, double depth, std::vector<FacePiece>& out) {
  map_ = &map;
  depth_ = depth;
  out_ = &out;
  spills_.clear();
  add_strip(face);
  add_wedge(face);
  for (const Fan& spill : spills_) add_spill(spill);
}

/// Calls `trace(reach)` with a growing reach until every ray is stopped. So a small solid costs little.
template <class Trace>
void FaceCutter::trace_outward(double most, const Trace& trace) {
  const auto is_open = [](const NearestHits::Stretch& stretch) { return stretch.wall < 0; };
  for (double reach = 16 * map_->cell;; reach *= 3) {
    trace(2 * reach > most ? most : reach);
    if (2 * reach > most || std::none_of(hits_.stretches().begin(), hits_.stretches().end(), is_open)) return;
  }
}

/// Lists at least the barriers in the box that the face's light may meet. They come in the map's order, so
/// that ties fall the same way whatever else the map holds.
void FaceCutter::find_near(const Bounds& box) {
  near_.clear();
  map_->for_each_barrier(box.grown(8 * map_->touch), [&](const Barrier& other) { near_.push_back(&other); });
  sort_items(near_.begin(), near_.end());
}

/// Finds the first barrier straight in from each point of the face.
void FaceCutter::trace_strip(const Face& face, double reach) {
  const double touch = map_->touch;
  const Vec inward = left_of(face.along);
  find_near(bounds_of(std::array{face.from, face.to, face.from + inward * reach, face.to + inward * reach}));
  hits_.reset(-reach);
  for (const Barrier* const& barrier : near_) {
    const Barrier& other = *barrier;
    if (other.solid && dot(other.along, face.along) >= 0) continue;  // Rays could only enter a solid there.
    const auto [from, to] = overlapping_ends(other, touch);
    const Vec a = in_axes_of(face.along, from - face.from);
    const Vec b = in_axes_of(face.along, to - face.from);
    if (std::max(a.x, b.x) <= 0 || std::min(a.x, b.x) >= face.length || std::abs(a.x - b.x) < touch) continue;
    // A thin wall that lies on the face stops the rays at once, and so does the back of a solid that thin.
    const double least = other.solid && std::max(std::abs(a.y), std::abs(b.y)) > touch ? 0 : -2 * touch;
    if (std::max(a.y, b.y) <= least + touch) continue;
    const double slope = (b.y - a.y) / (b.x - a.x);
    const double at_0 = a.y - slope * a.x;
    const double rise = slope * face.length;
    Interval t = overlap(Interval{}, {std::min(a.x, b.x) / face.length, std::max(a.x, b.x) / face.length});
    t.keep_positive(at_0 - least, at_0 + rise - least);
    if (!t.empty()) hits_.add({t, -at_0, -rise, static_cast<int>(&barrier - near_.data())});
  }
}

void FaceCutter::add_strip(const Face& face) {
  trace_outward(depth_, [&](double reach) { trace_strip(face, reach); });
  const double touch = map_->touch;
  const Vec inward = left_of(face.along);
  // Where the run goes on, so does the light beside the strip, and the corner at its foot spills none.
  const bool starts = face.previous < 0 || map_->faces[face.previous].pinched;
  const bool ends = face.next < 0 || face.pinched;
  const std::size_t first_piece = out_->size();
  double last_depth = starts ? 0 : 32 * touch;
  for (const NearestHits::Stretch& stretch : hits_.stretches()) {
    const Interval feet{stretch.t.low * face.length, stretch.t.high * face.length};
    if (feet.high - feet.low < 4 * touch) continue;
    const Vec first = face.from + face.along * feet.low;
    const Vec last = face.from + face.along * feet.high;
    const double first_depth = -stretch.nearness(stretch.t.low);
    const bool is_first = out_->size() == first_piece;
    Join join = is_first && starts ? Join::edge : Join::seam;
    if (find_spills(first, inward, feet.low, first_depth, last_depth))
      (is_first || first_depth > last_depth ? join : out_->back().sides[2].join) = Join::edge;
    last_depth = -stretch.nearness(stretch.t.high);
    const double deepest = std::max(first_depth, last_depth);
    if (deepest < 4 * touch) continue;
    const Vec first_end = first + inward * first_depth;
    const Vec last_end = last + inward * last_depth;
    FacePiece& piece = out_->emplace_back();
    piece = {PieceKind::strip, {}, {first, last, first_end, last_end}, face.from, inward, 0, feet, deepest};
    piece.sides = {{{inward, first, Join::floor},
                    {face.along, first, join},
                    {face.along * -1, last, Join::seam},
                    {unit(left_of(first_end - last_end)), first_end, Join::edge}}};
  }
  if (out_->size() == first_piece) return;
  if (find_spills(face.to, inward, face.length, ends ? 0 : 32 * touch, last_depth) || ends)
    out_->back().sides[2].join = Join::edge;
}

/// Takes a ray, and how far the rays just to its right and left get. If one goes farther, the ray grazes a
/// corner or more on the way, and each spills toward the other side. Returns whether any is a solid's corner.
bool FaceCutter::find_spills(Vec start, Vec direction, double foot, double on_right, double on_left) {
  const double close = 8 * map_->touch;
  const Interval between{std::min(on_right, on_left) - close, std::max(on_right, on_left) - 4 * close};
  if (between.empty()) return false;
  const std::size_t first = spills_.size();
  bool grazes_solid = false;
  for (const Barrier* barrier : near_) {
    for (Vec corner : {barrier->from, barrier->to}) {
      if (std::abs(perp_dot(direction, corner - start)) > close) continue;
      const double depth = dot(direction, corner - start);
      const auto is_same = [&](const Fan& other) { return std::abs(other.depth - depth) <= close; };
      if (depth < between.low || depth > between.high) continue;
      grazes_solid = grazes_solid || barrier->solid;
      if (std::any_of(spills_.begin() + static_cast<std::ptrdiff_t>(first), spills_.end(), is_same)) continue;
      spills_.push_back({corner, direction, on_right > on_left ? spill_angle : -spill_angle, depth, foot});
    }
  }
  return grazes_solid;
}

/// The strips of two faces part behind an inner corner. This fills the gap.
void FaceCutter::add_wedge(const Face& face) {
  if (face.next < 0) return;
  const Vec next = map_->faces[face.next].along;
  if (perp_dot(face.along, next) >= 0) return;
  const double turn = angle_between(face.along, next);
  if (-turn * depth_ < 4 * map_->touch || face.pinched) return;
  add_fan({face.to, left_of(face.along), turn, 0, face.length}, PieceKind::wedge, Join::seam);
}

/// Whether a thin wall goes on both ways from the point, or two meet there. Rounding may then have put the
/// point on either side.
bool FaceCutter::is_amid_thin_walls(Vec point) const {
  const double close = 64 * map_->touch;
  int ways = 0;
  map_->for_each_barrier(around(point, 2 * close), [&](const Barrier& other) {
    if (other.solid || !passes_within(other, point, close)) return;
    ways += dot(other.to - point, other.along) > close ? 1 : 0;
    ways += dot(point - other.from, other.along) > close ? 1 : 0;
  });
  return ways > 1;
}

/// A spill turns only as far as the walls that meet at its corner let it.
void FaceCutter::add_spill(Fan fan) {
  const double close = 8 * map_->touch;
  if (fan.depth > close && is_amid_thin_walls(fan.apex)) return;
  const double side = fan.turn > 0 ? 1 : -1;
  double most = spill_angle;
  // The first of the solid's walls that it would turn into tells whether it starts in the solid at all.
  double nearest = 2 * pi;
  bool in_solid = true;
  const auto stop_at = [&](const Barrier& barrier, double way) {
    const Vec spoke = barrier.along * way;
    const Vec local{dot(fan.first, spoke), side * perp_dot(fan.first, spoke)};
    const double angle = pi - std::atan2(local.y, -local.x);
    if (barrier.solid && angle < nearest) std::tie(nearest, in_solid) = std::pair(angle, way != side);
    // One that is just short of the first ray may have passed behind the corner, by rounding.
    if (local.y < local.x && local.y > -0.5 * local.x)
      most = std::min(most, local.y <= 0 ? 0 : std::atan2(local.y, local.x));
  };
  map_->for_each_barrier(around(fan.apex, 2 * close), [&](const Barrier& other) {
    if (!passes_within(other, fan.apex, close)) return;
    // No ray will be traced against a wall this close, so one that may cross it must not start.
    const double beside = perp_dot(other.along, fan.apex - other.from);
    if (!other.solid && std::abs(beside) > close / 1024 && beside * perp_dot(other.along, fan.first) < 0)
      most = 0;
    if (other.solid && beside > close / 16) most = 0;  // The back of a very thin solid.
    if (dot(other.to - fan.apex, other.along) > close) stop_at(other, 1);
    if (dot(fan.apex - other.from, other.along) > close) stop_at(other, -1);
  });
  fan.turn = side * most;
  if (in_solid && most > 0.01) add_fan(fan, PieceKind::spill, most < spill_angle ? Join::edge : Join::seam);
}

/// Finds the first barrier along each ray from `first` leftward to `second`, but for those at the apex.
void FaceCutter::trace_fan(Vec apex, Vec first, Vec second, double reach) {
  const double touch = map_->touch;
  const double to_chord = reach / length(mix(first, second, 0.5));
  find_near(bounds_of(std::array{apex, apex + first * to_chord, apex + second * to_chord}));
  hits_.reset(1 / to_chord);
  for (const Barrier* const& barrier : near_) {
    if (passes_within(*barrier, apex, 8 * touch)) continue;
    if (barrier->solid && perp_dot(barrier->along, apex - barrier->from) <= 0) continue;
    const auto [from, to] = overlapping_ends(*barrier, touch);
    hits_.add_seen(first, second, from - apex, to - apex, static_cast<int>(&barrier - near_.data()));
  }
}

void FaceCutter::add_fan(const Fan& fan, PieceKind kind, Join last_join) {
  const double touch = map_->touch;
  const bool is_wedge = kind == PieceKind::wedge;
  // It is traced from right to left, in parts that are narrow enough for one chord to end each.
  const int parts = static_cast<int>(std::abs(fan.turn) / 1.6) + 1;
  const Vec step = heading(std::abs(fan.turn) / parts);
  Vec first = fan.turn > 0 ? fan.first : rotate(fan.first, heading(fan.turn));
  const std::size_t first_piece = out_->size();
  double last_depth = 32 * touch;
  for (int part = 0; part < parts; ++part) {
    const Vec second = rotate(first, step);
    trace_outward(depth_ - fan.depth, [&](double reach) { trace_fan(fan.apex, first, second, reach); });
    for (const NearestHits::Stretch& stretch : hits_.stretches()) {
      const Vec a = mix(first, second, stretch.t.low) * (1 / stretch.nearness(stretch.t.low));
      const Vec b = mix(first, second, stretch.t.high) * (1 / stretch.nearness(stretch.t.high));
      const double a_depth = length(a);
      const double b_depth = length(b);
      if (!(perp_dot(a, b) > 4 * touch * std::max(a_depth, b_depth))) continue;
      const Vec right = a * (1 / a_depth);
      const Vec left = b * (1 / b_depth);
      Join join = Join::seam;
      const bool is_deeper = out_->size() == first_piece || a_depth > last_depth;
      if (is_wedge && find_spills(fan.apex, right, fan.foot, last_depth, std::min(a_depth, depth_)))
        (is_deeper ? join : out_->back().sides[2].join) = Join::edge;
      last_depth = std::min(b_depth, depth_);
      const double deepest = std::min(fan.depth + std::max(a_depth, b_depth), depth_);
      const std::array corners{fan.apex, fan.apex, fan.apex + a, fan.apex + b};
      FacePiece& piece = out_->emplace_back();
      piece = {kind, {}, corners, fan.apex, fan.first, fan.depth, {fan.foot, fan.foot}, deepest};
      piece.sides[1] = {left_of(right), fan.apex, join};
      piece.sides[2] = {left_of(left) * -1, fan.apex, Join::seam};
      piece.sides[3] = {unit(left_of(b - a)), fan.apex + a, Join::edge};
    }
    first = second;
  }
  if (out_->size() == first_piece) return;
  if (!is_wedge) (fan.turn > 0 ? out_->back().sides[2] : (*out_)[first_piece].sides[1]).join = last_join;
  if (is_wedge && find_spills(fan.apex, first, fan.foot, last_depth, 32 * touch))
    out_->back().sides[2].join = Join::edge;
}

}  // namespace sightline::detail::lighting
