#include "support/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sightline::testing {

namespace {

std::int64_t in_units(float coordinate) { return std::llrint(static_cast<double>(coordinate) * 0x1p28); }

glm::vec2 cone_direction(double angle) {
  const double quarters = std::round(angle / (std::numbers::pi / 2));
  if (static_cast<float>(quarters * (std::numbers::pi / 2)) == static_cast<float>(angle)) {
    return {std::round(std::cos(angle)), std::round(std::sin(angle))};
  }
  return {std::cos(angle), std::sin(angle)};
}

}  // namespace

BruteForce::BruteForce(std::vector<Wall> walls, const VisibilityQuery& query, const std::vector<Wall>& sought)
    : query_(query) {
  constexpr float far = coordinate_limit;
  const std::array<glm::vec2, 5> limit{{{-far, -far}, {far, -far}, {far, far}, {-far, far}, {-far, -far}}};
  for (int i = 0; i < 4; ++i) walls.push_back({{limit[i], limit[i + 1]}});
  first_sought_ = walls.size();
  // They get a handle of their own, as they may be copies of walls that block.
  for (const Wall& wall : sought) walls.push_back({wall.segment, {0xffffffff, 1}});
  for (const Wall& wall : walls) {
    Point a = relative(wall.segment.from);
    Point b = relative(wall.segment.to);
    const int winding = cross(a, b).sign();
    if (winding < 0) std::swap(a, b);
    blockers_.push_back(
        {a, b, {b.x - a.x, b.y - a.y}, cross(a, b), wall.one_way ? winding < 0 : winding != 0, wall});
  }

  for (std::size_t i = first_sought_; i < blockers_.size(); ++i) blockers_[i].faces_eye = false;

  is_blind_ = in_units(std::min(query.range, far)) == 0 || query.cone == 0;
  if (query.cone < full_turn) {
    for (const double half : {-0.5, 0.5}) {
      const glm::vec2 edge = cone_direction(query.direction + half * query.cone);
      cone_.push_back({in_units(edge.x * 0x1p20F), in_units(edge.y * 0x1p20F)});
    }
    const int opening = cross(cone_[0], cone_[1]).sign();
    is_blind_ = is_blind_ || (query.cone < 1 && opening <= 0);
    if (query.cone > 6 && opening >= 0) cone_.clear();
  }

  const std::vector<Point> all = rays();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Point& next = all[(i + 1) % all.size()];
    const Point middle{all[i].x + next.x, all[i].y + next.y};
    const Blocker* nearest = nullptr;
    for (const Blocker& blocker : blockers_) {
      if (!blocker.faces_eye || !covers(blocker, middle)) continue;
      if (nearest == nullptr || compare_depth(blocker, *nearest, middle) < 0) nearest = &blocker;
    }
    sectors_.push_back({all[i], is_dark(middle) ? nullptr : nearest});
  }
}

BruteForce::Point BruteForce::relative(glm::vec2 point) const {
  return {in_units(point.x) - in_units(query_.eye.x), in_units(point.y) - in_units(query_.eye.y)};
}

bool BruteForce::comes_before(const Point& a, const Point& b) {
  const auto half = [](const Point& p) { return p.y.sign() != 0 ? p.y.sign() < 0 : p.x.sign() < 0; };
  return half(a) != half(b) ? half(b) : cross(a, b).sign() > 0;
}

bool BruteForce::covers(const Blocker& blocker, const Point& ray) {
  return blocker.offset.sign() != 0 && cross(blocker.a, ray).sign() > 0 && cross(ray, blocker.b).sign() > 0;
}

bool BruteForce::holds_eye(const Blocker& blocker) {
  return blocker.offset.sign() == 0 && dot(blocker.a, blocker.b).sign() <= 0;
}

int BruteForce::compare_depth(const Blocker& a, const Blocker& b, const Point& ray) {
  return (a.offset * cross(ray, b.along) - b.offset * cross(ray, a.along)).sign();
}

Edge BruteForce::label(const Blocker& blocker) {
  return {blocker.wall.shape, blocker.wall.wall, blocker.wall.shape ? EdgeKind::wall : EdgeKind::limit};
}

std::vector<BruteForce::Point> BruteForce::rays() const {
  std::vector<Point> all{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  all.insert(all.end(), cone_.begin(), cone_.end());
  const auto straddles = [](const Blocker& line, const Blocker& wall) {
    return (cross(wall.a, line.along) - line.offset).sign() *
               (cross(wall.b, line.along) - line.offset).sign() <
           0;
  };
  for (const Blocker& p : blockers_) {
    all.insert(all.end(), {p.a, p.b});
    for (const Blocker& q : blockers_) {
      if (cross(p.along, q.along).sign() <= 0 || !straddles(p, q) || !straddles(q, p)) continue;
      all.push_back(
          {q.offset * p.along.x - p.offset * q.along.x, q.offset * p.along.y - p.offset * q.along.y});
    }
  }
  std::erase_if(all, [](const Point& ray) { return ray.x.sign() == 0 && ray.y.sign() == 0; });
  std::stable_sort(all.begin(), all.end(), comes_before);
  all.erase(std::unique(all.begin(), all.end(), [](auto& a, auto& b) { return !comes_before(a, b); }),
            all.end());
  return all;
}

bool BruteForce::enters(ShapeId solid, const Point& ray) const {
  const auto is_crossed = [&](const Blocker& blocker) {
    return blocker.wall.shape == solid && covers(blocker, ray);
  };
  return std::count_if(blockers_.begin(), blockers_.end(), is_crossed) % 2 == 1;
}

bool BruteForce::is_dark(const Point& ray) const {
  if (is_blind_) return true;
  if (!cone_.empty()) {
    const bool after_first = comes_before(cone_[0], ray);
    const bool before_last = comes_before(ray, cone_[1]);
    if (comes_before(cone_[0], cone_[1]) ? !(after_first && before_last) : !(after_first || before_last))
      return true;
  }
  return std::any_of(blockers_.begin(), blockers_.end(), [&](const Blocker& blocker) {
    if (!holds_eye(blocker)) return false;
    return blocker.wall.shape ? blocker.wall.solid && enters(blocker.wall.shape, ray) : !enters({}, ray);
  });
}

bool BruteForce::is_held_by(ShapeId solid) const {
  const auto is_on = [&](const Blocker& blocker) {
    return blocker.wall.shape == solid && holds_eye(blocker);
  };
  const Point between{sectors_[0].ray.x + sectors_[1].ray.x, sectors_[0].ray.y + sectors_[1].ray.y};
  return std::any_of(blockers_.begin(), blockers_.end(), is_on) || enters(solid, between);
}

RealPoint BruteForce::hit(const Blocker& blocker, const Point& ray) const {
  const Real along = blocker.offset.real() / cross(ray, blocker.along).real();
  return {(ray.x.real() * along + in_units(query_.eye.x)) * 0x1p-28L,
          (ray.y.real() * along + in_units(query_.eye.y)) * 0x1p-28L};
}

std::vector<BruteForce::Corner> BruteForce::outline() const {
  std::size_t first = 0;
  while (!cone_.empty() && comes_before(sectors_[first].ray, cone_[0])) ++first;
  std::vector<Corner> corners;
  for (std::size_t i = first; i < first + sectors_.size(); ++i) {
    const auto& [ray, after] = sectors_[i % sectors_.size()];
    const Blocker* before = sectors_[(i + sectors_.size() - 1) % sectors_.size()].nearest;
    if (before == after) continue;
    if (before == nullptr) {
      corners.push_back(
          {RealPoint(in_units(query_.eye.x) * 0x1p-28L, in_units(query_.eye.y) * 0x1p-28L), {}});
    } else if (after == nullptr || compare_depth(*before, *after, ray) != 0) {
      corners.push_back({hit(*before, ray), {}});
    }
    if (after != nullptr) corners.push_back({hit(*after, ray), label(*after)});
  }
  return corners;
}

std::array<const BruteForce::Sector*, 2> BruteForce::beside(const Point& ray) const {
  const auto next = std::partition_point(
      sectors_.begin(), sectors_.end(), [&](const Sector& sector) { return !comes_before(ray, sector.ray); });
  const Sector* left = &*(next - 1);
  if (comes_before(left->ray, ray)) return {left, left};
  return {left, left == sectors_.data() ? &sectors_.back() : left - 1};
}

bool BruteForce::contains(glm::vec2 point) const {
  const Point target = relative(point);
  const auto is_lit = [](const Sector& sector) { return sector.nearest != nullptr; };
  if (dot(target, target).sign() == 0) return std::any_of(sectors_.begin(), sectors_.end(), is_lit);
  const BigInt range = in_units(std::min(query_.range, unlimited_range));
  if ((dot(target, target) - range * range).sign() > 0) return false;
  const std::array<const Sector*, 2> sides = beside(target);
  return std::any_of(sides.begin(), sides.end(), [&](const Sector* sector) {
    return is_lit(*sector) && (cross(target, sector->nearest->along) - sector->nearest->offset).sign() <= 0;
  });
}

bool BruteForce::sees_any_sought() const {
  const BigInt range = in_units(std::min(query_.range, unlimited_range));
  const auto is_seen_on = [&](const Blocker& wall, const Point& ray) {
    if (wall.offset.sign() == 0 || cross(wall.a, ray).sign() < 0 || cross(ray, wall.b).sign() < 0)
      return false;
    const BigInt limit = cross(ray, wall.along) * range;
    if ((wall.offset * wall.offset * dot(ray, ray) - limit * limit).sign() > 0) return false;
    const std::array<const Sector*, 2> sides = beside(ray);
    return std::any_of(sides.begin(), sides.end(), [&](const Sector* sector) {
      return sector->nearest != nullptr && compare_depth(wall, *sector->nearest, ray) <= 0;
    });
  };
  // Within a sector a wall is hidden all along or not at all, and is nearest at a side or at its foot.
  return std::any_of(blockers_.begin() + static_cast<std::ptrdiff_t>(first_sought_), blockers_.end(),
                     [&](const Blocker& wall) {
                       return contains(wall.wall.segment.from) || contains(wall.wall.segment.to) ||
                              (holds_eye(wall) && contains(query_.eye)) ||
                              is_seen_on(wall, {wall.along.y, -wall.along.x}) ||
                              std::any_of(sectors_.begin(), sectors_.end(),
                                          [&](const Sector& sector) { return is_seen_on(wall, sector.ray); });
                     });
}

BruteForce::Reach BruteForce::reach(glm::vec2 point) const {
  const Point ray = relative(point);
  const Blocker* farther = nullptr;
  for (const Sector* sector : beside(ray)) {
    if (sector->nearest == nullptr) continue;
    const int order = farther == nullptr ? 1 : compare_depth(*sector->nearest, *farther, ray);
    if (order > 0 || (order == 0 && sector->nearest < farther)) farther = sector->nearest;
  }
  if (farther == nullptr) return {0, true, std::nullopt};
  const BigInt det = cross(ray, farther->along);
  const BigInt limit = det * in_units(std::min(query_.range, unlimited_range));
  return {farther->offset.real() / det.real() * std::sqrt(dot(ray, ray).real()) * 0x1p-28L,
          (farther->offset * farther->offset * dot(ray, ray) - limit * limit).sign() <= 0, label(*farther)};
}

}  // namespace sightline::testing
