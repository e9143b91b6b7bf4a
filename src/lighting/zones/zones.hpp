// Zones of ambient, darkness and haze. A zone's weight at a point is its distance inside the outline over
// `fade`, from 0 to 1. On a canvas the fade is never narrower than a pixel, which smooths the edge.
#pragma once

#include "lighting/masks/lids.hpp"
#include "lighting/math/box_grid.hpp"
#include "lighting/math/tile_image.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

/// One of the colours that a zone may replace.
enum class ZoneField : std::uint8_t { ambient, light, haze };
inline constexpr ZoneField zone_fields[] = {ZoneField::ambient, ZoneField::light, ZoneField::haze};

inline std::optional<Color> value_of(const AmbientZone& zone, ZoneField field) {
  if (field == ZoneField::ambient) return zone.has_ambient ? std::optional(zone.ambient) : std::nullopt;
  return field == ZoneField::light ? zone.light : zone.haze;
}
/// Outside all zones.
inline Color value_of(const LightingSettings& settings, ZoneField field) {
  return field == ZoneField::ambient ? settings.ambient
         : field == ZoneField::light ? Color(1)
                                     : settings.haze;
}
inline bool has_heights(const AmbientZone& zone) { return zone.bottom > 0 || zone.top < unlimited_height; }
inline bool holds_at(const AmbientZone& zone, double height) {
  return zone.bottom <= height && height < zone.top;
}

/// A copy of a frame's zones, indexed by place.
class Zones {
 public:
  /// An error names the first zone that is not valid, and leaves none.
  Result<void> update(std::span<const AmbientZone> zones);

  std::span<const AmbientZone> all() const { return std::span(zones_).first(grid_.boxes.size()); }
  /// Replaces `out` with the numbers of those whose boxes touch the area, in order.
  void find(const Bounds& area, std::vector<std::size_t>& out) const;
  /// What those zones make of one of the settings' colours, at a point in space.
  Color at(std::span<const std::size_t> found, ZoneField field, const LightingSettings& settings, Vec point,
           double height) const;

  bool any_has(ZoneField field) const { return has_[static_cast<int>(field)]; }
  bool any_has_heights() const { return has_heights_; }

 private:
  std::vector<AmbientZone> zones_;  // It never shrinks, so that their points' memory is there to use again.
  BoxGrid grid_;
  std::array<bool, 3> has_{};
  bool has_heights_ = false;
};

/// Keeps its picture for as long as the zones and lids in view, the setting and the canvas stay the same.
struct ZonePainter {
  /// What the zones add to one of the settings' colours, which may be negative. Null if none that has it
  /// touches the canvas. Each pixel is at the settings' `floor`, or on the lids. Those count only for zones
  /// with heights.
  const TileImage<float>* paint(const Zones& all, ZoneField field, const LightingSettings& settings,
                                const Lids& lids, const Canvas& on);

  /// An edge near the present row of tiles.
  struct Edge {
    Vec from;  ///< In the world.
    Vec to;
    Interval columns;            ///< The pixels' columns that it may be near.
    float crossings[tile_side];  ///< Where it crosses each row of pixels, or far to the right.
  };

  // The kernel reads and writes these.
  std::vector<std::size_t> found;
  std::uint64_t key = 0;
  Canvas canvas;
  std::vector<float> covers;  ///< How much of each pixel sharp zones cover, laid out as `image.values` is.
  TileImage<float> image;
  std::vector<Edge> edges;
};

}  // namespace sightline::detail::lighting
