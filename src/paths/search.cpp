#include "paths/search.hpp"

namespace sightline::detail::paths {
namespace {

/// A path may turn back round a corner by this much, which allows for the rounding of angles.
constexpr float angle_slack = 1e-5F;

}  // namespace

State& Search::state(std::uint32_t number) {
  State& own = graph_->states[number];
  if (std::exchange(own.stamp, stamp_) != stamp_) {
    own.cost = 1e300;
    own.label = own.first_link = none;
  }
  return own;
}

double Search::estimate(double cost, float angle, Vec at) const {
  const double radius = graph_->body().radius;
  return cost + radius * angle + (goal_ ? std::max(length(*goal_ - at) - radius, 0.0) : 0);
}

void Search::look_from(Vec place) {
  const SeenExtent extent = graph_->look_from(place, bounds_.reach);
  is_cut_ = is_cut_ || extent.is_cut;
  seen_ = enclose(seen_, extent.box);
  std::vector<std::uint32_t>& seen = graph_->scratch().seen;
  if (overlay_->corner_count() > 0)
    std::erase_if(seen, [&](std::uint32_t other) { return overlay_->replaces(graph_->corners[other].at); });
  for (std::uint32_t other = 0; other < overlay_->corner_count(); ++other) {
    if (graph_->corners[other].first_state != none) seen.push_back(other);
  }
}

template <class Visit>
void Search::for_each_link(Vec place, bool is_start, const Visit& visit) {
  const double radius = graph_->body().radius;
  for (const std::uint32_t number : graph_->scratch().seen) {
    const Corner& corner = graph_->corners[number];
    for (const int side : {-1, 1}) {
      if (!graph_->may_touch(corner, side, is_start ? corner.at - place : place - corner.at)) continue;
      const auto leg = is_start ? leg_between({place, 0}, {corner.at, side}, radius)
                                : leg_between({corner.at, side}, {place, 0}, radius);
      const std::optional<Touch> touch = leg ? graph_->touch(corner, side, *leg) : std::nullopt;
      if (!touch) continue;
      const double arc = radius * touch->angle;
      visit(is_start
                ? Link{{leg->length - arc, 0, touch->angle, touch->state, Verdict::unknown}, none, none}
                : Link{{leg->length + arc, touch->angle, 0, none, Verdict::unknown}, touch->state, none});
    }
  }
}

void Search::add_link(const Link& link) {
  const auto number = static_cast<std::uint32_t>(links_.size());
  links_.push_back(link);
  if (link.from == none) return offer_link(none, number);
  links_.back().next = std::exchange(state(link.from).first_link, number);
}

void Search::link_overlay() {
  const double radius = graph_->body().radius;
  for (std::uint32_t number = 0; number < overlay_->corner_count(); ++number) {
    if (graph_->corners[number].first_state == none) continue;
    look_from(graph_->corners[number].at);
    for (const std::uint32_t other : graph_->scratch().seen) {
      if (other <= number) continue;
      graph_->for_each_leg(
          graph_->corners[number], graph_->corners[other], [&](const Leg& leg, Touch from, Touch to) {
            const double cost = leg.length + radius * (double{from.angle} - to.angle);
            add_link({{cost, from.angle, to.angle, to.state, Verdict::unknown}, from.state, none});
            // The other way, each corner is on the other side.
            add_link({{cost, -to.angle, -from.angle, from.state ^ 1, Verdict::unknown}, to.state ^ 1, none});
          });
    }
  }
}

void Search::offer_link(std::uint32_t label, std::uint32_t link) {
  const Edge& edge = links_[link].edge;
  const double cost = (label == none ? 0 : labels_[label].cost) + edge.cost;
  if (edge.verdict == Verdict::blocked || (edge.to != none && cost >= state(edge.to).cost)) return;
  const double whole = edge.to == none ? cost : estimate(cost, edge.to_angle, graph_->states[edge.to].at);
  if (whole > bounds_.length) {
    is_cut_ = true;
    return;
  }
  const auto name_of = [&](std::uint32_t number) { return number == none ? 0 : graph_->states[number].name; };
  turns_.push_back({whole, 3 * name_of(links_[link].from) + 5 * name_of(edge.to), label, link});
  std::push_heap(turns_.begin(), turns_.end());
}

bool Search::is_clear(Link& link, Vec end) const {
  if (link.edge.verdict != Verdict::unknown) return link.edge.verdict == Verdict::clear;
  const auto leg = leg_between(stop_of(link.from, start_), stop_of(link.edge.to, end), graph_->body().radius);
  const bool passes = leg ? graph_->is_clear(*leg, overlay_->walls()) : link.from == link.edge.to;
  link.edge.verdict = passes ? Verdict::clear : Verdict::blocked;
  return passes;
}

void Search::reach(std::uint32_t before, const Edge& edge, double cost) {
  State& to = graph_->states[edge.to];
  const double whole = estimate(cost, edge.to_angle, to.at);
  if (whole > bounds_.length) {
    is_cut_ = true;
    return;
  }
  to.cost = cost;
  to.label = static_cast<std::uint32_t>(labels_.size());
  labels_.push_back({cost, edge.to_angle, edge.to, before});
  turns_.push_back({whole, to.name, to.label, none});
  std::push_heap(turns_.begin(), turns_.end());
}

void Search::go_on_from(std::uint32_t label) {
  const Label own = labels_[label];
  const float least_angle = own.angle - angle_slack;
  for (std::uint32_t link = graph_->states[own.state].first_link; link != none; link = links_[link].next) {
    if (links_[link].edge.from_angle >= least_angle) offer_link(label, link);
  }
  const std::uint32_t corner = graph_->states[own.state].corner;
  if (corner < Graph::spare_corners) return;
  graph_->complete(corner, bounds_.reach);
  is_cut_ = is_cut_ || graph_->corners[corner].extent.is_cut;
  seen_ = enclose(seen_, graph_->corners[corner].extent.box);
  const State& from = graph_->states[own.state];
  const double radius = graph_->body().radius;
  for (Edge& edge : std::span(graph_->edges).subspan(from.first_edge, from.end_edge - from.first_edge)) {
    if (edge.from_angle < least_angle) break;
    const double cost = own.cost + edge.cost;
    if (edge.verdict == Verdict::blocked || cost >= state(edge.to).cost) continue;
    const Stop to = graph_->states[edge.to].stop();
    if (edge.verdict == Verdict::unknown)
      edge.verdict =
          graph_->is_clear(*leg_between(from.stop(), to, radius), {}) ? Verdict::clear : Verdict::blocked;
    if (edge.verdict == Verdict::clear &&
        (overlay_->walls().empty() || overlay_->lets_pass(from.stop(), to, radius)))
      reach(label, edge, cost);
  }
}

void Search::trace(std::uint32_t label, Vec end) {
  stops_.assign(1, {end, 0});
  for (; label != none; label = labels_[label].before)
    stops_.push_back(graph_->states[labels_[label].state].stop());
  stops_.push_back({start_, 0});
  std::reverse(stops_.begin(), stops_.end());
}

/// If it is not, this has looked from the goal. That polygon spares most searches the slower test.
bool Search::is_straight_way_clear() {
  const Vec goal = goal_.value_or(start_);
  Link straight{{0, 0, 0, none, Verdict::unknown}, none, none};
  if (graph_->world().line_of_sight(narrow(start_), narrow(goal), graph_->body().filter) &&
      is_clear(straight, goal))
    return true;
  look_from(goal);
  return (is_cut_ || graph_->scratch().polygon.contains(narrow(start_))) && is_clear(straight, goal);
}

Ending Search::run(Graph& graph, const Overlay& overlay, Vec start, std::optional<Vec> goal,
                   const Bounds& bounds) {
  graph_ = &graph;
  overlay_ = &overlay;
  start_ = start;
  goal_ = goal;
  bounds_ = bounds;
  stamp_ = ++graph.scratch().stamp;
  is_cut_ = false;
  seen_ = {narrow(start), narrow(start)};
  labels_.clear();
  links_.clear();
  turns_.clear();
  if (goal) {
    if (is_straight_way_clear()) {
      trace(none, *goal);
      return length(*goal - start) <= bounds.length ? Ending::found : Ending::too_long;
    }
    for_each_link(*goal, false, [&](const Link& link) { add_link(link); });
  }
  link_overlay();
  // What the goal and the overlay see is no part of where the start can go, until it gets there.
  if (overlay.walls().empty()) is_cut_ = false;
  seen_ = {narrow(start), narrow(start)};
  look_from(start);
  for_each_link(start, true, [&](const Link& link) { add_link(link); });
  for (std::size_t visits = 0; !turns_.empty();) {
    std::pop_heap(turns_.begin(), turns_.end());
    const Turn turn = turns_.back();
    turns_.pop_back();
    if (turn.link == none) {
      if (graph.states[labels_[turn.label].state].label != turn.label) continue;
      if (++visits > bounds.visits) return Ending::gave_up;
      ++graph.scratch().corners_visited;
      go_on_from(turn.label);
      continue;
    }
    Link& link = links_[turn.link];
    const double cost = (turn.label == none ? 0 : labels_[turn.label].cost) + link.edge.cost;
    if ((link.edge.to != none && cost >= state(link.edge.to).cost) || !is_clear(link, goal.value_or(start)))
      continue;
    if (link.edge.to != none) {
      reach(turn.label, link.edge, cost);
      continue;
    }
    trace(turn.label, *goal);
    return Ending::found;
  }
  return is_cut_ ? Ending::too_long : Ending::exhausted;
}

std::optional<double> Search::arrive_at(Vec place) {
  links_.assign(1, {{length(place - start_), 0, 0, none, Verdict::unknown}, none, none});
  if (is_clear(links_[0], place)) return trace(none, place), links_[0].edge.cost;
  turns_.clear();
  const Rect seen = seen_;
  look_from(place);
  for_each_link(place, false, [&](const Link& link) {
    const State& from = state(link.from);
    if (from.label == none || link.edge.from_angle < labels_[from.label].angle - angle_slack) return;
    turns_.push_back(
        {from.cost + link.edge.cost, from.name, from.label, static_cast<std::uint32_t>(links_.size())});
    std::push_heap(turns_.begin(), turns_.end());
    links_.push_back(link);
  });
  seen_ = seen;
  for (; !turns_.empty(); turns_.pop_back()) {
    std::pop_heap(turns_.begin(), turns_.end());
    if (is_clear(links_[turns_.back().link], place))
      return trace(turns_.back().label, place), turns_.back().estimate;
  }
  return std::nullopt;
}

}  // namespace sightline::detail::paths
