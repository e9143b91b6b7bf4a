// Glow is added to the sums of the lights. It has no direction, so a normal map does not change it.
flat in mat3 v_sides;  // See glow.vert.
flat in vec3 v_lengths;
flat in vec4 v_box;
flat in mat3 v_colors;

uniform int u_mark;  // The alpha, which tells what a pixel has been drawn for.

out vec4 o_sums;

// Neighbours overlap by this much of a pixel, so that rounding leaves no gap.
const float overlap = 1.0 / 512.0;

void main() {
  vec4 in_box = vec4(gl_FragCoord.xy - v_box.xy, v_box.zw - gl_FragCoord.xy);
  vec3 depths = v_sides * vec3(in_box.xy, 1.0);
  if (any(lessThan(depths, vec3(-overlap))) || any(lessThan(in_box, vec4(-overlap)))) discard;
  vec3 weights = max(depths, 1e-9) * v_lengths;
  o_sums = vec4(max(v_colors * weights / dot(weights, vec3(1.0)), 0.0), float(u_mark));
}
