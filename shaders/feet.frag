#include "tables.glsl"
#include "ambient.glsl"
// Where in space each pixel of the height surface is. src/gl/passes/light_uprights.hpp describes the canvas.
//
// It gives the point of the canvas that the pixel stands over; its height in the world's units, which is 0 for
// the floor and negative on a level surface; and in 16 bits each, how well it is seen and how well it is known.
uniform sampler2D u_height;
uniform sampler2D u_sums;
uniform int u_bodies;   // A table of outlines.
uniform vec4 u_levels;  // Pixels for a red of 1; the most pixels; rows of the canvas for each pixel; units for each.

out uvec4 o_foot;

// Light is taken this many pixels in front of an upright surface, and as many above a level one.
const float hair = 0.625;

float pixels_up(vec2 point) {
  return min(textureLod(u_height, screen_to_surface(point), 0.0).r * u_levels.x, u_levels.y);
}

// Whether the pixel so many rows down stands on the same line as this one.
bool shares_foot(float height, float rows) {
  return abs(pixels_up(gl_FragCoord.xy + vec2(0.0, rows)) + rows - height) < 0.5;
}

void main() {
  float height = pixels_up(gl_FragCoord.xy);
  if (!(height > 0.0)) discard;
  bool is_level = !shares_foot(height, -1.0) && !shares_foot(height, 1.0);
  float row = gl_FragCoord.y + height;
  vec2 foot = vec2(gl_FragCoord.x, (row + (is_level ? 0.0 : hair)) * u_levels.z);
  // The canvas smooths sight across a wall's front, so it is read a little farther out.
  float seen = texelFetch(u_sums, within_canvas(ivec2(foot + vec2(0.0, is_level ? 0.0 : 1.0))), 0).a;
  float known = explored_at(foot);

  // A picture is often wider than its body, and a prop's feet are often on the front of it. So a pixel belongs to
  // the nearest body that lies just behind its foot and no farther aside than that body's width.
  vec2 behind = vec2(foot.x, (row - 1.0) * u_levels.z);
  float nearest = 1e30;
  for (int entry = outlines_at(u_bodies, behind); entry != empty_cell;) {
    int item = next_item(u_bodies, entry);
    vec2 span = vec2(1e30, -1e30);
    for (int i = item + 2, end = end_of_edges(item); i < end; ++i) {
      vec4 edge = floats_at(i) - behind.xyxy;
      if (crosses_row(edge)) span = vec2(min(span.x, crossing_of(edge)), max(span.y, crossing_of(edge)));
    }
    float gap = max(span.x, -span.y);
    if (gap >= nearest || gap > (is_level ? 0.0 : span.y - span.x)) continue;
    nearest = gap;
    float inset = min((span.y - span.x) / 2.0, 1.0);
    foot = behind + vec2(min(max(0.0, span.x + inset), span.y - inset), 0.0);
    vec2 sight = floats_at(item).xy;
    seen = sight.x;
    known = sight.y;
  }
  uvec2 sight = uvec2(clamp(vec2(u_has_viewers ? seen : 1.0, known), 0.0, 1.0) * 65535.0 + 0.5);
  o_foot = uvec4(floatBitsToUint(vec3(foot, (is_level ? -height - hair : height) * u_levels.w)),
                 sight.x | sight.y << 16);
}
