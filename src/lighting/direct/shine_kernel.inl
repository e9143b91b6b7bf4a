// The steps of DirectLight::shine.

/// Sets the first channel to a lamp's share among flat shapes, times its falloff and cone.
inline void light_from_lamp(const Light& lamp, const LightOrigin& origin, const Shadow& shadow,
                            const SpotBlock& spots, BlockLight& out, LightScratch& scratch) {
  const int count = spots.place_count;
  float* const shares = scratch.shares;
  const double range = std::max({static_cast<double>(lamp.range), spots.pixel * 0x1p-10, 0x1p-40});
  const Vec along = (lamp.direction == 0 ? Vec{1, 0} : heading(lamp.direction)) * (1 / range);
  for (int i = 0; i < count; ++i) {
    const Vec offset = spots.places[i] - origin.centre;
    scratch.ahead[i] = static_cast<float>(std::clamp(dot(along, offset), -4.0, 4.0));
    scratch.aside[i] = static_cast<float>(std::clamp(perp_dot(along, offset), -4.0, 4.0));
  }
  for (float* list : {scratch.ahead, scratch.aside, shares}) store(list + count, all(0));
  if (spots.known_shares == nullptr) {
    scratch.reader.start(shadow, spots.cells.box);
    for (int i = 0; i < count; ++i) shares[i] = scratch.reader.read_point(spots.places[i], spots.pixel);
  } else {
    for (int i = 0; i < spots.count; ++i) shares[spots.place_of[i]] = saturate(spots.known_shares[i]);
  }
  // A point is a pixel far too small to see, which only settles what happens exactly on an edge.
  const double pixel = std::max(spots.pixel, std::min(range * 1e-6, 1e-4));
  const Shading shading = shading_of(lamp, range / pixel, origin.radius == 0);
  for (int i = 0; i < count; i += lanes) {
    const Floats ahead = load(scratch.ahead + i);
    const Floats aside = load(scratch.aside + i);
    // The lamp's own centre is in every part of its cone.
    const auto is_centre = (ahead == 0) & (aside == 0) & (load(shares + i) > 0);
    store(shares + i, select(is_centre, 1, load(shares + i) * strength(shading, ahead, aside)));
  }
  for (int i = 0; i < spots.count; ++i) out.channels[0][i] = shares[spots.place_of[i]];
}

/// After that: multiplies `out` by the lamp's ramp.
inline void apply_ramp(const Light& lamp, const SpotBlock& spots, BlockLight& out,
                       const LightScratch& scratch) {
  out.make_colored(spots.count);
  const auto pixels = static_cast<float>(lamp.range / std::max(spots.pixel, lamp.range * 1e-6));
  for (int first = 0; first < spots.count; first += lanes) {
    std::int32_t places[lanes];
    for (int i = 0; i < lanes; ++i) places[i] = spots.place_of[std::min(first + i, spots.count - 1)];
    const Floats ahead = gather(scratch.ahead, load_ints(places));
    const Floats aside = gather(scratch.aside, load_ints(places));
    Floats tint[3];
    ramp_at(lamp.ramp, root(ahead * ahead + aside * aside), pixels, tint);
    for (int c = 0; c < 3; ++c) store(out.channels[c] + first, load(out.channels[c] + first) * tint[c]);
  }
}

/// Multiplies `out` by what raised shapes let through. `known` has all the light's casters, or is null if
/// they must be searched for. Returns false, and may leave `out` as it was, if no spot is lit.
inline bool apply_mask(const World& world, const LightOrigin& origin, const Casters* known,
                       const SpotBlock& spots, BlockLight& out, LightScratch& scratch) {
  Bits64 lit[SpotBlock::most / cell_points];     // The points of each cell that are still lit.
  Bits64 cells = first_bits(spots.cells.count);  // Those that have any.
  Bits64 shaded = 0;                             // Those for which `passed` is set.
  const auto keep_lit = [&](int cell, const float* light) {
    Bits64 points = 0;
    for (int i = 0; i < spots.points_of(cell).count; i += lanes)
      points |= Bits64{bits(load(light + i) > 0)} << i;
    lit[cell] &= points;
    if (lit[cell] == 0) cells &= ~(Bits64{1} << cell);
  };
  for (int cell = 0; cell < spots.cells.count; ++cell) {
    lit[cell] = first_bits(spots.points_of(cell).count);
    keep_lit(cell, &out.channels[0][cell * cell_points]);
  }
  const auto shade_round = [&](const Casters& casters, std::size_t first_fresh) {
    scratch.chosen.clear();
    casters.choose(spots.cells.box, spots.cells.lowest, 0, scratch.chosen);
    const Culled culled = scratch.occlusion.cull(casters, scratch.chosen, spots.cells, cells, first_fresh);
    cells &= ~culled.dark;
    shaded |= culled.fresh;
    for_each_bit(culled.fresh, [&](int cell) {
      scratch.occlusion.shade(cell, spots.points_of(cell), lit[cell], scratch.passed[cell]);
      if (!scratch.passed[cell].colored) keep_lit(cell, scratch.passed[cell].channels[0]);
    });
  };
  if (cells != 0 && known != nullptr) shade_round(*known, 0);
  if (cells != 0 && known == nullptr) {
    scratch.search.start(world, origin, spots.cells.lowest, scratch.found);
    scratch.search.spare(spots.cells.spared);
    for (Bounds area = spots.cells.box; cells != 0 && !scratch.search.is_done();) {
      const std::size_t first_fresh = scratch.found.bound_count();
      if (scratch.search.next_round(area)) shade_round(scratch.found, first_fresh);
      area = {};
      for_each_bit(scratch.search.is_done() ? 0 : cells, [&](int cell) {
        const std::uint16_t* const places = &spots.place_of[cell * cell_points];
        for_each_bit(lit[cell], [&](int i) { area.add(spots.places[places[i]]); });
      });
      area = area.grown(spots.pixel + (spots.cells.box.radius() + length(spots.cells.origin)) * 0x1p-40);
    }
  }
  if (cells == 0) return false;
  for_each_bit(first_bits(spots.cells.count) & (shaded | ~cells), [&](int cell) {
    const Bits64 kept = (cells >> cell & 1) != 0 ? lit[cell] : 0;
    const bool colored = kept != 0 && scratch.passed[cell].colored;
    if (colored) out.make_colored(spots.count);
    for (int c = 0; c < (out.colored ? 3 : 1); ++c) {
      float* const light = &out.channels[c][cell * cell_points];
      const float* const passed = scratch.passed[cell].channels[colored ? c : 0];
      for (int i = 0; i < spots.points_of(cell).count; i += lanes)
        store(light + i, masked(lanes_in(kept >> i), load(light + i) * load(passed + i)));
    }
  });
  return true;
}
