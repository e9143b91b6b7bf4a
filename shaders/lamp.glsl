// Comes after common.glsl in every shader. It has the one definition in GLSL of a lamp's falloff and cone,
// which matches src/lighting/lamps/shading.inl.

// A lamp is six texels, in this order. They are never gathered in a struct, as Adreno's drivers hold a struct's
// members in 16 bits whatever their precision (https://github.com/KhronosGroup/WebGL/issues/3351).
//
//   ahead, aside  Planes that give a pixel's place in ranges. Their origin is in the two w's.
//   color         A viewer has only alpha.
//   place         On the screen, with the height.
//   mask          The place of its first code, its first tile, and its width in tiles: 0 if there is none.
//   shading       The fields of Shading in order: range, half_cone, fade and falloff.
uniform sampler2D u_lamps;  // 256 to a row.

vec4 lamp_texel(int lamp, int texel) {
  return texelFetch(u_lamps, ivec2(lamp % 256 * (textureSize(u_lamps, 0).x / 256) + texel, lamp / 256), 0);
}

// Where a point of the canvas lies along the lamp's direction and aside from it, in ranges.
vec2 offset_from(vec4 ahead, vec4 aside, vec2 point) {
  vec3 p = vec3(point - vec2(ahead.w, aside.w), 1.0);
  return vec2(dot(ahead.xyz, p), dot(aside.xyz, p));
}

// t is the distance in ranges.
float falloff_at(vec4 shading, float t) {
  float left = max(1.0 - t * t, 0.0);
  float falloff = shading.w;
  if (falloff < 0.0) return smoothstep(0.0, 1.0, (1.0 - t) / max(-falloff, 1e-20));
  if (falloff == 0.0) return left * left;
  if (falloff == 1.0) return max(1.0 - t, 0.0);
  if (falloff == 2.0) return left * left / (1.0 + 25.0 * t * t);
  return saturate((1.0 - t) * shading.x + 0.5);
}

float cone_at(vec4 shading, float angle, float pixels) {
  float half_cone = shading.y;
  float fade = shading.z;
  return smoothstep(-0.5, 0.5, (half_cone - fade / 2.0 - angle) * pixels / max(fade * pixels, 1.0));
}

// The part of the lamp's light that a point at this offset gets if nothing is in the way.
float strength(vec4 shading, vec2 offset) {
  float t = length(offset);
  float falloff = falloff_at(shading, t);
  if (shading.y < 0.0) return falloff;
  return falloff * cone_at(shading, atan(abs(offset.y) + 1e-30, offset.x), t * shading.x);
}
