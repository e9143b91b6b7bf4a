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
uniform mat3x2 u_canvas_to_world;  // For steps: it leaves out where the canvas is.
uniform vec4 u_view;  // The floor's height, and one over the camera's squash.
uniform bool u_has_viewers;
uniform bool u_has_normals;
uniform sampler2D u_normal;

// The longer side of the canvas's pixels, and the shorter.
float wide_pixel() { return max(length(u_canvas_to_world[0]), length(u_canvas_to_world[1])); }
float narrow_pixel() { return min(length(u_canvas_to_world[0]), length(u_canvas_to_world[1])); }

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
  return max(dot(normalize(normal), vec3(slope.x, -slope.y * u_view.y, 1.0)), 0.0);
}
