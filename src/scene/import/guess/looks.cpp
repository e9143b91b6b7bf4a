#include "scene/import/guess/looks.hpp"

#include <algorithm>

namespace sightline::detail {
namespace {

bool is_mostly_straight(const Footprint& layer) {
  return layer.count() >= 10 && layer.share_in_runs() >= 0.75;
}

}  // namespace

bool looks_like_ledges(const Footprint& layer, const Footprint& things) {
  if (layer.fill() > 0.95) return false;
  return things.count() >= 2 ? things.share_in(layer) < 0.5 : layer.fill() < 0.75;
}

bool looks_like_side_view(const Footprint& layer, const Footprint& things) {
  return is_mostly_straight(layer) && looks_like_ledges(layer, things) && layer.share_below() >= 0.6;
}

bool looks_like_walls(const Footprint& layer, const Footprint& things, bool before_backdrop) {
  const bool encloses =
      layer.count() >= 16 && layer.share_of_rim() >= 0.9 && looks_like_ledges(layer, things);
  const bool avoided = is_mostly_straight(layer) && things.count() >= 2 && things.share_in(layer) < 0.2;
  const bool in_front = before_backdrop && is_mostly_straight(layer) && looks_like_ledges(layer, things);
  return encloses || avoided || in_front || looks_like_side_view(layer, things);
}

bool looks_like_buildings(const Footprint& layer, const Footprint& floor, const Footprint& things) {
  const bool solid = layer.count() >= 6 && std::max(layer.share_in_blocks(), layer.share_in_runs()) >= 0.6;
  const bool on_floor = layer.share_in(floor) >= 0.9 && floor.share_in(layer) <= 0.6;
  return solid && on_floor && (things.count() < 2 || things.share_in(layer) < 0.5);
}

Ring ring_of(const SurveyLayer& layer) {
  double rim = 0;
  double inside = 0;
  for (const SurveyPiece& piece : layer.pieces) {
    rim += static_cast<double>(piece.on_rim);
    inside += static_cast<double>(piece.count - piece.on_rim);
  }
  if (layer.footprint.fill() < 0.95 || rim < 16 || inside == 0) return {};
  Ring ring;
  double share_of_rim = 0;
  double commonest = 0;
  for (std::size_t i = 0; i < layer.pieces.size(); ++i) {
    const SurveyPiece& piece = layer.pieces[i];
    const double of_rim = static_cast<double>(piece.on_rim) / rim;
    const double of_inside = static_cast<double>(piece.count - piece.on_rim) / inside;
    if (of_rim <= of_inside) continue;
    ring.pieces.push_back(i);
    ring.share_inside += of_inside;
    share_of_rim += of_rim;
    commonest = std::max(commonest, of_rim);
  }
  // A picture that is cut into tiles has tiles of its own along the rim too, but none of them repeats.
  return share_of_rim >= 0.85 && commonest >= 0.1 ? ring : Ring();
}

}  // namespace sightline::detail
