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
  vec2 across = vec2(normal.y, -normal.x) * blur;
  if (kind < kind_enter) {
    vec2 offset = point - rest;
    float lead = kind == kind_left ? -v_light.w : v_light.w;
    slopes = vec4(vec2(offset.y, -offset.x) * lead, across);
    curve = lead * blur / 2.0;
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

// The part of that square on the inside. See PixelCut.
float part_of_square(float value, vec4 slopes, float blur) {
  vec2 changes = abs(vec2(-slopes.w, slopes.z) * mat2(u_canvas_to_world)) / blur;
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
// It also finds the first and the last entry whose casters matter, and leaves `entry` at the first mist, if any.
vec3 measure(inout int entry, vec3 point, float blur, out ivec2 penumbras, out ivec2 entries, inout float past_flat) {
  penumbras = ivec2(0);
  entries = ivec2(0x7fffffff, 0);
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
      float part = cuts_square(kind, role) ? part_of_square(value, slopes, blur) : part_of_disc(value, slopes);
      vec2 widths = vec2(dot(slopes.xy, slopes.xy), dot(slopes.zw, slopes.zw));
      either = 1.0 - (1.0 - either) * (1.0 - part);
      if (part > 0.0) in_group += ivec2(greaterThanEqual(16.0 * widths, widths.yx));
      if (!ends_group) continue;
      stopped *= either;
      if (either < 1.0) own += in_group;
      either = 0.0;
      in_group = ivec2(0);
    }
    if (stopped == 0.0) continue;
    entries = ivec2(min(entries.x, here), here);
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
      if (cuts_square(kind, role)) value = offset_for(part_of_square(value, slopes, blur)) * length(slopes.zw);
      value += margin > 0.0 ? abs(curve) : 0.0;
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
  float open = count_of(open_0, open_1);
  return vec4(tint_of_all * (open + (tint.rgb - 1.0) * tint.w), open);
}

// How far four rays go within the mist whose corners are these texels, for each unit of their u. Each is so far `aside`
// from the way to the light, in lengths of that way. `stretch` is where they are at the mist's heights.
vec4 part_in_mist(int first, int end, vec2 point, vec2 way, vec4 aside, vec2 stretch) {
  vec4 inside = vec4(0.0);
  vec2 from = floats_at(end - 1).xy - point;
  vec4 before = way.x * from.y - way.y * from.x - aside * dot(way, from);
  for (int i = first; i < end; ++i) {
    vec2 to = floats_at(i).xy - point;
    vec4 after = way.x * to.y - way.y * to.x - aside * dot(way, to);
    vec4 crossings = vec4(greaterThan(after, vec4(0.0))) - vec4(greaterThan(before, vec4(0.0)));
    vec4 change = mix(vec4(1.0), after - before, notEqual(crossings, vec4(0.0)));
    inside += crossings * clamp((from.x * to.y - from.y * to.x) / change, stretch.x, stretch.y);
    from = to;
    before = after;
  }
  return inside;
}

// What the mists from this entry on leave of the light. See mist_kernel.inl, which has the same rays.
vec3 passed_by_mist(int entry, vec3 point) {
  vec3 way = way_to_light(point);
  if (abs(way.x) + abs(way.y) < 1e-12) way.x = 1e-12;
  float per_rise = 1.0 / (abs(way.z) < 1e-20 ? 1e-20 : way.z);
  vec3 sum = vec3(0.0);
  int turns = v_light.w > 0.0 ? 2 : 1;
  for (int turn = 0; turn < turns; ++turn) {
    vec4 aside = vec4(0.099, 0.300, 0.516, 0.783) * (turn == 0 ? v_light.w : -v_light.w);
    vec4 sizes = sqrt(dot(way.xy, way.xy) + (is_sun() ? way.z * way.z : 0.0) + aside * aside);
    mat3x4 halvings = mat3x4(0.0);
    for (int next = entry; next != empty_cell;) {
      int item = next_item(v_table.z, next);
      uvec4 words = words_at(item);
      int end = item + 1 + int(words.z >> 9);
      vec2 levels = clamp((uintBitsToFloat(words.xy) - point.z) * per_rise, 0.0, is_sun() ? 1e9 : 1.0);
      vec2 stretch = per_rise > 0.0 ? levels : levels.yx;
      vec4 inside = part_in_mist(item + 1, end, point.xy, way.xy, aside / length(way.xy), stretch);
      halvings += outerProduct(inside * sizes, floats_at(end).rgb);
    }
    for (int c = 0; c < 3; ++c) sum[c] += dot(exp2(-clamp(halvings[c], 0.0, 100.0)), vec4(0.25));
  }
  return sum / float(turns);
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
  ivec2 entries;
  vec3 passed = measure(entry, point, blur, penumbras, entries, past_flat);
  // Under the disc, or if walls cut it, even one penumbra is no plain segment.
  bool is_odd = v_table.w > 1 || length(way_to_light(point).xy) < 1.05 * v_light.w + (is_sun() ? 0.0 : blur);
  if (is_odd) past_flat = 1.0;
  // A few rays may slip between two casters by rounding alone. They are counted again with the casters widened.
  for (int turn = 0; turn < 2 && (penumbras.x > (is_odd ? 0 : 1) || penumbras.y > 1); ++turn) {
    vec4 rays = count_rays(entries, point, blur, turn == 0 ? 0.0 : 0.025);
    if (turn == 0 || rays.w == 0.0) passed = rays.rgb * v_corner.z;
    if (rays.w == 0.0 || rays.w >= 26.0) break;
  }
  if (has_mist && entry != empty_cell && passed != vec3(0.0)) passed *= passed_by_mist(entry, point);
  return passed;
}
