// The steps that prepare a frame, in order. Those that work in the world's coordinates come first, and keep
// their results. Then all is placed on the canvas.
#include "lighting/field/field.hpp"
#include "lighting/frame/back_end.hpp"
#include "lighting/frame/masks.hpp"
#include "lighting/frame/zones.hpp"

namespace sightline::detail::lighting {

namespace {

/// What a PlacedLight points to.
struct PlacedShadow {
  std::vector<PlacedEdge> edges;
  std::vector<PlacedSliver> slivers;
};

/// Scratch memory for one thread.
struct PlacingScratch {
  std::vector<OutlinePoint> in_range;
  std::vector<Sliver> fan;
};

PlacedLight place_lamp(const Light& lamp, double height, bool soft, const Shadow& shadow,
                       const Canvas& canvas) {
  return {place(lamp, !soft, canvas),
          widen(lamp.position),
          height,
          lamp.range,
          lamp.direction,
          soft,
          shadow.open,
          {},
          {},
          shadow.outlines,
          shadow.outline_ends};
}

PlacedLight place_sun(const LightOrigin& sun, Color color, const Canvas& canvas) {
  // Normal maps take it for a far lamp. A lower one would make their slopes glare without limit.
  const double distance = canvas.world_area().radius() * 1e4;
  // With planes of 0, every pixel is at the lamp's centre, and so nothing fades.
  return {.lamp = {0,
                   0,
                   {},
                   {},
                   shading_of({}, 1, true),
                   {color.x, color.y, color.z},
                   {0, 0, canvas.width, canvas.height}},
          .position = canvas.world_area().centre() + sun.centre * distance,
          .height = std::max(sun.height, 0.25) * distance,
          .open = true};
}

void place_shadow(std::span<const OutlinePoint> outline, std::span<const Sliver> slivers, ShadowForm form,
                  bool in_texels, const Canvas& canvas, std::vector<Sliver>& fan, PlacedShadow& memory,
                  PlacedLight& light) {
  if (form == ShadowForm::outlines) return;
  const glm::vec2 size(canvas.width + 2, canvas.height + 2);
  if (light.open && outline.empty()) {
    const OutlinePoint all[] = {{size / 2.0F + 0.3F}, {{-2, -2}}, {{size.x, -2}}, {size}, {{-2, size.y}}};
    return place_shadow(all, {}, form, false, {canvas.width, canvas.height, {}}, fan, memory, light);
  }
  fan.clear();
  const Smoothing shadows = slivers.empty() || in_texels ? Smoothing::exact : Smoothing::ramp;
  form == ShadowForm::edges ? place(outline, canvas, light.lamp.box, shadows, memory.edges)
                            : add_fan(outline, fan);
  memory.slivers.clear();
  if (memory.slivers.capacity() < fan.size() + slivers.size())
    memory.slivers.reserve(2 * (fan.size() + slivers.size()));
  for (const Sliver& sliver : fan) place(sliver, canvas, light.lamp.box, memory.slivers);
  for (const Sliver& sliver : slivers) place(sliver, canvas, light.lamp.box, memory.slivers);
  light.edges = memory.edges;
  light.slivers = memory.slivers;
}

}  // namespace

struct FramePreparer::Steps {
  /// Finds the lights and viewers that touch the canvas, and brings their shadows up to date.
  FrameStats cast_shadows(Field& field, const Canvas& canvas, const ParallelFor& threads) {
    const Frame& frame = field.frame();
    const bool is_sampled = form == ShadowForm::outlines;
    field.direct.find(canvas.world_area().grown(canvas.pixel), lights);
    const auto lamps = static_cast<std::size_t>(
        std::lower_bound(lights.begin(), lights.end(), frame.lights.size()) - lights.begin());
    if (is_sampled) {
      lights.resize(lamps);
      sampled.match(frame.lights.size(), [&](std::size_t i) {
        return shadow_key(frame.lights[i], frame.settings.shadow_quality, true);
      });
    }
    viewers.update(frame.viewers, is_sampled);
    viewers.find(canvas.world_area().grown(canvas.pixel), seeing);
    const std::size_t built = (is_sampled ? sampled.update(field.world(), lights, threads)
                                          : field.direct.prepare(lights, threads)) +
                              viewers.shadows.update(field.world(), seeing, threads);
    return {lamps, built, lamps + seeing.size() - built};
  }

  PlacedLight place_light(const DirectLight& direct, std::size_t light, const Canvas& canvas,
                          PlacingScratch& scratch) {
    const bool is_sampled = form == ShadowForm::outlines;
    const Shadow& shadow = is_sampled ? sampled[light].shadow : direct.shadow(light);
    const bool soft = is_sampled ? sampled[light].key.soft() : direct.origin(light).radius > 0;
    PlacedLight one = direct.is_sun(light) ? place_sun(direct.origin(light), direct.color(light), canvas)
                                           : place_lamp(direct.lamp(light), height_of(direct.lamp(light)),
                                                        soft, shadow, canvas);
    place_shadow(shadow.outlines, shadow.slivers, form, prepared.layout.texels, canvas, scratch.fan,
                 shadows[light], one);
    return one;
  }

  PlacedLight place_viewer(std::size_t number, const Canvas& canvas, PlacedShadow& memory,
                           PlacingScratch& scratch) {
    const VisibilityQuery& viewer = viewers.queries[number];
    PlacedLight one =
        place_lamp(viewers.lamps[number], viewer.height, false, viewers.shadows[number].shadow, canvas);
    one.lamp.shading = one.lamp.shading.softened(viewer.range_softness);
    one.open = false;
    // As edges, one whose sight does not fade is cut to its range, so that its outline alone is its sight.
    const bool is_cut = form == ShadowForm::edges && viewer.range_softness == 0;
    if (is_cut)
      cut_to_range(one.outlines, {one.range, canvas.pixel / 32, canvas.world_area()}, scratch.in_range);
    place_shadow(is_cut ? scratch.in_range : one.outlines, {}, form, false, canvas, scratch.fan, memory, one);
    return one;
  }

  Result<const PreparedFrame*> prepare(Field& field, const ScreenLayout& layout) {
    const Frame& frame = field.frame();
    DirectLight& direct = field.direct;
    const ParallelFor& threads = field.parallel_for ? field.parallel_for : parallel_for;
    const Canvas& canvas = layout.canvas;
    const FrameStats stats = cast_shadows(field, canvas, threads);
    if (form != ShadowForm::outlines) {
      const Result<PlacedGlow> glow = field.glow.place(direct, canvas, threads);
      if (!glow) return glow.error();
      prepared.glow = glow.value();
      FaceSources sources{direct, &viewers};
      if (has_glow(field.world(), frame.settings)) {
        sources.glow = [&field, &threads](std::span<const Vec> points, std::span<Color> out) {
          field.glow.at(field.direct, points, GlowReading::as_drawn, out, threads);
        };
      }
      prepared.faces = field.faces.place(sources, canvas, threads);
    }

    prepared.layout = layout;
    placed.resize(lights.size() + seeing.size());
    grow(shadows, direct.count() + frame.viewers.size());
    grow(scratches, task_count(threads, placed.size()));
    for_each_item(threads, placed.size(), [&](std::size_t i, std::size_t task) {
      const std::size_t number = i < lights.size() ? lights[i] : seeing[i - lights.size()];
      placed[i] = i < lights.size()
                      ? place_light(direct, number, canvas, scratches[task])
                      : place_viewer(number, canvas, shadows[direct.count() + number], scratches[task]);
    });
    if (form != ShadowForm::outlines) {
      masks.add(direct, canvas, lights, std::span(placed).first(lights.size()), threads);
      prepared.zones = zones.paint(field.zones, frame.settings.ambient, canvas);
    }
    prepared.explored.fill(frame.viewers.empty() ? nullptr : frame.explored, canvas);
    prepared.settings = frame.settings;
    prepared.lights = std::span(placed).first(lights.size());
    prepared.viewers = std::span(placed).subspan(lights.size());
    prepared.has_viewers = !frame.viewers.empty();
    prepared.threads = &threads;
    prepared.stats = stats;
    prepared.face_work = field.faces.work();
    prepared.mask_work = masks.work();
    return &prepared;
  }

  ShadowForm form{};
  ParallelFor parallel_for;
  ShadowCache sampled;  // For ShadowForm::outlines, in place of the field's shadows.
  Viewers viewers;
  std::vector<std::size_t> lights;  // The numbers of those that touch the canvas,
  std::vector<std::size_t> seeing;  // and of those viewers.
  std::vector<PlacedLight> placed;
  std::vector<PlacedShadow> shadows;  // For each light of the frame, and then each viewer.
  std::vector<PlacingScratch> scratches;
  Masks masks;
  ZonePainter zones;
  PreparedFrame prepared;
};

Result<FieldSource> source_of(LightField& field) {
  const Result<Field*> held = Field::of(field);
  if (!held) return held.error();
  return FieldSource{&held.value()->world(), &held.value()->frame()};
}

FramePreparer::FramePreparer(ShadowForm form, ParallelFor parallel_for) : steps_(std::make_unique<Steps>()) {
  steps_->form = form;
  steps_->parallel_for = std::move(parallel_for);
}
FramePreparer::~FramePreparer() = default;

Result<const PreparedFrame*> FramePreparer::prepare(LightField& field, const ScreenLayout& layout) {
  return steps_->prepare(*Field::of(field).value(), layout);
}

FrameStats FramePreparer::stats() const { return steps_->prepared.stats; }

}  // namespace sightline::detail::lighting
