// Comes after common.glsl in every shader. It has the one definition in GLSL of a lamp's falloff and cone,
// which matches src/lighting/lamps/shading.inl.

struct Lamp {
  vec4 ahead;  // Planes that give a pixel's place in ranges. Their origin is in the two w's.
  vec4 aside;
  vec4 color;    // A viewer has only alpha.
  vec4 place;    // On the screen, with the height.
  vec4 mask;     // The place of its first code, its first tile, and its width in tiles: 0 if there is none.
  vec4 shading;  // The fields of Shading in order: range, half_cone, fade and falloff.
};

uniform sampler2D u_lamps;  // 256 to a row.

Lamp fetch_lamp(int number) {
  ivec2 at = ivec2(number % 256 * (textureSize(u_lamps, 0).x / 256), number / 256);
  return Lamp(texelFetch(u_lamps, at, 0), texelFetch(u_lamps, at + ivec2(1, 0), 0),
              texelFetch(u_lamps, at + ivec2(2, 0), 0), texelFetch(u_lamps, at + ivec2(3, 0), 0),
              texelFetch(u_lamps, at + ivec2(4, 0), 0), texelFetch(u_lamps, at + ivec2(5, 0), 0));
}

// Where a point of the canvas lies along the lamp's direction and aside from it, in ranges.
vec2 offset_from(Lamp lamp, vec2 point) {
  vec3 p = vec3(point - vec2(lamp.ahead.w, lamp.aside.w), 1.0);
  return vec2(dot(lamp.ahead.xyz, p), dot(lamp.aside.xyz, p));
}

// t is the distance in ranges.
float falloff_at(Lamp lamp, float t) {
  float left = max(1.0 - t * t, 0.0);
  float falloff = lamp.shading.w;
  if (falloff < 0.0) return smoothstep(0.0, 1.0, (1.0 - t) / max(-falloff, 1e-20));
  if (falloff == 0.0) return left * left;
  if (falloff == 1.0) return max(1.0 - t, 0.0);
  if (falloff == 2.0) return left * left / (1.0 + 25.0 * t * t);
  return saturate((1.0 - t) * lamp.shading.x + 0.5);
}

float cone_at(Lamp lamp, float angle, float pixels) {
  float half_cone = lamp.shading.y;
  float fade = lamp.shading.z;
  return smoothstep(-0.5, 0.5, (half_cone - fade / 2.0 - angle) * pixels / max(fade * pixels, 1.0));
}

// The part of the lamp's light that a point at this offset gets if nothing is in the way.
float strength(Lamp lamp, vec2 offset) {
  float t = length(offset);
  float falloff = falloff_at(lamp, t);
  if (lamp.shading.y < 0.0) return falloff;
  return falloff * cone_at(lamp, atan(abs(offset.y) + 1e-30, offset.x), t * lamp.shading.x);
}
