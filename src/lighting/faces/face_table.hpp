// One frame's light along the runs of a map, as the running sums that placed_face.hpp describes.
#pragma once

#include "lighting/faces/face_pieces.hpp"
#include "lighting/faces/placed_face.hpp"
#include "lighting/faces/sill_light.hpp"
#include "lighting/zones/zones.hpp"
#include "sightline/explored_map.hpp"

namespace sightline::detail::lighting {

/// Sets each colour to the glow at that one of some points, which lie just outside solids.
using GlowOnFloor = std::function<void(std::span<const Vec>, std::span<Color>)>;

class FaceTable {
 public:
  /// Starts a frame with every cell dark and unseen. The map must last until the pieces have been placed.
  void reset(const FaceMap& map, double depth, bool has_sight, bool has_memory);

  void add_light(const SillLight& light, Color color, LightBlend blend);
  /// For the faces that touch the area. Glow is smooth, so it is only asked for every `step` units.
  void add_glow(const GlowOnFloor& glow, const Bounds& area, double step);
  /// After both: multiplies by the zones' `light`.
  void dim(const Zones& zones, const LightingSettings& settings);
  void add_sight(const SillLight& sight);
  /// After all light: raises what is in this sight until it comes to `least` with the ambient there.
  void add_night_vision(const SillLight& sight, Color least, const Zones& zones,
                        const LightingSettings& settings);
  /// For each face, 1 if no viewer can add to it.
  std::span<const std::uint8_t> wholly_seen() const { return wholly_seen_; }
  /// For the faces that touch the area, after all the sight.
  void add_memory(const ExploredMap& explored, const Bounds& area);

  /// Makes the running sums. The result lacks only its pieces.
  PlacedFaces finish();

  struct Showing {
    bool light;
    bool any;  ///< Light, sight or memory.
  };
  /// What a part of a face may carry as far as the given depth.
  Showing shows(const Face& face, Interval feet, double depth) const;
  /// Appends the piece, unless it misses the canvas or shows nothing.
  void place(const Face& face, const FacePiece& piece, const Canvas& on, std::vector<PlacedFace>& out) const;

 private:
  /// A run's part of the sums. Its entries are evenly spaced, though its faces' cells are not. A ring has
  /// some of them again at each end, so that blur goes round.
  struct RunSums {
    std::size_t first;
    int repeated;
    int steps;        // From its start to its end.
    double per_unit;  // Steps for each unit of the world.

    int last() const { return steps + 2 * repeated; }
  };

  float* cells(FaceChannel channel, const Face& face) {
    return &cells_[static_cast<std::size_t>(channel) * map_->cells + face.first_cell];
  }
  /// Where a point of a face is in its run's sums.
  double place_in_run(const Face& face, double distance) const;
  void find_hidden(const Face& face);
  /// Calls `visit(cell, first, last)` for a run's cells from the face at one of its ends inward, as far as
  /// `reach`. The last two are the cell's limits, from that end.
  template <class Visit>
  void walk_from_end(const Face& end, bool forward, double reach, const Visit& visit) const;
  /// Whether the run that starts or ends with this face comes to an inner corner within a step's height.
  bool ends_in_step(const Face& end, bool forward) const;
  void fill_steps();
  template <std::size_t planes>
  void sum_run(const FaceRun& run, const RunSums& sums);

  const FaceMap* map_ = nullptr;
  double depth_ = 0;
  std::size_t planes_ = 3;
  std::vector<float> cells_;  // A plane for each channel.
  std::vector<std::uint8_t> wholly_seen_;
  /// What the cells at one end of a run are raised to.
  struct Step {
    const Face* end;
    bool forward;
    std::array<float, 5> least;
  };
  std::vector<Step> steps_;
  std::vector<RunSums> runs_;
  std::size_t stride_ = 0;
  std::vector<float> sums_;
  std::vector<std::array<Vec, 2>> hidden_;
  std::vector<std::size_t> zones_;
  std::vector<Vec> points_;
  std::vector<Color> glows_;
};

}  // namespace sightline::detail::lighting
