#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <bit>
#include <cmath>
#include <csignal>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

namespace fs = std::filesystem;

TEST(Save, EveryFloatComesBackBitForBit) {
  std::mt19937 random(1);
  // The first is a float whose shortest decimal, read as a double, rounds to its neighbour.
  std::vector<float> values{
      std::bit_cast<float>(0x15ae43fdU), 0.0F, -0.0F, 0.1F, 1e-45F, 3.4028235e38F, -3.4028235e38F, full_turn};
  while (values.size() < 3000) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    if (std::isfinite(value)) values.push_back(value);
  }
  Scene scene;
  for (float value : values) {
    const float coordinate = std::fmod(value, coordinate_limit);
    scene.lights.push_back({{.position = {coordinate, 0},
                             .color = {std::fmod(std::abs(value), 2.0F), 1, 0},
                             .direction = value}});
    scene.viewers.push_back({.range = std::abs(value)});
  }
  const Scene back = saved_and_loaded(scene);
  ASSERT_EQ(back, scene);
  for (std::size_t i = 0; i < values.size(); ++i) {  // Equality does not see the sign of a zero.
    ASSERT_EQ(std::signbit(back.lights[i].light.position.x), std::signbit(values[i]));
    ASSERT_EQ(std::signbit(back.lights[i].light.direction), std::signbit(values[i]));
  }
}

TEST(Save, WritesWhatAPersonWouldType) {
  const ScratchFolder folder;
  const Scene scene{
      .walls = {{.points = {{0.1F, 0}, {100000, -2.5F}}, .name = "say \"hi\"\n"},
                {.kind = WallKind::grid, .size = {2, 2}, .tiles = {1, 0, 1, 1}}},
      .lights = {{{.position = {1, 2}, .range = 3, .color = rgb(0xffcc88), .cone = quarter_turn}}},
      .art = {.pictures = {{.image = {.file = folder / "art/floor.png"}}}}};
  ASSERT_TRUE(save_scene(scene, folder / "a.json"));
  EXPECT_EQ(folder.read("a.json"), R"({
  "version": 1,
  "walls": [
    {"name": "say \"hi\"\n", "points": [[0.1, 0], [100000, -2.5]]},
    {"kind": "grid", "tiles": [
      "#.",
      "##"
    ]}
  ],
  "lights": [
    {"position": [1, 2], "range": 3, "color": "#ffcc88", "cone": 90}
  ],
  "art": {
    "pictures": [
      {"image": "art/floor.png"}
    ]
  }
}
)");
}

TEST(Save, EmbeddedPicturesOfEveryLengthComeBack) {
  Scene scene;
  for (const char* tail : {"", "\xff", "\xfe\x01"})
    scene.art.pictures.push_back({.image = {.bytes = png_header(1, 1) + tail}});
  EXPECT_EQ(saved_and_loaded(scene), scene);
}

TEST(Save, AFailureLeavesTheOldFileAndNothingElse) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a.json", "old");
  EXPECT_TRUE(refused(save_scene({.walls = {{.points = {{0, 0}, {NAN, 0}}}}}, file),
                      {"a.json", "walls[0].points[1]"}));
  EXPECT_TRUE(refused(save_scene({.lights = {{{.cone = INFINITY}}}}, file), {"lights[0].cone"}));
  EXPECT_TRUE(refused(save_scene({.lights = {{{.ignore = ShapeId{1, 1}}}}}, file), {"lights[0].ignore"}));
  EXPECT_TRUE(refused(save_scene({}, folder / "gone/a.json"), {"gone/a.json", "No such file"}));
  EXPECT_TRUE(refused(save_scene({}, folder / "."), {"directory"}));
  EXPECT_EQ(folder.read("a.json"), "old");
  EXPECT_EQ(folder.count(), 1);
}

TEST(Save, NeverReplacesALevel) {
  const ScratchFolder folder;
  const Files levels{
      {"map.json", R"({"tilewidth": 16, "layers": []})"}, {"map.xml", tmx("")}, {"MAP.LDTK", "{"}};
  for (const auto& [name, contents] : levels) {
    EXPECT_TRUE(refused(save_scene({}, folder.write(name, contents)), {name, "another editor's level"}));
    EXPECT_EQ(folder.read(name), contents);
  }
}

TEST(Save, ReplacesTheFileWholeAndKeepsLinksAndPermissions) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a.json", "old");
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, private_file);
  fs::create_symlink(file, folder / "link.json");
  std::ifstream reader(file);
  ASSERT_TRUE(save_scene({}, folder / "link.json"));
  std::string seen;
  reader >> seen;
  EXPECT_EQ(seen, "old") << "a reader that had it open sees no mixture";
  EXPECT_TRUE(load_scene(file));
  EXPECT_TRUE(fs::is_symlink(folder / "link.json"));
  EXPECT_EQ(fs::status(file).permissions(), private_file);
  EXPECT_EQ(folder.count(), 2);
}

TEST(Save, ClearsUpAfterAKilledSaveButNotAfterALiveOne) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a.json", "old");
  const auto save_past_the_size_limit = [&] {
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &none);
    static_cast<void>(save_scene({}, file));
  };
  EXPECT_EXIT(save_past_the_size_limit(), ::testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(folder.read("a.json"), "old");
  ASSERT_EQ(folder.count(), 2);

  folder.write(".sightline-notes.tmp", "the user's");
  const int live = open(folder.write(".sightline-7.tmp", "being written").c_str(), O_RDONLY);
  ASSERT_EQ(flock(live, LOCK_EX), 0);
  ASSERT_TRUE(save_scene({}, file));
  EXPECT_EQ(folder.count(), 3);
  EXPECT_EQ(folder.read(".sightline-7.tmp"), "being written");
  close(live);
  ASSERT_TRUE(save_scene({}, file));
  EXPECT_EQ(folder.count(), 2);
  EXPECT_EQ(folder.read(".sightline-notes.tmp"), "the user's");
}

}  // namespace
}  // namespace sightline::scene_test
