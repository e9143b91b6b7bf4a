#include "lighting/frame/viewer_list.hpp"

#include "lighting/fog/sight_outline.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

Light lamp_like(const VisibilityQuery& viewer) {
  return {.position = viewer.eye,
          .range = range_of(viewer),
          .direction = viewer.direction,
          .cone = viewer.cone,
          .falloff = Falloff::none,
          .mask = viewer.mask,
          .ignore = viewer.ignore};
}

}  // namespace

void ViewerList::select(std::span<const VisibilityQuery> viewers, const Canvas& canvas) {
  viewers_ = viewers;
  selected_.clear();
  lamps_.clear();
  const Rect shown = canvas.world_area().grown(canvas.pixel).rect();
  for (std::size_t i = 0; i < viewers.size(); ++i) {
    const Light& lamp = lamps_.emplace_back(lamp_like(viewers[i]));
    if (shines(lamp) && touches(reach_of(lamp).rect(), shown)) selected_.push_back(i);
  }
}

void ViewerList::cast_shadows(const World& world, const ParallelFor& parallel_for, FrameStats& stats) {
  shadows_.match(viewers_.size(),
                 [&](std::size_t i) { return shadow_key(viewers_[i], form_ == ShadowForm::outlines); });
  const std::size_t built = shadows_.update(world, selected_, parallel_for);
  stats.polygons_built += built;
  stats.polygons_reused += selected_.size() - built;
}

std::span<const PlacedLight> ViewerList::place(const Canvas& canvas, const ParallelFor& parallel_for) {
  grow(storage_, viewers_.size());
  grow(scratch_, task_count(parallel_for, selected_.size()));
  placed_.resize(selected_.size());
  for_each_item(parallel_for, selected_.size(), [&](std::size_t i, std::size_t task) {
    placed_[i] = place_one(selected_[i], canvas, scratch_[task]);
  });
  return placed_;
}

PlacedLight ViewerList::place_one(std::size_t index, const Canvas& canvas, Scratch& scratch) {
  const VisibilityQuery& viewer = viewers_[index];
  const Shadow& shadow = shadows_[index].shadow;
  PlacedLight placed{.lamp = lighting::place(lamps_[index], true, canvas),
                     .position = widen(viewer.eye),
                     .height = viewer.height,
                     .range = range_of(viewer),
                     .direction = viewer.direction,
                     .outlines = shadow.outlines,
                     .outline_ends = shadow.outline_ends};
  const bool fades = viewer.range_softness > 0;
  placed.lamp.shading = placed.lamp.shading.softened(viewer.range_softness);

  Storage& storage = storage_[index];
  if (form_ == ShadowForm::edges) {
    if (!fades)
      cut_to_range(shadow.outlines, {placed.range, canvas.pixel / 32, canvas.world_area()}, scratch.in_range);
    lighting::place(fades ? shadow.outlines : scratch.in_range, canvas, placed.lamp.box, storage.edges);
    placed.edges = storage.edges;
  } else if (form_ == ShadowForm::slivers) {
    scratch.fan.clear();
    add_fan(shadow.outlines, scratch.fan);
    storage.slivers.clear();
    storage.slivers.reserve(scratch.fan.capacity());
    for (const Sliver& sliver : scratch.fan)
      lighting::place(sliver, canvas, placed.lamp.box, storage.slivers);
    placed.slivers = storage.slivers;
  }
  return placed;
}

}  // namespace sightline::detail::lighting
