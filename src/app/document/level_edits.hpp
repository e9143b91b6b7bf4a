// Editing a scene that refers to a level. The level's own file is never written, so each edit to something
// that came from it must become something that the scene can hold.
#pragma once

#include <string>
#include <vector>

#include "app/document/request.hpp"

namespace sightline::app {

/// Makes a freshly imported level into a scene that refers to it. False, with nothing changed, for a scene
/// file, and for a level that was welded or read from a pipe, which cannot be had again as it is.
bool refer_to_level(LoadedScene& loaded, const SceneRequest& request);

/// Whether the wall is the level's, or else is one that the scene's art shows.
bool came_with_art(const Scene& scene, const SceneWall& wall);

/// Appends a wall that the user has drawn.
void add_own_wall(Scene& scene, SceneWall wall);

/// Ends the reference to a level, if there is one, so that the scene is saved with a copy of it.
void copy_level_in(Scene& scene);

/// Records in `after.level` what an edit did to the level's part of a scene. New heights and colours become
/// overrides, an edit to a light makes all the lights the scene's own, and a change of shape ends the
/// reference, which leaves a copy. Returns what the user should be told, if anything.
std::string record_level_edits(const Scene& before, Scene& after);

/// Ticks or unticks a WallCandidate's selector in SceneLevel::walls.
void choose_walls(std::vector<std::string>& walls, const std::string& selector, bool chosen);

/// Gives a top to every shape that stands without end, the level's included.
void give_top(Scene& scene, float top);

}  // namespace sightline::app
