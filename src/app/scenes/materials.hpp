// The built-in scenes' materials. Each is made when it is first asked for, and kept.
#pragma once

#include <string>

#include "app/picture/drawing.hpp"

namespace sightline::app::materials {

// These repeat.
const Material& flagstones();
const Material& rock();
const Material& planks();
const Material& marble();

// These are stamped.
const Material& block();
const Material& brazier();
const Material& pebble();
const Material& crystal();
const Material& carpet();
const Material& runes();

/// For a wall named pillar, bar, crate, barrel or tomb; otherwise null.
const Material* stamp_named(const std::string& name);

}  // namespace sightline::app::materials
