// Triangular expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, arXiv 1403.3905): walks outward
// from the eye's triangle between two rays, and splits them at each corner that it sees.
#pragma once

#include <vector>

#include "visibility/spans/mesh_wave.hpp"

namespace sightline::detail {

class MeshWalk {
 public:
  /// Fills `out` with the meshed walls seen in the open `sectors`: by a wave where that can, or else depth
  /// first. Gives up, and returns false, if it takes many steps for each span: among long thin triangles the
  /// walk is quadratic, and the trees are not.
  bool run(const Viewpoint& viewpoint, const Range& range, const Buffer<Span>& sectors, Buffer<Span>& out);

 private:
  std::size_t first_beams(const Viewpoint& viewpoint, const Buffer<Span>& sectors);
  template <bool Limited>
  bool expand(const Viewpoint& viewpoint, const Range& range, std::size_t beams, Buffer<Span>& out);

  std::vector<Beam> ring_;
  Buffer<Beam> stack_;
  MeshWave wave_;
};

}  // namespace sightline::detail
