// Tiled maps (docs/reference in mapeditor/tiled). Units are the map's pixels.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <unordered_map>

#include "scene/import/names.hpp"
#include "scene/import/tiled_assets.hpp"
#include "scene/import/tiled_cells.hpp"
#include "scene/scene_fields.hpp"

namespace sightline::detail {
namespace {

/// A layer, with what its groups pass down to it.
struct TiledLayer {
  JsonField data{};
  std::string_view name{};
  glm::dvec2 offset{0, 0};
  glm::vec4 tint{1, 1, 1, 1};
  bool visible = true;
  bool walls = false;  ///< Everything in it blocks light.
};

struct PlacedLight {
  Light light;
  glm::dvec2 position;
  std::string_view name;
};

/// What one tile or object adds to the scene.
struct Stamp {
  std::vector<LevelOutline> outlines;
  std::vector<PlacedLight> lights;
  std::optional<Sprite> sprite;
};

/// What one global id adds to each cell that has it.
struct CellStamp {
  Stamp stamp;               ///< From the cell's corner.
  bool solid = false;        ///< It fills the cell, and so joins the layer's grid.
  std::uint32_t sprite = 0;  ///< As in ArtLayer::cells.
};

bool is_true(const JsonField& value) {
  return value.is_flag() ? value.flag() : value.is_text() && value.text() == "true";
}

bool fills_cell(const LevelOutline& outline, glm::dvec2 cell) {
  const std::vector<glm::dvec2>& points = outline.points;
  if (outline.kind != WallKind::solid || outline.role != WallRole::wall || points.size() != 4) return false;
  const auto on_corner = [&](glm::dvec2 point) {
    return (point.x == 0 || point.x == cell.x) && (point.y == 0 || point.y == cell.y);
  };
  return std::all_of(points.begin(), points.end(), on_corner) && points[0] + points[2] == cell &&
         points[1] + points[3] == cell && points[0] != points[1] && points[0] != points[3];
}

/// Refuses Tiled's other files, and orientations other than orthogonal. Gives the size of a cell.
glm::dvec2 check_map(const JsonField& map, const Loader& loader) {
  const std::string_view type = map["type"].text(map["maps"] ? "world" : map["folders"] ? "project" : "map");
  if (type == "tileset" || type == "template" || type == "world" || type == "project") {
    loader.refuse("this is a Tiled " + std::string(type) + ", not a map: open a map's file",
                  ErrorCode::unsupported);
  }
  if (type != "map") loader.refuse("this is not a Tiled map, but a " + in_quotes(type));
  const std::string_view orientation = map["orientation"].text("orthogonal");
  if (orientation != "orthogonal") {
    map["orientation"].refuse(in_quotes(orientation) + " maps are not supported: only orthogonal ones are",
                              ErrorCode::unsupported);
  }
  return {map["tilewidth"].integer(1, 1 << 24), map["tileheight"].integer(1, 1 << 24)};
}

class TiledImporter {
 public:
  TiledImporter(const JsonField& map, Loader& loader)
      : map_(map), loader_(loader), cell_(check_map(map, loader)) {}

  void run() {
    const glm::dvec2 cells = map_.pair("width", "height");
    if (cells.x >= 1 && cells.y >= 1) area_ = {{0, 0}, checked_point(cells * cell_, map_)};
    add_layers(map_, {});
    choice_.require_walls();
    if (!map_["infinite"].flag(false) && area_ != Rect{}) loader_.scene().bounds = area_;
    if (const JsonField color = map_["backgroundcolor"]) {
      std::vector<ArtLayer>& layers = loader_.scene().art.layers;
      const Sprite background = plain_sprite(bounds_of(loader_.scene()), color.color(AlphaPlace::first));
      layers.insert(layers.begin(), ArtLayer{.sprites = {background}});
    }
    level_.finish(static_cast<float>(std::min(cell_.x, cell_.y) / 8));
  }

 private:
  void add_layers(const JsonField& holder, const TiledLayer& group) {
    for (const JsonField& data : holder["layers"].items()) {
      const TiledLayer layer = inherit(data, group);
      const std::string_view type = data["type"].text();
      const char* kind = type == "tilelayer" ? "tile layer" : type == "group" ? "group" : "object layer";
      if (type != "imagelayer") choice_.offer(kind, layer.name);
      if (type == "group") {
        add_layers(data, layer);
      } else if (type == "tilelayer") {
        for (const CellPatch& patch : read_cells(data, level_)) add_patch(patch, layer);
      } else if (type == "objectgroup") {
        add_objects(layer);
      } else if (type == "imagelayer") {
        add_image(layer);
      } else {
        data["type"].refuse("layers of type " + in_quotes(type) + " are not supported",
                            ErrorCode::unsupported);
      }
      const std::string source = std::string(kind).append(" ").append(in_quotes(layer.name));
      level_.note_walls(layer.walls ? source : "collision shapes and classes in " + source,
                        level_.take_tally());
    }
  }

  TiledLayer inherit(const JsonField& data, const TiledLayer& group) {
    TiledLayer layer = group;
    layer.data = data;
    layer.name = data["name"].text("");
    layer.offset += data.pair("offsetx", "offsety");
    if (data["tintcolor"]) layer.tint *= data["tintcolor"].color(AlphaPlace::first);
    layer.tint[3] *= static_cast<float>(std::clamp(data["opacity"].number(1), 0.0, 1.0));
    layer.visible &= data["visible"].flag(true);
    LevelProperties properties;
    read_properties(data, properties);
    layer.walls |= choice_.takes(layer.name);
    layer.walls |= marked_as_wall(data["class"].text(""), properties);
    return layer;
  }

  /// By its class, or by a property such as `solid` that is true.
  bool marked_as_wall(std::string_view type, const LevelProperties& properties) {
    choice_.offer("class", type);
    bool marked = choice_.takes(type);
    for (const auto& [key, value] : properties) {
      if (!is_true(value)) continue;
      choice_.offer("property", key);
      marked |= choice_.takes(key);
    }
    return marked;
  }

  /// Adds a light to the stamp if the class or the properties ask for one.
  void stamp_light(const TiledObject& object, glm::dvec2 position, Stamp& stamp) {
    const bool by_class = names_light(object.type);
    if (!by_class && !has_light_range(object.properties)) return;
    const double radius = object.round ? std::max(std::abs(object.size.x), std::abs(object.size.y)) / 2 : 0;
    Light light = light_from(object.properties,
                             {.cell = cell_.x, .default_range = radius, .prefixed_only = !by_class}, loader_);
    if (light.cone < full_turn) light.direction += radians_from_degrees(std::fmod(object.rotation, 360));
    stamp.lights.push_back({light, position, object.name.empty() ? object.type : object.name});
  }

  /// Whether an object blocks light. `by_default` says so for one with no mark of its own.
  bool blocks(const TiledObject& object, bool by_default) {
    const bool named = choice_.given(object.name);
    return marked_as_wall(object.type, object.properties) || named ||
           (by_default && !names_light(object.type));
  }

  void stamp_shape(const TiledObject& object, const TiledMatrix& outer, bool wall, bool shown, Stamp& stamp) {
    const TiledMatrix place = outer(turned(object.rotation, object.position));
    if (shown && object.visible) stamp_light(object, place(object.size / 2.0), stamp);
    if (!blocks(object, wall) || object.outline.points.size() < 2) return;
    stamp.outlines.push_back(place(object.outline));
    stamp.outlines.back().role = role_named(object.type);
  }

  /// `owner` is the tile object, or an empty one in a tile layer; it inherits the tile's class and
  /// properties. A wall with no collision shapes takes `plain` for its outline.
  Stamp stamp_tile(const TiledTile& tile, TiledObject owner, const TiledMatrix& place,
                   const LevelOutline& plain, const TiledLayer& layer) {
    if (owner.type.empty()) owner.type = tile.type;
    owner.properties.insert(tile.properties.begin(), tile.properties.end());
    const bool shown = layer.visible && owner.visible;
    const bool wall = blocks(owner, layer.walls);

    Stamp stamp;
    if (shown) stamp_light(owner, place(tile.fit.size / 2.0), stamp);
    for (const TiledObject& shape : tile.objects) {
      stamp_shape(shape, place, wall || (shown && choice_.automatic()), shown, stamp);
    }
    if (wall && stamp.outlines.empty()) stamp.outlines.push_back(plain);
    for (LevelOutline& outline : stamp.outlines) {
      if (outline.role == WallRole::wall) outline.role = role_named(owner.type);
    }

    if (shown) stamp.sprite = assets_.sprite(tile);
    if (stamp.sprite) {
      const JsonField& where = owner.data ? owner.data : layer.data;
      stamp.sprite->position = checked_point(place.origin, where);
      stamp.sprite->across = checked_point(place.x * tile.fit.size.x, where);
      stamp.sprite->down = checked_point(place.y * tile.fit.size.y, where);
      stamp.sprite->tint = layer.tint * glm::vec4(1, 1, 1, std::clamp(owner.opacity, 0.0, 1.0));
    }
    return stamp;
  }

  void apply(const Stamp& stamp, glm::dvec2 shift, std::string_view name, const JsonField& where) {
    for (const LevelOutline& outline : stamp.outlines)
      level_.add_outline(TiledMatrix{.origin = shift}(outline), name, where);
    for (PlacedLight placed : stamp.lights) {
      placed.light.position = checked_point(placed.position + shift, where);
      level_.add_light(placed.light, placed.name, where);
    }
  }

  CellStamp stamp_cell(std::uint32_t gid, const TiledLayer& layer, ArtLayer& art) {
    const TiledTile& tile = assets_.tile(gid, nullptr, layer.data);
    const glm::dvec2 size = tile.tileset != nullptr && tile.tileset->fills_cells ? cell_ : tile.fit.size;
    const TiledMatrix place = fit_tile(tile.fit, gid, {0, cell_.y - size.y}, size);
    CellStamp cell{stamp_tile(tile, {}, place, box_outline({0, 0}, cell_), layer)};
    cell.solid = std::erase_if(cell.stamp.outlines,
                               [&](const LevelOutline& one) { return fills_cell(one, cell_); }) != 0;
    if (cell.stamp.sprite) {
      art.sprites.push_back(*cell.stamp.sprite);
      cell.sprite = static_cast<std::uint32_t>(art.sprites.size());
    }
    return cell;
  }

  void add_patch(const CellPatch& patch, const TiledLayer& layer) {
    const glm::dvec2 corner = layer.offset + glm::dvec2(patch.corner) * cell_;
    // Tiles that overhang their cells overlap in the map's render order, so the art's cells go in that order.
    const std::string_view order = map_["renderorder"].text("");
    const glm::ivec2 step(order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1);
    const glm::ivec2 start = (patch.size - 1) * glm::max(-step, 0);
    ArtLayer art{.name = std::string(layer.name),
                 .position = checked_point(corner + glm::dvec2(start) * cell_, layer.data),
                 .size = patch.size,
                 .step = glm::vec2(step) * glm::vec2(cell_),
                 .cells = std::vector<std::uint32_t>(patch.gids.size())};
    std::vector<std::uint8_t> solid(patch.gids.size());
    std::unordered_map<std::uint32_t, CellStamp> stamps;
    for (std::size_t i = 0; i < patch.gids.size(); ++i) {
      const std::uint32_t gid = patch.gids[i];
      if ((gid & gid_number_mask) == 0) continue;
      const auto [known, fresh] = stamps.try_emplace(gid);
      if (fresh) known->second = stamp_cell(gid, layer, art);
      const glm::ivec2 at(static_cast<int>(i) % patch.size.x, static_cast<int>(i) / patch.size.x);
      const glm::ivec2 drawn = start + step * at;
      solid[i] = known->second.solid ? 1 : 0;
      art.cells[drawn.y * patch.size.x + drawn.x] = known->second.sprite;
      apply(known->second.stamp, corner + glm::dvec2(at) * cell_, layer.name, layer.data);
    }
    level_.add_grid(std::move(solid), patch.size, checked_point(corner, layer.data), cell_, layer.name);
    level_.add_art(std::move(art));
  }

  Stamp stamp_object(const TiledObject& object, const TiledLayer& layer) {
    if ((object.gid & gid_number_mask) == 0) {
      Stamp stamp;
      stamp_shape(object, {}, layer.walls, layer.visible, stamp);
      return stamp;
    }
    const TiledTile& tile = assets_.tile(object.gid, object.tilesets, object.data);
    const glm::dvec2 size(object.size.x != 0 ? object.size.x : tile.fit.size.x,
                          object.size.y != 0 ? object.size.y : tile.fit.size.y);
    const glm::dvec2 anchor = tile.tileset != nullptr ? tile.tileset->anchor : glm::dvec2(0, 1);
    const TiledMatrix place =
        turned(object.rotation, object.position)(fit_tile(tile.fit, object.gid, -anchor * size, size));
    return stamp_tile(tile, object, place, place(box_outline({0, 0}, tile.fit.size)), layer);
  }

  void add_objects(const TiledLayer& layer) {
    std::vector<std::pair<double, Sprite>> sprites;
    for (const JsonField& data : layer.data["objects"].items()) {
      const TiledObject object = assets_.object(data);
      const Stamp stamp = stamp_object(object, layer);
      apply(stamp, layer.offset, object.name.empty() ? layer.name : object.name, data);
      if (stamp.sprite) sprites.emplace_back(object.position.y, *stamp.sprite);
    }
    if (layer.data["draworder"].text("") != "index") {
      std::stable_sort(sprites.begin(), sprites.end(),
                       [](const auto& a, const auto& b) { return a.first < b.first; });
    }
    ArtLayer art{.name = std::string(layer.name), .position = checked_point(layer.offset, layer.data)};
    for (const auto& [y, sprite] : sprites) art.sprites.push_back(sprite);
    level_.add_art(std::move(art));
  }

  void add_image(const TiledLayer& layer) {
    const std::optional<LevelPicture> picture = layer.visible ? assets_.picture(layer.data) : std::nullopt;
    if (!picture) return;
    ArtLayer art{.name = std::string(layer.name),
                 .sprites = {plain_sprite({{0, 0}, picture->size}, layer.tint)},
                 .position = checked_point(layer.offset, layer.data),
                 .step = picture->size};
    art.sprites[0].picture = picture->index;
    for (int axis = 0; axis < 2; ++axis) {  // A repeating image covers the map.
      if (!layer.data[axis == 0 ? "repeatx" : "repeaty"].flag(false)) continue;
      art.position[axis] -= std::ceil(art.position[axis] / art.step[axis]) * art.step[axis];
      art.size[axis] =
          std::max(1, static_cast<int>(std::ceil((area_.max[axis] - art.position[axis]) / art.step[axis])));
    }
    level_.add_art(std::move(art));
  }

  JsonField map_;
  Loader& loader_;
  glm::dvec2 cell_;
  Rect area_;
  LevelBuilder level_{loader_};
  WallChoice choice_{loader_};
  TiledAssets assets_{map_, cell_, loader_, level_};
};

}  // namespace

void import_tiled(const JsonField& map, Loader& loader) { TiledImporter(map, loader).run(); }

}  // namespace sightline::detail
