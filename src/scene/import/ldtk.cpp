// LDtk projects (docs/JSON_DOC.md in deepnight/ldtk). Units are the world's pixels.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "scene/import/ldtk_levels.hpp"
#include "scene/import/level_builder.hpp"
#include "scene/import/light_properties.hpp"
#include "scene/import/names.hpp"

namespace sightline::detail {
namespace {

/// What in a layer blocks light.
struct LdtkWalls {
  bool everything = false;
  std::set<int> values;  ///< Of an IntGrid.
  std::string source;    ///< For the notes.
  WallTally tally;
};

/// A layer of one level.
struct LdtkLayer {
  JsonField data;
  std::string_view name;
  glm::dvec2 corner;
  int cell;
};

class LdtkImporter {
 public:
  LdtkImporter(const JsonField& project, Loader& loader) : project_(project), loader_(loader) {}

  void run() {
    if (project_.has("layerInstances"))
      loader_.refuse("this is one level's file: open its project, the .ldtk file");
    if (!project_["defs"]["layers"])
      project_["defs"]["layers"].expected("an LDtk project's layer definitions");
    read_definitions();
    for (const LdtkLevel& placed : choose_ldtk_levels(project_, loader_)) add_level(placed);
    for (const auto& [name, walls] : walls_) level_.note_walls(walls.source, walls.tally);
    choice_.require_walls();
    level_.finish(
        static_cast<float>(project_["defaultGridSize"] ? project_["defaultGridSize"].integer(1) : 16) / 8);
  }

 private:
  void read_definitions() {
    const JsonField definitions = project_["defs"];
    bool grid_has_walls = false;
    for (const JsonField& layer : definitions["layers"].items()) {
      if (layer["__type"].text() == "IntGrid") grid_has_walls |= choose_values(layer);
    }
    for (const JsonField& layer : definitions["layers"].items()) {
      const std::string_view type = layer["__type"].text();
      const std::string_view name = layer["identifier"].text();
      if (type == "IntGrid") continue;
      // Beside an IntGrid of walls, tiles with such a name are only their art.
      const bool only_art = grid_has_walls && type != "Entities";
      const std::string kind = type == "Entities" ? "entity layer" : "tile layer";
      choice_.offer(kind, name);
      walls_[name].everything = only_art ? choice_.given(name) : choice_.takes(name);
      walls_[name].source = kind + " " + in_quotes(name);
    }
    for (const JsonField& tileset : definitions["tilesets"].items())
      tilesets_[tileset["uid"].integer()] = tileset;
    for (const JsonField& entity : definitions["entities"].items()) {
      choice_.offer("entity", entity["identifier"].text());
      choice_.given(entity["identifier"].text());
      for (const JsonField& field : entity["fieldDefs"].items()) {
        display_modes_[field["uid"].integer()] = field["editorDisplayMode"].text("");
      }
    }
  }

  /// Values named like walls, or in a group that is, outrank their layer's name. Says whether any block.
  bool choose_values(const JsonField& layer) {
    const std::string name(layer["identifier"].text());
    choice_.offer("IntGrid layer", name);
    std::set<int> groups;
    for (const JsonField& group : layer["intGridValuesGroups"].items()) {
      choice_.offer("value group", group["identifier"].text(""));
      if (choice_.takes(group["identifier"].text(""))) groups.insert(group["uid"].integer());
    }

    std::map<int, std::string> named;
    std::map<int, std::string> opaque;
    int index = 0;
    for (const JsonField& entry : layer["intGridValues"].items()) {
      ++index;
      const int value = entry["value"] ? entry["value"].integer() : index;
      const std::string_view word = entry["identifier"].text("");
      const std::string numbered = name + ":" + std::to_string(value);
      const std::string label = word.empty() ? std::to_string(value) : in_quotes(word);
      choice_.offer("value", word.empty() ? numbered : word);
      // Every form is tried, so that each name given counts as found.
      for (bool match :
           {choice_.takes(word), choice_.given(numbered), choice_.given(name + ":" + std::string(word)),
            entry["groupUid"] && groups.contains(entry["groupUid"].integer())}) {
        if (match) named[value] = label;
      }
      if (!names_see_through(word)) opaque[value] = label;
    }

    LdtkWalls& walls = walls_[layer["identifier"].text()];
    walls.everything = choice_.given(name);
    if (choice_.automatic() && named.empty() && choice_.takes(name)) named = opaque;
    std::vector<std::string> labels;
    for (const auto& [value, label] : named) {
      walls.values.insert(value);
      labels.push_back(label);
    }
    walls.source =
        "IntGrid layer " + in_quotes(name) + " (" + (walls.everything ? "every value" : listed(labels)) + ")";
    return walls.everything || !walls.values.empty();
  }

  void add_level(const LdtkLevel& placed) {
    JsonField level = placed.level;
    const glm::dvec2 size(level["pxWid"].integer(1), level["pxHei"].integer(1));
    const Rect area{checked_point(placed.corner, level), checked_point(placed.corner + size, level)};
    std::optional<Rect>& bounds = loader_.scene().bounds;
    bounds = bounds ? enclose(*bounds, area) : area;
    add_background(level, area);

    std::optional<JsonDocument> external;
    if (const JsonField path = level["externalRelPath"]; path && !level["layerInstances"]) {
      level = external.emplace(referred_path(path), loader_.read_referred(path, "level")).root();
    }
    if (!level["layerInstances"]) level["layerInstances"].expected("an array of layers");
    const std::vector<JsonField> layers = level["layerInstances"].items();
    for (auto data = layers.rbegin(); data != layers.rend(); ++data) {  // The first is in front.
      add_layer({.data = *data,
                 .name = (*data)["__identifier"].text(),
                 .corner = placed.corner + data->pair("__pxTotalOffsetX", "__pxTotalOffsetY"),
                 .cell = (*data)["__gridSize"].integer(1, 1 << 24)});
    }
  }

  void add_background(const JsonField& level, const Rect& area) {
    if (level["__bgColor"])
      level_.add_art({.sprites = {plain_sprite(area, level["__bgColor"].color(AlphaPlace::first))}});
    const JsonField layout = level["__bgPos"];
    if (!layout || !level["bgRelPath"]) return;
    const auto picture = level_.add_picture({.image = {.file = referred_path(level["bgRelPath"])}});
    if (!picture) return;
    const JsonField crop = layout["cropRect"];
    const glm::dvec2 from(crop.at(0).number(), crop.at(1).number());
    const glm::dvec2 size(crop.at(2).number(), crop.at(3).number());
    const glm::dvec2 corner = glm::dvec2(area.min) + layout["topLeftPx"].pair();
    Sprite sprite = plain_sprite(
        {checked_point(corner, layout), checked_point(corner + size * layout["scale"].pair(), layout)},
        glm::vec4(1));
    sprite.picture = picture->index;
    sprite.source = {checked_point(from, crop), checked_point(from + size, crop)};
    level_.add_art({.sprites = {sprite}});
  }

  void add_layer(const LdtkLayer& layer) {
    const auto defined = walls_.find(layer.name);
    if (defined == walls_.end()) layer.data["__identifier"].refuse("the project defines no such layer");
    LdtkWalls& walls = defined->second;
    std::vector<JsonField> tiles = layer.data["autoLayerTiles"].items();
    for (const JsonField& tile : layer.data["gridTiles"].items()) tiles.push_back(tile);

    if (layer.data["__type"].text() == "Entities") {
      for (const JsonField& entity : layer.data["entityInstances"].items()) add_entity(entity, layer, walls);
    } else if (walls.everything || !walls.values.empty()) {
      const glm::ivec2 size(layer.data["__cWid"].integer(1), layer.data["__cHei"].integer(1));
      std::vector<std::uint8_t> solid(level_.claim_cells(size, layer.data));
      if (layer.data["__type"].text() == "IntGrid") {
        mark_values(layer.data, walls, solid);
      } else {
        mark_tiles(tiles, layer.cell, size, solid);
      }
      level_.add_grid(std::move(solid), size, checked_point(layer.corner, layer.data), glm::vec2(layer.cell),
                      layer.name);
    }
    const WallTally added = level_.take_tally();
    walls.tally = {walls.tally.cells + added.cells, walls.tally.shapes + added.shapes};
    if (!tiles.empty() && layer.data["visible"].flag(true)) add_tile_art(tiles, layer);
  }

  static void mark_values(const JsonField& layer, const LdtkWalls& walls, std::vector<std::uint8_t>& solid) {
    const JsonField values = layer["intGridCsv"];
    if (!values && layer["intGrid"]) {
      layer.refuse("projects from before LDtk 0.8 are not supported: save it again", ErrorCode::unsupported);
    }
    if (values.size() != solid.size()) values.expected("an array of " + counted(solid.size(), "value"));
    for (std::size_t i = 0; i < solid.size(); ++i) {
      const int value = values.at(i).integer();
      solid[i] = value != 0 && (walls.everything || walls.values.contains(value)) ? 1 : 0;
    }
  }

  static void mark_tiles(const std::vector<JsonField>& tiles, int cell, glm::ivec2 size,
                         std::vector<std::uint8_t>& solid) {
    for (const JsonField& tile : tiles) {
      const glm::dvec2 middle = tile["px"].pair() / static_cast<double>(cell) + 0.5;
      if (middle.x < 0 || middle.y < 0 || middle.x >= size.x || middle.y >= size.y) continue;
      solid[static_cast<std::size_t>(middle.y) * size.x + static_cast<std::size_t>(middle.x)] = 1;
    }
  }

  void add_entity(const JsonField& entity, const LdtkLayer& layer, const LdtkWalls& walls) {
    const std::string_view name = entity["__identifier"].text();
    const glm::dvec2 size = entity.pair("width", "height");
    const glm::dvec2 pivot = entity["__pivot"] ? entity["__pivot"].pair() : glm::dvec2(0);
    const glm::dvec2 corner = layer.corner + entity["px"].pair() - pivot * size;

    LevelProperties properties;
    LightUnits units{.cell = static_cast<double>(layer.cell), .prefixed_only = !names_light(name)};
    for (const JsonField& field : entity["fieldInstances"].items()) {
      properties[property_key(field["__identifier"].text())] = field["__value"];
      const std::string_view mode = field["defUid"] ? display_modes_[field["defUid"].integer()] : "";
      if (mode == "RadiusPx") units.range_unit = 1;
      if (mode == "RadiusGrid") units.range_unit = layer.cell;
    }
    if (names_light(name) || has_light_range(properties)) {
      Light light = light_from(properties, units, loader_);
      light.position = checked_point(corner + size / 2.0, entity);
      level_.add_light(light, name, entity);
    }
    if (choice_.given(name) || (walls.everything && !names_light(name))) {
      LevelOutline outline = box_outline(corner, size);
      outline.role = role_named(name);
      level_.add_outline(outline, name, entity);
    }
  }

  void add_tile_art(const std::vector<JsonField>& tiles, const LdtkLayer& layer) {
    const JsonField uid = layer.data["__tilesetDefUid"];
    const auto found = uid ? tilesets_.find(uid.integer()) : tilesets_.end();
    if (found == tilesets_.end() || !found->second["relPath"])
      return;  // The editor's own icons have no file.
    const auto picture = level_.add_picture({.image = {.file = referred_path(found->second["relPath"])}});
    if (!picture) return;

    const auto side = static_cast<float>(found->second["tileGridSize"].integer(1, 1 << 15));
    const double opacity = layer.data["__opacity"].number(1);
    ArtLayer art{.name = std::string(layer.name), .position = checked_point(layer.corner, layer.data)};
    for (const JsonField& tile : tiles) {
      const int flips = tile["f"] ? tile["f"].integer(0, 3) : 0;
      const glm::vec2 flipped(flips % 2, flips / 2);
      const glm::vec2 source = checked_point(tile["src"].pair(), tile);
      art.sprites.push_back({.picture = picture->index,
                             .source = {source, source + side},
                             .position = checked_point(tile["px"].pair(), tile) + flipped * side,
                             .across = {side - 2 * side * flipped.x, 0},
                             .down = {0, side - 2 * side * flipped.y},
                             .tint = {1, 1, 1, std::clamp(opacity * tile["a"].number(1), 0.0, 1.0)}});
    }
    level_.add_art(std::move(art));
  }

  JsonField project_;
  Loader& loader_;
  LevelBuilder level_{loader_};
  WallChoice choice_{loader_};
  std::map<std::string_view, LdtkWalls> walls_;    ///< By the layer's name.
  std::map<int, JsonField> tilesets_;              ///< By uid.
  std::map<int, std::string_view> display_modes_;  ///< Of entities' fields, by uid.
};

}  // namespace

void import_ldtk(const JsonField& project, Loader& loader) { LdtkImporter(project, loader).run(); }

}  // namespace sightline::detail
