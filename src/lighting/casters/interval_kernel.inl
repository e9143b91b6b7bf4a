// The third step of occlusion.hpp: the union of the intervals of the disc that casters' corners hide.

/// The part of a disc that lies between its centre and a chord `offset` radii away, from -1/2 to 1/2. The
/// polynomial is within 0.002 of that. It passes 1/2 just short of the rim, so that umbras are quite dark.
inline Floats segment_area(Floats offset) {
  const Floats squared = lesser(offset * offset, all(1));
  const Floats slope = (squared * -0.0462F - 0.0876F) * squared + 0.634F;
  return clamped(offset * slope, -0.5F, 0.5F);
}

/// Some intervals across the disc, within -1 to 1, for each of a vector of points. With the starts in order,
/// and apart from them the ends, a gap runs from one end to the next start. That needs no branches.
class IntervalUnion {
 public:
  static constexpr int most = 64;

  /// An interval that starts and ends at 1 adds nothing. There must be room.
  void add(Floats start, Floats end) {
    for (int j = 0; j < count_; ++j) {
      const FloatPair old{starts_[j], ends_[j]};
      starts_[j] = lesser(start, old.low);
      ends_[j] = lesser(end, old.high);
      start = greater(start, old.low);
      end = greater(end, old.high);
    }
    starts_[count_] = start;
    ends_[count_++] = end;
  }

  /// The sum of the gaps, by `size(start, end)`. Casters that share a corner may round it differently, so a
  /// tiny sum counts as none.
  template <class Size>
  SIGHTLINE_INLINE Floats sum_gaps(const Size& size) const {
    Floats sum = all(0);
    Floats last_end = all(-1);
    for (int j = 0; j < count_; ++j) {
      sum += greater(size(last_end, starts_[j]), all(0));
      last_end = ends_[j];
    }
    sum += size(last_end, all(1));
    return masked(sum > 1e-3F, sum);
  }
  Floats open_area() const {
    return sum_gaps([&](Floats start, Floats end) { return segment_area(end) - segment_area(start); });
  }
  /// A bit for each point that has any gap.
  std::uint32_t open_points() const {
    return bits(sum_gaps([&](Floats start, Floats end) { return end - start; }) > 0);
  }

  bool is_crowded() const { return count_ >= crowd_; }
  bool has_room() const { return count_ < most; }
  /// Joins the intervals that overlap, which keeps the cost of adding one from growing with their number.
  void merge() {
    const int count = std::exchange(count_, 0);
    Floats start = starts_[0];
    for (int j = 0; j < count; ++j) {
      // What `add` writes lies before what is still to be read.
      const Floats end = ends_[j];
      const Floats next_start = j + 1 < count ? starts_[j + 1] : all(2);
      const auto has_gap = next_start > end;
      add(select(has_gap, start, 1), select(has_gap, end, 1));
      start = select(has_gap, next_start, start);
      if (bits(starts_[count_ - 1] < 1) == 0) --count_;
    }
    crowd_ = std::min(count_ + 6, most);
  }

 private:
  Floats starts_[most];
  Floats ends_[most];
  int count_ = 0;
  int crowd_ = 6;
};
