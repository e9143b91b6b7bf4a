#include "visibility/mesh_walk.hpp"

#include <algorithm>

namespace sightline::detail {

void MeshWalk::run(const Viewpoint& view, const Range& range, const Buffer<Span>& sectors,
                   Buffer<Span>& out) {
  const std::size_t beams = first_beams(view, sectors);
  if (range.is_limited()) {
    expand<true>(view, range, beams, out);
  } else {
    expand<false>(view, range, beams, out);
  }
}

/// Cuts the sectors at the corners that ring the eye, and stacks the beams with the one from +x on top.
std::size_t MeshWalk::first_beams(const Viewpoint& view, const Buffer<Span>& sectors) {
  const Mesh& mesh = view.world.walls.mesh();
  ring_.clear();
  std::size_t at = 0;
  mesh.for_each_around(view.location, [&](std::uint32_t edge) {
    const Vec left = mesh.end(edge) - view.eye;
    if (left.y > 0 && mesh.start(edge).y <= view.eye.y) at = ring_.size();
    ring_.push_back({left, mesh.exit(edge)});
  });

  stack_.resize(ring_.size() + sectors.size());
  Beam* beam = stack_.begin();
  std::size_t corners = ring_.size();
  for (std::size_t sector = 0; sector < sectors.size(); ++sector) {
    const bool is_last = sector + 1 == sectors.size();
    const bool is_open = sectors[sector].face == open;
    const Vec end = is_last ? plus_x : sectors[sector + 1].ray;
    const auto pass_corner = [&] {
      at = at + 1 == ring_.size() ? 0 : at + 1;
      --corners;
    };
    // The last corner may lie on +x, at the very end of the turn.
    const auto corner_remains = [&] { return corners > 0 && comes_before(plus_x, ring_[at].left); };
    for (; corner_remains() && (is_last || comes_before(ring_[at].left, end)); pass_corner()) {
      if (is_open) *beam++ = ring_[at];
    }
    *beam++ = {end, is_open ? ring_[at].exit : none};
    if (!is_last && corner_remains() && !comes_before(end, ring_[at].left)) pass_corner();
  }
  std::reverse(stack_.begin(), beam);
  return beam - stack_.begin();
}

template <bool Limited>
void MeshWalk::expand(const Viewpoint& view, const Range& range, std::size_t beams, Buffer<Span>& out) {
  const Mesh& mesh = view.world.walls.mesh();
  const Mesh::Link* const links = mesh.links();
  const WallRecord* const walls = view.world.walls.data();
  const Vec eye = view.eye;

  out.resize(0);
  stack_.resize(beams);
  Vec right = plus_x;
  while (stack_.size() > 0) {
    auto [left, exit] = stack_[stack_.size() - 1];
    stack_.resize(stack_.size() - 1);
    Face face = dark;
    while (exit != none) {
      if ((exit & Mesh::walled) != 0) {
        face = mesh.face(exit);
        if (view.filter.blocks(walls, face)) break;
        exit &= ~Mesh::walled;
      }
      const Mesh::Link& link = links[exit];
      const Vec apex = widen(link.apex) - eye;
      if (Limited && dot(apex, apex) > range.culling_square &&
          range.excludes(mesh.start(exit) - eye, mesh.end(exit) - eye)) {
        face = open;
        break;
      }
      if (cross_sign(right, apex) <= 0) {
        exit = link.left;
      } else if (cross_sign(apex, left) <= 0) {
        exit = link.right;
      } else {
        stack_.push_back({left, link.left});
        left = apex;
        exit = link.right;
      }
    }
    out.push_back({right, none, face});
    right = left;
  }
}

}  // namespace sightline::detail
