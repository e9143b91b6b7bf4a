// The stealth scene's guards, in two rooms with a doorway.
#include "app/scenes/guards.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

namespace sightline::app {
namespace {

class Guards : public ::testing::Test {
 protected:
  Guards() {
    world_.add_loop({{0, 0}, {600, 0}, {600, 300}, {0, 300}}).value();
    world_.add_line({300, 0}, {300, 120}).value();
    world_.add_line({300, 180}, {300, 300}).value();
    watch_.post({{{220, 40}, {260, 40}, {260, 80}, {220, 80}}}, 0);
  }

  /// The thief paces to and fro. Returns how near the guard came to it.
  float play(double seconds, glm::vec2 thief, float speed) {
    float nearest = unlimited_range;
    for (int frame = 0; frame < 50 * seconds; ++frame) {
      const glm::vec2 before = guard().place;
      watch_.advance(world_, thief + glm::vec2(frame % 2 == 0 ? 0 : speed / 50, 0), now_ += 0.02);
      EXPECT_LT(glm::distance(before, guard().place), 3);
      EXPECT_LT(glm::distance(world_.push_clear(guard().place, 13.9F).value(), guard().place), 0.01);
      nearest = std::min(nearest, glm::distance(guard().place, thief));
    }
    return nearest;
  }
  Guard& guard() { return watch_.guards[0]; }

  World world_;
  Watch watch_;
  double now_ = 0;
};

TEST_F(Guards, HearARunnerThroughADoorwayButNotThroughADoor) {
  play(2, {350, 50}, 100);
  EXPECT_EQ(guard().duty, Guard::Duty::patrol);
  const ShapeId door = world_.add_line({300, 120}, {300, 180}).value();
  play(2, {350, 50}, 600);
  EXPECT_EQ(guard().duty, Guard::Duty::patrol);
  world_.set_enabled(door, false).value();
  EXPECT_LT(play(5, {350, 50}, 600), 20);
}

TEST_F(Guards, ChaseThenSearchAndGoBack) {
  guard().sees_thief = true;
  EXPECT_LT(play(4, {500, 60}, 0), 60);
  EXPECT_EQ(guard().duty, Guard::Duty::chase);
  guard().sees_thief = false;
  play(1, {500, 60}, 0);
  EXPECT_EQ(guard().duty, Guard::Duty::search);
  EXPECT_FALSE(world_.line_of_sight(guard().place, guard().goal));
  play(30, {500, 60}, 0);
  EXPECT_EQ(guard().duty, Guard::Duty::patrol);
}

}  // namespace
}  // namespace sightline::app
