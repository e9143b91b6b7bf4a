// The inner loops of MaskPainter.

/// Adds to the image a tile of these values times `scale`, which makes them 0 to 255, and returns its code.
/// The pixels that are not `kept` are 0.
inline std::uint32_t add_mask_tile(const Passed& values, float scale, Bits64 kept, ByteTiles& image) {
  const auto write = [&](const float* from, std::uint8_t* to) {
    const auto at = [&](int i) { return lesser(load(from + i) * scale, all(255)); };
    store_rounded(to, tile_area, [&](int i) { return masked(lanes_in(kept >> i), at(i)); });
  };
  if (values.colored) {
    const std::uint32_t code = image.add(true);
    for (int c = 0; c < 3; ++c) write(values.channels[c], image.block(code, c));
    return code;
  }
  std::uint64_t columns[tile_side];
  write(values.channels[0], reinterpret_cast<std::uint8_t*>(columns));
  return add_grey(image, columns);
}

inline Bits64 pixels_shown(const std::uint8_t* shown) {
  Bits64 pixels = 0;
  for (int i = 0; i < tile_area; i += lanes) pixels |= Bits64{bits(load_bytes(shown + i) > 0)} << i;
  return pixels;
}

/// Puts a layer of lids in a pass that has none of its pixels yet, and takes what it shows from `uncovered`.
inline void pack_layer(const std::uint8_t* shown, float height, bool is_above_lamp, float* uncovered,
                       LidPass& pass) {
  const bool is_first = pass.layers++ == 0;
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats part = load_bytes(shown + i);
    const auto put = [&](float* to, Floats value) {
      store(to + i, is_first ? value : select(part > 0, value, load(to + i)));
    };
    put(pass.heights, all(height));
    put(pass.shown, part);
    put(pass.gains, is_above_lamp ? all(255) : 255 * part / greater(load(uncovered + i), all(1)));
    put(pass.losses, is_above_lamp ? load(uncovered + i) - part : all(0));
    store(uncovered + i, load(uncovered + i) - part);
  }
}

inline void add_lid_light(const Passed& passed, const LidPass& pass, Passed& sum) {
  if (passed.colored && !std::exchange(sum.colored, true)) {
    for (int c = 1; c < 3; ++c) std::copy_n(sum.channels[0], tile_area, sum.channels[c]);
  }
  for (int c = 0; c < (sum.colored ? 3 : 1); ++c) {
    for (int i = 0; i < tile_area; i += lanes) {
      const Floats share = load(passed.channels[passed.colored ? c : 0] + i);
      const Floats lit = greater(share * load(pass.gains + i) - load(pass.losses + i), all(0));
      store(sum.channels[c] + i, load(sum.channels[c] + i) + lesser(lit, load(pass.shown + i)));
    }
  }
}

/// Adds to the mask a tile of the floor's light and the lids', each kept to its own part of the pixel. A full
/// `top` stands for all of the `cover`.
inline std::uint32_t add_lid_tile(const std::uint8_t* cover, const ByteTiles& tops, std::uint32_t top,
                                  ByteTiles& mask, std::uint32_t floor) {
  Passed sum;
  sum.colored = (floor | top) % 2 != 0;
  for (int c = 0; c < (sum.colored ? 3 : 1); ++c) {
    for (int i = 0; i < tile_area; i += lanes) {
      const Floats lid = load_bytes(cover + i);
      store(sum.channels[c] + i, lesser(load_bytes(mask.block(floor, c) + i), 255 - lid) +
                                     lesser(load_bytes(tops.block(top, c) + i), lid));
    }
  }
  return add_mask_tile(sum, 1, ~Bits64{0}, mask);
}

/// A bit for each tile of a block, in rows of 8.
inline Bits64 tiles_not_zero(const ByteTiles& image, const PixelBox& tiles) {
  const int width = tiles.x1 - tiles.x0;
  Bits64 cells = 0;
  for (int y = tiles.y0; y < tiles.y1; ++y) {
    const std::uint32_t* const codes = &image.codes[image.index(tiles.x0, y)];
    std::uint32_t row = 0;
    int x = 0;
    for (; x + lanes <= width; x += lanes) row |= bits(load_ints(codes + x)) << x;
    for (; x < width; ++x) row |= static_cast<std::uint32_t>(codes[x] != 0) << x;
    cells |= Bits64{row} << (y - tiles.y0) * 8;
  }
  return cells;
}
