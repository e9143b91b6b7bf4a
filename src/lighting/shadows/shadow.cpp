#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

/// Falloff hides the end of the range, so a polygon needs only a few chords, all outside the circle.
constexpr float coarse_arcs = 0.04F;

ShadowKey shadow_key(const Light& light, ShadowQuality quality, bool sampled) {
  // A disc too small for the coordinates to resolve is a point.
  const double resolution = std::max(length(widen(light.position)) * 0x1p-21, 0x1p-24);
  const bool soft = quality != ShadowQuality::hard && light.source_radius > resolution;
  const bool has_cone = !soft && light.cone < full_turn;
  const bool arcs_show = sampled && light.falloff == Falloff::none;
  const float range = soft ? std::max(light.range, light.source_radius) : light.range;
  // With no falloff the rim is bright, so the chords must keep out of the pixels that smooth it.
  const float margin = falloff_of(light) == Falloff::none ? 1.08F : 1.001F;
  return {{.eye = light.position,
           .range = arcs_show ? range : std::min(range / (1 - coarse_arcs) * margin, unlimited_range),
           .direction = has_cone ? light.direction : 0,
           .cone = has_cone ? light.cone : full_turn,
           .mask = light.mask,
           .ignore = light.ignore,
           .arc_tolerance = arcs_show ? 0.001F : coarse_arcs,
           .height = sampled ? std::min(std::nextafter(height_of(light), 0.0F), coordinate_limit) : 0,
           .taller_than = sampled ? 0 : unlimited_height,
           .bodies = sampled},
          soft ? light.source_radius : 0,
          soft ? quality : ShadowQuality::hard,
          sampled};
}

ShadowKey shadow_key(const VisibilityQuery& viewer, bool sampled) {
  ShadowKey key{.query = viewer, .sampled = sampled};
  const float range = sampled ? viewer.range : viewer.range / (1 - coarse_arcs) * 1.001F;
  key.query.range = std::min(range, unlimited_range);
  key.query.arc_tolerance = sampled ? 0.001F : coarse_arcs;
  key.query.range_softness = key.query.night_range = 0;
  key.query.night_vision = Color(0);
  if (viewer.cone >= full_turn) key.query.direction = 0;
  return key;
}

void ShadowBuilder::build(const World& world, const ShadowKey& key, Shadow& out) {
  out.outlines.clear();
  out.outline_ends.clear();
  out.slivers.clear();
  if (key.soft() && !key.sampled) {
    const double tolerance = std::array{0.0, 0.02, 0.004, 0.001}[static_cast<int>(key.quality)];
    penumbras_.build(world, key.query, key.source_radius, tolerance, out.slivers, out.outlines);
  } else {
    world.visibility(key.query, polygon_);
    if (key.soft()) add_samples(world, key, out);
    if (out.outlines.empty()) append_outline(polygon_, out.outlines);
    if (key.sampled && out.outline_ends.empty()) out.outline_ends.push_back(out.outlines.size());
  }
  const auto is_arc = [](const OutlinePoint& point) { return point.arc_follows; };
  out.open = out.slivers.empty() && out.outlines.size() > 1 &&
             std::all_of(out.outlines.begin() + 1, out.outlines.end(), is_arc);
}

/// Adds the polygons of a few points of the disc, leaving out those that the centre does not see.
void ShadowBuilder::add_samples(const World& world, const ShadowKey& key, Shadow& out) {
  const int count = key.quality == ShadowQuality::low ? 8 : key.quality == ShadowQuality::medium ? 16 : 48;
  const Vec centre = widen(key.query.eye);
  const double step = (length(centre) + key.source_radius) * 0x1p-23;
  const std::array<Vec, 4> around = {{{step, 0}, {0, step}, {-step, 0}, {0, -step}}};
  query_ = key.query;
  query_.range = (key.query.range + key.source_radius) / (1 - coarse_arcs);
  query_.arc_tolerance = coarse_arcs;
  for (int i = 0; i < count; ++i) {
    query_.eye = narrow(centre + sunflower(i, count) * key.source_radius);
    // An eye that is rounded exactly onto a thin wall would see both sides. So the centre must see the floats
    // all round it, or else far past it, as it does along a wall that it stands on itself.
    const Vec eye = widen(query_.eye);
    const auto is_seen = [&](Vec way) { return polygon_.contains(narrow(eye + way)); };
    if (!is_seen({0, 0}) || !(std::all_of(around.begin(), around.end(), is_seen) || is_seen(eye - centre)))
      continue;
    if (!world.visibility(query_, sample_)) continue;
    append_outline(sample_, out.outlines);
    out.outline_ends.push_back(out.outlines.size());
  }
}

}  // namespace sightline::detail::lighting
