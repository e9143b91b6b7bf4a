#include <zlib.h>
#include <zstd.h>

#include "io/text.hpp"
#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

/// 1, 0, 2 flipped, 0, 0, 300.
const std::string six_cells("\1\0\0\0\0\0\0\0\2\0\0\x80\0\0\0\0\0\0\0\0\x2c\1\0\0", 24);

std::string pack(std::string bytes, const std::string& method) {
  std::string packed(bytes.size() + 100, '\0');
  if (method == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
  }
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflateInit2(&stream, 6, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  packed.resize(stream.total_out);
  return packed;
}

Result<LoadedScene> with_data(const std::string& attributes, const std::string& data) {
  return try_load({{"a.tmx", tmx(R"(<layer name="Walls" width="3" height="2"><data )" + attributes + ">" +
                                 data + "</data></layer>")}});
}

Result<LoadedScene> with_packed(const std::string& method, const std::string& bytes) {
  return with_data(R"(encoding="base64" compression=")" + method + '"',
                   "\n  " + detail::encode_base64(bytes) + "\n");
}

Result<LoadedScene> with_json_layer(const std::string& fields) {
  return try_load({{"a.json", R"({"version": 1.2, "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
      "layers": [{"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, )" +
                                  fields + "}]}"}});
}

TEST(TiledCells, EveryEncodingGivesTheSameScene) {
  const Scene scene = must(with_data(R"(encoding="csv")", "\r\n1,0,2147483650,\r\n0,0,300\r\n")).scene;
  EXPECT_EQ(rows_of(scene.walls.at(0)), "#.#/..#");
  EXPECT_EQ(box_of(scene.walls[0]), Rect({0, 0}, {48, 32}));
  EXPECT_EQ(
      must(
          with_data(
              "", R"(<tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="0"/><tile/><tile gid="300"/>)"))
          .scene,
      scene);
  EXPECT_EQ(must(with_packed("", six_cells)).scene, scene);
  EXPECT_EQ(must(with_json_layer(R"("data": [1, 0, 2147483650, 0, 0, 300])")).scene, scene);
  for (const std::string method : {"zlib", "gzip", "zstd"}) {
    EXPECT_EQ(must(with_packed(method, pack(six_cells, method))).scene, scene) << method;
    std::string fields = R"("encoding": "base64", "compression": ")" + method;
    fields += R"(", "data": ")" + detail::encode_base64(pack(six_cells, method)) + '"';
    EXPECT_EQ(must(with_json_layer(fields)).scene, scene) << method;
  }
}

TEST(TiledCells, CutOffAndSwollenDataIsRefused) {
  for (const std::string method : {"zlib", "gzip", "zstd"}) {
    const std::string packed = pack(six_cells, method);
    for (std::size_t size = 0; size < packed.size(); ++size) {
      EXPECT_TRUE(refused(with_packed(method, packed.substr(0, size)), {"a.tmx: line 3", "cut off"}))
          << method << size;
    }
    EXPECT_TRUE(
        refused(with_packed(method, pack(std::string(1 << 20, '\0'), method)), {"more than the 6 cells"}))
        << method;
    EXPECT_TRUE(refused(with_packed(method, "nonsense that is long enough"), {"cannot unpack"})) << method;
  }
  EXPECT_TRUE(refused(with_packed("", six_cells.substr(0, 22)), {"cut off", "5 cells"}));
  EXPECT_TRUE(refused(with_packed("lz4", six_cells), {"\"lz4\" is not supported"}));
  EXPECT_TRUE(refused(with_data(R"(encoding="base64")", "AQAA*AAA"), {"not base64"}));
  EXPECT_TRUE(refused(with_data(R"(encoding="csv")", "1,2,3"), {"cut off", "needs 6"}));
  EXPECT_TRUE(refused(with_data(R"(encoding="csv")", "1,2,3,4,5,6,7"), {"too long"}));
  EXPECT_TRUE(refused(with_data(R"(encoding="csv")", "1,-2,3,4,5,6"), {"cell 2", "\"-2\""}));
  EXPECT_TRUE(
      refused(with_json_layer(R"("data": [1, 0, 4294967296, 0, 0, 0])"), {"a.json: layers[0].data[2]"}));
}

TEST(TiledCells, ChunksMergeUnlessFarApart) {
  const auto chunks = [](const std::string& second_x) {
    return load({{"a.tmx", tmx(R"(<layer name="walls" width="3" height="2"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">1,1</chunk><chunk y="0" width="2" height="1" x=")" +
                                   second_x + R"(">0,1</chunk>
        </data></layer><layer name="empty" width="3" height="2"><data encoding="csv"/></layer>)",
                               R"(infinite="1")")}})
        .scene;
  };
  const Scene near = chunks("0");
  ASSERT_EQ(near.walls.size(), 1U);
  EXPECT_EQ(rows_of(near.walls[0]), "##../...#");
  EXPECT_EQ(bounds_of(near), Rect({-32, -16}, {32, 16}));
  const Scene far = chunks("100000");
  EXPECT_EQ(far.walls.at(1).position, glm::vec2(1600000, 0));
  EXPECT_EQ(rows_of(far.walls[1]), ".#");
}

TEST(TiledCells, LimitsAreRefusedBeforeAnyWork) {
  EXPECT_TRUE(refused(try_load({{"a.tmx", tmx(R"(<layer width="30000" height="30000"><data/></layer>)")}}),
                      {"30000x30000", "limit"}));
  std::string nested;
  for (int i = 0; i < 20000; ++i) nested += "<group>";
  for (int i = 0; i < 20000; ++i) nested += "</group>";
  EXPECT_TRUE(refused(try_load({{"a.tmx", tmx(nested)}}), {"a.tmx: line 3", "limit of 128"}));
}

TEST(TiledCells, OtherFilesAndOrientationsAreRefusedByName) {
  EXPECT_TRUE(refused(try_load({{"a.tmx", R"(<map orientation="spherical"/>)"}}),
                      {"a.tmx", "spherical", "not supported"}));
  EXPECT_TRUE(refused(try_load({{"a.tsx", "<tileset/>"}}), {"a Tiled tileset, not a map"}));
  EXPECT_TRUE(refused(try_load({{"a.world", R"({"maps": []})"}}), {"the world has no maps"}));
  EXPECT_TRUE(refused(try_load({{"a.tmx", "<html/>"}}), {"not a Tiled map"}));
  EXPECT_TRUE(
      refused(try_load({{"a.tmx", tmx("<layer>").substr(0, 100)}}), {"a.tmx: line 2", "ends too soon"}));
  EXPECT_TRUE(refused(try_load({{"a.tmx", tmx("<objectgroup>\n<object x=\"nan\"/></objectgroup>")}}),
                      {"a.tmx: line 4: x: expected a number"}));
}

}  // namespace
}  // namespace sightline::scene_test
