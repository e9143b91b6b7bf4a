// The fifth step of occlusion.hpp: what mist leaves of a light. shaders/casters.glsl does the same sums.
//
// A ray's line enters a convex part by one side and leaves by another. Each of those places is kept within
// the stretch of the ray that is at the mist's heights, and their difference is the way inside. Ways add up,
// so parts that touch act as one. A soft light is the mean of some of DiscTable's rays. If the mist may
// differ much between them, there are more, and only those count that nothing stops.

/// A point of the disc, and the number of the one beside it in DiscTable. The opposite point counts too.
struct MistRay {
  float x;
  float y;
  int number;
};

// Each set was searched for, so that any straight edge cuts off about the right part of it. A pair shares
// one point of the pixel, so the signs are such that those lie evenly about its centre.
inline constexpr MistRay few_mist_rays[] = {
    {0.232F, 0.112F, 8}, {0.397F, -0.595F, 65}, {0.284F, 0.735F, 79}, {-0.834F, -0.057F, 89}};
inline constexpr MistRay many_mist_rays[] = {
    {-0.180F, -0.051F, 4},  {0.147F, -0.246F, 10},  {0.179F, 0.399F, 24},   {-0.410F, -0.177F, 25},
    {0.430F, -0.149F, 26},  {-0.155F, 0.541F, 40},  {0.629F, -0.277F, 60},  {0.618F, 0.338F, 63},
    {0.110F, 0.712F, 66},   {-0.418F, 0.686F, 82},  {-0.813F, 0.087F, 85},  {-0.573F, -0.602F, 88},
    {-0.347F, -0.796F, 96}, {0.692F, -0.601F, 107}, {-0.105F, 0.915F, 108}, {0.910F, 0.187F, 110}};

/// One half to a power of 0 or more, within a part in 5,000. It is 1 at 0.
inline Floats halved(Floats times) {
  times = clamped(times, 0, 100);
  const Ints whole = truncate(times);
  const Floats rest = times - to_floats(whole);
  const Floats part =
      multiply_add(multiply_add(multiply_add(rest, -0.0399F, 0.2316F), rest, -0.6917F), rest, 1);
  return part * as_floats(without_bits(127, whole) << 23);
}

/// As a list of its points, or an empty one for the whole spiral.
using MistSet = std::span<const MistRay>;

inline MistRay mist_ray(MistSet set, int place) {
  if (!set.empty()) return set[place];
  const glm::vec2 point = narrow(DiscTable::get().spiral[place]);
  return {point.x, point.y, place};
}

/// Some rays from a vector of points to a light, counted from a block's origin. See LightOrigin for `u`.
template <int count>
class MistRays {
 public:
  SIGHTLINE_INLINE MistRays(const Occlusion& work, const MistRay* rays)
      : work_(work), source_(narrow(work.casters->origin().toward(work.origin))) {
    const LightOrigin& origin = work.casters->origin();
    for (int i = 0; i < count; ++i) {
      const glm::vec2 point = count == 1 ? glm::vec2(0) : glm::vec2(rays[i / 2].x, rays[i / 2].y);
      Line& line = lines_[i];
      // A pair alone starts from opposite sides of the pixel, so that it differs if the mist does there.
      line.start = work.spread(count == 2 ? point * (i == 0 ? 1.0F : -1.0F) : glm::vec2(-point.y, point.x));
      line.aside = point * static_cast<float>(i % 2 == 0 ? origin.radius : -origin.radius) -
                   (origin.is_sun ? glm::vec2(0) : line.start);
    }
  }

  /// Sets the halvings of each channel on each ray, from one vector of the cell's points.
  SIGHTLINE_INLINE void trace(const CellPoints& points, int first, int channels,
                              Floats (&halvings)[3][count]) {
    const Floats x = load(points.x + first) + points.shift.x;
    const Floats y = load(points.y + first) + points.shift.y;
    const Floats z = points.is_level ? all(points.z[0]) : load(points.z + first);
    if (!is_aimed_) aim(x, y, z);

    for (int c = 0; c < channels; ++c) std::fill_n(halvings[c], count, all(0));
    const float last_u = work_.casters->origin().is_sun ? 1e9F : 1;
    for (auto side = work_.mist_sides.begin(), end = work_.mist_sides.end(); side != end;) {
      const Caster& mist = *side->mist;
      const Floats at_bottom = (mist.bottom - z) * per_rise_;
      const Floats at_top = (std::min(mist.top, unlimited_height) - z) * per_rise_;
      const Floats low = clamped(lesser(at_bottom, at_top), 0, last_u);
      const Floats high = clamped(greater(at_bottom, at_top), 0, last_u);
      Floats inside[count];
      std::fill_n(inside, count, all(0));
      for (; side != end && side->mist == &mist; ++side) {
        const Corner from{side->from.x - x, side->from.y - y};
        const Corner to{side->to.x - x, side->to.y - y};
        const Floats area = from.x * to.y - from.y * to.x;
        const glm::vec2 step = side->to - side->from;
        for (int i = 0; i < count; ++i) {
          const Line& line = lines_[i];
          const Floats before = line.left_of(from);
          const Floats after = line.left_of(to);
          const float moved = step.x * line.start.y - step.y * line.start.x;
          const Floats u = lesser(greater((area + moved) / (after - before), low), high);
          inside[i] += masked(after > 0, u) - masked(before > 0, u);
        }
      }
      for (int c = 0; c < channels; ++c) {
        for (int i = 0; i < count; ++i) halvings[c][i] += inside[i] * lines_[i].size * mist.color[c];
      }
    }
  }

 private:
  /// From the points.
  struct Corner {
    Floats x;
    Floats y;
  };
  /// One ray of each point.
  struct Line {
    glm::vec2 start;  // From the point, within its pixel.
    glm::vec2 aside;  // What its way adds to that of a ray between the centres.
    Floats x;         // Its way for a unit of u,
    Floats y;
    Floats size;  // and the length of that.
    Floats at_start;

    Floats left_of(const Corner& corner) const {
      return multiply_add(x, corner.y, -multiply_add(y, corner.x, at_start));
    }
  };

  SIGHTLINE_INLINE void aim(Floats x, Floats y, Floats z) {
    const LightOrigin& origin = work_.casters->origin();
    const auto height = all(static_cast<float>(origin.height));
    Floats way_x = origin.is_sun ? all(source_.x) : source_.x - x;
    const Floats way_y = origin.is_sun ? all(source_.y) : source_.y - y;
    // A ray that goes straight up still needs a line in the plane, and a level one a slope.
    way_x = select(magnitude(way_x) + magnitude(way_y) < 1e-12F, 1e-12F, way_x);
    const Floats rise = origin.is_sun ? height : height - z;
    per_rise_ = 1 / select(magnitude(rise) < 1e-20F, 1e-20F, rise);
    for (Line& line : lines_) {
      line.x = way_x + line.aside.x;
      line.y = way_y + line.aside.y;
      line.at_start = line.x * line.start.y - line.y * line.start.x;
      const Floats squared = multiply_add(
          line.x, line.x, multiply_add(line.y, line.y, origin.is_sun ? rise * rise : all(1e-30F)));
      line.size = count == 1 ? root(squared) : squared * rough_inverse_root(squared);
    }
    is_aimed_ = origin.is_sun;
  }

  const Occlusion& work_;
  glm::vec2 source_;
  bool is_aimed_ = false;  // A sun's rays have the same ways from every point.

  Floats per_rise_{};
  Line lines_[count] = {};
};

/// How much each ray counts for each point of a cell: next to nothing if it is stopped, and less if it has
/// passed glass that others have not. Those share one mean colour.
class RayWeights {
 public:
  void find(Occlusion& work, const CellPoints& points, Bits64 wanted) {
    for (int point = 0; point < cell_points; ++point)
      set(point, Rays::of(work.casters->disc().bits()), {}, Color(1));
    Bits64 shaded = 0;
    for (const ListedCaster& listed : std::span(work.listed).first(work.listed_count))
      shaded |= listed.points & wanted;
    if (shaded == 0) return;
    const OpenRays rays(work, points, shaded, 0);
    for_each_bit(shaded, [&](int point) {
      const Rays open = rays.open[point];
      Rays tinted{};
      Color tint(1);
      for (const auto& pane : std::span(work.panes).first(rays.panes)) {
        const Rays own = Rays::of(pane[point].bits) & open;
        if (own.count() == 0 || open.without(own).count() == 0) continue;
        const float both = (own & tinted).count();
        const Color sum =
            tint * (tinted.count() - both) + pane[point].color * (tint * both + own.count() - both);
        tinted = tinted | own;
        tint = sum / tinted.count();
      }
      set(point, open, tinted, tint);
    });
  }
  /// For a vector of points, and one ray of DiscBits.
  Floats of(int first, int half, int number, int channel) const {
    const auto has = [&](int set) {
      const Ints word = load_ints(words_[set][4 * half + number / 32] + first);
      return magnitude(to_floats(word & static_cast<std::int32_t>(1U << number % 32))) > 0;
    };
    return masked(has(0), select(has(1), load(tints_[channel] + first), 1)) + 0.002F;
  }

 private:
  void set(int point, Rays open, Rays tinted, Color tint) {
    const auto words = same_bits<std::array<std::int32_t, 16>>(std::array{open.stored(), tinted.stored()});
    for (int i = 0; i < 16; ++i) words_[i / 8][i % 8][point] = words[i];
    for (int c = 0; c < 3; ++c) tints_[c][point] = tint[c];
  }

  alignas(32) std::int32_t words_[2][8][cell_points];  // The open rays, and the tinted ones.
  alignas(32) float tints_[3][cell_points];
};

/// By one ray, or by a pair to the rims of a soft light's disc. Returns the wanted points for which the two
/// differ too much to stand for the rest, and leaves those as they were.
template <int count>
inline Bits64 pass_even_mist(const Occlusion& work, const CellPoints& points, Bits64 wanted, int channels,
                             Passed& out) {
  const Vec way =
      work.casters->origin().toward(work.origin + widen(glm::vec2(points.x[0], points.y[0]) + points.shift));
  const glm::vec2 aside = narrow(left_of(way) * (0.8 / std::max(length(way), 1e-30)));
  const MistRay rim{aside.x, aside.y, 0};
  MistRays<count> rays(work, &rim);

  for (int first = 0; first < points.count; first += lanes) {
    if ((wanted >> first & first_bits(lanes)) == 0) continue;
    Floats halvings[3][count];
    rays.trace(points, first, channels, halvings);
    std::uint32_t uneven = 0;
    for (int c = 0; c < channels; ++c)
      uneven |= bits(magnitude(halvings[c][0] - halvings[c][count - 1]) > 0.1F);
    if (uneven != 0) continue;
    wanted &= ~(first_bits(lanes) << first);
    Floats left = all(1);
    for (int c = 0; c < (out.colored ? 3 : 1); ++c) {
      if (c < channels) left = halved((halvings[c][0] + halvings[c][count - 1]) * 0.5F);
      store(out.channels[c] + first, load(out.channels[c] + first) * left);
    }
  }
  return wanted;
}

/// It takes the set's rays eight at a time.
inline void pass_mist_by_rays(Occlusion& work, const CellPoints& points, Bits64 wanted, MistSet set,
                              int channels, Passed& out) {
  const int pairs = set.empty() ? DiscTable::points : static_cast<int>(set.size());
  const bool weighs = pairs > 4;
  if (weighs && out.colored) channels = 3;
  RayWeights weights;
  if (weighs) weights.find(work, points, wanted);
  Floats left[cell_points / lanes][3];
  Floats totals[cell_points / lanes][3];
  for (int pair = 0; pair < pairs; pair += 4) {
    const MistRay some[] = {mist_ray(set, pair), mist_ray(set, pair + 1), mist_ray(set, pair + 2),
                            mist_ray(set, pair + 3)};
    MistRays<8> rays(work, some);
    for (int first = 0; first < points.count; first += lanes) {
      if ((wanted >> first & first_bits(lanes)) == 0) continue;
      Floats halvings[3][8];
      rays.trace(points, first, channels, halvings);
      for (int c = 0; c < channels; ++c) {
        Floats sum = pair == 0 ? all(0) : left[first / lanes][c];
        Floats total = pair == 0 ? all(0) : totals[first / lanes][c];
        for (int i = 0; i < 8; ++i) {
          const Floats weight = weighs ? weights.of(first, i % 2, some[i / 2].number, c) : all(1);
          total += weight;
          sum = multiply_add(halved(halvings[c][i]), weight, sum);
        }
        left[first / lanes][c] = sum;
        totals[first / lanes][c] = total;
      }
      for (int c = 0; c < (out.colored ? 3 : 1) && pair + 4 == pairs; ++c) {
        const int own = std::min(c, channels - 1);
        store(out.channels[c] + first,
              load(out.channels[c] + first) * (left[first / lanes][own] / totals[first / lanes][own]));
      }
    }
  }
}

/// Lists the sides of the cell's mists that the line of any of its rays may cross.
inline void list_mist_sides(Occlusion& work, const CellPoints& points) {
  Floats low[2] = {load(points.x), load(points.y)};
  Floats high[2] = {low[0], low[1]};
  for (int first = lanes; first < points.count; first += lanes) {
    const Floats own[2] = {load(points.x + first), load(points.y + first)};
    for (int axis = 0; axis < 2; ++axis) {
      low[axis] = lesser(low[axis], own[axis]);
      high[axis] = greater(high[axis], own[axis]);
    }
  }
  const Vec least{least_lane(low[0]), least_lane(low[1])};
  const Vec most{-least_lane(-high[0]), -least_lane(-high[1])};
  const Vec middle = work.origin + widen(points.shift) + (least + most) * 0.5;
  const LightOrigin& origin = work.casters->origin();
  const double pixel = work.blur + glm::dot(work.stretch, work.stretch);
  const double reach = length(most - least) * 0.501 + pixel + 1e-5 * length(middle - work.origin);
  // Bit 1 if the corner may be to the left of a ray, and bit 2 if to the right.
  const auto sides_of = [&](Vec corner) {
    const Vec way = origin.toward(corner);
    const Vec offset = corner - middle;
    const double far = std::abs(offset.x) + std::abs(offset.y);
    const double speed = std::abs(way.x) + std::abs(way.y) + 2e-12;
    const double change =
        reach * speed + origin.radius * (far + reach) + 1e-5 * far * (origin.is_sun ? speed : speed + far);
    const double left = perp_dot(way, offset);
    return (left + change > 0 ? 1 : 0) | (left <= change ? 2 : 0);
  };
  work.mist_sides.clear();
  for (const Caster* mist : work.mists) {
    const Ring ring = work.casters->ring_of(*mist);
    Vec from = ring.back();
    int before = sides_of(from);
    for (const Vec to : ring) {
      const int after = sides_of(to);
      if ((std::exchange(before, after) | after) == 3)
        work.mist_sides.push_back({narrow(from - work.origin), narrow(to - work.origin), mist});
      from = to;
    }
  }
}

/// Multiplies `out` by what the cell's mists leave.
inline void pass_mist(Occlusion& work, const CellPoints& points, Bits64 wanted, Passed& out) {
  const auto is_grey = [](const Caster* mist) { return mist->color == Color(mist->color.x); };
  const int channels = std::all_of(work.mists.begin(), work.mists.end(), is_grey) ? 1 : 3;
  if (channels == 3 && !std::exchange(out.colored, true)) {
    for (int c = 1; c < 3; ++c) std::copy_n(out.channels[0], cell_points, out.channels[c]);
  }
  const LightOrigin& origin = work.casters->origin();
  list_mist_sides(work, points);
  wanted &= first_bits(points.count);
  for (int first = 0; first < points.count && !out.colored; first += lanes)
    wanted &= ~(Bits64{bits(load(out.channels[0] + first) <= 0)} << first);
  if (origin.radius == 0) return void(pass_even_mist<1>(work, points, wanted, channels, out));
  // About how many halvings two rays' ways through it may differ by.
  double unevenness = 0;
  for (const Caster* mist : work.mists)
    unevenness = std::max(
        unevenness, origin.radius * mist->last_u * std::max({mist->color.x, mist->color.y, mist->color.z}));
  MistSet set = few_mist_rays;
  if (unevenness > 0.1 || !work.casters->disc().is_whole()) set = many_mist_rays;
  // From a sun overhead the rays fan out all round, and tall mist stops each wholly or not at all.
  const bool is_overhead = origin.is_sun && length(origin.centre) < 4 * origin.radius;
  if (is_overhead) set = unevenness > 2 ? MistSet() : many_mist_rays;
  if (set.data() == few_mist_rays) wanted = pass_even_mist<2>(work, points, wanted, channels, out);
  if (wanted != 0) pass_mist_by_rays(work, points, wanted, set, channels, out);
}
