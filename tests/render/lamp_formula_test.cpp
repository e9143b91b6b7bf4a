// Falloff and cone are written once in C++ and once in GLSL. This holds the two together.
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

TEST(LampFormula, IsTheSameInCppAndGlsl) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& /*has*/) {
    if (rig.lighting().backend() != Backend::gl) return;
    for (Falloff falloff : {Falloff::smooth, Falloff::linear, Falloff::inverse_square, Falloff::none}) {
      for (float cone : {0.5F, 4.0F, full_turn}) {
        for (float softness : {0.0F, 0.3F, 1.0F}) {
          // With a radius, even a sharp cone comes from the formula and not from the polygon.
          const Stage stage{.size = {64, 48},
                            .lights = {{.position = {30.3F, 22.6F},
                                        .range = 27,
                                        .source_radius = 1,
                                        .direction = 2,
                                        .cone = cone,
                                        .cone_softness = softness,
                                        .falloff = falloff}}};
          const Picture wanted = light_map_of(stage);
          ASSERT_GT(wanted.at(28, 26).x, 60);
          ASSERT_LE(difference(rig.light_map(stage), wanted), 1)
              << "falloff " << static_cast<int>(falloff) << ", cone " << cone << ", softness " << softness;
        }
      }
    }
  });
}

}  // namespace
}  // namespace sightline::testing
