#include "lighting/frame/masks.hpp"

namespace sightline::detail::lighting {
namespace {

/// Marks the tiles in the corners of a lamp's box, which are past its range.
void darken_past_range(const PlacedLamp& lamp, ByteTiles& mask) {
  const Vec across{lamp.ahead.x, lamp.aside.x};
  const Vec down{lamp.ahead.y, lamp.aside.y};
  const double limit = 1 + (length(across) + length(down)) * (tile_side / 2.0 + 1);
  for (int y = mask.box.y0; y < mask.box.y1; ++y) {
    const Vec start =
        Vec{lamp.ahead.at_origin, lamp.aside.at_origin} + down * ((y + 0.5) * tile_side - lamp.origin_y);
    const auto middle_of = [&](int x) { return start + across * ((x + 0.5) * tile_side - lamp.origin_x); };
    const Interval lit = within_circle(middle_of(mask.box.x0), middle_of(mask.box.x1), limit);
    const int first = lit.empty() ? 0 : static_cast<int>(std::ceil(lit.low * mask.columns()));
    const int end = lit.empty() ? 0 : std::min<int>(lit.high * mask.columns() + 1, mask.columns());
    std::uint32_t* const codes = &mask.code(mask.box.x0, y);
    std::fill(codes, codes + first, ByteTiles::zero);
    std::fill(codes + end, codes + mask.columns(), ByteTiles::zero);
  }
}

}  // namespace

void Masks::add(const DirectLight& direct, const Canvas& canvas, float floor, std::size_t layer,
                std::span<const std::size_t> lights, std::span<PlacedLight> placed,
                const ParallelFor& parallel_for) {
  grow(layers_, layer + 1);
  std::vector<Kept>& all = layers_[layer];
  grow(all, lights.size());
  if (std::exchange(identity_, direct.identity()) != direct.identity()) {
    for (std::vector<Kept>& any : layers_) {
      for (Kept& kept : any) kept.version = 0;
    }
  }
  // The suns come first, as they take longest.
  strips_.clear();
  std::size_t spares = 0;
  for (std::size_t i = lights.size(); i-- > 0;) {
    Kept& kept = all[i];
    const std::uint64_t version = direct.version(lights[i]);
    if (std::exchange(kept.version, version) == version && kept.canvas == canvas && kept.floor == floor)
      continue;
    kept.floor = floor;
    kept.canvas = canvas;
    kept.is_needed = false;
    const PixelBox tiles = direct.has_mask(lights[i]) ? tiles_of(placed[i].lamp.box) : PixelBox();
    for (int y = tiles.y0, rows = tiles.y1 - y > 72 ? 34 : 72; y < tiles.y1; y += rows)
      strips_.push_back({i, overlap(tiles, {tiles.x0, y, tiles.x1, y + rows}), y == tiles.y0 ? 0 : ++spares});
  }
  grow(spare_images_, spares + 1);
  grow(painters_, task_count(parallel_for, strips_.size()));
  for_each_item(parallel_for, strips_.size(), [&](std::size_t i, std::size_t task) {
    Strip& strip = strips_[i];
    const std::size_t light = lights[strip.placed];
    const PlacedLamp& lamp = placed[strip.placed].lamp;
    ByteTiles& mask = strip.spare_image == 0 ? all[strip.placed].image : spare_images_[strip.spare_image];
    mask.reset(strip.tiles, ByteTiles::full);
    if (!direct.is_sun(light)) darken_past_range(lamp, mask);
    painters_[task].sharpness = sharpness;
    strip.is_needed = direct.may_be_masked(light) &&
                      painters_[task].paint(direct.world(), direct.origin(light), direct.casters(light), lids,
                                            canvas, floor, mask);
    if (direct.is_sun(light) || !direct.lamp(light).texture) return;
    apply_texture(direct.lamp(light).texture, lamp, mask);
    strip.is_needed = true;
  });
  for (const Strip& strip : strips_) {
    all[strip.placed].is_needed |= strip.is_needed;
    if (strip.spare_image != 0) all[strip.placed].image.append_rows(spare_images_[strip.spare_image]);
  }
  for (std::size_t i = 0; i < placed.size(); ++i) placed[i].mask = all[i].is_needed ? &all[i].image : nullptr;
}

std::size_t Masks::work() const {
  std::size_t sum = 0;
  for (const MaskPainter& painter : painters_) sum += painter.work();
  return sum;
}

}  // namespace sightline::detail::lighting
