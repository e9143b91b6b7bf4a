// A sliver's part of its lamp's light, which may be negative. See src/lighting/sliver.hpp and lamp.hpp.
flat in vec4 v_first;   // Planes, with the sliver's origin in the first two w's.
flat in vec4 v_second;
flat in vec4 v_end;     // With how much of `along` is clear of it.
flat in vec4 v_along;   // With its limit.
flat in vec4 v_value;
flat in vec4 v_ahead;   // The lamp's planes, with its origin.
flat in vec4 v_aside;
flat in vec4 v_color;
flat in vec4 v_shape;   // The range in pixels, half the cone, the angle that fades, the Falloff.
flat in vec4 v_place;   // On the screen, with the height.

out vec4 o_sums;

float share() {
  vec3 p = vec3(gl_FragCoord.xy - vec2(v_first.w, v_second.w), 1.0);
  float along = dot(v_along.xyz, p);
  float sharpen = 1.0 / min(max(abs(p.x), abs(p.y)), 1.0);
  float first = dot(v_first.xyz, p) * sharpen;
  float second = dot(v_second.xyz, p) * sharpen;
  float end = max(dot(v_end.xyz, p), v_end.w - along);
  float cover = (min(first, 0.5) + min(second, 0.5)) * saturate(end + 0.5);
  if (cover <= 0.0 || along <= 0.0 || along > v_along.w) discard;
  float t = 0.5 * (saturate((first - 0.5) / (first + second)) + saturate((first + 0.5) / (first + second)));
  return cover * (v_value.x + t * (v_value.y + t * (v_value.z + t * v_value.w)));
}

float falloff(float t) {
  float left = max(1.0 - t * t, 0.0);
  if (v_shape.w == 0.0) return left * left;
  if (v_shape.w == 1.0) return max(1.0 - t, 0.0);
  if (v_shape.w == 2.0) return left * left / (1.0 + 25.0 * t * t);
  return saturate((1.0 - t) * v_shape.x + 0.5);
}

float cone(vec2 offset, float pixels) {
  float angle = atan(abs(offset.y) + 1e-30, offset.x);
  return smoothstep(-0.5, 0.5, (v_shape.y - v_shape.z / 2.0 - angle) * pixels / max(v_shape.z * pixels, 1.0));
}

void main() {
  float amount = share();
  vec3 p = vec3(gl_FragCoord.xy - vec2(v_ahead.w, v_aside.w), 1.0);
  vec2 offset = vec2(dot(v_ahead.xyz, p), dot(v_aside.xyz, p));
  float t = length(offset);
  amount *= falloff(t);
  if (v_shape.y >= 0.0) amount *= cone(offset, t * v_shape.x);
  o_sums = v_color * amount;
  if (u_has_normals) {
    vec2 point = u_canvas_to_screen * vec3(gl_FragCoord.xy, 1.0);
    o_sums.rgb *= relief(point, (v_place.xy - point) / v_place.z);
  }
}
