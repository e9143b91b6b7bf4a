// The shadows of raised shapes on one level surface, as convex pieces.
//
// Whether the ray from a pixel to a point of the light's disc is stopped by a wall comes down to four tests:
// it passes to one side of each of the wall's ends, it has not yet reached the wall's line when it enters the
// wall's heights, and it is past that line when it leaves them. A lid is much the same, with a test for each
// side. Each test, a *bound*, holds for the part of the disc on one side of a straight line, so a piece stops
// the part of the disc in which all its bounds hold.
//
// A pixel's own width is added to the disc's, which smooths every edge. For a hard shadow it is all the
// width.
#pragma once

#include "lighting/heights/light_origin.hpp"
#include "lighting/heights/prisms.hpp"
#include "lighting/math/tile_image.hpp"

namespace sightline::detail::lighting {

/// Its planes are functions of a pixel's place, counted from a pixel's corner near the bound's own. So they
/// round the same way wherever the shape is on the canvas.
struct PieceBound {
  float origin_x;
  float origin_y;
  /// The bound holds for all of the disc where this is 1 or more, and for none where it is -1 or less. If
  /// `fans`, it must first be divided by the width.
  Plane value;
  /// Whether it starts at an upright edge, so that it widens and turns from one pixel to the next.
  bool fans;
  float angle;    ///< If not, the `disc_angle` of the side of the disc for which it holds.
  float sharpen;  ///< And what `value` must be multiplied by to leave out the pixel's own width.
  Plane spread_x;  ///< If it fans, the width is `sqrt(spread_x² + spread_y² + blur_x² + blur_y²)`, and that
  Plane spread_y;  ///< side is toward `spread + blur`.
  float blur_x;
  float blur_y;
  float growth;  ///< The most that the width changes from one pixel to the next.
};

enum class PieceKind : std::uint8_t {
  stops,
  tints,  ///< Glass. Pieces of one shape count once between them.
  flat,   ///< The lamp's Shadow has already counted it.
};

struct Piece {
  std::uint32_t first_bound;
  std::uint8_t count;
  PieceKind kind;
  const Caster* shape;
  const ByteTiles* spared;  ///< A body's footprint, or null. No pixel that it touches is shaded.
};

/// Appends pieces for one light and one canvas. No piece has more than 32 bounds.
class PieceList {
 public:
  void start(const LightOrigin& origin, const Canvas& canvas);

  /// Says what the next pieces are the shadows of. `lit_lid` is set if the shape does not shade its
  /// own lid, which hides this surface within its footprint, and `own_lid` if it is the shape's own top.
  struct Subject {
    const Caster* shape;
    PieceKind kind;
    const ByteTiles* spared;
    Passage passage;
    bool lit_lid;
    bool own_lid;
  };

  void add_wall(const Subject& subject, const CasterWall& wall);
  /// The light's centre is not inside the prism.
  void add_prism(const Subject& subject, std::span<const PrismSide> sides);
  /// For the rays that are inside the footprint at that u.
  void add_lid(const Subject& subject, std::span<const PrismSide> sides, double u);

  std::span<const Piece> pieces() const { return pieces_; }
  const PieceBound* bounds_of(const Piece& piece) const { return &bounds_[piece.first_bound]; }
  const Canvas& canvas() const { return *canvas_; }
  bool soft() const { return origin_.radius > 0; }

 private:
  void add_side(const Subject& subject, Vec from, Vec to, Vec outward);
  void finish_side(const Subject& subject, std::size_t first_bound, Vec from, Vec to, Vec outward);
  void add_caps(const Subject& subject, Vec outward, std::span<const PrismSide> corners);
  PieceBound& add_bound(Vec corner);
  void add_level_bound(Vec normal, Vec through, double u, double margin = 0);
  void add_upright_bound(Vec corner, double side);
  void add_piece(const Subject& subject, std::size_t first_bound);

  LightOrigin origin_{};
  const Canvas* canvas_ = nullptr;
  double blur_ = 0;  // A pixel's radius.
  std::vector<Piece> pieces_;
  std::vector<PieceBound> bounds_;
};

}  // namespace sightline::detail::lighting
