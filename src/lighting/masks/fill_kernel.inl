// The inner loops of PolygonFill. A vector holds part or all of one column of a tile.

/// Adds an edge's steps to the row of tiles that starts at the pixel row y. Returns the first and the last
/// column that it has changed.
inline std::pair<int, int> add_edge_steps(const FillEdge edge, float y, float width, float* steps) {
  if (edge.slope == 0) {
    const int column = static_cast<int>(edge.x);
    for (int row = 0; row < tile_side; row += lanes) {
      const Floats rows = lane_numbers() + (y + static_cast<float>(row));
      const Floats height =
          (clamped(rows + 1, edge.top, edge.bottom) - clamped(rows, edge.top, edge.bottom)) * edge.step;
      const Floats after = height * (edge.x - static_cast<float>(column));
      float* const out = steps + std::ptrdiff_t{column} * tile_side + row;
      store(out, load(out) + (height - after));
      store(out + tile_side, load(out + tile_side) + after);
    }
    return {column, column + 1};
  }
  const auto x_at = [&](float row) {
    return edge.x + edge.slope * (std::min(std::max(row, edge.top), edge.bottom) - edge.top);
  };
  const float least = std::min(std::max(std::min(x_at(y), x_at(y + tile_side)), 0.0F), width);
  const float most = std::min(std::max(std::max(x_at(y), x_at(y + tile_side)), 0.0F), width);
  const int first = static_cast<int>(least);
  const int last = static_cast<int>(most + 1e-3F) + 1;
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
    // Columns past the edge gain exactly nothing, and taking four at a time leaves fewer branches to guess.
    for (int column = first; column <= last; column += 4) {
      for (int i = 0; i < 4; ++i, out += tile_side) {
        const Floats now = lesser(greater(reach, all(0)), span);
        const Floats given =
            multiply_add(now - passed, multiply_add(now + passed, all(-0.5F), reach), passed) * per_span;
        store(out, load(out) + (given - before));
        passed = now;
        before = given;
        reach += 1;
      }
    }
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
      float* const own = steps + std::ptrdiff_t{x} * tile_area;
      store_rounded(reinterpret_cast<std::uint8_t*>(tile), tile_area, [&](int i) {
        Floats& sum = sums[i % tile_side / lanes];
        sum += load(own + i);
        store(own + i, all(0));
        return clamped(sum, 0, 1) * 255;
      });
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
}

inline void fill_polygons(PolygonFill& fill, float ground, ByteTiles& image) {
  const int rows = image.box.y1 - image.box.y0;
  const std::size_t columns = image.columns();
  // Edges on the right side spill into one more tile, which also ends each search for a touched one.
  grow(fill.steps, (columns + 1) * tile_area + most_lanes);
  fill.touched.assign(columns + 1, 0);
  fill.touched[columns] = 1;
  grow(fill.active, fill.edges.size());
  fill.firsts.assign(rows, 0);
  for (std::uint32_t i = 0; i < fill.edges.size(); ++i)
    fill.edges[i].next = std::exchange(fill.firsts[static_cast<int>(fill.edges[i].top) / tile_side], i + 1);

  float* const steps = aligned(fill.steps);
  std::uint8_t* const touched = fill.touched.data();
  FillEdge* const active = fill.active.data();
  const auto width = static_cast<float>(fill.size.x);
  std::size_t count = 0;
  for (int row = 0; row < rows; ++row) {
    for (std::uint32_t number = fill.firsts[row]; number != 0; number = fill.edges[number - 1].next)
      active[count++] = fill.edges[number - 1];
    const auto y = static_cast<float>(row * tile_side);
    std::size_t going_on = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const FillEdge edge = active[i];
      const auto [from, to] = add_edge_steps(edge, y, width, steps);
      touched[from >> 3] = touched[to >> 3] = 1;
      for (int x = (from >> 3) + 1; x < to >> 3; ++x) touched[x] = 1;
      active[going_on] = edge;
      going_on += edge.bottom > y + tile_side ? 1 : 0;
    }
    count = going_on;
    sum_tile_row(steps, touched, ground, image.box.y0 + row, image);
  }
}
