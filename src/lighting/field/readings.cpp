// The field's light at points: as the light map shows it, and in space.
#include "geometry/sort.hpp"
#include "lighting/field/field.hpp"
#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/field/readings_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {
namespace {

Bounds bounds_of_spots(std::span<const Spot> spots) {
  Bounds bounds;
  for (const Spot& spot : spots) bounds.add(spot.at);
  return bounds;
}

}  // namespace

/// Lists the lights that reach each group, and brings them up to date.
void Field::choose_lights(std::span<const Spot> spots, std::span<const SpotGroup> groups, double pixel) {
  chosen_.clear();
  chosen_ends_.clear();
  for (const SpotGroup& group : groups) {
    const std::span<const Spot> own = spots.subspan(group.first, group.count);
    direct.find(bounds_of_spots(own).grown(pixel), found_);
    lights_found_ += found_.size();
    for (std::size_t light : found_) {
      const auto is_in_range = [&](const Spot& spot) {
        const Vec offset = spot.at - widen(direct.lamp(light).position);
        const double reach = direct.lamp(light).range + pixel / 2 + 0x1p-26;
        return dot(offset, offset) <= reach * reach;
      };
      if (direct.is_sun(light) ? !own.empty() : std::any_of(own.begin(), own.end(), is_in_range))
        chosen_.push_back(light);
    }
    chosen_ends_.push_back(chosen_.size());
  }
  found_ = chosen_;
  if (groups.size() > 1) {
    sort_items(found_.begin(), found_.end());
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
  }
  direct.prepare(found_, parallel_for);
}

void Field::make_scratch(std::size_t count) {
  // NOLINTNEXTLINE(modernize-make-unique): that would fill its 70 kB of lists with zeros
  while (scratch_.size() < count) scratch_.emplace_back(new Scratch);
}

/// Adds the ambient and these lights to the samples of the spots in the scratch's block.
void Field::sample_block(std::span<const std::size_t> lights, const KeptLight::Group& kept,
                         std::span<LightSample> out, Scratch& scratch) const {
  const SpotBlock& block = scratch.block;
  SampleSums& sums = scratch.sums;
  zones.find(block.cells.box, scratch.zones);
  scratch.zones_found += scratch.zones.size();
  Color ambient = frame_.settings.ambient;
  for (int i = 0; i < block.count; ++i) {
    if (!scratch.zones.empty() && (i == 0 || block.place_of[i] != block.place_of[i - 1]))
      ambient = zones.ambient_at(scratch.zones, frame_.settings.ambient, block.places[block.place_of[i]]);
    for (int c = 0; c < 3; ++c) sums.light[c][i] = out[i].light[c] + ambient[c];
  }
  const int filled = (block.count + most_lanes - 1) / most_lanes * most_lanes;
  for (float* channel : sums.light) std::fill(channel + block.count, channel + filled, 0.0F);
  for (float* axis : sums.direction) std::fill_n(axis, filled, 0.0F);

  for (std::size_t n = 0; n < lights.size(); ++n) {
    const std::size_t light = lights[n];
    const LightOrigin origin = direct.origin(light);
    if (!origin.reaches(block.cells.box) ||
        !kept.shine(direct, n, light, block, scratch.light, scratch.direct))
      continue;
    const glm::vec3 source(narrow(origin.toward(block.cells.origin)), origin.height);
    SIGHTLINE_FASTEST(add_to_sums)(block, scratch.light, direct.color(light), source, origin.is_sun, sums);
  }
  SIGHTLINE_FASTEST(weigh_directions)(block.count, sums);
  for (int i = 0; i < block.count; ++i) {
    for (int c = 0; c < 3; ++c) {
      out[i].light[c] = sums.light[c][i];
      out[i].direction[c] = sums.direction[c][i];
    }
  }
}

Result<void> Field::sample(std::span<const Spot> spots, std::span<const SpotGroup> groups,
                           std::span<LightSample> out, GlowReading reading) {
  std::fill(out.begin(), out.end(), LightSample());
  if (has_glow(world(), frame_.settings)) {
    grounds_.resize(spots.size());
    glows_.resize(spots.size());
    for (std::size_t i = 0; i < spots.size(); ++i) grounds_[i] = spots[i].at;
    if (auto found = glow.at(direct, grounds_, reading, glows_, parallel_for); !found) return found;
    for (std::size_t i = 0; i < spots.size(); ++i) out[i].light = glows_[i];
  }
  choose_lights(spots, groups, 0);
  const auto lights_of = [&](std::size_t group) {
    return std::span(chosen_).first(chosen_ends_[group]).subspan(group == 0 ? 0 : chosen_ends_[group - 1]);
  };
  kept_light_.start();
  kept_groups_.clear();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::span<const std::size_t> lights = lights_of(i);
    const auto lamps = std::lower_bound(lights.begin(), lights.end(), frame_.lights.size()) - lights.begin();
    kept_groups_.push_back(
        kept_light_.find(spots.subspan(groups[i].first, groups[i].count), groups[i].body, lamps));
  }
  make_scratch(task_count(parallel_for, groups.size()));
  for_each_item(parallel_for, groups.size(), [&](std::size_t i, std::size_t task) {
    Scratch& scratch = *scratch_[task];
    const SpotGroup& group = groups[i];
    kept_groups_[i].match(spots.subspan(group.first, group.count));
    for (std::size_t first = group.first, end = first + group.count; first < end;) {
      const std::size_t count = scratch.block.take(spots.subspan(first, end - first), direct.spread(), 0);
      scratch.block.cells.spared = group.body;
      sample_block(lights_of(i), kept_groups_[i], out.subspan(first, count), scratch);
      first += count;
    }
  });
  return {};
}

Result<void> Field::sample(std::span<const glm::vec3> points, std::span<LightSample> out) {
  spots_.clear();
  groups_.clear();
  for (glm::vec3 point : points) spots_.push_back({stored(glm::vec2(point)), point.z});
  for (std::size_t first = 0; first < points.size(); first += cell_points)
    groups_.push_back({first, std::min<std::size_t>(cell_points, points.size() - first)});
  return sample(spots_, groups_, out, GlowReading::exact);
}

std::size_t Field::work() const {
  std::size_t sum = lights_found_;
  for (const auto& scratch : scratch_) sum += scratch->zones_found + scratch->direct.work();
  return sum;
}

/// Of the highest lid at the point, or of the floor.
double Field::shown_height(Vec point) {
  if (world().summary().raised == 0) return 0;
  float height = 0;
  world().solids_in({narrow(point), narrow(point)}, solids_);
  for (ShapeId solid : solids_) {
    const ShapeOptions options = world().options(solid).value();
    if (shows_lid(options) && options.top > height && world().covers(solid, narrow(point)))
      height = options.top;
  }
  return height;
}

Color Field::glow_at(Vec point) {
  Color found(0);
  if (glow_status_)
    glow_status_ = glow.at(direct, {&point, 1}, GlowReading::exact, {&found, 1}, parallel_for);
  return found;
}

/// The value of one pixel of the given size, or of a point if that is 0.
Color Field::pixel_at(Vec point, double pixel) {
  Color own = glow_at(point);
  const Spot spot{point, shown_height(point)};
  const SpotGroup one{0, 1};
  choose_lights({&spot, 1}, {&one, 1}, pixel);
  make_scratch(1);
  for (std::size_t light : chosen_) {
    Color part;
    direct.shine(light, {&spot, 1}, pixel, {&part, 1}, scratch_[0]->direct);
    own += part * direct.color(light);
  }
  FaceSources sources{direct};
  if (has_glow(world(), frame_.settings))
    sources.glow = [this](std::span<const Vec> points, std::span<Color> out) {
      if (glow_status_) glow_status_ = glow.at(direct, points, GlowReading::exact, out, parallel_for);
    };
  zones.find({point, point}, found_);
  return zones.ambient_at(found_, frame_.settings.ambient, point) +
         faces.light_at(sources, point, pixel, own);
}

Color Field::texels_at(Vec point) {
  const double side = frame_.settings.texel_size;
  const auto texel = [&](Vec number) { return pixel_at((number + Vec{0.5, 0.5}) * side, side); };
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

Result<Color> Field::light_at(Vec point) {
  glow_status_ = {};
  const Color light = frame_.settings.texel_size > 0 ? texels_at(point) : pixel_at(point, 0);
  if (!glow_status_) return glow_status_.error();
  return light;
}

}  // namespace sightline::detail::lighting
