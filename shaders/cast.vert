#include "tables.glsl"
// One instance for each light that has a table of casters. src/gl/passes/add_lights.cpp writes the attributes.
layout(location = 0) in vec4 a_box;  // On the target.
layout(location = 1) in vec4 a_table;  // The canvas's corner from its centre, and its first texel.
// The lamp, as in lamp.glsl.
layout(location = 2) in vec4 a_ahead;
layout(location = 3) in vec4 a_aside;
layout(location = 4) in vec4 a_color;
layout(location = 5) in vec4 a_place;
layout(location = 6) in vec4 a_shading;

uniform vec4 u_target;  // Its width and height.

// casters.glsl describes these.
flat out vec4 v_light;
flat out vec4 v_grid;
flat out ivec4 v_table;
flat out vec3 v_corner;
flat out uvec4 v_shining_0;
flat out uvec4 v_shining_1;

flat out vec4 v_ahead;
flat out vec4 v_aside;
flat out vec4 v_color;
flat out vec4 v_place;
flat out vec4 v_shading;

void main() {
  gl_Position = vec4(corner_of(a_box.xyzy, a_box.xwzw, gl_VertexID) / u_target.xy * 2.0 - 1.0, 0.0, 1.0);
  int table = int(a_table.z);
  ivec4 layout_of = ivec4(words_at(table + 2));
  v_light = floats_at(table);
  v_grid = floats_at(table + 1);
  v_table = ivec4(layout_of.xy, table, layout_of.z + 2 * layout_of.w);
  v_shining_0 = words_at(table + 3);
  v_shining_1 = words_at(table + 4);
  v_corner = vec3(a_table.xy, 1.0 / count_of(v_shining_0, v_shining_1));
  v_ahead = a_ahead;
  v_aside = a_aside;
  v_color = a_color;
  v_place = a_place;
  v_shading = a_shading;
}
