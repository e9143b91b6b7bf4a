// The village's measurements, which its walls and its art must agree on. A person is about 24 units tall.
#pragma once

#include <array>
#include <cstdint>

#include "app/scenes/built_in.hpp"
#include "app/scenes/person.hpp"

namespace sightline::app::village {

/// A house with a gabled roof whose ridge runs along x.
struct Building {
  const char* name;
  glm::vec2 front;  ///< The middle of the foot of the wall that faces the viewer.
  float half_width;
  float depth;
  float eaves;  ///< The height of its walls.

  Rect floor() const { return {front - glm::vec2(half_width, depth), front + glm::vec2(half_width, 0)}; }
};

inline constexpr Building inn{"inn", {118, 192}, 62, 62, 36};
inline constexpr Building chapel{"chapel", {346, 132}, 58, 52, 58};
inline constexpr Building tower{"tower", {271, 138}, 17, 34, 84};
inline constexpr Building cottage{"cottage", {528, 150}, 44, 44, 32};
inline constexpr float overhang = 4;
inline constexpr float wall_thickness = 3;
inline constexpr float spire_height = 40;

/// A door or a window in a front wall. `x` is from the wall's middle.
struct Opening {
  float x;
  float half_width;
  float bottom;
  float top;
};

inline constexpr std::array<Opening, 3> inn_openings{{{-36, 8, 11, 24}, {2, 8, 0, 27}, {38, 8, 11, 24}}};
inline constexpr std::array<Opening, 2> cottage_windows{{{-26, 6, 10, 21}, {26, 6, 10, 21}}};
inline constexpr std::array<Opening, 3> chapel_windows{{{-33, 9, 12, 42}, {0, 9, 12, 42}, {33, 9, 12, 42}}};

/// One piece of a chapel window: its x and its heights, and its colour.
struct Pane {
  Rect area;
  std::uint32_t color;
};
std::vector<Pane> chapel_panes();

inline constexpr glm::vec2 square_center{340, 222};
inline constexpr glm::vec2 campfire{500, 292};
inline constexpr Rect garden{{60, 270}, {188, 334}};
inline constexpr float crown_radius = 25;
inline constexpr float crown_height = 42;  ///< Of the middle of a tree's crown.
inline constexpr float street_lamp_height = 34;

inline constexpr int villager_looks = 6;
std::string villager_picture(int look, Facing facing, int frame);

/// The walls, lights and zones, but for the villagers and the time of day.
void lay_out(Scene& scene);
void dress_ground(const Layout& layout, const Framing& view, Drawing& drawing);
// A wall that has the name of one of these pictures is drawn as it.
void draw_buildings(CutoutSheet& sheet);
void draw_things(CutoutSheet& sheet);

}  // namespace sightline::app::village
