// Comes before every shader, after a version line for OpenGL 3.3 or OpenGL ES 3.0.
//
// The canvas is the grid that light is worked out on, and the screen is the viewport. Both count pixels from
// the top left, and the canvas's textures hold its top row first.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif

uniform vec4 u_sizes;  // The canvas's width and height, then the screen's.
uniform mat3x2 u_canvas_to_screen;
uniform mat3x2 u_canvas_to_explored;
uniform vec4 u_ambient;
uniform vec4 u_remembered;
uniform vec4 u_unexplored;
uniform bool u_has_viewers;
uniform bool u_has_explored;
uniform bool u_has_normals;
uniform int u_zone_columns;  // Of tiles. 0 if there are no zones.
uniform sampler2D u_zone_codes;
uniform sampler2D u_zone_values;
uniform sampler2D u_explored;
uniform sampler2D u_normal;

float saturate(float value) { return clamp(value, 0.0, 1.0); }

// One of the four corners of a triangle strip.
vec2 corner_of(vec4 first_two, vec4 last_two, int number) {
  vec4 two = number < 2 ? first_two : last_two;
  return (number & 1) == 0 ? two.xy : two.zw;
}

vec4 canvas_to_clip(vec2 point) { return vec4(point / u_sizes.xy * 2.0 - 1.0, 0.0, 1.0); }
ivec2 within_canvas(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(u_sizes.xy) - 1); }
vec2 screen_to_surface(vec2 point) { return vec2(point.x / u_sizes.z, 1.0 - point.y / u_sizes.w); }

// Not of unit length. Its z is 0 or less where the game drew no normal.
vec3 normal_at(vec2 point) { return textureLod(u_normal, screen_to_surface(point), 0.0).xyz * 255.0 - 128.0; }

// How much brighter than a flat floor the normal map makes a point of the screen. `slope` points at the
// light, and its length is the light's distance over its height.
float relief(vec2 point, vec2 slope) {
  vec3 normal = normal_at(point);
  if (normal.z <= 0.0) return 1.0;
  return max(dot(normalize(normal), vec3(slope.x, -slope.y, 1.0)), 0.0);
}

float nth_texel(sampler2D list, int number) { return texelFetch(list, ivec2(number & 2047, number >> 11), 0).r; }

// A pixel of a TileImage, given the place of its tile's code. See src/lighting/math/tile_image.hpp.
vec3 tile_value(sampler2D codes, sampler2D values, int tile, ivec2 pixel) {
  int code = int(nth_texel(codes, tile));
  int red = (code >> 1) * 64 + (pixel.x & 7) * 8 + (pixel.y & 7);
  int next = (code & 1) * 64;
  return vec3(nth_texel(values, red), nth_texel(values, red + next), nth_texel(values, red + 2 * next));
}

// What zones add to the ambient.
vec3 zones_at(ivec2 pixel) {
  if (u_zone_columns == 0) return vec3(0.0);
  return tile_value(u_zone_codes, u_zone_values, (pixel.y >> 3) * u_zone_columns + (pixel.x >> 3), pixel);
}

float explored_at(vec2 point) {
  if (!u_has_explored) return 0.0;
  vec2 at = u_canvas_to_explored * vec3(point, 1.0) - 0.5;
  ivec2 cell = clamp(ivec2(floor(at)), ivec2(0), textureSize(u_explored, 0) - 2);
  vec2 part = fract(at);
  vec2 left = vec2(texelFetch(u_explored, cell, 0).r, texelFetch(u_explored, cell + ivec2(0, 1), 0).r);
  vec2 right = vec2(texelFetch(u_explored, cell + ivec2(1, 0), 0).r, texelFetch(u_explored, cell + 1, 0).r);
  vec2 column = mix(left, right, part.x);
  return min(2.0 * mix(column.x, column.y, part.y), 1.0);  // See `explored_gain`.
}
