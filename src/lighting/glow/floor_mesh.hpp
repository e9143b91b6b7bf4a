// The floor's triangles and probes, made where they are asked for.
//
// Each cell's triangles are halved while a side is longer than its probes' spacing, or while a probe at its
// middle shows that emitters and the sky do not change evenly along it. So only the shadows that they cast
// get small triangles. The rule looks at nothing but the side, so the two triangles that share it agree.
// Lamps play no part in it. A probe is known by its eye, and keeps its form factors if its cell is cut again.
#pragma once

#include <deque>

#include "lighting/glow/floor_tree.hpp"
#include "lighting/glow/placed_glow.hpp"
#include "lighting/glow/radiosity.hpp"

namespace sightline::detail::lighting {

/// Each function that returns a bool returns false if memory has passed its cap, and leaves all unusable.
class FloorMesh {
 public:
  explicit FloorMesh(const GlowPlan& plan) : radiosity(plan), tree_(plan) {}

  /// Takes in edits, as WallPatches does.
  void follow(const World& world, std::span<const Bounds> recoloured, std::vector<Bounds>& moved);
  /// Replaces `out` with the leaves that may touch the area, brought up to date and lit.
  bool cover(const GlowCall& call, const Bounds& area, std::vector<FloorNode*>& out);
  /// Sets each of `out` to the glow that the triangles show at that point.
  bool blend(const GlowCall& call, std::span<const Vec> points, std::span<Color> out);
  /// At the corners of a whole triangle, in a leaf that has been lit.
  std::array<GlowCorner, 3> corners_of(const World& world, const FloorCell& cell,
                                       const FloorTriangle& triangle) const;
  /// Drops what has not been used since the last call, here and in the radiosity. Returns the bytes left.
  std::size_t sweep();

  Radiosity radiosity;

 private:
  struct Probe {
    bool used = true;         ///< Since the last sweep.
    std::uint64_t asked = 0;  ///< The count of changes when its form factors were last asked for.
    FormFactors factors;
  };
  struct ProbeLight {
    std::uint64_t lighting = 0;  ///< That of `glow`.
    Color glow{0, 0, 0};
  };
  static constexpr std::size_t probe_bytes = sizeof(Probe) + sizeof(ProbeLight) + SlotTable::bytes_for_key;

  bool update(const GlowCall& call, std::span<FloorNode* const> leaves);
  void start_again(const GlowCall& call, FloorNode& leaf);
  std::uint32_t probe_at(const GlowCall& call, glm::vec2 eye, FloorNode& leaf);
  bool look(const GlowCall& call);
  std::optional<FloorCorner> wanted_middle(const GlowCall& call, FloorNode& leaf,
                                           const FloorTriangle& triangle, int side);
  void refine(const GlowCall& call, FloorNode& leaf);
  bool light(const GlowCall& call, std::span<FloorNode* const> leaves);

  FloorTree tree_;
  std::deque<Probe> probes_;
  std::vector<ProbeLight> lights_;  // For each of those.
  std::vector<std::uint32_t> free_probes_;
  SlotTable probe_slots_;
  std::uint64_t changes_ = 1;
  std::uint64_t emitters_stepped_ = 0;  // That count, when the rounded light of an emitter last changed.

  // The rest lasts for one call.
  std::vector<FloorNode*> leaves_;
  std::vector<FloorNode*> stale_;
  std::vector<FormFactors*> asked_;
  std::vector<std::uint32_t> unlit_;
  FloorCutter cutter_;
};

}  // namespace sightline::detail::lighting
