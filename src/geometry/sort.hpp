// The sort that the glm-only libraries use. Equal items may come in any order.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

namespace sightline::detail {

template <class Iterator, class Less = std::less<>>
void sort_items(Iterator first, Iterator last, Less less = {}) {
#ifdef __EMSCRIPTEN__
  // Each use of libc++'s sort would add some 6 kB to the download, so this is Shell's.
  const auto count = last - first;
  for (auto gap = count; gap > 1;) {
    gap = gap < 12 ? 1 : (gap / 9 * 4) | 1;
    for (auto i = gap; i < count; ++i) {
      auto item = std::move(first[i]);
      auto place = i;
      for (; place >= gap && less(item, first[place - gap]); place -= gap)
        first[place] = std::move(first[place - gap]);
      first[place] = std::move(item);
    }
  }
#else
  std::sort(first, last, less);
#endif
}

}  // namespace sightline::detail
