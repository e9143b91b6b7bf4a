// Which scene to open, and how: a file, or one that is built into the program.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/document/loose_files.hpp"
#include "sightline/scene.hpp"

namespace sightline::app {

struct SceneRequest {
  std::string name{};                ///< A file, or a built-in scene such as "demo:dungeon".
  std::vector<std::string> walls{};  ///< As in LoadOptions.
  std::string level{};               ///< As in LoadOptions.
  std::optional<float> weld{};       ///< Close gaps this narrow once it is loaded.
  float top = unlimited_height;      ///< As in LoadOptions.
  float alpha_tolerance = 1;         ///< As in LoadOptions.
  bool require_walls = true;         ///< As in LoadOptions.
  bool unsquash = false;             ///< As in LoadOptions.
  bool dim = false;                  ///< Whether a level that comes in full daylight is given night instead.
  /// If set, all is read from these, and the scene then holds its pictures itself.
  std::shared_ptr<LooseFiles> files{};
};

/// A scene with nothing in it, which is no file.
inline constexpr const char* empty_scene_name = "demo:empty";

/// Levels that come in full daylight would show no lights at all.
bool wants_night(const LoadedScene& loaded);
Color night_of(Color ambient);

LoadOptions options_for(const SceneRequest& request);
Result<LoadedScene> load(const SceneRequest& request);

/// Puts the pictures that the request's `files` have into the scene.
void take_in_pictures(const SceneRequest& request, LoadedScene& loaded);

/// Prints the notes and the warnings on standard error.
void report(const LoadedScene& loaded);

/// Fails if `output` is one of the files that a scene was read from.
Result<void> check_not_among(const std::filesystem::path& output,
                             std::span<const std::filesystem::path> inputs);

/// Saves a scene file. It may replace the scene file that `from` was, but nothing else that was read for it.
Result<void> save_from(const LoadedScene& from, const std::filesystem::path& output);

}  // namespace sightline::app
