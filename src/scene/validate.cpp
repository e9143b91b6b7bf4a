// The rules that every scene keeps, whether it was read, imported or made by a program.
#include <algorithm>
#include <cmath>
#include <span>

#include "io/text.hpp"
#include "scene/failure.hpp"
#include "scene/generated/fields.hpp"
#include "scene/json.hpp"
#include "scene/level_reference.hpp"
#include "scene/limits.hpp"
#include "sightline/scene_data.hpp"

namespace sightline {
namespace detail {
namespace {

// Each check throws a message that starts with the path below its own value. Callers add theirs in front.

void require(bool kept, const char* field, const char* rule) {
  if (!kept) fail(std::string(field) + ": " + rule, ErrorCode::bad_argument);
}

template <class Items, class Check>
void check_each(const char* field, const Items& items, Check check) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    try {
      check(items[i]);
    } catch (Failure& failure) {
      failure.error.message.insert(0, field + ('[' + std::to_string(i) + ']'));
      throw;
    }
  }
}

void check_point(const char* field, glm::vec2 point) {
  if (within_limit(point)) return;
  fail(field + (": " + out_of_range(number_text(point.x), number_text(point.y))), ErrorCode::bad_coordinate);
}

void check_points(const char* field, const std::vector<glm::vec2>& points) {
  require(points.size() >= 2, field, "there must be at least two points");
  check_each(field, points, [](glm::vec2 point) { check_point("", point); });
}

void check_unknown(const char* field, const std::string& json) {
  if (json.empty()) return;
  const Result<bool> is_object = catch_failure([&] { return JsonDocument({}, json).root().is_object(); });
  require(is_object && is_object.value(), field, "it must be empty or a JSON object");
}

void check_image(const char* field, const Image& image) {
  require(image.file.empty() || image.bytes.empty(), field, "it cannot be both a file and embedded");
}

void check_channels(const char* field, glm::vec4 color) {
  for (int i = 0; i < 4; ++i) require(color[i] >= 0 && color[i] <= 1, field, "each channel must be 0 to 1");
}

void check_height(const char* field, float height) {
  require(height >= 0 && height <= coordinate_limit, field, "it must be from 0 to 16777216");
}

void check_grid_size(const char* field, glm::ivec2 size) {
  require(size.x >= 1 && size.y >= 1, field, "there must be at least one cell");
  if (!grid_fits(size)) fail(field + (": " + too_many_cells(size)), ErrorCode::too_large);
}

std::size_t cell_count(glm::ivec2 size) { return static_cast<std::size_t>(size.x) * size.y; }

void check_tiles(const SceneWall& wall) {
  require(wall.points.empty(), ".points", "a grid has tiles, not points");
  check_grid_size(".tiles", wall.size);
  require(wall.tiles.size() == cell_count(wall.size), ".tiles", "there must be one for each cell");
  require(*std::max_element(wall.tiles.begin(), wall.tiles.end()) <= 1, ".tiles", "each must be 0 or 1");
}

void check_heights_and_material(const SceneWall& wall) {
  check_height(".bottom", wall.bottom);
  require(wall.top >= wall.bottom && std::isfinite(wall.top), ".top",
          "it must be a number, no lower than bottom");
  require(wall.material <= ShapeMaterial::mist, ".material", "it is not a ShapeMaterial");
  require(wall.thickness > 0 && wall.thickness <= coordinate_limit, ".thickness",
          "it must be above 0, and at most 16777216");
  check_channels(".color", {wall.color, 1});
  for (int i = 0; i < 3; ++i) {
    require(wall.emission[i] >= 0 && wall.emission[i] <= brightness_limit, ".emission",
            "each channel must be 0 to 65536");
  }
}

void check_override(const LevelOverride& change) {
  SceneWall wall;
  apply_override(change, wall);
  check_heights_and_material(wall);
  check_unknown(".unknown_fields", change.unknown_fields);
}

void check_level(const SceneLevel& level) {
  require(!level.file.empty(), "level.file", "a level needs one");
  require(level.top >= 0 && std::isfinite(level.top), "level.top", "it must be a number, 0 or more");
  require(level.alpha_tolerance >= 0 && std::isfinite(level.alpha_tolerance), "level.alpha_tolerance",
          "it must be a number, 0 or more");
  check_each("level.overrides", level.overrides, check_override);
  check_unknown("level.unknown_fields", level.unknown_fields);
}

void check_wall(const SceneWall& wall, World& scratch) {
  const bool grid = wall.kind == WallKind::grid;
  require(wall.kind <= WallKind::grid, ".kind", "it is not a WallKind");
  require(wall.role <= WallRole::window, ".role", "it is not a WallRole");
  if (grid) {
    check_tiles(wall);
  } else {
    require(wall.tiles.empty() && wall.size == glm::ivec2(0), ".tiles", "only the kind \"grid\" has tiles");
    check_points(".points", wall.points);
  }
  require(wall.holes.empty() || wall.kind == WallKind::solid, ".holes", "only the kind \"solid\" has holes");
  check_each(".holes", wall.holes, [](const std::vector<glm::vec2>& hole) { check_points("", hole); });
  require(!wall.one_way || wall.kind <= WallKind::loop, ".one_way", "only lines and loops can be one-way");
  require(wall.material != ShapeMaterial::mist || wall.kind > WallKind::loop, ".material",
          "only the kinds \"solid\" and \"grid\" can be mist");
  check_point(".position", wall.position);
  check_point(".cell_size", wall.cell_size);
  require(wall.cell_size.x > 0 && wall.cell_size.y > 0, ".cell_size", "it must be more than 0");
  check_heights_and_material(wall);
  check_unknown(".unknown_fields", wall.unknown_fields);

  // The checks above name the field. A World has the last word, on those and on any other.
  ShapeOptions traits;
  for_each_trait([&](auto of_wall, auto of_shape) { traits.*of_shape = wall.*of_wall; });
  scratch.remove(value_or_fail(scratch.add_solid({{0, 0}, {1, 0}}, traits), ": "));

  // Only a World knows exactly where transformed corners land.
  if (grid || wall.position != glm::vec2(0) || wall.rotation != 0) {
    const SceneWall frame{.kind = wall.kind,
                          .points = wall.points,
                          .holes = wall.holes,
                          .size = wall.size,
                          .cell_size = wall.cell_size,
                          .position = wall.position,
                          .rotation = wall.rotation};
    scratch.remove(value_or_fail(add_wall(scratch, frame), ": "));
  }
}

void check_light(const SceneLight& lamp) {
  value_or_fail(validate(lamp.light), ".");
  require(std::isfinite(lamp.light.cone), ".cone", "it must be finite");
  require(lamp.light.ignore.empty(), ".ignore", "a scene cannot hold a world's handles");
  require(!lamp.light.texture, ".texture",
          "a scene holds a picture file, in SceneLight::texture, not pixels");
  check_image(".texture", lamp.texture);
  check_unknown(".unknown_fields", lamp.unknown_fields);
}

void check_viewer(const SceneViewer& viewer) {
  check_point(".position", viewer.position);
  require(viewer.range >= 0 && std::isfinite(viewer.range), ".range", "it must be a number, 0 or more");
  require(std::isfinite(viewer.direction), ".direction", "it must be a number");
  require(viewer.cone >= 0 && std::isfinite(viewer.cone), ".cone", "it must be a number, 0 or more");
  check_height(".height", viewer.height);
  require(viewer.range_softness >= 0 && viewer.range_softness <= 1, ".range_softness",
          "it must be from 0 to 1");
  check_channels(".night_vision", {viewer.night_vision, 1});
  require(viewer.night_range >= 0 && std::isfinite(viewer.night_range), ".night_range",
          "it must be a number, 0 or more");
  check_unknown(".unknown_fields", viewer.unknown_fields);
}

void check_sun(const SceneSun& sun) {
  value_or_fail(validate(sun.sun), ".");
  require(sun.sun.ignore.empty(), ".ignore", "a scene cannot hold a world's handles");
  check_unknown(".unknown_fields", sun.unknown_fields);
}

void check_zone(const SceneZone& zone) {
  value_or_fail(validate(zone.zone), ".");
  require(std::isfinite(zone.zone.top), ".top", "it must be finite");
  check_unknown(".unknown_fields", zone.unknown_fields);
}

void check_settings(const LightingSettings& settings) {
  value_or_fail(validate(settings));
  // JSON has no infinity.
  require(std::isfinite(settings.glow_range), "glow_range", "it must be finite");
  require(!settings.sky || std::isfinite(settings.sky->cone), "sky.cone", "it must be finite");
}

void check_view(const SceneView& view) {
  require(std::isfinite(view.rotation), "view.rotation", "it must be a number");
  require(view.squash >= 0.0625F && view.squash <= 1, "view.squash", "it must be from 0.0625 to 1");
  require(view.height_scale >= 0.125F && view.height_scale <= 8, "view.height_scale",
          "it must be from 0.125 to 8");
  require(!view.hour || (*view.hour >= 0 && *view.hour <= 24), "view.hour", "it must be from 0 to 24");
  check_unknown("view.unknown_fields", view.unknown_fields);
}

void check_picture(const Picture& picture) {
  check_unknown(".unknown_fields", picture.unknown_fields);
  require(!picture.image.empty(), ".image", "a picture needs one");
  check_image(".image", picture.image);
  check_image(".normal_map", picture.normal_map);
  check_image(".emissive", picture.emissive);
  if (picture.color_key) check_channels(".color_key", {*picture.color_key, 1});
}

void check_rect(const char* field, const Rect& rect) {
  check_point(field, rect.min);
  check_point(field, rect.max);
  require(rect.min.x < rect.max.x && rect.min.y < rect.max.y, field, "it must have some width and height");
}

void check_sprite(const Sprite& sprite, std::size_t pictures) {
  require(sprite.picture == -1 || static_cast<std::size_t>(sprite.picture) < pictures, ".picture",
          "there is no such picture");
  if (sprite.source != Rect{}) check_rect(".source", sprite.source);
  check_point(".position", sprite.position);
  check_point(".across", sprite.across);
  check_point(".down", sprite.down);
  check_channels(".tint", sprite.tint);
}

void check_art(const Art& art) {
  check_each("art.pictures", art.pictures, check_picture);
  check_unknown("art.unknown_fields", art.unknown_fields);
  std::uint64_t repeated = 0;
  check_each("art.layers", art.layers, [&](const ArtLayer& layer) {
    check_each(".sprites", layer.sprites,
               [&](const Sprite& sprite) { check_sprite(sprite, art.pictures.size()); });
    check_unknown(".unknown_fields", layer.unknown_fields);
    for (const std::string& json : layer.unknown_sprite_fields) check_unknown(".unknown_sprite_fields", json);
    check_point(".position", layer.position);
    check_point(".step", layer.step);
    check_grid_size(".size", layer.size);
    if (layer.cells.empty()) {
      repeated += static_cast<std::uint64_t>(cell_count(layer.size) - 1) * layer.sprites.size();
      if (repeated > max_repeated_sprites) {
        fail(".size: the art repeats sprites more than the limit of 2^22 times", ErrorCode::too_large);
      }
      return;
    }
    require(layer.cells.size() == cell_count(layer.size), ".cells",
            "there must be one for each cell of the size");
    check_each(".cells", layer.cells, [&](std::uint32_t cell) {
      require(cell <= layer.sprites.size(), "", "there is no such sprite");
    });
  });
}

}  // namespace
}  // namespace detail

Result<void> validate(const Scene& scene) {
  return detail::catch_failure([&] {
    if (scene.bounds) detail::check_rect("bounds", *scene.bounds);
    detail::check_settings(scene.settings);
    World scratch;
    detail::check_each("walls", scene.walls,
                       [&](const SceneWall& wall) { detail::check_wall(wall, scratch); });
    detail::check_each("lights", scene.lights, detail::check_light);
    detail::check_each("viewers", scene.viewers, detail::check_viewer);
    detail::check_each("suns", scene.suns, detail::check_sun);
    detail::check_each("zones", scene.zones, detail::check_zone);
    detail::check_view(scene.view);
    detail::check_art(scene.art);
    if (scene.level) detail::check_level(*scene.level);
    detail::check_unknown("unknown_fields", scene.unknown_fields);
    detail::check_unknown("unknown_sky_fields", scene.unknown_sky_fields);
  });
}

}  // namespace sightline
