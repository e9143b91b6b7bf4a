#include "app/paint/uprights.hpp"

#include "app/common/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace sightline::app {
namespace {

/// A picture of more pixels than this each way is too close to draw: its corners would overflow a rasterizer.
constexpr double widest_upright = 16384;

glm::vec2 size_of(const Upright& upright) { return upright.cutout.box.max - upright.cutout.box.min; }

bool is_flat(const Upright& upright) { return upright.form == Form::wall || upright.form == Form::column; }
glm::ivec2 cell_count(const Upright& upright) {
  const glm::ivec2 steps = glm::clamp(glm::ivec2(size_of(upright) / cutout_step), 1, 256);
  if (upright.form == Form::shining) return {steps.x, 1};
  return upright.form == Form::column ? glm::ivec2(2, steps.y) : steps;
}

/// Where a corner of the grid lies in the picture, from 0 to 1 each way.
glm::vec2 corner_part(int corner, glm::ivec2 cells) {
  return glm::vec2(corner % (cells.x + 1), corner / (cells.x + 1)) / glm::vec2(cells);
}

int corner_count(glm::ivec2 cells) { return (cells.x + 1) * (cells.y + 1); }

/// Where that part of the picture is drawn, from the origin.
glm::vec2 drawn_offset(const Upright& upright, glm::vec2 part) {
  return (upright.cutout.box.min + part * size_of(upright)) * glm::vec2(upright.mirrored ? -1 : 1, 1);
}

/// The way that the surface faces where it is drawn at `at`, from the origin.
glm::vec3 surface_normal(const Upright& upright, glm::vec2 at) {
  constexpr float diagonal = 0.70710678F;
  constexpr glm::vec3 to_viewer{0, diagonal, diagonal};
  const float half_width = size_of(upright).x / 2;
  if (upright.form == Form::column) return glm::normalize(glm::vec3(at.x / half_width, 1, 0.5F));
  if (upright.form != Form::ball) return {0, 1, 0};
  const glm::vec2 disc = at / std::max(half_width, glm::length(at));
  return glm::vec3(disc.x, disc.y * diagonal, -disc.y * diagonal) +
         to_viewer * std::sqrt(std::max(1 - glm::dot(disc, disc), 0.0F));
}

bool is_in_view(const Upright& upright, const Framing& view, float floor) {
  const auto drawn = [&](glm::vec3 point) { return glm::vec2(view.to_screen(point, point.z - floor)); };
  const auto zoom = static_cast<float>(view.zoom);
  const Rect& box = upright.cutout.box;
  const float reach = std::max(-box.min.x, box.max.x);
  Rect covered(drawn(upright.origin) + glm::vec2(-reach, box.min.y) * zoom,
               drawn(upright.origin) + glm::vec2(reach, box.max.y) * zoom);
  if (const Surface& plane = upright.surface; upright.form == Form::plane) {
    covered = enclose({drawn(plane.corner), drawn(plane.corner + plane.across + plane.down)},
                      {drawn(plane.corner + plane.across), drawn(plane.corner + plane.down)});
  }
  return upright.opacity > 0 && touches(covered, Rect({0, 0}, view.size)) &&
         longer_side(covered) < widest_upright;
}

Pixel tint_of(Color light, float opacity) {
  return glm::min(glm::vec4(light, opacity), 1.0F) * 255.0F + 0.5F;
}

}  // namespace

Result<void> UprightMesher::build(LightField& field, float floor, Fog& fog, std::span<const Upright> uprights,
                                  const Framing& view, std::vector<Vertex>& triangles) {
  triangles.clear();
  shown_.clear();
  for (Upright upright : uprights) {
    if (upright.moves) upright.opacity *= fog.sight_of(upright.origin);
    if (is_in_view(upright, view, floor)) shown_.push_back(upright);
  }
  std::stable_sort(shown_.begin(), shown_.end(), [](const Upright& a, const Upright& b) {
    return a.depth.value_or(a.origin.y) < b.depth.value_or(b.origin.y);
  });
  if (Result<void> lit = light_shown(field); !lit) return lit;
  if (fog.is_on()) hide_balls(fog);

  auto flat = sprite_mesh_.vertices().begin();
  auto plane = surface_mesh_.parts().begin();
  auto curved = samples_.begin();
  for (const Upright& upright : shown_) {
    if (upright.form == Form::plane) {
      add_plane(upright, *plane++, triangles);
      continue;
    }
    const glm::ivec2 cells = cell_count(upright);
    corners_.clear();
    const Rect& source = upright.cutout.source;
    // Whole pixels keep SDL's software renderer from leaving seams between the quads.
    const glm::dvec2 origin = glm::round(view.to_screen(upright.origin, upright.origin.z - floor));
    for (int i = 0; i < corner_count(cells); ++i) {
      const glm::vec2 part = corner_part(i, cells);
      const glm::vec2 at = drawn_offset(upright, part);
      LightSample sample{.light = Color(1)};
      if (upright.form == Form::ball) sample = *curved++;
      if (is_flat(upright)) {
        sample = {flat->light, flat->direction};
        ++flat;
      }
      // A lit window is as seen as the ground just in front of it.
      const float opacity =
          upright.opacity * (upright.form == Form::shining
                                 ? fog.sight_of(glm::vec2(upright.origin) + glm::vec2(at.x, 0.25F))
                                 : 1);
      // Surfaces turned from the light are dimmer, but never black, as suits flat art.
      const Color light = sample.light * (1 + 0.4F * glm::dot(sample.direction, surface_normal(upright, at)));
      corners_.push_back({origin + glm::round(glm::dvec2(at) * view.zoom),
                          glm::mix(source.min, source.max, part), tint_of(light, opacity)});
    }
    for (int y = 0; y < cells.y; ++y) {
      for (int x = 0; x < cells.x; ++x) {
        for (const int step : {0, 1, cells.x + 2, 0, cells.x + 2, cells.x + 1})
          triangles.push_back(corners_[y * (cells.x + 1) + x + step]);
      }
    }
  }
  return {};
}

void UprightMesher::add_plane(const Upright& upright, const UprightPart& part,
                              std::vector<Vertex>& triangles) const {
  const Rect& source = upright.cutout.source;
  for (const int index : surface_mesh_.indices().subspan(part.first_index, part.index_count)) {
    const UprightVertex& corner = surface_mesh_.vertices()[index];
    triangles.push_back({glm::round(corner.position), glm::mix(source.min, source.max, corner.uv),
                         tint_of(corner.light, upright.opacity)});
  }
}

/// Fills the meshes and the samples.
Result<void> UprightMesher::light_shown(LightField& field) {
  surfaces_.clear();
  sprites_.clear();
  points_.clear();
  for (const Upright& upright : shown_) {
    const glm::ivec2 cells = cell_count(upright);
    if (is_flat(upright)) {
      sprites_.push_back({.feet = upright.origin,
                          .size = size_of(upright),
                          .pivot = -upright.cutout.box.min / size_of(upright),
                          .body = upright.body,
                          .flip = upright.mirrored,
                          .lift = upright.origin.z,
                          .cells = cells});
    }
    if (upright.form == Form::plane) surfaces_.emplace_back(upright.surface).cells = cells;
    for (int i = 0; upright.form == Form::ball && i < corner_count(cells); ++i) {
      const glm::vec2 at = drawn_offset(upright, corner_part(i, cells));
      const glm::vec3 offset = surface_normal(upright, at) * (size_of(upright).x / 2);
      points_.push_back(glm::clamp(upright.origin + offset, {-coordinate_limit, -coordinate_limit, 0},
                                   glm::vec3(coordinate_limit)));
    }
  }
  samples_.resize(points_.size());
  Result<void> lit = sprite_mesh_.build(field, sprites_);
  if (lit) lit = surface_mesh_.build(field, surfaces_);
  return lit ? field.sample(points_, samples_) : lit;
}

/// A crown is as seen, and as remembered, as the best of the ground under it.
void UprightMesher::hide_balls(Fog& fog) {
  std::size_t first = 0;
  for (const Upright& upright : shown_) {
    const std::size_t count = upright.form == Form::ball ? corner_count(cell_count(upright)) : 0;
    float seen = 0;
    Color memory(0);
    for (std::size_t i = first; i < first + count && seen < 1; i += 3) {
      seen = std::max(seen, fog.sight_of(points_[i]));
      memory = glm::max(memory, fog.memory_at(points_[i]));
    }
    for (LightSample& sample : std::span(samples_).subspan(first, count))
      sample = {glm::mix(memory, sample.light, seen), sample.direction * seen};
    first += count;
  }
}

}  // namespace sightline::app
