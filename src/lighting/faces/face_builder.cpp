#include "lighting/faces/face_builder.hpp"

namespace sightline::detail::lighting {
namespace {

using Join = FacePiece::Join;

constexpr double no_thin_wall = 0x1p100;

Bounds bounds_of(Vec a, Vec b) {
  Bounds bounds{a, a};
  bounds.add(b);
  return bounds;
}

double distance_from_origin(Vec a, Vec b) {
  return length(mix(a, b, saturate(dot(a, a - b) / dot(a - b, a - b))));
}

/// How far from an inner corner a point must be along one face, to be as far from the other as from its own.
double inset_for(double turn) { return turn < 0 ? std::min(std::tan(-turn / 2), 3.0) : 0; }

}  // namespace

void FaceBuilder::build(const World& world, const Bounds& area, double depth, std::uint32_t mask,
                        std::vector<FacePiece>& out) {
  depth_ = depth;
  hair_ = std::max({depth * 1e-3, std::max(length(area.min), length(area.max)) * 0x1p-22, 0x1p-26});
  out_ = &out;
  out.clear();
  find_barriers(world, area.grown(reach * depth), mask);
  for (const Barrier& face : barriers_) {
    const Interval part = area.clip(face.from, face.to);
    const bool owns_end = area.touches({face.to, face.to});
    if (!face.solid || (part.empty() && !owns_end)) continue;
    const Bounds neighbourhood = face.bounds.grown(reach * depth);
    near_.clear();
    for (const Barrier& other : barriers_) {
      if (&other != &face && other.bounds.touches(neighbourhood)) near_.push_back(&other);
    }
    const FaceEnd end = end_of(face, true);
    if (!part.empty()) add_strip(face, part, end_of(face, false), end);
    if (owns_end && end.filled) add_wedge(face, end);
  }
}

void FaceBuilder::find_barriers(const World& world, const Bounds& area, std::uint32_t mask) {
  const Filter filter{.mask = mask};
  world.walls_in(area.rect(), walls_, filter);
  clipped_.clear();
  barriers_.clear();
  for (const Wall& wall : walls_) {
    const Vec a = widen(wall.segment.from);
    const Vec b = widen(wall.segment.to);
    const Interval part = area.clip(a, b);
    if (part.empty()) continue;
    const Vec from = mix(a, b, part.low);
    const Vec to = mix(a, b, part.high);
    if (length(to - from) < hair_) continue;
    clipped_.push_back({from, to, bounds_of(from, to).grown(hair_), wall.solid});
  }
  // Between two places where other walls meet it, a wall is all on the union's outline or not at all.
  for (const Barrier& wall : clipped_) {
    if (!wall.solid) {
      barriers_.push_back(wall);
      continue;
    }
    find_cuts(wall.from, wall.to, wall.bounds);
    const double size = length(wall.to - wall.from);
    const Vec aside = left_of(wall.to - wall.from) * (hair_ / size);
    for (std::size_t i = 0; i + 1 < cuts_.size(); ++i) {
      if ((cuts_[i + 1] - cuts_[i]) * size < hair_) continue;
      Vec from = mix(wall.from, wall.to, cuts_[i]);
      Vec to = mix(wall.from, wall.to, cuts_[i + 1]);
      const bool left = static_cast<bool>(world.solid_at(narrow(mix(from, to, 0.5) + aside), filter));
      const bool right = static_cast<bool>(world.solid_at(narrow(mix(from, to, 0.5) - aside), filter));
      if (left && right) continue;
      if (right) std::swap(from, to);
      barriers_.push_back({from, to, bounds_of(from, to).grown(hair_), left || right});
    }
  }
}

/// Where other walls cross the one from `a` (0) to `b` (1), or end on it.
void FaceBuilder::find_cuts(Vec a, Vec b, const Bounds& bounds) {
  cuts_.assign({0, 1});
  const Vec step = b - a;
  const double touch = hair_ * length(step);
  const auto cut_at = [&](Vec point) {
    const double t = dot(point - a, step) / dot(step, step);
    if (t > 0 && t < 1) cuts_.push_back(t);
  };
  for (const Barrier& other : clipped_) {
    if (!other.bounds.touches(bounds)) continue;
    const double from = perp_dot(step, other.from - a);
    const double to = perp_dot(step, other.to - a);
    if (std::abs(from) <= touch) cut_at(other.from);
    if (std::abs(to) <= touch) cut_at(other.to);
    if (std::min(from, to) < -touch && std::max(from, to) > touch)
      cut_at(mix(other.from, other.to, from / (from - to)));
  }
  std::sort(cuts_.begin(), cuts_.end());
}

FaceBuilder::FaceEnd FaceBuilder::end_of(const Barrier& face, bool at_end) const {
  FaceEnd meeting{.gap = no_thin_wall};
  double widest = -pi;
  const Vec own = face.to - face.from;
  for (const Barrier* other : near_) {
    const Vec end = at_end ? face.to : face.from;
    if (!other->solid)
      meeting.gap = std::min(meeting.gap, distance_from_origin(other->from - end, other->to - end));
    const Vec gap = at_end ? other->from - face.to : other->to - face.from;
    if (!other->solid || dot(gap, gap) > 9 * hair_ * hair_) continue;
    const double turn = angle_between(own, other->to - other->from) * (at_end ? 1 : -1);
    meeting.turn = std::min(meeting.turn, turn);
    widest = std::max(widest, turn);
  }
  // Two solids that share only a corner have floor behind it.
  meeting.filled = meeting.turn < -1e-3 && widest < meeting.turn + 1e-3;
  return meeting;
}

/// Finds the nearest barrier straight in from each point of a part of the face, or the nearest thin wall out.
void FaceBuilder::trace_strip(const Barrier& face, Interval part, bool outward, NearestHits& hits) const {
  const Vec start = mix(face.from, face.to, part.low);
  const Vec step = (face.to - face.from) * (part.high - part.low);
  const Vec normal = unit(left_of(step)) * (outward ? -1 : 1);
  const auto local = [&](Vec p) {
    return Vec{dot(p - start, step) / dot(step, step), dot(p - start, normal)};
  };
  hits.reset(-depth_);
  int number = 0;
  for (const Barrier* other : near_) {
    if (outward && other->solid) continue;
    const Vec a = local(other->from);
    const Vec b = local(other->to);
    // A thin wall that lies on the face counts as before it.
    const double base = outward ? -hair_ : 0;
    if (std::abs(a.x - b.x) * length(step) < hair_ || std::max(a.y, b.y) <= (outward ? -hair_ : hair_))
      continue;
    const double slope = (b.y - a.y) / (b.x - a.x);
    const double at_0 = a.y - slope * a.x;
    Interval t{std::max(0.0, std::min(a.x, b.x)), std::min(1.0, std::max(a.x, b.x))};
    t.keep_positive(at_0 - base, at_0 + slope - base);
    if (!t.empty()) hits.add({t, -at_0, -slope, number++});
  }
}

void FaceBuilder::add_strip(const Barrier& face, Interval part, const FaceEnd& start, const FaceEnd& end) {
  trace_strip(face, part, false, inside_);
  trace_strip(face, part, true, outside_);
  const double size = length(face.to - face.from);
  const Vec along = (face.to - face.from) * (1 / size);
  const Vec inward = left_of(along);
  constexpr double sharp = 1;  // At a blunter outer corner the next face's strip overlaps this one.
  for (const NearestHits::Stretch& behind : inside_.stretches()) {
    for (const NearestHits::Stretch& before : outside_.stretches()) {
      const Interval t = overlap(behind.t, before.t);
      const double low = part.at(t.low) * size;
      const double high = part.at(t.high) * size;
      if (high - low < hair_) continue;
      const Vec first = face.from + along * low;
      const Vec last = face.from + along * high;
      const double first_depth = -behind.nearness(t.low);
      const double last_depth = -behind.nearness(t.high);
      const Vec back = unit(left_of(along * (low - high) + inward * (first_depth - last_depth)));
      out_->push_back(
          {{{{inward, first, Join::floor},
             {along, first, low < 2 * hair_ && start.turn > sharp ? Join::edge : Join::seam},
             {along * -1, last, high > size - 2 * hair_ && end.turn > sharp ? Join::edge : Join::seam},
             {back, first + inward * first_depth, Join::edge}}},
           face.from,
           along,
           size,
           {{low, 0}, {high, std::max(first_depth, last_depth)}},
           inward * -1,
           inset_for(start.turn),
           inset_for(end.turn),
           start.gap,
           end.gap,
           before.wall < 0 ? no_thin_wall : -std::min(before.nearness(t.low), before.nearness(t.high))});
    }
  }
}

/// The strips of two faces part behind an inner corner. This fills the gap, as far as the corner sees in.
void FaceBuilder::add_wedge(const Barrier& face, const FaceEnd& end) {
  const Vec corner = face.to;
  const Vec own_inward = unit(left_of(face.to - face.from));
  const Vec middle = rotated(own_inward, heading(end.turn / 2));
  const Vec out = middle * -std::hypot(1.0, inset_for(end.turn));
  double clearance = no_thin_wall;
  for (const Barrier* other : near_) {
    const Vec a = other->from - corner;
    const Vec b = other->to - corner;
    if (other->solid || std::min(dot(a, middle), dot(b, middle)) > 0) continue;
    clearance = std::min(clearance, distance_from_origin(a, b) / length(out));
  }

  const int count = static_cast<int>(-end.turn / 0.8) + 1;
  for (int i = 0; i < count; ++i) {
    const Vec first = rotated(own_inward, heading(end.turn * (i + 1) / count));
    const Vec second = rotated(own_inward, heading(end.turn * i / count));
    inside_.reset(length(mix(first, second, 0.5)) / depth_);
    int number = 0;
    for (const Barrier* other : near_) {
      const Vec a = other->from - corner;
      const Vec b = other->to - corner;
      if (std::min(length(a), length(b)) > 3 * hair_) inside_.add_seen(first, second, a, b, number++);
    }
    for (const NearestHits::Stretch& stretch : inside_.stretches()) {
      const Vec a = mix(first, second, stretch.t.low) * (1 / stretch.nearness(stretch.t.low));
      const Vec b = mix(first, second, stretch.t.high) * (1 / stretch.nearness(stretch.t.high));
      if (perp_dot(a, b) < hair_ * hair_) continue;
      const Vec along = left_of(middle) * -1;
      Bounds extent{{0, 0}, {0, 0}};
      for (Vec tip : {a, b}) extent.add({dot(tip, along), dot(tip, middle)});
      out_->push_back({{{{unit(unit(a) + unit(b)), corner, Join::seam},
                         {unit(left_of(a)), corner, Join::seam},
                         {unit(left_of(b)) * -1, corner, Join::seam},
                         {unit(left_of(b - a)), corner + a, Join::edge}}},
                       corner,
                       along,
                       0,
                       extent,
                       out,
                       0,
                       0,
                       0,
                       0,
                       clearance});
    }
  }
}

}  // namespace sightline::detail::lighting
