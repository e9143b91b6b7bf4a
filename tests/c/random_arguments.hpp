// Arguments for the C interface that are mostly right.
#pragma once

#include <sightline/sightline.h>

#include <array>
#include <limits>
#include <memory>
#include <vector>

#include "support/dice.hpp"

namespace sightline::testing {

/// Makes up arguments. What they point to lives until `forget`, and is no larger than its count says.
class RandomArguments {
 public:
  explicit RandomArguments(Dice& dice) : dice_(dice) {}

  void forget() { kept_.clear(); }
  bool slip() { return dice_.between(0, 99) == 57; }

  float number(float most = 32) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array odd{Limits::quiet_NaN(), Limits::infinity(),   -Limits::infinity(),
                             Limits::max(),       Limits::denorm_min(), -1.0F,
                             SL_COORDINATE_LIMIT, SL_UNLIMITED};
    if (slip()) return odd[dice_.between(0, odd.size() - 1)];
    return most * static_cast<float>(dice_.between(0, 32)) / 32;
  }
  std::int32_t integer(int most) {
    constexpr std::array odd{-1, 256, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()};
    return slip() ? odd[dice_.between(0, odd.size() - 1)] : dice_.between(0, most);
  }
  sl_vec2 point() { return {number(), number()}; }
  sl_vec3 place() { return {number(), number(), number(8)}; }
  sl_ivec2 cell(int most) { return {integer(most), integer(most)}; }
  sl_color color() { return {number(1), number(1), number(1)}; }
  sl_shape shape() { return {std::uint32_t(integer(5)), dice_.one_in(8) ? std::uint32_t(integer(3)) : 1}; }

  template <class T>
  T* pointer(T value = {}) {
    const auto kept = std::make_shared<T>(value);
    kept_.push_back(kept);
    return slip() ? nullptr : kept.get();
  }

  /// Sets `count`. A wrong one is negative or past the limit, because no library can tell any other.
  template <class Make>
  auto array(std::int32_t& count, int least, int most, Make make) {
    const auto items = std::make_shared<std::vector<decltype(make())>>(dice_.between(least, most));
    for (auto& item : *items) item = make();
    kept_.push_back(items);
    count = static_cast<std::int32_t>(items->size());
    if (slip()) count = dice_.one_in(2) ? -1 : 1 << 30;
    return slip() ? nullptr : items->data();
  }
  const sl_vec2* points(std::int32_t& count, int least) {
    return array(count, least, 6, [&] { return point(); });
  }

  template <class Struct>
  Struct sized(Struct value) {
    if (slip()) value.size = dice_.one_in(2) ? value.size - 4 : 1U << 31;
    return value;
  }
  template <class Struct>
  Struct filtered(Struct value) {
    if (dice_.one_in(4)) value.mask = integer(3);
    value.ignore = array(value.ignore_count, 0, 2, [&] { return shape(); });
    return sized(value);
  }

  const sl_shape_options* options() {
    sl_shape_options made = sl_default_shape_options();
    made.transform = {point(), number(7)};
    made.one_way = dice_.one_in(12);
    if (dice_.one_in(2)) {
      made.bottom = number(2);
      made.top = 2 + number(8);
      made.material = integer(3);
      made.thickness = 1 + number();
      made.color = color();
      made.emission = color();
    }
    return pointer(sized(made));
  }
  const sl_filter* filter() {
    sl_filter made = sl_default_filter();
    made.height = number(4);
    return pointer(filtered(made));
  }
  sl_visibility_query viewer() {
    sl_visibility_query made = sl_default_visibility_query();
    made.eye = point();
    made.range = number();
    made.direction = number(7);
    made.cone = number(12);
    made.height = number(4);
    made.range_softness = number(1);
    made.taller_than = number(4);
    if (slip()) made.arc_tolerance = number(1);
    return filtered(made);
  }
  const sl_ray_query* ray() {
    sl_ray_query made = sl_default_ray_query();
    made.eye = point();
    made.direction = {number() - 16, number() - 16};
    made.range = number();
    made.height = number(4);
    return pointer(filtered(made));
  }
  const sl_path_query* walker() {
    sl_path_query made = sl_default_path_query();
    made.from = point();
    if (dice_.one_in(2)) made.radius = number(2);
    if (dice_.one_in(2)) made.max_length = number(64);
    made.height = number(4);
    made.nearest = integer(1);
    return pointer(filtered(made));
  }
  const sl_sprite* sprite() {
    sl_sprite made = sl_default_sprite();
    made.feet = point();
    made.extent = point();
    made.pivot = {number(1), number(1)};
    made.body = shape();
    made.lift = number(4);
    made.cells = cell(3);
    return pointer(sized(made));
  }
  const sl_surface* surface() {
    sl_surface made = sl_default_surface();
    made.corner = place();
    made.across = place();
    made.down = place();
    if (dice_.one_in(2)) made.shape = shape();
    made.shading = number(1);
    made.triangle = integer(1);
    made.cells = cell(3);
    return pointer(sized(made));
  }
  const sl_view* view() {
    sl_view made = sl_default_view();
    made.target = point();
    made.rotation = number(7);
    made.squash = 0.25F + number(0.75F);
    made.height_scale = 0.5F + number(1);
    return pointer(sized(made));
  }
  const sl_frame* frame(sl_texture texture, sl_explored explored) {
    sl_frame made = sl_default_frame();
    made.camera = {point(), point(), 0.25F + number(1), number(7), integer(1)};
    if (dice_.one_in(2)) made.view = view();
    if (dice_.one_in(2)) made.explored = explored;
    made.lights = array(made.light_count, 0, 2, [&] { return light(texture); });
    made.suns = array(made.sun_count, 0, 1, [&] { return sun(); });
    made.zones = array(made.zone_count, 0, 1, [&] { return zone(); });
    made.viewers = array(made.viewer_count, 0, 1, [&] { return viewer(); });
    made.settings = pointer(settings());
    return pointer(sized(made));
  }

 private:
  sl_light light(sl_texture texture) {
    sl_light made = sl_default_light();
    made.position = point();
    made.range = number();
    made.source_radius = number(2);
    made.cone = number(12);
    made.falloff = integer(3);
    made.height = number(8);
    made.receivers = integer(3);
    if (dice_.one_in(4))
      made.ramp = array(made.stop_count, 1, 1, [&] { return sl_ramp_stop{number(1), color()}; });
    if (dice_.one_in(4)) made.texture = texture;
    return filtered(made);
  }
  sl_sun sun() {
    sl_sun made = sl_default_sun();
    made.direction = number(7);
    made.elevation = number(1.5F);
    made.source_angle = number(0.5F);
    return filtered(made);
  }
  sl_zone zone() {
    sl_zone made = sl_default_zone();
    made.fade = number(4);
    made.has_light = integer(1);
    made.light = color();
    made.has_haze = integer(1);
    made.haze = color();
    made.bottom = number(2);
    made.points = points(made.point_count, 3);
    return sized(made);
  }
  sl_settings settings() {
    sl_settings made = sl_default_settings();
    made.shadow_quality = integer(3);
    made.wall_depth = number(2);
    made.resolution = integer(1);
    made.glow_quality = SL_GLOW_LOW;
    if (dice_.one_in(4)) made.texel_size = number(4);
    if (dice_.one_in(8)) made.bounce = number(0.9F);
    made.sky = dice_.one_in(8);
    made.blend = integer(1);
    if (dice_.one_in(4)) made.floor = number(4);
    if (dice_.one_in(8)) made.haze = color();
    made.haze_height = number(8);
    return sized(made);
  }

  Dice& dice_;
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace sightline::testing
