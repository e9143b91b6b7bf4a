// Walls from a picture's alpha: on raw pixels, and in levels.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/geometric.hpp>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

using Sides = std::vector<std::array<glm::dvec2, 2>>;

std::vector<SceneWall> traced(const RgbaImage& image, float tolerance) {
  return walls_from_alpha(image.pixels, image.size, {.tolerance = tolerance}).value();
}

Sides sides_of(const Points& loop) {
  Sides sides;
  for (std::size_t i = 0; i < loop.size(); ++i) sides.push_back({loop[i], loop[(i + 1) % loop.size()]});
  return sides;
}

std::vector<Sides> loops_of(const std::vector<SceneWall>& walls) {
  std::vector<Sides> loops;
  for (const SceneWall& wall : walls) {
    loops.push_back(sides_of(wall.points));
    for (const Points& hole : wall.holes) loops.push_back(sides_of(hole));
  }
  return loops;
}

/// How far the farthest of some points along `from` is from `to`.
double farthest_from(const Sides& from, const Sides& to) {
  double farthest = 0;
  for (const auto& [start, end] : from) {
    for (double part : {0.0, 0.3, 0.5}) {
      const glm::dvec2 point = start + part * (end - start);
      double nearest = 1e9;
      for (const auto& [a, b] : to) {
        const double along = std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
        nearest = std::min(nearest, glm::distance(point, a + along * (b - a)));
      }
      farthest = std::max(farthest, nearest);
    }
  }
  return farthest;
}

double turn_of(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double winding_of(const Sides& loop) {
  double area = 0;
  for (const auto& [a, b] : loop) area += turn_of({0, 0}, a, b);
  return area == 0 ? 0 : std::copysign(1.0, area);
}

/// Discs and specks, each of which flips the pixels under it.
RgbaImage random_blots(std::mt19937& random) {
  Lines rows(20, std::string(24, '.'));
  for (int blot = 0; blot < 12; ++blot) {
    const glm::vec2 centre(random() % 24, random() % 20);
    const float radius = blot < 6 ? static_cast<float>(2 + random() % 80) / 10 : 0;
    for (int y = 0; y < 20; ++y) {
      for (int x = 0; x < 24; ++x) {
        if (glm::distance(glm::vec2(x, y), centre) <= radius) rows[y][x] = rows[y][x] == '#' ? '.' : '#';
      }
    }
  }
  return image_of(rows);
}

void check_simplified(const std::vector<Sides>& exact, const std::vector<Sides>& simple, float tolerance) {
  ASSERT_EQ(simple.size(), exact.size());
  Sides all;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    ASSERT_LE(std::max(farthest_from(exact[i], simple[i]), farthest_from(simple[i], exact[i])),
              tolerance + 1e-9);
    ASSERT_EQ(winding_of(simple[i]), winding_of(exact[i]));
    all.insert(all.end(), simple[i].begin(), simple[i].end());
  }
  for (const auto& [a, b] : all) {
    for (const auto& [c, d] : all) {
      if (turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0)
        FAIL() << "sides cross";
    }
  }
}

TEST(AlphaWalls, OutlinesKeepToThePixelsWithinTheTolerance) {
  const char* count = std::getenv("SIGHTLINE_ALPHA_PICTURES");
  for (int seed = 0; seed < (count != nullptr ? std::atoi(count) : 8); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const RgbaImage image = random_blots(random);
    const std::vector<SceneWall> exact = traced(image, 0);
    const SceneWorld built = build_world({.walls = exact}).value();
    for (int i = 0; i < image.size.x * image.size.y; ++i) {
      const glm::ivec2 pixel(i % image.size.x, i / image.size.x);
      ASSERT_EQ(!built.world.solid_at(glm::vec2(pixel) + 0.5F), image.pixels[4 * i + 3] == 0);
    }
    for (float tolerance : {1.0F, 4.0F})
      check_simplified(loops_of(exact), loops_of(traced(image, tolerance)), tolerance);
  }
}

TEST(AlphaWalls, StairsBecomeASlopeAndBoxesStayBoxes) {
  const std::vector<SceneWall> slope =
      traced(image_of({".....#", "....##", "...###", "..####", ".#####", "######"}), 1);
  EXPECT_EQ(slope.at(0).points, (Points{{6, 0}, {6, 6}, {0, 6}, {0, 5}, {5, 0}}));
  const std::vector<SceneWall> ring = traced(image_of({".....", ".###.", ".#.#.", ".###.", "....."}), 100);
  EXPECT_EQ(ring.at(0).points.size(), 4U);
  EXPECT_EQ(ring[0].holes.at(0).size(), 4U);
}

TEST(AlphaWalls, ADiagonalLineOfPixelsStaysSealed) {
  const Scene scene{.walls =
                        traced(image_of({"......", ".#....", "..#...", "...#..", "....#.", "......"}), 2)};
  EXPECT_FALSE(sees(scene, {1, 5}, {5, 1}));
}

TEST(AlphaWalls, ThresholdPitchAndBadInput) {
  const std::vector<std::uint8_t> pixels{0, 0, 0, 100, 9, 9, 0, 0, 0, 200};
  EXPECT_EQ(box_of(walls_from_alpha(pixels, {1, 2}, {.pitch = 6}).value().at(0)), Rect({0, 1}, {1, 2}));
  EXPECT_EQ(box_of(walls_from_alpha(pixels, {1, 2}, {.threshold = 100, .pitch = 6}).value().at(0)),
            Rect({0, 0}, {1, 2}));
  EXPECT_TRUE(walls_from_alpha({}, {0, 5}).value().empty());
  EXPECT_TRUE(refused(walls_from_alpha(pixels, {1, 3}), {"pixels", "too few"}));
  EXPECT_TRUE(refused(walls_from_alpha(pixels, {2, 1}, {.pitch = 4}), {"pitch"}));
  EXPECT_TRUE(refused(walls_from_alpha(pixels, {1, 1}, {.tolerance = std::nanf("")}), {"tolerance"}));
  EXPECT_TRUE(refused(walls_from_alpha(pixels, {30000, 30000}), {"limit"}));
}

TEST(AlphaWalls, TilesFollowTheirFlipsAndFullOnesMerge) {
  Files files{
      {"a.tmx",
       tmx(R"(<tileset firstgid="1" tilewidth="2" tileheight="2" tilerendersize="grid"><image source="t.png"/></tileset>)" +
           csv_layer(R"(name="Rocks" visible="0")", "0,2147483650,0,1,1,1"))},
      {"t.png", drawn_png({"###.", "##.."})}};
  const Scene scene = load(files, {.walls = {"alpha:Rocks"}, .decode_image = decode_drawn}).scene;
  ASSERT_EQ(scene.walls.size(), 2U);
  EXPECT_EQ(box_of(scene.walls[0]), Rect({24, 0}, {32, 8}));
  EXPECT_EQ(rows_of(scene.walls[1]), ".../###");
  EXPECT_TRUE(refused(try_load(files, {.walls = {"alpha:Rocks"}}), {"t.png", "decode_image"}));
  files.pop_back();
  EXPECT_TRUE(refused(try_load(files, {.walls = {"alpha:Rocks"}, .decode_image = decode_drawn}),
                      {"picture is missing"}));
}

TEST(AlphaWalls, APaintedLevelAloneOrAsAnImageLayer) {
  const std::pair<std::string, std::string> cave{"cave.png", drawn_png({"####.", "#..#.", "####."})};
  const Scene alone = load({cave}, {.decode_image = decode_drawn}).scene;
  EXPECT_EQ(alone.bounds, Rect({0, 0}, {5, 3}));
  EXPECT_EQ(alone.walls.at(0).holes.size(), 1U);
  EXPECT_EQ(all_quads(alone.art).size(), 1U);
  EXPECT_TRUE(mentions(load({{"a.png", drawn_png({"##"})}}, {.decode_image = decode_drawn}).warnings.at(0),
                       {"opaque"}));

  const Files map{
      {"a.tmx", tmx(R"(<imagelayer name="Cave" offsetx="10"><image source="cave.png"/></imagelayer>)")},
      cave};
  EXPECT_EQ(box_of(load(map, {.walls = {"Cave"}, .decode_image = decode_drawn}).scene.walls.at(0)),
            Rect({10, 0}, {14, 3}));
}

}  // namespace
}  // namespace sightline::scene_test
