// Plain drawings of a scene's geometry.
#pragma once

#include <span>

#include "app/document/document.hpp"
#include "app/paint/drawing.hpp"

namespace sightline::app {

/// A round number of world units, near a fiftieth of the view: the floor's squares, and what edits snap to.
float grid_step(const Framing& view);

/// A floor of squares, for scenes with no art.
void draw_plain_floor(const Framing& view, Drawing& drawing);
/// The insides of solids that stand on the floor.
void draw_plain_solids(const Document& document, Drawing& drawing);
/// Every wall as a line. Doors, windows and glass have colours of their own, as strong as the pen's.
/// Open and floating shapes are fainter.
void draw_walls(const Document& document, const Pen& pen, Drawing& drawing);
/// The walls that give off light, in its colour.
void draw_emitting_walls(const Document& document, Drawing& drawing);
/// The insides and the lines of the walls that a scene adds to its level, whose art cannot show them.
void draw_added_walls(const Document& document, const Pen& pen, Drawing& drawing);
void draw_gaps(std::span<const Gap> gaps, const Framing& view, Drawing& drawing);

}  // namespace sightline::app
