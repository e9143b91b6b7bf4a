// A scene that refers to a level holds the level's walls, lights and art in memory, and only its own in its
// file. These go from one form to the other.
#pragma once

#include <string>

#include "sightline/scene_file.hpp"

namespace sightline::detail {

/// A valid scene that has a `level`, less all that came from it. Throws a Failure if the rest cannot stand
/// alone.
Scene own_part(Scene scene);

/// Loads the level of a scene that holds none of it, and adds it. `prefix` begins each message.
void add_level(LoadedScene& loaded, const LoadOptions& options, const std::string& prefix);

void apply_override(const LevelOverride& change, SceneWall& wall);

}  // namespace sightline::detail
