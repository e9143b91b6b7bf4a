// Puts the guess into words.
#include <map>
#include <set>
#include <tuple>

#include "scene/import/guess/wall_guess.hpp"

namespace sightline::detail {

std::string describe_source(const SurveyLayer& layer, const WallChoice& choice) {
  const bool guessed = choice.uses_guess() && !layer.reason.empty() && !choice.is_named(layer.trait());
  return choice.trait(layer.trait()).label + (guessed ? ", as " + layer.reason : "");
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
