// The floor's triangles and probes, kept by tiles so that an edit or a pan makes only a few again. A probe is
// known by its eye, so it keeps its outlook when the tile round it is made again.
#pragma once

#include <map>
#include <unordered_map>

#include "lighting/glow/floor_tile.hpp"
#include "lighting/glow/outlook.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

/// Tiles that have left the view are kept until there are more than this.
inline constexpr std::size_t most_spare_floor_tiles = 512;
inline constexpr std::size_t most_floor_tiles = most_glow_triangles / 4;

/// The glow at a point, as shares of that at three probes.
struct ProbeBlend {
  Vec point{0, 0};
  bool on_floor = false;
  std::array<std::uint32_t, 3> probes{};
  std::array<float, 3> shares{};
};

class FloorMesh {
 public:
  FloorMesh(const GlowPlan& plan, bool fine) : plan_(plan), detail_(plan, fine) {}

  const FloorDetail& detail() const { return detail_; }
  /// Notes the places where walls have changed.
  void forget_tiles(std::span<const Bounds> changed);
  /// Brings up to date the triangles that touch `area`, and drops the tiles outside `region`. False if there
  /// are too many.
  bool cover(const World& world, const Bounds& area, const Bounds& region, const ParallelFor& parallel_for);

  /// Those that `cover` found, and their probes.
  std::span<const FloorTriangle* const> triangles() const { return shown_; }
  std::span<const std::uint32_t> probes_shown() const { return probes_shown_; }
  /// All the probes by their numbers, in the view or not.
  std::span<Outlook> probes() { return probes_; }
  /// Wall faces ask about the same points in each frame, so the answers are kept until the triangles change.
  /// A frame numbers its questions from 0.
  const ProbeBlend& blend_at(std::size_t question, Vec point);

 private:
  struct Tile {
    RightTriangle shape{};
    bool built = false;
    bool remote = false;  ///< So far from any wall that it is one triangle.
    std::uint64_t last_use = 0;
    std::vector<FloorTriangle> triangles;
  };
  /// A triangle of the halving that leads to the tiles. Its first half follows it in the list.
  struct Node {
    const Tile* tile = nullptr;
    std::uint32_t second_half = 0;  ///< 0 if it is a tile, or outside the area.
  };

  bool find_tiles(const World& world, const RightTriangle& triangle);
  void find_top();
  /// The one of `triangles()` that holds the point, if any does.
  const FloorTriangle* triangle_at(Vec point) const;
  void name_probes(Tile& tile);
  void release_probes(const Tile& tile);
  void list_shown();

  GlowPlan plan_;
  FloorDetail detail_;
  Bounds area_;
  bool current_ = false;
  std::uint64_t uses_ = 0;
  NearbyWalls nearby_;
  RightTriangle top_{};  // The least triangle of the halving that holds all of the area.
  std::uint32_t top_node_ = 0;
  std::vector<Node> nodes_;
  std::map<std::array<double, 4>, Tile> tiles_;
  std::vector<Tile*> wanted_;
  std::vector<Tile*> stale_;
  std::vector<FloorTileBuilder> builders_;
  std::vector<const FloorTriangle*> shown_;
  std::vector<ProbeBlend> blends_;

  std::vector<Outlook> probes_;
  std::vector<std::uint32_t> probe_users_;  // For each probe, how many corners have it.
  std::unordered_map<std::uint64_t, std::uint32_t> probe_at_;
  std::vector<std::uint32_t> released_;
  std::vector<std::uint32_t> free_probes_;
  std::vector<std::uint8_t> is_shown_;
  std::vector<std::uint32_t> probes_shown_;
};

}  // namespace sightline::detail::lighting
