// Lit wall faces: the light and the sight that fade into solids. docs/rendering.md defines them.
//
//   face_map     finds the outline of the solids' union, and joins its faces into runs;
//   sill_light   measures what each lamp, sun and viewer gives along each face;
//   face_pieces  cuts the part of the solid that a face lights into convex pieces;
//   face_region  keeps those three from frame to frame;
//   face_table   adds up the light along each run;
//   placed_face  is what a back end then draws.
#pragma once

#include "lighting/faces/face_region.hpp"
#include "lighting/faces/face_table.hpp"

namespace sightline::detail::lighting {

/// What faces take their light from, besides the frame's suns. The caches have been matched with their lists.
struct FaceSources {
  ShadowCache& lamp_shadows;
  std::span<const Light> viewers{};  ///< If there are none, all is seen.
  ShadowCache* viewer_shadows = nullptr;
  GlowOnFloor glow{};  ///< Empty if there is none.
};

class WallFaces {
 public:
  /// Besides the region in use, the latest used are kept: for a split screen, and for the places that a meter
  /// is asked about.
  static constexpr std::size_t most_regions = 256;
  static constexpr std::size_t most_spare_bytes = std::size_t{16} << 20;

  /// The faces that show on the canvas, which last until the next call. The frame must be valid.
  PlacedFaces place(const World& world, const Frame& frame, const FaceSources& sources, const Canvas& canvas,
                    const ParallelFor& parallel_for);
  /// The direct light and glow of a texel of the given size, or of a point if that is 0, with what faces add.
  /// `own` is what it has without them.
  Color light_at(const World& world, const Frame& frame, const FaceSources& sources, Vec point, double texel,
                 Color own);

  const FaceWork& work() const { return tools_.work; }

 private:
  struct Slot {
    FaceRegion region;
    std::uint64_t last_use = 0;
  };
  /// How finely faces are worked out, in world units.
  struct Grain {
    double cell;
    double glow_step;
  };

  PlacedFaces prepare(const World& world, const Frame& frame, const FaceSources& sources,
                      const Canvas& canvas, Grain grain, const ParallelFor& parallel_for);
  FaceRegion& region_for(const FaceMapKey& key, double depth);
  void add_sight(const World& world, const Frame& frame, const FaceMap& map, const FaceSources& sources,
                 const ParallelFor& parallel_for);

  std::vector<std::unique_ptr<Slot>> slots_;  // The latest used comes first.
  std::uint64_t uses_ = 0;
  FaceTools tools_;
  std::vector<std::size_t> lamps_;  // Those that reach the faces that may show.
  std::vector<std::size_t> viewers_;
  std::vector<Wall> walls_;
  SillLight sight_;
  FaceTable table_;
  std::vector<PlacedFace> placed_;
};

}  // namespace sightline::detail::lighting
