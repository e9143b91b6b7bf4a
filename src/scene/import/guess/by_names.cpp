// The steps that take whole layers, for their names or their own properties.
#include "scene/import/guess/guesser.hpp"
#include "scene/import/guess/looks.hpp"

namespace sightline::detail::guessing {

/// Takes a layer that is meant for walls, less what in it says otherwise.
void WallGuesser::take_layer(SurveyLayer& layer, const char* reason) {
  const bool objects = layer.kind == LayerKind::objects;
  // A game that marks this much of the layer goes by the marks.
  const bool by_marks = share_of(layer, marked_solid) >= 0.25;
  const bool some_named = share_of(layer, named_wall) > 0;
  const bool by_names = layer.kind == LayerKind::values ? some_named
                                                        : objects && kind_of(layer) != NameKind::collision &&
                                                              share_of(layer, named_wall) >= 0.25;
  const bool by_terrain = share_of(layer, [](const SurveyPiece& one) { return one.terrain.is_wall(); }) > 0;
  for (SurveyPiece& piece : layer.pieces) {
    const NameSense sense = piece.evidence.sense;
    if (marked_solid(piece) || (named_wall(piece) && !marked_open(piece))) {
      piece.guess = Guess::whole;
      continue;
    }
    if (piece.light) {
      if (piece.shaped) piece.guess = Guess::shapes;
    } else if (marked_open(piece)) {
      if (!by_marks || kind_of(layer) == NameKind::collision)
        pass(layer, true, "those parts of it whose properties say that they are not solid");
    } else if (sense.is_other() &&
               (!objects || sense.kind == NameKind::marker || sense.kind == NameKind::denied)) {
      pass(piece, (objects && !some_named) || sense.wall_word,
           "it is among walls, but is named like something else");
    } else if (by_marks) {
      if (piece.shaped) piece.guess = Guess::shapes;
      if (!piece.shaped) pass(layer, true, "those parts of it that are not marked solid like the rest");
    } else if (by_names && piece.evidence.named && sense.kind == NameKind::plain) {
      pass(piece, true, "it is among walls, but is not named like them");
    } else if (sense.kind == NameKind::ground && !objects && (by_names || layer.footprint.fill() > 0.95) &&
               !looks_like_ledges(layer.footprint, things_)) {
      pass(piece, true, "it looks like a floor");
    } else if (by_terrain && piece.terrain.kind == NameKind::ground) {
      pass(layer, true, "those tiles of it whose terrain is a floor");
    } else {
      piece.guess = Guess::whole;
    }
  }
  if (is_grid(layer)) check_grid(layer);
  give_reason(layer, by_marks ? "properties mark things in it solid" : reason);
  has_named_ |= is_taken(layer);
}

/// Looks for signs that not every tile of a layer that was taken whole is a wall.
void WallGuesser::check_grid(SurveyLayer& layer) {
  const bool all = std::all_of(layer.pieces.begin(), layer.pieces.end(), is_guessed);
  const double marked =
      share_of(layer, [](const SurveyPiece& one) { return one.shaped || marked_solid(one); });
  if (all && is_full(layer)) {
    // Where rock is commoner than floor, it also rings the level.
    const Ring ring = ring_of(layer);
    const SurveyPiece* rock = ring.pieces.size() == 1 ? &layer.pieces[ring.pieces[0]] : nullptr;
    if (rock != nullptr && ring.share_inside > most_rock) rock = nullptr;
    const auto fewer = [&](const SurveyPiece& a, const SurveyPiece& b) {
      return (&a == rock ? 0 : a.count) < (&b == rock ? 0 : b.count);
    };
    SurveyPiece& commonest = *std::max_element(layer.pieces.begin(), layer.pieces.end(), fewer);
    if (layer.pieces.size() > 1 && marked == 0) {
      commonest.guess = Guess::no;
      pass(commonest, true,
           "its layer has no empty cell, so the commonest tile within it was taken for the floor");
    }
    doubt_taking(layer, "it has no empty cell");
  } else if (all && marked < 1 && (marked >= 0.5 || share_of(layer, marked_solid) > 0)) {
    doubt_taking(layer,
                 "only some of its tiles have collision shapes or marks, and the rest fill their cells");
  } else if (layer.paint || layer.kind == LayerKind::values) {
    const auto unexplained = [](const SurveyPiece& one) {
      return is_guessed(one) && !one.shaped && !marked_solid(one) &&
             one.evidence.sense.kind == NameKind::plain;
    };
    if (layer.pieces.size() > 1 && std::any_of(layer.pieces.begin(), layer.pieces.end(), unexplained))
      doubt_taking(layer, "it has several kinds of cell, and some may not be solid");
  }
}

void WallGuesser::take_collision(SurveyLayer& layer) {
  take_layer(layer, layer.evidence.mark == PropertyMark::solid ? "a property marks the layer solid"
                                                               : "it is named for collision");
  if (!is_taken(layer)) return;
  if (has_collision_ && is_grid(layer) != collision_is_grid_)
    doubt_taking(layer, "the level has both tiles and objects for collision, and a game seldom uses both");
  collision_is_grid_ = is_grid(layer);
  has_collision_ = true;
  collision_.add(layer.footprint);
}

/// Bare shapes that are named like walls serve only for collision, as a collision layer does.
void WallGuesser::find_drawn_walls(SurveyLayer& layer) {
  const NameSense outer = layer.evidence.sense;
  if (layer.kind != LayerKind::objects ||
      (outer.is_other() && (outer.wall_word || outer.kind != NameKind::marker)))
    return;
  const auto drawn_wall = [&](const SurveyPiece& one) {
    return !one.drawn && !marked_open(one) &&
           (kind_of(layer) >= NameKind::ground ||
            one.evidence.sense.kind >= (outer.is_other() ? NameKind::wall : NameKind::ground) ||
            marked_solid(one));
  };
  if (share_of(layer, drawn_wall) == 0) return;
  has_drawn_ = true;
  collision_.add(layer.footprint);
}

/// Passes over a grid that is only the picture of walls which were taken already, and says whether it did.
bool WallGuesser::pass_if_art(SurveyLayer& layer) {
  const double covered = layer.footprint.share_in(collision_);
  // Beside other walls, tiles that fill most of the level are its scenery.
  const bool scenery = (has_collision_ || has_drawn_) && layer.footprint.fill() > 0.75;
  if (!is_grid(layer) || (covered < 0.5 && !scenery)) return false;
  take_marked(layer);
  if (!is_taken(layer))
    pass(layer, covered < 0.9 && could_matter(layer, collision_) && kind_of(layer) != NameKind::ground,
         "it looks like the picture of other walls");
  return true;
}

void WallGuesser::take_walls(SurveyLayer& layer) {
  if (pass_if_art(layer)) return;
  take_layer(layer, kind_of(layer) == NameKind::wall ? "it is named like walls"
                                                     : "it is named like a side view's walls");
  has_ledges_ |= kind_of(layer) == NameKind::platform && is_grid(layer) && is_taken(layer);
  has_walls_ |= kind_of(layer) == NameKind::wall && is_taken(layer);
  if (has_collision_ || (has_drawn_ && is_grid(layer)))
    doubt_taking(layer, "the level has other shapes for collision, so it may be only art");
}

void WallGuesser::take_ground(SurveyLayer& layer) {
  if (layer.kind == LayerKind::objects) {
    // Nobody draws a floor with bare shapes, except to stand on in a side view.
    if (share_of(layer, [](const SurveyPiece& one) { return !one.drawn || marked_solid(one); }) < 0.25) {
      take_marked(layer);
      if (!is_taken(layer)) pass(layer, !has_collision_, "it holds only sprites");
      return;
    }
    take_layer(layer, "it is named like a side view's walls");
    if (has_collision_) doubt_taking(layer, "the level has a layer for collision, which this is not");
    return;
  }
  if (is_floor_copy(layer)) {
    take_marked(layer);
    if (!is_taken(layer)) pass(layer, false, "it looks like a second layer of the floor");
    return;
  }
  const bool ledges = looks_like_ledges(layer.footprint, things_);
  const bool settled =
      has_collision_ || has_drawn_ || (has_walls_ && !looks_like_side_view(layer.footprint, things_));
  if (!ledges || settled) {
    take_marked(layer);
    if (is_taken(layer) || (ledges && pass_if_art(layer))) return;
    const bool sure = layer.footprint.fill() > 0.95 || (settled && !ledges);
    pass(layer, !sure, ledges ? "the level has other walls" : "it looks like a floor");
    return;
  }
  if (has_marks_ &&
      share_of(layer, [](const SurveyPiece& one) { return one.shaped || marked_solid(one); }) == 0) {
    pass(layer, true, "other layers have tiles that are marked solid, and it has none");
    return;
  }
  const bool sure =
      looks_like_side_view(layer.footprint, things_) && (under_ceiling_ || !has_walls_) && !has_ground_;
  take_layer(layer, "it is named like a side view's walls, and looks like them");
  if (!sure) doubt_taking(layer, "it may be a floor seen from above");
  has_ground_ = true;
  has_ledges_ = true;
}

/// Seen from above, a ceiling covers the rooms and blocks nothing. In a side view it is as solid as the
/// ground.
void WallGuesser::take_ceiling(SurveyLayer& layer) {
  if (!is_ceiling(layer) || is_taken(layer) || !has_ledges_ || has_collision_ || has_drawn_ || has_marks_ ||
      !looks_like_ledges(layer.footprint, things_))
    return;
  take_layer(layer, "it is named like a side view's ceiling");
}

/// A game that draws its ground or walls with bare shapes draws its pipes and crates the same way.
void WallGuesser::take_drawn_props(SurveyLayer& layer) {
  if (!has_drawn_ || has_collision_ || is_grid(layer) || is_taken(layer) ||
      share_of(layer, is_bare_shape) < 0.75)
    return;
  take_layer(layer, "it holds bare shapes named like something solid");
  doubt_taking(layer, "it is not named like walls");
}

}  // namespace sightline::detail::guessing
