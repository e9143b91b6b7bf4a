#include "lighting/frame/light_tables.hpp"

namespace sightline::detail::lighting {
namespace {

double power_of_two_above(double value) { return std::ldexp(2.0, std::ilogb(value * (1 - 0x1p-30))); }

/// The canvas's box in the world, grown to a coarse grid so that scrolling seldom changes it.
Bounds area_around(const Canvas& canvas, double pixel) {
  const Bounds shown = canvas.world_area().grown(pixel);
  const double step = power_of_two_above(shown.radius() / 16);
  const Vec low = shown.min * (1 / step);
  const Vec size = shown.size() * (1 / step);
  const Vec corner = Vec{std::floor(low.x), std::floor(low.y)} * step;
  return {corner, corner + Vec{std::ceil(size.x + 1), std::ceil(size.y + 1)} * step};
}

}  // namespace

void LightTables::start(const DirectLight& direct, const Canvas& canvas, bool has_floor,
                        std::optional<Interval> raised) {
  if (std::exchange(identity_, direct.identity()) != direct.identity()) {
    for (Kept& kept : kept_) kept.source_version = 0;
  }
  // However far out the view is, doubles must tell the ends of a pixel apart.
  const double pixel = power_of_two_above(std::max(canvas.pixel, length(canvas.world_area().min) * 0x1p-40));
  view_ = {area_around(canvas, pixel), pixel, direct.frame().settings.floor, has_floor, raised};
  jobs_.clear();
}

/// `lamp` is null for a sun.
bool LightTables::want(const Job& job, std::uint64_t version, const Light* lamp) {
  const bool has_casters = job.shadow == nullptr;
  Receivers receivers = has_casters ? view_ : Receivers{view_.area, view_.pixel};
  if (lamp != nullptr) {
    // A lamp no larger than the view is served wherever it reaches.
    const Bounds reach = reach_of(*lamp).grown(view_.pixel);
    const bool is_small = reach.size().x + reach.size().y <= view_.area.size().x + view_.area.size().y;
    receivers.area = is_small ? reach : cropped(reach, view_.area).grown(view_.pixel);
  }
  grow(kept_, job.kept + 1);
  Kept& kept = kept_[job.kept];
  if (kept.source_version == version && kept.has_casters == has_casters && kept.receivers == receivers)
    return false;
  kept.source_version = version;
  kept.has_casters = has_casters;
  kept.receivers = receivers;
  kept.table.id = first_id + job.kept;
  ++kept.table.version;
  jobs_.push_back(job);
  return true;
}

bool LightTables::want_light(const DirectLight& direct, std::size_t light, bool casters) {
  return want({2 * direct.id(light), light, casters ? nullptr : &direct.shadow(light)}, direct.version(light),
              direct.is_sun(light) ? nullptr : &direct.lamp(light));
}

void LightTables::want_viewer(const Viewers& viewers, std::size_t viewer) {
  const CachedShadow& cached = viewers.shadows[viewer];
  want({2 * viewers.shadows.slot_of(viewer) + 1, 0, &cached.shadow}, cached.version, &viewers.lamps[viewer]);
}

void LightTables::build(const DirectLight& direct, const ParallelFor& parallel_for) {
  grow(scratch_, task_count(parallel_for, jobs_.size()));
  for_each_item(parallel_for, jobs_.size(), [&](std::size_t i, std::size_t task) {
    // The suns were asked for last, and take longest.
    const Job& job = jobs_[jobs_.size() - 1 - i];
    Kept& kept = kept_[job.kept];
    if (job.shadow != nullptr)
      return write_slivers(*job.shadow, kept.receivers.area, scratch_[task].fan, kept.table.texels);
    // Casters among which none is raised leave out the flat ones too.
    const Casters* const known = direct.may_be_masked(job.light) ? direct.casters(job.light) : nullptr;
    scratch_[task].binner.bin(direct.world(), direct.origin(job.light), known, kept.receivers,
                              kept.table.texels);
  });
}

std::size_t LightTables::work() const {
  std::size_t sum = 0;
  for (const Scratch& scratch : scratch_) sum += scratch.binner.work();
  return sum;
}

}  // namespace sightline::detail::lighting
