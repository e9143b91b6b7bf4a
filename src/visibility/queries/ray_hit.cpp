// From where a ray stopped to the RayHit that the caller gets.
//
// The true hit is seldom a pair of floats, and rounding puts it behind a slanted wall half of the time. The
// clear point is the hit moved a few last bits along the normal. In a corner that could carry it through the
// next wall, so there the point is backed along the ray until the eye can see it.
#include <algorithm>

#include "visibility/queries/rays.hpp"

namespace sightline::detail {

namespace {

/// Whether the whole box lies strictly to the left of the line from `a` to `b`.
bool is_box_left_of(const Rect& box, Vec a, Vec b) {
  const Vec along = b - a;
  const Vec nearest{along.y > 0 ? box.max.x : box.min.x, along.x > 0 ? box.min.y : box.max.y};
  return turns_left(along, nearest - a);
}

/// True only if the square that reaches `half` to each side of the hit lies within the two triangles of the
/// mesh that share its wall. No other meshed wall can then be in that square.
bool is_alone_in_mesh(const Mesh& mesh, const Stop& stop, Vec point, double half) {
  if (stop.mesh_edge == none) return false;
  const double margin = 2 * half + 0x1p-24;  // More than rounding can move the square, or the products below.
  const auto room = [&](Vec a, Vec b) {
    const Vec along = b - a;
    return along.x * (point.y - a.y) - along.y * (point.x - a.x) -
           margin * (std::abs(along.x) + std::abs(along.y));
  };
  const Vec start = mesh.start(stop.mesh_edge);
  const Vec end = mesh.end(stop.mesh_edge);
  const Vec before = mesh.apex(stop.mesh_edge);
  const Vec behind = mesh.apex(mesh.twin(stop.mesh_edge));
  return std::min({room(end, before), room(before, start), room(start, behind), room(behind, end)}) > 0;
}

/// Whether a wall that counts, other than the stop's own, passes through that square.
bool is_crowded(const Viewpoint& viewpoint, const Stop& stop, Vec point, double half) {
  const WallStore& walls = viewpoint.world.walls;
  const bool is_alone = is_alone_in_mesh(walls.mesh(), stop, point, half);
  if (is_alone && walls.loose().empty()) return false;
  const Rect box(snap(point - Vec{half, half}), snap(point + Vec{half, half}));
  bool found = false;
  const auto test = [&](std::uint32_t index) {
    const Vec a = widen(walls[index].ends[0]);
    const Vec b = widen(walls[index].ends[1]);
    found = found || (index != wall_of(stop.wall_side) && viewpoint.filter.takes(walls[index]) &&
                      !is_box_left_of(box, a, b) && !is_box_left_of(box, b, a));
  };
  walls.for_each_in(walls.loose(), box, test);
  if (!is_alone) walls.for_each_in(walls.settled(), box, test);
  return found;
}

bool is_in_plain_sight(const Viewpoint& viewpoint, Vec point) {
  const WallStore& walls = viewpoint.world.walls;
  bool is_on_wall = false;
  walls.for_each_in({narrow(point), narrow(point)}, [&](std::uint32_t index) {
    const WallRecord& wall = walls[index];
    is_on_wall = is_on_wall || (viewpoint.filter.takes(wall) &&
                                holds_origin(widen(wall.ends[0]) - point, widen(wall.ends[1]) - point));
  });
  return !is_on_wall && reaches(viewpoint, point);
}

glm::vec2 back_off(const Viewpoint& viewpoint, Vec ray, const RayHit& hit, double clearance) {
  if (is_in_plain_sight(viewpoint, widen(hit.clear_point))) return hit.clear_point;
  const Vec unit = ray * (1 / length(ray));
  for (double back = clearance; back < hit.distance; back *= 2) {
    // A ray that runs along a wall has room only to one side.
    for (const double aside : {0.0, clearance, -clearance}) {
      const Vec point = widen(hit.point) - unit * back + left_of(unit) * aside;
      if (in_world(point) && is_in_plain_sight(viewpoint, widen(snap(point)))) return snap(point);
    }
  }
  return narrow(viewpoint.eye);
}

}  // namespace

glm::ivec2 cell_at(const WorldData& world, const WallRecord& wall, Vec point) {
  const ShapeRecord& shape = world.shapes[wall.shape.index];
  if (wall.solid == 0 || shape.kind != ShapeKind::grid) return {-1, -1};
  const Vec run = widen(wall.ends[1]) - widen(wall.ends[0]);
  return world.grids[shape.body].cell_along(wall.number,
                                            dot(point - widen(wall.ends[0]), run) / dot(run, run));
}

RayHit describe(const Viewpoint& viewpoint, Vec ray, const Stop& stop) {
  const Vec eye = viewpoint.eye;
  const Vec offset = clamp_between(ray * stop.at, stop.piece.a, stop.piece.b);
  if (is_limit(stop.wall_side)) {
    const Vec end = stop.at == 0 ? Vec{0, 0} : offset;
    return {.point = narrow(eye + end),
            .distance = static_cast<float>(length(end)),
            .clear_point = narrow(eye + end)};
  }
  const WallRecord& wall = viewpoint.world.walls[wall_of(stop.wall_side)];
  const Vec along = stop.piece.along();
  const int facing = cross_sign(ray, along);
  const Vec outward = facing == 0 ? Vec{0, 0} - ray : left_of(along) * facing;
  const Vec normal = outward * (1 / length(outward)) + Vec{0, 0};
  const Vec point = eye + offset;
  const double distance = length(offset);
  const Vec clear = point + normal * clearance_at(point, distance);
  return {wall.shape,
          wall.number,
          narrow(point),
          narrow(normal),
          static_cast<float>(distance),
          cell_at(viewpoint.world, wall, point),
          snap(stop.at > 0 && in_world(clear) ? clear : eye)};
}

void secure_clear_point(const Viewpoint& viewpoint, Vec ray, const Stop& stop, RayHit& hit) {
  if (!hit.shape || stop.at == 0) return;
  const Vec point = widen(hit.point);
  const double clearance = clearance_at(point, hit.distance);
  // Twice the clearance takes in both the true hit and the clear point.
  if (is_crowded(viewpoint, stop, point, 2 * clearance))
    hit.clear_point = back_off(viewpoint, ray, hit, clearance);
}

}  // namespace sightline::detail
