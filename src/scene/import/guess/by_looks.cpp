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
           looks_like_walls(layer.footprint, things_, has_backdrop);
  };
  if (!attempt("it is an IntGrid that looks like walls", true, values))
    attempt("it looks like walls", true, tiles);
}

}  // namespace sightline::detail::guessing
