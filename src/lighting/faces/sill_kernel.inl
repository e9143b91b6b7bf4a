// The inner loop of sill_light.cpp.

/// Multiplies the shares by the lamp's falloff and cone, as the kernels that fill a canvas do.
inline void fade_sills(const FaceMap& map, const Light& lamp, bool is_soft, float range_softness,
                       SillLight& light) {
  const double range = std::max<double>(lamp.range, map.hair);
  const Vec ahead = heading(lamp.direction) * (1 / range);
  const auto in_ranges = [&](Vec offset) { return narrow(in_axes_of(ahead, offset)); };
  const Shading shading = shading_of(lamp, range / map.cell, !is_soft).softened(range_softness);
  float* shares = light.values.data();
  for (int number : light.faces) {
    const Face& face = map.faces[number];
    // A face may be far shorter than its one cell.
    const double middle = face.cells == 1 ? face.measured.at(0.5) : face.cell_start + face.cell_size / 2;
    const glm::vec2 start = in_ranges(map.on_sill(face, middle) - stored(lamp.position));
    const glm::vec2 step = in_ranges(face.along * face.cell_size);
    for (int i = 0; i < face.cells; i += lanes) {
      const Floats cells = lane_numbers() + static_cast<float>(i);
      const Floats old = load(shares + i);
      const Floats lit = strength(shading, cells * step.x + start.x, cells * step.y + start.y);
      store(shares + i, select(cells < static_cast<float>(face.cells), clamped(old, 0, 1) * lit, old));
    }
    shares += face.cells;
  }
}
