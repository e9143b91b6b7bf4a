// `light`, `time`, and heights on the command line, through the real program.
#include <nlohmann/json.hpp>

#include "app/program.hpp"
#include "sightline/scene.hpp"

namespace sightline::app::test {
namespace {

class LightCommand : public InFolder {
 protected:
  /// A lamp 20 up with no falloff, and a fence 10 high whose shadow reaches from x = 10 to 20.
  LightCommand() {
    write("fence.json", R"({"version": 2, "bounds": [-20, -20, 40, 20], "ambient": [0.25, 0.25, 0.25],
        "walls": [{"points": [[10, -50], [10, 50]], "top": 10}],
        "lights": [{"position": [0, 0], "range": 99, "height": 20, "falloff": "none", "color": [2, 1, 0]}]})");
  }

  void expect_failure(int status, const Words& arguments, const Words& said) {
    const Outcome outcome = sightline(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(mentions(outcome.err, said));
  }
};

TEST_F(LightCommand, PrintsALineAPointUnclamped) {
  const Outcome outcome = sightline({"light", "fence.json", "--at", "-5,0.5", "15,0", "--at", "5,0,3"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.out,
            "{\"at\":[-5,0.5],\"light\":[2.25,1.25,0.25]}\n"
            "{\"at\":[15,0],\"light\":[0.25,0.25,0.25]}\n"
            "{\"at\":[5,0,3],\"light\":[2.25,1.25,0.25]}\n");
  for (const char* text :
       {"-5,0.5\n15,0\n5,0,3", "\xEF\xBB\xBFX;Y;Z\r\n-5;0.5;\r\n15;0;\r\n\"5\";\"0\";\"3\"\r\n",
        "-5\t0.5\n15 0\n5 0  3\n"})
    EXPECT_EQ(sightline({"light", "fence.json", "--points", write("points.csv", text)}).out, outcome.out)
        << text;
}

TEST_F(LightCommand, BehindTheFenceTheLegsAreDarkAndTheHeadIsLit) {
  // At x = 15 the shadow is 5 high.
  EXPECT_EQ(sightline({"light", "fence.json", "--at", "15,0,4.9", "21,0", "15,0,5.1"}).out,
            "{\"at\":[15,0,4.9],\"light\":[0.25,0.25,0.25]}\n"
            "{\"at\":[21,0],\"light\":[2.25,1.25,0.25]}\n"
            "{\"at\":[15,0,5.1],\"light\":[2.25,1.25,0.25]}\n");
}

TEST_F(LightCommand, RenderDrawsSunsZonesAndTextures) {
  ASSERT_TRUE(save_png({{2, 1}, {{0, 0, 0, 255}, {255, 255, 255, 255}}}, path("half.png")));
  write("day.json", R"({"version": 2, "bounds": [0, 0, 100, 40],
      "suns": [{"elevation": 45, "color": "#800000"}], "walls": [{"points": [[10, -9], [10, 49]], "top": 10}],
      "zones": [{"points": [[30, 0], [40, 0], [40, 40], [30, 40]], "ambient": "#004000"}],
      "lights": [{"position": [80, 20], "range": 16, "color": "#0000c0", "falloff": "none", "texture": "half.png"}]})");
  const Bitmap light = render({"day.json", "--size", "100x40", "--pass", "light"});
  EXPECT_EQ(light.at(5, 20), Pixel(128, 0, 0, 255));
  EXPECT_EQ(light.at(15, 20), Pixel(0, 0, 0, 255));
  EXPECT_EQ(light.at(25, 20), Pixel(128, 0, 0, 255));
  EXPECT_EQ(light.at(35, 20), Pixel(128, 64, 0, 255));
  EXPECT_EQ(light.at(69, 20), Pixel(128, 0, 0, 255));
  EXPECT_EQ(light.at(90, 20), Pixel(128, 0, 192, 255));
}

TEST_F(LightCommand, PrintsAndRendersTheAirForAReceiver) {
  write("dust.json", R"({"version": 3, "bounds": [0, 0, 8, 8], "haze": [0.5, 0.5, 0.5], "suns": [
      {"elevation": 90, "color": [0.8, 0, 0]}, {"elevation": 90, "color": [0, 1, 0], "receivers": 2}]})");
  EXPECT_EQ(sightline({"light", "dust.json", "--at", "1,1", "1,1,2"}).out,
            "{\"at\":[1,1],\"light\":[0.8,0,0],\"air\":[0.4,0,0]}\n{\"at\":[1,1,2],\"light\":[0.8,0,0]}\n");
  EXPECT_EQ(sightline({"light", "dust.json", "--at", "1,1,2", "--receiver", "2"}).out,
            "{\"at\":[1,1,2],\"light\":[0.8,1,0]}\n");
  EXPECT_EQ(render({"dust.json", "--size", "8x8", "--pass", "air"}).at(4, 4), Pixel(102, 0, 0, 255));
  EXPECT_EQ(render({"dust.json", "--size", "8x8", "--pass", "light"}).at(4, 4), Pixel(204, 0, 0, 255));
  expect_failure(2, {"light", "dust.json", "--at", "1,1", "--receiver", "-1"}, {"--receiver"});
}

TEST_F(LightCommand, AnUnsquashedLevelLooksTheSameButItsPoolsAreEllipses) {
  write("iso.tmx", R"(<map orientation="isometric" width="4" height="4" tilewidth="32" tileheight="16">
      <objectgroup name="Walls"><object x="0" y="0" width="16" height="16"/></objectgroup>
      <objectgroup name="Lights"><object type="light" x="32" y="32"><point/><properties><property name="range" value="32"/>
      <property name="falloff" value="none"/></properties></object></objectgroup></map>)");
  const Words plain{"iso.tmx", "--size", "128x64", "--ambient", "#000000", "--pass", "light"};
  Words stretched = plain;
  stretched.emplace_back("--unsquash");
  const Bitmap round = render(plain);
  const Bitmap ellipse = render(stretched);
  for (const glm::ivec2 pixel : {glm::ivec2(92, 32), {64, 46}})
    EXPECT_GT(ellipse.at(pixel.x, pixel.y).r, 100);
  EXPECT_GT(round.at(64, 50).r, 100);
  EXPECT_EQ(ellipse.at(64, 50).r, 0);
  EXPECT_EQ(load_scene(path("iso.tmx")).value().scene.view, SceneView());
  ASSERT_EQ(sightline({"convert", "iso.tmx", "--unsquash", "--refer", "-o", "iso.json"}).status, 0);
  stretched.pop_back();
  stretched[0] = "iso.json";
  EXPECT_EQ(render(stretched).pixels, ellipse.pixels);
}

TEST_F(LightCommand, RefusesBadPointsHeightsAndTextures) {
  expect_failure(2, {"light", "fence.json"}, {"--at or --points"});
  expect_failure(2, {"light", "fence.json", "--at", "1,2,3,4"}, {"X,Y,Z"});
  expect_failure(1, {"light", "fence.json", "--at", "1,1", "1,2,-3"}, {"--at 1,2,-3", "from 0"});
  expect_failure(1, {"light", "fence.json", "--points", write("p.txt", "1,1\n1,2,nan\n")}, {"p.txt: line 2"});
  expect_failure(1, {"query", "fence.json", "--at", "1,1", "--height", "-1"}, {"--height", "-1"});
  expect_failure(1, {"check", "fence.json", "--top", "nan"}, {"--top"});

  write("cookie.json",
        R"({"version": 2, "lights": [{"position": [0, 0], "range": 9, "texture": "cookie.png"}]})");
  expect_failure(1, {"light", "cookie.json", "--at", "1,1"},
                 {"cookie.json", "lights[0].texture", "cookie.png"});
  ASSERT_TRUE(save_png({{1, 1}, {{255, 0, 0, 255}}}, path("cookie.png")));
  EXPECT_EQ(sightline({"light", "cookie.json", "--at", "1,1"}).status, 0);
  write("cookie.png", contents(path("cookie.png")).substr(0, 40));
  expect_failure(1, {"render", "cookie.json", "-o", "a.png"},
                 {"cookie.json", "lights[0].texture", "cookie.png"});
}

TEST_F(LightCommand, AnEyeAboveTheFenceSeesOverIt) {
  const auto area_at = [&](const char* height) {
    const Outcome outcome =
        sightline({"query", "fence.json", "--at", "10.001,0", "--range", "10", "--height", height});
    return nlohmann::json::parse(outcome.out).at("area").get<double>();
  };
  EXPECT_NEAR(area_at("9.5"), 157, 1);
  EXPECT_NEAR(area_at("10"), 314, 1);
}

TEST_F(LightCommand, TimePrintsTwoFigures) {
  for (const Words& more : {Words{}, Words{"--still"}}) {
    Words arguments{"time", "fence.json", "--size", "64x32"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const nlohmann::json printed = nlohmann::json::parse(sightline(arguments).out);
    EXPECT_EQ(printed.size(), 2U);
    EXPECT_TRUE(printed.at("first_ms").is_number());
    EXPECT_TRUE(printed.at("median_ms").is_number());
  }
}

TEST_F(LightCommand, ABuiltInSceneKeepsItsArtWhenSaved) {
  ASSERT_EQ(sightline({"convert", "demo:cavern", "-o", "cavern.json"}).status, 0);
  EXPECT_EQ(render({"cavern.json", "--size", "160x90"}).pixels,
            render({"demo:cavern", "--size", "160x90"}).pixels);
  write("other.json", R"({"version": 2, "art": {"built_in": "my game"}})");
  EXPECT_TRUE(mentions(sightline({"check", "other.json"}).err, {"warning", "art.built_in", "my game"}));
}

}  // namespace
}  // namespace sightline::app::test
