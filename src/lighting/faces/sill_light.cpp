#include "lighting/faces/sill_light.hpp"

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/faces/sill_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

namespace {

/// Multiplies the shares by the lamp's falloff and cone, as the kernels that fill a canvas do.
void fade_shares(const FaceMap& map, const Light& light, bool is_soft, float range_softness,
                 SillLight& shares) {
  const Vec centre = stored(light.position);
  const double range = std::max<double>(light.range, map.hair);
  const Vec ahead = heading(light.direction) * (1 / range);
  const auto in_ranges = [&](Vec offset) { return narrow({dot(ahead, offset), perp_dot(ahead, offset)}); };
  const Shading shading = shading_of(light, range / map.cell, !is_soft).softened(range_softness);
  const auto shade = SIGHTLINE_FASTEST(shade_cells);
  float* values = shares.values.data();
  for (int number : shares.faces) {
    const Face& face = map.faces[number];
    // A face may be far shorter than its one cell.
    const double middle = face.cells == 1 ? face.measured.at(0.5) : face.cell_start + face.cell_size / 2;
    shade(shading, in_ranges(map.on_sill(face, middle) - centre), in_ranges(face.along * face.cell_size),
          face.cells, values);
    values += face.cells;
  }
}

}  // namespace

void SillTracer::trace_lamp(const DirectLight& direct, std::size_t light, const FaceMap& map,
                            SillLight& out) {
  const Light& lamp = direct.lamp(light);
  const CachedShadow& shadow = direct.shadow(light);
  trace_shares(map, lamp, shadow.shadow, shadow.key.source_radius, {}, out);
  out.coloured = !direct.is_plain(light);
  if (!out.coloured) return fade_shares(map, lamp, shadow.key.soft(), 0, out);
  list_spots(map, out.faces);
  direct.shine(light, spots_, 0, colours_, scratch_, out.values);
  out.values.clear();
  for (Color colour : colours_) out.values.insert(out.values.end(), {colour.x, colour.y, colour.z});
}

void SillTracer::trace_sight(const FaceMap& map, const Light& lamp, const Shadow& shadow,
                             float range_softness, std::span<const std::uint8_t> skipped, SillLight& out) {
  trace_shares(map, lamp, shadow, 0, skipped, out);
  fade_shares(map, lamp, false, range_softness, out);
}

void SillTracer::trace_sun(const DirectLight& direct, std::size_t light, const FaceMap& map,
                           const FaceGroup& group, std::span<Color> cells) {
  const SunLight& sun = direct.sun(light);
  const LightOrigin origin = direct.origin(light);
  faces_.clear();
  for (int number : map.faces_of(group)) {
    const Face& face = map.faces[number];
    const bool turned_away = perp_dot(face.along, origin.centre) > origin.radius + 1e-3;
    if (turned_away && (face.blocks & sun.mask) != 0 && !sun.ignore.contains(face.shape)) {
      std::fill_n(&cells[face.first_cell], face.cells, Color(0));
    } else {
      faces_.push_back(number);
    }
  }
  list_spots(map, faces_);
  direct.shine(light, spots_, 0, colours_, scratch_);
  const Color* colour = colours_.data();
  for (int number : faces_) {
    const Face& face = map.faces[number];
    std::copy_n(std::exchange(colour, colour + face.cells), face.cells, &cells[face.first_cell]);
  }
}

void SillTracer::list_spots(const FaceMap& map, std::span<const int> faces) {
  spots_.clear();
  for (int number : faces) {
    const Face& face = map.faces[number];
    for (int i = 0; i < face.cells; ++i) spots_.push_back({map.on_sill(face, face.cell_middle(i)), 0});
  }
  colours_.resize(spots_.size());
}

/// Replaces `out` with the shadow's mean share in each cell of the faces that it reaches.
void SillTracer::trace_shares(const FaceMap& map, const Light& light, const Shadow& shadow,
                              double source_radius, std::span<const std::uint8_t> skipped, SillLight& out) {
  out.faces.clear();
  std::size_t used = 0;
  const Vec centre = stored(light.position);
  const Bounds reached = reach_of(light).grown(map.cell);
  const double reach = light.range + map.cell;
  bool has_triangles = false;
  for (const FaceGroup& group : map.groups) {
    if (!group.box.touches(reached)) continue;
    // These are the faces within range, but for those that turn their backs on the light and block it. Each
    // is written and some are kept, as no branch could tell which.
    grow(faces_, group.end - group.first);
    std::size_t count = 0;
    for (int number : map.faces_of(group)) {
      if (!skipped.empty() && skipped[number] != 0) continue;
      const Face& face = map.faces[number];
      const Vec offset = centre - face.from;
      const double behind = perp_dot(face.along, offset);
      const double along = dot(face.along, offset);
      const double aside = std::max(std::max(-along, along - face.length), 0.0);
      const bool blocks = (face.blocks & light.mask) != 0 && !light.ignore.contains(face.shape);
      faces_[count] = number;
      count += static_cast<int>(behind * behind + aside * aside <= reach * reach) &
               ~(static_cast<int>(behind > source_radius + map.touch / 1024) & static_cast<int>(blocks));
    }
    if (count == 0) continue;
    if (!std::exchange(has_triangles, true))
      reader_.start(shadow, cropped(map.area, reached).grown(map.cell));
    if (!reader_.keep_to(cropped(group.box, reached).grown(map.hair))) continue;
    for (int number : std::span(faces_).first(count)) {
      const Face& face = map.faces[number];
      grow(out.values, used + face.cells + most_lanes);
      if (!reader_.read_line(face, left_of(face.along) * -map.hair, &out.values[used])) continue;
      out.faces.push_back(number);
      used += face.cells;
    }
  }
}

}  // namespace sightline::detail::lighting
