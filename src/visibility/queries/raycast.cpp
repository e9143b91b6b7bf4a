// The first wall along a ray. It is traced as its left neighbour, through the mesh and then the trees, and
// again as its right neighbour only if it passed exactly through anything.
#include <algorithm>
#include <bit>

#include "visibility/queries/rays.hpp"

namespace sightline {

namespace detail {

namespace {

class RayTracer {
 public:
  /// Walls more than `reach` lengths of the exact `ray` away may be missed.
  RayTracer(const Viewpoint& viewpoint, Vec ray, double reach)
      : viewpoint_(viewpoint), ray_(ray), reach_(reach * ray_slack) {}

  /// Where the neighbour on the left (1) or the right (-1) stops.
  Stop trace(int side) {
    side_ = side;
    stop_ = {open, {}, reach_};
    if (viewpoint_.use_mesh) {
      was_tied_ = viewpoint_.location.kind != Mesh::Location::Kind::inside;
      walk_mesh();
    } else {
      was_tied_ = !Mesh::surrounds(viewpoint_.eye);
      for (std::uint32_t index = 0; index < limit_walls; ++index) try_wall(index);
      search(viewpoint_.world.walls.settled());
    }
    search(viewpoint_.world.walls.loose());
    if (const std::uint32_t wall = was_tied_ ? darkening_wall(viewpoint_, ray_, side) : none; wall != none) {
      stop_ = Stop::at_eye(viewpoint_, wall);
    }
    return stop_;
  }

  /// Whether the other neighbour may stop somewhere else.
  bool was_tied() const { return was_tied_; }

 private:
  bool is_left(Vec point) {
    const double plus = ray_.x * point.y;
    const double minus = ray_.y * point.x;
    if (plus != minus) [[likely]]
      return plus > minus;
    const int sign = cross_sign(ray_, point);
    was_tied_ = was_tied_ || sign == 0;
    return sign == 0 ? side_ < 0 : sign > 0;
  }

  void walk_mesh() {
    const Mesh& mesh = viewpoint_.world.walls.mesh();
    const Vec eye = viewpoint_.eye;
    std::uint32_t entered = none;
    mesh.for_each_around(viewpoint_.location, [&](std::uint32_t edge) {
      const int leaves = static_cast<int>(!is_left(mesh.start(edge) - eye)) &
                         static_cast<int>(is_left(mesh.end(edge) - eye));
      entered = leaves != 0 ? edge : entered;
    });
    entered = Mesh::previous(entered);
    Mesh::Exit exit = mesh.links()[entered].right;
    const double furthest = reach_ * dot(ray_, ray_);
    while (true) {
      if ((exit & Mesh::walled) != 0) {
        if (viewpoint_.filter.blocks(viewpoint_.world.walls.data(), Mesh::wall_side(exit))) break;
        exit = mesh.pass_wall(entered, exit);
      }
      entered = exit;
      const Mesh::Link& link = mesh.links()[exit];
      const Vec apex = widen(link.apex) - eye;
      if (dot(apex, ray_) > furthest &&
          solve_along(ray_, line_of(mesh.end(exit) - eye, mesh.start(exit) - eye)) > reach_) {
        return;
      }
      exit = is_left(apex) ? link.right : link.left;
    }
    Stop stop = Stop::on(viewpoint_, ray_, Mesh::wall_side(exit));
    stop.mesh_edge = mesh.edge_of(entered, exit);
    offer(stop);
  }

  void offer(const Stop& stop) {
    if (stop_.wall_side == open) {
      if (stop.at <= reach_) stop_ = stop;
      return;
    }
    int order = compare_stops(ray_, stop, stop_);
    if (order == 0) {
      was_tied_ = true;
      order = side_ * cross_sign(stop.piece.along(), stop_.piece.along());
    }
    if (order < 0 ||
        (order == 0 && viewpoint_.world.is_earlier(wall_of(stop.wall_side), wall_of(stop_.wall_side))))
      stop_ = stop;
  }

  void try_wall(std::uint32_t index) {
    const WallRecord& wall = viewpoint_.world.walls[index];
    const Vec a = widen(wall.ends[0]) - viewpoint_.eye;
    const Vec b = widen(wall.ends[1]) - viewpoint_.eye;
    const bool ends_left = is_left(b);
    if (is_left(a) == ends_left) return;
    const int winding = cross_sign(a, b);
    was_tied_ = was_tied_ || winding == 0;
    const WallSide wall_side = 2 * index + (ends_left ? 0 : 1);
    if (winding == (ends_left ? 1 : -1) && viewpoint_.filter.blocks(viewpoint_.world.walls.data(), wall_side))
      offer(Stop::on(viewpoint_, ray_, wall_side));
  }

  void search(const BoxTree& tree) {
    if (tree.empty()) return;
    RaySearch(viewpoint_.eye, ray_).for_each_leaf(tree, stop_.at, [this](BoxTree::Item item) {
      for (std::uint32_t index = item[0]; index < item[1]; ++index) {
        if (!viewpoint_.use_mesh || viewpoint_.world.walls[index].meshed == 0) try_wall(index);
      }
    });
  }

  const Viewpoint& viewpoint_;
  const Vec ray_;
  const double reach_;
  int side_ = 1;
  bool was_tied_ = false;
  Stop stop_;
};

}  // namespace

std::uint32_t darkening_wall(const Viewpoint& viewpoint, Vec ray, int side) {
  const Nudged nudged{viewpoint.eye, ray, side};
  std::uint32_t found = leaves_world(nudged) ? 0 : none;
  viewpoint.for_each_touched([&](std::uint32_t index) {
    if (found != none && !viewpoint.world.is_earlier(index, found)) return;
    if (is_inside(viewpoint.world, viewpoint.world.walls[index].shape, nudged)) found = index;
  });
  return found;
}

bool reaches(const Viewpoint& viewpoint, Vec target) {
  const Vec ray = target - viewpoint.eye;
  if (ray == Vec{0, 0})
    return any_way_out(viewpoint, [&](Vec way) { return darkening_wall(viewpoint, way, 1) == none; });
  RayTracer tracer(viewpoint, ray, 1);
  const auto gets_there = [&](int side) {
    const Stop stop = tracer.trace(side);
    return stop.wall_side == open || (stop.at > 0 && stop.piece.side(ray) >= 0);
  };
  return gets_there(1) || (tracer.was_tied() && gets_there(-1));
}

Result<void> check_ray(const RayQuery& query) {
  if (!in_world(widen(query.eye))) return bad_point("the eye");
  if (!(query.range >= 0)) return Error{ErrorCode::bad_argument, "the range is negative or NaN"};
  if (!is_finite(query.direction.x) || !is_finite(query.direction.y) ||
      (query.direction.x == 0 && query.direction.y == 0)) {
    return Error{ErrorCode::bad_argument, "the direction is zero or not finite"};
  }
  if (!is_height(query.height)) return bad_height();
  return {};
}

Vec exact_direction(glm::vec2 direction) {
  const auto exponent =
      std::bit_cast<std::uint64_t>(std::max<double>(std::abs(direction.x), std::abs(direction.y))) >> 52;
  return widen(snap(widen(direction) * std::bit_cast<double>((2 * 1023 + 23 - exponent) << 52)));
}

}  // namespace detail

using detail::Vec;

bool World::line_of_sight(glm::vec2 eye, glm::vec2 target, const Filter& filter) const {
  if (!detail::in_world(detail::widen(eye)) || !detail::in_world(detail::widen(target))) return false;
  if (!detail::is_height(filter.height)) return false;
  const detail::Viewpoint viewpoint(
      *data_, eye, detail::WallFilter::for_sight(*data_, filter.mask, filter.ignore, filter.height, eye));
  return detail::reaches(viewpoint, detail::stored(target));
}

Result<RayHit> World::raycast(const RayQuery& query) const {
  if (const Result<void> checked = detail::check_ray(query); !checked) return checked.error();
  const detail::Viewpoint viewpoint(
      *data_, query.eye, detail::WallFilter::for_touch(*data_, query.mask, query.ignore, query.height));
  const detail::Range range(query.range);
  const Vec ray = detail::exact_direction(query.direction);
  const double reach = range.radius / length(ray);
  detail::RayTracer tracer(viewpoint, ray, reach);

  detail::Stop stop = tracer.trace(1);
  if (stop.wall_side != detail::open && tracer.was_tied()) {
    const detail::Stop right = tracer.trace(-1);
    const int order = right.wall_side == detail::open ? 1 : detail::compare_stops(ray, right, stop);
    if (order > 0 || (order == 0 &&
                      data_->is_earlier(detail::wall_of(right.wall_side), detail::wall_of(stop.wall_side)))) {
      stop = right;
    }
  }
  if (stop.wall_side == detail::open ||
      (stop.at > 0 && stop.at * detail::ray_slack > reach && range.compare(ray, stop.piece) > 0)) {
    const glm::vec2 end = narrow(viewpoint.eye + ray * reach);
    return RayHit{.point = end, .distance = static_cast<float>(range.radius), .clear_point = end};
  }
  RayHit hit = detail::describe(viewpoint, ray, stop);
  detail::secure_clear_point(viewpoint, ray, stop, hit);
  return hit;
}

}  // namespace sightline
