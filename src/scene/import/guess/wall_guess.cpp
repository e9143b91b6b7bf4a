#include "scene/import/guess/wall_guess.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "scene/import/guess/looks.hpp"

namespace sightline::detail {
namespace {

/// The part of a layer's cells or objects for which `test` holds.
template <class Test>
double share_of(const SurveyLayer& layer, Test test) {
  double part = 0;
  double whole = 0;
  for (const SurveyPiece& piece : layer.pieces) {
    whole += static_cast<double>(piece.count);
    if (test(piece)) part += static_cast<double>(piece.count);
  }
  return whole == 0 ? 0 : part / whole;
}

bool marked_solid(const SurveyPiece& piece) { return piece.evidence.mark == PropertyMark::solid; }
bool marked_open(const SurveyPiece& piece) {
  return piece.evidence.mark != PropertyMark::none && !marked_solid(piece);
}
bool named_wall(const SurveyPiece& piece) { return piece.evidence.sense.is_wall(); }
bool is_guessed(const SurveyPiece& piece) { return piece.guess != Guess::no; }
bool is_bare_shape(const SurveyPiece& piece) { return !piece.drawn && !piece.evidence.named; }
bool is_grid(const SurveyLayer& layer) { return layer.kind <= LayerKind::values; }
bool is_full(const SurveyLayer& layer) { return layer.footprint.fill() == 1 && layer.footprint.count() > 16; }
bool is_taken(const SurveyLayer& layer) {
  return std::any_of(layer.pieces.begin(), layer.pieces.end(), is_guessed);
}

/// A layer's own properties outrank its name, except that games also mark layers of coins and spikes as
/// things to collide with.
NameKind kind_of(const SurveyLayer& layer) {
  const NameKind named = layer.evidence.sense.kind;
  if (layer.evidence.mark == PropertyMark::none || named == NameKind::marker ||
      named == NameKind::see_through)
    return named;
  return layer.evidence.mark == PropertyMark::solid ? NameKind::collision : NameKind::denied;
}

class WallGuesser {
 public:
  explicit WallGuesser(std::span<SurveyLayer> layers) {
    for (SurveyLayer& layer : layers) {
      things_.add(layer.things);
      if (is_grid(layer) && kind_of(layer) == NameKind::marker && layer.footprint.fill() < 0.1)
        things_.add(layer.footprint);
      if (!layer.pieces.empty()) layers_.push_back(&layer);
    }
  }

  std::vector<GuessRemark> run() {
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

 private:
  template <class Filter>
  void weigh(Filter filter) {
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
    each(NameKind::prop, NameKind::prop, &WallGuesser::take_drawn_props);
  }

  void remark(TraitId trait, bool taken, bool doubt, std::string why) {
    if (remarked_.emplace(trait, taken, doubt).second)
      remarks_.push_back({trait, taken, doubt, std::move(why)});
  }
  void pass(const SurveyLayer& layer, bool doubt, std::string why) {
    remark(layer.trait(), false, doubt, std::move(why));
  }
  void pass(const SurveyPiece& piece, bool doubt, std::string why) {
    if (!piece.evidence.traits.empty()) remark(piece.evidence.traits[0], false, doubt, std::move(why));
  }
  void doubt_taking(const SurveyLayer& layer, std::string why) {
    if (is_taken(layer)) remark(layer.trait(), true, true, std::move(why));
  }
  void give_reason(SurveyLayer& layer, const char* reason) {
    if (!is_taken(layer)) return;
    layer.reason = reason;
    found_ = true;
  }

  /// Takes a layer that is meant for walls, less what in it says otherwise.
  void take_layer(SurveyLayer& layer, const char* reason) {
    const bool objects = layer.kind == LayerKind::objects;
    // A game that marks this much of the layer goes by the marks.
    const bool by_marks = share_of(layer, marked_solid) >= 0.25;
    const bool some_named = share_of(layer, named_wall) > 0;
    const bool by_names =
        layer.kind == LayerKind::values
            ? some_named
            : objects && kind_of(layer) != NameKind::collision && share_of(layer, named_wall) >= 0.25;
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
  void check_grid(SurveyLayer& layer) {
    const bool all = std::all_of(layer.pieces.begin(), layer.pieces.end(), is_guessed);
    const double marked =
        share_of(layer, [](const SurveyPiece& one) { return one.shaped || marked_solid(one); });
    if (all && is_full(layer)) {
      const auto fewer = [](const SurveyPiece& a, const SurveyPiece& b) { return a.count < b.count; };
      SurveyPiece& commonest = *std::max_element(layer.pieces.begin(), layer.pieces.end(), fewer);
      if (layer.pieces.size() > 1 && marked == 0) {
        commonest.guess = Guess::no;
        pass(commonest, true, "its layer has no empty cell, so the commonest tile was taken for the floor");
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

  void take_collision(SurveyLayer& layer) {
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
  void find_drawn_walls(SurveyLayer& layer) {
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
  bool pass_if_art(SurveyLayer& layer) {
    const double covered = layer.footprint.share_in(collision_);
    // Beside other walls, tiles that fill most of the level are its scenery.
    const bool scenery = (has_collision_ || has_drawn_) && layer.footprint.fill() > 0.75;
    if (!is_grid(layer) || (covered < 0.5 && !scenery)) return false;
    take_marked(layer);
    if (!is_taken(layer))
      pass(layer, covered < 0.9 && kind_of(layer) != NameKind::ground,
           "it looks like the picture of other walls");
    return true;
  }

  void take_walls(SurveyLayer& layer) {
    if (pass_if_art(layer)) return;
    take_layer(layer, kind_of(layer) == NameKind::wall ? "it is named like walls"
                                                       : "it is named like a side view's walls");
    has_walls_ |= kind_of(layer) == NameKind::wall && is_taken(layer);
    if (has_collision_ || (has_drawn_ && is_grid(layer)))
      doubt_taking(layer, "the level has other shapes for collision, so it may be only art");
  }

  /// Takes what carries a mark of its own in a layer that is not meant for walls.
  void take_marked(SurveyLayer& layer) {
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
  void check_unmarked(SurveyLayer& layer) {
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

  void take_ground(SurveyLayer& layer) {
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
    const bool sure = looks_like_side_view(layer.footprint, things_) && !has_walls_ && !has_ground_;
    take_layer(layer, "it is named like a side view's walls, and looks like them");
    if (!sure) doubt_taking(layer, "it may be a floor seen from above");
    has_ground_ = true;
  }

  /// A game that draws its ground or walls with bare shapes draws its pipes and crates the same way.
  void take_drawn_props(SurveyLayer& layer) {
    if (!has_drawn_ || has_collision_ || is_grid(layer) || is_taken(layer) ||
        share_of(layer, is_bare_shape) < 0.75)
      return;
    take_layer(layer, "it holds bare shapes named like something solid");
    doubt_taking(layer, "it is not named like walls");
  }

  /// Takes each layer that passes the test, or only the first, and says whether that gave any walls.
  template <class Test>
  bool attempt(const char* reason, bool only_one, Test test) {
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
  void fall_back() {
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
  bool found_little() const {
    return !has_collision_ && !has_marks_ && !has_walls_ &&
           std::all_of(layers_.begin(), layers_.end(), [](const SurveyLayer* layer) {
             return !is_taken(*layer) || (is_grid(*layer) && layer->footprint.fill() < 0.05);
           });
  }

  void go_by_looks() {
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
             looks_like_walls(layer.footprint, things_, has_backdrop);
    };
    if (!attempt("it is an IntGrid that looks like walls", true, values))
      attempt("it looks like walls", true, tiles);
  }

  /// Nameless sprites are scenery, such as trees and houses. Unless collision is drawn over them, the game
  /// may collide with the sprites themselves.
  bool has_loose_sprites(const SurveyLayer& layer) const {
    const auto scenery = [](const SurveyPiece& one) { return one.drawn && !one.evidence.named; };
    return layer.kind == LayerKind::objects && !layer.hidden && share_of(layer, scenery) >= 0.75 &&
           layer.things.share_in(collision_) < 0.75;
  }

  /// Names what was not taken, but could be walls too.
  void list_the_rest() {
    // A level that has shapes or marks just for collision has no reason to keep other walls without them.
    const bool settled = has_collision_ || has_marks_;
    for (const SurveyLayer* layer : layers_) {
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
        pass(*layer, !settled && !art, why);
      } else if (kind == NameKind::prop) {
        pass(*layer, !settled && !art, "it is named like something solid");
      } else if (kind == NameKind::plain && !art && has_loose_sprites(*layer)) {
        pass(*layer, true, "its sprites stand clear of the walls, and may be solid too");
      } else if (kind == NameKind::plain && !settled && !art) {
        const bool could =
            is_grid(*layer) ? layer->footprint.fill() < 0.75 : share_of(*layer, is_bare_shape) >= 0.5;
        if (could) pass(*layer, true, "nothing says whether it is solid");
      }
    }
  }

  std::vector<SurveyLayer*> layers_;  ///< Those that have any pieces.
  Footprint things_;                  ///< Where the level's players, enemies and items are.
  Footprint collision_;               ///< Of collision layers, and of bare shapes that are walls.
  std::vector<GuessRemark> remarks_;
  std::set<std::tuple<TraitId, bool, bool>> remarked_;

  // What has been taken so far.
  bool found_ = false;              ///< Anything.
  bool has_values_ = false;         ///< Values of an IntGrid.
  bool has_collision_ = false;      ///< A layer named for collision.
  bool collision_is_grid_ = false;  ///< The last of those is a grid.
  bool has_drawn_ = false;          ///< Bare shapes.
  bool has_walls_ = false;          ///< A layer named for walls.
  bool has_ground_ = false;         ///< A grid named for ground.
  bool has_named_ = false;          ///< Any layer as a whole.
  bool has_marks_ = false;  ///< Tiles with marks or shapes of their own, or objects named for collision.
};

}  // namespace

std::vector<GuessRemark> guess_walls(std::span<SurveyLayer> layers) { return WallGuesser(layers).run(); }

}  // namespace sightline::detail
