// Taking walls out of the mesh, so that a level that is dug away leaves nothing behind to walk through.
#include <algorithm>
#include <array>

#include "geometry/assert.hpp"
#include "visibility/mesh/mesh.hpp"

namespace sightline::detail {

void Mesh::remove(const WallRecord& wall, std::uint32_t index) {
  Vec from = widen(wall.ends[0]);
  Vec to = widen(wall.ends[1]);
  std::uint32_t spoke = none;
  find_spoke(from, to, spoke);
  SIGHTLINE_ASSERT(is_wall(spoke) && wall_of(wall_side(exit(spoke))) == index);
  const std::vector<Vec> passed = clear_wall(spoke, to, index);
  for (const Vec corner : passed) remove_corner_if_bare(corner);
  remove_corner_if_bare(from);
  remove_corner_if_bare(to);
}

std::vector<Vec> Mesh::clear_wall(std::uint32_t spoke, Vec to, std::uint32_t index) {
  std::vector<Vec> passed;
  while (is_wall(spoke) && wall_of(wall_side(exit(spoke))) == index) {
    connect(spoke, twin(spoke), none);
    suspects_.push_back(spoke);
    if (end(spoke) == to) break;
    passed.push_back(end(spoke));
    spoke = turn_toward(next(spoke), to, none);
  }
  legalize();
  return passed;
}

/// Flips the corner's edges away until three are left, then merges their triangles (Devillers, 1999).
void Mesh::remove_corner_if_bare(Vec corner) {
  const Location at = locate(corner);
  if (at.kind != Location::Kind::on_corner) return;
  std::uint32_t spoke = at.edge;
  int degree = 0;
  do {
    // Taking out a row of such hubs would be quadratic, and one that stays does no harm.
    if (is_wall(spoke) || ++degree > 48) return;
    spoke = next_spoke(spoke);
  } while (spoke != at.edge);

  while (degree > 3) {
    const Vec right = apex(twin(spoke));
    const Vec left = apex(spoke);
    if (turn(right, end(spoke), left) > 0 && turn(corner, right, left) >= 0) {
      flip(spoke);
      suspect_triangle(twin(spoke));
      spoke = previous(spoke);
      --degree;
    } else {
      spoke = next_spoke(spoke);
    }
  }

  // Hints reach the survivor through the deleted triangles. A scrambled rank keeps those chains short.
  std::array<std::uint32_t, 3> spokes{spoke, next_spoke(spoke), next_spoke(next_spoke(spoke))};
  const auto rank = [](std::uint32_t edge) { return edge / 3 * 2654435761U; };
  std::rotate(
      spokes.begin(),
      std::max_element(spokes.begin(), spokes.end(), [&](auto a, auto b) { return rank(a) < rank(b); }),
      spokes.end());
  const std::uint32_t kept = spokes[0];
  links_[next(kept)].apex = narrow(end(spokes[2]));
  connect(previous(kept), across(next(spokes[1])));
  connect(kept, across(next(spokes[2])));
  for (const std::uint32_t gone : {spokes[1], spokes[2]}) {
    links_[gone - gone % 3].right = none;
    links_[gone - gone % 3].left = kept - kept % 3;
  }
  suspect_triangle(kept);
  legalize();
}

}  // namespace sightline::detail
