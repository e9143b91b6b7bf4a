// Shapes laid out for a shader: a list of texels of four 32-bit words. shaders/tables.glsl reads it.
//
// A table has *items* of one or more texels, and *grids* whose cells each list the items that matter there.
// Every place in a table counts from its own start, so a back end may put it anywhere.
#pragma once

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

using Texel = std::array<std::uint32_t, 4>;

inline std::uint32_t word_of(double value) { return std::bit_cast<std::uint32_t>(static_cast<float>(value)); }
inline Texel texel_of(double x, double y, double z, double w) {
  return {word_of(x), word_of(y), word_of(z), word_of(w)};
}

struct Table {
  std::vector<Texel> texels;
  std::uint64_t version = 0;  ///< It rises whenever the texels change, so a back end need upload only then.
  std::size_t id = 0;         ///< A small number that no other table of its FramePreparer has.

  std::uint32_t size() const { return static_cast<std::uint32_t>(texels.size()); }
  std::uint32_t word(std::size_t number) const { return texels[number / 4][number % 4]; }
};

/// Makes a grid. That is a word for each cell, and then the lists. A cell's word is `empty`, `dark`, or the
/// number of the word that its list starts at. Each word of a list is twice the number of an item's first
/// texel, plus 1 if the list goes on.
class GridWriter {
 public:
  static constexpr std::uint32_t empty = 0;
  static constexpr std::uint32_t dark = 1;

  void start(std::size_t cells) {
    counts_.assign(cells, 0);
    entries_.clear();
  }
  /// A cell lists its items in the order in which they are added.
  void add(std::uint32_t cell, std::uint32_t item) {
    ++counts_[cell];
    entries_.push_back({cell, item});
  }
  /// For a cell with no items.
  void darken(std::uint32_t cell) { counts_[cell] = flag; }

  /// Appends the grid, and returns the number of its first word.
  std::uint32_t write(std::vector<Texel>& out) {
    const auto first = static_cast<std::uint32_t>(4 * out.size());
    out.resize(out.size() + (counts_.size() + entries_.size() + 3) / 4);
    const auto word = [texels = out.data()](std::size_t number) -> std::uint32_t& {
      return texels[number / 4][number % 4];
    };
    auto next = static_cast<std::uint32_t>(first + counts_.size());
    for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
      const std::uint32_t count = counts_[cell] & ~flag;
      word(first + cell) = count > 0 ? next : counts_[cell] / flag;
      counts_[cell] = next += count;
    }
    // Each count is now where its list ends. Lists fill from there, and are flagged once they have an item.
    for (std::size_t i = entries_.size(); i-- > 0;) {
      std::uint32_t& end = counts_[entries_[i].cell];
      word((end & ~flag) - 1) = 2 * entries_[i].item + end / flag;
      end = (end - 1) | flag;
    }
    return first;
  }

 private:
  static constexpr std::uint32_t flag = 1U << 31;  // In a count.

  struct Entry {
    std::uint32_t cell;
    std::uint32_t item;
  };
  std::vector<std::uint32_t> counts_;
  std::vector<Entry> entries_;
};

}  // namespace sightline::detail::lighting
