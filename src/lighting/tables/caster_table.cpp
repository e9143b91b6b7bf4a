#include "lighting/tables/caster_table.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr int cells_across = 8;  // Of a block.
static_assert(cells_across * cells_across == block_cells && block_cells == cell_points);

/// Where the middles of 8 by 8 squares of side 1 are from the middle of them all, row by row.
constexpr auto square_middles = [] {
  std::array<std::array<float, block_cells>, 2> middles{};
  for (int i = 0; i < block_cells; ++i) {
    middles[0][i] = static_cast<float>(i & 7) - 3.5F;
    middles[1][i] = static_cast<float>(i >> 3) - 3.5F;
  }
  return middles;
}();

}  // namespace

void CasterBinner::bin(const World& world, const LightOrigin& origin, const Casters* known,
                       const Receivers& receivers, std::vector<Texel>& out) {
  receivers_ = receivers;
  casters_ = known != nullptr ? known : &found_;
  if (known == nullptr) search_.start(world, origin, receivers.floor, found_, true);
  if (known == nullptr && !origin.is_sun) search_.next_round(receivers.area);
  // Cells are some 64 pixels wide, or wider if a lamp has few casters.
  const Vec size = receivers.area.size();
  const double most = origin.is_sun ? 12 : std::min(std::sqrt(std::ssize(casters_->all()) / 64.0) + 1, 12.0);
  const auto blocks_in = [&](double side) {
    return static_cast<int>(std::min(side / receivers.pixel / 512 + 1, most));
  };
  lay_out({blocks_in(size.x), blocks_in(size.y)});
  if (origin.is_sun) search_sun();

  const LightOrigin& light = casters_->origin();
  const Vec centre = light.toward(receivers.area.centre());
  out.resize(5);
  out[0] = texel_of(centre.x, centre.y, light.height, light.radius);
  out[1] = texel_of(1 / cell_.x, 1 / cell_.y, blocks_.x * cells_across, blocks_.y * cells_across);
  std::memcpy(&out[3], &casters_->disc().bits(), sizeof(DiscBits));
  items_.assign(casters_->all().size(), 0);
  const std::uint32_t floor = write_grid(layers_[0], out);
  const std::uint32_t raised = write_grid(layers_[1], out);
  out[2] = {floor, raised, light.is_sun, !casters_->disc().is_whole()};
}

void CasterBinner::lay_out(glm::ivec2 blocks) {
  blocks_ = blocks;
  const Vec size = receivers_.area.size();
  cell_ = {size.x / (blocks.x * cells_across), size.y / (blocks.y * cells_across)};
  const std::size_t count = static_cast<std::size_t>(blocks.x) * blocks.y;
  const Bits64 lit = casters_->is_buried(receivers_.floor) ? 0 : ~Bits64{0};
  layers_[0].heights = {receivers_.floor, receivers_.floor};
  layers_[0].lit.assign(receivers_.has_floor ? count : 0, lit);
  layers_[1].heights = receivers_.raised.value_or(Interval());
  layers_[1].lit.assign(receivers_.raised ? count : 0, lit);

  const glm::vec2 cell = narrow(cell_);
  for (int i = 0; i < block_cells; ++i) {
    block_.x[i] = square_middles[0][i] * cell.x;
    block_.y[i] = square_middles[1][i] * cell.y;
  }
  // This takes in a pixel's corners, and the shader may round a point into the next cell.
  const double margin = receivers_.pixel * 0.71 + length(size) * 0x1p-20;
  std::fill_n(block_.reach, block_cells, static_cast<float>(margin));
  block_.half_sides[0] = {cell.x / 2, 0};
  block_.half_sides[1] = {0, cell.y / 2};
  block_.half_diagonal = static_cast<float>(length(cell_) * 0.501);
  block_.count = block_cells;
  block_.keeps_flat = true;
}

Bounds CasterBinner::area_of(const PixelBox& cells) const {
  const Affine to_world{{cell_.x, 0}, {0, cell_.y}, {0, 0}, receivers_.area.min};
  return Bounds{to_world(cells.bounds().min), to_world(cells.bounds().max)}.grown(block_.reach[0]);
}

/// Starts `chosen_` again, with the wanted casters in the order that a cell lists them.
void CasterBinner::choose_in_order(bool (*is_wanted)(const Caster&)) {
  const std::span<const Caster> all = casters_->all();
  chosen_.clear();
  const auto take = [&](std::size_t first, std::size_t end, CasterRole role) {
    for (std::size_t i = first; i < end; ++i) {
      if (std::max(all[i].role, CasterRole::flat) == role && is_wanted(all[i]))
        chosen_.push_back(static_cast<std::uint32_t>(i));
    }
  };
  take(0, all.size(), CasterRole::flat);
  for (std::size_t first = 0, end = 0; first < all.size() && casters_->count(CasterRole::body) > 0;
       first = end) {
    while (end < all.size() && all[end].shape == all[first].shape) ++end;
    take(first, end, CasterRole::footprint);
    take(first, end, CasterRole::body);
  }
  for (const CasterRole role : {CasterRole::glass, CasterRole::mist}) {
    if (casters_->count(role) > 0) take(0, all.size(), role);
  }
}

/// Culls each of the blocks, for points at those heights, with the chosen casters from `first` on. It takes
/// the dark cells out of the layer, and calls `visit(block's number, its cells that are partly shaded)`.
template <class Visit>
void CasterBinner::for_each_block(Layer& layer, Interval heights, const PixelBox& blocks, std::size_t first,
                                  const Visit& visit) {
  const auto area_of_blocks = [&](const PixelBox& some) {
    return area_of(
        {some.x0 * cells_across, some.y0 * cells_across, some.x1 * cells_across, some.y1 * cells_across});
  };
  const int columns = blocks.x1 - blocks.x0;
  const int rows = blocks.y1 - blocks.y0;
  if (columns * rows > 1) {
    PixelBox halves[2] = {blocks, blocks};
    if (columns > rows) halves[0].x1 = halves[1].x0 = blocks.x0 + columns / 2;
    if (columns <= rows) halves[0].y1 = halves[1].y0 = blocks.y0 + rows / 2;
    const std::size_t end = chosen_.size();
    for (const PixelBox& half : halves) {
      casters_->choose(area_of_blocks(half), static_cast<float>(heights.low), first, chosen_);
      if (chosen_.size() > end) for_each_block(layer, heights, half, end, visit);
      chosen_.resize(end);
    }
    return;
  }
  const int number = blocks.y0 * blocks_.x + blocks.x0;
  block_.box = area_of_blocks(blocks);
  block_.origin = block_.box.centre();
  block_.lowest = static_cast<float>(heights.low);
  block_.highest = static_cast<float>(heights.high);
  if (block_.lowest != block_.highest) {
    std::fill_n(block_.low, block_cells, block_.lowest);
    std::fill_n(block_.high, block_cells, block_.highest);
  }
  const Culled culled =
      occlusion_.cull(*casters_, std::span(chosen_).subspan(first), block_, layer.lit[number], 0);
  layer.lit[number] &= ~culled.dark;
  visit(number, culled.partial);
}

/// Finds the cells that several casters darken between them. It shades 8 by 8 points of each, blurred so
/// widely that they overlap. That may miss a shaft of light under a third of a pixel wide.
void CasterBinner::darken(Layer& layer) {
  // What stands on the floor and shades a point shades all below it too.
  const auto stands = [](const Caster& caster) {
    return caster.role == CasterRole::opaque && caster.bottom == 0;
  };
  const auto is_opaque = [](const Caster& caster) { return caster.role == CasterRole::opaque; };
  choose_in_order(layer.heights.size() > 0 ? +stands : +is_opaque);
  if (layer.lit.empty() || chosen_.empty()) return;
  alignas(32) float places[2][cell_points];
  for (int i = 0; i < cell_points; ++i) {
    places[0][i] = block_.x[i] / cells_across;
    places[1][i] = block_.y[i] / cells_across;
  }
  block_.blur = block_.half_diagonal / cells_across + block_.reach[0];
  block_.lists_roughly = false;
  const auto height = static_cast<float>(layer.heights.high);
  for_each_block(layer, {height, height}, {0, 0, blocks_.x, blocks_.y}, 0, [&](int block, Bits64 partial) {
    for_each_bit(partial, [&](int cell) {
      Passed passed;
      const CellPoints points{places[0],   places[1], &height, {block_.x[cell], block_.y[cell]},
                              cell_points, true};
      occlusion_.shade(cell, points, ~Bits64{0}, passed);
      if (std::all_of(passed.channels[0], passed.channels[0] + cell_points,
                      [](float light) { return light == 0; }))
        layer.lit[block] &= ~(Bits64{1} << cell);
    });
  });
}

/// Goes toward the sun for as long as any cell is lit. Finding out costs more than a short search does.
void CasterBinner::search_sun() {
  const std::size_t few_casters = std::size_t{16} * (blocks_.x * blocks_.y + 1);
  const std::size_t short_search = search_.work() + 16 * few_casters;
  for (Bounds lit = receivers_.area.grown(receivers_.pixel); !search_.is_done();) {
    const bool found_any = search_.next_round(lit);
    if (!found_any || search_.is_done()) continue;
    if (search_.work() < short_search && found_.all().size() < few_casters) continue;
    PixelBox cells{blocks_.x * cells_across, blocks_.y * cells_across, 0, 0};
    for (Layer& layer : layers_) {
      darken(layer);
      for (int block = 0; block < std::ssize(layer.lit); ++block) {
        for_each_bit(layer.lit[block], [&](int cell) {
          cells.add(block % blocks_.x * cells_across + cell % cells_across,
                    block / blocks_.x * cells_across + cell / cells_across);
        });
      }
    }
    if (cells.empty()) return;
    lit = area_of(cells);
  }
}

/// Returns the number of its first word, or 0 if the layer is not wanted.
std::uint32_t CasterBinner::write_grid(Layer& layer, std::vector<Texel>& out) {
  if (layer.lit.empty()) return 0;
  block_.lists_roughly = true;
  grid_.start(layer.lit.size() * block_cells);
  choose_in_order([](const Caster& /*any*/) { return true; });
  const auto list_casters = [&](int block, Bits64 partial) {
    for (const PlacedCaster& placed : occlusion_.placed) {
      if ((placed.cells & partial) == 0) continue;
      std::uint32_t& item = items_[placed.caster - casters_->all().data()];
      if (item == 0) {
        item = static_cast<std::uint32_t>(out.size());
        write_caster(*placed.caster, out);
      }
      for_each_bit(placed.cells & partial, [&](int cell) { grid_.add(block * block_cells + cell, item); });
    }
  };
  if (!chosen_.empty()) for_each_block(layer, layer.heights, {0, 0, blocks_.x, blocks_.y}, 0, list_casters);
  for (int block = 0; block < std::ssize(layer.lit); ++block)
    for_each_bit(~layer.lit[block], [&](int cell) { grid_.darken(block * block_cells + cell); });
  return grid_.write(out);
}

void CasterBinner::write_caster(const Caster& caster, std::vector<Texel>& out) const {
  const bool is_mist = caster.role == CasterRole::mist;
  const std::span<const Bound> bounds = is_mist ? std::span<const Bound>() : casters_->bounds_of(caster);
  const Ring ring = is_mist ? casters_->ring_of(caster) : Ring();
  const auto kind_of = [&](float level) {
    return level == caster.bottom ? 1U : level == caster.top ? 2U : 0U;
  };
  const std::uint32_t kinds =
      kind_of(caster.lowest_shaded) | kind_of(caster.highest_shaded) << 2 | kind_of(caster.exit_height) << 4;
  const auto counts =
      static_cast<std::uint32_t>((bounds.size() + ring.size()) << 3 | static_cast<std::size_t>(caster.role));
  out.push_back({word_of(caster.bottom), word_of(caster.top), counts << 6 | kinds, caster.shape.index});
  const Vec centre = receivers_.area.centre();
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const Bound& bound = bounds[i];
    const Vec through = bound.through - centre;
    const Vec across =
        left_of(casters_->origin().toward(bound.through)) * (bound.kind == BoundKind::left ? -1 : 1);
    Texel texel = is_corner(bound.kind)
                      ? texel_of(across.x, across.y, through.x, through.y)
                      : texel_of(bound.normal.x, bound.normal.y, -dot(bound.normal, through), bound.lead);
    const bool ends_group = i + 1 == bounds.size() || bounds[i + 1].group != bound.group;
    const std::uint32_t flags = 2 * static_cast<std::uint32_t>(bound.kind) + (ends_group ? 1 : 0);
    texel[0] = (texel[0] & ~3U) | (flags & 3);
    texel[1] = (texel[1] & ~3U) | flags >> 2;
    out.push_back(texel);
  }
  for (const Vec corner : ring) out.push_back(texel_of(corner.x - centre.x, corner.y - centre.y, 0, 0));
  if (caster.role == CasterRole::glass || is_mist)
    out.push_back(texel_of(caster.color.x, caster.color.y, caster.color.z, 0));
}

}  // namespace sightline::detail::lighting
