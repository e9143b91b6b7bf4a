#include "lighting/glow/outlook.hpp"

#include <tuple>

#include "lighting/glow/patches.hpp"

namespace sightline::detail::lighting {
namespace {

/// Whether the triangle of the origin, `a` and `b`, which turn toward +y, may touch a box.
bool wedge_touches(Vec a, Vec b, Vec centre, Vec half) {
  const auto reach_left = [&](Vec from, Vec along) {
    return perp_dot(along, centre - from) + std::abs(along.x) * half.y + std::abs(along.y) * half.x;
  };
  if (std::min(reach_left({0, 0}, a), reach_left({0, 0}, b * -1)) < 0 || reach_left(a, b - a) < 0)
    return false;
  Bounds box{{0, 0}, {0, 0}};
  box.add(a);
  box.add(b);
  return box.touches({centre - half, centre + half});
}

/// The weight of the sky among the directions from `a` to `b`, which turn toward +y by under half a turn.
double sky_between(const GlowPlan& plan, Vec normal, Vec a, Vec b) {
  const bool on_wall = normal != Vec{0, 0};
  // Angles count from the normal, or on the floor from `a`.
  const Vec base = on_wall ? normal : a;
  const auto angle_to = [&](Vec to) {
    const double across = perp_dot(base, to);
    return std::copysign(quick_angle(dot(base, to), std::abs(across)), across);
  };
  const auto weight = [&](Interval angles) {
    if (angles.empty()) return 0.0;
    return on_wall ? (std::sin(angles.high) - std::sin(angles.low)) / 2
                   : (angles.high - angles.low) / (2 * pi);
  };
  const Interval open{angle_to(a), angle_to(b)};
  if (plan.sky_cone >= full_turn) return weight(open);
  const double middle = angle_to(heading(plan.sky_direction) * -1);
  double sum = 0;
  for (double turns : {-2 * pi, 0.0, 2 * pi})
    sum += weight(overlap(open, {middle + turns - plan.sky_cone / 2, middle + turns + plan.sky_cone / 2}));
  return sum;
}

/// The angle whose half has the tangent `across / along`.
float angle_from_half(float across, float along) {
  if (across > 0.3F * along) return 2 * static_cast<float>(quick_angle(along, across));
  const float tangent = across / along;
  const float squared = tangent * tangent;
  return tangent * (2 + squared * (-0.6663F + squared * 0.372F));
}

}  // namespace

void Outlook::note_edits(std::span<const Bounds> areas) {
  const Vec origin = widen(eye);
  const auto count = static_cast<std::uint32_t>(edges.size());
  for (const Bounds& area : areas) {
    if (state == State::unknown || !area.touches({widen(box.min), widen(box.max)})) continue;
    const Vec centre = area.centre() - origin;
    const Vec half = (area.max - area.min) * 0.5;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (!wedge_touches(widen(edges[i].from) - origin, widen(edges[i].to) - origin, centre, half)) continue;
      if (state == State::known) {
        state = State::edited;
        first_edited = i;
        edited_count = 1;
      }
      // The run of edges grows at whichever end is nearer.
      const std::uint32_t ahead = (i + count - first_edited) % count;
      if (ahead < edited_count) continue;
      const bool at_end = ahead + 1 - edited_count <= count - ahead;
      edited_count = at_end ? ahead + 1 : edited_count + count - ahead;
      if (!at_end) first_edited = i;
    }
  }
}

template <bool on_wall>
void OutlookBuilder::add_span(const GlowPlan& plan, const WallPatches& patches, const Outlook& outlook,
                              const Edge& edge, Vec from, Vec to) {
  const PatchedWall* wall = patches.find(edge.shape, edge.wall);
  if (wall == nullptr) return;  // It is out of range.
  // Places along the wall count from the foot of the eye, which is `offset` to its left.
  const Vec eye = widen(outlook.eye);
  const double foot = dot(wall->along, eye - wall->start);
  const double offset = perp_dot(wall->along, eye - wall->start);
  const double one_end = dot(wall->along, from - eye);
  const double other_end = dot(wall->along, to - eye);
  Interval seen{std::min(one_end, other_end), std::max(one_end, other_end)};
  if (plan.has_range()) {
    const double reach = std::sqrt(std::max(plan.range * plan.range - offset * offset, 0.0));
    seen = overlap(seen, {-reach, reach});
  }
  // A rounded end may lie just past a wall that meets this one. The patch there must get no weight.
  const double slack = std::max(float_step_at(from), float_step_at(to));
  const std::vector<GlowKnot>& knots = wall->knots[offset > 0 ? 1 : 0];
  if (seen.high - seen.low <= 2 * slack || knots.empty() || offset == 0) return;

  const auto away = static_cast<float>(std::abs(offset));
  const float per_range_squared = plan.has_range() ? static_cast<float>(1 / (plan.range * plan.range)) : 0;
  // For a patch, the sine of a direction is its part along the patch.
  const Vec tangent = left_of(widen(outlook.normal));
  const auto sine_slope = static_cast<float>(dot(tangent, wall->along));
  const auto sine_base = static_cast<float>(-offset * perp_dot(wall->along, tangent));

  auto knot = std::upper_bound(knots.begin() + 1, knots.end() - 1, foot + seen.low + slack,
                               [](double place, const GlowKnot& other) { return place < other.along; });
  const std::size_t earlier = weights_.size();
  const auto add = [&](std::uint32_t slot, float weight) {
    if (weights_.size() == earlier || weights_.back().slot != slot) weights_.emplace_back().slot = slot;
    weights_.back().weight += weight;
  };
  auto start = static_cast<float>(seen.low);
  float start_distance = std::sqrt(start * start + away * away);
  for (bool last = false; !last; ++knot) {
    const double before = knot[-1].along - foot;
    const double after = knot->along - foot;
    last = after >= seen.high - slack || knot + 1 == knots.end();
    if (after == before) continue;
    const auto end = static_cast<float>(last ? seen.high : after);
    const float end_distance = std::sqrt(end * end + away * away);
    const float distances = start_distance * end_distance;
    float weight = 0;
    if constexpr (on_wall) {
      weight = std::abs((sine_slope * end + sine_base) * start_distance -
                        (sine_slope * start + sine_base) * end_distance) /
               (2 * distances);
    } else {
      const float across = away * (end - start);
      const float along = start * end + away * away;
      weight = static_cast<float>(0.5 / pi) * (along > 0 ? angle_from_half(across, distances + along)
                                                         : angle_from_half(distances - along, across));
    }
    // The piece is read where the middle one of its directions lands.
    const float middle = start + (end - start) * start_distance / (start_distance + end_distance);
    const float fade = std::max(1 - (middle * middle + away * away) * per_range_squared, 0.0F);
    weight *= fade * fade;
    if (knot[-1].slot == knot->slot) {
      add(knot->slot, weight);
    } else {
      const float share =
          std::clamp((middle - static_cast<float>(before)) / static_cast<float>(after - before), 0.0F, 1.0F);
      add(knot[-1].slot, weight * (1 - share));
      add(knot->slot, weight * share);
    }
    start = end;
    start_distance = end_distance;
  }
}

/// Weighs the polygon's edges from `first` up to `end`.
void OutlookBuilder::add_edges(const GlowPlan& plan, const WallPatches& patches, const Outlook& outlook,
                               std::size_t first, std::size_t end) {
  const auto vertices = polygon_.vertices();
  const auto edges = polygon_.edges();
  const Vec eye = widen(outlook.eye);
  const Vec normal = widen(outlook.normal);
  for (std::size_t i = first; i < end; ++i) {
    if (edges[i].kind == EdgeKind::shadow) continue;
    SeenEdge& edge = edges_.emplace_back();
    edge.from = vertices[i];
    edge.to = vertices[i + 1 == vertices.size() ? 0 : i + 1];
    edge.kind = edges[i].kind;
    const Vec from = widen(edge.from);
    const Vec to = widen(edge.to);
    const std::size_t earlier = weights_.size();
    if (edge.kind == EdgeKind::wall) {
      normal != Vec{0, 0} ? add_span<true>(plan, patches, outlook, edges[i], from, to)
                          : add_span<false>(plan, patches, outlook, edges[i], from, to);
    } else if (edge.kind == EdgeKind::limit && plan.sky_cone > 0) {
      weights_.push_back({sky_slot, static_cast<float>(sky_between(plan, normal, from - eye, to - eye))});
    }
    edge.weights = static_cast<std::uint32_t>(weights_.size() - earlier);
  }
}

/// Lists the old edges but for those that look at an edit, and new ones in their place. False if it is no
/// quicker than starting again, or if the place where they join is not plain.
bool OutlookBuilder::mend(const World& world, VisibilityQuery query, const GlowPlan& plan,
                          const WallPatches& patches, const Outlook& outlook) {
  const std::vector<SeenEdge>& old = outlook.edges;
  const std::size_t count = old.size();
  // The edges to either side that stay. The chords of an arc do depend on the cone.
  std::size_t before = count + outlook.first_edited - 1;
  std::size_t after = before + outlook.edited_count + 1;
  while (after - before < count && old[before % count].kind == EdgeKind::arc) --before;
  while (after - before < count && old[after % count].kind == EdgeKind::arc) ++after;
  const bool on_wall = outlook.normal != glm::vec2(0);
  if (2 * (after - before) > count || (on_wall && before / count != after / count)) return false;
  const glm::vec2 start = old[before % count].to;
  const glm::vec2 end = old[after % count].from;
  const Vec first = widen(start) - widen(outlook.eye);
  const Vec last = widen(end) - widen(outlook.eye);
  constexpr double spare = 0.004;
  const double turn =
      std::copysign(quick_angle(dot(first, last), std::abs(perp_dot(first, last))), perp_dot(first, last));
  if (turn <= spare / 4) return false;
  query.direction =
      static_cast<float>(std::copysign(quick_angle(first.x, std::abs(first.y)), first.y) + turn / 2);
  query.cone = static_cast<float>(turn + 2 * spare);
  world.visibility(query, polygon_);

  const auto vertices = polygon_.vertices();
  const auto from = std::find(vertices.begin(), vertices.end(), start);
  const auto to = std::find(from, vertices.end(), end);
  if (to == vertices.end() ||
      std::count(from, vertices.end(), start) + std::count(from, vertices.end(), end) != 2)
    return false;

  // Where the weights of an old edge start.
  const auto weights_of = [&](std::size_t edge) {
    std::size_t sum = 0;
    for (std::size_t i = 0; i < edge; ++i) sum += old[i].weights;
    return outlook.weights.data() + sum;
  };
  const auto keep = [&](std::size_t low, std::size_t high) {
    edges_.insert(edges_.end(), old.data() + low, old.data() + high);
    weights_.insert(weights_.end(), weights_of(low), weights_of(high));
  };
  const bool wraps = before / count != after / count;
  keep(wraps ? after % count : 0, before % count + 1);
  add_edges(plan, patches, outlook, from - vertices.begin(), to - vertices.begin());
  if (!wraps) keep(after % count, count);
  return true;
}

/// Sums must be taken in one order however the list was made, so a whole turn starts at its least edge.
void OutlookBuilder::finish(Outlook& outlook) const {
  const auto place = [](const SeenEdge& edge) {
    return std::tuple(edge.from.x, edge.from.y, edge.to.x, edge.to.y);
  };
  const SeenEdge* first = nullptr;
  std::size_t first_weight = 0;
  std::size_t weights = 0;
  glm::vec2 low = outlook.eye;
  glm::vec2 high = outlook.eye;
  for (const SeenEdge& edge : edges_) {
    if (first == nullptr || (outlook.normal == glm::vec2(0) && edge.weights > 0 &&
                             (first->weights == 0 || place(edge) < place(*first)))) {
      first = &edge;
      first_weight = weights;
    }
    weights += edge.weights;
    low = {std::min({low.x, edge.from.x, edge.to.x}), std::min({low.y, edge.from.y, edge.to.y})};
    high = {std::max({high.x, edge.from.x, edge.to.x}), std::max({high.y, edge.from.y, edge.to.y})};
  }
  outlook.edges.resize(edges_.size());
  std::rotate_copy(edges_.data(), edges_.empty() ? edges_.data() : first, edges_.data() + edges_.size(),
                   outlook.edges.data());
  outlook.weights.assign((weights + 3) / 4 * 4, {black_slot, 0});
  std::rotate_copy(weights_.data(), weights_.data() + first_weight, weights_.data() + weights,
                   outlook.weights.data());
  outlook.box = {low, high};
  outlook.state = Outlook::State::known;
}

void OutlookBuilder::build(const World& world, const GlowPlan& plan, const WallPatches& patches,
                           Outlook& outlook) {
  VisibilityQuery query{.eye = outlook.eye, .arc_tolerance = 0.08F, .bodies = false};
  // The sky is seen from any distance. Without one, the chords of the arcs only have to clear the range.
  if (plan.sky_cone == 0 && plan.has_range()) query.range = static_cast<float>(plan.range * 1.1);
  edges_.clear();
  weights_.clear();
  if (outlook.state != Outlook::State::edited || !mend(world, query, plan, patches, outlook)) {
    if (outlook.normal != glm::vec2(0)) {
      query.direction = std::atan2(outlook.normal.y, outlook.normal.x);
      query.cone = full_turn / 2;
    }
    world.visibility(query, polygon_);
    add_edges(plan, patches, outlook, 0, polygon_.vertices().size());
  }
  finish(outlook);
}

}  // namespace sightline::detail::lighting
