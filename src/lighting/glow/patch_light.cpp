#include "lighting/glow/patch_light.hpp"

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr std::size_t patches_in_group = 16;
constexpr int most_halvings = 4;

/// The mean cosine over a stretch, to a lamp that is `out` from the wall and `aside` from the stretch's
/// middle.
double mean_cosine(double out, double aside, double length) {
  const double squared = out * out + aside * aside;
  if (squared > 9 * length * length) return out / std::sqrt(squared);
  // A torch on a wall lights a spot that may be much smaller than a patch.
  return out / length * (std::asinh((aside + length / 2) / out) - std::asinh((aside - length / 2) / out));
}

/// The level part of the unit vector toward a sun.
Vec toward_sun(const SunLight& sun) { return heading(sun.direction) * -std::cos(double{sun.elevation}); }

bool differ_much(const std::array<Color, 2>& light) {
  const auto brightness = [](Color color) { return color.x + color.y + color.z; };
  return std::abs(brightness(light[0]) - brightness(light[1])) >
         0.1F + 0.3F * brightness(light[0] + light[1]);
}

}  // namespace

/// Starts a stretch, with no light yet, between each two spots on the patches that the light has not covered.
void PatchLight::place_spots(const DirectLight& direct, std::size_t light, std::span<const WallPatch> patches,
                             Scratch& scratch) {
  Transfer& transfer = transfers_[light];
  const bool is_sun = direct.is_sun(light);
  const Vec source = is_sun ? toward_sun(direct.sun(light)) : stored(direct.lamp(light).position);
  const double range = is_sun ? 0 : direct.lamp(light).range;
  const Bounds reach = is_sun ? around({0, 0}, unlimited_range) : reach_of(direct.lamp(light));
  for (std::size_t slot = transfer.covered; slot < patches.size(); ++slot) {
    if (!groups_[slot / patches_in_group].touches(reach)) {
      slot |= patches_in_group - 1;
      continue;
    }
    const WallPatch& patch = patches[slot];
    const double out = is_sun ? dot(patch.normal, source)
                              : (dot(patch.normal, source - patch.from) + patch.lift) / patch.size;
    if (out < 1e-6 || patch.lift == 0) continue;
    const bool is_point = patch.from == patch.to;
    const Interval part =
        is_sun || is_point ? Interval() : within_circle(patch.from - source, patch.to - source, range);
    if (part.empty()) continue;
    const double span = (patch.along.high - patch.along.low) * (part.high - part.low);
    const int count = is_point ? 1
                      : is_sun ? 3
                               : std::max(static_cast<int>(std::min(16 * span / range, 32.0)), 1) + 1;
    const auto taken = static_cast<std::uint32_t>(transfer.taken.size());
    transfer.taken.push_back({static_cast<std::uint32_t>(slot), Color(0)});
    scratch.spots.push_back({mix(patch.from, patch.to, part.low), 0});
    for (int i = 1; i <= count; ++i) {
      const Vec end = mix(patch.from, patch.to, part.at(static_cast<double>(i) / count));
      scratch.stretches.push_back({taken, {scratch.spots.back().at, end}, {}});
      scratch.spots.push_back({end, 0});
    }
  }
}

void PatchLight::extend(const DirectLight& direct, std::size_t light, std::span<const WallPatch> patches,
                        Scratch& scratch) {
  Transfer& transfer = transfers_[light];
  const std::size_t first = transfer.taken.size();
  const auto shine = [&] {
    scratch.light.resize(scratch.spots.size());
    if (!scratch.spots.empty()) direct.shine(light, scratch.spots, 0, scratch.light, scratch.direct);
    scratch.spots.clear();
  };
  const bool is_sun = direct.is_sun(light);
  const Vec source = is_sun ? toward_sun(direct.sun(light)) : stored(direct.lamp(light).position);
  const auto add = [&](const Stretch& stretch) {
    if (stretch.light[0] + stretch.light[1] == Color(0)) return;
    Taken& taken = transfer.taken[stretch.taken];
    const WallPatch& patch = patches[taken.slot];
    const auto along = [&](Vec from, Vec to) { return std::abs(perp_dot(patch.normal, to - from)); };
    const double span = along(stretch.ends[0], stretch.ends[1]);
    const double share = patch.from == patch.to ? 1 : span / along(patch.from, patch.to);
    const double cosine = is_sun
                              ? dot(patch.normal, source)
                              : mean_cosine(dot(patch.normal, source - patch.from) + patch.lift,
                                            along(source, mix(stretch.ends[0], stretch.ends[1], 0.5)), span);
    taken.part += (stretch.light[0] + stretch.light[1]) * static_cast<float>(share * cosine / 2);
  };

  scratch.stretches.clear();
  place_spots(direct, light, patches, scratch);
  shine();
  for (std::size_t i = 0; i < scratch.stretches.size(); ++i) {
    Stretch& stretch = scratch.stretches[i];
    const std::size_t spot =
        i + stretch.taken - first;  // Each patch has one spot more than it has stretches.
    stretch.light = {scratch.light[spot], scratch.light[spot + 1]};
  }
  for (int halvings = 0; !scratch.stretches.empty(); ++halvings) {
    std::erase_if(scratch.stretches, [&](const Stretch& stretch) {
      const bool done = halvings == most_halvings || !differ_much(stretch.light);
      done ? add(stretch) : scratch.spots.push_back({mix(stretch.ends[0], stretch.ends[1], 0.5), 0});
      return done;
    });
    shine();
    scratch.halves.clear();
    for (std::size_t i = 0; i < scratch.stretches.size(); ++i) {
      const auto& [taken, ends, at_ends] = scratch.stretches[i];
      const Vec middle = mix(ends[0], ends[1], 0.5);
      scratch.halves.push_back({taken, {ends[0], middle}, {at_ends[0], scratch.light[i]}});
      scratch.halves.push_back({taken, {middle, ends[1]}, {scratch.light[i], at_ends[1]}});
    }
    scratch.stretches.assign(scratch.halves.begin(), scratch.halves.end());
  }
  const auto is_dark = [](const Taken& taken) { return taken.part == Color(0); };
  transfer.taken.erase(std::remove_if(transfer.taken.begin() + static_cast<std::ptrdiff_t>(first),
                                      transfer.taken.end(), is_dark),
                       transfer.taken.end());
  transfer.covered = patches.size();
}

void PatchLight::choose_lights(const DirectLight& direct, std::span<const WallPatch> patches,
                               std::span<const std::uint32_t> slots) {
  groups_.resize((patches.size() + patches_in_group - 1) / patches_in_group);
  for (; grouped_ < patches.size(); ++grouped_) {
    groups_[grouped_ / patches_in_group].add(patches[grouped_].from);
    groups_[grouped_ / patches_in_group].add(patches[grouped_].to);
  }
  asked_.assign((slots.size() + patches_in_group - 1) / patches_in_group, {});
  Bounds all;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    asked_[i / patches_in_group].add(patches[slots[i]].from);
    asked_[i / patches_in_group].add(patches[slots[i]].to);
  }
  for (const Bounds& box : asked_) all.enclose(box);
  direct.find(all, lights_);
  std::erase_if(lights_, [&](std::size_t light) {
    return !direct.is_sun(light) && !touches_any(reach_of(direct.lamp(light)), asked_);
  });
}

void PatchLight::gather(DirectLight& direct, std::span<const WallPatch> patches,
                        std::span<const std::uint32_t> slots, const ParallelFor& parallel_for,
                        std::vector<Color>& out) {
  choose_lights(direct, patches, slots);
  direct.prepare(lights_, parallel_for);
  grow(transfers_, direct.count());
  stale_.clear();
  for (std::size_t light : lights_) {
    Transfer& transfer = transfers_[light];
    transfer.used = true;
    taken_count_ -= transfer.taken.size();
    if (std::exchange(transfer.version, direct.version(light)) != direct.version(light)) {
      transfer.covered = 0;
      transfer.taken.clear();
    }
    if (transfer.covered < patches.size()) stale_.push_back(light);
  }
  grow(scratch_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(),
                [&](std::size_t i, std::size_t task) { extend(direct, stale_[i], patches, scratch_[task]); });

  out.resize(patches.size());
  for (std::uint32_t slot : slots) out[slot] = Color(0);
  for (std::size_t light : lights_) {
    const Color color = direct.color(light);
    for (const Taken& taken : transfers_[light].taken) out[taken.slot] += taken.part * color;
    taken_count_ += transfers_[light].taken.size();
  }
}

void PatchLight::renumber(std::span<const std::uint32_t> new_slots) {
  groups_.clear();
  grouped_ = 0;
  taken_count_ = 0;
  for (Transfer& transfer : transfers_) {
    if (!std::exchange(transfer.used, false)) transfer = {};
    for (Taken& taken : transfer.taken) taken.slot = new_slots[taken.slot];
    std::erase_if(transfer.taken, [](const Taken& taken) { return taken.slot == no_slot; });
    taken_count_ += transfer.taken.size();
    while (transfer.covered > 0 && new_slots[transfer.covered - 1] == no_slot) --transfer.covered;
    if (transfer.covered > 0) transfer.covered = new_slots[transfer.covered - 1] + 1;
  }
}

}  // namespace sightline::detail::lighting
