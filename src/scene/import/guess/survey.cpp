#include "scene/import/guess/survey.hpp"

#include <algorithm>
#include <initializer_list>

namespace sightline::detail {
namespace {

bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

/// The words of a property's name, joined, without the "is" of "isSolid" or the class that holds it.
std::string core_of(std::string_view name) {
  std::string core;
  for (const std::string& word : words_of(name.substr(name.rfind('.') + 1))) {
    if (!core.empty() || !is_among(word, {"is", "has", "can", "b", "ge"})) core += word;
  }
  return core;
}

/// `value` is in lower case.
PropertyMark mark_of(std::string_view name, const std::string& core, const std::string& value) {
  const std::optional<double> number = parse_number(value);
  const bool yes = is_among(value, {"true", "yes", "1"});
  const bool no = is_among(value, {"false", "no", "none", "0"});
  if (is_among(core, {"sensor", "trigger"})) return yes ? PropertyMark::sensor : PropertyMark::none;
  if (is_among(core, {"walkable", "passable", "walk", "traversable"})) {
    return yes ? PropertyMark::walkable : no ? PropertyMark::solid : PropertyMark::none;
  }
  if (is_among(core, {"bodytype", "body", "physics", "physicstype", "type"})) {
    if (value == "static" || value == "staticbody") return PropertyMark::solid;
    if (value == "dynamic" || value == "dynamicbody") return PropertyMark::open;
  }
  // Under these names, any value but a denial is a mark. Even an empty one is, for some games.
  if (is_among(core, {"wall",       "solid",      "collide",     "collides",    "collision",
                      "collidable", "collider",   "block",       "blocks",      "blocked",
                      "blocking",   "obstacle",   "opaque",      "impassable",  "blockslight",
                      "blocklight", "castshadow", "castsshadow", "castshadows", "occluder"})) {
    const bool other = !number && sense_of(value).is_other();
    return no || other || number.value_or(1) <= 0 ? PropertyMark::open : PropertyMark::solid;
  }
  return value == "true" && sense_of(name).is_wall() ? PropertyMark::solid : PropertyMark::none;
}

}  // namespace

void weigh_name(Evidence& evidence, WallChoice& choice, TraitKind kind, std::string_view noun,
                std::string_view name) {
  if (name.empty()) return;
  evidence.traits.push_back(choice.offer(kind, noun, noun, name));
  evidence.sense = sense_of_both(evidence.sense, sense_of(name));
  evidence.named = true;
}

void weigh_properties(Evidence& evidence, WallChoice& choice, const LevelProperties& properties) {
  for (const auto& [key, property] : properties) {
    if (property.value.is_object()) continue;
    const std::string text = property_text(property.value);
    const std::string value = lower_case(text);
    const std::string core = core_of(property.name);
    const PropertyMark mark = mark_of(property.name, core, value);
    evidence.mark = std::max(evidence.mark, mark);
    if (is_among(core, {"type", "class", "kind", "name", "tag", "tags", "category", "tiletype"}) &&
        !value.empty()) {
      evidence.sense = sense_of_both(evidence.sense, sense_of(text));
      evidence.named = true;
    }
    // Dialogue and the like are no use for choosing walls, and a template's properties are copied many times.
    if (text.size() > 100 || evidence.traits.size() > 256) continue;

    const std::string selector = property.name + "=" + text;
    Trait trait{.kind = TraitKind::property,
                .label = "property " + in_quotes(selector),
                .selector = selector,
                .forms = {property_key(property.name) + "=" + text, "property:" + selector,
                          "property:" + property.name},
                .listed = mark != PropertyMark::none || !(text.empty() || parse_number(text))};
    if (value == "true") trait.names = {property_key(property.name)};
    if (value == "true") trait.forms.push_back(property.name);
    evidence.traits.push_back(choice.offer(std::move(trait)));
  }
}

TraitId offer_tile(WallChoice& choice, std::string_view tileset, std::int64_t id) {
  const std::string set(tileset.substr(0, 100));
  const std::string number = std::to_string(id);
  return choice.offer({.kind = TraitKind::tile,
                       .label = "tile " + number + " of " + in_quotes(set),
                       .selector = "tile:" + set + ":" + number,
                       .forms = {"tile:" + number, "tileset:" + set}});
}

Traits SurveyLayer::traits_of(const SurveyPiece& piece) const {
  if (piece.light && piece.guess == Guess::no) return piece.evidence.traits;
  Traits all = evidence.traits;
  all.insert(all.end(), piece.evidence.traits.begin(), piece.evidence.traits.end());
  return all;
}

void trace_object(SurveyLayer& layer, const Evidence& object, glm::dvec2 low, glm::dvec2 high) {
  const NameSense outer = layer.evidence.sense;
  const bool wall = object.mark == PropertyMark::solid || object.sense.kind >= NameKind::ground ||
                    (outer.kind >= NameKind::ground && !object.sense.is_other());
  if (wall && low != high) {
    layer.footprint.add_box(low, high);
  } else if (!outer.is_scenery() && high.x - low.x <= 3 && high.y - low.y <= 3) {
    layer.things.add_point((low + high) / 2.0);
  }
}

}  // namespace sightline::detail
