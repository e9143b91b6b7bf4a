// What a lamp gives a pixel if nothing is in the way. This is the one definition in GLSL of its falloff and cone,
// which matches src/lighting/lamps/shading.inl. It needs tables.glsl.

// The lamp. These are never gathered in a struct, as Adreno's drivers hold a struct's members in 16 bits
// whatever their precision (https://github.com/KhronosGroup/WebGL/issues/3351).
flat in vec4 v_ahead;    // Planes that give a pixel's place in ranges. Their origin is in the two w's.
flat in vec4 v_aside;
flat in vec4 v_color;    // A viewer has only alpha.
flat in vec4 v_place;    // On the screen, with the height; and then its ramp's place in the table, or -1.
flat in vec4 v_shading;  // The fields of Shading in order: range, half_cone, fade and falloff.

uniform int u_ramps;  // A table: see PreparedFrame.
uniform bool u_has_texture;
uniform sampler2D u_texture;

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

// The lamp's range is so many pixels.
vec3 ramp_at(int first, float t, float pixels) {
  vec4 before = floats_at(first + 1);
  vec3 color = before.rgb;
  for (int i = first + 2, last = first + int(words_at(first).x); i <= last; ++i) {
    vec4 stop = floats_at(i);
    float width = max(stop.w - before.w, 1.0 / pixels);
    color += (stop.rgb - before.rgb) * saturate((t - (stop.w + before.w) / 2.0) / width + 0.5);
    before = stop;
  }
  return max(color, 0.0);
}

// At a point of the canvas.
vec4 unshadowed(vec2 point) {
  vec3 p = vec3(point - vec2(v_ahead.w, v_aside.w), 1.0);
  vec2 offset = vec2(dot(v_ahead.xyz, p), dot(v_aside.xyz, p));
  float t = length(offset);
  vec4 light = v_color * falloff_at(v_shading, t);
  if (v_shading.y >= 0.0) light *= cone_at(v_shading, atan(abs(offset.y) + 1e-30, offset.x), t * v_shading.x);
  if (u_ramps >= 0 && v_place.w >= 0.0) light.rgb *= ramp_at(u_ramps + int(v_place.w), t, v_shading.x);
  if (u_has_texture) light.rgb *= textureLod(u_texture, offset * 0.5 + 0.5, 0.0).rgb;
  return light;
}

// What the normal map makes of this lamp on the floor, at a point of the canvas.
float relief_of_lamp(vec2 point) {
  if (!u_has_normals) return 1.0;
  point = u_canvas_to_screen * vec3(point, 1.0);
  return relief(point, (v_place.xy - point) / v_place.z);
}
