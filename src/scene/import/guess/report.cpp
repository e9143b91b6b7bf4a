// Puts the guess into words.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "scene/import/guess/looks.hpp"
#include "scene/import/guess/wall_guess.hpp"

namespace sightline::detail {

std::string describe_source(const SurveyLayer& layer, const WallChoice& choice) {
  const bool guessed = choice.uses_guess() && !layer.reason.empty() && !choice.is_named(layer.trait());
  return choice.trait(layer.trait()).label + (guessed ? ", as " + layer.reason : "");
}

std::string suggest_walls(std::span<const SurveyLayer> layers, const WallChoice& choice) {
  // Best is a layer whose name does not rule it out, then one with gaps, then one with straight runs.
  const auto rank = [](const SurveyLayer& layer) {
    const bool gaps = layer.footprint.fill() < 0.95;
    const bool usable = !layer.pieces.empty() && (gaps || layer.pieces.size() > 1);
    const bool fit = !layer.evidence.sense.is_other() && layer.hint != NameHint::flat;
    const double in_runs = layer.footprint.share_in_runs() * static_cast<double>(layer.footprint.count());
    return std::tuple(usable, fit, gaps && in_runs >= 6, !ring_of(layer).pieces.empty(), gaps, in_runs);
  };
  const SurveyLayer* best = nullptr;
  std::tuple<bool, bool, bool, bool, bool, double> best_rank;
  for (const SurveyLayer& layer : layers) {
    if (const auto own = rank(layer); std::get<0>(own) && own > best_rank) {
      best = &layer;
      best_rank = own;
    }
  }
  if (best == nullptr) return {};
  std::string whole = walls_flag(choice.trait(best->trait()).selector);
  if (best->kind > LayerKind::values || best->footprint.fill() < 0.95) return whole;

  // A full layer holds its own floor. Its walls are the tile that rings it, or else all but its commonest.
  const auto selector_of = [&](const SurveyPiece& piece) {
    const Traits& traits = piece.evidence.traits;
    const auto tile = std::find_if(traits.begin(), traits.end(),
                                   [&](TraitId id) { return choice.trait(id).kind == TraitKind::tile; });
    return choice.trait(tile != traits.end() ? *tile : traits.front()).selector;
  };
  if (const Ring ring = ring_of(*best); ring.pieces.size() == 1 && ring.share_inside < 0.9)
    return walls_flag(selector_of(best->pieces[ring.pieces[0]]));
  const auto fewer = [](const SurveyPiece& a, const SurveyPiece& b) { return a.count < b.count; };
  return whole + " " +
         walls_flag("not:" + selector_of(*std::max_element(best->pieces.begin(), best->pieces.end(), fewer)));
}

void report_guess(std::span<const GuessRemark> remarks, const WallChoice& choice, Loader& loader) {
  if (!choice.uses_guess()) return;
  // Remarks that differ only in what they are about share a line.
  std::map<std::tuple<bool, bool, std::string>, std::set<TraitId>> groups;
  for (const GuessRemark& remark : remarks) {
    if (!choice.is_named(remark.trait))
      groups[{remark.doubt, !remark.taken, remark.why}].insert(remark.trait);
  }
  for (const auto& [key, traits] : groups) {
    const auto& [doubt, passed, why] = key;
    std::vector<std::string> labels;
    for (TraitId trait : traits) labels.push_back(choice.trait(trait).label);
    const std::string& selector = choice.trait(*traits.begin()).selector;
    std::string line = (passed ? "passed over " : "took ") + listed(labels) + ": " + why + ". ";
    line += passed ? "--walls auto " + walls_flag(selector) + " takes "
                   : walls_flag("not:" + selector) + " leaves out ";
    line += traits.size() == 1 ? "all of it" : "the first";
    if (doubt) {
      loader.warn_of_file("in doubt about the walls: " + line);
    } else {
      loader.note(line);
    }
  }
}

}  // namespace sightline::detail
