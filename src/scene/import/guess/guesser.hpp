// What the steps of the guess share: questions about layers, and what has been taken so far.
#pragma once

#include <algorithm>
#include <set>
#include <tuple>

#include "scene/import/guess/wall_guess.hpp"

namespace sightline::detail::guessing {

/// A tile that rings a level and also covers more than this part of the inside may as well be a meadow as
/// rock.
inline constexpr double most_rock = 0.75;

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

inline bool marked_solid(const SurveyPiece& piece) { return piece.evidence.mark == PropertyMark::solid; }
inline bool marked_open(const SurveyPiece& piece) {
  return piece.evidence.mark != PropertyMark::none && !marked_solid(piece);
}
inline bool named_wall(const SurveyPiece& piece) { return piece.evidence.sense.is_wall(); }
inline bool is_guessed(const SurveyPiece& piece) { return piece.guess != Guess::no; }
inline bool is_bare_shape(const SurveyPiece& piece) { return !piece.drawn && !piece.evidence.named; }
inline bool is_grid(const SurveyLayer& layer) { return layer.kind <= LayerKind::values; }
inline bool is_full(const SurveyLayer& layer) {
  return layer.footprint.fill() == 1 && layer.footprint.count() > 16;
}
inline bool is_taken(const SurveyLayer& layer) {
  return std::any_of(layer.pieces.begin(), layer.pieces.end(), is_guessed);
}

/// A layer's own properties outrank its name, except that games also mark layers of coins and spikes as
/// things to collide with.
inline NameKind kind_of(const SurveyLayer& layer) {
  const NameKind named = layer.evidence.sense.kind;
  if (layer.evidence.mark == PropertyMark::none || named == NameKind::marker ||
      named == NameKind::see_through)
    return named;
  return layer.evidence.mark == PropertyMark::solid ? NameKind::collision : NameKind::denied;
}

/// Whether a grid would add more than a twentieth to these walls. Less is not worth a warning.
inline bool could_matter(const SurveyLayer& layer, const Footprint& walls) {
  const double outside = static_cast<double>(layer.footprint.count()) * (1 - layer.footprint.share_in(walls));
  return !is_grid(layer) || 20 * outside >= static_cast<double>(walls.count());
}

inline bool is_ceiling(const SurveyLayer& layer) {
  return layer.hint == NameHint::ceiling && is_grid(layer) && !layer.evidence.sense.is_other();
}

class WallGuesser {
 public:
  explicit WallGuesser(std::span<SurveyLayer> layers);
  std::vector<GuessRemark> run();

 private:
  // In wall_guess.cpp.
  template <class Filter>
  void weigh(Filter filter);
  void remark(TraitId trait, bool taken, bool doubt, std::string why);
  void pass(const SurveyLayer& layer, bool doubt, std::string why);
  void pass(const SurveyPiece& piece, bool doubt, std::string why);
  void doubt_taking(const SurveyLayer& layer, std::string why);
  void give_reason(SurveyLayer& layer, const char* reason);

  // In by_names.cpp.
  void take_layer(SurveyLayer& layer, const char* reason);
  void check_grid(SurveyLayer& layer);
  void take_collision(SurveyLayer& layer);
  void find_drawn_walls(SurveyLayer& layer);
  bool pass_if_art(SurveyLayer& layer);
  void take_walls(SurveyLayer& layer);
  void take_ground(SurveyLayer& layer);
  void take_ceiling(SurveyLayer& layer);
  void take_drawn_props(SurveyLayer& layer);

  // In by_marks.cpp.
  void take_marked(SurveyLayer& layer);
  void check_unmarked(SurveyLayer& layer);

  // In by_looks.cpp.
  template <class Test>
  bool attempt(const char* reason, bool only_one, Test test);
  void fall_back();
  bool found_little() const;
  void go_by_looks();
  bool is_floor_copy(const SurveyLayer& layer) const;
  bool take_ring(SurveyLayer& layer);
  void take_buildings();

  // In passed_over.cpp.
  bool has_loose_sprites(const SurveyLayer& layer) const;
  void list_the_rest();

  std::vector<SurveyLayer*> layers_;        ///< Those that have any pieces.
  Footprint things_;                        ///< Where the level's players, enemies and items are.
  Footprint collision_;                     ///< Of collision layers, and of bare shapes that are walls.
  std::vector<const SurveyLayer*> floors_;  ///< The visible tile layers that fill the level.
  bool under_ceiling_ = false;              ///< A ceiling lies along the top of the level, as in a side view.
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
  bool has_ledges_ = false;         ///< A grid named for ground or platforms, so the level is a side view.
  bool has_named_ = false;          ///< Any layer as a whole.
  bool has_marks_ = false;  ///< Tiles with marks or shapes of their own, or objects named for collision.
};

}  // namespace sightline::detail::guessing
