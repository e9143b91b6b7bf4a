#include "lighting/masks/polygon_fill.hpp"

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/masks/fill_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {
namespace {

/// Adds the part of an edge that matters to a box from the origin to `size`. What lies to the box's left
/// counts as running along that side.
void add_fill_edge(Vec top, Vec bottom, float step, Vec size, std::vector<FillEdge>& out) {
  if (bottom.y <= 0 || top.y >= size.y || top.y == bottom.y || std::min(top.x, bottom.x) >= size.x) return;
  const double slope = (bottom.x - top.x) / (bottom.y - top.y);
  // One end may be very far away, so places are measured from the other.
  const Vec known = dot(top, top) < dot(bottom, bottom) ? top : bottom;
  const auto put = [&](double from, double to, double x, double own_slope) {
    if (static_cast<float>(from) >= static_cast<float>(to)) return;
    FillEdge& edge = out.emplace_back();
    edge.x = static_cast<float>(x);
    edge.top = static_cast<float>(from);
    edge.bottom = static_cast<float>(to);
    edge.slope = static_cast<float>(own_slope * (to - from)) / (edge.bottom - edge.top);
    edge.step = step;
  };
  const auto x_at = [&](double y) { return known.x + slope * (y - known.y); };
  double from = std::max(top.y, 0.0);
  double to = std::min(bottom.y, size.y);
  const double least = std::min(x_at(from), x_at(to));
  const double most = std::max(x_at(from), x_at(to));
  if (most <= 0) return put(from, to, 0, 0);
  if (least >= size.x) return;
  const auto y_at = [&](double x) { return std::clamp(known.y + (x - known.x) / slope, from, to); };
  if (least < 0) {
    const double crossing = y_at(0);
    slope > 0 ? put(from, crossing, 0, 0) : put(crossing, to, 0, 0);
    (slope > 0 ? from : to) = crossing;
  }
  if (most > size.x) (slope > 0 ? to : from) = y_at(size.x);
  put(from, to, x_at(from), slope);
}

}  // namespace

void PolygonFill::start(const Canvas& on, const PixelBox& tiles) {
  canvas = &on;
  corner = widen(glm::vec2(tiles.x0, tiles.y0)) * tile_side;
  size = widen(glm::vec2(tiles.x1, tiles.y1)) * tile_side - corner;
  edges.clear();
}

void PolygonFill::add(Ring polygon, float value) {
  const Affine& to_canvas = canvas->from_world;
  const float step_if_down = perp_dot(to_canvas.x, to_canvas.y) < 0 ? value : -value;
  Vec from = to_canvas(polygon.back()) - corner;
  for (Vec point : polygon) {
    const Vec to = to_canvas(point) - corner;
    const bool goes_down = from.y < to.y;
    add_fill_edge(goes_down ? from : to, goes_down ? to : from, goes_down ? step_if_down : -step_if_down,
                  size, edges);
    from = to;
  }
}

void PolygonFill::fill(float ground, ByteTiles& image) {
  SIGHTLINE_FASTEST(fill_polygons)(*this, ground, image);
}

}  // namespace sightline::detail::lighting
