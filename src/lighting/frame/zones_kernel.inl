// The inner loops of ZonePainter.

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

/// Returns the code of a tile that blends the `old` one toward `change`, by the weights that those squares
/// give. `inside` has a bit for each pixel.
inline std::uint32_t blend_zone(std::uint64_t inside, float fade, float pixel, const float* squares,
                                Color change, std::uint32_t old, TileImage<float>& image) {
  Floats weights[tile_area / lanes];
  std::uint32_t any = 0;
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats distance = root(load(squares + i));
    const Floats depth = lanes_in(static_cast<std::uint32_t>(inside >> i)) ? distance : -distance;
    weights[i / lanes] = clamped((depth - fade / 2) * (1 / std::max(fade, pixel)) + 0.5F, 0, 1);
    any |= bits(weights[i / lanes] > 0);
  }
  if (any == 0) return old;
  const std::uint32_t code = image.add(true);
  for (int c = 0; c < 3; ++c) {
    const float* const from = image.block(old, c);
    float* const to = image.block(code, c);
    for (int i = 0; i < tile_area; i += lanes) {
      const Floats weight = weights[i / lanes];
      store(to + i, multiply_add(load(from + i), 1 - weight, weight * change[c]));
    }
  }
  return code;
}
