#include "lighting/faces/sill_light.hpp"

#include <bit>

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/faces/sill_kernels.inl"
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
    const double middle = face.cells == 1 ? face.sill.at(0.5) : face.cell_start + face.cell_size / 2;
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
  out.coloured = is_coloured(direct, light);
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
  const auto find_blocks = SIGHTLINE_FASTEST(find_reaching);
  const auto find = SIGHTLINE_FASTEST(find_crossed);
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
    if (!std::exchange(has_triangles, true)) {
      const Bounds& all = map.area;
      list_triangles(shadow, centre, length(all.centre() - centre) + all.radius());
    }
    const Bounds box = group.box.grown(map.hair).moved(centre * -1);
    const std::span blocks(blocks_.data(),
                           find_blocks(sides_, narrow(box.min), narrow(box.max), blocks_.data()));
    for (int number : std::span(faces_).first(blocks.empty() ? 0 : count)) {
      const Face& face = map.faces[number];
      const Vec start = map.on_sill(face, 0) - centre;
      const std::size_t crossed =
          find(sides_, blocks, narrow(start), narrow(start + face.to - face.from), crossed_.data());
      if (crossed == 0) continue;
      grow(out.values, used + face.cells + most_lanes);
      std::fill_n(&out.values[used], face.cells, 0.0F);
      if (!add_shares(face, start, {crossed_.data(), crossed}, &out.values[used])) continue;
      out.faces.push_back(number);
      used += face.cells;
    }
  }
}

/// No face is farther from the centre than `farthest`.
void SillTracer::list_triangles(const Shadow& shadow, Vec centre, double farthest) {
  triangles_.clear();
  const std::span<const OutlinePoint> outline = shadow.outlines;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    if (outline[i].shadow_follows) continue;
    const Vec eye = widen(outline[0].point);
    const Vec first = widen(outline[i].point) - eye;
    const Vec second = widen(outline[i + 1 < outline.size() ? i + 1 : 1].point) - eye;
    if (perp_dot(first, second) > 0) triangles_.push_back({eye - centre, first, second, nullptr});
  }
  for (const Sliver& sliver : shadow.slivers) {
    triangles_.push_back({sliver.apex - centre, sliver.first * sliver.first_length,
                          sliver.second * sliver.second_length, &sliver});
  }

  grow(crossed_, triangles_.size());
  sides_.resize(triangles_.size() / most_lanes + 1);
  grow(blocks_, sides_.size());
  sides_.back() = {};
  std::fill_n(sides_.back().at_origin[0], most_lanes, -1.0F);  // The lanes to spare are never crossed.
  const double slack = farthest * 0x1p-19;
  for (std::size_t i = 0; i < triangles_.size(); ++i) {
    const auto& [apex, first, second, sliver] = triangles_[i];
    TriangleSides& block = sides_[i / most_lanes];
    const auto set = [&](int side, Vec from, Vec step) {
      block.x[side][i % most_lanes] = static_cast<float>(-step.y);
      block.y[side][i % most_lanes] = static_cast<float>(step.x);
      block.at_origin[side][i % most_lanes] =
          static_cast<float>(perp_dot(from, step) + (std::abs(step.x) + std::abs(step.y)) * slack);
    };
    set(0, apex, first);
    set(1, apex + first, second - first);
    set(2, apex, second * -1);
  }
}

/// Adds to each cell the mean of the triangles over it. The sill starts at `start` from the light. Returns
/// whether any of them crosses it.
bool SillTracer::add_shares(const Face& face, Vec start, std::span<const std::uint32_t> crossed,
                            float* shares) const {
  const double per_cell = 1 / face.cell_size;
  const auto cell_at = [&](double distance) {
    return std::clamp(static_cast<int>((distance - face.cell_start) * per_cell), 0, face.cells - 1);
  };
  const auto add_over = [&](Interval part, const auto& value_at) {
    const auto add_to = [&](int cell) {
      const Interval whole{face.cell_edge(cell), face.cell_edge(cell + 1)};
      const Interval covered = overlap(part, whole);
      const double cover = std::max(covered.high - covered.low, 0.0) / (whole.high - whole.low);
      shares[cell] += static_cast<float>(cover * value_at(covered.at(0.5)));
    };
    const int low = cell_at(part.low);
    const int high = cell_at(part.high);
    add_to(low);
    if (high > low) add_to(high);
    for (int cell = low + 1; cell < high; ++cell)
      shares[cell] += static_cast<float>(value_at(face.cell_start + (cell + 0.5) * face.cell_size));
  };
  bool any = false;
  for (std::uint32_t number : crossed) {
    const auto& [apex, first, second, sliver] = triangles_[number];
    const Vec from = start - apex;
    Interval part = face.sill;
    const auto keep_left_of = [&](Vec step, Vec offset) {
      const double height = perp_dot(step, offset);
      const double slope = perp_dot(step, face.along);
      if (slope > 0) part.low = std::max(part.low, -height / slope);
      if (slope < 0) part.high = std::min(part.high, -height / slope);
      if (slope == 0 && height < 0) part.high = -1;
    };
    keep_left_of(first, from);
    keep_left_of(second - first, from - first);
    keep_left_of(second * -1, from);
    if (part.empty()) continue;
    any = true;

    if (sliver == nullptr) {
      add_over(part, [](double) { return 1.0; });
      continue;
    }
    // A point's lean is the ratio of two linear functions of how far along the face it is.
    const Vec sum = sliver->first - sliver->second;
    const Vec difference = sliver->first + sliver->second;
    const Vec width{perp_dot(sum, from), perp_dot(sum, face.along)};
    const Vec aside{perp_dot(difference, from), perp_dot(difference, face.along)};
    add_over(part, [&, value = sliver->value](double at) {
      const double lean = (aside.x + aside.y * at) / std::max(width.x + width.y * at, 1e-300);
      return value(std::min(std::max(lean, -1.0), 1.0));
    });
    if (sliver->step == 0) continue;
    keep_left_of(sliver->step_direction(), from);
    if (!part.empty()) add_over(part, [step = sliver->step](double) { return step; });
  }
  return any;
}

}  // namespace sightline::detail::lighting
