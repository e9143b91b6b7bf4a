#include "scene/import/tiled/grid.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace sightline::detail {
namespace {

TiledOrientation orientation_of(const JsonField& field) {
  constexpr std::array<std::string_view, 5> names{"orthogonal", "isometric", "staggered", "hexagonal",
                                                  "oblique"};
  const std::size_t index = std::find(names.begin(), names.end(), field.text("orthogonal")) - names.begin();
  if (index == names.size())
    field.refuse(in_quotes(field.text()) + " maps are not supported", ErrorCode::unsupported);
  return static_cast<TiledOrientation>(index);
}

std::vector<glm::dvec2> diamond_in(glm::dvec2 box) {
  return {{box.x / 2, 0}, {box.x, box.y / 2}, {box.x / 2, box.y}, {0, box.y / 2}};
}

}  // namespace

TiledGrid::TiledGrid(const JsonField& map)
    : orientation_(orientation_of(map["orientation"])),
      tile_size_(map["tilewidth"].integer(1, 1 << 24), map["tileheight"].integer(1, 1 << 24)),
      box_(tile_size_),
      step_(tile_size_),
      object_cell_(tile_size_) {
  if (orientation_ == TiledOrientation::isometric) {
    projection_ = isometric_projection(tile_size_, map["height"].number(0));
    step_ = tile_size_ / 2.0;
    origin_ = projection_.origin - glm::dvec2(step_.x, 0);
    object_cell_.x = tile_size_.y;
    outline_ = diamond_in(box_);
  } else if (is_staggered()) {
    read_staggering(map);
  } else {
    if (orientation_ == TiledOrientation::oblique) skew_ = map.pair("skewx", "skewy");
    projection_ = {.x = {1, skew_.y / box_.x}, .y = {skew_.x / box_.y, 1}};
    const glm::dvec2 across(box_.x, skew_.y);
    outline_ = {{-skew_.x, 0}, across - glm::dvec2(skew_.x, 0), across + glm::dvec2(0, box_.y), {0, box_.y}};
    if (skew_.x * skew_.y == box_.x * box_.y) map["skewx"].refuse("with this skew the cells have no area");
  }
}

bool TiledGrid::is_staggered() const {
  return orientation_ == TiledOrientation::staggered || orientation_ == TiledOrientation::hexagonal;
}

void TiledGrid::read_staggering(const JsonField& map) {
  stagger_axis_ = map["staggeraxis"].text("y") == "x" ? 0 : 1;
  shifted_parity_ = map["staggerindex"].text("odd") == "even" ? 0 : 1;
  glm::dvec2 side(0, 0);
  if (orientation_ == TiledOrientation::hexagonal)
    side[stagger_axis_] = std::clamp(map["hexsidelength"].number(0), 0.0, tile_size_[stagger_axis_]);
  // Tiled counts in whole pixels here, so an odd size loses one.
  const glm::dvec2 slope = glm::floor((tile_size_ - side) / 2.0);
  step_ = slope + side;
  box_ = step_ + slope;
  if (step_.x < 1 || step_.y < 1) map["tilewidth"].refuse("staggered cells need at least 2 pixels each way");
  object_cell_ = box_;
  object_cell_[stagger_axis_] = step_[stagger_axis_];
  if (orientation_ == TiledOrientation::staggered) {
    outline_ = diamond_in(box_);
  } else if (stagger_axis_ == 1) {
    outline_ = {{slope.x, 0},      {box_.x, slope.y}, {box_.x, step_.y},
                {slope.x, box_.y}, {0, step_.y},      {0, slope.y}};
  } else {
    outline_ = {{slope.x, 0},      {step_.x, 0},      {box_.x, slope.y},
                {step_.x, box_.y}, {slope.x, box_.y}, {0, slope.y}};
  }
}

glm::ivec2 TiledGrid::slot_of(glm::ivec2 cell) const {
  if (orientation_ == TiledOrientation::isometric) return {cell.x - cell.y, cell.x + cell.y};
  if (is_staggered()) {
    int& along = cell[1 - stagger_axis_];
    along = 2 * along + ((cell[stagger_axis_] & 1) == shifted_parity_ ? 1 : 0);
  }
  return cell;
}

glm::dvec2 TiledGrid::corner_of(glm::ivec2 cell) const {
  return origin_ + glm::dvec2(slot_of(cell)) * step_ + glm::dvec2(cell.y + 1, cell.x) * skew_;
}

Lattice TiledGrid::lattice_from(glm::ivec2 first) const {
  if (!is_staggered()) return square_lattice();
  // In slots, the neighbours lie the same way from every cell.
  std::vector<glm::ivec2> ways{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
  if (outline_.size() == 6 && stagger_axis_ == 1)
    ways = {{1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}};
  if (outline_.size() == 6 && stagger_axis_ == 0)
    ways = {{0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}};
  Lattice lattice{.sides = static_cast<int>(ways.size()), .stagger_axis = stagger_axis_};
  for (int parity = 0; parity < 2; ++parity) {
    const glm::ivec2 cell = first + parity;
    for (std::size_t side = 0; side < ways.size(); ++side) {
      glm::ivec2 neighbour = slot_of(cell) + ways[side];
      neighbour[1 - stagger_axis_] >>= 1;
      lattice.steps[parity][side] = neighbour - cell;
    }
  }
  return lattice;
}

std::array<glm::dvec2, 2> TiledGrid::box_of(glm::ivec2 first, glm::ivec2 size) const {
  std::array<glm::dvec2, 2> box;
  box.fill(corner_of(first) + outline_[0]);
  // The outermost cell is at a corner, or next to one where rows are shifted.
  for (int y : {0, 1, size.y - 2, size.y - 1}) {
    for (int x : {0, 1, size.x - 2, size.x - 1}) {
      const glm::dvec2 corner = corner_of(first + glm::clamp(glm::ivec2(x, y), glm::ivec2(0), size - 1));
      for (glm::dvec2 point : outline_)
        box = {glm::min(box[0], corner + point), glm::max(box[1], corner + point)};
    }
  }
  return box;
}

}  // namespace sightline::detail
