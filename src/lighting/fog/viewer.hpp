// A viewer: a VisibilityQuery whose sight is shown or remembered.
#pragma once

#include "lighting/lamps/lamp.hpp"
#include "lighting/math/rules.hpp"
#include "lighting/shadows/shadow_cache.hpp"
#include "sightline/explored_map.hpp"

namespace sightline::detail::lighting {

inline Result<void> validate_viewer(const VisibilityQuery& viewer) {
  return check({place_in_world("eye", viewer.eye), not_negative("range", viewer.range),
                extent("height", glm::vec2(viewer.height)), fraction("range_softness", viewer.range_softness),
                not_negative("taller_than", viewer.taller_than),
                finite("direction", glm::vec2(viewer.direction)), not_negative("cone", viewer.cone),
                brightness("night_vision", viewer.night_vision),
                not_negative("night_range", viewer.night_range)});
}
inline float range_of(const VisibilityQuery& viewer) { return std::min(viewer.range, unlimited_range); }
/// What `range_softness` leaves of sight at a point that the viewer sees.
inline double sight_left(const VisibilityQuery& viewer, Vec point) {
  const double left = 1 - length(point - widen(viewer.eye)) / range_of(viewer);
  return viewer.range == 0            ? 0
         : viewer.range_softness == 0 ? 1
                                      : smoothstep(saturate(left / viewer.range_softness));
}

/// The greater of each channel.
inline Color brighter(Color a, Color b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline bool has_night_vision(const VisibilityQuery& viewer) {
  return viewer.night_vision != Color(0) && viewer.night_range > 0;
}
/// What the viewer's night vision makes of the light at a point that it sees.
inline Color with_night_vision(const VisibilityQuery& viewer, Vec point, Color light) {
  const bool helps = has_night_vision(viewer) && length(point - widen(viewer.eye)) <= viewer.night_range;
  return helps ? brighter(light, viewer.night_vision) : light;
}

/// Whether a frame hides what its viewers do not see. One with an explored map does, even if none is left.
inline bool has_fog(const Frame& frame) { return !frame.viewers.empty() || frame.explored != nullptr; }

/// A frame's viewers. Each is blocked as its own query says, and then drawn as a white lamp.
struct Viewers {
  /// They must be valid, and last until the next call. It builds no polygons.
  void update(std::span<const VisibilityQuery> list, bool sampled);
  /// Replaces `out` with those that reach the area, and returns the box round all that they reach.
  Bounds find(const Bounds& area, std::vector<std::size_t>& out) const;

  /// A lamp that reaches as far as a viewer's night vision, and has its colour.
  Light night_lamp(std::size_t viewer) const;

  std::span<const VisibilityQuery> queries;
  std::vector<Light> lamps;  ///< Each reaches as far as its viewer, and the same way.
  ShadowCache shadows;
};

/// How well some viewers see points and shapes.
class Sight {
 public:
  /// They must be valid. Each keeps its polygon until it or the world changes.
  void look(const World& world, std::span<const VisibilityQuery> viewers);
  struct Seen {
    float seen = 0;        ///< From 0 to 1.
    Color least{0, 0, 0};  ///< The least light that those who see it are shown there.
  };
  Seen at(glm::vec2 point) const;
  /// A shape hides its own inside, so the best part of its outline counts for all. `walls` is scratch memory.
  Seen of_shape(const World& world, ShapeId shape, std::vector<Wall>& walls) const;

  const VisibilityPolygon& polygon(std::size_t viewer) const { return seen_by_[viewer].second; }

 private:
  std::vector<std::pair<VisibilityQuery, VisibilityPolygon>> seen_by_;
  Revision revision_;
};

/// How well the best known floor beside some walls is known.
float explored_beside(const ExploredMap& map, std::span<const Wall> walls);

/// A viewer's polygon is asked for with a few long chords that all lie outside its range. That is quick, and
/// does not depend on any grid. This replaces `out` with its outline cut to the true circle, in chords
/// that stray from it by up to `tolerance` within `shown`. Only +, -, *, / and sqrt are used, so the result
/// is the same on every machine.
void cut_to_range(std::span<const OutlinePoint> outline, double range, double tolerance, const Bounds& shown,
                  std::vector<OutlinePoint>& out);

}  // namespace sightline::detail::lighting
