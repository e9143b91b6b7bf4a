// Makes a program's tests draw their light maps with the `gl` back end. One renderer draws them all.
#include <gtest/gtest.h>

#include "render/rig.hpp"

namespace sightline::testing {
namespace {

class DrawOnGl : public ::testing::Environment {
  void SetUp() override {
    rig.emplace(sightline::testing::Setup{"", Backend::gl, Driver::opengl_es}, glm::ivec2(1280, 720));
    other_way_to_draw = [](const Stage& stage, MapKind kind) {
      return rig->light_map(stage, kind == MapKind::air ? Pass::air : Pass::light);
    };
  }
  void TearDown() override { rig.reset(); }

  static inline std::optional<Rig> rig;
};

[[maybe_unused]] const auto* const environment = ::testing::AddGlobalTestEnvironment(new DrawOnGl);

}  // namespace
}  // namespace sightline::testing
