// Saved explored maps. docs/reference.md has the two versions' layouts.
#include "lighting/fog/explored.hpp"

namespace sightline {
namespace detail::lighting {
namespace {

constexpr std::uint32_t saved_magic = 0x4d584c53;  // "SLXM"
constexpr std::uint32_t saved_version = 2;

static_assert(std::endian::native == std::endian::little);

template <class Number>
void put_number(std::vector<std::uint8_t>& bytes, Number number) {
  for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof number>>(number))
    bytes.push_back(byte);
}

std::uint32_t fnv_hash(std::span<const std::uint8_t> bytes) {
  std::uint32_t hash = 2166136261U;
  for (std::uint8_t byte : bytes) hash = (hash ^ byte) * 16777619U;
  return hash;
}

Error damaged(const char* cause) {
  return {ErrorCode::bad_file, std::string("not a saved explored map: ") + cause};
}

/// Reads numbers one after another. Past the end they are 0.
struct SavedBytes {
  std::span<const std::uint8_t> left;
  bool has_run_out = false;

  template <class Number = std::uint32_t>
  Number next() {
    Number number{};
    has_run_out = has_run_out || left.size() < sizeof number;
    if (has_run_out) return number;
    std::memcpy(&number, left.data(), sizeof number);
    left = left.subspan(sizeof number);
    return number;
  }
  glm::vec2 point() { return {next<float>(), next<float>()}; }

  /// Reads pairs of a count and a value. False unless they come to just that many.
  bool runs(std::size_t count, std::vector<std::uint8_t>& out) {
    while (out.size() < count && !has_run_out) {
      const auto run = next<std::uint8_t>();
      out.insert(out.end(), run, next<std::uint8_t>());
    }
    return out.size() == count && !has_run_out;
  }
};

void put_ring(std::vector<std::uint8_t>& bytes, Ring ring) {
  put_number(bytes, static_cast<std::uint32_t>(ring.size()));
  for (const Vec corner : ring) {
    put_number(bytes, corner.x);
    put_number(bytes, corner.y);
  }
}

void put_tile(std::vector<std::uint8_t>& bytes, const ExploredTile& tile) {
  put_number(bytes, tile.x);
  put_number(bytes, tile.y);
  put_number(bytes, static_cast<std::uint32_t>(tile.unseen.size()));
  for (std::size_t i = 0; i < tile.unseen.size(); ++i) put_ring(bytes, tile.unseen[i]);
  put_number(bytes, static_cast<std::uint32_t>(tile.sheets.size()));
  for (const auto& [outline, levels] : tile.sheets) {
    put_ring(bytes, outline);
    bytes.push_back(levels.empty() ? 0 : 1);
    for (std::size_t i = 0; i < levels.size();) {
      std::uint8_t count = 1;
      while (count < 255 && i + count < levels.size() && levels[i + count] == levels[i]) ++count;
      bytes.push_back(count);
      bytes.push_back(levels[i]);
      i += count;
    }
  }
}

/// Appends its corners to `out`.
Result<void> read_ring(SavedBytes& bytes, std::vector<Vec>& out, std::vector<Vec>& scratch) {
  const std::uint32_t corners = bytes.next();
  if (corners < 3 || corners > bytes.left.size() / sizeof(Vec))
    return damaged("a piece has too few corners or too many");
  for (std::uint32_t i = 0; i < corners; ++i) {
    out.push_back({bytes.next<double>(), bytes.next<double>()});
    if (!tile_square.grown(1).holds(out.back())) return damaged("a piece is outside its tile");
  }
  return is_convex(Ring(out).last(corners), scratch) ? Result<void>() : damaged("a piece is not convex");
}

Result<void> read_tile(SavedBytes& bytes, ExploredData& map) {
  const auto x = bytes.next<std::int64_t>();
  const auto y = bytes.next<std::int64_t>();
  constexpr std::int64_t most = std::int64_t{1} << 42;
  if (std::min(x, y) < -most || std::max(x, y) > most || map.find(x, y) != nullptr)
    return damaged("a tile is out of range, or comes twice");
  ExploredTile& tile = map.take(x, y);
  std::vector<Vec>& scratch = map.scratch.spare.corners;
  tile.unseen = {};
  for (std::uint32_t pieces = bytes.next(); pieces > 0; --pieces) {
    if (auto read = read_ring(bytes, tile.unseen.corners, scratch); !read) return read;
    tile.unseen.close();
  }
  for (std::uint32_t sheets = bytes.next(); sheets > 0; --sheets) {
    LevelSheet& sheet = tile.sheets.emplace_back();
    if (auto read = read_ring(bytes, sheet.outline, scratch); !read) return read;
    if (bytes.next<std::uint8_t>() != 0 && !bytes.runs(lattice_points, sheet.levels))
      return damaged("a sheet's levels do not fill it");
  }
  return {};
}

Result<void> read_version_2(SavedBytes& bytes, ExploredData& map) {
  map.area.min = bytes.point();
  map.area.max = bytes.point();
  if (!within_limit(map.area.min) || !within_limit(map.area.max) || map.area.min.x > map.area.max.x ||
      map.area.min.y > map.area.max.y)
    return damaged("its area is out of range");
  for (std::uint32_t tiles = bytes.next(); tiles > 0; --tiles) {
    if (auto read = read_tile(bytes, map); !read) return read;
  }
  return {};
}

/// Makes one tile of version 1's cells, which are its levels. Ground is unseen where they blend to 0.
template <class Level>
void migrate_tile(int x, int y, const Level& level, ExploredData& map) {
  constexpr int side = tile_cells;
  std::array<std::uint32_t, side + 1> seen{};  // For each row, a bit for each cell. The last is left at 0.
  bool is_plain = true;
  for (int row = 0; row <= side; ++row) {
    std::uint32_t points = 0;
    for (int column = 0; column <= side; ++column) {
      const std::uint8_t own = level(x * side + column, y * side + row);
      points |= (own > 0 ? 1U : 0) << column;
      is_plain = is_plain && own >= full_level;
    }
    for (int j : {std::max(row - 1, 0), std::min(row, side - 1)}) seen[j] |= (points | points >> 1) & 0xffff;
  }
  if (seen == decltype(seen){}) return;
  ExploredTile& tile = map.take(x, y);
  if (!is_plain) {
    const std::array square = corners_of(tile_square);
    LevelSheet& sheet = tile.sheets.emplace_back(LevelSheet{{square.begin(), square.end()}});
    for (int i = 0; i < lattice_points; ++i)
      sheet.levels.push_back(level(x * side + i % lattice_side, y * side + i / lattice_side));
  }
  tile.unseen = {};
  for (int row = 0, end = 0; row < side; row = end) {
    while (end < side && seen[end] == seen[row]) ++end;
    for (std::uint32_t unseen = ~seen[row] & 0xffff; unseen != 0;) {
      const int first = std::countr_zero(unseen);
      const int last = first + std::countr_one(unseen >> first);
      tile.unseen.add(PixelBox{first, row, last, end}.bounds());
      unseen &= ~0U << last;
    }
  }
}

Result<void> read_version_1(SavedBytes& bytes, ExploredData& map) {
  constexpr std::uint32_t most_cells = 8192;
  const std::uint32_t width = bytes.next();
  const std::uint32_t height = bytes.next();
  if (width > most_cells || height > most_cells) return damaged("its grid is out of range");
  std::vector<std::uint8_t> cells;
  if (!bytes.runs(std::size_t{width} * height, cells)) return damaged("its cells do not fill its grid");
  // Version 1 skipped runs of no length, wherever they were.
  while (bytes.left.size() >= 2 && bytes.left[0] == 0) bytes.left = bytes.left.subspan(2);
  map.area = {map.corner,
              narrow(kept_in_world(widen(map.corner) + Vec{1.0 * width, 1.0 * height} * map.cell_size))};
  const auto level = [&](unsigned x, unsigned y) -> std::uint8_t {
    return x < width && y < height ? cells[std::size_t{y} * width + x] : 0;
  };
  for (int y = -1; y * tile_cells < static_cast<int>(height); ++y) {
    for (int x = -1; x * tile_cells < static_cast<int>(width); ++x) migrate_tile(x, y, level, map);
  }
  return {};
}

}  // namespace
}  // namespace detail::lighting

using namespace detail::lighting;

std::vector<std::uint8_t> ExploredMap::save() const {
  const ExploredData none;
  const ExploredData& map = data_ ? *data_ : none;
  std::vector<std::uint8_t> bytes;
  for (const std::uint32_t word : {saved_magic, saved_version}) put_number(bytes, word);
  for (const float number : {map.corner.x, map.corner.y, map.cell_size, map.area.min.x, map.area.min.y,
                             map.area.max.x, map.area.max.y})
    put_number(bytes, number);
  put_number(bytes, static_cast<std::uint32_t>(map.tiles.size()));
  for (const ExploredTile& tile : map.tiles) put_tile(bytes, tile);
  put_number(bytes, fnv_hash(bytes));
  return bytes;
}

Result<ExploredMap> ExploredMap::restore(std::span<const std::uint8_t> bytes) {
  SavedBytes head{bytes};
  if (bytes.size() < 8 || head.next() != saved_magic) return damaged("it does not start like one");
  const std::uint32_t version = head.next();
  if (version != 1 && version != saved_version) {
    return Error{ErrorCode::unsupported, "the explored map was saved in version " + std::to_string(version) +
                                             ", and this reads versions 1 and 2"};
  }
  if (bytes.size() < 12 || fnv_hash(bytes.first(bytes.size() - 4)) != SavedBytes{bytes.last(4)}.next())
    return damaged("it is cut off or changed");
  SavedBytes body{head.left.first(head.left.size() - 4)};
  ExploredMap map;
  map.data_.reset(new ExploredData{body.point(), body.next<float>()});
  ExploredData& data = *map.data_;
  if (!within_limit(data.corner) || !is_cell_size(data.cell_size)) return damaged("its grid is out of range");
  if (auto read = version == 1 ? read_version_1(body, data) : read_version_2(body, data); !read)
    return read.error();
  if (body.has_run_out || !body.left.empty()) return damaged("its length is not that of what it holds");
  return map;
}

}  // namespace sightline
