#include "scene/import/wall_choice.hpp"

#include <algorithm>

namespace sightline::detail {

TraitId WallChoice::offer(Trait trait) {
  const auto [known, fresh] =
      known_.try_emplace({trait.label, trait.selector}, static_cast<TraitId>(entries_.size()));
  if (!fresh) return known->second;
  if (!loader_.options().walls.empty()) {
    trait.forms.push_back(trait.selector);
    for (const std::string& name : trait.names) names_.emplace(lower_case(trimmed(name)), known->second);
    for (const std::string& form : trait.forms) forms_.emplace(lower_case(trimmed(form)), known->second);
  }
  entries_.push_back({{trait.kind, std::move(trait.label), std::move(trait.selector), {}, {}, trait.listed}});
  return known->second;
}

TraitId WallChoice::offer(TraitKind kind, std::string_view noun, std::string_view prefix,
                          std::string_view name) {
  Trait trait{kind, std::string(noun) + " " + in_quotes(name), std::string(prefix).append(":").append(name)};
  if (!name.empty()) trait.names.emplace_back(name);
  return offer(std::move(trait));
}

void WallChoice::list(std::span<const TraitId> traits) {
  for (TraitId trait : traits) entries_[trait].wanted = true;
}

void WallChoice::illustrate(TraitId trait, const Sprite& sprite) {
  entries_[trait].picture = sprite.picture;
  entries_[trait].source = sprite.source;
}

std::vector<TraitId> WallChoice::matches(const std::string& selector) const {
  std::vector<TraitId> found;
  for (const auto* table : {&names_, &forms_}) {
    const auto [first, end] = table->equal_range(selector);
    for (auto match = first; match != end; ++match) found.push_back(match->second);
    if (!found.empty()) return found;
  }

  // A range of numbers, as in "tile:3-9".
  const std::string prefix = selector.substr(0, selector.rfind(':') + 1);
  const std::string_view range = std::string_view(selector).substr(prefix.size());
  const std::size_t dash = range.find('-');
  if (prefix.empty() || dash == std::string_view::npos) return found;
  const std::optional<double> least = parse_number(range.substr(0, dash));
  const std::optional<double> most = parse_number(range.substr(dash + 1));
  if (!least || !most) return found;
  for (auto form = forms_.lower_bound(prefix); form != forms_.end() && form->first.starts_with(prefix);
       ++form) {
    const std::optional<double> number = parse_number(std::string_view(form->first).substr(prefix.size()));
    if (number && *number >= *least && *number <= *most) found.push_back(form->second);
  }
  return found;
}

void WallChoice::settle() {
  std::size_t rank = 1;
  bool only_exclusions = true;
  for (const std::string& given : loader_.options().walls) {
    ++rank;
    std::string selector = lower_case(trimmed(given));
    Blocking blocking = Blocking::yes;
    std::vector<TraitId> found = matches(selector);
    const bool excludes = found.empty() && selector.starts_with("not:");
    only_exclusions &= excludes;
    if (found.empty() && (selector == "auto" || selector == "none")) {
      guess_rank_ = selector == "auto" ? rank : 0;
      if (selector == "none") none_rank_ = rank;
      wants_none_ = selector == "none";
      continue;
    }
    if (excludes || (found.empty() && selector.starts_with("alpha:"))) {
      blocking = excludes ? Blocking::no : Blocking::by_alpha;
      selector.erase(0, selector.find(':') + 1);
      found = matches(selector);
    }
    if (found.empty()) {
      loader_.refuse("nothing in it is named " + in_quotes(given) + ". " + choices(),
                     ErrorCode::bad_argument);
    }
    wants_none_ &= excludes;
    for (TraitId trait : found) {
      entries_[trait].rank = rank;
      entries_[trait].blocking = blocking;
    }
  }
  if (only_exclusions) guess_rank_ = 1;
}

Blocking WallChoice::decide(std::span<const TraitId> traits, Blocking guess) const {
  const bool guessed = uses_guess() && guess != Blocking::no;
  std::size_t rank = guessed ? guess_rank_ : none_rank_;
  Blocking blocking = guessed ? guess : Blocking::no;
  for (TraitId trait : traits) {
    if (entries_[trait].rank <= rank) continue;
    rank = entries_[trait].rank;
    blocking = entries_[trait].blocking;
  }
  return blocking;
}

void WallChoice::record(std::span<const TraitId> traits, bool blocks) {
  for (TraitId trait : traits) (blocks ? entries_[trait].some_block : entries_[trait].some_do_not) = true;
}

std::vector<TraitId> WallChoice::listed_traits() const {
  std::vector<TraitId> ids;
  for (TraitId id = 0; id < entries_.size(); ++id) {
    const bool always = trait(id).kind <= TraitKind::terrain || trait(id).kind == TraitKind::tile;
    if (trait(id).listed && (always || entries_[id].wanted)) ids.push_back(id);
  }
  std::stable_sort(ids.begin(), ids.end(),
                   [&](TraitId a, TraitId b) { return trait(a).kind < trait(b).kind; });
  return ids;
}

void WallChoice::list_candidates() {
  const std::size_t pictures = loader_.scene().art.pictures.size();
  for (TraitId id : listed_traits()) {
    const Entry& entry = entries_[id];
    // A layer is chosen if anything in it blocks, and the rest only if everything does. What has nothing in
    // it is as the selectors say.
    bool chosen = entry.some_block && (entry.trait.kind == TraitKind::layer || !entry.some_do_not);
    if (!entry.some_block && !entry.some_do_not) chosen = decide({&id, 1}, Blocking::no) != Blocking::no;
    WallCandidate& candidate = loader_.result().wall_candidates.emplace_back(
        WallCandidate{entry.trait.label, entry.trait.selector, chosen});
    if (entry.picture < 0 || static_cast<std::size_t>(entry.picture) >= pictures) continue;
    candidate.picture = entry.picture;
    candidate.source = entry.source;
  }
}

std::string WallChoice::choices() const {
  std::vector<std::string> labels;
  bool tiles = false;
  for (TraitId id : listed_traits()) {
    tiles |= trait(id).kind == TraitKind::tile;
    if (trait(id).kind != TraitKind::tile) labels.push_back(trait(id).label);
  }
  if (labels.empty()) return "It has no layers that could hold any";
  return "Choose with --walls NAME from: " + listed(labels) + (tiles ? "; or with --walls tile:ID" : "");
}

void WallChoice::require_walls(const std::string& suggestion) const {
  if (!loader_.scene().walls.empty() || wants_none_) return;
  const std::string cause =
      std::string("found no walls: ") +
      (loader_.options().walls.empty()
           ? "it uses no tile collision shapes, and nothing in it is named, marked or laid out like walls. "
           : "what was chosen holds none. ") +
      (suggestion.empty() || !loader_.options().walls.empty() ? "" : "Try " + suggestion + ". ") + choices();
  if (loader_.options().require_walls) loader_.refuse(cause);
  loader_.warn_of_file(cause);
}

std::string walls_flag(std::string_view selector) {
  const bool simple = std::all_of(selector.begin(), selector.end(), [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           std::string_view("0123456789_-.:=").find(letter) != std::string_view::npos;
  });
  return "--walls " + (simple && selector.size() <= 100 ? std::string(selector) : in_quotes(selector));
}

}  // namespace sightline::detail
