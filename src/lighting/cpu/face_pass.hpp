// The pass light_faces on the CPU.
#pragma once

#include <vector>

#include "lighting/cpu/kernels.hpp"

namespace sightline::detail::lighting {

/// The planes of a band that faces change. Each starts on a whole vector.
struct FaceBand {
  Channels light;
  float* sight;  ///< The sum of the viewers. Not used if there are none.
  float* known;  ///< If faces carry memory, it is filled with how much of each pixel they know.
  int stride;
  int y0;
  Color ambient;
};

class FacePass {
 public:
  /// Sorts the pieces by band. They must last until the frame has been drawn.
  void index(const PlacedFaces& faces, const Canvas& canvas);
  /// Whether `draw` changes the band that starts at this row.
  bool touches(int y0) const { return !faces_.empty() && !bands_[y0 / band_rows].empty(); }
  /// Raises the band's sight and then its light to the faces'. Any number of threads may draw at once.
  void draw(const FaceBand& band) const;

 private:
  PlacedFaces faces_;
  std::vector<std::vector<std::uint32_t>> bands_;
};

}  // namespace sightline::detail::lighting
