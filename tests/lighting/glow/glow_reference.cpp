#include "lighting/glow/glow_reference.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "lighting/height_reference.hpp"

namespace sightline::testing {
namespace {

constexpr double whole_circle = 2 * std::numbers::pi;

double cross_product(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }
glm::dvec2 ray_at(double angle) { return {std::cos(angle), std::sin(angle)}; }

/// The light of the stage's lamps and suns at the foot of a wall, times the cosine to each.
class DirectOnWalls {
 public:
  explicit DirectOnWalls(const Stage& stage) {
    floor_ = stage.settings.floor;
    for (const Light& light : stage.lights) alone_.push_back({.world = stage.world, .lights = {light}});
    for (const SunLight& sun : stage.suns) alone_.push_back({.world = stage.world, .suns = {sun}});
    for (const Stage& one : alone_) references_.emplace_back(one, 64);
  }

  Color at(glm::dvec2 point, glm::dvec2 normal) const {
    Color sum(0);
    for (std::size_t i = 0; i < alone_.size(); ++i) {
      const double cosine = glm::dot(toward_source(alone_[i], point), normal);
      if (cosine > 0) sum += references_[i].at(point, floor_) * static_cast<float>(cosine);
    }
    return sum;
  }

 private:
  static glm::dvec2 toward_source(const Stage& one, glm::dvec2 point) {
    if (one.suns.empty()) return glm::normalize(glm::dvec2(one.lights[0].position) - point);
    return ray_at(one.suns[0].direction) * -std::cos(static_cast<double>(one.suns[0].elevation));
  }

  double floor_;
  std::vector<Stage> alone_;  // For each source, a stage that has no other.
  std::vector<HeightReference> references_;
};

}  // namespace

GlowReference::Hit GlowReference::trace(glm::dvec2 from, glm::dvec2 direction) const {
  Hit nearest{1e300, -1};
  for (const Barrier& barrier : barriers_) {
    const double divisor = cross_product(direction, barrier.step);
    const double along = cross_product(barrier.from - from, direction) / divisor;
    const double distance = cross_product(barrier.from - from, barrier.step) / divisor;
    if (!(along >= 0 && along <= 1 && distance > 0 && distance < nearest.distance)) continue;
    const int piece = std::min(static_cast<int>(along * barrier.pieces), barrier.pieces - 1);
    nearest = {distance, barrier.first_piece + 2 * piece + (divisor > 0 ? 1 : 0)};
  }
  return nearest;
}

std::optional<ShapeOptions> GlowReference::highest_solid_at(glm::dvec2 point) const {
  std::optional<ShapeOptions> highest;
  bool odd = false;
  for (std::size_t i = 0; i < barriers_.size(); ++i) {
    const Barrier& barrier = barriers_[i];
    const double along = (point.y - barrier.from.y) / barrier.step.y;
    if (barrier.solid && along >= 0 && along < 1 && barrier.from.x + barrier.step.x * along > point.x)
      odd = !odd;
    if (!odd || (i + 1 < barriers_.size() && barriers_[i + 1].solid == barrier.solid)) continue;
    odd = false;
    const ShapeOptions options = stage_.world.options(barrier.solid).value();
    if (!highest || options.top > highest->top) highest = options;
  }
  return highest;
}

std::pair<int, Color> GlowReference::look(glm::dvec2 from, double angle) const {
  const LightingSettings& settings = stage_.settings;
  const Hit hit = trace(from, ray_at(angle));
  if (hit.piece >= 0) {
    const double left = std::max(1 - std::pow(hit.distance / settings.glow_range, 2), 0.0);
    return {hit.piece, Color(static_cast<float>(left * left))};
  }
  const bool sees_sky =
      settings.sky && std::abs(std::remainder(angle + whole_circle / 2 - settings.sky->direction,
                                              whole_circle)) <= settings.sky->cone / 2;
  return {static_cast<int>(given_off_.size()) - 1,
          sees_sky ? tints_.sky_tint(from, ray_at(angle)) : Color(0)};
}

GlowReference::GlowReference(const Stage& stage) : stage_(stage), tints_(stage, 1) {
  struct Piece {
    glm::dvec2 at;
    glm::dvec2 normal;
    Color albedo;
    std::vector<std::pair<int, Color>> rays{};
  };
  std::vector<Piece> pieces;
  std::vector<Wall> walls;
  stage.world.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, walls);
  for (const Wall& wall : walls) {
    const ShapeOptions options = stage.world.options(wall.shape).value();
    if (options.material != ShapeMaterial::opaque || options.bottom > stage.settings.floor ||
        options.top <= stage.settings.floor)
      continue;
    const glm::dvec2 from(wall.segment.from);
    const glm::dvec2 step = glm::dvec2(wall.segment.to) - from;
    const int count = static_cast<int>(std::ceil(glm::length(step) * stage.camera.zoom));
    barriers_.push_back(
        {from, step, wall.solid ? wall.shape : ShapeId(), static_cast<int>(pieces.size()), count});
    const glm::dvec2 left = glm::normalize(glm::dvec2(-step.y, step.x));
    for (int i = 0; i < 2 * count; ++i) {
      const int number = i / 2;
      const glm::dvec2 normal = i % 2 == 0 ? -left : left;
      pieces.push_back({from + step * ((number + 0.5) / count) + normal * (1e-5 / stage.camera.zoom), normal,
                        options.color * stage.settings.bounce});
      given_off_.push_back(options.emission);
    }
  }
  given_off_.push_back(stage.settings.sky ? stage.settings.sky->color : Color(0));
  if (stage.settings.bounce == 0) return;

  const DirectOnWalls direct(stage);
  // Directions with evenly spaced sines are weighted by their cosines.
  constexpr int rays = 128;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Piece& piece = pieces[i];
    if (highest_solid_at(piece.at)) continue;
    given_off_[i] += piece.albedo * direct.at(piece.at, piece.normal);
    const double shift = std::fmod(static_cast<double>(i) * 0.381966 + 0.1, 1);
    const double facing = std::atan2(piece.normal.y, piece.normal.x);
    for (int ray = 0; ray < rays; ++ray)
      piece.rays.push_back(look(piece.at, facing + std::asin(2 * (ray + shift) / rays - 1)));
  }
  const std::vector<Color> first = given_off_;
  const auto rounds = static_cast<int>(std::log(5e-4) / std::log(stage.settings.bounce)) + 1;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Color> last = given_off_;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      Color sum(0);
      for (const auto& [seen, weight] : pieces[i].rays) sum += last[seen] * weight;
      given_off_[i] = first[i] + pieces[i].albedo * sum / static_cast<float>(rays);
    }
  }
}

Color GlowReference::at(glm::dvec2 point) const {
  if (const auto solid = highest_solid_at(point)) return solid->emission;
  constexpr int rays = 1024;
  Color sum(0);
  for (int ray = 0; ray < rays; ++ray) {
    const auto [seen, weight] = look(point, (ray + 0.41) * whole_circle / rays);
    sum += given_off_[seen] * weight;
  }
  return sum / static_cast<float>(rays);
}

Color GlowReference::in_pixel(glm::dvec2 centre) const {
  const double half_pixel = 0.5 / stage_.camera.zoom;
  const Color own = at(centre);
  Color least = own;
  for (const Barrier& barrier : barriers_) {
    const double along = glm::dot(centre - barrier.from, barrier.step) / glm::dot(barrier.step, barrier.step);
    const glm::dvec2 foot = barrier.from + barrier.step * along;
    const double distance = glm::distance(centre, foot);
    if (along < 0 || along > 1 || distance >= half_pixel) continue;
    const Color across = at(foot + (foot - centre) * (1e-3 * half_pixel / distance));
    least = glm::min(least, glm::mix(across, own, static_cast<float>(distance / half_pixel)));
  }
  return least;
}

std::vector<GlowErrors> compare_glow(const Stage& stage, const Picture& unlit,
                                     const std::vector<Picture>& pictures) {
  const GlowReference reference(stage);
  std::vector<std::vector<double>> errors(pictures.size());
  double glow_sum = 0;
  const int pixels = stage.size.x * stage.size.y;
  constexpr int samples = 2000;
  for (int i = 0; i < samples; ++i) {
    const int x = static_cast<int>(std::fmod(i * 0.618034, 1) * stage.size.x);
    const int y = static_cast<int>(std::int64_t{i} * pixels / samples / stage.size.x);
    const Color glow = reference.in_pixel(glm::dvec2(stage.camera.to_world(glm::vec2(x, y) + 0.5F))) * 255.0F;
    glow_sum += std::max({glow.x, glow.y, glow.z});
    const Color expected = glm::min(Color(unlit.at(x, y)) + glow, 255.0F);
    for (std::size_t picture = 0; picture < pictures.size(); ++picture) {
      const Color off = glm::abs(Color(pictures[picture].at(x, y)) - expected);
      errors[picture].push_back(std::max({off.x, off.y, off.z}));
    }
  }
  std::vector<GlowErrors> found;
  for (std::vector<double>& list : errors) {
    std::sort(list.begin(), list.end());
    double sum = 0;
    for (double error : list) sum += error;
    found.push_back({sum / samples, list[samples * 99 / 100], glow_sum / samples});
  }
  return found;
}

}  // namespace sightline::testing
