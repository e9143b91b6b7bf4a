// A corner has a gap when a wall comes near it, and no chain of touching walls near it joins the two.
// Whether walls touch is decided exactly, so a gap of one float's step is found, and a welded one is shut.
#include "sightline/gaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <set>
#include <span>
#include <tuple>

#include "scene/failure.hpp"

namespace sightline {
namespace detail {
namespace {

constexpr const char* weld_name = "weld";

bool walls_meet(const Segment& a, const Segment& b) {
  if (!touches({a.from, a.to}, {b.from, b.to})) return false;
  const IntersectionKind kind = intersect(a, b).value().kind;
  return kind == IntersectionKind::crossing || kind == IntersectionKind::touch ||
         kind == IntersectionKind::overlap;
}

glm::dvec2 nearest_on(const Segment& wall, glm::dvec2 point) {
  const glm::dvec2 from = wall.from;
  const glm::dvec2 along = glm::dvec2(wall.to) - from;
  return from + along * std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
}

/// Never 0, which rounding could make it for a point just off the wall.
double distance_to(const Segment& wall, glm::vec2 point) {
  return std::max(glm::distance(nearest_on(wall, point), glm::dvec2(point)), 1e-30);
}

bool share_heights(const SceneWall& a, const SceneWall& b) {
  return std::max(a.bottom, b.bottom) < std::min(a.top, b.top);
}

struct FoundGap {
  Gap gap;
  Segment other;
  int end;  ///< -1 at the start of a line, 1 at its end, and 0 at any other corner.
};

class GapFinder {
 public:
  GapFinder(const Scene& scene, float distance) : scene_(scene), distance_(distance) {
    if (!(distance >= 0 && distance <= coordinate_limit)) {
      fail("the distance must be from 0 to 16777216", ErrorCode::bad_argument);
    }
  }

  std::vector<FoundGap> find() {
    const auto is_grid = [](const SceneWall& wall) { return wall.kind == WallKind::grid; };
    if (std::all_of(scene_.walls.begin(), scene_.walls.end(), is_grid)) return {};
    built_ = value_or_fail(build_world(scene_));
    for (ShapeId shape : built_.shapes) {
      // A character who stands near a wall is no leak.
      built_.world.set_enabled(shape, scene_.walls[index_of(shape)].material != ShapeMaterial::body);
      built_.world.set_layers(shape, is_grid(scene_.walls[index_of(shape)]) ? 2 : 1);
    }

    std::vector<Wall> all;
    built_.world.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, all, {.mask = 1});
    budget_ = (std::int64_t{1} << 24) + 4096 * static_cast<std::int64_t>(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Wall& wall = all[i];
      const bool line = scene_.walls[index_of(wall.shape)].kind == WallKind::line;
      const bool first = i == 0 || all[i - 1].shape != wall.shape;
      const bool last = i + 1 == all.size() || all[i + 1].shape != wall.shape;
      examine(wall.shape, wall.segment.from, line && first ? -1 : 0);
      if (line && last) examine(wall.shape, wall.segment.to, 1);
    }
    return std::move(found_);
  }

 private:
  std::size_t index_of(ShapeId shape) const { return built_.world.options(shape).value().user_data; }

  void examine(ShapeId shape, glm::vec2 corner, int end) {
    if (!examined_.insert({corner.x, corner.y, static_cast<float>(end != 0)}).second) return;
    const Wall* best = nearest_apart(shape, corner, end != 0);
    if (best == nullptr) return;
    const glm::vec2 nearest = nearest_on(best->segment, corner);
    // Two ends that face each other are one gap.
    if (reported_.contains({nearest.x, nearest.y, corner.x, corner.y})) return;
    if (!reported_.insert({corner.x, corner.y, nearest.x, nearest.y}).second) return;
    const auto distance = static_cast<float>(distance_to(best->segment, corner));
    found_.push_back(
        {{index_of(shape), corner, index_of(best->shape), nearest, distance}, best->segment, end});
  }

  /// The nearest wall that leaves a gap at the corner, if any does.
  const Wall* nearest_apart(ShapeId shape, glm::vec2 corner, bool loose_end) {
    const std::size_t joined = gather(corner);
    const auto is_loop = [&](ShapeId one) { return scene_.walls[index_of(one)].kind == WallKind::loop; };
    std::vector<std::tuple<double, ShapeId, std::uint32_t, const Wall*>> candidates;
    for (const Wall& other : std::span(near_).subspan(joined)) {
      // A shape may well bend close to itself, and two loops are each sealed already.
      if (!loose_end && (other.shape == shape || (is_loop(shape) && is_loop(other.shape)))) continue;
      if (!share_heights(scene_.walls[index_of(shape)], scene_.walls[index_of(other.shape)])) continue;
      candidates.emplace_back(distance_to(other.segment, corner), other.shape, other.wall, &other);
    }
    std::sort(candidates.begin(), candidates.end());
    for (const auto& candidate : candidates) {
      const Wall* other = std::get<const Wall*>(candidate);
      if (open_between(corner, nearest_on(other->segment, corner), std::span(near_).first(joined)))
        return other;
    }
    return nullptr;
  }

  /// Fills `near_` with the walls near the corner, those joined to it first, and says how many those are.
  std::size_t gather(glm::vec2 corner) {
    const float reach = 1.001F * distance_ + 0x1p-22F * std::max(std::abs(corner.x), std::abs(corner.y));
    const auto within = [](glm::vec2 point) {
      return glm::clamp(point, -coordinate_limit, coordinate_limit);
    };
    built_.world.walls_in({within(corner - reach), within(corner + reach)}, near_);
    std::erase_if(near_, [&](const Wall& wall) {
      return distance_to(wall.segment, corner) > distance_ && !on_segment(corner, wall.segment);
    });
    spend(near_.end() - near_.begin());
    auto apart = std::partition(near_.begin(), near_.end(),
                                [&](const Wall& wall) { return on_segment(corner, wall.segment); });
    for (auto joined = near_.begin(); joined != apart && apart != near_.end(); ++joined) {
      spend(near_.end() - apart);
      apart = std::partition(apart, near_.end(),
                             [&](const Wall& wall) { return walls_meet(joined->segment, wall.segment); });
    }
    return apart - near_.begin();
  }

  /// The work at a corner grows with the square of the walls near it, so a careless distance might never end.
  void spend(std::int64_t wall_tests) {
    budget_ -= wall_tests;
    if (budget_ < 0)
      fail("too many walls lie within the distance of each other: try a smaller one", ErrorCode::too_large);
  }

  /// Whether light could pass between the two: no solid fills the space, and no joined wall divides it.
  bool open_between(glm::vec2 corner, glm::dvec2 nearest, std::span<const Wall> joined) const {
    const glm::vec2 middle = (glm::dvec2(corner) + nearest) / 2.0;
    const Segment way{corner, nearest};
    // In a gap of one float's step, the middle rounds onto an outline.
    if (middle != way.from && middle != way.to && built_.world.solid_at(middle)) return false;
    return std::none_of(joined.begin(), joined.end(), [&](const Wall& wall) {
      return intersect(way, wall.segment).value().kind == IntersectionKind::crossing;
    });
  }

  const Scene& scene_;
  float distance_;
  std::int64_t budget_ = 0;
  SceneWorld built_;
  std::vector<Wall> near_;
  std::set<std::array<float, 3>> examined_;
  std::set<std::array<float, 4>> reported_;
  std::vector<FoundGap> found_;
};

/// A point at or just past the gap's far side, so that a wall from its end to there meets the other wall.
glm::vec2 landing_point(const FoundGap& found) {
  const Gap& gap = found.gap;
  const glm::dvec2 along = glm::normalize(glm::dvec2(found.other.to) - glm::dvec2(found.other.from));
  const glm::dvec2 across = glm::dvec2(along.y, -along.x) *
                            static_cast<double>(orientation(found.other.from, found.other.to, gap.end));
  double excess = 0x1p-25 * std::max({std::abs(gap.nearest.x), std::abs(gap.nearest.y), 0x1p-4F});
  glm::vec2 point = gap.nearest;
  for (int attempt = 0; attempt < 8 && within_limit(point); ++attempt) {
    if (walls_meet({gap.end, point}, found.other)) return point;
    excess *= 2;
    point = glm::dvec2(gap.nearest) + across * excess;
  }
  // The nearest point is within rounding of one of the other wall's ends.
  const bool start =
      glm::distance(gap.nearest, found.other.from) < glm::distance(gap.nearest, found.other.to);
  return start ? found.other.from : found.other.to;
}

void close_gap(const FoundGap& found, std::vector<SceneWall>& walls) {
  SceneWall& wall = walls[found.gap.wall];
  const glm::vec2 point = landing_point(found);
  if (found.end != 0 && wall.role == WallRole::wall && !wall.open && wall.position == glm::vec2(0) &&
      wall.rotation == 0) {
    wall.points.insert(found.end < 0 ? wall.points.begin() : wall.points.end(), point);
    return;
  }
  const SceneWall& other = walls[found.gap.other_wall];
  walls.push_back({.points = {found.gap.end, point},
                   .layers = wall.layers | other.layers,
                   .name = weld_name,
                   .bottom = std::max(wall.bottom, other.bottom),
                   .top = std::min(wall.top, other.top)});
}

}  // namespace
}  // namespace detail

float default_gap_distance(const Scene& scene) {
  const auto diagonal = [](const Rect& box) {
    return glm::distance(glm::dvec2(box.min), glm::dvec2(box.max));
  };
  // The size of a shape, unlike the length of its walls, does not depend on how finely curves are cut.
  std::vector<double> sizes;
  for (const SceneWall& wall : scene.walls) {
    if (wall.name == detail::weld_name) continue;
    Rect box{{0, 0}, wall.cell_size};
    if (!wall.points.empty()) box = {wall.points[0], wall.points[0]};
    for (glm::vec2 point : wall.points) box = enclose(box, {point, point});
    if (diagonal(box) > 0) sizes.push_back(diagonal(box));
  }
  if (sizes.empty()) return 0;
  std::sort(sizes.begin(), sizes.end());
  return static_cast<float>(std::min(sizes[sizes.size() / 2] / 20, diagonal(bounds_of(scene)) / 100));
}

Result<std::vector<Gap>> find_gaps(const Scene& scene, float distance) {
  return detail::catch_failure([&] {
    std::vector<Gap> gaps;
    for (const detail::FoundGap& found : detail::GapFinder(scene, distance).find()) gaps.push_back(found.gap);
    return gaps;
  });
}

Result<std::size_t> weld(Scene& scene, float distance) {
  return detail::catch_failure([&] {
    // A corner lists only its nearest gap, so a few rounds may be needed where many walls end together.
    constexpr int most_rounds = 64;
    Scene welded{.walls = scene.walls};
    std::size_t closed = 0;
    for (int round = 0; round < most_rounds; ++round) {
      const std::vector<detail::FoundGap> gaps = detail::GapFinder(welded, distance).find();
      if (gaps.empty()) {
        scene.walls = std::move(welded.walls);
        return closed;
      }
      for (const detail::FoundGap& found : gaps) detail::close_gap(found, welded.walls);
      closed += gaps.size();
    }
    detail::fail("welding keeps finding new gaps: try a smaller distance", ErrorCode::bad_argument);
  });
}

}  // namespace sightline
