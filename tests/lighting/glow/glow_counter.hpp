// The glow step alone, for tests that count its work.
#pragma once

#include "lighting/glow/glow.hpp"
#include "lighting/stage.hpp"

namespace sightline::testing {

class GlowCounter {
 public:
  using Work = detail::lighting::GlowWork;
  using Reading = detail::lighting::GlowReading;

  explicit GlowCounter(std::size_t most_bytes = detail::lighting::most_glow_bytes) : glow_(most_bytes) {}

  /// Starts a frame, and works out 640 by 480 of the world.
  Result<void> place(const Stage& stage, glm::vec2 corner) {
    start(stage);
    const auto placed = glow_.place(direct_, {640, 480, {.from = detail::widen(corner)}}, {});
    return placed ? Result<void>() : placed.error();
  }
  Work work_of(const Stage& stage, glm::vec2 corner = {-320, -240}) {
    place(stage, corner).value();
    return take_work();
  }

  void start(const Stage& stage) {
    frame_ = stage.frame();
    direct_.update(stage.world, frame_);
    if (stage.lights != lights_ || stage.settings != settings_) glow_.relight();
    lights_ = stage.lights;
    settings_ = stage.settings;
  }
  Color at(glm::vec2 point, Reading reading) {
    const detail::Vec wide = detail::widen(point);
    Color found(0);
    glow_.at(direct_, {&wide, 1}, reading, {&found, 1}, {}).value();
    return found;
  }
  /// Since the last time that it was taken.
  Work take_work() {
    const Work before = std::exchange(taken_, glow_.work());
    return {taken_.eyes - before.eyes, taken_.sums - before.sums};
  }
  std::size_t bytes() const { return glow_.bytes(); }

 private:
  Frame frame_;
  std::vector<Light> lights_;
  LightingSettings settings_;
  detail::lighting::DirectLight direct_;
  detail::lighting::Glow glow_;
  Work taken_;
};

}  // namespace sightline::testing
