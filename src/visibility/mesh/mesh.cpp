// Point location, and the local changes that building and removal share.
#include "visibility/mesh/mesh.hpp"

#include <array>

#include "geometry/assert.hpp"
#include "geometry/exact.hpp"

namespace sightline::detail {

namespace {

/// True only if `d` is certainly inside the circle through a, b and c, so flipping always comes to an end.
bool certainly_in_circle(Vec a, Vec b, Vec c, Vec d) {
  const Pair<Estimate> p(a - d);
  const Pair<Estimate> q(b - d);
  const Pair<Estimate> r(c - d);
  const Estimate lifted = dot(p, p) * cross(q, r) + dot(q, q) * cross(r, p) + dot(r, r) * cross(p, q);
  return lifted.value > 0 && lifted.sign_is_certain();
}

}  // namespace

std::uint32_t Mesh::hint(Vec point) const {
  std::uint32_t edge = hints_.edges[hints_.cell(point)];
  while (is_deleted(edge)) edge = links_[edge].left;
  return edge;
}

Mesh::Location Mesh::locate(Vec point, std::uint32_t edge, std::uint32_t steps) const {
  // A walk can circle in a triangulation that is not Delaunay, so a long one chooses its exits at random.
  std::uint32_t noise = 1;
  for (std::uint32_t step = 0;; ++step) {
    const std::uint32_t first = edge - edge % 3;
    const Link* link = &links_[first];
    const Vec a = widen(link[1].apex) - point;
    const Vec b = widen(link[2].apex) - point;
    const Vec c = widen(link[0].apex) - point;
    const std::array<int, 3> sides{cross_sign(a, b), cross_sign(b, c), cross_sign(c, a)};
    if ((sides[0] | sides[1] | sides[2]) >= 0) {
      if ((sides[0] & sides[1] & sides[2]) != 0) return {Location::Kind::inside, first};
      for (std::uint32_t k = 0; k < 3; ++k) {
        if (sides[k] == 0 && sides[previous(k)] == 0) return {Location::Kind::on_corner, first + k};
      }
      return {Location::Kind::on_edge, first + (sides[0] == 0 ? 0 : sides[1] == 0 ? 1 : 2)};
    }
    if (step == steps) return {Location::Kind::inside, first};
    std::uint32_t out = static_cast<std::uint32_t>(sides[0] >= 0) << static_cast<int>(sides[1] >= 0);
    if (step > 16) {
      noise = noise * 1664525 + 1013904223;
      const std::uint32_t other = (noise >> 16) % 3;
      if (sides[other] < 0) out = other;
    }
    const Exit way = link[(out + 2) % 3].right;
    edge = (way & walled) == 0 ? way : twin(first + out);
  }
}

void Mesh::set_corners(std::uint32_t edge, Vec start, Vec end, Vec apex) {
  links_[next(edge)].apex = narrow(start);
  links_[previous(edge)].apex = narrow(end);
  links_[edge].apex = narrow(apex);
}

void Mesh::connect(std::uint32_t edge, std::uint32_t other, WallSide wall_side) {
  links_[previous(edge)].right = links_[next(edge)].left = wall_side == none ? other : walled | wall_side;
  links_[previous(other)].right = links_[next(other)].left =
      wall_side == none ? edge : walled | (wall_side ^ 1);
  twins_[edge] = other;
  twins_[other] = edge;
}

void Mesh::flip(std::uint32_t edge) {
  const std::uint32_t other = twin(edge);
  const Vec a = start(edge);
  const Vec b = end(edge);
  const Vec near = apex(edge);
  const Vec far = apex(other);
  const std::array<Across, 4> sides{across(previous(edge)), across(next(other)), across(previous(other)),
                                    across(next(edge))};
  SIGHTLINE_ASSERT(!is_wall(edge));
  set_corners(edge, far, near, a);
  set_corners(other, near, far, b);
  connect(next(edge), sides[0]);
  connect(previous(edge), sides[1]);
  connect(next(other), sides[2]);
  connect(previous(other), sides[3]);
}

void Mesh::suspect_triangle(std::uint32_t edge) {
  suspects_.insert(suspects_.end(), {edge, next(edge), previous(edge)});
}

void Mesh::legalize() {
  while (!suspects_.empty()) {
    const std::uint32_t edge = suspects_.back();
    suspects_.pop_back();
    if (is_deleted(edge - edge % 3) || is_wall(edge)) continue;
    const std::uint32_t other = twin(edge);
    if (!certainly_in_circle(start(edge), end(edge), apex(edge), apex(other))) continue;
    flip(edge);
    for (const std::uint32_t side : {next(edge), previous(edge), next(other), previous(other)}) {
      suspects_.push_back(side);
    }
  }
}

std::uint32_t Mesh::turn_toward(std::uint32_t spoke, Vec to, std::uint32_t steps) const {
  const Vec from = start(spoke);
  for (; steps > 0; --steps, spoke = next_spoke(spoke)) {
    if (end(spoke) == to) return spoke;
    if (apex(spoke) == to) return next_spoke(spoke);
    if (turn(from, end(spoke), to) >= 0 && turn(from, apex(spoke), to) < 0) return spoke;
  }
  return none;
}

bool Mesh::find_spoke(Vec& from, Vec& to, std::uint32_t& spoke) const {
  spoke = turn_toward(locate(from).edge, to, 32);
  if (spoke != none) return false;
  std::swap(from, to);
  spoke = turn_toward(locate(from).edge, to, none);
  return true;
}

std::size_t Mesh::validate(std::span<const WallRecord> walls) const {
  std::size_t whole_walls = 0;
  for (std::uint32_t edge = first_edge; edge < links_.size(); ++edge) {
    if (is_deleted(edge - edge % 3)) continue;
    const std::uint32_t other = twin(edge);
    SIGHTLINE_ASSERT(turn(start(edge), end(edge), apex(edge)) > 0);
    SIGHTLINE_ASSERT(twin(other) == edge && links_[next(edge)].left == exit(edge));
    if (other < first_edge) {
      SIGHTLINE_ASSERT(is_wall(edge) && is_limit(wall_side(exit(edge))));
      continue;
    }
    SIGHTLINE_ASSERT(!is_deleted(other - other % 3) && start(other) == end(edge) &&
                     end(other) == start(edge));
    SIGHTLINE_ASSERT(is_wall(edge) ? exit(other) == (exit(edge) ^ 1) : exit(edge) == other);
    if (!is_wall(edge)) continue;

    // A wall is a chain of edges from one of its ends to the other, split at any corners that lie on it.
    const WallSide side = wall_side(exit(edge));
    const Piece wall = piece_of(walls.data(), side, {0, 0});
    SIGHTLINE_ASSERT(walls[wall_of(side)].meshed != 0);
    SIGHTLINE_ASSERT(holds_origin(wall.a - start(edge), wall.b - start(edge)));
    SIGHTLINE_ASSERT(holds_origin(start(edge) - end(edge), wall.b - end(edge)));
    SIGHTLINE_ASSERT(end(edge) == wall.b || exit(turn_toward(next(edge), wall.b, none)) == exit(edge));
    if (start(edge) == wall.a && side % 2 == 0) ++whole_walls;
  }
  return whole_walls;
}

}  // namespace sightline::detail
