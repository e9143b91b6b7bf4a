// Reads a Shadow at points, and along lines.
//
// A shadow is a sum of triangles. They are sifted in floats, and the few left are measured in doubles.
#pragma once

#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

/// A line, divided into cells. Lengths count from `from`.
struct CellLine {
  Vec from;
  Vec along;          ///< Of unit length.
  Interval measured;  ///< The first cell and the last are cut or stretched to fit this.
  double cell_start;
  double cell_size;
  int cells;

  /// Where a cell starts.
  double cell_edge(int cell) const {
    return cell == 0 ? measured.low : cell == cells ? measured.high : cell_start + cell * cell_size;
  }
  double cell_middle(int cell) const { return (cell_edge(cell) + cell_edge(cell + 1)) / 2; }
  friend bool operator==(const CellLine&, const CellLine&) = default;
};

/// Scratch memory for one thread. No result depends on what else is asked.
class ShadowReader {
 public:
  /// It is wound from +x toward +y.
  struct Triangle {
    Vec apex;
    Vec first;  ///< The directions of its sides, of any length.
    Vec second;
    Vec corner;            ///< From the apex to the end of the first side,
    Vec end;               ///< and on from there to the end of the second.
    const Sliver* sliver;  ///< Null if its value is 1.
  };
  /// The sides of a few triangles, each as a plane that is negative only well outside.
  struct Sides {
    float x[3][most_lanes];
    float y[3][most_lanes];
    float at_origin[3][most_lanes];
  };

  /// The shadow is not sampled, and must last while it is read. All that is asked about lies in `area`.
  void start(const Shadow& shadow, const Bounds& area);
  /// The mean share over a square pixel of the given size, or the share at the very point if that is 0. Past
  /// the light's range it may be anything from 0 to 1.
  float read_point(Vec point, double pixel);
  /// Sets each of `shares` to the mean share along that cell, once the line is moved by `shift`. Returns
  /// false, and may set none, if all are 0.
  bool read_line(const CellLine& line, Vec shift, float* shares);

 private:
  /// The triangles that may touch a box, while its middle slides so far each way.
  std::span<const std::uint32_t> sift(const Bounds& box, Vec slide);

  Vec origin_{};  // Of the planes.
  Vec eye_{};
  bool is_open_ = false;
  bool is_lit_ = false;
  std::vector<Triangle> triangles_;
  std::vector<Sides> sides_;
  std::vector<std::uint32_t> sifted_;
};

}  // namespace sightline::detail::lighting
