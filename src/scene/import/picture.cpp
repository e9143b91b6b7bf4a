// A picture as a level: it is the art, and its opaque parts are the walls. Units are its pixels.
#include <algorithm>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/image_size.hpp"
#include "scene/import/sprite_tracer.hpp"
#include "scene/import/wall_choice.hpp"

namespace sightline::detail {

void import_picture(std::string_view bytes, Loader& loader) {
  LevelBuilder level(loader);
  WallChoice choice(loader);
  const TraitId opaque = choice.offer({.label = "the picture's opaque pixels", .selector = "opaque"});
  choice.settle();
  const glm::ivec2 size = value_or_fail(image_size(bytes), path_text(loader.file()) + ": ");
  const Rect area{{0, 0}, size};
  loader.scene().bounds = area;
  loader.scene().settings.wall_depth = static_cast<float>(std::max(size.x, size.y)) / 32;
  Sprite sprite = plain_sprite(area, glm::vec4(1));
  const std::optional<LevelPicture> picture = level.add_picture({.image = {.file = loader.file()}});
  if (!picture) loader.refuse("cannot read the picture again: it must be an ordinary file");
  sprite.picture = picture->index;
  level.add_art({.sprites = {sprite}});

  const bool blocks = choice.decide({&opaque, 1}, Blocking::yes) != Blocking::no;
  choice.record({&opaque, 1}, blocks);
  if (blocks) {
    // Places in messages come from a document, and a picture has none but its file.
    const JsonDocument whole(loader.file(), "{}");
    for (const LevelOutline& outline : SpriteTracer(loader).outlines(sprite, whole.root())) {
      level.add_outline(outline, "", whole.root());
      if (outline.holes.empty() && outline.points.size() == 4 &&
          bounds_of({.walls = {loader.scene().walls.back()}}) == area)
        loader.warn_of_file(
            "the picture is opaque to its corners: walls need a transparent floor around them");
    }
    if (loader.scene().walls.empty()) loader.warn_of_file("it has no walls: every pixel is transparent");
  }
  level.note_walls(choice.trait(opaque).label);
  level.finish(0);
  choice.list_candidates();
}

}  // namespace sightline::detail
