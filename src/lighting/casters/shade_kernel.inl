// The second step of occlusion.hpp: the share of each point of a cell.
//
// A point's *offset* in a bound is how far it is inside, in half widths of the penumbra there. So the bound
// holds for all of the disc from 1 up, and for none of it from -1 down.
#include "lighting/casters/cull_kernel.inl"
#include "lighting/casters/interval_kernel.inl"
#include "lighting/casters/sample_kernel.inl"
// This one needs the last.
#include "lighting/casters/mist_kernel.inl"

/// Lists the casters and bounds that cross the cell. Returns a bit for each role among them.
inline unsigned list_cell(Occlusion& work, int cell, const CellPoints& points) {
  grow(work.listed, work.placed.size());
  grow(work.crossing, work.placed.back().end_bound + 1);
  ListedCaster* listed = work.listed.data();
  const PlacedBound** const crossing = work.crossing.data();
  std::uint32_t count = 0;
  unsigned roles = 0;
  work.mists.clear();
  for (PlacedCaster& placed : work.placed) {
    if ((placed.cells >> cell & 1) == 0) continue;
    const Caster& caster = *placed.caster;
    if (points.is_level && !caster.shades(points.z[0])) continue;
    if (caster.role == CasterRole::mist) {
      work.mists.push_back(&caster);
      continue;
    }
    *listed = {&placed, 0, count, 0};
    for (const PlacedBound& bound : work.bounds_of(placed)) {
      crossing[count] = &bound;
      count += bound.cells >> cell & 1;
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
  CornerOffsets(const PlacedBound& bound, glm::vec2 spread)
      : plane_(bound.plane),
        lead_(bound.lead),
        from_x_(-bound.corner.x * bound.lead),
        from_y_(-bound.corner.y * bound.lead),
        blurred_(glm::dot(spread, spread) + 1e-36F) {}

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
  SIGHTLINE_INLINE void for_each_offset(const PlacedCaster& placed, const PlacedBound& bound,
                                        const Visit& visit) {
    if (is_corner(bound.kind)) {
      const CornerOffsets offsets(bound, work_.spread(bound));
      for (int v = 0; v < count(); ++v) visit(v, offsets.at(x[v], y[v]));
    } else {
      const int which = bound.kind == BoundKind::leave ? 1 : 0;
      for (int v = 0; v < (is_level ? 1 : count()) && (is_level || staged_[which] != &placed); ++v)
        stages_[which][v] = scaled_stage(bound, *placed.caster, v);
      staged_[which] = &placed;
      const Plane plane = bound.plane;  // Copies, which the stores cannot change.
      const float lead = bound.lead;
      for (int v = 0; v < count(); ++v) {
        const RayStage& stage = stages_[which][is_level ? 0 : v];
        visit(v, multiply_add(stage.near, height_over(plane, x[v], y[v]), stage.far * lead));
      }
    }
  }

  /// Raises `deepest` to each point's offset in the caster, which is the least of its groups'. It adds to
  /// `penumbras`, and notes the points that the caster may shade.
  void measure(ListedCaster& listed, Floats* deepest) {
    Floats inside[cell_vectors];
    Floats own[cell_vectors];
    Floats either[cell_vectors];  // Of the bounds so far of a group, any of which will do.
    Floats weights[cell_vectors];
    for (int v = 0; v < cell_vectors; ++v) {
      inside[v] = v < count() ? within_heights(*listed.placed->caster, v) : all(2);
      either[v] = all(-2);
      own[v] = weights[v] = all(-0.0F);
    }
    for (std::uint32_t i = listed.first_bound; i < listed.end_bound; ++i) {
      const PlacedBound& bound = *work_.crossing[i];
      const bool ends_group = work_.ends_group(listed, i);
      if (ends_group && (i == listed.first_bound || work_.ends_group(listed, i - 1))) {
        const Floats weight = all(is_corner(bound.kind) ? 1 : side_weight);
        for_each_offset(*listed.placed, bound, [&](int v, Floats offset) {
          inside[v] = lesser(inside[v], offset);
          own[v] += masked(offset < 1, weight);
        });
        continue;
      }
      // Corners of one group may cut the disc from opposite ends, so they count as sides.
      for_each_offset(*listed.placed, bound, [&](int v, Floats offset) {
        either[v] = greater(either[v], offset);
        weights[v] += masked(offset > -1, side_weight);
      });
      for (int v = 0; v < count() && ends_group; ++v) {
        inside[v] = lesser(inside[v], either[v]);
        own[v] += masked(either[v] < 1, weights[v]);
        either[v] = all(-2);
        weights[v] = all(0);
      }
    }
    Bits64 points = 0;
    for (int v = 0; v < count(); ++v) {
      deepest[v] = greater(deepest[v], inside[v]);
      penumbras[v] += masked(inside[v] > -1, own[v]);
      points |= Bits64{bits(inside[v] > -1)} << v * lanes;
    }
    listed.points = points;
  }

  /// For one vector of points: the offsets in the caster's sides, whose bounds start at `first`.
  Floats inside_sides(const ListedCaster& listed, std::uint32_t first, int v) const {
    const Caster& caster = *listed.placed->caster;
    Floats inside = within_heights(caster, v);
    Floats either = all(-2);
    for (std::uint32_t i = first; i < listed.end_bound; ++i) {
      const PlacedBound& bound = *work_.crossing[i];
      const RayStage stage = scaled_stage(bound, caster, v);
      either = greater(either, stage.near * height_over(bound.plane, x[v], y[v]) + stage.far * bound.lead);
      if (!work_.ends_group(listed, i)) continue;
      inside = lesser(inside, either);
      either = all(-2);
    }
    return inside;
  }

  Floats x[cell_vectors];
  Floats y[cell_vectors];
  Floats penumbras[cell_vectors];  ///< That each point is in, by their weights.

 private:
  Floats within_heights(const Caster& caster, int v) const {
    if constexpr (is_level) return all(2);
    const Floats z = load(z_ + v * lanes);
    return select((z >= caster.lowest_shaded) & (z < caster.highest_shaded), 2, -2);
  }

  /// A RayStage that gives offsets.
  RayStage scaled_stage(const PlacedBound& bound, const Caster& caster, int v) const {
    const LightOrigin& origin = work_.casters->origin();
    const auto [near, far] =
        stage_of(bound.kind, origin, caster, is_level ? all(z_[0]) : load(z_ + v * lanes));
    const Floats pixel = near * work_.width(bound);
    const Floats disc = far * static_cast<float>(origin.radius);
    const Floats scale = inverse_length(pixel, disc);
    return {near * scale, far * scale};
  }

  const Occlusion& work_;
  const float* z_;
  int count_;
  const PlacedCaster* staged_[2] = {};  // Whose stages are known: where rays enter or start, and leave.
  RayStage stages_[2][is_level ? 1 : cell_vectors];
};

/// Sets the chosen of one vector of points to the part of the disc in the gaps between the intervals that the
/// casters' corners hide. Returns those for which that is right: the dark ones, and those in no side's
/// penumbra. It is wrong where a sharp penumbra meets a wide one too, since one is across the pixel and the
/// other the disc. If the cell is not `measured`, it notes the points that each caster may shade.
template <bool is_level>
inline std::uint32_t join_intervals(Occlusion& work, const CellMeasure<is_level>& cell, int v,
                                    std::uint32_t chosen, bool measured, float* out) {
  const Floats x = cell.x[v];
  const Floats y = cell.y[v];
  IntervalUnion hidden;
  std::uint32_t lit = chosen;
  std::uint32_t doubtful = 0;
  Floats least_part = all(1);
  Floats most_part = all(0);
  for (ListedCaster& listed : std::span(work.listed).first(work.listed_count)) {
    if (measured && (listed.points >> v * lanes & lit) == 0) continue;
    const PlacedBound* const* const first = work.crossing.data() + listed.first_bound;
    const PlacedBound* const* const end = work.crossing.data() + listed.end_bound;
    const PlacedBound* const* next = first;
    Floats least_own = all(1);
    Floats most_own = all(0);
    const auto past_outermost = [&](BoundKind kind) {
      Floats past = next != end && (*next)->kind == kind ? all(-2) : all(2);
      for (; next != end && (*next)->kind == kind; ++next) {
        const CornerOffsets offsets(**next, work.spread(**next));
        const Floats offset = offsets.at(x, y);
        past = greater(past, offset);
        least_own = lesser(least_own, select(offset < 1, offsets.pixel_part(x, y), 1));
        most_own = greater(most_own, masked(offset < 1, offsets.pixel_part(x, y)));
      }
      return past;
    };
    const Floats left = past_outermost(BoundKind::left);
    const auto lefts = next - first;
    const Floats right = past_outermost(BoundKind::right);
    auto may_shade = lesser(left, right) > -1;
    if ((bits(may_shade) & lit) == 0) continue;
    const Floats inside = cell.inside_sides(listed, next - work.crossing.data(), v);
    may_shade = may_shade & (inside > -1);
    const auto hides_any = may_shade & (-left < right) & (inside >= 1);
    // Two corners to one side may cut the disc from opposite ends.
    doubtful |= bits(may_shade & (inside < (std::max(lefts, next - first - lefts) > 1 ? 3.0F : 1.0F)));
    listed.points |= Bits64{bits(may_shade)} << v * lanes;
    least_part = lesser(least_part, select(may_shade, least_own, 1));
    most_part = greater(most_part, masked(may_shade, most_own));
    hidden.add(select(hides_any, greater(-left, -1), 1), select(hides_any, lesser(right, 1), 1));
    if (!hidden.is_crowded()) continue;
    lit &= hidden.open_points();
    if (lit == 0) break;
    hidden.merge();
    if (hidden.has_room()) continue;
    for (ListedCaster& any : std::span(work.listed).first(work.listed_count)) any.points = ~Bits64{0};
    return 0;
  }
  const Floats open = lit == 0 ? all(0) : hidden.open_area();
  store(out, select(lanes_in(chosen), open, load(out)));
  return chosen & (bits(open == 0) | (bits(most_part - least_part < 0.15F) & ~doubtful));
}

/// Whether the cell is in the penumbras of so many corners that measuring its casters first would not pay.
inline bool is_thicket(const Occlusion& work) {
  if (work.listed_count < 6) return false;
  const auto bounds = std::span(work.crossing).first(work.listed[work.listed_count - 1].end_bound);
  const auto is_of_corner = [](const PlacedBound* bound) { return is_corner(bound->kind); };
  return 2 * std::count_if(bounds.begin(), bounds.end(), is_of_corner) > std::ssize(bounds);
}

/// Measures the listed casters for a cell with glass, footprints or flat shapes. It multiplies `out` by what
/// the glass lets through, and raises `deepest` for the rest.
template <bool is_level>
inline void measure_by_shape(Occlusion& work, CellMeasure<is_level>& cell, Floats* deepest, Passed& out) {
  bool has_met_flat = false;
  Floats raised_penumbras[cell_vectors] = {};
  for (std::size_t i = 0; i < work.listed_count;) {
    const Caster& first = work.caster(i);
    if (first.role == CasterRole::flat && !std::exchange(has_met_flat, true)) {
      // A lamp's Shadow counts a pixel's corners, which reach past its disc.
      for (int v = 0; v < cell.count(); ++v)
        raised_penumbras[v] = cell.penumbras[v] + masked(deepest[v] > -1.4F, all(1));
    }
    Floats in_shape[2][cell_vectors];  // The offsets in the shape's casters, and in its footprints.
    for (int v = 0; v < cell_vectors; ++v) in_shape[0][v] = in_shape[1][v] = all(-2);
    for (; i < work.listed_count && work.caster(i).shape == first.shape; ++i)
      cell.measure(work.listed[i], in_shape[work.caster(i).role == CasterRole::footprint ? 1 : 0]);
    for (int v = 0; v < cell.count(); ++v) {
      const Floats offset = lesser(in_shape[0][v], -in_shape[1][v]);
      const bool counts = first.role != CasterRole::flat && first.role != CasterRole::glass;
      deepest[v] = counts ? greater(deepest[v], offset) : deepest[v];
      if (first.role == CasterRole::flat) deepest[v] = select(offset < 1, deepest[v], offset);
      for (int c = 0; c < 3 && first.role == CasterRole::glass; ++c) {
        float* const channel = out.channels[c] + v * lanes;
        store(channel, load(channel) * (1 - (segment_area(offset) + 0.5F) * (1 - first.color[c])));
      }
    }
  }
  // A flat shape's penumbra matters only where it meets a raised one's.
  for (int v = 0; v < cell.count() && has_met_flat; ++v)
    cell.penumbras[v] = masked(raised_penumbras[v] > 0, cell.penumbras[v]);
}

/// Sets the light as if no two penumbras crossed. Returns the points at which some may.
template <bool is_level>
inline Bits64 measure_cell(Occlusion& work, CellMeasure<is_level>& cell, bool is_plain, bool is_odd,
                           Passed& out) {
  Floats deepest[cell_vectors];
  std::fill_n(deepest, cell_vectors, all(-2));
  // Plain zeros would be set by a string instruction, which is slow to start.
  std::fill_n(cell.penumbras, cell_vectors, all(-0.0F));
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
  return several;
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
    work.listed[0].points = ~Bits64{0};
    return cell.for_each_offset(*work.listed[0].placed, *work.crossing[0], [&](int v, Floats offset) {
      store(out.channels[0] + v * lanes, 0.5F - segment_area(offset));
    });
  }

  const bool joins = is_plain && !is_odd;
  const bool measures = !joins || !is_thicket(work);
  Bits64 several = wanted & first_bits(points.count);
  if (measures) several &= measure_cell(work, cell, is_plain, is_odd, out);
  if (!measures) std::fill_n(out.channels[0], cell_points, 0.0F);
  for (int v = 0; v < cell.count() && several != 0 && joins; ++v) {
    const int first = v * lanes;
    auto chosen = static_cast<std::uint32_t>(several >> first & first_bits(lanes));
    if (measures) chosen &= bits(cell.penumbras[v] < side_weight);
    if (chosen != 0)
      several ^= Bits64{join_intervals(work, cell, v, chosen, measures, out.channels[0] + first)} << first;
  }
  if (several == 0) return;
  const Bits64 doubtful = sample_disc(work, points, several, false, out);
  // One caster has no seams for rounding to open.
  const bool is_alone = work.listed_count == (has(CasterRole::footprint) ? 2U : 1U) && !is_odd;
  if (doubtful == 0 || is_alone) return;
  // Where pixels are not square, a caster may stop a few rays just past the penumbra that was measured.
  for (std::size_t i = 0; i < work.listed_count && work.stretch != glm::vec2(0); ++i)
    work.listed[i].points |= doubtful;
  sample_disc(work, points, doubtful, true, out);
}

inline void shade_cell(Occlusion& work, int cell, const CellPoints& points, Bits64 wanted, Passed& out) {
  const unsigned roles = list_cell(work, cell, points);
  if (work.listed_count == 0) {
    out.colored = false;
    std::fill_n(out.channels[0], cell_points, 1.0F);
  } else {
    points.is_level ? shade_listed<true>(work, cell, roles, points, wanted, out)
                    : shade_listed<false>(work, cell, roles, points, wanted, out);
  }
  if (!work.mists.empty()) pass_mist(work, points, wanted, out);
}
