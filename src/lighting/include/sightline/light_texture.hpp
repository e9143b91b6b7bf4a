// A picture that a light shines through.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <vector>

#include "sightline/result.hpp"

namespace sightline {

/// Pixels that never change. Copies share them, and are equal; textures made apart are not.
class LightTexture {
 public:
  /// No texture: the light is left as it is.
  LightTexture() = default;

  /// `pixels` is rows from the top with no padding: red, green, blue and alpha, a byte each. `size` is 1 to
  /// 4,096 each way. A pixel lets through its colour times its alpha.
  static Result<LightTexture> create(glm::ivec2 size, std::span<const std::uint8_t> pixels);

  explicit operator bool() const { return pixels_ != nullptr; }
  glm::ivec2 size() const { return size_; }
  /// As given to `create`, but with each colour multiplied by its alpha.
  std::span<const std::uint8_t> pixels() const;

  friend bool operator==(const LightTexture&, const LightTexture&) = default;

 private:
  std::shared_ptr<const std::vector<std::uint8_t>> pixels_;
  glm::ivec2 size_{0, 0};
};

}  // namespace sightline
