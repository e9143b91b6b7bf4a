// The floor's light, carried into the solid behind it. See src/lighting/faces/face.hpp.
flat in mat3x4 v_sides;
flat in vec4 v_along;  // With the face's length.
flat in vec4 v_inward;
flat in vec4 v_read;   // A point, and the step from it.
flat in vec4 v_read_range;

uniform sampler2D u_sums;
uniform sampler2D u_flat_sums;  // With no normal map.

out vec4 o_light;

vec4 flat_sums(ivec2 pixel) { return texelFetch(u_flat_sums, within_canvas(pixel), 0); }

void main() {
  vec3 p = vec3(gl_FragCoord.xy, 1.0);
  vec4 sides = v_sides * p;
  float cover = min(min(min(sides.x, sides.y), min(sides.z, sides.w)), 1.0);
  if (cover <= 0.0) discard;
  float along = dot(v_along.xyz, p);
  float depth = length(vec2(along - clamp(along, 0.0, v_along.w), max(dot(v_inward.xyz, p), 0.0)));

  vec2 read = v_read.xy + v_read.zw * clamp(along, v_read_range.x, v_read_range.y);
  ivec2 pixel = ivec2(floor(read - 0.5));
  vec2 part = fract(read - 0.5);
  vec4 sums = mix(mix(flat_sums(pixel), flat_sums(pixel + ivec2(1, 0)), part.x),
                  mix(flat_sums(pixel + ivec2(0, 1)), flat_sums(pixel + 1), part.x), part.y);
  if (u_has_normals) {
    sums.rgb *= relief(u_canvas_to_screen * p, normalize(u_canvas_to_screen * vec3(-v_inward.xy, 0.0)));
  }
  vec4 own = floor_light(texelFetch(u_sums, ivec2(p.xy), 0), p.xy);
  o_light = mix(own, floor_light(sums, read), cover * smoothstep(0.0, 1.0, 1.0 - depth));
}
