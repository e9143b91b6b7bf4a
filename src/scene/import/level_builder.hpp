// Puts an importer's findings into the scene, within the limits.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scene/loader.hpp"

namespace sightline::detail {

/// An ambient that is bright enough to show a level's art, and dim enough to show its lights.
inline const Color dusk = rgb(0x686878);

/// The fields of a wall that custom properties set.
struct WallStyle {
  ShapeOptions traits{};

  static WallStyle of(const SceneWall& wall);
  void apply_to(SceneWall& wall) const;
  bool operator==(const WallStyle& other) const;
};

/// A shape before its corners are rounded to floats.
struct LevelOutline {
  WallKind kind = WallKind::solid;
  std::vector<glm::dvec2> points{};
  WallRole role = WallRole::wall;
  std::vector<std::vector<glm::dvec2>> holes{};
  WallStyle style{};
};

LevelOutline box_outline(glm::dvec2 corner, glm::dvec2 size);
/// A loop if it ends where it starts, otherwise a line.
LevelOutline path_outline(std::vector<glm::dvec2> points);

/// Refuses `where` if the point is past the coordinate limit.
glm::vec2 checked_point(glm::dvec2 point, const JsonField& where);

struct LevelPicture {
  int index = 0;  ///< Into Art::pictures.
  glm::ivec2 size{0, 0};
};

class LevelBuilder {
 public:
  /// Starts the scene with `dusk` for its ambient, since few formats have one.
  explicit LevelBuilder(Loader& loader);

  /// For a level of tiles. It lets light into the walls far enough to show their art, so it must come before
  /// the level's own settings are read.
  void set_cell_size(glm::dvec2 pixels);

  /// From now on, all that is claimed or added counts this many times toward the limits. A world that repeats
  /// a map pays for every copy with the first, and nothing for the rest, so it is refused before it makes
  /// them.
  void count_as(std::size_t copies) { copies_ = copies; }

  /// The number of cells in a layer of this size. Refuses `where` if it passes a limit, alone or with the
  /// layers before it.
  std::size_t claim_cells(glm::ivec2 size, const JsonField& where);

  /// Counts a kind of cell in a layer, or a sprite that one cell needs for itself, toward their limit.
  void claim_piece(const JsonField& where);
  /// Counts layers or objects toward their limit, whether or not they add anything.
  void claim_objects(std::size_t count, const JsonField& where);
  /// Whether one more layer may have footprints. The first 1,024 do, which bounds their memory.
  bool claim_footprint() { return ++footprints_ <= 1024; }

  /// Leaves out an outline of fewer than two points.
  void add_outline(const LevelOutline& outline, std::string_view name, const JsonField& where);
  /// Leaves out a grid with no solid tile.
  void add_grid(std::vector<std::uint8_t> tiles, glm::ivec2 size, glm::vec2 position, glm::vec2 cell_size,
                std::string_view name, const WallStyle& style = {});
  /// Credits the walls that were added since the last call to `source`, for the notes.
  void note_walls(const std::string& source);
  /// How many more corners the level may have.
  std::size_t corners_left() const;

  void add_light(SceneLight lamp, std::string_view name, const JsonField& where);

  /// Adds the picture to the art unless it is there already. Gives nothing, and warns, if it cannot be used.
  std::optional<LevelPicture> add_picture(Picture picture);
  /// Leaves out a layer with no sprites.
  void add_art(ArtLayer layer);
  /// Covers `area` with copies of a sprite that is not turned, cut off at the area's edges.
  void add_repeated_art(std::string_view name, const Sprite& sprite, const Rect& area);

  /// Moves lights `clearance` clear of any solids that they sit in, drops art that is only backgrounds, and
  /// makes the notes.
  void finish(float clearance);

 private:
  /// How much was taken from one source.
  struct Tally {
    std::string source{};
    std::size_t cells = 0;
    std::size_t shapes = 0;
  };

  /// Adds to a count, unless that would pass its limit. It says whether it did.
  bool claim(std::size_t& used, std::size_t more, std::size_t limit) const;
  void push_lights_out(float clearance);

  Loader& loader_;
  Tally tally_;
  std::vector<Tally> tallies_;
  std::map<std::string, std::size_t> tally_of_;  ///< By source.
  std::size_t copies_ = 1;
  std::size_t objects_ = 0;
  std::size_t lights_ = 0;
  std::size_t cells_ = 0;
  std::size_t corners_ = 0;
  std::size_t pieces_ = 0;
  std::size_t footprints_ = 0;
  bool art_missing_ = false;
  std::map<std::pair<std::filesystem::path, std::string>, std::optional<LevelPicture>> pictures_;
};

/// A sprite of one colour that covers `area`.
Sprite plain_sprite(const Rect& area, glm::vec4 color);

}  // namespace sightline::detail
