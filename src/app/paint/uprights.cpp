#include "app/paint/uprights.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace sightline::app {
namespace {

/// A roof is lit this far above itself, clear of the shapes that cast its shadow.
constexpr float roof_clearance = 0.5F;
/// A picture of more pixels than this each way is too close to draw: its corners would overflow a rasterizer.
constexpr double widest_upright = 16384;

glm::vec2 size_of(const Upright& upright) { return upright.cutout->box.max - upright.cutout->box.min; }

bool is_flat(const Upright& upright) { return upright.form == Form::wall || upright.form == Form::column; }
bool is_curved(const Upright& upright) { return upright.form == Form::slope || upright.form == Form::ball; }

glm::ivec2 cell_count(const Upright& upright) {
  const glm::ivec2 steps(size_of(upright) / cutout_step);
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
  return (upright.cutout->box.min + part * size_of(upright)) * glm::vec2(upright.mirrored ? -1 : 1, 1);
}

/// The way that the surface faces where it is drawn at `at`, from the origin.
glm::vec3 surface_normal(const Upright& upright, glm::vec2 at) {
  constexpr float diagonal = 0.70710678F;
  constexpr glm::vec3 to_viewer{0, diagonal, diagonal};
  const float half_width = size_of(upright).x / 2;
  if (upright.form == Form::slope) return to_viewer;
  if (upright.form == Form::column) return glm::normalize(glm::vec3(at.x / half_width, 1, 0.5F));
  if (upright.form != Form::ball) return {0, 1, 0};
  const glm::vec2 disc = at / std::max(half_width, glm::length(at));
  return glm::vec3(disc.x, disc.y * diagonal, -disc.y * diagonal) +
         to_viewer * std::sqrt(std::max(1 - glm::dot(disc, disc), 0.0F));
}

glm::vec2 as_drawn(glm::vec3 point) { return {point.x, point.y - point.z}; }

bool is_in_view(const Upright& upright, const Framing& view) {
  const Rect& box = upright.cutout->box;
  const float reach = std::max(-box.min.x, box.max.x);
  const glm::vec2 origin = as_drawn(upright.origin);
  const Rect drawn(origin + glm::vec2(-reach, box.min.y), origin + glm::vec2(reach, box.max.y));
  const float longest = std::max(2 * reach, size_of(upright).y);
  return upright.opacity > 0 && touches(drawn, view.area()) && longest * view.zoom < widest_upright;
}

}  // namespace

Result<void> UprightMesher::build(LightField& field, const Frame& frame, Fog& fog,
                                  std::span<const Upright> uprights, const Framing& view,
                                  std::vector<Vertex>& triangles) {
  triangles.clear();
  shown_.clear();
  for (Upright upright : uprights) {
    if (upright.moves) upright.opacity *= fog.sight_of(upright.origin);
    if (is_in_view(upright, view)) shown_.push_back(upright);
  }
  std::stable_sort(shown_.begin(), shown_.end(),
                   [](const Upright& a, const Upright& b) { return a.origin.y < b.origin.y; });
  if (Result<void> lit = light_shown(field, frame); !lit) return lit;
  if (fog.is_on()) hide_curved(fog);

  auto flat = mesh_.vertices().begin();
  auto curved = samples_.begin();
  for (const Upright& upright : shown_) {
    const glm::ivec2 cells = cell_count(upright);
    corners_.clear();
    const Rect& source = upright.cutout->source;
    // Whole pixels keep SDL's software renderer from leaving seams between the quads.
    const glm::dvec2 origin = glm::round(view.to_screen(as_drawn(upright.origin)));
    for (int i = 0; i < corner_count(cells); ++i) {
      const glm::vec2 part = corner_part(i, cells);
      const glm::vec2 at = drawn_offset(upright, part);
      LightSample sample{.light = Color(1)};
      if (is_curved(upright)) sample = *curved++;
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
                          glm::mix(source.min, source.max, part),
                          Pixel(glm::min(glm::vec4(light, opacity), 1.0F) * 255.0F + 0.5F)});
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

/// Fills the mesh and the samples.
Result<void> UprightMesher::light_shown(LightField& field, const Frame& frame) {
  sprites_.clear();
  points_.clear();
  for (const Upright& upright : shown_) {
    const glm::ivec2 cells = cell_count(upright);
    if (is_flat(upright)) {
      sprites_.push_back({.feet = upright.origin,
                          .size = size_of(upright),
                          .pivot = -upright.cutout->box.min / size_of(upright),
                          .body = upright.body,
                          .flip = upright.mirrored,
                          .lift = upright.origin.z,
                          .cells = cells});
    }
    for (int i = 0; is_curved(upright) && i < corner_count(cells); ++i) {
      const glm::vec2 at = drawn_offset(upright, corner_part(i, cells));
      const glm::vec3 offset = upright.form == Form::ball
                                   ? surface_normal(upright, at) * (size_of(upright).x / 2)
                                   : glm::vec3(at.x, at.y / 2, roof_clearance - at.y / 2);
      points_.push_back(glm::clamp(upright.origin + offset, {-coordinate_limit, -coordinate_limit, 0},
                                   glm::vec3(coordinate_limit)));
    }
  }
  samples_.resize(points_.size());
  Result<void> lit = mesh_.build(field, sprites_);
  if (lit) lit = field.sample(points_, samples_);
  return lit ? leave_zones(frame) : lit;
}

/// A roof or a crown is as seen, and as remembered, as the best of the ground under it.
void UprightMesher::hide_curved(Fog& fog) {
  std::size_t first = 0;
  for (const Upright& upright : shown_) {
    const std::size_t count = is_curved(upright) ? corner_count(cell_count(upright)) : 0;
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

/// A zone has no top, and a roof must not take the ambient of the room beneath it. So this measures the
/// ambient that each sample was given, and puts the scene's own in its place.
Result<void> UprightMesher::leave_zones(const Frame& frame) {
  const Color outdoors = frame.settings.ambient;
  ambients_.resize(points_.size());
  Result<void> done =
      zones_alone_.update(no_walls_, {.settings = {.ambient = outdoors}, .zones = frame.zones});
  if (done) done = zones_alone_.sample(points_, ambients_);
  if (!done) return done;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const Color light = glm::max(samples_[i].light - ambients_[i].light, 0.0F) + outdoors;
    const float share = glm::dot(samples_[i].light, Color(1)) / std::max(glm::dot(light, Color(1)), 1e-6F);
    samples_[i] = {light, samples_[i].direction * share};
  }
  return {};
}

}  // namespace sightline::app
