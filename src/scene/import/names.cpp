#include "scene/import/names.hpp"

#include <algorithm>
#include <initializer_list>

namespace sightline::detail {
namespace {

using Words = std::initializer_list<std::string_view>;

/// The runs of ASCII letters in lower case, also split where a capital follows a small letter.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char before = ' ';
  const auto small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  for (char letter : name) {
    if (small(letter) || capital(letter)) {
      const bool goes_on = capital(before) || (small(before) && small(letter));
      if (!goes_on) words.emplace_back();
      words.back() += letter;
    }
    before = letter;
  }
  for (std::string& word : words) word = lower_case(word);
  return words;
}

/// Plurals count.
bool is_one_of(std::string_view word, Words choices) {
  return std::any_of(choices.begin(), choices.end(), [&](std::string_view choice) {
    return word == choice || (word.ends_with('s') && word.substr(0, word.size() - 1) == choice);
  });
}

bool has_word(std::string_view name, Words choices) {
  const std::vector<std::string> words = words_of(name);
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return is_one_of(word, choices); });
}

bool ends_in_word(std::string_view name, Words choices) {
  const std::vector<std::string> words = words_of(name);
  return !words.empty() && is_one_of(words.back(), choices);
}

bool sounds_like_wall(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto holds = [&](Words parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](std::string_view part) { return lower.find(part) != std::string::npos; });
  };
  return holds({"wall", "collision", "collid", "solid", "occlu"}) &&
         !holds({"wallpaper", "wallet", "swallow", "consolid", "nonsolid", "nocolli", "noncolli"}) &&
         !has_word(name, {"no", "non", "not"}) &&
         !ends_in_word(name, {"shadow", "deco", "decor", "decoration", "torch", "lamp", "light", "switch"});
}

}  // namespace

bool names_light(std::string_view name) {
  return ends_in_word(name, {"light", "spotlight", "pointlight", "lightsource"}) ||
         words_of(name) == std::vector<std::string>{"light", "source"} || lower_case(name) == "light2d";
}

bool names_see_through(std::string_view name) {
  return has_word(name, {"water", "ladder", "lava", "floor", "empty", "air", "spike", "glass", "window"});
}

WallRole role_named(std::string_view name) {
  if (ends_in_word(name, {"door"})) return WallRole::door;
  return ends_in_word(name, {"window"}) ? WallRole::window : WallRole::wall;
}

WallChoice::WallChoice(Loader& loader) : loader_(loader), found_(loader.options().walls.size()) {
  for (const std::string& name : loader.options().walls) wanted_.push_back(lower_case(trimmed(name)));
  for (std::size_t i = 0; i < wanted_.size(); ++i) found_[i] = wanted_[i] == "none";
}

bool WallChoice::given(std::string_view name) {
  if (automatic() || name.empty()) return false;
  const std::string lower = lower_case(trimmed(name));
  bool any = false;
  for (std::size_t i = 0; i < wanted_.size(); ++i) {
    if (wanted_[i] == lower) found_[i] = any = true;
  }
  return any;
}

bool WallChoice::takes(std::string_view name) { return automatic() ? sounds_like_wall(name) : given(name); }

void WallChoice::offer(std::string_view kind, std::string_view name) {
  if (name.empty()) return;
  std::string choice = std::string(kind) + " " + in_quotes(name);
  if (!offered_once_.insert(choice).second) return;
  loader_.result().wall_candidates.push_back({choice, std::string(name), takes(name)});
  offered_.push_back(std::move(choice));
}

std::string WallChoice::choices() const {
  return offered_.empty() ? "It has no layers that could hold any"
                          : "Choose with --walls NAME from: " + listed(offered_);
}

void WallChoice::require_names_found() const {
  for (std::size_t i = 0; i < wanted_.size(); ++i) {
    if (found_[i]) continue;
    loader_.refuse("nothing in it is named " + in_quotes(loader_.options().walls[i]) + ". " + choices(),
                   ErrorCode::bad_argument);
  }
}

void WallChoice::require_walls() const {
  require_names_found();
  if (!loader_.scene().walls.empty() || wanted_ == std::vector<std::string>{"none"}) return;
  if (!loader_.options().require_walls) {
    loader_.warn_of_file("found no walls. " + choices());
    return;
  }
  loader_.refuse(std::string("found no walls: ") +
                 (automatic() ? "it uses no tile collision shapes, and no layer or value named like wall, "
                                "collision, solid or occluder holds any. "
                              : "what was chosen holds none. ") +
                 choices());
}

}  // namespace sightline::detail
