// The pieces of lit wall faces, kept by squares of the world, so that an edit or a pan rebuilds only a few.
#pragma once

#include "lighting/faces/face_builder.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

class FaceCache {
 public:
  /// Brings up to date the pieces that may touch `area`. The frame must be valid, with a `wall_depth`.
  void prepare(const World& world, const Frame& frame, const Bounds& area, const ParallelFor& parallel_for);

  template <class Visit>
  void for_each_piece(const Visit& visit) const {
    for (std::size_t square : wanted_) {
      for (const FacePiece& piece : squares_[square].pieces) visit(piece);
    }
  }

  /// Replaces `out` with the faces that show on the canvas: none if the frame asks for none.
  void place_all(const World& world, const Frame& frame, const Canvas& canvas,
                 const ParallelFor& parallel_for, std::vector<PlacedFace>& out);

 private:
  struct Key {
    Vec corner;
    double side;
    double depth;
    std::uint32_t mask;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Square {
    Key key{};
    Revision revision;
    bool built = false;
    std::uint64_t last_use = 0;
    std::vector<FacePiece> pieces;
  };

  std::size_t find(const Key& key);

  std::vector<Square> squares_;
  std::vector<std::size_t> wanted_;
  std::vector<FaceBuilder> builders_;
  std::uint64_t uses_ = 0;
};

}  // namespace sightline::detail::lighting
