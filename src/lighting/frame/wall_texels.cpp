#include "lighting/frame/wall_texels.hpp"

#include "geometry/sort.hpp"
#include "lighting/fog/explored_window.hpp"

namespace sightline::detail::lighting {

/// `reach` is how far a texel is shown from its centre on each axis, in texels.
void WallTexels::add_wall(Field& field, const Line& line, const Canvas& canvas, double reach) {
  constexpr double longest_strip = 2;
  constexpr float in_sight = 2;  // Better than any memory.
  const Vec start = canvas.from_world(line.from);
  const Vec end = canvas.from_world(line.to);
  const Interval shown = canvas.area().grown(2).clip(start, end);
  if (shown.empty() || start == end) return;
  // A wall that lies on the grid cuts no texel, whatever the rounding. Any more slack would show as a level.
  const double slack = std::clamp(float_step_in(canvas.world_area()) / canvas.pixel, 0.0005, 0.004);
  const Bounds touched = between(start, end).grown(reach - slack);
  const auto has_no_centre = [](double low, double high) { return std::ceil(low - 0.5) > high - 0.5; };
  if (has_no_centre(touched.min.x, touched.max.x) || has_no_centre(touched.min.y, touched.max.y)) return;
  const Vec corner =
      Vec{std::copysign(1.0, end.x - start.x), std::copysign(1.0, end.y - start.y)} * (reach - slack);
  const int count = static_cast<int>(length(end - start) * shown.size() / longest_strip) + 1;
  const auto at = [&](double number) { return mix(start, end, shown.at(number / count)); };
  const Vec left = unit(left_of(line.to - line.from));
  const Sight& sight = field.sight();
  const ExploredMap* const explored = field.frame().explored;
  const auto beside = [&](double number, int side) {
    const Vec place = canvas.to_world(at(number));
    const double hair = std::max(canvas.pixel / 256, 8 * float_step_at(place));
    return narrow(kept_in_world(place + left * (side * hair)));
  };
  const auto is_seen = [&](double number) { return sight.at(beside(number, -line.solid_side)).seen > 0; };
  const double margin = reach * count / (length(end - start) * shown.size());
  const auto least_known = [&](double number) {
    float least = in_sight;
    for (const int side : {1, -1}) {
      if (side == line.solid_side) continue;
      const glm::vec2 point = beside(std::clamp(number, 0.05, count - 0.05), side);
      if (sight.at(point).seen == 0) least = std::min(least, explored ? explored->explored_at(point) : 0);
    }
    return least;
  };
  float last = least_known(0);
  for (int i = 1; i <= count; ++i) {
    const float before = std::exchange(last, least_known(i));
    const float known = std::min(before, last);
    // Next to seen floor a thick solid hides no secret, and a strip would leave a blot on that floor.
    if (known == in_sight || (!line.is_thin && (is_seen(i - 1 - margin) || is_seen(i + margin)))) continue;
    strips_.push_back({known, {at(i - 1), at(i)}, corner});
  }
}

std::span<const GlowTriangle> WallTexels::find(Field& field, const PlacedFaces& faces, const Canvas& canvas,
                                               Color base) {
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
    add_wall(field, {widen(wall.segment.from), widen(wall.segment.to), wall.solid ? wall.winding : 0, true},
             canvas, reach);
  if (faces.has_sight) {
    for (const Face& face : faces.map->faces) add_wall(field, {face.from, face.to, 1, false}, canvas, reach);
  }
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
