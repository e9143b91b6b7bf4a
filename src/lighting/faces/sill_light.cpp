#include "lighting/faces/sill_light.hpp"

#define SIGHTLINE_KERNELS "lighting/faces/sill_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {
namespace {

/// Replaces `out` with the shadow's mean share in each cell of the faces that it reaches.
void read_sills(const FaceMap& map, const Light& light, const Shadow& shadow, double source_radius,
                std::span<const std::uint8_t> skipped, LightScratch& scratch, SillLight& out) {
  out.faces.clear();
  std::size_t used = 0;
  const Bounds reached = reach_of(light).grown(map.cell);
  const double reach = light.range + map.cell;
  bool is_started = false;
  for (const FaceGroup& group : map.groups) {
    if (!group.box.touches(reached)) continue;
    // These are the faces within range, but for those that turn their backs on the light and block it. Each
    // is written and some are kept, as no branch could tell which.
    grow(scratch.numbers, group.end - group.first);
    std::size_t count = 0;
    for (int number : map.faces_of(group)) {
      if (!skipped.empty() && skipped[number] != 0) continue;
      const Face& face = map.faces[number];
      const Vec offset = stored(light.position) - face.from;
      const double behind = perp_dot(face.along, offset);
      const double along = dot(face.along, offset);
      const double aside = std::max(std::max(-along, along - face.length), 0.0);
      scratch.numbers[count] = number;
      count += static_cast<int>(behind * behind + aside * aside <= reach * reach) &
               ~(static_cast<int>(behind > source_radius + map.touch / 1024) &
                 static_cast<int>(face.stops(light)));
    }
    if (count == 0) continue;
    if (!std::exchange(is_started, true))
      scratch.reader.start(shadow, cropped(map.area, reached).grown(map.cell));
    for (std::size_t number : std::span(scratch.numbers).first(count)) {
      const Face& face = map.faces[number];
      grow(out.values, used + face.cells + most_lanes);
      if (!scratch.reader.read_line(face, left_of(face.along) * -map.hair, &out.values[used])) continue;
      out.faces.push_back(static_cast<int>(number));
      used += face.cells;
    }
  }
}

}  // namespace

void see_sills(const FaceMap& map, const Light& lamp, const Shadow& shadow, float range_softness,
               std::span<const std::uint8_t> skipped, LightScratch& scratch, SillLight& out) {
  read_sills(map, lamp, shadow, 0, skipped, scratch, out);
  SIGHTLINE_FASTEST(fade_sills)(map, lamp, false, range_softness, out);
}

void light_sills(const DirectLight& direct, std::size_t light, const FaceMap& map, std::size_t group,
                 LightScratch& scratch, SillLight& out) {
  const LightOrigin& origin = direct.origin(light);
  out.coloured = !direct.is_plain(light);
  if (origin.is_sun) {
    out.faces.clear();
    for (int number : map.faces_of(map.groups[group])) {
      const Face& face = map.faces[number];
      if (perp_dot(face.along, origin.centre) <= origin.radius + 1e-3 || !face.stops(direct.sun(light)))
        out.faces.push_back(number);
    }
  } else {
    read_sills(map, direct.lamp(light), direct.shadow(light), origin.radius, {}, scratch, out);
    if (!out.coloured)
      return SIGHTLINE_FASTEST(fade_sills)(map, direct.lamp(light), origin.radius > 0, 0, out);
  }
  scratch.spots.clear();
  for (int number : out.faces) {
    const Face& face = map.faces[number];
    for (int i = 0; i < face.cells; ++i)
      scratch.spots.push_back({map.on_sill(face, face.cell_middle(i)), map.floor});
  }
  scratch.colors.resize(scratch.spots.size());
  const float* const shares = origin.is_sun ? nullptr : out.values.data();
  direct.shine(light, scratch.spots, 0, scratch.colors, scratch, shares, 0x1p19 * map.hair);
  grow(out.values, 3 * scratch.colors.size());
  std::copy_n(reinterpret_cast<float*>(scratch.colors.data()), 3 * scratch.colors.size(), out.values.data());
}

}  // namespace sightline::detail::lighting
