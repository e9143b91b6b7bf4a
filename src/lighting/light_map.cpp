#include "sightline/light_map.hpp"

#include <bit>

#include "lighting/rasterizer.hpp"
#include "lighting/validate.hpp"

namespace sightline {

static_assert(std::endian::native == std::endian::little, "Pixels are written as 32-bit words.");

struct detail::lighting::LightMapData {
  explicit LightMapData(ParallelFor parallel_for) : rasterizer(std::move(parallel_for)) {}

  Rasterizer rasterizer;
  glm::ivec2 size{0, 0};
  std::vector<std::uint32_t> pixels;
};

LightMap::LightMap(ParallelFor parallel_for)
    : data_(std::make_unique<detail::lighting::LightMapData>(std::move(parallel_for))) {}
LightMap::LightMap(LightMap&& other) noexcept = default;
LightMap& LightMap::operator=(LightMap&& other) noexcept = default;
LightMap::~LightMap() = default;

Result<void> LightMap::draw(const World& world, const Frame& frame, glm::ivec2 size) {
  if (auto checked = detail::lighting::validate_frame(frame); !checked) return checked;
  const auto view = detail::lighting::make_view(frame, size, {1, 1}, true);
  if (!view) return view.error();
  if (!data_) *this = LightMap();
  data_->size = size;
  data_->pixels.resize(static_cast<std::size_t>(size.x) * size.y);
  if (data_->pixels.empty()) return {};
  data_->rasterizer.draw(world, frame, view.value(),
                         {.pixels = data_->pixels.data(), .stride = static_cast<std::size_t>(size.x)});
  return {};
}

glm::ivec2 LightMap::size() const { return data_ ? data_->size : glm::ivec2(0); }

std::span<const std::uint8_t> LightMap::pixels() const {
  if (!data_) return {};
  return {reinterpret_cast<const std::uint8_t*>(data_->pixels.data()), data_->pixels.size() * 4};
}

FrameStats LightMap::stats() const { return data_ ? data_->rasterizer.stats() : FrameStats(); }

}  // namespace sightline
