// The second and third steps of occlusion.hpp: the share of each point of a cell.
//
// A point's *offset* in a bound is how far it is inside, in half widths of the penumbra there. So the bound
// holds for all of the disc from 1 up, and for none of it from -1 down.
#include "lighting/heights/cull_kernel.inl"
#include "lighting/heights/sample_kernel.inl"

/// The part of a disc that lies between its centre and a chord `offset` radii away, from -1/2 to 1/2. The
/// polynomial is within 0.002 of that. It passes 1/2 just short of the rim, so that umbras are quite dark.
inline Floats segment_area(Floats offset) {
  const Floats squared = lesser(offset * offset, all(1));
  const Floats slope =
      multiply_add(multiply_add(squared, all(-0.0462F), all(-0.0876F)), squared, all(0.634F));
  return clamped(offset * slope, -0.5F, 0.5F);
}

/// Lists the casters and bounds that cross the cell. Returns a bit for each role among them.
inline unsigned list_cell(Occlusion& work, int cell, const CellPoints& points) {
  grow(work.listed, work.placed.size());
  grow(work.crossing, work.placed.back().end_bound + 1);
  ListedCaster* listed = work.listed.data();
  const PlacedBound** const crossing = work.crossing.data();
  std::uint32_t count = 0;
  unsigned roles = 0;
  for (PlacedCaster& placed : work.placed) {
    if ((placed.cells >> cell & 1) == 0) continue;
    const Caster& caster = *placed.caster;
    if (points.is_level && (points.z[0] < caster.lowest_shaded || points.z[0] >= caster.highest_shaded))
      continue;
    listed->placed = &placed;
    listed->first_bound = count;
    for (const PlacedBound *bound = &work.bounds[placed.first_bound], *end = bound + placed.bound_count();
         bound != end; ++bound) {
      crossing[count] = bound;
      count += bound->cells >> cell & 1;
    }
    listed++->end_bound = count;
    roles |= 1U << static_cast<int>(caster.role);
  }
  work.listed_count = listed - work.listed.data();
  work.bounds_tested += count;
  return roles;
}

/// The offsets of some points in a corner's bound.
class CornerOffsets {
 public:
  CornerOffsets(const PlacedBound& bound, float blur)
      : plane_(bound.plane),
        lead_(bound.lead),
        from_x_(-bound.corner_x * bound.lead),
        from_y_(-bound.corner_y * bound.lead),
        blurred_(blur * blur * (plane_.x * plane_.x + plane_.y * plane_.y) + 1e-36F) {}

  /// One over the penumbra's half width.
  Floats sharpness(Floats x, Floats y) const {
    const Floats dx = multiply_add(x, all(lead_), all(from_x_));
    const Floats dy = multiply_add(y, all(lead_), all(from_y_));
    return rough_inverse_root(multiply_add(dx, dx, multiply_add(dy, dy, all(blurred_))));
  }
  Floats at(Floats x, Floats y) const { return height_over(plane_, x, y) * sharpness(x, y); }
  /// How much of the penumbra's width comes from the pixel's and not from the disc's, from 0 to 1.
  Floats pixel_part(Floats x, Floats y) const { return sharpness(x, y) * blurred_ * sharpness(x, y); }

 private:
  Plane plane_;
  float lead_;
  float from_x_;
  float from_y_;
  float blurred_;
};

/// A point in a side's penumbra counts as this many, so that one sum tells both how many penumbras a point is
/// in and whether they all come from corners.
inline constexpr float side_weight = 4096;

/// Measures casters at a cell's points, one at a time, as if no two penumbras crossed.
template <bool is_level>
class CellMeasure {
 public:
  CellMeasure(const Occlusion& work, const CellPoints& points)
      : work_(work), z_(points.z), count_((points.count + lanes - 1) / lanes) {
    for (int v = 0; v < count(); ++v) {
      x[v] = load(points.x + v * lanes) + points.shift.x;
      y[v] = load(points.y + v * lanes) + points.shift.y;
    }
  }

  int count() const { return is_level ? cell_vectors : std::clamp(count_, 1, cell_vectors); }

  /// Calls `visit(vector, offsets)` for all the points.
  template <class Visit>
  [[gnu::always_inline]] void for_each_offset(PlacedCaster& placed, const PlacedBound& bound,
                                              const Visit& visit) {
    if (is_corner(bound.kind)) {
      const CornerOffsets offsets(bound, work_.blur);
      for (int v = 0; v < count(); ++v) visit(v, offsets.at(x[v], y[v]));
    } else if constexpr (is_level) {
      PlacedCaster::Stage& stage = placed.stages[bound.kind == BoundKind::leave ? 1 : 0];
      if (stage.z != z_[0]) {
        const RayStage found = scaled_stage(bound.kind, *placed.caster, all(z_[0]));
        stage = {z_[0], least_lane(found.near), least_lane(found.far)};
      }
      const Plane plane{bound.plane.x * stage.near, bound.plane.y * stage.near,
                        bound.plane.at_origin * stage.near + bound.lead * stage.far};
      for (int v = 0; v < count(); ++v) visit(v, height_over(plane, x[v], y[v]));
    } else {
      const int which = bound.kind == BoundKind::leave ? 1 : 0;
      for (int v = 0; v < count() && staged_[which] != &placed; ++v)
        stages_[which][v] = scaled_stage(bound.kind, *placed.caster, load(z_ + v * lanes));
      staged_[which] = &placed;
      const PlacedBound side = bound;  // A copy, which the stores cannot change.
      for (int v = 0; v < count(); ++v) {
        const RayStage& stage = stages_[which][v];
        visit(v, multiply_add(stage.near, height_over(side.plane, x[v], y[v]), stage.far * side.lead));
      }
    }
  }

  /// Raises `deepest` to each point's offset in the caster, which is the least of its groups'. It adds to
  /// `penumbras`, and notes the points that the caster may shade.
  void measure(ListedCaster& listed, Floats* deepest) {
    Floats inside[cell_vectors];
    Floats own[cell_vectors];
    const Caster& caster = *listed.placed->caster;
    for (int v = 0; v < count(); ++v) {
      own[v] = all(-0.0F);
      inside[v] = all(2);
      if constexpr (!is_level) {
        const Floats z = load(z_ + v * lanes);
        inside[v] = (z >= caster.lowest_shaded) & (z < caster.highest_shaded) ? all(2) : all(-2);
      }
    }
    const PlacedBound* const* const end = work_.crossing.data() + listed.end_bound;
    for (const PlacedBound* const* next = work_.crossing.data() + listed.first_bound; next != end;) {
      if (next + 1 != end && next[1]->group == next[0]->group) {
        next = measure_group(*listed.placed, next, end, inside, own);
        continue;
      }
      const Floats weight = all(is_corner((*next)->kind) ? 1 : side_weight);
      for_each_offset(*listed.placed, **next++, [&](int v, Floats offset) {
        inside[v] = lesser(inside[v], offset);
        own[v] += offset < 1 ? weight : all(0);
      });
    }
    Bits64 points = 0;
    for (int v = 0; v < count(); ++v) {
      deepest[v] = greater(deepest[v], inside[v]);
      penumbras[v] += inside[v] > -1 ? own[v] : all(0);
      points |= Bits64{bits(inside[v] > -1)} << v * lanes;
    }
    listed.points = points;
  }

  Floats x[cell_vectors];
  Floats y[cell_vectors];
  Floats penumbras[cell_vectors];  ///< That each point is in, by their weights.

 private:
  /// A RayStage that gives offsets.
  RayStage scaled_stage(BoundKind kind, const Caster& caster, Floats z) const {
    const LightOrigin& origin = work_.casters->origin();
    const auto [near, far] = stage_of(kind, origin, caster, z);
    const Floats pixel = near * work_.blur;
    const Floats disc = far * static_cast<float>(origin.radius);
    const Floats scale =
        rough_inverse_root(multiply_add(pixel, pixel, multiply_add(disc, disc, all(1e-36F))));
    return {near * scale, far * scale};
  }

  /// For several bounds, any of which will do. They may cut the disc from opposite ends, so all count as
  /// sides.
  const PlacedBound* const* measure_group(PlacedCaster& placed, const PlacedBound* const* next,
                                          const PlacedBound* const* end, Floats* inside, Floats* own) {
    Floats either[cell_vectors];
    Floats weights[cell_vectors];
    for (int v = 0; v < cell_vectors; ++v) {
      either[v] = all(-2);
      weights[v] = all(-0.0F);
    }
    for (const int group = (*next)->group; next != end && (*next)->group == group; ++next) {
      for_each_offset(placed, **next, [&](int v, Floats offset) {
        either[v] = greater(either[v], offset);
        weights[v] += offset > -1 ? all(side_weight) : all(0);
      });
    }
    for (int v = 0; v < count(); ++v) {
      inside[v] = lesser(inside[v], either[v]);
      own[v] += either[v] < 1 ? weights[v] : all(0);
    }
    return next;
  }

  const Occlusion& work_;
  const float* z_;
  int count_;
  const PlacedCaster* staged_[2] = {};  // Whose stages are known: where rays enter or start, and leave.
  RayStage stages_[2][is_level ? 1 : cell_vectors];
};

/// Past this many casters, counting the disc's points is quicker than sorting.
inline constexpr std::size_t most_intervals = 128;

/// For the chosen of one vector of points, which are in the penumbras of corners alone: sets `out` to the
/// part of the disc that lies in the gaps between the casters' intervals. With the starts in order, and apart
/// from them the ends, a gap runs from one end to the next start. Returns the points that it has set. It
/// leaves those at which a sharp penumbra meets a wide one, since one is across the pixel and the other the
/// disc.
inline std::uint32_t join_intervals(const Occlusion& work, Floats x, Floats y, int first,
                                    std::uint32_t chosen, float* out) {
  Floats starts[most_intervals];
  Floats ends[most_intervals];
  std::size_t count = 0;
  Floats least_part = all(1);
  Floats most_part = all(0);
  for (const ListedCaster& listed : std::span(work.listed).first(work.listed_count)) {
    const auto points = static_cast<std::uint32_t>(listed.points >> first) & chosen;
    if (points == 0) continue;
    if (count == most_intervals) return 0;
    const auto is_shaded = lanes_in(points);
    Floats past[2] = {all(-2), all(-2)};
    bool is_known[2] = {};
    for (std::uint32_t i = listed.first_bound; i < listed.end_bound && is_corner(work.crossing[i]->kind);
         ++i) {
      const CornerOffsets offsets(*work.crossing[i], work.blur);
      const Floats offset = offsets.at(x, y);
      const auto matters = is_shaded & (magnitude(offset) < 1);
      least_part = lesser(least_part, matters ? offsets.pixel_part(x, y) : least_part);
      most_part = greater(most_part, matters ? offsets.pixel_part(x, y) : most_part);
      if (work.crossing[i]->kind == BoundKind::left) {
        past[0] = greater(past[0], offset);
        is_known[0] = true;
      } else {
        past[1] = greater(past[1], offset);
        is_known[1] = true;
      }
    }
    Floats start = is_known[0] ? -segment_area(past[0]) : all(-0.5F);
    Floats end = is_known[1] ? segment_area(past[1]) : all(0.5F);
    const auto hides_any = is_shaded & (start < end);
    start = hides_any ? start : all(0.5F);
    end = hides_any ? end : all(0.5F);
    for (std::size_t j = 0; j < count; ++j) {
      const Floats old_start = starts[j];
      const Floats old_end = ends[j];
      starts[j] = lesser(start, old_start);
      ends[j] = lesser(end, old_end);
      start = greater(start, old_start);
      end = greater(end, old_end);
    }
    starts[count] = start;
    ends[count++] = end;
  }
  Floats open = all(0);
  Floats last_end = all(-0.5F);
  for (std::size_t j = 0; j < count; ++j) {
    open += greater(starts[j] - last_end, all(0));
    last_end = ends[j];
  }
  open += 0.5F - last_end;
  // Casters that share a corner may round it differently, which leaves a gap far too small to see.
  store(out, lanes_in(chosen) ? (open > 1e-3F ? open : all(0)) : load(out));
  return chosen & bits(most_part - least_part < 0.15F);
}

/// Measures the listed casters for a cell with glass, footprints or flat shapes. It multiplies `out` by what
/// the glass lets through, and raises `deepest` for the rest.
template <bool is_level>
inline void measure_by_shape(Occlusion& work, CellMeasure<is_level>& cell, Floats* deepest, Passed& out) {
  bool has_met_flat = false;
  Floats raised_penumbras[cell_vectors] = {};
  for (std::size_t i = 0; i < work.listed_count;) {
    const Caster& first = *work.listed[i].placed->caster;
    if (first.role == CasterRole::flat && !std::exchange(has_met_flat, true))
      std::copy_n(cell.penumbras, cell.count(), raised_penumbras);
    Floats in_shape[2][cell_vectors];  // The offsets in the shape's casters, and in its footprints.
    for (int v = 0; v < cell_vectors; ++v) in_shape[0][v] = in_shape[1][v] = all(-2);
    for (; i < work.listed_count && work.listed[i].placed->caster->shape == first.shape; ++i)
      cell.measure(work.listed[i],
                   in_shape[work.listed[i].placed->caster->role == CasterRole::footprint ? 1 : 0]);
    for (int v = 0; v < cell.count(); ++v) {
      const Floats offset = lesser(in_shape[0][v], -in_shape[1][v]);
      if (first.role == CasterRole::flat) {
        deepest[v] = offset < 1 ? deepest[v] : offset;
      } else if (first.role != CasterRole::glass) {
        deepest[v] = greater(deepest[v], offset);
      }
      for (int c = 0; c < 3 && first.role == CasterRole::glass; ++c) {
        float* const channel = out.channels[c] + v * lanes;
        store(channel, load(channel) * (1 - (segment_area(offset) + 0.5F) * (1 - first.color[c])));
      }
    }
  }
  // A flat shape's penumbra matters only where it meets a raised one's.
  for (int v = 0; v < cell.count() && has_met_flat; ++v)
    cell.penumbras[v] = raised_penumbras[v] > 0 ? cell.penumbras[v] : all(0);
}

template <bool is_level>
inline void shade_listed(Occlusion& work, int number, unsigned roles, const CellPoints& points, Bits64 wanted,
                         Passed& out) {
  const auto has = [&](CasterRole role) { return (roles >> static_cast<int>(role) & 1) != 0; };
  const bool is_plain = !has(CasterRole::glass) && !has(CasterRole::footprint) && !has(CasterRole::flat);
  const bool is_odd = (work.odd_cells >> number & 1) != 0;
  CellMeasure<is_level> cell(work, points);
  out.colored = has(CasterRole::glass);
  if (is_level && is_plain && !is_odd && work.listed_count == 1 && work.listed[0].end_bound == 1) {
    return cell.for_each_offset(*work.listed[0].placed, *work.crossing[0], [&](int v, Floats offset) {
      store(out.channels[0] + v * lanes, 0.5F - segment_area(offset));
    });
  }

  Floats deepest[cell_vectors];
  for (int v = 0; v < cell_vectors; ++v) {
    deepest[v] = all(-2);
    cell.penumbras[v] =
        all(-0.0F);  // Plain zeros would be set by a string instruction, which is slow to start.
  }
  for (int c = 0; c < 3 && out.colored; ++c) std::fill_n(out.channels[c], cell_points, 1.0F);
  if (!is_plain) measure_by_shape(work, cell, deepest, out);
  for (std::size_t i = 0; i < work.listed_count && is_plain; ++i) cell.measure(work.listed[i], deepest);

  Bits64 several = 0;
  const Floats few = all(is_odd ? 0 : 1);
  const Floats one_side = all(is_odd ? 0 : side_weight);
  for (int v = 0; v < cell.count(); ++v) {
    const Floats penumbras = cell.penumbras[v];
    several |= Bits64{bits((deepest[v] < 1) & (penumbras > few) & (penumbras != one_side))} << v * lanes;
    const Floats open = 0.5F - segment_area(deepest[v]);
    for (int c = 0; c < 3 && out.colored; ++c)
      store(out.channels[c] + v * lanes, load(out.channels[c] + v * lanes) * open);
    if (!out.colored) store(out.channels[0] + v * lanes, open);
  }
  several &= wanted;
  for (int v = 0; v < cell.count() && several != 0 && is_plain && !is_odd; ++v) {
    const int first = v * lanes;
    const auto chosen = static_cast<std::uint32_t>(several >> first) & bits(cell.penumbras[v] < side_weight);
    if (chosen != 0)
      several ^= Bits64{join_intervals(work, cell.x[v], cell.y[v], first, chosen, out.channels[0] + first)}
                 << first;
  }
  if (several == 0) return;
  const Bits64 doubtful = sample_disc(work, points, several, is_plain, false, out);
  if (doubtful != 0) sample_disc(work, points, doubtful, is_plain, true, out);
}

inline void shade_cell(Occlusion& work, int cell, const CellPoints& points, Bits64 wanted, Passed& out) {
  const unsigned roles = list_cell(work, cell, points);
  points.is_level ? shade_listed<true>(work, cell, roles, points, wanted, out)
                  : shade_listed<false>(work, cell, roles, points, wanted, out);
}
