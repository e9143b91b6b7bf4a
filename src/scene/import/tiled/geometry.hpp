// Tiled's shapes and transforms, as its own renderers draw them.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "scene/import/level_builder.hpp"

namespace sightline::detail {

/// An affine map.
struct TiledMatrix {
  glm::dvec2 origin{0, 0};
  glm::dvec2 x{1, 0};
  glm::dvec2 y{0, 1};

  glm::dvec2 direction(glm::dvec2 vector) const { return x * vector.x + y * vector.y; }
  glm::dvec2 operator()(glm::dvec2 point) const { return origin + direction(point); }
  /// `inner` first, then this.
  TiledMatrix operator()(const TiledMatrix& inner) const {
    return {(*this)(inner.origin), direction(inner.x), direction(inner.y)};
  }
  LevelOutline operator()(LevelOutline outline) const {
    for (glm::dvec2& point : outline.points) point = (*this)(point);
    for (std::vector<glm::dvec2>& hole : outline.holes) {
      for (glm::dvec2& point : hole) point = (*this)(point);
    }
    return outline;
  }
};

/// Turns clockwise about the origin, then moves. Quarter turns are exact.
TiledMatrix turned(double degrees, glm::dvec2 position);

/// From an isometric map's object coordinates, in which a cell is `cell.y` long each way, to its picture.
TiledMatrix isometric_projection(glm::dvec2 cell, double rows);

/// A box from the origin to `size`, whose corners are quarter ellipses of `radii`.
LevelOutline rounded_outline(glm::dvec2 size, glm::dvec2 radii);

/// A global tile id carries four flags. The lowest is for hexagonal maps only, but must be masked.
inline constexpr std::uint32_t gid_number_mask = 0x0fffffff;

struct TileFit {
  glm::dvec2 size{1, 1};    ///< Of the tile's picture, more than 0.
  glm::dvec2 offset{0, 0};  ///< The tileset's, in the picture's pixels.
  bool keep_aspect = false;
};

/// From a tile's pixels into a box of `size` at `corner`, with the flips that `gid` carries. On a hexagonal
/// map, two of them turn it instead.
TiledMatrix fit_tile(const TileFit& tile, std::uint32_t gid, glm::dvec2 corner, glm::dvec2 size,
                     bool hexagonal);

}  // namespace sightline::detail
