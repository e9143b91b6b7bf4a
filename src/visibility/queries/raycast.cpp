// Single rays. A ray reaches as far as the farther of its two nearest neighbours, so it is traced as if
// turned a hair to the left, and again to the right if it passed exactly through anything.
#include <algorithm>
#include <array>
#include <bit>

#include "geometry/solver.hpp"
#include "visibility/spans/viewpoint.hpp"
#include "visibility/world/solids.hpp"

namespace sightline {

namespace detail {

namespace {

/// Where one neighbour of a ray stops.
struct Stop {
  WallSide wall_side = open;  ///< Open if it met nothing within its reach.
  Piece piece{};
  double at =
      0;  ///< In lengths of the ray, with a relative error below 2^-37. Zero if it is stopped at once.
};

/// Slack that keeps the rounding of `Stop::at` from deciding anything.
constexpr double slack = 1 + 0x1p-30;

/// If a ray's neighbour sets off into a solid whose outline the eye is on, the earliest such wall; if out of
/// the world, a wall of the limit; else none.
std::uint32_t darkening_wall(const Viewpoint& viewpoint, Vec ray, int side) {
  const Nudged nudged{viewpoint.eye, ray, side};
  std::uint32_t found = leaves_world(nudged) ? 0 : none;
  viewpoint.for_each_touched([&](std::uint32_t index) {
    if (found != none && !viewpoint.world.is_earlier(index, found)) return;
    if (is_inside(viewpoint.world, viewpoint.world.walls[index].shape, nudged)) found = index;
  });
  return found;
}

/// Darkness can end only along an axis or a wall that the eye is on.
bool sees_anything(const Viewpoint& viewpoint) {
  bool found = false;
  const auto try_ray = [&](Vec ray) {
    found = found || (ray != Vec{0, 0} && darkening_wall(viewpoint, ray, 1) == none);
  };
  for (const Vec axis : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) try_ray(axis);
  if (found) return true;
  viewpoint.for_each_touched([&](std::uint32_t index) {
    for (const glm::vec2 end : viewpoint.world.walls[index].ends) try_ray(widen(end) - viewpoint.eye);
  });
  return found;
}

class RayTracer {
 public:
  /// Walls more than `reach` lengths of the exact `ray` away may be missed.
  RayTracer(const Viewpoint& viewpoint, Vec ray, double reach)
      : viewpoint_(viewpoint), ray_(ray), reach_(reach * slack) {}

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
      stop_ = {2 * wall, viewpoint_.piece(2 * wall), 0};
    }
    return stop_;
  }

  /// Whether the other neighbour may stop somewhere else.
  bool was_tied() const { return was_tied_; }

  /// The exact sign of the first stop's distance less the second's.
  int compare(const Stop& a, const Stop& b) const {
    if (a.at > b.at * slack || b.at > a.at * slack || a.at == 0) return sign_of(a.at - b.at);
    return compare_depths(ray_, a.piece, b.piece);
  }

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

  Stop stop_at(WallSide wall_side) const {
    const Piece piece = viewpoint_.piece(wall_side);
    return {wall_side, piece, solve_along(ray_, line_of(piece.a, piece.b))};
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
    offer(stop_at(Mesh::wall_side(exit)));
  }

  void offer(const Stop& stop) {
    if (stop_.wall_side == open) {
      if (stop.at <= reach_) stop_ = stop;
      return;
    }
    int order = compare(stop, stop_);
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
      offer(stop_at(wall_side));
  }

  void search(const BoxTree& tree) {
    if (tree.empty()) return;
    inverse_ = {ray_.x == 0 ? 0x1p200 : 1 / ray_.x, ray_.y == 0 ? 0x1p200 : 1 / ray_.y};
    if (entry(tree.root().box) <= stop_.at * slack) search(tree, tree.root());
  }

  /// A little less than how far along the ray a box begins; beyond all reach if the ray misses it.
  double entry(const Rect& box) const {
    constexpr Vec pad{0x1p-30, 0x1p-30};  // So that a ray along a box's side is within it.
    const Vec low = widen(box.min) - viewpoint_.eye - pad;
    const Vec high = widen(box.max) - viewpoint_.eye + pad;
    const Vec a{low.x * inverse_.x, low.y * inverse_.y};
    const Vec b{high.x * inverse_.x, high.y * inverse_.y};
    const double enters = std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), 0.0);
    const double leaves = std::min(std::max(a.x, b.x), std::max(a.y, b.y));
    return enters <= leaves * slack ? enters : 0x1p300;
  }

  void search(const BoxTree& tree, const BoxTree::Node& node) {
    if (node.is_leaf()) {
      for (std::uint32_t index = node.children[0]; index < node.children[1]; ++index) {
        if (!viewpoint_.use_mesh || viewpoint_.world.walls[index].meshed == 0) try_wall(index);
      }
      return;
    }
    const std::array<double, 2> entries{entry(tree.child(node, 0).box), entry(tree.child(node, 1).box)};
    const int nearer = entries[1] < entries[0] ? 1 : 0;
    if (entries[nearer] > stop_.at * slack) return;
    search(tree, tree.child(node, nearer));
    if (entries[1 - nearer] <= stop_.at * slack) search(tree, tree.child(node, 1 - nearer));
  }

  const Viewpoint& viewpoint_;
  const Vec ray_;
  const double reach_;
  Vec inverse_{0, 0};
  int side_ = 1;
  bool was_tied_ = false;
  Stop stop_;
};

/// A direction scaled by a power of two to the size of the largest coordinates, and rounded as they are.
Vec exact_direction(glm::vec2 direction) {
  const auto exponent =
      std::bit_cast<std::uint64_t>(std::max<double>(std::abs(direction.x), std::abs(direction.y))) >> 52;
  return widen(snap(widen(direction) * std::bit_cast<double>((2 * 1023 + 23 - exponent) << 52)));
}

RayHit describe(const Viewpoint& viewpoint, Vec ray, const Stop& stop) {
  const Vec point = clamp_between(ray * stop.at, stop.piece.a, stop.piece.b);
  if (is_limit(stop.wall_side)) {
    const Vec end = stop.at == 0 ? Vec{0, 0} : point;
    return {.point = narrow(viewpoint.eye + end), .distance = static_cast<float>(length(end))};
  }
  const WallRecord& wall = viewpoint.world.walls[wall_of(stop.wall_side)];
  const Vec along = stop.piece.along();
  const int facing = cross_sign(ray, along);
  const Vec normal = facing == 0 ? Vec{0, 0} - ray : left_of(along) * facing;
  const double scale = 1 / length(normal);
  RayHit hit{wall.shape, wall.number, narrow(viewpoint.eye + point), narrow(normal * scale + Vec{0, 0}),
             static_cast<float>(length(point))};
  if (const ShapeRecord& shape = viewpoint.world.shapes[wall.shape.index];
      wall.solid != 0 && shape.kind == ShapeKind::grid) {
    const Vec run = widen(wall.ends[1]) - widen(wall.ends[0]);
    const double share = dot(viewpoint.eye + point - widen(wall.ends[0]), run) / dot(run, run);
    hit.cell = viewpoint.world.grids[shape.body].cell_along(wall.number, share);
  }
  return hit;
}

}  // namespace

}  // namespace detail

using detail::Vec;

bool World::line_of_sight(glm::vec2 eye, glm::vec2 target, const Filter& filter) const {
  if (!detail::in_world(detail::widen(eye)) || !detail::in_world(detail::widen(target))) return false;
  if (!detail::is_height(filter.height)) return false;
  const detail::Viewpoint viewpoint(
      *data_, eye, detail::WallFilter::for_sight(*data_, filter.mask, filter.ignore, filter.height, eye));
  const Vec ray = detail::stored(target) - viewpoint.eye;
  if (ray == Vec{0, 0}) return detail::sees_anything(viewpoint);
  detail::RayTracer tracer(viewpoint, ray, 1);
  const auto reaches = [&](int side) {
    const detail::Stop stop = tracer.trace(side);
    return stop.wall_side == detail::open || (stop.at > 0 && stop.piece.side(ray) >= 0);
  };
  return reaches(1) || (tracer.was_tied() && reaches(-1));
}

Result<RayHit> World::raycast(const RayQuery& query) const {
  if (!detail::in_world(detail::widen(query.eye))) return detail::bad_point("the eye");
  if (!(query.range >= 0)) return Error{ErrorCode::bad_argument, "the range is negative or NaN"};
  if (!detail::is_finite(query.direction.x) || !detail::is_finite(query.direction.y) ||
      (query.direction.x == 0 && query.direction.y == 0)) {
    return Error{ErrorCode::bad_argument, "the direction is zero or not finite"};
  }
  if (!detail::is_height(query.height)) return detail::bad_height();
  const detail::Viewpoint viewpoint(
      *data_, query.eye, detail::WallFilter::for_touch(*data_, query.mask, query.ignore, query.height));
  const detail::Range range(query.range);
  const Vec ray = detail::exact_direction(query.direction);
  const double reach = range.radius / length(ray);
  detail::RayTracer tracer(viewpoint, ray, reach);

  detail::Stop stop = tracer.trace(1);
  if (stop.wall_side != detail::open && tracer.was_tied()) {
    const detail::Stop right = tracer.trace(-1);
    const int order = right.wall_side == detail::open ? 1 : tracer.compare(right, stop);
    if (order > 0 || (order == 0 &&
                      data_->is_earlier(detail::wall_of(right.wall_side), detail::wall_of(stop.wall_side)))) {
      stop = right;
    }
  }
  if (stop.wall_side == detail::open ||
      (stop.at > 0 && stop.at * detail::slack > reach && range.compare(ray, stop.piece) > 0)) {
    return RayHit{.point = narrow(viewpoint.eye + ray * reach), .distance = static_cast<float>(range.radius)};
  }
  return detail::describe(viewpoint, ray, stop);
}

}  // namespace sightline
