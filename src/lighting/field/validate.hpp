// Checks on input that are not part of the public interface.
#pragma once

#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

Result<void> validate_camera(const Camera& camera);
/// The error of one item, named by its place in a list.
Error in_list(const char* list, std::size_t index, const Error& error);

}  // namespace sightline::detail::lighting
