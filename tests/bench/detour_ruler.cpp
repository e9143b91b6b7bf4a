#include "bench/detour_ruler.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <memory>
#include <stdexcept>

namespace sightline::testing {
namespace {

constexpr float cell = 0.25F;
constexpr int body_cells = 8;

void require(bool worked) {
  if (!worked) throw std::runtime_error("Recast could not bake the map");
}

template <class Thing>
auto owned(Thing* thing, void (*free)(Thing*)) {
  return std::unique_ptr<Thing, void (*)(Thing*)>(thing, free);
}

/// A floor, with each wall standing on it. Recast's y is up.
void fill_voxels(rcContext& context, const World& world, rcHeightfield& voxels) {
  const Rect box = world.summary().bounds;
  const glm::vec3 low{box.min.x, 0, box.min.y};
  const glm::vec3 high{box.max.x, 4, box.max.y};
  glm::ivec2 size;
  rcCalcGridSize(&low.x, &high.x, cell, &size.x, &size.y);
  require(rcCreateHeightfield(&context, voxels, size.x, size.y, &low.x, &high.x, cell, cell));
  const auto add_quad = [&](glm::vec3 corner, glm::vec3 along, glm::vec3 across, unsigned char area) {
    const glm::vec3 far = corner + along + across;
    for (const glm::vec3 side : {corner + along, corner + across})
      require(rcRasterizeTriangle(&context, &corner.x, &side.x, &far.x, area, voxels));
  };
  add_quad(low, {high.x - low.x, 0, 0}, {0, 0, high.z - low.z}, RC_WALKABLE_AREA);
  std::vector<Wall> walls;
  world.walls_in(box, walls);
  for (const Wall& wall : walls) {
    const auto [from, to] = wall.segment;
    add_quad({from.x, 0, from.y}, {to.x - from.x, 0, to.y - from.y}, {0, 3, 0}, RC_NULL_AREA);
  }
}

}  // namespace

DetourRuler::DetourRuler(const World& world, float radius) {
  rcContext context(false);
  const auto voxels = owned(rcAllocHeightfield(), rcFreeHeightField);
  fill_voxels(context, world, *voxels);
  const auto floor = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  require(rcBuildCompactHeightfield(&context, body_cells, 1, *voxels, *floor));
  require(rcErodeWalkableArea(&context, static_cast<int>(std::ceil(radius / cell)), *floor));
  require(rcBuildDistanceField(&context, *floor) && rcBuildRegions(&context, *floor, 0, 8 * 8, 20 * 20));
  const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
  require(rcBuildContours(&context, *floor, 1.3F, static_cast<int>(12 / cell), *outlines));
  const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  require(rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons));
  std::fill_n(polygons->flags, polygons->npolys, 1);

  dtNavMeshCreateParams made{};
  made.verts = polygons->verts;
  made.vertCount = polygons->nverts;
  made.polys = polygons->polys;
  made.polyFlags = polygons->flags;
  made.polyAreas = polygons->areas;
  made.polyCount = polygons->npolys;
  made.nvp = polygons->nvp;
  std::copy_n(polygons->bmin, 3, made.bmin);
  std::copy_n(polygons->bmax, 3, made.bmax);
  made.walkableHeight = body_cells * cell;
  made.walkableRadius = radius;
  made.walkableClimb = made.cs = made.ch = cell;
  made.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&made, &data, &size));
  require(dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)) &&
          dtStatusSucceed(query_.init(&mesh_, 8192)));
}

std::optional<float> DetourRuler::length(glm::vec2 from, glm::vec2 to) {
  const dtQueryFilter filter;
  const auto polygon_at = [&](glm::vec2 place, glm::vec3& nearest) {
    const glm::vec3 centre{place.x, cell, place.y};
    const glm::vec3 reach{0.5F, 1, 0.5F};
    dtPolyRef found = 0;
    query_.findNearestPoly(&centre.x, &reach.x, &filter, &found, &nearest.x);
    return found;
  };
  glm::vec3 start(0);
  glm::vec3 goal(0);
  const dtPolyRef first = polygon_at(from, start);
  const dtPolyRef last = polygon_at(to, goal);
  int steps = 0;
  query_.findPath(first, last, &start.x, &goal.x, &filter, corridor_.data(), &steps, most_steps);
  if (steps == 0 || corridor_[steps - 1] != last) return std::nullopt;
  int count = 0;
  query_.findStraightPath(&start.x, &goal.x, corridor_.data(), steps, &points_[0].x, nullptr, nullptr, &count,
                          most_steps);
  float sum = glm::distance(from, {start.x, start.z}) + glm::distance(to, {goal.x, goal.z});
  for (int i = 1; i < count; ++i) sum += glm::distance(points_[i - 1], points_[i]);
  return sum;
}

}  // namespace sightline::testing
