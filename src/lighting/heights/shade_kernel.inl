// The second and third steps of occlusion.hpp: the share of each point of a cell.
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
inline unsigned list_cell(Occlusion& work, int cell, float lowest) {
  work.listed.clear();
  grow(work.crossing, work.placed.back().end_bound + 1);
  std::uint32_t count = 0;
  unsigned roles = 0;
  for (const PlacedCaster& caster : work.placed) {
    if ((caster.cells >> cell & 1) == 0 || caster.caster->highest_shaded <= lowest) continue;
    const std::uint32_t first = count;
    for (std::uint32_t i = caster.first_bound; i < caster.end_bound; ++i) {
      work.crossing[count] = &work.bounds[i];
      count += work.bounds[i].cells >> cell & 1;
    }
    work.listed.push_back({caster.caster, 0, first, count});
    roles |= 1U << static_cast<int>(caster.caster->role);
  }
  work.bounds_tested += count;
  return roles;
}

/// Measures casters at a cell's points, one at a time, as if no two penumbras crossed.
template <bool is_level>
class CellMeasure {
 public:
  CellMeasure(const Occlusion& work, const CellPoints& points)
      : work_(work), points_(points), count_(is_level ? cell_vectors : (points.count + lanes - 1) / lanes) {}

  int count() const { return is_level ? cell_vectors : std::clamp(count_, 1, cell_vectors); }

  /// Sets `hidden` to the part of the disc that the caster hides, and `interval` to where that starts and
  /// ends if only its corners matter. It adds to `penumbras` and `crossed`, and returns the points that it
  /// may shade.
  Bits64 measure(const PlacedCaster& placed, Floats* hidden, float* interval) {
    const Caster& caster = *placed.caster;
    const PlacedBound* const* bound = work_.crossing.data() + placed.first_bound;
    const PlacedBound* const* const end = work_.crossing.data() + placed.end_bound;
    const bool has_corners = bound != end && is_corner((*bound)->kind);
    const bool has_sides = bound != end && !is_corner(end[-1]->kind);
    if (has_corners) bound = measure_corners(bound, end);
    if (has_sides) measure_sides(caster, bound, end);

    Bits64 shaded = 0;
    for (int v = 0; v < count(); ++v) {
      const Floats z = is_level ? all(points_.z[0]) : load(points_.z + v * lanes);
      Floats part = (z >= caster.lowest_shaded) & (z < caster.highest_shaded) ? all(1) : all(0);
      Floats low = all(-0.5F);
      Floats high = all(0.5F);
      Floats own = all(0);
      Floats unlike = all(0);
      if (has_sides) {
        part = lesser(part, segment_area(inside_[v]) + 0.5F);
        own = unlike = sides_crossed_[v];
      }
      auto may_shade = part > 0;
      if (has_corners) {
        low = -segment_area(corners_[0][v]);
        high = segment_area(corners_[1][v]);
        may_shade = may_shade & (low < 0.5F) & (high > -0.5F);
        part = lesser(part, greater(high - low, all(0)));
        own += (high - low < 1 ? all(1) : all(0)) + whole_part(odd_corners_[v]);
        unlike += odd_corners_[v];
      }
      hidden[v] = part;
      penumbras[v] += may_shade ? own : all(0);
      crossed[v] += may_shade ? unlike : all(0);
      store(interval + v * lanes, part > 0 ? low : all(0.5F));
      store(interval + cell_points + v * lanes, part > 0 ? high : all(0.5F));
      shaded |= Bits64{bits(may_shade)} << v * lanes;
    }
    return shaded;
  }

  /// How many penumbras each point is in. The two of a caster's corners count as one.
  Floats penumbras[cell_vectors] = {};
  /// Above 0 if any of those is not a chord that lies like the others.
  Floats crossed[cell_vectors] = {};

 private:
  /// Finds how far the points are past the outermost corner to each side, in penumbras.
  const PlacedBound* const* measure_corners(const PlacedBound* const* next, const PlacedBound* const* end) {
    bool is_known[2] = {};
    for (; next != end && is_corner((*next)->kind); ++next) {
      const PlacedBound bound = **next;
      const int side = bound.kind == BoundKind::left ? 0 : 1;
      const float blurred =
          work_.blur * work_.blur * (bound.plane.x * bound.plane.x + bound.plane.y * bound.plane.y) + 1e-36F;
      for (int v = 0; v < count(); ++v) {
        const Floats x = load(points_.x + v * lanes);
        const Floats y = load(points_.y + v * lanes);
        const Floats dx = (x - bound.corner_x) * bound.lead;
        const Floats dy = (y - bound.corner_y) * bound.lead;
        const Floats squared = multiply_add(dx, dx, multiply_add(dy, dy, all(blurred)));
        Floats offset = height_over(bound.plane, x, y) / root(squared);
        // A penumbra that is mostly the pixel's own width is no chord of the light's disc.
        Floats odd = (squared < 5 * blurred) & (offset < 1) ? all(1.0F / 1024) : all(0);
        if (is_known[side]) {
          // One of two corners may lie behind the point, and then they cut the disc from opposite ends.
          const Floats other = corners_[side][v];
          odd += (lesser(offset, other) > -1) & (greater(offset, other) < 1) ? all(1) : all(0);
          offset = greater(offset, other);
        }
        corners_[side][v] = offset;
        odd_corners_[v] = is_known[0] || is_known[1] ? odd_corners_[v] + odd : odd;
      }
      is_known[side] = true;
    }
    for (int side = 0; side < 2; ++side) {
      if (!is_known[side]) std::fill_n(corners_[side], count(), all(2));
    }
    return next;
  }

  /// Finds how far the points are inside the nearest side, in penumbras.
  void measure_sides(const Caster& caster, const PlacedBound* const* next, const PlacedBound* const* end) {
    const LightOrigin& origin = work_.casters->origin();
    RayStage stages[2][is_level ? 1 : cell_vectors];
    bool is_known[2] = {};
    Floats either[cell_vectors];
    bool is_first = true;
    bool follows = false;
    for (; next != end; ++next) {
      const PlacedBound bound = **next;
      const int which = bound.kind == BoundKind::leave ? 1 : 0;
      for (int v = 0; v < (is_level ? 1 : count()) && !is_known[which]; ++v) {
        const Floats z = is_level ? all(points_.z[0]) : load(points_.z + v * lanes);
        const auto [near, far] = stage_of(bound.kind, origin, caster, z);
        const Floats pixel = near * work_.blur;
        const Floats disc = far * static_cast<float>(origin.radius);
        const Floats scale = 1 / root(multiply_add(pixel, pixel, multiply_add(disc, disc, all(1e-36F))));
        stages[which][v] = {near * scale, far * scale};
      }
      is_known[which] = true;
      const bool leads = next + 1 != end && next[1]->group == bound.group;
      for (int v = 0; v < count(); ++v) {
        const RayStage& stage = stages[which][is_level ? 0 : v];
        const Floats value =
            height_over(bound.plane, load(points_.x + v * lanes), load(points_.y + v * lanes));
        Floats offset = multiply_add(stage.near, value, stage.far * bound.lead);
        if (leads) {
          either[v] = offset;
          continue;
        }
        Floats crosses = offset < 1 ? all(1) : all(0);
        if (follows) {
          crosses += (either[v] > -1) & (offset > -1) ? crosses : all(0);
          crosses = either[v] < 1 ? crosses : all(0);
          offset = greater(offset, either[v]);
        }
        inside_[v] = is_first ? offset : lesser(inside_[v], offset);
        sides_crossed_[v] = is_first ? crosses : sides_crossed_[v] + crosses;
      }
      is_first = is_first && leads;
      follows = leads;
    }
  }

  const Occlusion& work_;
  const CellPoints points_;
  int count_;
  Floats corners_[2][cell_vectors];
  Floats odd_corners_[cell_vectors];
  Floats inside_[cell_vectors];
  Floats sides_crossed_[cell_vectors];
};

/// Past this many casters, counting the disc's points is quicker than sorting.
inline constexpr std::size_t most_intervals = 96;

/// The part of the disc that lies in the gaps between the casters' intervals, for the points from `first` on.
/// With the starts in order, and apart from them the ends, a gap runs from one end to the next start.
inline Floats gaps_between(const Occlusion& work, int first, std::uint32_t chosen) {
  Floats starts[most_intervals];
  Floats ends[most_intervals];
  std::size_t count = 0;
  for (std::size_t i = 0; i < work.listed.size(); ++i) {
    if ((work.listed[i].cells >> first & chosen) == 0) continue;
    Floats start = load(&work.intervals[i * 2 * cell_points + first]);
    Floats end = load(&work.intervals[(i * 2 + 1) * cell_points + first]);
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
  return open + (0.5F - last_end);
}

/// Multiplies `out` by what the listed casters let through, for a cell with glass, footprints or flat shapes.
/// Sets `open` to what the opaque ones do.
template <bool is_level>
inline void measure_by_shape(Occlusion& work, CellMeasure<is_level>& cell, Floats* open, Passed& out) {
  Floats hidden[cell_vectors] = {};
  bool has_met_flat = false;
  Floats raised_penumbras[cell_vectors] = {};
  for (std::size_t i = 0; i < work.listed.size();) {
    const Caster& first = *work.listed[i].caster;
    if (first.role == CasterRole::flat && !std::exchange(has_met_flat, true))
      std::copy_n(cell.penumbras, cell.count(), raised_penumbras);
    Floats by_shape[2][cell_vectors] = {};  // What the shape's casters hide, and what its footprints spare.
    for (; i < work.listed.size() && work.listed[i].caster->shape == first.shape; ++i) {
      work.listed[i].cells = cell.measure(work.listed[i], hidden, work.intervals.data());
      Floats* const part = by_shape[work.listed[i].caster->role == CasterRole::footprint ? 1 : 0];
      for (int v = 0; v < cell.count(); ++v) part[v] = greater(part[v], hidden[v]);
    }
    for (int v = 0; v < cell.count(); ++v) {
      const Floats part = lesser(by_shape[0][v], 1 - by_shape[1][v]);
      if (first.role == CasterRole::flat) {
        open[v] = part < 1 ? open[v] : all(0);
      } else if (first.role != CasterRole::glass) {
        open[v] = lesser(open[v], 1 - part);
      }
      for (int c = 0; c < 3 && first.role == CasterRole::glass; ++c) {
        float* const channel = out.channels[c] + v * lanes;
        store(channel, load(channel) * (1 - part * (1 - first.color[c])));
      }
    }
  }
  // A flat shape's penumbra matters only where it meets a raised one's.
  for (int v = 0; v < cell.count() && has_met_flat; ++v)
    cell.penumbras[v] = raised_penumbras[v] > 0 ? cell.penumbras[v] : all(0);
}

template <bool is_level>
inline void shade_listed(Occlusion& work, unsigned roles, const CellPoints& points, Bits64 wanted,
                         Passed& out) {
  const auto has = [&](CasterRole role) { return (roles >> static_cast<int>(role) & 1) != 0; };
  const bool is_plain = !has(CasterRole::glass) && !has(CasterRole::footprint) && !has(CasterRole::flat);
  const bool joins_intervals = is_plain && work.listed.size() <= most_intervals;
  grow(work.intervals, (joins_intervals ? work.listed.size() : 1) * 2 * cell_points);
  CellMeasure<is_level> cell(work, points);
  out.colored = has(CasterRole::glass);
  for (int c = 0; c < 3 && out.colored; ++c) std::fill_n(out.channels[c], cell_points, 1.0F);
  Floats open[cell_vectors];
  std::fill_n(open, cell_vectors, all(1));
  if (!is_plain) measure_by_shape(work, cell, open, out);
  for (std::size_t i = 0; i < work.listed.size() && is_plain; ++i) {
    Floats hidden[cell_vectors];
    work.listed[i].cells =
        cell.measure(work.listed[i], hidden, &work.intervals[joins_intervals ? i * 2 * cell_points : 0]);
    for (int v = 0; v < cell.count(); ++v) open[v] = lesser(open[v], 1 - hidden[v]);
  }

  // Under the disc, the chords of corners cross. If walls cut the disc, no part of it is a plain segment.
  const LightOrigin& origin = work.casters->origin();
  const float over = static_cast<float>(origin.radius) * 1.05F + (origin.is_sun ? 0 : work.blur);
  const bool is_never_plain =
      !work.casters->disc().is_whole() || (origin.is_sun && dot(origin.centre, origin.centre) < over * over);
  Bits64 sampled = 0;
  Bits64 joined = 0;
  for (int v = 0; v < cell.count(); ++v) {
    const Floats dx = load(points.x + v * lanes) - work.lamp.x;
    const Floats dy = load(points.y + v * lanes) - work.lamp.y;
    const auto is_odd = multiply_add(dx, dx, dy * dy) < (is_never_plain  ? 1e38F
                                                         : origin.is_sun ? 0.0F
                                                                         : over * over);
    const auto is_several = (open[v] > 0) & (cell.penumbras[v] > (is_odd ? all(0) : all(1)));
    const auto is_crossed = is_odd | (cell.crossed[v] > (joins_intervals ? 0.0F : -1.0F));
    sampled |= Bits64{bits(is_several & is_crossed)} << v * lanes;
    joined |= Bits64{bits(is_several)} << v * lanes;
    for (int c = 0; c < (out.colored ? 3 : 1); ++c) {
      float* const channel = out.channels[c] + v * lanes;
      store(channel, out.colored ? load(channel) * open[v] : open[v]);
    }
  }
  for (joined &= wanted & ~sampled; joined != 0;) {
    const int first = std::countr_zero(joined) / lanes * lanes;
    const auto chosen = static_cast<std::uint32_t>(joined >> first & first_bits(lanes));
    joined ^= Bits64{chosen} << first;
    const Floats gaps = gaps_between(work, first, chosen);
    // Casters that share a corner may round it differently, which leaves a gap far too small to see.
    const Floats before = open[first / lanes];
    store(out.channels[0] + first, gaps > 1e-4F ? lesser(gaps, before) : all(0));
  }
  if ((sampled & wanted) == 0) return;
  const Bits64 doubtful = sample_disc(work, points, sampled & wanted, is_plain, false, out);
  if (doubtful != 0) sample_disc(work, points, doubtful, is_plain, true, out);
}

inline void shade_cell(Occlusion& work, int cell, const CellPoints& points, Bits64 wanted, Passed& out) {
  const unsigned roles = list_cell(work, cell, points.is_level ? points.z[0] : 0);
  points.is_level ? shade_listed<true>(work, roles, points, wanted, out)
                  : shade_listed<false>(work, roles, points, wanted, out);
}
