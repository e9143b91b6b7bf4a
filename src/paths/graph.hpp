// The part of the visibility graph that searches have reached, for one kind of body.
//
// A *corner* is a wall's end round which more than half a turn is free. Its edges go to the corners of its
// visibility polygon. They are found when a search first reaches it, checked against the walls when one first
// takes them, and forgotten after an edit within that polygon's box.
//
// A search is at a *state*: a corner, the side that it is passed on, and a *gate*. A wall near a corner bars
// one stretch of the body's circle, about the direction of its nearest point. Those directions are the
// corner's *posts*, and a gate is the arc between two. An *angle* says how far round the circle a state has
// been passed.
#pragma once

#include <cstdint>
#include <vector>

#include "paths/legs.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::paths {

inline constexpr std::uint32_t none = 0xffffffff;

/// All that a graph depends on, besides the world.
struct Body {
  double radius = 0;
  Filter filter{};
  bool minds_moved = false;  ///< Whether the shapes that have moved count.

  friend bool operator==(const Body& a, const Body& b) {
    return a.radius == b.radius && a.filter.mask == b.filter.mask && a.filter.ignore == b.filter.ignore &&
           a.filter.height == b.filter.height && a.minds_moved == b.minds_moved;
  }
};

/// How far the polygons of a place reach.
struct SeenExtent {
  Rect box{};
  bool is_cut = false;  ///< Whether their range ended them anywhere.
};

struct Corner {
  Vec at{};
  Vec first{};                       ///< The walls lie from this direction, turning left,
  Vec last{};                        ///< to this one. Each goes to a wall's far end.
  Vec middle{};                      ///< Of the free directions, and of unit length.
  std::uint32_t first_state = none;  ///< None if no path can turn here.
  std::uint32_t first_post = 0;
  std::uint32_t post_count = 0;
  std::uint32_t edits_seen = 0;           ///< Of the graph's list, by all of the above,
  std::uint32_t edits_seen_by_edges = 0;  ///< and by the rest.
  double reach = -1;                      ///< All of its edges that are no longer than this are known.
  SeenExtent extent{};
};

enum class Verdict : std::uint8_t { unknown, clear, blocked };

struct Edge {
  double cost;  ///< The leg's length, plus the radius times the first angle, less that times the second.
  float from_angle;
  float to_angle;
  std::uint32_t to;
  Verdict verdict;
};

struct State {
  Vec at{};
  std::uint64_t name = 0;  ///< It orders ties, and is the same whatever has been kept.
  std::uint32_t corner = 0;
  std::uint32_t first_edge = 0;  ///< Its edges go by falling angles.
  std::uint32_t end_edge = 0;
  std::int32_t side = 0;
  // These are a search's, and hold only if the stamp is its own.
  std::uint64_t stamp = 0;
  double cost = 0;
  std::uint32_t label = none;
  std::uint32_t first_link = none;

  Stop stop() const { return {at, side}; }
};

/// Where a leg meets a corner.
struct Touch {
  std::uint32_t state;
  float angle;
};

/// Memory that all of a finder's graphs share.
struct Scratch {
  VisibilityPolygon polygon;
  std::vector<Wall> walls;
  std::vector<glm::vec2> ends;
  std::vector<WorldChange> changes;
  std::vector<std::uint32_t> seen;
  std::vector<std::pair<std::uint32_t, Edge>> edges;  ///< Each with the state that it leaves.
  std::uint64_t stamp = 0;
  std::size_t corners_visited = 0;
  std::size_t polygons_built = 0;
};

class Graph {
 public:
  /// The first corners, states and posts are kept for an Overlay.
  static constexpr std::uint32_t spare_corners = 128;
  static constexpr std::uint32_t spare_states = 1024;

  Graph(Body body, Scratch& scratch);

  /// Call this first in each query.
  void follow(const World& world);
  const World& world() const { return *world_; }
  const Body& body() const { return body_; }
  Scratch& scratch() const { return *scratch_; }
  std::size_t bytes() const;

  /// The corner at a wall's end, which may be one where no path can turn.
  std::uint32_t corner_at(glm::vec2 point);
  /// Sets up a spare corner as it is among these walls too. `states_used` counts the spare ones that have
  /// been used. Returns false if there are too few.
  bool fill_spare(std::uint32_t number, Vec at, std::span<const Segment> more_walls,
                  std::uint32_t& states_used);
  /// Makes sure of a corner's edges, up to that length.
  void complete(std::uint32_t number, double reach) {
    if (corners[number].edits_seen_by_edges != edits_.size() || corners[number].reach < reach)
      find_edges(number, reach);
  }
  /// Sets the scratch's `seen` to the corners that may have a leg of up to that length to the place.
  SeenExtent look_from(Vec place, double reach);
  /// A quick test, which is false only if no leg whose stops lie so far apart can touch the corner.
  bool may_touch(const Corner& corner, int side, Vec step) const {
    const double allowed = -4 * body_.radius - 2e-3 * (std::abs(step.x) + std::abs(step.y));
    const auto is_on_side = [&](Vec wall) {
      return side * cross(step, wall) >= allowed * (std::abs(wall.x) + std::abs(wall.y));
    };
    return is_on_side(corner.first) && is_on_side(corner.last);
  }
  /// None if the corner's own walls are in the way.
  std::optional<Touch> touch(const Corner& corner, int side, const Leg& leg) const;
  /// Calls `visit(leg, its touch at the first, its touch at the second)` for each leg between two corners.
  template <class Visit>
  void for_each_leg(const Corner& from, const Corner& to, const Visit& visit) const {
    for (const int sides : {0, 1, 2, 3}) {
      const Stop stops[] = {{from.at, sides / 2 * 2 - 1}, {to.at, sides % 2 * 2 - 1}};
      if (!may_touch(from, stops[0].side, to.at - from.at) || !may_touch(to, stops[1].side, to.at - from.at))
        continue;
      const auto leg = leg_between(stops[0], stops[1], body_.radius);
      if (!leg || !is_tangent(to, leg->last.side, *leg)) continue;
      if (const std::optional<Touch> first = touch(from, leg->first.side, *leg))
        visit(*leg, *first, *touch(to, leg->last.side, *leg));
    }
  }
  /// Sets the scratch's `walls` to those near a segment, moved or not.
  void find_walls(Vec from, Vec to, double distance) const;
  bool counts(const Wall& wall) const { return body_.minds_moved || !wall.has_moved; }
  bool is_clear(const Leg& leg, std::span<const Segment> more_walls) const;

  std::vector<Corner> corners;
  std::vector<State> states;
  std::vector<Edge> edges;

 private:
  void forget();
  bool is_tangent(const Corner& corner, int side, const Leg& leg) const;
  /// Whether an edit since the corner's count touches the box. It brings the count up to date.
  bool was_edited(const Rect& box, std::uint32_t& edits_seen) const;
  /// Its posts go on the end of the list, and it gets no states yet. Returns whether a path can turn there.
  bool describe(Corner& corner, std::span<const Segment> more_walls);
  void name_states(std::uint32_t number);
  void find_edges(std::uint32_t number, double reach);
  void add_seen(Vec eye, double reach, SeenExtent& extent);
  std::uint32_t& slot_for(Vec point);

  Body body_;
  Scratch* scratch_;
  const World* world_ = nullptr;
  Revision revision_;
  std::vector<float> posts_;
  std::vector<std::uint32_t> slots_;  // A hash table of the corners.
  std::vector<Rect> edits_;
  std::vector<ShapeId> gone_moving_;  // Sorted. Their edits no longer matter, unless the body minds them.
};

}  // namespace sightline::detail::paths
