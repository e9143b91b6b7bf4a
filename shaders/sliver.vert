// One instance for each sliver. src/gl/passes/add_lights.cpp writes the attributes and the lamps.
layout(location = 0) in vec4 a_first_corners;
layout(location = 1) in vec4 a_last_corners;
layout(location = 2) in vec4 a_first;
layout(location = 3) in vec4 a_second;
layout(location = 4) in vec4 a_end;  // With the lamp's number.
layout(location = 5) in vec4 a_along;  // With the step.
layout(location = 6) in vec4 a_value;  // The first four terms.
layout(location = 7) in vec4 a_rest;   // The last two, and the step's mix.

flat out vec4 v_first;
flat out vec4 v_second;
flat out vec3 v_end;
flat out vec4 v_along;
flat out vec4 v_value;
flat out vec4 v_rest;
// The lamp, as in lamp.glsl.
flat out vec4 v_ahead;
flat out vec4 v_aside;
flat out vec4 v_color;
flat out vec4 v_place;
flat out vec4 v_shading;

uniform sampler2D u_lamps;  // 256 to a row.

vec4 lamp_texel(int lamp, int texel) { return texelFetch(u_lamps, ivec2(lamp % 256 * 5 + texel, lamp / 256), 0); }

void main() {
  gl_Position = canvas_to_clip(corner_of(a_first_corners, a_last_corners, gl_VertexID));
  v_first = a_first;
  v_second = a_second;
  v_end = a_end.xyz;
  v_along = a_along;
  v_value = a_value;
  v_rest = a_rest;
  int lamp = int(a_end.w);
  v_ahead = lamp_texel(lamp, 0);
  v_aside = lamp_texel(lamp, 1);
  v_color = lamp_texel(lamp, 2);
  v_place = lamp_texel(lamp, 3);
  v_shading = lamp_texel(lamp, 4);
}
