#include "lighting/shadows/sliver.hpp"

#include "lighting/math/lanes.hpp"

namespace sightline::detail::lighting {
namespace {

/// How far past its farthest corner a sliver's smooth edges may reach, in pixels.
constexpr double tip_slack = 0.85;

/// A line this far from a pixel's centre misses it.
constexpr double past_pixel = 0.75;

/// What is left of a unit square around the origin, after up to three straight cuts.
class PixelPart {
 public:
  /// Keeps the points where `dot(normal, point) + height` is positive.
  void keep(Vec normal, double height) {
    if (height >= past_pixel) return;
    const PixelPart whole = *this;
    count_ = 0;
    for (std::size_t i = 0; i < whole.count_; ++i) {
      const Vec a = whole.corners_[i];
      const Vec b = whole.corners_[(i + 1) % whole.count_];
      const double at_a = dot(normal, a) + height;
      const double at_b = dot(normal, b) + height;
      if (at_a > 0) corners_[count_++] = a;
      if ((at_a > 0) != (at_b > 0)) corners_[count_++] = mix(a, b, at_a / (at_a - at_b));
    }
  }
  double area() const {
    double twice = 0;
    for (std::size_t i = 0; i < count_; ++i) twice += perp_dot(corners_[i], corners_[(i + 1) % count_]);
    return twice / 2;
  }

 private:
  // Even if rounding makes it concave, a cut adds at most half as many again.
  std::array<Vec, 13> corners_{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
  std::size_t count_ = 4;
};

/// The normal of the side across from the apex, pointing in.
Vec end_normal(const Sliver& sliver) {
  return unit(left_of(sliver.second * sliver.second_length - sliver.first * sliver.first_length));
}

Vec longer_side(const Sliver& sliver) {
  const Vec sides[2] = {sliver.second, sliver.first};  // No branch could predict which.
  return sides[sliver.first_length > sliver.second_length ? 1 : 0];
}

/// How far the nearer corner is along the longer side.
double clear_length(const Sliver& sliver) {
  return std::min(sliver.first_length, sliver.second_length) * dot(sliver.first, sliver.second);
}

/// Visits a triangle of any opening below half a turn, halved until each part is narrow enough.
template <class Visit>
void split_triangle(Sliver whole, const Visit& visit) {
  constexpr double cosine_of_widest = 0.582;
  if (dot(whole.first, whole.second) >= cosine_of_widest) return visit(whole);
  const Vec middle = unit(left_of(whole.first - whole.second));
  const double reach = 2 * dot(middle, whole.first) / (1 / whole.first_length + 1 / whole.second_length);
  Sliver half = whole;
  half.second = whole.first = middle;
  half.second_length = whole.first_length = reach;
  split_triangle(half, visit);
  split_triangle(whole, visit);
}

/// Visits the slivers of the outline's fan, but only of the triangles whose sides `wanted` accepts.
template <class Wanted, class Visit>
void for_each_in_fan(std::span<const OutlinePoint> outline, const Wanted& wanted, const Visit& visit) {
  if (outline.empty()) return;
  const Vec eye = widen(outline[0].point);
  const auto ring = outline.subspan(1);
  const std::size_t count = ring.size();
  const auto offset = [&](std::size_t i) { return widen(ring[i].point) - eye; };
  // Both ends of a shadow edge take the direction of the nearer, which is a wall's own corner and has not
  // been rounded. The slivers on either side then meet with no seam.
  const auto direction = [&](std::size_t end, std::size_t edge, std::size_t neighbour) {
    const Vec own = offset(end);
    if (!ring[edge].shadow_follows) return own;
    const Vec other = offset(neighbour);
    return dot(other, own) > 0 && dot(other, other) < dot(own, own) ? other : own;
  };
  for (std::size_t i = 0; i < count; ++i) {
    if (ring[i].shadow_follows) continue;
    const std::size_t before = (i == 0 ? count : i) - 1;
    const std::size_t next = i + 1 == count ? 0 : i + 1;
    const Vec first = direction(i, before, before);
    const Vec second = direction(next, next, next + 1 == count ? 0 : next + 1);
    if (!wanted(first, second) || offset(i) == Vec{0, 0} || offset(next) == Vec{0, 0}) continue;
    Sliver whole;
    whole.apex = eye;
    whole.first = unit(first);
    whole.second = unit(second);
    whole.first_length = length(offset(i));
    whole.second_length = length(offset(next));
    whole.value = Quintic::of(1);
    whole.step = whole.step_lean = 0;
    whole.out_of_range = false;
    if (perp_dot(whole.first, whole.second) > 0) split_triangle(whole, visit);
  }
}

}  // namespace

void add_fan(std::span<const OutlinePoint> outline, std::vector<Sliver>& out) {
  for_each_in_fan(
      outline, [](Vec, Vec) { return true; }, [&](const Sliver& sliver) { out.push_back(sliver); });
}

void PixelGroup::add_pixel(Vec centre, double size) {
  pixels_[count_++] = {centre, size, 0};
  bounds_.enclose(around(centre, size));
}

bool PixelGroup::reaches_between(Vec apex, Vec first, Vec second) const {
  const Vec middle = bounds_.centre() - apex;
  const Vec half = (bounds_.max - bounds_.min) * 0.5;
  const auto spread = [&](Vec side) { return std::abs(side.x) * half.y + std::abs(side.y) * half.x; };
  return std::min(perp_dot(first, middle) + spread(first), perp_dot(middle, second) + spread(second)) >= 0;
}

void PixelGroup::add_outline(std::span<const OutlinePoint> outline) {
  if (outline.empty()) return;
  const Vec eye = widen(outline[0].point);
  for_each_in_fan(
      outline, [&](Vec first, Vec second) { return reaches_between(eye, first, second); },
      [&](const Sliver& sliver) { add_sliver(sliver); });
}

void PixelGroup::add_sliver(const Sliver& sliver) {
  if (!reaches_between(sliver.apex, sliver.first, sliver.second)) return;
  const Vec inward = end_normal(sliver);
  const double end_at_apex = -dot(inward, sliver.first) * sliver.first_length;
  const Vec past_step = sliver.step == 0 ? Vec{0, 0} : left_of(unit(sliver.step_direction()));
  for (Pixel& pixel : std::span(pixels_).first(count_)) {
    const Vec p = pixel.centre - sliver.apex;
    const double first = perp_dot(sliver.first, p);
    const double second = perp_dot(p, sliver.second);
    const double end = dot(inward, p) + end_at_apex;
    const double least = std::min({first, second, end});
    const double reach = past_pixel * pixel.size;
    if (least <= -reach) continue;
    const double per_width = 1 / std::max(first + second, 1e-6 * pixel.size);
    const double stepped = dot(past_step, p);
    if (least >= reach && (sliver.step == 0 || std::abs(stepped) >= reach)) {
      pixel.sum += sliver.value((first - second) * per_width) + (stepped > 0 ? sliver.step : 0);
      continue;
    }
    const auto covered = [&](Vec normal, double height) {
      PixelPart part;
      part.keep(normal, height / pixel.size);
      part.keep(left_of(sliver.second) * -1, second / pixel.size);
      part.keep(inward, end / pixel.size);
      return part.area();
    };
    const double lean =
        saturate((first - pixel.size / 2) * per_width) + saturate((first + pixel.size / 2) * per_width) - 1;
    pixel.sum += covered(left_of(sliver.first), first) * sliver.value(lean);
    if (sliver.step != 0) pixel.sum += covered(past_step, stepped) * sliver.step;
  }
}

void place(const Sliver& sliver, const Canvas& canvas, const PixelBox& box, std::vector<PlacedSliver>& out) {
  // Among many lamps, neither the next slivers nor the room for them is in the cache.
  for (int ahead : {48, 64}) scalar::prefetch(&sliver, ahead);
  for (int ahead : {64, 80, 96}) scalar::prefetch(out.data() + out.size(), ahead);
  const Vec apex = canvas.from_world(sliver.apex);
  Bounds bounds{apex, apex};
  bounds.add(apex + canvas.from_world.vector(sliver.first * sliver.first_length));
  bounds.add(apex + canvas.from_world.vector(sliver.second * sliver.second_length));
  // With the three sides, this box keeps a sharp tip out of every pixel that the triangle does not touch.
  PixelBox own = canvas.pixels_in(bounds);
  own = {std::max(own.x0, box.x0), std::max(own.y0, box.y0), std::min(own.x1, box.x1),
         std::min(own.y1, box.y1)};
  if (own.empty()) return;

  const Bounds close = canvas.area().grown(2);
  const Vec origin = clamp_between(apex, close.min, close.max);
  const double scale = 1 / canvas.pixel;
  const auto plane = [&, offset = origin - apex](Vec normal, double at_apex) {
    const Vec slope = canvas.to_world.transposed(normal) * scale;
    return Plane{static_cast<float>(slope.x), static_cast<float>(slope.y),
                 static_cast<float>(dot(slope, offset) + at_apex)};
  };
  const Vec inward = end_normal(sliver);
  PlacedSliver& placed = out.emplace_back();
  placed.first = plane(left_of(sliver.first), 0);
  placed.second = plane(left_of(sliver.second) * -1, 0);
  const auto inverse = [](float x) { return 1 / std::copysign(std::max(std::abs(x), 1e-7F), x); };
  placed.columns_per_height = {inverse(placed.first.x), inverse(placed.second.x)};
  placed.end = plane(inward, -dot(inward, sliver.first) * sliver.first_length * scale);
  placed.along = plane(longer_side(sliver), 0);
  placed.clear = static_cast<float>(clear_length(sliver) * scale);
  placed.limit = static_cast<float>(std::max(sliver.first_length, sliver.second_length) * scale + tip_slack);
  placed.end_cut = pixel_cut(placed.end.x, placed.end.y);
  placed.origin_x = static_cast<float>(origin.x);
  placed.origin_y = static_cast<float>(origin.y);
  const auto off_centre = [](float value) {
    return std::abs(std::abs(value - static_cast<float>(static_cast<int>(value))) - 0.5F);
  };
  if (std::max(off_centre(placed.origin_x), off_centre(placed.origin_y)) < 0x1p-9F)
    placed.origin_x += 0x1p-8F;
  placed.has_apex = sliver.step == 0 && origin == apex;
  placed.value = sliver.value;
  placed.step = sliver.step;
  const auto per_length = static_cast<float>(0.5 / length(sliver.step_direction()));
  placed.step_mix = {(1 - sliver.step_lean) * per_length, (1 + sliver.step_lean) * per_length};
  placed.out_of_range = sliver.out_of_range;
  placed.box = own;
}

}  // namespace sightline::detail::lighting
