#include "lighting/shadows/penumbra.hpp"

#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// A corner this far outside a lit stretch of a sector may still be seen.
constexpr double seen_slack = 1e-5;

/// With up to this many corners, trying each is quicker than finding out which the source sees.
constexpr std::size_t few_corners = 80;

/// The one quintic for all of a whole disc's penumbra is within this of the true value.
constexpr double whole_penumbra_error = 0.0014;

}  // namespace

void PenumbraBuilder::build(const World& world, const VisibilityQuery& query, double radius, double tolerance,
                            std::vector<Sliver>& out, std::vector<OutlinePoint>& outline) {
  radius_ = radius;
  tolerance_ = tolerance;
  out_ = &out;
  outline_ = &outline;
  world.visibility(query, centre_polygon_);

  // A lamp that is shut in need not look at the walls outside. So first try a range just past its polygon,
  // which serves unless some penumbra reaches that far.
  const Vec centre = stored(query.eye);
  const auto squared_distance = [&](Vec point) { return dot(point - centre, point - centre); };
  double farthest = 0;
  for (glm::vec2 vertex : centre_polygon_.vertices())
    farthest = std::max(farthest, squared_distance(widen(vertex)));
  const auto ends_within_range = [&](const Sliver& sliver) {
    const Vec ends[2] = {sliver.first * sliver.first_length, sliver.second * sliver.second_length};
    return std::max(squared_distance(sliver.apex + ends[0]), squared_distance(sliver.apex + ends[1])) <
           0.98 * range_ * range_;
  };
  const double whole_range = query.range * (1.0 - query.arc_tolerance);
  for (double factor : {1.25, 4.0, 16.0}) {
    range_ = factor * (std::sqrt(farthest) + 2 * radius);
    if (range_ > whole_range / 2) break;
    build_within_range(world, query);
    if (std::all_of(out.begin(), out.end(), ends_within_range)) return;
  }
  range_ = whole_range;
  build_within_range(world, query);
}

void PenumbraBuilder::build_within_range(const World& world, const VisibilityQuery& query) {
  std::vector<Sliver>& out = *out_;
  out.clear();
  outline_->clear();
  world.walls_in(around(widen(query.eye), range_).rect(), found_, {query.mask, query.ignore});
  keep_walls(world, found_, is_flat);
  find_eyes(stored(query.eye));
  // Each eye's slivers are in units of its own source's area. Weigh them by their parts of the whole.
  double total = 0;
  const auto scale = [&](std::size_t from, std::size_t to, double factor) {
    for (std::size_t i = from; i < to && factor != 1; ++i) {
      for (float& term : out[i].value.terms) term *= static_cast<float>(factor);
      out[i].step *= static_cast<float>(factor);
    }
  };
  for (Vec eye : eyes_) {
    const std::size_t before = out.size();
    const double area = add_eye(world, query, eye);
    if (area <= 0) continue;
    scale(0, before, total / (total + area));
    scale(before, out.size(), area / (total + area));
    total += area;
  }
}

/// From a centre that is on a wall, the first step would change what is seen with no corner to account for
/// it. So each gap between the walls that meet there gets an eye of its own, a hair's breadth into the gap.
void PenumbraBuilder::find_eyes(Vec centre) {
  breaks_.clear();
  for (const Wall& wall : found_) {
    const Vec a = widen(wall.segment.from) - centre;
    const Vec b = widen(wall.segment.to) - centre;
    // A one-way wall that runs through the centre blocks none of the lamp.
    if (wall.one_way || a.x * b.y != a.y * b.x || !holds_origin(a, b)) continue;
    for (Vec end : {a, b}) {
      if (end != Vec{0, 0}) breaks_.push_back(std::atan2(end.y, end.x));
    }
  }
  eyes_.clear();
  if (breaks_.empty()) return eyes_.push_back(centre);

  sort_items(breaks_.begin(), breaks_.end());
  breaks_.push_back(breaks_.front() + 2 * pi);
  const double step = std::max({radius_ * 1e-4, length(centre) * 0x1p-21, 0x1p-26});
  for (std::size_t i = 0; i + 1 < breaks_.size(); ++i) {
    if (breaks_[i + 1] - breaks_[i] < 1e-6) continue;
    const Vec eye = widen(snap(centre + heading((breaks_[i] + breaks_[i + 1]) / 2) * step));
    if (centre_polygon_.contains(narrow(eye))) eyes_.push_back(eye);
  }
}

/// Returns the area of the eye's source.
double PenumbraBuilder::add_eye(const World& world, const VisibilityQuery& query, Vec eye) {
  eye_ = eye;
  const bool at_centre = eye == stored(query.eye);
  if (!at_centre) {
    side_query_ = query;
    side_query_.eye = narrow(eye);
    world.visibility(side_query_, side_polygon_);
  }
  const VisibilityPolygon& polygon = at_centre ? centre_polygon_ : side_polygon_;
  walls_.reset(world, found_, eye, radius_, range_);
  const bool is_cut = walls_.any_cuts_disc();
  const std::size_t before = out_->size();
  const bool as_fan = eyes_.size() > 1;
  append_outline(polygon, *outline_);
  if (is_cut || as_fan) add_fan(*outline_, *out_);
  is_cut ? disc_.reset(std::span(*out_).subspan(before), radius_) : disc_.reset(radius_);
  if (disc_.area() <= 0 || !as_fan) out_->resize(before);
  if (disc_.area() <= 0 || as_fan) outline_->clear();
  if (disc_.area() <= 0) return 0;

  const std::span<Corner> corners = walls_.corners();
  // The area of a disc that walls cut is rounded, so a corner that it does not see might still add a little.
  follow_light_ = is_cut || corners.size() > few_corners;
  for (std::size_t i = 0; i < corners.size() && !follow_light_; ++i) add_corner(corners[i]);
  // A corner matters only if the source sees it: the eye does, or it lies in another corner's penumbra.
  if (follow_light_) queue_polygon_corners(polygon);
  for (std::size_t i = 0; i < queue_.size(); ++i) add_corner(corners[queue_[i]]);  // It grows meanwhile.
  queue_.clear();
  return disc_.area();
}

/// A corner that the eye sees is a vertex of its polygon, or lies in line with the eye and another corner. A
/// few bits of a hash pick out the vertices, and a wrong guess costs only time.
void PenumbraBuilder::queue_polygon_corners(const VisibilityPolygon& polygon) {
  const int bits = static_cast<int>(std::bit_width(polygon.vertices().size())) + 5;
  const auto slot = [&](Vec point) {
    const auto x = std::bit_cast<std::uint64_t>(point.x + 0.0);
    const auto y = std::bit_cast<std::uint64_t>(point.y + 0.0);
    return ((x >> 32 ^ x) * 0x9e3779b97f4a7c15 + (y >> 32 ^ y) * 0xd6e8feb86659fd93) >> (64 - bits);
  };
  is_vertex_.assign(std::size_t{1} << bits, 0);
  for (glm::vec2 vertex : polygon.vertices()) is_vertex_[slot(widen(vertex) - eye_)] = 1;
  const std::span<const Corner> corners = walls_.corners();
  for (std::uint32_t i = 1; i < corners.size(); ++i) {
    const Corner& corner = corners[i];
    const auto is_edge_on = [&](Vec end) { return end.x * corner.at.y == end.y * corner.at.x; };
    if (is_vertex_[slot(corner.at)] != 0 || is_edge_on(corner.far_ends[0]) || is_edge_on(corner.far_ends[1]))
      queue_corner(i);
  }
}

void PenumbraBuilder::queue_corner(std::uint32_t corner) {
  walls_.corners()[corner].state = Corner::State::queued;
  queue_.push_back(corner);
}

/// Covers the directions in which light from the disc leaves the corner.
void PenumbraBuilder::add_corner(Corner& corner) {
  if (std::exchange(corner.state, Corner::State::done) == Corner::State::done) return;
  const double distance = length(corner.at);
  if (distance == 0) return;
  const Vec away = corner.at * (1 / distance);
  const double sine = radius_ * (1 / distance);
  if (sine < 0.45) {
    const double cosine = std::sqrt(1 - sine * sine);
    const Sector all{corner.at, rotate(away, {cosine, -sine}), rotate(away, {cosine, sine}), cosine};
    return add_sector(corner, all, distance, !walls_.any_cuts_disc() && tolerance_ > whole_penumbra_error);
  }
  const double half = sine < 1 ? std::asin(sine) : pi;
  const int count = static_cast<int>(2 * half / widest_sliver) + 1;
  const Vec half_step = heading(half / count);
  Vec first = rotate(away, heading(-half));
  for (int i = 0; i < count; ++i) {
    const Vec second = rotate(rotate(first, half_step), half_step);
    add_sector(corner, {corner.at, first, second, half_step.x}, distance, false);
    first = second;
  }
}

/// `is_whole` says that the sector is all of the penumbra of a whole disc, so that one quintic gives it.
void PenumbraBuilder::add_sector(const Corner& corner, const Sector& sector, double distance, bool is_whole) {
  const double past_disc = sector.cosine / (distance + radius_);
  behind_.reset(past_disc);
  candidates_ = walls_.crowded()
                    ? walls_.trace({corner.at, sector.first * -1, sector.second * -1, sector.cosine}, behind_)
                    : walls_.cull(sector, distance + radius_, corner);
  // The directions that have all of the corner's walls on their right, and on their left.
  std::array<Interval, 2> open;
  sort_candidates(corner, sector, open);
  find_lit_stretches(sector, open, past_disc);
  if (lit_.empty()) return;

  // Far enough that the chord across the sector lies outside the light's range.
  const double forward = std::min(dot(corner.at, sector.first), dot(corner.at, sector.second));
  const double to_rim =
      std::sqrt(std::max(range_ * range_ - distance * distance, 0.0) + forward * forward) - forward;
  const double reach = forward > 0 ? to_rim : range_ + distance;
  if (reach <= 0) return;
  find_walls_ahead(sector, reach);
  for (const LitStretch& lit : lit_) is_whole ? add_whole(sector, lit) : add_halves(sector, lit);
  if (!follow_light_) return;
  queue_seen_corners(sector, candidates_);
  if (!walls_.crowded()) queue_seen_corners(sector, corner.walls);
}

/// Narrows `open` by each wall that meets the corner, and marks the corner as done in those. The others are
/// listed as in front or in the rear, unless they have been traced. Each is written in both lists and kept in
/// some, since no branch could predict which.
void PenumbraBuilder::sort_candidates(const Corner& corner, const Sector& sector,
                                      std::array<Interval, 2>& open) {
  const auto add_spoke = [&](Vec spoke) {
    const double at_0 = perp_dot(sector.first, spoke);
    const double at_1 = perp_dot(sector.second, spoke);
    if (at_0 * at_1 > 0) return void(open[at_0 > 0 ? 0 : 1].high = 0);
    open[0].keep_positive(-at_0, -at_1);
    open[1].keep_positive(at_0, at_1);
  };
  for (Vec end : corner.far_ends) add_spoke(end - corner.at);
  grow(lists_, 2 * candidates_.size());
  std::uint32_t* const in_front = lists_.data();
  std::uint32_t* const in_rear = in_front + candidates_.size();
  std::array<std::size_t, 2> counts{};
  const Vec middle = sector.direction(0.5);
  for (std::uint32_t i : candidates_) {
    const NearWalls::Entry& wall = walls_[i];
    const Vec ends[2] = {wall.ends[0] - corner.at, wall.ends[1] - corner.at};
    if (ends[0].x * ends[1].y == ends[0].y * ends[1].x && holds_origin(ends[0], ends[1])) {
      for (int end = 0; end < 2; ++end) {
        if (ends[end] != Vec{0, 0}) add_spoke(ends[end]);
        if (ends[end] == Vec{0, 0}) walls_.corners()[wall.corners[end]].state = Corner::State::done;
      }
      continue;
    }
    const double a = dot(ends[0], middle);
    const double b = dot(ends[1], middle);
    in_front[counts[0]] = in_rear[counts[1]] = i;
    counts[0] += static_cast<int>(std::max(a, b) > -1e-9 * range_);
    counts[1] += static_cast<int>(std::min(a, b) < 0);
  }
  in_front_ = {in_front, counts[0]};
  in_rear_ = {in_rear, walls_.crowded() ? 0 : counts[1]};
}

/// The parts of the open stretches in which the ray back from the corner reaches the disc.
void PenumbraBuilder::find_lit_stretches(const Sector& sector, const std::array<Interval, 2>& open,
                                         double past_disc) {
  lit_.clear();
  if (open[0].empty() && open[1].empty()) return;
  const Vec corner = sector.corner;
  for (std::uint32_t i : in_rear_) {
    const auto& [a, b] = walls_[i].ends;
    behind_.add_seen(sector.first, sector.second, corner - a, corner - b, i);
  }
  // They are listed in order. Mostly one of the two is empty, and it comes last.
  const auto start = [](Interval t) { return t.low + 2 * static_cast<int>(t.empty()); };
  int side = static_cast<int>(start(open[1]) < start(open[0]));
  for (int turn = 0; turn < 2 && !open[side].empty(); ++turn, side ^= 1) {
    const double sign = 2 * side - 1;
    for (NearestHits::Stretch behind : behind_.stretches()) {
      behind.t = overlap(behind.t, open[side]);
      if (behind.t.high - behind.t.low <= thinnest) continue;
      if (behind.wall >= 0 && !walls_[behind.wall].cuts_disc) {
        // It stands wholly before the disc or wholly behind it.
        const Vec direction = sector.direction(behind.t.at(0.5));
        if (dot(corner, direction) * behind.nearness(behind.t.at(0.5)) > dot(direction, direction)) continue;
        behind = {behind.t, past_disc, 0, -1};
      }
      if (!lit_.empty() && lit_.back().side == sign && lit_.back().behind.wall == behind.wall &&
          lit_.back().behind.t.high == behind.t.low) {
        lit_.back().behind.t.high = behind.t.high;
      } else {
        lit_.push_back({behind, sign});
      }
    }
  }
}

void PenumbraBuilder::find_walls_ahead(const Sector& sector, double reach) {
  ahead_.reset(sector.cosine / reach);
  if (!walls_.crowded()) {
    for (std::uint32_t i : in_front_) {
      const auto& [a, b] = walls_[i].ends;
      ahead_.add_seen(sector.first, sector.second, a - sector.corner, b - sector.corner, i);
    }
    return;
  }
  // Shut the directions that no light takes, so that the walls there are passed over.
  double from = 0;
  const auto shut_until = [&](double t) { ahead_.add({{from, t}, 1e30, 0, -2}); };
  for (const LitStretch& lit : lit_) {
    shut_until(lit.behind.t.low - 2 * seen_slack);
    from = lit.behind.t.high + 2 * seen_slack;
  }
  shut_until(1);
  candidates_ = walls_.trace(sector, ahead_);
}

/// Errs a little toward queueing.
void PenumbraBuilder::queue_seen_corners(const Sector& sector, std::span<const std::uint32_t> walls) {
  constexpr double slack = seen_slack;
  const double opening = perp_dot(sector.first, sector.second);
  const auto holds = [](Interval part, double t) { return t > part.low - slack && t < part.high + slack; };
  for (std::uint32_t i : walls) {
    for (int end = 0; end < 2; ++end) {
      const std::uint32_t corner = walls_[i].corners[end];
      const Vec point = walls_[i].ends[end] - sector.corner;
      const double past_first = perp_dot(sector.first, point);
      const double depth = past_first + perp_dot(point, sector.second);
      // One branch for the many that are outside the sector or have been dealt with.
      const double inside = std::min(past_first + slack * depth, depth * (1 + slack) - past_first);
      const bool waits = walls_.corners()[corner].state == Corner::State::waiting;
      if (inside * static_cast<int>(waits) <= 0) continue;
      const double t = past_first / depth;
      const auto is_lit = [&](const LitStretch& lit) { return holds(lit.behind.t, t); };
      const auto reaches = [&](const NearestHits::Stretch& ahead) {
        return holds(ahead.t, t) && ahead.nearness(t) * depth < opening * 1.001;
      };
      const auto ahead = ahead_.over({t - slack, t + slack});
      if (std::any_of(ahead.begin(), ahead.end(), reaches) && std::any_of(lit_.begin(), lit_.end(), is_lit))
        queue_corner(corner);
    }
  }
}

}  // namespace sightline::detail::lighting
