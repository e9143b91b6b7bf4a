// The inner loops of ZonePainter.

/// Lists the edges that are within `reach` pixels of the middle of a row of tiles.
inline void find_zone_edges(const AmbientZone& zone, int row, double reach, ZonePainter& painter) {
  painter.edges.clear();
  const double middle = (row + 0.5) * tile_side;
  for (std::size_t i = 0, before = zone.points.size() - 1; i < zone.points.size(); before = i++) {
    const Vec a = painter.canvas.from_world(widen(zone.points[before]));
    const Vec b = painter.canvas.from_world(widen(zone.points[i]));
    const Interval part = Bounds{{-0x1p60, middle - reach}, {0x1p60, middle + reach}}.clip(a, b);
    if (part.empty()) continue;
    const Bounds near = between(mix(a, b, part.low), mix(a, b, part.high)).grown(reach);
    ZonePainter::Edge& edge = painter.edges.emplace_back(
        ZonePainter::Edge{widen(zone.points[before]), widen(zone.points[i]), {near.min.x, near.max.x}, {}});
    for (int j = 0; j < tile_side; ++j) {
      const double y = row * tile_side + j + 0.5;
      edge.crossings[j] =
          static_cast<float>((a.y > y) != (b.y > y) ? a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)) : 1e30);
    }
  }
}

/// Returns the code of a tile that blends the `old` one toward `change`. The tile `plain` is all `change`. If
/// there are `parts`, only so much of each pixel is within the zone's heights.
inline std::uint32_t paint_zone_tile(float fade, Color change, glm::ivec2 tile, double reach,
                                     std::uint32_t old, std::uint32_t plain, const float* parts,
                                     ZonePainter& painter) {
  const Affine& to_world = painter.canvas.to_world;
  const Vec centre = (widen(glm::vec2(tile)) + Vec{0.5, 0.5}) * tile_side;
  constexpr int vectors = tile_area / lanes;
  const auto column_of = [](int v) { return static_cast<float>(v * lanes >> 3) - 3.5F; };
  Floats squares[vectors];  // Of each pixel's distance from the outline.
  bool is_near = false;
  std::uint64_t turned = 0;  // The pixels that have an odd number of edges to their left.
  for (const ZonePainter::Edge& edge : painter.edges) {
    const Vec a = edge.from - to_world(centre);
    const Vec b = edge.to - to_world(centre);
    const bool passes = centre.x < edge.columns.low || centre.x > edge.columns.high;
    for (int v = 0; v < (passes ? tile_side / lanes : vectors); ++v) {
      const std::uint64_t past =
          bits(load(edge.crossings + v * lanes % tile_side) < column_of(v) + static_cast<float>(centre.x));
      turned ^= (past << v * lanes) * (passes ? 0x0101010101010101 : 1);
    }
    if (passes || length(nearest_on(a, b)) > reach) continue;
    if (!std::exchange(is_near, true)) std::fill_n(squares, vectors, all(1e30F));
    // Only the part of a long edge that is near is taken, so that floats can hold it.
    const Interval part = a == b ? Interval() : around({0, 0}, 2 * reach).clip(a, b);
    const glm::vec2 from = narrow(mix(a, b, part.low));
    const glm::vec2 along = narrow((b - a) * (part.high - part.low));
    const float per_length = 1 / std::max(along.x * along.x + along.y * along.y, 1e-30F);
    const glm::vec2 across = narrow(to_world.x);
    const glm::vec2 down = narrow(to_world.y);
    for (int v = 0; v < vectors; ++v) {
      const Floats rows = lane_numbers() + (static_cast<float>(v * lanes % tile_side) - 3.5F);
      const Floats x = rows * down.x + (column_of(v) * across.x - from.x);
      const Floats y = rows * down.y + (column_of(v) * across.y - from.y);
      const Floats t = clamped((x * along.x + y * along.y) * per_length, 0, 1);
      squares[v] =
          lesser(squares[v], (x - t * along.x) * (x - t * along.x) + (y - t * along.y) * (y - t * along.y));
    }
  }
  if (!is_near && (turned == 0 || parts == nullptr)) return turned != 0 ? plain : old;
  if (!is_near) std::fill_n(squares, vectors, all(1e30F));
  Floats weights[vectors];
  std::uint32_t any = 0;
  for (int v = 0; v < vectors; ++v) {
    const Floats depth = select(lanes_in(turned >> v * lanes), root(squares[v]), -root(squares[v]));
    weights[v] = clamped(
        (depth - fade / 2) * (1 / std::max(fade, static_cast<float>(painter.canvas.pixel))) + 0.5F, 0, 1);
    if (parts != nullptr) weights[v] *= load(parts + v * lanes);
    any |= bits(weights[v] > 0);
  }
  if (any == 0) return old;
  const std::uint32_t code = painter.image.add(true);
  float* const to = painter.image.block(code);
  if (fade == 0) painter.covers.resize(painter.image.values.size(), 1);
  for (int i = 0; i < tile_area; i += lanes) {
    // A sharp zone takes a pixel's bare part first, so that two that touch leave no seam.
    const Floats weight = weights[i / lanes];
    const Floats cover = fade > 0 ? all(1) : load(&painter.covers[old / 2 * tile_area + i]);
    const Floats kept = lesser((1 - weight) / greater(cover, all(1e-6F)), all(1));
    if (fade == 0) store(&painter.covers[code / 2 * tile_area + i], lesser(cover + weight, all(1)));
    for (int c = 0; c < 3; ++c)
      store(to + c * tile_area + i, load(painter.image.block(old, c) + i) * kept + weight * change[c]);
  }
  return code;
}

/// Sets how much of each pixel of a tile with lids shows a height at which the zone holds.
inline void find_zone_parts(const AmbientZone& zone, float floor, const Lids& lids, glm::ivec2 tile,
                            float* parts) {
  const float on_floor = holds_at(zone, floor) ? 1 : 0;
  std::fill_n(parts, tile_area, on_floor);
  for (std::uint32_t number = lids.stack(tile.x, tile.y).first; number != 0;
       number = lids.layer(number).next) {
    const float step = ((holds_at(zone, lids.layer(number).height) ? 1.0F : 0.0F) - on_floor) / 255;
    const std::uint8_t* const shown = lids.cover().block(lids.layer(number).code);
    for (int i = 0; i < tile_area; i += lanes)
      store(parts + i, multiply_add(load_bytes(shown + i), step, load(parts + i)));
  }
}

inline void paint_zone(const AmbientZone& zone, Color change, float floor, const Lids& lids,
                       ZonePainter& painter) {
  const Canvas& canvas = painter.canvas;
  Bounds box;
  for (glm::vec2 point : zone.points) box.add(canvas.from_world(widen(point)));
  const PixelBox tiles = tiles_of(canvas.pixels_in(box.grown(1)));
  const std::uint32_t plain = painter.image.add(true);
  for (int c = 0; c < 3; ++c) std::fill_n(painter.image.block(plain, c), tile_area, change[c]);
  // From a tile's middle to an edge that matters to it.
  const double reach = zone.fade + canvas.pixel * (tile_side * 0.7072 + 1);
  for (int y = tiles.y0; y < tiles.y1; ++y) {
    find_zone_edges(zone, y, reach / canvas.narrow_side(), painter);
    for (int x = tiles.x0; x < tiles.x1; ++x) {
      const bool has_parts = has_heights(zone) && lids.show_in(x, y);
      if (!has_parts && !holds_at(zone, floor)) continue;
      float parts[tile_area];
      if (has_parts) find_zone_parts(zone, floor, lids, {x, y}, parts);
      painter.image.code(x, y) = paint_zone_tile(zone.fade, change, {x, y}, reach, painter.image.code(x, y),
                                                 plain, has_parts ? parts : nullptr, painter);
    }
  }
}
