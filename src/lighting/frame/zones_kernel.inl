// The inner loop of ZonePainter.

/// Lowers each of a tile's `squares` to the square of that pixel's distance from the edge. In the world, the
/// edge is `along` long and starts `from` the first pixel, and pixels are `across` and `down` apart.
inline void measure_to_edge(glm::vec2 from, glm::vec2 along, glm::vec2 across, glm::vec2 down,
                            float* squares) {
  const float per_length = 1 / std::max(along.x * along.x + along.y * along.y, 1e-30F);
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats column = lane_numbers() + static_cast<float>(i % tile_side);
    const int row = i / tile_side;
    const Floats x = column * across.x + (static_cast<float>(row) * down.x - from.x);
    const Floats y = column * across.y + (static_cast<float>(row) * down.y - from.y);
    const Floats t = clamped((x * along.x + y * along.y) * per_length, 0, 1);
    const Floats off_x = x - t * along.x;
    const Floats off_y = y - t * along.y;
    store(squares + i, lesser(load(squares + i), off_x * off_x + off_y * off_y));
  }
}

/// Turns those squares into weights. `inside` has a bit for each pixel.
inline void weigh_zone(std::uint64_t inside, float fade, float pixel, float* squares) {
  for (int i = 0; i < tile_area; ++i) squares[i] = (inside >> i & 1) != 0 ? squares[i] : -squares[i];
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats distance = root(magnitude(load(squares + i)));
    const Floats depth = load(squares + i) < 0 ? -distance : distance;
    store(squares + i, clamped((depth - fade / 2) / std::max(fade, pixel) + 0.5F, 0, 1));
  }
}
