#include <algorithm>
#include <cmath>

#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

TEST(Picture, AViewerSeesOverWhatIsLowerThanItsEye) {
  Stage stage{.settings = {.ambient = Color(1)}, .viewers = {{.eye = {20, 60}}}};
  stage.world.add_line({60, -100}, {60, 200}, {.top = 10}).value();
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    for (float height : {0.0F, 9.9F, 10.0F}) {
      stage.viewers[0].height = height;
      const Picture picture = rig.light_map(stage);
      EXPECT_EQ(picture.at(50, 60).x, 255);
      EXPECT_EQ(picture.at(70, 60).x, height < 10 ? 0 : 255) << height;
    }
  });
}

TEST(Picture, SightFadesOverTheSoftPartOfItsRange) {
  // The second viewer is hard, and the wall's face carries the faded sight of the first.
  Stage stage{.settings = {.ambient = Color(1), .wall_depth = 30},
              .viewers = {{.eye = {20, 60.5F}, .range = 100, .range_softness = 0.6F},
                          {.eye = {145, 15}, .range = 10}}};
  stage.add_box({20, 150}, {6, 40});
  const auto faded = [](double distance) {
    const double t = std::clamp((100 - distance) / 60, 0.0, 1.0);
    return 255 * t * t * (3 - 2 * t);
  };
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    const Picture picture = rig.light_map(stage);
    EXPECT_EQ(picture.at(145, 15).x, 255);
    for (int x = 22; x < 160 && has.soft_sight; ++x)
      EXPECT_NEAR(picture.at(x, 60).x, faded(x + 0.5 - 20), 1.5) << x;
    if (has.soft_sight) {
      EXPECT_NEAR(picture.at(20, 110).x, faded(49.5), 4);
    } else {
      EXPECT_EQ(picture.at(115, 60).x, 255);
    }
  });
}

}  // namespace
}  // namespace sightline::testing
