// The inner loops of air.cpp. Columns hold whole vectors.

inline void add_moved_up(const AirTexels& slice, int rows, float weight, AirTexels& sums) {
  for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{3} * sums.width; ++i) {
    const float* const from = slice.values.data() + i * slice.stride + rows;
    float* const to = sums.values.data() + i * sums.stride;
    for (std::ptrdiff_t row = 0, end = sums.stride; row < end; row += lanes)
      store(to + row, multiply_add(load(from + row), all(weight), load(to + row)));
  }
}

inline void keep_seen(const AirTexels& sight, AirTexels& slice) {
  for (std::size_t i = 0; i < slice.values.size(); i += lanes)
    store(&slice.values[i], load(&slice.values[i]) * lesser(load(&sight.values[i]), all(1)));
}

inline void blend_columns(const float* left, const float* right, float part, std::size_t count, float* out) {
  for (std::size_t i = 0; i < count; i += lanes)
    store(out + i, blend(load(left + i), load(right + i), all(part)));
}
