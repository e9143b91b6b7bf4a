// The inner loops of readings.cpp.

/// Adds the scratch's light to its sums: red, green and blue; the way to it times its brightness; and that
/// brightness.
inline void add_to_sums(const LightOrigin& origin, Color color, const SpotGroup& group, LightBlend blend,
                        LightScratch& scratch) {
  const SpotBlock& spots = scratch.block;
  const glm::vec3 source(narrow(origin.toward(spots.cells.origin)), origin.height);
  const Floats closing = all(origin.is_sun ? 0 : -1);
  for (int i = 0; i < spots.count; i += lanes) {
    const Floats way[3] = {multiply_add(load(spots.x + i), closing, all(source.x)),
                           multiply_add(load(spots.y + i), closing, all(source.y)),
                           multiply_add(load(spots.z + i), closing, all(source.z))};
    const Floats per_length = 1 / root(way[0] * way[0] + way[1] * way[1] + way[2] * way[2] + 1e-30F);
    Floats gain = all(1);
    if (group.shading > 0) {
      const Floats cosine =
          (way[0] * group.normal.x + way[1] * group.normal.y + way[2] * group.normal.z) * per_length;
      gain = multiply_add(greater(cosine, all(0)) - 1, all(group.shading), gain);
    }
    Floats light[3];
    for (int c = 0; c < 3; ++c)
      light[c] = load(scratch.light.channels[scratch.light.colored ? c : 0] + i) * color[c] * gain;
    const Floats brightness = light[0] + light[1] + light[2];
    for (int c = 0; c < 3; ++c) {
      const Floats sum = load(scratch.sums[c] + i);
      store(scratch.sums[c] + i, blend == LightBlend::brightest ? greater(sum, light[c]) : sum + light[c]);
      store(scratch.sums[3 + c] + i,
            multiply_add(way[c], brightness * per_length, load(scratch.sums[3 + c] + i)));
    }
    if (blend == LightBlend::brightest) store(scratch.sums[6] + i, load(scratch.sums[6] + i) + brightness);
  }
}

/// Where only the brightest light counts, the ways must weigh no more than that does.
inline void shorten_ways(LightScratch& scratch) {
  auto& sums = scratch.sums;
  for (int i = 0; i < scratch.block.count; i += lanes) {
    const Floats part =
        (load(sums[0] + i) + load(sums[1] + i) + load(sums[2] + i)) / greater(load(sums[6] + i), all(1e-30F));
    for (int c = 3; c < 6; ++c) store(sums[c] + i, load(sums[c] + i) * part);
  }
}

inline void scale_sums(Color gain, Color added, LightScratch& scratch) {
  for (int c = 0; c < 3; ++c) {
    for (int i = 0; i < scratch.block.count; i += lanes)
      store(scratch.sums[c] + i, load(scratch.sums[c] + i) * gain[c] + added[c]);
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
