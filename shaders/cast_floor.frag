#include "tables.glsl"
#include "lamp.glsl"
#include "casters.glsl"
#include "zones.glsl"
// A light on the floor and the lids, through its casters.

out vec4 o_sums;

void main() {
  vec3 light = unshadowed(gl_FragCoord.xy).rgb;
  if (light == vec3(0.0)) discard;
  vec2 point = in_table(gl_FragCoord.xy);
  float blur = 0.57 * narrow_pixel();  // See `pixel_blur`.
  vec2 longer = u_canvas_to_world[length(u_canvas_to_world[0]) > length(u_canvas_to_world[1]) ? 0 : 1];
  if (length(longer) > 1.01 * narrow_pixel()) g_stretch = normalize(longer) * sqrt(0.57 * length(longer) - blur);
  vec4 layers = is_all_flat ? vec4(0.0) : layers_at(ivec2(gl_FragCoord.xy));
  vec3 sum = vec3(0.0);
  // From the highest lid down to the floor. A solid stops the rays from the lower layers under it.
  for (float uncovered = 1.0; uncovered > 0.002; layers = vec4(layers.zw, 0.0, 0.0)) {
    bool is_lid = layers.y > 0.0;
    float part = is_lid ? layers.y : uncovered;
    float past_flat;
    vec3 passed = passed_to(vec3(point, is_lid ? layers.x : u_view.x), blur, is_lid, past_flat);
    if (is_lid) {
      bool is_from_below = way_to_light(layers.xxx).z < 0.0;
      passed = is_from_below ? passed - (uncovered - part) * past_flat : passed * (part / uncovered);
    }
    sum += clamp(passed, 0.0, part < 1.0 ? part * past_flat : 1.0);
    uncovered -= part;
    if (is_all_flat) break;
  }
  o_sums = vec4(light * sum * relief_of_lamp(gl_FragCoord.xy), 0.0);
}
