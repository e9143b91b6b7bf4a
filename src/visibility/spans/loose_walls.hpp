// The second step of a query: the walls that the mesh walk has not seen to.
#pragma once

#include <vector>

#include "visibility/spans/horizon.hpp"

namespace sightline::detail {

/// Visits the trees near to far, skips boxes that are out of range or hidden, and cuts in the other walls.
class LooseWalls {
 public:
  /// If the viewpoint uses no mesh, every wall counts as loose.
  void cut_into(Buffer<Span>& spans, const Viewpoint& viewpoint, const Range& range, Crossings& crossings,
                Work& work);

 private:
  /// A box that waits its turn, in a list of those that are about as far away.
  struct Waiting {
    SeenBox box;
    BoxTree::Item children;
    bool is_leaf;
    std::uint32_t next;
    std::uint32_t gap;  ///< What Horizon::find_gap gave for its parent.
  };

  void visit(const BoxTree& tree, const Viewpoint& viewpoint, const Range& range, const Rect& in_range,
             Work& work);
  void cut_walls(std::uint32_t first, std::uint32_t end, const Viewpoint& viewpoint, const Range& range,
                 Work& work);

  Horizon horizon_;
  Buffer<Waiting> waiting_;
};

}  // namespace sightline::detail
