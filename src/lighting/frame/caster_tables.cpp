#include "lighting/frame/caster_tables.hpp"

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

std::size_t CasterTables::update(const DirectLight& direct, std::span<const std::size_t> lights,
                                 const Canvas& canvas, bool has_floor, std::optional<Interval> raised,
                                 const ParallelFor& parallel_for) {
  if (std::exchange(identity_, direct.identity()) != direct.identity()) {
    for (Kept& kept : kept_) kept.light_version = 0;
  }
  // However far out the view is, doubles must tell the ends of a pixel apart.
  const double pixel = power_of_two_above(std::max(canvas.pixel, length(canvas.world_area().min) * 0x1p-40));
  const Receivers view{area_around(canvas, pixel), pixel, has_floor, raised};
  stale_.clear();
  std::size_t lamps = 0;
  for (std::size_t light : lights) {
    Receivers receivers = view;
    if (!direct.is_sun(light)) {
      // A lamp no larger than the view is served wherever it reaches, so that its table outlasts scrolling.
      const Bounds reach = reach_of(direct.lamp(light)).grown(view.pixel);
      receivers.area =
          reach.radius() <= view.area.radius() ? reach : cropped(reach, view.area).grown(view.pixel);
    }
    grow(kept_, direct.id(light) + 1);
    Kept& kept = kept_[direct.id(light)];
    if (kept.light_version == direct.version(light) && kept.receivers == receivers) continue;
    kept.light_version = direct.version(light);
    kept.receivers = receivers;
    kept.table.id = first_id + direct.id(light);
    ++kept.table.version;
    stale_.push_back(light);
    lamps += direct.is_sun(light) ? 0 : 1;
  }
  grow(binners_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    // The suns come first, as they take longest.
    const std::size_t light = stale_[stale_.size() - 1 - i];
    Kept& kept = kept_[direct.id(light)];
    // Casters among which none is raised leave out the flat ones too.
    const Casters* const known = direct.may_be_masked(light) ? direct.casters(light) : nullptr;
    binners_[task].bin(direct.world(), direct.origin(light), known, kept.receivers, kept.table.texels);
  });
  return lamps;
}

std::size_t CasterTables::work() const {
  std::size_t sum = 0;
  for (const CasterBinner& binner : binners_) sum += binner.work();
  return sum;
}

}  // namespace sightline::detail::lighting
