// Lit wall faces: the light and the sight that fade into solids. docs/reference.md defines them.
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
#include "lighting/fog/viewer.hpp"

namespace sightline::detail::lighting {

/// What faces take their light and sight from.
struct FaceSources {
  DirectLight& direct;
  const Zones& zones;
  Viewers* viewers = nullptr;  ///< If there are none, all is seen.
  GlowOnFloor glow{};          ///< Empty if there is none.
  std::uint32_t receiver = 1;
};

class WallFaces {
 public:
  /// Besides the region in use, the latest used are kept, within both limits: for the views of a split
  /// screen, and as many again for the places that points are asked about.
  static constexpr std::size_t most_regions = 256;
  static constexpr std::size_t most_spare_bytes = std::size_t{16} << 20;

  /// The faces that show on the canvas, which last until the next call.
  PlacedFaces place(const FaceSources& sources, const Canvas& canvas, const ParallelFor& parallel_for);
  /// The direct light and glow of a texel of the given size, or of a point if that is 0, with what faces add.
  /// `own` is what it has without them.
  Color light_at(const FaceSources& sources, Vec point, double texel, Color own);

  const FaceWork& work() const { return tools_.work; }

 private:
  class Regions {
   public:
    /// The one for this key, or else one that can be spared, with as much in common with it as may be.
    FaceRegion& take(const FaceMapKey& key);

   private:
    struct Slot {
      FaceRegion region;
      std::uint64_t last_use = 0;
    };

    std::vector<std::unique_ptr<Slot>> slots_;  // The latest used comes first.
    std::uint64_t uses_ = 0;
    // Where regions lately moved from, and when.
    std::array<std::pair<FaceMapKey, std::uint64_t>, 64> left_{};
    std::size_t moves_ = 0;
  };
  /// How finely faces are worked out, in world units.
  struct Grain {
    double cell;
    double glow_step;
  };

  PlacedFaces prepare(const FaceSources& sources, const Canvas& canvas, Grain grain, Regions& regions,
                      const ParallelFor& parallel_for);

  Regions views_;
  Regions places_;
  FaceTools tools_;
  std::vector<std::size_t> lights_;  // Those that reach the faces that may show.
  std::vector<std::size_t> viewers_;
  std::vector<Wall> walls_;
  SillLight sight_;
  FaceTable table_;
  std::vector<PlacedFace> placed_;
};

}  // namespace sightline::detail::lighting
