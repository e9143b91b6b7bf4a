// Writes scene files.
#pragma once

#include <filesystem>
#include <string>

#include "sightline/scene_data.hpp"

namespace sightline::detail {

/// The text of a valid scene, with its paths relative to `folder`, which is a `full_path`.
std::string scene_text(const Scene& scene, const std::filesystem::path& folder);

}  // namespace sightline::detail
