#include "support/brute_rays.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "support/big_int.hpp"

namespace sightline::testing {

namespace {

BigInt whole(float value) {
  return std::llrint(static_cast<double>(std::min(value, unlimited_range)) * 0x1p28);
}

/// The denominator is positive.
struct Ratio {
  BigInt over;
  BigInt under = 1;

  static Ratio of(const BigInt& over, const BigInt& under) {
    return under.sign() < 0 ? Ratio{-over, -under} : Ratio{over, under};
  }
};

int compare(const Ratio& a, const Ratio& b) { return (a.over * b.under - b.over * a.under).sign(); }

std::vector<Wall> limit_walls() {
  constexpr float most = coordinate_limit;
  const auto side = [](glm::vec2 from, glm::vec2 to) { return Wall{.segment = {from, to}, .solid = true}; };
  return {side({-most, -most}, {most, -most}), side({most, -most}, {most, most}),
          side({most, most}, {-most, most}), side({-most, most}, {-most, -most})};
}

/// One neighbour of a ray. In its frame `u` runs along the ray and `v` to its left, both scaled by its
/// length.
class Neighbour {
 public:
  Neighbour(glm::vec2 eye, const BigInt& x, const BigInt& y, int side)
      : eye_(eye), x_(x), y_(y), side_(side) {}

  /// The `u` of the ray's end.
  BigInt end() const { return x_ * x_ + y_ * y_; }

  /// The `u`, above 0, at which a wall blocks it.
  std::optional<Ratio> crossing(const Wall& wall) const {
    const Place a = place(wall.segment.from);
    const Place b = place(wall.segment.to);
    const auto is_left = [this](const Place& p) { return p.v.sign() == 0 ? side_ < 0 : p.v.sign() > 0; };
    if (is_left(a) == is_left(b) || (wall.one_way && is_left(b))) return std::nullopt;
    const Ratio u = Ratio::of(a.u * b.v - b.u * a.v, b.v - a.v);
    return u.over.sign() > 0 ? std::optional(u) : std::nullopt;
  }

  /// Whether it is inside a solid just after `u` (1) or just before (-1), by counting the walls to its left.
  bool is_inside(const std::vector<Wall>& walls, const Ratio& u, int when) const {
    bool inside = false;
    for (const Wall& wall : walls) {
      Place a = place(wall.segment.from);
      Place b = place(wall.segment.to);
      const auto is_later = [&](const Place& p) {
        const int order = compare({p.u}, u);
        return order == 0 ? when < 0 : order > 0;
      };
      if (!wall.solid || is_later(a) == is_later(b)) continue;
      if (is_later(a)) std::swap(a, b);
      int left = (a.v * (b.u * u.under - u.over) + b.v * (u.over - a.u * u.under)).sign();
      if (left == 0) left = when * (b.v - a.v).sign();
      if (left == 0) left = -side_;
      inside = inside != (left > 0);
    }
    return inside;
  }

  bool starts_on(const Wall& wall) const {
    const Place a = place(wall.segment.from);
    const Place b = place(wall.segment.to);
    return (a.u * b.v - b.u * a.v).sign() == 0 && (a.u * b.u + a.v * b.v).sign() <= 0;
  }

  /// The first wall that the eye is on, if it sets off from there into the solid.
  const Wall* dark_wall(const Prism& prism) const {
    const auto found = std::find_if(prism.walls.begin(), prism.walls.end(),
                                    [this](const Wall& wall) { return starts_on(wall); });
    return found != prism.walls.end() && is_inside(prism.walls, {}, 1) ? &*found : nullptr;
  }

  bool leaves_world() const { return !is_inside(limit_walls(), {}, 1); }

 private:
  struct Place {
    BigInt u;
    BigInt v;
  };

  Place place(glm::vec2 point) const {
    const BigInt x = whole(point.x) - whole(eye_.x);
    const BigInt y = whole(point.y) - whole(eye_.y);
    return {x_ * x + y_ * y, x_ * y - y_ * x};
  }

  glm::vec2 eye_;
  BigInt x_;
  BigInt y_;
  int side_;
};

Neighbour neighbour_toward(glm::vec2 eye, glm::vec2 point, int side) {
  return {eye, whole(point.x) - whole(eye.x), whole(point.y) - whole(eye.y), side};
}

/// For a line that ends at `u = end`, which is 0 if it is upright.
bool blocks_line(const Prism& prism, const Neighbour& line, const BigInt& end, glm::vec3 eye, float to) {
  const BigInt from = whole(eye.z);
  const BigInt rise = whole(to) - from;
  const Ratio bottom{whole(prism.bottom)};
  const Ratio top{whole(prism.top)};
  const auto is_within = [&](const Ratio& z) { return compare(bottom, z) <= 0 && compare(z, top) < 0; };
  if (prism.material == ShapeMaterial::glass) return false;
  if (prism.material == ShapeMaterial::body && is_within({from}) && brute_covers(prism, eye)) return false;

  const bool drops_out = rise.sign() < 0 && compare({from}, bottom) == 0;
  if (is_within({from}) && !drops_out && line.dark_wall(prism) != nullptr) return true;
  for (const Wall& wall : prism.walls) {
    const std::optional<Ratio> u = line.crossing(wall);
    if (u && compare(*u, {end}) < 0 && is_within({from * end * u->under + rise * u->over, end * u->under}))
      return true;
  }
  if (rise.sign() == 0) return false;
  for (const Ratio* level : {&bottom, &top}) {
    const Ratio share = Ratio::of(level->over - from, rise);
    const bool stands_on_it = level == &top && share.over.sign() == 0 && rise.sign() < 0;
    if (!stands_on_it && (share.over.sign() <= 0 || compare(share, {1}) >= 0)) continue;
    const int when = end.sign() == 0 ? 1 : -rise.sign();
    if (line.is_inside(prism.walls, {share.over * end, share.under}, when)) return true;
  }
  return false;
}

}  // namespace

bool brute_covers(const Prism& prism, glm::vec2 point) {
  const Neighbour any(point, 1, 0, 1);
  return any.is_inside(prism.walls, {}, 1) ||
         std::any_of(prism.walls.begin(), prism.walls.end(),
                     [&](const Wall& wall) { return wall.solid && any.starts_on(wall); });
}

bool brute_sight_3d(const std::vector<Prism>& prisms, glm::vec3 eye, glm::vec3 target) {
  const BigInt end = neighbour_toward(eye, target, 1).end();
  std::vector<Neighbour> lines;
  for (const int side : {1, -1}) {
    lines.push_back(neighbour_toward(eye, target, side));
    if (end.sign() != 0) continue;
    // An upright line may be nudged in any direction.
    lines.insert(lines.end(), {{eye, 1, 0, side}, {eye, 0, 1, side}, {eye, -1, 0, side}, {eye, 0, -1, side}});
    for (const Prism& prism : prisms) {
      for (const Wall& wall : prism.walls) {
        lines.insert(lines.end(), {neighbour_toward(eye, wall.segment.from, side),
                                   neighbour_toward(eye, wall.segment.to, side)});
      }
    }
  }
  return std::any_of(lines.begin(), lines.end(), [&](const Neighbour& line) {
    return line.end().sign() != 0 && !line.leaves_world() &&
           std::none_of(prisms.begin(), prisms.end(),
                        [&](const Prism& prism) { return blocks_line(prism, line, end, eye, target.z); });
  });
}

std::vector<BruteHit> brute_hits(const std::vector<Prism>& prisms, glm::vec2 eye, glm::vec2 toward,
                                 float range) {
  struct Met {
    Ratio u;
    const Wall* wall;
    int side;
  };
  const BigInt square = neighbour_toward(eye, toward, 1).end();
  std::array<bool, 2> has_met{};
  std::vector<Met> all;
  for (const int side : {0, 1}) {
    const Neighbour line = neighbour_toward(eye, toward, 2 * side - 1);
    has_met[side] = line.leaves_world();
    for (const Wall& wall : limit_walls()) {
      if (const std::optional<Ratio> u = line.crossing(wall)) all.push_back({*u, nullptr, side});
    }
    bool is_dark = false;
    for (const Prism& prism : prisms) {
      if (const Wall* wall = is_dark ? nullptr : line.dark_wall(prism)) {
        all.push_back({{}, wall, side});
        is_dark = true;
      }
      for (const Wall& wall : prism.walls) {
        const std::optional<Ratio> u = line.crossing(wall);
        if (u &&
            compare({u->over * u->over, u->under * u->under}, {whole(range) * whole(range) * square}) <= 0)
          all.push_back({*u, &wall, side});
      }
    }
  }
  std::stable_sort(all.begin(), all.end(), [](const Met& a, const Met& b) { return compare(a.u, b.u) < 0; });
  if (has_met[0] && has_met[1] && (all.empty() || all[0].u.over.sign() != 0)) has_met = {};

  std::vector<BruteHit> hits;
  for (auto first = all.begin(), last = first; first != all.end(); first = last) {
    for (; last != all.end() && compare(first->u, last->u) == 0; ++last) has_met[last->side] = true;
    if (!has_met[0] || !has_met[1]) continue;
    has_met = {};
    const long double distance =
        first->u.over.real() / first->u.under.real() / std::sqrt(square.real()) * 0x1p-28L;
    for (const Prism& prism : prisms) {
      const auto wall = std::find_if(prism.walls.begin(), prism.walls.end(), [&](const Wall& each) {
        return std::any_of(first, last, [&](const Met& met) { return met.wall == &each; });
      });
      if (wall != prism.walls.end()) hits.push_back({prism.id, wall->wall, distance});
    }
  }
  return hits;
}

}  // namespace sightline::testing
