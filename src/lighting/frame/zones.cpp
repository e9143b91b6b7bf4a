#include "lighting/frame/zones.hpp"

#include "lighting/math/lanes.hpp"
#include "lighting/math/slot_table.hpp"

#define SIGHTLINE_KERNELS "lighting/frame/zones_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

const TileImage<float>* ZonePainter::paint(const Zones& all, Color ambient, const Canvas& on) {
  all.find(on.world_area().grown(2 * on.pixel), found);
  if (found.empty()) return nullptr;
  std::uint64_t hash = hash_of({ambient.x, ambient.y, ambient.z});
  for (std::size_t number : found) {
    const AmbientZone& zone = all.all()[number];
    hash = hash_of({zone.ambient.x, zone.ambient.y, zone.ambient.z, zone.fade}, hash);
    for (glm::vec2 point : zone.points) hash = hash_of({point.x, point.y}, hash);
  }
  if (std::exchange(key, hash) == hash && canvas == on) return &image;
  canvas = on;
  image.reset(tiles_of({0, 0, on.width, on.height}), TileImage<float>::zero);
  for (std::size_t number : found)
    SIGHTLINE_FASTEST(paint_zone)(all.all()[number], all.all()[number].ambient - ambient, *this);
  return &image;
}

}  // namespace sightline::detail::lighting
