// The last step of occlusion.hpp: counting the points of the disc that reach a point, where penumbras cross.

/// Some of a cell's points, side by side.
struct SampledPoints {
  alignas(32) float x[cell_points];
  alignas(32) float y[cell_points];
  alignas(32) float z[cell_points];
  int numbers[cell_points];
  int count = 0;
  Bits64 chosen = 0;

  void take(const CellPoints& points, Bits64 wanted) {
    if (std::exchange(chosen, wanted) == wanted) return;
    for (count = 0; wanted != 0; wanted &= wanted - 1) numbers[count++] = std::countr_zero(wanted);
    for (int i = count; i % lanes != 0; ++i) numbers[i] = numbers[0];
    for (int i = 0; i < count; i += lanes) {
      const Ints some = load_ints(numbers + i);
      store(x + i, gather(points.x, some) + points.shift.x);
      store(y + i, gather(points.y, some) + points.shift.y);
      store(z + i, points.is_level ? all(points.z[0]) : gather(points.z, some));
    }
  }
};

/// A bound's places in DiscTable, for each half of the disc and each point.
struct Lookup {
  alignas(32) std::int32_t places[2][cell_points];

  void set(int half, int first, Ints place) { store(places[half] + first, place); }
};

/// Where DiscTable has the row for this direction.
inline Ints table_row(Floats x, Floats y) {
  constexpr float quarter = DiscTable::angles / 4.0F;
  const Floats inverse_root = rough_inverse_root(magnitude(x) + magnitude(y) + 1e-30F);
  const Floats turn = multiply_add(x * inverse_root * inverse_root, all(-quarter), all(quarter));
  const Ints row = truncate(select(y < 0, 4 * quarter - turn, turn) + 0.5F) & (DiscTable::angles - 1);
  static_assert(DiscTable::columns == (1 << 7) + 1);
  return (row << 7) + row;
}

/// The column for a half plane that reaches `offset` radii past the centre, and `margin` more.
inline Ints table_column(Floats offset, float margin) {
  constexpr float steps = DiscTable::steps;
  return truncate(clamped(multiply_add(offset, all(steps), all(steps * (1 + margin) + 0.5F)), 0, 2 * steps));
}

inline Floats inverse_length(Floats x, Floats y) {
  return rough_inverse_root(multiply_add(x, x, multiply_add(y, y, all(1e-36F))));
}

/// As look_up, for a side and points of one height. The side cuts the disc the same way for all of those.
inline void look_up_level_side(const PlacedBound& bound, const Caster& caster, const Occlusion& work,
                               const SampledPoints& points, float margin, Lookup& out) {
  PlacedBound::Cut& cut = bound.cut;
  if (cut.z != points.z[0]) {
    const LightOrigin& origin = work.casters->origin();
    const RayStage stage = stage_of(bound.kind, origin, caster, all(points.z[0]));
    const Floats disc = stage.far * static_cast<float>(origin.radius);
    const glm::vec2 spread = work.spread(bound);
    cut.z = points.z[0];
    for (int half = 0; half < 2; ++half) {
      const Floats turned = half == 0 ? disc : -disc;
      const Floats across_x = stage.near * spread.y + turned * bound.plane.x;
      const Floats across_y = turned * bound.plane.y - stage.near * spread.x;
      const Floats per_width = inverse_length(across_x, across_y);
      cut.scales[half] = same_bits<float>(stage.near * per_width);
      cut.shifts[half] = same_bits<float>(stage.far * per_width) * bound.lead;
      cut.rows[half] = same_bits<std::int32_t>(table_row(across_x, across_y));
    }
  }
  for (int i = 0; i < points.count; i += lanes) {
    const Floats value = height_over(bound.plane, load(points.x + i), load(points.y + i));
    for (int half = 0; half < 2; ++half) {
      const Floats offset = multiply_add(value, all(cut.scales[half]), all(cut.shifts[half]));
      out.set(half, i, table_column(offset, margin) + cut.rows[half]);
    }
  }
}

/// With a `margin`, the bits hold every ray that the bound does, and a few more.
inline void look_up(const PlacedBound& bound, const Caster& caster, const Occlusion& work,
                    const SampledPoints& points, float margin, Lookup& out) {
  const LightOrigin& origin = work.casters->origin();
  const auto radius = static_cast<float>(origin.radius);
  const glm::vec2 spread = work.spread(bound);
  const float longer = glm::dot(work.stretch, work.stretch);
  for (int i = 0; i < points.count; i += lanes) {
    const Floats x = load(points.x + i);
    const Floats y = load(points.y + i);
    const Floats z = load(points.z + i);
    Floats value = height_over(bound.plane, x, y);
    // How the value changes across the disc, and across the pixel.
    Floats disc_x = (y - bound.corner.y) * bound.lead;
    Floats disc_y = (bound.corner.x - x) * bound.lead;
    Floats near = all(1);
    // For a corner it also has a part that goes with the square of the distance from the centre.
    float curve = bound.lead * (work.blur + longer / 2) / 2;
    if (!is_corner(bound.kind)) {
      const RayStage stage = stage_of(bound.kind, origin, caster, z);
      value = multiply_add(stage.near, value, stage.far * bound.lead);
      disc_x = stage.far * (radius * bound.plane.x);
      disc_y = stage.far * (radius * bound.plane.y);
      near = stage.near;
      curve = 0;
    }
    value += margin > 0 && curve != 0 ? std::abs(bound.lead) * (work.blur / 2 + longer) : 0;
    const Floats pixel_x = near * spread.y;
    const Floats pixel_y = near * -spread.x;
    for (int half = 0; half < 2; ++half) {
      const Floats across_x = half == 0 ? pixel_x + disc_x : pixel_x - disc_x;
      const Floats across_y = half == 0 ? pixel_y + disc_y : pixel_y - disc_y;
      const Floats offset = (value + (half == 0 ? curve : -curve)) * inverse_length(across_x, across_y);
      out.set(half, i, table_row(across_x, across_y) + table_column(offset, margin));
    }
  }
}

/// DiscBits in registers.
struct Rays {
  static constexpr int words = sizeof(DiscBits) / sizeof(Ints);
  Ints word[words];

  static Rays of(const HalfDisc& first, const HalfDisc& second) {
    Rays rays;
    load_halves(&first, &second, rays.word);
    return rays;
  }
  static Rays of(const DiscBits& bits) { return of(bits.halves[0], bits.halves[1]); }
  DiscBits stored() const { return same_bits<DiscBits>(word); }
  float count() const {
    const auto [first, second] = stored().halves;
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
    for (int i = 0; i < words; ++i) other.word[i] = without_bits(word[i], other.word[i]);
    return other;
  }
};

/// Calls `visit(point, rays that one caster stops)` for those of the chosen points that it may shade.
template <class Visit>
inline void for_each_stopped(const Occlusion& work, const ListedCaster& listed, const CellPoints& points,
                             Bits64 chosen, float margin, SampledPoints& sampled, const Visit& visit) {
  if ((listed.points & chosen) == 0) return;
  sampled.take(points, listed.points & chosen);
  const Caster& caster = *listed.placed->caster;
  const HalfDisc* const table = DiscTable::get().halves.data();
  const int count = sampled.count;
  Rays stopped[cell_points];
  Rays any[cell_points];  // By the bounds so far of a group.
  for (int i = 0; i < count; ++i) stopped[i] = caster.shades(sampled.z[i]) ? Rays::of(whole_disc) : Rays{};
  bool starts_group = true;
  for (std::uint32_t number = listed.first_bound; number < listed.end_bound; ++number) {
    const PlacedBound& bound = *work.crossing[number];
    const bool ends_group = work.ends_group(listed, number);
    Lookup found;
    const auto look = points.is_level && !is_corner(bound.kind) ? look_up_level_side : look_up;
    look(bound, caster, work, sampled, margin, found);
    for (int i = 0; i < count; ++i) {
      Rays own = Rays::of(table[found.places[0][i]], table[found.places[1][i]]);
      if (!starts_group) own = own | any[i];
      (ends_group ? stopped[i] : any[i]) = ends_group ? stopped[i] & own : own;
    }
    starts_group = ends_group;
  }
  for (int i = 0; i < count; ++i) visit(sampled.numbers[i], stopped[i]);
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

/// The rays that reach the chosen points. Those that pass glass are left in the `panes` of the work.
struct OpenRays {
  OpenRays(Occlusion& work, const CellPoints& points, Bits64 chosen, float margin);

  Rays open[cell_points];
  Rays open_if_flat[cell_points];
  std::size_t panes = 0;
};

inline OpenRays::OpenRays(Occlusion& work, const CellPoints& points, Bits64 chosen, float margin) {
  const Rays shining = Rays::of(work.casters->disc().bits());
  SampledPoints sampled;
  Rays in_shape[2][cell_points];  // Those that one shape's casters stop, and those that its footprints spare.
  for_each_bit(chosen, [&](int point) { open[point] = open_if_flat[point] = shining; });
  for (std::size_t i = 0; i < work.listed_count;) {
    const Caster& first = work.caster(i);
    if (first.role == CasterRole::opaque || first.role == CasterRole::flat) {
      for_each_stopped(work, work.listed[i++], points, chosen, margin, sampled, [&](int point, Rays stopped) {
        open[point] = open[point].without(stopped);
        if (first.role == CasterRole::flat) open_if_flat[point] = open_if_flat[point].without(stopped);
      });
      continue;
    }
    for_each_bit(chosen, [&](int point) { in_shape[0][point] = in_shape[1][point] = {}; });
    for (; i < work.listed_count && work.caster(i).shape == first.shape; ++i) {
      Rays* const own = in_shape[work.caster(i).role == CasterRole::footprint ? 1 : 0];
      for_each_stopped(work, work.listed[i], points, chosen, margin, sampled,
                       [&](int point, Rays stopped) { own[point] = own[point] | stopped; });
    }
    if (first.role == CasterRole::glass) grow(work.panes, ++panes);
    for_each_bit(chosen, [&](int point) {
      if (first.role == CasterRole::glass)
        work.panes[panes - 1][point] = {in_shape[0][point].stored(), first.color};
      else
        open[point] = open[point].without(in_shape[0][point].without(in_shape[1][point]));
    });
  }
}

/// Sets the chosen points. Returns those that so few rays reach that it may be by rounding alone. If
/// `widely`, it changes only those that then prove quite dark.
inline Bits64 sample_disc(Occlusion& work, const CellPoints& points, Bits64 chosen, bool widely,
                          Passed& out) {
  const OpenRays rays(work, points, chosen, widely ? DiscTable::most_error : 0);
  const float per_ray = 1 / Rays::of(work.casters->disc().bits()).count();
  const bool has_flat = work.caster(work.listed_count - 1).role == CasterRole::flat;
  // A long pixel that lies close to a corner and the disc is followed less truly.
  const float few = work.odd_cells != 0 && work.stretch != glm::vec2(0) ? 96 : 26;
  Bits64 doubtful = 0;
  for_each_bit(chosen, [&](int point) {
    const float count = rays.open[point].count();
    doubtful |= (static_cast<Bits64>(count > 0) & static_cast<Bits64>(count < few)) << point;
    if (widely && count > 0) return;
    const float scale = has_flat ? 1 / std::max(rays.open_if_flat[point].count(), 1.0F) : per_ray;
    out.channels[0][point] = count * scale;
    if (!out.colored) return;
    work.tinted.assign(1, {rays.open[point].stored(), Color(scale)});
    for (std::size_t pane = 0; pane < rays.panes; ++pane)
      tint_rays(work.tinted, Rays::of(work.panes[pane][point].bits), work.panes[pane][point].color);
    Color passed(0);
    for (const Occlusion::Tinted& set : work.tinted) passed += set.color * Rays::of(set.bits).count();
    for (int c = 0; c < 3; ++c) out.channels[c][point] = passed[c];
  });
  return doubtful;
}
