#include "tables.glsl"
// The lids that each pixel of the canvas shows: the highest's height and the part of the pixel that it has, and
// then the same for all the rest together.
uniform int u_lids;  // A table of outlines.

out uvec4 o_layers;

// The area to the left of an edge within the square from 0 to 1, with the sign of its way down.
float area_beside(vec4 edge) {
  vec2 ys = clamp(edge.yw, 0.0, 1.0);
  if (ys.x == ys.y) return 0.0;
  vec2 xs = edge.x + (edge.z - edge.x) * ((ys - edge.y) / (edge.w - edge.y));
  float low = min(xs.x, xs.y);
  float high = max(xs.x, xs.y);
  vec2 within = clamp(vec2(low, high), 0.0, 1.0);
  float middle = (within.x + within.y) / 2.0;
  float mean = low >= 1.0 || high - low < 1e-4
                   ? middle
                   : ((within.y - within.x) * middle + high - max(min(high, 1.0), low)) / (high - low);
  return mean * (ys.y - ys.x);
}

void main() {
  vec2 corner = floor(gl_FragCoord.xy);
  vec4 layers = vec4(0.0);
  for (int entry = outlines_at(u_lids, corner); entry != empty_cell && layers.y + layers.w < 0.999;) {
    int item = next_item(u_lids, entry);
    float area = 0.0;
    for (int i = item + 2, end = end_of_edges(item); i < end; ++i) area += area_beside(floats_at(i) - corner.xyxy);
    float part = min(abs(area), 1.0 - layers.y - layers.w);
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
