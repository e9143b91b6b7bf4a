#include "lighting/fog/explored_window.hpp"

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// Copies every `step`th level of a tile to its place in the window. The step is 1, 2 or 4.
void copy_levels(const ExploredTile& tile, int step, std::uint8_t* out, std::size_t stride) {
  const int count = ExploredTile::side / step;
  for (int row = 0; row < count; ++row, out += stride) {
    if (tile.levels.empty()) {
      std::fill_n(out, count, tile.usual_level);
    } else {
      for (int column = 0; column < count; ++column) out[column] = tile.level(column * step, row * step);
    }
  }
}

}  // namespace

void ExploredWindow::fill(const ExploredMap* map, const Canvas& canvas) {
  width = height = 0;
  unseen.clear();
  const ExploredData* data = ExploredData::of(map);
  if (data == nullptr) return;
  const Bounds shown = data->from_world()(canvas.world_area().grown(canvas.pixel));
  if (!shown.touches(data->bounds)) return;
  const double cells_a_pixel = canvas.pixel / data->cell_size;
  if (cells_a_pixel >= 8) {
    // There would be more pieces than pixels, so each pixel takes the least of the map at its corners.
    width = canvas.width + 1;
    height = canvas.height + 1;
    const auto stride = static_cast<std::size_t>(width);
    grow(levels, stride * height);
    const Affine to_corners{{1, 0}, {0, 1}, {0.5, 0.5}, {0, 0}};
    data->read(to_corners.then(canvas.to_world), {width, height}, 255 / explored_gain, levels.data());
    for (std::size_t i = 0; i + stride + 1 < stride * height; ++i)
      levels[i] = std::min({levels[i], levels[i + 1], levels[i + stride], levels[i + stride + 1]});
    from_canvas = {};
    return;
  }
  // Back ends carry the outermost levels on past the window, so it ends a tile beyond the last that exists.
  constexpr int side = ExploredTile::side;
  const int step = static_cast<int>(std::bit_floor(std::max(static_cast<unsigned>(cells_a_pixel), 1U)));
  const Bounds box =
      cropped({shown.min, shown.max + Vec{1.0 * step, 1.0 * step}}, data->bounds.grown(side / 2.0));
  const std::int64_t x0 = ExploredTile::number_at(box.min.x);
  const std::int64_t y0 = ExploredTile::number_at(box.min.y);
  const auto columns = static_cast<int>(ExploredTile::number_at(box.max.x) - x0 + 1);
  const auto rows = static_cast<int>(ExploredTile::number_at(box.max.y) - y0 + 1);
  const std::size_t each = side / step;
  width = static_cast<int>(columns * each);
  height = static_cast<int>(rows * each);
  levels.assign(static_cast<std::size_t>(width) * height, 0);
  const Vec origin = ExploredTile{x0, y0}.corner();
  const Affine to_world = data->to_world();
  for (int y = 0; y < rows; ++y) {
    for (int x = 0, first_missing = 0; x <= columns; ++x) {
      const ExploredTile* const tile = x < columns ? data->find(x0 + x, y0 + y) : nullptr;
      if (tile == nullptr && x < columns) continue;
      const PixelBox missing{std::exchange(first_missing, x + 1) * side, y * side, x * side, (y + 1) * side};
      if (!missing.empty()) unseen.add(to_world(missing.bounds().moved(origin)));
      if (tile == nullptr) break;
      copy_levels(*tile, step, &levels[(y * static_cast<std::size_t>(width) + x) * each], width);
      for (std::size_t i = 0; i < tile->unseen.size(); ++i) {
        for (const Vec corner : tile->unseen[i]) unseen.corners.push_back(to_world(tile->corner() + corner));
        unseen.close();
      }
    }
  }
  const Affine to_window{{1.0 / step, 0}, {0, 1.0 / step}, origin, {0.5, 0.5}};
  from_canvas = canvas.to_world.then(data->from_world()).then(to_window);
}

}  // namespace sightline::detail::lighting
