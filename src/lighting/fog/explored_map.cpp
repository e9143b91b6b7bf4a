// The explored map's tiles, reading them, and merging two maps.
#include "lighting/fog/explored.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/glow/standing.hpp"

namespace sightline {
namespace detail::lighting {
namespace {

/// A tile's numbers take 43 bits each.
std::pair<std::uint64_t, std::uint32_t> key_of_tile(std::int64_t x, std::int64_t y) {
  const auto low = static_cast<std::uint64_t>(y);
  return {static_cast<std::uint64_t>(x) << 16 | (low >> 32 & 0xffff), static_cast<std::uint32_t>(low)};
}

void merge_tile(ExploredData& map, const ExploredTile& other) {
  const bool is_new = map.find(other.x, other.y) == nullptr;
  ExploredTile& own = map.take(other.x, other.y);
  if (is_new) own = other;
  if (is_new || (own.is_plain() && own.unseen.size() == 0)) return;
  // The two maps have each rounded the same walls in their own way.
  const double step =
      float_step_in(cropped(map.to_world()(tile_square.moved(own.corner())), bounds_of(map.area)));
  const double rounding = std::max(step / map.cell_size, 0x1p-36);
  RevealScratch& scratch = map.scratch;
  if (other.is_plain() && other.unseen.size() == 0) {
    own = ExploredTile(other);
  } else if (!own.is_plain() || !other.is_plain()) {
    scratch.sheet_cutter.start(other.unseen, rounding);
    const auto full = other.is_plain() ? scratch.sheet_cutter.make_full() : std::vector<LevelSheet>();
    scratch.sheet_cutter.start(own.unseen, rounding);
    if (own.is_plain()) own.sheets = scratch.sheet_cutter.make_full();
    scratch.sheet_cutter.merge(own.sheets, other.is_plain() ? full : other.sheets, !other.is_plain());
  }
  if (own.unseen.corners == other.unseen.corners) return;
  scratch.cutter.start_outside(other.unseen, tile_cells, rounding);
  scratch.cutter.subtract(own.unseen, scratch.rest, scratch.seen);
  if (scratch.seen.size() > 0) own.unseen = Pieces(scratch.rest);
}

}  // namespace

const ExploredTile* ExploredData::find(std::int64_t x, std::int64_t y) const {
  const auto [major, minor] = key_of_tile(x, y);
  const std::uint32_t slot = slots.find(major, minor);
  return slot == no_slot ? nullptr : &tiles[slot];
}

ExploredTile& ExploredData::take(std::int64_t x, std::int64_t y) {
  const auto [major, minor] = key_of_tile(x, y);
  if (const std::uint32_t slot = slots.find(major, minor); slot != no_slot) return tiles[slot];
  ExploredTile tile{x, y};
  tile.unseen.add(tile_square);
  bounds.enclose(tile_square.moved(tile.corner()));
  tiles.push_back(std::move(tile));
  slots.at(major, minor) = static_cast<std::uint32_t>(tiles.size() - 1);
  return tiles.back();
}

float ExploredData::at(Vec place) const {
  if (!bounds.holds(place)) return 0;
  const ExploredTile* const tile = find(ExploredTile::number_at(place.x), ExploredTile::number_at(place.y));
  if (tile == nullptr) return 0;
  const Vec within = place - tile->corner();
  if (tile->unseen.holds(within)) return 0;
  for (const LevelSheet& sheet : tile->sheets) {
    if (piece_holds(sheet.outline, within)) return sheet.at(within);
  }
  return tile->is_plain() ? 1 : 0;
}

void ExploredData::read(const Affine& pixels_to_world, glm::ivec2 size, float scale,
                        std::uint8_t* out) const {
  const Affine to_cells = pixels_to_world.then(from_world());
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      *out++ = static_cast<std::uint8_t>(std::floor(at(to_cells(Vec{x + 0.5, y + 0.5})) * scale + 0.5F));
  }
}

}  // namespace detail::lighting

using namespace detail::lighting;

ExploredMap::ExploredMap() noexcept = default;
ExploredMap::ExploredMap(const ExploredMap& other)
    : data_(other.data_ ? std::make_unique<ExploredData>(*other.data_) : nullptr) {}
ExploredMap::ExploredMap(ExploredMap&& other) noexcept = default;
ExploredMap& ExploredMap::operator=(const ExploredMap& other) { return *this = ExploredMap(other); }
ExploredMap& ExploredMap::operator=(ExploredMap&& other) noexcept = default;
ExploredMap::~ExploredMap() = default;

static Result<void> check_area(const Rect& area) {
  auto checked = check({place_in_world("area", area.min), place_in_world("area", area.max)});
  if (!checked || (area.min.x < area.max.x && area.min.y < area.max.y)) return checked;
  return Error{ErrorCode::bad_argument, "area must have a width and a height"};
}

Result<ExploredMap> ExploredMap::create(const Rect& area, float cell_size) {
  if (auto checked = check_area(area); !checked) return checked.error();
  if (!is_cell_size(cell_size))
    return Error{ErrorCode::bad_argument, "cell_size must be from 2^-20 to 67108864"};
  ExploredMap map;
  map.data_.reset(new ExploredData{area.min, cell_size, area});
  return map;
}

Result<ExploredMap> ExploredMap::create(float cell_size) {
  Result<ExploredMap> map = create({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, cell_size);
  if (map) map.value().data_->corner = {0, 0};
  return map;
}

Result<void> ExploredMap::reveal(const World& world, const VisibilityQuery& viewer) {
  if (auto checked = validate_viewer(viewer); !checked || !data_) return checked;
  return data_->reveal(world, viewer, {});
}

Result<void> ExploredMap::reveal_polygon(std::span<const glm::vec2> outline) {
  if (outline.size() < 3) return Error{ErrorCode::bad_argument, "outline must be three points or more"};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (within_limit(outline[i])) continue;
    return check({place_in_world(("outline[" + std::to_string(i) + "]").c_str(), outline[i])});
  }
  return data_ ? data_->reveal(outline) : Result<void>();
}

Result<void> ExploredMap::merge(const ExploredMap& other) {
  if (!other.data_ || other.data_ == data_) return {};
  const ExploredData& from = *other.data_;
  if (!data_ || from.corner != data_->corner || from.cell_size != data_->cell_size)
    return Error{ErrorCode::bad_argument,
                 "maps to merge must have the same cell_size, and areas that start at one corner"};
  data_->area = enclose(data_->area, from.area);
  for (const ExploredTile& tile : from.tiles) merge_tile(*data_, tile);
  return {};
}

void ExploredMap::clear() {
  if (data_) data_.reset(new ExploredData{data_->corner, data_->cell_size, data_->area});
}

float ExploredMap::explored_at(glm::vec2 point) const {
  return data_ ? data_->at(data_->from_world()(detail::widen(point))) : 0;
}

Result<void> ExploredMap::read(const Rect& area, glm::ivec2 size, std::span<std::uint8_t> out) const {
  if (auto checked = check_area(area); !checked) return checked;
  if (size.x < 0 || size.y < 0 || static_cast<std::uint64_t>(size.x) * size.y != out.size())
    return Error{ErrorCode::bad_argument, "out must have one byte for each pixel of size"};
  std::fill(out.begin(), out.end(), 0);
  if (!data_ || out.empty()) return {};
  const detail::Vec span = bounds_of(area).size();
  data_->read({{span.x / size.x, 0}, {0, span.y / size.y}, {0, 0}, detail::widen(area.min)}, size, 255,
              out.data());
  return {};
}

}  // namespace sightline
