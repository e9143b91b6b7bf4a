#include "lighting/front_end.hpp"

namespace sightline::detail::lighting {
namespace {

/// Falloff hides the end of the range, so a polygon needs only a few chords, all outside the circle.
constexpr float coarse_arcs = 0.04F;

bool shines(const Light& light) {
  return light.range > 0 && light.cone > 0 && light.intensity > 0 && light.color != Color(0);
}

Light as_light(const VisibilityQuery& viewer) {
  return {.position = viewer.eye,
          .range = std::min(viewer.range, unlimited_range),
          .direction = viewer.direction,
          .cone = viewer.cone,
          .falloff = Falloff::none,
          .mask = viewer.mask,
          .ignore = viewer.ignore};
}

Emitter::Key key_of(const Light& light, ShadowQuality quality, ShadowForm form) {
  // A disc too small for the coordinates to resolve is a point.
  const double resolution = std::max(length(widen(light.position)) * 0x1p-21, 0x1p-24);
  const bool soft = quality != ShadowQuality::hard && light.source_radius > resolution;
  const bool has_cone = !soft && light.cone < full_turn;
  const bool arcs_show = form == ShadowForm::outlines && light.falloff == Falloff::none;
  const float range = soft ? std::max(light.range, light.source_radius) : light.range;
  return {light.position,
          arcs_show ? range : std::min(range / (1 - coarse_arcs) * 1.001F, unlimited_range),
          soft ? light.source_radius : 0,
          has_cone ? light.direction : 0,
          has_cone ? light.cone : full_turn,
          arcs_show ? VisibilityQuery().arc_tolerance : coarse_arcs,
          light.mask,
          soft ? quality : ShadowQuality::hard};
}

void add_outline(const VisibilityPolygon& polygon, Emitter& emitter) {
  append_outline(polygon, emitter.outlines);
  emitter.outline_ends.push_back(emitter.outlines.size());
}

}  // namespace

void FrontEnd::prepare(const World& world, const Frame& frame, const Canvas& canvas,
                       const ParallelFor& parallel_for) {
  grow(lights_, frame.lights.size());
  grow(viewers_, frame.viewers.size());
  drawn_.clear();
  const Rect view = canvas.world_area().grown(canvas.pixel).rect();
  const auto consider = [&](const Light& light, Emitter& emitter, bool is_viewer) {
    if (!shines(light) || !touches(reach_of(light).rect(), view)) return;
    emitter.light = light;
    emitter.is_viewer = is_viewer;
    drawn_.push_back(&emitter);
  };
  for (std::size_t i = 0; i < frame.lights.size(); ++i) consider(frame.lights[i], lights_[i], false);
  stats_ = {.lights_drawn = drawn_.size()};
  for (std::size_t i = 0; i < frame.viewers.size(); ++i)
    consider(as_light(frame.viewers[i]), viewers_[i], true);

  grow(scratch_, task_count(parallel_for, drawn_.size()));
  for_each_item(parallel_for, drawn_.size(), [&](std::size_t i, std::size_t task) {
    Emitter& emitter = *drawn_[i];
    update(world, frame.settings.shadow_quality, emitter, scratch_[task]);
    place_on(canvas, emitter);
  });
  for (const Emitter* emitter : drawn_) ++(emitter->reused ? stats_.polygons_reused : stats_.polygons_built);
}

void FrontEnd::place_on(const Canvas& canvas, Emitter& emitter) const {
  emitter.lamp = place(emitter.light, !emitter.soft(), canvas);
  const PixelBox& box = emitter.lamp.box;
  if (form_ == ShadowForm::outlines) return;
  emitter.placed.clear();
  emitter.placed.reserve(emitter.slivers.capacity());
  for (const Sliver& sliver : emitter.slivers) place(sliver, canvas, box, emitter.placed);
  if (form_ != ShadowForm::coverage) return;
  place(emitter.outlines, canvas, box, emitter.edges);
  const std::size_t edges = emitter.edges.size();
  emitter.index.reset(box, edges + emitter.placed.size());
  for (std::size_t i = 0; i < edges; ++i) {
    emitter.index.add(i, static_cast<int>(emitter.edges[i].top), static_cast<int>(emitter.edges[i].bottom));
  }
  for (std::size_t i = 0; i < emitter.placed.size(); ++i)
    emitter.index.add(edges + i, emitter.placed[i].y0, emitter.placed[i].y1 - 1);
}

void FrontEnd::update(const World& world, ShadowQuality quality, Emitter& emitter, Scratch& scratch) const {
  const Emitter::Key key = key_of(emitter.light, quality, form_);
  const Rect reach = around(widen(key.position), static_cast<double>(key.range) + key.source_radius).rect();
  emitter.reused = emitter.key == key && emitter.query.ignore == emitter.light.ignore &&
                   !world.changed_since(emitter.revision, reach);
  emitter.revision = world.revision();
  if (emitter.reused) return;

  emitter.key = key;
  emitter.slivers.clear();
  emitter.outlines.clear();
  emitter.outline_ends.clear();
  VisibilityQuery& query = emitter.query;
  query.eye = key.position;
  query.range = key.range;
  query.direction = key.direction;
  query.cone = key.cone;
  query.mask = key.mask;
  query.ignore = emitter.light.ignore;
  query.arc_tolerance = key.arc_tolerance;
  if (form_ == ShadowForm::outlines || (form_ == ShadowForm::coverage && !emitter.soft())) {
    build_outlines(world, query, emitter, scratch);
  } else if (emitter.soft()) {
    const double tolerance = quality == ShadowQuality::low      ? 0.02
                             : quality == ShadowQuality::medium ? 0.004
                                                                : 0.001;
    scratch.penumbras.build(world, query, key.source_radius, tolerance, emitter.slivers,
                            form_ == ShadowForm::coverage ? &emitter.outlines : nullptr);
  } else {
    world.visibility(query, scratch.polygon);
    add_fan(scratch.polygon, 1, emitter.slivers);
  }
}

void FrontEnd::build_outlines(const World& world, VisibilityQuery query, Emitter& emitter, Scratch& scratch) {
  world.visibility(query, scratch.polygon);
  if (emitter.soft()) {
    const Emitter::Key& key = emitter.key;
    const int count = key.quality == ShadowQuality::low ? 8 : key.quality == ShadowQuality::medium ? 16 : 48;
    const Vec centre = widen(key.position);
    query.range = (key.range + key.source_radius) / (1 - coarse_arcs);
    query.arc_tolerance = coarse_arcs;
    for (int i = 0; i < count; ++i) {
      // A sunflower's spiral spreads points evenly over a disc.
      const Vec offset =
          heading(i * pi * (3 - std::sqrt(5.0))) * (key.source_radius * std::sqrt((i + 0.5) / count));
      query.eye = narrow(centre + offset);
      // An eye exactly on a thin wall would see both sides, so the centre must see a little past it.
      if (!scratch.polygon.contains(query.eye) || !scratch.polygon.contains(narrow(centre + offset * 1.01)))
        continue;
      if (world.visibility(query, scratch.sample)) add_outline(scratch.sample, emitter);
    }
  }
  if (emitter.outline_ends.empty()) add_outline(scratch.polygon, emitter);
}

Color FrontEnd::floor_light_at(const World& world, const Frame& frame, Vec point, double pixel) {
  grow(lights_, frame.lights.size());
  grow(scratch_, 1);
  Color sum = frame.settings.ambient;
  for (std::size_t i = 0; i < frame.lights.size(); ++i) {
    const Light& light = frame.lights[i];
    const Vec offset = point - stored(light.position);
    const double distance = length(offset);
    if (!shines(light) || distance > light.range + pixel / 2) continue;
    Emitter& emitter = lights_[i];
    emitter.light = light;
    update(world, frame.settings.shadow_quality, emitter, scratch_[0]);

    double amount = emitter.slivers.empty() ? 0 : 1;
    if (distance > 0) {
      // A point is a pixel far too small to see, which only settles what happens exactly on an edge.
      const double size = std::max(pixel, distance * 1e-6);
      double share = 0;
      for (const Sliver& sliver : emitter.slivers) share += value_at(sliver, point, size);
      amount = saturate(share) * falloff_at(light.falloff, std::min(distance / light.range, 1.0));
      if (light.falloff == Falloff::none && pixel > 0)
        amount *= saturate((light.range - distance) / pixel + 0.5);
      if (shades_cone(light, !emitter.soft())) {
        amount *= cone_at(light, std::abs(angle_between(heading(light.direction), offset)), distance / size);
      }
    }
    sum += light.color * static_cast<float>(amount * light.intensity);
  }
  return sum;
}

}  // namespace sightline::detail::lighting
