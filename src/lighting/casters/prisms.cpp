#include "lighting/casters/prisms.hpp"

namespace sightline::detail::lighting {

Ring Prisms::whole(const World& world, ShapeId solid, const ShapeExtent& extent) {
  if (extent.walls > 256) return {};
  world.walls_of(solid, extent.bounds, walls_);
  if (walls_.size() < 3) return {};
  ring_.resize(walls_.size());
  bool turns[3] = {};
  int times_round = 0;
  const Segment* before = &walls_.back().segment;
  for (std::size_t i = 0; i < walls_.size(); ++i) {
    const Segment& wall = walls_[i].segment;
    if (before->to != wall.from) return {};
    ring_[i] = widen(wall.from);
    const Vec in = ring_[i] - widen(before->from);
    const Vec out = widen(wall.to) - ring_[i];
    const int turning = cross_sign(in, out);
    if (turning == 0 && dot(in, out) < 0) return {};
    turns[turning + 1] = true;
    times_round += static_cast<int>(in.y <= 0) & static_cast<int>(out.y > 0);
    before = &wall;
  }
  if (turns[0] == turns[2] || times_round != 1) return {};
  if (turns[0]) std::reverse(ring_.begin(), ring_.end());
  return ring_;
}

/// It gives a square some tens of walls on average, and is a power of two that floats can count in.
double Prisms::square_side(const ShapeExtent& extent) {
  if (extent.walls <= 96) return 0;
  const Bounds all = bounds_of(extent.bounds);
  const Vec size = all.max - all.min;
  const auto walls = static_cast<double>(extent.walls);
  const double side = std::max({std::sqrt(size.x * size.y * 24 / walls), std::max(size.x, size.y) * 8 / walls,
                                (length(all.centre()) + all.radius()) * 0x1p-18, 0x1p-22});
  return std::ldexp(1.0, std::ilogb(side) + 1);
}

const Prisms::Square& Prisms::cut(const World& world, ShapeId solid, const Bounds& box) {
  squares_.resize(256);
  // Squares that lie near each other never share a place in the table.
  const Vec size = box.max - box.min;
  const auto number = [&](double place) -> std::uint64_t { return std::llround(place / (size.x + 0x1p-30)); };
  Square& square = squares_[(solid.index * 97ULL + number(box.min.x) + number(box.min.y) * 21) % 256];
  const Revision before = std::exchange(square.revision, world.revision());
  if (square.solid == solid && square.box == box && !world.changed_since(before, box.rect())) return square;
  square.solid = solid;
  square.box = box;
  square.corners.clear();
  square.ends.clear();
  world.walls_of(solid, box.rect(), walls_);
  rounding_ = box.radius() * 0x1p-46;
  thinnest_ = std::max(box.radius() * 0x1p-29, length(box.centre()) * 0x1p-42);
  pieces_.clear();
  for (const Wall& wall : walls_)
    pieces_.push_back({widen(wall.segment.from) - box.min, widen(wall.segment.to) - box.min});
  for (const auto& [a, b] : pieces_) rounding_ = std::max(rounding_, length(b - a) * 0x1p-46);
  find_probe(world, solid, box);
  ring_.assign({{0, 0}, {size.x, 0}, size, {0, size.y}});
  split(0, 0, square);
  add_folds(square);
  return square;
}

/// Where the outline goes back along itself, the solid has no area, but is still a wall.
void Prisms::add_folds(Square& out) const {
  for (std::size_t i = 0; i < walls_.size(); ++i) {
    const auto [from, to] = pieces_[i];
    const double size = length(to - from);
    for (std::size_t j = 0; j < i && walls_[i].winding == 0; ++j) {
      const Vec a = in_axes_of((to - from) * (1 / size), pieces_[j][0] - from);
      const Vec b = in_axes_of((to - from) * (1 / size), pieces_[j][1] - from);
      const Interval both = overlap(Interval{0, size}, {std::min(a.x, b.x), std::max(a.x, b.x)});
      if (std::abs(a.y) + std::abs(b.y) > 8 * thinnest_ || both.size() <= 8 * thinnest_) continue;
      for (double end : {both.low, both.high}) out.corners.push_back(out.box.min + mix(from, to, end / size));
      out.ends.push_back(out.corners.size());
    }
  }
}

void Prisms::find_probe(const World& world, ShapeId solid, const Bounds& box) {
  double best = -1;
  for (int i = 0; i < 16 && best < box.radius() / 256; ++i) {
    const auto [x, y] = sunflower(i, 16) * 0.45;
    const Vec probe = stored(narrow(box.centre() + Vec{x * box.size().x, y * box.size().y})) - box.min;
    double clearance = box.radius();
    for (const auto& [a, b] : pieces_)
      clearance = std::min(clearance, length(nearest_on(a - probe, b - probe)));
    if (clearance > best) std::tie(best, probe_) = std::pair(clearance, probe);
  }
  holds_probe_ = world.covers(solid, narrow(box.min + probe_));
}

/// Cuts the cell at the end of `ring_` along the longest piece that runs through it, and goes on with both
/// parts. A cell with none is all inside the solid or all outside, as the walls on the way to the probe tell.
void Prisms::split(std::size_t first_corner, std::size_t first_piece, Square& out) {
  const std::size_t end_corner = ring_.size();
  const std::size_t end_piece = pieces_.size();
  const auto after = [&](std::size_t i) { return ring_[i + 1 == end_corner ? first_corner : i + 1]; };
  Vec middle{0, 0};
  double room = 0;
  for (std::size_t i = first_corner; i < end_corner; ++i) {
    middle = middle + ring_[i] * (1 / static_cast<double>(end_corner - first_corner));
    room += perp_dot(ring_[i] - ring_[first_corner], after(i) - ring_[i]) -
            thinnest_ * length(after(i) - ring_[i]);
  }
  if (room <= 0) return;
  const double noise = 4 * rounding_;
  for (std::size_t number = first_piece; number < end_piece; ++number) {
    const auto [a, b] = pieces_[number];
    Interval part;
    for (std::size_t i = first_corner; i < end_corner && !part.empty(); ++i) {
      if (length(after(i) - ring_[i]) <= thinnest_ / 2) continue;
      const Vec inward = unit(left_of(after(i) - ring_[i]));
      part.keep_positive(dot(inward, a - ring_[i]) - noise, dot(inward, b - ring_[i]) - noise);
    }
    if (part.size() * length(b - a) > noise) pieces_.push_back({a, b});
  }
  if (pieces_.size() == end_piece) {
    bool is_inside = holds_probe_;
    for (const auto& [a, b] : std::span(pieces_).first(walls_.size()))
      is_inside ^= turns_left(middle - probe_, a - probe_) != turns_left(middle - probe_, b - probe_) &&
                   turns_left(b - a, probe_ - a) != turns_left(b - a, middle - a);
    for (std::size_t i = first_corner; i < end_corner && is_inside; ++i) {
      if (length(after(i) - ring_[i]) > thinnest_ / 2) out.corners.push_back(out.box.min + ring_[i]);
    }
    if (is_inside) out.ends.push_back(out.corners.size());
    return;
  }
  const auto is_shorter = [](auto& a, auto& b) { return length(a[1] - a[0]) < length(b[1] - b[0]); };
  const auto longest = std::max_element(pieces_.begin() + end_piece, pieces_.end(), is_shorter);
  const auto [from, to] = *longest;
  pieces_.erase(longest);
  for (const Vec normal : {unit(left_of(to - from)), unit(left_of(from - to))}) {
    for (std::size_t i = first_corner; i < end_corner; ++i) {
      const Vec corner = ring_[i];
      const double here = dot(normal, corner - from);
      const double next = dot(normal, after(i) - from);
      if (here >= -rounding_) ring_.push_back(corner);
      if (std::min(here, next) < -rounding_ && std::max(here, next) > rounding_)
        ring_.push_back(mix(corner, after(i), here / (here - next)));
    }
    if (ring_.size() >= end_corner + 3) split(end_corner, end_piece, out);
    ring_.resize(end_corner);
  }
  pieces_.resize(end_piece);
}

}  // namespace sightline::detail::lighting
