// TileImages in textures, for `tile_value` in shaders/common.glsl.
#pragma once

#include "gl/objects.hpp"

namespace sightline::detail::lighting {

/// The codes of any number of images lie end to end in one texture, and their values in another.
template <class Value>
class GlTileAtlas : GlObject {
 public:
  using GlObject::GlObject;

  void clear() {
    codes_.clear();
    values_.clear();
  }
  bool empty() const { return codes_.empty(); }

  /// Returns the place of the image's first code.
  std::size_t add(const TileImage<Value>& image) {
    const std::size_t first_code = codes_.size();
    const auto shift = static_cast<std::uint32_t>(2 * values_.size() / tile_area);
    for (std::uint32_t code : image.codes) codes_.push_back(static_cast<float>(code + shift));
    values_.insert(values_.end(), image.values.begin(),
                   image.values.begin() + image.blocks * std::size_t{tile_area});
    return first_code;
  }

  Result<void> upload() {
    const std::size_t code_rows = codes_.size() / row + 1;
    const std::size_t value_rows = values_.size() / row + 1;
    // A float holds whole numbers only as far as 2^24, which is 8,192 rows.
    const auto most = static_cast<std::size_t>(gl_.integer(GL_MAX_TEXTURE_SIZE));
    if (code_rows > std::min<std::size_t>(most, 8192) || value_rows > most) {
      return Error{ErrorCode::too_large,
                   "this frame's shadows, textures or zones are too much for an OpenGL texture"};
    }
    codes_.resize(code_rows * row);
    values_.resize(value_rows * row);
    code_texture_.upload(row, static_cast<int>(code_rows), codes_.data());
    value_texture_.upload(row, static_cast<int>(value_rows), values_.data());
    return {};
  }

  const GlTexture* codes() const { return &code_texture_; }
  const GlTexture* values() const { return &value_texture_; }

 private:
  static constexpr int row = 2048;

  std::vector<float> codes_;
  std::vector<Value> values_;
  GlTexture code_texture_{gl_, GlTexture::one_float};
  GlTexture value_texture_{gl_, sizeof(Value) == 1 ? GlTexture::one_byte : GlTexture::one_float};
};

}  // namespace sightline::detail::lighting
