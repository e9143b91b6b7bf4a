// Cuts loose walls into a list of spans, visiting their tree near to far and skipping what is hidden.
#pragma once

#include <cstddef>
#include <vector>

#include "visibility/view.hpp"

namespace sightline::detail {

/// A sequence with a movable gap in it. The tree hands over neighbouring walls together, so the gap seldom
/// moves far, however many spans there are.
template <class Item>
class GapList {
 public:
  std::size_t size() const { return items_.size() - gap_size_; }
  const Item& operator[](std::size_t i) const { return items_[i < gap_ ? i : i + gap_size_]; }

  void clear() {
    gap_ = 0;
    gap_size_ = items_.size();
  }

  /// Replaces the items from `first` up to `last` with `count` places, which the caller must fill.
  Item* replace(std::size_t first, std::size_t last, std::size_t count) {
    if (gap_size_ < count) {
      const std::size_t more = items_.size() + count;
      items_.insert(items_.begin() + static_cast<std::ptrdiff_t>(gap_), more, Item{});
      gap_size_ += more;
    }
    Item* const items = items_.data();
    if (gap_ < first) std::copy(items + gap_ + gap_size_, items + first + gap_size_, items + gap_);
    if (gap_ > last) std::copy_backward(items + last, items + gap_, items + gap_ + gap_size_);
    gap_ = first + count;
    gap_size_ += last - first - count;
    return items + first;
  }

 private:
  std::vector<Item> items_;
  std::size_t gap_ = 0;
  std::size_t gap_size_ = 0;
};

/// An Envelope's memory, kept between queries.
struct EnvelopeScratch {
  /// What a span shows.
  struct Blocker {
    Piece piece;
    double far_square;  ///< Anything further away than this is behind it.
    Face face;
  };

  struct Entry {
    Span span;  ///< Its `face` is an index into `blockers`.
    double key;
  };

  GapList<Entry> entries;
  Buffer<Blocker> blockers;
  Buffer<Entry> rewritten;
};

/// Brings in every wall that the mesh walk has not seen to: all of them, if the view uses no mesh.
void cut_loose_walls(const Viewpoint& view, const Range& range, Buffer<Span>& spans, Crossings& crossings,
                     EnvelopeScratch& scratch, Work& work);

}  // namespace sightline::detail
