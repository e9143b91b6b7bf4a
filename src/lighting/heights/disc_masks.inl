// Finding a half plane in DiscMasks.

/// The row for a direction. It goes evenly round a diamond, which is quicker to work out than a true angle.
inline Floats disc_angle(Floats x, Floats y) {
  constexpr float quarter = DiscMasks::angles / 4.0F;
  const Floats turn = quarter - quarter * x / greater(magnitude(x) + magnitude(y), all(1e-30F));
  return whole_part(lesser(y < 0 ? 4 * quarter - turn : turn, all(4 * quarter - 1)));
}

/// The mask of the points d for which `value + dot(direction, d)` is positive.
inline Ints disc_mask_number(Floats angle, Floats value) {
  constexpr float half = DiscMasks::offsets / 2.0F;
  const Floats column = clamped(multiply_add(value, all(half), all(half + 1)), 0, DiscMasks::columns - 1);
  return truncate(multiply_add(angle, all(DiscMasks::columns), whole_part(column)));
}
