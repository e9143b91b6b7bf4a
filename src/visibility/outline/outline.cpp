#include "visibility/outline/outline.hpp"

#include <algorithm>

#include "visibility/outline/outline_writer.hpp"

namespace sightline::detail {

void trace_unlimited(const WallRecord* walls, PolygonData& polygon) {
  const auto size = static_cast<std::uint32_t>(polygon.spans.size());
  OutlineWriter outline(walls, polygon, 2 * polygon.spans.size());
  outline.join_across_x();
  for (std::uint32_t i = 1; i < size; ++i) outline.join(i);
  outline.finish();
}

void start_at_cone(const Cone& cone, PolygonData& polygon) {
  // Each dark span that ends gave one vertex at the eye: the only kind with a shadow edge on both sides.
  const Buffer<Span>& sectors = polygon.sectors.spans();
  std::size_t to_skip = 0;
  for (std::size_t before = sectors.size() - 1, i = 0; i < sectors.size(); before = i++) {
    const bool opens = sectors[before].wall_side == dark && sectors[i].wall_side == open;
    if (opens && comes_before(sectors[i].ray.direction, cone.first)) ++to_skip;
  }
  const std::size_t count = polygon.edges.size();
  std::size_t start = count;
  for (std::size_t before = count - 1, i = 0, found = 0; i < count && found <= to_skip; before = i++) {
    if (polygon.edges[before].kind != EdgeKind::shadow || polygon.edges[i].kind != EdgeKind::shadow) continue;
    if (found == 0 || found == to_skip) start = i;
    ++found;
  }
  std::rotate(polygon.vertices.begin(), polygon.vertices.begin() + start, polygon.vertices.end());
  std::rotate(polygon.edges.begin(), polygon.edges.begin() + start, polygon.edges.end());
}

}  // namespace sightline::detail
