// Shortest paths among a World's walls, with no bake.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "sightline/world.hpp"

namespace sightline {

namespace detail::paths {
class Finder;
}  // namespace detail::paths

/// Who walks, and from where. The shapes in the way are those that a cast would hit, so glass and bodies
/// count. A one-way wall blocks a path both ways.
struct PathQuery {
  glm::vec2 from{
      0, 0};  ///< If the body overlaps a wall or a solid here, it first steps to the nearest clear place.
  float radius = 0;                    ///< Of the body, 0 to `coordinate_limit`.
  float max_length = unlimited_range;  ///< 0 or more. A longer way counts as none, which bounds the work.
  std::uint32_t mask = all_layers;     ///< As in Filter.
  ShapeSet ignore{};                   ///< As in Filter. Name the walker's own shape here.
  float height = 0;                    ///< As in Filter.
  bool nearest = false;  ///< For `find`: with no way to the goal, go to the nearest place to it that has one.
};

struct Path {
  std::vector<glm::vec2>
      points{};  ///< From the start to the end, in straight lines. Empty if there is no way.
  float length = 0;
  bool reaches = false;  ///< Whether it ends where it was meant to, and not only at the nearest place.
};

/// The way between PathQuery::from and one other place.
struct PathDistance {
  float length = 0;  ///< 0 if there is no way.
  glm::vec2 next{
      0, 0};  ///< Where to head from that place to get to `from`, and so where a sound seems to come from.
  bool reaches = false;
};

/// It keeps what it learns of a world, and follows the world's edits, so keep one for each thread. What it
/// has kept changes no answer. Each call reads the world, and leaves its output empty on an error.
class PathFinder {
 public:
  /// Between calls it keeps about this many bytes at most, for up to four kinds of body.
  static constexpr std::size_t usual_bytes = std::size_t{32} << 20;

  PathFinder() noexcept;
  explicit PathFinder(std::size_t most_bytes) noexcept;
  PathFinder(PathFinder&& other) noexcept;
  PathFinder& operator=(PathFinder&& other) noexcept;
  ~PathFinder();

  /// The shortest path. It never slips through a joint, a shared corner or a gap narrower than the body.
  Result<void> find(const World& world, const PathQuery& query, glm::vec2 to, Path& out);
  /// The same to many places at once. `out` has one item for each. In a large world, give a `max_length`.
  Result<void> distances(const World& world, const PathQuery& query, std::span<const glm::vec2> places,
                         std::span<PathDistance> out);
  /// The path to the nearest place, by path, at which the eye sees no part of the body.
  Result<void> find_cover(const World& world, const PathQuery& query, const VisibilityQuery& eye, Path& out);

  struct Stats {
    std::size_t kept_bytes = 0;
    std::size_t corners_visited = 0;  ///< By all calls so far, like the next.
    std::size_t polygons_built = 0;
  };
  Stats stats() const;

 private:
  detail::paths::Finder& finder();

  std::size_t most_bytes_ = usual_bytes;
  std::unique_ptr<detail::paths::Finder> finder_;
};

}  // namespace sightline
