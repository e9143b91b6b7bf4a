// One light's casters as a Table, from which a shader finds how much of the light reaches any point of an
// area. shaders/casters.glsl reads it, and casters/casters.hpp says what casters and bounds are.
//
// Places count from the area's centre. The table starts with these texels:
//
//   0     The light's centre, its height and its radius, as in LightOrigin.
//   1     The cells for each unit of x and of y, and the columns and rows of cells, as floats.
//   2     The first word of the floor's grid and of the raised one; 1 for a sun; 1 if walls cut the disc.
//   3, 4  The points of the disc that shine.
//
// A grid's cells come in blocks of 8 by 8. The blocks go row by row, and so do the cells within each.
//
// An item is a caster: a texel of its own, then its bounds, and last for glass its colour. Its own has its
// bottom, its top, a word of small numbers, and its shape's index. From the lowest bit up, that word has two
// bits for each of `lowest_shaded`, `highest_shaded` and `exit_height` (1 for the bottom, 2 for the top and 0
// for the default), three for the role, and the count of the bounds. A cell lists opaque casters first, then
// each body's footprints before its other casters, then glass, and then mist.
//
// Mist has its corners in place of bounds, a texel each. Like glass, it ends with its colour.
//
// A corner's bound is (normal, corner), where the normal is as long as the way to the light. A side's is
// (normal, its value at the centre, lead). The lowest two bits of the first float and of the second are given
// up, for the low and the high half of a number: twice the BoundKind, plus 1 if the bound ends its group.
#pragma once

#include "lighting/casters/caster_search.hpp"
#include "lighting/casters/occlusion.hpp"
#include "lighting/tables/table.hpp"

namespace sightline::detail::lighting {

/// The points that a table serves.
struct Receivers {
  Bounds area;
  double pixel = 0;  ///< No point stands for a larger pixel.
  float floor = 0;
  bool has_floor = false;            ///< Whether any point is at that height.
  std::optional<Interval> raised{};  ///< The heights of the other points, if there are any. None is lower.

  friend bool operator==(const Receivers&, const Receivers&) = default;
};

/// Scratch memory for one thread.
class CasterBinner {
 public:
  /// Replaces `out` with a light's table, in which flat shapes are casters like the rest. `known` has all of
  /// its casters, or is null if they must be searched for.
  void bin(const World& world, const LightOrigin& origin, const Casters* known, const Receivers& receivers,
           std::vector<Texel>& out);

  /// How many shapes, walls and bounds have ever been tested.
  std::size_t work() const { return search_.work() + occlusion_.bounds_tested; }

 private:
  /// One grid. Its cells come in blocks of 8 by 8.
  struct Layer {
    Interval heights;
    std::vector<Bits64> lit;  // For each block, the cells that are not known to be dark.
  };

  void lay_out(glm::ivec2 blocks);
  void search_sun();
  void choose_in_order(bool (*is_wanted)(const Caster&));
  template <class Visit>
  void for_each_block(Layer& layer, Interval heights, const PixelBox& blocks, std::size_t first,
                      const Visit& visit);
  Bounds area_of(const PixelBox& cells) const;
  void darken(Layer& layer);
  std::uint32_t write_grid(Layer& layer, std::vector<Texel>& out);
  void write_caster(const Caster& caster, std::vector<Texel>& out) const;

  Receivers receivers_;
  const Casters* casters_ = nullptr;
  glm::ivec2 blocks_{0, 0};
  Vec cell_{};                   // Its size.
  std::array<Layer, 2> layers_;  // The floor, and the raised points. One that is not wanted has no blocks.
  CasterSearch search_;
  Casters found_;
  Occlusion occlusion_;
  CellBlock block_{};
  std::vector<std::uint32_t> chosen_;
  std::vector<std::uint32_t> items_;  // For each caster, where it has been written, or 0.
  GridWriter grid_;
};

}  // namespace sightline::detail::lighting
