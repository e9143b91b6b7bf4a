// What zones make of the ambient, the lights and the haze. It needs tables.glsl.
//
// Zones may hold only at some heights, so a pixel is given as `layers`, as lids.frag writes them: a height and the part
// of the pixel that is at it, twice over. The rest of the pixel is on the floor.

uniform vec4 u_ambient;
uniform vec4 u_haze;
uniform int u_ambient_zones;  // Each is a table of outlines.
uniform int u_light_zones;
uniform int u_haze_zones;
uniform bool u_has_lids;
uniform highp usampler2D u_lids;

vec4 layers_at(ivec2 pixel) { return u_has_lids ? uintBitsToFloat(texelFetch(u_lids, pixel, 0)) : vec4(0.0); }
vec4 one_layer(float height) { return vec4(height, 1.0, 0.0, 0.0); }

// How far a point of the canvas is inside an outline, in the world's units. It is negative outside.
float depth_within(int item, vec2 point) {
  vec2 pixel = vec2(length(u_canvas_to_world[0]), length(u_canvas_to_world[1]));
  float squared = 1e37;
  float side = -1.0;
  for (int i = item + 2, end = end_of_edges(item); i < end; ++i) {
    vec4 edge = (floats_at(i) - point.xyxy) * pixel.xyxy;
    if (crosses_row(edge) && crossing_of(edge) < 0.0) side = -side;
    vec2 along = edge.zw - edge.xy;
    vec2 nearest = edge.xy + along * saturate(-dot(edge.xy, along) / max(dot(along, along), 1e-30));
    squared = min(squared, dot(nearest, nearest));
  }
  return side * sqrt(squared);
}

// What the zones add to the value outside them. The same sums are in src/lighting/zones/zone_kernel.inl.
vec3 change_by_zones(int table, vec2 point, vec4 layers) {
  vec3 heights = vec3(layers.xz, u_view.x);
  vec3 parts = vec3(layers.yw, 1.0 - layers.y - layers.w);
  vec3 change = vec3(0.0);
  float cover = 0.0;
  for (int entry = outlines_at(table, point); entry != empty_cell;) {
    int item = next_item(table, entry);
    vec4 zone = floats_at(item);  // With its fade.
    vec2 levels = floats_at(item + 1).yz;
    float weight = saturate((depth_within(item, point) - zone.w / 2.0) / max(zone.w, wide_pixel()) + 0.5);
    weight *= saturate(dot(parts, step(levels.x, heights) - step(levels.y, heights)));
    // A sharp zone takes a pixel's bare part first, so that two that touch leave no seam.
    if (zone.w > 0.0 && weight > 0.0) cover = 1.0;
    change = change * min((1.0 - weight) / max(cover, 1e-6), 1.0) + zone.rgb * weight;
    cover = min(cover + weight, 1.0);
  }
  return change;
}

vec3 ambient_at(vec2 point, vec4 layers) { return u_ambient.rgb + change_by_zones(u_ambient_zones, point, layers); }
vec3 dimming_at(vec2 point, vec4 layers) { return max(1.0 + change_by_zones(u_light_zones, point, layers), 0.0); }
vec3 haze_at(vec2 point, vec4 layers) { return max(u_haze.rgb + change_by_zones(u_haze_zones, point, layers), 0.0); }
