// An LDtk project's definitions, and the survey of its levels' layers.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "scene/import/guess/survey.hpp"

namespace sightline::detail {

/// A layer of one level.
struct LdtkLayer {
  JsonField data{};
  std::string_view name{};
  std::size_t index = 0;  ///< Into LdtkProject::surveys.
  glm::dvec2 corner{0, 0};
  int cell = 1;
  glm::ivec2 size{0, 0};  ///< In cells, if it is a grid.
  JsonField tileset{};    ///< Its definition, if it has one.
  glm::dvec2 tile_pivot{0, 0};
};

/// The custom fields of a level or an entity.
LevelProperties ldtk_fields(const JsonField& holder);
/// A layer's tiles, in the order in which they are drawn.
std::vector<JsonField> ldtk_tiles(const JsonField& layer);
/// The corner, from the layer's, and the size.
std::array<glm::dvec2, 2> entity_box(const JsonField& entity);
/// Visits the cells of an IntGrid that are not empty.
void for_each_value(const LdtkLayer& layer, const std::function<void(glm::ivec2 cell, int value)>& visit);

class LdtkProject {
 public:
  /// Reads the definitions, and offers their traits.
  LdtkProject(const JsonField& root, Loader& loader, LevelBuilder& level, WallChoice& choice);

  int grid_size() const { return grid_size_; }
  LdtkLayer layer(const JsonField& data, glm::dvec2 level_corner) const;
  /// What the entity's radius is shown in by the editor, or 0 if it is not shown.
  double radius_unit(const JsonField& entity, const LdtkLayer& layer) const;

  /// Counts what a level holds. Given its size, it also draws the footprints.
  void survey(const JsonField& level, std::optional<glm::dvec2> size);

  // The piece that stands for something, which the survey adds if it is new.
  SurveyPiece& value_piece(const LdtkLayer& layer, int value);
  /// The last of its traits is the tile.
  SurveyPiece& tile_piece(const LdtkLayer& layer, const JsonField& tile);
  SurveyPiece& entity_piece(const LdtkLayer& layer, const JsonField& entity);

  /// One for each layer that the project defines, over all the levels, from the back to the front.
  std::vector<SurveyLayer> surveys;

 private:
  struct Definition {
    JsonField data{};
    std::map<int, Evidence> values{};
    std::map<std::pair<int, int>, std::size_t> cell_pieces{};  ///< By tileset and tile, or by 0 and value.
    std::map<Traits, std::size_t> entity_pieces{};
  };

  void define_layer(const JsonField& data);
  Evidence weigh_value(const std::string& layer, int value, std::string_view name, std::string_view group);
  void survey_layer(const LdtkLayer& layer, bool draws);
  void check_length(const LdtkLayer& layer);

  Loader& loader_;
  LevelBuilder& level_;
  WallChoice& choice_;
  int grid_size_ = 16;
  std::vector<Definition> definitions_;  ///< As `surveys`.
  std::map<std::string_view, std::size_t> index_of_;
  std::map<int, JsonField> tilesets_;                                       ///< By uid.
  std::map<std::pair<int, int>, std::vector<std::string_view>> tile_tags_;  ///< By tileset and tile.
  std::map<int, std::string_view> display_modes_;                           ///< Of entities' fields, by uid.
};

}  // namespace sightline::detail
