#include "lighting/shadows/penumbra.hpp"

#include <bit>
#include <utility>

#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// Stretches of a sector narrower than this are rounding errors.
constexpr double thinnest = 1e-7;

/// A corner this far outside a lit stretch of a sector may still be seen.
constexpr double seen_slack = 1e-5;

/// The t at which `mix(first, second, t)` is parallel to `direction`, if it is within 0 to 1.
void add_break(Vec first, Vec second, Vec direction, std::vector<double>& breaks) {
  const double at_0 = perp_dot(direction, first);
  const double at_1 = perp_dot(direction, second);
  if ((at_0 < 0 && at_1 > 0) || (at_0 > 0 && at_1 < 0)) breaks.push_back(at_0 / (at_0 - at_1));
}

/// The cubic, constant first, with these values at 0, 0.25, 0.75 and 1.
std::array<double, 4> cubic_through(double v0, double v1, double v2, double v3) {
  constexpr double third = 1.0 / 3;
  return {v0, (-19 * v0 + 24 * v1 - 8 * v2 + 3 * v3) * third, (32 * v0 - 56 * v1 + 40 * v2 - 16 * v3) * third,
          (-16 * v0 + 32 * v1 - 32 * v2 + 16 * v3) * third};
}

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
    return std::max(squared_distance(sliver.apex + sliver.first * sliver.first_length),
                    squared_distance(sliver.apex + sliver.second * sliver.second_length)) <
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
  if (world.summary().raised > 0) {
    std::erase_if(found_, [&, last = ShapeId(), flat = true](const Wall& wall) mutable {
      if (std::exchange(last, wall.shape) != wall.shape) flat = is_flat(world.options(wall.shape).value());
      return !flat;
    });
  }
  find_eyes(stored(query.eye));
  // Each eye's slivers are in units of its own source's area. Weigh them by their parts of the whole.
  double total = 0;
  const auto scale = [&](std::size_t from, std::size_t to, double factor) {
    for (std::size_t i = from; i < to && factor != 1; ++i) {
      for (float& term : out[i].value) term *= static_cast<float>(factor);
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
    if (!holds_origin(a, b)) continue;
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
  walls_.reset(found_, eye, radius_, range_);
  const auto& walls = walls_.entries();
  const bool is_cut =
      std::any_of(walls.begin(), walls.end(), [](const NearWalls::Entry& wall) { return wall.cuts_disc; });
  const std::size_t before = out_->size();
  const bool as_fan = eyes_.size() > 1;
  append_outline(polygon, *outline_);
  if (is_cut || as_fan) add_fan(*outline_, *out_);
  if (is_cut) {
    disc_.reset(std::span(*out_).subspan(before), radius_);
  } else {
    disc_.reset(radius_);
  }
  if (disc_.area() <= 0 || !as_fan) out_->resize(before);
  if (disc_.area() <= 0 || as_fan) outline_->clear();
  if (disc_.area() <= 0) return 0;

  // A corner matters only if the source sees it: the eye does, or it lies in another corner's penumbra.
  queue_polygon_corners(polygon);
  while (!queue_.empty()) {
    const std::uint32_t corner = queue_.back();
    queue_.pop_back();
    const NearWalls::Entry& wall = walls[corner / 2];
    if (wall.corners[corner % 2] != NearWalls::Corner::done) add_corner(wall.ends[corner % 2]);
  }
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
  const auto& walls = walls_.entries();
  for (std::uint32_t i = 0; i < walls.size(); ++i) {
    const bool edge_on = cross_sign(walls[i].ends[0], walls[i].ends[1]) == 0;
    for (int end = 0; end < 2; ++end) {
      if (walls[i].corners[end] == NearWalls::Corner::done) continue;
      if (edge_on || is_vertex_[slot(walls[i].ends[end])] != 0) queue_corner(i, end);
    }
  }
}

void PenumbraBuilder::queue_corner(std::uint32_t wall, int end) {
  walls_.entries()[wall].corners[end] = NearWalls::Corner::queued;
  queue_.push_back(2 * wall + end);
}

/// Covers the directions in which light from the disc leaves the corner.
void PenumbraBuilder::add_corner(Vec corner) {
  const double distance = length(corner);
  if (distance == 0) return;
  const Vec away = corner * (1 / distance);
  const double sine = radius_ / distance;
  if (sine < 0.45) {
    const double cosine = std::sqrt(1 - sine * sine);
    return add_sector({corner, rotated(away, {cosine, -sine}), rotated(away, {cosine, sine})});
  }
  const double half = sine < 1 ? std::asin(sine) : pi;
  const int count = static_cast<int>(2 * half / widest_sliver) + 1;
  const Vec step = heading(2 * half / count);
  Vec first = rotated(away, heading(-half));
  for (int i = 0; i < count; ++i) {
    const Vec second = rotated(first, step);
    add_sector({corner, first, second});
    first = second;
  }
}

void PenumbraBuilder::add_sector(const Sector& sector) {
  const Vec corner = sector.corner;
  const double past_disc = length(sector.direction(0.5)) / (length(corner) + radius_);
  behind_.reset(past_disc);
  if (walls_.crowded()) {
    walls_.trace({corner, sector.first * -1, sector.second * -1}, behind_, candidates_);
    in_line_ = candidates_;
    in_rear_ = {};
  } else {
    walls_.cull(sector, length(corner) + radius_, candidates_);
    sort_candidates(sector);
  }
  find_spokes(corner);
  find_open_stretches(sector);
  if (open_.empty()) return;
  find_lit_stretches(sector, past_disc);
  if (lit_.empty()) return;

  // Far enough that the chord across the sector lies outside the light's range.
  const double forward = std::min(dot(corner, sector.first), dot(corner, sector.second));
  const double to_rim =
      std::sqrt(std::max(range_ * range_ - dot(corner, corner), 0.0) + forward * forward) - forward;
  const double reach = forward > 0 ? to_rim : range_ + length(corner);
  if (reach <= 0) return;
  find_walls_ahead(sector, reach);
  for (const LitStretch& lit : lit_) fit_value(sector, lit.behind.t, lit, 4);
  queue_seen_corners(sector);
}

void PenumbraBuilder::find_walls_ahead(const Sector& sector, double reach) {
  ahead_.reset(length(sector.direction(0.5)) / reach);
  if (!walls_.crowded()) {
    for (std::uint32_t i : in_front_) {
      const auto& [a, b] = walls_.entries()[i].ends;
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
  walls_.trace(sector, ahead_, candidates_);
}

/// Writes each wall in every list and keeps it in some, since no branch could predict which.
void PenumbraBuilder::sort_candidates(const Sector& sector) {
  grow(lists_, 3 * candidates_.size());
  std::uint32_t* const in_line = lists_.data();
  std::uint32_t* const in_front = in_line + candidates_.size();
  std::uint32_t* const in_rear = in_front + candidates_.size();
  std::array<std::size_t, 3> counts{};
  const Vec middle = sector.direction(0.5);
  for (std::uint32_t i : candidates_) {
    const Vec a = walls_.entries()[i].ends[0] - sector.corner;
    const Vec b = walls_.entries()[i].ends[1] - sector.corner;
    const bool may_be_in_line = a.x * b.y == a.y * b.x;
    const bool is_spoke = std::min(dot(a, a), dot(b, b)) == 0;
    in_line[counts[0]] = in_front[counts[1]] = in_rear[counts[2]] = i;
    counts[0] += static_cast<int>(may_be_in_line);
    counts[1] += static_cast<int>(!is_spoke) &
                 static_cast<int>(std::max(dot(a, middle), dot(b, middle)) > -1e-9 * range_);
    counts[2] += static_cast<int>(!is_spoke) & static_cast<int>(std::min(dot(a, middle), dot(b, middle)) < 0);
  }
  in_line_ = {in_line, counts[0]};
  in_front_ = {in_front, counts[1]};
  in_rear_ = {in_rear, counts[2]};
}

/// Also marks the corner as done, in every wall that ends there.
void PenumbraBuilder::find_spokes(Vec corner) {
  spokes_.clear();
  for (std::uint32_t i : in_line_) {
    NearWalls::Entry& wall = walls_.entries()[i];
    if (!holds_origin(wall.ends[0] - corner, wall.ends[1] - corner)) continue;
    for (int end = 0; end < 2; ++end) {
      if (wall.ends[end] == corner) {
        wall.corners[end] = NearWalls::Corner::done;
      } else {
        spokes_.push_back(wall.ends[end] - corner);
      }
    }
  }
}

/// The directions that have all the corner's walls on one side, split where the centre changes sides.
void PenumbraBuilder::find_open_stretches(const Sector& sector) {
  breaks_.assign({0, 1});
  add_break(sector.first, sector.second, sector.corner, breaks_);
  for (Vec spoke : spokes_) add_break(sector.first, sector.second, spoke, breaks_);
  sort_items(breaks_.begin(), breaks_.end());
  open_.clear();
  for (std::size_t i = 0; i + 1 < breaks_.size(); ++i) {
    const Interval t{breaks_[i], breaks_[i + 1]};
    if (t.high - t.low <= thinnest) continue;
    const Vec direction = sector.direction(t.at(0.5));
    const auto on_left = static_cast<std::size_t>(std::count_if(
        spokes_.begin(), spokes_.end(), [&](Vec spoke) { return perp_dot(direction, spoke) > 0; }));
    if (on_left != 0 && on_left != spokes_.size()) continue;
    const bool centre_on_left = perp_dot(direction, sector.corner) < 0;
    open_.push_back({{t, 0, 0, -1}, centre_on_left == (on_left != 0) ? 1.0 : -1.0});
  }
}

/// The parts of the open stretches in which the ray back from the corner reaches the disc.
void PenumbraBuilder::find_lit_stretches(const Sector& sector, double past_disc) {
  const Vec corner = sector.corner;
  for (std::uint32_t i : in_rear_) {
    const auto& [a, b] = walls_.entries()[i].ends;
    behind_.add_seen(sector.first, sector.second, corner - a, corner - b, i);
  }
  lit_.clear();
  for (const LitStretch& open : open_) {
    for (NearestHits::Stretch behind : behind_.stretches()) {
      behind.t = overlap(behind.t, open.behind.t);
      if (behind.t.high - behind.t.low <= thinnest) continue;
      if (behind.wall >= 0 && !walls_.entries()[behind.wall].cuts_disc) {
        // It stands wholly before the disc or wholly behind it.
        const Vec direction = sector.direction(behind.t.at(0.5));
        const Vec hit = corner - direction * (1 / behind.nearness(behind.t.at(0.5)));
        if (dot(hit, direction) > 0) continue;
        behind = {behind.t, past_disc, 0, -1};
      }
      if (!lit_.empty() && lit_.back().sign == open.sign && lit_.back().behind.wall == behind.wall &&
          lit_.back().behind.t.high == behind.t.low) {
        lit_.back().behind.t.high = behind.t.high;
      } else {
        lit_.push_back({behind, open.sign});
      }
    }
  }
}

/// Errs toward queueing: a corner that the source does not see adds nothing.
void PenumbraBuilder::queue_seen_corners(const Sector& sector) {
  constexpr double slack = seen_slack;
  const double opening = perp_dot(sector.first, sector.second);
  double least = ahead_.stretches().front().nearness(0);
  for (const NearestHits::Stretch& ahead : ahead_.stretches()) {
    least = std::min({least, ahead.nearness(ahead.t.low), ahead.nearness(ahead.t.high)});
  }
  const double deepest = opening * 1.001 / least;
  const auto holds = [](Interval stretch, double t) {
    return t > stretch.low - slack && t < stretch.high + slack;
  };
  for (std::uint32_t i : candidates_) {
    for (int end = 0; end < 2; ++end) {
      const Vec point = walls_.entries()[i].ends[end] - sector.corner;
      const double past_first = perp_dot(sector.first, point);
      const double depth = past_first + perp_dot(point, sector.second);
      // One branch for the many that are outside the sector or behind all that it shows.
      const double inside =
          std::min({past_first + slack * depth, depth * (1 + slack) - past_first, deepest - depth});
      if (inside <= 0 || walls_.entries()[i].corners[end] != NearWalls::Corner::waiting) continue;
      const double t = past_first / depth;
      const auto is_lit = [&](const LitStretch& lit) { return holds(lit.behind.t, t); };
      const auto reaches = [&](const NearestHits::Stretch& ahead) {
        return holds(ahead.t, t) && ahead.nearness(t) * depth < opening * 1.001;
      };
      const auto ahead = ahead_.over({t - slack, t + slack});
      if (std::any_of(ahead.begin(), ahead.end(), reaches) && std::any_of(lit_.begin(), lit_.end(), is_lit)) {
        queue_corner(i, end);
      }
    }
  }
}

/// Fits a cubic through four directions, and halves the stretch if it misses a fifth.
void PenumbraBuilder::fit_value(const Sector& sector, Interval t, const LitStretch& lit, int splits_left) {
  const double weight = lit.sign / disc_.area();
  const bool crosses_disc =
      disc_.whole() && lit.behind.wall < 0 && dot(sector.corner, sector.corner) > radius_ * radius_;
  const auto value = [&](double share) {
    const double at = t.at(share);
    if (crosses_disc) {
      const Vec direction = sector.direction(at);
      return disc_.hidden_by_line(std::abs(perp_dot(sector.corner, direction)) / length(direction)) * weight;
    }
    const Vec stop = sector.corner - sector.direction(at) * (1 / lit.behind.nearness(at));
    return disc_.hidden_by(sector.corner, stop) * weight;
  };
  constexpr double inset = 1e-5;  // The value may jump at the very ends.
  const double v0 = value(inset);
  const double v3 = value(1 - inset);
  const double middle = value(0.5);
  // Where three values are close and nearly in line, the parabola through them gives the other two.
  const bool gentle = std::abs(v3 - v0) < 30 * tolerance_ && std::abs(v0 + v3 - 2 * middle) < 2 * tolerance_;
  const double v1 = gentle ? (3 * v0 + 6 * middle - v3) / 8 : value(0.25);
  const double v2 = gentle ? (3 * v3 + 6 * middle - v0) / 8 : value(0.75);
  if (splits_left > 0 && std::abs((4 * (v1 + v2) - v0 - v3) / 6 - middle) > tolerance_) {
    fit_value(sector, {t.low, t.at(0.5)}, lit, splits_left - 1);
    fit_value(sector, {t.at(0.5), t.high}, lit, splits_left - 1);
  } else if (std::abs(v0) + std::abs(v1) + std::abs(v2) + std::abs(v3) > 1e-5) {
    add_slivers(sector, t, cubic_through(v0, v1, v2, v3));
  }
}

/// One for each wall that ends the rays of a stretch. `cubic` gives the value from one end of it to the
/// other.
void PenumbraBuilder::add_slivers(const Sector& sector, Interval stretch,
                                  const std::array<double, 4>& cubic) {
  const double per_width = 1 / (stretch.high - stretch.low);
  for (const NearestHits::Stretch& ahead : ahead_.over(stretch)) {
    const Interval t = overlap(stretch, ahead.t);
    if (t.high - t.low <= thinnest) continue;
    const double first_norm = length(sector.direction(t.low));
    const double second_norm = length(sector.direction(t.high));
    const double first_length = first_norm / ahead.nearness(t.low);
    const double second_length = second_norm / ahead.nearness(t.high);
    if (!(std::min(first_length, second_length) > 1e-9 * radius_)) continue;
    const auto value = [&](double share) {
      // The sliver blends unit vectors, and the sector shorter ones.
      const double at = t.at(share * first_norm / (share * first_norm + (1 - share) * second_norm));
      const double x = (at - stretch.low) * per_width;
      return cubic[0] + x * (cubic[1] + x * (cubic[2] + x * cubic[3]));
    };
    const auto [a, b, c, d] = cubic_through(value(0), value(0.25), value(0.75), value(1));
    out_->push_back(
        {eye_ + sector.corner,
         sector.direction(t.low) * (1 / first_norm),
         sector.direction(t.high) * (1 / second_norm),
         first_length,
         second_length,
         {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c), static_cast<float>(d)},
         ahead.wall < 0});
  }
}

}  // namespace sightline::detail::lighting
