#include "lighting/frame/zones.hpp"

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/frame/zones_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

const TileImage<float>* ZonePainter::paint(const Zones& zones, Color ambient, const Canvas& canvas) {
  zones.find(canvas.world_area().grown(2 * canvas.pixel), found_);
  if (found_.empty()) return nullptr;
  bool is_same = ambient == ambient_ && canvas == canvas_ && found_.size() == count_;
  count_ = found_.size();
  grow(zones_, count_);
  for (std::size_t i = 0; i < count_; ++i) {
    is_same = is_same && zones_[i] == zones.all()[found_[i]];
    if (!is_same) zones_[i] = zones.all()[found_[i]];
  }
  if (!is_same) {
    ambient_ = ambient;
    canvas_ = canvas;
    shows_ = false;
    image_.reset(tiles_of({0, 0, canvas.width, canvas.height}), TileImage<float>::zero);
    for (const AmbientZone& zone : std::span(zones_).first(count_)) add_zone(zone);
  }
  return shows_ ? &image_ : nullptr;
}

void ZonePainter::add_zone(const AmbientZone& zone) {
  Bounds bounds;
  corners_.clear();
  for (glm::vec2 point : zone.points) bounds.add(corners_.emplace_back(canvas_.from_world(widen(point))));
  const PixelBox tiles = tiles_of(canvas_.pixels_in(bounds.grown(1)));
  if (tiles.empty()) return;
  shows_ = true;
  plain_code_ = image_.add(true);
  for (int c = 0; c < 3; ++c)
    std::fill_n(image_.block(plain_code_, c), tile_area, zone.ambient[c] - ambient_[c]);
  for (int row = tiles.y0; row < tiles.y1; ++row) add_tile_row(zone, row, tiles.x0, tiles.x1);
}

void ZonePainter::add_tile_row(const AmbientZone& zone, int row, int first, int end) {
  const std::size_t count = corners_.size();
  const double reach = zone.fade + canvas_.pixel * (tile_side * 0.7072 + 1);  // From a tile's middle.
  const double rows_reached = reach / std::min(length(canvas_.to_world.x), length(canvas_.to_world.y));
  const double middle = (row + 0.5) * tile_side;
  near_.clear();
  for (std::vector<double>& crossings : crossings_) crossings.clear();
  for (std::size_t edge = 0; edge < count; ++edge) {
    const Vec a = corners_[edge];
    const Vec b = corners_[(edge + 1) % count];
    if (std::min(a.y, b.y) > middle + rows_reached || std::max(a.y, b.y) < middle - rows_reached) continue;
    near_.push_back(edge);
    for (int i = 0; i < tile_side; ++i) {
      const double y = row * tile_side + i + 0.5;
      if ((a.y > y) != (b.y > y)) crossings_[i].push_back(a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)));
    }
  }

  for (int column = first; column < end; ++column) {
    const Vec first_pixel = canvas_.to_world(Vec{column * tile_side + 0.5, row * tile_side + 0.5});
    const Vec centre = canvas_.to_world(Vec{(column + 0.5) * tile_side, middle});
    float weights[tile_area];
    bool is_near = false;
    for (std::size_t edge : near_) {
      const Vec a = widen(zone.points[edge]);
      const Vec b = widen(zone.points[(edge + 1) % count]);
      const Vec nearest = nearest_on_edge(a - centre, b - centre);
      if (dot(nearest, nearest) > reach * reach) continue;
      if (!is_near) std::fill_n(weights, tile_area, 1e30F);
      is_near = true;
      // Only the part of a long edge that is near is taken, so that floats can hold it.
      const Interval part = a == b ? Interval{} : around(centre, 2 * reach).clip(a, b);
      SIGHTLINE_FASTEST(measure_to_edge)
      (narrow(mix(a, b, part.low) - first_pixel), narrow((b - a) * (part.high - part.low)),
       narrow(canvas_.to_world.x), narrow(canvas_.to_world.y), weights);
    }
    // Each crossing turns over the bits of the pixels to its right.
    std::uint64_t inside = 0;
    for (int i = 0; i < (is_near ? tile_side : 1); ++i) {
      for (double x : crossings_[i]) {
        const int passed = static_cast<int>(std::clamp(x + 0.5 - column * tile_side, 0.0, 1.0 * tile_side));
        inside ^= std::uint64_t{0xffU << passed & 0xffU} << i * tile_side;
      }
    }
    if (!is_near) {
      if (inside != 0) image_.code(column, row) = plain_code_;
      continue;
    }
    SIGHTLINE_FASTEST(weigh_zone)(inside, zone.fade, static_cast<float>(canvas_.pixel), weights);
    if (std::any_of(weights, weights + tile_area, [](float weight) { return weight > 0; }))
      blend_tile(column, row, weights, zone.ambient - ambient_);
  }
}

void ZonePainter::blend_tile(int x, int y, const float* weights, Color change) {
  const std::uint32_t old = image_.code(x, y);
  const std::uint32_t code = image_.code(x, y) = image_.add(true);
  for (int c = 0; c < 3; ++c) {
    const float* const from = image_.block(old, c);
    float* const to = image_.block(code, c);
    for (int i = 0; i < tile_area; ++i) to[i] = from[i] * (1 - weights[i]) + change[c] * weights[i];
  }
}

}  // namespace sightline::detail::lighting
