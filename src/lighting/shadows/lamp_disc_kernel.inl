// The kernel of LampDisc::hidden_by. Lengths are in radii.
//
// Each lane has one spoke. A point of its line is `offset` from the disc's centre, and some way along from
// the foot of that offset. The part in a slice is an interval of that way, with some of the slice behind it.

/// With no slices, the disc is whole.
inline void hidden_areas(const LampDisc::Spokes& spokes, double radius,
                         std::span<const LampDisc::Slice> slices, const float* mixes, float* out) {
  const double scale = 1 / radius;
  const Vec point = spokes.point * scale;
  for (int lane = 0; lane < most_lanes; lane += lanes) {
    const Floats t = load(mixes + lane);
    const auto mixed = [&](double first, double last) {
      return multiply_add(t, all(static_cast<float>(last)), (1 - t) * static_cast<float>(first));
    };
    const auto& [first, last] = spokes.direction;
    Floats x = mixed(first.x, last.x);
    Floats y = mixed(first.y, last.y);
    const Floats size = root(multiply_add(x, x, y * y));
    const Floats per_size = 1 / size;
    x *= per_size;
    y *= per_size;
    const Floats offset = mixed(perp_dot(first, point), perp_dot(last, point)) * per_size;
    const Floats half_chord = root(greater(1 - offset * offset, all(0)));
    const Floats start = mixed(dot(first, point), dot(last, point)) * per_size;
    const Floats stop = start - size / mixed(spokes.nearness[0] * radius, spokes.nearness[1] * radius);
    const FloatPair inside{greater(stop, -half_chord), lesser(start, half_chord)};

    // Areas are doubled.
    const auto triangle = [&](const FloatPair& part) { return magnitude(offset) * (part.high - part.low); };
    const auto before_arc = [&](const FloatPair& part) {
      return angle_from_x(part.low * part.high + offset * offset, triangle(part)) - triangle(part);
    };
    Floats sum = slices.empty() ? masked(inside.high > inside.low, before_arc(inside)) : all(0);
    for (const LampDisc::Slice& slice : slices) {
      // How far a point of the line is to the left of a vector: at the foot, and for each unit along.
      const auto left_of_line = [&](Vec vector) {
        const auto along_x = static_cast<float>(vector.x * scale);
        const auto along_y = static_cast<float>(vector.y * scale);
        return FloatPair{offset * multiply_add(x, all(along_x), y * along_y), y * along_x - x * along_y};
      };
      FloatPair part = inside;
      for (Vec side : {slice.first, slice.second * -1}) {
        const auto [at_foot, slope] = left_of_line(side);
        const Floats crossing = at_foot / greater(magnitude(slope), all(1e-30F));
        part.low = select(slope > 0, greater(part.low, -crossing), part.low);
        part.high = select(slope > 0, part.high, lesser(part.high, crossing));
      }
      if (bits(part.high > part.low) == 0) continue;
      if (slice.arc) {
        sum += masked(part.high > part.low, before_arc(part));
        continue;
      }
      // This is how many times farther the real wall is at the part's two ends. Below 1 it hides the spoke.
      const auto [at_foot, slope] = left_of_line(slice.second - slice.first);
      const auto spread = static_cast<float>(perp_dot(slice.first, slice.second) * scale * scale);
      const Floats divisor = multiply_add(part.low, slope, at_foot) * multiply_add(part.high, slope, at_foot);
      const Floats before_wall = triangle(part) * (spread * spread / divisor - 1);
      sum += masked((part.high > part.low) & (divisor > 0), greater(before_wall, 0));
    }
    store(out + lane, sum * 0.5F);
  }
}
