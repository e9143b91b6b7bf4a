// What every reader shares: the options, the result so far, and the way to other files.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "scene/json.hpp"
#include "sightline/scene_file.hpp"

namespace sightline::detail {

class Loader {
 public:
  Loader(std::filesystem::path file, const LoadOptions& options)
      : file_(std::move(file)), options_(options) {}

  /// The file that the user named, as they named it.
  const std::filesystem::path& file() const { return file_; }
  const LoadOptions& options() const { return options_; }
  LoadedScene& result() { return result_; }
  Scene& scene() { return result_.scene; }

  /// Reads a file, and records it. An error's message gives only the cause.
  Result<std::string> read(const std::filesystem::path& path);
  /// Reads the file that a field names, or refuses the field. `what` says what the file is for.
  std::string read_referred(const JsonField& reference, std::string_view what);
  /// The same, for a file that the field names in some other way.
  std::string read_referred(const std::filesystem::path& path, const JsonField& reference,
                            std::string_view what);
  /// The full path of the file that a field names. If the field's own file was opened through a link, the
  /// path is tried from where that file seems to be, and then from where it really is.
  std::filesystem::path locate(const JsonField& reference) const;
  /// Reads a file that a level names. Levels are often shared without their folders, so if it is not there,
  /// one of its name beside the level stands in, with a note, and `path` is changed to that.
  Result<std::string> read_or_stand_in(std::filesystem::path& path);
  /// The image's size; or nothing, with a warning, if it cannot be used. One past the limits is refused.
  std::optional<glm::ivec2> probe(const Image& image);
  /// The same for a level's picture, whose file may be replaced as by `read_or_stand_in`.
  std::optional<glm::ivec2> probe_or_stand_in(Image& image);

  void note(const std::string& line);
  /// Keeps the first of any repeats, and stops at 100.
  void warn(std::string message);
  /// Warns about the whole file.
  void warn_of_file(const std::string& cause);
  /// Whether another warning would be kept.
  bool may_warn() const;
  /// Refuses the whole file.
  [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::bad_file) const;

 private:
  std::optional<glm::ivec2> measure(const Image& image, const Result<std::string>& file_bytes);

  std::filesystem::path file_;
  const LoadOptions& options_;
  LoadedScene result_;
  std::set<std::filesystem::path> recorded_;
};

/// The path that a field gives, from the folder of the file that holds the field. Either slash will do.
std::filesystem::path referred_path(const JsonField& reference);

/// The bytes that were read from `path`; or if none were, refuses the field that named it.
std::string bytes_or_refuse(Result<std::string> bytes, const std::filesystem::path& path,
                            const JsonField& reference, std::string_view what);

/// The bytes that a field holds in base64, with or without the prefix of a data URI.
std::string embedded_bytes(const JsonField& field);

/// A Foundry VTT scene has `walls`, as a scene file does.
bool is_foundry_scene(const JsonField& root);

/// Reads one file of any format, and not the level that a scene file may refer to. Throws a Failure.
LoadedScene load_one_file(const std::filesystem::path& file, const LoadOptions& options);

// The readers. Each fills in the loader's result or throws a Failure.

void read_scene_file(const JsonDocument& document, Loader& loader);
void import_tiled(const JsonField& root, Loader& loader);
void import_ldtk(const JsonField& project, Loader& loader);
void import_universal_vtt(const JsonField& map, Loader& loader);
void import_foundry(const JsonField& scene, Loader& loader);
void import_picture(std::string_view bytes, Loader& loader);
void import_moving_ai(std::string_view text, Loader& loader);

}  // namespace sightline::detail
