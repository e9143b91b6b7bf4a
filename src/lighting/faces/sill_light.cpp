#include "lighting/faces/sill_light.hpp"

#include <bit>

#include "lighting/lamps/texture.hpp"
#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/faces/sill_kernels.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void SillTracer::trace_lamp(const World& world, const FaceMap& map, const Light& light,
                            const CachedShadow& shadow, SillLight& out) {
  trace_flat(map, light, shadow.shadow, shadow.key.source_radius, 0, {}, out);
  if (world.summary().raised == 0 && !light.texture) return;
  list_spots(map, out.faces);
  const Vec ahead = heading(light.direction) * (1.0 / light.range);
  for (std::size_t i = 0; i < spots_.size(); ++i) {
    colours_[i] = Color(out.values[i]);
    if (!light.texture || out.values[i] == 0) continue;
    const Vec offset = spots_[i].at - stored(light.position);
    const glm::vec2 turned = narrow({dot(ahead, offset), perp_dot(ahead, offset)});
    colours_[i] *= texture_at(light.texture, turned.x, turned.y);
  }
  rays_.apply(world, LightOrigin::of(light, shadow.key.soft()), spots_, 0, colours_);
  store_colours(map, out);
}

void SillTracer::trace_sun(const World& world, const FaceMap& map, const SunLight& sun, ShadowQuality quality,
                           SillLight& out) {
  const LightOrigin origin = LightOrigin::of(sun, quality);
  out.faces.clear();
  for (std::size_t i = 0; i < map.faces.size(); ++i) {
    const Face& face = map.faces[i];
    const bool turned_away = perp_dot(face.along, origin.centre) > origin.radius + 1e-3;
    if (!turned_away || (face.blocks & sun.mask) == 0 || sun.ignore.contains(face.shape))
      out.faces.push_back(static_cast<int>(i));
  }
  list_spots(map, out.faces);
  rays_.apply(world, origin, spots_, 0, colours_);
  store_colours(map, out);
}

/// Each starts white.
void SillTracer::list_spots(const FaceMap& map, std::span<const int> faces) {
  spots_.clear();
  for (int number : faces) {
    const Face& face = map.faces[number];
    for (int i = 0; i < face.cells; ++i) spots_.push_back({map.on_sill(face, face.cell_middle(i)), 0});
  }
  colours_.assign(spots_.size(), Color(1));
}

void SillTracer::store_colours(const FaceMap& map, SillLight& out) const {
  out.coloured = true;
  out.values.clear();
  std::size_t first = 0;
  for (int number : out.faces) {
    const int cells = map.faces[number].cells;
    for (int c = 0; c < 3; ++c) {
      for (int i = 0; i < cells; ++i) out.values.push_back(colours_[first + i][c]);
    }
    first += cells;
  }
}

void SillTracer::trace_flat(const FaceMap& map, const Light& light, const Shadow& shadow,
                            double source_radius, float range_softness, std::span<const std::uint8_t> skipped,
                            SillLight& out) {
  out.faces.clear();
  out.values.clear();
  out.coloured = false;
  find_faces(map, light, source_radius, skipped);
  if (faces_.empty()) return;
  const Vec centre = stored(light.position);
  list_triangles(shadow, centre);

  const double range = std::max<double>(light.range, map.hair);
  const Vec ahead = heading(light.direction) * (1 / range);
  const auto in_ranges = [&](Vec offset) { return narrow({dot(ahead, offset), perp_dot(ahead, offset)}); };
  const Shading shading = shading_of(light, range / map.cell, source_radius == 0).softened(range_softness);
  const auto shade = SIGHTLINE_FASTEST(shade_cells);
  const auto find = SIGHTLINE_FASTEST(find_crossed);
  for (int number : faces_) {
    const Face& face = map.faces[number];
    const Vec start = map.on_sill(face, 0) - centre;
    const std::size_t count =
        find(sides_, narrow(start), narrow(start + face.to - face.from), crossed_.data());
    if (count == 0) continue;
    const std::size_t first = out.values.size();
    out.values.resize(first + face.cells + most_lanes);
    const bool lit = add_shares(face, start, {crossed_.data(), count}, &out.values[first]);
    if (lit) {
      // A face may be far shorter than its one cell.
      const double middle = face.cells == 1 ? face.sill.at(0.5) : face.cell_start + face.cell_size / 2;
      shade(shading, in_ranges(start + face.along * middle), in_ranges(face.along * face.cell_size),
            face.cells, &out.values[first]);
      out.faces.push_back(number);
    }
    out.values.resize(first + (lit ? face.cells : 0));
  }
}

/// Finds the faces within range, but for those that turn their backs on the light and block it.
void SillTracer::find_faces(const FaceMap& map, const Light& light, double source_radius,
                            std::span<const std::uint8_t> skipped) {
  const Vec centre = stored(light.position);
  const double reach = light.range + map.cell;
  faces_.clear();
  farthest_ = 0;
  map.for_each_barrier(reach_of(light).grown(map.cell), [&](const Barrier& barrier) {
    if (barrier.face < 0 || (!skipped.empty() && skipped[barrier.face] != 0)) return;
    const Face& face = map.faces[barrier.face];
    const Vec offset = centre - face.from;
    const double behind = perp_dot(face.along, offset);
    if (behind > source_radius + map.hair && (face.blocks & light.mask) != 0 &&
        !light.ignore.contains(face.shape)) {
      return;
    }
    const double along = dot(face.along, offset);
    const double aside = std::max({-along, along - face.length, 0.0});
    if (behind * behind + aside * aside > reach * reach) return;
    faces_.push_back(barrier.face);
    farthest_ = std::max(farthest_, std::abs(offset.x) + std::abs(offset.y) + face.length);
  });
}

void SillTracer::list_triangles(const Shadow& shadow, Vec centre) {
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
  sides_.back() = {};
  std::fill_n(sides_.back().at_origin[0], most_lanes, -1.0F);  // The lanes to spare are never crossed.
  const double slack = farthest_ * 0x1p-20;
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

    const auto value_at = [&, sliver = sliver](double distance) {
      const Vec point = from + face.along * distance;
      const double past_first = perp_dot(sliver->first, point);
      const double t = saturate(past_first / std::max(past_first + perp_dot(point, sliver->second), 1e-300));
      const auto& v = sliver->value;
      return v[0] + t * (v[1] + t * (v[2] + t * v[3]));
    };
    const auto add_to = [&, sliver = sliver](int cell) {
      const Interval whole{face.cell_edge(cell), face.cell_edge(cell + 1)};
      const Interval covered = overlap(part, whole);
      const double cover = std::max(covered.high - covered.low, 0.0) / (whole.high - whole.low);
      shares[cell] += static_cast<float>(sliver == nullptr ? cover : cover * value_at(covered.at(0.5)));
    };
    const int low = cell_at(part.low);
    const int high = cell_at(part.high);
    add_to(low);
    if (high > low) add_to(high);
    if (sliver == nullptr) {
      for (int cell = low + 1; cell < high; ++cell) shares[cell] += 1;
    } else {
      for (int cell = low + 1; cell < high; ++cell)
        shares[cell] += static_cast<float>(value_at(face.cell_start + (cell + 0.5) * face.cell_size));
    }
  }
  return any;
}

}  // namespace sightline::detail::lighting
