// Where art lies in the world.
#pragma once

#include "sightline/art.hpp"

namespace sightline::detail {

/// The box of every sprite in every cell. The layer must have a sprite.
Rect art_layer_box(const ArtLayer& layer);

}  // namespace sightline::detail
