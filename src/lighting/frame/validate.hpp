// Checks on input that are not part of the public interface.
#pragma once

#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

Result<void> validate_camera(const Camera& camera);
/// The lights and the settings. A message names the light by its place in the list.
Result<void> validate_lighting(const Frame& frame);
/// The same, and the camera and the viewers.
Result<void> validate_frame(const Frame& frame);

}  // namespace sightline::detail::lighting
