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
  SlotTable faces;
  SlotTable lights;
  std::vector<std::uint32_t> numbers;
  std::vector<FacePiece> pieces;
  FaceWork work;
};

class FaceRegion {
 public:
  /// A lamp's light on all the faces, or a sun's on one group.
  struct Lit {
    std::size_t light = 0;  ///< Its number in this frame.
    std::size_t id = 0;
    std::uint32_t group = 0;
    std::uint64_t version = 0;  ///< 0 if it is out of date.
    Bounds reach;
    SillLight sills;
  };

  /// Brings the map up to date, and keeps all that lies far from wherever it may differ.
  void update(const World& world, const FaceMapKey& key, double depth, FaceTools& tools);
  const FaceMap& map() const { return map_; }
  /// Cuts them if that has not been done. They last until the next call.
  std::span<const FacePiece> pieces_of(std::size_t face, FaceTools& tools);
  /// The light of these prepared lamps and suns, in order. A sun's is just for groups that touch `shown`.
  std::span<const Lit> light(DirectLight& direct, std::span<const std::size_t> lights, const Bounds& shown,
                             const ParallelFor& parallel_for, FaceTools& tools);
  /// About how much memory it holds.
  std::size_t bytes() const;

 private:
  /// A face's part of the list of pieces.
  struct Range {
    int first = -1;  // Until it is cut.
    int count = 0;
  };

  double depth_ = 0;
  Revision revision_;
  FaceMap map_;
  std::vector<FacePiece> pieces_;
  std::vector<Range> ranges_;
  std::vector<Range> old_ranges_;
  std::vector<Lit> lit_;
  std::vector<Lit> old_lit_;
  std::vector<Lit*> stale_;
};

}  // namespace sightline::detail::lighting
