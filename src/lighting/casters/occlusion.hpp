// How much of a light its casters let through to many points: the one way in which it is worked out for
// pixels, sprites, faces and glow.
//
// Points come in *cells* of up to 64 neighbours, such as a tile of pixels, and cells in *blocks* of up to 64.
//
//   1. `cull` tests each bound against a whole block's cells at once. Most cells are wholly inside a caster's
//      shadow or touch none. The rest list just the bounds that cross them.
//   2. `shade` finds how far each of a cell's points is across each of those bounds' penumbras. Most are
//      in one penumbra or none, and their share is the area of a segment of the disc.
//   3. Penumbras that all come from corners cut the disc along chords that do not cross, so each caster hides
//      one interval of its area. Their union is exact.
//   4. What is left, where penumbras cross, is counted with the bits of disc_samples.hpp.
//   5. What gets through is multiplied by what mist leaves of it.
#pragma once

#include <glm/geometric.hpp>

#include "lighting/casters/casters.hpp"

namespace sightline::detail::lighting {

inline constexpr int cell_points = 64;
inline constexpr int block_cells = 64;

/// A bit for each point of a cell, or for each cell of a block.
using Bits64 = std::uint64_t;

inline Bits64 first_bits(int count) { return count >= 64 ? ~Bits64{0} : (Bits64{1} << count) - 1; }

template <class Visit>
SIGHTLINE_INLINE void for_each_bit(Bits64 set, const Visit& visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

/// Places are counted from the origin. Each list is filled up to a multiple of `most_lanes`.
struct CellBlock {
  Vec origin;
  Bounds box;  ///< Holds every cell that is wanted, in the world.
  int count;
  /// Each point stands for a disc of this radius, which smooths the edges that cross it. It may be 0.
  float blur;
  /// For level points whose pixels are not square: the disc is longer this way, by the square of this.
  glm::vec2 stretch{0, 0};
  /// Each cell reaches this far each way along two axes, and its own `reach` past that.
  glm::vec2 half_sides[2];
  float half_diagonal;  ///< From a cell's middle to the ends of those, or a little more.
  ShapeId spared;       ///< A body whose footprint holds all the points, or none.
  bool keeps_flat;      ///< Whether flat casters count everywhere, and not only beside raised ones' shadows.
  bool lists_roughly;   ///< Whether a caster may be listed without all of its bounds, so that `shade` cannot
                        ///< follow.
  float lowest;         ///< No point is lower, nor higher than the next.
  float highest;
  alignas(32) float x[block_cells];
  alignas(32) float y[block_cells];
  alignas(32) float reach[block_cells];  ///< It takes in the blur.
  alignas(32) float low[block_cells];    ///< The heights of each cell's points.
  alignas(32) float high[block_cells];
};

/// A cell's points, counted from the block's origin, and filled up likewise.
struct CellPoints {
  const float* x;
  const float* y;
  const float* z;
  glm::vec2 shift;  ///< Added to each x and y.
  int count;
  bool is_level;  ///< Whether they are all at one height, which is then the only one in `z`.
};

/// The part of the light that reaches each point of a cell.
struct Passed {
  alignas(32) float channels[3][cell_points];
  bool colored;  ///< If not, only the first channel is set, and serves for all three.
};

/// A pixel counts as the disc that spreads as widely as its square does. This is its radius, in pixels.
inline constexpr double pixel_blur = 0.57;

/// A Bound, counted from a block's origin.
struct PlacedBound {
  Plane plane;
  float lead;
  glm::vec2 corner;
  BoundKind kind;
  std::uint16_t group;
  Bits64 cells;  ///< Those that it crosses, and in which it matters.
  /// Once needed: how a side cuts the disc for the points at the height z, as offsets and rows of DiscTable.
  mutable struct Cut {
    float z = -1;
    float scales[2] = {};  ///< These are for each half of the rays.
    float shifts[2] = {};
    std::int32_t rows[2] = {};
  } cut;
};

struct PlacedCaster {
  const Caster* caster;
  Bits64 cells;
  Bits64 within_heights;  ///< The cells whose points are all at heights that it can shade.
  std::uint32_t first_bound;
  std::uint32_t end_bound;
};

/// A caster, for one cell.
struct ListedCaster {
  PlacedCaster* placed;
  Bits64 points;  ///< Those that it may shade.
  std::uint32_t first_bound;
  std::uint32_t end_bound;
};

/// What `cull` finds of a block's cells. Those in neither set are wholly lit.
struct Culled {
  Bits64 dark = 0;
  Bits64 partial = 0;
  Bits64 fresh = 0;  ///< The partial ones that the latest casters touch.
};

/// Scratch memory for one thread. The kernels read and write its fields.
struct Occlusion {
  /// Starts a block. `chosen` has the numbers of the casters to try, in order, and those whose bounds start
  /// at `first_fresh` or later are the latest.
  Culled cull(const Casters& all, std::span<const std::uint32_t> chosen, const CellBlock& block,
              Bits64 wanted, std::size_t first_fresh);
  /// For one of the partial cells. Points that are not wanted may get any value from 0 to 1.
  void shade(int cell, const CellPoints& points, Bits64 wanted, Passed& out);

  std::span<const PlacedBound> bounds_of(const PlacedCaster& caster) const {
    return {bounds.data() + caster.first_bound, bounds.data() + caster.end_bound};
  }
  const Caster& caster(std::size_t in_list) const { return *listed[in_list].placed->caster; }
  /// Whether that one of `crossing` is the last of its group.
  bool ends_group(const ListedCaster& caster, std::uint32_t bound) const {
    return bound + 1 == caster.end_bound || crossing[bound + 1]->group != crossing[bound]->group;
  }

  /// From a point of the unit disc to the same point of a pixel. For a bound it is given the normal.
  glm::vec2 spread(glm::vec2 point) const { return point * blur + stretch * glm::dot(stretch, point); }
  glm::vec2 spread(const PlacedBound& bound) const { return spread(glm::vec2(bound.plane.x, bound.plane.y)); }
  /// A pixel's half width across a side.
  float width(const PlacedBound& side) const {
    return stretch == glm::vec2(0) ? blur : glm::length(spread(side));
  }

  const Casters* casters = nullptr;
  Vec origin{};  ///< Of the block.
  float blur = 0;
  glm::vec2 stretch{0, 0};
  /// Those in which a penumbra may be no plain segment of the disc: all if walls cut the disc, and else those
  /// under it, where the chords of corners cross.
  Bits64 odd_cells = 0;
  /// A bound that by itself decides its caster's shadow in some cells.
  struct Sole {
    const Caster* caster;
    const PlacedBound* bound;
    Bits64 cells;
  };
  std::vector<Sole> soles;
  std::vector<PlacedCaster> placed;
  std::vector<PlacedBound> bounds;  ///< It may be longer than those in use.

  // For the cell in hand. These lists may be longer than what is in use.
  std::vector<ListedCaster> listed;
  std::size_t listed_count = 0;
  std::vector<const Caster*> mists;  ///< These are not among the listed.
  struct MistSide {
    glm::vec2 from;
    glm::vec2 to;
    const Caster* mist;
  };
  std::vector<MistSide> mist_sides;
  std::vector<const PlacedBound*> crossing;
  struct Tinted {
    DiscBits bits;
    Color color;
  };
  std::vector<std::array<Tinted, cell_points>> panes;  ///< For each glass shape, the rays that pass it.
  std::vector<Tinted> tinted;

  std::size_t bounds_tested = 0;  ///< Against a block or a cell's points, ever.
};

}  // namespace sightline::detail::lighting
