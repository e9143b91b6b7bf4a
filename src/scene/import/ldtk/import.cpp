// LDtk projects (docs/JSON_DOC.md in deepnight/ldtk). Units are the world's pixels.
#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include "scene/import/guess/wall_guess.hpp"
#include "scene/import/ldtk/levels.hpp"
#include "scene/import/ldtk/project.hpp"
#include "scene/import/sprite_tracer.hpp"

namespace sightline::detail {
namespace {

class LdtkImporter {
 public:
  LdtkImporter(const JsonField& root, Loader& loader) : root_(root), loader_(loader) {}

  void run() {
    std::vector<LdtkLevel> levels = choose_ldtk_levels(root_, loader_);
    std::vector<JsonField> contents;
    contents.reserve(levels.size());
    for (const LdtkLevel& placed : levels) contents.push_back(open_level(placed.level));
    // What the layers look like is judged from the largest level.
    const auto pixels = [](const LdtkLevel& one) {
      return one.level["pxWid"].number() * one.level["pxHei"].number();
    };
    const std::size_t largest =
        std::max_element(levels.begin(), levels.end(),
                         [&](const auto& a, const auto& b) { return pixels(a) < pixels(b); }) -
        levels.begin();
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const glm::dvec2 size = levels[i].level.pair("pxWid", "pxHei");
      project_.survey(contents[i], i == largest ? std::optional(size) : std::nullopt);
    }
    choice_.settle();
    const std::vector<GuessRemark> remarks = guess_walls(project_.surveys);

    for (std::size_t i = 0; i < levels.size(); ++i) add_level(levels[i], contents[i]);
    choice_.require_walls(suggest_walls(project_.surveys, choice_));
    level_.set_cell_size(glm::dvec2(project_.grid_size()));
    properties_.read_settings(ldtk_fields(contents[0]));
    level_.finish(static_cast<float>(project_.grid_size()) / 8);
    report_guess(remarks, choice_, loader_);
    choice_.list_candidates();
  }

 private:
  /// The level with its layers, which may be in a file of their own.
  JsonField open_level(JsonField level) {
    if (const JsonField path = level["externalRelPath"]; path && !level["layerInstances"]) {
      level = documents_.emplace_back(referred_path(path), loader_.read_referred(path, "level")).root();
    }
    if (!level["layerInstances"]) level["layerInstances"].expected("an array of layers");
    return level;
  }

  void add_level(const LdtkLevel& placed, const JsonField& content) {
    const JsonField level = placed.level;
    const glm::dvec2 size(level["pxWid"].integer(1), level["pxHei"].integer(1));
    const Rect area{checked_point(placed.corner, level), checked_point(placed.corner + size, level)};
    std::optional<Rect>& bounds = loader_.scene().bounds;
    bounds = bounds ? enclose(*bounds, area) : area;
    add_background(level, area);

    const std::vector<JsonField> layers = content["layerInstances"].items();
    for (auto data = layers.rbegin(); data != layers.rend(); ++data) {  // The first is in front.
      const LdtkLayer layer = project_.layer(*data, placed.corner);
      const SurveyLayer& survey = project_.surveys[layer.index];
      for (const JsonField& entity : layer.data["entityInstances"].items()) add_entity(entity, layer);
      if (survey.kind == LayerKind::values) add_values(layer);
      add_tiles(layer);
      level_.note_walls(describe_source(survey, choice_));
    }
  }

  void add_background(const JsonField& level, const Rect& area) {
    if (level["__bgColor"])
      level_.add_art({.sprites = {plain_sprite(area, level["__bgColor"].color(AlphaPlace::first))}});
    const JsonField layout = level["__bgPos"];
    if (!layout || !level["bgRelPath"]) return;
    const auto picture = level_.add_picture({.image = {.file = referred_path(level["bgRelPath"])}});
    if (!picture) return;
    const JsonField crop = layout["cropRect"];
    const glm::dvec2 from(crop.at(0).number(), crop.at(1).number());
    const glm::dvec2 size(crop.at(2).number(), crop.at(3).number());
    const glm::dvec2 corner = glm::dvec2(area.min) + layout["topLeftPx"].pair();
    Sprite sprite = plain_sprite(
        {checked_point(corner, layout), checked_point(corner + size * layout["scale"].pair(), layout)},
        glm::vec4(1));
    sprite.picture = picture->index;
    sprite.source = {checked_point(from, crop), checked_point(from + size, crop)};
    if (level["bgPos"].text("") == "Repeat" && sprite.across.x > 0 && sprite.down.y > 0) {
      level_.add_repeated_art("", sprite, area);
    } else {
      level_.add_art({.sprites = {sprite}});
    }
  }

  Blocking decide(const LdtkLayer& layer, const SurveyPiece& piece) {
    const Traits traits = project_.surveys[layer.index].traits_of(piece);
    const Blocking blocking = choice_.decide(traits, piece.guess == Guess::no ? Blocking::no : Blocking::yes);
    choice_.record(traits, blocking != Blocking::no);
    return blocking;
  }

  /// Marks a cell solid. `solid` stays empty until one is.
  void mark(const LdtkLayer& layer, glm::dvec2 cell, std::vector<std::uint8_t>& solid) {
    if (!(cell.x >= 0 && cell.y >= 0 && cell.x < layer.size.x && cell.y < layer.size.y)) return;
    if (solid.empty()) solid.resize(level_.claim_cells(layer.size, layer.data));
    solid[static_cast<std::size_t>(cell.y) * layer.size.x + static_cast<std::size_t>(cell.x)] = 1;
  }

  void add_grid(const LdtkLayer& layer, std::vector<std::uint8_t> solid) {
    if (solid.empty()) return;
    level_.add_grid(std::move(solid), layer.size, checked_point(layer.corner, layer.data),
                    glm::vec2(layer.cell), layer.name);
  }

  void add_values(const LdtkLayer& layer) {
    std::vector<std::uint8_t> solid;
    std::map<int, bool> blocks;
    for_each_value(layer, [&](glm::ivec2 cell, int value) {
      const auto [known, fresh] = blocks.try_emplace(value);
      if (fresh) known->second = decide(layer, project_.value_piece(layer, value)) != Blocking::no;
      if (known->second) mark(layer, cell, solid);
    });
    add_grid(layer, std::move(solid));
  }

  void add_entity(const JsonField& entity, const LdtkLayer& layer) {
    const std::string_view name = entity["__identifier"].text();
    const auto [corner, size] = entity_box(entity);
    const LevelProperties fields = ldtk_fields(entity);
    if (names_light(name) || asks_for_light(fields)) {
      SceneLight lamp = properties_.light(fields, {.cell = static_cast<double>(layer.cell),
                                                   .range_unit = project_.radius_unit(entity, layer),
                                                   .prefixed_only = !names_light(name)});
      lamp.light.position = checked_point(layer.corner + corner + size / 2.0, entity);
      level_.add_light(std::move(lamp), name, entity);
    }
    if (decide(layer, project_.entity_piece(layer, entity)) == Blocking::no) return;
    LevelOutline outline = box_outline(layer.corner + corner, size);
    outline.role = role_named(name);
    outline.style = properties_.wall_style(fields, {}, names_light(name));
    level_.add_outline(outline, name, entity);
  }

  /// From the layer's corner. Nothing if the art is missing, or is the editor's own icons, which have no
  /// file.
  std::optional<Sprite> tile_sprite(const JsonField& tile, const LdtkLayer& layer) {
    if (!layer.tileset["relPath"]) return std::nullopt;
    const auto [known, fresh] = pictures_.try_emplace(layer.tileset["uid"].integer());
    if (fresh)
      known->second = level_.add_picture({.image = {.file = referred_path(layer.tileset["relPath"])}});
    if (!known->second) return std::nullopt;

    const auto side = static_cast<float>(layer.tileset["tileGridSize"].integer(1, 1 << 15));
    const int flips = tile["f"] ? tile["f"].integer(0, 3) : 0;
    const glm::vec2 flipped(flips % 2, flips / 2);
    const glm::vec2 source = checked_point(tile["src"].pair(), tile);
    // A tile of another size than its cell has its pivot on the cell's.
    const glm::dvec2 corner =
        tile["px"].pair() + layer.tile_pivot * static_cast<double>(static_cast<float>(layer.cell) - side);
    const double opacity = layer.data["__opacity"].number(1) * tile["a"].number(1);
    return Sprite{.picture = known->second->index,
                  .source = {source, source + side},
                  .position = checked_point(corner, tile) + flipped * side,
                  .across = {side - 2 * side * flipped.x, 0},
                  .down = {0, side - 2 * side * flipped.y},
                  .tint = {1, 1, 1, std::clamp(opacity, 0.0, 1.0)}};
  }

  void add_tiles(const LdtkLayer& layer) {
    const SurveyLayer& survey = project_.surveys[layer.index];
    const bool drawn = layer.data["visible"].flag(true) && !names_editor_marks(layer.name);
    std::vector<std::uint8_t> solid;
    ArtLayer art{.name = std::string(layer.name), .position = checked_point(layer.corner, layer.data)};
    for (const JsonField& tile : ldtk_tiles(layer.data)) {
      // An IntGrid's tiles are only its art.
      const SurveyPiece* piece =
          survey.kind == LayerKind::tiles ? &project_.tile_piece(layer, tile) : nullptr;
      const Blocking blocking = piece != nullptr ? decide(layer, *piece) : Blocking::no;
      const std::optional<Sprite> sprite =
          drawn || blocking == Blocking::by_alpha ? tile_sprite(tile, layer) : std::nullopt;
      if (sprite && drawn) art.sprites.push_back(*sprite);
      if (sprite && piece != nullptr) choice_.illustrate(piece->evidence.traits.back(), *sprite);
      if (blocking == Blocking::yes)
        mark(layer, tile["px"].pair() / static_cast<double>(layer.cell) + 0.5, solid);
      if (blocking == Blocking::by_alpha) add_traced(sprite, tile, layer);
    }
    add_grid(layer, std::move(solid));
    level_.add_art(std::move(art));
  }

  void add_traced(std::optional<Sprite> sprite, const JsonField& tile, const LdtkLayer& layer) {
    if (sprite) sprite->position += checked_point(layer.corner, tile);
    for (const LevelOutline& outline : tracer_.outlines(sprite, tile))
      level_.add_outline(outline, layer.name, tile);
  }

  JsonField root_;
  Loader& loader_;
  std::deque<JsonDocument> documents_;
  LevelBuilder level_{loader_};
  WallChoice choice_{loader_};
  PropertyReader properties_{loader_};
  SpriteTracer tracer_{loader_};
  LdtkProject project_{root_, loader_, level_, choice_};
  std::map<int, std::optional<LevelPicture>> pictures_;  ///< By the tileset's uid.
};

}  // namespace

void import_ldtk(const JsonField& project, Loader& loader) { LdtkImporter(project, loader).run(); }

}  // namespace sightline::detail
