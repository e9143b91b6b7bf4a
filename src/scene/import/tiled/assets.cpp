#include "scene/import/tiled/assets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/files.hpp"
#include "scene/import/names.hpp"
#include "scene/import/tiled/xml.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

/// The names of the colours that at least half of a tile's painted corners and edges have. `ids` is an array
/// or has commas between its items, and gives the first of `colors` as `first_id`.
std::vector<std::string_view> main_colors(const JsonField& ids, const JsonField& colors, int first_id,
                                          std::string_view set_name) {
  std::vector<double> painted;
  for (std::size_t i = 0; ids.is_array() && i < std::min<std::size_t>(ids.size(), 8); ++i)
    painted.push_back(ids.at(i).number());
  for (std::string_view rest = ids.is_text() ? ids.text() : ""; !rest.empty() && painted.size() < 8;) {
    const std::size_t comma = std::min(rest.find(','), rest.size());
    painted.push_back(parse_number(rest.substr(0, comma)).value_or(-1));
    rest.remove_prefix(std::min(comma + 1, rest.size()));
  }
  std::erase_if(painted, [&](double id) {
    return id < first_id || id - first_id >= static_cast<double>(colors.size());
  });
  std::vector<std::string_view> names;
  for (auto id = painted.begin(); id != painted.end(); ++id) {
    const auto count = static_cast<std::size_t>(std::count(painted.begin(), painted.end(), *id));
    if (2 * count < painted.size() || std::find(painted.begin(), id, *id) != id) continue;
    const std::string_view name = colors.at(static_cast<std::size_t>(*id - first_id))["name"].text("");
    if (!name.empty() || !set_name.empty()) names.push_back(name.empty() ? set_name : name);
  }
  return names;
}

Tileset read_tileset(const JsonField& data) {
  if (data["source"]) data["source"].refuse("a tileset's file cannot refer to another tileset");
  Tileset tileset{data, data["tilerendersize"].text("") == "grid", {}, {}};
  for (const JsonField& set : data["wangsets"].items()) {
    for (const JsonField& tile : set["wangtiles"].items()) {
      for (std::string_view name : main_colors(tile["wangid"], set["colors"], 1, set["name"].text("")))
        tileset.terrains[tile["tileid"].bits()].push_back(name);
    }
  }
  const JsonField tiles = data["tiles"];
  if (!tiles.is_object()) {
    for (const JsonField& tile : tiles.items()) tileset.entries[tile["id"].bits()] = tile;
    return tileset;
  }
  for (std::string_view key : tiles.keys()) {  // Before Tiled 1.2, ids were keys.
    const double id = parse_number(key).value_or(-1);
    if (id < 0 || id > gid_number_mask) tiles.refuse("expected a tile's id, found " + in_quotes(key));
    tileset.entries[static_cast<std::uint32_t>(id)] = tiles[key];
  }
  return tileset;
}

bool has_shape(const JsonField& object) {
  return object["polygon"] || object["polyline"] || object["text"] || object["ellipse"].flag(false) ||
         object["capsule"].flag(false) || object["point"].flag(false);
}

/// `shape` is the instance or the template that says what kind of object it is.
LevelOutline outline_of(const JsonField& shape, glm::dvec2 size) {
  if (shape["polygon"] || shape["polyline"]) {
    std::vector<glm::dvec2> points;
    for (const JsonField& point : shape[shape["polygon"] ? "polygon" : "polyline"].items()) {
      points.emplace_back(point["x"].number(), point["y"].number());
    }
    return shape["polygon"] ? LevelOutline{WallKind::solid, std::move(points)}
                            : path_outline(std::move(points));
  }
  const glm::dvec2 radii(std::abs(size.x) / 2, std::abs(size.y) / 2);
  if (shape["ellipse"].flag(false)) return rounded_outline(size, radii);
  if (shape["capsule"].flag(false)) return rounded_outline(size, glm::dvec2(std::min(radii.x, radii.y)));
  return has_shape(shape) ? LevelOutline{} : box_outline({0, 0}, size);
}

/// Lays what `data` says over what `object` has so far.
void override_with(const JsonField& data, TiledObject& object) {
  if (!data["name"].text("").empty()) object.name = data["name"].text();
  if (!class_of(data).empty()) object.type = class_of(data);
  read_properties(data, object.properties);
  object.size = {data["width"].number(object.size.x), data["height"].number(object.size.y)};
  object.rotation = data["rotation"].number(object.rotation);
  object.opacity = data["opacity"].number(object.opacity);
  object.visible = data["visible"].flag(object.visible);
}

/// Before Tiled 1.2, names were keys.
void read_keyed_properties(const JsonField& list, LevelProperties& properties) {
  for (std::string_view name : list.keys()) set_property(properties, std::string(name), list[name]);
}

}  // namespace

std::string_view class_of(const JsonField& item) { return item["class"].text(item["type"].text("")); }

glm::dvec2 anchor_of(const TiledTile& tile, bool isometric_map) {
  constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                  "right",   "bottomleft", "bottom",   "bottomright"};
  const std::string_view alignment =
      tile.tileset != nullptr ? tile.tileset->data["objectalignment"].text("") : "";
  const std::size_t index = std::find(names.begin(), names.end(), alignment) - names.begin();
  if (index == names.size()) return {isometric_map ? 0.5 : 0, 1};
  return glm::dvec2(index % 3, static_cast<int>(index / 3)) / 2.0;
}

glm::dvec2 drawn_size(const TiledObject& object, const TiledTile& tile) {
  return {object.size.x != 0 ? object.size.x : tile.fit.size.x,
          object.size.y != 0 ? object.size.y : tile.fit.size.y};
}

void read_properties(const JsonField& item, LevelProperties& properties) {
  const JsonField list = item["properties"];
  if (list.is_object()) return read_keyed_properties(list, properties);
  for (const JsonField& entry : list.items()) {
    const std::string name(entry["name"].text());
    set_property(properties, name, entry["value"]);
    // Whatever it is called, a property of the class Light describes one.
    if (entry["value"].is_object() && names_light(entry["propertytype"].text("")))
      set_property(properties, "light", entry["value"]);
  }
}

const TilesetTable& TiledAssets::read_tilesets(const JsonField& map) {
  TilesetTable& table = map_tilesets_.emplace_back();
  for (const JsonField& entry : map["tilesets"].items()) add_tileset(entry, table);
  return table;
}

JsonField TiledAssets::open(const std::filesystem::path& path, const JsonField& reference,
                            std::string_view type) {
  std::unique_ptr<JsonDocument>& document = documents_[path];
  if (!document) {
    // Maps in different folders often share a name, so none stands in for another.
    std::filesystem::path found = path;
    const std::string text = bytes_or_refuse(
        type == "map" ? loader_.read(path) : loader_.read_or_stand_in(found), path, reference, type);
    document = is_tiled_xml(found, text) ? parse_tiled_xml(found, text)
                                         : std::make_unique<JsonDocument>(found, text);
  }
  const JsonField root = document->root();
  if (root["type"].text(type) != type) {
    reference.refuse(path_text(path) + " is not a " + std::string(type) + ", but a " +
                     in_quotes(root["type"].text()));
  }
  return root;
}

void TiledAssets::add_tileset(const JsonField& entry, TilesetTable& table) {
  const std::uint32_t first = entry["firstgid"].bits();
  if (!entry["source"]) {
    table[first] = &tilesets_.emplace_back(read_tileset(entry));
    return;
  }
  const std::filesystem::path path = referred_path(entry["source"]);
  Tileset*& shared = external_tilesets_[path];
  if (shared == nullptr)
    shared = &tilesets_.emplace_back(read_tileset(open(path, entry["source"], "tileset")));
  table[first] = shared;
}

const TiledAssets::Template& TiledAssets::template_for(const JsonField& reference) {
  const auto [entry, fresh] = templates_.try_emplace(referred_path(reference));
  Template& loaded = entry->second;
  if (!fresh) return loaded;
  const JsonField root = open(entry->first, reference, "template");
  loaded.object = root["object"];
  if (!loaded.object.is_object()) loaded.object.expected("the template's object");
  if (const JsonField inner = loaded.object["template"]) {
    inner.refuse(referred_path(inner) == entry->first
                     ? "the template refers to itself"
                     : "the template refers to another, which Tiled does not allow: " +
                           in_quotes(inner.text()));
  }
  if (root["tileset"]) add_tileset(root["tileset"], loaded.tilesets);
  return loaded;
}

TiledObject TiledAssets::object(const JsonField& data) {
  TiledObject object;
  object.data = data;
  for (const char* axis : {"x", "y"}) {
    if (data.has(axis) && !data[axis]) data[axis].expected("a number");
  }
  object.position = data.pair("x", "y");
  JsonField shape = data;
  if (data["template"]) {
    const Template& base = template_for(data["template"]);
    override_with(base.object, object);
    if (!has_shape(data)) shape = base.object;
    if (base.object["gid"] && !data["gid"]) {
      object.gid = base.object["gid"].bits();
      object.tilesets = &base.tilesets;
    }
  }
  override_with(data, object);
  if (data["gid"]) object.gid = data["gid"].bits();
  object.round = shape["ellipse"].flag(false);
  object.outline = outline_of(shape, object.size);
  return object;
}

const TiledTile& TiledAssets::tile(std::uint32_t gid, const TilesetTable& table, glm::dvec2 cell_size,
                                   const JsonField& where) {
  const std::uint32_t number = gid & gid_number_mask;
  auto owner = table.upper_bound(number);
  Tileset* tileset = owner == table.begin() ? nullptr : (--owner)->second;
  const std::uint32_t id = tileset != nullptr ? number - owner->first : 0;
  const auto [entry, fresh] = tiles_.try_emplace({tileset, id});
  TiledTile& tile = entry->second;
  if (!fresh) return tile;
  if (tiles_.size() > max_level_tiles)
    where.refuse("the level passes the limit of 2^20 different tiles", ErrorCode::too_large);

  if (tileset == nullptr) {
    loader_.warn(where.place() + ": missing art: no tileset has tile " + std::to_string(number));
    tile.fit.size = cell_size;
    return tile;
  }
  tile.tileset = tileset;
  tile.id = id;
  if (const auto found = tileset->entries.find(id); found != tileset->entries.end())
    tile.data = found->second;
  tile.fit = {tile_size(tile, cell_size), tileset->data["tileoffset"].pair("x", "y"),
              tileset->data["fillmode"].text("") == "preserve-aspect-fit"};
  tile.type = class_of(tile.data);
  const std::string key = std::to_string(id);
  if (const JsonField old = tileset->data["tileproperties"][key]) read_keyed_properties(old, tile.properties);
  read_properties(tile.data, tile.properties);
  // Before Tiled 1.5, a tile listed the terrains at its corners itself.
  tile.terrains = tileset->terrains.contains(id)
                      ? tileset->terrains[id]
                      : main_colors(tile.data["terrain"], tileset->data["terrains"], 0, "");
  if (const JsonField grid = tileset->data["grid"]; grid["orientation"].text("") == "isometric") {
    const glm::dvec2 cell(grid["width"].integer(1), grid["height"].integer(1));
    tile.projection = isometric_projection(cell, 1);
    tile.projection.origin.y = tile.fit.size.y - cell.y;
  }
  for (const JsonField& shape : tile.data["objectgroup"]["objects"].items())
    tile.objects.push_back(object(shape));
  return tile;
}

glm::dvec2 TiledAssets::tile_size(const TiledTile& tile, glm::dvec2 cell_size) {
  const auto usable = [](glm::dvec2 size) { return size.x >= 1 && size.y >= 1; };
  // A tile of an image collection is part of its own picture, or all of it.
  if (const glm::dvec2 part = tile.data.pair("width", "height"); usable(part)) return part;
  if (const glm::dvec2 stated = tile.data.pair("imagewidth", "imageheight"); usable(stated)) return stated;
  if (const std::optional<LevelPicture> own = picture(tile.data)) return own->size;
  const glm::dvec2 common = tile.tileset->data.pair("tilewidth", "tileheight");
  return usable(common) ? common : cell_size;
}

std::optional<LevelPicture> TiledAssets::picture(const JsonField& holder) {
  const bool embedded = holder["imagedata"] || holder["image"].text("").starts_with("data:");
  const JsonField source = holder[holder["imagedata"] ? "imagedata" : "image"];
  if (source.text("").empty()) return std::nullopt;
  const auto [known, fresh] = pictures_.try_emplace(source.text().data());
  if (!fresh) return known->second;

  Picture found{.image =
                    embedded ? Image{.bytes = embedded_bytes(source)} : Image{.file = referred_path(source)}};
  const JsonField key = holder["transparentcolor"];
  if (!key.text("").empty()) found.color_key = Color(key.color(AlphaPlace::first));
  known->second = level_.add_picture(std::move(found));
  return known->second;
}

std::optional<Sprite> TiledAssets::sprite(const TiledTile& tile) {
  if (tile.tileset == nullptr) return std::nullopt;
  const JsonField set = tile.tileset->data;
  const bool own = tile.data["image"] || tile.data["imagedata"];
  const std::optional<LevelPicture> sheet = picture(own ? tile.data : set);
  if (!sheet) return std::nullopt;
  if (own && !tile.data["width"]) return Sprite{.picture = sheet->index};

  glm::dvec2 corner = tile.data.pair("x", "y");
  if (!own) {
    // As in Tiled, the picture's real width decides the columns, whatever the tileset says.
    const double margin = set["margin"].number(0);
    const glm::dvec2 pitch = tile.fit.size + std::max(set["spacing"].number(0), 0.0);
    const double columns =
        std::max(1.0, std::floor((sheet->size.x - margin - tile.fit.size.x) / pitch.x) + 1);
    corner = margin + pitch * glm::dvec2(std::fmod(tile.id, columns), std::floor(tile.id / columns));
  }
  const glm::dvec2 end = corner + tile.fit.size;
  if (!(corner.x >= 0 && corner.y >= 0 && end.x <= sheet->size.x && end.y <= sheet->size.y)) {
    loader_.warn_of_file("missing art: some tiles lie outside the picture of the tileset " +
                         in_quotes(set["name"].text("")));
    return std::nullopt;
  }
  return Sprite{.picture = sheet->index, .source = {glm::vec2(corner), glm::vec2(end)}};
}

}  // namespace sightline::detail
