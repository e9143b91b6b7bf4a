// What has been seen before: the memory behind fog of war.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <vector>

#include "sightline/world.hpp"

namespace sightline {

class LightField;

namespace detail::lighting {
struct ExploredData;
}  // namespace detail::lighting

/// The ground that has been seen, and how well. It ends exactly at walls, and takes memory only near what has
/// been seen.
class ExploredMap {
 public:
  /// Covers nothing, so nothing is ever explored.
  ExploredMap() noexcept;
  ExploredMap(const ExploredMap& other);
  ExploredMap(ExploredMap&& other) noexcept;
  ExploredMap& operator=(const ExploredMap& other);
  ExploredMap& operator=(ExploredMap&& other) noexcept;
  ~ExploredMap();

  /// An endless map. How well ground was seen is kept once for each square of `cell_size`, in a byte, and
  /// blended.
  static Result<ExploredMap> create(float cell_size);
  /// One that remembers nothing outside `area`.
  static Result<ExploredMap> create(const Rect& area, float cell_size);

  /// Remembers what the viewer sees now, only as well as it is lit: by the brightest channel of its light or
  /// its night vision, up to 1. The box round what is seen of the map's area may hold up to 2^30 cells.
  Result<void> reveal(LightField& field, const VisibilityQuery& viewer);
  /// The same, however dark it is. The same calls give the same map on every machine.
  Result<void> reveal(const World& world, const VisibilityQuery& viewer);
  /// Remembers all that is within an outline of three points or more, by the even-odd rule, whatever walls
  /// are there: for a map that the player finds.
  Result<void> reveal_polygon(std::span<const glm::vec2> outline);
  /// Remembers all that another map does, as for a team. They must have the same `cell_size`, and both be
  /// endless or have areas with the same `min`.
  Result<void> merge(const ExploredMap& other);
  /// Forgets everything.
  void clear();

  /// 0 for never seen to 1 for seen, as the picture shows it. 0 past the area.
  float explored_at(glm::vec2 point) const;
  /// For a minimap: lays `size` pixels over `area`, and sets each to 255 times `explored_at` its centre. Rows
  /// go from the least y, and `out` has a byte for each pixel.
  Result<void> read(const Rect& area, glm::ivec2 size, std::span<std::uint8_t> out) const;

  /// Bytes for a saved game, the same on every platform. Later releases will still read them.
  std::vector<std::uint8_t> save() const;
  /// The map that `save` wrote, area and cell size included. Damaged bytes are refused.
  static Result<ExploredMap> restore(std::span<const std::uint8_t> bytes);

 private:
  friend struct detail::lighting::ExploredData;
  std::unique_ptr<detail::lighting::ExploredData> data_;
};

}  // namespace sightline
