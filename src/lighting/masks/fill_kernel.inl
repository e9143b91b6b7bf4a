// The inner loops of PolygonFill.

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
    const auto end = static_cast<std::uint8_t*>(std::memchr(touched + x, 1, columns + 1 - x)) - touched;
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
  grow(fill.nexts, fill.edges.size());
  for (std::uint32_t i = 0; i < fill.edges.size(); ++i)
    fill.nexts[i] = std::exchange(fill.firsts[static_cast<int>(fill.edges[i].top) / tile_side], i + 1);

  float* const steps = aligned(fill.steps);
  std::uint8_t* const touched = fill.touched.data();
  PlacedEdge* const active = fill.active.data();
  std::size_t count = 0;
  for (int row = 0; row < rows; ++row) {
    for (std::uint32_t number = fill.firsts[row]; number != 0; number = fill.nexts[number - 1])
      active[count++] = fill.edges[number - 1];
    const int y = row * tile_side;
    std::size_t going_on = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const PlacedEdge edge = active[i];
      const auto [from, to] = edge.smoothing == Smoothing::upright
                                  ? cover_edge<Smoothing::upright>(edge, y, steps)
                                  : cover_edge<Smoothing::exact>(edge, y, steps);
      touched[from >> 3] = touched[to >> 3] = 1;
      for (int x = (from >> 3) + 1; x < to >> 3; ++x) touched[x] = 1;
      active[going_on] = edge;
      going_on += edge.bottom > static_cast<float>(y + tile_side) ? 1 : 0;
    }
    count = going_on;
    sum_tile_row(steps, touched, ground, image.box.y0 + row, image);
  }
}
