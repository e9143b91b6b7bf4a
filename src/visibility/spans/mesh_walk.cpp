#include "visibility/spans/mesh_walk.hpp"

#include <algorithm>

namespace sightline::detail {

namespace {

/// The steps that a walk may take: this many, and so many more for each beam that it has followed to its end.
constexpr std::int64_t free_steps = 8192;
constexpr std::int64_t steps_per_beam = 48;

}  // namespace

bool MeshWalk::run(const Viewpoint& viewpoint, const Range& range, const Buffer<Span>& sectors,
                   Buffer<Span>& out) {
  const std::size_t beams = first_beams(viewpoint, sectors);
  if (wave_.run(viewpoint, range, {stack_.begin(), beams}, out)) return true;
  std::reverse(stack_.begin(), stack_.begin() + beams);
  return range.is_limited() ? expand<true>(viewpoint, range, beams, out)
                            : expand<false>(viewpoint, range, beams, out);
}

/// Cuts the sectors at the corners that ring the eye, into beams in order from +x.
std::size_t MeshWalk::first_beams(const Viewpoint& viewpoint, const Buffer<Span>& sectors) {
  const Mesh& mesh = viewpoint.world.walls.mesh();
  ring_.clear();
  std::size_t at = 0;
  mesh.for_each_around(viewpoint.location, [&](std::uint32_t edge) {
    const Vec left = mesh.end(edge) - viewpoint.eye;
    if (left.y > 0 && mesh.start(edge).y <= viewpoint.eye.y) at = ring_.size();
    ring_.push_back({left, mesh.exit(edge), Mesh::previous(edge)});
  });

  stack_.resize(ring_.size() + sectors.size());
  Beam* beam = stack_.begin();
  std::size_t corners = ring_.size();
  for (std::size_t sector = 0; sector < sectors.size(); ++sector) {
    const bool is_last = sector + 1 == sectors.size();
    const bool is_open = sectors[sector].wall_side == open;
    const Vec end = is_last ? plus_x : sectors[sector + 1].ray.direction;
    const auto pass_corner = [&] {
      at = at + 1 == ring_.size() ? 0 : at + 1;
      --corners;
    };
    // The last corner may lie on +x, at the very end of the turn.
    const auto corner_remains = [&] { return corners > 0 && comes_before(plus_x, ring_[at].left); };
    for (; corner_remains() && (is_last || comes_before(ring_[at].left, end)); pass_corner()) {
      if (is_open) *beam++ = ring_[at];
    }
    *beam++ = {end, is_open ? ring_[at].exit : none, ring_[at].entered};
    if (!is_last && corner_remains() && !comes_before(end, ring_[at].left)) pass_corner();
  }
  return beam - stack_.begin();
}

template <bool Limited>
bool MeshWalk::expand(const Viewpoint& viewpoint, const Range& range, std::size_t beams, Buffer<Span>& out) {
  const Mesh& mesh = viewpoint.world.walls.mesh();
  const Mesh::Link* const links = mesh.links();
  const WallRecord* const walls = viewpoint.world.walls.data();
  const Vec eye = viewpoint.eye;

  const BeamFilter filter(viewpoint);
  const Lookahead look_ahead(viewpoint.world.walls);

  // The pointers live in registers: a store whose address has to be loaded first holds up later loads.
  Span* span = out.begin();
  Span* span_room = out.room_end();
  Beam* bottom = stack_.begin();
  Beam* top = bottom + beams;
  Beam* top_room = stack_.room_end();
  Vec right = plus_x;
  std::int64_t steps_left = free_steps;
  WallSide last_side = open - 1;
  while (top != bottom) {
    auto [left, exit, entered] = *--top;
    WallSide wall_side = dark;
    while (exit != none) {
      while ((exit & Mesh::walled) == 0) {
        --steps_left;
        entered = exit;
        const Mesh::Link link = links[exit];
        look_ahead(link);
        const Vec apex = widen(link.apex) - eye;
        if (Limited && dot(apex, apex) > range.culling_square &&
            range.excludes(mesh.start(exit) - eye, mesh.end(exit) - eye)) {
          break;
        }
        if (!turns_left(right, apex)) {
          exit = link.left;
        } else if (!turns_left(apex, left)) {
          exit = link.right;
        } else {
          if (top == top_room) [[unlikely]] {
            top = stack_.grow(top);
            bottom = stack_.begin();
            top_room = stack_.room_end();
          }
          *top++ = {left, link.left, entered};
          left = apex;
          exit = link.right;
        }
      }
      wall_side = Limited && (exit & Mesh::walled) == 0 ? open : Mesh::wall_side(exit);
      if ((Limited && wall_side == open) || filter.stops(wall_side)) break;
      exit = mesh.pass_wall(entered, exit);
    }
    if (span == span_room) [[unlikely]] {
      span = out.grow(span);
      span_room = out.room_end();
    }
    if (wall_side != last_side) [[likely]] {
      span->ray = {right};
      span++->wall_side = wall_side;
    }
    if ((steps_left += steps_per_beam) < 0) [[unlikely]]
      return false;
    last_side = wall_side;
    right = left;
  }
  out.resize(span - out.begin());
  for (Span& found : out) found.show(found.wall_side, walls);
  return true;
}

}  // namespace sightline::detail
