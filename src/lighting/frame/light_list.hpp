// The steps that take a frame's lights to the canvas: select, shadows and place.
#pragma once

#include "lighting/direct/direct_light.hpp"
#include "lighting/frame/prepared_frame.hpp"

namespace sightline::detail::lighting {

class LightList {
 public:
  explicit LightList(ShadowForm form) : form_(form) {}

  /// Finds the lamps that touch the canvas.
  void select(DirectLight& direct, const Canvas& canvas);
  /// Brings the shadows of those up to date, and counts the work.
  void cast_shadows(const ParallelFor& parallel_for, FrameStats& stats);
  std::span<const PlacedLight> place(const Canvas& canvas, const ParallelFor& parallel_for);

  /// Numbers in the list.
  std::span<const std::size_t> selected() const { return selected_; }

 private:
  /// What a PlacedLight points to.
  struct Storage {
    std::vector<PlacedEdge> edges;
    std::vector<PlacedSliver> slivers;
  };

  PlacedLight place_one(std::size_t index, const Canvas& canvas, std::vector<Sliver>& fan);

  ShadowForm form_;
  DirectLight* direct_ = nullptr;
  std::vector<std::size_t> selected_;
  ShadowCache sampled_;                    // For ShadowForm::outlines, in place of the field's shadows.
  std::vector<Storage> storage_;           // For each light of the list.
  std::vector<std::vector<Sliver>> fans_;  // For each task.
  std::vector<PlacedLight> placed_;
};

}  // namespace sightline::detail::lighting
