// A frame's Tables in one texture, for shaders/tables.glsl. Only those that have changed are uploaded.
#pragma once

#include "gl/objects.hpp"

namespace sightline::detail::lighting {

/// New tables go after the last. When the texture is full, it starts again with those in use.
class GlTables : GlObject {
 public:
  using GlObject::GlObject;

  /// Every frame must come from the same FramePreparer.
  Result<void> upload(const PreparedFrame& frame);

  const GlTexture* texture() const { return &texture_; }
  /// The number of a table's first texel, or -1 for null.
  int place_of(const Table* table) const { return table != nullptr ? held_[table->id].place : -1; }

 private:
  struct Held {
    std::uint64_t version = 0;
    int place = 0;
  };

  GlTexture texture_{gl_, GlTexture::words};
  std::size_t rows_ = 0;
  std::size_t rows_used_ = 0;
  std::vector<Held> held_;  // By id.
  std::vector<const Table*> wanted_;
  std::vector<Texel> fresh_;
};

}  // namespace sightline::detail::lighting
