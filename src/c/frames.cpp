#include "c/frames.hpp"

#include <atomic>
#include <exception>

namespace sightline::c {
namespace {

/// One round of tasks. An exception must not unwind through the game's threads, so it waits here.
struct TaskRound {
  const std::function<void(std::size_t)>& task;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure{};

  static void run(void* work, int32_t index) noexcept {
    TaskRound& round = *static_cast<TaskRound*>(work);
    try {
      round.task(index);
    } catch (...) {
      if (!round.has_failed.exchange(true)) round.failure = std::current_exception();
    }
  }
};

}  // namespace

const Frame& FrameCopy::read(const sl_frame* given) {
  const sl_frame frame = c::read(given);
  return frame_ = {.lights = read_each(frame.lights, frame.light_count, "lights", lights_),
                   .camera = frame.view != nullptr ? from_c(c::read(frame.view)) : from_c(frame.camera),
                   .settings = from_c(read_optional(frame.settings)),
                   .viewers = read_each(frame.viewers, frame.viewer_count, "viewers", viewers_),
                   .explored = frame.explored.generation != 0 ? &object(frame.explored) : nullptr,
                   .suns = read_each(frame.suns, frame.sun_count, "suns", suns_),
                   .zones = read_each(frame.zones, frame.zone_count, "zones", zones_)};
}

const Frame& frame_of(const sl_frame* given) {
  thread_local FrameCopy copy;
  return copy.read(given);
}

LightField& field_of(sl_field handle) {
  FieldObject& held = object(handle);
  if (held.world.generation == 0) refuse("the field holds no frame: update it first");
  const World& world = object(held.world);
  if (held.explored.generation != 0) object(held.explored);
  if (world.revision() != held.revision) take(held.field.update(world, held.copy.frame()));
  held.revision = world.revision();
  return held.field;
}

ParallelFor parallel_for_of(const sl_threads* given) {
  if (given == nullptr) return {};
  if (given->parallel_for == nullptr) refuse("parallel_for is null");
  return [threads = *given](std::size_t count, const std::function<void(std::size_t)>& task) {
    TaskRound round{task};
    threads.parallel_for(threads.user, static_cast<int32_t>(count), TaskRound::run, &round);
    if (round.failure) std::rethrow_exception(round.failure);
  };
}

}  // namespace sightline::c
