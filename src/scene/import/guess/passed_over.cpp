// The last step: it names what was not taken, but could be walls too.
#include "scene/import/guess/guesser.hpp"

namespace sightline::detail::guessing {

/// Nameless sprites are scenery, such as trees and houses. Unless collision is drawn over them, the game
/// may collide with the sprites themselves.
bool WallGuesser::has_loose_sprites(const SurveyLayer& layer) const {
  const auto scenery = [](const SurveyPiece& one) { return one.drawn && !one.evidence.named; };
  return layer.kind == LayerKind::objects && !layer.hidden && share_of(layer, scenery) >= 0.75 &&
         layer.things.share_in(collision_) < 0.75;
}

/// Names what was not taken, but could be walls too.
void WallGuesser::list_the_rest() {
  // A level that has shapes or marks just for collision has no reason to keep other walls without them.
  const bool settled = has_collision_ || has_marks_;
  Footprint walls;
  for (const SurveyLayer* layer : layers_) {
    if (is_grid(*layer) && std::all_of(layer->pieces.begin(), layer->pieces.end(), is_guessed))
      walls.add(layer->footprint);
  }
  for (const SurveyLayer* layer : layers_) {
    const bool matters = could_matter(*layer, walls);
    const NameKind kind = kind_of(*layer);
    const bool art =
        layer->kind == LayerKind::image || (layer->kind == LayerKind::tiles && (has_values_ || has_drawn_));
    for (const SurveyPiece& piece : layer->pieces) {
      if (!is_guessed(piece) && !is_grid(*layer) && piece.evidence.sense.kind >= NameKind::prop &&
          !layer->evidence.sense.is_other() && !marked_open(piece)) {
        pass(piece, !settled, "it is named like something solid");
      }
    }
    if (is_taken(*layer) || remarked_.contains({layer->trait(), false, false}) ||
        remarked_.contains({layer->trait(), false, true})) {
      continue;
    }
    if (layer->evidence.mark == PropertyMark::solid) {
      pass(*layer, true, "it is marked like a wall, but is named like something else");
    } else if (layer->evidence.sense.wall_word) {
      const char* why = kind == NameKind::backdrop   ? "it is named like a backdrop"
                        : kind == NameKind::ornament ? "it is named like an ornament"
                        : art                        ? "it looks like the picture of other walls"
                                                     : "it is named or marked like something else";
      pass(*layer, !settled && !art && matters, why);
    } else if (kind == NameKind::prop) {
      pass(*layer, !settled && !art && matters, "it is named like something solid");
    } else if (kind == NameKind::plain && !art && has_loose_sprites(*layer)) {
      pass(*layer, true, "its sprites stand clear of the walls, and may be solid too");
    } else if (kind == NameKind::plain && !settled && !art) {
      const bool could =
          is_grid(*layer) ? layer->footprint.fill() < 0.75 : share_of(*layer, is_bare_shape) >= 0.5;
      if (could && is_floor_copy(*layer)) {
        pass(*layer, false, "it looks like a second layer of the floor");
      } else if (could && layer->hint == NameHint::flat) {
        pass(*layer, false, "it is named like something flat");
      } else if (could) {
        pass(*layer, matters, "nothing says whether it is solid");
      }
    }
  }
}

}  // namespace sightline::detail::guessing
