// What a piece of a wall face gives a pixel. src/lighting/faces/placed_face.hpp describes the numbers, and
// face_formula.inl beside it does the same sums.
flat in vec2 v_origin;
flat in mat3x4 v_sides;
flat in vec4 v_inward;  // With the apex's depth.
flat in vec4 v_along;   // With the feather.
flat in vec4 v_feet;    // The first and the last, the run's end, and the most blur.
flat in vec4 v_run;     // The column and row of its first entry, the depth in cells, and 1 for a fan.

uniform sampler2D u_table;
uniform int u_table_width;
uniform sampler2D u_sums;
uniform bool u_memory;  // Whether the table holds what is known, in place of light and sight.

out vec4 o_light;

vec4 entry(int number) {
  int place = int(v_run.x) + number;
  return texelFetch(u_table, ivec2(place % u_table_width, int(v_run.y) + place / u_table_width), 0);
}

vec4 sum_to(float place) {
  vec4 before = entry(int(place));
  return before + (entry(int(place) + 1) - before) * fract(place);
}

void main() {
  vec3 p = vec3(gl_FragCoord.xy - v_origin, 1.0);
  vec4 sides = clamp(v_sides * p, 0.0, 1.0);
  float weight = min(min(sides.y, sides.z), sides.w);
  if (min(weight, sides.x) <= 0.0) discard;
  float depth = dot(v_inward.xyz, p);
  float along = dot(v_along.xyz, p);
  if (v_run.w > 0.0) {
    depth = length(vec2(depth, along));
    weight *= smoothstep(0.0, 1.0, 1.0 - abs(along) * v_along.w / max(depth, 1e-18));
  }
  depth = max(depth, 0.0) + v_inward.w;
  float foot = clamp(along, v_feet.x, v_feet.y);
  float blur = clamp(depth * v_run.z, 0.5, v_feet.w);
  float low = max(foot - blur, 0.0);
  float high = min(foot + blur, v_feet.z);
  o_light = (sum_to(high) - sum_to(low)) * (weight * smoothstep(0.0, 1.0, 1.0 - depth) / (high - low));
  if (u_memory) return;

  if (u_has_normals) {
    o_light.rgb *= relief(u_canvas_to_screen * vec3(gl_FragCoord.xy, 1.0),
                          normalize(u_canvas_to_screen * vec3(-v_inward.xy * v_run.z, 0.0)));
  }
  // A pixel that the face cuts already has the floor's part, and gains only the rest.
  vec4 own = max(texelFetch(u_sums, ivec2(gl_FragCoord.xy), 0), 0.0);
  if (u_has_viewers) own.rgb *= min(o_light.a, own.a + o_light.a * sides.x);
  o_light = min(o_light, own + o_light * sides.x);
}
