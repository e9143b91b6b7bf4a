#include "lighting/heights/terrain.hpp"

#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

bool Terrain::update(const World& world, const Territory& territory, const Canvas& canvas) {
  const bool is_new = casters_.gather(world, territory);
  if (is_new) prisms_.build(world, casters_);
  if (!is_new && canvas == canvas_) return false;
  canvas_ = canvas;

  const auto shapes = casters_.shapes();
  const Bounds shown = canvas.world_area().grown(canvas.pixel);
  footprint_numbers_.assign(shapes.size(), none);
  order_.clear();
  std::size_t bodies = 0;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (!shapes[i].solid || !shapes[i].bounds.touches(shown)) continue;
    if (shapes[i].lid) order_.push_back(i);
    if (shapes[i].material != ShapeMaterial::body) continue;
    grow(footprints_, bodies + 1);
    cover(i, footprints_[bodies]);
    footprint_numbers_[i] = bodies++;
  }

  // The highest lid shows.
  sort_items(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(-shapes[a].top, a) < std::pair(-shapes[b].top, b);
  });
  floor_.weight.reset(tiles_of({0, 0, canvas.width, canvas.height}), ByteTiles::full);
  lid_count_ = order_.size();
  grow(lids_, lid_count_);
  for (std::size_t i = 0; i < lid_count_; ++i) {
    lids_[i].shape = &shapes[order_[i]];
    lids_[i].height = lids_[i].shape->top;
    cover(order_[i], lids_[i].weight);
    take_from_floor(lids_[i].weight);
  }
  return true;
}

/// A solid's footprint is its shadow under a sun straight above it.
void Terrain::cover(std::size_t shape, ByteTiles& out) {
  const Caster& caster = casters_.shapes()[shape];
  const PixelBox tiles = tiles_of(canvas_.pixels_in(canvas_.from_world(caster.bounds).grown(0.5)));
  out.reset(tiles, ByteTiles::full);
  pieces_.start({.is_sun = true, .centre = {0, 0}, .height = 1, .radius = 0, .mask = 0, .ignore = nullptr},
                canvas_);
  lists_.start(tiles, ~DiscMask{});
  for (const Prism& prism : prisms_.of(shape))
    pieces_.add_lid({&caster, PieceKind::stops, nullptr, {0, 0}, false, false}, prisms_.sides_of(prism), 0);
  lists_.add_new(pieces_);
  lists_.subtract(pieces_, nullptr, false, out);
  for (std::uint32_t& code : out.codes) {
    if (code <= ByteTiles::full) code = ByteTiles::full - code;
  }
  std::uint8_t* const values = out.values.data();
  const std::size_t end = out.blocks * std::size_t{tile_area};
  for (std::size_t i = 2 * tile_area; i < end; ++i) values[i] = 255 - values[i];
}

/// Leaves the lid as much of each pixel as higher ones have not taken.
void Terrain::take_from_floor(ByteTiles& weight) {
  ByteTiles& floor = floor_.weight;
  for (int y = weight.box.y0; y < weight.box.y1; ++y) {
    for (int x = weight.box.x0; x < weight.box.x1; ++x) {
      const std::uint32_t own = weight.code(x, y);
      const std::uint32_t left = floor.code(x, y);
      if (left == ByteTiles::zero) weight.code(x, y) = ByteTiles::zero;
      if (own == ByteTiles::zero || left == ByteTiles::zero) continue;
      if (own == ByteTiles::full && left == ByteTiles::full) {
        floor.code(x, y) = ByteTiles::zero;
        continue;
      }
      std::array<std::uint8_t, tile_area> taken{};
      std::array<std::uint8_t, tile_area> kept{};
      std::copy_n(weight.block(own), tile_area, taken.begin());
      std::copy_n(floor.block(left), tile_area, kept.begin());
      for (int i = 0; i < tile_area; ++i) {
        taken[i] = std::min(taken[i], kept[i]);
        kept[i] -= taken[i];
      }
      if (own == ByteTiles::full) weight.code(x, y) = weight.add(false);
      if (left == ByteTiles::full) floor.code(x, y) = floor.add(false);
      std::copy(taken.begin(), taken.end(), weight.block(weight.code(x, y)));
      std::copy(kept.begin(), kept.end(), floor.block(floor.code(x, y)));
    }
  }
}

}  // namespace sightline::detail::lighting
