// Which of an LDtk project's levels are imported, and where they lie.
#pragma once

#include <vector>

#include "scene/loader.hpp"

namespace sightline::detail {

struct LdtkLevel {
  JsonField level;    ///< The project's entry. Its layers may be in a file of their own.
  glm::dvec2 corner;  ///< In the world's pixels.
};

/// The level or world that the options name; by default the first world. Of a world, only the levels at one
/// depth are taken, since others lie over them. Lists the choices in the loader's result. Never empty.
std::vector<LdtkLevel> choose_ldtk_levels(const JsonField& project, Loader& loader);

}  // namespace sightline::detail
