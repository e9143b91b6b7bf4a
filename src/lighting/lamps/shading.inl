// The one definition in C++ of a lamp's falloff and cone, for a float or for a vector of them.
// tests/render/lamp_formula_test.cpp holds it and shaders/lamp.glsl together.

/// `left` is one less the square of the distance in ranges.
inline Floats smooth_falloff(Floats left) {
  left = greater(left, all(0));
  return left * left;
}

/// `squared` is the square of the distance in ranges.
inline Floats falloff_at(const Shading& lamp, Floats squared) {
  if (lamp.falloff < 0) {
    const Floats t = clamped((1 - root(squared)) / std::max(-lamp.falloff, 1e-20F), 0, 1);
    return t * t * (3 - 2 * t);
  }
  if (lamp.falls(Falloff::linear)) return greater(1 - root(squared), all(0));
  if (lamp.falls(Falloff::none)) return clamped((1 - root(squared)) * lamp.range + 0.5F, 0, 1);
  const Floats smooth = smooth_falloff(1 - squared);
  return lamp.falls(Falloff::smooth) ? smooth : smooth / multiply_add(squared, all(25), all(1));
}

/// For a direction `angle` from the cone's middle, 0 to pi, and a point so many pixels from the lamp.
inline Floats cone_at(const Shading& lamp, Floats angle, Floats pixels) {
  const Floats inside = (lamp.half_cone - lamp.fade / 2 - angle) * pixels;
  const Floats t = clamped(inside / greater(pixels * lamp.fade, all(1)) + 0.5F, 0, 1);
  return t * t * (3 - 2 * t);
}

/// The part of the lamp's light that a point gets if nothing is in the way. The point lies `ahead` along the
/// lamp's direction and `aside` from it, in ranges.
inline Floats strength(const Shading& lamp, Floats ahead, Floats aside) {
  const Floats squared = multiply_add(ahead, ahead, aside * aside);
  const Floats falloff = falloff_at(lamp, squared);
  if (lamp.half_cone < 0) return falloff;
  return falloff * cone_at(lamp, angle_from_x(ahead, aside), root(squared) * lamp.range);
}

/// Sets red, green and blue to a ramp's, at `t` ranges from a lamp whose range is so many pixels. A step is
/// smoothed over one.
inline void ramp_at(std::span<const RampStop> stops, Floats t, float pixels, Floats* out) {
  for (int c = 0; c < 3; ++c) out[c] = all(stops[0].color[c]);
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const float width = std::max(stops[i].t - stops[i - 1].t, 1 / pixels);
    const Floats part = clamped((t - (stops[i].t + stops[i - 1].t) / 2) * (1 / width) + 0.5F, 0, 1);
    for (int c = 0; c < 3; ++c)
      out[c] = multiply_add(part, all(stops[i].color[c] - stops[i - 1].color[c]), out[c]);
  }
  for (int c = 0; c < 3; ++c) out[c] = greater(out[c], all(0));
}
