// The demo and sandbox.
#pragma once

#include <optional>

#include "app/document/request.hpp"
#include "sightline/render.hpp"

namespace sightline::app {

/// Opens the window, and returns when it is closed. With no `backend`, it takes the fastest that works.
/// With no display, it writes a picture instead and says where.
Result<void> run_demo(const SceneRequest& request, std::optional<Backend> backend, glm::ivec2 size);

}  // namespace sightline::app
