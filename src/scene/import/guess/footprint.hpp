// A coarse picture of where a layer has anything, from which the guess sees what the layer looks like.
#pragma once

#include <bitset>
#include <cstddef>
#include <glm/vec2.hpp>
#include <vector>

namespace sightline::detail {

/// A bit for each cell of a level; in a level of more than 256 cells a side, for each block of cells.
class Footprint {
 public:
  /// One that stays empty.
  Footprint() = default;
  /// Covers `size` cells from `corner`. Footprints that are compared must cover the same.
  Footprint(glm::dvec2 corner, glm::dvec2 size);

  void add_point(glm::dvec2 cell);
  /// Adds every cell that the box overlaps, or in which it lies if it has no area.
  void add_box(glm::dvec2 low, glm::dvec2 high);
  void add(const Footprint& other);

  /// Whether the cell is among the level's outermost.
  bool is_on_rim(glm::dvec2 cell) const;

  std::size_t count() const;
  /// The part of the level that it covers, from 0 to 1 like the rest. Each is 0 if it is empty.
  double fill() const;
  /// The part of it that `other` covers too.
  double share_in(const Footprint& other) const;
  /// The part of it in the lower half of the level.
  double share_below() const;
  /// The part of it that lies in straight runs of three cells or more, as walls and ledges do.
  double share_in_runs() const;
  /// The part of it that lies in blocks of two cells by two, as buildings do.
  double share_in_blocks() const;
  /// The part of the level's rim that it covers.
  double share_of_rim() const;

 private:
  static constexpr int side = 256;
  using Row = std::bitset<side>;

  glm::dvec2 corner_{0, 0};
  glm::dvec2 cells_{0, 0};
  glm::dvec2 block_{1, 1};
  glm::ivec2 size_{0, 0};
  std::vector<Row> rows_;  ///< None until something is added.
};

}  // namespace sightline::detail
