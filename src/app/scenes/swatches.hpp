// The built-in scenes' swatches. Each is made when it is first asked for, and kept.
#pragma once

#include <string>

#include "app/paint/drawing.hpp"

namespace sightline::app::swatches {

// These repeat.
const Swatch& flagstones();
const Swatch& rock();
const Swatch& planks();
const Swatch& marble();

// These are stamped.
const Swatch& block();
const Swatch& brazier();
const Swatch& pebble();
const Swatch& crystal();
const Swatch& carpet();
const Swatch& runes();

/// For a wall named pillar, bar, crate, barrel or tomb; otherwise null.
const Swatch* stamp_named(const std::string& name);

}  // namespace sightline::app::swatches
