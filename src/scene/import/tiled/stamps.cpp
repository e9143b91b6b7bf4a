#include "scene/import/tiled/stamps.hpp"

#include <algorithm>
#include <cmath>

#include "scene/scene_fields.hpp"

namespace sightline::detail {
namespace {

Blocking blocking_if(bool blocks) { return blocks ? Blocking::yes : Blocking::no; }

/// From a shape's own points. Tiled projects a shape first, and then turns it about its position.
TiledMatrix shape_placement(const TiledObject& shape, const TiledMatrix& projection) {
  return turned(shape.rotation,
                projection(shape.position))(TiledMatrix{.x = projection.x, .y = projection.y});
}

}  // namespace

Stamper::Stamper(TiledMap& map, const TiledLayer& layer, const SurveyLayer& survey, TiledTools& tools)
    : map_(map), layer_(layer), survey_(survey), tools_(tools) {}

const WallStyle& Stamper::layer_style() {
  if (style_) return *style_;
  LevelProperties properties;
  for (const JsonField& holder : layer_.holders) read_properties(holder, properties);
  return style_.emplace(tools_.properties.wall_style(properties, {}));
}

WallStyle Stamper::style_of(const TiledObject& object, const WallStyle& inherited) {
  return tools_.properties.wall_style(object.properties, inherited, names_light(object.type));
}

void Stamper::add_light(const TiledObject& object, glm::dvec2 position, Stamp& stamp) {
  const bool by_name = names_light(object.type) || (asks_for_light(object.properties, true) &&
                                                    (names_light(layer_.name) || names_light(object.name)));
  if (!by_name && !asks_for_light(object.properties)) return;
  const double radius = object.round ? std::max(std::abs(object.size.x), std::abs(object.size.y)) / 2 : 0;
  SceneLight lamp = tools_.properties.light(
      object.properties,
      {.cell = map_.grid().tile_size().x, .default_range = radius, .prefixed_only = !by_name});
  if (lamp.light.cone < full_turn || !lamp.texture.empty())
    lamp.light.direction += radians_from_degrees(std::fmod(object.rotation, 360));
  stamp.lights.push_back({std::move(lamp), position, object.name.empty() ? object.type : object.name});
}

bool Stamper::add_shapes(const TiledTile& tile, const TiledMatrix& place, const SurveyPiece& piece,
                         const TiledObject& owner, Stamp& stamp) {
  const Traits of_tile = survey_.traits_of(piece);
  bool any = false;
  for (std::size_t i = 0; i < tile.objects.size(); ++i) {
    const TiledObject& shape = tile.objects[i];
    const Evidence& evidence = map_.facts(tile).shapes[i];
    if (shape.outline.points.size() < 2 || names_light(shape.type)) continue;
    any = true;
    Traits traits = of_tile;
    traits.insert(traits.end(), evidence.traits.begin(), evidence.traits.end());
    const bool guess = piece.guess != Guess::no && is_solid_shape(shape, evidence);
    const bool blocks = tools_.choice.decide(traits, blocking_if(guess)) != Blocking::no;
    tools_.choice.record(evidence.traits, blocks);
    if (!blocks) continue;
    LevelOutline outline = place(shape_placement(shape, tile.projection))(shape.outline);
    outline.role = role_named(shape.type);
    outline.style = style_of(shape, style_of(owner, layer_style()));
    stamp.outlines.push_back(std::move(outline));
  }
  return any;
}

/// `owner` is the tile object, or one that stands for a cell. A wall with no collision shapes takes `plain`
/// for its outline.
Stamp Stamper::tile(const TiledTile& tile, const TiledObject& owner, const TiledMatrix& place,
                    const LevelOutline& plain, const SurveyPiece& piece) {
  Stamp stamp;
  const bool shown = layer_.visible && owner.visible;
  if (shown) add_light(owner, place(tile.fit.size / 2.0), stamp);
  for (const TiledObject& shape : tile.objects) {
    if (shown && shape.visible)
      add_light(shape, place(shape_placement(shape, tile.projection))(shape.size / 2.0), stamp);
  }

  const Traits traits = survey_.traits_of(piece);
  const Blocking blocking = tools_.choice.decide(traits, blocking_if(piece.guess == Guess::whole));
  const bool marker =
      names_editor_marks(owner.name) || names_editor_marks(owner.type) || names_paint(owner.name);
  const bool drawn = shown && !survey_.paint && !marker;
  std::optional<Sprite> sprite =
      drawn || blocking == Blocking::by_alpha ? tools_.assets.sprite(tile) : std::nullopt;
  if (sprite) {
    tools_.choice.illustrate(map_.facts(tile).trait, *sprite);
    sprite->position = checked_point(place.origin, owner.data);
    sprite->across = checked_point(place.x * tile.fit.size.x, owner.data);
    sprite->down = checked_point(place.y * tile.fit.size.y, owner.data);
    sprite->tint = layer_.tint * glm::vec4(1, 1, 1, std::clamp(owner.opacity, 0.0, 1.0));
    if (drawn) stamp.sprite = sprite;
  }

  if (blocking == Blocking::by_alpha) {
    stamp.outlines = tools_.tracer.outlines(sprite, owner.data);
    for (LevelOutline& outline : stamp.outlines) outline.style = style_of(owner, layer_style());
  } else if (!add_shapes(tile, place, piece, owner, stamp) && blocking == Blocking::yes) {
    stamp.outlines = {plain};
    stamp.outlines[0].style = style_of(owner, layer_style());
  }
  for (LevelOutline& outline : stamp.outlines) {
    if (outline.role == WallRole::wall) outline.role = role_named(owner.type);
  }
  tools_.choice.record(traits, blocking != Blocking::no || !stamp.outlines.empty());
  return stamp;
}

Stamp Stamper::cell(std::uint32_t gid) {
  const TiledGrid& grid = map_.grid();
  TiledObject owner{.data = layer_.data, .gid = gid};
  const TiledTile& found = *map_.inherit_tile(owner);
  const glm::dvec2 size =
      found.tileset != nullptr && found.tileset->fills_cells ? grid.tile_size() : found.fit.size;
  const TiledMatrix place = fit_tile(found.fit, gid, {0, grid.box_height() - size.y}, size,
                                     grid.orientation() == TiledOrientation::hexagonal);
  return tile(found, owner, place, {.points = grid.cell_outline()},
              survey_.pieces[layer_.pieces.at(gid & gid_number_mask)]);
}

Stamp Stamper::object(TiledObject object, std::uint32_t index) {
  const TiledGrid& grid = map_.grid();
  const auto known = layer_.pieces.find(index);
  if (const TiledTile* found = map_.inherit_tile(object)) {
    const glm::dvec2 size = drawn_size(object, *found);
    const glm::dvec2 anchor = anchor_of(*found, grid.orientation() == TiledOrientation::isometric);
    const TiledMatrix place = turned(object.rotation, grid.projection()(object.position))(fit_tile(
        found->fit, object.gid, -anchor * size, size, grid.orientation() == TiledOrientation::hexagonal));
    return tile(*found, object, place, place(box_outline({0, 0}, found->fit.size)),
                survey_.pieces[known->second]);
  }

  Stamp stamp;
  const TiledMatrix place = shape_placement(object, grid.projection());
  if (layer_.visible && object.visible) add_light(object, place(object.size / 2.0), stamp);
  if (known == layer_.pieces.end()) return stamp;
  const SurveyPiece& piece = survey_.pieces[known->second];
  const Traits traits = survey_.traits_of(piece);
  const bool blocks = tools_.choice.decide(traits, blocking_if(piece.guess != Guess::no)) != Blocking::no;
  tools_.choice.record(traits, blocks);
  if (!blocks) return stamp;
  stamp.outlines = {place(object.outline)};
  stamp.outlines[0].role = role_named(object.type);
  stamp.outlines[0].style = style_of(object, layer_style());
  return stamp;
}

}  // namespace sightline::detail
