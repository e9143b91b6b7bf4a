// What the demos show under fog of war.
#include <gtest/gtest.h>

#include "app/stage/stage.hpp"
#include "app/target/render_target.hpp"

namespace sightline::app::test {
namespace {

/// Whether anything that stands on seen ground may be drawn at a point.
bool may_show(const VisibilityPolygon& sight, glm::vec2 point, float margin, bool has_uprights) {
  if (!has_uprights) return sight.circle_exposure(point, margin) > 0;
  // A roof is seen whole, and is drawn above its ground.
  return touches(sight.bounds(), Rect(point - glm::vec2(130, 60), point + glm::vec2(130, 190)));
}

/// The same in a tilted view, whose shapes are each seen whole, up to the top of the tower.
bool may_show(const VisibilityPolygon& sight, const World& world, const Camera& camera, glm::vec2 pixel) {
  std::vector<ShapeId> solids;
  for (int height = 0; height <= 104; height += 8) {
    const Rect about = square(camera.to_world(pixel, float(height)), 32);
    world.solids_in(about, solids);
    const auto is_seen = [&](ShapeId solid) {
      return touches(world.extent(solid).value().bounds, sight.bounds());
    };
    if (touches(about, sight.bounds()) || std::any_of(solids.begin(), solids.end(), is_seen)) return true;
  }
  return false;
}

TEST(Fog, UnseenGroundIsBlackInEveryBuiltInScene) {
  constexpr glm::ivec2 size{320, 180};
  ThreadPool threads;
  const std::unique_ptr<RenderTarget> target = RenderTarget::open({.size = size}).value();
  for (const BuiltIn& built_in : built_ins()) {
    Document document = Document::open({.name = built_in.name}).value();
    const float range = longer_side(document.bounds()) / 6;
    document.edit([&](Scene& scene) { scene.viewers = {{.range = range}}; }).value();
    Stage stage(document, threads);
    const Framing view = document.framing(size);
    // Sight fades into a solid, and spreads along it by as much.
    const float margin = 1.5F * document.scene().settings.wall_depth + view.units(2);
    int unseen = 0;
    int shown = 0;
    for (const glm::vec2 place :
         {built_in.lamp.position, view.to_world({70, 60}), view.to_world({250, 120})}) {
      stage.forget_explored();
      stage.draw(*target, {.view = view, .hour = 22.0F, .lamp = place}).value();
      const Bitmap picture = target->read().value();
      VisibilityPolygon sight;
      document.world()
          .visibility({.eye = stage.lamp().position, .range = range, .bodies = false}, sight)
          .value();
      int leaks = 0;
      for (int i = 0; i < size.x * size.y; ++i) {
        const bool is_black = glm::ivec3(picture.pixels[i]) == glm::ivec3(0);
        const glm::vec2 pixel = glm::vec2(i % size.x, i / size.x) + 0.5F;
        const bool is_unseen = view.tilt == Tilt()
                                   ? !may_show(sight, view.to_world(pixel), margin, built_in.hour.has_value())
                                   : !may_show(sight, document.world(), view.camera(), pixel);
        unseen += is_unseen ? 1 : 0;
        leaks += is_unseen && !is_black ? 1 : 0;
        shown += is_black ? 0 : 1;
      }
      EXPECT_EQ(leaks, 0) << built_in.name << " from " << place.x << ", " << place.y;
    }
    EXPECT_GT(unseen, size.x * size.y) << built_in.name;
    EXPECT_GT(shown, 1000) << built_in.name;
  }
}

}  // namespace
}  // namespace sightline::app::test
