// Remembering ground only as well as a field lights it.
#include "lighting/field/field.hpp"
#include "lighting/fog/explored.hpp"

namespace sightline {

Result<void> ExploredMap::reveal(LightField& field, const VisibilityQuery& viewer) {
  using namespace detail::lighting;
  const Result<Field*> held = Field::of(field);
  if (!held) return held.error();
  if (auto checked = validate_viewer(viewer); !checked || !data_) return checked;
  Field& lit = *held.value();
  return data_->reveal(lit.world(), viewer,
                       [&lit](std::span<const detail::Vec> points, std::span<Color> out) {
                         return lit.ground_light(points, out);
                       });
}

}  // namespace sightline
