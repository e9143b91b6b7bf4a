#include "lighting/casters/prisms.hpp"

#include "geometry/sort.hpp"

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

const Prisms::Square& Prisms::cut(const World& world, ShapeId solid, const Bounds& box, bool holds_all) {
  squares_.resize(256);
  // Squares that lie near each other never share a place in the table.
  const auto number = [&](double place) {
    return holds_all ? 0 : static_cast<std::uint64_t>(std::llround(place / (box.max.x - box.min.x)));
  };
  Square& square = squares_[(solid.index * 97ULL + number(box.min.x) + number(box.min.y) * 21) % 256];
  const bool is_kept =
      square.solid == solid && square.box == box &&
      (square.revision == world.revision() || !world.changed_since(square.revision, box.rect()));
  square.revision = world.revision();
  if (is_kept) return square;
  square.solid = solid;
  square.box = box;
  square.corners.clear();
  square.ends.clear();
  world.walls_of(solid, box.rect(), walls_);
  rounding_ = std::max(box.radius() * 0x1p-30, length(box.centre()) * 0x1p-44);
  find_slopes(box, holds_all);
  sweep(!holds_all && starts_inside(world, solid, box), square);
  return square;
}

/// The first two are the square's own sides.
void Prisms::find_slopes(const Bounds& box, bool holds_all) {
  const Vec size = box.max - box.min;
  slopes_.assign({{{0, 0}, {0, size.y}}, {{size.x, 0}, size}});
  cuts_.assign({0, size.y});
  entries_.clear();
  for (const Wall& wall : walls_) {
    Vec a = widen(wall.segment.from) - box.min;
    Vec b = widen(wall.segment.to) - box.min;
    if (!holds_all) {
      if (a.x > b.x) std::swap(a, b);
      if (b.x <= 0 || a.x >= size.x) continue;
      const auto at_x = [a, b](double x) { return Vec{x, a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x))}; };
      if (b.x > size.x) b = at_x(size.x);
      if (a.x <= 0) {
        a = at_x(0);
        if (a.y > 0 && a.y < size.y) entries_.push_back(a.y);
      }
    }
    if (a.y > b.y) std::swap(a, b);
    if (b.y < 0 || a.y > size.y) continue;
    cuts_.insert(cuts_.end(), {std::max(a.y, 0.0), std::min(b.y, size.y)});
    if (a.y != b.y) slopes_.push_back({a, b});
  }
  sort_items(slopes_.begin() + 2, slopes_.end(),
             [](const Slope& a, const Slope& b) { return a.low.y < b.low.y; });
  sort_items(cuts_.begin(), cuts_.end());
  sort_items(entries_.begin(), entries_.end());
}

/// Whether the solid holds the square's first corner. The world is asked about one point that is well clear
/// of the walls, and those that lie on the way from there are counted: to the left side, and then along it.
bool Prisms::starts_inside(const World& world, ShapeId solid, const Bounds& box) const {
  double best = -1;
  bool inside = false;
  for (int i = 0; i < 16 && best < box.radius() / 256; ++i) {
    const glm::vec2 probe = narrow(box.centre() + sunflower(i, 16) * (box.radius() * 0.6));
    const Vec at = stored(probe) - box.min;
    double clearance = box.radius();
    bool crosses_oddly = false;
    for (const Slope& slope : std::span(slopes_).subspan(2)) {
      if (slope.low.y > at.y || slope.high.y <= at.y) continue;
      clearance = std::min(clearance, std::abs(slope.x_at(at.y) - at.x));
      crosses_oddly = crosses_oddly != (slope.x_at(at.y) < at.x);
    }
    for (double y : entries_) crosses_oddly = crosses_oddly != (y <= at.y);
    for (double y : cuts_) clearance = std::min(clearance, std::abs(y - at.y) * 64);
    if (clearance <= best) continue;
    best = clearance;
    inside = world.covers(solid, probe) != crosses_oddly;
  }
  return inside;
}

/// Cuts the square into slabs at the y of every corner and crossing. Within a slab the walls keep their
/// order, and the gaps between them are in and out of the solid by turns.
void Prisms::sweep(bool inside, Square& out) {
  active_.assign({0, 1});
  open_.clear();
  std::uint32_t waiting = 2;
  std::size_t entered = 0;
  double low = 0;
  for (std::size_t cut = 0; cut < cuts_.size();) {
    if (cuts_[cut] - low <= rounding_) {
      low = std::max(low, cuts_[cut++]);
      continue;
    }
    for (; entered < entries_.size() && entries_[entered] <= low; ++entered) inside = !inside;
    for (; waiting < slopes_.size() && slopes_[waiting].low.y <= low; ++waiting)
      active_.insert(active_.end() - 1, waiting);
    std::erase_if(active_, [&](std::uint32_t slope) { return slopes_[slope].high.y <= low; });
    const double high = sort_slab(low, cuts_[cut]);
    add_slab(low, inside, out);
    low = high;
  }
  for (const Trapezoid& trapezoid : open_) close(trapezoid, low, out);
}

/// Puts the active slopes in order, and returns where the slab must end for none to cross within it.
double Prisms::sort_slab(double low, double high) {
  for (double tried = low; tried != high;) {
    tried = high;
    const double middle = (low + high) / 2;
    sort_items(active_.begin() + 1, active_.end() - 1, [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(slopes_[a].x_at(middle), a) < std::pair(slopes_[b].x_at(middle), b);
    });
    for (std::size_t i = 2; i + 1 < active_.size(); ++i) {
      const auto gap = [&](double y) {
        return slopes_[active_[i]].x_at(y) - slopes_[active_[i - 1]].x_at(y);
      };
      if (std::min(gap(low), gap(tried)) >= -rounding_) continue;
      const double crossing = low + (tried - low) * (gap(low) / (gap(low) - gap(tried)));
      if (crossing > low + rounding_ && crossing < high - rounding_) high = crossing;
    }
  }
  return high;
}

/// A trapezoid goes on for as long as its two sides stay neighbours.
void Prisms::add_slab(double low, bool inside, Square& out) {
  next_.clear();
  for (std::size_t i = inside ? 1 : 2; i < active_.size(); i += 2)
    next_.push_back({active_[i - 1], active_[i], low});
  const auto by_left = [](const Trapezoid& a, const Trapezoid& b) { return a.left < b.left; };
  sort_items(next_.begin(), next_.end(), by_left);
  for (const Trapezoid& trapezoid : open_) {
    const auto same = std::lower_bound(next_.begin(), next_.end(), trapezoid, by_left);
    if (same != next_.end() && same->left == trapezoid.left && same->right == trapezoid.right) {
      same->low = trapezoid.low;
    } else {
      close(trapezoid, low, out);
    }
  }
  open_.swap(next_);
}

void Prisms::close(const Trapezoid& trapezoid, double high, Square& out) const {
  const Slope& left = slopes_[trapezoid.left];
  const Slope& right = slopes_[trapezoid.right];
  const std::size_t first = out.corners.size();
  // Where the sides meet, or by rounding have just crossed, two corners are one.
  const auto add_level = [&](double y, const Slope& one, const Slope& other) {
    out.corners.push_back(out.box.min + Vec{one.x_at(y), y});
    if (right.x_at(y) - left.x_at(y) > rounding_) out.corners.push_back(out.box.min + Vec{other.x_at(y), y});
  };
  add_level(trapezoid.low, left, right);
  add_level(high, right, left);
  if (out.corners.size() < first + 3) return out.corners.resize(first);
  out.ends.push_back(out.corners.size());
}

}  // namespace sightline::detail::lighting
