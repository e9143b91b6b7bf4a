// The last step of occlusion.hpp: counting the points of the disc that reach a point, where penumbras cross.

/// Some of a cell's points, side by side.
struct SampledPoints {
  alignas(32) float x[cell_points];
  alignas(32) float y[cell_points];
  alignas(32) float z[cell_points];
  int numbers[cell_points];
  int count = 0;
  bool is_level;

  SampledPoints(const CellPoints& points, Bits64 chosen) : is_level(points.is_level) {
    for (; chosen != 0; chosen &= chosen - 1) numbers[count++] = std::countr_zero(chosen);
    for (int i = 0; i < (count + lanes - 1) / lanes * lanes; ++i) {
      const int number = numbers[std::min(i, count - 1)];
      x[i] = points.x[number] + points.shift.x;
      y[i] = points.y[number] + points.shift.y;
      z[i] = points.z[points.is_level ? 0 : number];
    }
  }
};

/// Where DiscTable has the row for this direction.
inline Ints table_row(Floats x, Floats y) {
  constexpr float quarter = DiscTable::angles / 4.0F;
  const Floats inverse_root = rough_inverse_root(magnitude(x) + magnitude(y) + 1e-30F);
  const Floats turn = multiply_add(x * inverse_root * inverse_root, all(-quarter), all(quarter));
  const Ints row = truncate((y < 0 ? 4 * quarter - turn : turn) + 0.5F) & (DiscTable::angles - 1);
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
inline void look_up_level_side(const PlacedBound& bound, const Occlusion& work, const SampledPoints& points,
                               float margin, Occlusion::Lookup& out) {
  PlacedBound::Cut& cut = bound.cut;
  if (cut.z != points.z[0]) {
    const LightOrigin& origin = work.casters->origin();
    const RayStage stage = stage_of(bound.kind, origin, *out.caster, all(points.z[0]));
    const Floats disc = stage.far * static_cast<float>(origin.radius);
    const Floats pixel = stage.near * work.blur;
    const Floats per_width = inverse_length(disc, pixel);
    cut = {
        points.z[0], least_lane(stage.near * per_width), least_lane(stage.far * per_width) * bound.lead, {}};
    for (int half = 0; half < 2; ++half) {
      const Floats turned = half == 0 ? disc : -disc;
      const Ints row = table_row(pixel * bound.plane.y + turned * bound.plane.x,
                                 turned * bound.plane.y - pixel * bound.plane.x);
      std::memcpy(&cut.rows[half], &row, sizeof cut.rows[half]);
    }
  }
  const Plane plane = bound.plane;  // Copies, which the stores cannot change.
  const std::int32_t rows[2] = {cut.rows[0], cut.rows[1]};
  const Floats scale = all(cut.scale);
  const Floats shift = all(cut.shift);
  for (int i = 0; i < points.count; i += lanes) {
    const Floats value = height_over(plane, load(points.x + i), load(points.y + i));
    const Ints column = table_column(multiply_add(value, scale, shift), margin);
    for (int half = 0; half < 2; ++half) {
      const Ints place = column + rows[half];
      std::memcpy(out.places[half] + i, &place, sizeof place);
    }
  }
}

/// Fills in a Lookup for one bound. If `generous`, the bits hold every ray that the bound does, and a few
/// more.
inline void look_up(const PlacedBound& bound, const Occlusion& work, const SampledPoints& points,
                    bool generous, Occlusion::Lookup& out) {
  const LightOrigin& origin = work.casters->origin();
  const Caster& caster = *out.caster;
  const auto radius = static_cast<float>(origin.radius);
  const float margin = generous ? DiscTable::most_error : 0;
  for (int i = 0; i < points.count; i += lanes) {
    const Floats x = load(points.x + i);
    const Floats y = load(points.y + i);
    const Floats z = load(points.z + i);
    Floats value = height_over(bound.plane, x, y);
    // How the value changes across the disc, and across the pixel.
    Floats disc_x = (y - bound.corner_y) * bound.lead;
    Floats disc_y = (bound.corner_x - x) * bound.lead;
    Floats blur = all(work.blur);
    // For a corner it also has a part that goes with the square of the distance from the centre.
    float curve = bound.lead * work.blur / 2;
    if (!is_corner(bound.kind)) {
      const RayStage stage = stage_of(bound.kind, origin, caster, z);
      value = multiply_add(stage.near, value, stage.far * bound.lead);
      disc_x = stage.far * (radius * bound.plane.x);
      disc_y = stage.far * (radius * bound.plane.y);
      blur *= stage.near;
      curve = 0;
    }
    value = (z >= caster.lowest_shaded) & (z < caster.highest_shaded) ? value : all(-1e15F);
    value += generous ? std::abs(curve) : 0;
    const Floats pixel_x = blur * bound.plane.y;
    const Floats pixel_y = blur * -bound.plane.x;
    for (int half = 0; half < 2; ++half) {
      const Floats across_x = half == 0 ? pixel_x + disc_x : pixel_x - disc_x;
      const Floats across_y = half == 0 ? pixel_y + disc_y : pixel_y - disc_y;
      const Floats offset = (value + (half == 0 ? curve : -curve)) * inverse_length(across_x, across_y);
      const Ints place = table_row(across_x, across_y) + table_column(offset, margin);
      std::memcpy(out.places[half] + i, &place, sizeof place);
    }
  }
}

/// Looks up the bounds of the casters that may shade the chosen points, and returns them.
inline std::span<const Occlusion::Lookup> look_up_all(Occlusion& work, const SampledPoints& points,
                                                      Bits64 chosen, bool generous) {
  const PlacedBound always{{0, 0, 1e15F}, 0, 0, 0, BoundKind::start, 0, 0, {}};
  grow(work.lookups, work.listed[work.listed_count - 1].end_bound + work.listed_count);
  Occlusion::Lookup* out = work.lookups.data();
  for (const ListedCaster& listed : std::span(work.listed).first(work.listed_count)) {
    if ((listed.points & chosen) == 0) continue;
    std::uint32_t i = listed.first_bound;
    do {
      const PlacedBound& bound = i < listed.end_bound ? *work.crossing[i] : always;
      out->caster = listed.placed->caster;
      out->listed = &listed;
      out->ends_caster = ++i >= listed.end_bound;
      out->ends_group = out->ends_caster || work.crossing[i]->group != bound.group;
      if (points.is_level && !is_corner(bound.kind) && &bound != &always) {
        look_up_level_side(bound, work, points, generous ? DiscTable::most_error : 0, *out++);
      } else {
        look_up(bound, work, points, generous, *out++);
      }
    } while (i < listed.end_bound);
  }
  return {work.lookups.data(), out};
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
    std::memcpy(bits.halves.data(), word, sizeof bits);
    return bits;
  }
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
    for (int i = 0; i < words; ++i) other.word[i] = word[i] & ~other.word[i];
    return other;
  }
};

/// The rays of the i-th sampled point, which is that one of its cell, that one caster stops. It moves `next`
/// past the caster's bounds.
[[gnu::always_inline]] inline Rays rays_stopped(const HalfDisc* table, const Occlusion::Lookup*& next, int i,
                                                int point) {
  if (const ListedCaster& listed = *next->listed; (listed.points >> point & 1) == 0) {
    next += std::max(listed.end_bound - listed.first_bound, 1U);
    return {};
  }
  Rays stopped = Rays::of(whole_disc);
  Rays any{};
  do {
    any = any | Rays::of(table[next->places[0][i]], table[next->places[1][i]]);
    if (next->ends_group) {
      stopped = stopped & any;
      any = {};
    }
  } while (!next++->ends_caster);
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

/// As sample_disc, for one point under casters of every role. Returns how many rays reach it.
[[gnu::always_inline]] inline float sample_by_shape(Occlusion& work,
                                                    std::span<const Occlusion::Lookup> lookups, int i,
                                                    int point, Color& passed) {
  const HalfDisc* const table = DiscTable::get().halves.data();
  Rays open = Rays::of(work.casters->disc().bits());
  Rays open_if_flat = open;
  work.tinted.clear();
  const Occlusion::Lookup* const end = lookups.data() + lookups.size();
  for (const Occlusion::Lookup* next = lookups.data(); next != end;) {
    const Caster& first = *next->caster;
    Rays stopped{};
    Rays spared{};
    while (next != end && next->caster->shape == first.shape) {
      if (next->caster->role == CasterRole::footprint) {
        spared = spared | rays_stopped(table, next, i, point);
      } else {
        stopped = stopped | rays_stopped(table, next, i, point);
      }
    }
    if (first.role == CasterRole::flat) open_if_flat = open_if_flat.without(stopped);
    if (first.role == CasterRole::glass) {
      if (work.tinted.empty()) work.tinted.push_back({whole_disc, Color(1)});
      tint_rays(work.tinted, stopped, first.color);
    } else {
      open = open.without(stopped.without(spared));
    }
  }
  passed = Color(work.tinted.empty() ? open.count() : 0);
  for (const Occlusion::Tinted& set : work.tinted) passed += set.color * (Rays::of(set.bits) & open).count();
  passed *= 1 / std::max(open_if_flat.count(), 1.0F);
  return open.count();
}

/// Sets the chosen points. Returns those that are so nearly dark that it may be by rounding alone. If
/// `generous`, it changes only those that then prove quite dark. `is_plain` says that all casters are opaque.
inline Bits64 sample_disc(Occlusion& work, const CellPoints& points, Bits64 chosen, bool is_plain,
                          bool generous, Passed& out) {
  const SampledPoints sampled(points, chosen);
  const std::span<const Occlusion::Lookup> lookups = look_up_all(work, sampled, chosen, generous);
  const HalfDisc* const table = DiscTable::get().halves.data();
  const Rays shining = Rays::of(work.casters->disc().bits());
  const float per_ray = 1 / shining.count();
  Bits64 doubtful = 0;
  for (int i = 0; i < sampled.count; ++i) {
    const int point = sampled.numbers[i];
    float count = 0;
    if (is_plain) {
      Rays open = shining;
      for (const Occlusion::Lookup* next = lookups.data(); next != lookups.data() + lookups.size();)
        open = open.without(rays_stopped(table, next, i, point));
      count = open.count();
      if (!generous || count == 0) out.channels[0][point] = count * per_ray;
    } else {
      Color passed;
      count = sample_by_shape(work, lookups, i, point, passed);
      for (int c = 0; c < 3 && (!generous || count == 0); ++c) out.channels[c][point] = passed[c];
    }
    doubtful |= (static_cast<Bits64>(count > 0) & static_cast<Bits64>(count * per_ray < 0.1F)) << point;
  }
  return doubtful;
}
