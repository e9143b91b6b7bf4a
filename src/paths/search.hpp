// A* on a graph and its overlay, or with no goal a flood.
//
// The start, the goal and the overlay's corners are joined to the graph by *links*: edges that last for one
// search, and are checked against the walls only when their turn comes. A *label* is one way to a state. Its
// cost is the length so far, less the radius times its angle, so that it is the same all round the corner.
#pragma once

#include "paths/overlay.hpp"

namespace sightline::detail::paths {

struct Bounds {
  double length;  ///< No longer path is tried.
  double reach;   ///< For polygons: `length` or more, unless it is unlimited.
  std::size_t visits;
};

enum class Ending : std::uint8_t {
  found,
  exhausted,  ///< It has been everywhere that can be reached.
  too_long,   ///< It has been everywhere within the length.
  gave_up,    ///< It ran out of visits.
};

class Search {
 public:
  /// The graph and the overlay must stay as they are for as long as the results are read.
  Ending run(Graph& graph, const Overlay& overlay, Vec start, std::optional<Vec> goal, const Bounds& bounds);
  /// After a search that has been everywhere: finds the shortest way that it knows to a place, and returns
  /// its length.
  std::optional<double> arrive_at(Vec place);

  /// Of the last way that was found, from the start to the end.
  std::span<const Stop> stops() const { return stops_; }
  /// Holds all that was seen from the places that it visited.
  const Rect& seen() const { return seen_; }
  /// Calls `visit(place, about the length to it)` for the start and for each corner that was reached.
  template <class Visit>
  void for_each_reached(const Visit& visit) const {
    visit(start_, 0.0);
    for (std::uint32_t i = 0; i < labels_.size(); ++i) {
      const State& state = graph_->states[labels_[i].state];
      if (state.label == i) visit(state.at, labels_[i].cost + graph_->body().radius * labels_[i].angle);
    }
  }

 private:
  struct Label {
    double cost;
    float angle;
    std::uint32_t state;
    std::uint32_t before;  // The label that it came from, or none for the start.
  };
  struct Link {
    Edge edge;           // Its `to` is none for the goal.
    std::uint32_t from;  // None for the start.
    std::uint32_t next;
  };
  /// A label to go on from, or a link to try from one.
  struct Turn {
    double estimate;
    std::uint64_t name;
    std::uint32_t label;
    std::uint32_t link;

    friend bool operator<(const Turn& a, const Turn& b) {
      return a.estimate != b.estimate ? a.estimate > b.estimate : a.name > b.name;
    }
  };

  State& state(std::uint32_t number);
  Stop stop_of(std::uint32_t state, Vec otherwise) const {
    return state == none ? Stop{otherwise, 0} : graph_->states[state].stop();
  }
  double estimate(double cost, float angle, Vec at) const;
  void look_from(Vec place);
  bool is_straight_way_clear();
  /// After `look_from` the place: calls `visit(link)` for each that there may be from it if it is the start,
  /// or else to it.
  template <class Visit>
  void for_each_link(Vec place, bool is_start, const Visit& visit);
  void add_link(const Link& link);
  void link_overlay();
  void offer_link(std::uint32_t label, std::uint32_t link);
  bool is_clear(Link& link, Vec end) const;
  void reach(std::uint32_t before, const Edge& edge, double cost);
  void go_on_from(std::uint32_t label);
  void trace(std::uint32_t label, Vec end);

  Graph* graph_ = nullptr;
  const Overlay* overlay_ = nullptr;
  Vec start_{};
  std::optional<Vec> goal_;
  Bounds bounds_{};
  std::uint64_t stamp_ = 0;
  bool is_cut_ = false;
  Rect seen_;
  std::vector<Label> labels_;
  std::vector<Link> links_;
  std::vector<Turn> turns_;  // A heap.
  std::vector<Stop> stops_;
};

}  // namespace sightline::detail::paths
