// What a Tiled or LDtk level holds, in the terms that choosing its walls needs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scene/import/guess/footprint.hpp"
#include "scene/import/names.hpp"
#include "scene/import/properties.hpp"
#include "scene/import/wall_choice.hpp"

namespace sightline::detail {

/// What custom properties say of a thing. If they disagree, the later kind here counts.
enum class PropertyMark : std::uint8_t {
  none,
  open,      ///< `collides` is false, or the body is dynamic.
  walkable,  ///< `walkable` is true, which suggests that things without it are solid.
  solid,     ///< `collides` is true, or the body is static.
  sensor,    ///< It has a shape only to notice what touches it.
};

/// What a class, a name and properties say of a layer, an object or a tile.
struct Evidence {
  Traits traits{};
  NameSense sense{};
  PropertyMark mark = PropertyMark::none;
  bool named = false;  ///< It has a class or a name, whatever that suggests.
};

/// Adds a class or a name to the evidence, unless it is empty. Earlier ones count for more.
void weigh_name(Evidence& evidence, WallChoice& choice, TraitKind kind, std::string_view noun,
                std::string_view name);
void weigh_properties(Evidence& evidence, WallChoice& choice, const LevelProperties& properties);

TraitId offer_tile(WallChoice& choice, std::string_view tileset, std::int64_t id);

enum class Guess : std::uint8_t {
  no,
  shapes,  ///< It blocks with its collision shapes, if it has any.
  whole,   ///< It blocks, with its collision shapes or else with all of itself.
};

/// An object; or all the cells of a layer that have one tile or value.
struct SurveyPiece {
  Evidence evidence{};  ///< Its own, without its layer's.
  std::size_t count = 1;
  std::size_t on_rim = 0;   ///< How many of its cells are among the level's outermost.
  NameSense terrain{};      ///< Of the terrain colour that most of its tile is painted with.
  bool drawn = false;       ///< It is a tile or an entity, not a bare shape.
  bool shaped = false;      ///< It has collision shapes, and is visible.
  bool light = false;       ///< Its class is a light's, so it is no wall just for being in a layer of walls.
  bool wall_class = false;  ///< Its class is named like a wall.
  Guess guess = Guess::no;
};

enum class LayerKind : std::uint8_t { tiles, values, objects, image };

struct SurveyLayer {
  LayerKind kind = LayerKind::tiles;
  Evidence evidence{};                ///< The first trait is the layer itself; those of its groups follow.
  std::vector<SurveyPiece> pieces{};  ///< Only what could block: no points or text.
  Footprint footprint{};              ///< Its cells, or the boxes of those objects that could be walls.
  Footprint things{};                 ///< The middles of its small objects that are no walls.
  NameHint hint = NameHint::none;
  std::string stem{};  ///< Of its name, as `stem_of` gives it.
  bool hidden = false;
  bool paint = false;    ///< Its tiles are marks for the game, and are not art.
  std::string reason{};  ///< Why the guess took what it did.

  TraitId trait() const { return evidence.traits[0]; }
  /// Its traits with those of one of its pieces.
  Traits traits_of(const SurveyPiece& piece) const;
};

/// Adds an object's box, in cells, to the layer's footprint or to its things.
void trace_object(SurveyLayer& layer, const Evidence& object, glm::dvec2 low, glm::dvec2 high);

}  // namespace sightline::detail
