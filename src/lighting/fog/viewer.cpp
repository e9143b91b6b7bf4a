#include "lighting/fog/viewer.hpp"

namespace sightline::detail::lighting {

namespace {

struct RangeCut {
  double range;
  double tolerance;
  Bounds shown;
};

/// Appends the points strictly between two of the circle, which count from the eye and are under half a turn
/// apart. Chords stray from it by up to `cut.tolerance`, or by any distance outside what is shown.
void add_arc(Vec eye, Vec from, Vec to, const RangeCut& cut, std::vector<OutlinePoint>& out) {
  const Vec chord = to - from;
  const double squared = dot(chord, chord);
  // A short chord strays from its arc by the square of its length over eight radii.
  if (squared <= 8 * cut.range * cut.tolerance || squared <= cut.range * cut.range * 0x1p-60) return;
  const Vec middle = left_of(chord) * (-cut.range / std::sqrt(squared));
  if (!around(eye + middle, std::sqrt(squared)).touches(cut.shown)) return;
  add_arc(eye, from, middle, cut, out);
  out.push_back({narrow(eye + middle), false});
  add_arc(eye, middle, to, cut, out);
}

}  // namespace

void cut_to_range(std::span<const OutlinePoint> outline, double range, double tolerance, const Bounds& shown,
                  std::vector<OutlinePoint>& out) {
  out.clear();
  if (outline.size() < 4 || range <= 0) return;
  const RangeCut cut{range, tolerance, shown};
  out.push_back(outline[0]);
  const Vec eye = widen(outline[0].point);
  const auto is_within = [&](Vec offset) { return dot(offset, offset) <= cut.range * cut.range; };
  const auto on_circle = [&](Vec offset) { return offset * (cut.range / length(offset)); };
  // The eye sees all of its polygon, so what lies beyond the circle can be pulled straight in onto it.
  const auto add_pulled_in = [&](Vec from, Vec to) {
    if (perp_dot(from, to) > 0) add_arc(eye, on_circle(from), on_circle(to), cut, out);
    out.push_back({narrow(eye + on_circle(to)), false});
  };
  const auto moved = [](OutlinePoint point, glm::vec2 to) { return point.point = to, point; };
  const OutlinePoint* last = &outline.back();
  for (const OutlinePoint& vertex : outline.subspan(1)) {
    const OutlinePoint& start = *std::exchange(last, &vertex);
    const Vec from = widen(start.point) - eye;
    const Vec to = widen(vertex.point) - eye;
    if (is_within(from) && is_within(to)) {
      out.push_back(vertex);
    } else if (from != to) {
      const Interval inside = within_circle(from, to, cut.range);
      if (!inside.empty() && inside.low > 0) {
        add_pulled_in(from, mix(from, to, inside.low));
        out.back() = moved(start, out.back().point);
      }
      if (!inside.empty())
        out.push_back(
            moved(inside.high == 1 ? vertex : OutlinePoint(), narrow(eye + mix(from, to, inside.high))));
      if (inside.empty() && from != Vec{0, 0} && to != Vec{0, 0}) add_pulled_in(from, to);
      if (!inside.empty() && inside.high < 1) add_pulled_in(mix(from, to, inside.high), to);
    }
  }
}

void Viewers::update(std::span<const VisibilityQuery> list, bool sampled) {
  queries = list;
  lamps.clear();
  for (const VisibilityQuery& one : list) {
    lamps.push_back({.position = one.eye,
                     .range = range_of(one),
                     .direction = one.direction,
                     .cone = one.cone,
                     .falloff = Falloff::none,
                     .mask = one.mask,
                     .ignore = one.ignore});
  }
  shadows.match(list.size(), [&](std::size_t i) { return shadow_key(list[i], sampled); });
}

Bounds Viewers::find(const Bounds& area, std::vector<std::size_t>& out) const {
  out.clear();
  Bounds all;
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    if (!shines(lamps[i]) || !reach_of(lamps[i]).touches(area)) continue;
    out.push_back(i);
    all.enclose(reach_of(lamps[i]));
  }
  return all;
}

Light Viewers::night_lamp(std::size_t viewer) const {
  Light lamp = lamps[viewer];
  lamp.range = std::min(lamp.range, queries[viewer].night_range);
  lamp.color = queries[viewer].night_vision;
  return lamp;
}

}  // namespace sightline::detail::lighting
