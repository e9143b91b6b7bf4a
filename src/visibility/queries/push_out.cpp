// The nearest clear point. It lies on a wall's offset (a line beside it, or a circle round an end), or where
// two offsets meet, so those places are tried within a radius that doubles.
#include <algorithm>
#include <optional>
#include <vector>

#include "geometry/solver.hpp"
#include "geometry/sort.hpp"
#include "visibility/world/wall_filter.hpp"

namespace sightline {

namespace detail {

namespace {

/// The point of the segment nearest to the origin.
Vec nearest_to_origin(Vec a, Vec b) {
  const Vec along = b - a;
  return a + along * std::clamp(-dot(a, along) / dot(along, along), 0.0, 1.0);
}

/// Works relative to the starting point.
class ClearSearch {
 public:
  ClearSearch(const World& world, const Filter& filter, Vec start, double margin, bool minds_lines)
      : world_(world), filter_(filter), start_(start), margin_(margin), minds_lines_(minds_lines) {}

  bool is_clear(glm::vec2 point) {
    const auto is_too_near = [this](Vec a, Vec b) { return length(nearest_to_origin(a, b)) < margin_; };
    // Candidates come in runs that fail on the same wall.
    const Vec at = widen(point);
    if (in_the_way_ && is_too_near(in_the_way_->a - at, in_the_way_->b - at)) return false;
    if (world_.solid_at(point, filter_)) return false;
    in_the_way_.reset();
    for_each_wall(at, margin_, [&](Vec a, Vec b) {
      if (!in_the_way_ && is_too_near(a, b)) in_the_way_ = {a + at, b + at};
    });
    return !in_the_way_;
  }

  std::optional<glm::vec2> search(double radius) {
    best_distance_ = radius;
    // The margin itself may not survive rounding to float, so it is also tried a little larger.
    const double size = std::max({std::abs(start_.x), std::abs(start_.y), 0x1p-5}) + radius;
    for (const double offset : {margin_, margin_ + 0x1p-22 * size}) {
      offset_ = offset;
      walls_.clear();
      for_each_wall(start_, radius + offset, [&](Vec a, Vec b) { walls_.push_back({a, b}); });
      for (const Piece& wall : walls_) try_alone(wall);
      try_pairs();
    }
    return best_;
  }

 private:
  /// Calls `visit(a, b)`, relative to `center`, for the walls that count and may be within `reach` of it.
  template <class Visit>
  void for_each_wall(Vec center, double reach, Visit&& visit) const {
    const WallStore& walls = Access::data(world_).walls;
    const auto wanted =
        WallFilter::for_touch(Access::data(world_), filter_.mask, filter_.ignore, filter_.height);
    walls.for_each_in({narrow(center - Vec{reach, reach}), narrow(center + Vec{reach, reach})},
                      [&](std::uint32_t i) {
                        if ((walls[i].solid != 0 || minds_lines_) && wanted.takes(walls[i])) {
                          visit(widen(walls[i].ends[0]) - center, widen(walls[i].ends[1]) - center);
                        }
                      });
  }

  /// Among equally near points the lowest wins, whatever order the walls come in.
  void consider(Vec relative) {
    if (!in_world(start_ + relative)) return;
    const glm::vec2 point = snap(start_ + relative);
    const double distance = length(widen(point) - start_);
    const bool wins_tie = !best_ || point.x < best_->x || (point.x == best_->x && point.y < best_->y);
    if ((distance < best_distance_ || (distance == best_distance_ && wins_tie)) && is_clear(point)) {
      best_ = point;
      best_distance_ = distance;
    }
  }

  Piece beside(const Piece& wall, int side) const {
    const Vec shift = left_of(wall.along()) * (side * offset_ / length(wall.along()));
    return {wall.a + shift, wall.b + shift};
  }

  void try_alone(const Piece& wall) {
    for (const int side : {-1, 1}) consider(nearest_to_origin(beside(wall, side).a, beside(wall, side).b));
    for (const Vec end : {wall.a, wall.b}) {
      if (length(end) > 0) consider(end * (1 - offset_ / length(end)));
    }
  }

  /// Sweeps along x over the walls that could still give a nearer point.
  void try_pairs() {
    std::erase_if(walls_, [this](const Piece& wall) {
      return length(nearest_to_origin(wall.a, wall.b)) > (best_distance_ + offset_) * (1 + 0x1p-20);
    });
    const auto low = [](const Piece& wall) {
      return Vec{std::min(wall.a.x, wall.b.x), std::min(wall.a.y, wall.b.y)};
    };
    const auto high = [this](const Piece& wall) {
      return Vec{std::max(wall.a.x, wall.b.x), std::max(wall.a.y, wall.b.y)} + Vec{2 * offset_, 2 * offset_};
    };
    detail::sort_items(walls_.begin(), walls_.end(),
                       [&](const Piece& a, const Piece& b) { return low(a).x < low(b).x; });
    for (auto first = walls_.begin(); first != walls_.end(); ++first) {
      for (auto second = first + 1; second != walls_.end() && low(*second).x <= high(*first).x; ++second) {
        if (low(*second).y > high(*first).y || low(*first).y > high(*second).y) continue;
        try_pair(*first, *second);
        try_pair(*second, *first);
      }
    }
  }

  void try_pair(const Piece& wall, const Piece& other) {
    for (const int side : {-1, 1}) {
      const Piece line = beside(wall, side);
      for (const int other_side : {-1, 1}) {
        const Piece other_line = beside(other, other_side);
        if (cross(line.along(), other_line.along()) == 0) continue;
        consider(solve(line_of(line.a, line.b), line_of(other_line.a, other_line.b)));
      }
      for (const Vec end : {other.a, other.b}) try_line_and_circle(line.a, line.along(), end);
    }
    for (const Vec end : {wall.a, wall.b}) {
      for (const Vec other_end : {other.a, other.b}) {
        if (end != other_end) try_line_and_circle((end + other_end) * 0.5, left_of(other_end - end), end);
      }
    }
  }

  void try_line_and_circle(Vec on_line, Vec along, Vec center) {
    const Vec foot = on_line + along * (dot(center - on_line, along) / dot(along, along));
    const double spare = offset_ * offset_ - dot(foot - center, foot - center);
    if (spare < 0) return;
    for (const int side : {-1, 1}) consider(foot + along * (side * std::sqrt(spare / dot(along, along))));
  }

  const World& world_;
  const Filter& filter_;
  Vec start_;
  double margin_;
  bool minds_lines_;  ///< Whether lines and loops count, as well as solids.
  double offset_ = 0;
  std::optional<Piece> in_the_way_;
  std::vector<Piece> walls_;
  std::optional<glm::vec2> best_;
  double best_distance_ = 0;
};

Result<glm::vec2> nearest_clear_point(const World& world, glm::vec2 point, float margin, const Filter& filter,
                                      bool minds_lines) {
  if (!within_limit(point)) return bad_point("the point");
  if (!(margin >= 0 && margin <= coordinate_limit)) {
    return Error{ErrorCode::bad_argument, "the margin must be from 0 to 16777216"};
  }
  if (!is_height(filter.height)) return bad_height();
  const Vec start = stored(point);
  ClearSearch search(world, filter, start, margin, minds_lines);
  if (search.is_clear(narrow(start))) return point;
  for (double radius = std::max<double>(margin, 0x1p-12); radius < 2.0 * unlimited_range; radius *= 2) {
    if (const std::optional<glm::vec2> clear = search.search(radius)) return *clear;
  }
  return Error{ErrorCode::bad_argument, "no point within the coordinate limit is that far from every shape"};
}

}  // namespace

}  // namespace detail

Result<glm::vec2> World::push_out(glm::vec2 point, float margin, const Filter& filter) const {
  return detail::nearest_clear_point(*this, point, margin, filter, false);
}

Result<glm::vec2> World::push_clear(glm::vec2 point, float margin, const Filter& filter) const {
  return detail::nearest_clear_point(*this, point, margin, filter, true);
}

}  // namespace sightline
