#include "lighting/faces/face_reference.hpp"
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

TEST(Picture, FacesCarryNoLightAndNoSightIntoASealedRoom) {
  on_every_setup({64, 64}, [&](Rig& rig, const Features& /*has*/) {
    if (rig.lighting().backend() != Backend::gl) return;  // The lighting's own tests cover `cpu`.
    int checked = 0;
    const int count = sealed_room_count(40);
    for (int seed = 0; seed < count; ++seed) {
      const SealedRoom room(seed);
      EXPECT_EQ(room.leaks_in(rig.light_map(room.stage), checked), 0) << room.stage.name;
    }
    EXPECT_GT(checked, 500 * count);
  });
}

TEST(Picture, DeepFacesWithSightAndMemoryAreAlikeOnCpuAndGl) {
  Stage stage{.lights = {{.position = {30, 40}, .range = 200}},
              .settings = {.ambient = rgb(0x101010), .wall_depth = 25},
              .viewers = {{.eye = {20, 30}}}};
  stage.add_box({80, 100}, {100, 30});
  stage.add_box({80, 60}, {12, 25}, 0.3F);
  ExploredMap explored = ExploredMap::create({{0, 0}, {160, 120}}, 2).value();
  explored.reveal(stage.world, {.eye = {140, 40}}).value();
  stage.explored = &explored;
  const Picture wanted = light_map_of(stage);
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    if (!has.lit_walls) return;
    const Picture picture = rig.light_map(stage);
    int apart = 0;
    for (int y = 0; y < stage.size.y; ++y) {
      for (int x = 0; x < stage.size.x; ++x)
        apart += difference(picture.at(x, y), wanted.at(x, y)) > 2 ? 1 : 0;
    }
    EXPECT_LT(apart, 20);
  });
}

}  // namespace
}  // namespace sightline::testing
