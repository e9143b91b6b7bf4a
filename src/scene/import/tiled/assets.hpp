// A Tiled map's tilesets and templates, and the tiles and objects that they define.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/import/properties.hpp"
#include "scene/import/tiled/geometry.hpp"

namespace sightline::detail {

struct Tileset;
/// By their first global ids.
using TilesetTable = std::map<std::uint32_t, Tileset*>;

/// An object, with what its template gives it.
struct TiledObject {
  JsonField data{};
  std::string_view name{};
  std::string_view type{};  ///< Its class.
  LevelProperties properties{};
  glm::dvec2 position{0, 0};
  glm::dvec2 size{0, 0};
  double rotation = 0;  ///< Degrees.
  double opacity = 1;
  bool visible = true;
  bool round = false;
  LevelOutline outline{};                  ///< From its position, before rotation. Empty for points and text.
  std::uint32_t gid = 0;                   ///< Of a tile object.
  const TilesetTable* tilesets = nullptr;  ///< That `gid` refers to, if they are a template's.
};

struct TiledTile {
  Tileset* tileset = nullptr;  ///< None if the map has none for it.
  std::uint32_t id = 0;
  JsonField data;  ///< Absent if the tileset says nothing of it.
  TileFit fit;
  std::string_view type;  ///< Its class.
  LevelProperties properties;
  std::vector<TiledObject> objects;        ///< Its collision shapes, in its picture's pixels.
  TiledMatrix projection;                  ///< From those shapes' coordinates, if the tileset is isometric.
  std::vector<std::string_view> terrains;  ///< The colours that at least half of it is painted with.
};

struct Tileset {
  JsonField data;
  bool fills_cells = false;  ///< In a tile layer its tiles are scaled to the map's grid.
  std::map<std::uint32_t, JsonField> entries;
  std::map<std::uint32_t, std::vector<std::string_view>> terrains;  ///< Of the tiles in its terrain sets.
};

/// Where a tile object's position lies in its box, from 0 to 1 each way.
glm::dvec2 anchor_of(const TiledTile& tile, bool isometric_map);
glm::dvec2 drawn_size(const TiledObject& object, const TiledTile& tile);

/// The class of a layer, object or tile. Tiled 1.9 wrote `class` where other releases write `type`.
std::string_view class_of(const JsonField& item);
/// Adds to `properties`, replacing those of the same name.
void read_properties(const JsonField& item, LevelProperties& properties);

class TiledAssets {
 public:
  TiledAssets(Loader& loader, LevelBuilder& level) : loader_(loader), level_(level) {}

  /// Reads a map, tileset or template, once however often it is asked for. `reference` is for messages.
  JsonField open(const std::filesystem::path& path, const JsonField& reference, std::string_view type);
  /// Reads every tileset of a map. The table lives as long as this, as do tiles.
  const TilesetTable& read_tilesets(const JsonField& map);

  TiledObject object(const JsonField& data);
  /// `cell_size` is for a tile that has no size of its own.
  const TiledTile& tile(std::uint32_t gid, const TilesetTable& table, glm::dvec2 cell_size,
                        const JsonField& where);

  /// A sprite with only its picture and source set, or nothing if the art is missing.
  std::optional<Sprite> sprite(const TiledTile& tile);
  /// The picture of a tileset, a tile or an image layer, if it has one that can be used.
  std::optional<LevelPicture> picture(const JsonField& holder);

 private:
  struct Template {
    JsonField object;
    TilesetTable tilesets;
  };

  void add_tileset(const JsonField& entry, TilesetTable& table);
  const Template& template_for(const JsonField& reference);
  glm::dvec2 tile_size(const TiledTile& tile, glm::dvec2 cell_size);

  Loader& loader_;
  LevelBuilder& level_;
  std::map<std::filesystem::path, std::unique_ptr<JsonDocument>> documents_;
  std::deque<Tileset> tilesets_;
  std::deque<TilesetTable> map_tilesets_;
  std::map<std::filesystem::path, Tileset*> external_tilesets_;
  std::map<std::filesystem::path, Template> templates_;
  std::map<std::pair<const Tileset*, std::uint32_t>, TiledTile> tiles_;
  std::map<const char*, std::optional<LevelPicture>>
      pictures_;  ///< By the text in the document that gives each.
};

}  // namespace sightline::detail
