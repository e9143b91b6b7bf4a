// The pass `find_air`, which fills the band's `extra`.

/// The sums hold only the lamps and suns. Under a lid, the air at the floor is inside a solid.
inline void take_level_air(const PreparedFrame& frame, const Band band) {
  const TileImage<float>* const zones = frame.zones_of(ZoneField::haze);
  const Color haze = zones != nullptr ? Color(1) : frame.settings.haze;
  const Band air = band.into(band.extra);
  for (int x = 0; x * tile_side < band.width; ++x) {
    const int y = band.y0 / tile_side;
    const ByteTiles* const lids =
        frame.lids != nullptr && frame.lids->show_in(x, y) ? &frame.lids->cover() : nullptr;
    for (int i = 0; i < tile_area; i += lanes) {
      const Floats open =
          lids != nullptr ? 1 - load_bytes(lids->block(lids->code(x, y)) + i) * (1.0F / 255) : all(1);
      const int column = x * tile_side + i / tile_side;
      for (int c = 0; c < 3; ++c)
        store(air.sum(column, c) + i % tile_side, load(band.sum(column, c) + i % tile_side) * open * haze[c]);
    }
  }
  if (zones != nullptr) multiply_by_zones(*zones, frame.settings.haze, air);
}

/// Each texel takes the air at its centre.
inline void read_air_in_texels(const PreparedFrame& frame, const Band air) {
  const AirImage& image = frame.air;
  const Affine to_image = frame.layout.screen_to_canvas.inverse().then(
      {{1, 0}, {0, 1 / image.spacing}, {static_cast<double>(image.box.x0), image.first_row}, {0, 0.5}});
  const auto read = [&](Ints x, Ints y, int c) { return gather(image.values, (3 * x + c) * image.rows + y); };
  for (int row = 0; row < band_rows; row += lanes) {
    GridReader<3, decltype(read)> grid(to_image, {image.box.x1 - image.box.x0, image.rows}, true,
                                       air.y0 + row, read);
    for (int x = 0; x < air.width; ++x) {
      Floats light[3];
      grid.at(x, light);
      for (int c = 0; c < 3; ++c) store(air.sum(x, c) + row, light[c]);
    }
  }
}

inline void read_air(const PreparedFrame& frame, const Band band) {
  const AirImage image = frame.air;
  const Band air = band.into(band.extra);
  if (frame.layout.texels) return read_air_in_texels(frame, air);
  for (int row = 0; row < band_rows && band.y0 < image.box.y1 && band.y0 + band_rows > image.box.y0;
       row += lanes) {
    const Floats y = lane_numbers() + static_cast<float>(band.y0 + row + 0.5 - image.first_row);
    const Floats place =
        clamped(y * static_cast<float>(1 / image.spacing), 0, static_cast<float>(image.rows - 1));
    const Ints above = truncate(place);
    const Floats part = place - to_floats(above);
    for (int x = image.box.x0; x < image.box.x1; ++x) {
      for (int c = 0; c < 3; ++c) {
        const float* const column = image.column(x, c);
        store(air.sum(x, c) + row, blend(gather_near(column, above), gather_near(column + 1, above), part));
      }
    }
  }
}

inline void keep_to_sight(const Band band) {
  for (std::ptrdiff_t x = 0; x < band.width; ++x) {
    for (int row = 0; row < band_rows; row += lanes) {
      const Floats seen = lesser(load(band.sight + x * band_rows + row), all(1));
      for (int c = 0; c < 3; ++c) store(band.sum(x, c) + row, load(band.sum(x, c) + row) * seen);
    }
  }
}
