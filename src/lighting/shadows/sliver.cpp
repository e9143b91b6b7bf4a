#include "lighting/shadows/sliver.hpp"

namespace sightline::detail::lighting {
namespace {

/// How far past its farthest corner a sliver's smooth edges may reach, in pixels.
constexpr double tip_slack = 0.85;

/// Appends a triangle of any opening below half a turn, halved until each part is narrow enough.
void add_split(Vec apex, Vec first, Vec second, double first_length, double second_length,
               std::vector<Sliver>& out) {
  constexpr double cosine_of_widest = 0.582;
  if (dot(first, second) >= cosine_of_widest) {
    out.emplace_back() = {apex, first, second, first_length, second_length, {{1}}};
    return;
  }
  const Vec middle = unit(left_of(first - second));
  const double reach = 2 * dot(middle, first) / (1 / first_length + 1 / second_length);
  add_split(apex, first, middle, first_length, reach, out);
  add_split(apex, middle, second, reach, second_length, out);
}

}  // namespace

void add_fan(std::span<const OutlinePoint> outline, std::vector<Sliver>& out) {
  for_each_in_fan(outline, [&](Vec first, Vec second, Vec corner, Vec other) {
    first = unit(first);
    second = unit(second);
    if (perp_dot(first, second) > 0)
      add_split(widen(outline[0].point), first, second, length(corner), length(other), out);
  });
}

void place(const Sliver& sliver, const Canvas& canvas, const PixelBox& box, std::vector<PlacedSliver>& out) {
  const Vec apex = canvas.from_world(sliver.apex);
  Bounds bounds{apex, apex};
  bounds.add(apex + canvas.from_world.vector(sliver.first * sliver.first_length));
  bounds.add(apex + canvas.from_world.vector(sliver.second * sliver.second_length));
  // With the three sides, this box keeps a sharp tip out of every pixel that the triangle does not touch.
  const PixelBox own = overlap(canvas.pixels_in(bounds), box);
  if (own.empty()) return;

  const Bounds close = canvas.area().grown(2);
  const Vec origin = clamp_between(apex, close.min, close.max);
  const double scale = 1 / canvas.pixel;
  const auto plane = [&, offset = origin - apex](Vec normal, double at_apex) {
    const Vec slope = canvas.to_world.transposed(normal) * scale;
    return plane_of(slope, dot(slope, offset) + at_apex);
  };
  const Vec inward = unit(left_of(sliver.second * sliver.second_length - sliver.first * sliver.first_length));
  const auto [shorter, longer] = std::minmax(sliver.first_length, sliver.second_length);
  PlacedSliver& placed = out.emplace_back();
  placed.first = plane(left_of(sliver.first), 0);
  placed.second = plane(left_of(sliver.second) * -1, 0);
  const auto inverse = [](float x) { return 1 / std::copysign(std::max(std::abs(x), 1e-7F), x); };
  placed.columns_per_height = {inverse(placed.first.x), inverse(placed.second.x)};
  placed.end = plane(inward, -dot(inward, sliver.first) * sliver.first_length * scale);
  placed.along = plane(sliver.first_length > sliver.second_length ? sliver.first : sliver.second, 0);
  placed.clear = static_cast<float>(shorter * dot(sliver.first, sliver.second) * scale);
  placed.limit = static_cast<float>(longer * scale + tip_slack);
  placed.end_cut = pixel_cut(placed.end.x, placed.end.y);
  placed.origin_x = static_cast<float>(origin.x);
  placed.origin_y = static_cast<float>(origin.y);
  const auto is_central = [](float x) {
    return std::abs(std::abs(x - scalar::whole_part(x)) - 0.5F) < 0x1p-9F;
  };
  if (is_central(placed.origin_x) && is_central(placed.origin_y)) placed.origin_x += 0x1p-8F;
  placed.has_apex = sliver.step == 0 && origin == apex;
  placed.value = sliver.value;
  placed.step = sliver.step;
  const auto per_length = static_cast<float>(0.5 / length(sliver.step_direction()));
  placed.step_mix = {(1 - sliver.step_lean) * per_length, (1 + sliver.step_lean) * per_length};
  placed.out_of_range = sliver.out_of_range;
  placed.box = own;
}

}  // namespace sightline::detail::lighting
