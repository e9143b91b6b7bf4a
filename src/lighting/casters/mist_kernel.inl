// The fifth step of occlusion.hpp: what mist leaves of a light. shaders/casters.glsl does the same sums.
//
// A ray's line enters a convex part by one side and leaves by another. Each of those places is kept within
// the stretch of the ray that is at the mist's heights, and their difference is the way inside. Ways add up,
// so parts that touch act as one. A soft light is the mean of a few rays, spread across its disc as the point
// sees it.

/// Those rays go to the middles of strips of the disc that have equal areas. These are in radii.
inline constexpr float mist_strips[] = {-0.783F, -0.516F, -0.300F, -0.099F, 0.099F, 0.300F, 0.516F, 0.783F};

/// One half to a power of 0 or more, within a part in 5,000. It is 1 at 0.
inline Floats halved(Floats times) {
  times = clamped(times, 0, 100);
  const Ints whole = truncate(times);
  const Floats rest = times - to_floats(whole);
  const Floats part =
      multiply_add(multiply_add(multiply_add(rest, -0.0399F, 0.2316F), rest, -0.6917F), rest, 1);
  return part * as_floats(without_bits(127, whole) << 23);
}

/// The rays from a vector of points to a light, counted from a block's origin. See LightOrigin for `u`.
template <int count>
class MistRays {
 public:
  MistRays(const Occlusion& work, Floats x, Floats y, Floats z) : work_(work), x_(x), y_(y), z_(z) {
    const LightOrigin& origin = work.casters->origin();
    const glm::vec2 source = narrow(origin.toward(work.origin));
    const auto height = all(static_cast<float>(origin.height));
    way_x_ = origin.is_sun ? all(source.x) : source.x - x;
    way_y_ = origin.is_sun ? all(source.y) : source.y - y;
    // A ray that goes straight up still needs a line in the plane, and a level one a slope.
    way_x_ = select(magnitude(way_x_) + magnitude(way_y_) < 1e-12F, 1e-12F, way_x_);
    const Floats rise = origin.is_sun ? height : height - z;
    per_rise_ = 1 / select(magnitude(rise) < 1e-20F, 1e-20F, rise);
    const Floats squared = multiply_add(way_x_, way_x_, way_y_ * way_y_);
    const auto radius = static_cast<float>(origin.radius);
    spread_ = radius / root(squared);
    for (int i = 0; i < count; ++i) {
      const float aside = radius * mist_strips[i];
      sizes_[i] = root(squared + (origin.is_sun ? rise * rise : all(0)) + aside * aside);
    }
  }

  /// Adds to the halvings of each channel on each ray.
  void add(const Caster& mist, int channels, Floats (&halvings)[3][count]) const {
    const float last_u = work_.casters->origin().is_sun ? 1e9F : 1;
    const Floats at_bottom = (mist.bottom - z_) * per_rise_;
    const Floats at_top = (std::min(mist.top, unlimited_height) - z_) * per_rise_;
    const Floats low = clamped(lesser(at_bottom, at_top), 0, last_u);
    const Floats high = clamped(greater(at_bottom, at_top), 0, last_u);
    const Ring ring = work_.casters->ring_of(mist);
    Floats inside[count];
    std::fill_n(inside, count, all(0));
    Corner from = corner_at(ring.back());
    for (const Vec point : ring) {
      const Corner to = corner_at(point);
      if (((from.maybe_left | to.maybe_left) & (from.maybe_right | to.maybe_right)) != 0) {
        const Floats area = from.x * to.y - from.y * to.x;
        for (int i = 0; i < count; ++i) {
          const Floats before = multiply_add(from.change, -mist_strips[i], from.left);
          const Floats after = multiply_add(to.change, -mist_strips[i], to.left);
          const Floats u = lesser(greater(area / (after - before), low), high);
          inside[i] += masked(after > 0, u) - masked(before > 0, u);
        }
      }
      from = to;
    }
    for (int c = 0; c < channels; ++c) {
      for (int i = 0; i < count; ++i) halvings[c][i] += inside[i] * sizes_[i] * mist.color[c];
    }
  }

 private:
  /// A corner, from the points.
  struct Corner {
    Floats x;
    Floats y;
    Floats left;    // How far it is to the left of the ray to the disc's centre, times that ray's length,
    Floats change;  // and how much less for the ray to the disc's left rim.
    std::uint32_t maybe_left;  // A bit for each point, if that holds for any of its rays.
    std::uint32_t maybe_right;
  };

  Corner corner_at(Vec point) const {
    const glm::vec2 place = narrow(point - work_.origin);
    const Floats x = place.x - x_;
    const Floats y = place.y - y_;
    const Floats left = way_x_ * y - way_y_ * x;
    const Floats change = count == 1 ? all(0) : multiply_add(way_x_, x, way_y_ * y) * spread_;
    return {x, y, left, change, bits(left + magnitude(change) > 0), bits(left <= magnitude(change))};
  }

  const Occlusion& work_;
  Floats x_;
  Floats y_;
  Floats z_;
  Floats way_x_;
  Floats way_y_;
  Floats per_rise_;
  Floats spread_;
  Floats sizes_[count];  // Of each ray, for a unit of u.
};

template <int count>
inline void pass_mist_by_rays(const Occlusion& work, const CellPoints& points, Bits64 wanted, int channels,
                              Passed& out) {
  for (int first = 0; first < points.count; first += lanes) {
    const bool is_dark = !out.colored && bits(load(out.channels[0] + first) > 0) == 0;
    if (is_dark || (wanted >> first & first_bits(lanes)) == 0) continue;
    const MistRays<count> rays(work, load(points.x + first) + points.shift.x,
                               load(points.y + first) + points.shift.y,
                               points.is_level ? all(points.z[0]) : load(points.z + first));
    Floats halvings[3][count];
    for (int c = 0; c < channels; ++c) std::fill_n(halvings[c], count, all(0));
    for (const Caster* mist : work.mists) rays.add(*mist, channels, halvings);
    Floats left = all(0);
    for (int c = 0; c < (out.colored ? 3 : 1); ++c) {
      if (c < channels) left = all(0);
      for (int i = 0; i < count && c < channels; ++i) left += halved(halvings[c][i]) * (1.0F / count);
      store(out.channels[c] + first, load(out.channels[c] + first) * left);
    }
  }
}

/// Multiplies `out` by what the cell's mists leave.
inline void pass_mist(const Occlusion& work, const CellPoints& points, Bits64 wanted, Passed& out) {
  const auto is_grey = [](const Caster* mist) { return mist->color == Color(mist->color.x); };
  const int channels = std::all_of(work.mists.begin(), work.mists.end(), is_grey) ? 1 : 3;
  if (channels == 3 && !std::exchange(out.colored, true)) {
    for (int c = 1; c < 3; ++c) std::copy_n(out.channels[0], cell_points, out.channels[c]);
  }
  work.casters->origin().radius > 0
      ? pass_mist_by_rays<std::size(mist_strips)>(work, points, wanted, channels, out)
      : pass_mist_by_rays<1>(work, points, wanted, channels, out);
}
