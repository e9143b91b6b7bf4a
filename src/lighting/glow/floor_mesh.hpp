// The floor's triangles and probes, made where they are asked for.
//
// Each cell's triangles are halved while a side is longer than its probes' spacing, or while a probe at its
// middle shows that emitters and the sky do not change evenly along it. So only the shadows that they cast
// get small triangles. The rule looks at nothing but the side, so the two triangles that share it agree.
// Lamps play no part in it, and a probe is known by its eye, so it keeps its form factors when its cell is
// made again.
#pragma once

#include <deque>

#include "lighting/glow/floor_tree.hpp"
#include "lighting/glow/radiosity.hpp"

namespace sightline::detail::lighting {

/// Each function that returns a bool returns false if memory has passed its cap, and leaves all unusable.
class FloorMesh {
 public:
  explicit FloorMesh(const GlowPlan& plan) : tree_(plan) {}

  /// Takes in the places where walls have changed, and whether an emitter's rounded light has.
  void follow(std::span<const Bounds> moved, bool emitters_stepped);
  /// Replaces `out` with the leaves that may touch the area, brought up to date and lit.
  bool cover(const GlowCall& call, Radiosity& radiosity, const Bounds& area, std::vector<FloorNode*>& out);
  /// Sets each of `out` to the glow that the triangles show at that point.
  bool blend(const GlowCall& call, Radiosity& radiosity, std::span<const Vec> points, std::span<Color> out);
  /// At a corner of a leaf that has been lit, outside the solids.
  Color glow_at(const FloorCorner& corner) const { return glows_[corner.probe].color; }

  /// Drops what has not been used since the last call, here and in the radiosity. Returns the bytes left.
  std::size_t sweep(Radiosity& radiosity);

 private:
  struct Probe {
    FormFactors factors;
    std::uint64_t wanted = 0;  ///< The count of changes when its form factors were last asked for.
    bool used = false;         ///< Since the last sweep.
  };
  struct ProbeGlow {
    Color color{0, 0, 0};
    std::uint64_t lighting = 0;
  };
  /// A triangle that cannot be judged until some probes are known.
  struct Waiting {
    FloorNode* leaf;
    std::uint32_t triangle;
  };
  enum class Verdict : std::uint8_t { keep, halve, wait };

  bool update(const GlowCall& call, Radiosity& radiosity, std::span<FloorNode* const> leaves);
  bool refine_stale(const GlowCall& call, Radiosity& radiosity);
  bool light(const GlowCall& call, Radiosity& radiosity);
  bool is_stale(const FloorNode& leaf) const;
  std::uint32_t probe_at(glm::vec2 eye, FloorNode& leaf);
  Verdict judge(const Radiosity& radiosity, FloorNode& leaf, const FloorTriangle& triangle, int side,
                FloorCorner& middle);
  void refine(const Radiosity& radiosity, FloorNode& leaf, std::uint32_t triangle);
  std::size_t probe_bytes() const;

  FloorTree tree_;
  std::deque<Probe> probes_;
  std::vector<ProbeGlow> glows_;  // For each probe.
  std::vector<std::uint32_t> free_probes_;
  SlotTable probe_slots_;
  std::uint64_t changes_ = 1;
  std::uint64_t emitters_stepped_ = 0;  // That count, when they last did.

  // The rest lasts for one call.
  std::vector<FloorNode*> leaves_;
  std::vector<FloorNode*> stale_;
  std::vector<FloorNode*> unlit_;
  std::vector<Waiting> waiting_;
  std::vector<Waiting> resumed_;
  std::vector<FormFactors*> asked_;
  std::vector<std::uint32_t> asked_probes_;
  std::vector<FloorCutter> cutters_;
};

}  // namespace sightline::detail::lighting
