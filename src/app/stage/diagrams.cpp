#include "app/stage/diagrams.hpp"

#include <cmath>
#include <glm/common.hpp>

#include "app/document/level_edits.hpp"

namespace sightline::app {
namespace {

void draw_inside(const SceneWall& wall, std::span<const Segment> outline, Drawing& drawing) {
  if (!is_solid(wall) || !blocks(wall) || wall.bottom > 0) return;
  // A lid shows its light, so it is paler than a wall that nothing passes over.
  const Color grey = rgb(wall.top < unlimited_height ? 0xb4b4bc : 0x666a78);
  drawing.fill(outline, {grey * wall.color, wall.material == ShapeMaterial::glass  ? 0.35F
                                            : wall.material == ShapeMaterial::mist ? 0.15F
                                                                                   : 1});
}

Pen pen_for(const SceneWall& wall, const Pen& pen) {
  Pen own = pen;
  if (wall.role == WallRole::door) own = {rgba(0xf0a040, pen.color.a), pen.pixels + 1.5F};
  if (wall.role == WallRole::window) own = {rgba(0x60c8ff, pen.color.a), pen.pixels + 1};
  if (wall.material == ShapeMaterial::glass) own = {{wall.color, pen.color.a}, pen.pixels + 1};
  if (wall.open || wall.bottom > 0 || wall.material == ShapeMaterial::mist) own.color.a *= 0.4F;
  return own;
}

}  // namespace

float grid_step(const Framing& view) { return std::exp2(std::round(std::log2(view.units(24)))); }

void draw_plain_floor(const Framing& view, Drawing& drawing) {
  const Rect area = view.area();
  drawing.fill(sides_of(square(view.center, longer_side(area))), rgba(0xe0ded8));
  const double step = grid_step(view);
  const glm::dvec2 first = glm::floor(glm::dvec2(area.min) / step) * step;
  const glm::ivec2 count = glm::dvec2(area.max - area.min) / step + 2.0;
  std::vector<Segment> lines;
  lines.reserve(count.x + count.y);
  for (int i = 0; i < count.x; ++i) {
    lines.push_back({{first.x + i * step, area.min.y}, {first.x + i * step, area.max.y}});
  }
  for (int i = 0; i < count.y; ++i) {
    lines.push_back({{area.min.x, first.y + i * step}, {area.max.x, first.y + i * step}});
  }
  drawing.stroke(lines, {rgba(0x000000, 0.07F)});
}

void draw_plain_solids(const Document& document, Drawing& drawing) {
  for (std::size_t i = 0; i < document.outlines().size(); ++i)
    draw_inside(document.scene().walls[i], document.outlines()[i], drawing);
}

void draw_walls(const Document& document, const Pen& pen, Drawing& drawing) {
  for (std::size_t i = 0; i < document.outlines().size(); ++i)
    drawing.stroke(document.outlines()[i], pen_for(document.scene().walls[i], pen));
}

void draw_added_walls(const Document& document, const Pen& pen, Drawing& drawing) {
  for (std::size_t i = 0; i < document.outlines().size(); ++i) {
    const SceneWall& wall = document.scene().walls[i];
    if (came_with_art(document.scene(), wall)) continue;
    draw_inside(wall, document.outlines()[i], drawing);
    drawing.stroke(document.outlines()[i], pen_for(wall, pen));
  }
}

void draw_emitting_walls(const Document& document, Drawing& drawing) {
  for (std::size_t i = 0; i < document.outlines().size(); ++i) {
    const SceneWall& wall = document.scene().walls[i];
    const bool glows = blocks(wall) && wall.material == ShapeMaterial::opaque && wall.bottom == 0;
    if (glows && wall.emission != Color(0))
      drawing.stroke(document.outlines()[i], {{glm::min(wall.emission, 1.0F), 1}, 3});
  }
}

void draw_gaps(std::span<const Gap> gaps, const Framing& view, Drawing& drawing) {
  for (const Gap& gap : gaps) {
    if (!touches(Rect(gap.end, gap.nearest), view.area())) continue;
    std::vector<Segment> mark = sides_of(regular_polygon(gap.end, view.units(9), 16));
    mark.push_back({gap.end, gap.nearest});
    drawing.stroke(mark, {rgba(0xff4050), 2});
  }
}

}  // namespace sightline::app
