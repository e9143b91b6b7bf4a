#include "scene/image_size.hpp"
#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

using namespace std::string_literals;

TEST(Art, QuadsComeInOrderWithTheirCorners) {
  const Sprite flipped{.position = {10, 0}, .across = {-10, 0}, .down = {0, 5}};
  const Art art{.layers = {{.sprites = {{}, flipped},
                            .position = {100, 0},
                            .size = {2, 2},
                            .step = {10, 5},
                            .cells = {0, 0, 1, 2}},
                           {.sprites = {{}}, .size = {2, 1}, .step = {3, 0}}}};
  const std::vector<ArtQuad> quads = all_quads(art);
  ASSERT_EQ(quads.size(), 4U);
  EXPECT_EQ(quads[0].corners[0], glm::vec2(100, 5));
  EXPECT_EQ(quads[1].sprite, &art.layers[0].sprites[1]);
  EXPECT_EQ(corners_of(quads[1]), (Points{{120, 5}, {110, 5}, {110, 10}, {120, 10}}));
  EXPECT_EQ(quads[3].corners[0], glm::vec2(3, 0));
}

TEST(Art, CullingKeepsJustTheQuadsThatTouch) {
  std::mt19937 random(2);
  const auto point = [&](int reach) {
    const auto x = static_cast<int>(random() % (2 * reach + 1)) - reach;
    return glm::vec2(x, static_cast<int>(random() % (2 * reach + 1)) - reach);
  };
  for (int round = 0; round < 300; ++round) {
    const Sprite sprite{.position = point(9), .across = point(9), .down = point(9)};
    const Art art{
        .layers = {{.sprites = {sprite, {}}, .position = point(20), .size = {9, 7}, .step = point(4)}}};
    const Rect area{point(30), point(30)};
    std::size_t touching = 0;
    for (const ArtQuad& quad : all_quads(art)) {
      touching +=
          touches(enclose({quad.corners[0], quad.corners[1]}, {quad.corners[2], quad.corners[3]}), area) ? 1
                                                                                                         : 0;
    }
    std::vector<ArtQuad> quads;
    quads_in(art, area, quads);
    ASSERT_EQ(quads.size(), touching) << round;
  }
}

TEST(Art, SizesAreReadFromEveryKindOfHeader) {
  const std::string webp = "RIFF\0\0\0\0WEBP"s;
  for (const std::string& header :
       {png_header(300, 2), "GIF89a\x2c\1\2\0"s,
        "\xff\xd8\xff\xe0\0\4\xff\xc0\xff\xc4\0\2\xff\xff\xc2\0\x11\x08\0\2\1\x2c"s,
        "BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\x2c\1\0\0\xfe\xff\xff\xff"s,
        webp + "VP8 \0\0\0\0\0\0\0\x9d\1\x2a\x2c\1\2\0"s, webp + "VP8L\0\0\0\0\x2f\x2b\x41\0\0"s,
        webp + "VP8X\0\0\0\0\0\0\0\0\x2b\1\0\1\0\0"s}) {
    const Result<glm::ivec2> size = detail::image_size(header);
    EXPECT_TRUE(size && size.value() == glm::ivec2(300, 2)) << header.substr(0, 16);
  }
}

TEST(Art, ReadImageRefusesWhatADecoderShouldNotSee) {
  const ScratchFolder folder;
  EXPECT_EQ(read_image({.file = folder.write("a.png", png_header(32768, 8192))}).value(),
            png_header(32768, 8192));
  EXPECT_TRUE(refused(read_image({.bytes = png_header(32769, 1)}), {"32769x1", "limit"}));
  EXPECT_TRUE(refused(read_image({.bytes = png_header(32768, 8193)}), {"limit"}));
  EXPECT_TRUE(refused(read_image({.bytes = png_header(0xffffffff, 0xffffffff)}), {"limit"}));
  EXPECT_TRUE(refused(read_image({.bytes = png_header(1, 1).substr(0, 18)}), {"cut off"}));
  EXPECT_TRUE(refused(read_image({.file = folder.write("a.svg", "<svg/>")}), {"a.svg", "not a PNG"}));
  EXPECT_TRUE(refused(read_image({.file = folder / "gone.png"}), {"gone.png"}));
}

}  // namespace
}  // namespace sightline::scene_test
