#include "sightline/art.hpp"

#include <algorithm>
#include <cmath>

#include "io/files.hpp"
#include "scene/art_layout.hpp"
#include "scene/failure.hpp"
#include "scene/image_size.hpp"

namespace sightline {
namespace detail {
namespace {

ArtQuad place_sprite(const Sprite& sprite, glm::vec2 shift) {
  const glm::vec2 corner = shift + sprite.position;
  return {&sprite,
          {corner, corner + sprite.across, corner + sprite.across + sprite.down, corner + sprite.down}};
}

Rect box_of_quad(const ArtQuad& quad) {
  return enclose({quad.corners[0], quad.corners[2]}, {quad.corners[1], quad.corners[3]});
}

/// The box of all the sprites in cell (0, 0). There must be one.
Rect first_cell_box(const ArtLayer& layer) {
  Rect box = box_of_quad(place_sprite(layer.sprites[0], layer.position));
  for (const Sprite& sprite : layer.sprites)
    box = enclose(box, box_of_quad(place_sprite(sprite, layer.position)));
  return box;
}

/// The first cell along one axis that may reach `area`, and one past the last.
glm::ivec2 cells_reaching(const ArtLayer& layer, const Rect& first_cell, const Rect& area, int axis) {
  const double count = std::max(layer.size[axis], 0);
  const double step = layer.step[axis];
  const double a = (area.min[axis] - first_cell.max[axis]) / (step == 0 ? 1 : step);
  const double b = (area.max[axis] - first_cell.min[axis]) / (step == 0 ? 1 : step);
  if (step == 0 || std::isnan(a + b)) return {0, count};
  return {std::clamp(std::min(a, b) - 1, 0.0, count), std::clamp(std::max(a, b) + 2, 0.0, count)};
}

void add_quads(const ArtLayer& layer, const Rect& area, std::vector<ArtQuad>& out) {
  const Rect first_cell = first_cell_box(layer);
  const glm::ivec2 columns = cells_reaching(layer, first_cell, area, 0);
  const glm::ivec2 rows = cells_reaching(layer, first_cell, area, 1);
  for (int y = rows[0]; y < rows[1]; ++y) {
    for (int x = columns[0]; x < columns[1]; ++x) {
      const auto add = [&](const Sprite& sprite) {
        const ArtQuad quad = place_sprite(sprite, layer.position + glm::vec2(x, y) * layer.step);
        if (touches(box_of_quad(quad), area)) out.push_back(quad);
      };
      const std::size_t cell = static_cast<std::size_t>(y) * layer.size.x + x;
      if (layer.cells.empty()) {
        for (const Sprite& sprite : layer.sprites) add(sprite);
      } else if (cell < layer.cells.size() && layer.cells[cell] != 0 &&
                 layer.cells[cell] <= layer.sprites.size()) {
        add(layer.sprites[layer.cells[cell] - 1]);
      }
    }
  }
}

}  // namespace

Rect art_layer_box(const ArtLayer& layer) {
  const Rect first = first_cell_box(layer);
  const glm::vec2 shift = (glm::vec2(layer.size) - 1.0F) * layer.step;
  return enclose(first, {first.min + shift, first.max + shift});
}

}  // namespace detail

void quads_in(const Art& art, const Rect& area, std::vector<ArtQuad>& out) {
  out.clear();
  for (const ArtLayer& layer : art.layers) {
    if (!layer.sprites.empty()) detail::add_quads(layer, area, out);
  }
}

Result<std::string> read_image(const Image& image) {
  const std::string name =
      image.file.empty() ? "the embedded picture: " : detail::path_text(image.file) + ": ";
  return detail::catch_failure(
      [&] {
        std::string bytes = image.file.empty()
                                ? image.bytes
                                : detail::value_or_fail(detail::read_whole_file(image.file), name);
        detail::value_or_fail(detail::image_size(bytes), name);
        return bytes;
      },
      name);
}

}  // namespace sightline
