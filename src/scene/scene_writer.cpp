// One wall, light or row goes on each line, for people and for diffs. Every number reads back to the same
// bits.
#include "scene/scene_writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <type_traits>

#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/json.hpp"
#include "scene/scene_fields.hpp"

namespace sightline::detail {
namespace {

bool same_bits(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
}

/// JSON's "-0" is an integer, and would lose its sign.
std::string json_number(std::string text) { return text == "-0" ? "-0.0" : std::move(text); }

/// Numbers are read as doubles first, and a very few short forms then round to the next float.
std::string float_text(float value) {
  std::string text = number_text(value);
  const double read = parse_number(text).value_or(0);
  const bool exact = std::abs(read) <= std::numeric_limits<float>::max() && static_cast<float>(read) == value;
  return json_number(exact ? std::move(text) : number_text(static_cast<double>(value)));
}

/// The fewest digits in degrees that give these radians back.
std::string degrees_text(float radians) {
  const double degrees = radians / std::numbers::pi * 180;
  for (int digits = 1; digits < 17; ++digits) {
    const double rounded = rounded_to_digits(degrees, digits);
    if (degrees_fit(rounded) && same_bits(radians_from_degrees(rounded), radians)) {
      return json_number(number_text(rounded));
    }
  }
  return number_text(degrees);
}

/// "#rrggbb" or "#rrggbbaa", or nothing if that would not be exact.
std::optional<std::string> hex_color(glm::vec4 color) {
  std::string text = "\"#";
  for (int i = 0; i < (color[3] == 1 ? 3 : 4); ++i) {
    const long level = std::lround(std::clamp(color[i], 0.0F, 1.0F) * 255);
    if (!same_bits(static_cast<float>(level) / 255, color[i])) return std::nullopt;
    text += "0123456789abcdef"[level / 16];
    text += "0123456789abcdef"[level % 16];
  }
  return text + '"';
}

/// Collects the items of an array or the fields of an object, on one line or on a line each.
class ItemList {
 public:
  ItemList(const char* brackets, bool tall) : brackets_(brackets), tall_(tall), text_(1, brackets[0]) {}

  void add(std::string_view item) {
    if (text_.size() > 1) text_ += tall_ ? "," : ", ";
    if (tall_) {
      text_ += "\n  ";
      for (std::size_t end = item.find('\n'); end != std::string_view::npos; end = item.find('\n')) {
        text_.append(item.substr(0, end)).append("\n  ");
        item.remove_prefix(end + 1);
      }
    }
    text_ += item;
  }

  std::string finish() {
    if (tall_ && text_.size() > 1) text_ += '\n';
    text_ += brackets_[1];
    return std::move(text_);
  }

 private:
  const char* brackets_;
  bool tall_;
  std::string text_;
};

class SceneWriter {
 public:
  SceneWriter(const Scene& scene, const std::filesystem::path& file, int version)
      : scene_(scene),
        folder_(full_path(file).parent_path()),
        real_folder_(real_path(file).parent_path()),
        version_(version) {}

  /// The version that the fields written so far need.
  int needed_version() const { return needed_version_; }

  /// Any struct that has a `list_fields`, or an enumeration.
  template <class T>
  std::string text(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      needed_version_ = std::max(needed_version_, version_for(value));
      return json_string(words_for(value).at(static_cast<std::size_t>(value)));
    } else if constexpr (std::is_same_v<T, SkyLight>) {
      return object_text(value, scene_.unknown_sky_fields);
    } else {
      return object_text(value, value.unknown_fields);
    }
  }

 private:
  /// The keys that mean something in one kind of object, in the version being written.
  using KnownKeys = std::vector<std::string_view>;

  template <class T>
  std::string object_text(const T& value, const std::string& unknown_fields) {
    ItemList fields("{}",
                    std::is_same_v<T, Scene> || std::is_same_v<T, Art> || std::is_same_v<T, SceneLevel>);
    KnownKeys known;
    Members<T> members{*this, fields, known, value};
    list_fields(members, &value);
    if (unknown_fields.empty()) return fields.finish();
    if constexpr (std::is_same_v<T, Scene>) {
      // Without this, an unknown field such as "tilesets" would pass the file off as another editor's level.
      if (value.walls.empty() && !value.bounds) fields.add("\"walls\": []");
    }
    add_unknown(unknown_fields, known, fields);
    return fields.finish();
  }

  /// A version 1 file may have a "top" of its own. Written as it is into a version 2 file, that would become
  /// a height, so it is kept under another name.
  static void add_unknown(const std::string& unknown_fields, const KnownKeys& known, ItemList& fields) {
    const JsonDocument document("unknown_fields", unknown_fields);
    const JsonField object = document.root();
    for (std::string_view key : object.keys()) {
      std::string name(key);
      if (std::find(known.begin(), known.end(), key) != known.end()) {
        do {
          name.insert(0, "v1_");
        } while (object.has(name));
      }
      fields.add(json_string(name) + ": " + object[key].json());
    }
  }

  template <class T>
  struct Members {
    SceneWriter& writer;
    ItemList& fields;
    KnownKeys& known;
    const T& value;
    int needed = 1;
    static inline const T defaults{};

    /// Every field passes through here, with no text if it is left out.
    void put(const char* key, const std::string& text) {
      if (needed <= writer.version_) known.emplace_back(key);
      if (text.empty()) return;
      fields.add('"' + (key + ("\": " + text)));
      writer.needed_version_ = std::max(writer.needed_version_, needed);
    }
    void since(int version) { needed = version; }

    template <class Member>
    void field(const char* key, Member T::*member) {
      const std::string text = writer.text(value.*member);
      put(key, text == writer.text(defaults.*member) ? "" : text);  // As text, -0 differs from 0.
    }
    template <class Member>
    void required(const char* key, Member T::*member) {
      put(key, writer.text(value.*member));
    }
    template <class Member>
    void flagged(const char* key, Member T::*member, bool T::*flag) {
      put(key, value.*flag ? writer.text(value.*member) : "");
      if (!(value.*flag)) writer.needed_version_ = std::max(writer.needed_version_, 3);
    }

    void angle(const char* key, float T::*member) {
      put(key, same_bits(value.*member, defaults.*member) ? "" : degrees_text(value.*member));
    }
    template <class Member>
    void flatten(Member T::*member) {
      Members<Member> inner{writer, fields, known, value.*member, needed};
      list_fields(inner, &inner.value);
    }
    void retired(const char* key, std::span<const char* const> /*words*/) { put(key, ""); }
    void version(const char* key) { put(key, std::to_string(writer.version_)); }
    void tiles(const char* key) { put(key, value.kind == WallKind::grid ? tile_rows(value) : ""); }
    void sprites(const char* key) { put(key, value.sprites.empty() ? "" : writer.sprite_rows(value)); }
    void cells(const char* key) { put(key, value.cells.empty() ? "" : cell_rows(value)); }
  };

  static std::string tile_rows(const SceneWall& wall) {
    ItemList rows("[]", true);
    std::string row(wall.size.x + 2, '"');
    for (auto tile = wall.tiles.begin(); tile != wall.tiles.end();) {
      for (int x = 1; x <= wall.size.x; ++x) row[x] = *tile++ != 0 ? solid_tile : empty_tile;
      rows.add(row);
    }
    return rows.finish();
  }

  std::string sprite_rows(const ArtLayer& layer) {
    const std::vector<std::string>& unknown = layer.unknown_sprite_fields;
    ItemList rows("[]", true);
    for (std::size_t i = 0; i < layer.sprites.size(); ++i)
      rows.add(object_text(layer.sprites[i], i < unknown.size() ? unknown[i] : ""));
    return rows.finish();
  }

  static std::string cell_rows(const ArtLayer& layer) {
    ItemList rows("[]", true);
    for (auto cell = layer.cells.begin(); cell != layer.cells.end();) {
      std::string row = std::to_string(*cell++);
      for (int x = 1; x < layer.size.x; ++x) row.append(",").append(std::to_string(*cell++));
      rows.add(row);
    }
    return rows.finish();
  }

  static std::string numbers(std::initializer_list<float> values) {
    ItemList list("[]", false);
    for (float value : values) list.add(float_text(value));
    return list.finish();
  }

  static std::string text(bool value) { return value ? "true" : "false"; }
  static std::string text(int value) { return std::to_string(value); }
  static std::string text(std::uint32_t value) { return std::to_string(value); }
  static std::string text(float value) { return float_text(value); }
  static std::string text(const std::string& value) { return value.empty() ? "\"\"" : json_string(value); }
  static std::string text(const glm::vec2& point) { return numbers({point.x, point.y}); }
  static std::string text(const glm::ivec2& size) { return text(glm::vec2(size)); }
  static std::string text(const Rect& rect) {
    return numbers({rect.min.x, rect.min.y, rect.max.x, rect.max.y});
  }
  static std::string text(const glm::vec3& color) {
    return hex_color({color, 1}).value_or(numbers({color[0], color[1], color[2]}));
  }
  static std::string text(const glm::vec4& color) {
    return hex_color(color).value_or(numbers({color[0], color[1], color[2], color[3]}));
  }

  static std::string text(const RampStop& stop) {
    return '[' + float_text(stop.t) + ", " + text(stop.color) + ']';
  }

  std::string text(const Image& image) {
    if (image.file.empty()) return "\"data:;base64," + encode_base64(image.bytes) + '"';
    return text(image.file);
  }

  /// Behind a link, ".." leads to one folder from where the scene file seems to be, and to another from where
  /// it really is. This gives a path that Loader::locate follows to `full` from both. It is empty if there is
  /// none, as for a file on another drive.
  std::filesystem::path relative_path(const std::filesystem::path& full) const {
    std::filesystem::path plain = full.lexically_relative(folder_);
    if (folder_ == real_folder_ || real_path(full_path(real_folder_ / plain)) == real_path(full))
      return plain;
    std::filesystem::path real = full.lexically_relative(real_folder_);
    std::error_code missing;
    return std::filesystem::exists(full_path(folder_ / real), missing) ? std::filesystem::path() : real;
  }

  std::string text(const std::filesystem::path& file) {
    const std::filesystem::path full = full_path(file);
    const std::filesystem::path relative = relative_path(full);
    const std::string path = path_text(relative.empty() ? full : relative);
    return json_string(path.starts_with("data:") ? "./" + path : path);
  }

  template <class T>
  std::string text(const std::optional<T>& value) {
    return value ? text(*value) : "null";
  }

  template <class T>
  std::string text(const std::vector<T>& items) {
    ItemList list("[]", !std::is_same_v<T, std::string> && !std::is_same_v<T, RampStop> &&
                            !std::is_same_v<T, glm::vec2> && !std::is_same_v<T, std::vector<glm::vec2>>);
    for (const T& item : items) list.add(text(item));
    return list.finish();
  }

  const Scene& scene_;
  std::filesystem::path folder_;  ///< Of the scene file, as the caller named it.
  std::filesystem::path real_folder_;
  int version_;
  int needed_version_ = 1;
};

}  // namespace

std::string scene_text(const Scene& scene, const std::filesystem::path& file) {
  // Writing is what shows which fields a scene uses, so one that turns out to need more is written again.
  SceneWriter first(scene, file, 1);
  std::string text = first.text(scene);
  if (first.needed_version() > 1) text = SceneWriter(scene, file, first.needed_version()).text(scene);
  return text + '\n';
}

}  // namespace sightline::detail
