// The keep's measurements, which its walls and its art must agree on. A person is about 24 units tall. On
// screen +x runs down to the right, and +y down to the left.
#pragma once

#include <string>

#include "app/scenes/built_in.hpp"
#include "app/scenes/person.hpp"

namespace sightline::app::keep {

inline constexpr Rect hall{{0, 0}, {192, 152}};  ///< Within its walls.
inline constexpr Rect tower{{284, -16}, {340, 44}};
inline constexpr float wall_thickness = 8;
inline constexpr float storey = 48;  ///< The height of the gallery and the bridge.
inline constexpr float eaves = 96;
inline constexpr float cut_height = 8;  ///< The hall's front walls are drawn only so high.
inline constexpr float gallery_depth = 28;
inline constexpr glm::vec2 hearth{152, 124};
inline constexpr glm::vec2 campfire{296, 120};
inline constexpr int puffs_to_a_fire = 6;

/// The walls, lights and zones.
void lay_out(Scene& scene);

void dress_ground(const Layout& layout, const Framing& view, Drawing& drawing);
/// "stone", "flags" and "planks" are cloths to cut surfaces from. The rest are whole things.
void draw_pictures(CutoutSheet& sheet);
std::string walker_picture(int look, Facing facing, int frame);
inline constexpr int walker_looks = 3;

}  // namespace sightline::app::keep
