// What every back end starts from: the lights that touch the view, each with its shadows built or reused.
#pragma once

#include <vector>

#include "lighting/coverage.hpp"
#include "lighting/lamp.hpp"
#include "lighting/penumbra.hpp"
#include "lighting/tasks.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

/// How a back end wants its shadows.
enum class ShadowForm : std::uint8_t {
  slivers,
  coverage,  ///< The polygon as edges, and any penumbras as slivers.
  outlines,  ///< One polygon for a hard light, and one for each of a few points of a soft light's disc.
};

/// A light, or a viewer dressed as a white light that does not fade.
struct Emitter {
  /// All that the shadows depend on, besides the walls and the shapes that it ignores.
  struct Key {
    glm::vec2 position;
    float range;
    float source_radius;
    float direction;
    float cone;
    float arc_tolerance;
    std::uint32_t mask;
    ShadowQuality quality;

    friend bool operator==(const Key&, const Key&) = default;
  };

  Light light;
  bool is_viewer = false;
  Key key{};  ///< Its range is 0 until the shadows are first built.
  VisibilityQuery query;
  Revision revision;
  bool reused = false;

  std::vector<Sliver> slivers;
  std::vector<OutlinePoint> outlines;     ///< Each is its eye, and then its vertices.
  std::vector<std::size_t> outline_ends;  ///< Where in `outlines` each one ends.

  PlacedLamp lamp{};  ///< On the last canvas.
  std::vector<PlacedSliver> placed;
  std::vector<PlacedEdge> edges;
  BandIndex index;  ///< Of the edges, and then the slivers.

  /// A soft light's shadows ignore its cone. Valid once they are built.
  bool soft() const { return key.source_radius > 0; }
};

/// Lights are told apart by their places in the frame's list. Frames must be valid.
class FrontEnd {
 public:
  explicit FrontEnd(ShadowForm form) : form_(form) {}

  /// Brings up to date the lights and viewers that touch the canvas, and places them on it.
  void prepare(const World& world, const Frame& frame, const Canvas& canvas, const ParallelFor& parallel_for);
  /// Those that `prepare` found: the lights in order, then the viewers.
  std::span<Emitter* const> drawn() const { return drawn_; }
  FrameStats stats() const { return stats_; }

  /// The ambient plus the lights, in a pixel of the given size, or at a point if that is 0. Wall faces are
  /// not lit. The form must be slivers.
  Color floor_light_at(const World& world, const Frame& frame, Vec point, double pixel);

 private:
  struct Scratch {
    VisibilityPolygon polygon;
    VisibilityPolygon sample;
    PenumbraBuilder penumbras;
  };

  void update(const World& world, ShadowQuality quality, Emitter& emitter, Scratch& scratch) const;
  void place_on(const Canvas& canvas, Emitter& emitter) const;
  static void build_outlines(const World& world, VisibilityQuery query, Emitter& emitter, Scratch& scratch);

  ShadowForm form_;
  std::vector<Emitter> lights_;
  std::vector<Emitter> viewers_;
  std::vector<Emitter*> drawn_;
  std::vector<Scratch> scratch_;
  FrameStats stats_;
};

}  // namespace sightline::detail::lighting
