#include <sightline/scene.hpp>

#include "release.hpp"

using namespace sightline;

void use_version_3() {
  const LoadedScene loaded =
      load_scene(SCENE_TEST_FOLDER "/every_field_3.json", {.require_walls = false, .unsquash = true}).value();
  const Scene& scene = loaded.scene;
  // The one warning is that its level is absent.
  CHECK(loaded.warnings.size() == 1 && loaded.pixels_per_grid == 0);
  const LightingSettings settings{.tone_mapping = ToneMapping::keep_hue,
                                  .floor = 3,
                                  .blend = LightBlend::brightest,
                                  .haze = rgb(0x102030),
                                  .haze_height = 4};
  CHECK(scene.settings == settings);
  const SceneView view{.rotation = full_turn / 8, .squash = 0.5F, .height_scale = 2, .hour = 7.5F};
  CHECK(scene.view == view && view.camera().squash == 0.5F);
  CHECK(scene.walls.at(0).material == ShapeMaterial::mist && options_of(scene.walls[0]).thickness == 7);
  CHECK(scene.walls[0].over_art);
  const Light lamp{.range = 5, .ramp = {{0.5F, Color(1)}, {0.5F, {0.25F, 0, 0}}}, .receivers = 6};
  CHECK(scene.lights.at(0).light == lamp && scene.suns.at(0).sun.receivers == 4);
  const AmbientZone zone{{{0, 0}, {9, 0}, {0, 9}}, Color(0), 0, false, Color(0), Color(1, 0, 0), 2, 5};
  CHECK(scene.zones.at(0).zone == zone && !scene.zones[0].from_level);
  CHECK(scene.viewers.at(0).night_vision == rgb(0x204060) && scene.viewers[0].night_range == 60);
  const SceneLevel level = scene.level.value_or(SceneLevel());
  CHECK(level.unsquash && !level.gave_floor && level.overrides.at(0).material == ShapeMaterial::mist &&
        level.overrides[0].thickness == 9.0F);
}
