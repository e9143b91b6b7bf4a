// Opening, reloading and saving never lose work without asking.
#include "app/demo/workspace.hpp"

#include "app/program.hpp"

namespace sightline::app::test {
namespace {

class SandboxFiles : public InFolder {
 protected:
  void add_light() { EXPECT_TRUE(workspace_.editor().press({}, {.range = 3})); }
  Question question() { return workspace_.prompt().question; }
  const Scene& scene() { return workspace_.document().scene(); }
  std::size_t lights_in(const std::string& name) {
    return load_scene(path(name)).value().scene.lights.size();
  }

  ThreadPool threads_{1};
  Workspace workspace_{Document::open({write("room.json", room_scene)}).value(), threads_};
};

TEST_F(SandboxFiles, OpeningAsksFirstAndThenGoesOn) {
  add_light();
  workspace_.open({write("corridor.map", corridor_level)});
  EXPECT_EQ(question(), Question::unsaved);
  workspace_.cancel();
  workspace_.save();
  EXPECT_EQ(workspace_.scenes_opened(), 0);

  add_light();
  workspace_.open({path("corridor.map")});
  workspace_.accept();
  EXPECT_EQ(lights_in("room.json"), 2U);
  EXPECT_EQ(workspace_.document().loaded().format, SceneFormat::moving_ai);
}

TEST_F(SandboxFiles, UnsavedWorkOutlastsACrashButNotASave) {
  std::filesystem::create_directory(path("kept"));
  const auto start = [&] {
    return Workspace(Document::open({path("room.json")}).value(), threads_, path("kept"));
  };
  {
    Workspace crashing = start();
    EXPECT_TRUE(crashing.editor().press({}, {.range = 3}));
    crashing.keep_recovery_copy();
  }
  Workspace next = start();
  next.ask_to_open();
  next.accept();
  EXPECT_EQ(next.document().scene().lights.size(), lights_in("room.json") + 1);
  next.save();
  next.prompt().path = path("found.json");
  next.accept();
  EXPECT_TRUE(next.editor().press({}, {.range = 3}));
  next.keep_recovery_copy();
  EXPECT_FALSE(std::filesystem::is_empty(path("kept")));
  next.quit();
  next.discard();
  next.keep_recovery_copy();
  EXPECT_TRUE(std::filesystem::is_empty(path("kept")));
}

TEST_F(SandboxFiles, ARecoveryCopyCanBeDiscardedButARunningWindowKeepsItsOwn) {
  std::filesystem::create_directory(path("kept"));
  const auto start = [&] {
    return Workspace(Document::open({path("room.json")}).value(), threads_, path("kept"));
  };
  const auto copies = [&] { return std::distance(std::filesystem::directory_iterator(path("kept")), {}); };
  Workspace running = start();
  EXPECT_TRUE(running.editor().press({}, {.range = 3}));
  running.keep_recovery_copy();
  Workspace other = start();
  other.ask_to_open();
  other.accept();
  other.keep_recovery_copy();
  EXPECT_EQ(copies(), 1);
  EXPECT_FALSE(other.reload_if_changed());
  other.quit();
  other.discard();
  EXPECT_EQ(copies(), 0);
  running.keep_recovery_copy();
  EXPECT_EQ(copies(), 1);
}

TEST_F(SandboxFiles, AFileThatWillNotOpenLeavesTheScene) {
  add_light();
  workspace_.open({path("lost.json")});
  workspace_.discard();
  EXPECT_TRUE(workspace_.message().error);
  EXPECT_EQ(scene().lights.size(), 1U);
}

TEST_F(SandboxFiles, ALevelIsNeverSavedOverAndAFailedSaveDoesNotQuit) {
  workspace_.open({write("corridor.map", corridor_level)});
  add_light();
  workspace_.quit();
  workspace_.accept();
  ASSERT_EQ(question(), Question::save_as);
  workspace_.prompt().path = path("corridor.map");
  workspace_.accept();
  workspace_.accept();
  EXPECT_TRUE(workspace_.message().error);
  EXPECT_FALSE(workspace_.finished());
  EXPECT_EQ(contents(path("corridor.map")), corridor_level);
}

TEST_F(SandboxFiles, AsksBeforeReplacingAnotherFile) {
  write("other.json", room_scene);
  add_light();
  workspace_.ask_to_save_as();
  workspace_.prompt().path = path("other.json");
  workspace_.accept();
  EXPECT_EQ(question(), Question::overwrite);
  EXPECT_EQ(lights_in("other.json"), 0U);
  workspace_.accept();
  EXPECT_EQ(lights_in("other.json"), 1U);
  EXPECT_FALSE(workspace_.reload_if_changed());
}

TEST_F(SandboxFiles, AChangeOnDiskAsksOnlyIfItWouldReplaceWork) {
  add_light();
  write("room.json", "{");
  EXPECT_TRUE(workspace_.reload_if_changed());
  EXPECT_EQ(question(), Question::none);
  EXPECT_TRUE(workspace_.message().error);

  write("room.json", R"({"version": 1})");
  EXPECT_TRUE(workspace_.reload_if_changed());
  EXPECT_EQ(question(), Question::unsaved);
  EXPECT_EQ(scene().walls.size(), 2U);
  workspace_.discard();
  EXPECT_EQ(scene(), Scene());
}

TEST_F(SandboxFiles, SurvivesItsFileGoingAwayForAWhile) {
  std::filesystem::remove(path("room.json"));
  EXPECT_TRUE(workspace_.reload_if_changed());
  EXPECT_EQ(scene().walls.size(), 2U);
  write("room.json", R"({"version": 1})");
  EXPECT_TRUE(workspace_.reload_if_changed());
  EXPECT_TRUE(scene().walls.empty());
}

}  // namespace
}  // namespace sightline::app::test
