#include "scene/import/foundry/storeys.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

namespace sightline::detail {
namespace {

/// Modules keep what they like in `flags`, so a member of anything but an object counts as absent.
JsonField member(const JsonField& holder, std::string_view key) {
  return holder.has(key) ? holder[key] : JsonField();
}

JsonField flag_of(const JsonField& thing, std::string_view owner, std::string_view key) {
  return member(member(thing["flags"], owner), key);
}

/// Modules store their forms' text as it is, in which an open end is blank or "Infinity".
double elevation_in(const JsonField& field, double open_end) {
  const bool open = field.is_text() && (trimmed(field.text()).empty() || field.text().ends_with("Infinity"));
  return open ? open_end : field.number(open_end);
}

ElevationRange range_of_wall(const JsonField& wall) {
  const auto end = [&](const char* key, const char* old_key, double open_end) {
    const JsonField field = flag_of(wall, "wall-height", key);
    return elevation_in(field ? field : flag_of(wall, "wallHeight", old_key), open_end);
  };
  return {end("bottom", "wallHeightBottom", -endless_elevation),
          end("top", "wallHeightTop", endless_elevation)};
}

/// Whether release 14 puts the thing on this storey. One that lists none is on all.
bool is_listed_on(const Storey& storey, const JsonField& thing) {
  const std::vector<JsonField> ids = thing["levels"].items();
  return ids.empty() || std::any_of(ids.begin(), ids.end(), [&](const JsonField& id) {
           return id.text() == storey.level["_id"].text("");
         });
}

Storey storey_between(std::string_view name, const JsonField& bottom, const JsonField& top) {
  const double ceiling = elevation_in(top, endless_elevation);
  const double floor = elevation_in(bottom, std::min(ceiling, 0.0));
  return {.name = name.empty() ? number_text(floor) : std::string(name), .floor = floor, .ceiling = ceiling};
}

std::vector<Storey> named_storeys(const JsonField& scene) {
  std::vector<Storey> storeys;
  for (const JsonField& level : scene["levels"].items()) {
    const JsonField elevation = level["elevation"];
    storeys.push_back(storey_between(level["name"].text(""), elevation["bottom"], elevation["top"]));
    storeys.back().level = level;
  }
  // A scene that was only opened in release 14 has one level, and may still keep its storeys in the module.
  const JsonField ranges = flag_of(scene, "levels", "sceneLevels");
  if (storeys.size() > 1 || !ranges.is_array()) return storeys;
  std::vector<Storey> of_module;
  for (const JsonField& range : ranges.items()) {
    if (!range.is_array() || range.size() < 2) continue;
    const bool named = range.size() > 2 && range.at(2).is_text();
    of_module.push_back(storey_between(named ? range.at(2).text() : "", range.at(0), range.at(1)));
  }
  return of_module.empty() ? storeys : of_module;
}

/// A storey with no ceiling at 0, unless all walls lie below that, and one at the foot of each wall that lies
/// wholly above or below it.
std::vector<Storey> storeys_of_walls(const JsonField& scene) {
  std::set<double> floors;
  for (const JsonField& wall : scene["walls"].items()) {
    const ElevationRange range = range_of_wall(wall);
    if (range.top > 0) floors.insert(0);
    if (range.top <= 0 || range.bottom > 0)
      floors.insert(range.bottom > -endless_elevation ? range.bottom : range.top - 1);
  }
  if (floors.empty()) floors.insert(0);
  std::vector<Storey> storeys;
  storeys.reserve(floors.size());
  for (const double floor : floors) storeys.push_back({.name = number_text(floor), .floor = floor});
  return storeys;
}

/// Storeys that share a name go by their ids, or else by their floors.
void tell_apart(std::vector<Storey>& storeys) {
  std::map<std::string, int> uses;
  for (const Storey& storey : storeys) ++uses[lower_case(storey.name)];
  for (Storey& storey : storeys) {
    if (uses[lower_case(storey.name)] > 1) storey.name = storey.level["_id"].text(number_text(storey.floor));
  }
}

const Storey& opening_storey(const std::vector<Storey>& storeys, const JsonField& scene) {
  const Storey* best = storeys.data();
  for (const Storey& storey : storeys) {
    if (storey.level) {
      if (storey.level["_id"].text("") == scene["initialLevel"].text("")) return storey;
    } else if (std::abs(storey.floor) < std::abs(best->floor)) {
      best = &storey;
    }
  }
  return *best;
}

}  // namespace

std::optional<ElevationRange> Storey::place_wall(const JsonField& wall) const {
  if (level && !is_listed_on(*this, wall)) return std::nullopt;
  const ElevationRange range = range_of_wall(wall);
  const bool below = range.top <= floor && range.bottom < floor;
  const bool above = !level && range.bottom >= ceiling && range.bottom > floor;
  if (below || above) return std::nullopt;
  const double bottom = std::max(range.bottom - floor, 0.0);
  return ElevationRange{bottom,
                        range.top >= ceiling ? endless_elevation : std::max(range.top - floor, bottom)};
}

std::optional<double> Storey::place_light(const JsonField& light) const {
  if (level) {
    if (!is_listed_on(*this, light)) return std::nullopt;
    return std::max(elevation_in(light["elevation"], floor) - floor, 0.0);
  }
  // Before release 12 only the Levels module gave a light an elevation. A light with none shines on all
  // storeys.
  const double bottom = elevation_in(flag_of(light, "levels", "rangeBottom"),
                                     elevation_in(light["elevation"], -endless_elevation));
  const double top = elevation_in(flag_of(light, "levels", "rangeTop"),
                                  bottom == -endless_elevation ? endless_elevation : bottom);
  const bool elsewhere = bottom < floor ? top <= floor : bottom > floor && bottom >= ceiling;
  if (elsewhere && !alone) return std::nullopt;
  return std::max(bottom - floor, 0.0);
}

Storey choose_storey(const JsonField& scene, Loader& loader) {
  std::vector<Storey> storeys = named_storeys(scene);
  const bool named = !storeys.empty();
  if (!named) storeys = storeys_of_walls(scene);
  if (!named && storeys.size() == 1) {
    storeys[0].alone = true;
    return storeys[0];
  }

  tell_apart(storeys);
  const std::string wanted = lower_case(loader.options().level);
  const Storey* chosen = wanted.empty() ? &opening_storey(storeys, scene) : nullptr;
  std::vector<std::string> names;
  for (const Storey& storey : storeys) {
    loader.result().levels.push_back(storey.name);
    names.push_back(in_quotes(storey.name));
    if (chosen == nullptr &&
        (wanted == lower_case(storey.name) || wanted == lower_case(storey.level["_id"].text(""))))
      chosen = &storey;
  }
  const std::string choices = "with --level NAME from: " + listed(names);
  if (chosen == nullptr) {
    loader.refuse("no storey is named " + in_quotes(loader.options().level) + ". Choose " + choices,
                  ErrorCode::bad_argument);
  }
  if (!named && wanted.empty()) {
    loader.warn_of_file(
        "its walls start at several elevations, but it names no storeys. The floor is put at " +
        chosen->name + ": what is higher floats, and what is lower is left out. Choose another " + choices);
  } else if (storeys.size() > 1) {
    loader.note("took only the storey " + in_quotes(chosen->name) + ". Choose another " + choices);
  }
  return *chosen;
}

}  // namespace sightline::detail
