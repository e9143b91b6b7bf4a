// A scene as plain data, and the World that it describes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sightline/art.hpp"
#include "sightline/camera.hpp"
#include "sightline/light.hpp"
#include "sightline/world.hpp"

namespace sightline {

enum class WallKind : std::uint8_t { line, loop, solid, grid };

enum class WallRole : std::uint8_t {
  wall,
  door,    ///< A player may open and close it.
  window,  ///< It fills a gap in a wall, but its shape is disabled, so light and sight pass.
};

/// One shape. The limits are those of the World call that adds its kind.
struct SceneWall {
  WallKind kind = WallKind::line;
  std::vector<glm::vec2> points{};              ///< Two or more; none for a grid.
  std::vector<std::vector<glm::vec2>> holes{};  ///< Solids only.
  glm::ivec2 size{0, 0};                        ///< Grids only: cells each way.
  glm::vec2 cell_size{1, 1};                    ///< Grids only.
  std::vector<std::uint8_t> tiles{};            ///< Grids only: row by row, 1 for solid and 0 for empty.
  glm::vec2 position{0, 0};                     ///< As in Transform.
  float rotation = 0;                           ///< As in Transform.
  std::uint32_t layers = 1;                     ///< As in ShapeOptions.
  bool one_way = false;                         ///< As in ShapeOptions.
  WallRole role = WallRole::wall;
  bool open = false;  ///< Its shape is disabled, whatever its role: an open door.
  std::string name{};
  float bottom = 0;  ///< As in ShapeOptions, like the rest.
  float top = unlimited_height;
  ShapeMaterial material = ShapeMaterial::opaque;
  Color color{1, 1, 1};
  Color emission{0, 0, 0};
  std::string unknown_fields{};  ///< As in Scene.
  bool from_level = false;       ///< It came from Scene::level, and is not saved while that is set.
  float thickness = 100;         ///< As in ShapeOptions.
  bool over_art = false;         ///< It is missing from the art, though that `shows_walls`.

  friend bool operator==(const SceneWall&, const SceneWall&) = default;
};

/// A light and its name. `light.ignore` stays empty, because handles belong to one World, and so does
/// `light.texture`, because a scene holds pictures as files.
struct SceneLight {
  Light light{};
  std::string name{};
  Image texture{};               ///< For the program to decode into a LightTexture: see `read_image`.
  std::string unknown_fields{};  ///< As in Scene.
  bool from_level = false;       ///< As in SceneWall.

  friend bool operator==(const SceneLight&, const SceneLight&) = default;
};

/// A sun and its name. `sun.ignore` stays empty.
struct SceneSun {
  SunLight sun{};
  std::string name{};
  std::string unknown_fields{};  ///< As in Scene.

  friend bool operator==(const SceneSun&, const SceneSun&) = default;
};

/// A zone and its name.
struct SceneZone {
  AmbientZone zone{};
  std::string name{};
  std::string unknown_fields{};  ///< As in Scene.
  bool from_level = false;       ///< As in SceneWall.

  friend bool operator==(const SceneZone&, const SceneZone&) = default;
};

/// An eye for fog of war. The fields are as in VisibilityQuery, with `position` for its `eye`.
struct SceneViewer {
  glm::vec2 position{0, 0};
  float range = unlimited_range;
  float direction = 0;
  float cone = full_turn;
  std::uint32_t mask = all_layers;
  std::string name{};
  float height = 0;
  float range_softness = 0;
  std::string unknown_fields{};  ///< As in Scene.
  Color night_vision{0, 0, 0};
  float night_range = unlimited_range;

  VisibilityQuery query() const {
    return {.eye = position,
            .range = range,
            .direction = direction,
            .cone = cone,
            .mask = mask,
            .height = height,
            .range_softness = range_softness,
            .night_vision = night_vision,
            .night_range = night_range};
  }
  friend bool operator==(const SceneViewer&, const SceneViewer&) = default;
};

/// Fields that a scene sets on all of a level's walls of one name.
struct LevelOverride {
  std::string name{};  ///< As in SceneWall, like the rest.
  std::optional<float> bottom{};
  std::optional<float> top{};
  std::optional<ShapeMaterial> material{};
  std::optional<Color> color{};
  std::optional<Color> emission{};
  std::string unknown_fields{};  ///< As in Scene.
  std::optional<float> thickness{};

  friend bool operator==(const LevelOverride&, const LevelOverride&) = default;
};

/// Another editor's level, which a scene refers to in place of copying it. Loading takes the level's walls,
/// lights and art as they are then, and marks them `from_level`.
struct SceneLevel {
  std::filesystem::path file{};      ///< Absolute once loaded. A scene file holds it relative to itself.
  std::string name{};                ///< As LoadOptions::level.
  std::vector<std::string> walls{};  ///< As in LoadOptions.
  float top = unlimited_height;      ///< As in LoadOptions.
  float alpha_tolerance = 1;         ///< As in LoadOptions.
  bool lights = true;                ///< Whether its lights, and its zones of darkness, are taken.
  std::vector<LevelOverride> overrides{};
  bool gave_bounds = false;      ///< Scene::bounds is the level's, and so is not saved.
  std::string unknown_fields{};  ///< As in Scene.
  bool unsquash = false;         ///< As in LoadOptions.
  bool gave_floor = false;       ///< As `gave_bounds`, for LightingSettings::floor.

  friend bool operator==(const SceneLevel&, const SceneLevel&) = default;
};

/// How a scene is meant to be looked at. The fields are as in Camera.
struct SceneView {
  float rotation = 0;
  float squash = 1;
  float height_scale = 1;
  std::string unknown_fields{};  ///< As in Scene.

  std::optional<float> hour{};  ///< From 0 to 24: the time of day, for Art::built_in that has days.

  /// With the defaults for its other fields.
  Camera camera() const { return {.rotation = rotation, .squash = squash, .height_scale = height_scale}; }
  friend bool operator==(const SceneView&, const SceneView&) = default;
};

/// All that a scene file holds. Names are UTF-8.
struct Scene {
  std::optional<Rect> bounds{};  ///< Frames the picture and blocks nothing. It has some width and height.
  LightingSettings settings{};
  std::vector<SceneWall> walls{};
  std::vector<SceneLight> lights{};
  std::vector<SceneViewer> viewers{};
  Art art{};
  std::vector<SceneSun> suns{};
  std::vector<SceneZone> zones{};  ///< Later ones lie over earlier ones.
  /// The file's fields that mean nothing to Sightline, as a JSON object, or empty. Saving writes them back.
  std::string unknown_fields{};
  std::string unknown_sky_fields{};  ///< Likewise, for those within `sky`.
  std::optional<SceneLevel> level{};
  SceneView view{};

  friend bool operator==(const Scene&, const Scene&) = default;
};

/// The checks that loading and saving make. The message starts with the place, such as `lights[2].range`.
Result<void> validate(const Scene& scene);

/// The scene's `bounds`; failing that, a rectangle with some area around all that it holds.
Rect bounds_of(const Scene& scene);

Result<ShapeId> add_wall(World& world, const SceneWall& wall, std::uint64_t user_data = 0);
/// The options that it is added with.
ShapeOptions options_of(const SceneWall& wall, std::uint64_t user_data = 0);

/// A scene in the forms that queries and drawing take.
struct SceneWorld {
  World world{};                  ///< Not optimized yet. A shape's user data is its index in Scene::walls.
  std::vector<ShapeId> shapes{};  ///< One for each of Scene::walls.
  std::vector<Light> lights{};    ///< For Frame::lights. None has a texture yet.
  std::vector<VisibilityQuery> viewers{};  ///< For Frame::viewers.
  std::vector<SunLight> suns{};            ///< For Frame::suns.
  std::vector<AmbientZone> zones{};        ///< For Frame::zones.
};

Result<SceneWorld> build_world(const Scene& scene);

}  // namespace sightline
