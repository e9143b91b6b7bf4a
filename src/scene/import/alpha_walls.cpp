// Traces the opaque pixels, then drops corners by the method of Douglas and Peucker (1973).
//
// By itself that method can make outlines cross, or shrink a thin wall to nothing. So a stretch of outline is
// replaced by a straight side only if no other corner, of any outline, lies in the band that the stretch and
// the side span. Then nothing can come between them, and the picture's topology is kept.
#include "sightline/alpha_walls.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/failure.hpp"
#include "scene/import/lattice.hpp"
#include "scene/limits.hpp"

namespace sightline {
namespace detail {
namespace {

using PixelLoop = std::vector<glm::ivec2>;

bool in_row_order(glm::ivec2 a, glm::ivec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

class OutlineSimplifier {
 public:
  /// `corners` are those of every loop.
  OutlineSimplifier(std::vector<glm::ivec2> corners, glm::ivec2 size, double tolerance)
      : corners_(std::move(corners)), size_(size), tolerance_(tolerance) {
    std::sort(corners_.begin(), corners_.end(), in_row_order);
  }

  std::vector<glm::vec2> simplify(PixelLoop loop) const {
    const std::vector<std::size_t> anchors = anchors_of(loop);
    const std::size_t count = loop.size();
    loop.reserve(2 * count);
    for (std::size_t i = 0; i < count; ++i) loop.push_back(loop[i]);  // So that a stretch can pass the end.
    std::vector<glm::vec2> kept;
    for (std::size_t i = 0; i < anchors.size(); ++i) {
      const std::size_t last = i + 1 < anchors.size() ? anchors[i + 1] : anchors[0] + count;
      shorten(std::span(loop).subspan(anchors[i], last - anchors[i] + 1), kept);
    }
    return kept;
  }

 private:
  /// Splitting may take time in the square of a stretch's length, so none has more corners than this.
  static constexpr std::size_t longest_stretch = 512;

  /// The corners that stay: those on the border, and the outermost along each diagonal, so a box stays a box.
  std::vector<std::size_t> anchors_of(const PixelLoop& loop) const {
    std::vector<std::size_t> anchors;
    for (const glm::ivec2 way :
         {glm::ivec2(1, 1), glm::ivec2(1, -1), glm::ivec2(-1, 1), glm::ivec2(-1, -1)}) {
      const auto nearer = [&](glm::ivec2 a, glm::ivec2 b) {
        return (a.x - b.x) * way.x + (a.y - b.y) * way.y < 0;
      };
      anchors.push_back(std::max_element(loop.begin(), loop.end(), nearer) - loop.begin());
    }
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const bool border = loop[i].x == 0 || loop[i].y == 0 || loop[i].x == size_.x || loop[i].y == size_.y;
      if (border || i % longest_stretch == longest_stretch - 1) anchors.push_back(i);
    }
    std::sort(anchors.begin(), anchors.end());
    anchors.erase(std::unique(anchors.begin(), anchors.end()), anchors.end());
    return anchors;
  }

  /// Adds the corners that stay, but for the stretch's last.
  void shorten(std::span<const glm::ivec2> stretch, std::vector<glm::vec2>& kept) const {
    const glm::dvec2 from = stretch.front();
    const glm::dvec2 along = glm::dvec2(stretch.back()) - from;
    const double length_squared = glm::dot(along, along);
    std::size_t farthest = 1;
    double distance = 0;
    for (std::size_t i = 1; i + 1 < stretch.size(); ++i) {
      const glm::dvec2 to = glm::dvec2(stretch[i]) - from;
      const double part = std::clamp(glm::dot(to, along) / std::max(length_squared, 1.0), 0.0, 1.0);
      if (const double off = glm::length(to - part * along); off > distance) {
        distance = off;
        farthest = i;
      }
    }
    if (stretch.size() == 2 || (distance <= tolerance_ && length_squared > 0 && band_is_clear(stretch))) {
      kept.emplace_back(stretch.front());
      return;
    }
    shorten(stretch.first(farthest + 1), kept);
    shorten(stretch.subspan(farthest), kept);
  }

  bool band_is_clear(std::span<const glm::ivec2> stretch) const {
    const glm::ivec2 from = stretch.front();
    const glm::ivec2 to = stretch.back();
    const glm::dvec2 along = to - from;
    // Twice the area that a point makes with the side. It is a whole number, and exact.
    const auto offset = [&](glm::ivec2 point) {
      return along.x * (point.y - from.y) - along.y * (point.x - from.x);
    };
    glm::ivec2 low = from;
    glm::ivec2 high = from;
    double least = 0;
    double most = 0;
    std::size_t own = 0;
    for (glm::ivec2 point : stretch) {
      low = glm::min(low, point);
      high = glm::max(high, point);
      least = std::min(least, offset(point));
      most = std::max(most, offset(point));
      if (point != from && point != to) ++own;
    }
    std::size_t inside = 0;
    for (int y = low.y; y <= high.y; ++y) {
      double left = low.x;
      double right = high.x;
      if (along.y != 0) {
        const double a = from.x + (along.x * (y - from.y) - least) / along.y;
        const double b = from.x + (along.x * (y - from.y) - most) / along.y;
        left = std::clamp(std::floor(std::min(a, b)), left, right);
        right = std::min(std::ceil(std::max(a, b)), right);
      }
      auto corner = std::lower_bound(corners_.begin(), corners_.end(), glm::ivec2(left, y), in_row_order);
      for (; corner != corners_.end() && corner->y == y && corner->x <= right; ++corner) {
        if (*corner == from || *corner == to || offset(*corner) < least || offset(*corner) > most) continue;
        // Where two pixels meet only at a corner, it is listed twice, and so is never dropped.
        const bool twice = corner != corners_.begin() && corner[-1] == *corner;
        if (twice || ++inside > own) return false;
      }
    }
    return true;
  }

  std::vector<glm::ivec2> corners_;
  glm::ivec2 size_;
  double tolerance_;
};

std::vector<std::uint8_t> opaque_pixels(std::span<const std::uint8_t> pixels, glm::ivec2 size,
                                        const AlphaWallOptions& options) {
  if (size.x < 0 || size.y < 0) fail("size: it cannot be negative", ErrorCode::bad_argument);
  if (!(options.tolerance >= 0)) fail("tolerance: it must be a number, 0 or more", ErrorCode::bad_argument);
  const auto width = static_cast<std::size_t>(size.x);
  const auto height = static_cast<std::size_t>(size.y);
  if (width > max_picture_side || height > max_picture_side || width * height > max_picture_pixels)
    fail("size: the limit is 32768 pixels a side and 2^28 in all", ErrorCode::too_large);
  if (width * height == 0) return {};
  const std::size_t pitch = options.pitch == 0 ? 4 * width : options.pitch;
  if (pitch < 4 * width) fail("pitch: a row needs four bytes for each pixel", ErrorCode::bad_argument);
  if (pixels.size() < 4 * width || (pixels.size() - 4 * width) / pitch < height - 1)
    fail("pixels: there are too few for the size", ErrorCode::bad_argument);
  std::vector<std::uint8_t> opaque(width * height);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x)
      opaque[y * width + x] = pixels[y * pitch + 4 * x + 3] >= options.threshold ? 1 : 0;
  }
  return opaque;
}

std::vector<SceneWall> trace_alpha(std::span<const std::uint8_t> pixels, glm::ivec2 size,
                                   const AlphaWallOptions& options) {
  std::vector<std::vector<PixelLoop>> islands;
  std::vector<glm::ivec2> corners;
  const auto add_island = [&](const std::vector<LatticeLoop>& loops) {
    islands.emplace_back();
    for (const LatticeLoop& loop : loops) {
      PixelLoop& points = islands.back().emplace_back();
      for (const auto& [cell, corner] : loop)
        points.push_back(cell + glm::ivec2(corner == 1 || corner == 2 ? 1 : 0, corner / 2));
      corners.insert(corners.end(), points.begin(), points.end());
    }
  };
  if (!trace_islands(opaque_pixels(pixels, size, options), size, square_lattice(), max_level_corners,
                     add_island))
    fail("the outlines pass the limit of 2^24 corners", ErrorCode::too_large);

  const OutlineSimplifier simplifier(std::move(corners), size, options.tolerance);
  std::vector<SceneWall> walls;
  for (std::vector<PixelLoop>& loops : islands) {
    SceneWall wall{.kind = WallKind::solid, .points = simplifier.simplify(std::move(loops[0]))};
    for (std::size_t i = 1; i < loops.size(); ++i)
      wall.holes.push_back(simplifier.simplify(std::move(loops[i])));
    walls.push_back(std::move(wall));
  }
  return walls;
}

}  // namespace
}  // namespace detail

Result<std::vector<SceneWall>> walls_from_alpha(std::span<const std::uint8_t> pixels, glm::ivec2 size,
                                                const AlphaWallOptions& options) {
  return detail::catch_failure([&] { return detail::trace_alpha(pixels, size, options); });
}

}  // namespace sightline
