// The glow of one part of the world, or of the whole of a small one.
//
// Weights depend only on the walls, so they are kept until an edit falls in their polygons. The light is
// worked out afresh from them whenever anything has changed, always from the same start and in the same
// order, so that no frame depends on an earlier one.
#pragma once

#include "lighting/glow/direct.hpp"
#include "lighting/glow/floor_mesh.hpp"

namespace sightline::detail::lighting {

/// The work that one call took.
struct GlowWork {
  std::size_t outlooks_built = 0;
  std::size_t shadows_built = 0;
  std::size_t weights_used = 0;
};

/// What a site is asked for.
struct GlowRequest {
  const World& world;
  const Frame& frame;
  const GlowPlan& plan;
  Bounds walled;    ///< Round all the standing walls, unless the plan is windowed.
  Bounds area;      ///< Where glow will be read.
  bool with_floor;  ///< Whether it will be read from the floor's triangles.
  ShadowCache& shadows;
  const ParallelFor& parallel_for;
};

class GlowSite {
 public:
  explicit GlowSite(const GlowPlan& plan) : plan_(plan), floors_{{{plan, false}, {plan, true}}} {}

  /// Whether the site can be brought up to date. If not, a new one takes its place.
  bool can_follow(const World& world, const GlowPlan& plan);
  /// Call `can_follow` first, unless the site is new.
  Result<void> update(const GlowRequest& request, GlowWork& work);

  const Bounds& area() const { return area_; }
  const FloorMesh& floor() const { return floors_[fine_ ? 1 : 0]; }
  /// The glow at each of the floor's probes that is shown.
  std::span<const Radiance> probe_glow() const { return probe_glow_; }
  /// The glow as the triangles show it. The question's number is as for FloorMesh::blend_at.
  Color floor_glow_at(std::size_t question, Vec point);
  /// The glow at a point of the area, from an outlook of its own.
  Color glow_at(const World& world, glm::vec2 point);

 private:
  /// A patch that bounces light.
  struct Bouncer {
    const Outlook* outlook;
    std::uint32_t slot;
    Radiance own;       ///< What it gives off before any glow reaches it.
    Radiance albedo;    ///< The part of that glow which it gives off again.
    Radiance before{};  ///< What it gave off before the last round.
  };

  FloorMesh& used_floor() { return floors_[fine_ ? 1 : 0]; }
  Result<void> follow_walls(const GlowRequest& request, const Bounds& region);
  void find_bouncers(const GlowRequest& request, double margin);
  Result<void> build_outlooks(const GlowRequest& request, GlowWork& work);
  void solve(const GlowRequest& request, GlowWork& work);
  template <class Visit>
  void for_each_outlook(const Visit& visit);

  GlowPlan plan_;
  bool laid_ = false;
  Revision revision_;
  std::vector<WorldChange> edits_;  // Since that revision.
  std::vector<Bounds> changed_;
  Bounds region_;  // Where there are patches.
  WallPatches patches_;
  // Both are kept, so that a sign that blinks does not have them made again each time.
  std::array<FloorMesh, 2> floors_;
  bool fine_ = false;
  PatchLight direct_;

  // What the light was last worked out for.
  bool solved_ = false;
  Bounds area_;
  LightingSettings settings_;
  std::vector<Light> lights_;
  std::vector<SunLight> suns_;

  std::vector<std::size_t> lamps_;  // Those of the frame's lights that reach a patch that bounces.
  std::vector<Bouncer> bouncers_;
  std::vector<Outlook*> stale_;
  std::vector<OutlookBuilder> builders_;
  std::vector<Color> direct_light_;  // These two are by slot.
  std::vector<Radiance> given_off_;
  std::vector<Radiance> probe_glow_;
  Outlook point_;
  StandingSolids solids_;
};

}  // namespace sightline::detail::lighting
