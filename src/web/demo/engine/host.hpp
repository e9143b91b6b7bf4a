// Work that the page does for the module, with what the browser has. host.ts is the other side.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sightline/result.hpp"

namespace sightline::app {

/// Gives the page's answer for these bytes, or its words for what is wrong with them. `job` is a name that
/// host.ts knows, and `limit` means what that job takes it to.
Result<std::string> ask_host(const char* job, std::string_view bytes, std::size_t limit = 0);

}  // namespace sightline::app
