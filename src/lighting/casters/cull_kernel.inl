// The first step of occlusion.hpp: which casters and bounds matter to each cell of a block.

inline constexpr int cell_vectors = cell_points / lanes;

/// A place along the rays from some points. A side's bound there is `near * plane + far * lead`: its value at
/// the point counts for `near`, and its value at the light for `far`.
struct RayStage {
  Floats near;
  Floats far;
};

/// Where the rays from the height z reach that level. The two parts add up to 1.
inline RayStage stage_at(const LightOrigin& origin, Floats z, Floats level) {
  const auto height = all(static_cast<float>(origin.height));
  const Floats near = greater(origin.is_sun ? height : magnitude(height - level), all(1e-30F));
  const Floats far = magnitude(level - z);
  const Floats scale = 1 / (near + far);
  return {near * scale, far * scale};
}

inline RayStage stage_of(BoundKind kind, const LightOrigin& origin, const Caster& caster, Floats z) {
  if (kind == BoundKind::enter) return stage_at(origin, z, clamped(z, caster.bottom, caster.top));
  if (kind == BoundKind::start) return {all(1), all(0)};
  return caster.exit_height < 0 ? RayStage{all(0), all(1)} : stage_at(origin, z, all(caster.exit_height));
}

/// A bound is moved by more than floats can round it, so that what is exactly on its line is not left to
/// chance. `extent` is as far as any point is from the origin.
inline void place_bound(const Bound& bound, Vec origin, double extent, PlacedBound& out) {
  const Vec corner = bound.through - origin;
  const double at_origin = -dot(bound.normal, corner);
  const double rounding = (extent + std::abs(at_origin)) * 0x1p-23 + 1e-12;
  // Assigned whole, it would be put together on the stack, and copying it from there stalls.
  out.plane = plane_of(bound.normal, at_origin + rounding * (3 * int{bound.holds_on_edge} - 1));
  out.lead = bound.lead;
  out.corner = narrow(corner);
  out.kind = bound.kind;
  out.group = bound.group;
  out.cut.z = -1;
}

/// The cells throughout which a bound holds, and those throughout which it fails.
struct Settled {
  Bits64 holds = 0;
  Bits64 fails = 0;
};

/// Only the vectors that hold some of `cells` are tested. If `is_level`, they are 64 tiles of one height.
template <bool is_level>
inline Settled test_bound(const PlacedBound& bound, const LightOrigin& origin, const Caster& caster,
                          const CellBlock& block, Bits64 cells) {
  Settled found;
  const auto along = [&](glm::vec2 way) { return std::abs(way.x * bound.plane.x + way.y * bound.plane.y); };
  const float across = along(block.half_sides[0]) + along(block.half_sides[1]);
  // `test(first cell, x, y, value, slack)` gives the least and the most that the bound may come to in each.
  const auto test_cells = [&](const auto& test) {
    for (int i = 0; i < (is_level ? block_cells : block.count); i += lanes) {
      if (!is_level && (cells >> i & first_bits(lanes)) == 0) continue;
      const Floats x = load(block.x + i);
      const Floats y = load(block.y + i);
      const Floats reach = load(block.reach + (is_level ? 0 : i));
      const auto [least, most] = test(i, x, y, height_over(bound.plane, x, y), reach + across);
      found.holds |= Bits64{bits(least > 0)} << i;
      found.fails |= Bits64{bits(most < 0)} << i;
    }
    return found;
  };
  if (is_corner(bound.kind)) {
    const float past_slack = block.half_diagonal - across;
    return test_cells([&](int, Floats x, Floats y, Floats value, Floats slack) {
      const Floats dx = x - bound.corner.x;
      const Floats dy = y - bound.corner.y;
      const Floats squared = multiply_add(dx, dx, multiply_add(dy, dy, all(1e-30F)));
      const Floats distance = multiply_add(squared, rough_inverse_root(squared), slack + past_slack);
      const Floats spread = multiply_add(distance, all(std::abs(bound.lead) * 1.001F), slack);
      return FloatPair{value - spread, value + spread};
    });
  }
  const auto radius = static_cast<float>(origin.radius);
  const auto at_stage = [&](RayStage stage, Floats value, Floats slack) {
    return FloatPair{multiply_add(stage.near, value, stage.far * (bound.lead - radius) - stage.near * slack),
                     multiply_add(stage.near, value, stage.far * (bound.lead + radius) + stage.near * slack)};
  };
  if constexpr (is_level) {
    const RayStage stage = stage_of(bound.kind, origin, caster, all(block.lowest));
    return test_cells([&](int, Floats, Floats, auto... value) { return at_stage(stage, value...); });
  }
  // Between a cell's lowest and highest points, the value goes steadily from one stage's to the other's,
  // unless rays may enter from below, from within and from above.
  const bool has_both_ways = bound.kind == BoundKind::enter && caster.lowest_shaded < caster.bottom &&
                             caster.highest_shaded > caster.top && block.highest > caster.top;
  return test_cells([&](int i, Floats, Floats, Floats value, Floats slack) {
    const auto at = [&](const float* heights, float near) {
      const Floats z = clamped(load(heights + i), caster.lowest_shaded, caster.highest_shaded);
      if (has_both_ways) return at_stage({all(near), all(1 - near)}, value, slack);
      return at_stage(stage_of(bound.kind, origin, caster, z), value, slack);
    };
    const FloatPair one = at(block.low, 1);
    const FloatPair other = at(block.high, 0);
    return FloatPair{lesser(one.low, other.low), greater(one.high, other.high)};
  });
}

/// Lists the caster, if it may shade any of `cells`. Returns those that it wholly shades.
template <bool is_level>
SIGHTLINE_FLATTEN inline Bits64 cull_caster(Occlusion& work, const Caster& caster, const CellBlock& block,
                                            double extent, Bits64 cells) {
  Bits64 within_heights = is_level ? ~Bits64{0} : 0;
  if (is_level && !caster.shades(block.lowest)) return 0;
  for (int i = 0; i < block.count && !is_level; i += lanes) {
    const Floats low = load(block.low + i);
    const Floats high = load(block.high + i);
    within_heights |= Bits64{bits((low >= caster.lowest_shaded) & (high < caster.highest_shaded))} << i;
    cells &= ~(Bits64{bits((high < caster.lowest_shaded) | (low >= caster.highest_shaded))} << i);
  }
  Bits64 whole = within_heights;
  const std::span<const Bound> bounds = work.casters->bounds_of(caster);
  const std::uint32_t first = work.placed.empty() ? 0 : work.placed.back().end_bound;
  grow(work.bounds, first + bounds.size());
  PlacedBound* end = work.bounds.data() + first;
  // To list a small caster, a few of its many sides will do.
  const bool is_rough =
      block.lists_roughly && bounds.size() > 7 && caster.box.radius() < 1.5 * block.half_diagonal;
  if (is_rough) whole = within_heights = 0;
  for (std::size_t i = 0; i < bounds.size() && cells != 0;) {
    if (is_rough && bounds[i].group % 3 != 0 && !is_corner(bounds[i].kind)) {
      ++i;
      continue;
    }
    PlacedBound* const group = end;
    Settled any{0, ~Bits64{0}};
    for (const int number = bounds[i].group; i < bounds.size() && bounds[i].group == number; ++i, ++end) {
      place_bound(bounds[i], block.origin, extent, *end);
      const Settled found = test_bound<is_level>(*end, work.casters->origin(), caster, block, cells);
      end->cells = ~found.fails;
      any = {any.holds | found.holds, any.fails & found.fails};
      ++work.bounds_tested;
    }
    cells &= ~any.fails;
    whole &= any.holds;
    for (PlacedBound* bound = group; bound != end; ++bound) bound->cells &= ~any.holds;
    end = (cells & ~any.holds) == 0 ? group : end;
  }
  const auto end_bound = static_cast<std::uint32_t>(end - work.bounds.data());
  if (cells != 0) work.placed.push_back({&caster, cells, within_heights, first, end_bound});
  return whole & cells;
}

/// 1 if the two hold for the same rays from the block, -1 if one or other holds for every ray, and else 0.
/// Walls that share a corner are such, and so is a roof that rests on a wall.
inline int likeness(const Occlusion::Sole& a, const Occlusion::Sole& b, const CellBlock& block) {
  const PlacedBound& one = *a.bound;
  const PlacedBound& other = *b.bound;
  const float sign = one.plane.x * other.plane.x + one.plane.y * other.plane.y > 0 ? 1 : -1;
  const auto terms = [](const PlacedBound& of) { return glm::vec3(of.plane.x, of.plane.y, of.lead); };
  if (is_corner(one.kind) != is_corner(other.kind) || terms(one) != sign * terms(other)) return 0;
  if (is_corner(one.kind)) return one.corner == other.corner ? static_cast<int>(sign) : 0;
  const auto level_of = [&](const Occlusion::Sole& sole) {
    if (sole.bound->kind == BoundKind::leave) return sole.caster->exit_height;
    return block.highest < sole.caster->bottom ? sole.caster->bottom : -1;
  };
  const bool overlap = sign < 0 && one.plane.at_origin + other.plane.at_origin >= 0;
  return overlap && level_of(a) >= 0 && level_of(a) == level_of(b) ? -1 : 0;
}

/// The cells of `partial` that lie on the seam between two opaque casters' shadows, and so are dark. Where
/// two shadows have the same edge, it takes the cell from the second.
inline Bits64 find_seams(Occlusion& work, const CellBlock& block, Bits64 partial) {
  constexpr std::size_t most_soles = 48;
  work.soles.clear();
  work.soles.reserve(most_soles);
  Bits64 seams = 0;
  for (PlacedCaster& placed : work.placed) {
    if (placed.caster->role > (block.keeps_flat ? CasterRole::flat : CasterRole::opaque)) continue;
    const auto bounds = work.bounds_of(placed);
    Bits64 once = 0;
    Bits64 twice = 0;
    for (const PlacedBound& bound : bounds) {
      twice |= once & bound.cells;
      once |= bound.cells;
    }
    for (const PlacedBound& bound : bounds) {
      const Bits64 decided = bound.cells & ~twice & placed.cells & placed.within_heights & partial;
      const Occlusion::Sole sole{placed.caster, &bound, decided};
      if (sole.cells == 0) continue;
      for (const Occlusion::Sole& other : work.soles) {
        const int alike = (sole.cells & other.cells) == 0 ? 0 : likeness(sole, other, block);
        if (alike < 0) seams |= sole.cells & other.cells;
        if (alike > 0) placed.cells &= ~(sole.cells & other.cells);
      }
      if (work.soles.size() == most_soles) return seams;
      work.soles.push_back(sole);
    }
  }
  return seams;
}

inline Bits64 find_odd_cells(const Casters& casters, const CellBlock& block) {
  const LightOrigin& origin = casters.origin();
  const double over = origin.radius * 1.05;
  if (!casters.disc().is_whole() || (origin.is_sun && length(origin.centre) < over)) return ~Bits64{0};
  if (origin.is_sun || !block.box.touches(around(origin.centre, over))) return 0;
  const glm::vec2 lamp = narrow(origin.centre - block.origin);
  Bits64 odd = 0;
  for (int i = 0; i < block.count; i += lanes) {
    const Floats dx = load(block.x + i) - lamp.x;
    const Floats dy = load(block.y + i) - lamp.y;
    const Floats reach = load(block.reach + i) + (static_cast<float>(over) + block.half_diagonal);
    odd |= Bits64{bits(root(dx * dx + dy * dy) < reach)} << i;
  }
  return odd;
}

inline Culled cull_block(Occlusion& work, std::span<const std::uint32_t> chosen, const CellBlock& block,
                         Bits64 wanted, std::size_t first_fresh) {
  work.placed.clear();
  const std::span<const Caster> casters = work.casters->all();
  const double extent = length(block.box.centre() - block.origin) + block.box.radius();
  Culled found;
  Bits64 under_bodies = 0;
  Bits64 behind_bodies = 0;
  Bits64 misty = 0;
  for (std::uint32_t number : chosen) {
    const Caster& caster = casters[number];
    const bool is_flat = caster.role == CasterRole::flat;
    const Bits64 cells = (is_flat && !block.keeps_flat ? found.partial : wanted) & ~found.dark;
    if (cells == 0 || caster.shape == block.spared) continue;
    const std::size_t count = work.placed.size();
    const Bits64 whole = block.lowest == block.highest && block.half_diagonal > 0
                             ? cull_caster<true>(work, caster, block, extent, cells)
                             : cull_caster<false>(work, caster, block, extent, cells);
    if (work.placed.size() == count) continue;
    const Bits64 touched = work.placed.back().cells;
    (caster.role == CasterRole::footprint ? under_bodies
     : caster.role == CasterRole::mist    ? misty
                                          : found.partial) |= touched;
    if (caster.role == CasterRole::footprint) continue;
    if (caster.role == CasterRole::opaque || is_flat) found.dark |= whole;
    if (caster.role == CasterRole::body) behind_bodies |= whole;
    if (caster.first_bound >= first_fresh) found.fresh |= touched;
  }
  if (found.partial != 0) work.odd_cells = find_odd_cells(*work.casters, block);
  found.dark |= behind_bodies & ~under_bodies;
  if (work.placed.size() > 1 && work.placed.size() < 32)
    found.dark |= find_seams(work, block, found.partial & ~found.dark);
  found.partial = (found.partial | misty) & ~found.dark;
  found.fresh &= ~found.dark;
  return found;
}
