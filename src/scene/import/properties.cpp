#include "scene/import/properties.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include <sstream>

#include "io/files.hpp"
#include "scene/limits.hpp"
#include "scene/scene_fields.hpp"

namespace sightline::detail {
namespace {

/// Where the fields of one struct are looked for.
struct PropertyScope {
  const LevelProperties& properties;
  std::string_view noun;    ///< For messages: "a light".
  std::string_view prefix;  ///< Of the names that are surely about it: "light".
  bool bare = true;         ///< Whether names without the prefix are about it too.
  int first_version = 1;    ///< Fields from older versions of the scene format are not read.

  const LevelProperty* find(std::initializer_list<std::string_view> keys) const {
    for (std::string_view start : {prefix, bare ? std::string_view() : prefix}) {
      for (std::string_view key : keys) {
        const auto found = properties.find(std::string(start).append(key));
        if (found != properties.end() && !property_text(found->second.value).empty()) return &found->second;
      }
    }
    return nullptr;
  }
  const LevelProperty* find_field(const char* key) const {
    if (std::string_view(key) == "color") return find({"color", "colour", "colors", "colours"});
    return find({property_key(key)});
  }
  const LevelProperty* find_range() const { return find({"range", "radius", "distance"}); }
};

/// Tiled's properties are strings unless given a type.
std::optional<double> number_in(const JsonField& value) { return parse_number(property_text(value)); }

// Each of these sets its field and gives nothing, or says what the value should have been.

std::string parse_property(const JsonField& value, float& field) {
  const std::optional<double> number = number_in(value);
  if (!number || std::abs(*number) > std::numeric_limits<float>::max()) return "a number";
  field = static_cast<float>(*number);
  return {};
}

std::string parse_property(const JsonField& value, std::uint32_t& field) {
  const double number = number_in(value).value_or(-1);
  if (number < 0 || number > 0xffffffff || number != std::floor(number)) return "a whole number of 32 bits";
  field = static_cast<std::uint32_t>(number);
  return {};
}

std::string parse_property(const JsonField& value, bool& field) {
  const std::string text = lower_case(property_text(value));
  if (text != "true" && text != "false") return "true or false";
  field = text == "true";
  return {};
}

std::string parse_property(const JsonField& value, Color& field) {
  // Tiled's own colours are #AARRGGBB. Bare digits are a game's, and libGDX reads them as RRGGBBAA.
  const std::string_view text = value.is_text() ? trimmed(value.text()) : "";
  const auto color = parse_color(text, text.starts_with('#') ? AlphaPlace::first : AlphaPlace::last);
  if (!color) return "a colour such as \"#ffcc88\"";
  field = Color(*color);
  return {};
}

std::string parse_property(const JsonField& value, std::optional<SkyLight>& field) {
  return parse_property(value, field.emplace().color);
}

/// As "0 #ffffff, 0.5 #808080".
std::string parse_property(const JsonField& value, std::vector<RampStop>& field) {
  std::string text = property_text(value);
  std::replace_if(
      text.begin(), text.end(), [](char letter) { return letter == ',' || letter == ':'; }, ' ');
  std::istringstream words(text);
  field.clear();
  for (std::string place, hex; words >> place; hex.clear()) {
    words >> hex;
    const std::optional<double> t = parse_number(place);
    const auto color = parse_color(hex, hex.starts_with('#') ? AlphaPlace::first : AlphaPlace::last);
    if (!t || !color || std::abs(*t) > 1) return "stops such as \"0 #ffffff, 0.5 #808080\"";
    field.push_back({static_cast<float>(*t), Color(*color)});
  }
  return {};
}

std::string parse_property(const JsonField& value, Image& field) {
  const std::string text = property_text(value);
  const bool odd = std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; });
  if (!value.is_text() || text.size() > 4096 || odd) return "the name of a picture's file";
  field.file = full_path(referred_path(value));
  return {};
}

template <class Enum>
requires std::is_enum_v<Enum> std::string parse_property(const JsonField& value, Enum& field) {
  std::vector<std::string> choices;
  for (const char* word : words_for(field)) {
    if (property_key(word) == property_key(property_text(value))) {
      field = static_cast<Enum>(choices.size());
      return {};
    }
    choices.push_back(in_quotes(word));
  }
  return "one of " + listed(choices);
}

Result<void> check_fields(const Light& light) { return validate(light); }
Result<void> check_fields(const SceneLight& lamp) { return validate(lamp.light); }
Result<void> check_fields(const SunLight& sun) { return validate(sun); }
Result<void> check_fields(const LightingSettings& settings) { return validate(settings); }
Result<void> check_fields(const SkyLight& sky) { return validate(LightingSettings{.sky = sky}); }
Result<void> check_fields(const SceneWall& wall) { return validate(Scene{.walls = {wall}}); }

template <class T>
bool read_fields(const PropertyScope& scope, PropertyReader& reader, T& value);

/// Visits the table of a struct's fields, and sets those that have a property.
template <class T>
struct PropertyVisitor {
  const PropertyScope& scope;
  PropertyReader& reader;
  T& value;
  bool check_each;  ///< Leaves out any field with which the struct would be refused.
  int version = 1;
  bool changed = false;

  template <class Member>
  void field(const char* key, Member T::*member) {
    if constexpr (requires(const JsonField& from) { parse_property(from, value.*member); }) {
      set(key, [&](const JsonField& from, T& trial) { return parse_property(from, trial.*member); });
    }
  }
  void angle(const char* key, float T::*member) {
    set(key, [&](const JsonField& from, T& trial) {
      const std::optional<double> degrees = number_in(from);
      if (!degrees || std::abs(*degrees) > 720) return std::string("a number of degrees from -720 to 720");
      trial.*member = radians_from_degrees(*degrees);
      return std::string();
    });
  }
  template <class Member>
  void flatten(Member T::*member) {
    changed |= read_fields(scope, reader, value.*member);
  }
  /// A light's position and range come from its importer.
  template <class Member>
  void required(const char* /*key*/, Member T::* /*member*/) {}
  void tiles(const char* /*key*/) {}
  void retired(const char* /*key*/, std::span<const char* const> /*words*/) {}
  void since(int first) { version = first; }

  template <class Parse>
  void set(const char* key, Parse parse) {
    const LevelProperty* property = version < scope.first_version ? nullptr : scope.find_field(key);
    if (property == nullptr) return;
    T trial = value;
    if (const std::string wanted = parse(property->value, trial); !wanted.empty()) {
      reader.ignore(*property, std::string(scope.noun) + " needs " + wanted + " here");
    } else if (const Result<void> valid = check_each ? check_fields(trial) : Result<void>(); !valid) {
      const std::string& message = valid.error().message;
      reader.ignore(*property, message.substr(message.starts_with("walls[0].") ? 9 : 0));
    } else {
      value = std::move(trial);
      changed = true;
    }
  }
};

/// Says whether any field was set. Some are valid only together, so all are tried at once before each alone.
template <class T>
bool read_fields(const PropertyScope& scope, PropertyReader& reader, T& value) {
  T trial = value;
  PropertyVisitor<T> together{scope, reader, trial, false};
  list_fields(together, &trial);
  if (!together.changed) return false;
  if (check_fields(trial)) {
    value = std::move(trial);
    return true;
  }
  PropertyVisitor<T> singly{scope, reader, value, true};
  list_fields(singly, &value);
  return singly.changed;
}

bool has_class_property(const LevelProperties& properties, std::string_view key) {
  const auto found = properties.find(key);
  return found != properties.end() && found->second.value.is_object();
}

void add_property(LevelProperties& properties, const std::string& name, const JsonField& value,
                  const std::string& suffix) {
  if (name.size() + suffix.size() > 200) return;  // No field or selector is that long.
  if (value.is_array()) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      // An item of a Tiled list is wrapped with its type.
      const JsonField item = value.at(i).has("value") ? value.at(i)["value"] : value.at(i);
      add_property(properties, name, item, i == 0 ? suffix : suffix + "\n" + std::to_string(i));
    }
    return;
  }
  properties[property_key(name) + suffix] = {name, value};
  if (!value.is_object()) return;
  for (std::string_view member : value.keys())
    add_property(properties, name + "." + std::string(member), value[member], suffix);
}

}  // namespace

std::string property_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char letter) { return std::string_view(" ._-").find(letter) != std::string::npos; });
  return key;
}

void set_property(LevelProperties& properties, const std::string& name, const JsonField& value) {
  const std::string items = property_key(name) + "\n";
  auto old = properties.lower_bound(items);
  while (old != properties.end() && old->first.starts_with(items)) old = properties.erase(old);
  add_property(properties, name, value, "");
}

std::string property_text(const JsonField& value) {
  if (value.is_number()) return number_text(value.number());
  if (value.is_flag()) return value.flag() ? "true" : "false";
  return value.is_text() ? std::string(trimmed(value.text()).substr(0, 5000)) : "";
}

bool asks_for_light(const LevelProperties& properties, bool bare) {
  if (properties.empty()) return false;
  const LevelProperty* range = PropertyScope{properties, "", "light", bare}.find_range();
  return range != nullptr ? number_in(range->value).value_or(0) > 0 : has_class_property(properties, "light");
}

void PropertyReader::ignore(const LevelProperty& property, const std::string& cause) {
  if (loader_.may_warn() && ignored_.insert(property.name + "=" + property_text(property.value)).second) {
    loader_.warn(property.value.place() + ": the property " + in_quotes(property.name) +
                 " is ignored: " + cause);
  }
}

SceneLight PropertyReader::light(const LevelProperties& properties, const LightUnits& units) {
  const PropertyScope scope{properties, "a light", "light", !units.prefixed_only};
  double range = units.default_range > 0 ? units.default_range : 8 * units.cell;
  if (const LevelProperty* given = scope.find_range()) {
    const double number = number_in(given->value).value_or(-1);
    if (number < 0) {
      ignore(*given, "a light needs a number from 0 here");
    } else if (units.range_unit > 0) {
      range = number * units.range_unit;
    } else {
      // Less than a cell would light nothing, so it counts cells.
      range = number < units.cell ? number * units.cell : number;
    }
  }
  SceneLight lamp{.light = {.range = static_cast<float>(std::min<double>(range, unlimited_range))}};
  read_fields(scope, *this, lamp);
  if (lamp.light.intensity > 10) lamp.light.intensity /= 100;
  lamp.light.cone = std::min(lamp.light.cone, full_turn);
  if (!lamp.texture.empty()) {
    const auto [usable, fresh] = textures_.try_emplace(lamp.texture.file);
    if (fresh) {
      const std::optional<glm::ivec2> size = loader_.probe_or_stand_in(lamp.texture);
      if (size && std::max(size->x, size->y) > max_texture_side) {
        loader_.refuse("the texture " + path_text(lamp.texture.file) + " is past the limit of " +
                           std::to_string(max_texture_side) + " pixels a side",
                       ErrorCode::too_large);
      }
      if (size) usable->second = lamp.texture;
    }
    lamp.texture = usable->second;
  }
  return lamp;
}

WallStyle PropertyReader::wall_style(const LevelProperties& properties, const WallStyle& style,
                                     bool of_light) {
  if (properties.empty()) return style;
  SceneWall wall{.kind = WallKind::solid, .points = {{0, 0}, {1, 0}}};
  style.apply_to(wall);
  // A wall's older fields, such as its position and rotation, come from its object.
  read_fields({properties, "a wall", "wall", !of_light, 2}, *this, wall);
  return WallStyle::of(wall);
}

void PropertyReader::read_settings(const LevelProperties& properties) {
  Scene& scene = loader_.scene();
  read_fields({properties, "the lighting", "lighting"}, *this, scene.settings);
  SkyLight sky = scene.settings.sky.value_or(SkyLight{});
  if (read_fields({properties, "the sky", "sky", false}, *this, sky) || has_class_property(properties, "sky"))
    scene.settings.sky = sky;
  SunLight sun;
  if (read_fields({properties, "the sun", "sun", false}, *this, sun) || has_class_property(properties, "sun"))
    scene.suns = {{.sun = sun}};
}

}  // namespace sightline::detail
