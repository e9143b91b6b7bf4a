#include "tables.glsl"
#include "fog.glsl"
#include "zones.glsl"
// The scene times the light map, plus the air.
uniform vec4 u_viewport;
uniform mat3x2 u_screen_to_canvas;
uniform int u_scene;         // 0: none, 1: a copy of the viewport's pixels, 2: the game's texture, 3: only the air.
uniform int u_tone_mapping;  // A ToneMapping.
uniform vec4 u_levels;       // The exposure, and the brightest light that counts.
uniform int u_air_kind;      // 0: none, 1: an AirImage, 2: the lights alone, for level air.
uniform vec4 u_air_image;    // Its first column and its first row's y on the screen, its spacing, and its rows.
uniform int u_air_columns;
uniform bool u_has_faces;
uniform bool u_has_face_memory;
uniform bool u_has_walls;
uniform bool u_has_uprights;
uniform bool u_has_emissive;
uniform bool u_linear;
uniform bool u_dither;
uniform bool u_premultiplied;
uniform sampler2D u_sums;
uniform sampler2D u_faces;
uniform sampler2D u_face_memory;
uniform sampler2D u_walls;
uniform sampler2D u_uprights;
uniform sampler2D u_air;
uniform sampler2D u_color;
uniform sampler2D u_emissive;

out vec4 o_color;

// At a pixel of the canvas, whether or not it is in sight. An image has a row of texels for each of its columns.
vec3 air_of(ivec2 pixel, vec4 layers) {
  vec2 centre = vec2(pixel) + 0.5;
  if (u_air_kind == 2) {
    vec3 lights = max(texelFetch(u_air, pixel, 0).rgb, 0.0) * (1.0 - layers.y - layers.w);
    return lights * haze_at(centre, layers) * dimming_at(centre, layers);
  }
  vec2 point = u_canvas_to_screen * vec3(centre, 1.0) - u_air_image.xy;
  int column = clamp(int(point.x), 0, u_air_columns - 1);
  float row = clamp(point.y / u_air_image.z, 0.0, u_air_image.w - 1.001);
  vec3 air;
  for (int c = 0; c < 3; ++c) {
    ivec2 above = ivec2(int(row) + c * int(u_air_image.w), column);
    air[c] = mix(texelFetch(u_air, above, 0).r, texelFetch(u_air, above + ivec2(1, 0), 0).r, fract(row));
  }
  return max(air, 0.0);
}

// The sums hold the lights in rgb and the viewers in alpha. The result's alpha is how much is in sight.
vec4 light_of(ivec2 pixel, out vec3 air) {
  pixel = within_canvas(pixel);
  vec4 layers = layers_at(pixel);
  vec4 sums = max(texelFetch(u_sums, pixel, 0), 0.0);
  vec4 face = u_has_faces ? texelFetch(u_faces, pixel, 0) : vec4(0.0);
  float seen = u_has_viewers ? saturate(max(sums.a, face.a)) : 1.0;
  // A face's light has been multiplied by its sight already.
  vec3 light = ambient_at(vec2(pixel) + 0.5, layers) + max(sums.rgb, face.rgb / max(seen, 1e-4));
  air = u_air_kind == 0 ? vec3(0.0) : air_of(pixel, layers) * seen;
  if (!u_has_viewers) return vec4(light, 1.0);
  vec4 wall = u_has_walls ? texelFetch(u_walls, pixel, 0) : vec4(0.0);
  if (wall.a > 0.0) air = vec3(0.0);
  if (wall.a > 1.5) return vec4(wall.rgb, 0.0);
  light = see_in_dark(wall.a > 0.0 ? wall.rgb : light, vec2(pixel) + 0.5, seen);
  float known = explored_at(vec2(pixel) + 0.5, seen);
  if (u_has_face_memory)
    known = max(known, saturate((texelFetch(u_face_memory, pixel, 0).r - seen) / max(1.0 - seen, 1e-4)));
  return vec4(hide_unseen(light, seen, known), seen);
}

vec4 light_at(vec2 point, out vec3 air) {
  vec2 corner = u_linear ? point - 0.5 : floor(point);
  vec2 part = fract(corner);
  vec4 light = vec4(0.0);
  air = vec3(0.0);
  for (int i = 0; i < (u_linear ? 4 : 1); ++i) {
    ivec2 side = ivec2(i & 1, i >> 1);
    vec2 weights = mix(1.0 - part, part, vec2(side));
    vec3 own_air;
    light += light_of(ivec2(floor(corner)) + side, own_air) * (weights.x * weights.y);
    air += own_air * (weights.x * weights.y);
  }
  return light;
}

// The same sums as in src/lighting/cpu/tone.inl.
vec3 tone_mapped(vec3 c) {
  if (u_tone_mapping == 0) return c;
  c *= u_levels.x;
  if (u_tone_mapping == 1) return c / (1.0 + c);
  float most = max(max(c.r, c.g), max(c.b, 0.6));
  if (u_tone_mapping == 3) return c * ((most - 0.36) / ((most - 0.2) * most));
  return c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14);
}

// Bayer's 8 by 8 ordered dither, from -0.5 to 0.5.
float dither(ivec2 pixel) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit) {
    rank = rank * 4 + (((pixel.x ^ pixel.y) >> bit) & 1) * 2 + ((pixel.y >> bit) & 1);
  }
  return (float(rank) + 0.5) / 64.0 - 0.5;
}

void main() {
  vec2 from_bottom = gl_FragCoord.xy - u_viewport.xy;
  vec2 point = vec2(from_bottom.x, u_viewport.w - from_bottom.y);
  vec3 air;
  vec4 light = light_at(u_screen_to_canvas * vec3(point, 1.0), air);
  if (u_has_uprights) {
    vec4 upright = texelFetch(u_uprights, ivec2(point), 0);
    if (upright.a > 0.0) light = vec4(upright.rgb, upright.a - 1.0);
  }
  if (u_scene == 0) {
    o_color = vec4(min(light.rgb, 1.0), 1.0);
  } else if (u_scene == 3) {
    o_color = vec4(air, 1.0);
  } else {
    vec2 uv = screen_to_surface(point);
    o_color = u_scene == 1 ? texelFetch(u_color, ivec2(from_bottom), 0) : textureLod(u_color, uv, 0.0);
    o_color.rgb *= min(light.rgb, u_levels.y);
    if (u_has_emissive) o_color.rgb += textureLod(u_emissive, uv, 0.0).rgb * light.a;
    o_color.rgb = tone_mapped(o_color.rgb) + air;
  }
  if (u_dither) o_color.rgb += dither(ivec2(point)) / 255.0;
  if (u_premultiplied) o_color.rgb = min(o_color.rgb, o_color.a);
}
