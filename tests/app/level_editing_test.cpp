// The sandbox on a level: choosing its walls, adding to it, and following it as it is edited elsewhere.
#include "app/demo/workspace.hpp"
#include "app/document/level_edits.hpp"
#include "app/program.hpp"

namespace sightline::app::test {
namespace {

/// Four cells of 16 by two. No name in it says what is a wall.
std::string garden_level(const std::string& first_row, const std::string& layer = "alpha") {
  return R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
      <layer name=")" +
         layer + R"(" width="4" height="2"><data encoding="csv">)" + first_row + R"(,0,0,0,0</data></layer>
      <objectgroup name="beta"><object x="50" y="18" width="4" height="4"/><object x="58" y="18" width="4" height="4"/></objectgroup>
      <objectgroup name="lights"><object type="light" x="8" y="24"><point/></object></objectgroup></map>)";
}

class LevelEditing : public InFolder {
 protected:
  LevelEditing() { workspace_.open({write("garden.tmx", garden_level("1,0,0,0"))}); }

  Document& document() { return workspace_.document(); }
  const Scene& scene() { return document().scene(); }
  bool solid(glm::vec2 point) { return bool(document().world().solid_at(point)); }
  void edit(const std::function<void(Scene&)>& change) {
    EXPECT_TRUE(workspace_.check(document().edit(change)));
    document().end_step();
  }
  void tick(const std::string& name, bool chosen = true) {
    edit([&](Scene& edited) { choose_walls(edited.level->walls, name, chosen); });
  }
  void click(Tool tool, glm::vec2 point) {
    EXPECT_TRUE(workspace_.check(workspace_.editor().press({point, tool}, {.position = point, .range = 9})));
    EXPECT_TRUE(workspace_.editor().release({point, tool}));
  }
  void save(bool refer = true) {
    workspace_.ask_to_save_as();
    workspace_.prompt().refer = refer;
    workspace_.accept();
    EXPECT_FALSE(document().unsaved());
  }
  /// The file is a new size each time, so the change is seen however coarse the clock is.
  void edit_elsewhere(const std::string& level) {
    write("garden.tmx", level + std::string(++edits_, ' '));
    EXPECT_TRUE(workspace_.reload_if_changed());
    EXPECT_EQ(workspace_.prompt().question, Question::none);
  }
  Scene saved() { return load_scene(path("garden.scene.json")).value().scene; }

  ThreadPool threads_{1};
  Workspace workspace_{Document::open({write("room.json", room_scene)}).value(), threads_};
  std::size_t edits_ = 0;
};

TEST_F(LevelEditing, ALevelWithNoWallsFoundOpensAndTheyAreTicked) {
  ASSERT_EQ(document().loaded().format, SceneFormat::tiled);
  EXPECT_TRUE(scene().walls.empty());
  EXPECT_TRUE(mentions(workspace_.message().text, {"no walls"}));
  tick("alpha");
  tick("beta");
  EXPECT_TRUE(solid({8, 8}) && solid({52, 20}));
  tick("alpha", false);
  EXPECT_TRUE(!solid({8, 8}) && solid({52, 20}));
  EXPECT_TRUE(document().undo());
  EXPECT_TRUE(solid({8, 8}));
  save();
  EXPECT_EQ(saved().walls, scene().walls);
  EXPECT_EQ(contents(path("garden.scene.json")).find("points"), std::string::npos);
}

TEST_F(LevelEditing, TheLevelIsFollowedAndUnsavedWorkStays) {
  tick("alpha");
  save();
  click(Tool::light, {30, 20});
  edit_elsewhere(garden_level("0,1,0,0"));
  EXPECT_TRUE(!solid({8, 8}) && solid({24, 8}));
  EXPECT_EQ(scene().lights.size(), 2U);
  EXPECT_TRUE(document().undo());
  EXPECT_EQ(scene().lights.size(), 1U);
  EXPECT_TRUE(solid({24, 8})) << "undo does not bring back the old level";

  edit_elsewhere(garden_level("0,0,1,0", "gamma"));
  EXPECT_TRUE(workspace_.message().error);
  EXPECT_TRUE(mentions(workspace_.message().text, {"garden.tmx", "alpha"}));
  EXPECT_TRUE(solid({24, 8})) << "the last good walls stay";
}

TEST_F(LevelEditing, ALevelThatHasMovedCanBeFoundAgain) {
  tick("alpha");
  click(Tool::light, {30, 20});
  save();
  std::filesystem::rename(path("garden.tmx"), path("moved.tmx"));
  workspace_.open({path("garden.scene.json")});
  EXPECT_TRUE(mentions(workspace_.message().text, {"garden.tmx", "No such file"}));
  EXPECT_EQ(scene().lights.size(), 1U);
  edit([&](Scene& edited) { edited.level->file = path("moved.tmx"); });
  workspace_.save();
  EXPECT_EQ(saved().lights.size(), 2U);
  EXPECT_EQ(saved().walls.size(), 1U);
}

TEST_F(LevelEditing, HeightsAreKeptByNameAndGivenAllAtOnce) {
  tick("alpha");
  tick("beta");
  edit([](Scene& edited) { edited.walls.back().top = 5; });
  edit([](Scene& edited) { edited.walls.push_back({.points = {{0, 0}, {1, 1}}}); });
  edit([](Scene& edited) { give_top(edited, 20); });
  save();
  std::vector<float> tops;
  for (const SceneWall& wall : saved().walls) tops.push_back(wall.top);
  EXPECT_EQ(tops, (std::vector<float>{20, 5, 5, 20}));
  EXPECT_EQ(saved(), scene());
  EXPECT_EQ(document().world().summary().endless, 0U);
}

TEST_F(LevelEditing, PaintingAddsToTheLevelAndErasingCopiesIt) {
  tick("alpha");
  click(Tool::tile, {40, 24});
  EXPECT_TRUE(scene().level && solid({33, 17}) && !solid({31, 17}));
  click(Tool::tile, {8, 8});
  EXPECT_TRUE(!scene().level && !solid({8, 8}));
  EXPECT_TRUE(mentions(workspace_.message().text, {"copy of the level"}));
  EXPECT_TRUE(document().undo());
  EXPECT_TRUE(scene().level && solid({8, 8}));
}

TEST_F(LevelEditing, ACopyKeepsItsOwnArtThoughTheLevelChangesBeforeARedo) {
  ASSERT_TRUE(save_png({{16, 16}, std::vector<Pixel>(256, {9, 9, 9, 255})}, path("tile.png")));
  const auto with_art = [](std::string level) {
    return level.replace(level.find("/>"), 2,
                         R"(><image source="tile.png" width="16" height="16"/></tileset>)");
  };
  tick("alpha");
  edit_elsewhere(with_art(garden_level("1,0,0,0")));
  click(Tool::tile, {8, 8});
  const Scene copy = scene();
  EXPECT_TRUE(document().undo());
  edit_elsewhere(with_art(garden_level("1,1,1,0")));
  EXPECT_NE(scene().art, copy.art);
  EXPECT_TRUE(document().redo());
  EXPECT_EQ(scene(), copy);
}

TEST_F(LevelEditing, AnUndoAfterSavingACopyFollowsTheLevelAgain) {
  tick("alpha");
  click(Tool::tile, {8, 8});
  save();
  EXPECT_TRUE(workspace_.check(document().undo()));
  edit_elsewhere(garden_level("1,1,0,0"));
  EXPECT_TRUE(solid({24, 8}));
}

TEST_F(LevelEditing, ALevelThatIsMissingIsNotCopiedAndAHalfDrawnWallIsSaved) {
  tick("alpha");
  for (const float x : {5.0F, 30.0F}) click(Tool::wall, {x, 30});
  save();
  EXPECT_EQ(saved().walls.size(), 2U);
  std::filesystem::remove(path("garden.tmx"));
  workspace_.open({path("garden.scene.json")});
  EXPECT_FALSE(document().save_as(path("garden.scene.json"), true));
  EXPECT_TRUE(mentions(contents(path("garden.scene.json")), {"garden.tmx"}));
}

TEST_F(LevelEditing, AnEditedLightOfTheLevelIsSaved) {
  tick("alpha");
  edit([](Scene& edited) { edited.lights[0].light.range = 77; });
  save();
  ASSERT_EQ(saved().lights.size(), 1U);
  EXPECT_EQ(saved().lights[0].light.range, 77);
  EXPECT_TRUE(saved().level);
}

TEST_F(LevelEditing, ACopyNeedsNoLevel) {
  tick("alpha");
  save(false);
  std::filesystem::remove(path("garden.tmx"));
  EXPECT_FALSE(workspace_.reload_if_changed());
  EXPECT_EQ(saved().walls.size(), 1U);
  EXPECT_TRUE(mentions(contents(path("garden.scene.json")), {"\"version\": 1"}));
}

TEST_F(LevelEditing, ConvertRefersOnRequest) {
  ASSERT_EQ(sightline({"convert", "garden.tmx", "--walls", "alpha", "--top", "12", "--refer", "-o", "a.json"})
                .status,
            0);
  write("garden.tmx", garden_level("0,1,0,0"));
  ASSERT_EQ(sightline({"convert", "a.json", "-o", "b.json"}).status, 0);
  const Scene copy = load_scene(path("b.json")).value().scene;
  EXPECT_FALSE(copy.level);
  EXPECT_EQ(copy.walls.at(0).top, 12);
  EXPECT_TRUE(build_world(copy).value().world.solid_at({24, 8}));
  EXPECT_EQ(sightline({"convert", "room.json", "--refer", "-o", "c.json"}).status, 1);
}

}  // namespace
}  // namespace sightline::app::test
