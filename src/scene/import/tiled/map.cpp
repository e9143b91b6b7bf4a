#include "scene/import/tiled/map.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace sightline::detail {
namespace {

/// A box that grows around points.
struct Extent {
  glm::dvec2 low{1e300};
  glm::dvec2 high{-1e300};

  void add(glm::dvec2 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
};

/// Roughly, in the coordinates in which the object is stored.
Extent extent_of(const TiledObject& object, const TiledTile* tile) {
  const TiledMatrix place = turned(object.rotation, object.position);
  Extent extent;
  if (tile != nullptr) {
    const glm::dvec2 size = drawn_size(object, *tile);
    const glm::dvec2 anchor = anchor_of(*tile, false);
    for (glm::dvec2 corner : box_outline(-anchor * size, size).points) extent.add(place(corner));
  } else {
    for (glm::dvec2 point : object.outline.points) extent.add(place(point));
  }
  if (extent.low.x > extent.high.x) extent.add(object.position);
  return extent;
}

}  // namespace

bool is_solid_shape(const TiledObject& shape, const Evidence& evidence) {
  return shape.outline.points.size() >= 2 && !names_light(shape.type) &&
         evidence.mark != PropertyMark::sensor && evidence.mark != PropertyMark::open &&
         evidence.sense.kind != NameKind::marker;
}

TiledMap::TiledMap(const JsonField& map, TiledAssets& assets, LevelBuilder& level, WallChoice& choice,
                   bool can_trace)
    : data_(map),
      grid_(map),
      assets_(assets),
      level_(level),
      choice_(choice),
      can_trace_(can_trace),
      tilesets_(assets.read_tilesets(map)) {
  read_layers(map, {}, {});
  const Footprint blank = measure();
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (level_.claim_footprint()) surveys[i].footprint = surveys[i].things = blank;
    if (surveys[i].kind == LayerKind::tiles) survey_cells(layers[i], surveys[i]);
    if (surveys[i].kind == LayerKind::objects) survey_objects(layers[i], surveys[i]);
  }
  find_paint();
}

std::optional<Rect> TiledMap::area(glm::dvec2 place) const {
  if (!(low_.x < high_.x && low_.y < high_.y)) return std::nullopt;
  return Rect{checked_point(low_ + place, data_), checked_point(high_ + place, data_)};
}

const TiledTile& TiledMap::tile(std::uint32_t gid, const JsonField& where) {
  return assets_.tile(gid, tilesets_, grid_.tile_size(), where);
}

const TiledTile* TiledMap::inherit_tile(TiledObject& object) {
  if ((object.gid & gid_number_mask) == 0) return nullptr;
  const TiledTile& tile = assets_.tile(object.gid, object.tilesets != nullptr ? *object.tilesets : tilesets_,
                                       grid_.tile_size(), object.data);
  if (object.type.empty()) object.type = tile.type;
  object.properties.insert(tile.properties.begin(), tile.properties.end());
  return &tile;
}

void TiledMap::read_layers(const JsonField& holder, const TiledLayer& group, const Evidence& of_group) {
  for (const JsonField& data : holder["layers"].items()) {
    level_.claim_objects(1, data);
    TiledLayer layer = group;
    layer.data = data;
    layer.name = data["name"].text("");
    layer.offset += data.pair("offsetx", "offsety");
    if (data["tintcolor"]) layer.tint *= data["tintcolor"].color(AlphaPlace::first);
    layer.tint[3] *= static_cast<float>(std::clamp(data["opacity"].number(1), 0.0, 1.0));
    layer.visible &= data["visible"].flag(true);
    if (data["properties"]) layer.holders.push_back(data);

    const std::string_view type = data["type"].text();
    SurveyLayer survey{.evidence = weigh_layer(layer, type, of_group),
                       .hint = hint_of(layer.name),
                       .stem = stem_of(layer.name),
                       .hidden = !layer.visible};
    if (type == "group") {
      read_layers(data, layer, survey.evidence);
      continue;
    }
    if (type == "tilelayer") {
      layer.patches = read_cells(data, level_);
    } else if (type == "objectgroup") {
      survey.kind = LayerKind::objects;
    } else if (type == "imagelayer") {
      survey.kind = LayerKind::image;
      if (can_trace_ && (data["image"] || data["imagedata"])) survey.pieces.push_back({.drawn = true});
    } else {
      data["type"].refuse("layers of type " + in_quotes(type) + " are not supported", ErrorCode::unsupported);
    }
    layers.push_back(std::move(layer));
    surveys.push_back(std::move(survey));
  }
}

Evidence TiledMap::weigh_layer(const TiledLayer& layer, std::string_view type, const Evidence& of_group) {
  Evidence evidence{.sense = sense_of(layer.name)};
  const std::string name(layer.name);
  if (type == "imagelayer") {
    // Its plain name picks it only if nothing else has that name.
    evidence.traits = {choice_.offer({.label = "image layer " + in_quotes(name),
                                      .selector = "image:" + name,
                                      .forms = {name, "layer:" + name},
                                      .listed = can_trace_})};
  } else {
    const char* noun = type == "tilelayer" ? "tile layer" : type == "group" ? "group" : "object layer";
    evidence.traits = {choice_.offer(TraitKind::layer, noun, "layer", name)};
  }
  const std::string_view own_class = layer.data["class"].text("");
  weigh_name(evidence, choice_, TraitKind::type, "class", own_class);
  if (sense_of(own_class).is_wall()) evidence.sense = sense_of(own_class);
  LevelProperties properties;
  read_properties(layer.data, properties);
  weigh_properties(evidence, choice_, properties);
  choice_.list(evidence.traits);

  evidence.traits.insert(evidence.traits.end(), of_group.traits.begin(), of_group.traits.end());
  if (evidence.mark == PropertyMark::none) evidence.mark = of_group.mark;
  const NameKind outer = of_group.sense.kind;
  if (outer == NameKind::backdrop && evidence.sense.kind != NameKind::collision) {
    evidence.sense.kind = outer;
  } else if (outer == NameKind::collision && !evidence.sense.is_scenery() && !evidence.sense.wall_word) {
    evidence.sense = of_group.sense;
  } else if (outer >= NameKind::platform || evidence.sense.kind == NameKind::plain) {
    evidence.sense = sense_of_both(evidence.sense, of_group.sense);
  }
  return evidence;
}

/// Sets the area, and gives an empty footprint that covers the map.
Footprint TiledMap::measure() {
  Extent cells;
  Extent pixels;
  const auto add_cells = [&](glm::ivec2 first, glm::ivec2 size, glm::dvec2 shift) {
    cells.add(first);
    cells.add(first + size);
    for (glm::dvec2 corner : grid_.box_of(first, size)) pixels.add(corner + shift);
  };
  const glm::dvec2 size = glm::min(data_.pair("width", "height"), glm::dvec2(1 << 25));
  const bool infinite = data_["infinite"].flag(false);
  for (std::size_t i = 0; infinite && i < layers.size(); ++i) {
    for (const CellPatch& patch : layers[i].patches) {
      // Chunks are padded with empty cells.
      Extent used;
      for (std::size_t cell = 0; cell < patch.gids.size(); ++cell) {
        if (patch.gids[cell] != 0) used.add(patch.cell(cell));
      }
      if (used.low.x <= used.high.x) add_cells(used.low, used.high - used.low + 1.0, layers[i].offset);
    }
    for (const JsonField& data : layers[i].data["objects"].items()) {
      TiledObject object = assets_.object(data);
      const Extent extent = extent_of(object, inherit_tile(object));
      for (glm::dvec2 corner : {extent.low, extent.high})
        pixels.add(grid_.projection()(corner) + layers[i].offset);
    }
  }
  if (cells.low.x > cells.high.x && size.x >= 1 && size.y >= 1) add_cells({0, 0}, size, {0, 0});
  low_ = pixels.low;
  high_ = pixels.high;
  return {cells.low, cells.high - cells.low};
}

void TiledMap::survey_cells(TiledLayer& layer, SurveyLayer& survey) {
  for (const CellPatch& patch : layer.patches) {
    for (std::size_t i = 0; i < patch.gids.size(); ++i) {
      const std::uint32_t number = patch.gids[i] & gid_number_mask;
      if (number == 0) continue;
      survey.footprint.add_point(patch.cell(i));
      const auto [known, fresh] = layer.pieces.try_emplace(number, survey.pieces.size());
      if (fresh) {
        level_.claim_piece(layer.data);
        TiledObject owner{.data = layer.data, .gid = number};
        const TiledTile* tile = inherit_tile(owner);
        survey.pieces.push_back(piece_for(owner, tile, layer.visible));
      }
      SurveyPiece& piece = survey.pieces[known->second];
      if (!fresh) ++piece.count;
      if (survey.footprint.is_on_rim(patch.cell(i))) ++piece.on_rim;
    }
  }
}

void TiledMap::survey_objects(TiledLayer& layer, SurveyLayer& survey) {
  std::uint32_t index = 0;
  for (const JsonField& data : layer.data["objects"].items()) {
    TiledObject object = assets_.object(data);
    const TiledTile* tile = inherit_tile(object);
    // Corners and properties take time to read even if they come to nothing.
    level_.claim_objects(1 + (object.outline.points.size() + object.properties.size()) / 64, data);
    SurveyPiece piece = piece_for(object, tile, layer.visible && object.visible);
    const Extent extent = extent_of(object, tile);
    trace_object(survey, piece.evidence, grid_.in_cells(extent.low), grid_.in_cells(extent.high));
    if (tile != nullptr || object.outline.points.size() >= 2) {
      layer.pieces[index] = survey.pieces.size();
      survey.pieces.push_back(std::move(piece));
    }
    ++index;
  }
}

SurveyPiece TiledMap::piece_for(const TiledObject& object, const TiledTile* tile, bool shown) {
  SurveyPiece piece{.drawn = tile != nullptr, .light = names_light(object.type)};
  Evidence& evidence = piece.evidence;
  weigh_name(evidence, choice_, TraitKind::type, "class", object.type);
  piece.wall_class = evidence.sense.is_wall();
  weigh_name(evidence, choice_, TraitKind::name, "object", object.name);
  if (tile != nullptr) {
    const TileFacts& facts = learn(*tile);
    evidence.traits.push_back(facts.trait);
    evidence.traits.insert(evidence.traits.end(), facts.terrains.begin(), facts.terrains.end());
    piece.terrain = facts.terrain;
    piece.shaped = facts.shaped && shown;
  }
  weigh_properties(evidence, choice_, object.properties);
  // A point has nothing to block with, so it is not offered to the user.
  if (tile != nullptr || object.outline.points.size() >= 2) choice_.list(evidence.traits);
  return piece;
}

const TileFacts& TiledMap::learn(const TiledTile& tile) {
  const auto [known, fresh] = facts_.try_emplace(&tile);
  TileFacts& facts = known->second;
  if (!fresh) return facts;

  facts.trait =
      offer_tile(choice_, tile.tileset != nullptr ? tile.tileset->data["name"].text("") : "", tile.id);
  for (std::string_view terrain : tile.terrains) {
    const std::string name(terrain.substr(0, 100));
    facts.terrains.push_back(choice_.offer({.kind = TraitKind::terrain,
                                            .label = "terrain " + in_quotes(name),
                                            .selector = "terrain:" + name,
                                            .forms = {name}}));
    const NameSense sense = sense_of(name);
    if (sense.kind > facts.terrain.kind) facts.terrain = sense;
  }
  for (const TiledObject& shape : tile.objects) {
    Evidence evidence = piece_for(shape, nullptr, false).evidence;
    evidence.traits.push_back(choice_.offer({.label = "tiles' collision shapes", .selector = "shapes"}));
    facts.shaped |= is_solid_shape(shape, evidence);
    facts.shapes.push_back(std::move(evidence));
  }
  return facts;
}

/// A layer named "Collision" is the art of the walls in some games, and paint over that art in others. Paint
/// is translucent, or has a tileset for the purpose, or is a tile or two laid over other art.
void TiledMap::find_paint() {
  Footprint art;
  bool has_art = false;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    surveys[i].paint = names_editor_marks(layers[i].name) && surveys[i].kind != LayerKind::image;
    if (!layers[i].visible || surveys[i].paint || names_paint(layers[i].name)) continue;
    if (surveys[i].kind == LayerKind::tiles) art.add(surveys[i].footprint);
    has_art |= surveys[i].kind == LayerKind::image;
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const TiledLayer& layer = layers[i];
    SurveyLayer& survey = surveys[i];
    if (survey.kind != LayerKind::tiles || !(names_paint(layer.name) || survey.evidence.sense.is_wall()))
      continue;
    const bool own_tiles = std::all_of(layer.pieces.begin(), layer.pieces.end(), [&](const auto& entry) {
      const Tileset* set = tile(entry.first, layer.data).tileset;
      return set != nullptr && names_paint(set->data["name"].text(""));
    });
    const bool over_art = has_art || survey.footprint.share_in(art) >= 0.8;
    const bool few = survey.pieces.size() <= 2 && names_paint(layer.name);
    const bool faint =
        layer.tint[3] < 1 && (names_paint(layer.name) || survey.evidence.sense.kind == NameKind::collision);
    survey.paint |= !layer.visible || faint || (over_art && (own_tiles || few));
  }
}

}  // namespace sightline::detail
