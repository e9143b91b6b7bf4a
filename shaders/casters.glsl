// How much of a light its casters let through to one point in space. It needs tables.glsl and cast.vert.
//
// src/lighting/tables/caster_table.hpp has the layout, and casters/occlusion.hpp the method. A point in one
// penumbra or none gets the area of a segment of the disc. For any other, 256 rays are counted, as bits.
flat in vec4 v_light;   // Its centre, height and radius.
flat in vec4 v_grid;    // Cells for each unit, and then their number.
flat in ivec4 v_table;  // The floor's grid, the raised one, the table itself, and 1 for a sun plus 2 for a cut disc.
flat in vec3 v_corner;  // Of the canvas, from the table's centre, and then one over the number of rays that shine.
flat in uvec4 v_shining_0;  // Those rays, in the disc's two halves.
flat in uvec4 v_shining_1;

// A world with no mist has a build of its own, which is smaller and so quicker. So has one with no glass either, and
// one with no heights at all.
#ifdef ALL_FLAT
const bool is_all_flat = true;
#else
const bool is_all_flat = false;
#endif
#if defined(ALL_FLAT) || defined(NO_GLASS)
const bool has_glass = false;
#else
const bool has_glass = true;
#endif

#ifdef MIST
const bool has_mist = true;
#else
const bool has_mist = false;
#endif

uniform bool u_on_canvas;        // Whether the points are the canvas's own pixels.
uniform highp usampler2D u_disc;  // The halves of DiscTable.

const int kind_left = 0;  // As in BoundKind.
const int kind_enter = 2;
const int kind_leave = 3;
const int role_flat = 1;  // As in CasterRole.
const int role_body = 2;
const int role_glass = 3;
const int role_footprint = 4;
const int role_mist = 5;

// As in CellBlock: set this before asking about a point whose pixel is not square.
vec2 g_stretch = vec2(0.0);
// For the mist: the rays that were last counted and found open, those that glass tinted, and their colour.
uvec4 g_open_0 = uvec4(0u);
uvec4 g_open_1 = uvec4(0u);
uvec4 g_tinted_0 = uvec4(0u);
uvec4 g_tinted_1 = uvec4(0u);
vec3 g_tint = vec3(1.0);

// From a point of the unit disc to the same point of a pixel.
vec2 spread_of(vec2 point, float blur) { return point * blur + g_stretch * dot(g_stretch, point); }

bool is_sun() { return (v_table.w & 1) != 0; }
// In the world's axes, from a point that counts from the table's centre.
vec3 way_to_light(vec3 point) { return is_sun() ? v_light.xyz : v_light.xyz - point; }
vec2 in_table(vec2 on_canvas) { return v_corner.xy + u_canvas_to_world * vec3(on_canvas, 0.0); }

// Where the ray from the height z reaches a level, as a RayStage.
vec2 stage_at(float z, float level) {
  vec2 stage = vec2(max(is_sun() ? v_light.z : abs(v_light.z - level), 1e-30), abs(level - z));
  return stage / (stage.x + stage.y);
}

// Reads a caster's first texel, for the ray from the height z. Returns whether the caster can shade that height.
// `stages` is where the ray enters its heights, and then where it leaves them.
bool read_caster(int item, float z, out vec4 stages, out int end_of_bounds, out int role, out uint shape) {
  uvec4 words = words_at(item);
  vec2 heights = uintBitsToFloat(words.xy);
  // Each of these is the bottom, the top or neither.
  uvec3 kinds = uvec3(words.z) >> uvec3(0u, 2u, 4u) & 3u;
  vec3 levels = mix(mix(vec3(0.0, 1e38, -1.0), heights.xxx, equal(kinds, uvec3(1u))),
                    heights.yyy, equal(kinds, uvec3(2u)));
  stages = vec4(stage_at(z, clamp(z, heights.x, heights.y)), levels.z < 0.0 ? vec2(0.0, 1.0) : stage_at(z, levels.z));
  end_of_bounds = item + 1 + int(words.z >> 9);
  role = int(words.z >> 6 & 7u);
  shape = words.w;
  return z >= levels.x && z < levels.y;
}

// Reads a bound, for a point that stands for a disc of radius `blur`. Returns its value, which is positive where
// it holds. `slopes` is how that changes across the light's disc and then across the point's, and `curve` is the
// part that goes with the square of the way across.
float read_bound(int texel, vec2 point, float blur, vec4 stages, out vec4 slopes, out float curve,
                 out int kind, out bool ends_group) {
  uvec4 words = words_at(texel);
  kind = int((words.x >> 1 & 1u) | (words.y & 3u) << 1);
  ends_group = (words.x & 1u) != 0u;
  vec2 normal = uintBitsToFloat(words.xy & ~3u);
  vec2 rest = uintBitsToFloat(words.zw);
  vec2 across = spread_of(normal, blur).yx * vec2(1.0, -1.0);
  if (kind < kind_enter) {
    vec2 offset = point - rest;
    float lead = kind == kind_left ? -v_light.w : v_light.w;
    slopes = vec4(vec2(offset.y, -offset.x) * lead, across);
    curve = lead * (blur + dot(g_stretch, g_stretch) / 2.0) / 2.0;
    return dot(normal, offset) + 1e-17;
  }
  vec2 stage = kind == kind_enter ? stages.xy : kind == kind_leave ? stages.zw : vec2(1.0, 0.0);
  slopes = vec4(normal * (stage.y * v_light.w), across * stage.x);
  curve = 0.0;
  return stage.x * (dot(normal, point) + rest.x) + stage.y * rest.y;
}

// The part of a disc on the inside of a chord, as in interval_kernel.inl.
float part_of_disc(float value, vec4 slopes) {
  float offset = value * inversesqrt(dot(slopes, slopes) + 1e-36);
  float squared = min(offset * offset, 1.0);
  return saturate(offset * ((squared * -0.0462 - 0.0876) * squared + 0.634) + 0.5);
}

// Whether a bound cuts a square pixel and not a disc. The side of a flat shape does, so that no light shows in the
// pixels behind a thin wall. Its corners cannot, as their shadows must join those of raised shapes exactly.
bool cuts_square(int kind, int role) { return u_on_canvas && role == role_flat && kind == kind_enter; }

// The part of that square on the inside. See PixelCut. Its tips past the disc do not count, or they would be lit
// all along the line of a wall that is edge on.
float part_of_square(float value, vec4 slopes, float blur) {
  if (value > length(slopes.zw)) return 1.0;
  mat2 axes = mat2(normalize(u_canvas_to_world[0]), normalize(u_canvas_to_world[1]));
  vec2 changes = abs(vec2(-slopes.w, slopes.z) * axes) * (narrow_pixel() / blur);
  float more = max(changes.x, changes.y) + 1e-30;
  float less = max(min(changes.x, changes.y) / more, 1e-3);
  float depth = abs(value) / more;
  float corner = max(0.5 + less / 2.0 - depth, 0.0);
  return 0.5 + sign(value) * (corner < less ? 0.5 - corner * corner / (2.0 * less) : depth);
}

// The offset of a chord with so much of the disc on its inside, to within 0.005 of that part. For all or none, it
// is well past the rim.
float offset_for(float part) {
  float u = 2.0 * part - 1.0;
  float fourth = u * u * u * u;
  return abs(u) == 1.0 ? 2.0 * u : u * (0.7854 + u * u * (0.09 + 0.1 * fourth * fourth));
}

// The light that passes, as if no two penumbras crossed. It counts those that the point is in: the ones that run
// across the light's disc, and the ones that run across the point's. One of each kind is independent of the other.
// It also finds the first and the last entry whose casters matter, and then the same of all that it has tried. It
// leaves `entry` at the first mist, if any.
vec3 measure(inout int entry, vec3 point, float blur, out ivec2 penumbras, out ivec4 entries, inout float past_flat) {
  penumbras = ivec2(0);
  entries = ivec4(0x7fffffff, 0, entry, 0);
  float open = 1.0;
  uint last_shape = ~0u;  // The body or the glass in hand,
  float in_shape = 0.0;   // and the part of the disc that it spares or tints.
  vec3 tint = vec3(1.0);
  vec3 earlier_tint = tint;
  while (entry != empty_cell && open > 0.0) {
    int here = entry;
    int item = next_item(v_table.z, entry);
    vec4 stages;
    int end, role;
    uint shape;
    float stopped = read_caster(item, point.z, stages, end, role, shape) ? 1.0 : 0.0;
    if (has_mist && role == role_mist) {
      entry = here;
      break;
    }
    float either = 0.0;
    ivec2 in_group = ivec2(0);
    ivec2 own = ivec2(0);
    for (int i = item + 1; i < end && stopped > 0.0; ++i) {
      vec4 slopes;
      float curve;
      int kind;
      bool ends_group;
      float value = read_bound(i, point.xy, blur, stages, slopes, curve, kind, ends_group);
      float part = part_of_disc(value, slopes);
      // A side that cuts the disc and misses the square still counts as a penumbra, so that its joints are sealed.
      if (cuts_square(kind, role)) part = max(part_of_square(value, slopes, blur), min(part, 1e-4));
      vec2 widths = vec2(dot(slopes.xy, slopes.xy), dot(slopes.zw, slopes.zw));
      either = 1.0 - (1.0 - either) * (1.0 - part);
      if (part > 0.0) in_group += ivec2(greaterThanEqual(16.0 * widths, widths.yx));
      if (!ends_group) continue;
      stopped *= either;
      if (either < 1.0) own += in_group;
      either = 0.0;
      in_group = ivec2(0);
    }
    entries.w = here;
    if (stopped == 0.0) continue;
    entries.xy = ivec2(min(entries.x, here), here);
    if (shape != last_shape) {
      last_shape = shape;
      in_shape = 0.0;
      earlier_tint = tint;
    }
    if (!is_all_flat && role == role_body) stopped *= 1.0 - in_shape;
    if (stopped > 0.0) penumbras += own;
    if (role == role_flat) past_flat = min(past_flat, 1.0 - stopped);
    if (is_all_flat || role < role_glass) open *= 1.0 - stopped;
    if (!is_all_flat && role >= role_glass) in_shape = 1.0 - (1.0 - in_shape) * (1.0 - stopped);
    if (has_glass && role == role_glass) tint = earlier_tint * mix(vec3(1.0), floats_at(end).rgb, in_shape);
  }
  if (open == 0.0) penumbras = ivec2(0);
  return tint * open;
}

// The rays of one half of the disc for which a bound holds, and with a `margin` a few more. See `look_up` in
// sample_kernel.inl.
uvec4 rays_within(float value, vec2 slope, float margin) {
  float turn = 64.0 - 64.0 * slope.x / (abs(slope.x) + abs(slope.y) + 1e-30);
  int row = int((slope.y < 0.0 ? 256.0 - turn : turn) + 0.5) & 255;
  float offset = value * inversesqrt(dot(slope, slope) + 1e-36);
  return texelFetch(u_disc, ivec2(clamp((offset + 1.0 + margin) * 64.0 + 0.5, 0.0, 128.0), row), 0);
}

// The rays that reach the point, by their colours and then by their number. Those that have passed some glass
// but not all are taken to share one colour, which is exact for two panes, and for any that do not overlap.
vec4 count_rays(ivec2 entries, vec3 point, float blur, float margin) {
  uvec4 open_0 = v_shining_0;
  uvec4 open_1 = v_shining_1;
  uvec4 shape_0 = uvec4(0u);  // Those that the shape in hand spares or tints.
  uvec4 shape_1 = uvec4(0u);
  uvec4 tinted_0 = uvec4(0u);  // Those that earlier glass has tinted,
  uvec4 tinted_1 = uvec4(0u);
  vec4 tint = vec4(1.0, 1.0, 1.0, 0.0);  // and their mean colour and their number.
  vec3 tint_of_all = vec3(1.0);
  for (int entry = entries.x; entry <= entries.y && (open_0 | open_1) != uvec4(0u); ++entry) {
    int item = v_table.z + (word_of(v_table.z, entry) >> 1);
    vec4 stages;
    int end, role;
    uint shape;
    bool stops_any = read_caster(item, point.z, stages, end, role, shape);
    uvec4 stopped_0 = uvec4(stops_any ? ~0u : 0u);
    uvec4 stopped_1 = stopped_0;
    uvec4 either_0 = uvec4(0u);
    uvec4 either_1 = uvec4(0u);
    for (int i = item + 1; i < end && (stopped_0 | stopped_1) != uvec4(0u); ++i) {
      vec4 slopes;
      float curve;
      int kind;
      bool ends_group;
      float value = read_bound(i, point.xy, blur, stages, slopes, curve, kind, ends_group);
      if (cuts_square(kind, role)) {
        float in_square = offset_for(part_of_square(value, slopes, blur)) * length(slopes.zw);
        value = margin > 0.0 ? max(value, in_square) : in_square;
      }
      value += margin > 0.0 ? abs(curve) * (g_stretch == vec2(0.0) ? 1.0 : 4.0) : 0.0;
      either_0 |= rays_within(value + curve, slopes.zw + slopes.xy, margin);
      either_1 |= rays_within(value - curve, slopes.zw - slopes.xy, margin);
      if (!ends_group) continue;
      stopped_0 &= either_0;
      stopped_1 &= either_1;
      either_0 = either_1 = uvec4(0u);
    }
    if (is_all_flat || role < role_glass) {
      open_0 &= ~stopped_0 | shape_0;
      open_1 &= ~stopped_1 | shape_1;
    } else {
      shape_0 |= stopped_0 & open_0;
      shape_1 |= stopped_1 & open_1;
    }
    if (is_all_flat) continue;
    bool shape_goes_on = entry < entries.y && words_at(v_table.z + (word_of(v_table.z, entry + 1) >> 1)).w == shape;
    if (shape_goes_on) continue;
    if (has_glass && role == role_glass) {
      vec3 pane = floats_at(end).rgb;
      if (shape_0 == open_0 && shape_1 == open_1) {
        tint_of_all *= pane;
        shape_0 = shape_1 = uvec4(0u);
      }
      float both = count_of(shape_0 & tinted_0, shape_1 & tinted_1);
      float fresh = count_of(shape_0, shape_1) - both;
      vec3 sum = tint.rgb * (tint.w - both) + pane * (tint.rgb * both + fresh);
      tint = vec4(sum / max(tint.w + fresh, 1.0), tint.w + fresh);
      tinted_0 |= shape_0;
      tinted_1 |= shape_1;
    }
    shape_0 = shape_1 = uvec4(0u);
  }
  g_open_0 = open_0;
  g_open_1 = open_1;
  g_tinted_0 = tinted_0;
  g_tinted_1 = tinted_1;
  g_tint = tint.rgb;
  float open = count_of(open_0, open_1);
  return vec4(tint_of_all * (open + (tint.rgb - 1.0) * tint.w), open);
}

// How far four rays go within the mist whose corners are these texels, for each unit of their u. Each has its
// `start` from the point, and its `way`, as x and then y. `stretch` is where they are at the mist's heights.
vec4 part_in_mist(int first, int end, vec2 point, mat2x4 start, mat2x4 way, vec2 stretch) {
  vec4 inside = vec4(0.0);
  vec2 from = floats_at(end - 1).xy - point;
  vec4 before = way[0] * (from.y - start[1]) - way[1] * (from.x - start[0]);
  for (int i = first; i < end; ++i) {
    vec2 to = floats_at(i).xy - point;
    vec4 after = way[0] * (to.y - start[1]) - way[1] * (to.x - start[0]);
    vec4 crossings = vec4(greaterThan(after, vec4(0.0))) - vec4(greaterThan(before, vec4(0.0)));
    vec4 change = mix(vec4(1.0), after - before, notEqual(crossings, vec4(0.0)));
    vec4 area = from.x * to.y - from.y * to.x + start * vec2(from.y - to.y, to.x - from.x);
    inside += crossings * clamp(area / change, stretch.x, stretch.y);
    from = to;
    before = after;
  }
  return inside;
}

// The few and then the many of mist_kernel.inl.
const vec3 mist_rays[20] = vec3[20](
    vec3(0.232, 0.112, 8), vec3(0.397, -0.595, 65), vec3(0.284, 0.735, 79), vec3(-0.834, -0.057, 89),
    vec3(-0.180, -0.051, 4), vec3(0.147, -0.246, 10), vec3(0.179, 0.399, 24), vec3(-0.410, -0.177, 25),
    vec3(0.430, -0.149, 26), vec3(-0.155, 0.541, 40), vec3(0.629, -0.277, 60), vec3(0.618, 0.338, 63),
    vec3(0.110, 0.712, 66), vec3(-0.418, 0.686, 82), vec3(-0.813, 0.087, 85), vec3(-0.573, -0.602, 88),
    vec3(-0.347, -0.796, 96), vec3(0.692, -0.601, 107), vec3(-0.105, 0.915, 108), vec3(0.910, 0.187, 110));

// The rays for the mists from this entry on, as the first number for `mist_ray` and the end. See `pass_mist`.
ivec2 choose_mist_rays(int entry) {
  if (v_light.w == 0.0) return ivec2(0, 2);
  float unevenness = 0.0;
  while (entry != empty_cell) {
    int item = next_item(v_table.z, entry);
    uvec4 words = words_at(item);
    vec3 rate = floats_at(item + 1 + int(words.z >> 9)).rgb;
    float last_u = min(min(uintBitsToFloat(words.y), 1e9) / max(v_light.z, 1e-9), is_sun() ? 1e9 : 1.0);
    unevenness = max(unevenness, v_light.w * last_u * max(max(rate.r, rate.g), rate.b));
  }
  if (unevenness > 2.0 && is_sun() && length(v_light.xy) < 4.0 * v_light.w) return ivec2(20, 148);
  return unevenness > 0.1 || v_table.w > 1 ? ivec2(4, 20) : ivec2(0, 4);
}

// Past the two sets comes a whole sunflower, whose points are beside those of DiscTable.
vec3 mist_ray(int place) {
  if (place < 20) return mist_rays[place];
  float number = float(place - 20);
  float angle = fract(number * 0.38196601) * 6.2831853 + 0.1;
  return vec3(vec2(cos(angle), sin(angle)) * sqrt((number + 0.5) / 128.0), number);
}

// For one of the mist's rays and the opposite one: 1 if it is in the set, and else 0.
vec2 are_among(vec3 ray, uvec4 first_half, uvec4 second_half) {
  int number = int(ray.z);
  return vec2(uvec2(first_half[number >> 5], second_half[number >> 5]) >> uint(number & 31) & 1u);
}

// What the mists from this entry on leave of the light. See mist_kernel.inl, which has the same rays.
vec3 passed_by_mist(int entry, vec3 point, float blur, ivec2 rays) {
  vec3 way = way_to_light(point);
  if (abs(way.x) + abs(way.y) < 1e-12) way.x = 1e-12;
  float per_rise = 1.0 / (abs(way.z) < 1e-20 ? 1e-20 : way.z);
  float is_soft = v_light.w > 0.0 ? 1.0 : 0.0;
  vec3 sum = vec3(0.0);
  vec3 total = vec3(0.0);
  for (int ray = rays.x; ray < rays.y; ray += 2) {
    vec3 one = mist_ray(ray) * is_soft;
    vec3 other = mist_ray(ray + 1) * is_soft;
    vec4 starts = vec4(spread_of(vec2(-one.y, one.x), blur), spread_of(vec2(-other.y, other.x), blur));
    mat2x4 start = mat2x4(starts.xxzz, starts.yyww);
    mat2x4 ways = mat2x4(way.x + vec4(one.x, -one.x, other.x, -other.x) * v_light.w,
                         way.y + vec4(one.y, -one.y, other.y, -other.y) * v_light.w);
    if (!is_sun()) ways -= start;
    vec4 sizes = sqrt(ways[0] * ways[0] + ways[1] * ways[1] + (is_sun() ? way.z * way.z : 0.0));
    mat3x4 halvings = mat3x4(0.0);
    for (int next = entry; next != empty_cell;) {
      int item = next_item(v_table.z, next);
      uvec4 words = words_at(item);
      int end = item + 1 + int(words.z >> 9);
      vec2 levels = clamp((uintBitsToFloat(words.xy) - point.z) * per_rise, 0.0, is_sun() ? 1e9 : 1.0);
      vec4 inside = part_in_mist(item + 1, end, point.xy, start, ways, per_rise > 0.0 ? levels : levels.yx);
      halvings += outerProduct(inside * sizes, floats_at(end).rgb);
    }
    vec4 open = vec4(are_among(one, g_open_0, g_open_1), are_among(other, g_open_0, g_open_1));
    vec4 tinted = vec4(are_among(one, g_tinted_0, g_tinted_1), are_among(other, g_tinted_0, g_tinted_1));
    for (int c = 0; c < 3; ++c) {
      vec4 weights = rays.x > 0 ? open * (1.0 + tinted * (g_tint[c] - 1.0)) + 0.002 : vec4(1.0);
      sum[c] += dot(exp2(-clamp(halvings[c], 0.0, 100.0)), weights);
      total[c] += dot(weights, vec4(1.0));
    }
  }
  return sum / total;
}

// The point counts from the table's centre, and stands for a disc of radius `blur`. No more than `past_flat` gets
// past the flat shapes.
vec3 passed_to(vec3 point, float blur, bool is_raised, out float past_flat) {
  past_flat = 1.0;
  ivec2 cell = ivec2(clamp((point.xy * v_grid.xy + v_grid.zw / 2.0), vec2(0.0), v_grid.zw - 1.0));
  int block = (cell.y >> 3) * (int(v_grid.z) >> 3) + (cell.x >> 3);
  int entry = word_of(v_table.z, (is_raised ? v_table.y : v_table.x) + block * 64 + (cell.y & 7) * 8 + (cell.x & 7));
  if (entry <= dark_cell) return vec3(entry == dark_cell ? 0.0 : 1.0);
  ivec2 penumbras;
  ivec4 entries;
  vec3 passed = measure(entry, point, blur, penumbras, entries, past_flat);
  // Under the disc, or if walls cut it, even one penumbra is no plain segment.
  bool is_odd = v_table.w > 1 || length(way_to_light(point).xy) < 1.05 * v_light.w + (is_sun() ? 0.0 : blur);
  if (is_odd) past_flat = 1.0;
  bool in_mist = has_mist && entry != empty_cell && passed != vec3(0.0);
  ivec2 mist_set = in_mist ? choose_mist_rays(entry) : ivec2(0);
  g_open_0 = v_shining_0;
  g_open_1 = v_shining_1;
  g_tint = vec3(1.0);
  // A few rays may slip between two casters by rounding alone. They are counted again with the casters widened.
  for (int turn = 0; turn < 2 && (penumbras.x > (is_odd || mist_set.x > 0 ? 0 : 1) || penumbras.y > 1); ++turn) {
    // Where pixels are not square, a caster may stop a few rays just past the penumbra that was measured.
    ivec2 counted = turn == 0 || g_stretch == vec2(0.0) ? entries.xy : entries.zw;
    vec4 rays = count_rays(counted, point, blur, turn == 0 ? 0.0 : 0.025);
    if (turn == 0 || rays.w == 0.0) passed = rays.rgb * v_corner.z;
    if (rays.w == 0.0 || rays.w >= (is_odd && g_stretch != vec2(0.0) ? 96.0 : 26.0)) break;
  }
  if (in_mist) passed *= passed_by_mist(entry, point, blur, mist_set);
  return passed;
}
