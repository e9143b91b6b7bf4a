// The inner loops of PolygonFill. A vector holds part or all of one column of a tile.

/// So many rows of tiles are filled at a time, which keeps their steps in the cache.
inline constexpr int fill_rows = 8;

/// Adds an edge's steps to the row of tiles that starts at the pixel row y. Returns the first and the last
/// column that it has changed.
inline std::pair<int, int> add_edge_steps(const FillEdge& edge, float y, float width, float* steps) {
  const auto x_at = [&](float row) {
    return edge.x + edge.slope * (std::min(std::max(row, edge.top), edge.bottom) - edge.top);
  };
  const float least = std::min(std::max(std::min(x_at(y), x_at(y + tile_side)), 0.0F), width);
  const float most = std::min(std::max(std::max(x_at(y), x_at(y + tile_side)), 0.0F), width);
  const int first = static_cast<int>(least);
  const int last = static_cast<int>(most) + 1;
  for (int row = 0; row < tile_side; row += lanes) {
    const Floats rows = lane_numbers() + (y + static_cast<float>(row));
    const Floats top = clamped(rows, edge.top, edge.bottom) - edge.top;
    const Floats bottom = clamped(rows + 1, edge.top, edge.bottom) - edge.top;
    const Floats height = (bottom - top) * edge.step;
    const Floats at_top = clamped(multiply_add(top, all(edge.slope), all(edge.x)), least, most);
    const Floats at_bottom = clamped(multiply_add(bottom, all(edge.slope), all(edge.x)), least, most);
    const Floats span = greater(magnitude(at_top - at_bottom), all(1e-6F));
    const Floats per_span = height / span;
    // From the edge's left end in each row to the right side of the column.
    Floats reach = static_cast<float>(first + 1) - lesser(at_top, at_bottom);
    Floats passed = all(0);  // How much of the span lay before this column.
    Floats before = all(0);  // What the edge gave the column before.
    float* out = steps + std::ptrdiff_t{first} * tile_side + row;
    for (int column = first; column < last; ++column, out += tile_side) {
      const Floats now = lesser(greater(reach, all(0)), span);
      const Floats given =
          multiply_add(now - passed, multiply_add(now + passed, all(-0.5F), reach), passed) * per_span;
      store(out, load(out) + (given - before));
      passed = now;
      before = given;
      reach += 1;
    }
    store(out, load(out) + (height - before));
  }
  return {first, last};
}

/// Sums one row of tiles from left to right, and clears its steps.
inline void sum_tile_row(float* steps, std::uint8_t* touched, float ground, int y, ByteTiles& image) {
  Floats sums[tile_side / lanes];
  std::fill_n(sums, tile_side / lanes, all(ground));
  const int columns = image.columns();
  std::uint32_t* const codes = &image.code(image.box.x0, y);
  std::uint64_t tile[tile_side];
  tile[tile_side - 1] = ground > 0 ? ~0ULL : 0;
  for (int x = 0; x < columns;) {
    if (touched[x] != 0) {
      float* step = steps + std::ptrdiff_t{x} * tile_area;
      for (std::uint64_t& column : tile) {
        for (int v = 0; v < tile_side / lanes; ++v, step += lanes) {
          sums[v] += load(step);
          store(step, all(0));
          store_bytes(reinterpret_cast<std::uint8_t*>(&column) + v * lanes,
                      truncate(multiply_add(clamped(sums[v], 0, 1), all(255), all(0.5F))));
        }
      }
      if (codes[x] != ByteTiles::zero) codes[x] = add_grey(image, tile);
      touched[x++] = 0;
      continue;
    }
    // Until the next edge, each column is like the last.
    const auto end = static_cast<int>(
        static_cast<const std::uint8_t*>(std::memchr(touched + x, 1, columns + 1 - x)) - touched);
    if (tile[tile_side - 1] != ~0ULL) {
      std::fill_n(tile, tile_side - 1, tile[tile_side - 1]);
      const std::uint32_t code = add_grey(image, tile);
      for (int i = x; i < end; ++i) codes[i] = codes[i] == ByteTiles::zero ? ByteTiles::zero : code;
    }
    x = end;
  }
  std::fill_n(steps + std::ptrdiff_t{columns} * tile_area, 2 * tile_side, 0.0F);
  touched[columns] = 0;
}

inline void fill_polygons(PolygonFill& fill, float ground, ByteTiles& image) {
  const int rows = image.box.y1 - image.box.y0;
  const std::size_t stride = image.columns() + 1;  // In tiles. Edges on the right side spill into one more.
  grow(fill.steps, stride * fill_rows * tile_area + most_lanes);
  grow(fill.touched, stride * fill_rows);
  float* const steps = aligned(fill.steps);
  const auto width = static_cast<float>(fill.size.x);
  for (int first_row = 0; first_row < rows; first_row += fill_rows) {
    const int end_row = std::min(first_row + fill_rows, rows);
    const auto top = static_cast<float>(first_row * tile_side);
    const auto bottom = static_cast<float>(end_row * tile_side);
    for (const FillEdge& listed : fill.edges) {
      if (std::max(listed.top, top) >= std::min(listed.bottom, bottom)) continue;
      const FillEdge edge = listed;  // A copy, which the stores cannot change.
      const int last = std::min(static_cast<int>(edge.bottom) / tile_side, end_row - 1);
      for (int row = std::max(static_cast<int>(edge.top) / tile_side, first_row); row <= last; ++row) {
        const std::size_t first_tile = (row - first_row) * stride;
        const auto [from, to] =
            add_edge_steps(edge, static_cast<float>(row * tile_side), width, steps + first_tile * tile_area);
        std::uint8_t* const touched = &fill.touched[first_tile];
        touched[from / tile_side] = touched[to / tile_side] = 1;
        for (int x = from / tile_side + 1; x < to / tile_side; ++x) touched[x] = 1;
      }
    }
    for (int row = first_row; row < end_row; ++row) {
      const std::size_t first_tile = (row - first_row) * stride;
      fill.touched[first_tile + stride - 1] = 1;
      sum_tile_row(steps + first_tile * tile_area, &fill.touched[first_tile], ground, image.box.y0 + row,
                   image);
    }
  }
}
