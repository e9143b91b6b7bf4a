#include "lighting/masks/mask_painter.hpp"

#define SIGHTLINE_KERNELS "lighting/masks/mask_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

/// A block is this many tiles each way. Its cells go row by row.
constexpr int block_side = 8;
static_assert(block_side * block_side == block_cells && tile_area == cell_points);

bool MaskPainter::paint(const World& world, const LightOrigin& origin, const Casters* known, const Lids& lids,
                        const Canvas& canvas, float floor, ByteTiles& mask) {
  casters_ = known != nullptr ? known : &found_;
  lids_ = &lids;
  canvas_ = &canvas;
  floor_ = floor;
  mask_ = &mask;
  if (known != nullptr && known->is_clear()) return false;
  start();
  if (known != nullptr) {
    paint_round(0);
  } else {
    search_.start(world, origin, floor, found_);
    for (PixelBox lit = mask.box; !lit.empty(); lit = search_.is_done() ? PixelBox{} : lit_tiles()) {
      const std::size_t first_fresh = found_.bound_count();
      if (search_.next_round(area_of(lit))) paint_round(first_fresh);
    }
  }
  add_lids();
  if (casters_->is_buried(floor)) mask.reset(mask.box, ByteTiles::zero);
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
  block_.half_diagonal = static_cast<float>(canvas_->pixel * 4.96);
  block_.count = block_cells;
  block_.blur = static_cast<float>(canvas_->narrow_side() * pixel_blur);
  const Vec longer = length(to_world.x) > length(to_world.y) ? to_world.x : to_world.y;
  const double more = canvas_->has_square_pixels() ? 0 : canvas_->pixel - canvas_->narrow_side();
  block_.stretch = narrow(unit(longer) * std::sqrt(more * pixel_blur));

  tops_.reset(overlap(mask_->box, lids_->tiles()), ByteTiles::zero);
  for (int y = tops_.box.y0; y < tops_.box.y1; ++y) {
    for (int x = tops_.box.x0; x < tops_.box.x1; ++x) {
      if (lids_->cover().code(x, y) != ByteTiles::zero) tops_.code(x, y) = mask_->code(x, y);
      if (lids_->cover().code(x, y) == ByteTiles::full) mask_->code(x, y) = ByteTiles::zero;
    }
  }
}

Bounds MaskPainter::area_of(const PixelBox& tiles) const {
  return canvas_->to_world(pixels_of(tiles)).grown(canvas_->pixel);
}

void MaskPainter::paint_round(std::size_t first_fresh) {
  for (ByteTiles* image : {mask_, &tops_}) {
    if (image->box.empty()) continue;
    chosen_.clear();
    casters_->choose(area_of(image->box), image == mask_ ? floor_ : lids_->lowest(), 0, chosen_);
    if (image == mask_ &&
        HardShadows::can_show(*casters_, chosen_, floor_, sharpness * canvas_->narrow_side())) {
      polygons_.paint(*casters_, chosen_, *canvas_, area_of(mask_->box), floor_, !lids_->tiles().empty(),
                      *mask_);
    } else if (!chosen_.empty()) {
      paint_blocks(image->box, 0, first_fresh, *image);
    }
  }
}

/// Paints the floor or the lids, with the chosen casters from `first` on. It halves the tiles until they are
/// one block, and each half keeps only the casters that may shade it.
void MaskPainter::paint_blocks(const PixelBox& tiles, std::size_t first, std::size_t first_fresh,
                               ByteTiles& image) {
  const int columns = (tiles.x1 - tiles.x0 + block_side - 1) / block_side;
  const int rows = (tiles.y1 - tiles.y0 + block_side - 1) / block_side;
  if (columns * rows > 1) {
    PixelBox halves[2] = {tiles, tiles};
    if (columns > rows) halves[0].x1 = halves[1].x0 = tiles.x0 + columns / 2 * block_side;
    if (columns <= rows) halves[0].y1 = halves[1].y0 = tiles.y0 + rows / 2 * block_side;
    const std::size_t end = chosen_.size();
    for (const PixelBox& half : halves) {
      casters_->choose(area_of(half), floor_, first, chosen_);
      if (chosen_.size() > end) paint_blocks(half, end, first_fresh, image);
      chosen_.resize(end);
    }
    return;
  }
  const Bits64 wanted = SIGHTLINE_FASTEST(tiles_not_zero)(image, tiles);
  if (wanted == 0) return;
  const auto x_of = [&](int cell) { return tiles.x0 + cell % block_side; };
  const auto y_of = [&](int cell) { return tiles.y0 + cell / block_side; };
  const bool is_floor = &image == mask_;
  block_.origin = canvas_->to_world((tiles.bounds().min + Vec{4, 4}) * tile_side);
  block_.box = area_of(tiles);
  block_.lowest = is_floor ? floor_ : unlimited_height;
  block_.highest = floor_;
  for_each_bit(is_floor ? 0 : wanted, [&](int cell) {
    const Lids::Stack& stack = lids_->stack(x_of(cell), y_of(cell));
    block_.lowest = std::min(block_.lowest, block_.low[cell] = lids_->layer(stack.last).height);
    block_.highest = std::max(block_.highest, block_.high[cell] = lids_->layer(stack.first).height);
  });
  const auto chosen = std::span(chosen_).subspan(first);
  const Culled culled = occlusion_.cull(*casters_, chosen, block_, wanted, first_fresh);
  for_each_bit(culled.dark, [&](int cell) { image.code(x_of(cell), y_of(cell)) = ByteTiles::zero; });
  for_each_bit(culled.fresh, [&](int cell) {
    std::uint32_t& code = image.code(x_of(cell), y_of(cell));
    code = is_floor ? light_floor(cell, code) : light_lids(cell, lids_->stack(x_of(cell), y_of(cell)));
  });
}

std::uint32_t MaskPainter::light_floor(int cell, std::uint32_t old) {
  // A pixel that an earlier round has left dark stays so.
  const bool is_grey = old > ByteTiles::full && old % 2 == 0;
  const Bits64 lit = is_grey ? SIGHTLINE_FASTEST(pixels_shown)(mask_->block(old)) : ~Bits64{0};
  Passed passed;
  occlusion_.shade(cell, points_of(cell, &block_.lowest), lit, passed);
  return SIGHTLINE_FASTEST(add_mask_tile)(passed, 255, lit, *mask_);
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
    LidPass* pass = std::find_if(passes, passes + 4, [&](auto& one) { return (one.pixels & pixels) == 0; });
    if (pass == std::end(passes)) light(*(pass = &passes[oldest++ % std::size(passes)]));
    pass->pixels |= pixels;
    const float height = lids_->layer(number).height;
    SIGHTLINE_FASTEST(pack_layer)(shown, height, casters_->origin().rise(height) < 0, uncovered, *pass);
  }
  for (LidPass& pass : passes) light(pass);
  return SIGHTLINE_FASTEST(add_mask_tile)(sum, 1, ~Bits64{0}, tops_);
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
  for (int y = tops_.box.y0; y < tops_.box.y1; ++y) {
    for (int x = tops_.box.x0; x < tops_.box.x1; ++x) {
      const std::uint32_t floor = mask_->code(x, y);
      const std::uint32_t top = tops_.code(x, y);
      if (cover.code(x, y) != ByteTiles::zero && (top != floor || top > ByteTiles::full))
        mask_->code(x, y) = add_lid(cover.block(cover.code(x, y)), tops_, top, *mask_, floor);
    }
  }
}

}  // namespace sightline::detail::lighting
