// The passes `add_zones` and `dim_zones`.

/// Calls `visit(sums, change, channel)` for each vector of the band. Tiles with no change come only if
/// `everywhere`.
template <class Visit>
inline void for_each_zoned(const TileImage<float>& zones, bool everywhere, const Band& band,
                           const Visit& visit) {
  for (int x = 0; x < zones.box.x1; ++x) {
    const std::uint32_t code = zones.code(x, band.y0 / tile_side);
    for (int c = 0; c < 3 && (everywhere || code != TileImage<float>::zero); ++c) {
      const float* const from = zones.block(code, c);
      for (int i = 0; i < tile_area; i += lanes)
        visit(band.sum(x * tile_side + i / tile_side, c) + i % tile_side, load(from + i), c);
    }
  }
}

inline void add_zones(const TileImage<float>& zones, const Band band) {
  for_each_zoned(zones, false, band,
                 [](float* sums, Floats change, int /*channel*/) { store(sums, load(sums) + change); });
}

/// Multiplies the sums by `outside`, plus what the zones add to that.
inline void multiply_by_zones(const TileImage<float>& zones, Color outside, const Band band) {
  for_each_zoned(zones, outside != Color(1), band, [outside](float* sums, Floats change, int channel) {
    store(sums, load(sums) * greater(change + outside[channel], all(0)));
  });
}
