// One Tiled map, read and surveyed, but not yet turned into walls, lights and art.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "scene/import/guess/survey.hpp"
#include "scene/import/tiled/assets.hpp"
#include "scene/import/tiled/cells.hpp"
#include "scene/import/tiled/grid.hpp"

namespace sightline::detail {

/// A layer other than a group, with what its groups pass down to it.
struct TiledLayer {
  JsonField data{};
  std::string_view name{};
  glm::dvec2 offset{0, 0};
  glm::vec4 tint{1, 1, 1, 1};
  bool visible = true;
  std::vector<JsonField>
      holders{};  ///< Of its groups and itself, those that have properties, outermost first.
  std::vector<CellPatch> patches{};
  /// Into SurveyLayer::pieces: by a tile's number, or by an object's index if it could block light.
  std::unordered_map<std::uint32_t, std::size_t> pieces{};
};

/// What is known of a tile, wherever it is used.
struct TileFacts {
  TraitId trait = 0;
  Traits terrains{};
  NameSense terrain{};
  std::vector<Evidence> shapes{};  ///< For each of TiledTile::objects.
  bool shaped = false;             ///< Some of those are meant to be solid.
};

/// Whether a collision shape is there to block, and not to notice what touches it.
bool is_solid_shape(const TiledObject& shape, const Evidence& evidence);

class TiledMap {
 public:
  /// Reads the tilesets and the cells, and offers the traits of everything.
  TiledMap(const JsonField& map, TiledAssets& assets, LevelBuilder& level, WallChoice& choice,
           bool can_trace);

  const JsonField& data() const { return data_; }
  const TiledGrid& grid() const { return grid_; }
  /// What the map covers; for an infinite one, what its cells and objects do. Nothing if that has no area.
  /// `place` is where a world puts the map.
  std::optional<Rect> area(glm::dvec2 place) const;
  const TileFacts& facts(const TiledTile& tile) const { return facts_.at(&tile); }

  const TiledTile& tile(std::uint32_t gid, const JsonField& where);
  /// A tile object's tile, or null. The object inherits that tile's class and properties.
  const TiledTile* inherit_tile(TiledObject& object);

  /// From the back to the front. `surveys` has one for each layer.
  std::vector<TiledLayer> layers;
  std::vector<SurveyLayer> surveys;

 private:
  void read_layers(const JsonField& holder, const TiledLayer& group, const Evidence& of_group);
  Evidence weigh_layer(const TiledLayer& layer, std::string_view type, const Evidence& of_group);
  Footprint measure();
  void survey_cells(TiledLayer& layer, SurveyLayer& survey);
  void survey_objects(TiledLayer& layer, SurveyLayer& survey);
  SurveyPiece piece_for(const TiledObject& object, const TiledTile* tile, bool shown);
  const TileFacts& learn(const TiledTile& tile);
  void find_paint();

  JsonField data_;
  TiledGrid grid_;
  TiledAssets& assets_;
  LevelBuilder& level_;
  WallChoice& choice_;
  bool can_trace_;
  const TilesetTable& tilesets_;
  glm::dvec2 low_{0, 0};  ///< The corners of its area.
  glm::dvec2 high_{0, 0};
  std::map<const TiledTile*, TileFacts> facts_;
};

}  // namespace sightline::detail
