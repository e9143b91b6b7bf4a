
#include "lighting/fog/explored.hpp"
#include "lighting/fog/viewer.hpp"

namespace sightline {

using namespace detail::lighting;

namespace {

constexpr int most_cells = 8192;

// A saved map is 32-bit little-endian words and runs:
//   "SLXM", the version, the corner's x and y and the cell size as floats, the width, the height;
//   the cells row by row, as pairs of bytes: a count from 1 to 255 and a value;
//   the FNV-1a hash of all before it.
constexpr std::uint32_t saved_magic = 0x4d584c53;
constexpr std::uint32_t saved_version = 1;
constexpr std::size_t saved_header = 28;

void put_word(std::vector<std::uint8_t>& bytes, std::uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::uint8_t>(word >> shift));
}

template <class Word = std::uint32_t>
Word word_at(const std::uint8_t* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

std::uint32_t fnv_hash(std::span<const std::uint8_t> bytes) {
  std::uint32_t hash = 2166136261U;
  for (std::uint8_t byte : bytes) hash = (hash ^ byte) * 16777619U;
  return hash;
}

bool is_cell_size(float size) { return size >= 0x1p-20F && size <= unlimited_range; }

Error damaged(const char* cause) {
  return {ErrorCode::bad_file, std::string("not a saved explored map: ") + cause};
}

}  // namespace

ExploredMap::ExploredMap() noexcept = default;
ExploredMap::ExploredMap(const ExploredMap& other)
    : data_(other.data_ ? std::make_unique<ExploredData>(*other.data_) : nullptr) {}
ExploredMap::ExploredMap(ExploredMap&& other) noexcept = default;
ExploredMap& ExploredMap::operator=(const ExploredMap& other) { return *this = ExploredMap(other); }
ExploredMap& ExploredMap::operator=(ExploredMap&& other) noexcept = default;
ExploredMap::~ExploredMap() = default;

Result<ExploredMap> ExploredMap::create(const Rect& area, float cell_size) {
  const Rule size{is_cell_size(cell_size), "cell_size", "from 2^-20 to 67108864"};
  const auto checked = check({place_in_world("area", area.min), place_in_world("area", area.max), size});
  if (!checked) return checked.error();
  const double width = std::ceil((static_cast<double>(area.max.x) - area.min.x) / cell_size);
  const double height = std::ceil((static_cast<double>(area.max.y) - area.min.y) / cell_size);
  if (width < 1 || height < 1) return Error{ErrorCode::bad_argument, "area must have a width and a height"};
  if (width > most_cells || height > most_cells)
    return Error{ErrorCode::too_large,
                 "an explored map has at most 8192 cells to a side: use a larger cell_size"};
  ExploredMap map;
  map.data_.reset(new ExploredData{area.min, cell_size, static_cast<int>(width), static_cast<int>(height)});
  map.data_->cells.resize(static_cast<std::size_t>(width * height));
  return map;
}

void ExploredData::raise_tile(int x, int y, const std::uint8_t* covered, const VisibilityQuery& viewer) {
  ++tiles_visited;
  const int columns = std::min(width - x * tile_side, tile_side);
  std::uint8_t least = 255;
  for (int row = y * tile_side; row < std::min((y + 1) * tile_side, height); ++row, covered += tile_side) {
    std::uint8_t* const old = &cells[static_cast<std::size_t>(row) * width + x * tile_side];
    if (columns == tile_side && (word_at<std::uint64_t>(covered) & ~word_at<std::uint64_t>(old)) == 0) {
      least &= ~word_at<std::uint64_t>(old) == 0 ? 255 : 0;
      continue;
    }
    for (int i = 0; i < columns; ++i) {
      const auto left = [&] {
        return sight_left(viewer, widen(corner) + Vec{x * tile_side + i + 0.5, row + 0.5} * cell_size);
      };
      const double seen = viewer.range_softness > 0 ? (covered[i] + 0.5) * left() : covered[i];
      least &= old[i] = std::max(old[i], static_cast<std::uint8_t>(seen));
    }
  }
  is_whole(x, y) = least == 255 ? 1 : 0;
}

void ExploredData::fill(const VisibilityQuery& viewer) {
  // A tile goes column by column. With x and y swapped, those are parts of the map's rows.
  const Canvas swapped(height, width, grid().from_world.then({{0, 1}, {1, 0}}));
  const PixelBox tiles = tiles_of(swapped.pixels_in(swapped.from_world(bounds_of(scratch.ring))));
  if (scratch.ring.size() < 3 || tiles.empty()) return;
  const PixelBox all = tiles_of({0, 0, width, height});
  whole_tiles.resize(static_cast<std::size_t>(all.x1) * all.y1);
  // Most of what a viewer sees was explored a frame ago, so the fill leaves out the tiles that are whole.
  scratch.covered.reset(tiles, ByteTiles::zero);
  for (int x = tiles.y0; x < tiles.y1; ++x) {
    std::uint32_t* code = &scratch.covered.code(tiles.x0, x);
    for (int y = tiles.x0; y < tiles.x1; ++y)
      *code++ = is_whole(x, y) != 0 ? ByteTiles::zero : ByteTiles::full;
  }
  scratch.fill.start(swapped, tiles);
  scratch.fill.add(scratch.ring, 1);
  scratch.fill.fill(0, true, scratch.covered);
  for (int x = tiles.y0; x < tiles.y1; ++x) {
    for (int y = tiles.x0; y < tiles.x1; ++y) {
      const std::uint32_t code = scratch.covered.code(y, x);
      if (code != ByteTiles::zero) raise_tile(x, y, scratch.covered.block(code), viewer);
    }
  }
}

Result<void> ExploredMap::reveal(const World& world, const VisibilityQuery& viewer) {
  if (auto checked = validate_viewer(viewer); !checked || !data_) return checked;
  ExploredData::Scratch& scratch = data_->scratch;
  if (auto seen = world.visibility(shadow_key(viewer, false).query, scratch.polygon); !seen) return seen;
  scratch.outline.clear();
  append_outline(scratch.polygon, scratch.outline);
  cut_to_range(scratch.outline, range_of(viewer), data_->grid(), scratch.in_range);
  scratch.ring.clear();
  for (std::size_t i = 1; i < scratch.in_range.size(); ++i)
    scratch.ring.push_back(detail::widen(scratch.in_range[i].point));
  data_->fill(viewer);
  return {};
}

Result<void> ExploredMap::reveal_polygon(std::span<const glm::vec2> outline) {
  if (outline.size() < 3) return Error{ErrorCode::bad_argument, "outline must be three points or more"};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (within_limit(outline[i])) continue;
    return check({place_in_world(("outline[" + std::to_string(i) + "]").c_str(), outline[i])});
  }
  if (!data_) return {};
  data_->scratch.ring.clear();
  for (glm::vec2 point : outline) data_->scratch.ring.push_back(detail::widen(point));
  data_->fill({});
  return {};
}

void ExploredMap::clear() {
  if (!data_) return;
  std::fill(data_->cells.begin(), data_->cells.end(), 0);
  data_->whole_tiles.clear();
}

float ExploredMap::explored_at(glm::vec2 point) const {
  if (!data_) return 0;
  const detail::Vec at = data_->grid().from_world(detail::widen(point)) - detail::Vec{0.5, 0.5};
  if (!(at.x > -1 && at.y > -1 && at.x < data_->width && at.y < data_->height)) return 0;
  const int x = static_cast<int>(std::floor(at.x));
  const int y = static_cast<int>(std::floor(at.y));
  const auto row = [&](int j) {
    return data_->cell(x, j) * (x + 1 - at.x) + data_->cell(x + 1, j) * (at.x - x);
  };
  const double blended = row(y) * (y + 1 - at.y) + row(y + 1) * (at.y - y);
  return std::min(static_cast<float>(blended) * detail::lighting::explored_gain / 255, 1.0F);
}

std::vector<std::uint8_t> ExploredMap::save() const {
  const ExploredData none;
  const ExploredData& map = data_ ? *data_ : none;
  std::vector<std::uint8_t> bytes;
  for (std::uint32_t word : {saved_magic, saved_version}) put_word(bytes, word);
  for (float value : {map.corner.x, map.corner.y, map.cell_size})
    put_word(bytes, std::bit_cast<std::uint32_t>(value));
  for (int side : {map.width, map.height}) put_word(bytes, side);
  for (std::size_t i = 0; i < map.cells.size();) {
    std::uint8_t count = 1;
    while (count < 255 && i + count < map.cells.size() && map.cells[i + count] == map.cells[i]) ++count;
    bytes.insert(bytes.end(), {count, map.cells[i]});
    i += count;
  }
  put_word(bytes, fnv_hash(bytes));
  return bytes;
}

Result<ExploredMap> ExploredMap::restore(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < 8 || word_at(&bytes[0]) != saved_magic) return damaged("it does not start like one");
  if (const std::uint32_t version = word_at(&bytes[4]); version != saved_version) {
    return Error{ErrorCode::unsupported, "the explored map was saved in version " + std::to_string(version) +
                                             ", and this reads version 1"};
  }
  const auto body = bytes.first(bytes.size() - 4);
  if (body.size() < saved_header || body.size() % 2 != 0 || fnv_hash(body) != word_at(&bytes[body.size()]))
    return damaged("it is cut off or changed");
  const auto number = [&](std::size_t at) { return std::bit_cast<float>(word_at(&bytes[at])); };
  const std::uint32_t width = word_at(&bytes[20]);
  const std::uint32_t height = word_at(&bytes[24]);
  const glm::vec2 corner(number(8), number(12));
  if (width > most_cells || height > most_cells || !within_limit(corner) || !is_cell_size(number(16)))
    return damaged("its grid is out of range");
  std::size_t total = 0;
  for (std::size_t at = saved_header; at < body.size(); at += 2) total += body[at];
  if (total != static_cast<std::size_t>(width) * height) return damaged("its cells do not fill its grid");

  ExploredMap map;
  if (total == 0) return map;
  map.data_.reset(new ExploredData{corner, number(16), static_cast<int>(width), static_cast<int>(height)});
  std::vector<std::uint8_t>& cells = map.data_->cells;
  cells.reserve(total);
  for (std::size_t at = saved_header; at < body.size(); at += 2)
    cells.insert(cells.end(), body[at], body[at + 1]);
  return map;
}

void detail::lighting::ExploredWindow::fill(const ExploredMap* map, const Canvas& canvas) {
  width = height = 0;
  const ExploredData* data = ExploredData::of(map);
  if (data == nullptr) return;
  const Canvas grid = data->grid();
  const Bounds shown = grid.from_world(canvas.world_area());
  if (!shown.touches(grid.area().grown(1)) || canvas.pixel > grid.pixel * most_cells) return;
  const int step = std::max(static_cast<int>(canvas.pixel / grid.pixel), 1);
  // Whole steps from the grid's corner, so that a pan does not change which cells are picked.
  const int x0 = (static_cast<int>(shown.min.x) / step - 3) * step;
  const int y0 = (static_cast<int>(shown.min.y) / step - 3) * step;
  width = (static_cast<int>(shown.max.x) - x0) / step + 4;
  height = (static_cast<int>(shown.max.y) - y0) / step + 4;
  grow(cells, static_cast<std::size_t>(width) * height);
  std::uint8_t* out = cells.data();
  for (int y = 0; y < height; ++y) {
    const int row = y0 + y * step + step / 2;
    if (step == 1 && x0 >= 0 && x0 + width <= data->width && row >= 0 && row < data->height) {
      out = std::copy_n(&data->cells[static_cast<std::size_t>(row) * data->width + x0], width, out);
      continue;
    }
    for (int x = 0; x < width; ++x) *out++ = data->cell(x0 + x * step + step / 2, row);
  }
  const Affine to_window{{1.0 / step, 0}, {0, 1.0 / step}, {1.0 * x0, 1.0 * y0}, {0, 0}};
  from_canvas = canvas.to_world.then(grid.from_world).then(to_window);
}

}  // namespace sightline
