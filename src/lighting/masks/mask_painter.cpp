#include "lighting/masks/mask_painter.hpp"

#define SIGHTLINE_KERNELS "lighting/masks/mask_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {
namespace {

/// A block is this many tiles each way. Its cells go row by row.
constexpr int block_side = 8;
static_assert(block_side * block_side == block_cells && tile_area == cell_points);

/// Calls `visit(tiles)` for each block of the box. Those at its far sides are cut short.
template <class Visit>
void for_each_block(const PixelBox& box, const Visit& visit) {
  for (int y = box.y0; y < box.y1; y += block_side) {
    for (int x = box.x0; x < box.x1; x += block_side)
      visit(overlap(box, {x, y, x + block_side, y + block_side}));
  }
}

/// Calls `visit(cell, x, y)` for some tiles of a block.
template <class Visit>
void for_each_cell(Bits64 cells, const PixelBox& tiles, const Visit& visit) {
  for (; cells != 0; cells &= cells - 1) {
    const int cell = std::countr_zero(cells);
    visit(cell, tiles.x0 + cell % block_side, tiles.y0 + cell / block_side);
  }
}

Bits64 lit_cells(const ByteTiles& image, const PixelBox& tiles) {
  return SIGHTLINE_FASTEST(tiles_not_zero)(image, tiles);
}

}  // namespace

bool MaskPainter::paint(const World& world, const LightOrigin& origin, const Casters* known, const Lids& lids,
                        const Canvas& canvas, ByteTiles& mask) {
  casters_ = known != nullptr ? known : &found_;
  lids_ = &lids;
  canvas_ = &canvas;
  mask_ = &mask;
  if (known != nullptr && known->is_clear()) return false;
  start();
  if (known != nullptr) {
    paint_round(0);
  } else {
    search_.start(world, origin, 0, found_);
    for (PixelBox lit = mask.box; !lit.empty(); lit = search_.is_done() ? PixelBox{} : lit_tiles()) {
      const std::size_t first_fresh = found_.bound_count();
      if (search_.next_round(area_of(lit))) paint_round(first_fresh);
    }
  }
  add_lids();
  if (casters_->is_buried()) mask.reset(mask.box, ByteTiles::zero);
  return !casters_->is_clear();
}

/// Lays out a block in the world, and parts the lids from the floor.
void MaskPainter::start() {
  const Affine& to_world = canvas_->to_world;
  for (int i = 0; i < cell_points; ++i) {
    const Vec step = widen(glm::vec2(i / tile_side, i % tile_side));
    const glm::vec2 pixel = narrow(to_world.vector(step - Vec{3.5, 3.5}));
    const glm::vec2 middle = narrow(to_world.vector(Vec{step.y - 3.5, step.x - 3.5} * tile_side));
    in_tile_[0][i] = pixel.x;
    in_tile_[1][i] = pixel.y;
    block_.x[i] = middle.x;
    block_.y[i] = middle.y;
  }
  // A lamp's Shadow counts a pixel's corners, so a caster that meets a flat one must be listed for them too.
  std::fill_n(block_.reach, block_cells, static_cast<float>(canvas_->pixel * 0.8));
  block_.half_sides[0] = narrow(to_world.x * 3.5);
  block_.half_sides[1] = narrow(to_world.y * 3.5);
  block_.count = block_cells;
  block_.blur = static_cast<float>(canvas_->pixel * pixel_blur);

  tops_.reset(overlap(mask_->box, lids_->tiles()), ByteTiles::zero);
  for (int y = tops_.box.y0; y < tops_.box.y1; ++y) {
    const std::uint32_t* const cover = &lids_->cover().codes[lids_->cover().index(tops_.box.x0, y)];
    std::uint32_t* const floor = &mask_->code(tops_.box.x0, y);
    std::uint32_t* const top = &tops_.code(tops_.box.x0, y);
    for (int i = 0, count = tops_.columns(); i < count; ++i) {
      const std::uint32_t lit = floor[i];
      top[i] = cover[i] != ByteTiles::zero ? lit : ByteTiles::zero;
      floor[i] = cover[i] == ByteTiles::full ? ByteTiles::zero : lit;
    }
  }
}

Bounds MaskPainter::area_of(const PixelBox& tiles) const {
  const Bounds pixels{widen(glm::vec2(tiles.x0, tiles.y0)) * tile_side,
                      widen(glm::vec2(tiles.x1, tiles.y1)) * tile_side};
  return canvas_->to_world(pixels).grown(canvas_->pixel);
}

void MaskPainter::list_boxes() {
  const Bounds area = area_of(mask_->box);
  middle_ = area.centre();
  boxes_.assign(in_view_.size() / most_lanes + 1, {});
  for (std::size_t i = 0; i < in_view_.size(); ++i) {
    const Caster& caster = casters_->all()[in_view_[i]];
    const Vec at = caster.box.centre() - middle_;
    const Vec half = (caster.box.max - caster.box.min) * 0.5;
    const double rounding = (std::abs(at.x) + std::abs(at.y) + half.x + half.y) * 0x1p-20;
    CasterBoxes& boxes = boxes_[i / most_lanes];
    boxes.x[i % most_lanes] = static_cast<float>(at.x);
    boxes.y[i % most_lanes] = static_cast<float>(at.y);
    boxes.half_x[i % most_lanes] = static_cast<float>(half.x + rounding);
    boxes.half_y[i % most_lanes] = static_cast<float>(half.y + rounding);
    boxes.last_u[i % most_lanes] = static_cast<float>(std::min(caster.last_u, 1e25));
  }
  nearby_.resize(in_view_.size());
}

void MaskPainter::paint_round(std::size_t first_fresh) {
  casters_->choose(area_of(mask_->box), 0, in_view_);
  casters_->drop_hidden(in_view_, nearby_);
  if (HardShadows::can_show(*casters_, in_view_)) {
    polygons_.paint(*casters_, in_view_, *canvas_, area_of(mask_->box), *mask_);
  } else {
    list_boxes();
    for_each_block(mask_->box, [&](const PixelBox& tiles) { paint_floor(tiles, first_fresh); });
  }
  if (tops_.box.empty()) return;
  casters_->choose(area_of(tops_.box), lids_->lowest(), in_view_);
  if (in_view_.empty()) return;
  list_boxes();
  for_each_block(tops_.box, [&](const PixelBox& tiles) { paint_lids(tiles, first_fresh); });
}

/// Culls the casters for a block whose heights are set, and zeroes the image where it is dark.
Culled MaskPainter::cull(const PixelBox& tiles, Bits64 wanted, std::size_t first_fresh, ByteTiles& image) {
  block_.origin = canvas_->to_world((widen(glm::vec2(tiles.x0, tiles.y0)) + Vec{4, 4}) * tile_side);
  block_.box = area_of(tiles);
  const RayCone cone(casters_->origin(), block_.box);
  const std::size_t count =
      SIGHTLINE_FASTEST(choose_in_cone)(cone, middle_, boxes_.data(), in_view_, nearby_.data());
  const Culled culled =
      occlusion_.cull(*casters_, std::span(nearby_).first(count), block_, wanted, first_fresh);
  for_each_cell(culled.dark, tiles, [&](int /*cell*/, int x, int y) { image.code(x, y) = ByteTiles::zero; });
  return culled;
}

void MaskPainter::paint_floor(const PixelBox& tiles, std::size_t first_fresh) {
  const Bits64 wanted = lit_cells(*mask_, tiles);
  if (wanted == 0) return;
  block_.lowest = block_.highest = 0;
  const auto add_tile = SIGHTLINE_FASTEST(add_mask_tile);
  for_each_cell(cull(tiles, wanted, first_fresh, *mask_).fresh, tiles, [&](int cell, int x, int y) {
    // A pixel that an earlier round has left dark stays so.
    const std::uint32_t old = mask_->code(x, y);
    const bool is_grey = old > ByteTiles::full && old % 2 == 0;
    const Bits64 lit = is_grey ? SIGHTLINE_FASTEST(pixels_shown)(mask_->block(old)) : ~Bits64{0};
    Passed passed;
    occlusion_.shade(cell, points_of(cell, &block_.lowest), lit, passed);
    if (is_grey) SIGHTLINE_FASTEST(keep_pixels)(lit, passed);
    mask_->code(x, y) = add_tile(passed, 255, *mask_);
  });
}

void MaskPainter::paint_lids(const PixelBox& tiles, std::size_t first_fresh) {
  const Bits64 wanted = lit_cells(tops_, tiles);
  if (wanted == 0) return;
  block_.lowest = unlimited_height;
  block_.highest = 0;
  for_each_cell(wanted, tiles, [&](int cell, int x, int y) {
    block_.low[cell] = lids_->layer(lids_->stack(x, y).last).height;
    block_.high[cell] = lids_->layer(lids_->stack(x, y).first).height;
    block_.lowest = std::min(block_.lowest, block_.low[cell]);
    block_.highest = std::max(block_.highest, block_.high[cell]);
  });
  for_each_cell(cull(tiles, wanted, first_fresh, tops_).fresh, tiles,
                [&](int cell, int x, int y) { tops_.code(x, y) = light_lids(cell, lids_->stack(x, y)); });
}

std::uint32_t MaskPainter::light_lids(int cell, const Lids::Stack& stack) {
  Passed sum;
  sum.colored = false;
  std::fill_n(sum.channels[0], tile_area, 0.0F);
  float uncovered[tile_area];
  std::fill_n(uncovered, tile_area, 255.0F);
  const auto light = [&](LidPass& pass) {
    if (pass.layers == 0) return;
    CellPoints points = points_of(cell, pass.heights);
    points.is_level = std::exchange(pass.layers, 0) == 1;
    Passed passed;
    occlusion_.shade(cell, points, std::exchange(pass.pixels, 0), passed);
    SIGHTLINE_FASTEST(add_lid_light)(passed, pass, sum);
  };
  LidPass passes[4];
  std::size_t oldest = 0;
  for (std::uint32_t number = stack.first; number != 0; number = lids_->layer(number).next) {
    const std::uint8_t* const shown = lids_->cover().block(lids_->layer(number).code);
    const Bits64 pixels = SIGHTLINE_FASTEST(pixels_shown)(shown);
    LidPass* pass = std::find_if(passes, std::end(passes),
                                 [&](const LidPass& one) { return (one.pixels & pixels) == 0; });
    if (pass == std::end(passes)) light(*(pass = &passes[oldest++ % std::size(passes)]));
    pass->pixels |= pixels;
    const float height = lids_->layer(number).height;
    SIGHTLINE_FASTEST(pack_layer)(shown, height, casters_->origin().rise(height) < 0, uncovered, *pass);
  }
  for (LidPass& pass : passes) light(pass);
  return SIGHTLINE_FASTEST(add_mask_tile)(sum, 1, tops_);
}

/// The box round the tiles that still have any light.
PixelBox MaskPainter::lit_tiles() const {
  PixelBox lit{mask_->box.x1, mask_->box.y1, 0, 0};
  for (const ByteTiles* image : {static_cast<const ByteTiles*>(mask_), &tops_}) {
    for (int y = image->box.y0; y < image->box.y1; ++y) {
      int first = image->box.x0;
      int last = image->box.x1 - 1;
      while (first <= last && image->code(first, y) == ByteTiles::zero) ++first;
      while (last > first && image->code(last, y) == ByteTiles::zero) --last;
      if (first > last) continue;
      lit.add(first, y);
      lit.add(last, y);
    }
  }
  return lit;
}

/// A solid stops the rays from the floor under it, so the floor's light has mostly left out the lids already.
void MaskPainter::add_lids() {
  const ByteTiles& cover = lids_->cover();
  const auto add_lid = SIGHTLINE_FASTEST(add_lid_tile);
  for_each_block(tops_.box, [&](const PixelBox& tiles) {
    for_each_cell(lit_cells(cover, tiles), tiles, [&](int /*cell*/, int x, int y) {
      const std::uint32_t floor = mask_->code(x, y);
      const std::uint32_t top = tops_.code(x, y);
      if (top != floor || top > ByteTiles::full)
        mask_->code(x, y) = add_lid(cover.block(cover.code(x, y)), tops_, top, *mask_, floor);
    });
  });
}

}  // namespace sightline::detail::lighting
