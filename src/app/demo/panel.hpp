// The sandbox's widgets. Call these between Gui::begin_frame and Gui::draw.
#pragma once

#include <array>

#include "app/demo/workspace.hpp"
#include "app/target/render_target.hpp"

namespace sightline::app {

/// In the window's units.
inline constexpr int panel_width = 280;
inline constexpr int help_height = 64;

/// What the keys and the panel both set.
struct Controls {
  Backend backend = Backend::cpu;
  Tool tool = Tool::light;
  Shown shown{};
  bool snap = true;
  bool lamp = true;
  bool night = false;           ///< Dims the ambient light on screen, but not in the scene.
  bool bounce = true;           ///< Off leaves the scene's bounce out on screen, to compare.
  std::optional<float> hour{};  ///< As in Shot.
  bool paused = false;
  bool panel = true;
  float top = 0;  ///< To give to all the walls that have none. 0 stands for one that suits the scene.
  // Wishes, which the next frame grants and clears.
  bool fit = true;
  bool screenshot = false;
};

struct FrameTimes {
  std::array<float, 120> milliseconds{};  ///< Drawing the scene, oldest first.
  FrameStats stats{};
  int threads = 1;
};

void show_panel(Workspace& workspace, Controls& controls, const FrameTimes& times);
/// The keys, and the latest message.
void show_help(Workspace& workspace, const Controls& controls);
/// The workspace's question, if it has one.
void show_prompt(Workspace& workspace);
/// The level that the scene refers to, and the choice of its walls. It is part of the panel.
void show_level(Workspace& workspace);

/// A round height for the walls of a scene of this size.
float usual_top(float scale);

// Settings, which say whether they changed. `scale` is the size of the scene.

bool edit_light(Light& light, float scale, bool textured = false);
bool edit_wall(SceneWall& wall, float scale);
bool edit_sun(SunLight& sun);
bool edit_zone(AmbientZone& zone, float scale);
bool edit_viewer(SceneViewer& viewer, float scale);
bool edit_view(SceneView& view);
bool edit_glow(LightingSettings& settings, float scale);
bool edit_settings(LightingSettings& settings, float scale, const Features& features);

}  // namespace sightline::app
