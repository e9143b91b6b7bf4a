#include "lighting/glow/placed_glow.hpp"

#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
namespace {

/// Within this many pixels of the canvas, floats are fine enough to place a corner.
constexpr double glow_guard = 1024;
/// The triangles on the two sides of a wall have different corners, so rounding may leave a pixel to neither.
/// A seam with the darker side's glow reaches this many pixels to each side.
constexpr double half_seam = 0.01;

/// Appends the parts of a triangle that are within a box. It is cut along the sides from `side` on.
void add_clipped(const std::array<GlowCorner, 3>& whole, const Bounds& box, int side,
                 std::vector<GlowTriangle>& out) {
  if (side == 4 || (box.holds(whole[0].at) && box.holds(whole[1].at) && box.holds(whole[2].at)))
    return out.push_back(triangle_of(whole));
  std::array corners = whole;
  const auto& [a, b, c] = corners;
  const auto depth = [&](const GlowCorner& one) {
    return std::array{one.at.x - box.min.x, one.at.y - box.min.y, box.max.x - one.at.x,
                      box.max.y - one.at.y}[side];
  };
  // The triangle on the other side of an edge finds the same point.
  const auto crossing = [&](const GlowCorner& inner, const GlowCorner& outer) {
    const double t = depth(inner) / (depth(inner) - depth(outer));
    return GlowCorner{mix(inner.at, outer.at, t),
                      inner.color + (outer.color - inner.color) * static_cast<float>(t)};
  };
  const auto is_inside = [&](const GlowCorner& one) { return depth(one) >= 0; };
  const auto inside = std::partition(corners.begin(), corners.end(), is_inside) - corners.begin();
  if (inside == 3) add_clipped(corners, box, side + 1, out);
  if (inside == 2) add_clipped({a, b, crossing(b, c)}, box, side + 1, out);
  if (inside == 1 || inside == 2)
    add_clipped({a, crossing(corners[inside - 1], corners[inside]), crossing(a, c)}, box, side + 1, out);
}

}  // namespace

void GlowPlacer::start(const Canvas& canvas) {
  canvas_ = canvas;
  floor_.clear();
  edges_.clear();
  asked_.clear();
  points_across_.clear();
}

void GlowPlacer::add(const std::array<GlowCorner, 3>& corners, int near_sides, int far_sides) {
  if (corners[0].color + corners[1].color + corners[2].color == Color(0)) return;
  std::array placed = corners;
  for (GlowCorner& corner : placed) corner.at = canvas_.from_world(corner.at);
  if (!bounds_of(std::array{placed[0].at, placed[1].at, placed[2].at}).touches(canvas_.area().grown(1)))
    return;
  add_clipped(placed, canvas_.area().grown(glow_guard), 0, floor_);
  for (auto sides = static_cast<unsigned>(near_sides | far_sides << 3); sides != 0; sides &= sides - 1) {
    const int i = std::countr_zero(sides) % 3;
    const Vec from = corners[i].at;
    const Vec to = corners[(i + 1) % 3].at;
    if (placed[i].at == placed[(i + 1) % 3].at) continue;
    asked_.push_back({{placed[i], placed[(i + 1) % 3]}, sides % 8 == 0});
    const Vec outward = unit(left_of(from - to)) * (float_step_at(from) + float_step_at(to));
    for (double part : {1.0 / 128, 127.0 / 128}) points_across_.push_back(mix(from, to, part) + outward);
  }
}

PlacedGlow GlowPlacer::finish(std::span<const Color> across, bool smooth) {
  const double half_pixel = perp_dot(canvas_.from_world.x, canvas_.from_world.y) > 0 ? 0.5 : -0.5;
  const Bounds guard = canvas_.area().grown(glow_guard);
  const auto add_strip = [&](const auto& one, const auto& other, std::vector<GlowTriangle>& out) {
    add_clipped({one[0], one[1], other[0]}, guard, 0, out);
    add_clipped({one[1], other[0], other[1]}, guard, 0, out);
  };
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    std::array on_wall = asked_[i].ends;
    const bool is_far = asked_[i].is_far;
    std::array off_wall = on_wall;
    const Vec inward = unit(left_of(on_wall[1].at - on_wall[0].at)) * (is_far ? -half_pixel : half_pixel);
    bool shows = false;
    for (std::size_t end = 0; end < 2; ++end) {
      off_wall[end] = {on_wall[end].at + inward, is_far ? across[2 * i + end] : on_wall[end].color};
      for (int c = 0; c < 3; ++c) {
        on_wall[end].color[c] = std::min(on_wall[end].color[c], across[2 * i + end][c]);
        shows = shows || off_wall[end].color[c] - on_wall[end].color[c] > 1.0F / 255;
      }
    }
    if (shows && smooth) add_strip(on_wall, off_wall, edges_);
    const Vec seam = inward * (2 * half_seam);
    const auto moved = [&](Vec by) {
      return std::array<GlowCorner, 2>{
          {{on_wall[0].at + by, on_wall[0].color}, {on_wall[1].at + by, on_wall[1].color}}};
    };
    if (on_wall[0].color + on_wall[1].color != Color(0)) add_strip(moved(seam), moved(seam * -1), floor_);
  }
  return {floor_, edges_};
}

}  // namespace sightline::detail::lighting
