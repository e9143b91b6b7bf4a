#include "lighting/cpu/band_index.hpp"

namespace sightline::detail::lighting {
namespace {

void set_lane(EdgeBlock& block, std::size_t lane, const PlacedEdge& edge, bool ramps) {
  block.x[lane] = edge.x;
  block.top[lane] = edge.top;
  block.bottom[lane] = edge.bottom;
  block.slope[lane] = edge.slope;
  block.left[lane] = edge.left;
  block.right[lane] = edge.right;
  block.sign[lane] = edge.sign;
  // The kinds are 0, 1 and 2, and no branch could predict which.
  const int slanted = static_cast<int>(edge.slope != 0) & static_cast<int>(!edge.arc);
  block.kind[lane] = static_cast<float>(slanted << (static_cast<int>(ramps) & static_cast<int>(edge.shadow)));
}

void set_lane(SliverBlock& block, std::size_t lane, const PlacedSliver& sliver, bool exact_sides) {
  block.top[lane] = static_cast<float>(sliver.box.y0);
  block.bottom[lane] = static_cast<float>(sliver.box.y1);
  block.left[lane] = static_cast<float>(sliver.box.x0);
  block.right[lane] = static_cast<float>(sliver.box.x1);
  block.origin_x[lane] = sliver.origin_x;
  block.origin_y[lane] = sliver.origin_y;
  for (int i = 0; i < 2; ++i) {
    const RowBound bound = bound_of(i == 0 ? sliver.first : sliver.second, exact_sides ? 0.71F : 0.5F);
    block.slope[i][lane] = bound.slope;
    block.at_origin[i][lane] = bound.at_origin;
    block.side[i][lane] = bound.side;
  }
  block.end_x[lane] = sliver.end.x;
  block.end_y[lane] = sliver.end.y;
  block.end_at_origin[lane] =
      sliver.end.at_origin - sliver.end_cut.reach + static_cast<float>(sliver.out_of_range) * 1e30F;
  block.apex_y[lane] = sliver.has_apex ? sliver.origin_y : -1e6F;
}

}  // namespace

void BandIndex::reset(const PlacedLight& light, bool exact_sides) {
  exact_sides_ = exact_sides;
  const PixelBox& box = light.lamp.box;
  y0_ = box.y0;
  y1_ = box.empty() ? box.y0 : box.y1;
  const auto blocks_for = [](std::size_t count) { return (count + most_lanes - 1) / most_lanes; };
  edges_.resize(blocks_for(light.edges.size()));
  slivers_.resize(blocks_for(light.slivers.size()));
  if (!edges_.empty()) std::fill_n(edges_.back().bottom, most_lanes, 0.0F);
  if (!slivers_.empty()) std::fill_n(slivers_.back().bottom, most_lanes, 0.0F);
  for (std::size_t i = 0; i < light.edges.size(); ++i)
    set_lane(edges_[i / most_lanes], i % most_lanes, light.edges[i], !light.slivers.empty() && !exact_sides);
  for (std::size_t i = 0; i < light.slivers.size(); ++i)
    set_lane(slivers_[i / most_lanes], i % most_lanes, light.slivers[i], exact_sides);
}

}  // namespace sightline::detail::lighting
