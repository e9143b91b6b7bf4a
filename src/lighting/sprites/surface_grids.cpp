// The grids of surfaces.
//
// A surface mostly lies where light changes at once: on a wall's own outline, on a lid, or into a corner. So
// light is measured a hair in front of it, and a hair inside its edges. Cells go by the length of an edge
// alone, so two surfaces that share an edge measure it at the same places, and show no seam.
#include <glm/geometric.hpp>

#include "lighting/sprites/mesh_data.hpp"

namespace sightline::detail::lighting {
namespace {

Result<void> validate_surface(const World& world, const Surface& surface) {
  if (surface.shape && !world.contains(surface.shape))
    return Error{ErrorCode::stale_shape, "shape names none in this world"};
  const auto holds = [](const char* field, glm::vec3 point, const char* wanted) {
    return Rule{within_limit(glm::vec2(point)) && is_between(point.z, -coordinate_limit, coordinate_limit),
                field, wanted, ErrorCode::bad_coordinate};
  };
  const char* const within = "such that each corner is within 16777216 of 0 on each axis";
  const glm::vec3 far = surface.corner + surface.down + (surface.triangle ? glm::vec3(0) : surface.across);
  const glm::dvec3 across = surface.across;
  const glm::dvec3 down = surface.down;
  return check({holds("corner", surface.corner, "within 16777216 of 0 on each axis"),
                holds("across", surface.corner + surface.across, within),
                holds("down", surface.corner + surface.down, within),
                holds("down", far, within),
                {across != glm::dvec3(0), "across", "of some length"},
                {down != glm::dvec3(0), "down", "of some length"},
                {glm::length(glm::cross(across, down)) > 1e-7 * glm::length(across) * glm::length(down),
                 "across", "at an angle to down, so that the surface has an area"},
                fraction("shading", surface.shading),
                {is_between(glm::vec2(surface.cells), 0, 256), "cells", "from 0 to 256"}});
}

/// Between corners, in the world. It moves in steps, so that a slow zoom seldom changes it.
double spacing_for(const Camera& camera) { return 6 * std::exp2(-std::round(std::log2(camera.zoom))); }

/// Of unit length, on the side that the camera sees.
glm::dvec3 normal_of(const Surface& surface, const Camera& camera) {
  const glm::dvec3 normal = glm::normalize(glm::cross(glm::dvec3(surface.across), glm::dvec3(surface.down)));
  const double facing =
      dot(ScreenAxes(camera).front, {normal.x, normal.y}) * camera.height_scale + normal.z * camera.squash;
  return facing < 0 ? -normal : normal;
}

}  // namespace

Result<void> UprightMeshData::lay_out(const Field& field, std::span<const Surface> surfaces,
                                      bool /*is_list*/) {
  const Camera& camera = field.frame().camera;
  const double spacing = spacing_for(camera);
  const auto cells_along = [&](glm::vec3 edge, int given) {
    // A round length stays clear of the step to one more cell, however it has been rounded.
    return given > 0
               ? given
               : static_cast<int>(std::clamp(glm::length(glm::dvec3(edge)) / spacing + 0.937, 1.0, 256.0));
  };
  for (const Surface& surface : surfaces) {
    if (const Result<void> checked = validate_surface(field.world(), surface); !checked)
      return in_list("surfaces", parts.size(), checked.error());
    const UprightPart& part =
        add_part({cells_along(surface.across, surface.cells.x), cells_along(surface.down, surface.cells.y)},
                 surface.shape);
    fogs.back().surface = &surface;
    // Each group is some whole columns that fit in one block, so that a still lamp's light on it can be kept.
    const std::size_t rows = part.cells.y + 1;
    const std::size_t most = SpotBlock::most / rows * rows;
    const glm::vec3 normal = normal_of(surface, camera);
    for (std::size_t done = 0; done < part.vertex_count; done += most)
      groups.push_back({part.first_vertex + done,
                        std::min(most, part.vertex_count - done),
                        {},
                        surface.receiver,
                        surface.shading,
                        normal});
  }
  return {};
}

void UprightMeshData::place(const Frame& frame, const Surface& surface, std::size_t number) {
  const Camera& camera = frame.camera;
  const UprightPart& part = parts[number];
  const glm::dvec3 corner = surface.corner;
  const glm::dvec3 across = surface.across;
  const glm::dvec3 down = surface.down;
  const ScreenAxes axes(camera);
  const auto on_screen = [&](glm::dvec3 step) {
    return Vec{dot(axes.right, {step.x, step.y}),
               dot(axes.front, {step.x, step.y}) * camera.squash - step.z * camera.height_scale} *
           camera.zoom;
  };
  const Vec start =
      widen(camera.offset) + on_screen(corner - glm::dvec3(camera.target, frame.settings.floor));
  const Vec screen_across = on_screen(across);
  const Vec screen_down = on_screen(down);

  const glm::dvec3 reach = glm::abs(corner) + glm::abs(across) + glm::abs(down);
  const double hair = std::max(spacing_for(camera) / 2048, 0x1p-21 * std::max({reach.x, reach.y, reach.z}));
  const glm::dvec3 front = corner + normal_of(surface, camera) * hair;
  // Much farther in than out, or a lamp below a roof would light its edge.
  const Vec inset{std::min(16 * hair / glm::length(across), 0.25),
                  std::min(16 * hair / glm::length(down), 0.25)};
  const bool is_upright = down.x == 0 && down.y == 0 && !surface.triangle;
  const int stride = part.cells.x + 1;
  Spot* spot = &spots[part.first_vertex];
  for (int x = 0; x <= part.cells.x; ++x) {
    const double column = static_cast<double>(x) / part.cells.x;
    const double inner_column = std::clamp(column, inset.x, 1 - inset.x);
    Vec ground{};
    for (int y = 0; y <= part.cells.y; ++y) {
      const double v = static_cast<double>(y) / part.cells.y;
      const double inner_v = std::clamp(v, inset.y, 1 - inset.y);
      const double u = surface.triangle ? column * (1 - v) : column;
      UprightVertex& vertex = vertices[part.first_vertex + (y * stride + x)];
      vertex.position = narrow(start + screen_across * u + screen_down * v);
      vertex.uv = narrow({u, v});
      const glm::dvec3 point =
          front + across * (surface.triangle ? inner_column * (1 - inner_v) : inner_column) + down * inner_v;
      if (y == 0 || !is_upright) ground = stored(narrow(kept_in_world({point.x, point.y})));
      *spot++ = {ground, std::clamp<double>(point.z, 0, coordinate_limit)};
    }
  }
}

}  // namespace sightline::detail::lighting
