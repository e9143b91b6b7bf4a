// Reading scene files and other editors' levels, and writing scene files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sightline/alpha_walls.hpp"
#include "sightline/scene_data.hpp"

namespace sightline {

/// A Foundry VTT scene counts as `universal_vtt`. A picture counts as `tiled`: a map of one image layer.
enum class SceneFormat : std::uint8_t { sightline, tiled, ldtk, universal_vtt, moving_ai };

struct LoadOptions {
  /// What blocks light: names of layers, classes or values, or the selectors of docs/importers.md, in any
  /// letter case. "not:" in front of one excludes, and the last that matches a thing decides. "auto" stands
  /// for the importer's own guess, which is the default, and "none" for no walls.
  std::vector<std::string> walls{};
  /// The LDtk level or world, the map of a Tiled world, or the Foundry storey to take. The default is all of
  /// the first world, or the storey that the scene opens on.
  std::string level{};
  /// Gives a file's bytes in place of the disk, for packed assets or a scene held in memory. It is asked
  /// for the file itself and for all that it refers to, by absolute paths with no `..` in them.
  std::function<Result<std::string>(const std::filesystem::path&)> read_file{};
  float top = unlimited_height;  ///< For imported walls that have none of their own.
  bool require_walls = true;     ///< If false, a level in which none are found opens with a warning.
  /// Decodes the bytes of a picture's file. It is called only for walls that follow a picture's alpha.
  std::function<Result<RgbaImage>(std::string_view bytes)> decode_image{};
  /// Gives the names of a folder's files, for the patterns of a Tiled world. It is needed only with
  /// `read_file`, under which the disk is never searched.
  std::function<Result<std::vector<std::string>>(const std::filesystem::path&)> list_folder{};
  float alpha_tolerance = 1;  ///< As in AlphaWallOptions, in the picture's pixels.
  /// Stretches an isometric map's y until its cells are square, and sets the Scene::view that squashes it
  /// back. It then looks the same, but distances are true, so a lamp's pool is an ellipse.
  bool unsquash = false;
};

/// Something in a level that could block light: a layer, a class, a property's value, a tile or a terrain.
struct WallCandidate {
  std::string label{};     ///< For people, such as `tile layer "Rocks"`.
  std::string selector{};  ///< Picks it in LoadOptions::walls.
  bool chosen = false;     ///< Whether it blocks light as loaded.
  int picture = -1;        ///< Of a tile whose art was found: an index into Art::pictures.
  Rect source{};           ///< That tile's place in the picture, as in Sprite.
};

struct LoadedScene {
  Scene scene{};
  SceneFormat format = SceneFormat::sightline;   ///< Anything else was imported.
  std::vector<std::string> notes{};              ///< What an importer took, a line each.
  std::vector<std::string> warnings{};           ///< Unknown fields, missing art and the like.
  std::vector<std::filesystem::path> files{};    ///< All that were read or missed: reload when one changes.
  std::vector<std::string> levels{};             ///< The choices for LoadOptions::level.
  std::vector<WallCandidate> wall_candidates{};  ///< The choices for LoadOptions::walls, layers first.
  /// The side of a cell of the level's grid in pixels, or 0 if it has none. A Universal VTT map's units are
  /// cells, so this scales them to its picture. The other formats' units are pixels already.
  float pixels_per_grid = 0;
};

/// Reads a scene file, or imports a Tiled, LDtk, Universal VTT, Foundry VTT or Moving AI level, or a picture.
/// An error's message names the file, the place and the cause.
Result<LoadedScene> load_scene(const std::filesystem::path& file, const LoadOptions& options = {});

/// Replaces what came from `scene.level` with that level as it is now, as `load_scene` does. Where
/// SceneLevel and `options` have the same field, the scene's counts. A level that cannot be read, or that has
/// lost a layer, is an error; or with `require_walls` false a warning, and all that can be is still taken.
Result<LoadedScene> follow_level(Scene scene, const LoadOptions& options = {});

/// Writes a scene file that loads as the same scene, bit for bit. The file is replaced whole or not at all,
/// and never if it is another editor's level. It has the lowest version that can hold the scene.
Result<void> save_scene(const Scene& scene, const std::filesystem::path& file);

}  // namespace sightline
