#include "scene/import/guess/looks.hpp"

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

}  // namespace sightline::detail
