// One instance for each triangle of glow: a GlowTriangle of src/lighting/glow/placed_glow.hpp, as it is.
//
// A driver may round corners to a sixteenth of a pixel, which would carry glow across a wall. So this draws a
// rectangle around the triangle, and glow.frag finds which pixels are inside.
layout(location = 0) in vec4 a_first;  // The x and y of the three corners, and then their three colours.
layout(location = 1) in vec4 a_second;
layout(location = 2) in vec4 a_third;
layout(location = 3) in vec4 a_fourth;

flat out mat3 v_sides;    // Takes a point to its distance inside the side opposite each corner.
flat out vec3 v_lengths;  // Of those sides.
flat out vec4 v_box;
flat out mat3 v_colors;

void main() {
  vec3 xs = vec3(a_first.xz, a_second.x);
  vec3 ys = vec3(a_first.yw, a_second.y);
  v_box = vec4(min(min(a_first.xy, a_first.zw), a_second.xy), max(max(a_first.xy, a_first.zw), a_second.xy));
  v_colors = mat3(a_second.zw, a_third, a_fourth.xyz);

  vec3 side_xs = xs.zxy - xs.yzx;
  vec3 side_ys = ys.zxy - ys.yzx;
  v_lengths = sqrt(side_xs * side_xs + side_ys * side_ys + 1e-20);
  float turn = side_xs.x * side_ys.y - side_ys.x * side_xs.y;
  vec3 normal_xs = -sign(turn) * side_ys / v_lengths;
  vec3 normal_ys = sign(turn) * side_xs / v_lengths;
  v_sides = mat3(normal_xs, normal_ys, -normal_xs * (xs.yzx - v_box.x) - normal_ys * (ys.yzx - v_box.y));

  // The rectangle stands on the longest side.
  float longest = max(max(v_lengths.x, v_lengths.y), v_lengths.z);
  vec3 pick = v_lengths.x == longest ? vec3(1, 0, 0) : v_lengths.y == longest ? vec3(0, 1, 0) : vec3(0, 0, 1);
  vec2 along = vec2(dot(pick, side_xs), dot(pick, side_ys)) / longest;
  vec2 reach = mix(vec2(-0.125), vec2(longest, abs(turn) / longest) + 0.125, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = canvas_to_clip(vec2(dot(pick, xs.yzx), dot(pick, ys.yzx)) +
                               mat2(along, dot(pick, normal_xs), dot(pick, normal_ys)) * reach);
}
