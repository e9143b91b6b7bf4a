// A scene's own art, decoded.
#pragma once

#include <string>
#include <vector>

#include "app/paint/drawing.hpp"
#include "sightline/art.hpp"

namespace sightline::app {

class DecodedArt {
 public:
  /// A picture that cannot be read is left out, with a warning.
  DecodedArt(const Art& art, std::vector<std::string>& warnings);

  /// Whether every picture could be read.
  bool complete() const { return complete_; }
  /// Empty if it could not be read.
  const Bitmap& picture(std::size_t index) const { return pictures_[index].color; }
  /// `art` is the one that was decoded.
  void draw(const Art& art, const Rect& area, Drawing& drawing) const;

 private:
  std::vector<Swatch> pictures_;
  bool complete_ = true;
};

}  // namespace sightline::app
