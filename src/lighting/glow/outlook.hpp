// What one point sees, as a weight for each patch and for the sky.
//
// The point's exact visibility polygon gives the stretches of wall that it sees. The angle that a stretch
// fills is its share of the mean over all directions, so no ray is traced and nothing is noisy. Along a wall,
// light is taken to run in a straight line from the middle of one patch to the middle of the next.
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

struct Outlook {
  glm::vec2 eye{0, 0};
  glm::vec2 normal{0, 0};  ///< A patch weighs directions by their cosine to this. It is zero on the floor.
  bool known = false;      ///< Whether the rest is up to date.
  Rect box{};              ///< Round the polygon.
  std::vector<glm::vec2> polygon{};
  std::vector<GlowWeight> weights{};  ///< Padded to a multiple of four.

  /// Clears `known` if the polygon touches one of the areas.
  void forget_if_sees(std::span<const Bounds> areas);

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
  template <bool on_wall>
  void add_span(const GlowPlan& plan, const WallPatches& patches, const Outlook& outlook, const Edge& edge,
                Vec from, Vec to);
  void add(std::uint32_t slot, float weight);

  VisibilityPolygon polygon_;
  std::vector<GlowWeight> weights_;
};

}  // namespace sightline::detail::lighting
