#include "lighting/lamps/lamp.hpp"

namespace sightline::detail::lighting {

Bounds reach_of(const Light& light) {
  const Vec centre = widen(light.position);
  if (light.cone >= full_turn) return around(centre, light.range);
  const Vec middle = heading(light.direction);
  const Vec half = heading(light.cone / 2.0);
  Bounds bounds{centre, centre};
  bounds.add(centre + rotate(middle, half) * light.range);
  bounds.add(centre + rotate(middle, {half.x, -half.y}) * light.range);
  for (Vec axis : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
    if (dot(axis, middle) >= half.x) bounds.add(centre + axis * light.range);
  }
  return bounds;
}

PlacedLamp place(const Light& light, bool shadow_keeps_to_cone, const Canvas& canvas) {
  const Vec centre = widen(light.position);
  const Vec on_canvas = canvas.from_world(centre);
  const Vec origin = widen(narrow(clamp_between(on_canvas, canvas.area().min, canvas.area().max)));
  // A range far below a pixel would overflow the kernel's squares.
  const double range = std::max<double>(light.range, canvas.pixel * 0x1p-10);
  const Vec ahead = heading(light.direction) * (1 / range);
  // A turned camera makes a box of the box, which may be larger than the one around the circle.
  const Bounds box = canvas.from_world(reach_of(light));
  const Vec half{std::hypot(canvas.from_world.x.x, canvas.from_world.y.x) * range,
                 std::hypot(canvas.from_world.x.y, canvas.from_world.y.y) * range};
  const PixelBox pixels = canvas.pixels_in(cropped(box, {on_canvas - half, on_canvas + half}).grown(1));
  const Shading shading = shading_of(light, range / canvas.pixel, shadow_keeps_to_cone);
  const Color color = light.color * light.intensity;
  const Plane forward = canvas.plane(ahead, centre, origin);
  const Plane aside = canvas.plane(left_of(ahead), centre, origin);
  return {narrow(origin).x, narrow(origin).y, forward, aside, shading, {color.x, color.y, color.z}, pixels};
}

}  // namespace sightline::detail::lighting
