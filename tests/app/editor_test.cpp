// The sandbox's tools and its undo, with no window.
#include "app/demo/editor.hpp"

#include <random>

#include "app/program.hpp"
#include "app/scenes/built_in.hpp"

namespace sightline::app::test {
namespace {

class Editing : public InFolder {
 protected:
  static Pointer at(glm::vec2 point, Tool tool, float snap = 1) { return {point, tool, 0.3F, snap}; }

  void drag(Tool tool, glm::vec2 from, glm::vec2 to, float snap = 1) {
    EXPECT_TRUE(editor_.press(at(from, tool, snap), {.position = from, .range = 5}));
    EXPECT_TRUE(editor_.move(at((from + to) / 2.0F, tool, snap)));
    EXPECT_TRUE(editor_.move(at(to, tool, snap)));
    EXPECT_TRUE(editor_.release(at(to, tool, snap)));
  }
  void click(Tool tool, glm::vec2 point) { drag(tool, point, point); }
  const Scene& scene() const { return document_.scene(); }

  Document document_ = Document::open({write("room.json", room_scene)}).value();
  Editor editor_{document_};
};

TEST_F(Editing, ClicksDrawALineABlockOrARoom) {
  for (const glm::vec2 corner : {glm::vec2{1.1F, 0.9F}, {3.2F, 1}, {3, 3.1F}}) click(Tool::wall, corner);
  EXPECT_TRUE(editor_.finish_wall());
  EXPECT_EQ(scene().walls.back(), (SceneWall{.points = {{1, 1}, {3, 1}, {3, 3}}}));
  for (const glm::vec2 corner : {glm::vec2{7, 7}, {9, 7}, {9, 9}, {7.1F, 7}}) click(Tool::block, corner);
  EXPECT_FALSE(editor_.drawing());
  EXPECT_TRUE(document_.world().solid_at({8.5F, 7.5F}));
  for (const glm::vec2 corner : {glm::vec2{1, 7}, {3, 7}, {3, 9}, {1.1F, 7}}) click(Tool::wall, corner);
  EXPECT_EQ(scene().walls.back().kind, WallKind::loop);
  for (const glm::vec2 corner : {glm::vec2{7, 1}, {9, 1}}) click(Tool::wall, corner);
  EXPECT_TRUE(editor_.put_down());
  EXPECT_FALSE(document_.world().line_of_sight({8, 0.5F}, {8, 2}));
}

TEST_F(Editing, ErasingTakesOnlyASideOrATileUnderThePointer) {
  const std::vector<glm::vec2> square{{20, 0}, {24, 0}, {24, 4}, {20, 4}};
  document_
      .edit([&](Scene& edited) {
        edited.walls = {{.kind = WallKind::loop, .points = square},
                        {.kind = WallKind::grid, .size = {3, 1}, .tiles = {1, 1, 1}},
                        {.kind = WallKind::solid,
                         .points = square,
                         .holes = {{{21, 1}, {22, 1}, {22, 2}}},
                         .position = {0, 10}}};
      })
      .value();
  drag(Tool::select, {23, 13}, {23, 15});
  EXPECT_TRUE(editor_.erase(at({24.1F, 2}, Tool::select)));
  EXPECT_EQ(scene().walls[0], (SceneWall{.points = {{24, 4}, {20, 4}, {20, 0}, {24, 0}}}));
  EXPECT_TRUE(editor_.erase(at({1.5F, 1.1F}, Tool::select)));
  EXPECT_EQ(scene().walls[1].tiles, (std::vector<std::uint8_t>{1, 0, 1}));
  for (const std::size_t left : {3, 2}) {
    EXPECT_TRUE(editor_.erase(at({23, 15}, Tool::select)));
    EXPECT_EQ(scene().walls.size(), left);
  }
  EXPECT_TRUE(editor_.erase(at({20, 2}, Tool::select)));
  EXPECT_EQ(scene().walls.size(), 3U);
}

TEST_F(Editing, ErasingOverASelectedGridTakesOneTile) {
  drag(Tool::tile, {1.5F, 1.5F}, {3.5F, 1.5F});
  click(Tool::select, {1.5F, 1.5F});
  EXPECT_TRUE(editor_.erase(at({1.5F, 1.5F}, Tool::select)));
  EXPECT_FALSE(document_.world().solid_at({1.5F, 1.5F}));
  EXPECT_TRUE(document_.world().solid_at({2.5F, 1.5F}));
}

TEST_F(Editing, UndoTakesOneCornerOfAHalfDrawnWallAndRedoTakesNone) {
  for (const glm::vec2 corner : {glm::vec2{1, 1}, {3, 1}, {3, 3}}) click(Tool::wall, corner);
  EXPECT_TRUE(editor_.undo());
  EXPECT_TRUE(editor_.redo());
  EXPECT_TRUE(editor_.finish_wall());
  EXPECT_EQ(scene().walls.back().points, (std::vector<glm::vec2>{{1, 1}, {3, 1}}));
}

TEST_F(Editing, SnapsToCornersBeforeSquares) {
  drag(Tool::wall, {1.4F, 1.4F}, {1.4F, 2.6F}, 0);
  drag(Tool::wall, {1.3F, 2.7F}, {2.9F, 2.9F});
  EXPECT_EQ(scene().walls.back().points, (std::vector<glm::vec2>{{1.4F, 2.6F}, {3, 3}}));
}

TEST_F(Editing, ThePathToolGoesRoundWhatIsDrawnAndEditsNothing) {
  drag(Tool::path, {1, 1}, {1.5F, 1});
  EXPECT_FALSE(document_.can_undo());
  EXPECT_EQ(editor_.path_tool().find(document_, {9, 1}).length, 8);
  document_.edit([](Scene& edited) { edited.walls.push_back({.points = {{3, 0}, {3, 2}}}); }).value();
  EXPECT_GT(editor_.path_tool().find(document_, {9, 1}).length, 8.6);
  EXPECT_NEAR(editor_.path_tool().find(document_, {20, 1}).points.back().x, 9.5, 0.01);
  EXPECT_TRUE(editor_.cancel());
  EXPECT_TRUE(editor_.path_tool().find(document_, {9, 1}).points.empty());
}

TEST_F(Editing, ADragIsOneStep) {
  const Scene before = scene();
  drag(Tool::select, {5, 5}, {7.1F, 6.9F});
  EXPECT_EQ(scene().walls[1].position, glm::vec2(2, 2));
  EXPECT_TRUE(document_.world().line_of_sight({1, 5}, {9, 5}));
  editor_.undo();
  EXPECT_EQ(scene(), before);
  EXPECT_FALSE(document_.unsaved());
  EXPECT_FALSE(document_.world().line_of_sight({1, 5}, {9, 5}));
}

TEST_F(Editing, MovesACornerAndMovesAndDeletesALight) {
  drag(Tool::select, {6.05F, 6}, {8, 9});
  EXPECT_EQ(scene().walls[1].points[2], glm::vec2(8, 9));
  click(Tool::light, {2, 2});
  drag(Tool::select, {2.1F, 2}, {3, 1});
  EXPECT_EQ(scene().lights.at(0).light.position, glm::vec2(3, 1));
  EXPECT_TRUE(editor_.erase_selected());
  EXPECT_TRUE(scene().lights.empty());
  EXPECT_EQ(scene().walls.size(), 2U);
}

TEST_F(Editing, OnlyDoorsOpen) {
  EXPECT_TRUE(editor_.toggle_door(at({4, 5}, Tool::light)));
  EXPECT_FALSE(document_.unsaved());
  EXPECT_TRUE(document_.edit([](Scene& edited) { edited.walls[1].role = WallRole::door; }));
  for (const bool open : {true, false}) {
    EXPECT_TRUE(editor_.toggle_door(at({4, 5}, Tool::light)));
    EXPECT_EQ(document_.world().line_of_sight({1, 5}, {9, 5}), open);
  }
}

TEST_F(Editing, ARefusedEditLeavesNoTrace) {
  const Scene before = scene();
  EXPECT_FALSE(document_.edit([](Scene& edited) { edited.walls[1].position.x = coordinate_limit; }));
  EXPECT_FALSE(document_.edit([](Scene& edited) { add_light(edited, "", {.range = -1}); }));
  EXPECT_EQ(scene(), before);
  EXPECT_FALSE(document_.can_undo());
  EXPECT_TRUE(document_.world().solid_at({5, 5}));
}

TEST_F(Editing, RandomEditsKeepTheWorldInStepAndAllUndo) {
  const Scene first = scene();
  std::mt19937 dice(5);
  const auto anywhere = [&] { return glm::vec2{dice() % 100, dice() % 100} / 10.0F; };
  for (int i = 0; i < 300; ++i) {
    const glm::vec2 from = anywhere();
    const auto action = dice() % 8;
    if (action < 5) drag(static_cast<Tool>(std::min<int>(action, 2)), from, anywhere(), float(i % 2));
    if (action == 5) editor_.erase(at(from, Tool::select));
    if (action == 6) editor_.undo();
    if (action == 7) editor_.redo();
    VisibilityPolygon kept;
    VisibilityPolygon fresh;
    document_.world().visibility({.eye = from, .range = 20}, kept);
    build_world(scene()).value().world.visibility({.eye = from, .range = 20}, fresh);
    ASSERT_EQ(kept.area(), fresh.area()) << i;
  }
  ASSERT_TRUE(document_.save_as(path("saved.json")));
  EXPECT_EQ(load_scene(path("saved.json")).value().scene, scene());
  while (document_.can_undo()) document_.undo();
  EXPECT_EQ(scene(), first);
  EXPECT_TRUE(document_.unsaved());
}

TEST_F(Editing, AStrokeOfTilesHasNoGapsAndIsOneStep) {
  drag(Tool::tile, {1.5F, 1.5F}, {8.5F, 1.5F});
  const auto row = [&] {
    std::string tiles;
    for (int x = 0; x < 10; ++x) tiles += document_.world().solid_at({float(x) + 0.5F, 1.5F}) ? '#' : '.';
    return tiles;
  };
  EXPECT_EQ(row(), ".########.");
  drag(Tool::tile, {3.5F, 1.5F}, {-50, 1.5F});
  EXPECT_EQ(row(), "....#####.");
  EXPECT_EQ(scene().walls.size(), 3U);
  EXPECT_EQ(box_of(document_.outlines()[2]), Rect({4, 1}, {9, 2}));
  EXPECT_TRUE(editor_.undo());
  EXPECT_EQ(row(), ".########.");
  EXPECT_TRUE(editor_.undo());
  EXPECT_FALSE(document_.can_undo());
  EXPECT_EQ(scene().walls.size(), 2U);
}

TEST_F(Editing, ZonesAreDrawnMovedAndDeleted) {
  using Corners = std::vector<glm::vec2>;
  drag(Tool::zone, {1, 1}, {3, 3});
  EXPECT_EQ(document_.frame().zones[0].points, (Corners{{1, 1}, {3, 1}, {3, 3}, {1, 3}}));
  drag(Tool::select, {2, 1}, {2, 7});
  drag(Tool::select, {3, 9}, {4, 9});
  EXPECT_EQ(scene().zones.at(0).zone.points, (Corners{{1, 7}, {3, 7}, {4, 9}, {1, 9}}));
  for (const glm::vec2 corner : {glm::vec2{7, 1}, {9, 1}, {9, 3}, {7, 1}}) click(Tool::zone, corner);
  ASSERT_EQ(editor_.zone(), 1U);
  EXPECT_TRUE(editor_.erase_selected());
  EXPECT_EQ(document_.frame().zones.size(), 1U);
  EXPECT_EQ(scene().walls.size(), 2U);
}

TEST_F(Editing, TheWorldFollowsHeightsAndMaterialsThroughUndo) {
  EXPECT_TRUE(document_.edit([](Scene& edited) {
    edited.walls[1].bottom = 2;
    edited.walls[1].top = 3;
    edited.walls[1].material = ShapeMaterial::glass;
    edited.walls[1].color = rgb(0xff0000);
    edited.walls[1].emission = rgb(0x0000ff);
  }));
  const auto box = [&] {
    std::vector<ShapeId> solids;
    document_.world().solids_in({{5, 5}, {5, 5}}, solids);
    const ShapeOptions options = document_.world().options(solids.at(0)).value();
    return std::tuple(options.bottom, options.top, options.material, options.color, options.emission);
  };
  EXPECT_EQ(box(), std::tuple(2.0F, 3.0F, ShapeMaterial::glass, rgb(0xff0000), rgb(0x0000ff)));
  click(Tool::select, {5, 5});
  EXPECT_EQ(editor_.wall(), 1U) << "a floating solid can be picked";
  EXPECT_TRUE(editor_.undo());
  EXPECT_EQ(box(), std::tuple(0.0F, unlimited_height, ShapeMaterial::opaque, Color(1), Color(0)));
}

TEST_F(Editing, AMissingTextureIsRefusedAndAGoodOneIsDecoded) {
  click(Tool::light, {1, 1});
  const auto give = [&](Scene& edited) { edited.lights[0].texture.file = path("cookie.png"); };
  EXPECT_FALSE(document_.edit(give));
  EXPECT_TRUE(scene().lights[0].texture.empty());
  ASSERT_TRUE(save_png({{2, 1}, {{255, 0, 0, 255}, {0, 0, 0, 0}}}, path("cookie.png")));
  EXPECT_TRUE(document_.edit(give));
  EXPECT_EQ(document_.lights().at(0).texture.size(), glm::ivec2(2, 1));
}

TEST_F(Editing, UnknownFieldsStayWithTheirWallThroughEdits) {
  Document document = Document::open({write("a.json", R"({"version": 1, "author": "me", "walls": [
      {"points": [[0, 0], [9, 0]], "id": 1}, {"points": [[0, 5], [9, 5]], "id": 2, "top": 3}]})")})
                          .value();
  Editor editor(document);
  EXPECT_TRUE(editor.erase(at({4, 0}, Tool::select)));
  EXPECT_TRUE(document.edit([](Scene& edited) { edited.suns.emplace_back(); }));
  ASSERT_TRUE(document.save_as(path("a.json")));
  const Scene saved = load_scene(path("a.json")).value().scene;
  EXPECT_EQ(saved.unknown_fields, R"({"author": "me"})");
  EXPECT_EQ(saved.walls.at(0).unknown_fields, R"({"id": 2, "v1_top": 3})");
  EXPECT_EQ(saved.walls.at(0).top, unlimited_height);
}

TEST_F(Editing, BuiltInScenesSaveBitForBitAndHaveNoCracks) {
  for (const BuiltIn& built_in : built_ins()) {
    Document document = Document::open({built_in.name}).value();
    ASSERT_TRUE(document.save_as(path("saved.json")));
    Scene expected = built_in.build();
    expected.art.built_in = built_in.name;
    EXPECT_EQ(load_scene(path("saved.json")).value().scene, expected) << built_in.name;
    EXPECT_EQ(find_gaps(document.scene(), 0.9F).value().size(), 0U) << built_in.name;
  }
}

}  // namespace
}  // namespace sightline::app::test
