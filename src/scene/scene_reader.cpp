// Reads scene files. Types are checked here, and values by `validate`.
#include <algorithm>
#include <map>
#include <type_traits>

#include "io/files.hpp"
#include "scene/image_size.hpp"
#include "scene/limits.hpp"
#include "scene/loader.hpp"
#include "scene/scene_fields.hpp"

namespace sightline::detail {
namespace {

class SceneReader {
 public:
  explicit SceneReader(Loader& loader) : loader_(loader) {}

  /// Any struct that has a `list_fields`, or an enumeration.
  template <class T>
  void read(const JsonField& from, T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(choice(from, words_for(value)));
      if (version_for(value) > version_) {
        from.refuse(in_quotes(from.text()) + " needs version " + std::to_string(version_for(value)) +
                    ", and the file is version " + std::to_string(version_));
      }
    } else if constexpr (std::is_same_v<T, SkyLight>) {
      loader_.scene().unknown_sky_fields = read_object(from, value);
    } else {
      value.unknown_fields = read_object(from, value);
    }
  }

 private:
  /// An object's keys that no field has taken, each with the version in which one would, or 0.
  using UnknownKeys = std::map<std::string_view, int>;

  /// Returns the object's unknown fields, as Scene::unknown_fields holds them.
  template <class T>
  std::string read_object(const JsonField& from, T& value) {
    UnknownKeys unknown;
    for (std::string_view key : from.keys()) unknown.emplace(key, 0);
    Members<T> members{*this, from, value, unknown};
    list_fields(members, &value);

    std::string kept;
    for (const auto& [key, needed] : unknown) {
      kept += (kept.empty() ? "{" : ", ") + json_string(key) + ": " + from[key].json();
      // Once for each name in each kind of object: a tool may have put it on every wall.
      if (loader_.may_warn() && reported_.emplace(&typeid(T), key).second) {
        loader_.warn(from.place() + ": unknown field " + in_quotes(key) + " is ignored" +
                     (needed == 0 ? ""
                                  : ": it needs version " + std::to_string(needed) +
                                        ", and the file is version " + std::to_string(version_)));
      }
    }
    return kept.empty() ? kept : kept + '}';
  }

  /// Reads one object's fields, and crosses them off `unknown`.
  template <class T>
  struct Members {
    SceneReader& reader;
    const JsonField& object;
    T& value;
    UnknownKeys& unknown;
    int needed = 1;

    /// Says whether the field has a value. Null stands for the default.
    bool take(std::string_view key) {
      if (needed <= reader.version_) return unknown.erase(key) != 0 && object[key];
      if (const auto found = unknown.find(key); found != unknown.end()) found->second = needed;
      return false;
    }
    void since(int version) { needed = version; }

    template <class Member>
    void field(const char* key, Member T::*member) {
      if (!take(key)) return;
      if constexpr (std::is_same_v<Member, Image> && std::is_same_v<T, SceneLight>) {
        reader.read_texture(object[key], value.*member);
      } else {
        reader.read(object[key], value.*member);
      }
    }
    template <class Member>
    void required(const char* key, Member T::*member) {
      take(key);
      reader.read(object[key], value.*member);
    }
    template <class Member>
    void flagged(const char* key, Member T::*member, bool T::*flag) {
      value.*flag = take(key) || reader.version_ < 3;
      if (value.*flag) reader.read(object[key], value.*member);
    }

    void angle(const char* key, float T::*member) {
      if (!take(key)) return;
      const double degrees = object[key].number();
      if (!degrees_fit(degrees)) object[key].refuse(number_text(degrees) + " is out of range");
      value.*member = radians_from_degrees(degrees);
    }
    template <class Member>
    void flatten(Member T::*member) {
      Members<Member> inner{reader, object, value.*member, unknown, needed};
      list_fields(inner, &inner.value);
    }
    void retired(const char* key, std::span<const char* const> words) {
      if (take(key)) choice(object[key], words);
    }
    void version(const char* key) {
      take(key);
      const double stated = object[key].number();
      if (stated < 1 || stated > newest_scene_version || stated != std::floor(stated)) {
        object[key].refuse("unknown version " + number_text(stated) + ": this release reads versions 1 to " +
                               std::to_string(newest_scene_version),
                           ErrorCode::unsupported);
      }
      reader.version_ = static_cast<int>(stated);
    }
    void tiles(const char* key) {
      if (take(key) || value.kind == WallKind::grid) {
        read_tiles(object[key], value);
      } else if (!object["points"]) {
        object["points"].expected("an array of points");
      }
    }
    void sprites(const char* key) {
      if (take(key)) reader.read_sprites(object[key], value);
    }
    void cells(const char* key) { field(key, &ArtLayer::cells); }
  };

  static std::size_t choice(const JsonField& from, std::span<const char* const> words) {
    const auto found =
        std::find(words.begin(), words.end(), lower_case(trimmed(from.is_text() ? from.text() : "")));
    if (found != words.end()) return found - words.begin();
    std::vector<std::string> choices;
    for (const char* word : words) choices.push_back(in_quotes(word));
    from.expected("one of " + listed(choices));
  }

  static void read_tiles(const JsonField& rows, SceneWall& wall) {
    if (!rows.is_array() || rows.size() == 0) rows.expected("an array of rows such as \"#..#\"");
    const std::size_t width = rows.at(0).text().size();
    for (const JsonField& row : rows.items()) {
      const std::string_view letters = row.text();
      for (char letter : letters) {
        if (letter != solid_tile && letter != empty_tile) row.expected("only # for solid and . for empty");
        wall.tiles.push_back(letter == solid_tile ? 1 : 0);
      }
      if (letters.size() != width) {
        row.refuse("this row has " + counted(letters.size(), "tile") + ", but the first has " +
                   std::to_string(width));
      }
    }
    wall.size = {width, rows.size()};
  }

  void read_sprites(const JsonField& from, ArtLayer& layer) {
    if (!from.is_array()) from.expected("an array");
    for (std::size_t i = 0; i < from.size(); ++i) {
      std::string unknown = read_object(from.at(i), layer.sprites.emplace_back());
      if (unknown.empty()) continue;
      layer.unknown_sprite_fields.resize(i);
      layer.unknown_sprite_fields.push_back(std::move(unknown));
    }
  }

  template <int Count>
  static glm::vec<Count, float> numbers(const JsonField& from, const char* form) {
    if (!from.is_array() || from.size() != Count) from.expected(form);
    glm::vec<Count, float> all{};
    for (int i = 0; i < Count; ++i) all[i] = from.at(i).real();
    return all;
  }

  static void read(const JsonField& from, bool& value) { value = from.flag(); }
  static void read(const JsonField& from, int& value) { value = from.integer(); }
  static void read(const JsonField& from, std::uint32_t& value) { value = from.bits(); }
  static void read(const JsonField& from, float& value) { value = from.real(); }
  static void read(const JsonField& from, std::string& value) { value = from.text(); }
  void read(const JsonField& from, std::filesystem::path& file) { file = loader_.locate(from); }
  static void read(const JsonField& from, glm::vec2& value) {
    value = numbers<2>(from, "[x, y]");
    if (std::max(std::abs(value.x), std::abs(value.y)) != coordinate_limit) return;
    // Rounding to a float may have brought it within range.
    const glm::dvec2 given(from.at(0).number(), from.at(1).number());
    if (std::max(std::abs(given.x), std::abs(given.y)) > coordinate_limit) {
      from.refuse(out_of_range(number_text(given.x), number_text(given.y)));
    }
  }

  static void read(const JsonField& from, glm::ivec2& value) {
    numbers<2>(from, "[width, height]");
    value = {from.at(0).integer(), from.at(1).integer()};
  }

  static void read(const JsonField& from, Rect& value) {
    const glm::vec4 corners = numbers<4>(from, "[left, top, right, bottom]");
    value = {{corners[0], corners[1]}, {corners[2], corners[3]}};
  }

  static void read(const JsonField& from, glm::vec3& color) {
    if (from.is_text() && from.text().size() == 7 && from.text()[0] == '#') {
      color = glm::vec3(from.color(AlphaPlace::last));
    } else {
      color = numbers<3>(from, "a colour, as \"#rrggbb\" or [red, green, blue]");
    }
  }

  static void read(const JsonField& from, glm::vec4& color) {
    if (from.is_text() && from.text().starts_with('#')) {
      color = from.color(AlphaPlace::last);
    } else {
      color = numbers<4>(from, "a colour, as \"#rrggbb\", \"#rrggbbaa\" or [red, green, blue, opacity]");
    }
  }

  static void read(const JsonField& from, std::vector<RampStop>& ramp) {
    if (!from.is_array() || from.size() == 0) from.expected("1 to 8 stops, each [t, colour]");
    for (const JsonField& stop : from.items()) {
      if (!stop.is_array() || stop.size() != 2) stop.expected("a stop, as [t, colour]");
      ramp.push_back({.t = stop.at(0).real()});
      read(stop.at(1), ramp.back().color);
    }
  }

  Image image_named(const JsonField& from) const {
    if (from.text().starts_with("data:")) return {.bytes = embedded_bytes(from)};
    return {.file = loader_.locate(from)};
  }

  void read(const JsonField& from, Image& image) {
    image = image_named(from);
    if (probed_.insert(from.text()).second) loader_.probe(image);
  }

  /// Missing art leaves the light right, so it is a warning. A missing texture does not, so it is an error.
  void read_texture(const JsonField& from, Image& image) {
    image = image_named(from);
    if (!checked_textures_.insert(from.text()).second) return;
    const Result<glm::ivec2> size =
        image_size(image.file.empty() ? image.bytes : loader_.read_referred(image.file, from, "texture"));
    const std::string name =
        image.file.empty() ? "the embedded texture: " : "the texture " + path_text(image.file) + ": ";
    if (!size) from.refuse(name + size.error().message, size.error().code);
    if (std::max(size.value().x, size.value().y) > max_texture_side) {
      from.refuse(name + "it is past the limit of " + std::to_string(max_texture_side) + " pixels a side",
                  ErrorCode::too_large);
    }
  }

  template <class T>
  void read(const JsonField& from, std::optional<T>& value) {
    read(from, value.emplace());
  }

  template <class T>
  void read(const JsonField& from, std::vector<T>& items) {
    if (!from.is_array()) from.expected("an array");
    const std::size_t count = from.size();
    for (std::size_t i = 0; i < count; ++i) read(from.at(i), items.emplace_back());
  }

  Loader& loader_;
  int version_ = 1;
  std::set<std::pair<const void*, std::string_view>> reported_;
  std::set<std::string_view> probed_;
  std::set<std::string_view> checked_textures_;
};

}  // namespace

void read_scene_file(const JsonDocument& document, Loader& loader) {
  SceneReader(loader).read(document.root(), loader.scene());
  for (const std::string& key : document.repeated_keys()) {
    loader.warn_of_file("an object has the field " + in_quotes(key) + " twice: only the last counts");
  }
}

}  // namespace sightline::detail
