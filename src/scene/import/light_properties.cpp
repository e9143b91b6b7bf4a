#include "scene/import/light_properties.hpp"

#include <algorithm>
#include <initializer_list>

#include "scene/scene_fields.hpp"

namespace sightline::detail {
namespace {

using PropertyKeys = std::initializer_list<const char*>;

/// Of an array, the first item.
JsonField find_property(const LevelProperties& properties, PropertyKeys keys, bool prefixed_only) {
  for (const std::string prefix : {"light", ""}) {
    for (const char* key : keys) {
      const auto found = properties.find(prefix + key);
      if (found == properties.end()) continue;
      JsonField value = found->second;
      if (value.is_array()) value = value.size() == 0 ? JsonField{} : value.at(0);
      if (value && !(value.is_text() && value.text().empty())) return value;
    }
    if (prefixed_only) break;
  }
  return {};
}

JsonField find_range(const LevelProperties& properties, bool prefixed_only) {
  return find_property(properties, {"range", "radius", "distance"}, prefixed_only);
}

/// Tiled's properties are strings unless given a type.
std::optional<double> number_in(const JsonField& value) {
  if (value.is_number()) return value.number();
  return value.is_text() ? parse_number(value.text()) : std::nullopt;
}

}  // namespace

std::string property_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  return key;
}

bool has_light_range(const LevelProperties& properties) {
  return number_in(find_range(properties, true)).value_or(0) > 0;
}

Light light_from(const LevelProperties& properties, const LightUnits& units, Loader& loader) {
  const auto find = [&](PropertyKeys keys) { return find_property(properties, keys, units.prefixed_only); };
  const auto ignore = [&](const JsonField& value, const std::string& wanted) {
    if (loader.may_warn()) loader.warn(value.place() + ": ignored: a light needs " + wanted + " here");
  };
  const auto number = [&](const JsonField& value, double least, double most, double fallback) {
    const std::optional<double> read = number_in(value);
    if (read && *read >= least && *read <= most) return *read;
    if (value) ignore(value, "a number from " + number_text(least) + " to " + number_text(most));
    return fallback;
  };

  Light light;
  double range = number(find_range(properties, units.prefixed_only), 0, unlimited_range, -1);
  if (range < 0) {
    range = units.default_range > 0 ? units.default_range : 8 * units.cell;
  } else if (units.range_unit > 0) {
    range *= units.range_unit;
  } else if (range < units.cell) {
    range *= units.cell;  // Less than a cell would light nothing, so it counts cells.
  }
  light.range = static_cast<float>(std::min<double>(range, unlimited_range));
  const double intensity = number(find({"intensity"}), 0, brightness_limit, 1);
  light.intensity = static_cast<float>(intensity > 10 ? intensity / 100 : intensity);
  light.source_radius = static_cast<float>(number(find({"sourceradius"}), 0, coordinate_limit, 0));
  light.direction = radians_from_degrees(number(find({"direction"}), -720, 720, 0));
  light.cone = radians_from_degrees(number(find({"cone"}), 0, 360, 360));

  if (const JsonField value = find({"color", "colour", "colors", "colours"})) {
    // Tiled's own colours are #AARRGGBB. Bare digits are a game's, and libGDX reads them as RRGGBBAA.
    const std::string_view text = value.is_text() ? trimmed(value.text()) : "";
    if (const auto color = parse_color(text, text.starts_with('#') ? AlphaPlace::first : AlphaPlace::last)) {
      light.color = Color(*color);
    } else {
      ignore(value, "a colour such as \"#ffcc88\"");
    }
  }
  return light;
}

}  // namespace sightline::detail
