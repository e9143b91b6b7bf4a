// The inner loops of texture.cpp, in the operations of math/lanes.hpp.

/// Sets red, green and blue, from 0 to 1.
inline void read_texture(const std::uint8_t* pixels, glm::ivec2 size, Floats ahead, Floats aside,
                         Floats* out) {
  const auto width = static_cast<float>(size.x);
  const auto height = static_cast<float>(size.y);
  const Floats u = clamped((ahead + 1) * (width / 2) - 0.5F, 0, width - 1);
  const Floats v = clamped((aside + 1) * (height / 2) - 0.5F, 0, height - 1);
  const Floats left = whole_part(u);
  const Floats top = whole_part(v);
  const Floats columns[2] = {left, lesser(left + 1, all(width - 1))};
  const Floats rows[2] = {top, lesser(top + 1, all(height - 1))};
  Ints corners[4];
  for (int corner = 0; corner < 4; ++corner) {
    const Ints place = truncate(rows[corner / 2]) * size.x + truncate(columns[corner % 2]);
    corners[corner] = gather_words(pixels, place);
  }
  for (int c = 0; c < 3; ++c) {
    const auto at = [&](int corner) { return to_floats(corners[corner] >> 8 * c & 0xff); };
    out[c] = blend(blend(at(0), at(1), u - left), blend(at(2), at(3), u - left), v - top) * (1.0F / 255);
  }
}

inline void texture_tiles(const LightTexture& texture, const PlacedLamp& lamp, ByteTiles& mask) {
  const std::uint8_t* const pixels = texture.pixels().data();
  for (int y = mask.box.y0; y < mask.box.y1; ++y) {
    for (int x = mask.box.x0; x < mask.box.x1; ++x) {
      const std::uint32_t old = mask.code(x, y);
      if (old == ByteTiles::zero) continue;
      const std::uint32_t code = mask.code(x, y) = mask.add(true);
      Floats colors[tile_area / lanes][3];
      for (int i = 0; i < tile_area; i += lanes) {
        const int column = x * tile_side + i / tile_side;
        const Floats dx = all(static_cast<float>(column) + 0.5F - lamp.origin_x);
        const Floats dy =
            lane_numbers() + (static_cast<float>(y * tile_side + i % tile_side) + 0.5F - lamp.origin_y);
        read_texture(pixels, texture.size(), height_over(lamp.ahead, dx, dy), height_over(lamp.aside, dx, dy),
                     colors[i / lanes]);
      }
      for (std::uint32_t c = 0; c < 3; ++c) {
        const std::uint8_t* const from = mask.block(old, c);
        store_rounded(mask.block(code, c), tile_area,
                      [&](int i) { return load_bytes(from + i) * colors[i / lanes][c]; });
      }
    }
  }
}
