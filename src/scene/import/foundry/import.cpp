// Foundry VTT scenes, as "Export Data" writes them. Units are the stored pixels, which count from the corner
// of the padding around the map. Releases before 10 kept several fields elsewhere, and those are read too.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/import/foundry/lights.hpp"
#include "scene/import/foundry/storeys.hpp"
#include "scene/import/level_builder.hpp"
#include "scene/import/wall_choice.hpp"
#include "scene/scene_fields.hpp"

namespace sightline::detail {
namespace {

/// The layer of walls that block sight but not light. No light has it in its mask.
constexpr std::uint32_t sight_only_layer = 2;

constexpr std::size_t max_darkness = 1000;

/// How a wall treats a sense.
enum class Restriction : std::uint8_t {
  none,
  limited,  ///< Only the second such wall along a ray blocks.
  normal,
  near,  ///< It lets through what is near it: Foundry's window.
};

Restriction restriction_of(const JsonField& value, Restriction fallback) {
  if (!value) return fallback;
  switch (value.integer(0, 40)) {
    case 0:
      return Restriction::none;
    case 2:  // Before release 9.
    case 10:
      return Restriction::limited;
    case 30:
      return Restriction::near;
    default:
      return Restriction::normal;
  }
}

bool stops(Restriction restriction) {
  return restriction == Restriction::limited || restriction == Restriction::normal;
}

/// Foundry writes a file's name as in a URL.
std::string without_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string digits = text[i] == '%' ? lower_case(text.substr(i + 1, 2)) : "";
    const bool escape =
        digits.size() == 2 && digits.find_first_not_of("0123456789abcdef") == std::string::npos;
    plain += escape ? static_cast<char>(std::stoi(digits, nullptr, 16)) : text[i];
    if (escape) i += 2;
  }
  return plain;
}

/// Foundry's lights are white, and their colour is added on top with the strength `alpha`. So black is no
/// tint, and a dark colour is a faint one.
Color tinted_light(Color tint, double alpha) {
  const float brightest = std::max({tint.r, tint.g, tint.b});
  return 1.0F - static_cast<float>(std::clamp(alpha, 0.0, 1.0)) * (brightest - tint);
}

/// How hexagons lie, for the padding.
enum class HexLayout : std::uint8_t { none, rows, columns };

/// The padding above and to the left of the map, which is a whole number of cells. Foundry multiplies by the
/// inverse of a cell's size, and a division would round some scenes to another number.
glm::dvec2 padding_of(glm::dvec2 least, double cell, HexLayout hexagons) {
  glm::dvec2 stride(cell);
  const int across = hexagons == HexLayout::columns ? 0 : 1;  // The axis along which hexagons interlock.
  if (hexagons != HexLayout::none) stride[across] = 0.75 * (2 * cell / std::numbers::sqrt3);
  const glm::dvec2 cells = glm::ceil(least * (1.0 / stride));
  glm::dvec2 padding = cells * stride;
  // Every other row or column of hexagons is shifted by half a cell.
  if (hexagons != HexLayout::none && std::fmod(cells[across], 2) != 0) padding[1 - across] += cell / 2;
  return padding;
}

class FoundryImporter {
 public:
  FoundryImporter(const JsonField& scene, Loader& loader)
      : scene_(scene), loader_(loader), storey_(choose_storey(scene, loader)) {
    const JsonField grid = scene["grid"];
    cell_ = positive(grid.is_object() ? grid["size"] : grid, 100);
    pixels_per_unit_ = cell_ / positive(grid.is_object() ? grid["distance"] : scene["gridDistance"], 5);
    // Before release 10 a hexagon's size was its long diagonal, and its scene was padded as if with squares.
    // A flag keeps such a scene as it was.
    const int type = grid.is_object() && grid["type"] ? grid["type"].integer(0, 5) : 1;
    if (type >= 2 && scene["flags"]["core"]["legacyHex"].flag(false)) {
      pixels_per_unit_ *= std::numbers::sqrt3 / 2;
    } else if (type >= 2) {
      hexagons_ = type < 4 ? HexLayout::rows : HexLayout::columns;
    }
    loader.result().pixels_per_grid = static_cast<float>(std::min<double>(cell_, coordinate_limit));
  }

  void run() {
    for (const char* kind : {"walls", "doors", "windows", "terrain"})
      kinds_.push_back(choice_.offer(TraitKind::layer, "kind of wall", "layer", kind));
    choice_.settle();
    for (const JsonField& wall : scene_["walls"].items()) add_wall(wall);
    if (loader_.scene().walls.empty() && !choice_.wants_none()) loader_.warn_of_file("it has no walls");
    for (const JsonField& light : scene_["lights"].items()) add_light(light);
    add_darkness();
    add_map();
    loader_.scene().settings.floor = pixels_up(0);
    level_.finish(0);
    choice_.list_candidates();
  }

 private:
  static double positive(const JsonField& field, double fallback) {
    if (field.number(fallback) <= 0) field.expected("a number above 0");
    return field.number(fallback);
  }

  /// The height of what is so far above the storey's floor. Nothing is below 0, so a cellar is raised to it.
  float pixels_up(double above_floor) const {
    const double elevation = std::max(storey_.floor, 0.0) + above_floor;
    return static_cast<float>(std::min<double>(elevation * pixels_per_unit_, coordinate_limit));
  }

  void add_wall(const JsonField& from) {
    const JsonField ends = from["c"];
    if (ends.size() != 4) ends.expected("[x1, y1, x2, y2]");
    const std::optional<ElevationRange> heights = storey_.place_wall(from);
    if (!heights) return;
    const Restriction sight =
        restriction_of(from[from.has("sight") ? "sight" : "sense"], Restriction::normal);
    const Restriction light = restriction_of(from["light"], sight);
    const int direction = from["dir"] ? from["dir"].integer(0, 2) : 0;
    const bool door = from["door"] && from["door"].integer(0, 2) != 0;

    const TraitId kind = kinds_[!stops(sight) ? 2 : door ? 1 : sight == Restriction::limited ? 3 : 0];
    const bool taken = choice_.decide({&kind, 1}, Blocking::yes) != Blocking::no;
    choice_.record({&kind, 1}, taken);
    if (!taken) return;
    if (sight == Restriction::limited && !choice_.is_named(kind)) {
      loader_.warn_of_file("its terrain walls block at once, where Foundry sees past the first. " +
                           walls_flag("not:terrain") + " leaves them out");
    }
    if (!stops(sight) && stops(light))
      loader_.warn_of_file("walls that block light but not sight block neither");

    LevelOutline line{
        WallKind::line,
        {{ends.at(0).number(), ends.at(1).number()}, {ends.at(2).number(), ends.at(3).number()}},
        !stops(sight) ? WallRole::window
        : door        ? WallRole::door
                      : WallRole::wall};
    // A one-way wall of ours blocks eyes on its left, as does Foundry's direction 1.
    if (direction == 2) std::swap(line.points[0], line.points[1]);
    level_.add_outline(line, "", from);
    SceneWall& wall = loader_.scene().walls.back();
    // One that stands on the floor reaches down to the ground, and so also stops an eye that has no height.
    if (heights->bottom > 0) wall.bottom = pixels_up(heights->bottom);
    if (heights->top != endless_elevation) wall.top = pixels_up(heights->top);
    has_heights_ |= wall.bottom > 0 || wall.top < unlimited_height;
    wall.one_way = direction != 0;
    wall.open = door && from["ds"] && from["ds"].integer(0, 2) == 1;
    if (stops(sight) && !stops(light)) {
      wall.layers = sight_only_layer;
      light_mask_ = ~sight_only_layer;
    }
    level_.note_walls(choice_.trait(kind).label);
  }

  void add_light(const JsonField& from) {
    const JsonField config = from["config"] ? from["config"] : from;
    const double reach = std::max(config["dim"].number(0), config["bright"].number(0));
    const bool darkness = config["negative"].flag(false) || config["luminosity"].number(0) < 0;
    const std::optional<double> elevation = storey_.place_light(from);
    if (from["hidden"].flag(false) || reach <= 0 || !elevation) return;
    Light light{.position = checked_point({from["x"].number(), from["y"].number()}, from),
                .range = static_cast<float>(std::min<double>(unlimited_range, reach * pixels_per_unit_)),
                .mask = from["walls"].flag(true) ? light_mask_ : 0};
    const JsonField color = config[config.has("color") ? "color" : "tintColor"];
    if (!color.text("").empty()) {
      light.color = tinted_light(Color(color.color(AlphaPlace::last)),
                                 config[config.has("alpha") ? "alpha" : "tintAlpha"].number(1));
    }
    // A light with no height stands a quarter of its range up, and would shine over walls that stop it in
    // Foundry.
    if (has_heights_ || *elevation > 0 || storey_.floor > 0)
      light.height = pixels_up(std::max(*elevation, cell_ / 4 / pixels_per_unit_));
    if (const double angle = config["angle"].number(360); angle > 0 && angle < 360) {
      light.cone = radians_from_degrees(angle);
      light.direction = radians_from_degrees(std::fmod(from["rotation"].number(0), 360) + 90);  // 0 is down.
    }
    if (darkness) {
      if (darkness_.size() == max_darkness)
        from.refuse("there are more than 1,000 sources of darkness", ErrorCode::too_large);
      return darkness_.push_back(light);
    }
    light.ramp = ring_ramp(static_cast<float>(std::max(config["bright"].number(0), 0.0) / reach),
                           static_cast<float>(std::clamp(config["attenuation"].number(0.5), 0.0, 1.0)));
    loader_.scene().settings.blend = LightBlend::brightest;
    level_.add_light({.light = light}, "", from);
  }

  void add_darkness() {
    if (darkness_.empty()) return;
    const SceneWorld built = value_or_fail(build_world(loader_.scene()));
    for (const Light& source : darkness_) {
      AmbientZone zone = darkness_zone(built.world, source, pixels_up(0));
      if (storey_.ceiling != endless_elevation && storey_.ceiling > storey_.floor)
        zone.top = pixels_up(storey_.ceiling - storey_.floor);
      if (!zone.points.empty()) loader_.scene().zones.push_back({std::move(zone), "darkness"});
    }
  }

  /// The map lies inside a padding of whole cells.
  void add_map() {
    if (!scene_["width"] || !scene_["height"]) return;
    const glm::dvec2 size(positive(scene_["width"], 1), positive(scene_["height"], 1));
    const JsonField background = scene_["background"];
    const glm::dvec2 shift =
        background ? background.pair("offsetX", "offsetY") : scene_.pair("shiftX", "shiftY");
    const glm::dvec2 corner = padding_of(size * scene_["padding"].number(0.25), cell_, hexagons_) - shift;
    const Rect area{checked_point(corner, scene_), checked_point(corner + size, scene_)};
    loader_.scene().bounds = area;

    // The path starts from Foundry's data folder, or is a URL. Only a copy of the file can be at hand.
    // Release 14 moved it to the scene's levels.
    const JsonField level =
        storey_.level || scene_["levels"].size() == 0 ? storey_.level : scene_["levels"].at(0);
    const JsonField source = level        ? level["background"]["src"]
                             : background ? background["src"]
                                          : scene_["img"];
    const std::string path = without_escapes(source.text("").substr(0, source.text("").find('?')));
    if (path.empty()) return;
    const std::filesystem::path folder = loader_.file().parent_path();
    const std::filesystem::path file = (folder / path_from_utf8(path).relative_path()).lexically_normal();
    const auto picture = level_.add_picture({.image = {.file = file}, .smooth = true});
    if (!picture) return;
    const JsonField fit = level["textures"];
    if (fit.pair("offsetX", "offsetY") != glm::dvec2(0) || fit["scaleX"].number(1) != 1 ||
        fit["scaleY"].number(1) != 1 || fit["rotation"].number(0) != 0 || fit["fit"].text("fill") != "fill")
      loader_.warn_of_file(
          "the storey's picture fills the map here, though Foundry moves, scales or turns it");
    Sprite sprite = plain_sprite(area, glm::vec4(1));
    sprite.picture = picture->index;
    level_.add_art({.sprites = {sprite}});
  }

  JsonField scene_;
  Loader& loader_;
  Storey storey_;
  double cell_ = 100;
  HexLayout hexagons_ = HexLayout::none;
  bool has_heights_ = false;  ///< Some wall has a bottom or a top.
  double pixels_per_unit_ = 1;
  std::uint32_t light_mask_ = all_layers;
  std::vector<Light> darkness_;
  LevelBuilder level_{loader_};
  WallChoice choice_{loader_};
  Traits kinds_;  ///< Walls, doors, windows and terrain.
};

}  // namespace

bool is_foundry_scene(const JsonField& root) {
  if (root.has("version") || !root["walls"].is_array()) return false;
  return root.has("grid") || (root["walls"].size() != 0 && root["walls"].at(0).has("c"));
}

void import_foundry(const JsonField& scene, Loader& loader) { FoundryImporter(scene, loader).run(); }

}  // namespace sightline::detail
