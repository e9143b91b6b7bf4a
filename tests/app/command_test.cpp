// query, convert and check, and the exit statuses, through the real program.
#include "app/program.hpp"

namespace sightline::app::test {
namespace {

class Command : public InFolder {
 protected:
  Command() { write("room.json", room_scene); }

  void expect_failure(int status, const Words& arguments, const Words& said) {
    SCOPED_TRACE(::testing::PrintToString(arguments));
    const Outcome outcome = sightline(arguments);
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(mentions(outcome.err, said));
  }
};

TEST_F(Command, QueryPrintsALineAnEye) {
  const Outcome outcome = sightline({"query", "room.json", "--at", "2,5", "--at", "5,5"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  // The box hides a trapezoid 6 long whose ends are 2 and 8 wide.
  EXPECT_EQ(
      outcome.out,
      "{\"eye\":[2,5],\"area\":70,\"polygon\":[[4,6],[10,9],[10,10],[0,10],[0,0],[10,0],[10,1],[4,4]]}\n"
      "{\"eye\":[5,5],\"area\":4,\"polygon\":[[6,6],[4,6],[4,4],[6,4]]}\n");
  EXPECT_EQ(sightline({"query", "--no-optimize", "--at", "2,5", "5,5", "room.json"}).out, outcome.out);
}

TEST_F(Command, QueryTakesNegativeEyesAndARange) {
  EXPECT_TRUE(mentions(sightline({"query", "room.json", "--at", "-30,-0.5", "--range", "2"}).out,
                       {"{\"eye\":[-30,-0.5],\"area\":12.5"}));
  EXPECT_EQ(sightline({"query", "room.json", "--at", "1,1", "--range", "0"}).out,
            "{\"eye\":[1,1],\"area\":0,\"polygon\":[]}\n");
}

TEST_F(Command, PathPrintsALineAPair) {
  const std::string found = "{\"length\":3,\"path\":[[1,1],[4,1]]}\n";
  EXPECT_EQ(sightline({"path", "room.json", "--from", "1,1", "--to", "4,1"}).out, found);
  EXPECT_TRUE(mentions(sightline({"path", "room.json", "--from", "2,4.5", "--to", "8,4.5"}).out,
                       {"[[2,4.5],[4,4],[6,4],[8,4.5]]"}));
  EXPECT_TRUE(mentions(
      sightline({"path", "room.json", "--from", "2,2", "--to", "9,9", "--radius", "1.5"}).out, {"null"}));
  for (const char* text : {"1,1,4,1\n1,1,-5,1", "\xEF\xBB\xBF# pairs\r\n1 1 4 1\r\n\r\n\"1\";1;-5;1;\r\n",
                           "Name,X2,Y2,X1,Y1\na,4,1,1,1\nb,-5,1,1,1\n"}) {
    EXPECT_EQ(sightline({"path", "room.json", "--pairs", write("pairs.csv", text)}).out,
              found + "{\"length\":null,\"path\":null}\n")
        << text;
  }
  expect_failure(1, {"path", "room.json", "--pairs", write("bad.csv", "1,1,4,1\n1,1,4\n")},
                 {"bad.csv: line 2"});
  expect_failure(1, {"path", "room.json", "--from", "1,1", "--to", "4,1", "--radius", "-1"}, {"--radius"});
  expect_failure(2, {"path", "room.json", "--from", "1,1"}, {"--to"});
}

TEST_F(Command, PointsAreReadAsPeopleSaveThem) {
  const std::string expected = sightline({"query", "room.json", "--at", "2,5", "1.5,8"}).out;
  for (const char* text : {"2,5,\n1.5,8,", "\xEF\xBB\xBFX,Y\r\n2,5\r\n1.5,8\r\n,\r\n",
                           "# eyes\n\n 2 , 5 \r+1.5,8e0\n", "\"2\";\"5\"\n1.5;8\n", "2\t5\n1.5  8\n"}) {
    EXPECT_EQ(sightline({"query", "room.json", "--points", write("é.csv", text)}).out, expected) << text;
  }
}

TEST_F(Command, PointsAreReadByTheNamesInTheirHeader) {
  const std::string expected = sightline({"query", "room.json", "--at", "2,5", "1.5,8"}).out;
  for (const char* text :
       {"Y,X\n5,2\n8,1.5\n",
        "Guards, by x and y\n\nname,y (px),note,x (px)\n\"a, b\",5,\"two\nlines\",2\n,8,,1.5\n",
        "sep=;\nid;x;y\n1;2;5\n2;1,5;8\n", "id\ty\tx\n\t5\t2\nid\ty\tx\n7\t8\t1.5\n"}) {
    EXPECT_EQ(sightline({"query", "room.json", "--points", write("eyes.csv", text)}).out, expected) << text;
  }
  for (const char* text :
       {"y,x\n1,5,2\n", "y,x\n1\n", "y,x\n\"1,5\",2\n", "x,y,x\n1,2,3\n", "id,x,y\nTotal,2,3\n"}) {
    write("eyes.txt", text);
    expect_failure(1, {"query", "room.json", "--points", "eyes.txt"}, {"eyes.txt: line 2"});
  }
}

TEST_F(Command, BadPointsNameTheLineAndPrintNothing) {
  for (const char* line : {"1,2,3", "1,5;2,5", "1", "one,two", "#REF!,2", "nan,1", "1,1e9"}) {
    write("eyes.txt", std::string("1,1\r\n\r\n") + line + "\n");
    expect_failure(1, {"query", "room.json", "--points", "eyes.txt"}, {"eyes.txt: line 3"});
  }
}

TEST_F(Command, BadInputExitsWithOne) {
  expect_failure(1, {"query", "lost.json", "--at", "1,1"}, {"lost.json"});
  expect_failure(1, {"lost.json"}, {"lost.json"});
  expect_failure(1, {"query", "room.json", "--points", "lost.txt"}, {"lost.txt"});
  expect_failure(1, {"query", "room.json", "--at", "1,1", "--at", "2e7,1"}, {"--at 2e7,1", "out of range"});
  expect_failure(1, {"query", "room.json", "--at", "nan,1"}, {"NaN"});
  expect_failure(1, {"query", "room.json", "--at", "1,1", "--range", "-1"}, {"--range", "-1"});
  expect_failure(1, {"check", "room.json", "--weld", "-1"}, {"--weld"});
  expect_failure(1, {"check", "demo:lost"}, {"demo:lost", "demo:dungeon"});
  expect_failure(1, {"render", "room.json", "--size", "8x8", "-o", "lost/out.png"}, {"lost/out.png"});
  write("bad.json", R"({"version": 1, "lights": [{"position": [0, 0], "range": -3}]})");
  expect_failure(1, {"check", "bad.json"}, {"bad.json", "lights[0].range"});
}

TEST_F(Command, BadUsageExitsWithTwo) {
  expect_failure(2, {"query", "room.json"}, {"--at or --points", "sightline query --help"});
  expect_failure(2, {"query", "--at", "1,1", "--points", "eyes.txt", "room.json"}, {"--points"});
  expect_failure(2, {"query", "room.json", "--at", "1"}, {"X,Y"});
  expect_failure(2, {"query", "room.json", "--at", "1,1", "--range", "far"}, {"--range"});
  expect_failure(2, {"render", "room.json"}, {"--output"});
  expect_failure(2, {"render", "room.json", "-o", "a.png", "--size", "0x5"}, {"--size"});
  expect_failure(2, {"render", "room.json", "-o", "a.png", "--size", "99999x5"}, {"8192"});
  expect_failure(2, {"render", "room.json", "-o", "a.png", "--backend", "metal"}, {"sdl, cpu or gl"});
  expect_failure(2, {"render", "room.json", "-o", "a.png", "--pass", "dark"}, {"--pass"});
  expect_failure(2, {"convert", "-o", "a.json"}, {"LEVEL"});
  expect_failure(2, {"check", "room.json", "other.json"}, {"other.json"});
  expect_failure(2, {"qeury", "room.json"}, {"qeury", "is not a command", "--help"});
  expect_failure(2, {"--fast"}, {"--fast"});
}

TEST_F(Command, HelpAndVersionGoToStandardOutput) {
  const Outcome help = sightline({"--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_TRUE(mentions(help.out, {"render", "query", "convert", "check"}));
  EXPECT_TRUE(mentions(sightline({"--version"}).out, {"sightline 1."}));
}

TEST_F(Command, AnUnknownFieldIsOnlyAWarning) {
  write("odd.json", R"({"version": 1, "wals": []})");
  const Outcome outcome = sightline({"query", "odd.json", "--at", "0,0", "--range", "1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(mentions(outcome.err, {"warning", "odd.json", "wals"}));
}

TEST_F(Command, AFullDiskIsAFailure) {
  Process shell({"sh", "-c", "\"$0\" query room.json --at 1,1 > /dev/full", SIGHTLINE_PROGRAM}, folder_);
  EXPECT_EQ(shell.wait(), 1);
  EXPECT_TRUE(mentions(shell.err(), {"standard output"}));
}

TEST_F(Command, AFailureLeavesTheOutputAsItWas) {
  write("broken.json", R"({"version": 1, "walls": [)");
  write("out", "precious");
  for (const char* command : {"render", "convert", "check"}) {
    expect_failure(1, {command, "broken.json", "-o", "out"}, {"broken.json"});
    EXPECT_EQ(contents(path("out")), "precious");
  }
}

TEST_F(Command, NoCommandWritesOverItsLevel) {
  write("corridor.map", corridor_level);
  for (const char* command : {"render", "convert"}) {
    expect_failure(1, {command, "corridor.map", "-o", "./corridor.map"}, {"not written over"});
    EXPECT_EQ(contents(path("corridor.map")), corridor_level);
  }
}

TEST_F(Command, RenderReplacesOnlyPictures) {
  write("corridor.map", corridor_level);
  expect_failure(1, {"render", "room.json", "-o", "corridor.map"}, {"corridor.map", "not written over"});
  EXPECT_EQ(contents(path("corridor.map")), corridor_level);
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(sightline({"render", "room.json", "--size", "8x8", "-o", "picture"}).status, 0);
  }
}

TEST_F(Command, ConvertTakesTheWallsThatAreNamed) {
  write("level.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
      <objectgroup name="rocks"><object x="0" y="0" width="2" height="3"/></objectgroup>
      <objectgroup name="trees"><object x="9" y="9" width="4" height="5"/></objectgroup></map>)");
  expect_failure(1, {"convert", "level.tmx", "-o", "out.json"}, {"level.tmx", "rocks", "trees"});
  EXPECT_FALSE(std::filesystem::exists(path("out.json")));
  const Outcome outcome = sightline({"convert", "--walls", "trees", "level.tmx", "-o", "out.json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(mentions(outcome.out, {"out.json", "1 shape"}));
  EXPECT_TRUE(mentions(outcome.err, {"trees"}));
  EXPECT_TRUE(mentions(sightline({"query", "out.json", "--at", "10,10"}).out, {"\"area\":20,"}));
}

TEST_F(Command, CheckFindsALeakAndWeldClosesIt) {
  EXPECT_EQ(sightline({"check", "room.json"}).status, 0);
  write("leaky.json",
        R"({"version": 1, "walls": [{"points": [[0, 0], [100, 0], [100, 100], [0, 100], [0, 0.25]]}]})");
  const Outcome found = sightline({"check", "leaky.json"});
  EXPECT_EQ(found.status, 1);
  EXPECT_TRUE(mentions(found.out, {"gap of 0.25", "walls[0]", "0,0.25", "1 gap"}));
  EXPECT_EQ(sightline({"check", "leaky.json", "--distance", "0.1"}).status, 0);
  EXPECT_EQ(sightline({"check", "leaky.json", "--weld", "0.1"}).status, 1);
  EXPECT_TRUE(mentions(sightline({"query", "leaky.json", "--weld", "0.5", "--at", "50,50"}).out,
                       {"\"area\":10000,"}));

  const Outcome welded = sightline({"check", "leaky.json", "--weld", "0.5", "-o", "leaky.json"});
  EXPECT_EQ(welded.status, 0);
  EXPECT_TRUE(mentions(welded.err, {"welded 1 gap"}));
  EXPECT_TRUE(mentions(sightline({"query", "leaky.json", "--at", "50,50"}).out, {"\"area\":10000,"}));
}

TEST_F(Command, APointsFileWithNoPointsSaysSo) {
  for (const char* command : {"query", "light"}) {
    for (const char* text : {"", "x,y\r\n", "# eyes\n\n,\n"})
      expect_failure(0, {command, "room.json", "--points", write("p.csv", text)}, {"p.csv", "no points"});
  }
}

TEST_F(Command, NamesReachTheTerminalSpeltOut) {
  write("a\x1b[2J.json", R"({"grid": 100, "width": 9, "height": 9, "img": "%1b%c2%9b%9b.png", "walls": []})");
  const Outcome outcome = sightline({"check", "a\x1b[2J.json", "-o", "b\xc2\x9b.json"});
  EXPECT_TRUE(mentions(outcome.out, {R"(a\u001b[2J.json: no gaps)", R"(wrote b\u009b.json)"}));
  EXPECT_TRUE(mentions(outcome.err, {R"(\u001b\u009b)"}));
  EXPECT_EQ((outcome.out + outcome.err).find_first_of("\x1b\x9b"), std::string::npos);
}

}  // namespace
}  // namespace sightline::app::test
