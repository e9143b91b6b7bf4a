// Reads the frame's tables, which lie end to end in one texture. See src/lighting/tables/table.hpp.
// A table is named by the number of its first texel, which is negative if there is none.
uniform highp usampler2D u_tables;

const int empty_cell = 0;
const int dark_cell = 1;

uvec4 words_at(int texel) { return texelFetch(u_tables, ivec2(texel & 2047, texel >> 11), 0); }
vec4 floats_at(int texel) { return uintBitsToFloat(words_at(texel)); }

int word_of(int table, int number) {
  uvec4 words = words_at(table + (number >> 2));
  uvec2 pair = (number & 2) == 0 ? words.xy : words.zw;
  return int((number & 1) == 0 ? pair.x : pair.y);
}

// Returns the first texel of the item at this entry of a cell's list, and moves on. After the last, the entry is
// `empty_cell`.
int next_item(int table, inout int entry) {
  int word = word_of(table, entry);
  entry = (word & 1) == 0 ? empty_cell : entry + 1;
  return table + (word >> 1);
}

// The bits that are set in eight words.
float count_of(uvec4 some, uvec4 more) {
  some -= some >> 1 & 0x55555555u;
  more -= more >> 1 & 0x55555555u;
  some = (some & 0x33333333u) + (some >> 2 & 0x33333333u) + (more & 0x33333333u) + (more >> 2 & 0x33333333u);
  some = (some & 0x0f0f0f0fu) + (some >> 4 & 0x0f0f0f0fu);
  uint sum = some.x + some.y + some.z + some.w;
  sum = (sum & 0x00ff00ffu) + (sum >> 8 & 0x00ff00ffu);
  return float((sum & 0xffffu) + (sum >> 16));
}

// In a table of outlines: the first entry for a point of the canvas. See outline_table.hpp.
int outlines_at(int table, vec2 point) {
  if (table < 0) return empty_cell;
  ivec2 cell = within_canvas(ivec2(point)) >> 5;
  return word_of(table, word_of(table, 0) + cell.y * ((int(u_sizes.x) + 31) >> 5) + cell.x);
}

// The texel after an outline's last edge. Its first is `item + 2`.
int end_of_edges(int item) { return item + 2 + int(words_at(item + 1).x); }

// Whether an edge crosses the row at 0, and at which x.
bool crosses_row(vec4 edge) { return (edge.y > 0.0) != (edge.w > 0.0); }
float crossing_of(vec4 edge) { return edge.x + (edge.z - edge.x) * (edge.y / (edge.y - edge.w)); }

// The area to the left of an edge within the square from 0 to 1, with the sign of its way down.
float area_beside(vec4 edge) {
  vec2 ys = clamp(edge.yw, 0.0, 1.0);
  if (ys.x == ys.y) return 0.0;
  vec2 xs = edge.x + (edge.z - edge.x) * ((ys - edge.y) / (edge.w - edge.y));
  float low = min(xs.x, xs.y);
  float high = max(xs.x, xs.y);
  vec2 within = clamp(vec2(low, high), 0.0, 1.0);
  float middle = (within.x + within.y) / 2.0;
  float mean = low >= 1.0 || high - low < 1e-4
                   ? middle
                   : ((within.y - within.x) * middle + high - max(min(high, 1.0), low)) / (high - low);
  return mean * (ys.y - ys.x);
}

// The part of the square of one pixel from that corner that an outline covers.
float part_covered(int item, vec2 corner) {
  float area = 0.0;
  for (int i = item + 2, end = end_of_edges(item); i < end; ++i) area += area_beside(floats_at(i) - corner.xyxy);
  return abs(area);
}
