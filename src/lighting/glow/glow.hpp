// Glow: the light that comes from walls and the sky. docs/glow.md defines it.
//
//   patches       cuts the walls into pieces that each bounce one light;
//   form_factors  gives a patch or a point a weight for each patch and emitter that it sees;
//   patch_light   lights the patches from lamps and suns;
//   radiosity     bounces that light;
//   floor_*       cover the floor with triangles, and put a probe at each corner;
//   placed_glow   carries the triangles onto the canvas.
//
// Each makes only what is asked for, and what it makes depends on the scene alone. So any number of views and
// points share one Glow, in any order.
#pragma once

#include "lighting/glow/floor_mesh.hpp"

namespace sightline::detail::lighting {

enum class GlowReading : std::uint8_t {
  exact,     ///< From the point's own visibility polygon, which takes microseconds.
  as_drawn,  ///< From the floor's triangles. Among those that are in view, it takes tens of nanoseconds.
};

/// In each call, `direct` holds the frame. Only one thread may call.
class Glow {
 public:
  explicit Glow(std::size_t most_bytes = most_glow_bytes) : memory_{most_bytes} {}

  /// Call this when the lamps, the suns or the settings have changed. Edits to the world need no call.
  void relight() { same_lights_ = false; }

  /// The glow on a canvas. It lasts until the next call. A frame with none costs nothing.
  Result<PlacedGlow> place(DirectLight& direct, const Canvas& canvas, const ParallelFor& parallel_for);
  /// For a frame with glow: sets each of `out` to it at that point. It is quickest if neighbours lie near.
  Result<void> at(DirectLight& direct, std::span<const Vec> points, GlowReading reading, std::span<Color> out,
                  const ParallelFor& parallel_for);

  /// Since this was made.
  const GlowWork& work() const { return work_; }
  std::size_t bytes() const { return memory_.bytes; }

 private:
  void follow(const World& world, const LightingSettings& settings);
  template <class Work>
  Result<void> run(DirectLight& direct, const ParallelFor& parallel_for, const Work& work);
  bool place_floor(const GlowCall& call, const Canvas& canvas);
  bool look_from(const GlowCall& call, std::span<const Vec> points, std::span<Color> out);

  std::unique_ptr<FloorMesh> floor_;  // All that is kept. A new plan, or running out of room, throws it away.
  std::size_t bytes_when_swept_ = 0;
  GlowMemory memory_;
  GlowWork work_;
  Revision revision_;
  bool same_lights_ = false;

  // The rest lasts for one call.
  std::vector<WorldChange> edits_;
  std::vector<Bounds> moved_;
  std::vector<Bounds> recoloured_;
  std::vector<FloorNode*> leaves_;
  GlowPlacer placer_;
  std::vector<Vec> points_;
  std::vector<Color> across_;
  std::vector<FormFactors> eyes_;
  std::vector<FormFactors*> in_open_;
  std::vector<ShapeId> solids_;
};

}  // namespace sightline::detail::lighting
