// `render`, and the demo with no display, through the real program.
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "app/program.hpp"
#include "app/scenes/built_in.hpp"
#include "app/target/render_target.hpp"

namespace sightline::app::test {
namespace {

using Render = InFolder;

int difference(Pixel pixel, glm::vec3 color) {
  const glm::vec3 error = glm::abs(glm::vec3(pixel) - glm::min(color, 1.0F) * 255.0F);
  return int(std::lround(std::max({error.r, error.g, error.b})));
}

TEST_F(Render, TheLightPassFollowsTheFormulaWithinFittedBounds) {
  write("lit.json", R"({"version": 1, "bounds": [10, 20, 70, 60], "ambient": "#101018",
      "walls": [{"points": [[50, -100], [50, 200]]}],
      "lights": [{"position": [30, 30], "range": 35, "color": "#ffcc88", "intensity": 1.2}]})");
  for (const char* backend : backend_names) {
    // Four pixels to a unit, with 40 to spare on each side.
    const Bitmap light = render({"lit.json", "--size", "320x160", "--pass", "light", "--backend", backend});
    ASSERT_EQ(light.size, glm::ivec2(320, 160));
    int worst = 0;
    for (int y = 0; y < 160; ++y) {
      for (int x = 0; x < 320; ++x) {
        const glm::vec2 point = (glm::vec2(x, y) + 0.5F) / 4.0F + glm::vec2(0, 20);
        if (std::abs(point.x - 50) < 0.5F) continue;
        const float fade = std::max(1 - std::pow(glm::distance(point, {30, 30}) / 35, 2.0F), 0.0F);
        const Color lit = rgb(0x101018) + rgb(0xffcc88) * (point.x < 50 ? 1.2F * fade * fade : 0);
        worst = std::max(worst, difference(light.at(x, y), lit));
      }
    }
    EXPECT_LE(worst, 4) << backend;
  }
}

TEST_F(Render, ArtLiesUnderTheLightAndWallsCanBeShownOverIt) {
  const Bitmap tiles{{2, 1}, {{200, 0, 0, 255}, {0, 0, 200, 255}}};
  ASSERT_TRUE(save_png(tiles, path("tiles.png")));
  // The second row of the first column is flipped across.
  write("level.tmx", R"(<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="1">
      <tileset firstgid="1" tilewidth="2" tileheight="1" tilecount="1" columns="1">
        <image source="tiles.png" width="2" height="1"/></tileset>
      <layer name="floor" width="2" height="2"><data encoding="csv">1,1,2147483649,1</data></layer>
      <objectgroup name="walls"><object x="3.5" y="0"><polyline points="0,0 0,2"/></object></objectgroup></map>)");
  for (const char* backend : backend_names) {
    const Bitmap shown = render(
        {"level.tmx", "--size", "80x40", "--ambient", "#808080", "--show", "walls", "--backend", backend});
    EXPECT_LE(difference(shown.at(10, 10), rgb(0x640000)), 1) << backend;
    EXPECT_LE(difference(shown.at(30, 10), rgb(0x000064)), 1) << backend;
    EXPECT_LE(difference(shown.at(10, 30), rgb(0x000064)), 1) << backend;
    EXPECT_GT(shown.at(70, 10).r, 150) << backend;
  }
  // A picture that is cut off is only a warning.
  write("tiles.png", contents(path("tiles.png")).substr(0, 40));
  const Outcome outcome = sightline({"render", "level.tmx", "-o", "plain.png", "--size", "80x40"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(mentions(outcome.err, {"warning", "tiles.png"}));
}

TEST_F(Render, ALevelOpensWithItsArtAndItsWallsLit) {
  ASSERT_TRUE(save_png({{1, 1}, {{200, 200, 200, 255}}}, path("tile.png")));
  write("level.tmx", R"(<map width="7" height="1" tilewidth="1" tileheight="1">
      <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tile.png"/></tileset>
      <layer name="floor" width="7" height="1"><data encoding="csv">1,1,1,1,1,1,1</data></layer>
      <layer name="walls" width="7" height="1"><data encoding="csv">0,0,0,0,0,1,0</data></layer></map>)");
  const Bitmap shown = render({"level.tmx", "--size", "140x20"});
  EXPECT_GT(shown.at(60, 10).r, 180) << "a lamp is added";
  const Bitmap lit = render({"level.tmx", "--size", "140x20", "--lamp", "4.5,0.5"});
  EXPECT_GT(lit.at(110, 10).r, 150) << "the wall's art";
  EXPECT_NEAR(lit.at(130, 10).r, 82, 2) << "the shadow behind it";
  EXPECT_EQ(render({"level.tmx", "--size", "140x20", "--pass", "light"}).at(60, 10).r, 0x68);
}

TEST_F(Render, ANormalMapFacesTheLightOnGl) {
  // Both halves lean up the screen, so only the lower one faces a light in the middle.
  ASSERT_TRUE(save_png({{1, 1}, {{255, 255, 255, 255}}}, path("white.png")));
  ASSERT_TRUE(save_png({{1, 1}, {{128, 218, 218, 255}}}, path("normal.png")));
  write("slope.json", R"({"version": 1, "bounds": [0, 0, 40, 40],
      "lights": [{"position": [20, 20], "range": 100, "intensity": 0.5, "height": 10}],
      "art": {"shows_walls": true, "pictures": [{"image": "white.png", "normal_map": "normal.png"}],
              "layers": [{"sprites": [{"picture": 0, "across": [40, 0], "down": [0, 40]}]}]}})");
  const Bitmap slope = render({"slope.json", "--size", "40x40", "--backend", "gl"});
  EXPECT_GT(slope.at(20, 30).r, slope.at(20, 9).r + 60);
}

TEST_F(Render, TheLampIsPushedOutOfASolid) {
  write("room.json", room_scene);
  const Bitmap light = render({"room.json", "--size", "100x100", "--pass", "light", "--lamp", "4.2,5"});
  EXPECT_GT(light.at(30, 50).r, 150);
  EXPECT_EQ(light.at(50, 50).r, 0);
  EXPECT_EQ(light.at(70, 50).r, 0);
}

/// Red, green and blue of every pixel.
std::vector<double> levels_of(const Bitmap& picture) {
  std::vector<double> levels;
  for (const Pixel pixel : picture.pixels)
    levels.insert(levels.end(), {double(pixel.r), double(pixel.g), double(pixel.b)});
  return levels;
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

double covariance(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / double(a.size()) - mean_of(a) * mean_of(b);
}

/// 1 for pictures that differ only in brightness and contrast, and near 0 for unrelated ones.
double likeness(const std::vector<double>& a, const std::vector<double>& b) {
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

/// Whether it uses nothing that the sdl back end lacks altogether.
bool is_flat(const Scene& scene) {
  const WorldSummary shapes = build_world(scene).value().world.summary();
  return shapes.raised == 0 && shapes.emitting == 0 && scene.suns.empty() && scene.zones.empty() &&
         !scene.settings.sky;
}

TEST_F(Render, EveryBuiltInSceneHasTheSameLightOnCpuAndGl) {
  for (const BuiltIn& scene : built_ins()) {
    SCOPED_TRACE(scene.name);
    const auto light_on = [&](const char* backend) {
      return levels_of(render({scene.name, "--size", "160x90", "--pass", "light", "--backend", backend}));
    };
    const std::vector<double> cpu = light_on("cpu");
    std::vector<double> errors = light_on("gl");
    ASSERT_EQ(errors.size(), cpu.size());
    for (std::size_t i = 0; i < errors.size(); ++i) errors[i] = std::abs(errors[i] - cpu[i]);
    std::sort(errors.begin(), errors.end());
    EXPECT_GT(std::sqrt(covariance(cpu, cpu)), 15) << "it has light and shade";
    EXPECT_LE(mean_of(errors), 0.5);
    EXPECT_LE(errors[errors.size() * 99 / 100], 6);
  }
}

// The finished pictures differ by design: only gl has normal maps and tone mapping, and sdl has no lit walls.
TEST_F(Render, EveryBuiltInSceneLooksAlikeOnEveryBackEnd) {
  for (const BuiltIn& scene : built_ins()) {
    SCOPED_TRACE(scene.name);
    const auto picture_on = [&](const char* backend) {
      return levels_of(render({scene.name, "--size", "160x90", "--backend", backend}));
    };
    const std::vector<double> cpu = picture_on("cpu");
    EXPECT_GT(mean_of(cpu), 12);
    EXPECT_GT(std::sqrt(covariance(cpu, cpu)), 15);
    const auto expect_alike = [&](const char* backend, double least) {
      const std::vector<double> other = picture_on(backend);
      EXPECT_GT(likeness(cpu, other), least) << backend;
      EXPECT_NEAR(std::log(mean_of(other) / mean_of(cpu)), 0, std::log(1.6)) << backend;
    };
    expect_alike("gl", 0.85);
    if (is_flat(scene.build())) expect_alike("sdl", 0.75);
  }
}

TEST_F(Render, WithNoDisplayTheDemoWritesAPictureAndSaysWhere) {
  write("room.json", room_scene);
  const Outcome outcome = sightline({"room.json", "--size", "100x100"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(mentions(outcome.out, {"no display", path("sightline.png")}));
  // The scene has no lights, so this is the mouse light.
  const std::vector<Pixel> pixels = picture("sightline.png").pixels;
  EXPECT_GT(std::count_if(pixels.begin(), pixels.end(), [](Pixel pixel) { return pixel.r > 120; }), 1000);
}

}  // namespace
}  // namespace sightline::app::test
