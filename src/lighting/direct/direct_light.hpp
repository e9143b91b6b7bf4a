// The light that comes straight from lamps and suns. Everything but the kernels that fill a canvas asks for
// it here: glow, wall faces, sprites and the meter.
#pragma once

#include <utility>

#include "lighting/lamps/point_lights.hpp"
#include "lighting/math/box_grid.hpp"

namespace sightline::detail::lighting {

/// Lights are numbered as the frame lists them: the lamps, and then the suns.
class DirectLight {
 public:
  /// Scratch memory for one thread.
  using Scratch = PointLights;

  /// Starts a frame, which must be valid and last until the next call. `same_lamps` promises that its lamps
  /// differ from the last frame's in nothing but colour and intensity.
  void update(const World& world, const Frame& frame, bool same_lamps = false);

  const World& world() const { return *world_; }
  const Frame& frame() const { return *frame_; }
  std::size_t count() const { return frame_->lights.size() + frame_->suns.size(); }
  bool is_sun(std::size_t light) const { return light >= frame_->lights.size(); }
  const Light& lamp(std::size_t light) const { return frame_->lights[light]; }
  const SunLight& sun(std::size_t light) const { return frame_->suns[light - frame_->lights.size()]; }
  /// Times the intensity.
  Color color(std::size_t light) const {
    return is_sun(light) ? sun(light).color * sun(light).intensity
                         : lamp(light).color * lamp(light).intensity;
  }

  /// Replaces `out` with the lights that shine and may reach the area, in order. Any thread may ask.
  void find(const Bounds& area, std::vector<std::size_t>& out) const;
  /// Brings these lights up to date with the world. Returns how many shadows had to be built.
  std::size_t prepare(std::span<const std::size_t> lights, const ParallelFor& parallel_for);

  // The rest are for lights that have been prepared since the last update or edit. Any thread may ask.

  /// A number above 0 that no other light has had. It changes with all that `shine` depends on: the light
  /// itself, but for its colour and intensity, and the shapes in its reach.
  std::uint64_t version(std::size_t light) const { return kept_[light].version; }
  /// Where a lamp reaches among flat shapes.
  const CachedShadow& shadow(std::size_t light) const { return shadows_[light]; }
  /// Sets each of `out` to the part of the light, in each channel, that reaches that one of the spots: all of
  /// the formula but `color`. It is the mean over a square pixel of the given size, or the value at the very
  /// point if that is 0. Spots that follow each other should lie near each other.
  void shine(std::size_t light, std::span<const Spot> spots, double pixel, std::span<Color> out,
             Scratch& scratch) const;

  ShadowCache& shadows() { return shadows_; }

 private:
  /// What a light's version stands for.
  struct Kept {
    Light lamp;
    SunLight sun;
    bool is_sun = false;
    ShadowQuality quality = ShadowQuality::hard;
    Revision revision;
    std::uint64_t update = 0;  // The latest in which the light was compared with this.
    std::uint64_t version = 0;
  };

  /// Returns whether the light, or the world in its reach, differs from what is kept.
  bool has_changed(std::size_t light);

  const World* world_ = nullptr;
  const Frame* frame_ = nullptr;
  ShadowQuality quality_ = ShadowQuality::hard;
  std::uint64_t updates_ = 0;
  std::uint64_t versions_ = 0;
  BoxGrid reaches_;  // Of the lamps.
  ShadowCache shadows_;
  std::vector<Kept> kept_;
  std::vector<std::size_t> lamps_;
};

}  // namespace sightline::detail::lighting
