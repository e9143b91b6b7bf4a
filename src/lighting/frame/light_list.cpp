#include "lighting/frame/light_list.hpp"

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void LightList::select(std::span<const Light> lights, const Canvas& canvas) {
  lights_ = lights;
  selected_.clear();
  const Rect shown = canvas.world_area().grown(canvas.pixel).rect();
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (shines(lights[i]) && touches(reach_of(lights[i]).rect(), shown)) selected_.push_back(i);
  }
}

void LightList::cast_shadows(const World& world, ShadowQuality quality, const ParallelFor& parallel_for,
                             FrameStats& stats) {
  shadows_.match(lights_.size(), [&](std::size_t i) {
    return shadow_key(lights_[i], quality, form_ == ShadowForm::outlines);
  });
  const std::size_t built = shadows_.update(world, selected_, parallel_for);
  stats.polygons_built += built;
  stats.polygons_reused += selected_.size() - built;
}

std::span<const PlacedLight> LightList::place(const Canvas& canvas, const ParallelFor& parallel_for) {
  grow(storage_, lights_.size());
  grow(fans_, task_count(parallel_for, selected_.size()));
  placed_.resize(selected_.size());
  for_each_item(parallel_for, selected_.size(), [&](std::size_t i, std::size_t task) {
    placed_[i] = place_one(selected_[i], canvas, fans_[task]);
  });
  return placed_;
}

PlacedLight LightList::place_one(std::size_t index, const Canvas& canvas, std::vector<Sliver>& fan) {
  const Light& light = lights_[index];
  const bool soft = shadows_[index].key.soft();
  const Shadow& shadow = shadows_[index].shadow;
  PlacedLight placed{.lamp = lighting::place(light, !soft, canvas),
                     .position = widen(light.position),
                     .height = height_of(light),
                     .range = light.range,
                     .direction = light.direction,
                     .soft = soft,
                     .outlines = shadow.outlines,
                     .outline_ends = shadow.outline_ends};
  if (form_ == ShadowForm::outlines) return placed;

  Storage& storage = storage_[index];
  const PixelBox& box = placed.lamp.box;
  fan.clear();
  if (form_ == ShadowForm::edges) {
    lighting::place(shadow.outlines, canvas, box, storage.edges);
  } else {
    add_fan(shadow.outlines, fan);
  }
  storage.slivers.clear();
  storage.slivers.reserve(fan.capacity() + shadow.slivers.capacity());
  for (const Sliver& sliver : fan) lighting::place(sliver, canvas, box, storage.slivers);
  for (const Sliver& sliver : shadow.slivers) lighting::place(sliver, canvas, box, storage.slivers);
  placed.edges = storage.edges;
  placed.slivers = storage.slivers;
  return placed;
}

}  // namespace sightline::detail::lighting
