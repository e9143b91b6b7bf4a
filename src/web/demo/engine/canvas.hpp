// The page's canvas, as something for a Stage to draw on.
#pragma once

#include <memory>

#include "app/target/board.hpp"

namespace sightline::app {

/// Starts WebGL2 on the canvas that a CSS selector names. The page sets its size.
Result<std::unique_ptr<Board>> open_canvas(const char* selector);

}  // namespace sightline::app
