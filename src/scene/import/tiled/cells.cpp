#include "scene/import/tiled/cells.hpp"

#include <algorithm>
#include <charconv>
#include <glm/common.hpp>

#include "scene/import/tiled/unpack.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

using Gids = std::vector<std::uint32_t>;

/// Never unpacks more than `count` cells.
Gids gids_from_base64(const JsonField& data, const JsonField& compression, std::size_t count) {
  std::string bytes = embedded_bytes(data);
  if (const std::string_view method = compression.text(""); !method.empty()) {
    if (method != "zlib" && method != "gzip" && method != "zstd") {
      compression.refuse("the compression " + in_quotes(method) + " is not supported",
                         ErrorCode::unsupported);
    }
    // Neither method packs better than this, so a few bytes that claim a huge layer cost nothing.
    constexpr std::uint64_t best_ratio = 1 << 16;
    const std::uint64_t room = std::min<std::uint64_t>(4 * count, best_ratio * (bytes.size() + 1));
    std::string packed = std::exchange(bytes, std::string(room, '\0'));
    bytes.resize(unpack_into(method, packed, bytes, data));
  }
  Gids gids(bytes.size() / 4);
  for (std::size_t i = 0; i < 4 * gids.size(); ++i) {
    gids[i / 4] |= static_cast<std::uint32_t>(static_cast<std::uint8_t>(bytes[i])) << 8 * (i % 4);
  }
  return gids;
}

Gids gids_from_csv(const JsonField& data) {
  Gids gids;
  for (std::string_view rest = trimmed(data.text()); !rest.empty();) {
    // Tiled ends each row with a comma, but other editors leave it out.
    const std::string_view item = rest.substr(0, rest.find_first_of(", \t\r\n"));
    const char* end = item.data() + item.size();
    const std::from_chars_result read = std::from_chars(item.data(), end, gids.emplace_back());
    if (read.ec != std::errc{} || read.ptr != end) {
      data.refuse("cell " + std::to_string(gids.size()) + ": expected a tile's number, found " +
                  in_quotes(item));
    }
    rest = trimmed(rest.substr(item.size()));
    if (rest.starts_with(',')) rest = trimmed(rest.substr(1));
  }
  return gids;
}

/// `holder` is the layer or one of its chunks.
CellPatch read_patch(const JsonField& layer, const JsonField& holder, LevelBuilder& level) {
  CellPatch patch{.size = {holder["width"].integer(0), holder["height"].integer(0)}};
  const std::size_t count = level.claim_cells(patch.size, holder);
  const JsonField data = holder["data"];
  const std::string_view encoding = layer["encoding"].text("csv");
  if (data.is_array()) {
    patch.gids.resize(data.size());
    for (std::size_t i = 0; i < patch.gids.size(); ++i) patch.gids[i] = data.at(i).bits();
  } else if (encoding == "csv") {
    patch.gids = gids_from_csv(data);
  } else if (encoding == "base64") {
    patch.gids = gids_from_base64(data, layer["compression"], count);
  } else {
    layer["encoding"].refuse("the encoding " + in_quotes(encoding) + " is not supported",
                             ErrorCode::unsupported);
  }
  if (patch.gids.size() != count) {
    data.refuse(std::string(patch.gids.size() < count ? "the data is cut off" : "the data is too long") +
                ": it has " + counted(patch.gids.size(), "cell") + ", but its size needs " +
                std::to_string(count));
  }
  return patch;
}

void merge_chunks(std::vector<CellPatch>& chunks, const JsonField& layer, LevelBuilder& level) {
  glm::ivec2 low = chunks[0].corner;
  glm::ivec2 high = low;
  std::size_t used = 0;
  for (const CellPatch& chunk : chunks) {
    low = glm::min(low, chunk.corner);
    high = glm::max(high, chunk.corner + chunk.size);
    used += chunk.gids.size();
  }
  CellPatch whole{.corner = low, .size = high - low};
  const std::size_t width = whole.size.x;
  if (!grid_fits(whole.size) || width * whole.size.y > 16 * used + (1 << 16)) return;
  whole.gids.resize(level.claim_cells(whole.size, layer));
  for (const CellPatch& chunk : chunks) {
    const glm::ivec2 at = chunk.corner - low;
    for (std::size_t y = 0; y < static_cast<std::size_t>(chunk.size.y); ++y) {
      std::copy_n(chunk.gids.data() + y * chunk.size.x, chunk.size.x,
                  whole.gids.data() + (at.y + y) * width + at.x);
    }
  }
  chunks.clear();
  chunks.push_back(std::move(whole));
}

}  // namespace

std::vector<CellPatch> read_cells(const JsonField& layer, LevelBuilder& level) {
  std::vector<CellPatch> patches;
  const JsonField data = layer["data"];
  const bool blank = !data || (data.is_array() ? data.size() == 0 : trimmed(data.text()).empty());
  if (!layer["chunks"] && !(blank && layer.root()["infinite"].flag(false))) {
    patches.push_back(read_patch(layer, layer, level));
  }
  for (const JsonField& chunk : layer["chunks"].items()) {
    patches.push_back(read_patch(layer, chunk, level));
    patches.back().corner = {chunk["x"].integer(-(1 << 24), 1 << 24),
                             chunk["y"].integer(-(1 << 24), 1 << 24)};
  }
  std::erase_if(patches, [](const CellPatch& patch) { return patch.gids.empty(); });
  if (patches.size() > 1) merge_chunks(patches, layer, level);
  return patches;
}

}  // namespace sightline::detail
