#include "lighting/frame/pixel_sources.hpp"

#include <algorithm>
#include <utility>

#include "lighting/glow/glow.hpp"

namespace sightline::detail::lighting {
namespace {

/// A wall this near a texel touches it, in texels. The smoothed tip of a penumbra reaches so far.
constexpr double touching = 0.25;

/// The layers that stop anything in the frame. Every layer stops glow.
std::uint32_t blocking_layers(const World& world, const Frame& frame) {
  std::uint32_t mask = has_glow(world, frame.settings) ? all_layers : 0;
  for (const Light& light : frame.lights) mask |= light.mask;
  for (const SunLight& sun : frame.suns) mask |= sun.mask;
  for (const VisibilityQuery& viewer : frame.viewers) mask |= viewer.mask;
  return mask;
}

/// From a texel's middle to one of its four pixels'.
Vec pixel_offset(int pixel) { return {pixel % 2 == 0 ? -0.25 : 0.25, pixel < 2 ? -0.25 : 0.25}; }

constexpr int neighbour_bit(int dx, int dy) { return 1 << ((dy + 1) * 3 + dx + 1); }

}  // namespace

std::span<const std::uint8_t> PixelSources::find(const World& world, const Frame& frame,
                                                 const Canvas& canvas) {
  const std::uint32_t mask = blocking_layers(world, frame);
  const Rect area = canvas.world_area().grown(canvas.pixel).rect();
  const bool same = canvas == canvas_ && mask == mask_ && !world.changed_since(revision_, area);
  revision_ = world.revision();
  if (same) return sources_;

  for (const Cut& cut : cuts_) cut_numbers_[static_cast<std::size_t>(cut.y) * canvas_.width + cut.x] = 0;
  cuts_.clear();
  links_.clear();
  canvas_ = canvas;
  mask_ = mask;
  cut_numbers_.resize(static_cast<std::size_t>(canvas.width) * canvas.height);
  sources_.assign(4 * cut_numbers_.size(), pixel_source::blended);

  world.walls_in(area, walls_, {.mask = mask});
  if (world.summary().raised > 0) {
    // Bodies and glass seal nothing.
    std::erase_if(walls_, [&](const Wall& wall) {
      return world.options(wall.shape).value().material != ShapeMaterial::opaque;
    });
  }
  for (std::uint32_t wall = 0; wall < walls_.size(); ++wall) cut_texels(wall);

  // The canvas has a border, and no pixel of the screen blends its outermost texels.
  const auto is_inner = [&](const Cut& cut) {
    return cut.x > 0 && cut.y > 0 && cut.x < canvas.width - 1 && cut.y < canvas.height - 1;
  };
  for (const Cut& cut : cuts_) {
    if (!is_inner(cut)) continue;
    for (int y = 2 * cut.y - 1; y < 2 * cut.y + 3; ++y)
      std::fill_n(source_at(2 * cut.x - 1, y), 4, pixel_source::at(0, 0));
  }
  for (const Cut& cut : cuts_) {
    if (is_inner(cut)) choose_sources(world, cut);
  }
  return sources_;
}

PixelSources::Cut& PixelSources::cut_at(int x, int y) {
  std::uint32_t& number = cut_numbers_[static_cast<std::size_t>(y) * canvas_.width + x];
  if (number == 0) {
    cuts_.push_back({x, y, {0xffff, 0xffff, 0xffff, 0xffff}, 0});
    number = static_cast<std::uint32_t>(cuts_.size());
  }
  return cuts_[number - 1];
}

bool PixelSources::is_clear(int x, int y) const {
  return x >= 0 && y >= 0 && x < canvas_.width && y < canvas_.height &&
         cut_numbers_[static_cast<std::size_t>(y) * canvas_.width + x] == 0;
}

void PixelSources::cut_texels(std::uint32_t wall) {
  const Vec from = canvas_.from_world(widen(walls_[wall].segment.from));
  const Vec to = canvas_.from_world(widen(walls_[wall].segment.to));
  const Interval shown = canvas_.area().grown(1).clip(from, to);
  if (shown.empty() || from == to) return;
  const Vec a = mix(from, to, shown.low);
  const Vec b = mix(from, to, shown.high);
  const Vec normal = left_of(unit(to - from));

  // A pixel reaches a neighbouring texel through the middle of a side of its own, or through a corner.
  float to_exits[9];
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx)
      to_exits[(dy + 1) * 3 + dx + 1] = static_cast<float>(dot(normal, {dx * 0.5, dy * 0.5}));
  }
  Bounds bounds{a, a};
  bounds.add(b);
  const PixelBox box = canvas_.pixels_in(bounds.grown(touching));
  const double slope = a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y);
  const auto x_at = [&](double y) { return a.x + (std::clamp(y, bounds.min.y, bounds.max.y) - a.y) * slope; };
  for (int y = box.y0; y < box.y1; ++y) {
    const double enters = a.y == b.y ? a.x : x_at(y - touching);
    const double leaves = a.y == b.y ? b.x : x_at(y + 1 + touching);
    const int first = std::max(static_cast<int>(std::min(enters, leaves) - touching), box.x0);
    const int end = std::min(static_cast<int>(std::max(enters, leaves) + touching + 1), box.x1);
    for (int x = first; x < end; ++x) {
      const double middle = dot(normal, Vec{x + 0.5, y + 0.5} - a);
      int before = 0;
      for (int i = 0; i < 9; ++i) before |= static_cast<int>(to_exits[i] > static_cast<float>(-middle)) << i;
      Cut& cut = cut_at(x, y);
      for (int pixel = 0; pixel < 4; ++pixel)
        cut.open[pixel] &= middle + dot(normal, pixel_offset(pixel)) > 0 ? before : ~before;
      links_.push_back({wall, cut.last_link});
      cut.last_link = static_cast<std::uint32_t>(links_.size());
    }
  }
}

void PixelSources::choose_sources(const World& world, const Cut& cut) {
  int clear = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    const std::uint32_t* row = &cut_numbers_[static_cast<std::size_t>(cut.y + dy) * canvas_.width + cut.x];
    for (int dx = -1; dx <= 1; ++dx) clear |= row[dx] == 0 ? neighbour_bit(dx, dy) : 0;
  }
  // The nearest first, for the last of the four pixels. The others mirror it.
  constexpr int steps[8][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {1, -1}, {-1, 1}, {-1, -1}};
  for (int pixel = 0; pixel < 4; ++pixel) {
    const auto choose = [&] {
      for (const auto& step : steps) {
        const int dx = pixel % 2 == 0 ? -step[0] : step[0];
        const int dy = pixel < 2 ? -step[1] : step[1];
        if ((cut.open[pixel] & clear & neighbour_bit(dx, dy)) != 0) return pixel_source::at(dx, dy);
      }
      return search(world, cut, Vec{cut.x + 0.5, cut.y + 0.5} + pixel_offset(pixel));
    };
    *source_at(2 * cut.x + pixel % 2, 2 * cut.y + pixel / 2) = choose();
  }
}

template <class Test>
bool PixelSources::any_wall(const Cut& cut, const Test& test) const {
  for (std::uint32_t link = cut.last_link; link != 0; link = links_[link - 1].previous) {
    if (test(walls_[links_[link - 1].wall])) return true;
  }
  return false;
}

/// The slow way, for pixels at corners and between walls.
std::uint8_t PixelSources::search(const World& world, const Cut& cut, Vec pixel) const {
  std::uint8_t source = pixel_source::none;
  double nearest = 100;
  for (int dy = -2; dy <= 2; ++dy) {
    for (int dx = -2; dx <= 2; ++dx) {
      const Vec middle{cut.x + dx + 0.5, cut.y + dy + 0.5};
      const double distance = dot(middle - pixel, middle - pixel);
      if (distance >= nearest || !is_clear(cut.x + dx, cut.y + dy) || crosses_wall(pixel, middle)) continue;
      nearest = distance;
      source = pixel_source::at(dx, dy);
    }
  }
  if (source != pixel_source::none) return source;
  // A thin solid may show the light of both its own sides, so that its lid and faces do not go dark.
  const ShapeId shape = walls_[links_[cut.last_link - 1].wall].shape;
  const bool alone = !any_wall(cut, [&](const Wall& wall) { return wall.shape != shape; });
  return alone && world.covers(shape, narrow(canvas_.to_world(pixel))) ? pixel_source::at(0, 0) : source;
}

/// Touching counts. Both points are on the canvas.
bool PixelSources::crosses_wall(Vec from, Vec to) const {
  const auto crosses = [&](const Wall& wall) {
    const Vec a = canvas_.from_world(widen(wall.segment.from));
    const Vec b = canvas_.from_world(widen(wall.segment.to));
    return turn(a, b, from) * turn(a, b, to) <= 0 && turn(from, to, a) * turn(from, to, b) <= 0;
  };
  for (int y = static_cast<int>(std::min(from.y, to.y)); y <= static_cast<int>(std::max(from.y, to.y)); ++y) {
    for (int x = static_cast<int>(std::min(from.x, to.x)); x <= static_cast<int>(std::max(from.x, to.x));
         ++x) {
      const std::uint32_t number = cut_numbers_[static_cast<std::size_t>(y) * canvas_.width + x];
      if (number != 0 && any_wall(cuts_[number - 1], crosses)) return true;
    }
  }
  return false;
}

}  // namespace sightline::detail::lighting
