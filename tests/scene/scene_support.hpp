// Levels held in memory, and ways to look at what they become.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <numbers>
#include <random>
#include <sightline/scene.hpp>
#include <string>
#include <utility>
#include <vector>

namespace glm {
inline void PrintTo(const vec2& point, std::ostream* out) {
  *out << '(' << point.x << ", " << point.y << ')';
}
}  // namespace glm

namespace sightline::scene_test {

using Points = std::vector<glm::vec2>;
using Lines = std::vector<std::string>;
/// Names and contents. The first is the one to open.
using Files = std::vector<std::pair<std::string, std::string>>;

inline constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

inline Result<LoadedScene> try_load(const Files& files, LoadOptions options = {}) {
  options.read_file = [&](const std::filesystem::path& path) -> Result<std::string> {
    for (const auto& [name, contents] : files) {
      if (path == std::filesystem::absolute(name)) return contents;
    }
    return Error{ErrorCode::bad_file, "no such file"};
  };
  return load_scene(files[0].first, options);
}

/// Throws on an error, which fails the test.
inline LoadedScene must(Result<LoadedScene> loaded) {
  if (!loaded) throw std::runtime_error(loaded.error().message);
  return std::move(loaded).value();
}

inline LoadedScene load(const Files& files, const LoadOptions& options = {}) {
  return must(try_load(files, options));
}

inline ::testing::AssertionResult mentions(const std::string& text,
                                           std::initializer_list<std::string_view> parts) {
  for (std::string_view part : parts) {
    if (text.find(part) == std::string::npos)
      return ::testing::AssertionFailure() << "no '" << part << "' in: " << text;
  }
  return ::testing::AssertionSuccess();
}

template <class T>
::testing::AssertionResult refused(const Result<T>& result, std::initializer_list<std::string_view> parts) {
  return result ? ::testing::AssertionFailure() << "it was accepted"
                : mentions(result.error().message, parts);
}

/// A grid's rows, with / between them.
inline std::string rows_of(const SceneWall& grid) {
  std::string rows;
  for (std::size_t i = 0; i < grid.tiles.size(); ++i) {
    if (i != 0 && i % grid.size.x == 0) rows += '/';
    rows += grid.tiles[i] != 0 ? '#' : '.';
  }
  return rows;
}

inline Rect box_of(const SceneWall& wall) { return bounds_of({.walls = {wall}}); }

inline std::vector<ArtQuad> all_quads(const Art& art) {
  std::vector<ArtQuad> quads;
  quads_in(art, {{-1e6F, -1e6F}, {1e6F, 1e6F}}, quads);
  return quads;
}

inline Points corners_of(const ArtQuad& quad) { return {quad.corners.begin(), quad.corners.end()}; }

/// As much of a PNG file as states its size.
inline std::string png_header(std::uint32_t width, std::uint32_t height) {
  std::string bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
  for (std::uint32_t side : {width, height}) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(side >> shift & 0xff);
  }
  return bytes;
}

/// Whether sight passes from one point to the other.
inline bool sees(const Scene& scene, glm::vec2 from, glm::vec2 to) {
  return build_world(scene).value().world.line_of_sight(from, to);
}

/// The lines, one after another.
inline std::string joined(const Lines& lines) {
  std::string all;
  for (const std::string& line : lines) all.append(line).append("\n");
  return all;
}

/// A picture for `decode_drawn`: a PNG's header, then rows in which # is opaque.
inline std::string drawn_png(const Lines& rows) {
  return png_header(rows[0].size(), rows.size()) + "\n" + joined(rows);
}

inline RgbaImage image_of(const Lines& rows) {
  RgbaImage image{{rows[0].size(), rows.size()}};
  for (const std::string& row : rows) {
    for (char pixel : row) image.pixels.insert(image.pixels.end(), 4, pixel == '#' ? 255 : 0);
  }
  return image;
}

inline Result<RgbaImage> decode_drawn(std::string_view bytes) {
  Lines rows;
  for (bytes.remove_prefix(png_header(0, 0).size() + 1); !bytes.empty();
       bytes.remove_prefix(rows.back().size() + 1))
    rows.emplace_back(bytes.substr(0, bytes.find('\n')));
  return image_of(rows);
}

/// A 3x2 Tiled map of 16-pixel cells.
inline std::string tmx(const std::string& body, const std::string& attributes = "") {
  return R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" )" +
         attributes + ">\n" + body + "\n</map>";
}

inline std::string csv_layer(const std::string& attributes, const std::string& cells) {
  return "<layer width=\"3\" height=\"2\" " + attributes + "><data encoding=\"csv\">" + cells +
         "</data></layer>";
}

/// A new folder, removed afterwards.
class ScratchFolder {
 public:
  ScratchFolder() {
    do {
      path_ = std::filesystem::temp_directory_path() /
              ("sightline-scene-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  std::filesystem::path write(const std::filesystem::path& name, const std::string& contents) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << contents;
    return path_ / name;
  }
  std::string read(const std::filesystem::path& name) const {
    std::string contents(std::filesystem::file_size(path_ / name), '\0');
    std::ifstream(path_ / name, std::ios::binary)
        .read(contents.data(), static_cast<std::streamsize>(contents.size()));
    return contents;
  }
  std::ptrdiff_t count() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

 private:
  std::filesystem::path path_;
};

inline Scene saved_and_loaded(const Scene& scene) {
  const ScratchFolder folder;
  const Result<void> saved = save_scene(scene, folder / "scene.json");
  if (!saved) throw std::runtime_error(saved.error().message);
  return must(load_scene(folder / "scene.json")).scene;
}

}  // namespace sightline::scene_test
