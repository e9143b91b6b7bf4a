#include "tables.glsl"
// The lids that each pixel of the canvas shows: the highest's height and the part of the pixel that it has, and
// then the same for all the rest together.
uniform int u_lid_table;  // A table of outlines.

out uvec4 o_layers;

void main() {
  vec2 corner = floor(gl_FragCoord.xy);
  vec4 layers = vec4(0.0);
  for (int entry = outlines_at(u_lid_table, corner); entry != empty_cell && layers.y + layers.w < 0.999;) {
    int item = next_item(u_lid_table, entry);
    float part = min(part_covered(item, corner), 1.0 - layers.y - layers.w);
    if (part < 0.0005) continue;
    float height = floats_at(item).x;
    if (layers.y == 0.0 || height == layers.x) {
      layers.xy = vec2(height, layers.y + part);
    } else {
      layers.zw = vec2(layers.w > part ? layers.z : height, layers.w + part);
    }
  }
  o_layers = floatBitsToUint(layers);
}
