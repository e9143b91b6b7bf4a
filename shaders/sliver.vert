#include "tables.glsl"
// One instance for each sliver, which this carries from its table onto the canvas. See
// src/lighting/tables/sliver_table.hpp.
layout(location = 0) in vec4 a_sliver;  // Its first texel, and its lamp's number.

// 256 to a row. Each is as in lamp.glsl; then its box on the canvas; and then where its table's centre is there.
uniform sampler2D u_lamps;

flat out vec4 v_first;
flat out vec4 v_second;
flat out vec3 v_end;
flat out vec4 v_along;
flat out vec4 v_value;
flat out vec4 v_rest;
flat out vec4 v_ahead;
flat out vec4 v_aside;
flat out vec4 v_color;
flat out vec4 v_place;
flat out vec4 v_shading;

vec4 lamp_texel(int texel) {
  int lamp = int(a_sliver.y);
  return texelFetch(u_lamps, ivec2(lamp % 256 * 7 + texel, lamp / 256), 0);
}

vec2 left_of(vec2 way) { return vec2(-way.y, way.x); }

// The point that is so far along the sliver, and just outside one of its sides.
vec2 beside(vec3 side, float along) {
  const float margin = 0.8;  // Over half a pixel's diagonal.
  vec2 point = left_of(side.xy) * (v_along.z - along) - left_of(v_along.xy) * (side.z + margin);
  return point / dot(left_of(v_along.xy), side.xy);
}

// A corner of a triangle strip round the part of the sliver that is in the box, smooth edges included. Nothing is
// drawn much past the longer side, so a sharp tip cannot reach through a wall.
vec2 corner_around(vec4 box, float longer_side) {
  vec2 origin = vec2(v_first.w, v_second.w);
  float middle = dot(v_along.xy, (box.xy + box.zw) / 2.0 - origin) + v_along.z;
  float spread = dot(abs(v_along.xy), box.zw - box.xy) / 2.0;
  float least = max(middle - spread, -0.8);
  float most = max(least, min(middle + spread, longer_side + 0.95));
  vec4 near = vec4(beside(v_first.xyz, least), beside(v_second.xyz, least)) + origin.xyxy;
  vec4 far = vec4(beside(v_first.xyz, most), beside(v_second.xyz, most)) + origin.xyxy;
  // Far outside the canvas, corners would be placed too roughly.
  vec4 outside = max(abs(near - box.xyxy), abs(far - box.xyxy)) - (box.zw - box.xy).xyxy;
  bool is_precise = all(lessThan(outside, vec4(8192.0)));
  return is_precise ? corner_of(near, far, gl_VertexID) : corner_of(box.xyzy, box.xwzw, gl_VertexID);
}

void main() {
  int first = int(a_sliver.x);
  mat2 to_world = mat2(u_canvas_to_world);
  float per_pixel = 1.0 / wide_pixel();
  to_world *= per_pixel;
  vec4 planes[4];
  for (int i = 0; i < 4; ++i) {
    vec4 plane = floats_at(first + i);
    planes[i] = vec4(plane.xy * to_world, plane.z * per_pixel, plane.w);
  }
  vec2 origin = lamp_texel(6).xy + inverse(to_world) * (vec2(planes[0].w, planes[1].w) * per_pixel);
  v_first = vec4(planes[0].xyz, origin.x);
  v_second = vec4(planes[1].xyz, origin.y);
  v_end = planes[2].xyz;
  v_along = planes[3];
  v_value = floats_at(first + 4);
  v_rest = floats_at(first + 5);
  v_ahead = lamp_texel(0);
  v_aside = lamp_texel(1);
  v_color = lamp_texel(2);
  v_place = lamp_texel(3);
  v_shading = lamp_texel(4);
  gl_Position = canvas_to_clip(corner_around(lamp_texel(5), planes[2].w * per_pixel));
}
