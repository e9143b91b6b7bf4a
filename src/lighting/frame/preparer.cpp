// The steps that prepare a frame, in order. Those that work in the world's coordinates come first, and keep
// their results. Then all is placed on the canvas.
#include "lighting/faces/wall_faces.hpp"
#include "lighting/frame/back_end.hpp"
#include "lighting/frame/light_list.hpp"
#include "lighting/frame/veils.hpp"
#include "lighting/frame/viewer_list.hpp"
#include "lighting/frame/zones.hpp"
#include "lighting/glow/glow.hpp"

namespace sightline::detail::lighting {

class FramePreparer::Steps {
 public:
  Steps(ShadowForm form, ParallelFor parallel_for)
      : form_(form), parallel_for_(std::move(parallel_for)), lights_(form), viewers_(form) {}

  Result<const PreparedFrame*> prepare(const World& world, const Frame& frame, const ScreenLayout& layout) {
    const Canvas& canvas = layout.canvas;
    lights_.select(frame.lights, canvas);
    viewers_.select(frame.viewers, canvas);

    FrameStats stats{.lights_drawn = lights_.selected().size()};
    lights_.cast_shadows(world, frame.settings.shadow_quality, parallel_for_, stats);
    viewers_.cast_shadows(world, parallel_for_, stats);

    if (form_ != ShadowForm::outlines) {
      if (auto placed = glow_.place(world, frame, lights_.shadows(), canvas, parallel_for_); !placed)
        return placed.error();
      FaceSources sources{lights_.shadows(), viewers_.lamps(), &viewers_.shadows()};
      if (has_glow(world, frame.settings))
        sources.glow = [this](Vec point) { return glow_.near_floor(point); };
      prepared_.faces = faces_.place(world, frame, sources, canvas, parallel_for_);
      prepared_.face_work = faces_.work();
    }
    prepared_.layout = layout;
    prepared_.settings = frame.settings;
    prepared_.lights = lights_.place(canvas, parallel_for_);
    if (form_ != ShadowForm::outlines) {
      prepared_.lights = veils_.add(world, frame, canvas, form_, lights_, prepared_.lights, parallel_for_);
      prepared_.veil_tiles = veils_.tiles_worked();
      prepared_.zones = zones_.paint(frame.zones, frame.settings.ambient, canvas);
    }
    prepared_.glow = glow_.placed();
    prepared_.has_viewers = !frame.viewers.empty();
    prepared_.viewers = viewers_.place(canvas, parallel_for_);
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
  Veils veils_;
  ZonePainter zones_;
  Glow glow_;
  WallFaces faces_;
  PreparedFrame prepared_;
};

FramePreparer::FramePreparer(ShadowForm form, ParallelFor parallel_for)
    : steps_(std::make_unique<Steps>(form, std::move(parallel_for))) {}
FramePreparer::~FramePreparer() = default;

Result<const PreparedFrame*> FramePreparer::prepare(const World& world, const Frame& frame,
                                                    const ScreenLayout& layout) {
  return steps_->prepare(world, frame, layout);
}

FrameStats FramePreparer::stats() const { return steps_->stats(); }

}  // namespace sightline::detail::lighting
