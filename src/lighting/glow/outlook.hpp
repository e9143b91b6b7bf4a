// What one point sees, as a weight for each patch and for the sky.
//
// The point's exact visibility polygon gives the stretches of wall that it sees. The angle that a stretch
// fills is its share of the mean over all directions, so no ray is traced and nothing is noisy. Along a wall,
// light is taken to run in a straight line from the middle of one patch to the middle of the next.
//
// After an edit, only the directions that look at it are asked for again. A polygon's vertices do not depend
// on the cone that it was asked for in, so the mended list is the same, to the bit, as a new one would be.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "lighting/glow/plan.hpp"
#include "lighting/math/lanes.hpp"

namespace sightline::detail::lighting {

class WallPatches;

/// Red, green, blue and a spare, which make one vector.
struct alignas(16) Radiance {
  std::array<float, 4> channels{};

  Radiance() = default;
  explicit Radiance(Color color) : channels{color.x, color.y, color.z, 0} {}
  Color color() const { return {channels[0], channels[1], channels[2]}; }
};

/// All that gives off glow has a slot in one array of Radiance. These two come before the patches.
inline constexpr std::uint32_t black_slot = 0;
inline constexpr std::uint32_t sky_slot = 1;

struct GlowWeight {
  std::uint32_t slot;
  float weight;
};

/// An edge of the polygon that is not in line with the eye.
struct SeenEdge {
  glm::vec2 from;
  glm::vec2 to;
  std::uint32_t weights;  ///< How many of the outlook's are this edge's.
  EdgeKind kind;
};

struct Outlook {
  enum class State : std::uint8_t { unknown, edited, known };

  glm::vec2 eye{0, 0};
  glm::vec2 normal{0, 0};  ///< A patch weighs directions by their cosine to this. It is zero on the floor.
  State state = State::unknown;
  std::vector<GlowWeight> weights{};  ///< In the order of the edges, and padded to a multiple of four.
  std::vector<SeenEdge> edges{};
  Rect box{};  ///< Round the polygon.
  // If it is edited, the edges that look at an edit are among so many from this one, going round.
  std::uint32_t first_edited = 0;
  std::uint32_t edited_count = 0;

  /// Notes which of the edges look at one of the areas.
  void note_edits(std::span<const Bounds> areas);
  /// Starts loading the weights, which are seldom in the cache after a whole frame has been drawn.
  void prefetch_weights() const {
    for (std::size_t i = 0; i < weights.size(); i += 8) baseline::prefetch(&weights[i], 0);
  }

  /// The weighted sum of what it sees.
  Radiance mean_of(const Radiance* slots) const {
    using namespace baseline;
    Radiance mean;
    for (int c = 0; c < 3; c += lanes) {
      const auto term = [&](const GlowWeight& one) {
        return load(&slots[one.slot].channels[c]) * one.weight;
      };
      Floats first = all(0);
      Floats second = all(0);
      for (const GlowWeight *at = weights.data(), *end = at + weights.size(); at != end; at += 4) {
        first += term(at[0]) + term(at[1]);
        second += term(at[2]) + term(at[3]);
      }
      store(&mean.channels[c], first + second);
    }
    return mean;
  }
};

/// Scratch memory for one thread.
class OutlookBuilder {
 public:
  /// Works out the rest from the eye and the normal. There must be patches on all walls in range.
  void build(const World& world, const GlowPlan& plan, const WallPatches& patches, Outlook& outlook);

 private:
  bool mend(const World& world, VisibilityQuery query, const GlowPlan& plan, const WallPatches& patches,
            const Outlook& outlook);
  void add_edges(const GlowPlan& plan, const WallPatches& patches, const Outlook& outlook, std::size_t first,
                 std::size_t end);
  template <bool on_wall>
  void add_span(const GlowPlan& plan, const WallPatches& patches, const Outlook& outlook, const Edge& edge,
                Vec from, Vec to);
  void finish(Outlook& outlook) const;

  VisibilityPolygon polygon_;
  std::vector<SeenEdge> edges_;
  std::vector<GlowWeight> weights_;
};

}  // namespace sightline::detail::lighting
