#include "visibility/spans/mesh_wave.hpp"

#include <utility>

#include "visibility/spans/lanes.hpp"

namespace sightline::detail {

#ifdef SIGHTLINE_AVX2

namespace wave {

namespace {

// Beams wait in a queue whose slots are never used twice, so a slot also names the ray through the apex that
// was met there. Each side of a beam is one word. From the top it holds its ray's angle key, with 2^32 to the
// turn; if there is a range, whether the beam's edge ends out of range on that side; and the ray's slot.
constexpr Word most_slots = 1 << 12;
constexpr Word slot_bits = most_slots - 1;

/// The scratch memory is so many columns of one length.
constexpr std::size_t columns = 8;
/// A step may write this far past the last slot in use.
constexpr std::size_t spare = 3 * lanes;

/// A world with no more walls than this stays in the cache, and looking ahead in it is wasted.
constexpr std::size_t cached_walls = 8192;

SIGHTLINE_BEGIN_AVX2

template <bool Limited>
class Wave {
 public:
  Wave(const Viewpoint& viewpoint, const Range& range, std::span<const Beam> beams, std::span<Word> words)
      : viewpoint_(viewpoint),
        range_(range),
        mesh_(viewpoint.world.walls.mesh()),
        beams_(beams),
        stride_(words.size() / columns),
        queue_(words.data()),
        stopped_(queue_ + 3 * stride_),
        ends_(queue_ + 6 * stride_) {}

  bool run(Buffer<Span>& out) {
    if (2 * beams_.size() + spare > stride_) return false;
    start();
    do {
      if (!advance() || !settle()) return false;
    } while (head_ != tail_);
    write_spans(out);
    return true;
  }

 private:
  static constexpr Word beyond_bit = Limited ? most_slots : 0;
  static constexpr Word low_bits = slot_bits | beyond_bit;
  /// A key from floats errs by under 2^8, so sides further apart than this are in the order of their exact
  /// rays.
  static constexpr Word sure_gap = 2 * (low_bits + 1);

  static Word side_of(Vec ray, Word slot) {
    return (static_cast<Word>(static_cast<std::int64_t>(angle_key(ray) * 0x1p30)) & ~low_bits) | slot;
  }

  /// The two sides' slots in one word.
  template <class Side>
  static Side slots_of(Side right, Side left) {
    return (right & slot_bits) | (left & slot_bits) << 16;
  }

  Vec ray_of(Word slot) const {
    return queue_[slot] == none ? beams_[slot].left : mesh_.apex(queue_[slot]) - viewpoint_.eye;
  }

  Word mark_if_beyond(Vec corner) const {
    return dot(corner - viewpoint_.eye, corner - viewpoint_.eye) > range_.culling_square ? beyond_bit : 0;
  }

  void enqueue(std::uint32_t edge, Word right, Word left) {
    queue_[tail_] = edge;
    queue_[stride_ + tail_] = right | mark_if_beyond(mesh_.end(edge));
    queue_[2 * stride_ + tail_++] = left | mark_if_beyond(mesh_.start(edge));
  }

  void set_end(Word slots, WallSide wall_side) {
    Word* const end = ends_ + 2 * std::size_t{slots & 0xffff};
    end[0] = slots >> 16;
    end[1] = wall_side;
  }

  void start() {
    const auto count = static_cast<Word>(beams_.size());
    head_ = tail_ = count;
    Word right = count - 1;  // +x, where the last beam ends.
    for (Word slot = 0; slot < count; ++slot) {
      const Beam& beam = beams_[slot];
      queue_[slot] = mesh_.apex(beam.entered) - viewpoint_.eye == beam.left ? beam.entered : none;
      const Word left = side_of(beam.left, slot);
      if (beam.exit == none) {
        set_end(slots_of(right, left), dark);
      } else {
        // The beam is written to both lists, to avoid a branch. Only the list that it belongs in grows.
        const Word is_walled = beam.exit >> 31;
        stopped_[stopped_count_] = beam.exit;
        stopped_[stride_ + stopped_count_] = slots_of(right, left);
        stopped_[2 * stride_ + stopped_count_] = beam.entered;
        stopped_count_ += is_walled;
        enqueue(beam.exit & (is_walled - 1), right, left);
        tail_ -= is_walled;
      }
      right = left;
    }
  }

  /// Decides the `unsure` lanes exactly. `ways` has the lanes that go right and, eight bits up, those that go
  /// left.
  SIGHTLINE_NO_INLINE Word decide(std::size_t head, Word unsure, Word ways) const {
    for (; unsure != 0; unsure &= unsure - 1) {
      const int lane = std::countr_zero(unsure);
      const std::size_t slot = head + lane;
      const Vec apex = ray_of(slot);
      ways &= ~(0x101 << lane);
      if (turns_left(ray_of(queue_[stride_ + slot] & slot_bits), apex)) ways |= 1 << lane;
      if (turns_left(apex, ray_of(queue_[2 * stride_ + slot] & slot_bits))) ways |= 0x100 << lane;
    }
    return ways;
  }

  /// `angle_key`, with 2^32 to the turn.
  static Words keys_of(__m256 x, __m256 y) {
    const __m256 size = _mm256_add_ps((Words(x) & ~sign_bit).as_floats(), (Words(y) & ~sign_bit).as_floats());
    const Words is_lower = Words(y) & sign_bit;
    const __m256 scale = (is_lower ^ std::bit_cast<Word>(-0x1p30F)).as_floats();
    return (is_lower | 0x40000000U) +
           Words(_mm256_cvttps_epi32(_mm256_div_ps(_mm256_mul_ps(x, scale), size)));
  }

  /// Whether a difference of keys is too near none, or a half turn, for its sign to be trusted.
  static Words is_close(Words difference) {
    return is_zero((difference + sure_gap) & (sign_bit - 2 * sure_gap));
  }

  /// Steps until every beam has stopped, at a wall or at an edge with both ends out of range.
  bool advance() {
    static_assert(sizeof(Mesh::Link) == 16);
    constexpr int beyond_to_sign = std::countl_zero(most_slots);
    const Words lane_numbers = counting_by(1);
    const Mesh::Link* const links = mesh_.links();
    const Lookahead look_ahead(viewpoint_.world.walls);
    const bool is_large = viewpoint_.world.walls.size() > cached_walls;
    const glm::vec2 eye = narrow(viewpoint_.eye);
    const __m256 reach_square = _mm256_set1_ps(static_cast<float>(range_.culling_square));
    const std::size_t stride = stride_;
    Word* const queue = queue_;
    Word* stopped = stopped_ + stopped_count_;
    std::size_t head = head_;
    std::size_t tail = tail_;
    store(queue + tail, 0U);  // Idle lanes load links too, so each must name one.
    while (head != tail) {
      if (tail + spare > stride) [[unlikely]]
        return false;
      const std::size_t count = std::min(tail - head, lanes);
      const Word busy = (1U << count) - 1;
      const auto [apex_x, apex_y, right_exit, left_exit] = load_columns(links, queue + head);
      for (std::size_t lane = 0; is_large && lane < lanes; ++lane) look_ahead(links[queue[head + lane]]);
      const __m256 x = _mm256_sub_ps(apex_x.as_floats(), _mm256_set1_ps(eye.x));
      const __m256 y = _mm256_sub_ps(apex_y.as_floats(), _mm256_set1_ps(eye.y));
      const Words key = keys_of(x, y);
      const Words right = load(queue + stride + head);
      const Words left = load(queue + 2 * stride + head);

      // In their signs: whether some of the beam passes on that side of the apex.
      Words goes_right = right - key;
      Words goes_left = key - left;
      if (const Word unsure = signs(is_close(goes_right) | is_close(goes_left)) & busy; unsure != 0)
          [[unlikely]] {
        const Word ways = decide(head, unsure, signs(goes_right) | signs(goes_left) << 8);
        goes_right = Words(ways) << (31U - lane_numbers);
        goes_left = Words(ways) << (23U - lane_numbers);
      }
      const __m256 square = _mm256_add_ps(_mm256_mul_ps(x, x), _mm256_mul_ps(y, y));
      const Words beyond = Words(_mm256_cmp_ps(square, reach_square, _CMP_GT_OQ)) & beyond_bit;
      const Words apex = (key & ~low_bits) | (lane_numbers + static_cast<Word>(head));
      const Words inner_left = (by_sign(goes_left, apex, left) & ~beyond_bit) | beyond;
      const Words inner_right = (by_sign(goes_right, apex, right) & ~beyond_bit) | beyond;
      const Word right_stops = signs(right_exit | (right & beyond) << beyond_to_sign);
      const Word left_stops = signs(left_exit | (left & beyond) << beyond_to_sign);
      const Words entered = load(queue + head);
      head += count;

      // The next step waits for the exits, so they are stored first.
      const Word right_on = signs(goes_right) & (busy & ~right_stops);
      const Word left_on = signs(goes_left) & (busy & ~left_stops);
      Word* const rights = queue + tail;
      Word* const lefts = rights + std::popcount(right_on);
      tail = lefts + std::popcount(left_on) - queue;
      store_some(rights, by_sign(right_exit, 0U, right_exit), right_on);
      store_some(lefts, by_sign(left_exit, 0U, left_exit), left_on);
      store_some(rights + stride, right, right_on);
      store_some(lefts + stride, inner_right, left_on);
      store_some(rights + 2 * stride, inner_left, right_on);
      store_some(lefts + 2 * stride, left, left_on);

      const Word right_off = signs(goes_right) & busy & right_stops;
      const Word left_off = signs(goes_left) & busy & left_stops;
      stopped = stop(stopped, stride, right_off, right_exit, slots_of(right, inner_left), entered);
      stopped = stop(stopped, stride, left_off, left_exit, slots_of(inner_right, left), entered);
    }
    head_ = tail_ = tail;
    stopped_count_ = stopped - stopped_;
    return true;
  }

  static Word* stop(Word* at, std::size_t stride, Word set, Words exit, Words slots, Words entered) {
    store_some(at, exit, set);
    store_some(at + stride, slots, set);
    store_some(at + 2 * stride, entered, set);
    return at + std::popcount(set);
  }

  /// Ends each stopped beam, or sends it on: through a wall that does not count, or an edge that is in range.
  bool settle() {
    const BeamFilter filter(viewpoint_);
    const Word takes_care = filter.stops_all() ? 0 : 1;
    const std::size_t count = std::exchange(stopped_count_, 0);
    Word* const exits = stopped_;
    Word* const slots = stopped_ + stride_;
    Word* const entered = stopped_ + 2 * stride_;
    std::size_t doubtful = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Word is_open = Limited ? ~exits[i] >> 31 : 0;
      set_end(slots[i], (Mesh::wall_side(exits[i]) & (is_open - 1)) | (open & (0 - is_open)));
      if (Limited) {
        exits[doubtful] = exits[i];
        slots[doubtful] = slots[i];
        entered[doubtful] = entered[i];
        doubtful += is_open | takes_care;
      }
    }
    if (!Limited) doubtful = count * takes_care;
    for (std::size_t i = 0; i < doubtful; ++i) {
      std::uint32_t edge = exits[i];
      if ((edge & Mesh::walled) != 0) {
        if (filter.stops(Mesh::wall_side(edge))) continue;
        edge = mesh_.pass_wall(entered[i], edge);
      } else if (range_.excludes(mesh_.start(edge) - viewpoint_.eye, mesh_.end(edge) - viewpoint_.eye)) {
        continue;
      }
      if (tail_ + spare > stride_) return false;
      const Word right = slots[i] & 0xffff;
      const Word left = slots[i] >> 16;
      enqueue(edge, side_of(ray_of(right), right), side_of(ray_of(left), left));
    }
    return true;
  }

  /// Follows the finished beams round from +x.
  void write_spans(Buffer<Span>& out) const {
    out.resize(tail_);
    const Mesh::Link* const links = mesh_.links();
    const WallRecord* const walls = viewpoint_.world.walls.data();
    const __m128d eye = _mm_setr_pd(viewpoint_.eye.x, viewpoint_.eye.y);
    const Word* const ends = ends_;
    const Word* const queue = queue_;
    const std::size_t first = beams_.size() - 1;
    Span* span = out.begin();
    WallSide wall_side = ends[2 * first + 1];
    span->ray = {plus_x};
    span++->show(wall_side, walls);
    for (std::size_t slot = ends[2 * first]; slot != first; slot = ends[2 * slot]) {
      if (ends[2 * slot + 1] == wall_side) [[unlikely]]
        continue;
      wall_side = ends[2 * slot + 1];
      if (queue[slot] == none) [[unlikely]] {
        span->ray.direction = beams_[slot].left;
      } else {
        _mm_storeu_pd(&span->ray.direction.x,
                      _mm_sub_pd(_mm_cvtps_pd(_mm_loadu_ps(&links[queue[slot]].apex.x)), eye));
      }
      span->ray.crossing = none;
      span++->show(wall_side, walls);
    }
    out.resize(span - out.begin());
  }

  const Viewpoint& viewpoint_;
  const Range& range_;
  const Mesh& mesh_;
  std::span<const Beam> beams_;
  std::size_t stride_;
  /// The beams that are under way, as three arrays of `stride_` words each, indexed by slot: the edge by
  /// which the beam enters a triangle, the beam's right side, and its left side. The first `beams_.size()`
  /// slots hold no beam. They give the starting rays slot numbers too: each holds the edge whose apex lies on
  /// that ray, or `none` if the ray goes through no corner and must be read from `beams_`.
  Word* queue_;
  /// The beams that wait for `settle`, as three arrays likewise: the exit at which the beam stopped, the
  /// slots of its two sides, and the edge by which it entered its last triangle.
  Word* stopped_;
  /// The finished beams, as a list linked round the eye. Each has two words, indexed by the slot of its right
  /// side: the slot of its left side, which is the next beam's right, and the wall side that it shows.
  Word* ends_;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
  std::size_t stopped_count_ = 0;
};

/// False if the slots run out.
bool run_wave(const Viewpoint& viewpoint, const Range& range, std::span<const Beam> beams,
              std::span<Word> words, Buffer<Span>& out) {
  return range.is_limited() ? Wave<true>(viewpoint, range, beams, words).run(out)
                            : Wave<false>(viewpoint, range, beams, words).run(out);
}

SIGHTLINE_END_AVX2

}  // namespace

}  // namespace wave

bool MeshWave::run(const Viewpoint& viewpoint, const Range& range, std::span<const Beam> beams,
                   Buffer<Span>& out) {
  if (!has_avx2()) return false;
  // No column's length is a power of two, which would make them all compete in the cache.
  constexpr std::size_t most_words = wave::columns * (wave::most_slots - wave::spare);
  while (!wave::run_wave(viewpoint, range, beams, words_, out)) {
    if (words_.size() == most_words) return false;
    words_.resize(std::min(2 * words_.size() + wave::columns * 168, most_words));
  }
  return true;
}

#else

bool MeshWave::run(const Viewpoint& /*viewpoint*/, const Range& /*range*/, std::span<const Beam> /*beams*/,
                   Buffer<Span>& /*out*/) {
  return false;
}

#endif

}  // namespace sightline::detail
