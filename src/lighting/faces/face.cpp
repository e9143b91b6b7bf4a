#include "lighting/faces/face.hpp"

namespace sightline::detail::lighting {
namespace {

/// A side's cover is `(pixels inside + overlap) * steepness`.
struct Ramp {
  double overlap;
  double steepness;
};
Ramp ramp_of(FacePiece::Join join) {
  if (join == FacePiece::Join::seam) return {0.25, 64};
  return join == FacePiece::Join::floor ? Ramp{1, 2} : Ramp{0.5, 1};
}

bool has_floor(const FacePiece& piece, double pixel) { return piece.clearance > (face_step + 1.5) * pixel; }

Interval read_range(const FacePiece& piece, double step) {
  // Light from the other side of a thin wall shows in the pixels that the wall cuts.
  const double clear = 1.4 * step;
  const Interval range{std::max(piece.start_inset * step, clear - piece.start_gap),
                       piece.length - std::max(piece.end_inset * step, clear - piece.end_gap)};
  return range.empty() ? Interval{piece.length / 2, piece.length / 2} : range;
}

}  // namespace

FaceSample sample(const FacePiece& piece, double depth, Vec point, double pixel) {
  double cover = has_floor(piece, pixel) ? 1 : 0;
  for (const FacePiece::Side& side : piece.sides) {
    const Ramp ramp = ramp_of(side.join);
    cover = std::min(cover, (dot(side.normal, point - side.through) / pixel + ramp.overlap) * ramp.steepness);
  }
  if (cover <= 0) return {0, point};
  const double along = dot(piece.along, point - piece.start);
  const double inward = std::max(0.0, perp_dot(piece.along, point - piece.start));
  const double distance = length({along - std::clamp(along, 0.0, piece.length), inward});
  const Interval range = read_range(piece, face_step * pixel);
  return {
      cover * smoothstep(saturate(1 - distance / depth)),
      piece.start + piece.along * std::clamp(along, range.low, range.high) + piece.out * (face_step * pixel)};
}

void place(const FacePiece& piece, double depth, const Canvas& canvas, std::vector<PlacedFace>& out) {
  if (!has_floor(piece, canvas.pixel)) return;
  const Vec inward = left_of(piece.along);
  const Affine to_canvas = Affine{piece.along, inward, {0, 0}, piece.start}.then(canvas.from_world);
  const Bounds whole = piece.extent.grown(canvas.pixel);
  const Bounds shown = to_canvas.inverse()(canvas.area());
  if (!whole.touches(shown)) return;
  const Bounds extent{clamp_between(whole.min, shown.min, shown.max),
                      clamp_between(whole.max, shown.min, shown.max)};

  PlacedFace placed{};
  placed.box = canvas.pixels_in(to_canvas(extent));
  if (placed.box.empty()) return;
  placed.quad = {to_canvas(extent.min), to_canvas(Vec{extent.max.x, extent.min.y}),
                 to_canvas(Vec{extent.min.x, extent.max.y}), to_canvas(extent.max)};
  for (std::size_t i = 0; i < piece.sides.size(); ++i) {
    const FacePiece::Side& side = piece.sides[i];
    const Ramp ramp = ramp_of(side.join);
    placed.sides[i] = canvas.plane(side.normal * (ramp.steepness / canvas.pixel),
                                   side.through - side.normal * (ramp.overlap * canvas.pixel), {0, 0});
  }
  placed.along = canvas.plane(piece.along * (1 / depth), piece.start, {0, 0});
  placed.inward = canvas.plane(inward * (1 / depth), piece.start, {0, 0});
  placed.length = static_cast<float>(piece.length / depth);
  const Interval range = read_range(piece, face_step * canvas.pixel);
  placed.first_read = static_cast<float>(range.low / depth);
  placed.last_read = static_cast<float>(range.high / depth);
  const Vec read = canvas.from_world(piece.start + piece.out * (face_step * canvas.pixel));
  const Vec step = canvas.from_world.vector(piece.along * depth);
  placed.read_x = static_cast<float>(read.x);
  placed.read_y = static_cast<float>(read.y);
  placed.read_step_x = static_cast<float>(step.x);
  placed.read_step_y = static_cast<float>(step.y);
  out.push_back(placed);
}

}  // namespace sightline::detail::lighting
