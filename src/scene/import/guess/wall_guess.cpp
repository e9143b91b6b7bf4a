// The order of the steps, and the remarks that they leave.
#include "scene/import/guess/guesser.hpp"

namespace sightline::detail {
namespace guessing {

WallGuesser::WallGuesser(std::span<SurveyLayer> layers) {
  for (SurveyLayer& layer : layers) {
    things_.add(layer.things);
    if (is_grid(layer) && kind_of(layer) == NameKind::marker && layer.footprint.fill() < 0.1)
      things_.add(layer.footprint);
    if (layer.kind == LayerKind::tiles && !layer.hidden && is_full(layer)) floors_.push_back(&layer);
    under_ceiling_ |=
        is_ceiling(layer) && layer.footprint.count() > 0 && layer.footprint.share_below() < 0.25;
    if (!layer.pieces.empty()) layers_.push_back(&layer);
  }
}

std::vector<GuessRemark> WallGuesser::run() {
  // An LDtk project keeps its walls in IntGrids if anywhere. Its tile layers are then their art.
  weigh([](const SurveyLayer& layer) { return layer.kind == LayerKind::values; });
  has_values_ = found_;
  weigh([&](const SurveyLayer& layer) {
    return layer.kind == LayerKind::objects || (layer.kind == LayerKind::tiles && !has_values_);
  });
  if (!found_) fall_back();
  if (found_little()) go_by_looks();
  if (found_) list_the_rest();
  return std::move(remarks_);
}

template <class Filter>
void WallGuesser::weigh(Filter filter) {
  const auto each = [&](NameKind least, NameKind most, void (WallGuesser::*step)(SurveyLayer&)) {
    for (SurveyLayer* layer : layers_) {
      if (filter(*layer) && kind_of(*layer) >= least && kind_of(*layer) <= most) (this->*step)(*layer);
    }
  };
  each(NameKind::collision, NameKind::collision, &WallGuesser::take_collision);
  each(NameKind::plain, NameKind::collision, &WallGuesser::find_drawn_walls);
  each(NameKind::platform, NameKind::wall, &WallGuesser::take_walls);
  each(NameKind::plain, NameKind::prop, &WallGuesser::take_marked);
  each(NameKind::ground, NameKind::ground, &WallGuesser::take_ground);
  each(NameKind::plain, NameKind::prop, &WallGuesser::take_ceiling);
  each(NameKind::prop, NameKind::prop, &WallGuesser::take_drawn_props);
}

void WallGuesser::remark(TraitId trait, bool taken, bool doubt, std::string why) {
  if (remarked_.emplace(trait, taken, doubt).second)
    remarks_.push_back({trait, taken, doubt, std::move(why)});
}

void WallGuesser::pass(const SurveyLayer& layer, bool doubt, std::string why) {
  remark(layer.trait(), false, doubt, std::move(why));
}

void WallGuesser::pass(const SurveyPiece& piece, bool doubt, std::string why) {
  if (!piece.evidence.traits.empty()) remark(piece.evidence.traits[0], false, doubt, std::move(why));
}

void WallGuesser::doubt_taking(const SurveyLayer& layer, std::string why) {
  if (is_taken(layer)) remark(layer.trait(), true, true, std::move(why));
}

void WallGuesser::give_reason(SurveyLayer& layer, const char* reason) {
  if (!is_taken(layer)) return;
  layer.reason = reason;
  found_ = true;
}

}  // namespace guessing

std::vector<GuessRemark> guess_walls(std::span<SurveyLayer> layers) {
  return guessing::WallGuesser(layers).run();
}

}  // namespace sightline::detail
