// The kernels that turn a band's steps into light. See band.hpp.

/// A sum of steps starts this far below zero, so that their rounding leaves nothing in a full shadow.
inline constexpr float below_rounding = -4e-6F;

/// Walks along `lanes` rows of a band, a column at a time. `plain` is as in Shading::is_plain.
template <bool plain>
class ColumnShader {
 public:
  ColumnShader(const PlacedLamp& lamp, const Band& band, int row, int column)
      : lamp_(lamp),
        steps_(band.steps + std::ptrdiff_t{column} * band_rows + row),
        sums_(band.sum(column) + row),
        dx_(all(static_cast<float>(column) + 0.5F - lamp.origin_x)) {
    const Floats dy = lane_numbers() + (static_cast<float>(band.y0 + row) + 0.5F - lamp.origin_y);
    ahead_ = height_over(lamp.ahead, all(0), dy);
    aside_ = height_over(lamp.aside, all(0), dy);
    curve_ = all(-lamp.ahead.x * lamp.ahead.x - lamp.aside.x * lamp.aside.x);
    slope_ = -2 * (lamp.ahead.x * ahead_ + lamp.aside.x * aside_);
    level_ = 1 - ahead_ * ahead_ - aside_ * aside_;
  }

  /// Takes in this column's steps, and returns how much of the lamp's light it gets.
  Floats amount() {
    take_steps();
    return clamped(share_, 0, 1) * unshadowed();
  }
  Floats unshadowed() const {
    if constexpr (plain) return smooth_falloff(multiply_add(multiply_add(dx_, curve_, slope_), dx_, level_));
    return strength(lamp_.shading, multiply_add(dx_, all(lamp_.ahead.x), ahead_),
                    multiply_add(dx_, all(lamp_.aside.x), aside_));
  }
  void take_steps() {
    share_ += load(steps_);
    store(steps_, all(0));
  }
  void add(std::ptrdiff_t channel, Floats amount) {
    float* const sum = sums_ + channel * band_rows;
    store(sum, multiply_add(amount, all(lamp_.color[channel]), load(sum)));
  }
  void add(Floats amount) {
    for (int channel = 0; channel < 3; ++channel) add(channel, amount);
  }
  void next(std::ptrdiff_t columns = 1) {
    steps_ += columns * band_rows;
    sums_ += columns * 3 * band_rows;
    dx_ += static_cast<float>(columns);
  }

 private:
  PlacedLamp lamp_;
  float* steps_;
  float* sums_;
  Floats dx_;  // From the lamp's origin.
  Floats share_ = all(below_rounding);
  Floats ahead_;  // Where dx is 0.
  Floats aside_;
  // One less the square of the distance in ranges, as a parabola in dx.
  Floats curve_;
  Floats slope_;
  Floats level_;
};

/// Takes all of a column's vectors in one turn of the loop, so that they share its overhead.
template <bool plain, std::size_t... vector>
inline void shade_clear(const PlacedLight& light, const Band& band, std::index_sequence<vector...>) {
  ColumnShader<plain> shaders[] = {{light.lamp, band, vector * lanes, band.low}...};
  for (int count = band.high - band.low; count > 0; --count)
    ((shaders[vector].add(shaders[vector].amount()), shaders[vector].next()), ...);
}

/// Works a tile at a time. Past the mask's ends, its outermost tiles go on. An `open` light has no steps.
template <bool plain, bool open>
inline void shade_masked(const PlacedLight& light, const Band& band, int row) {
  const ByteTiles& mask = *light.mask;
  const std::uint32_t* const codes =
      &mask.codes[mask.index(mask.box.x0, std::clamp(band.y0 / tile_side, mask.box.y0, mask.box.y1 - 1))];
  const std::uint8_t* const blocks = mask.values.data() + row;
  const int first = open ? mask.box.x0 : band.low / tile_side;
  const int end = (open ? mask.box.x1 : (band.high + tile_side - 1) / tile_side) - mask.box.x0;
  const int last = mask.columns() - 1;
  PlacedLamp lamp = light.lamp;
  for (float& channel : lamp.color) channel *= 1.0F / 255;
  ColumnShader<plain> shader(lamp, band, row, first * tile_side);
  const auto amount = [&] { return open ? shader.unshadowed() : shader.amount(); };
  for (int x = first - mask.box.x0; x < end; ++x) {
    const std::uint32_t code = codes[open ? x : std::clamp(x, 0, last)];
    const std::uint8_t* column = blocks + std::size_t{code / 2} * tile_area;
    if (code == ByteTiles::zero) {
      for (int i = 0; i < tile_side && !open; ++i, shader.next()) shader.take_steps();
      if (open) shader.next(tile_side);
    } else if (code % 2 == 0) {
      for (int i = 0; i < tile_side; ++i, shader.next(), column += tile_side)
        shader.add(amount() * load_bytes(column));
    } else {
      for (int i = 0; i < tile_side; ++i, shader.next(), column += tile_side) {
        const Floats scaled = amount();
        for (std::ptrdiff_t channel = 0; channel < 3; ++channel)
          shader.add(channel, scaled * load_bytes(column + channel * tile_area));
      }
    }
  }
}

inline void shade(const PlacedLight& light, const Band& band) {
  const bool plain = light.lamp.shading.is_plain();
  if (light.mask == nullptr) {
    constexpr std::make_index_sequence<band_rows / lanes> vectors;
    return plain ? shade_clear<true>(light, band, vectors) : shade_clear<false>(light, band, vectors);
  }
  const auto shade_rows = light.open ? (plain ? shade_masked<true, true> : shade_masked<false, true>)
                                     : (plain ? shade_masked<true, false> : shade_masked<false, false>);
  for (int row = 0; row < band_rows; row += lanes) shade_rows(light, band, row);
}
