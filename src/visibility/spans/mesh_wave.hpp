// The mesh walk, breadth first and eight beams at a time. Depth first, most of the time goes on branches that
// cannot be predicted; here a step has none, and the spans are put in order afterwards.
#pragma once

#include <span>
#include <vector>

#include "visibility/spans/beam.hpp"

namespace sightline::detail {

class MeshWave {
 public:
  /// Follows `beams`, which are in order from +x, and fills `out`. Returns false if the processor lacks AVX2,
  /// or if it would take more than a few thousand steps.
  bool run(const Viewpoint& viewpoint, const Range& range, std::span<const Beam> beams, Buffer<Span>& out);

 private:
  std::vector<std::uint32_t> words_;
};

}  // namespace sightline::detail
