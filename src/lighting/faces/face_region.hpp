// What is kept of the wall faces in one region from frame to frame: their map, the pieces of those that have
// been shown, and the light that each still lamp or sun gives them.
#pragma once

#include "lighting/faces/face_pieces.hpp"
#include "lighting/faces/map_changes.hpp"
#include "lighting/faces/placed_face.hpp"
#include "lighting/faces/sill_light.hpp"

namespace sightline::detail::lighting {

/// Scratch memory that all regions share.
struct FaceTools {
  StructureWatch watch;
  FaceFinder finder;
  MapChanges changes;
  FaceCutter cutter;
  std::vector<SillTracer> tracers;  ///< For each task.
  std::vector<WorldChange> edits;
  FaceWork work;
};

class FaceRegion {
 public:
  /// Brings the map up to date, and keeps all that lies far from wherever it differs.
  void update(const World& world, const FaceMapKey& key, double depth, FaceTools& tools);
  const FaceMapKey& key() const { return key_; }
  const FaceMap& map() const { return map_; }

  /// Cuts them if that has not been done. They last until the next call.
  std::span<const FacePiece> pieces_of(std::size_t face, FaceTools& tools);

  /// Brings the light of these prepared lamps and suns up to date. A sun's is only worked out for the groups
  /// of faces that touch `shown`.
  void trace_lights(const DirectLight& direct, std::span<const std::size_t> lights, const Bounds& shown,
                    const ParallelFor& parallel_for, FaceTools& tools);
  /// Of the last `trace_lights`, by their places among its lamps and among its suns.
  const SillLight& lamp_light(std::size_t number) const { return chosen_[number]->light; }
  std::span<const Color> sun_light(std::size_t number) const { return suns_[number].cells; }

  /// About how much memory it holds.
  std::size_t bytes() const;

 private:
  /// One lamp's light, and all that it depends on.
  struct KeptLamp {
    const CachedShadow* shadow = nullptr;
    std::uint64_t shadow_version = 0;
    Light lamp;  // Its colour and intensity do not count.
    double spread = 0;
    std::size_t number = 0;  // In this frame.
    bool good = false;
    bool chosen = false;
    SillLight light;
  };
  struct KeptSun {
    SunLight sun;  // Likewise.
    ShadowQuality quality = ShadowQuality::hard;
    double spread = 0;
    Revision revision;
    std::vector<std::uint8_t> good;  // For each group of faces.
    std::vector<Color> cells;
  };
  struct SunTask {
    std::size_t light;
    std::size_t group;
    KeptSun* kept;
  };
  /// A face's part of the list of pieces.
  struct Range {
    int first = -1;  // Until it is cut.
    int count = 0;
  };

  void keep_pieces(const MapChanges& changes);
  void follow_sun(const DirectLight& direct, std::size_t light, KeptSun& kept, FaceTools& tools) const;
  void choose_lamps(const DirectLight& direct, std::span<const std::size_t> lamps);

  FaceMapKey key_;
  double depth_ = 0;
  Revision revision_;
  FaceMap map_;
  std::vector<FacePiece> pieces_;
  std::vector<Range> ranges_;
  std::vector<std::pair<Range, int>> kept_ranges_;  // With their faces, while the map changes.
  // There are never more of these than one frame has used.
  std::vector<std::unique_ptr<KeptLamp>> lamps_;
  std::vector<KeptSun> suns_;
  std::vector<KeptLamp*> chosen_;
  std::vector<KeptLamp*> stale_;
  std::vector<SunTask> sun_tasks_;
};

}  // namespace sightline::detail::lighting
