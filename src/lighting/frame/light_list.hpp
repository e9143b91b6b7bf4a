// The steps that take a frame's lights to the canvas: select, shadows and place.
#pragma once

#include "lighting/frame/prepared_frame.hpp"
#include "lighting/shadows/shadow_cache.hpp"

namespace sightline::detail::lighting {

class LightList {
 public:
  explicit LightList(ShadowForm form) : form_(form) {}

  /// Finds the lights that touch the canvas. The list must last until they have been placed.
  void select(std::span<const Light> lights, const Canvas& canvas);
  /// Brings the shadows of those up to date, and counts the work.
  void cast_shadows(const World& world, ShadowQuality quality, const ParallelFor& parallel_for,
                    FrameStats& stats);
  std::span<const PlacedLight> place(const Canvas& canvas, const ParallelFor& parallel_for);

  /// Numbers in the list.
  std::span<const std::size_t> selected() const { return selected_; }
  /// For later steps, which may update the shadows of lights that were not selected.
  ShadowCache& shadows() { return shadows_; }

 private:
  /// What a PlacedLight points to.
  struct Storage {
    std::vector<PlacedEdge> edges;
    std::vector<PlacedSliver> slivers;
  };

  PlacedLight place_one(std::size_t index, const Canvas& canvas, std::vector<Sliver>& fan);

  ShadowForm form_;
  std::span<const Light> lights_;
  std::vector<std::size_t> selected_;
  ShadowCache shadows_;
  std::vector<Storage> storage_;           // For each light of the list.
  std::vector<std::vector<Sliver>> fans_;  // For each task.
  std::vector<PlacedLight> placed_;
};

}  // namespace sightline::detail::lighting
