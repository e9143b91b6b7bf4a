#include "lighting/masks/lids.hpp"

#include "geometry/sort.hpp"
#include "lighting/casters/casters.hpp"

namespace sightline::detail::lighting {

bool ShownLids::update(const World& world, const Canvas& canvas, float floor) {
  shown_ = canvas.world_area().grown(canvas.pixel * 2 * tile_side);
  const bool is_same = canvas == canvas_ && floor == floor_ &&
                       !world.changed_since(revision_, shown_.rect(), least_change_at(floor));
  revision_ = world.revision();
  if (is_same) return false;
  canvas_ = canvas;
  floor_ = floor;
  lids_.clear();
  solids_.clear();
  if (world.summary().raised > 0) world.solids_in(shown_.rect(), solids_);
  for (ShapeId solid : solids_) {
    const ShapeOptions options = world.options(solid).value();
    if (!shows_lid(options, floor)) continue;
    const ShapeExtent extent = world.extent(solid).value();
    const PixelBox tiles = tiles_of(canvas.pixels_in(canvas.from_world(bounds_of(extent.bounds))));
    if (!tiles.empty()) lids_.push_back({solid, options.top, extent, tiles});
  }
  sort_items(lids_.begin(), lids_.end(), [](const Lid& a, const Lid& b) {
    return std::pair(-a.height, a.solid.index) < std::pair(-b.height, b.solid.index);
  });
  return true;
}

void Lids::update(const World& world, const Canvas& canvas, float floor) {
  if (!lids_.update(world, canvas, floor)) return;
  ++version_;
  tiles_ = {canvas.width, canvas.height, 0, 0};
  for (const ShownLids::Lid& lid : lids_.all()) {
    tiles_.add(lid.tiles.x0, lid.tiles.y0);
    tiles_.add(lid.tiles.x1 - 1, lid.tiles.y1 - 1);
  }
  if (tiles_.empty()) return;

  cover_.reset(tiles_, ByteTiles::zero);
  stacks_.assign(cover_.codes.size(), {});
  layers_.resize(1);
  for (const ShownLids::Lid& lid : lids_.all()) {
    fill_.start(canvas, lid.tiles);
    lids_.for_each_part(world, lid, [&](Ring ring) { fill_.add(ring, 1); });
    footprint_.reset(lid.tiles, ByteTiles::full);
    fill_.fill(0, footprint_);
    for (int y = lid.tiles.y0; y < lid.tiles.y1; ++y) {
      for (int x = lid.tiles.x0; x < lid.tiles.x1; ++x) {
        const std::uint32_t own = footprint_.code(x, y);
        if (own != ByteTiles::zero && cover_.code(x, y) != ByteTiles::full) add_layer(x, y, lid.height, own);
      }
    }
  }
}

/// Gives the footprint's tile as much of each pixel as higher lids have not taken.
void Lids::add_layer(int x, int y, float height, std::uint32_t own) {
  Stack& stack = stacks_[cover_.index(x, y)];
  const bool joins_last = stack.last != 0 && layers_[stack.last].height == height;
  std::uint8_t before[tile_area];
  std::uint8_t footprint[tile_area];
  std::uint8_t joined[tile_area];
  std::copy_n(cover_.block(cover_.code(x, y)), tile_area, before);
  std::copy_n(footprint_.block(own), tile_area, footprint);
  std::copy_n(cover_.block(joins_last ? layers_[stack.last].code : ByteTiles::zero), tile_area, joined);
  std::uint64_t columns[2][tile_side];
  auto* const taken = reinterpret_cast<std::uint8_t*>(columns[0]);
  auto* const covered = reinterpret_cast<std::uint8_t*>(columns[1]);
  for (int i = 0; i < tile_area; ++i) {
    const std::uint8_t more = std::min(footprint[i], static_cast<std::uint8_t>(~before[i]));
    taken[i] = joined[i] + more;
    covered[i] = before[i] + more;
  }
  const std::uint32_t code = add_grey(cover_, columns[0]);
  if (code == ByteTiles::zero) return;
  cover_.code(x, y) = stack.first == 0 ? code : add_grey(cover_, columns[1]);
  if (joins_last) return void(layers_[stack.last].code = code);
  const auto number = static_cast<std::uint32_t>(layers_.size());
  layers_.push_back({height, code, 0});
  (stack.first == 0 ? stack.first : layers_[stack.last].next) = number;
  stack.last = number;
}

}  // namespace sightline::detail::lighting
