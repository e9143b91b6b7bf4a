#include "tables.glsl"
#include "lamp.glsl"
// A sliver's part of its lamp's light, which may be negative. See src/lighting/shadows/sliver.hpp.
flat in vec4 v_first;   // Planes, with the sliver's origin in the first two w's.
flat in vec4 v_second;
flat in vec3 v_end;
flat in vec4 v_along;  // With the step.
flat in vec4 v_value;  // The first four terms.
flat in vec4 v_rest;   // The last two, and the step's mix.

out vec4 o_sums;

const float past_pixel = 0.75;  // From its centre.

// The same line with a unit normal, around this pixel's centre. One that misses the pixel is brought closer.
vec3 around_pixel(vec3 plane, vec3 centre) {
  vec3 moved = vec3(plane.xy, dot(plane, centre)) / length(plane.xy);
  return vec3(moved.xy, clamp(moved.z, -past_pixel, past_pixel));
}

// These work on four points, or on the four segments between them, at once. Column 0 holds x, and column 1 y.
vec4 heights(vec3 plane, mat2x4 points) { return points * plane.xy + plane.z; }
mat2x4 between(mat2x4 from, mat2x4 to, vec4 t) { return mat2x4(mix(from[0], to[0], t), mix(from[1], to[1], t)); }
mat2x4 next(mat2x4 points) { return mat2x4(points[0].yzwx, points[1].yzwx); }
mat2x4 pressed_inside(vec3 plane, mat2x4 points) {
  return points - outerProduct(min(heights(plane, points), 0.0), plane.xy);
}
// Along a segment, the distance from some line runs from a at one end to b at the other. This is the part of
// the way along at which the segment crosses the line, if a and b differ in sign.
vec4 crossing(vec4 a, vec4 b) { return abs(a) / max(abs(a) + abs(b), 1e-12); }
// The mean of that distance over the whole segment, counting it as 0 wherever it is negative.
vec4 mean_above(vec4 a, vec4 b) {
  vec4 sum = max(a, 0.0) + max(b, 0.0);
  return 0.5 * sum * sum / max(abs(a) + abs(b), 1e-12);
}

// The covered area is found by Green's theorem, which turns an area into a sum over the segments of its
// outline. This gives that sum for four segments. Each adds the width of the triangle that lies to one side
// of it, times how far it advances along the sliver. What lies behind the apex is cut off first.
float swept(mat2x4 from, mat2x4 to, vec3 first, vec3 second, vec3 along) {
  vec4 start = heights(along, from);
  vec4 stop = heights(along, to);
  vec4 at_apex = crossing(start, stop);
  mat2x4 a = between(from, to, at_apex * step(start, vec4(0.0)));
  mat2x4 b = between(to, from, (1.0 - at_apex) * step(stop, vec4(0.0)));
  vec2 aside = vec2(-along.y, along.x);
  vec4 width = mean_above(heights(first, a), heights(first, b)) / dot(first.xy, aside) +
               mean_above(heights(-second, a), heights(-second, b)) / dot(second.xy, aside);
  return dot(width, max(start, 0.0) - max(stop, 0.0));
}

// The exact part of the pixel that the triangle covers, between this side and the second.
float cover(vec3 side, vec3 centre) {
  vec3 first = around_pixel(side, centre);
  vec3 second = around_pixel(v_second.xyz, centre);
  vec3 end = around_pixel(v_end, centre);
  float least = min(min(first.z, second.z), end.z);
  if (abs(least) == past_pixel) return step(0.0, least);
  vec3 along = around_pixel(v_along.xyz, centre);
  // The pixel's outline, with whatever is past the end pressed onto it.
  mat2x4 corners = mat2x4(-0.5, 0.5, 0.5, -0.5, -0.5, -0.5, 0.5, 0.5);
  vec4 inside = heights(end, corners);
  mat2x4 bends = pressed_inside(end, between(corners, next(corners), crossing(inside, inside.yzwx)));
  corners = pressed_inside(end, corners);
  return swept(corners, bends, first, second, along) + swept(bends, next(corners), first, second, along);
}

float share() {
  vec3 centre = vec3(gl_FragCoord.xy - vec2(v_first.w, v_second.w), 1.0);
  float covered = cover(v_first.xyz, centre);
  if (covered < 1e-5) discard;
  float first = dot(v_first.xyz, centre);
  float width = max(first + dot(v_second.xyz, centre), 1e-6);
  float lean = saturate((first - 0.5) / width) + saturate((first + 0.5) / width) - 1.0;
  vec3 pairs = vec3(v_value.xz, v_rest.x) + lean * vec3(v_value.yw, v_rest.y);
  float value = covered * (pairs.x + lean * lean * (pairs.y + lean * lean * pairs.z));
  if (v_along.w == 0.0) return value;
  return value + v_along.w * cover(v_rest.z * v_first.xyz - v_rest.w * v_second.xyz, centre);
}

void main() {
  o_sums = unshadowed(gl_FragCoord.xy) * share();
  o_sums.rgb *= relief_of_lamp(gl_FragCoord.xy);
}
