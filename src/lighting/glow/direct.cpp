#include "lighting/glow/direct.hpp"

#include "lighting/lamps/texture.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// The mean cosine over a patch, to a lamp that is `out` from the wall and `aside` from the patch's middle.
double mean_cosine(double out, double aside, double length) {
  const double squared = out * out + aside * aside;
  if (squared > 9 * length * length) return out / std::sqrt(squared);
  // A torch on a wall lights a spot that may be much smaller than a patch.
  return out / length * (std::asinh((aside + length / 2) / out) - std::asinh((aside - length / 2) / out));
}

}  // namespace

void PatchLight::index(const WallPatches& patches) {
  ++layout_;
  lit_slots_.clear();
  groups_.clear();
  for (std::uint32_t slot : patches.slots()) {
    const WallPatch& patch = patches[slot];
    if (!patch.has_eye) continue;
    if (lit_slots_.size() % 16 == 0) groups_.push_back({{}, lit_slots_.size(), 0});
    lit_slots_.push_back(slot);
    groups_.back().box.add(patch.from);
    groups_.back().box.add(patch.to);
    groups_.back().last = lit_slots_.size();
  }
}

/// Raised shapes, and for a sun all shapes, are traced from a few spots along each patch.
void PatchLight::apply_veil(const World& world, const WallPatches& patches, const LightOrigin& origin,
                            std::vector<Taken>& taken, Scratch& scratch) {
  const std::size_t count = origin.radius > 0 ? 1 : 4;
  scratch.spots.clear();
  for (const Taken& one : taken) {
    const WallPatch& patch = patches[one.slot];
    for (std::size_t i = 0; i < count; ++i)
      scratch.spots.push_back(
          {mix(patch.from, patch.to, (static_cast<double>(i) + 0.5) / static_cast<double>(count)), 0});
  }
  scratch.veils.assign(scratch.spots.size(), Color(1));
  scratch.rays.apply(world, origin, scratch.spots, 0, scratch.veils);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    Color sum(0);
    for (std::size_t spot = 0; spot < count; ++spot) sum += scratch.veils[i * count + spot];
    taken[i].part *= sum / static_cast<float>(count);
  }
}

void PatchLight::transfer_sun(const World& world, const WallPatches& patches, Transfer& transfer,
                              Scratch& scratch) const {
  const LightOrigin origin = LightOrigin::of(transfer.sun, transfer.quality);
  transfer.taken.clear();
  for (std::uint32_t slot : lit_slots_) {
    const double cosine = dot(origin.centre, widen(patches[slot].outlook.normal));
    if (cosine > 1e-6) transfer.taken.push_back({slot, Color(static_cast<float>(cosine))});
  }
  apply_veil(world, patches, origin, transfer.taken, scratch);
}

void PatchLight::transfer_lamp(const World& world, const WallPatches& patches, Transfer& transfer,
                               Scratch& scratch) const {
  const Light& light = transfer.light;
  const Vec centre = stored(light.position);
  const Vec ahead = heading(light.direction);
  const Bounds reach = reach_of(light);
  const double per_range = 1.0 / light.range;
  std::vector<Taken>& taken = transfer.taken;
  taken.clear();
  scratch.lines.clear(centre);
  for (const Group& group : groups_) {
    if (!group.box.touches(reach)) continue;
    for (std::size_t i = group.first; i < group.last; ++i) {
      const WallPatch& patch = patches[lit_slots_[i]];
      const Vec offset = patch.middle - centre;
      const Vec normal = widen(patch.outlook.normal);
      const double out = -dot(normal, offset);
      const double length = patch.along.high - patch.along.low;
      const double farthest = light.range + length / 2;
      if (out < 1e-6 * length || dot(offset, offset) >= farthest * farthest) continue;
      // The rim and the cone's edges are smoothed over the patch, as they are over a pixel.
      const Shading shading = shading_of(light, light.range / length, !transfer.shadow->key.soft());
      const glm::vec2 turned = narrow(Vec{dot(ahead, offset), perp_dot(ahead, offset)} * per_range);
      const float strength = scalar::strength(shading, turned.x, turned.y);
      if (strength <= 0) continue;
      const auto cosine = static_cast<float>(mean_cosine(out, perp_dot(normal, offset), length));
      const Color tint = light.texture ? texture_at(light.texture, turned.x, turned.y) : Color(1);
      taken.push_back({lit_slots_[i], tint * (strength * cosine)});
      scratch.lines.add(patch.from, patch.to);
    }
  }
  const std::span<const float> shares = scratch.lines.measure(transfer.shadow->shadow);
  for (std::size_t i = 0; i < taken.size(); ++i) taken[i].part *= shares[i];
  std::erase_if(taken, [](const Taken& one) { return one.part == Color(0); });
  if (world.summary().raised > 0)
    apply_veil(world, patches, LightOrigin::of(light, transfer.shadow->key.soft()), taken, scratch);
}

void PatchLight::find_stale(const World& world, const Frame& frame, std::span<const std::size_t> lamps,
                            const ShadowCache& shadows) {
  grow(transfers_, lamps.size());
  stale_.clear();
  for (std::size_t number = 0; number < lamps.size(); ++number) {
    const std::size_t i = lamps[number];
    Light white = frame.lights[i];
    white.color = Color(1);
    white.intensity = 1;
    Transfer& transfer = transfers_[number];
    if (transfer.light == white && transfer.shadow == &shadows[i] &&
        transfer.shadow_version == shadows[i].version && transfer.layout == layout_) {
      continue;
    }
    transfer.light = std::move(white);
    transfer.shadow = &shadows[i];
    transfer.shadow_version = shadows[i].version;
    transfer.layout = layout_;
    stale_.push_back(&transfer);
  }
  grow(sun_transfers_, frame.suns.size());
  for (std::size_t i = 0; i < frame.suns.size(); ++i) {
    SunLight white = frame.suns[i];
    white.color = Color(1);
    white.intensity = 1;
    Transfer& transfer = sun_transfers_[i];
    if (!shines(frame.suns[i]) ||
        (transfer.sun == white && transfer.quality == frame.settings.shadow_quality &&
         transfer.revision == world.revision() && transfer.layout == layout_)) {
      continue;
    }
    transfer.sun = std::move(white);
    transfer.quality = frame.settings.shadow_quality;
    transfer.revision = world.revision();
    transfer.layout = layout_;
    stale_.push_back(&transfer);
  }
}

std::size_t PatchLight::gather(const World& world, const Frame& frame, const WallPatches& patches,
                               std::span<const std::size_t> lamps, ShadowCache& shadows,
                               const ParallelFor& parallel_for, std::vector<Color>& out) {
  const std::size_t built = shadows.update(world, lamps, parallel_for);

  find_stale(world, frame, lamps, shadows);
  grow(scratch_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    Transfer& transfer = *stale_[i];
    transfer.shadow != nullptr ? transfer_lamp(world, patches, transfer, scratch_[task])
                               : transfer_sun(world, patches, transfer, scratch_[task]);
  });

  out.assign(patches.slot_count(), Color(0));
  const auto add = [&](const Transfer& transfer, Color color) {
    for (const Taken& taken : transfer.taken) out[taken.slot] += taken.part * color;
  };
  for (std::size_t i = 0; i < lamps.size(); ++i)
    add(transfers_[i], frame.lights[lamps[i]].color * frame.lights[lamps[i]].intensity);
  for (std::size_t i = 0; i < frame.suns.size(); ++i) {
    if (shines(frame.suns[i])) add(sun_transfers_[i], frame.suns[i].color * frame.suns[i].intensity);
  }
  return built;
}

}  // namespace sightline::detail::lighting
