// One query's searches: how far each goes, on which graph, and the points of the path that it finds.
#pragma once

#include <memory>

#include "paths/search.hpp"
#include "sightline/paths.hpp"

namespace sightline::detail::paths {

/// All that a PathFinder keeps.
class Finder {
 public:
  /// The one for that body, following the world. It lasts until the query ends.
  Graph& graph_for(const World& world, const Body& body);
  /// Call it when a query ends. It drops graphs, the least lately used first.
  void keep_to(std::size_t most_bytes);
  std::size_t bytes() const;

  Scratch scratch;
  Search search;
  Overlay overlay;

 private:
  std::vector<std::unique_ptr<Graph>> graphs_;  // The latest first.
};

/// What became of a search between two places.
enum class Outcome : std::uint8_t {
  found,
  too_long,
  start_is_shut_in,  ///< The search has then been everywhere that the start can reach,
  goal_is_shut_in,   ///< or that the goal can.
};

class Planner {
 public:
  /// The query has been checked. All three must outlast this.
  Planner(Finder& finder, const World& world, const PathQuery& query);

  const World& world() const { return world_; }
  const PathQuery& query() const { return query_; }
  const Filter& filter() const { return filter_; }
  Search& search() { return finder_.search; }
  /// Where searches begin, once the body has stepped clear. There may be no such place.
  const std::optional<Vec>& start() const { return start_; }
  /// What is left of the query's limit after that step.
  double limit() const { return limit_; }
  /// A length that walls lie about so far apart.
  double spacing() const { return spacing_; }

  /// Whether the body can stand there.
  bool fits(Vec place) const;
  /// The place that stands for a goal: itself, or for a point on a solid's outline, one just outside.
  std::optional<Vec> goal_for(glm::vec2 place) const;

  /// With `wholly`, all the shapes are in one graph, so that the search can be asked about other places.
  Outcome find(Vec goal, bool wholly);
  /// Visits all that the start can reach within that length, or the limit. Returns whether there is no more.
  bool flood(double length);
  /// Draws the way that the search last found, and then goes on to `end` if that is elsewhere.
  void draw(glm::vec2 end, Path& out) const;

 private:
  Graph& graph(bool minds_moved) const;
  Bounds bounds_for(double length, Vec goal, std::size_t visits) const;
  Ending search_in_layers(Vec from, Vec to, const Bounds& bounds);
  bool is_clear_of_walls(Vec place) const;

  Finder& finder_;
  const World& world_;
  const PathQuery& query_;
  Filter filter_;
  WorldSummary summary_;
  double spacing_;
  std::optional<Vec> start_;
  double limit_;
  bool has_layers_ = false;  // Whether the moved shapes are in an overlay, and not in the graph.
};

}  // namespace sightline::detail::paths
