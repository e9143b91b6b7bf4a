// The program's own painter, and the threads that it uses.
#include "app/paint/drawing.hpp"

#include <gtest/gtest.h>

#include "app/common/thread_pool.hpp"

namespace sightline::app::test {
namespace {

/// A pixel to a unit, unless `zoom` is given.
Bitmap painted(const Drawing& drawing, double zoom = 1) {
  ThreadPool threads(2);
  Swatch out;
  out.color.reset({100, 100});
  drawing.paint({{50, 50}, zoom, {100, 100}}, threads, out);
  return out.color;
}

double covered(const Bitmap& bitmap) {
  double area = 0;
  for (const Pixel pixel : bitmap.pixels) area += pixel.a / 255.0;
  return area;
}

TEST(Drawing, FillsByTheEvenOddRule) {
  const SceneWall bow_tie{.kind = WallKind::solid,
                          .points = {{10, 10}, {90, 90}, {90, 10}, {10, 90}},
                          .holes = {corners_of({{12.5F, 45}, {22.5F, 55}})}};
  Drawing drawing;
  drawing.fill(outline_of(bow_tie), rgba(0xffffff));
  EXPECT_NEAR(covered(painted(drawing)), 3200 - 100, 2);
}

TEST(Drawing, LinesMayEndFarOffScreen) {
  Drawing drawing;
  drawing.stroke(std::array{Segment{{-coordinate_limit, 50}, {coordinate_limit, 50}}}, {.pixels = 3});
  EXPECT_NEAR(covered(painted(drawing, 1000)), 300, 2);
}

TEST(Drawing, TilesLeaveNoSeamsAtAnyZoom) {
  const Swatch tile{.color = {{2, 1}, {{255, 0, 0, 255}, {0, 255, 0, 255}}}, .normal = {}, .emissive = {}};
  Drawing drawing;
  for (int i = 0; i < 900; ++i) {
    // Every other tile is mirrored.
    const glm::vec2 corner = glm::vec2(i % 30, i / 30) * 7.0F - 50.0F;
    const Placement place =
        i % 2 == 0 ? Placement{corner, {7, 0}, {0, 7}} : Placement{corner + 7.0F, {-7, 0}, {0, -7}};
    drawing.stamp(tile, {{0, 0}, {1, 1}}, place, glm::vec4(1));
  }
  for (const double zoom : {0.5, 0.73, 1.0, 1.5, 3.3}) {
    EXPECT_EQ(painted(drawing, zoom).pixels, std::vector(10000, Pixel(255, 0, 0, 255))) << zoom;
  }
}

TEST(ThreadPool, RunsEachJobOnceBeforeItReturns) {
  ThreadPool threads(4);
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<int> runs(count);
    threads.run(count, [&](std::size_t index) { ++runs[index]; });
    ASSERT_EQ(runs, std::vector(count, 1));
  }
}

}  // namespace
}  // namespace sightline::app::test
