#include "visibility/outline/plain_steps.hpp"

#include <algorithm>

#include "geometry/simd.hpp"
#include "geometry/solver.hpp"

namespace sightline::detail {

namespace {

/// In lengths of the ray. A hit that is nearer may be the corner itself.
constexpr double well_behind = 1 + 0x1p-30;

/// Chooses by masks, since no branch could predict which wall the ray lands on.
bool solve_one(const Span* after, Vec eye, glm::vec2* vertices) {
  const Span* const before = after - 1;
  const Vec ray = after->ray.direction;
  const bool lands_after = bits_of(narrow(eye + ray)) == bits_of(before->ends.to);
  const std::uint64_t after_mask = 0 - static_cast<std::uint64_t>(lands_after);
  const Piece wall = before[static_cast<int>(lands_after)].piece(eye);
  const std::uint64_t corner =
      (bits_of(before->ends.to) & after_mask) | (bits_of(after->ends.from) & ~after_mask);
  if (after->ray.crossing != none || widen(std::bit_cast<glm::vec2>(corner)) - eye != ray) return false;
  if (!(wall.a.x * ray.y > wall.a.y * ray.x) || !(ray.x * wall.b.y > ray.y * wall.b.x)) return false;

  const double along = solve_along(ray, line_of(wall.a, wall.b));
  const std::uint64_t hit = bits_of(narrow(eye + clamp_between(ray * along, wall.a, wall.b)));
  const std::uint64_t swap = (corner ^ hit) & after_mask;
  vertices[0] = std::bit_cast<glm::vec2>(hit ^ swap);
  vertices[1] = std::bit_cast<glm::vec2>(corner ^ swap);
  return along > well_behind;
}

#ifdef SIGHTLINE_AVX2
SIGHTLINE_BEGIN_AVX2

// Four steps at once.

/// Four doubles, the results of four comparisons, or the bits of four float points.
struct Four {
  __m256d raw;
};

SIGHTLINE_INLINE Four four_of(double value) { return {_mm256_set1_pd(value)}; }
SIGHTLINE_INLINE Four operator+(Four a, Four b) { return {_mm256_add_pd(a.raw, b.raw)}; }
SIGHTLINE_INLINE Four operator-(Four a, Four b) { return {_mm256_sub_pd(a.raw, b.raw)}; }
SIGHTLINE_INLINE Four operator*(Four a, Four b) { return {_mm256_mul_pd(a.raw, b.raw)}; }
SIGHTLINE_INLINE Four operator/(Four a, Four b) { return {_mm256_div_pd(a.raw, b.raw)}; }
SIGHTLINE_INLINE Four operator&(Four a, Four b) { return {_mm256_and_pd(a.raw, b.raw)}; }
SIGHTLINE_INLINE Four operator==(Four a, Four b) { return {_mm256_cmp_pd(a.raw, b.raw, _CMP_EQ_OQ)}; }
SIGHTLINE_INLINE Four operator>(Four a, Four b) { return {_mm256_cmp_pd(a.raw, b.raw, _CMP_GT_OQ)}; }
SIGHTLINE_INLINE Four operator>=(Four a, Four b) { return {_mm256_cmp_pd(a.raw, b.raw, _CMP_GE_OQ)}; }
SIGHTLINE_INLINE Four magnitude(Four a) { return {_mm256_andnot_pd(_mm256_set1_pd(-0.0), a.raw)}; }
SIGHTLINE_INLINE Four select(Four mask, Four if_true, Four if_false) {
  return {_mm256_blendv_pd(if_false.raw, if_true.raw, mask.raw)};
}
SIGHTLINE_INLINE Four same_bits(Four a, Four b) {
  return {_mm256_castsi256_pd(_mm256_cmpeq_epi64(_mm256_castpd_si256(a.raw), _mm256_castpd_si256(b.raw)))};
}

struct Vecs {
  Four x;
  Four y;
};

inline Vecs from_eye(Four points, Vec eye) {
  const __m256 apart =
      _mm256_permutevar8x32_ps(_mm256_castpd_ps(points.raw), _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
  return {Four{_mm256_cvtps_pd(_mm256_castps256_ps128(apart))} - four_of(eye.x),
          Four{_mm256_cvtps_pd(_mm256_extractf128_ps(apart, 1))} - four_of(eye.y)};
}

inline Four to_points(const Vecs& offsets, Vec eye) {
  const __m128 x = _mm256_cvtpd_ps((offsets.x + four_of(eye.x)).raw);
  const __m128 y = _mm256_cvtpd_ps((offsets.y + four_of(eye.y)).raw);
  return {_mm256_castps_pd(_mm256_setr_m128(_mm_unpacklo_ps(x, y), _mm_unpackhi_ps(x, y)))};
}

/// The first and the second eight bytes at each of four places.
inline Vecs load_pairs(const void* a, const void* b, const void* c, const void* d) {
  const __m256d even = _mm256_loadu2_m128d(static_cast<const double*>(c), static_cast<const double*>(a));
  const __m256d odd = _mm256_loadu2_m128d(static_cast<const double*>(d), static_cast<const double*>(b));
  return {{_mm256_unpacklo_pd(even, odd)}, {_mm256_unpackhi_pd(even, odd)}};
}

/// `cross`, from its two products. Clears the lanes of `good` that would need compensation.
inline Four cross_of(Four plus, Four minus, Four& good) {
  const Four rounded = plus - minus;
  good = good & (magnitude(rounded) >= magnitude(plus) * four_of(0x1p-12));
  return rounded;
}

inline Four clamped(Four value, Four a, Four b) {
  return {_mm256_min_pd(_mm256_max_pd(b.raw, a.raw), _mm256_max_pd(_mm256_min_pd(b.raw, a.raw), value.raw))};
}

/// `solve_one`, rounding for rounding. Returns a bit for each step that it has solved.
inline int solve_four(const Span* spans, const Step* steps, Vec eye, glm::vec2* vertices) {
  const Span* const p = spans + steps[0].span;
  const Span* const q = spans + steps[1].span;
  const Span* const r = spans + steps[2].span;
  const Span* const s = spans + steps[3].span;
  if ((p->ray.crossing & q->ray.crossing & r->ray.crossing & s->ray.crossing) != none) return 0;
  const Vecs ray = load_pairs(&p->ray.direction, &q->ray.direction, &r->ray.direction, &s->ray.direction);
  const auto [before_from, before_to] = load_pairs(&p[-1].ends, &q[-1].ends, &r[-1].ends, &s[-1].ends);
  const auto [after_from, after_to] = load_pairs(&p->ends, &q->ends, &r->ends, &s->ends);

  const Four lands_after = same_bits(to_points(ray, eye), before_to);
  const Four corner = select(lands_after, before_to, after_from);
  const Vecs passed = from_eye(corner, eye);
  const Vecs a = from_eye(select(lands_after, after_from, before_from), eye);
  const Vecs b = from_eye(select(lands_after, after_to, before_to), eye);
  Four good =
      (passed.x == ray.x) & (passed.y == ray.y) & (a.x * ray.y > a.y * ray.x) & (ray.x * b.y > ray.y * b.x);

  const Four c = cross_of(a.x * b.y, a.y * b.x, good);
  const Four along = c / cross_of((b.y - a.y) * ray.x, (b.x - a.x) * ray.y, good);
  const Four hit = to_points({clamped(ray.x * along, a.x, b.x), clamped(ray.y * along, a.y, b.y)}, eye);
  const Four ends = select(lands_after, corner, hit);
  const Four starts = select(lands_after, hit, corner);
  _mm256_storeu2_m128(&vertices[steps[2].vertex].x, &vertices[steps[0].vertex].x,
                      _mm256_castpd_ps(_mm256_unpacklo_pd(ends.raw, starts.raw)));
  _mm256_storeu2_m128(&vertices[steps[3].vertex].x, &vertices[steps[1].vertex].x,
                      _mm256_castpd_ps(_mm256_unpackhi_pd(ends.raw, starts.raw)));
  return _mm256_movemask_pd((good & (along > four_of(well_behind))).raw);
}

std::size_t solve_in_fours(const Span* spans, std::span<Step> steps, Vec eye, glm::vec2* vertices) {
  std::fill_n(steps.data() + steps.size(), step_batch, steps.back());
  std::size_t unsolved = 0;
  for (std::size_t first = 0; first < steps.size(); first += step_batch) {
    const int solved = solve_four(spans, &steps[first], eye, vertices);
    if (solved == 0b1111) [[likely]]
      continue;
    for (std::size_t i = first; i < std::min(first + step_batch, steps.size()); ++i) {
      if ((solved >> (i - first) & 1) == 0) steps[unsolved++] = steps[i];
    }
  }
  return unsolved;
}

SIGHTLINE_END_AVX2
#endif

}  // namespace

std::size_t solve_plain_steps(const Span* spans, std::span<Step> steps, Vec eye, glm::vec2* vertices) {
#ifdef SIGHTLINE_AVX2
  if (has_avx2() && !steps.empty()) return solve_in_fours(spans, steps, eye, vertices);
#endif
  std::size_t unsolved = 0;
  for (const Step step : steps) {
    if (!solve_one(spans + step.span, eye, vertices + step.vertex)) steps[unsolved++] = step;
  }
  return unsolved;
}

}  // namespace sightline::detail
