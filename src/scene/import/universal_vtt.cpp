// Universal VTT maps, as Dungeondraft and others export them. Units stay grid squares, less `map_origin`.
#include <algorithm>
#include <glm/geometric.hpp>

#include "scene/import/level_builder.hpp"
#include "scene/import/wall_choice.hpp"

namespace sightline::detail {
namespace {

/// Dungeondraft's object outlines stop just short of their start. A path that stops farther off than this
/// many squares is an open wall, which other exporters keep in the same list.
constexpr double widest_outline_gap = 0.25;

class VttImporter {
 public:
  VttImporter(const JsonField& map, Loader& loader)
      : map_(map), loader_(loader), origin_(map["resolution"]["map_origin"].pair("x", "y")) {}

  void run() {
    const JsonField size = map_["resolution"]["map_size"];
    const Rect bounds{{0, 0}, checked_point({size["x"].number(), size["y"].number()}, size)};
    if (bounds.max.x <= 0 || bounds.max.y <= 0) size.refuse("it must be more than 0 each way");
    loader_.scene().bounds = bounds;
    if (const JsonField pixels = map_["resolution"]["pixels_per_grid"])
      loader_.result().pixels_per_grid = std::max(pixels.real(), 0.0F);

    for (const char* name : {"line_of_sight", "objects_line_of_sight", "portals"}) offer(name);
    choice_.settle();
    add_list("line_of_sight", [&](const JsonField& path) { return path_outline(points(path)); });
    add_list("objects_line_of_sight", [&](const JsonField& path) { return object_outline(path); });
    add_list("portals", [&](const JsonField& portal) {
      if (portal["bounds"].size() < 2) portal["bounds"].expected("two points");
      return LevelOutline{WallKind::line, points(portal["bounds"]),
                          portal["closed"].flag(true) ? WallRole::door : WallRole::window};
    });
    if (loader_.scene().walls.empty() && !choice_.wants_none()) loader_.warn_of_file("it has no walls");

    for (const JsonField& light : map_["lights"].items()) add_light(light);
    set_ambient(map_["environment"]["ambient_light"]);
    add_image(bounds);
    level_.finish(0);
    choice_.list_candidates();
  }

 private:
  glm::dvec2 place(const JsonField& point) const {
    return glm::dvec2(point["x"].number(), point["y"].number()) - origin_;
  }

  std::vector<glm::dvec2> points(const JsonField& path) const {
    std::vector<glm::dvec2> all;
    for (const JsonField& point : path.items()) all.push_back(place(point));
    return all;
  }

  LevelOutline object_outline(const JsonField& path) const {
    LevelOutline outline = path_outline(points(path));
    if (outline.points.size() > 2 &&
        glm::distance(outline.points.front(), outline.points.back()) <= widest_outline_gap) {
      outline.kind = WallKind::loop;
    }
    return outline;
  }

  TraitId offer(const char* name) { return choice_.offer(TraitKind::layer, "list", "layer", name); }

  template <class ToOutline>
  void add_list(const char* name, ToOutline to_outline) {
    const TraitId list = offer(name);
    const bool taken = choice_.decide({&list, 1}, Blocking::yes) != Blocking::no;
    choice_.record({&list, 1}, taken);
    if (!taken) return;
    for (const JsonField& item : map_[name].items()) level_.add_outline(to_outline(item), "", item);
    level_.note_walls(name);
  }

  void add_light(const JsonField& from) {
    Light light{.position = checked_point(place(from["position"]), from["position"]),
                .range = from["range"].real()};
    if (from["color"]) light.color = Color(from["color"].color(AlphaPlace::first));
    if (from["intensity"]) light.intensity = from["intensity"].real();
    if (!from["shadows"].flag(true)) light.mask = 0;
    level_.add_light({.light = light}, "", from);
  }

  /// Exporters write white where the map's maker chose no ambient, and no light would show against that.
  void set_ambient(const JsonField& field) {
    if (field.text("").empty()) return;
    const Color ambient(field.color(AlphaPlace::first));
    const bool too_bright = std::min({ambient.r, ambient.g, ambient.b}) > 0.75F;
    loader_.scene().settings.ambient = too_bright ? ambient * dusk : ambient;
    if (too_bright) {
      loader_.note("dimmed its ambient, " + in_quotes(field.text()) +
                   ", so that lights show. render --ambient, or a scene's ambient, sets another");
    }
  }

  void add_image(const Rect& bounds) {
    if (map_["image"].text("").empty()) {
      loader_.warn_of_file("missing art: its image is empty");
      return;
    }
    // Base64 has no dots, and a file's name has one before its extension.
    const std::string_view text = map_["image"].text();
    const bool named =
        text.size() <= 4096 && !text.starts_with("data:") && text.find('.') != std::string_view::npos;
    Image image =
        named ? Image{.file = referred_path(map_["image"])} : Image{.bytes = embedded_bytes(map_["image"])};
    const auto picture = level_.add_picture({.image = std::move(image), .smooth = true});
    if (!picture) return;
    Sprite sprite = plain_sprite(bounds, glm::vec4(1));
    sprite.picture = picture->index;
    level_.add_art({.sprites = {sprite}});
    loader_.scene().art.baked_lighting = map_["environment"]["baked_lighting"].flag(false);
  }

  JsonField map_;
  Loader& loader_;
  glm::dvec2 origin_;
  LevelBuilder level_{loader_};
  WallChoice choice_{loader_};
};

}  // namespace

void import_universal_vtt(const JsonField& map, Loader& loader) { VttImporter(map, loader).run(); }

}  // namespace sightline::detail
