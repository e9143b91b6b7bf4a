// Every hit along a ray. The walls that either neighbour crosses are sorted by their exact distance. The ray
// is hit wherever both neighbours have met a wall since the last hit, which is the rule for its first hit,
// repeated.
#include <algorithm>

#include "geometry/sort.hpp"
#include "visibility/queries/rays.hpp"

namespace sightline {

namespace detail {

namespace {

/// A wall that one or both neighbours cross. Until they are sorted these are kept in the caller's vector, in
/// the guise of hits, so that the query needs no memory of its own.
struct Meeting {
  static constexpr int left = 1;
  static constexpr int right = 2;

  WallSide wall_side;
  int neighbours;
  bool is_at_eye;

  RayHit packed() const { return {.wall = wall_side, .cell = {neighbours, is_at_eye ? 1 : 0}}; }
  static Meeting unpacked(const RayHit& hit) { return {hit.wall, hit.cell.x, hit.cell.y != 0}; }

  Stop stop(const Viewpoint& viewpoint, Vec ray) const {
    return is_at_eye ? Stop::at_eye(viewpoint, wall_of(wall_side)) : Stop::on(viewpoint, ray, wall_side);
  }
};

void find_meetings(const Viewpoint& viewpoint, Vec ray, const Range& range, std::vector<RayHit>& out) {
  for (const int side : {1, -1}) {
    if (const std::uint32_t wall = darkening_wall(viewpoint, ray, side); wall != none)
      out.push_back(Meeting{2 * wall, side > 0 ? Meeting::left : Meeting::right, true}.packed());
  }
  const WallStore& walls = viewpoint.world.walls;
  const double reach = range.radius / length(ray) * ray_slack;
  const auto try_wall = [&](std::uint32_t index) {
    const WallSide left = side_met(viewpoint, ray, 1, index);
    const WallSide right = side_met(viewpoint, ray, -1, index);
    const WallSide met = left != open ? left : right;
    if (met == open || !viewpoint.filter.blocks(walls.data(), met)) return;
    if (range.compare(ray, viewpoint.piece(met)) > 0) return;
    const int neighbours = (left != open ? Meeting::left : 0) | (right != open ? Meeting::right : 0);
    out.push_back(Meeting{met, neighbours, false}.packed());
  };
  RaySearch(viewpoint.eye, ray).for_each_wall(walls, reach, try_wall);
  for (std::uint32_t index = 0; index < limit_walls; ++index) try_wall(index);
}

void turn_into_hits(const Viewpoint& viewpoint, Vec ray, std::vector<RayHit>& list) {
  const auto stop_of = [&](const RayHit& packed) { return Meeting::unpacked(packed).stop(viewpoint, ray); };
  detail::sort_items(list.begin(), list.end(), [&](const RayHit& a, const RayHit& b) {
    const Stop first = stop_of(a);
    const Stop second = stop_of(b);
    if (first.wall_side == second.wall_side) return false;
    const int order = compare_stops(ray, first, second);
    return order != 0 ? order < 0
                      : viewpoint.world.is_earlier(wall_of(first.wall_side), wall_of(second.wall_side));
  });

  std::size_t hits = 0;
  int neighbours = 0;
  for (std::size_t first = 0, end = 0; first < list.size(); first = end) {
    const Stop place = stop_of(list[first]);
    do {
      neighbours |= Meeting::unpacked(list[end++]).neighbours;
    } while (end < list.size() && compare_stops(ray, place, stop_of(list[end])) == 0);
    if (neighbours != (Meeting::left | Meeting::right)) continue;
    neighbours = 0;
    ShapeId last;
    for (std::size_t i = first; i < end; ++i) {
      const RayHit hit = describe(viewpoint, ray, stop_of(list[i]));
      if (hit.shape && hit.shape != last) list[hits++] = hit;
      last = hit.shape;
    }
  }
  list.resize(hits);
}

}  // namespace

}  // namespace detail

Result<void> World::raycast_all(const RayQuery& query, std::vector<RayHit>& out) const {
  out.clear();
  if (Result<void> checked = detail::check_ray(query); !checked) return checked;
  const detail::Viewpoint viewpoint(
      *data_, query.eye, detail::WallFilter::for_touch(*data_, query.mask, query.ignore, query.height));
  const detail::Vec ray = detail::exact_direction(query.direction);
  detail::find_meetings(viewpoint, ray, detail::Range(query.range), out);
  detail::turn_into_hits(viewpoint, ray, out);
  return {};
}

}  // namespace sightline
