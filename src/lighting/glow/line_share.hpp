// A lamp's `share`, as its mean along short lines.
//
// Were a patch lit or not by one point, the glow beside it would jump as a shadow's edge went by. So each
// triangle of the lamp's polygon and penumbras is clipped to the patch's line, and counts by the length left.
#pragma once

#include "lighting/math/lanes.hpp"
#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

/// A triangle of light, as three planes that are positive inside it. Its value is as a Sliver's.
struct LineShareTriangle {
  Plane first;
  Plane second;
  Plane end;
  std::array<float, 4> value;
};

/// Scratch memory for one thread.
class LineShares {
 public:
  /// Starts a new list of lines, near this lamp.
  void clear(Vec lamp);
  void add(Vec from, Vec to);
  /// The mean share along each line. The shadow is not sampled.
  std::span<const float> measure(const Shadow& shadow);

 private:
  Vec lamp_{0, 0};
  std::size_t count_ = 0;
  // From the lamp, in blocks: `most_lanes` each of x and y of the starts, then the ends.
  std::vector<float> ends_;
  std::vector<LineShareTriangle> triangles_;
  std::vector<float> shares_;
};

}  // namespace sightline::detail::lighting
