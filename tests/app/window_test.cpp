// The real window, driven as a person would. Each step waits for what it expects to see.
#include "app/screen.hpp"
#include "sightline/scene.hpp"

namespace sightline::app::test {
namespace {

/// In a window of 800 by 500, the panel and the keys leave the scene a pixel to a unit.
std::string yard_scene(const std::string& walls) {
  return R"({"version": 1, "bounds": [0, 0, 520, 436], "walls": [)" + walls + "]}";
}
constexpr const char* yard_divider = R"({"points": [[260, -2000], [260, 2000]]})";

class DemoWindow : public InFolder {
 protected:
  void start(const std::string& scene, const Words& options = {}) {
    ASSERT_NE(screen_.name(), "");
    Words command{SIGHTLINE_PROGRAM, "--size", "800x500"};
    if (!scene.empty()) command.push_back(scene);
    command.insert(command.end(), options.begin(), options.end());
    demo_.emplace(command, folder_, screen_.name());
    ASSERT_TRUE(titled(" - Sightline ("));
    screen_.xdotool("windowfocus W");
  }

  ::testing::AssertionResult sees(const std::function<bool()>& condition) {
    if (eventually([&] { return condition() || demo_->status(); }) && !demo_->status()) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << "the title is \"" << screen_.title() << "\"; it said: " << demo_->err();
  }
  ::testing::AssertionResult titled(const std::string& part) {
    return sees([&] { return screen_.title().find(part) != std::string::npos; });
  }
  ::testing::AssertionResult saved() {
    return sees([&] { return !screen_.title().starts_with('*'); });
  }
  ::testing::AssertionResult says(const std::string& part) {
    return sees([&] { return demo_->err().find(part) != std::string::npos; });
  }
  /// Both hold at once, at places in the scene.
  ::testing::AssertionResult shows(const std::vector<glm::ivec2>& lit, const std::vector<glm::ivec2>& dark) {
    return sees([&] {
      return std::all_of(lit.begin(), lit.end(),
                         [&](glm::ivec2 at) { return screen_.red_at(pixel(at)) > 90; }) &&
             std::all_of(dark.begin(), dark.end(),
                         [&](glm::ivec2 at) { return screen_.red_at(pixel(at)) == 0; });
    });
  }
  ::testing::AssertionResult exits() {
    if (eventually([&] { return demo_->status().has_value(); }) && demo_->status() == 0) {
      return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "status " << demo_->status().value_or(-1) << ": " << demo_->err();
  }

  glm::ivec2 pixel(glm::ivec2 at) const { return at * zoom_ + glm::ivec2(280, 0); }
  void move(glm::ivec2 at) { screen_.move(pixel(at)); }
  void drag(glm::ivec2 from, glm::ivec2 to, const std::string& button = "1") {
    move(from);
    screen_.xdotool("mousedown " + button);
    move(to);
    screen_.xdotool("mouseup " + button);
  }
  void key(const std::string& keys) { screen_.xdotool("key " + keys); }
  Scene on_disk(const std::string& name) { return load_scene(path(name)).value().scene; }

  TestScreen screen_{folder_};
  std::optional<Process> demo_;
  int zoom_ = 1;
};

TEST_F(DemoWindow, TheLightFollowsTheMouseAndStaysWhereClicked) {
  ASSERT_NO_FATAL_FAILURE(start(write("yard.json", yard_scene(yard_divider))));
  move({200, 150});
  ASSERT_TRUE(shows({{240, 100}}, {{280, 100}}));
  move({320, 150});
  ASSERT_TRUE(shows({{280, 100}}, {{240, 100}}));

  screen_.xdotool("click 1");
  move({200, 150});
  ASSERT_TRUE(shows({{240, 100}, {280, 100}}, {}));
  key("l");
  ASSERT_TRUE(shows({{280, 100}}, {{240, 100}}));

  screen_.xdotool("windowmove W 0 0 windowsize W 1320 936");
  zoom_ = 2;
  ASSERT_TRUE(shows({{265, 100}, {400, 280}}, {{255, 100}}));

  // Closing asks about the new light. Escape stays, and D discards it.
  const auto dimmed = [&] { return screen_.red_at(pixel({320, 120})) < 150; };
  ASSERT_FALSE(dimmed());
  screen_.close_window();
  ASSERT_TRUE(sees(dimmed));
  key("Escape");
  ASSERT_TRUE(sees([&] { return !dimmed(); }));
  key("ctrl+q d");
  ASSERT_TRUE(exits());
  EXPECT_TRUE(on_disk("yard.json").lights.empty());
}

TEST_F(DemoWindow, DrawsAWallUndoesRedoesSavesAndReloads) {
  ASSERT_NO_FATAL_FAILURE(start(write("yard.json", yard_scene(""))));
  key("2");
  drag({259, 34}, {253, 285});
  move({200, 150});
  ASSERT_TRUE(shows({{240, 100}}, {{290, 150}}));
  ASSERT_TRUE(titled("*yard.json"));

  key("ctrl+z");
  ASSERT_TRUE(shows({{290, 150}}, {}));
  ASSERT_TRUE(saved());
  key("ctrl+y");
  ASSERT_TRUE(shows({{240, 100}}, {{290, 150}}));
  key("ctrl+s");
  ASSERT_TRUE(says("saved"));
  const std::string with_wall = contents(path("yard.json"));
  ASSERT_EQ(on_disk("yard.json").walls.size(), 1U);
  EXPECT_EQ(on_disk("yard.json").walls[0].points, (std::vector<glm::vec2>{{256, 32}, {256, 288}}));

  write("yard.json", yard_scene(""));
  ASSERT_TRUE(shows({{290, 150}}, {}));
  write("yard.json", with_wall);
  ASSERT_TRUE(shows({{240, 100}}, {{290, 150}}));
  write("yard.json", R"({"version": 1, "walls": [{"points": 7}]})");
  ASSERT_TRUE(says("walls[0].points"));
  move({320, 150});
  ASSERT_TRUE(shows({{290, 100}}, {{220, 150}}));
  screen_.close_window();
  EXPECT_TRUE(exits());
}

TEST_F(DemoWindow, SwitchesBackEndsPansZoomsAndTakesScreenshots) {
  ASSERT_NO_FATAL_FAILURE(start(write("yard.json", yard_scene(yard_divider)), {"--backend", "sdl"}));
  for (const std::string backend : {"sdl", "cpu", "gl"}) {
    SCOPED_TRACE(backend);
    if (backend != "sdl") key("b");
    ASSERT_TRUE(titled("(" + backend + ")"));
    screen_.xdotool("windowfocus W");
    move({320, 150});
    ASSERT_TRUE(shows({{280, 100}}, {{240, 100}}));
    move({200, 150});
    ASSERT_TRUE(shows({{240, 100}}, {{280, 100}}));
  }
  drag({100, 150}, {200, 150}, "3");
  ASSERT_TRUE(shows({{300, 150}}, {{370, 150}}));
  screen_.xdotool("click 5 click 5 click 5");
  ASSERT_TRUE(shows({{240, 150}}, {{300, 150}}));

  key("p");
  ASSERT_TRUE(says("sightline-1.png"));
  const Bitmap shot = picture("sightline-1.png");
  ASSERT_EQ(shot.size, glm::ivec2(800, 500));
  EXPECT_TRUE(sees([&] { return shot.at(520, 150).r == screen_.red_at({520, 150}); }));
  key("Escape");
  EXPECT_TRUE(exits());
}

TEST_F(DemoWindow, AKeyTurnsBounceOffAndOn) {
  // The spot light shines on the far wall, so only its bounce reaches the floor behind it.
  ASSERT_NO_FATAL_FAILURE(
      start(write("yard.json", R"({"version": 2, "bounds": [0, 0, 520, 436], "bounce": 0.9,
      "walls": [{"points": [[300, 0], [300, 400]]}],
      "lights": [{"position": [260, 150], "range": 200, "intensity": 20, "cone": 120}]})")));
  key("l");
  ASSERT_TRUE(shows({{235, 140}}, {{340, 140}}));
  key("o");
  ASSERT_TRUE(shows({{285, 150}}, {{235, 140}}));
  key("o");
  ASSERT_TRUE(shows({{235, 140}}, {}));
  EXPECT_FALSE(screen_.title().starts_with('*'));
}

TEST_F(DemoWindow, ALevelWithNoWallsFoundOpensWithAPicker) {
  // The middle one of three columns is filled, and nothing says that it is a wall.
  ASSERT_NO_FATAL_FAILURE(start(write(
      "plain.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="100" tileheight="250">
      <tileset firstgid="1" tilewidth="100" tileheight="250" tilecount="1" columns="1"/>
      <layer name="alpha" width="3" height="1"><data encoding="csv">0,1,0</data></layer></map>)")));
  // The plain floor's red is about 90 under a level's ambient alone.
  const auto lit_beyond = [&] { return screen_.red_at(pixel({350, 200})) > 106; };
  move({165, 200});
  ASSERT_TRUE(sees(lit_beyond));
  screen_.move({20, 108});
  screen_.xdotool("click 1");
  ASSERT_TRUE(titled("*plain.tmx"));
  move({165, 200});
  ASSERT_TRUE(sees([&] { return !lit_beyond(); }));
  key("ctrl+s Return");
  ASSERT_TRUE(titled("plain.scene.json"));
  EXPECT_EQ(on_disk("plain.scene.json").walls.size(), 1U);
}

TEST_F(DemoWindow, OpensADroppedLevelAndSavesItUnderANewName) {
  ASSERT_NO_FATAL_FAILURE(start(""));
  ASSERT_TRUE(titled("demo:village"));
  screen_.drop(write("corridor.map", corridor_level));
  ASSERT_TRUE(titled("corridor.map"));
  move({260, 218});
  ASSERT_TRUE(shows({{300, 240}}, {}));
  screen_.xdotool("click 1 key ctrl+s Return");
  ASSERT_TRUE(titled("corridor.scene.json"));
  EXPECT_EQ(on_disk("corridor.scene.json").lights.size(), 1U);
  EXPECT_EQ(contents(path("corridor.map")), corridor_level);
  key("ctrl+q");
  EXPECT_TRUE(exits());
}

}  // namespace
}  // namespace sightline::app::test
