// What a level's names for its layers, classes and values suggest.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sightline/scene_data.hpp"

namespace sightline::detail {

/// From `prop` on, each kind is more likely to block light than the one before it.
enum class NameKind : std::uint8_t {
  plain,        ///< It suggests nothing: "Tile Layer 1".
  denied,       ///< "NonSolid".
  marker,       ///< Something for the game's logic: "Spawn", "Coins".
  see_through,  ///< "Water", "Ladders".
  backdrop,     ///< "Background", "BackWall".
  ornament,     ///< "Decor", "WallTorch".
  prop,         ///< Something that is often solid: "Trees", "Crates".
  ground,       ///< A side view's walls, or the floor of a view from above: "Ground", "Terrain".
  platform,     ///< "Platforms".
  wall,         ///< "Walls", "Obstacles".
  collision,    ///< "Collision", "Solid".
};

/// What a layer's name leans to. It comes from short lists in many languages, which are too loose to choose
/// walls by. They only settle what a layer's looks leave open.
enum class NameHint : std::uint8_t {
  none,
  flat,      ///< What is walked on or picked up: "Grass", "Chemins", "Пол".
  standing,  ///< "Bâtiments", "Árboles".
  ceiling,   ///< "Ceiling", "Plafond".
};

struct NameSense {
  NameKind kind = NameKind::plain;
  bool wall_word = false;  ///< It holds a word for walls, even if the rest of it says that it is none.

  bool is_wall() const { return kind >= NameKind::wall; }
  bool is_scenery() const { return kind == NameKind::backdrop || kind == NameKind::ornament; }
  /// Whether it says that the thing is no wall.
  bool is_other() const { return kind > NameKind::plain && kind < NameKind::prop; }
};

NameSense sense_of(std::string_view name);
NameHint hint_of(std::string_view layer_name);
/// What a layer's name shares with those of its copies: "sol" for "Sol 2" and for "Copy of Sol". It is empty
/// for the names that Tiled gives to new layers, which all layers share.
std::string stem_of(std::string_view layer_name);
/// What two names of one thing suggest together. The first counts for more.
NameSense sense_of_both(NameSense first, NameSense second);

/// The runs of ASCII letters in lower case, also split where a capital follows a small letter.
std::vector<std::string> words_of(std::string_view name);

/// "Light", "SpotLight" and "torch_light", but not "Highlight" or "LightSwitch".
bool names_light(std::string_view name);
/// "Collision" and "Mask": tiles that may be paint for the game to read, which the player never sees.
bool names_paint(std::string_view name);
/// "Spawns" and "Triggers", whose tiles are never seen.
bool names_editor_marks(std::string_view name);
WallRole role_named(std::string_view name);

}  // namespace sightline::detail
