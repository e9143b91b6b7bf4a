// One instance for each sliver. src/render/gl_instances.cpp writes the attributes and the lamps.
layout(location = 0) in vec4 a_first_corners;
layout(location = 1) in vec4 a_last_corners;
layout(location = 2) in vec4 a_first;
layout(location = 3) in vec4 a_second;
layout(location = 4) in vec4 a_end;  // With the lamp's number.
layout(location = 5) in vec4 a_along;
layout(location = 6) in vec4 a_value;

uniform sampler2D u_lamps;  // Five texels for each, and 256 to a row.

flat out vec4 v_first;
flat out vec4 v_second;
flat out vec3 v_end;
flat out vec3 v_along;
flat out vec4 v_value;
flat out vec4 v_ahead;
flat out vec4 v_aside;
flat out vec4 v_color;
flat out vec4 v_shape;
flat out vec4 v_place;

void main() {
  gl_Position = canvas_to_clip(corner_of(a_first_corners, a_last_corners, gl_VertexID));
  v_first = a_first;
  v_second = a_second;
  v_end = a_end.xyz;
  v_along = a_along.xyz;
  v_value = a_value;

  ivec2 lamp = ivec2(int(a_end.w) % 256 * 5, int(a_end.w) / 256);
  v_ahead = texelFetch(u_lamps, lamp, 0);
  v_aside = texelFetch(u_lamps, lamp + ivec2(1, 0), 0);
  v_color = texelFetch(u_lamps, lamp + ivec2(2, 0), 0);
  v_shape = texelFetch(u_lamps, lamp + ivec2(3, 0), 0);
  v_place = texelFetch(u_lamps, lamp + ivec2(4, 0), 0);
}
