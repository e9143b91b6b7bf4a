// Guesses which parts of a level are its walls.
//
// Editors have no standard mark for a wall, so each game has its own. The guess takes the surest evidence
// first: layers named for collision, then layers named for walls and platforms, then marks on single tiles
// and objects, and then ground that looks like a side view's. Each step sees what the earlier ones took, so
// that the picture of a wall is not taken beside its collision shape. Only if all of that finds nothing does
// it go by looks alone. Wherever a game could as well mean the opposite, it says so.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/import/guess/survey.hpp"

namespace sightline::detail {

/// Something that the user should know about the guess.
struct GuessRemark {
  TraitId trait = 0;   ///< What it is about.
  bool taken = false;  ///< Otherwise it was passed over.
  bool doubt = false;
  std::string why{};
};

/// Sets each piece's `guess` and each layer's `reason`. The layers go from the back to the front.
std::vector<GuessRemark> guess_walls(std::span<SurveyLayer> layers);

/// The layer, and why the guess took walls from it if it did, for the notes.
std::string describe_source(const SurveyLayer& layer, const WallChoice& choice);

/// For a level in which the guess found nothing: the flags that choose its likeliest walls, if it has
/// anything to choose.
std::string suggest_walls(std::span<const SurveyLayer> layers, const WallChoice& choice);

/// Makes a note of what was passed over, and a warning of each doubt, with the flag that settles it. What the
/// user has chosen already is left out.
void report_guess(std::span<const GuessRemark> remarks, const WallChoice& choice, Loader& loader);

}  // namespace sightline::detail
