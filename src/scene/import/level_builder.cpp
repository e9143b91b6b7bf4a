#include "scene/import/level_builder.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "io/files.hpp"
#include "scene/generated/fields.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

/// A layer's name goes on each of its shapes, so a very long one is left off.
std::string short_name(std::string_view name) { return std::string(name.size() <= 100 ? name : ""); }

/// Along one axis, copies of a picture that show the same part of it.
struct RepeatBand {
  double start = 0;
  double skipped = 0;  ///< How much of the picture is cut off in front.
  double length = 0;
  double count = 1;
};

/// The cut copy at each end and the whole ones between, where there are any. A copy starts at `origin`.
std::vector<RepeatBand> repeat_bands(double origin, double step, double from, double to) {
  std::vector<RepeatBand> bands;
  const double skipped = from - origin - std::floor((from - origin) / step) * step;
  if (skipped > 0 && from < to) {
    bands.push_back({from, skipped, std::min(step - skipped, to - from)});
    from += bands.back().length;
  }
  if (const double count = std::floor((to - from) / step); count >= 1) {
    bands.push_back({from, 0, step, count});
    from += count * step;
  }
  if (from < to) bands.push_back({from, 0, to - from});
  return bands;
}

}  // namespace

WallStyle WallStyle::of(const SceneWall& wall) {
  WallStyle style;
  for_each_trait([&](auto of_wall, auto of_shape) { style.traits.*of_shape = wall.*of_wall; });
  return style;
}

void WallStyle::apply_to(SceneWall& wall) const {
  for_each_trait([&](auto of_wall, auto of_shape) { wall.*of_wall = traits.*of_shape; });
}

bool WallStyle::operator==(const WallStyle& other) const {
  bool is_same = true;
  for_each_trait(
      [&](auto /*of_wall*/, auto trait) { is_same = is_same && traits.*trait == other.traits.*trait; });
  return is_same;
}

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

LevelBuilder::LevelBuilder(Loader& loader) : loader_(loader) { loader.scene().settings.ambient = dusk; }

void LevelBuilder::set_cell_size(glm::dvec2 pixels) {
  const glm::vec2 size(glm::min(pixels, glm::dvec2(coordinate_limit / 2)));
  loader_.result().pixels_per_grid = size.x;
  loader_.scene().settings.wall_depth = 2 * std::min(size.x, size.y);
}

bool LevelBuilder::claim(std::size_t& used, std::size_t more, std::size_t limit) const {
  if (copies_ != 0 && more > (limit - used) / copies_) return false;
  used += more * copies_;
  return true;
}

std::size_t LevelBuilder::claim_cells(glm::ivec2 size, const JsonField& where) {
  if (!grid_fits(size)) where.refuse(too_many_cells(size), ErrorCode::too_large);
  const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
  if (!claim(cells_, count, max_level_cells)) {
    where.refuse("the level's layers pass the limit of 2^27 cells in all", ErrorCode::too_large);
  }
  return count;
}

void LevelBuilder::claim_piece(const JsonField& where) {
  if (!claim(pieces_, 1, max_level_tiles))
    where.refuse("the level passes the limit of 2^20 different tiles", ErrorCode::too_large);
}

void LevelBuilder::claim_objects(std::size_t count, const JsonField& where) {
  if (!claim(objects_, count, max_level_objects))
    where.refuse("the level passes the limit of 2^22 layers and objects", ErrorCode::too_large);
}

void LevelBuilder::add_outline(const LevelOutline& outline, std::string_view name, const JsonField& where) {
  if (outline.points.size() < 2) return;
  const auto checked = [&](const std::vector<glm::dvec2>& loop) {
    if (!claim(corners_, loop.size(), max_level_corners))
      where.refuse("the level passes the limit of 2^24 corners", ErrorCode::too_large);
    std::vector<glm::vec2> points;
    points.reserve(loop.size());
    for (glm::dvec2 point : loop) points.push_back(checked_point(point, where));
    return points;
  };
  SceneWall wall{.kind = outline.kind,
                 .points = checked(outline.points),
                 .role = outline.role,
                 .name = short_name(name)};
  for (const std::vector<glm::dvec2>& hole : outline.holes) wall.holes.push_back(checked(hole));
  outline.style.apply_to(wall);
  loader_.scene().walls.push_back(std::move(wall));
  ++tally_.shapes;
}

void LevelBuilder::add_grid(std::vector<std::uint8_t> tiles, glm::ivec2 size, glm::vec2 position,
                            glm::vec2 cell_size, std::string_view name, const WallStyle& style) {
  const std::size_t solid = std::count(tiles.begin(), tiles.end(), 1);
  if (solid == 0) return;
  tally_.cells += solid;
  loader_.scene().walls.push_back({.kind = WallKind::grid,
                                   .size = size,
                                   .cell_size = cell_size,
                                   .tiles = std::move(tiles),
                                   .position = position,
                                   .name = short_name(name)});
  style.apply_to(loader_.scene().walls.back());
}

void LevelBuilder::note_walls(const std::string& source) {
  if (tally_.cells + tally_.shapes == 0) return;
  const auto [known, fresh] = tally_of_.try_emplace(source, tallies_.size());
  if (fresh) tallies_.push_back({source});
  tallies_[known->second].cells += std::exchange(tally_.cells, 0);
  tallies_[known->second].shapes += std::exchange(tally_.shapes, 0);
}

std::size_t LevelBuilder::corners_left() const {
  return copies_ == 0 ? max_level_corners : (max_level_corners - corners_) / copies_;
}

void LevelBuilder::add_light(SceneLight lamp, std::string_view name, const JsonField& where) {
  std::vector<SceneLight>& lights = loader_.scene().lights;
  if (const Result<void> valid = validate(lamp.light); !valid)
    where.refuse(valid.error().message, valid.error().code);
  if (!claim(lights_, 1, max_level_lights))
    where.refuse("the level passes the limit of 2^20 lights", ErrorCode::too_large);
  lamp.name = short_name(name);
  lights.push_back(std::move(lamp));
}

std::optional<LevelPicture> LevelBuilder::add_picture(Picture picture) {
  std::string variant = picture.image.file.empty() ? std::to_string(pictures_.size()) : "";
  for (int i = 0; picture.color_key && i < 3; ++i)
    variant.append(" ").append(number_text((*picture.color_key)[i]));
  const auto [known, fresh] = pictures_.try_emplace({picture.image.file, variant});
  if (!fresh) return known->second;

  const std::string extension = lower_case(path_text(picture.image.file.extension()));
  const bool aseprite = extension == ".aseprite" || extension == ".ase";
  if (aseprite) {
    loader_.warn_of_file("missing art: " + path_text(picture.image.file) +
                         " is an Aseprite file: export it as a PNG, and use that in the level");
  }
  const std::optional<glm::ivec2> size = aseprite ? std::nullopt : loader_.probe_or_stand_in(picture.image);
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

void LevelBuilder::add_repeated_art(std::string_view name, const Sprite& sprite, const Rect& area) {
  const glm::dvec2 step(sprite.across.x, sprite.down.y);
  const auto bands = [&](int axis) {
    return repeat_bands(sprite.position[axis], step[axis], area.min[axis], area.max[axis]);
  };
  for (const RepeatBand& row : bands(1)) {
    for (const RepeatBand& column : bands(0)) {
      const glm::dvec2 count(column.count, row.count);
      if (std::max(count.x, count.y) > max_grid_side || count.x * count.y > max_repeated_sprites)
        loader_.refuse("the picture of " + in_quotes(name) + " repeats more often than the limit",
                       ErrorCode::too_large);
      const glm::dvec2 length(column.length, row.length);
      const glm::dvec2 scale = glm::dvec2(sprite.source.max - sprite.source.min) / step;
      const glm::dvec2 source =
          glm::dvec2(sprite.source.min) + glm::dvec2(column.skipped, row.skipped) * scale;
      Sprite part = plain_sprite({{0, 0}, length}, sprite.tint);
      part.picture = sprite.picture;
      part.source = {source, source + length * scale};
      if (part.source.min.x >= part.source.max.x || part.source.min.y >= part.source.max.y) continue;
      add_art({.name = std::string(name),
               .sprites = {part},
               .position = {column.start, row.start},
               .size = count,
               .step = step});
    }
  }
}

void LevelBuilder::push_lights_out(float clearance) {
  Scene& scene = loader_.scene();
  // A lamp may stand under a floating solid, or in one that lets its light out. Of the rest, the highest go
  // first, so that `solid_at` finds them.
  std::vector<const SceneWall*> standing;
  for (const SceneWall& wall : scene.walls) {
    if (wall.kind >= WallKind::solid && wall.material == ShapeMaterial::opaque && wall.bottom == 0)
      standing.push_back(&wall);
  }
  std::stable_sort(standing.begin(), standing.end(),
                   [](const SceneWall* a, const SceneWall* b) { return a->top > b->top; });
  World solids;
  for (std::size_t i = 0; i < standing.size(); ++i) {
    // A wall that the world refuses is reported when the whole scene is validated.
    if (!add_wall(solids, *standing[i], i)) return;
  }
  std::size_t moved = 0;
  for (SceneLight& lamp : scene.lights) {
    const ShapeId solid = solids.solid_at(lamp.light.position);
    const float height = lamp.light.height > 0 ? lamp.light.height : lamp.light.range / 4;
    if (!solid || height > standing[solids.options(solid).value().user_data]->top) continue;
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
  for (const Tally& tally : tallies_) {
    std::vector<std::string> amounts;
    if (tally.cells != 0) amounts.push_back(counted(tally.cells, "cell"));
    if (tally.shapes != 0) amounts.push_back(counted(tally.shapes, "shape"));
    loader_.note("walls from " + tally.source + ": " + listed(amounts));
  }
  const float top = loader_.options().top;
  if (!(top >= 0)) loader_.refuse("top: it must be a number, 0 or more", ErrorCode::bad_argument);
  for (SceneWall& wall : loader_.scene().walls) {
    if (wall.top == unlimited_height && top >= wall.bottom) wall.top = std::min(top, unlimited_height);
  }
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
