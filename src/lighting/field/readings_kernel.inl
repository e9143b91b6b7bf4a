// The inner loops of readings.cpp.

/// Adds one light to the sums of a block's spots. `source` is where a lamp is from the block's origin, or the
/// way to a sun.
inline void add_to_sums(const SpotBlock& spots, const BlockLight& light, Color color, glm::vec3 source,
                        bool is_sun, SampleSums& sums) {
  const int next = light.colored ? 1 : 0;
  const float closing = is_sun ? 0 : -1;
  const auto add = [](float* to, Floats more) { store(to, load(to) + more); };
  for (int i = 0; i < spots.count; i += lanes) {
    const Floats red = load(light.channels[0] + i) * color.x;
    const Floats green = load(light.channels[next] + i) * color.y;
    const Floats blue = load(light.channels[2 * next] + i) * color.z;
    const Floats x = multiply_add(load(spots.x + i), all(closing), all(source.x));
    const Floats y = multiply_add(load(spots.y + i), all(closing), all(source.y));
    const Floats z = multiply_add(load(spots.z + i), all(closing), all(source.z));
    const Floats squared = multiply_add(x, x, multiply_add(y, y, multiply_add(z, z, all(1e-30F))));
    const Floats weight = (red + green + blue) / root(squared);
    add(sums.light[0] + i, red);
    add(sums.light[1] + i, green);
    add(sums.light[2] + i, blue);
    add(sums.direction[0] + i, x * weight);
    add(sums.direction[1] + i, y * weight);
    add(sums.direction[2] + i, z * weight);
  }
}

inline void weigh_directions(int count, SampleSums& sums) {
  for (int i = 0; i < count; i += lanes) {
    const Floats brightness = load(sums.light[0] + i) + load(sums.light[1] + i) + load(sums.light[2] + i);
    const Floats scale = 1 / greater(brightness, all(1e-30F));
    for (float* axis : sums.direction) store(axis + i, load(axis + i) * scale);
  }
}
