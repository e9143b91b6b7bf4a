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
    return draw(own_field, new_size, unclamped, MapKind::light);
  }

  /// Null if the picture has no pixels.
  Result<const PreparedFrame*> prepare(LightField& field, glm::ivec2 new_size, MapKind kind) {
    if (kind > MapKind::direction)
      return Error{ErrorCode::bad_argument, "kind must be one of MapKind's values"};
    const auto source = source_of(field);
    if (!source) return source.error();
    auto layout = lay_out(*source.value().frame, new_size, {1, 1});
    if (!layout) return layout.error();
    layout.value().wanted = {kind != MapKind::air, kind == MapKind::air, kind == MapKind::direction};
    return new_size.x > 0 && new_size.y > 0 ? preparer.prepare(field, layout.value())
                                            : Result<const PreparedFrame*>(nullptr);
  }

  /// Fills one of `pixels` and `floats`, and empties the other.
  Result<void> draw(LightField& field, glm::ivec2 new_size, bool unclamped, MapKind kind) {
    const auto prepared = prepare(field, new_size, kind);
    if (!prepared) return prepared.error();
    size = new_size;
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    pixels.resize(unclamped ? 0 : count);
    floats.resize(unclamped ? count * 4 : 0);
    if (count == 0) return {};
    rasterizer.draw(*prepared.value(), {.pixels = pixels.data(),
                                        .stride = static_cast<std::size_t>(size.x),
                                        .floats = unclamped ? floats.data() : nullptr,
                                        .tones = !unclamped && kind == MapKind::light});
    return {};
  }

  /// `values` is how many `out` has room for.
  Result<void> draw_into(LightField& field, glm::ivec2 new_size, std::size_t values, Output out,
                         MapKind kind) {
    if (values != std::uint64_t{4} * std::max(new_size.x, 0) * std::max(new_size.y, 0))
      return Error{ErrorCode::bad_argument, "out must have four values for each pixel of size"};
    if (reinterpret_cast<std::uintptr_t>(out.pixels) % 4 != 0 ||
        reinterpret_cast<std::uintptr_t>(out.floats) % 4 != 0)
      return Error{ErrorCode::bad_argument, "out must start at a multiple of four bytes"};
    const auto prepared = prepare(field, new_size, kind);
    if (!prepared) return prepared.error();
    out.stride = new_size.x;
    out.tones = out.floats == nullptr && kind == MapKind::light;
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

Result<void> LightMap::draw(LightField& field, glm::ivec2 size, MapKind kind) {
  return LightMapData::of(data_).draw(field, size, false, kind);
}
Result<void> LightMap::draw_unclamped(LightField& field, glm::ivec2 size, MapKind kind) {
  return LightMapData::of(data_).draw(field, size, true, kind);
}
Result<void> LightMap::draw(LightField& field, glm::ivec2 size, std::span<std::uint8_t> out, MapKind kind) {
  return LightMapData::of(data_).draw_into(field, size, out.size(),
                                           {.pixels = reinterpret_cast<std::uint32_t*>(out.data())}, kind);
}
Result<void> LightMap::draw_unclamped(LightField& field, glm::ivec2 size, std::span<float> out,
                                      MapKind kind) {
  return LightMapData::of(data_).draw_into(field, size, out.size(), {.floats = out.data()}, kind);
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
