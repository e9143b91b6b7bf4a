#include "lighting/frame/zones.hpp"

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/frame/zones_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

const TileImage<float>* ZonePainter::paint(const Zones& zones, Color ambient, const Canvas& canvas) {
  zones.find(canvas.world_area().grown(2 * canvas.pixel), found_);
  if (found_.empty()) return nullptr;
  // A block goes column by column. With x and y swapped, all that follows can work on rows.
  const Canvas swapped(canvas.height, canvas.width, canvas.from_world.then({{0, 1}, {1, 0}}));
  bool is_same = ambient == ambient_ && swapped == canvas_ && found_.size() == count_;
  count_ = found_.size();
  grow(zones_, count_);
  for (std::size_t i = 0; i < count_; ++i) {
    is_same = is_same && zones_[i] == zones.all()[found_[i]];
    if (!is_same) zones_[i] = zones.all()[found_[i]];
  }
  if (!is_same) {
    ambient_ = ambient;
    canvas_ = swapped;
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
  reach_ = zone.fade + canvas_.pixel * (tile_side * 0.7072 + 1);
  straights_.clear();
  for (int row = tiles.y0; row < tiles.y1; ++row) add_tile_row(zone, row, tiles.x0, tiles.x1);
}

void ZonePainter::add_tile_row(const AmbientZone& zone, int row, int first, int end) {
  const std::size_t count = corners_.size();
  const double rows_reached = reach_ / std::min(length(canvas_.to_world.x), length(canvas_.to_world.y));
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
    const double x = (column + 0.5) * tile_side;
    touching_.clear();
    for (std::size_t edge : near_) {
      const std::size_t next = edge + 1 == count ? 0 : edge + 1;
      const auto [left, right] = std::minmax(corners_[edge].x, corners_[next].x);
      if (left > x + rows_reached || right < x - rows_reached) continue;
      const Vec centre = canvas_.to_world(Vec{x, middle});
      const Vec nearest =
          nearest_on_edge(widen(zone.points[edge]) - centre, widen(zone.points[next]) - centre);
      if (dot(nearest, nearest) <= reach_ * reach_) touching_.push_back(edge);
    }
    // Each crossing turns over the bits of the pixels to its right.
    std::uint64_t inside = 0;
    for (int i = 0; i < (touching_.empty() ? 1 : tile_side); ++i) {
      for (double at : crossings_[i]) {
        const int passed =
            static_cast<int>(std::min(std::max(at + 0.5 - column * tile_side, 0.0), 1.0 * tile_side));
        inside ^= std::uint64_t{0xffU << passed & 0xffU} << i * tile_side;
      }
    }
    if (!touching_.empty()) {
      blend_tile(zone, column, row, inside);
    } else if (inside != 0) {
      image_.code(row, column) = plain_code_;
    }
  }
}

void ZonePainter::blend_tile(const AmbientZone& zone, int column, int row, std::uint64_t inside) {
  const Vec centre = canvas_.to_world(Vec{column + 0.5, row + 0.5} * tile_side);
  const auto ends_of = [&](std::size_t edge) {
    return std::pair(widen(zone.points[edge]),
                     widen(zone.points[edge + 1 == zone.points.size() ? 0 : edge + 1]));
  };
  std::uint32_t& code = image_.code(row, column);
  const auto [from, to] = ends_of(touching_[0]);
  const Vec along = unit(to - from);
  const double margin = canvas_.pixel * tile_side;
  const bool is_straight =
      touching_.size() == 1 && dot(along, centre - from) > margin && dot(along, to - centre) > margin;
  const Straight key{touching_[0], static_cast<float>(perp_dot(along, centre - from)), inside, code};
  for (const auto& [other, own_code] : straights_) {
    if (!is_straight || other != key) continue;
    code = own_code;
    return;
  }

  const Vec first_pixel = canvas_.to_world(Vec{column * tile_side + 0.5, row * tile_side + 0.5});
  float squares[tile_area];
  std::fill_n(squares, tile_area, 1e30F);
  for (std::size_t edge : touching_) {
    const auto [a, b] = ends_of(edge);
    // Only the part of a long edge that is near is taken, so that floats can hold it.
    const Interval part = a == b ? Interval{} : around(centre, 2 * reach_).clip(a, b);
    SIGHTLINE_FASTEST(measure_to_edge)
    (narrow(mix(a, b, part.low) - first_pixel), narrow((b - a) * (part.high - part.low)),
     narrow(canvas_.to_world.x), narrow(canvas_.to_world.y), squares);
  }
  code = SIGHTLINE_FASTEST(blend_zone)(inside, zone.fade, static_cast<float>(canvas_.pixel), squares,
                                       zone.ambient - ambient_, code, image_);
  if (!is_straight) return;
  if (straights_.size() == 16) straights_.clear();
  straights_.emplace_back(key, code);
}

}  // namespace sightline::detail::lighting
