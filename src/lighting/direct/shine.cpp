// Direct light at a block of spots: a lamp's falloff and its share among flat shapes, and then for any light
// what raised shapes let through, and last a lamp's ramp and texture.
#include "lighting/direct/direct_light.hpp"

#define SIGHTLINE_KERNELS "lighting/direct/shine_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

bool DirectLight::shine(std::size_t light, const SpotBlock& spots, BlockLight& out,
                        LightScratch& scratch) const {
  out.colored = false;
  if (is_sun(light))
    std::fill_n(out.channels[0], spots.count, 1.0F);
  else
    SIGHTLINE_FASTEST(light_from_lamp)(lamp(light), origin(light), shadow(light), spots, out, scratch);
  for (int i = spots.count; i % most_lanes != 0; ++i) out.channels[0][i] = 0;
  if (may_be_masked(light) &&
      !SIGHTLINE_FASTEST(apply_mask)(*world_, origin(light), casters(light), spots, out, scratch))
    return false;
  if (is_sun(light)) return true;
  if (!lamp(light).ramp.empty()) SIGHTLINE_FASTEST(apply_ramp)(lamp(light), spots, out, scratch);
  if (!lamp(light).texture) return true;
  out.make_colored(spots.count);
  Color tint(0);
  for (int i = 0, last = -1; i < spots.count; ++i) {
    const int place = spots.place_of[i];
    if (scratch.shares[place] > 0 && std::exchange(last, place) != place)
      tint = texture_at(lamp(light).texture, scratch.ahead[place], scratch.aside[place]);
    for (int c = 0; c < 3; ++c) out.channels[c][i] *= tint[c];
  }
  return true;
}

void DirectLight::shine(std::size_t light, std::span<const Spot> spots, double pixel, std::span<Color> out,
                        LightScratch& scratch, const float* shares, double extent) const {
  for (std::size_t first = 0; first < spots.size();) {
    const std::size_t count =
        scratch.block.take(spots.subspan(first), std::min(spread(), extent), pixel, true);
    if (shares != nullptr) scratch.block.known_shares = shares + first;
    const bool is_lit = shine(light, scratch.block, scratch.light, scratch);
    const auto& channels = scratch.light.channels;
    const int next = scratch.light.colored ? 1 : 0;
    for (std::size_t i = 0; i < count; ++i, ++first)
      out[first] = is_lit ? Color(channels[0][i], channels[next][i], channels[next + next][i]) : Color(0);
  }
}

}  // namespace sightline::detail::lighting
