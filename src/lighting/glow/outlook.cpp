#include "lighting/glow/outlook.hpp"

#include "lighting/glow/patches.hpp"

namespace sightline::detail::lighting {
namespace {

/// Whether the triangle of the origin, `a` and `b`, which turn toward +y, may touch a box.
bool wedge_touches(Vec a, Vec b, Vec centre, Vec half) {
  const auto wholly_right = [&](Vec from, Vec along) {
    return perp_dot(along, centre - from) + std::abs(along.x) * half.y + std::abs(along.y) * half.x < 0;
  };
  if (wholly_right({0, 0}, a) || wholly_right({0, 0}, b * -1) || wholly_right(a, b - a)) return false;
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

void Outlook::forget_if_sees(std::span<const Bounds> areas) {
  if (!known || polygon.empty()) return;
  const Vec origin = widen(eye);
  for (const Bounds& area : areas) {
    if (!area.touches({widen(box.min), widen(box.max)})) continue;
    const Vec centre = mix(area.min, area.max, 0.5) - origin;
    const Vec half = (area.max - area.min) * 0.5;
    Vec from = widen(polygon.back()) - origin;
    for (glm::vec2 vertex : polygon) {
      const Vec to = widen(vertex) - origin;
      if (wedge_touches(from, to, centre, half)) {
        known = false;
        return;
      }
      from = to;
    }
  }
}

void OutlookBuilder::add(std::uint32_t slot, float weight) {
  if (weights_.back().slot == slot) {
    weights_.back().weight += weight;
  } else {
    weights_.push_back({slot, weight});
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
      weights_.push_back({knot->slot, weight * share});
    }
    start = end;
    start_distance = end_distance;
  }
}

void OutlookBuilder::build(const World& world, const GlowPlan& plan, const WallPatches& patches,
                           Outlook& outlook) {
  const Vec normal = widen(outlook.normal);
  const bool on_wall = normal != Vec{0, 0};
  VisibilityQuery query{.eye = outlook.eye, .arc_tolerance = 0.08F, .bodies = false};
  // The sky is seen from any distance. Without one, the chords of the arcs only have to clear the range.
  if (plan.sky_cone == 0 && plan.has_range()) query.range = static_cast<float>(plan.range * 1.1);
  if (on_wall) {
    query.direction = static_cast<float>(std::atan2(normal.y, normal.x));
    query.cone = full_turn / 2;
  }
  world.visibility(query, polygon_);

  const auto vertices = polygon_.vertices();
  const auto edges = polygon_.edges();
  const Vec eye = widen(outlook.eye);
  weights_.assign(1, {sky_slot, 0});
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec from = widen(vertices[i]);
    const Vec to = widen(vertices[i + 1 == vertices.size() ? 0 : i + 1]);
    if (edges[i].kind == EdgeKind::wall) {
      on_wall ? add_span<true>(plan, patches, outlook, edges[i], from, to)
              : add_span<false>(plan, patches, outlook, edges[i], from, to);
    } else if (edges[i].kind == EdgeKind::limit && plan.sky_cone > 0) {
      weights_[0].weight += static_cast<float>(sky_between(plan, normal, from - eye, to - eye));
    }
  }
  const auto first = weights_.begin() + (weights_[0].weight > 0 ? 0 : 1);
  const auto count = static_cast<std::size_t>(weights_.end() - first);
  outlook.weights.assign((count + 3) / 4 * 4, {black_slot, 0});
  std::copy(first, weights_.end(), outlook.weights.begin());
  outlook.polygon.assign(vertices.begin(), vertices.end());
  outlook.box = polygon_.bounds();
  outlook.known = true;
}

}  // namespace sightline::detail::lighting
