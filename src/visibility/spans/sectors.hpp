// The first step of a query: which directions can show anything at all.
#pragma once

#include <optional>
#include <vector>

#include "visibility/spans/viewpoint.hpp"

namespace sightline::detail {

/// The directions from `first`, turning left, to `last`.
struct Cone {
  Vec first;
  Vec last;
};

/// Splits the full turn into open spans and dark ones: outside the cone, into a solid whose outline the eye
/// is on, or out of the world.
class Sectors {
 public:
  void build(const Viewpoint& viewpoint, const std::optional<Cone>& cone);
  const Buffer<Span>& spans() const { return spans_; }

 private:
  /// A ray at which a region of darkness begins or ends. The regions are solids, the cone and the limit.
  struct Boundary {
    Vec ray;
    ShapeId region;
    int change;
  };

  void add_solids(const Viewpoint& viewpoint);
  void add_wedge(Vec first, Vec last);

  std::vector<Boundary> boundaries_;
  int darkness_ = 0;  ///< How many regions cover the directions just after +x.
  Buffer<Span> spans_;
};

}  // namespace sightline::detail
