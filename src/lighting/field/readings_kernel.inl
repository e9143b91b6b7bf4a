// The inner loops of readings.cpp.

/// Adds the scratch's light to its sums: red, green and blue, and the way to it times its brightness.
inline void add_to_sums(const LightOrigin& origin, Color color, LightScratch& scratch) {
  const SpotBlock& spots = scratch.block;
  const glm::vec3 source(narrow(origin.toward(spots.cells.origin)), origin.height);
  const Floats closing = all(origin.is_sun ? 0 : -1);
  for (int i = 0; i < spots.count; i += lanes) {
    const Floats way[3] = {multiply_add(load(spots.x + i), closing, all(source.x)),
                           multiply_add(load(spots.y + i), closing, all(source.y)),
                           multiply_add(load(spots.z + i), closing, all(source.z))};
    Floats light[3];
    for (int c = 0; c < 3; ++c)
      light[c] = load(scratch.light.channels[scratch.light.colored ? c : 0] + i) * color[c];
    const Floats weight =
        (light[0] + light[1] + light[2]) / root(way[0] * way[0] + way[1] * way[1] + way[2] * way[2] + 1e-30F);
    for (int c = 0; c < 3; ++c) {
      store(scratch.sums[c] + i, load(scratch.sums[c] + i) + light[c]);
      store(scratch.sums[3 + c] + i, multiply_add(way[c], weight, load(scratch.sums[3 + c] + i)));
    }
  }
}

/// Divides the sums of the ways by the whole brightness.
inline void weigh_directions(LightScratch& scratch) {
  auto& sums = scratch.sums;
  for (int i = 0; i < scratch.block.count; i += lanes) {
    const Floats weight = 1 / greater(load(sums[0] + i) + load(sums[1] + i) + load(sums[2] + i), all(1e-30F));
    for (int c = 3; c < 6; ++c) store(sums[c] + i, load(sums[c] + i) * weight);
  }
}
