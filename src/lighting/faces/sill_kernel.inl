// The inner loop of sill_light.cpp.

/// Clamps each share and multiplies it by the lamp's strength at `start + i * step`, in the lamp's own
/// coordinates. There must be `most_lanes` floats past the end, which it leaves as they are.
inline void shade_cells(const Shading& lamp, glm::vec2 start, glm::vec2 step, int count, float* shares) {
  for (int i = 0; i < count; i += lanes) {
    const Floats cells = lane_numbers() + static_cast<float>(i);
    const Floats old = load(shares + i);
    const Floats lit =
        clamped(old, 0, 1) * strength(lamp, cells * step.x + start.x, cells * step.y + start.y);
    store(shares + i, cells < static_cast<float>(count) ? lit : old);
  }
}
