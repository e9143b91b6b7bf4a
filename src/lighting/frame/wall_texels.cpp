#include "lighting/frame/wall_texels.hpp"

#include "geometry/sort.hpp"
#include "lighting/fog/explored_window.hpp"

namespace sightline::detail::lighting {

/// `reach` is how far a texel is shown from its centre on each axis, in texels.
void WallTexels::add_wall(Field& field, const Wall& wall, const Canvas& canvas, double reach) {
  constexpr double longest_strip = 2;
  constexpr float in_sight = 2;  // Better than any memory.
  const Vec start = canvas.from_world(widen(wall.segment.from));
  const Vec end = canvas.from_world(widen(wall.segment.to));
  const Interval shown = canvas.area().grown(2).clip(start, end);
  if (shown.empty() || start == end) return;
  // A wall that lies on the grid cuts no texel, whatever the rounding. Any more slack would show as a level.
  const double slack = std::clamp(float_step_in(canvas.world_area()) / canvas.pixel, 0.0005, 0.004);
  const Vec corner =
      Vec{std::copysign(1.0, end.x - start.x), std::copysign(1.0, end.y - start.y)} * (reach - slack);
  const int count = static_cast<int>(length(end - start) * shown.size() / longest_strip) + 1;
  const auto at = [&](double number) { return mix(start, end, shown.at(number / count)); };
  const Vec left = unit(left_of(step_of(wall.segment)));
  const Sight& sight = field.sight();
  const ExploredMap* const explored = field.frame().explored;
  const auto least_known = [&](double number) {
    const Vec place = canvas.to_world(at(std::clamp(number, 0.05, count - 0.05)));
    const double hair = std::max(canvas.pixel / 256, 8 * float_step_at(place));
    float least = in_sight;
    for (const int side : {1, -1}) {
      if (wall.solid && wall.winding == side) continue;
      const glm::vec2 point = narrow(kept_in_world(place + left * (side * hair)));
      if (sight.at(point).seen == 0) least = std::min(least, explored ? explored->explored_at(point) : 0);
    }
    return least;
  };
  float last = least_known(0);
  for (int i = 1; i <= count; ++i) {
    const float before = std::exchange(last, least_known(i));
    const float known = std::min(before, last);
    if (known != in_sight) strips_.push_back({known, {at(i - 1), at(i)}, corner});
  }
}

std::span<const GlowTriangle> WallTexels::find(Field& field, const Canvas& canvas, Color base) {
  const Frame& frame = field.frame();
  const double reach = frame.settings.texel_filter == TexelFilter::linear ? 1 : 0.5;
  Bounds known = frame.explored != nullptr ? canvas.world_area() : Bounds();
  for (const VisibilityQuery& viewer : frame.viewers)
    known.enclose(around(widen(viewer.eye), range_of(viewer)));
  strips_.clear();
  triangles_.clear();
  if (!known.touches(canvas.world_area())) return {};
  const Bounds area = cropped(known, canvas.world_area()).grown(3 * canvas.pixel);
  for (const Wall& wall : thin_walls_.find(field, area, 1.5 * (0.5 + reach) * canvas.pixel, false))
    add_wall(field, wall, canvas, reach);
  sort_items(strips_.begin(), strips_.end(),
             [](const Strip& a, const Strip& b) { return a.known > b.known; });
  for (const Strip& strip : strips_) {
    const Color fog = memory_of(frame.settings, strip.known) - base;
    // Just the texels that the wall touches. Any more could be behind another wall, where nothing is known.
    const Vec aside = left_of(strip.corner);
    add_strip(strip.ends, aside, {fog, fog}, triangles_);
    for (const auto& [end, past] :
         {std::pair(strip.ends[0], strip.corner * -1.0), {strip.ends[1], strip.corner}})
      triangles_.push_back(triangle_of({{{end - aside, fog}, {end + past, fog}, {end + aside, fog}}}));
  }
  return triangles_;
}

}  // namespace sightline::detail::lighting
