#include "scene/import/ldtk/project.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "scene/limits.hpp"

namespace sightline::detail {

LevelProperties ldtk_fields(const JsonField& holder) {
  LevelProperties fields;
  for (const JsonField& field : holder["fieldInstances"].items())
    set_property(fields, std::string(field["__identifier"].text()), field["__value"]);
  // A field that is left empty says nothing, where an empty property of Tiled's may be a mark.
  std::erase_if(fields, [](const auto& entry) { return property_text(entry.second.value).empty(); });
  return fields;
}

std::vector<JsonField> ldtk_tiles(const JsonField& layer) {
  std::vector<JsonField> tiles = layer["autoLayerTiles"].items();
  for (const JsonField& tile : layer["gridTiles"].items()) tiles.push_back(tile);
  return tiles;
}

std::array<glm::dvec2, 2> entity_box(const JsonField& entity) {
  const glm::dvec2 size = entity.pair("width", "height");
  const glm::dvec2 pivot = entity["__pivot"] ? entity["__pivot"].pair() : glm::dvec2(0);
  return {entity["px"].pair() - pivot * size, size};
}

void for_each_value(const LdtkLayer& layer, const std::function<void(glm::ivec2 cell, int value)>& visit) {
  const JsonField values = layer.data["intGridCsv"];
  const int count =
      static_cast<int>(std::min(values.size(), static_cast<std::size_t>(layer.size.x) * layer.size.y));
  for (int i = 0; i < count; ++i) {
    if (const int value = values.at(i).integer(); value != 0)
      visit({i % layer.size.x, i / layer.size.x}, value);
  }
}

LdtkProject::LdtkProject(const JsonField& root, Loader& loader, LevelBuilder& level, WallChoice& choice)
    : loader_(loader), level_(level), choice_(choice) {
  if (root.has("layerInstances")) loader.refuse("this is one level's file: open its project, the .ldtk file");
  const JsonField definitions = root["defs"];
  if (!definitions["layers"]) definitions["layers"].expected("an LDtk project's layer definitions");
  if (root["defaultGridSize"]) grid_size_ = root["defaultGridSize"].integer(1);

  const std::vector<JsonField> layers = definitions["layers"].items();
  for (auto data = layers.rbegin(); data != layers.rend(); ++data) define_layer(*data);
  for (const JsonField& tileset : definitions["tilesets"].items()) {
    tilesets_[tileset["uid"].integer()] = tileset;
    for (const JsonField& tag : tileset["enumTags"].items()) {
      for (const JsonField& tile : tag["tileIds"].items())
        tile_tags_[{tileset["uid"].integer(), tile.integer()}].push_back(tag["enumValueId"].text(""));
    }
  }
  for (const JsonField& entity : definitions["entities"].items()) {
    choice_.offer(TraitKind::type, "entity", "entity", entity["identifier"].text());
    for (const JsonField& field : entity["fieldDefs"].items())
      display_modes_[field["uid"].integer()] = field["editorDisplayMode"].text("");
  }
}

void LdtkProject::define_layer(const JsonField& data) {
  const std::string_view type = data["__type"].text();
  const std::string name(data["identifier"].text());
  index_of_[data["identifier"].text()] = surveys.size();
  SurveyLayer& survey = surveys.emplace_back();
  survey.kind = type == "IntGrid"    ? LayerKind::values
                : type == "Entities" ? LayerKind::objects
                                     : LayerKind::tiles;
  const char* noun = type == "IntGrid" ? "IntGrid layer" : type == "Entities" ? "entity layer" : "tile layer";
  survey.evidence = {.traits = {choice_.offer(TraitKind::layer, noun, "layer", name)},
                     .sense = sense_of(name)};

  survey.hint = hint_of(name);

  Definition& definition = definitions_.emplace_back(Definition{data});
  std::map<int, std::string_view> groups;
  for (const JsonField& group : data["intGridValuesGroups"].items()) {
    const std::string_view word = groups[group["uid"].integer()] = group["identifier"].text("");
    if (!word.empty()) choice_.offer(TraitKind::value, "value group", "group", word);
  }
  int index = 0;
  for (const JsonField& entry : data["intGridValues"].items()) {
    ++index;
    const int value = entry["value"] ? entry["value"].integer() : index;
    definition.values[value] = weigh_value(name.substr(0, 200), value, entry["identifier"].text(""),
                                           entry["groupUid"] ? groups[entry["groupUid"].integer()] : "");
  }
}

Evidence LdtkProject::weigh_value(const std::string& layer, int value, std::string_view name,
                                  std::string_view group) {
  const std::string numbered = layer + ":" + std::to_string(value);
  const std::string worded = layer + ":" + std::string(name);
  Trait trait{.kind = TraitKind::value,
              .label = name.empty() ? "value " + in_quotes(numbered)
                                    : "value " + in_quotes(name) + " of " + in_quotes(layer),
              .selector = name.empty() ? numbered : worded,
              .names = {numbered},
              .forms = {numbered, "value:" + std::to_string(value)}};
  if (!name.empty()) {
    trait.names.insert(trait.names.end(), {std::string(name), worded});
    trait.forms.push_back("value:" + std::string(name));
  }
  Evidence evidence{.traits = {choice_.offer(std::move(trait))}, .sense = sense_of(name), .named = true};
  if (!group.empty()) {
    evidence.traits.push_back(choice_.offer(TraitKind::value, "value group", "group", group));
    evidence.sense =
        sense_of(group).is_wall() ? sense_of(group) : sense_of_both(evidence.sense, sense_of(group));
  }
  return evidence;
}

LdtkLayer LdtkProject::layer(const JsonField& data, glm::dvec2 level_corner) const {
  const auto defined = index_of_.find(data["__identifier"].text());
  if (defined == index_of_.end()) data["__identifier"].refuse("the project defines no such layer");
  LdtkLayer layer{.data = data,
                  .name = defined->first,
                  .index = defined->second,
                  .corner = level_corner + data.pair("__pxTotalOffsetX", "__pxTotalOffsetY"),
                  .cell = data["__gridSize"].integer(1, 1 << 24),
                  .tile_pivot = definitions_[defined->second].data.pair("tilePivotX", "tilePivotY")};
  if (surveys[layer.index].kind != LayerKind::objects) {
    layer.size = {data["__cWid"].integer(1), data["__cHei"].integer(1)};
    if (!grid_fits(layer.size)) data.refuse(too_many_cells(layer.size), ErrorCode::too_large);
  }
  if (const JsonField uid = data["__tilesetDefUid"]; uid && tilesets_.contains(uid.integer()))
    layer.tileset = tilesets_.at(uid.integer());
  return layer;
}

double LdtkProject::radius_unit(const JsonField& entity, const LdtkLayer& layer) const {
  double unit = 0;
  for (const JsonField& field : entity["fieldInstances"].items()) {
    const auto mode = field["defUid"] ? display_modes_.find(field["defUid"].integer()) : display_modes_.end();
    if (mode != display_modes_.end() && mode->second == "RadiusPx") unit = 1;
    if (mode != display_modes_.end() && mode->second == "RadiusGrid") unit = layer.cell;
  }
  return unit;
}

SurveyPiece& LdtkProject::value_piece(const LdtkLayer& layer, int value) {
  Definition& definition = definitions_[layer.index];
  std::vector<SurveyPiece>& pieces = surveys[layer.index].pieces;
  const auto [known, fresh] = definition.cell_pieces.try_emplace({0, value}, pieces.size());
  if (fresh) {
    level_.claim_piece(layer.data);
    const auto defined = definition.values.find(value);
    pieces.push_back({.evidence = defined != definition.values.end()
                                      ? defined->second
                                      : weigh_value(std::string(layer.name.substr(0, 200)), value, "", ""),
                      .count = 0});
  }
  return pieces[known->second];
}

SurveyPiece& LdtkProject::tile_piece(const LdtkLayer& layer, const JsonField& tile) {
  const std::pair key(layer.tileset ? layer.tileset["uid"].integer() : 0,
                      tile["t"] ? tile["t"].integer() : 0);
  std::vector<SurveyPiece>& pieces = surveys[layer.index].pieces;
  const auto [known, fresh] = definitions_[layer.index].cell_pieces.try_emplace(key, pieces.size());
  if (fresh) {
    level_.claim_piece(layer.data);
    Evidence evidence;
    for (std::string_view tag : tile_tags_[key]) {
      const std::string name(tag);
      evidence.traits.push_back(choice_.offer({.kind = TraitKind::type,
                                               .label = "tile tag " + in_quotes(tag),
                                               .selector = "tag:" + name,
                                               .forms = {name}}));
      evidence.sense = sense_of_both(evidence.sense, sense_of(tag));
    }
    choice_.list(evidence.traits);
    evidence.traits.push_back(offer_tile(choice_, layer.tileset["identifier"].text(""), key.second));
    pieces.push_back({.evidence = std::move(evidence), .count = 0, .drawn = true});
  }
  return pieces[known->second];
}

SurveyPiece& LdtkProject::entity_piece(const LdtkLayer& layer, const JsonField& entity) {
  const std::string_view name = entity["__identifier"].text();
  Evidence evidence;
  weigh_name(evidence, choice_, TraitKind::type, "entity", name);
  weigh_properties(evidence, choice_, ldtk_fields(entity));
  choice_.list(evidence.traits);
  std::vector<SurveyPiece>& pieces = surveys[layer.index].pieces;
  const auto [known, fresh] =
      definitions_[layer.index].entity_pieces.try_emplace(evidence.traits, pieces.size());
  if (fresh)
    pieces.push_back(
        {.evidence = std::move(evidence), .count = 0, .drawn = true, .light = names_light(name)});
  return pieces[known->second];
}

/// LDtk can save an IntGrid with the wrong number of values, and itself opens it all the same.
void LdtkProject::check_length(const LdtkLayer& layer) {
  const JsonField values = layer.data["intGridCsv"];
  if (!values && layer.data["intGrid"])
    layer.data.refuse("projects from before LDtk 0.8 are not supported: save it again",
                      ErrorCode::unsupported);
  const std::size_t cells = static_cast<std::size_t>(layer.size.x) * layer.size.y;
  if (!values) values.expected("an array of " + counted(cells, "value"));
  if (values.size() == cells || !loader_.may_warn()) return;
  loader_.warn(values.place() + ": it has " + counted(values.size(), "value") + " for " +
               counted(cells, "cell") +
               (values.size() < cells ? ": the rest are empty" : ": the rest are ignored"));
}

void LdtkProject::survey_layer(const LdtkLayer& layer, bool draws) {
  SurveyLayer& survey = surveys[layer.index];
  const double unit = grid_size_;
  const auto cover = [&](SurveyPiece& piece, glm::dvec2 pixel) {
    ++piece.count;
    if (!draws) return;
    survey.footprint.add_box(pixel / unit, (pixel + static_cast<double>(layer.cell)) / unit);
    if (survey.footprint.is_on_rim(pixel / unit)) ++piece.on_rim;
  };
  if (survey.kind == LayerKind::values) {
    check_length(layer);
    for_each_value(layer, [&](glm::ivec2 cell, int value) {
      cover(value_piece(layer, value), glm::dvec2(cell) * static_cast<double>(layer.cell));
    });
  } else if (survey.kind == LayerKind::tiles) {
    for (const JsonField& tile : ldtk_tiles(layer.data)) {
      cover(tile_piece(layer, tile), tile["px"].pair());
    }
  }
  for (const JsonField& entity : layer.data["entityInstances"].items()) {
    SurveyPiece& piece = entity_piece(layer, entity);
    ++piece.count;
    const auto [corner, size] = entity_box(entity);
    if (draws) trace_object(survey, piece.evidence, corner / unit, (corner + size) / unit);
  }
}

void LdtkProject::survey(const JsonField& level, std::optional<glm::dvec2> size) {
  for (std::size_t i = 0; size && i < surveys.size() && level_.claim_footprint(); ++i)
    surveys[i].footprint = surveys[i].things =
        Footprint({0, 0}, glm::ceil(*size / static_cast<double>(grid_size_)));
  for (const JsonField& data : level["layerInstances"].items())
    survey_layer(layer(data, {0, 0}), size.has_value());
}

}  // namespace sightline::detail
