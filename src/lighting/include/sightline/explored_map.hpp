// What has been seen before: the memory behind fog of war.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <vector>

#include "sightline/world.hpp"

namespace sightline {

namespace detail::lighting {
struct ExploredData;
}  // namespace detail::lighting

/// A grid over part of the world that holds, for each cell, the largest share of it ever seen at once.
class ExploredMap {
 public:
  /// Covers nothing, so nothing is ever explored.
  ExploredMap() noexcept;
  ExploredMap(const ExploredMap& other);
  ExploredMap(ExploredMap&& other) noexcept;
  ExploredMap& operator=(const ExploredMap& other);
  ExploredMap& operator=(ExploredMap&& other) noexcept;
  ~ExploredMap();

  /// Covers `area` with square cells, a byte each and at most 8,192 to a side. Keep cells under half as
  /// thick as the walls, or memory shows a little of what is behind them.
  static Result<ExploredMap> create(const Rect& area, float cell_size);

  /// Remembers what the viewer sees now. The same calls give the same cells on every machine.
  Result<void> reveal(const World& world, const VisibilityQuery& viewer);
  /// Remembers all that is within an outline of three points or more, by the even-odd rule, whatever walls
  /// are there: for a map that the player finds.
  Result<void> reveal_polygon(std::span<const glm::vec2> outline);
  /// Forgets everything.
  void clear();

  /// 0 for never seen to 1 for seen, blended between cells as the picture shows it. 0 past the area.
  float explored_at(glm::vec2 point) const;

  /// Bytes for a saved game, the same on every platform. Later releases will still read them.
  std::vector<std::uint8_t> save() const;
  /// The map that `save` wrote, area and cell size included. Damaged bytes are refused.
  static Result<ExploredMap> restore(std::span<const std::uint8_t> bytes);

 private:
  friend struct detail::lighting::ExploredData;
  std::unique_ptr<detail::lighting::ExploredData> data_;
};

}  // namespace sightline
