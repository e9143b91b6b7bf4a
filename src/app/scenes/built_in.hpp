// The scenes that are compiled into the program. Each is an ordinary Scene, with code that dresses its walls
// and animates its lights by their names, so that it still looks right after it has been edited.
// None of it uses SDL or Dear ImGui: its art comes out as pixels and triangles, for any program to draw.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/paint/drawing.hpp"
#include "app/paint/props.hpp"
#include "app/paint/uprights.hpp"
#include "app/scenes/guards.hpp"

namespace sightline::app {

/// A scene as it is now, to be dressed.
struct Layout {
  const Scene& scene;
  std::span<const std::vector<Segment>> outlines;  ///< `outline_of` each of its walls.
};

/// How a shape differs from the scene's for one frame. A scene changes the same things in every frame.
struct WallChange {
  ShapeId shape;
  std::optional<Transform> transform{};
  std::optional<Color> emission{};
  std::optional<ShapeOptions> options{};  ///< With its transform.
};

/// What takes part in one frame. Each list begins with the scene's own, in the scene's order.
struct Cast {
  std::vector<Light> lights;
  std::vector<VisibilityQuery> viewers;
  std::vector<Prop> props;
  std::vector<SunLight> suns;
  std::vector<AmbientZone> zones;
  LightingSettings settings;
  std::vector<WallChange> changes;
  std::vector<Upright> uprights;
  Drawing shining;                  ///< Painted over the light.
  Watch watch;                      ///< The one thing that lasts from frame to frame.
  Camera camera;                    ///< Given.
  std::span<const ShapeId> shapes;  ///< Given: the shape of each of Scene::walls.
  std::optional<float> hour;        ///< Given: the time of day, if one has been chosen.
};

struct BuiltIn {
  const char* name;
  const char* about;
  Scene (*build)();
  void (*dress)(const Layout& layout, const Framing& view, Drawing& drawing);
  void (*animate)(const Scene& scene, const World& world, double seconds, Cast& cast);
  Light lamp;                            ///< The mouse light.
  std::vector<glm::vec2> visited{};      ///< Where the first viewer has already been.
  const Bitmap& (*cutouts)() = nullptr;  ///< The pictures of its uprights, if it has any.
  std::optional<float> hour{};           ///< The time of day that it is built at, if it has days.
};

inline constexpr std::string_view built_in_prefix = "demo:";

/// The first is the one that the demo opens with.
std::span<const BuiltIn> built_ins();
/// Null if there is none of that name.
const BuiltIn* find_built_in(std::string_view name);
/// With commas between.
std::string built_in_names();

BuiltIn village_scene();
BuiltIn keep_scene();
BuiltIn dungeon_scene();
BuiltIn hillside_scene();
BuiltIn neon_scene();
BuiltIn stealth_scene();
BuiltIn swarm_scene();
BuiltIn cavern_scene();

// For writing scenes.

void add_light(Scene& scene, const std::string& name, const Light& light);
/// A solid whose points are relative to `position`.
SceneWall solid(const std::string& name, std::vector<glm::vec2> points, glm::vec2 position = {0, 0},
                float rotation = 0);
SceneWall box_solid(const std::string& name, glm::vec2 center, glm::vec2 half_size, float rotation = 0);
SceneWall round_solid(const std::string& name, glm::vec2 center, float radius, int sides = 16);
/// The box around a wall's own points, where the wall stands.
Placement placement_of(const SceneWall& wall, float scale = 1);
/// Darkens the floor at the foot of everything that blocks.
void shade_corners(const Layout& layout, float distance, float strength, Drawing& drawing);
/// A fire of about this radius, with its halo. `strength` is from 0 to 1. One that is in the air is drawn at
/// `place`, and seen from `ground`.
void add_flames(Cast& cast, glm::vec2 place, float size, double seconds, float strength = 1,
                std::optional<glm::vec2> ground = {});
/// Wanders about 0 within ±1, changing about `rate` times a second.
float flicker(double seconds, float rate, int seed);

}  // namespace sightline::app
