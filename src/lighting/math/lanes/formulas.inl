// What is the same for one lane and for several.

SIGHTLINE_INLINE Floats all(float value) { return value; }
SIGHTLINE_INLINE Floats clamped(Floats a, float low, float high) { return lesser(greater(a, low), high); }
SIGHTLINE_INLINE Floats blend(Floats from, Floats to, Floats t) { return multiply_add(to - from, t, from); }

SIGHTLINE_INLINE Floats height_over(const Plane& plane, Floats x, Floats y) {
  return multiply_add(x, plane.x, multiply_add(y, plane.y, plane.at_origin));
}

/// `atan2(|y|, x)`, as `quick_angle` finds it.
inline Floats angle_from_x(Floats x, Floats y) {
  const Floats across = magnitude(y);
  const Floats along = magnitude(x);
  const Floats ratio = lesser(across, along) / greater(greater(across, along), 1e-30F);
  Floats sum = 0;
  for (float term : arctangent_terms) sum = multiply_add(sum, ratio * ratio, term);
  const Floats acute = select(across > along, static_cast<float>(pi / 2) - sum * ratio, sum * ratio);
  return select(x < 0, static_cast<float>(pi) - acute, acute);
}
