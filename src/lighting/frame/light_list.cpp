#include "lighting/frame/light_list.hpp"

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void LightList::select(DirectLight& direct, const Canvas& canvas) {
  direct_ = &direct;
  direct.find(canvas.world_area().grown(canvas.pixel), selected_);
  while (!selected_.empty() && direct.is_sun(selected_.back())) selected_.pop_back();
}

void LightList::cast_shadows(const ParallelFor& parallel_for, FrameStats& stats) {
  const Frame& frame = direct_->frame();
  const bool is_sampled = form_ == ShadowForm::outlines;
  if (is_sampled) {
    sampled_.match(frame.lights.size(), [&](std::size_t i) {
      return shadow_key(frame.lights[i], frame.settings.shadow_quality, true);
    });
  }
  const std::size_t built = is_sampled ? sampled_.update(direct_->world(), selected_, parallel_for)
                                       : direct_->prepare(selected_, parallel_for);
  stats.polygons_built += built;
  stats.polygons_reused += selected_.size() - built;
}

std::span<const PlacedLight> LightList::place(const Canvas& canvas, const ParallelFor& parallel_for) {
  grow(storage_, direct_->count());
  grow(fans_, task_count(parallel_for, selected_.size()));
  placed_.resize(selected_.size());
  for_each_item(parallel_for, selected_.size(), [&](std::size_t i, std::size_t task) {
    placed_[i] = place_one(selected_[i], canvas, fans_[task]);
  });
  return placed_;
}

PlacedLight LightList::place_one(std::size_t index, const Canvas& canvas, std::vector<Sliver>& fan) {
  const Light& light = direct_->lamp(index);
  const CachedShadow& cached = form_ == ShadowForm::outlines ? sampled_[index] : direct_->shadow(index);
  const bool soft = cached.key.soft();
  const Shadow& shadow = cached.shadow;
  PlacedLight placed{.lamp = lighting::place(light, !soft, canvas),
                     .position = widen(light.position),
                     .height = height_of(light),
                     .range = light.range,
                     .direction = light.direction,
                     .soft = soft,
                     .open = shadow.open,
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
