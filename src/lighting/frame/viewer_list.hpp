// The steps that take a frame's viewers to the canvas: select, shadows and place.
#pragma once

#include "lighting/frame/prepared_frame.hpp"
#include "lighting/shadows/shadow_cache.hpp"

namespace sightline::detail::lighting {

/// A viewer is blocked as its own query says, and then drawn as a white light. As edges, one whose sight does
/// not fade is cut to its range, so that its outline alone is its sight.
class ViewerList {
 public:
  explicit ViewerList(ShadowForm form) : form_(form) {}

  /// Finds the viewers that touch the canvas. The list must last until they have been placed.
  void select(std::span<const VisibilityQuery> viewers, const Canvas& canvas);
  /// Brings the polygons of those up to date, and counts the work.
  void cast_shadows(const World& world, const ParallelFor& parallel_for, FrameStats& stats);
  std::span<const PlacedLight> place(const Canvas& canvas, const ParallelFor& parallel_for);

  /// For each viewer of the list, the lamp that reaches as far and the same way.
  std::span<const Light> lamps() const { return lamps_; }
  ShadowCache& shadows() { return shadows_; }

 private:
  /// What a PlacedLight points to.
  struct Storage {
    std::vector<PlacedEdge> edges;
    std::vector<PlacedSliver> slivers;
  };
  struct Scratch {
    std::vector<OutlinePoint> in_range;
    std::vector<Sliver> fan;
  };

  PlacedLight place_one(std::size_t index, const Canvas& canvas, Scratch& scratch);

  ShadowForm form_;
  std::span<const VisibilityQuery> viewers_;
  std::vector<Light> lamps_;
  std::vector<std::size_t> selected_;
  ShadowCache shadows_;
  std::vector<Storage> storage_;  // For each viewer of the list.
  std::vector<Scratch> scratch_;  // For each task.
  std::vector<PlacedLight> placed_;
};

}  // namespace sightline::detail::lighting
