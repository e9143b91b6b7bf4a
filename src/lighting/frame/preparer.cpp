// The steps that prepare a frame, in order. Those that work in the world's coordinates come first, and keep
// their results. Then all is placed on the canvas.
#include "lighting/field/field.hpp"
#include "lighting/frame/back_end.hpp"
#include "lighting/frame/light_list.hpp"
#include "lighting/frame/masks.hpp"
#include "lighting/frame/viewer_list.hpp"
#include "lighting/frame/zones.hpp"

namespace sightline::detail::lighting {

class FramePreparer::Steps {
 public:
  Steps(ShadowForm form, ParallelFor parallel_for)
      : form_(form), parallel_for_(std::move(parallel_for)), lights_(form), viewers_(form) {}

  Result<const PreparedFrame*> prepare(Field& field, const ScreenLayout& layout) {
    const World& world = field.world();
    const Frame& frame = field.frame();
    const ParallelFor& threads = field.parallel_for ? field.parallel_for : parallel_for_;
    prepared_.threads = &threads;
    const Canvas& canvas = layout.canvas;
    lights_.select(field.direct, canvas);
    viewers_.select(frame.viewers, canvas);

    FrameStats stats{.lights_drawn = lights_.selected().size()};
    lights_.cast_shadows(threads, stats);
    viewers_.cast_shadows(world, threads, stats);

    if (form_ != ShadowForm::outlines) {
      const Result<PlacedGlow> glow = field.glow.place(field.direct, canvas, threads);
      if (!glow) return glow.error();
      prepared_.glow = glow.value();
      FaceSources sources{field.direct, viewers_.lamps(), &viewers_.shadows()};
      if (has_glow(world, frame.settings)) {
        sources.glow = [&field, &threads](std::span<const Vec> points, std::span<Color> out) {
          field.glow.at(field.direct, points, GlowReading::as_drawn, out, threads);
        };
      }
      prepared_.faces = field.faces.place(sources, canvas, threads);
      prepared_.face_work = field.faces.work();
    }
    prepared_.layout = layout;
    prepared_.settings = frame.settings;
    prepared_.lights = lights_.place(canvas, threads);
    if (form_ != ShadowForm::outlines) {
      prepared_.lights = masks_.add(field.direct, canvas, form_, lights_, prepared_.lights, threads);
      prepared_.mask_work = masks_.work();
      prepared_.zones = zones_.paint(field.zones, frame.settings.ambient, canvas);
    }
    prepared_.has_viewers = !frame.viewers.empty();
    prepared_.viewers = viewers_.place(canvas, threads);
    prepared_.explored.fill(prepared_.has_viewers ? frame.explored : nullptr, canvas);
    prepared_.stats = stats;
    return &prepared_;
  }

  FrameStats stats() const { return prepared_.stats; }

 private:
  ShadowForm form_;
  ParallelFor parallel_for_;
  LightList lights_;
  ViewerList viewers_;
  Masks masks_;
  ZonePainter zones_;
  PreparedFrame prepared_;
};

Result<FieldSource> source_of(LightField& field) {
  const Result<Field*> held = Field::of(field);
  if (!held) return held.error();
  return FieldSource{&held.value()->world(), &held.value()->frame()};
}

FramePreparer::FramePreparer(ShadowForm form, ParallelFor parallel_for)
    : steps_(std::make_unique<Steps>(form, std::move(parallel_for))) {}
FramePreparer::~FramePreparer() = default;

Result<const PreparedFrame*> FramePreparer::prepare(LightField& field, const ScreenLayout& layout) {
  return steps_->prepare(*Field::of(field).value(), layout);
}

FrameStats FramePreparer::stats() const { return steps_->stats(); }

}  // namespace sightline::detail::lighting
