// The steps for a level in which nothing says surely what is solid.
#include "scene/import/guess/guesser.hpp"
#include "scene/import/guess/looks.hpp"

namespace sightline::detail::guessing {

/// Takes each layer that passes the test, or only the first, and says whether that gave any walls.
template <class Test>
bool WallGuesser::attempt(const char* reason, bool only_one, Test test) {
  bool any = false;
  for (SurveyLayer* layer : layers_) {
    if ((only_one && any) || is_taken(*layer) || !test(*layer)) continue;
    take_layer(*layer, reason);
    doubt_taking(*layer, "nothing says that it is solid");
    any |= is_taken(*layer);
  }
  return any;
}

/// With no sure evidence, tries the weaker kinds, from the likeliest down.
void WallGuesser::fall_back() {
  const auto picture = [](const SurveyLayer& layer) {
    return layer.kind == LayerKind::image && kind_of(layer) >= NameKind::wall;
  };
  const auto shapes = [](const SurveyLayer& layer) {
    return layer.kind == LayerKind::objects &&
           (kind_of(layer) == NameKind::plain || kind_of(layer) == NameKind::prop) &&
           layer.pieces.size() >= 3 && share_of(layer, is_bare_shape) >= 0.75;
  };
  const auto props = [](const SurveyLayer& layer) {
    return is_grid(layer) && kind_of(layer) == NameKind::prop && layer.footprint.fill() <= 0.95;
  };
  if (!attempt("it is named like walls", false, picture) && !attempt("it holds bare shapes", false, shapes))
    attempt("it is named like something solid", false, props);
}

/// A few crates or platforms are not all the walls of a level.
bool WallGuesser::found_little() const {
  return !has_collision_ && !has_marks_ && !has_walls_ &&
         std::all_of(layers_.begin(), layers_.end(), [](const SurveyLayer* layer) {
           return !is_taken(*layer) || (is_grid(*layer) && layer->footprint.fill() < 0.05);
         });
}

void WallGuesser::go_by_looks() {
  // The layer that has the most is the likeliest.
  std::stable_sort(layers_.begin(), layers_.end(), [](const SurveyLayer* a, const SurveyLayer* b) {
    return a->footprint.count() > b->footprint.count();
  });
  const auto values = [](const SurveyLayer& layer) {
    return layer.kind == LayerKind::values && kind_of(layer) == NameKind::plain &&
           layer.footprint.share_in_runs() >= 0.5;
  };
  const bool has_backdrop = std::any_of(layers_.begin(), layers_.end(), [](const SurveyLayer* layer) {
    return kind_of(*layer) == NameKind::backdrop;
  });
  const auto tiles = [&](const SurveyLayer& layer) {
    return layer.kind == LayerKind::tiles && kind_of(layer) == NameKind::plain && !has_values_ &&
           !is_floor_copy(layer) && looks_like_walls(layer.footprint, things_, has_backdrop);
  };
  if (attempt("it is an IntGrid that looks like walls", true, values) ||
      attempt("it looks like walls", true, tiles))
    return;
  for (SurveyLayer* layer : layers_) {
    if (take_ring(*layer)) return;
  }
  if (!found_) take_buildings();
}

/// Whether the layer lies over a full floor and is named like it. The floor shows that the level is seen from
/// above. A layer that is shown may still be a side view's ledges, unless the level has other walls.
bool WallGuesser::is_floor_copy(const SurveyLayer& layer) const {
  if (layer.kind != LayerKind::tiles || !(layer.hidden || has_walls_)) return false;
  return std::any_of(floors_.begin(), floors_.end(), [&](const SurveyLayer* floor) {
    const bool namesake = !layer.stem.empty() && layer.stem == floor->stem;
    const bool both_ground = kind_of(layer) == NameKind::ground && kind_of(*floor) == NameKind::ground;
    return floor != &layer && (namesake || (both_ground && layer.hidden));
  });
}

/// A level that is drawn in one full layer has its walls among its floor. Takes the tiles that ring such a
/// layer, wherever they are, and says whether there were any.
bool WallGuesser::take_ring(SurveyLayer& layer) {
  const NameKind kind = kind_of(layer);
  const bool unnamed = kind == NameKind::plain && layer.hint != NameHint::flat;
  const bool floor = kind == NameKind::plain || kind == NameKind::ground;
  if (layer.kind != LayerKind::tiles || layer.hidden || has_values_ || is_taken(layer) ||
      !(unnamed || (floor && !found_)))
    return false;
  const Ring ring = ring_of(layer);
  if (ring.share_inside > (unnamed ? most_rock : 0.5)) return false;
  for (const std::size_t index : ring.pieces) {
    SurveyPiece& piece = layer.pieces[index];
    if (!marked_open(piece) && !piece.evidence.sense.is_other()) piece.guess = Guess::whole;
  }
  if (!is_taken(layer)) return false;
  std::erase_if(remarks_, [&](const GuessRemark& one) { return one.trait == layer.trait(); });
  give_reason(layer, "some of its tiles ring the map");
  doubt_taking(layer, "nothing says that the tiles which ring the map are solid");
  return true;
}

/// In a view from above, takes the layers that stand on the floor and whose names lean to something solid.
/// With no such name it takes the one with the most kinds of tile, since buildings need more than paths do.
void WallGuesser::take_buildings() {
  const auto stands = [&](const SurveyLayer& layer) {
    const auto under = [&](const SurveyLayer* floor) {
      return floor->kind == LayerKind::tiles && floor->footprint.fill() >= 0.5 &&
             looks_like_buildings(layer.footprint, floor->footprint, things_);
    };
    // The layers are sorted by size, so a floor is among the first.
    const auto end = layers_.begin() + std::min<std::ptrdiff_t>(std::ssize(layers_), 8);
    return layer.kind == LayerKind::tiles && kind_of(layer) == NameKind::plain &&
           (layer.hint == NameHint::none || layer.hint == NameHint::standing) && !is_floor_copy(layer) &&
           std::any_of(layers_.begin(), end, under);
  };
  const char* reason = "it looks like buildings on a floor";
  if (attempt(reason, false,
              [&](const SurveyLayer& layer) { return layer.hint == NameHint::standing && stands(layer); }))
    return;
  const SurveyLayer* best = nullptr;
  for (const SurveyLayer* layer : layers_) {
    if ((best == nullptr || layer->pieces.size() > best->pieces.size()) && stands(*layer)) best = layer;
  }
  attempt(reason, true, [&](const SurveyLayer& layer) { return &layer == best; });
}

}  // namespace sightline::detail::guessing
