// Where a Tiled map's cells and objects are drawn, in each orientation (the renderers in Tiled's
// src/libtiled).
#pragma once

#include <cstdint>
#include <vector>

#include "scene/import/lattice.hpp"
#include "scene/import/tiled/geometry.hpp"

namespace sightline::detail {

enum class TiledOrientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// Positions are pixels of the map's picture.
class TiledGrid {
 public:
  explicit TiledGrid(const JsonField& map);

  TiledOrientation orientation() const { return orientation_; }
  /// As the map states it.
  glm::dvec2 tile_size() const { return tile_size_; }

  /// The top left corner of a cell's box. Its tile stands on the bottom left corner.
  glm::dvec2 corner_of(glm::ivec2 cell) const;
  double box_height() const { return box_.y; }
  /// A cell's corners, clockwise, from the corner of its box.
  const std::vector<glm::dvec2>& cell_outline() const { return outline_; }
  /// How the cells of a patch that starts at `first` meet.
  Lattice lattice_from(glm::ivec2 first) const;
  /// The box around a rectangle of cells: its least corner and its greatest.
  std::array<glm::dvec2, 2> box_of(glm::ivec2 first, glm::ivec2 size) const;

  /// Except on an oblique map, the cells' boxes lie on an upright grid, whose rows Tiled draws in order. With
  /// diamonds and hexagons it has half steps, and every other place in it is unused.
  glm::ivec2 slot_of(glm::ivec2 cell) const;
  glm::dvec2 slot_step() const { return step_; }

  /// From the coordinates in which objects are stored.
  const TiledMatrix& projection() const { return projection_; }
  /// Roughly which cell a point in those coordinates is in.
  glm::dvec2 in_cells(glm::dvec2 point) const { return point / object_cell_; }

 private:
  void read_staggering(const JsonField& map);
  bool is_staggered() const;

  TiledOrientation orientation_ = TiledOrientation::orthogonal;
  glm::dvec2 tile_size_;
  glm::dvec2 box_;
  glm::dvec2 step_;
  glm::dvec2 object_cell_;
  glm::dvec2 origin_{0, 0};  ///< Of slot (0, 0).
  glm::dvec2 skew_{0, 0};    ///< How far each row is moved across, and each column down.
  int stagger_axis_ = 1;
  int shifted_parity_ = 1;  ///< Of the rows or columns that are shifted.
  std::vector<glm::dvec2> outline_;
  TiledMatrix projection_;
};

}  // namespace sightline::detail
