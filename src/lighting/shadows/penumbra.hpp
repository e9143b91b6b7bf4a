// Soft shadows, worked out from the corners that cast them.
//
// Slide an eye from the lamp's centre straight to any point of its source. It crosses no wall on the way, so
// whether it sees a point P changes only when the line from the eye to P sweeps over a corner V that has all
// its walls on one side: P is gained if the centre is on that side, and lost if not. Over the whole source,
//
//   share(P) = [the centre sees P] + the sum, over the corners V that P sees, of ±hidden(V, P) / area,
//
// where hidden(V, P) is the area of the source that lies behind the ray from P, between V and the next wall,
// as seen from the centre. Each term depends only on the direction from V to P, so it is a few slivers. The
// sum is exact however penumbras overlap, and whatever walls cross each other or the disc.
#pragma once

#include "lighting/shadows/lamp_disc.hpp"
#include "lighting/shadows/near_walls.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread.
class PenumbraBuilder {
 public:
  /// Replaces `outline` with the centre's polygon and `out` with the penumbras, whose sum is the light's
  /// `share` as far as the query's chords reach. A centre that lies on a wall has several polygons: those
  /// become fans in `out`, and `outline` is left empty. The query has no cone, and its polygon holds the
  /// disc. `tolerance` bounds each sliver's error.
  void build(const World& world, const VisibilityQuery& query, double radius, double tolerance,
             std::vector<Sliver>& out, std::vector<OutlinePoint>& outline);

  /// A measure of all the work so far, for tests.
  std::size_t walls_tested() const { return walls_.walls_tested(); }

 private:
  /// Stretches of a sector narrower than this are rounding errors.
  static constexpr double thinnest = 1e-7;

  using Corner = NearWalls::Corner;
  /// Directions in which light from the source passes the corner.
  struct LitStretch {
    NearestHits::Stretch behind;  // What stops the ray on its way back toward the source.
    double side;                  // 1 if the corner's walls are to the left of the rays, and else -1.
  };

  void build_within_range(const World& world, const VisibilityQuery& query);
  void find_eyes(Vec centre);
  double add_eye(const World& world, const VisibilityQuery& query, Vec eye);
  void queue_polygon_corners(const VisibilityPolygon& polygon);
  void queue_corner(std::uint32_t corner);
  void add_corner(Corner& corner);
  void add_sector(const Corner& corner, const Sector& sector, double distance, bool is_whole);
  void sort_candidates(const Corner& corner, const Sector& sector, std::array<Interval, 2>& open);
  void find_lit_stretches(const Sector& sector, const std::array<Interval, 2>& open, double past_disc);
  void find_walls_ahead(const Sector& sector, double reach);
  void queue_seen_corners(const Sector& sector, std::span<const std::uint32_t> walls);
  void add_whole(const Sector& sector, const LitStretch& lit);
  void add_halves(const Sector& sector, const LitStretch& lit);
  void fit_value(const Sector& sector, Interval t, const NearestHits::Stretch& behind, double sign,
                 int splits_left);
  void add_slivers(const Sector& sector, Interval stretch, Interval fitted, Quintic value, double step);

  double radius_ = 0;
  double range_ = 0;
  double tolerance_ = 0;
  Vec eye_{0, 0};
  std::vector<Sliver>* out_ = nullptr;
  std::vector<OutlinePoint>* outline_ = nullptr;

  VisibilityPolygon centre_polygon_;
  VisibilityPolygon side_polygon_;  // Of an eye beside the centre.
  VisibilityQuery side_query_;
  LampDisc disc_;
  NearWalls walls_;
  std::vector<Vec> eyes_;
  std::vector<Wall> found_;
  std::vector<std::uint8_t> is_vertex_;
  std::vector<double> breaks_;
  bool follow_light_ = false;  // Whether corners are taken from the queue, or all in turn.
  std::vector<std::uint32_t> queue_;
  std::span<const std::uint32_t> candidates_;  // The walls that may touch the sector or its mirror image.
  std::span<const std::uint32_t> in_front_;  // Those that may stop the light after it has passed the corner.
  std::span<const std::uint32_t> in_rear_;   // Those that may stop it between the disc and the corner.
  std::vector<std::uint32_t> lists_;         // The memory of those two.
  std::vector<LitStretch> lit_;
  NearestHits ahead_;
  NearestHits behind_;
};

}  // namespace sightline::detail::lighting
