#include "lighting/shadows/shadow_reader.hpp"

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/shadows/shadow_reader_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {
namespace {

/// The exact part of a square pixel that a triangle covers, between `first` and its second side. The pixel's
/// centre is counted from the apex.
double covered_part(const ShadowReader::Triangle& triangle, Vec first, Vec centre, double size) {
  // Even if rounding makes it concave, a cut adds at most half as many corners again.
  std::array<Vec, 13> corners{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
  std::size_t count = 4;
  const auto keep_left_of = [&](Vec step, Vec offset) {
    const std::array whole = corners;
    for (std::size_t i = 0, before = std::exchange(count, 0); i < before; ++i) {
      const Vec next = whole[(i + 1) % before];
      const double here = perp_dot(step, offset + whole[i] * size);
      const double there = perp_dot(step, offset + next * size);
      if (here > 0) corners[count++] = whole[i];
      if ((here > 0) != (there > 0)) corners[count++] = mix(whole[i], next, here / (here - there));
    }
  };
  keep_left_of(first, centre);
  keep_left_of(triangle.second * -1, centre);
  keep_left_of(triangle.end, centre - triangle.corner);
  double twice = 0;
  for (std::size_t i = 0; i < count; ++i) twice += perp_dot(corners[i], corners[(i + 1) % count]);
  return twice / 2;
}

/// Its value over the pixel, times the part that it covers. shaders/sliver.frag gives the same.
double share_of_pixel(const ShadowReader::Triangle& triangle, Vec point, double size) {
  const Vec centre = point - triangle.apex;
  const double covered = covered_part(triangle, triangle.first, centre, size);
  const Sliver* const sliver = triangle.sliver;
  if (sliver == nullptr || covered == 0) return covered;
  const double first = perp_dot(sliver->first, centre);
  const double width = std::max(first + perp_dot(centre, sliver->second), 1e-6 * size);
  const double lean = saturate((first - size / 2) / width) + saturate((first + size / 2) / width) - 1;
  return covered * sliver->value(lean) +
         covered_part(triangle, sliver->step_direction(), centre, size) * sliver->step;
}

}  // namespace

void ShadowReader::start(const Shadow& shadow, const Bounds& area) {
  is_open_ = shadow.open;
  if (is_open_) return;
  origin_ = area.centre();
  is_lit_ = !shadow.outlines.empty() || !shadow.slivers.empty();
  eye_ = shadow.slivers.empty() ? origin_ : shadow.slivers[0].apex;
  if (!shadow.outlines.empty()) eye_ = widen(shadow.outlines[0].point);
  grow(triangles_, shadow.outlines.size() + shadow.slivers.size());
  const double slack = (length(origin_ - eye_) + area.radius()) * 0x1p-18;
  const Vec half = area.grown(slack).max - origin_;
  std::size_t count = 0;
  const auto add = [&](Vec apex, Vec first, Vec second, Vec corner, Vec other, const Sliver* sliver) {
    const auto spread = [&](Vec side) { return std::abs(side.x) * half.y + std::abs(side.y) * half.x; };
    if (std::min(perp_dot(first, origin_ - apex) + spread(first),
                 perp_dot(origin_ - apex, second) + spread(second)) >= 0)
      triangles_[count++] = {apex, first, second, corner, other - corner, sliver};
  };
  for_each_in_fan(shadow.outlines, [&](auto... sides) { add(eye_, sides..., nullptr); });
  for (const Sliver& one : shadow.slivers)
    add(one.apex, one.first, one.second, one.first * one.first_length, one.second * one.second_length, &one);

  grow(sifted_, count);
  sides_.resize(count / most_lanes + 1);
  sides_.back() = {};
  std::fill_n(sides_.back().at_origin[0], most_lanes, -1.0F);  // The lanes to spare touch nothing.
  for (std::size_t i = 0; i < count; ++i) {
    const Triangle& triangle = triangles_[i];
    Sides& block = sides_[i / most_lanes];
    const auto set = [&](int side, Vec from, Vec step) {
      block.x[side][i % most_lanes] = static_cast<float>(-step.y);
      block.y[side][i % most_lanes] = static_cast<float>(step.x);
      block.at_origin[side][i % most_lanes] =
          static_cast<float>(perp_dot(from - origin_, step) + (std::abs(step.x) + std::abs(step.y)) * slack);
    };
    set(0, triangle.apex, triangle.first);
    set(1, triangle.apex + triangle.corner, triangle.end);
    set(2, triangle.apex, triangle.second * -1);
  }
}

std::span<const std::uint32_t> ShadowReader::sift(const Bounds& box, Vec slide) {
  const glm::vec2 middle = narrow(box.centre() - origin_);
  const auto sifter = SIGHTLINE_FASTEST(sift_triangles);
  return {sifted_.data(), sifter(sides_, middle, narrow(box.size() * 0.5), narrow(slide), sifted_.data())};
}

float ShadowReader::read_point(Vec point, double pixel) {
  // No triangle holds its own apex.
  if (is_open_ || (point == eye_ && pixel == 0 && is_lit_)) return 1;
  float share = 0;
  if (pixel > 0) {
    for (std::uint32_t number : sift(around(point, pixel), {0, 0}))
      share += static_cast<float>(share_of_pixel(triangles_[number], point, pixel));
  } else {
    // A point is a line far too short to see, which only settles what happens exactly on an edge.
    const double half = (std::abs(point.x - eye_.x) + std::abs(point.y - eye_.y)) * 1e-7 + 0x1p-40;
    read_line({point, {0.6, 0.8}, {-half, half}, -half, 2 * half, 1}, {0, 0}, &share);
  }
  return share > 1e-6F ? std::min(share, 1.0F) : 0;
}

bool ShadowReader::read_line(const CellLine& line, Vec shift, float* shares) {
  if (is_open_) return std::fill(shares, shares + line.cells, 1.0F), true;
  const double per_cell = 1 / line.cell_size;
  const auto cell_at = [&](double distance) {
    return std::clamp(static_cast<int>((distance - line.cell_start) * per_cell), 0, line.cells - 1);
  };
  const auto add_over = [&](Interval part, const auto& value_at) {
    const auto add_to = [&](int cell) {
      const Interval whole{line.cell_edge(cell), line.cell_edge(cell + 1)};
      const Interval covered = overlap(part, whole);
      const double cover = std::max(covered.high - covered.low, 0.0) / whole.size();
      shares[cell] += static_cast<float>(cover * value_at(covered.at(0.5)));
    };
    const int low = cell_at(part.low);
    const int high = cell_at(part.high);
    add_to(low);
    if (high > low) add_to(high);
    for (int cell = low + 1; cell < high; ++cell)
      shares[cell] += static_cast<float>(value_at(line.cell_start + (cell + 0.5) * line.cell_size));
  };
  bool any = false;
  const Vec middle = line.from + shift + line.along * line.measured.at(0.5);
  const Vec slide = line.along * (line.measured.size() / 2);
  for (std::uint32_t number : sift({middle, middle}, slide)) {
    const auto& [apex, first, second, corner, end, sliver] = triangles_[number];
    const Vec from = line.from - apex + shift;
    Interval part = line.measured;
    const auto keep_left_of = [&](Vec step, Vec offset) {
      const double height = perp_dot(step, offset);
      const double slope = perp_dot(step, line.along);
      if (slope > 0) part.low = std::max(part.low, -height / slope);
      if (slope < 0) part.high = std::min(part.high, -height / slope);
      if (slope == 0 && height < 0) part.high = -1;
    };
    keep_left_of(first, from);
    keep_left_of(end, from - corner);
    keep_left_of(second * -1, from);
    if (part.empty()) continue;
    if (!std::exchange(any, true)) std::fill_n(shares, line.cells, 0.0F);
    if (sliver == nullptr) {
      add_over(part, [](double) { return 1.0; });
      continue;
    }
    // A point's lean is the ratio of two linear functions of how far along the line it is.
    const Vec width{perp_dot(first - second, from), perp_dot(first - second, line.along)};
    const Vec aside{perp_dot(first + second, from), perp_dot(first + second, line.along)};
    add_over(part, [&, value = sliver->value](double at) {
      const double lean = (aside.x + aside.y * at) / std::max(width.x + width.y * at, 1e-300);
      return value(std::min(std::max(lean, -1.0), 1.0));
    });
    if (sliver->step == 0) continue;
    keep_left_of(sliver->step_direction(), from);
    if (!part.empty()) add_over(part, [step = sliver->step](double) { return step; });
  }
  return any;
}

}  // namespace sightline::detail::lighting
