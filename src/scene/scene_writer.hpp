// Writes scene files.
#pragma once

#include <filesystem>
#include <string>

#include "sightline/scene_data.hpp"

namespace sightline::detail {

/// The text of a valid scene, for saving as `file`. Its paths lead from there.
std::string scene_text(const Scene& scene, const std::filesystem::path& file);

}  // namespace sightline::detail
