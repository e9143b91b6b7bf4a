// A circle moved along a ray. It first touches a wall either at one of the wall's ends or along its length,
// and the earliest such touch over all walls stops it.
//
// Distances here need square roots, so they are rounded. What keeps a body out of the walls over thousands of
// moves is the last step: the place where it stops is rounded to floats, checked against the walls, and drawn
// back until it passes.
#include <algorithm>
#include <optional>

#include "visibility/queries/rays.hpp"

namespace sightline {

namespace detail {

namespace {

/// The point of a segment that is nearest to the origin. Its error is small beside its own length, however
/// long the segment is.
Vec nearest_point(const Piece& wall) {
  const Vec along = wall.along();
  if (dot_sign(wall.a, along) >= 0) return wall.a;
  if (dot_sign(wall.b, along) <= 0) return wall.b;
  return left_of(along) * (-cross(wall.a, wall.b) / dot(along, along));
}

/// Works relative to where the centre starts.
class CircleCast {
 public:
  CircleCast(const WorldData& world, const RayQuery& query, double radius)
      : world_(world),
        filter_(WallFilter::for_touch(world, query.mask, query.ignore, query.height)),
        eye_(stored(query.eye)),
        ray_(exact_direction(query.direction)),
        ray_length_(length(ray_)),
        unit_(ray_ * (1 / ray_length_)),
        radius_(radius),
        search_(eye_, unit_, radius * (1 + 0x1p-20)),
        reach_(std::min(Range(query.range).radius, room_to_limit())) {}

  RayHit run() {
    search_.for_each_wall(world_.walls, reach_, [this](std::uint32_t index) { try_wall(index); });
    RayHit hit{.point = narrow(eye_ + unit_ * reach_), .distance = static_cast<float>(reach_)};
    if (wall_ != none) {
      const WallRecord& wall = world_.walls[wall_];
      const Vec point = clamp_between(eye_ + touch_.point, widen(wall.ends[0]), widen(wall.ends[1]));
      hit = {wall.shape,    wall.number,
             narrow(point), narrow(touch_.normal + Vec{0, 0}),
             hit.distance,  cell_at(world_, wall, point)};
    }
    hit.clear_point = resting_place();
    return hit;
  }

 private:
  struct Touch {
    double distance = 0;
    Vec point{0, 0};
    Vec normal{0, 0};
  };

  double room_to_limit() const {
    const auto room = [](double from, double way) {
      return way == 0 ? unlimited_range : (coordinate_limit - from * sign_of(way)) / std::abs(way);
    };
    return std::min(room(eye_.x, unit_.x), room(eye_.y, unit_.y));
  }

  /// The wall, turning left about the start, if it can stop the circle.
  std::optional<Piece> obstacle(std::uint32_t index) const {
    const WallRecord* const walls = world_.walls.data();
    const auto [a, b] = piece_of(walls, 2 * index, eye_);
    const WallSide wall_side = 2 * index + (cross_sign(a, b) < 0 ? 1 : 0);
    if (a == b || !filter_.blocks(walls, wall_side)) return std::nullopt;
    return piece_of(walls, wall_side, eye_);
  }

  /// How far a point is to the left of the centre's path.
  double aside(Vec point) const { return cross(ray_, point) / ray_length_; }

  std::optional<Touch> touch_end(Vec end) const {
    // This is exact, so that a circle that slides along a wall does not catch on the next one in line.
    const int gap = exact_sign([&]<class Number>() {
      const Pair<Number> ray(ray_);
      const Number offset = cross(ray, Pair<Number>(end));
      return offset * offset - Number(radius_) * Number(radius_) * dot(ray, ray);
    });
    if (gap >= 0 || dot_sign(ray_, end) <= 0) return std::nullopt;
    const double left = aside(end);
    const double ahead = std::sqrt(std::max(radius_ * radius_ - left * left, 0.0));
    return Touch{dot(unit_, end) - ahead, end, (unit_ * ahead + left_of(unit_) * left) * (-1 / radius_)};
  }

  std::optional<Touch> touch_length(const Piece& wall) const {
    const Vec along = wall.along();
    const double size = length(along);
    const double approach = aside(along) / size;
    const double gap = cross(wall.a, wall.b) / size - radius_;
    if (approach <= 0 || gap < 0) return std::nullopt;
    const Vec normal = left_of(along) * (1 / size);
    const double left = -radius_ * dot(normal, left_of(unit_));
    if (left < aside(wall.a) || left > aside(wall.b)) return std::nullopt;
    return Touch{gap / approach, unit_ * (gap / approach) - normal * radius_, normal};
  }

  std::optional<Touch> first_touch(const Piece& wall) const {
    // The distance to a segment has one minimum along a line, so a circle that starts to leave keeps leaving.
    if (const Vec nearest = nearest_point(wall); length(nearest) <= radius_) {
      const bool is_end = nearest == wall.a || nearest == wall.b;
      const int closing = is_end ? dot_sign(ray_, nearest) : cross_sign(ray_, wall.along());
      if (closing <= 0 || nearest == Vec{0, 0}) return std::nullopt;
      return Touch{0, nearest, nearest * (-1 / length(nearest))};
    }
    std::optional<Touch> first = touch_length(wall);
    if (first) return first;
    for (const Vec end : {wall.a, wall.b}) {
      const std::optional<Touch> touch = touch_end(end);
      if (touch && (!first || touch->distance < first->distance)) first = touch;
    }
    return first;
  }

  void try_wall(std::uint32_t index) {
    const double earliest = search_.entry(world_.walls[index].box());
    if (earliest > reach_) return;
    const std::optional<Piece> wall = obstacle(index);
    const std::optional<Touch> touch = wall ? first_touch(*wall) : std::nullopt;
    if (!touch) return;
    // Never before the wall's own box, or rounding would make the answer depend on the shape of the trees.
    const double distance = std::max(touch->distance, earliest);
    if (distance < reach_ || (distance == reach_ && (wall_ == none || world_.is_earlier(index, wall_)))) {
      reach_ = distance;
      touch_ = *touch;
      wall_ = index;
    }
  }

  /// Whether a centre here has passed through no wall nearby, and is no nearer to any than the radius, or
  /// than it was at the start.
  bool is_safe(Vec center, double clearance) const {
    const Vec moved = center - eye_;
    const Vec half{radius_ + 4 * clearance, radius_ + 4 * clearance};
    bool safe = true;
    world_.walls.for_each_in({narrow(center - half), narrow(center + half)}, [&](std::uint32_t index) {
      const std::optional<Piece> wall = safe ? obstacle(index) : std::nullopt;
      if (!wall) return;
      const double distance = length(nearest_point({wall->a - moved, wall->b - moved}));
      const bool has_crossed = cross_sign(wall->a, wall->b) > 0 && wall->side(moved) <= 0 &&
                               cross_sign(wall->a, moved) >= 0 && cross_sign(moved, wall->b) >= 0;
      safe = !has_crossed && distance >= std::min(radius_, length(nearest_point(*wall)));
    });
    return safe;
  }

  glm::vec2 resting_place() const {
    const double clearance = clearance_at(eye_ + unit_ * reach_, reach_);
    // A small gap to the wall lets the next move slide along it, though its direction is rounded. Without a
    // hit the circle may already be sliding, and rounding must not bring it any nearer.
    for (double back = 0; back < reach_; back = std::max(2 * back, clearance)) {
      for (const Vec shift : {touch_.normal, Vec{0, 0}, left_of(unit_), Vec{0, 0} - left_of(unit_)}) {
        const Vec center = eye_ + unit_ * (reach_ - back) + shift * clearance;
        if (in_world(center) && is_safe(widen(snap(center)), clearance)) return snap(center);
      }
    }
    return narrow(eye_);
  }

  const WorldData& world_;
  WallFilter filter_;
  Vec eye_;
  Vec ray_;
  double ray_length_;
  Vec unit_;
  double radius_;
  RaySearch search_;
  double reach_;  ///< How far the centre can go, for all the walls tried so far.
  std::uint32_t wall_ = none;
  Touch touch_;
};

}  // namespace

}  // namespace detail

void World::walls_along(const Segment& way, float radius, std::vector<Wall>& out,
                        const Filter& filter) const {
  using namespace detail;
  out.clear();
  if (!in_world(widen(way.from)) || !in_world(widen(way.to)) || !(radius >= 0) || !is_height(filter.height))
    return;
  const Vec step = widen(way.to) - widen(way.from);
  const double size = length(step);
  const double slack = 0x1p-20 * radius + 0x1p-40 * (size + length(widen(way.from))) + 0x1p-27;
  const RaySearch search(widen(way.from), size > 0 ? step * (1 / size) : Vec{1, 0}, radius + slack);
  const WallFilter wanted = WallFilter::for_touch(*data_, filter.mask, filter.ignore, filter.height);
  const double reach = size + slack;
  search.for_each_wall(data_->walls, reach, [&](std::uint32_t index) {
    const WallRecord& wall = data_->walls[index];
    if (search.entry(wall.box()) <= reach && wall.has_length() && wanted.takes(wall))
      data_->append_wall(wall, out);
  });
}

Result<RayHit> World::circle_cast(const RayQuery& query, float radius) const {
  if (const Result<void> checked = detail::check_ray(query); !checked) return checked.error();
  if (!(radius >= 0 && radius <= coordinate_limit))
    return Error{ErrorCode::bad_argument, "the radius must be from 0 to 16777216"};
  if (detail::snap(radius) == 0) return raycast(query);
  return detail::CircleCast(*data_, query, detail::snap(radius)).run();
}

}  // namespace sightline
