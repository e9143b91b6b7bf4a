// The inner loops of MaskPainter, over the pixels of one tile.

/// Adds to the image a tile of these values times `scale`, which makes them 0 to 255, and returns its code.
inline std::uint32_t add_mask_tile(const Passed& values, float scale, ByteTiles& image) {
  const auto write = [&](const float* from, std::uint8_t* to) {
    store_rounded(to, tile_area, [&](int i) { return lesser(load(from + i) * scale, all(255)); });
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

inline void keep_pixels(Bits64 kept, Passed& passed) {
  for (int c = 0; c < (passed.colored ? 3 : 1); ++c) {
    for (int i = 0; i < tile_area; i += lanes) {
      float* const values = passed.channels[c] + i;
      store(values, lanes_in(static_cast<std::uint32_t>(kept >> i)) ? load(values) : all(0));
    }
  }
}

/// Puts a layer of lids in a pass that has none of its pixels yet, and takes the part that it shows from
/// `uncovered`.
inline void pack_layer(const std::uint8_t* shown, float height, float* uncovered, LidPass& pass) {
  const bool is_first = pass.layers++ == 0;
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats part = load_bytes(shown + i);
    const auto put = [&](float* to, Floats value) {
      store(to + i, is_first ? value : part > 0 ? value : load(to + i));
    };
    put(pass.heights, all(height));
    put(pass.shown, part);
    put(pass.gains, 255 * part / greater(load(uncovered + i), all(1)));
    store(uncovered + i, load(uncovered + i) - part);
  }
}

inline void add_lid_light(const Passed& passed, const LidPass& pass, Passed& sum) {
  if (passed.colored && !std::exchange(sum.colored, true)) {
    for (int c = 1; c < 3; ++c) std::copy_n(sum.channels[0], tile_area, sum.channels[c]);
  }
  for (int c = 0; c < (sum.colored ? 3 : 1); ++c) {
    for (int i = 0; i < tile_area; i += lanes) {
      const Floats lit = load(passed.channels[passed.colored ? c : 0] + i) * load(pass.gains + i);
      store(sum.channels[c] + i, load(sum.channels[c] + i) + lesser(lit, load(pass.shown + i)));
    }
  }
}
