// Tiled maps and worlds (docs/reference in mapeditor/tiled). Units are the pixels of the map's picture.
#include <algorithm>
#include <glm/common.hpp>
#include <map>

#include "scene/import/guess/wall_guess.hpp"
#include "scene/import/tiled/stamps.hpp"
#include "scene/import/tiled/unsquash.hpp"
#include "scene/import/tiled/world.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

/// What one global id adds to each cell that has it.
struct CellStamp {
  Stamp stamp;
  std::size_t solid = 0;     ///< If it fills the cell, which of the patch's SolidCells it joins, from 1.
  std::uint32_t sprite = 0;  ///< As in ArtLayer::cells.
};

/// The filled cells of a patch that have one style. They merge.
struct SolidCells {
  WallStyle style;
  std::vector<std::uint8_t> cells;
};

/// Whether the outline has the cell's corners, from any of them and either way round.
bool fills_cell(const LevelOutline& outline, const std::vector<glm::dvec2>& cell) {
  if (outline.kind != WallKind::solid || outline.role != WallRole::wall || !outline.holes.empty() ||
      outline.points.size() != cell.size()) {
    return false;
  }
  std::vector<glm::dvec2> points = outline.points;
  for (int way = 0; way < 2; ++way) {
    std::rotate(points.begin(), std::find(points.begin(), points.end(), cell[0]), points.end());
    if (points == cell) return true;
    std::reverse(points.begin(), points.end());
  }
  return false;
}

/// Adds one layer's walls, lights and art to the level.
class LayerImporter {
 public:
  /// `place` is where a world puts the map.
  LayerImporter(TiledMap& map, glm::dvec2 place, std::size_t index, TiledTools& tools)
      : map_(map), layer_(map.layers[index]), survey_(map.surveys[index]), tools_(tools), place_(place) {}

  /// The last copy of a map uses up its cells.
  void run(bool last_copy) {
    for (CellPatch& patch : layer_.patches) add_patch(last_copy ? std::exchange(patch, {}) : patch);
    if (survey_.kind == LayerKind::objects) add_objects();
    if (survey_.kind == LayerKind::image) add_image();
    level_.note_walls(describe_source(survey_, tools_.choice));
  }

 private:
  void apply(const Stamp& stamp, glm::dvec2 shift, std::string_view name, const JsonField& where) {
    for (const LevelOutline& outline : stamp.outlines)
      level_.add_outline(TiledMatrix{.origin = shift}(outline), name, where);
    for (PlacedLight placed : stamp.lights) {
      placed.lamp.light.position = checked_point(placed.position + shift, where);
      level_.add_light(std::move(placed.lamp), placed.name, where);
    }
  }

  CellStamp stamp_cell(std::uint32_t gid, const CellPatch& patch, std::vector<SolidCells>& solids,
                       std::vector<Sprite>& sprites) {
    CellStamp cell{stamper_.cell(gid)};
    std::vector<LevelOutline>& outlines = cell.stamp.outlines;
    const auto fills = [&](const LevelOutline& one) { return fills_cell(one, grid_.cell_outline()); };
    if (const auto full = std::find_if(outlines.begin(), outlines.end(), fills); full != outlines.end()) {
      const WallStyle style = full->style;
      std::erase_if(outlines, [&](const LevelOutline& one) { return one.style == style && fills(one); });
      const auto alike = [&](const SolidCells& one) { return one.style == style; };
      cell.solid = std::find_if(solids.begin(), solids.end(), alike) - solids.begin() + 1;
      if (cell.solid > solids.size()) {
        if (!solids.empty()) level_.claim_cells(patch.size, layer_.data);
        solids.push_back({style, std::vector<std::uint8_t>(patch.gids.size())});
      }
    }
    if (cell.stamp.sprite) {
      sprites.push_back(*cell.stamp.sprite);
      cell.sprite = static_cast<std::uint32_t>(sprites.size());
    }
    return cell;
  }

  void add_patch(CellPatch patch) {
    std::vector<SolidCells> solids;
    std::vector<Sprite> sprites;
    std::unordered_map<std::uint32_t, CellStamp> stamps;
    for (std::size_t i = 0; i < patch.gids.size(); ++i) {
      const std::uint32_t gid = std::exchange(patch.gids[i], 0);
      if ((gid & gid_number_mask) == 0) continue;
      const auto [known, fresh] = stamps.try_emplace(gid);
      if (fresh) known->second = stamp_cell(gid, patch, solids, sprites);
      const CellStamp& cell = known->second;
      if (cell.solid != 0) solids[cell.solid - 1].cells[i] = 1;
      patch.gids[i] = cell.sprite;
      apply(cell.stamp, offset_ + grid_.corner_of(patch.cell(i)), layer_.name, layer_.data);
    }
    for (SolidCells& solid : solids) add_solid_cells(std::move(solid), patch);
    if (!sprites.empty()) add_cell_art(patch, std::move(sprites));
  }

  void add_solid_cells(SolidCells solid, const CellPatch& patch) {
    if (grid_.orientation() == TiledOrientation::orthogonal) {
      level_.add_grid(std::move(solid.cells), patch.size,
                      checked_point(offset_ + grid_.corner_of(patch.corner), layer_.data), grid_.tile_size(),
                      layer_.name, solid.style);
      return;
    }
    const auto add_island = [&](const std::vector<LatticeLoop>& loops) {
      LevelOutline outline{.style = solid.style};
      for (const LatticeLoop& loop : loops) {
        std::vector<glm::dvec2>& points =
            outline.points.empty() ? outline.points : outline.holes.emplace_back();
        for (const auto& [cell, corner] : loop)
          points.push_back(grid_.corner_of(patch.corner + cell) + grid_.cell_outline()[corner] + offset_);
      }
      level_.add_outline(outline, layer_.name, layer_.data);
    };
    if (!trace_islands(std::move(solid.cells), patch.size, grid_.lattice_from(patch.corner),
                       level_.corners_left(), add_island)) {
      layer_.data.refuse("the level passes the limit of 2^24 corners", ErrorCode::too_large);
    }
  }

  /// `patch` holds the numbers of sprites in place of global ids. Tiles that overhang their cells overlap, so
  /// the art's cells go in the order in which Tiled draws them.
  void add_cell_art(const CellPatch& patch, std::vector<Sprite> sprites) {
    const bool oblique = grid_.orientation() == TiledOrientation::oblique;
    const bool ordered = oblique || grid_.orientation() == TiledOrientation::orthogonal;
    const std::string_view order = ordered ? map_.data()["renderorder"].text("") : "";
    const glm::ivec2 way(order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1);
    const glm::ivec2 first_slot = grid_.slot_of(patch.corner);
    glm::ivec2 low = first_slot;
    glm::ivec2 high = first_slot;
    for (std::size_t i = 0; i < patch.gids.size(); ++i) {
      low = glm::min(low, grid_.slot_of(patch.cell(i)));
      high = glm::max(high, grid_.slot_of(patch.cell(i)));
    }
    const glm::ivec2 start = low + (high - low) * glm::max(-way, 0);
    const glm::dvec2 corner =
        grid_.corner_of(patch.corner) + glm::dvec2(start - first_slot) * grid_.slot_step();
    ArtLayer art{.name = std::string(layer_.name),
                 .sprites = std::move(sprites),
                 .position = checked_point(offset_ + corner, layer_.data),
                 .size = high - low + 1,
                 .step = glm::dvec2(way) * grid_.slot_step()};
    art.cells.resize(ordered ? patch.gids.size() : level_.claim_cells(art.size, layer_.data));
    for (std::size_t i = 0; i < patch.gids.size(); ++i) {
      const glm::ivec2 at = (grid_.slot_of(patch.cell(i)) - start) * way;
      art.cells[static_cast<std::size_t>(at.y) * art.size.x + at.x] = patch.gids[i];
    }
    level_.add_art(oblique ? loose_sprites(art, start, way) : std::move(art));
  }

  /// An oblique map's cells lie on no upright grid, so each gets a sprite of its own.
  ArtLayer loose_sprites(const ArtLayer& art, glm::ivec2 start, glm::ivec2 way) {
    ArtLayer loose{.name = art.name};
    for (std::size_t i = 0; i < art.cells.size(); ++i) {
      if (art.cells[i] == 0) continue;
      level_.claim_piece(layer_.data);
      const glm::ivec2 at(static_cast<int>(i) % art.size.x, static_cast<int>(i) / art.size.x);
      Sprite& sprite = loose.sprites.emplace_back(art.sprites[art.cells[i] - 1]);
      sprite.position = checked_point(
          offset_ + grid_.corner_of(start + way * at) + glm::dvec2(sprite.position), layer_.data);
    }
    return loose;
  }

  void add_objects() {
    std::vector<std::pair<double, Sprite>> sprites;
    std::uint32_t index = 0;
    for (const JsonField& data : layer_.data["objects"].items()) {
      const TiledObject object = tools_.assets.object(data);
      const Stamp stamp = stamper_.object(object, index++);
      apply(stamp, offset_, object.name.empty() ? layer_.name : object.name, data);
      // Tiled's editor sorts by the place on the screen, which on an isometric map is not the stored y.
      if (stamp.sprite) sprites.emplace_back(grid_.projection()(object.position).y, *stamp.sprite);
    }
    if (layer_.data["draworder"].text("") != "index") {
      std::stable_sort(sprites.begin(), sprites.end(),
                       [](const auto& a, const auto& b) { return a.first < b.first; });
    }
    ArtLayer art{.name = std::string(layer_.name), .position = checked_point(offset_, layer_.data)};
    for (const auto& [y, sprite] : sprites) art.sprites.push_back(sprite);
    level_.add_art(std::move(art));
  }

  /// A picture blocks only if it is chosen itself, or with "alpha:". Choosing its group is not enough.
  bool image_blocks() {
    const Traits& traits = survey_.evidence.traits;
    const Blocking guess =
        !survey_.pieces.empty() && survey_.pieces[0].guess != Guess::no ? Blocking::by_alpha : Blocking::no;
    const Blocking blocking = tools_.choice.decide(traits, guess);
    const bool blocks =
        blocking == Blocking::by_alpha ||
        (blocking == Blocking::yes && tools_.choice.decide({traits.data(), 1}, guess) != Blocking::no);
    tools_.choice.record({traits.data(), 1}, blocks);
    return blocks;
  }

  void add_image() {
    const bool blocks = image_blocks();
    std::optional<Sprite> sprite;
    if (const auto picture = layer_.visible || blocks ? tools_.assets.picture(layer_.data) : std::nullopt) {
      sprite = plain_sprite({{0, 0}, picture->size}, layer_.tint);
      sprite->picture = picture->index;
      sprite->source = {{0, 0}, picture->size};
      sprite->position = checked_point(offset_, layer_.data);
    }
    for (LevelOutline& outline :
         blocks ? tools_.tracer.outlines(sprite, layer_.data) : std::vector<LevelOutline>()) {
      outline.style = stamper_.layer_style();
      level_.add_outline(outline, layer_.name, layer_.data);
    }
    if (!sprite || !layer_.visible) return;
    Rect area{sprite->position, sprite->position + sprite->source.max};
    const std::optional<Rect> whole = map_.area(place_);
    for (int axis = 0; axis < 2; ++axis) {  // A repeating image covers the map.
      if (!layer_.data[axis == 0 ? "repeatx" : "repeaty"].flag(false) || !whole) continue;
      area.min[axis] = whole->min[axis];
      area.max[axis] = whole->max[axis];
    }
    level_.add_repeated_art(layer_.name, *sprite, area);
  }

  TiledMap& map_;
  TiledLayer& layer_;
  const SurveyLayer& survey_;
  TiledTools& tools_;
  glm::dvec2 place_;
  glm::dvec2 offset_ = place_ + layer_.offset;
  const TiledGrid& grid_ = map_.grid();
  LevelBuilder& level_ = tools_.level;
  Stamper stamper_{map_, layer_, survey_, tools_};
};

/// A map's file. It is read and surveyed once, however often a world lists it.
struct MapFile {
  std::optional<TiledMap> map;
  std::size_t copies = 0;
  std::size_t copies_made = 0;
};
using MapFiles = std::map<std::filesystem::path, MapFile>;

/// Sets the bounds, unless a map is infinite, and puts each map's background colour behind all the art.
void frame_maps(const std::vector<PlacedMap>& maps, const MapFiles& files, Scene& scene) {
  const auto area_of = [&](const PlacedMap& one) { return files.at(one.map.file()).map->area(one.offset); };
  const auto finite = [&](const PlacedMap& one) { return area_of(one) && !one.map["infinite"].flag(false); };
  if (std::all_of(maps.begin(), maps.end(), finite)) {
    for (const PlacedMap& one : maps)
      scene.bounds = enclose(scene.bounds.value_or(*area_of(one)), *area_of(one));
  }
  ArtLayer backgrounds;
  for (const PlacedMap& one : maps) {
    const JsonField color = one.map["backgroundcolor"];
    if (!color || (maps.size() > 1 && !area_of(one))) continue;
    const Rect area = maps.size() == 1 ? bounds_of(scene) : *area_of(one);
    backgrounds.sprites.push_back(plain_sprite(area, color.color(AlphaPlace::first)));
  }
  if (!backgrounds.sprites.empty()) scene.art.layers.insert(scene.art.layers.begin(), std::move(backgrounds));
}

}  // namespace

void import_tiled(const JsonField& root, Loader& loader) {
  TiledTools tools(loader);
  const std::vector<PlacedMap> maps = choose_tiled_maps(root, tools.assets, loader);
  MapFiles files;
  for (const PlacedMap& placed : maps) ++files[placed.map.file()].copies;
  for (const PlacedMap& placed : maps) {
    MapFile& file = files[placed.map.file()];
    if (!file.map) {
      tools.level.count_as(file.copies);
      file.map.emplace(placed.map, tools.assets, tools.level, tools.choice,
                       static_cast<bool>(loader.options().decode_image));
    }
    file.map->area(placed.offset);  // Refuses a place that is out of range, before any copy is made.
  }
  tools.choice.settle();

  std::vector<GuessRemark> remarks;
  for (const PlacedMap& placed : maps) {
    MapFile& file = files[placed.map.file()];
    TiledMap& map = *file.map;
    const bool first = ++file.copies_made == 1;
    if (first) {
      const std::vector<GuessRemark> more = guess_walls(map.surveys);
      remarks.insert(remarks.end(), more.begin(), more.end());
    }
    tools.level.count_as(first ? file.copies : 0);
    const std::size_t walls_before = loader.scene().walls.size();
    for (std::size_t i = 0; i < map.layers.size(); ++i)
      LayerImporter(map, placed.offset, i, tools).run(file.copies_made == file.copies);
    if (maps.size() > 1 && loader.scene().walls.size() == walls_before && !tools.choice.wants_none())
      loader.warn(map.data().place() + ": found no walls in this map of the world");
  }
  const TiledMap& first_map = *files[maps[0].map.file()].map;
  tools.choice.require_walls(suggest_walls(first_map.surveys, tools.choice));

  const glm::dvec2 cell = first_map.grid().tile_size();
  tools.level.set_cell_size(cell);
  // The first map's settings count, and a world's own count above those.
  for (const JsonField& holder : {maps[0].map, root}) {
    LevelProperties properties;
    read_properties(holder, properties);
    tools.properties.read_settings(properties);
  }
  frame_maps(maps, files, loader.scene());
  tools.level.finish(static_cast<float>(std::min(cell.x, cell.y) / 8));
  const TiledOrientation orientation = first_map.grid().orientation();
  const bool diamonds =
      orientation == TiledOrientation::isometric || orientation == TiledOrientation::staggered;
  if (loader.options().unsquash && diamonds && cell.x > cell.y)
    unsquash(loader.scene(), static_cast<float>(std::min(cell.x / cell.y, 16.0)));
  report_guess(remarks, tools.choice, loader);
  tools.choice.list_candidates();
}

}  // namespace sightline::detail
