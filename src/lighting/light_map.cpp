#include "sightline/light_map.hpp"

#include "lighting/frame/back_end.hpp"

namespace sightline {

static_assert(std::endian::native == std::endian::little, "Pixels are written as 32-bit words.");

struct detail::lighting::LightMapData {
  explicit LightMapData(const ParallelFor& parallel_for) : preparer(ShadowForm::edges, parallel_for) {}

  static LightMapData& of(std::unique_ptr<LightMapData>& data) {
    return *(data ? data : data = std::make_unique<LightMapData>(ParallelFor()));
  }

  Result<void> draw(const World& world, const Frame& frame, glm::ivec2 new_size, bool unclamped) {
    if (auto updated = own_field.update(world, frame); !updated) return updated;
    return draw(own_field, new_size, unclamped);
  }

  /// Null if the picture has no pixels.
  Result<const PreparedFrame*> prepare(LightField& field, glm::ivec2 new_size) {
    const auto source = source_of(field);
    if (!source) return source.error();
    const auto layout = lay_out(*source.value().frame, new_size, {1, 1});
    if (!layout) return layout.error();
    return new_size.x > 0 && new_size.y > 0 ? preparer.prepare(field, layout.value())
                                            : Result<const PreparedFrame*>(nullptr);
  }

  /// Fills one of `pixels` and `floats`, and empties the other.
  Result<void> draw(LightField& field, glm::ivec2 new_size, bool unclamped) {
    const auto prepared = prepare(field, new_size);
    if (!prepared) return prepared.error();
    size = new_size;
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    pixels.resize(unclamped ? 0 : count);
    floats.resize(unclamped ? count * 4 : 0);
    if (count == 0) return {};
    rasterizer.draw(*prepared.value(), {.pixels = pixels.data(),
                                        .stride = static_cast<std::size_t>(size.x),
                                        .floats = unclamped ? floats.data() : nullptr});
    return {};
  }

  /// `values` is how many `out` has room for.
  Result<void> draw_into(LightField& field, glm::ivec2 new_size, std::size_t values, Output out) {
    if (values != std::uint64_t{4} * std::max(new_size.x, 0) * std::max(new_size.y, 0))
      return Error{ErrorCode::bad_argument, "out must have four values for each pixel of size"};
    if (reinterpret_cast<std::uintptr_t>(out.pixels) % 4 != 0 ||
        reinterpret_cast<std::uintptr_t>(out.floats) % 4 != 0)
      return Error{ErrorCode::bad_argument, "out must start at a multiple of four bytes"};
    const auto prepared = prepare(field, new_size);
    if (!prepared) return prepared.error();
    out.stride = new_size.x;
    if (values > 0) rasterizer.draw(*prepared.value(), out);
    return {};
  }

  LightField own_field;
  FramePreparer preparer;
  Rasterizer rasterizer;
  glm::ivec2 size{0, 0};
  std::vector<std::uint32_t> pixels;
  std::vector<float> floats;
};

using detail::lighting::LightMapData;

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is public
LightMap::LightMap(ParallelFor parallel_for) : data_(std::make_unique<LightMapData>(parallel_for)) {}
LightMap::LightMap(LightMap&& other) noexcept = default;
LightMap& LightMap::operator=(LightMap&& other) noexcept = default;
LightMap::~LightMap() = default;

Result<void> LightMap::draw(LightField& field, glm::ivec2 size) {
  return LightMapData::of(data_).draw(field, size, false);
}
Result<void> LightMap::draw_unclamped(LightField& field, glm::ivec2 size) {
  return LightMapData::of(data_).draw(field, size, true);
}
Result<void> LightMap::draw(LightField& field, glm::ivec2 size, std::span<std::uint8_t> out) {
  return LightMapData::of(data_).draw_into(field, size, out.size(),
                                           {.pixels = reinterpret_cast<std::uint32_t*>(out.data())});
}
Result<void> LightMap::draw_unclamped(LightField& field, glm::ivec2 size, std::span<float> out) {
  return LightMapData::of(data_).draw_into(field, size, out.size(), {.floats = out.data()});
}
Result<void> LightMap::draw(const World& world, const Frame& frame, glm::ivec2 size) {
  return LightMapData::of(data_).draw(world, frame, size, false);
}
Result<void> LightMap::draw_unclamped(const World& world, const Frame& frame, glm::ivec2 size) {
  return LightMapData::of(data_).draw(world, frame, size, true);
}

glm::ivec2 LightMap::size() const { return data_ ? data_->size : glm::ivec2(0); }

std::span<const std::uint8_t> LightMap::pixels() const {
  if (!data_) return {};
  return {reinterpret_cast<const std::uint8_t*>(data_->pixels.data()), data_->pixels.size() * 4};
}

std::span<const float> LightMap::unclamped() const {
  if (!data_) return {};
  return data_->floats;
}

FrameStats LightMap::stats() const { return data_ ? data_->preparer.stats() : FrameStats(); }

}  // namespace sightline
