#include "visibility/world/shape_traits.hpp"

#include "visibility/world/world_data.hpp"

#include <algorithm>

namespace sightline::detail {

namespace {

/// False for NaN.
bool are_channels_within(glm::vec3 color, float most) {
  const auto is_within = [most](float channel) { return channel >= 0 && channel <= most; };
  return is_within(color.x) && is_within(color.y) && is_within(color.z);
}

}  // namespace

Result<void> check_traits(const ShapeTraits& traits, ShapeKind kind) {
  const auto refuse = [](const char* why) { return Error{ErrorCode::bad_argument, why}; };
  if (!(traits.bottom >= 0 && traits.bottom <= coordinate_limit))
    return refuse("the bottom must be from 0 to 16777216");
  if (!(traits.top >= traits.bottom)) return refuse("the top is below the bottom, or NaN");
  if (traits.material > ShapeMaterial::mist) return refuse("the material is not opaque, body, glass or mist");
  if (traits.material == ShapeMaterial::mist && kind == ShapeKind::thin)
    return refuse("only solids and grids can be mist, as a line has no inside");
  if (!(traits.thickness > 0 && traits.thickness <= coordinate_limit))
    return refuse("the thickness must be above 0, and at most 16777216");
  if (!are_channels_within(traits.color, 1)) return refuse("each channel of the color must be from 0 to 1");
  if (!are_channels_within(traits.emission, 65536))
    return refuse("each channel of the emission must be from 0 to 65536");
  return {};
}

void ShapeList::add(std::uint32_t shape) {
  if (shape >= places_.size()) places_.resize(shape + 1);
  places_[shape] = static_cast<std::uint32_t>(shapes_.size());
  shapes_.push_back(shape);
}

void ShapeList::remove(std::uint32_t shape) {
  places_[shapes_.back()] = places_[shape];
  shapes_[places_[shape]] = shapes_.back();
  shapes_.pop_back();
}

void TraitTable::add(std::uint32_t shape, const ShapeTraits& traits, bool active) {
  if (shape >= traits_.size() && traits != defaults_) traits_.resize(shape + 1);
  if (shape < traits_.size()) traits_[shape] = traits;
  if (traits.is_endless()) endless_.add(shape);
  if (traits.tints()) tinting_.add(shape);
  summary_.endless = endless().size();
  summary_.raised += traits.is_raised() ? 1 : 0;
  summary_.glass += traits.material == ShapeMaterial::glass ? 1 : 0;
  summary_.mist = tinting().size() - summary_.glass;
  summary_.emitting += traits.is_emitting() ? 1 : 0;
  if (active) note_activity(shape, true);
  summary_.highest_top = std::max(summary_.highest_top, traits.is_endless() ? traits.bottom : traits.top);
}

void TraitTable::remove(std::uint32_t shape, bool active) {
  const ShapeTraits& traits = (*this)[shape];
  if (traits.is_endless()) endless_.remove(shape);
  if (traits.tints()) tinting_.remove(shape);
  summary_.endless = endless().size();
  summary_.raised -= traits.is_raised() ? 1 : 0;
  summary_.glass -= traits.material == ShapeMaterial::glass ? 1 : 0;
  summary_.mist = tinting().size() - summary_.glass;
  summary_.emitting -= traits.is_emitting() ? 1 : 0;
  if (active) note_activity(shape, false);
  if (summary_.raised == 0) summary_.highest_top = 0;
}

void TraitTable::note_activity(std::uint32_t shape, bool active) {
  if ((*this)[shape].can_glow()) summary_.glowing = active ? summary_.glowing + 1 : summary_.glowing - 1;
}

}  // namespace sightline::detail
