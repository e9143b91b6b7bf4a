#include "lighting/frame/masks.hpp"

#include "lighting/lamps/texture.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

namespace {

/// Marks the tiles in the corners of a lamp's box, which are past its range.
void darken_past_range(const PlacedLamp& lamp, ByteTiles& mask) {
  const Vec across{lamp.ahead.x, lamp.aside.x};
  const Vec down{lamp.ahead.y, lamp.aside.y};
  const double limit = 1 + (length(across) + length(down)) * (tile_side / 2.0 + 1);
  for (int y = mask.box.y0; y < mask.box.y1; ++y) {
    const auto middle_of = [&](int x) {
      return Vec{lamp.ahead.at_origin, lamp.aside.at_origin} +
             down * ((y + 0.5) * tile_side - lamp.origin_y) +
             across * ((x + 0.5) * tile_side - lamp.origin_x);
    };
    const Interval lit = within_circle(middle_of(mask.box.x0), middle_of(mask.box.x1), limit);
    const int first = lit.empty() ? 0 : static_cast<int>(std::ceil(lit.low * mask.columns()));
    const int end =
        lit.empty() ? 0 : std::min(static_cast<int>(lit.high * mask.columns()) + 1, mask.columns());
    std::uint32_t* const codes = &mask.code(mask.box.x0, y);
    std::fill(codes, codes + first, ByteTiles::zero);
    std::fill(codes + end, codes + mask.columns(), ByteTiles::zero);
  }
}

}  // namespace

std::span<const PlacedLight> Masks::add(DirectLight& direct, const Canvas& canvas, ShadowForm form,
                                        const LightList& list, std::span<const PlacedLight> lamps,
                                        const ParallelFor& parallel_for) {
  lights_.assign(list.selected().begin(), list.selected().end());
  const auto has_texture = [&](std::size_t light) { return static_cast<bool>(direct.lamp(light).texture); };
  const bool lamps_are_plain =
      direct.world().summary().raised == 0 && std::none_of(lights_.begin(), lights_.end(), has_texture);
  for (std::size_t light = direct.frame().lights.size(); light < direct.count(); ++light) {
    if (shines(direct.sun(light))) lights_.push_back(light);
  }
  if (lamps_are_plain && lights_.size() == lamps.size()) return lamps;
  direct.prepare(std::span(lights_).subspan(lamps.size()), parallel_for);
  placed_.assign(lamps.begin(), lamps.end());
  add_suns(direct, canvas, form);

  list_strips(direct, canvas);
  if (!strips_.empty()) lids_.update(direct.world(), canvas);
  while (painters_.size() < task_count(parallel_for, strips_.size()))
    painters_.push_back(std::make_unique<MaskPainter>());
  for_each_item(parallel_for, strips_.size(), [&](std::size_t i, std::size_t task) {
    paint(direct, canvas, strips_[i], *painters_[task]);
  });
  for (const Strip& strip : strips_) {
    Kept& kept = kept_[strip.placed];
    kept.is_needed = kept.is_needed || strip.is_needed;
    if (strip.image != &kept.image) kept.image.append_rows(*strip.image);
  }
  for (std::size_t i = 0; i < placed_.size(); ++i) {
    if (kept_[i].is_needed) placed_[i].mask = &kept_[i].image;
  }
  return placed_;
}

/// Lists the masks that are out of date. The suns come first, as they take longest.
void Masks::list_strips(const DirectLight& direct, const Canvas& canvas) {
  grow(kept_, placed_.size());
  if (identity_ != direct.identity()) {
    identity_ = direct.identity();
    for (Kept& kept : kept_) kept.version = 0;
  }
  strips_.clear();
  std::size_t images = 0;
  for (std::size_t i = placed_.size(); i-- > 0;) {
    const std::size_t light = lights_[i];
    Kept& kept = kept_[i];
    if (kept.version == direct.version(light) && kept.canvas == canvas) continue;
    kept.version = direct.version(light);
    kept.canvas = canvas;
    kept.is_needed = false;
    const PixelBox tiles = tiles_of(placed_[i].lamp.box);
    if (tiles.empty() || (!direct.may_be_masked(light) && !direct.lamp(light).texture)) continue;
    const int rows = tiles.y1 - tiles.y0 > 72 ? 34 : 72;
    for (int y = tiles.y0; y < tiles.y1; y += rows) {
      strips_.push_back({i, overlap(tiles, {tiles.x0, y, tiles.x1, y + rows}),
                         y == tiles.y0 ? &kept.image : nullptr, false});
      images += y == tiles.y0 ? 0 : 1;
    }
  }
  grow(strip_images_, images);
  for (Strip& strip : strips_) {
    if (strip.image == nullptr) strip.image = &strip_images_[--images];
  }
}

void Masks::add_suns(const DirectLight& direct, const Canvas& canvas, ShadowForm form) {
  if (placed_.size() == lights_.size()) return;
  const PixelBox all{0, 0, canvas.width, canvas.height};
  const Canvas pixels(canvas.width, canvas.height, {});
  const glm::vec2 size(canvas.width + 2, canvas.height + 2);
  const OutlinePoint outline[] = {{size / 2.0F + 0.3F, false},
                                  {{-2, -2}, false},
                                  {{size.x, -2}, false},
                                  {size, false},
                                  {{-2, size.y}, false}};
  sun_edges_.clear();
  sun_fan_.clear();
  sun_slivers_.clear();
  form == ShadowForm::edges ? place(outline, pixels, all, sun_edges_) : add_fan(outline, sun_fan_);
  for (const Sliver& sliver : sun_fan_) place(sliver, pixels, all, sun_slivers_);

  const Bounds shown = canvas.world_area();
  while (placed_.size() < lights_.size()) {
    const std::size_t light = lights_[placed_.size()];
    // With planes of 0, every pixel is at the lamp's centre, and so nothing fades.
    PlacedLight placed{.lamp = {}, .open = true, .sun = direct.origin(light)};
    placed.lamp.shading = shading_of({}, 1, true);
    for (int c = 0; c < 3; ++c) placed.lamp.color[c] = direct.color(light)[c];
    placed.lamp.box = all;
    // Normal maps take it for a far lamp. A lower one would make their slopes glare without limit.
    const double distance = shown.radius() * 1e4;
    placed.position = shown.centre() + placed.sun->centre * distance;
    placed.height = std::max(placed.sun->height, 0.25) * distance;
    placed.edges = sun_edges_;
    placed.slivers = sun_slivers_;
    placed_.push_back(placed);
  }
}

void Masks::paint(const DirectLight& direct, const Canvas& canvas, Strip& strip, MaskPainter& painter) const {
  const std::size_t light = lights_[strip.placed];
  const PlacedLamp& lamp = placed_[strip.placed].lamp;
  ByteTiles& mask = *strip.image;
  mask.reset(strip.tiles, ByteTiles::full);
  if (!direct.is_sun(light)) darken_past_range(lamp, mask);
  strip.is_needed = direct.may_be_masked(light) && painter.paint(direct.world(), direct.origin(light),
                                                                 direct.casters(light), lids_, canvas, mask);
  if (direct.is_sun(light) || !direct.lamp(light).texture) return;
  apply_texture(direct.lamp(light).texture, lamp, mask);
  strip.is_needed = true;
}

std::size_t Masks::work() const {
  std::size_t sum = 0;
  for (const auto& painter : painters_) sum += painter->work();
  return sum;
}

}  // namespace sightline::detail::lighting
