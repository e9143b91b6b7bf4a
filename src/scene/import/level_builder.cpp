#include "scene/import/level_builder.hpp"

#include <algorithm>
#include <cmath>

#include "io/files.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

/// A layer's name goes on each of its shapes, so a very long one is left off.
std::string short_name(std::string_view name) { return std::string(name.size() <= 100 ? name : ""); }

}  // namespace

LevelOutline box_outline(glm::dvec2 corner, glm::dvec2 size) {
  if (size.x == 0 && size.y == 0) return {};
  if (size.x == 0 || size.y == 0) return {WallKind::line, {corner, corner + size}};
  return {WallKind::solid,
          {corner, corner + glm::dvec2(size.x, 0), corner + size, corner + glm::dvec2(0, size.y)}};
}

LevelOutline path_outline(std::vector<glm::dvec2> points) {
  const bool closed = points.size() > 3 && points.front() == points.back();
  if (closed) points.pop_back();
  return {closed ? WallKind::loop : WallKind::line, std::move(points)};
}

glm::vec2 checked_point(glm::dvec2 point, const JsonField& where) {
  if (!(std::abs(point.x) <= coordinate_limit && std::abs(point.y) <= coordinate_limit)) {
    where.refuse(out_of_range(number_text(point.x), number_text(point.y)), ErrorCode::bad_coordinate);
  }
  return glm::vec2(point) + 0.0F;  // Turns -0 into 0.
}

Sprite plain_sprite(const Rect& area, glm::vec4 color) {
  const glm::vec2 size = area.max - area.min;
  return {.position = area.min, .across = {size.x, 0}, .down = {0, size.y}, .tint = color};
}

LevelBuilder::LevelBuilder(Loader& loader) : loader_(loader) {
  loader.scene().settings.ambient = rgb(0x383844);
}

std::size_t LevelBuilder::claim_cells(glm::ivec2 size, const JsonField& where) {
  if (!grid_fits(size)) where.refuse(too_many_cells(size), ErrorCode::too_large);
  const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
  cells_ += count;
  if (cells_ > max_level_cells) {
    where.refuse("the level's layers pass the limit of 2^27 cells in all", ErrorCode::too_large);
  }
  return count;
}

void LevelBuilder::add_outline(const LevelOutline& outline, std::string_view name, const JsonField& where) {
  if (outline.points.size() < 2) return;
  corners_ += outline.points.size();
  if (corners_ > max_level_corners)
    where.refuse("the level passes the limit of 2^24 corners", ErrorCode::too_large);
  SceneWall wall{.kind = outline.kind, .role = outline.role, .name = short_name(name)};
  wall.points.reserve(outline.points.size());
  for (glm::dvec2 point : outline.points) wall.points.push_back(checked_point(point, where));
  loader_.scene().walls.push_back(std::move(wall));
  ++tally_.shapes;
}

void LevelBuilder::add_grid(std::vector<std::uint8_t> tiles, glm::ivec2 size, glm::vec2 position,
                            glm::vec2 cell_size, std::string_view name) {
  const std::size_t solid = std::count(tiles.begin(), tiles.end(), 1);
  if (solid == 0) return;
  tally_.cells += solid;
  loader_.scene().walls.push_back({.kind = WallKind::grid,
                                   .size = size,
                                   .cell_size = cell_size,
                                   .tiles = std::move(tiles),
                                   .position = position,
                                   .name = short_name(name)});
}

void LevelBuilder::note_walls(const std::string& source, const WallTally& tally) {
  std::vector<std::string> amounts;
  if (tally.cells != 0) amounts.push_back(counted(tally.cells, "cell"));
  if (tally.shapes != 0) amounts.push_back(counted(tally.shapes, "shape"));
  if (!amounts.empty()) loader_.note("walls from " + source + ": " + listed(amounts));
}

void LevelBuilder::add_light(const Light& light, std::string_view name, const JsonField& where) {
  std::vector<SceneLight>& lights = loader_.scene().lights;
  if (const Result<void> valid = validate(light); !valid)
    where.refuse(valid.error().message, valid.error().code);
  if (lights.size() == max_level_lights)
    where.refuse("the level passes the limit of 2^20 lights", ErrorCode::too_large);
  lights.push_back({light, short_name(name)});
}

std::optional<LevelPicture> LevelBuilder::add_picture(Picture picture) {
  std::string variant = picture.image.file.empty() ? std::to_string(pictures_.size()) : "";
  for (int i = 0; picture.color_key && i < 3; ++i)
    variant.append(" ").append(number_text((*picture.color_key)[i]));
  const auto [known, fresh] = pictures_.try_emplace({picture.image.file, variant});
  if (!fresh) return known->second;

  const std::optional<glm::ivec2> size = loader_.probe(picture.image);
  if (!size) {
    art_missing_ = true;
    return std::nullopt;
  }
  std::vector<Picture>& pictures = loader_.scene().art.pictures;
  if (!picture.image.file.empty()) picture.image.file = full_path(picture.image.file);
  known->second = LevelPicture{static_cast<int>(pictures.size()), *size};
  pictures.push_back(std::move(picture));
  return known->second;
}

void LevelBuilder::add_art(ArtLayer layer) {
  if (!layer.sprites.empty()) loader_.scene().art.layers.push_back(std::move(layer));
}

void LevelBuilder::push_lights_out(float clearance) {
  Scene& scene = loader_.scene();
  World solids;
  for (const SceneWall& wall : scene.walls) {
    // A wall that the world refuses is reported when the whole scene is validated.
    if (wall.kind >= WallKind::solid && !add_wall(solids, wall)) return;
  }
  std::size_t moved = 0;
  for (SceneLight& lamp : scene.lights) {
    if (!solids.solid_at(lamp.light.position)) continue;
    const Result<glm::vec2> clear = solids.push_out(lamp.light.position, clearance);
    if (clear) {
      lamp.light.position = clear.value();
      ++moved;
    } else {
      loader_.warn_of_file("a light stays inside a wall: " + clear.error().message);
    }
  }
  loader_.note(counted(scene.lights.size(), "light") +
               (moved == 0 ? "" : ", " + std::to_string(moved) + " of them pushed out of a wall"));
}

void LevelBuilder::finish(float clearance) {
  if (!loader_.scene().lights.empty()) push_lights_out(clearance);
  Art& art = loader_.scene().art;
  const bool pictured = std::any_of(art.layers.begin(), art.layers.end(),
                                    [](const ArtLayer& layer) { return layer.sprites[0].picture >= 0; });
  if (pictured) {
    art.shows_walls = !art_missing_;
    loader_.note("art from " + counted(art.pictures.size(), "picture"));
  } else {
    art = {};
  }
}

}  // namespace sightline::detail
