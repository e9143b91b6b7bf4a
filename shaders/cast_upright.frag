#include "tables.glsl"
#include "lamp.glsl"
#include "casters.glsl"
#include "zones.glsl"
// A light on the raised pixels of the screen, through its casters.
uniform highp usampler2D u_feet;  // As feet.frag writes it.

out vec4 o_light;

void main() {
  uvec4 words = texelFetch(u_feet, ivec2(gl_FragCoord.xy), 0);
  vec3 foot = uintBitsToFloat(words.xyz);
  vec3 light = unshadowed(foot.xy).rgb * (float(words.w & 0xffffu) / 65535.0);
  vec3 point = vec3(in_table(foot.xy), u_view.x + abs(foot.z));
  if (light == vec3(0.0)) discard;
  light *= dimming_at(foot.xy, one_layer(point.z));
  // The blur stays within the hair by which the point is clear of its own wall.
  float past_flat;
  o_light = vec4(light * passed_to(point, 0.25 * length(u_canvas_to_world[0]), true, past_flat), 0.0);
  vec3 normal = u_has_normals ? normal_at(gl_FragCoord.xy) : vec3(0.0);
  if (normal.z <= 0.0) return;
  // What faces the camera keeps its light. The rest gains or loses by how it turns toward the light.
  vec3 way = way_to_light(point);
  way = vec3(dot(way.xy, normalize(u_canvas_to_world[0])), dot(way.xy, normalize(u_canvas_to_world[1])), way.z);
  vec3 toward = (foot.z < 0.0 ? vec3(way.x, -way.y, way.z) : way.xzy) / max(length(way), 1e-18);
  o_light.rgb *= max(1.0 + dot(normalize(normal) - vec3(0.0, 0.0, 1.0), toward), 0.0);
}
