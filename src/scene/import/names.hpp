// What a level's names for its layers, classes and values suggest.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scene/loader.hpp"

namespace sightline::detail {

/// "Light", "SpotLight" and "torch_light", but not "Highlight" or "LightSwitch".
bool names_light(std::string_view name);
/// "Water", "ladders" and the like, which often share a collision layer with walls.
bool names_see_through(std::string_view name);
WallRole role_named(std::string_view name);

/// Decides which names stand for walls: those that the user gave, or else those that sound like it.
class WallChoice {
 public:
  explicit WallChoice(Loader& loader);

  bool automatic() const { return wanted_.empty(); }
  /// Whether the user gave this name.
  bool given(std::string_view name);
  /// Whether the user gave this name, or gave none and it sounds like a wall.
  bool takes(std::string_view name);

  /// Adds to what the user is told to choose from: `offer("tile layer", "Ground")`.
  void offer(std::string_view kind, std::string_view name);
  /// Refuses the level if a name that the user gave matched nothing.
  void require_names_found() const;
  /// Refuses the level if it has no walls.
  void require_walls() const;

 private:
  std::string choices() const;

  Loader& loader_;
  std::vector<std::string> wanted_;  ///< In lower case.
  std::vector<bool> found_;
  std::vector<std::string> offered_;
  std::set<std::string> offered_once_;
};

}  // namespace sightline::detail
