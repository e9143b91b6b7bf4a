#include "tables.glsl"
#include "fog.glsl"
// Where in space each pixel of the height surface is. src/gl/passes/light_uprights.hpp describes the canvas.
//
// It gives the point of the canvas that the pixel stands over; its height above the floor in the world's units, which
// is 0 for the floor itself and negative on a level surface; and in 16 bits each, how well it is seen and known.

uniform sampler2D u_height;
uniform sampler2D u_sums;
uniform int u_bodies;   // A table of outlines.
uniform vec4 u_levels;  // Pixels for a red of 1; the most pixels; rows of the canvas for each pixel; units for each.

out uvec4 o_foot;

// Light is taken this many pixels in front of an upright surface, and as many above a level one.
const float hair = 0.625;

// The most rows that one step of an upright surface may take.
const float longest_step = 16.0;

float red_at(float rows) { return textureLod(u_height, screen_to_surface(gl_FragCoord.xy + vec2(0.0, rows)), 0.0).r; }

// How many rows are at the height of this one, counting from it in one direction. It stops past the longest step.
float run_from(float start, float way) {
  float red = red_at(start);
  float room = way < 0.0 ? gl_FragCoord.y + start : u_sizes.w - gl_FragCoord.y - start;
  float rows = 1.0;
  while (rows <= longest_step && rows < room && red_at(start + way * rows) == red) ++rows;
  return rows;
}

bool is_step(float rise, float run) { return rise > 0.5 * run && run <= longest_step && abs(rise - run) < 1.01; }

// An upright surface climbs a pixel for each row, but in steps if it is zoomed in or has few bits. This looks for
// such a step just past the `run` of rows that share this pixel's height, and returns its size or else 0. The run
// may be cut short by something in front, so the next one counts too.
float step_at(float beyond, float way, float run) {
  float rise = (red_at(0.0) - red_at(beyond)) * way * u_levels.x;
  if (is_step(rise, run)) return rise;
  return rise > run && rise <= longest_step && is_step(rise, run_from(beyond, way)) ? rise : 0.0;
}

// Whether one of the walls near a body stands between a point in space and a place in that body.
bool is_parted(int item, vec3 point, vec2 place) {
  vec2 way = place - point.xy;
  for (int i = int(words_at(item + 1).y), end = int(words_at(item + 1).z); i < end; i += 2) {
    vec4 wall = floats_at(u_bodies + i) - point.xyxy;
    vec3 traits = floats_at(u_bodies + i + 1).xyz;
    vec2 along = wall.zw - wall.xy;
    float before = wall.x * along.y - wall.y * along.x;
    float after = before - (way.x * along.y - way.y * along.x);
    bool is_met = (wall.x * way.y - wall.y * way.x) * (wall.z * way.y - wall.w * way.x) <= 0.0;
    if (is_met && before * after <= 0.0 && before * traits.z <= 0.0 && point.z >= traits.x && point.z <= traits.y)
      return true;
  }
  return false;
}

void main() {
  float red = red_at(0.0);
  float height = min(red * u_levels.x, u_levels.y);
  if (!(height > 0.0)) discard;
  // A byte's height may have been rounded by this many pixels.
  float rounding = abs(red * 255.0 - round(red * 255.0)) < 1e-3 ? u_levels.x / 510.0 : 0.0;

  float above = run_from(0.0, -1.0);
  float below = run_from(0.0, 1.0);
  float step_down = step_at(below, 1.0, above + below - 1.0);
  float rise = step_down > 0.0 ? step_down : step_at(-above, -1.0, above + below - 1.0);
  bool is_level = rise == 0.0;
  // The rows of a step all stand where its last one does, which is never much behind the true line.
  float row = gl_FragCoord.y + height + (is_level ? 0.0 : step_down > 0.0 ? below - 1.0 : rise - above);
  vec3 own = vec3(gl_FragCoord.x, (row + (is_level ? 0.0 : hair + min(rounding, 0.5))) * u_levels.z,
                  height * u_levels.w);
  vec2 foot = own.xy;
  // The canvas smooths sight across a wall's front, so it is read from the first row that is wholly before it.
  float outward = is_level ? 0.0 : 0.995 - hair * u_levels.z;
  float seen = texelFetch(u_sums, within_canvas(ivec2(foot + vec2(0.0, outward))), 0).a;
  float known = explored_at(foot, 0.0);

  // A picture is often wider than its body, and a prop's feet are often on the front of it. So a pixel belongs to
  // the nearest body that lies just behind its foot and no farther aside than that body's width.
  vec2 behind = vec2(foot.x, (row - max(rise, 1.0)) * u_levels.z);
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
    float inset = min((span.y - span.x) / 2.0, 1.0);
    vec2 place = behind + vec2(min(max(0.0, span.x + inset), span.y - inset), 0.0);
    if (is_parted(item, own + vec3(0.0, 0.0, u_view.x), place)) continue;
    nearest = gap;
    foot = place;
    vec2 sight = floats_at(item).xy;
    seen = sight.x;
    known = sight.y;
  }
  uvec2 sight = uvec2(clamp(vec2(u_has_viewers ? seen : 1.0, known), 0.0, 1.0) * 65535.0 + 0.5);
  o_foot = uvec4(floatBitsToUint(vec3(foot, (is_level ? -height - max(hair, rounding + 0.25) : height) * u_levels.w)),
                 sight.x | sight.y << 16);
}
