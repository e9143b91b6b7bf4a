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

/// Adds to `sum` the light on one layer of lids, and takes the part that it shows from `uncovered`. Where
/// higher lids cover a pixel, their solids stop the rays from this layer, and those are not counted.
inline void add_lid_light(const Passed& passed, const std::uint8_t* shown, float* uncovered, Passed& sum) {
  if (passed.colored && !std::exchange(sum.colored, true)) {
    for (int c = 1; c < 3; ++c) std::copy_n(sum.channels[0], tile_area, sum.channels[c]);
  }
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats part = load_bytes(shown + i);
    const Floats gain = 255 * part / greater(load(uncovered + i), all(1));
    store(uncovered + i, load(uncovered + i) - part);
    for (int c = 0; c < (sum.colored ? 3 : 1); ++c) {
      const Floats lit = lesser(load(passed.channels[passed.colored ? c : 0] + i) * gain, part);
      store(sum.channels[c] + i, load(sum.channels[c] + i) + lit);
    }
  }
}
