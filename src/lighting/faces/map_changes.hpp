// How a region's map differs from the one before it, after an edit or a move of the camera. Whatever was
// worked out far from every difference is still right.
#pragma once

#include <array>

#include "lighting/faces/face_map.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread.
class MapChanges {
 public:
  /// Call this before the map is found again.
  void remember(const FaceMap& map);
  void compare(const FaceMap& map);

  /// The new number of an old face, or -1 if it is gone or differs.
  int renumbered(int old_face) const { return numbers_[old_face]; }
  /// False only if the two maps have the same barriers and faces in the box.
  bool touch(const Bounds& box) const;

 private:
  /// Calls `visit(row, bits)` for the squares of the area that the box touches, or is nearest to.
  template <class Visit>
  void for_each_row(const Bounds& box, const Visit& visit) const;
  void mark(const Barrier& barrier);

  std::vector<Barrier> barriers_;
  std::vector<CellLine> faces_;
  double touch_ = 0;
  double cell_ = 0;
  std::vector<int> numbers_;
  std::vector<std::uint32_t> table_;  // The old barriers by a hash, each as its number plus one.
  std::vector<std::uint8_t> matched_;
  Vec origin_{0, 0};
  Vec scale_{0, 0};
  std::array<std::uint64_t, 64> changed_{};  // A bit for each square of a grid over the area.
};

}  // namespace sightline::detail::lighting
