// Reading scene files and other editors' levels, and writing scene files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "sightline/scene_data.hpp"

namespace sightline {

enum class SceneFormat : std::uint8_t { sightline, tiled, ldtk, universal_vtt, moving_ai };

struct LoadOptions {
  /// The layers, classes or values that block light, in any letter case. With none, the importer looks
  /// for tile collision shapes and for names like wall, collision, solid and occluder.
  std::vector<std::string> walls{};
  /// The LDtk level or world to take. The default is all of the first world.
  std::string level{};
  /// Gives a file's bytes in place of the disk, for packed assets or a scene held in memory. It is asked
  /// for the file itself and for all that it refers to, by absolute paths with no `..` in them.
  std::function<Result<std::string>(const std::filesystem::path&)> read_file{};
  float top = unlimited_height;  ///< For imported walls that have none of their own.
};

struct LoadedScene {
  Scene scene{};
  SceneFormat format = SceneFormat::sightline;  ///< Anything else was imported.
  std::vector<std::string> notes{};             ///< What an importer took, a line each.
  std::vector<std::string> warnings{};          ///< Unknown fields, missing art and the like.
  std::vector<std::filesystem::path> files{};   ///< All that were read or missed: reload when one changes.
  std::vector<std::string> levels{};            ///< The choices for LoadOptions::level.
};

/// Reads a scene file, or imports a Tiled, LDtk, Universal VTT or Moving AI level. An error's message names
/// the file, the place and the cause.
Result<LoadedScene> load_scene(const std::filesystem::path& file, const LoadOptions& options = {});

/// Writes a scene file that loads as the same scene, bit for bit. The file is replaced whole or not at all,
/// and never if it is another editor's level.
Result<void> save_scene(const Scene& scene, const std::filesystem::path& file);

}  // namespace sightline
