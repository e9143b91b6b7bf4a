// Lights, heights and settings from custom properties. Neither Tiled nor LDtk has any of its own, so a
// property that is named like a field of a scene file sets that field.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "scene/import/level_builder.hpp"

namespace sightline::detail {

struct LevelProperty {
  std::string name{};  ///< As written. A class's member is "class.member".
  JsonField value{};
};

/// Custom properties, by `property_key`. Each item of a list has an entry, and only the first has the key.
using LevelProperties = std::map<std::string, LevelProperty, std::less<>>;

/// Lower case, without spaces, dots, dashes and underscores.
std::string property_key(std::string_view name);

/// Adds a property, with a class's members or a list's items, in place of any of the same name.
void set_property(LevelProperties& properties, const std::string& name, const JsonField& value);

/// A number, a flag or a string as text. Anything else gives none.
std::string property_text(const JsonField& value);

/// Whether `light_radius` or the like, or a class property named `light`, makes a light of something whose
/// class does not. With `bare`, so does `radius`.
bool asks_for_light(const LevelProperties& properties, bool bare = false);

struct LightUnits {
  double cell = 1;             ///< The side of a cell in the level's units.
  double range_unit = 0;       ///< What a range is counted in, or 0 if the level does not say.
  double default_range = 0;    ///< Or 0 for eight cells.
  bool prefixed_only = false;  ///< Only properties that start with "light" are about the light.
};

/// A game may mean something else by any of these names, so a value that makes no sense is only a warning.
class PropertyReader {
 public:
  explicit PropertyReader(Loader& loader) : loader_(loader) {}

  /// A light at the origin.
  SceneLight light(const LevelProperties& properties, const LightUnits& units);
  /// `style`, with what the properties change. For a light, only those that start with "wall" are about its
  /// wall.
  WallStyle wall_style(const LevelProperties& properties, const WallStyle& style, bool of_light = false);
  /// Sets the scene's settings, and its sun, from the properties of a whole map or level.
  void read_settings(const LevelProperties& properties);

  /// Warns, once for each name and value.
  void ignore(const LevelProperty& property, const std::string& cause);

 private:
  Loader& loader_;
  std::set<std::string> ignored_;
  std::map<std::filesystem::path, Image> textures_;  ///< What was found for each name, if anything.
};

}  // namespace sightline::detail
