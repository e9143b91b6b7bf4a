#include "lighting/frame/veils.hpp"

#include "lighting/lamps/texture.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

namespace {

/// The part of the canvas that a lamp can reach, in the world.
Bounds lit_area(const Light& light, const Canvas& canvas) {
  const Bounds shown = canvas.world_area().grown(canvas.pixel);
  const Bounds reach = reach_of(light).grown(canvas.pixel);
  return {clamp_between(reach.min, shown.min, shown.max), clamp_between(reach.max, shown.min, shown.max)};
}

/// Marks the tiles in the corners of a lamp's box, which are past its range.
void darken_past_range(const PlacedLamp& lamp, ByteTiles& veil) {
  const Vec across{lamp.ahead.x, lamp.aside.x};
  const Vec down{lamp.ahead.y, lamp.aside.y};
  const double limit = 1 + (length(across) + length(down)) * (tile_side / 2.0 + 1);
  for (int y = veil.box.y0; y < veil.box.y1; ++y) {
    const Vec row =
        Vec{lamp.ahead.at_origin, lamp.aside.at_origin} + down * ((y + 0.5) * tile_side - lamp.origin_y);
    const auto darken = [&](int x) {
      const Vec offset = row + across * ((x + 0.5) * tile_side - lamp.origin_x);
      if (dot(offset, offset) <= limit * limit) return false;
      veil.code(x, y) = ByteTiles::zero;
      return true;
    };
    int first = veil.box.x0;
    while (first < veil.box.x1 && darken(first)) ++first;
    for (int last = veil.box.x1 - 1; last > first && darken(last);) --last;
  }
}

}  // namespace

std::span<const PlacedLight> Veils::add(const DirectLight& direct, const Canvas& canvas, ShadowForm form,
                                        LightList& list, std::span<const PlacedLight> lamps,
                                        const ParallelFor& parallel_for) {
  const World& world = direct.world();
  const Frame& frame = direct.frame();
  suns_.clear();
  for (const SunLight& sun : frame.suns) {
    if (shines(sun)) suns_.push_back(&sun);
  }
  const auto selected = list.selected();
  const bool has_terrain = !suns_.empty() || (!lamps.empty() && world.summary().raised > 0);
  const auto has_texture = [&](std::size_t i) { return static_cast<bool>(frame.lights[i].texture); };
  if (!has_terrain && std::none_of(selected.begin(), selected.end(), has_texture)) return lamps;

  if (has_terrain) update_terrain(direct, canvas, list);
  placed_.assign(lamps.begin(), lamps.end());
  add_suns(frame, canvas, form);
  grow(cached_, placed_.size());
  grow(painters_, task_count(parallel_for, placed_.size()));
  for_each_item(parallel_for, placed_.size(), [&](std::size_t i, std::size_t task) {
    Key key{.lamp = {},
            .sun = {},
            .quality = frame.settings.shadow_quality,
            .area = has_terrain ? territory_.area : Bounds{},
            .canvas = canvas};
    if (i < lamps.size()) {
      key.lamp = frame.lights[selected[i]];
      key.version = direct.version(selected[i]);
    } else {
      key.sun = *suns_[i - lamps.size()];
      key.version = terrain_version_;
    }
    key.lamp.color = key.sun.color = Color(1);
    key.lamp.intensity = key.sun.intensity = 1;
    Cached& cached = cached_[i];
    if (key != cached.key) {
      cached.key = std::move(key);
      paint(world, placed_[i], has_terrain, painters_[task], cached);
    }
    if (cached.veiled) placed_[i].veil = &cached.image;
  });
  return placed_;
}

void Veils::update_terrain(const DirectLight& direct, const Canvas& canvas, LightList& list) {
  const World& world = direct.world();
  const Frame& frame = direct.frame();
  const WorldSummary summary = world.summary();
  territory_.area = {};
  territory_.strips.clear();
  for (std::size_t i : list.selected()) {
    const Light& light = frame.lights[i];
    LightOrigin::of(light, direct.shadow(i).key.soft())
        .add_reach(summary, lit_area(light, canvas), territory_);
  }
  for (const SunLight* sun : suns_) {
    LightOrigin::of(*sun, frame.settings.shadow_quality)
        .add_reach(summary, canvas.world_area().grown(canvas.pixel), territory_);
  }
  territory_.area = territory_.area.grown(2 * canvas.pixel);
  territory_.round_out();
  if (terrain_.update(world, territory_, canvas)) ++terrain_version_;
}

void Veils::add_suns(const Frame& frame, const Canvas& canvas, ShadowForm form) {
  if (suns_.empty()) return;
  const PixelBox all{0, 0, canvas.width, canvas.height};
  const Canvas pixels(canvas.width, canvas.height, {});
  const glm::vec2 size(canvas.width + 2, canvas.height + 2);
  const OutlinePoint outline[] = {{size / 2.0F + 0.3F, false},
                                  {{-2, -2}, false},
                                  {{size.x, -2}, false},
                                  {size, false},
                                  {{-2, size.y}, false}};
  sun_edges_.clear();
  sun_fan_.clear();
  sun_slivers_.clear();
  form == ShadowForm::edges ? place(outline, pixels, all, sun_edges_) : add_fan(outline, sun_fan_);
  for (const Sliver& sliver : sun_fan_) place(sliver, pixels, all, sun_slivers_);

  const Bounds shown = canvas.world_area();
  for (const SunLight* sun : suns_) {
    // With planes of 0, every pixel is at the lamp's centre, and so nothing fades.
    PlacedLight placed{.lamp = {}, .sun = LightOrigin::of(*sun, frame.settings.shadow_quality)};
    placed.lamp.shading = shading_of({}, 1, true);
    for (int c = 0; c < 3; ++c) placed.lamp.color[c] = sun->color[c] * sun->intensity;
    placed.lamp.box = all;
    // Normal maps take it for a far lamp. A lower one would make their slopes glare without limit.
    const double distance = shown.radius() * 1e4;
    placed.position = shown.centre() + placed.sun->centre * distance;
    placed.height = std::max(placed.sun->height, 0.25) * distance;
    placed.edges = sun_edges_;
    placed.slivers = sun_slivers_;
    placed_.push_back(placed);
  }
}

void Veils::paint(const World& world, const PlacedLight& light, bool has_terrain, VeilPainter& painter,
                  Cached& cached) const {
  const Key& key = cached.key;
  cached.veiled = false;
  if (light.lamp.box.empty() || (!has_terrain && !key.lamp.texture)) return;
  cached.image.reset(tiles_of(light.lamp.box), ByteTiles::full);
  if (light.sun) {
    cached.veiled =
        painter.paint(world, terrain_, *light.sun, key.canvas.world_area(), key.canvas, cached.image);
    return;
  }
  darken_past_range(light.lamp, cached.image);
  cached.veiled = has_terrain && painter.paint(world, terrain_, LightOrigin::of(key.lamp, light.soft),
                                               lit_area(key.lamp, key.canvas), key.canvas, cached.image);
  if (!key.lamp.texture) return;
  apply_texture(key.lamp.texture, light.lamp, cached.image);
  cached.veiled = true;
}

std::size_t Veils::tiles_worked() const {
  std::size_t sum = 0;
  for (const VeilPainter& painter : painters_) sum += painter.tiles_worked();
  return sum;
}

}  // namespace sightline::detail::lighting
