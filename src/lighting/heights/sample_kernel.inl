// The last step of occlusion.hpp: counting the points of the disc that reach a point, where penumbras cross.

/// Some of a cell's points, side by side.
struct SampledPoints {
  alignas(32) float x[cell_points];
  alignas(32) float y[cell_points];
  alignas(32) float z[cell_points];
  int numbers[cell_points];
  int count = 0;

  SampledPoints(const CellPoints& points, Bits64 chosen) {
    for (; chosen != 0; chosen &= chosen - 1) numbers[count++] = std::countr_zero(chosen);
    for (int i = 0; i < (count + lanes - 1) / lanes * lanes; ++i) {
      const int number = numbers[std::min(i, count - 1)];
      x[i] = points.x[number];
      y[i] = points.y[number];
      z[i] = points.z[points.is_level ? 0 : number];
    }
  }
};

/// The place in DiscTable of the points d for which `value + dot({x, y}, d)` is positive, with the edge moved
/// out by `margin` radii.
inline Ints table_place(Floats value, Floats x, Floats y, float margin) {
  constexpr float quarter = DiscTable::angles / 4.0F;
  constexpr float steps = DiscTable::steps;
  const Floats turn = multiply_add(x / (magnitude(x) + magnitude(y) + 1e-30F), all(-quarter), all(quarter));
  const Ints row = truncate((y < 0 ? 4 * quarter - turn : turn) + 0.5F) & (DiscTable::angles - 1);
  const Floats offset = value / root(multiply_add(x, x, multiply_add(y, y, all(1e-36F))));
  static_assert(DiscTable::columns == (1 << 7) + 1);
  return (row << 7) + row +
         truncate(clamped(multiply_add(offset, all(steps), all(steps * (1 + margin) + 0.5F)), 0, 2 * steps));
}

/// Finds each point's place in the table for each bound that crosses the cell, and each half of the disc. If
/// `generous`, the bits hold every ray that the bound does, and a few more.
inline void find_table_places(Occlusion& work, const SampledPoints& points, Bits64 chosen, bool generous) {
  const LightOrigin& origin = work.casters->origin();
  const auto radius = static_cast<float>(origin.radius);
  const float margin = generous ? DiscTable::most_error : 0;
  grow(work.table_places, work.listed.back().end_bound * std::size_t{2} * cell_points);
  for (const PlacedCaster& caster : work.listed) {
    if ((caster.cells & chosen) == 0) continue;
    for (std::size_t number = caster.first_bound; number < caster.end_bound; ++number) {
      const PlacedBound bound = *work.crossing[number];
      std::int32_t* const out = &work.table_places[number * 2 * cell_points];
      for (int i = 0; i < points.count; i += lanes) {
        const Floats x = load(points.x + i);
        const Floats y = load(points.y + i);
        Floats value = height_over(bound.plane, x, y);
        // How the value changes across the disc, and across the pixel.
        Floats disc_x = (y - bound.corner_y) * bound.lead;
        Floats disc_y = (bound.corner_x - x) * bound.lead;
        Floats blur = all(work.blur);
        // For a corner it also has a part that goes with the square of the distance from the centre.
        float curve = bound.lead * work.blur / 2;
        if (!is_corner(bound.kind)) {
          const RayStage stage = stage_of(bound.kind, origin, *caster.caster, load(points.z + i));
          value = multiply_add(stage.near, value, stage.far * bound.lead);
          disc_x = stage.far * (radius * bound.plane.x);
          disc_y = stage.far * (radius * bound.plane.y);
          blur *= stage.near;
          curve = 0;
        }
        if (generous) value += std::abs(curve);
        const Floats pixel_x = blur * bound.plane.y;
        const Floats pixel_y = blur * -bound.plane.x;
        const Ints places[2] = {table_place(value + curve, pixel_x + disc_x, pixel_y + disc_y, margin),
                                table_place(value - curve, pixel_x - disc_x, pixel_y - disc_y, margin)};
        std::memcpy(out + i, &places[0], sizeof(Ints));
        std::memcpy(out + cell_points + i, &places[1], sizeof(Ints));
      }
    }
  }
}

/// DiscBits in registers.
struct Rays {
  static constexpr int words = sizeof(DiscBits) / sizeof(baseline::Ints);
  baseline::Ints word[words];

  static Rays of(const HalfDisc& first, const HalfDisc& second) {
    Rays rays;
    std::memcpy(&rays.word[0], &first, sizeof first);
    std::memcpy(&rays.word[words / 2], &second, sizeof second);
    return rays;
  }
  static Rays of(const DiscBits& bits) { return of(bits.halves[0], bits.halves[1]); }
  DiscBits stored() const {
    DiscBits bits;
    std::memcpy(&bits, word, sizeof bits);
    return bits;
  }
  float count() const {
    const auto& [first, second] = stored().halves;
    return static_cast<float>(std::popcount(first.low) + std::popcount(first.high) +
                              std::popcount(second.low) + std::popcount(second.high));
  }
  Rays operator&(Rays other) const {
    for (int i = 0; i < words; ++i) other.word[i] &= word[i];
    return other;
  }
  Rays operator|(Rays other) const {
    for (int i = 0; i < words; ++i) other.word[i] |= word[i];
    return other;
  }
  Rays without(Rays other) const {
    for (int i = 0; i < words; ++i) other.word[i] = word[i] & ~other.word[i];
    return other;
  }
};

/// The rays of the i-th sampled point that the caster stops.
inline Rays rays_stopped(const Occlusion& work, const HalfDisc* table, const PlacedCaster& caster, int i) {
  Rays stopped = Rays::of(whole_disc);
  const std::int32_t* places =
      work.table_places.data() + caster.first_bound * std::size_t{2} * cell_points + i;
  for (std::size_t number = caster.first_bound; number < caster.end_bound;) {
    Rays any{};
    const int group = work.crossing[number]->group;
    do {
      any = any | Rays::of(table[places[0]], table[places[cell_points]]);
      places += std::ptrdiff_t{2} * cell_points;
    } while (++number < caster.end_bound && work.crossing[number]->group == group);
    stopped = stopped & any;
  }
  return stopped;
}

/// Keeps the rays in sets, by the glass that they have passed.
inline void tint_rays(std::vector<Occlusion::Tinted>& sets, Rays passing, Color color) {
  for (std::size_t i = 0, count = sets.size(); i < count; ++i) {
    const Rays own = Rays::of(sets[i].bits);
    if ((own & passing).count() == 0) continue;
    if (own.without(passing).count() > 0) sets.push_back({own.without(passing).stored(), sets[i].color});
    sets[i] = {(own & passing).stored(), sets[i].color * color};
  }
}

/// Sets the chosen points. Returns those that are so nearly dark that it may be by rounding alone. If
/// `generous`, it changes only those that then prove quite dark. `is_plain` says that all casters are opaque.
inline Bits64 sample_disc(Occlusion& work, const CellPoints& points, Bits64 chosen, bool is_plain,
                          bool generous, Passed& out) {
  const SampledPoints sampled(points, chosen);
  find_table_places(work, sampled, chosen, generous);
  const HalfDisc* const table = DiscTable::get().halves.data();
  const Rays shining = Rays::of(work.casters->disc().bits());
  const float per_ray = 1 / shining.count();
  const PlacedCaster* const end = work.listed.data() + work.listed.size();
  Bits64 doubtful = 0;
  for (int i = 0; i < sampled.count; ++i) {
    const int point = sampled.numbers[i];
    Rays open = shining;
    Rays open_if_flat = shining;
    if (out.colored) work.tinted.assign(1, {whole_disc, Color(1)});
    for (const PlacedCaster* placed = work.listed.data(); placed != end;) {
      if (is_plain) {
        if ((placed->cells >> point & 1) != 0) open = open.without(rays_stopped(work, table, *placed, i));
        ++placed;
        continue;
      }
      const Caster& first = *placed->caster;
      Rays stopped{};
      Rays spared{};
      for (; placed != end && placed->caster->shape == first.shape; ++placed) {
        if ((placed->cells >> point & 1) == 0) continue;
        Rays& rays = placed->caster->role == CasterRole::footprint ? spared : stopped;
        rays = rays | rays_stopped(work, table, *placed, i);
      }
      if (first.role == CasterRole::flat) open_if_flat = open_if_flat.without(stopped);
      if (first.role == CasterRole::glass) {
        tint_rays(work.tinted, stopped, first.color);
      } else {
        open = open.without(stopped.without(spared));
      }
    }
    const float count = open.count();
    if (generous && count > 0) continue;
    const float scale = is_plain ? per_ray : 1 / std::max(open_if_flat.count(), 1.0F);
    doubtful |= Bits64{count > 0 && count * per_ray < 0.1F} << point;
    out.channels[0][point] = count * scale;
    if (!out.colored) continue;
    Color sum(0);
    for (const Occlusion::Tinted& set : work.tinted) sum += set.color * (Rays::of(set.bits) & open).count();
    for (int c = 0; c < 3; ++c) out.channels[c][point] = sum[c] * scale;
  }
  return doubtful;
}
