// What one of a Tiled map's tiles or objects adds to the scene.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scene/import/sprite_tracer.hpp"
#include "scene/import/tiled/map.hpp"

namespace sightline::detail {

struct PlacedLight {
  SceneLight lamp;
  glm::dvec2 position;
  std::string_view name;
};

/// From its layer's offset, or from its cell's corner.
struct Stamp {
  std::vector<LevelOutline> outlines;
  std::vector<PlacedLight> lights;
  std::optional<Sprite> sprite;
};

/// What all the maps of a level share.
struct TiledTools {
  explicit TiledTools(Loader& from) : loader(from) {}

  Loader& loader;
  LevelBuilder level{loader};
  WallChoice choice{loader};
  PropertyReader properties{loader};
  SpriteTracer tracer{loader};
  TiledAssets assets{loader, level};
};

/// Makes the stamps of one layer, once the choice of walls is settled.
class Stamper {
 public:
  Stamper(TiledMap& map, const TiledLayer& layer, const SurveyLayer& survey, TiledTools& tools);

  Stamp cell(std::uint32_t gid);
  /// `index` counts the layer's objects.
  Stamp object(TiledObject object, std::uint32_t index);
  /// From the layer's properties and those of its groups.
  const WallStyle& layer_style();

 private:
  Stamp tile(const TiledTile& tile, const TiledObject& owner, const TiledMatrix& place,
             const LevelOutline& plain, const SurveyPiece& piece);
  /// Adds the tile's collision shapes that block, and says whether it has any that could.
  bool add_shapes(const TiledTile& tile, const TiledMatrix& place, const SurveyPiece& piece,
                  const TiledObject& owner, Stamp& stamp);
  void add_light(const TiledObject& object, glm::dvec2 position, Stamp& stamp);
  WallStyle style_of(const TiledObject& object, const WallStyle& inherited);

  TiledMap& map_;
  const TiledLayer& layer_;
  const SurveyLayer& survey_;
  TiledTools& tools_;
  std::optional<WallStyle> style_;
};

}  // namespace sightline::detail
