// The step that takes single tiles and objects, for marks of their own.
#include "scene/import/guess/guesser.hpp"
#include "scene/import/guess/looks.hpp"

namespace sightline::detail::guessing {

/// Takes what carries a mark of its own in a layer that is not meant for walls.
void WallGuesser::take_marked(SurveyLayer& layer) {
  const NameKind kind = kind_of(layer);
  const bool grid = is_grid(layer);
  const auto walkable = [](const SurveyPiece& one) { return one.evidence.mark == PropertyMark::walkable; };
  const bool by_walking = layer.kind == LayerKind::tiles && share_of(layer, walkable) >= 0.1 &&
                          share_of(layer, marked_solid) == 0;
  const bool unfit = kind == NameKind::denied || (kind == NameKind::marker && (grid || found_)) ||
                     (kind == NameKind::backdrop && has_named_) ||
                     (kind == NameKind::ornament && has_collision_);
  const bool side_view_values = layer.kind == LayerKind::values && kind == NameKind::plain && !has_named_ &&
                                looks_like_ledges(layer.footprint, things_);
  const char* reason = "";
  for (SurveyPiece& piece : layer.pieces) {
    const NameSense sense = piece.evidence.sense;
    const bool named = sense.is_wall() || (sense.kind >= NameKind::ground && !piece.drawn && !grid) ||
                       (sense.kind == NameKind::platform && grid) ||
                       (sense.kind >= NameKind::prop && side_view_values);
    const char* why = nullptr;
    if (marked_open(piece)) continue;
    if (marked_solid(piece)) {
      why = "properties mark things in it solid";
    } else if (named && piece.drawn && !grid &&
               (has_values_ || (has_collision_ && !piece.wall_class && !piece.shaped))) {
      pass(piece, true, "it is named like a wall, but is not among the level's other walls");
    } else if (named) {
      why = "things in it are named like walls";
    } else if (piece.shaped) {
      why = "tiles in it have collision shapes";
    } else if (piece.terrain.is_wall() && !has_collision_ && !has_drawn_ && !layer.hidden) {
      if (has_walls_) pass(layer, true, "a terrain in it is named like walls, but so is another layer");
      if (!has_walls_) why = "a terrain in it is named like walls";
    } else if (by_walking) {
      why = "only some tiles in it are marked walkable";
    }
    if (why == nullptr) continue;
    // Walls and spawn points often share a layer that is named for the spawn points.
    if (unfit && !(kind == NameKind::marker && !piece.drawn && !grid && sense.is_wall() &&
                   !layer.evidence.sense.wall_word)) {
      pass(layer, true, "parts of it are marked like walls, but it is named like something else");
      continue;
    }
    piece.guess = piece.shaped ? Guess::shapes : Guess::whole;
    reason = why;
    if (grid && named && sense.kind < NameKind::platform && !looks_like_side_view(layer.footprint, things_))
      remark(piece.evidence.traits[0], true, true, "it may be a floor seen from above");
    if (sense.kind == NameKind::marker)
      remark(piece.evidence.traits[0], true, true,
             "it is marked like a wall, but is named like something else");
  }
  if (grid && is_full(layer) &&
      share_of(layer, [](const SurveyPiece& one) { return one.guess == Guess::whole; }) == 1) {
    for (SurveyPiece& piece : layer.pieces) piece.guess = Guess::no;
    pass(layer, true, "its tiles are marked like walls, but would fill the level");
  }
  give_reason(layer, reason);
  if (!is_taken(layer)) return;
  has_marks_ |= grid || share_of(layer, [](const SurveyPiece& one) {
                          return one.evidence.sense.kind == NameKind::collision;
                        }) > 0.5;
  if (by_walking) doubt_taking(layer, "its tiles were taken unless they are marked walkable");
  if (layer.evidence.sense.is_other()) doubt_taking(layer, "it is named like something else");
  if (has_collision_) doubt_taking(layer, "the level has a layer for collision, which this is not");
  check_unmarked(layer);
}

/// A layer in which only some things are marked need not be empty elsewhere.
void WallGuesser::check_unmarked(SurveyLayer& layer) {
  const auto unexplained = [](const SurveyPiece& one) {
    return !is_guessed(one) && !marked_open(one) && !one.evidence.sense.is_other() &&
           one.terrain.kind == NameKind::plain;
  };
  if (layer.kind == LayerKind::tiles && !layer.evidence.sense.is_other() &&
      share_of(layer, unexplained) > 0.5 && looks_like_ledges(layer.footprint, things_)) {
    const bool slopes =
        share_of(layer, [](const SurveyPiece& one) { return one.guess == Guess::whole; }) == 0;
    if (slopes && !has_named_ && looks_like_side_view(layer.footprint, things_)) {
      take_layer(layer, "it looks like a side view's walls");
      doubt_taking(layer, "only some of its tiles have collision shapes, and the rest fill their cells");
    } else {
      pass(layer, true, "those tiles of it that have no collision shape or mark");
    }
  }
  for (const SurveyPiece& piece : layer.pieces) {
    if (layer.kind == LayerKind::values && unexplained(piece))
      pass(piece, true, "it is among walls, but is not named like them");
  }
}

}  // namespace sightline::detail::guessing
