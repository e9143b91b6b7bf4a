// Direct light at a block of spots: a lamp's falloff and its share among flat shapes, and then for any light
// what raised shapes let through, and last a lamp's texture.
#include "lighting/direct/direct_light.hpp"
#include "lighting/lamps/texture.hpp"
#include "lighting/math/tasks.hpp"
#include "lighting/shadows/shadow_reader.hpp"

#define SIGHTLINE_KERNELS "lighting/direct/shine_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

struct DirectLight::Scratch::Memory {
  SpotBlock block;  // These two are for spots that come as a plain list.
  BlockLight light;
  // For each place: where it is from the lamp, in ranges, and what the lamp gives it before raised shapes.
  alignas(32) float ahead[SpotBlock::most + most_lanes];
  alignas(32) float aside[SpotBlock::most + most_lanes];
  alignas(32) float shares[SpotBlock::most + most_lanes];
  Passed passed[SpotBlock::most / cell_points];
  Bits64 lit[SpotBlock::most / cell_points];  // The points of each cell that are still lit.
  ShadowReader reader;
  CasterSearch search;
  Casters found;
  Occlusion occlusion;
  std::vector<std::uint32_t> chosen;

  void light_from_lamp(const Light& lamp, const CachedShadow& shadow, const SpotBlock& spots,
                       BlockLight& out);
  Bits64 shade_round(const Casters& casters, std::size_t first_fresh, const SpotBlock& spots, Bits64& cells);
  Bounds around_lit(const SpotBlock& spots) const;
  bool apply_mask(const World& world, const LightOrigin& origin, const Casters* known, const SpotBlock& spots,
                  BlockLight& out);
  void apply_texture(const Light& lamp, const SpotBlock& spots, BlockLight& out) const;
};

namespace {

void make_colored(BlockLight& light, int count) {
  if (std::exchange(light.colored, true)) return;
  const int filled = (count + most_lanes - 1) / most_lanes * most_lanes;
  for (int c = 1; c < 3; ++c) std::copy_n(light.channels[0], filled, light.channels[c]);
}

}  // namespace

DirectLight::Scratch::Scratch() = default;
DirectLight::Scratch::Scratch(Scratch&& other) noexcept = default;
DirectLight::Scratch& DirectLight::Scratch::operator=(Scratch&& other) noexcept = default;
DirectLight::Scratch::~Scratch() = default;

DirectLight::Scratch::Memory& DirectLight::Scratch::memory() {
  // NOLINTNEXTLINE(modernize-make-unique): that would fill its 100 kB of lists with zeros
  if (!memory_) memory_.reset(new Memory);
  return *memory_;
}

CasterSearch& DirectLight::Scratch::search() { return memory().search; }

std::size_t DirectLight::Scratch::work() const {
  return memory_ ? memory_->search.work() + memory_->occlusion.bounds_tested : 0;
}

void DirectLight::Scratch::Memory::light_from_lamp(const Light& lamp, const CachedShadow& shadow,
                                                   const SpotBlock& spots, BlockLight& out) {
  const int count = spots.place_count;
  const Vec centre = stored(lamp.position);
  const double range = std::max({static_cast<double>(lamp.range), spots.pixel * 0x1p-10, 0x1p-40});
  const Vec along = (lamp.direction == 0 ? Vec{1, 0} : heading(lamp.direction)) * (1 / range);
  int at_centre = 0;
  for (int i = 0; i < count; ++i) {
    const Vec offset = spots.places[i] - centre;
    ahead[i] = static_cast<float>(std::clamp(dot(along, offset), -4.0, 4.0));
    aside[i] = static_cast<float>(std::clamp(perp_dot(along, offset), -4.0, 4.0));
    at_centre += static_cast<int>(offset.x == 0) & static_cast<int>(offset.y == 0);
  }
  for (float* list : {ahead, aside, shares}) std::fill_n(list + count, most_lanes, 0.0F);
  if (spots.known_shares == nullptr) {
    std::fill_n(shares, count, 1.0F);
    if (!shadow.shadow.open) {
      reader.start(shadow.shadow, spots.cells.box);
      reader.read_points(std::span(spots.places).first(count), spots.pixel, shares);
    }
  } else {
    for (int i = 0; i < spots.count; ++i)
      shares[spots.place_of[i]] = std::clamp(spots.known_shares[i], 0.0F, 1.0F);
  }
  // A point is a pixel far too small to see, which only settles what happens exactly on an edge.
  const Shading shading =
      shading_of(lamp, range / std::max(spots.pixel, std::min(range * 1e-6, 1e-4)), !shadow.key.soft());
  SIGHTLINE_FASTEST(fade_places)(shading, ahead, aside, count, shares);
  // The lamp's own centre is in every part of its cone.
  for (int i = 0; i < count && at_centre > 0; ++i) {
    if (spots.places[i] == centre && shares[i] > 0) shares[i] = 1;
  }
  for (int i = 0; i < spots.count; ++i) out.channels[0][i] = shares[spots.place_of[i]];
}

/// Takes the cells that go dark out of `cells`. Returns those for which it has set `passed`.
Bits64 DirectLight::Scratch::Memory::shade_round(const Casters& casters, std::size_t first_fresh,
                                                 const SpotBlock& spots, Bits64& cells) {
  casters.choose(spots.cells.box, spots.cells.lowest, chosen);
  const Culled culled = occlusion.cull(casters, chosen, spots.cells, cells, first_fresh);
  cells &= ~culled.dark;
  for (int cell = 0; cell < spots.cells.count; ++cell) {
    if ((culled.dark >> cell & 1) != 0) lit[cell] = 0;
    if ((culled.fresh >> cell & 1) == 0) continue;
    const CellPoints points = spots.points_of(cell);
    occlusion.shade(cell, points, lit[cell], passed[cell]);
    if (!passed[cell].colored)
      lit[cell] &= SIGHTLINE_FASTEST(lit_points)(passed[cell].channels[0], points.count);
    if (lit[cell] == 0) cells &= ~(Bits64{1} << cell);
  }
  return culled.fresh;
}

Bounds DirectLight::Scratch::Memory::around_lit(const SpotBlock& spots) const {
  Bounds box;
  for (int cell = 0; cell < spots.cells.count; ++cell) {
    for (Bits64 left = lit[cell]; left != 0; left &= left - 1)
      box.add(spots.places[spots.place_of[cell * cell_points + std::countr_zero(left)]]);
  }
  return box.grown(spots.pixel + (box.radius() + length(box.centre())) * 0x1p-40);
}

void DirectLight::Scratch::Memory::apply_texture(const Light& lamp, const SpotBlock& spots,
                                                 BlockLight& out) const {
  make_colored(out, spots.count);
  Color tint(0);
  for (int i = 0; i < spots.count; ++i) {
    const int place = spots.place_of[i];
    if (shares[place] > 0 && (i == 0 || place != spots.place_of[i - 1]))
      tint = texture_at(lamp.texture, ahead[place], aside[place]);
    for (int c = 0; c < 3; ++c) out.channels[c][i] *= tint[c];
  }
}

/// Multiplies `out` by what raised shapes let through. `known` has all the light's casters, or is null if
/// they must be searched for. Returns false, and may leave `out` as it was, if no spot is lit.
bool DirectLight::Scratch::Memory::apply_mask(const World& world, const LightOrigin& origin,
                                              const Casters* known, const SpotBlock& spots, BlockLight& out) {
  Bits64 cells = 0;
  for (int cell = 0; cell < spots.cells.count; ++cell) {
    lit[cell] =
        SIGHTLINE_FASTEST(lit_points)(&out.channels[0][cell * cell_points], spots.points_of(cell).count);
    cells |= Bits64{lit[cell] != 0} << cell;
  }
  if (cells == 0) return false;

  Bits64 shaded = 0;
  if (known != nullptr) {
    shaded = shade_round(*known, 0, spots, cells);
  } else {
    search.start(world, origin, spots.cells.lowest, found);
    for (bool is_first = true; cells != 0 && !search.is_done(); is_first = false) {
      const std::size_t first_fresh = found.bound_count();
      const std::size_t before = found.all().size();
      search.next_round(is_first ? spots.cells.box : around_lit(spots));
      if (found.all().size() > before && !found.is_clear())
        shaded |= shade_round(found, first_fresh, spots, cells);
    }
  }
  if (cells == 0) return false;

  for (int cell = 0; cell < spots.cells.count; ++cell) {
    if (lit[cell] != 0 && (shaded >> cell & 1) == 0) continue;
    if (lit[cell] != 0 && passed[cell].colored) make_colored(out, spots.count);
    for (int c = 0; c < (out.colored ? 3 : 1); ++c) {
      float* const light_on_cell = &out.channels[c][cell * cell_points];
      const int count = spots.points_of(cell).count;
      if (lit[cell] == 0) {
        std::fill_n(light_on_cell, count, 0.0F);
      } else {
        SIGHTLINE_FASTEST(multiply_lit)
        (passed[cell].channels[passed[cell].colored ? c : 0], lit[cell], count, light_on_cell);
      }
    }
  }
  return true;
}

bool DirectLight::shine(std::size_t light, const SpotBlock& spots, BlockLight& out, Scratch& scratch) const {
  Scratch::Memory& memory = scratch.memory();
  out.colored = false;
  if (is_sun(light)) {
    std::fill_n(out.channels[0], spots.count, 1.0F);
  } else {
    memory.light_from_lamp(lamp(light), shadow(light), spots, out);
  }
  for (int i = spots.count; i % most_lanes != 0; ++i) out.channels[0][i] = 0;
  if (may_be_masked(light) && !memory.apply_mask(*world_, origin(light), casters(light), spots, out))
    return false;
  if (!is_sun(light) && lamp(light).texture) memory.apply_texture(lamp(light), spots, out);
  return true;
}

void DirectLight::shine(std::size_t light, std::span<const Spot> spots, double pixel, std::span<Color> out,
                        Scratch& scratch, std::span<const float> shares) const {
  Scratch::Memory& memory = scratch.memory();
  for (std::size_t first = 0; first < spots.size();) {
    const std::size_t count = memory.block.take(spots.subspan(first), spread(), pixel, true);
    if (!shares.empty()) memory.block.known_shares = &shares[first];
    const bool is_lit = shine(light, memory.block, memory.light, scratch);
    const auto& channels = memory.light.channels;
    const int next = memory.light.colored ? 1 : 0;
    for (std::size_t i = 0; i < count; ++i)
      out[first + i] = is_lit ? Color(channels[0][i], channels[next][i], channels[2 * next][i]) : Color(0);
    first += count;
  }
}

}  // namespace sightline::detail::lighting
