// The field's light at points: as the light map shows it, and in space.
#include "geometry/sort.hpp"
#include "lighting/field/field.hpp"

#define SIGHTLINE_KERNELS "lighting/field/readings_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

/// Whether any of the spots, which lie in the box and stand for pixels of that size, is in the lamp's range.
static bool reaches_any(const Light& lamp, double pixel, const Bounds& box, std::span<const Spot> spots) {
  const Vec centre = widen(lamp.position);
  const double reach = lamp.range + pixel / 2 + 0x1p-26;
  const auto reaches = [&](Vec point) { return dot(point - centre, point - centre) <= reach * reach; };
  return reaches(clamp_between(centre, box.min, box.max)) &&
         std::any_of(spots.begin(), spots.end(), [&](const Spot& spot) { return reaches(spot.at); });
}

/// Lists the lights that reach each group, and brings them up to date.
void Field::choose_lights(std::span<const Spot> spots, std::span<const SpotGroup> groups, double pixel) {
  chosen_.clear();
  chosen_ends_.assign(1, 0);
  kept_light_.start();
  for (const SpotGroup& group : groups) {
    const std::span<const Spot> own = spots.subspan(group.first, group.count);
    Bounds box;
    std::uint64_t key = hash_of({1.0 * group.body.index, 1.0 * group.body.generation});
    for (std::size_t i = 0; i < own.size(); ++i) {
      key += hash_of({own[i].height}, i);
      if (i > 0 && own[i].at == own[i - 1].at) continue;
      box.add(own[i].at);
      key += hash_of({own[i].at.x, own[i].at.y}, ~i);
    }
    direct.find(box.grown(pixel), found_, group.receiver);
    found_count_ += found_.size();
    for (std::size_t light : std::span(found_).first(own.empty() ? 0 : found_.size())) {
      if (!direct.is_sun(light) && !reaches_any(direct.lamp(light), pixel, box, own)) continue;
      const std::uint64_t both = hash_of({static_cast<double>(direct.id(light))}, key);
      chosen_.push_back({light, direct.is_sun(light) ? nullptr : kept_light_.find(both, own.size())});
    }
    chosen_ends_.push_back(chosen_.size());
  }
  found_.clear();
  for (const Chosen& chosen : chosen_) found_.push_back(chosen.light);
  sort_items(found_.begin(), found_.end());
  found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
  direct.prepare(found_, parallel_for);
}

/// Takes the scratch's sums of lamps and suns, and brings in the zones, the ambient and the glows, if any.
void Field::finish_block(const SpotGroup& group, std::span<const Color> glows, LightScratch& scratch) {
  const SpotBlock& block = scratch.block;
  const LightingSettings& settings = frame_.settings;
  std::vector<std::size_t>& near = scratch.numbers;
  zones.find(block.cells.box, near);
  found_count_ += near.size();
  const bool by_height = zones.any_has_heights();
  Color ambient = group.is_air ? Color(0) : settings.ambient;
  Color gain = group.is_air ? settings.haze : Color(1);
  auto& sums = scratch.sums;
  for (std::size_t i = 0; i < glows.size(); ++i) {
    for (int c = 0; c < 3; ++c) sums[c][i] += glows[i][c];
  }
  if (near.empty()) return SIGHTLINE_FASTEST(scale_sums)(gain, ambient, scratch);
  for (int i = 0; i < block.count; ++i) {
    if (i == 0 || by_height || block.place_of[i] != block.place_of[i - 1]) {
      const auto zoned = [&](ZoneField field) {
        return zones.any_has(field)
                   ? zones.at(near, field, settings, block.places[block.place_of[i]], block.z[i])
                   : value_of(settings, field);
      };
      gain = zoned(ZoneField::light);
      group.is_air ? gain *= zoned(ZoneField::haze) : ambient = zoned(ZoneField::ambient);
    }
    for (int c = 0; c < 3; ++c) sums[c][i] = sums[c][i] * gain[c] + ambient[c];
    for (int c = 3; c < 6 && gain != Color(1); ++c) sums[c][i] *= (gain.x + gain.y + gain.z) / 3;
  }
}

/// Sets the samples of the spots in the scratch's block, which are some or all of the group's.
void Field::sample_block(const SpotGroup& group, std::span<const Chosen> lights, std::span<const Color> glows,
                         std::span<LightSample> out, LightScratch& scratch) {
  const SpotBlock& block = scratch.block;
  const LightBlend blend = frame_.settings.blend;
  for (float* sum : scratch.sums) std::fill_n(sum, whole_lanes(block.count), 0.0F);
  for (const auto& [light, kept] : lights) {
    if (!direct.origin(light).reaches(block.cells.box)) continue;
    if (kept != nullptr && out.size() == group.count
            ? kept->shine(direct, light, block, scratch.light, scratch)
            : direct.shine(light, block, scratch.light, scratch))
      SIGHTLINE_FASTEST(add_to_sums)(direct.origin(light), direct.color(light), group, blend, scratch);
  }
  if (blend == LightBlend::brightest) SIGHTLINE_FASTEST(shorten_ways)(scratch);
  finish_block(group, glows, scratch);
  SIGHTLINE_FASTEST(weigh_directions)(scratch);
  const auto& sums = scratch.sums;
  for (int i = 0; i < block.count; ++i)
    out[i] = {{sums[0][i], sums[1][i], sums[2][i]}, {sums[3][i], sums[4][i], sums[5][i]}};
}

Result<void> Field::sample(std::span<const Spot> spots, std::span<const SpotGroup> groups,
                           std::span<LightSample> out, GlowReading reading) {
  const bool glows = !groups.empty() && !groups[0].is_air && has_glow(world(), frame_.settings);
  if (glows) {
    grounds_.resize(spots.size());
    glows_.resize(spots.size());
    for (std::size_t i = 0; i < spots.size(); ++i) grounds_[i] = spots[i].at;
    if (auto found = glow.at(direct, grounds_, reading, glows_, parallel_for); !found) {
      std::fill(out.begin(), out.end(), LightSample());
      return found;
    }
  }
  choose_lights(spots, groups, 0);
  direct.for_each(parallel_for, groups.size(), [&](std::size_t i, LightScratch& scratch) {
    const SpotGroup& group = groups[i];
    for (std::size_t first = group.first, end = first + group.count; first < end;) {
      const std::size_t count = scratch.block.take(spots.subspan(first, end - first), direct.spread(), 0);
      scratch.block.cells.spared = group.body;
      sample_block(group, std::span(chosen_).first(chosen_ends_[i + 1]).subspan(chosen_ends_[i]),
                   glows ? std::span(glows_).subspan(first, count) : std::span<Color>(),
                   out.subspan(first, count), scratch);
      first += count;
    }
  });
  return {};
}

/// The groups are like the one given, but for their places in the list.
Result<void> Field::sample_spots(std::span<LightSample> out, GlowReading reading, SpotGroup like) {
  groups_.clear();
  for (like.first = 0; like.first < spots_.size(); like.first += cell_points) {
    like.count = std::min<std::size_t>(cell_points, spots_.size() - like.first);
    groups_.push_back(like);
  }
  return sample(spots_, groups_, out, reading);
}

Result<void> Field::sample(std::span<const glm::vec3> points, std::span<LightSample> out,
                           std::uint32_t receiver) {
  spots_.clear();
  for (glm::vec3 point : points) spots_.push_back({stored(glm::vec2(point)), point.z});
  return sample_spots(out, GlowReading::exact, {.receiver = receiver});
}

Result<Color> Field::air_at(Vec point) {
  if (!has_haze()) return Color(0);
  const Camera& camera = frame_.camera;
  const Vec way = ScreenAxes(camera).front * (camera.height_scale / camera.squash);
  const int steps = frame_.settings.haze_height > 0 ? 256 : 1;
  spots_.clear();
  for (int i = 0; i < steps; ++i) {
    const double rise = frame_.settings.haze_height * (i + 0.5) / steps;
    spots_.push_back({stored(narrow(kept_in_world(point + way * rise))), frame_.settings.floor + rise});
  }
  samples_.resize(steps);
  if (auto sampled = sample_spots(samples_, GlowReading::exact, {.is_air = true}); !sampled)
    return sampled.error();
  Color sum(0);
  for (const LightSample& one : samples_) sum += one.light;
  return sum / static_cast<float>(steps);
}

Result<void> Field::ground_light(std::span<const Vec> points, std::span<Color> out) {
  spots_.clear();
  for (const Vec point : points) spots_.push_back({stored(narrow(point)), shown_height(point)});
  samples_.resize(points.size());
  if (auto sampled = sample_spots(samples_, GlowReading::as_drawn); !sampled) return sampled;
  for (std::size_t i = 0; i < points.size(); ++i) out[i] = samples_[i].light;
  return {};
}

GlowOnFloor Field::glow_source(GlowReading reading, const ParallelFor& threads) {
  if (!has_glow(world(), frame_.settings)) return {};
  glow_reading_ = reading;
  return [this, &threads](std::span<const Vec> points, std::span<Color> out) {
    if (auto found = glow.at(direct, points, glow_reading_, out, threads); !found) glow_status_ = found;
  };
}

/// Of the highest lid at the point, or of the floor.
double Field::shown_height(Vec point) {
  float height = frame_.settings.floor;
  if (world().summary().raised == 0) return height;
  world().solids_in({narrow(point), narrow(point)}, solids_);
  for (ShapeId solid : solids_) {
    const ShapeOptions options = world().options(solid).value();
    if (shows_lid(options, frame_.settings.floor) && options.top > height &&
        world().covers(solid, narrow(point)))
      height = options.top;
  }
  return height;
}

/// The value of one pixel of the given size, or of a point if that is 0.
Color Field::pixel_at(Vec point, double pixel, std::uint32_t receiver) {
  const LightingSettings& settings = frame_.settings;
  const FaceSources sources{direct, zones, nullptr, glow_source(GlowReading::exact, parallel_for), receiver};
  Color glowing(0);
  if (sources.glow) sources.glow({&point, 1}, {&glowing, 1});
  const Spot spot{point, shown_height(point)};
  const SpotGroup one{.count = 1, .receiver = receiver};
  choose_lights({&spot, 1}, {&one, 1}, pixel);
  Color lit(0);
  direct.for_each({}, chosen_.size(), [&](std::size_t i, LightScratch& scratch) {
    Color part;
    direct.shine(chosen_[i].light, {&spot, 1}, pixel, {&part, 1}, scratch);
    part *= direct.color(chosen_[i].light);
    lit = settings.blend == LightBlend::brightest ? brighter(lit, part) : lit + part;
  });
  zones.find({point, point}, found_);
  const Color ambient = zones.at(found_, ZoneField::ambient, settings, point, spot.height);
  const Color own = (lit + glowing) * zones.at(found_, ZoneField::light, settings, point, spot.height);
  return ambient + faces.light_at(sources, point, pixel, own);
}

Color Field::texels_at(Vec point, std::uint32_t receiver) {
  const double side = frame_.settings.texel_size;
  const auto texel = [&](Vec number) { return pixel_at((number + Vec{0.5, 0.5}) * side, side, receiver); };
  if (frame_.settings.texel_filter == TexelFilter::nearest)
    return texel({std::floor(point.x / side), std::floor(point.y / side)});
  const Vec at{point.x / side - 0.5, point.y / side - 0.5};
  const Vec first{std::floor(at.x), std::floor(at.y)};
  const glm::vec2 part = narrow(at - first);
  const auto row = [&](double y) {
    return texel(first + Vec{0, y}) * (1 - part.x) + texel(first + Vec{1, y}) * part.x;
  };
  return row(0) * (1 - part.y) + row(1) * part.y;
}

Result<Color> Field::light_at(Vec point, std::uint32_t receiver) {
  glow_status_ = {};
  const Color light =
      frame_.settings.texel_size > 0 ? texels_at(point, receiver) : pixel_at(point, 0, receiver);
  if (!glow_status_) return glow_status_.error();
  return light;
}

}  // namespace sightline::detail::lighting
