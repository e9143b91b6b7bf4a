#include "lighting/fog/viewer.hpp"

#include "geometry/vec.hpp"

namespace sightline::detail::lighting {

Result<void> validate_viewer(const VisibilityQuery& viewer) {
  const auto bad = [](const char* message) { return Error{ErrorCode::bad_argument, message}; };
  if (!within_limit(viewer.eye))
    return Error{ErrorCode::bad_coordinate, "eye must be within 16777216 of 0 on each axis"};
  if (!(viewer.range >= 0)) return bad("range must be 0 or more");
  if (!(viewer.height >= 0) || viewer.height > coordinate_limit)
    return bad("height must be from 0 to 16777216");
  if (!(viewer.range_softness >= 0) || viewer.range_softness > 1)
    return bad("range_softness must be from 0 to 1");
  if (!(viewer.taller_than >= 0)) return bad("taller_than must be 0 or more");
  if (!is_finite(viewer.direction)) return bad("direction must be finite");
  if (!(viewer.cone >= 0)) return bad("cone must be 0 or more");
  return {};
}

}  // namespace sightline::detail::lighting
