#include "lighting/heights/prisms.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {

void Prisms::build(const World& world, const Casters& casters) {
  prisms_.clear();
  sides_.clear();
  starts_.assign(1, 0);
  for (const Caster& shape : casters.shapes()) {
    const auto walls = casters.walls_of(shape);
    if (shape.solid && shape.bounds.touches(casters.area()) && !add_if_convex(world, shape, walls))
      add_trapezoids(world, shape, walls, shape.whole ? with_margin(shape.bounds) : casters.area());
    starts_.push_back(prisms_.size());
  }
}

bool Prisms::add_if_convex(const World& world, const Caster& shape, std::span<const CasterWall> walls) {
  if (walls.size() < 3 || walls.size() > most_prism_sides) return false;
  corners_.clear();
  Vec sum{0, 0};
  bool turns[3] = {};
  int times_round = 0;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const CasterWall& next = walls[i + 1 == walls.size() ? 0 : i + 1];
    if (walls[i].to != next.from) return false;
    const Vec own = walls[i].to - walls[i].from;
    const Vec following = next.to - next.from;
    const int turning = cross_sign(own, following);
    if (turning == 0 && dot(own, following) < 0) return false;
    turns[turning + 1] = true;
    times_round += own.y <= 0 && following.y > 0 ? 1 : 0;
    corners_.push_back(walls[i].from);
    sum = sum + walls[i].from;
  }
  // A convex outline may yet be a hole in a solid whose other walls are far away.
  if (turns[0] == turns[2] || times_round != 1 ||
      !world.covers(shape.id, narrow(sum * (1.0 / static_cast<double>(walls.size()))))) {
    return false;
  }
  if (turns[0]) std::reverse(corners_.begin(), corners_.end());
  add_prism();
  return true;
}

/// Cuts the area into slabs at the y of every corner and crossing. Within a slab the walls keep their order,
/// and the gaps between them are in and out of the solid by turns.
void Prisms::add_trapezoids(const World& world, const Caster& shape, std::span<const CasterWall> walls,
                            const Bounds& area) {
  slopes_.assign({{area.min, {area.min.x, area.max.y}}, {{area.max.x, area.min.y}, area.max}});
  cuts_.assign({area.min.y, area.max.y});
  for (const CasterWall& wall : walls) {
    const Interval part = area.clip(wall.from, wall.to);
    if (part.empty()) continue;
    const Vec a = clamp_between(wall.from + (wall.to - wall.from) * part.low, area.min, area.max);
    const Vec b = clamp_between(wall.to + (wall.from - wall.to) * (1 - part.high), area.min, area.max);
    cuts_.insert(cuts_.end(), {a.y, b.y});
    if (a.y != b.y) slopes_.push_back(a.y < b.y ? Slope{a, b} : Slope{b, a});
  }
  sort_items(slopes_.begin() + 2, slopes_.end(),
             [](const Slope& a, const Slope& b) { return a.low.y < b.low.y; });
  sort_items(cuts_.begin(), cuts_.end());

  // A slab must be thick enough for a float to name its middle.
  const auto thinnest_slab = [](double y) { return std::max(std::abs(y) * 0x1p-21, 0x1p-26); };
  active_.assign({0, 1});
  open_.clear();
  std::uint32_t waiting = 2;
  double low = area.min.y;
  for (std::size_t cut = 0; cut < cuts_.size();) {
    double high = cuts_[cut];
    if (high - low < thinnest_slab(low)) {
      low = std::max(low, high);
      ++cut;
      continue;
    }
    for (; waiting < slopes_.size() && slopes_[waiting].low.y <= low; ++waiting)
      active_.insert(active_.end() - 1, waiting);
    std::erase_if(active_, [&](std::uint32_t slope) { return slopes_[slope].high.y <= low; });
    const double start = low + thinnest_slab(low) / 2;
    sort_items(active_.begin() + 1, active_.end() - 1, [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(slopes_[a].x_at(start), a) < std::pair(slopes_[b].x_at(start), b);
    });
    for (std::size_t i = 1; i < active_.size(); ++i) {
      const auto gap = [&](double y) {
        return slopes_[active_[i]].x_at(y) - slopes_[active_[i - 1]].x_at(y);
      };
      if (gap(high) >= -thinnest_slab(slopes_[active_[i]].low.x)) continue;
      const double crossing =
          start + (high - start) * (std::max(gap(start), 0.0) / (std::max(gap(start), 0.0) - gap(high)));
      high = std::min(high, std::max(crossing, low + thinnest_slab(low)));
    }
    add_slab(world, shape, low, high);
    low = high;
  }
  for (const Trapezoid& trapezoid : open_) close(trapezoid, area.max.y);
}

/// A trapezoid goes on for as long as its two sides stay neighbours.
void Prisms::add_slab(const World& world, const Caster& shape, double low, double high) {
  const double middle = (low + high) / 2;
  const auto x_of = [&](std::size_t i) { return slopes_[active_[i]].x_at(middle); };
  std::size_t widest = 1;
  for (std::size_t i = 2; i < active_.size(); ++i) {
    if (x_of(i) - x_of(i - 1) > x_of(widest) - x_of(widest - 1)) widest = i;
  }
  const Vec probe{(x_of(widest - 1) + x_of(widest)) / 2, middle};
  const bool widest_is_solid = world.covers(shape.id, narrow(probe));
  next_.clear();
  for (std::size_t i = (widest % 2 == 1) == widest_is_solid ? 1 : 2; i < active_.size(); i += 2) {
    if (x_of(i) > x_of(i - 1)) next_.push_back({active_[i - 1], active_[i], low});
  }
  const auto by_left = [](const Trapezoid& a, const Trapezoid& b) { return a.left < b.left; };
  sort_items(next_.begin(), next_.end(), by_left);
  for (const Trapezoid& trapezoid : open_) {
    const auto same = std::lower_bound(next_.begin(), next_.end(), trapezoid, by_left);
    if (same != next_.end() && same->left == trapezoid.left && same->right == trapezoid.right) {
      same->low = trapezoid.low;
    } else {
      close(trapezoid, low);
    }
  }
  open_.swap(next_);
}

void Prisms::close(const Trapezoid& trapezoid, double high) {
  const Slope& left = slopes_[trapezoid.left];
  const Slope& right = slopes_[trapezoid.right];
  corners_.clear();
  // Where the sides meet, or by rounding have just crossed, two corners are one.
  const auto add_level = [&](double y, const Slope& first, const Slope& second) {
    corners_.push_back({first.x_at(y), y});
    if (right.x_at(y) - left.x_at(y) > std::abs(left.x_at(y)) * 0x1p-40)
      corners_.push_back({second.x_at(y), y});
  };
  add_level(trapezoid.low, left, right);
  add_level(high, right, left);
  if (corners_.size() >= 3) add_prism();
}

void Prisms::add_prism() {
  Prism& prism = prisms_.emplace_back();
  prism.first_side = static_cast<std::uint32_t>(sides_.size());
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const Vec next = corners_[i + 1 == corners_.size() ? 0 : i + 1];
    sides_.push_back({corners_[i], unit(left_of(corners_[i] - next))});
    prism.bounds.add(corners_[i]);
  }
  prism.end_side = static_cast<std::uint32_t>(sides_.size());
}

}  // namespace sightline::detail::lighting
