// What stands in for light out of sight, and in the dark. It needs tables.glsl.
uniform vec4 u_remembered;
uniform vec4 u_unexplored;
uniform bool u_has_explored;
uniform mat3x2 u_canvas_to_explored;
uniform vec4 u_explored_size;  // The texture may be larger.
uniform sampler2D u_explored;
uniform int u_unseen;  // A table of outlines, like the next.
uniform int u_night;

// How well the rest of the pixel round a point is remembered, when so much of it is seen. See ExploredWindow.
float explored_at(vec2 point, float seen) {
  if (!u_has_explored || seen == 1.0) return 0.0;
  vec2 at = u_canvas_to_explored * vec3(point, 1.0) - 0.5;
  vec2 cell_corner = clamp(floor(at), vec2(0.0), u_explored_size.xy - 2.0);
  ivec2 cell = ivec2(cell_corner);
  vec2 part = clamp(at - cell_corner, 0.0, 1.0);
  vec2 left = vec2(texelFetch(u_explored, cell, 0).r, texelFetch(u_explored, cell + ivec2(0, 1), 0).r);
  vec2 right = vec2(texelFetch(u_explored, cell + ivec2(1, 0), 0).r, texelFetch(u_explored, cell + 1, 0).r);
  vec2 column = mix(left, right, part.x);
  float level = min(2.0 * mix(column.x, column.y, part.y), 1.0);  // See `explored_gain`.
  vec3 covers = vec3(0.0);  // What is unseen, what is dim, and that times its dimming.
  for (int entry = outlines_at(u_unseen, point); entry != empty_cell && level > 0.0;) {
    int item = next_item(u_unseen, entry);
    covers += floats_at(item).xyz * part_covered(item, point - 0.5);
  }
  level = mix(level, min(level, saturate(1.0 - covers.z / max(covers.y, 1e-4))), min(2.0 * covers.y, 1.0));
  // Whatever is seen of the pixel is taken to be among what is remembered of it. But `seen` may fall short of the
  // true area: by 0.05 where a viewer's range ends, and down to its square where a shadow cuts the pixel too.
  return level * max(1.0 - covers.x * (1.05 + sqrt(seen)) / max(1.0 - seen, 1e-4), 0.0);
}

// What night vision makes of the light. What an outline covers of the pixel is taken to be among what is seen of it.
vec3 see_in_dark(vec3 light, vec2 point, float seen) {
  for (int entry = outlines_at(u_night, point); entry != empty_cell && seen > 0.0;) {
    int item = next_item(u_night, entry);
    vec3 least = floats_at(item).rgb;
    if (all(greaterThanEqual(light, least))) continue;
    light = mix(light, max(light, least), min(part_covered(item, point - 0.5) / seen, 1.0));
  }
  return light;
}

// What is shown of the light, where so much is seen and so much is known.
vec3 hide_unseen(vec3 light, float seen, float known) {
  return mix(mix(u_unexplored.rgb, u_remembered.rgb, known), light, seen);
}
