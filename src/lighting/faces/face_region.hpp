// What is kept of the wall faces in one region from frame to frame: their map, the pieces of those that have
// been shown, and the light that each still lamp or sun gives them.
#pragma once

#include "lighting/faces/face_pieces.hpp"
#include "lighting/faces/placed_face.hpp"
#include "lighting/faces/sill_light.hpp"

namespace sightline::detail::lighting {

/// Scratch memory that all regions share.
struct FaceTools {
  FaceFinder finder;
  FaceCutter cutter;
  std::vector<SillTracer> tracers;  ///< For each task.
  std::vector<Face> old_faces;
  std::vector<WorldChange> changes;
  FaceWork work;
};

class FaceRegion {
 public:
  /// Brings the map up to date. With another key or depth, nothing is kept.
  void update(const World& world, const FaceMapKey& key, double depth, FaceTools& tools);
  bool is_for(const FaceMapKey& key, double depth) const { return key == key_ && depth == depth_; }
  const FaceMap& map() const { return map_; }

  /// Cuts them if that has not been done. They last until the next call.
  std::span<const FacePiece> pieces_of(std::size_t face, FaceTools& tools);

  /// Brings up to date the light of the frame's lamps with these numbers, whose shadows are, and of its suns.
  void trace_lights(const World& world, const Frame& frame, std::span<const std::size_t> lamps,
                    const ShadowCache& shadows, const ParallelFor& parallel_for, FaceTools& tools);
  /// Of the last `trace_lights`: the lamps in the order given, and then the suns.
  const SillLight& light(std::size_t number) const { return chosen_[number]->light; }

  /// About how much memory it holds.
  std::size_t bytes() const;

 private:
  /// One lamp's or sun's light, and all that it depends on.
  struct Kept {
    const CachedShadow* shadow = nullptr;  // Null for a sun.
    std::uint64_t version = 0;
    Light lamp;  // These two are white.
    SunLight sun;
    ShadowQuality quality = ShadowQuality::hard;
    Revision revision;
    bool good = false;
    bool chosen = false;
    SillLight light;
  };

  bool is_stale(const World& world, FaceTools& tools) const;
  void renumber(Kept& kept, std::span<const Face> old_faces) const;
  void choose_lamps(std::span<const std::size_t> lamps, const ShadowCache& shadows);

  FaceMapKey key_;
  double depth_ = 0;
  Revision revision_;
  FaceMap map_;
  std::vector<FacePiece> pieces_;
  std::vector<std::pair<int, int>> piece_ranges_;  // For each face, or -1 until it is cut.
  // There are never more of these than one frame has used.
  std::vector<std::unique_ptr<Kept>> lamps_;
  std::vector<Kept> suns_;
  std::vector<Kept*> chosen_;
  std::vector<Kept*> stale_;
};

}  // namespace sightline::detail::lighting
