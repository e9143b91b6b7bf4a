// Whether the fixed part of a world has changed somewhere, whatever bodies, glass and floating shapes did.
#pragma once

#include <algorithm>
#include <vector>

#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread. It is quickest when many questions in a row name the same moment.
class StructureWatch {
 public:
  /// As World::changed_since, but only edits that are WorldChange::structural count.
  bool changed_since(const World& world, Revision moment, const Rect& area) {
    if (moment == world.revision() || !world.changed_since(moment, area)) return false;
    if (moment != since_ || world.revision() != until_) {
      since_ = moment;
      until_ = world.revision();
      known_ = world.changes_since(moment, changes_);
      std::erase_if(changes_, [](const WorldChange& change) { return !change.structural; });
    }
    return !known_ || std::any_of(changes_.begin(), changes_.end(),
                                  [&](const WorldChange& change) { return touches(change.area, area); });
  }

 private:
  Revision since_;
  Revision until_;
  bool known_ = false;
  std::vector<WorldChange> changes_;
};

}  // namespace sightline::detail::lighting
