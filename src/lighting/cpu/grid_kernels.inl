// The kernels that read a grid of the world's into a band: the explored map, and texels.

/// Reads a grid along `lanes` rows of a band, from left to right. Past its edge the outermost cells go on.
/// `read(x, y, channel)` gives the cells with those numbers.
template <int channels, class Read>
class GridReader {
 public:
  GridReader(const Affine& to_grid, glm::ivec2 size, bool linear, int y, const Read& read)
      : read_(read),
        start_(narrow(to_grid(Vec{0.5, y + 0.5})) - (linear ? 0.5F : 0.0F)),
        across_(narrow(to_grid.x)),
        down_(narrow(to_grid.y)),
        last_(size - 1),
        linear_(linear) {}

  /// Sets each channel of `out` for the pixels of one column.
  void at(int x, Floats* out) {
    const glm::vec2 top = start_ + across_ * static_cast<float>(x);
    const Floats u = clamped(multiply_add(lane_numbers(), all(down_.x), all(top.x)), 0, last_.x);
    // With a camera that is not turned, a column of cells serves several columns of pixels.
    const int column = static_cast<int>(scalar::clamped(top.x, 0, last_.x));
    if (across_.y != 0 || down_.x != 0 || std::exchange(column_, column) != column) {
      const Floats v = clamped(multiply_add(lane_numbers(), all(down_.y), all(top.y)), 0, last_.y);
      const Ints below = truncate(lesser(v + 1, all(last_.y)));
      for (int side = 0; side < (linear_ ? 2 : 1); ++side) {
        const Ints cell = truncate(lesser(u + static_cast<float>(side), all(last_.x)));
        for (int c = 0; c < channels; ++c) {
          const Floats above = read_(cell, truncate(v), c);
          sides_[side][c] = linear_ ? blend(above, read_(cell, below, c), v - whole_part(v)) : above;
        }
      }
    }
    for (int c = 0; c < channels; ++c)
      out[c] = linear_ ? blend(sides_[0][c], sides_[1][c], u - whole_part(u)) : sides_[0][c];
  }

 private:
  Floats sides_[2][channels] = {};
  Read read_;
  glm::vec2 start_;
  glm::vec2 across_;
  glm::vec2 down_;
  glm::vec2 last_;
  int column_ = -1;
  bool linear_;
};

/// Blends a band toward `unexplored` or `remembered` where its sight is below 1.
inline void hide_unseen(const PreparedFrame& frame, const Band band) {
  const ExploredWindow& explored = frame.explored;
  const Color never = frame.settings.unexplored - frame.settings.ambient;
  const Color once = frame.settings.remembered - frame.settings.ambient;
  const auto read = [&](Ints x, Ints y, int /*channel*/) {
    return gather(explored.levels.data(), y * explored.width + x) * (explored_gain / 255);
  };
  for (int row = 0; row < band_rows; row += lanes) {
    GridReader<1, decltype(read)> memory(explored.from_canvas, {explored.width, explored.height}, true,
                                         band.y0 + row, read);
    for (int x = 0, at = row; x < band.width; ++x, at += band_rows) {
      const Floats seen = lesser(load(band.sight + at), all(1));
      if (bits(seen < 0.9999F) == 0) continue;
      const Floats per_hidden = 1 / greater(1 - seen, all(1e-4F));
      // Whatever is seen of a pixel is taken to be among what is remembered of it.
      Floats known = clamped((load(band.known + at) - seen) * per_hidden, 0, 1);
      const std::uint32_t code =
          explored.width > 0 ? frame.unseen.code(x / tile_side, band.y0 / tile_side) : ByteTiles::full;
      if (code != ByteTiles::full) {
        Floats level;
        memory.at(x, &level);
        const auto part_of = [&](const ByteTiles& image) {
          const std::uint8_t* const tile = image.block(image.code(x / tile_side, band.y0 / tile_side));
          return load_bytes(tile + (x % tile_side * tile_side + row)) * (1.0F / 255);
        };
        level = lesser(level, all(1));
        if (!explored.dimming.empty() &&
            frame.dim.code(x / tile_side, band.y0 / tile_side) != ByteTiles::zero) {
          const Floats dim = part_of(frame.dim);
          const Floats most = greater(1 - part_of(frame.dimming) / greater(dim, all(1e-4F)), all(0));
          level = blend(level, lesser(level, most), lesser(2 * dim, all(1)));
        }
        known = greater(known, level * greater(1 - part_of(frame.unseen) * per_hidden, all(0)));
      }
      for (int c = 0; c < 3; ++c) {
        float* const light = band.sum(x, c) + row;
        store(light, blend(blend(all(never[c]), all(once[c]), known), load(light), seen));
      }
    }
  }
}

/// Fills a band of the screen from `texels`, which holds the sums of each band of the canvas in turn.
inline void read_texels(const PreparedFrame& frame, const float* texels, const Band band) {
  const glm::ivec2 size(frame.layout.canvas.width, frame.layout.canvas.height);
  const bool linear = frame.settings.texel_filter == TexelFilter::linear;
  const auto row_size = static_cast<int>(3 * Band::columns_for(size.x));
  const auto read = [&](Ints x, Ints y, int c) {
    return gather(texels, (y & -band_rows) * row_size + (3 * x + c) * band_rows + (y & (band_rows - 1)));
  };
  for (int row = 0; row < band_rows; row += lanes) {
    GridReader<3, decltype(read)> grid(frame.layout.screen_to_canvas, size, linear, band.y0 + row, read);
    for (int x = 0; x < band.width; ++x) {
      Floats light[3];
      grid.at(x, light);
      for (int c = 0; c < 3; ++c) store(band.sum(x, c) + row, light[c]);
    }
  }
}
