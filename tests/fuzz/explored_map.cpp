// Feeds ExploredMap::restore, and checks that whatever it accepts can be read, drawn, revealed and saved.
// Each input is tried as it is, and again with its hash mended, since hardly any change would get past that.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sightline/lighting.hpp>
#include <vector>

namespace {

using namespace sightline;

void require(bool kept, const char* promise) {
  if (kept) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

void check(std::span<const std::uint8_t> bytes) {
  Result<ExploredMap> restored = ExploredMap::restore(bytes);
  if (!restored) {
    const ErrorCode code = restored.error().code;
    return require(code == ErrorCode::bad_file || code == ErrorCode::unsupported,
                   "the error says what kind it is");
  }
  ExploredMap& map = restored.value();
  const std::vector<std::uint8_t> saved = map.save();
  require(ExploredMap::restore(saved).value().save() == saved, "saving twice gives the same bytes");

  World world;
  world.add_line({6, -3}, {7, 9}).value();
  const VisibilityQuery viewer{
      .eye = {3, 4}, .range = 30, .range_softness = bytes.size() % 4 == 0 ? 0 : 0.5F};
  const float before = map.explored_at({5, 4});
  require(before >= 0 && before <= 1, "a cell is from 0 to 1");
  require(LightMap().draw(world, {.viewers = {&viewer, 1}, .explored = &map}, {16, 12}).ok(), "it draws");
  // Cells may be so small that a reveal is refused, or is slow.
  float cell_size = 0;
  std::memcpy(&cell_size, &saved[16], sizeof cell_size);
  require(cell_size < 0.1F || map.reveal(world, viewer).ok(), "it takes a viewer");
  const float far = std::min(cell_size * 90, coordinate_limit);
  const std::array<glm::vec2, 3> outline{{{-far, 0}, {far, far / 9}, {far / 5, far}}};
  require(map.reveal_polygon(outline).ok(), "it takes a polygon");
  require(map.explored_at({5, 4}) >= before, "revealing forgets nothing");
  require(map.merge(ExploredMap::restore(saved).value()).ok(), "it takes in an earlier copy");
  require(ExploredMap::restore(map.save()).ok(), "what it has become can be restored");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check({data, size});
  std::vector<std::uint8_t> mended{
      'S', 'L', 'X', 'M', static_cast<std::uint8_t>(size > 4 && data[4] == 1 ? 1 : 2), 0, 0, 0};
  mended.insert(mended.end(), data + std::min<std::size_t>(size, 8), data + size);
  std::uint32_t hash = 2166136261U;
  for (std::uint8_t byte : mended) hash = (hash ^ byte) * 16777619U;
  for (int shift = 0; shift < 32; shift += 8) mended.push_back(static_cast<std::uint8_t>(hash >> shift));
  check(mended);
  return 0;
}
