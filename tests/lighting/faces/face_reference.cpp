#include "lighting/faces/face_reference.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "support/dice.hpp"

namespace sightline::testing {
namespace {

using Place = glm::dvec2;
constexpr double exact_degree = full_turn / 360.0;

double det(Place a, Place b) { return a.x * b.y - a.y * b.x; }
Place turned_left(Place a) { return {-a.y, a.x}; }
double turn_from(Place a, Place b) { return std::atan2(det(a, b), glm::dot(a, b)); }
double eased(double t) { return t <= 0 ? 0 : t * t * (3 - 2 * t); }

double distance_to_segment(Place point, Place a, Place b) {
  const double t = std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
  return glm::distance(point, a + (b - a) * t);
}

}  // namespace

FaceReference::FaceReference(const Stage& stage, const std::function<Color(glm::dvec2)>& sill_light)
    : stage_(stage) {
  std::vector<Wall> walls;
  stage.world.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, walls);
  for (const Wall& wall : walls) add_sides(wall, walls);
  const Reference floor(stage, 128);
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    Side& side = sides_[i];
    if (!side.solid) continue;
    const Place step = side.to - side.from;
    const int count = static_cast<int>(glm::length(step) * 4) + 1;
    for (int j = 0; j < count; ++j) {
      const Place sill = side.from + step * ((j + 0.5) / count) - turned_left(glm::normalize(step)) * 1e-3;
      side.light.push_back(sill_light ? sill_light(sill) : floor.at(sill).light - stage.settings.ambient);
    }
    const bool walled = std::any_of(sides_.begin(), sides_.end(), [&](const Side& other) {
      return !other.solid && distance_to_segment(side.to, other.from, other.to) < 1e-6;
    });
    for (std::size_t j = 0; j < sides_.size() && !walled; ++j) {
      Side& other = sides_[j];
      if (!other.solid || glm::distance(other.from, side.to) > 1e-6) continue;
      if (turn_from(step, other.to - other.from) > 35 * exact_degree) continue;
      side.next = static_cast<int>(j);
      other.previous = static_cast<int>(i);
    }
  }
  const std::vector<Side> plain = sides_;
  for (int i = 0; i < static_cast<int>(plain.size()); ++i) {
    if (plain[i].solid && (plain[i].previous < 0) != (plain[i].next < 0)) fill_step(plain, i);
  }
}

void FaceReference::fill_step(const std::vector<Side>& plain, int end) {
  struct Sample {
    int side;
    std::size_t index;
    double distance;
  };
  const double depth = stage_.settings.wall_depth;
  const bool forward = plain[end].previous < 0;
  std::vector<Sample> samples;
  double length = 0;
  bool is_step = false;
  for (int on = end, before = end; on >= 0;
       before = std::exchange(on, forward ? plain[on].next : plain[on].previous)) {
    const Side& side = plain[on];
    const double turn = turn_from(plain[before].to - plain[before].from, side.to - side.from);
    is_step = is_step || (length < 0.7 * depth && std::abs(turn) > 35 * exact_degree);
    const double size = glm::distance(side.from, side.to);
    const std::size_t count = side.light.size();
    for (std::size_t i = 0; i < count; ++i)
      samples.push_back({on, forward ? i : count - 1 - i,
                         length + size * (static_cast<double>(i) + 0.5) / static_cast<double>(count)});
    length += size;
  }
  const double reach = std::min(depth, length);
  Color sum(0);
  float count = 0;
  for (const Sample& sample : samples) {
    if (sample.distance < 0.75 * reach || sample.distance > reach) continue;
    sum += plain[sample.side].light[sample.index];
    ++count;
  }
  for (const Sample& sample : samples) {
    Color& light = sides_[sample.side].light[sample.index];
    if (is_step && count > 0 && sample.distance <= reach) light = glm::max(light, sum / count);
  }
}

void FaceReference::add_sides(const Wall& wall, const std::vector<Wall>& walls) {
  const Place a = wall.segment.from;
  const Place step = Place(wall.segment.to) - a;
  if (!wall.solid) return sides_.push_back({a, a + step, false});
  std::vector<double> cuts{0, 1};
  for (const Wall& other : walls) {
    const Place c = other.segment.from;
    const Place across = Place(other.segment.to) - c;
    if (det(step, across) == 0) continue;
    const double t = det(c - a, across) / det(step, across);
    const double u = det(c - a, step) / det(step, across);
    if (t > 1e-9 && t < 1 - 1e-9 && u >= 0 && u <= 1) cuts.push_back(t);
  }
  std::sort(cuts.begin(), cuts.end());
  const Place aside = turned_left(glm::normalize(step)) * 1e-3;
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    const Place from = a + step * cuts[i];
    const Place to = a + step * cuts[i + 1];
    const bool left = in_solid((from + to) / 2.0 + aside);
    if (left != in_solid((from + to) / 2.0 - aside))
      sides_.push_back({left ? from : to, left ? to : from, true});
  }
}

bool FaceReference::in_solid(Place point) const { return static_cast<bool>(stage_.world.solid_at(point)); }

double FaceReference::distance_to_walls(Place point) const {
  double least = 1e30;
  for (const Side& side : sides_) least = std::min(least, distance_to_segment(point, side.from, side.to));
  return least;
}

/// Whether the segment, but for its very ends, is in a solid and crosses no side.
bool FaceReference::is_clear(Place from, Place to) const {
  const Place step = glm::normalize(to - from) * 1e-5;
  from += step;
  to -= step;
  return std::none_of(sides_.begin(), sides_.end(),
                      [&](const Side& side) {
                        const Place along = side.to - side.from;
                        return det(along, from - side.from) * det(along, to - side.from) < 0 &&
                               det(step, side.from - from) * det(step, side.to - from) <= 0;
                      }) &&
         in_solid((from + to) / 2.0);
}

bool FaceReference::in_wedge(const Side& side, Place point) const {
  if (side.next < 0) return false;
  const Place own = side.to - side.from;
  const Place next = sides_[side.next].to - side.to;
  return det(own, next) < 0 && glm::dot(point - side.to, own) >= 0 && glm::dot(point - side.to, next) <= 0;
}

/// The fade, times the mean of the light along the run within `depth` of the foot.
Color FaceReference::carried(int side, double foot, double depth) const {
  const double fade = eased(1 - depth / stage_.settings.wall_depth);
  if (fade == 0) return Color(0);
  const auto size = [&](int i) { return glm::distance(sides_[i].from, sides_[i].to); };
  double ring = size(side);
  int last = sides_[side].next;
  for (; last >= 0 && last != side; last = sides_[last].next) ring += size(last);
  const double blur = last < 0 ? depth : std::min(depth, ring / 2);
  Color sum(0);
  float count = 0;
  for (int i = -100; i <= 100; ++i) {
    int on = side;
    double at = foot + blur * i / 100;
    while (on >= 0 && at < 0) at += (on = sides_[on].previous) < 0 ? 0 : size(on);
    for (; on >= 0 && at > size(on); on = sides_[on].next) at -= size(on);
    if (on < 0) continue;
    const std::vector<Color>& light = sides_[on].light;
    const auto steps = static_cast<double>(light.size());
    sum += light[static_cast<std::size_t>(std::min(at / size(on) * steps, steps - 1))];
    ++count;
  }
  return sum * (static_cast<float>(fade) / count);
}

/// What reaches the point by bending round the corner, from the side's strip or from the wedge at its end.
Color FaceReference::spilled(int side, Place corner, Place point) const {
  const Side& own = sides_[side];
  const double size = glm::distance(own.from, own.to);
  const Place along = (own.to - own.from) / size;
  Color most(0);
  for (bool at_corner : {false, true}) {
    // Where the ray that reaches a place starts, if there is one.
    const auto start_of = [&](Place place) {
      return at_corner ? own.to : own.from + along * glm::dot(place - own.from, along);
    };
    const auto reaches = [&](Place place) {
      const double foot = glm::dot(place - own.from, along);
      const bool faces =
          at_corner ? in_wedge(own, place) : foot >= 0 && foot <= size && det(along, place - own.from) > 0;
      return faces && is_clear(start_of(place), place);
    };
    const double depth = glm::distance(start_of(corner), corner);
    const bool ends_run = (glm::distance(corner, own.from) < 1e-6 && own.previous < 0) ||
                          (glm::distance(corner, own.to) < 1e-6 && own.next < 0);
    if (depth < 1e-6 && (at_corner || !ends_run)) continue;
    const Place ray = at_corner ? (corner - own.to) / depth : turned_left(along);
    const double turn = turn_from(ray, point - corner);
    const Place aside = turned_left(ray) * std::copysign(1e-4, turn);
    const Place beyond = corner + ray * 0.05;
    if (std::abs(turn) >= 45 * exact_degree || !reaches(beyond - aside) || reaches(beyond + aside)) continue;
    // A thin wall may run through the corner itself, and the light keeps to its own side of that.
    if (!is_clear(corner, point) || !is_clear(beyond - aside, point)) continue;
    const double foot = at_corner ? size : std::clamp(glm::dot(corner - own.from, along), 0.0, size);
    const auto feather =
        static_cast<float>(eased(1 - std::sin(std::abs(turn)) / std::sin(45 * exact_degree)));
    most = glm::max(most, carried(side, foot, depth + glm::distance(corner, point)) * feather);
  }
  return most;
}

Color FaceReference::at(Place point) const {
  const double depth = stage_.settings.wall_depth;
  Color most(0);
  for (int i = 0; i < static_cast<int>(sides_.size()); ++i) {
    const Side& side = sides_[i];
    if (!side.solid || distance_to_segment(point, side.from, side.to) >= depth) continue;
    const double size = glm::distance(side.from, side.to);
    const Place along = (side.to - side.from) / size;
    const double foot = glm::dot(point - side.from, along);
    const double behind = det(along, point - side.from);
    if (foot >= 0 && foot <= size && behind > 0 && is_clear(side.from + along * foot, point))
      most = glm::max(most, carried(i, foot, behind));
    if (in_wedge(side, point) && is_clear(side.to, point))
      most = glm::max(most, carried(i, size, glm::distance(side.to, point)));
    for (const Side& other : sides_) {
      for (Place corner : {other.from, other.to}) {
        if (glm::distance(corner, point) < depth) most = glm::max(most, spilled(i, corner, point));
      }
    }
  }
  return most;
}

SealedRoom::SealedRoom(int seed) {
  Dice dice(seed);
  const auto pick = [&](std::initializer_list<float> values) {
    return values.begin()[dice.between(0, static_cast<int>(values.size()) - 1)];
  };
  const auto between = [&](float low, float high) { return low + (high - low) * dice.fraction(); };
  const auto heading = [](float angle) { return glm::vec2(std::cos(angle), std::sin(angle)); };
  const glm::vec2 centre = glm::vec2(pick({0, 0, 64, -3000}), pick({0, 0.37F, 500}));
  // A third are on whole numbers and square to the axes, so that walls coincide exactly.
  const bool square = seed % 3 == 0;
  const int count = square ? 4 : dice.between(3, 7);
  const float turn = between(0, full_turn);
  for (int i = 0; i < count; ++i) {
    const float angle =
        turn + full_turn * (static_cast<float>(i) + between(0, 0.3F)) / static_cast<float>(count);
    corners.push_back(centre +
                      (square ? glm::vec2(i % 3 == 0 ? -24 : 24, i < 2 ? -20 : 20) : heading(angle) * 34.0F));
  }
  const bool loop = dice.one_in(2);
  if (loop) stage.world.add_loop(corners).value();
  for (int i = 0; i < count; ++i) {
    const glm::vec2 from = corners[i];
    const glm::vec2 to = corners[(i + 1) % count];
    if (!loop) stage.world.add_line(from, to).value();
    const glm::vec2 along = glm::normalize(to - from);
    const glm::vec2 inward{-along.y, along.x};
    for (float side : {1.0F, -1.0F, 1.0F, -1.0F}) {
      if (dice.one_in(4)) continue;
      glm::vec2 half{between(1, 12), between(1, 9)};
      glm::vec2 at = from + (to - from) * pick({0, 1, dice.fraction(), dice.fraction(), dice.fraction()});
      if (square) {
        half = glm::round(half);
        at = from + glm::round(at - from);
      }
      const float gap = pick({0, 0, 0, 1e-5F, -1e-5F, 1e-3F, -1e-3F, 0.02F, 0.5F, -2});
      const glm::vec2 middle = at + along * (half.x * pick({-1, 0, 1})) + inward * (side * (half.y + gap));
      const float tilt = pick({0, 0, 0, 0, 1e-4F, 0.02F, dice.fraction()});
      if (square && tilt == 0) {
        stage.add_box(middle, i % 2 == 0 ? half : glm::vec2(half.y, half.x));
      } else {
        stage.add_box(middle, half, std::atan2(along.y, along.x) + tilt);
      }
    }
    const glm::vec2 outside = from + (to - from) * dice.fraction() - inward * pick({0.05F, 1, 8, 30});
    stage.lights.push_back({.position = outside,
                            .range = 200,
                            .intensity = pick({1, 4}),
                            .source_radius = pick({0, 0, 1, 6, 25}),
                            .falloff = Falloff::none});
    if (seed % 2 == 1) stage.viewers.push_back({.eye = outside});
  }
  stage.name = "sealed room " + std::to_string(seed);
  stage.size = {64, 64};
  stage.camera = {.target = centre + glm::vec2(between(-14, 14), between(-14, 14)),
                  .offset = {32, 32},
                  .zoom = pick({0.3F, 0.7F, 1, 1, between(0.5F, 3)}),
                  .rotation = pick({0, 0, between(0, full_turn)})};
  // With viewers, any sight shows as the white ambient.
  stage.settings = {.ambient = Color(stage.viewers.empty() ? 0 : 1),
                    .wall_depth = pick({0.5F, 3, 12, 40, 500, between(1, 30)}),
                    .texel_size = pick({0, 0, 0, 1, 4, between(0.5F, 6)}),
                    .texel_filter = dice.one_in(3) ? TexelFilter::linear : TexelFilter::nearest};
}

bool SealedRoom::holds(glm::vec2 point, float reach) const {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Place along = glm::normalize(Place(corners[(i + 1) % corners.size()] - corners[i]));
    if (det(along, point - corners[i]) < reach * std::sqrt(2.0) + 0.02) return false;
  }
  return true;
}

int SealedRoom::leaks_in(const Picture& picture, int& checked) const {
  const float pixel = 1 / stage.camera.zoom;
  const float texels = stage.settings.texel_filter == TexelFilter::linear ? 1.5F : 1;
  const float reach = stage.settings.texel_size > pixel ? stage.settings.texel_size * texels : pixel / 2;
  int leaks = 0;
  for (int y = 0; y < stage.size.y; ++y) {
    for (int x = 0; x < stage.size.x; ++x) {
      if (!holds(stage.camera.to_world(glm::vec2(x, y) + 0.5F), reach)) continue;
      ++checked;
      leaks += picture.at(x, y) == glm::ivec3(0) ? 0 : 1;
    }
  }
  return leaks;
}

int sealed_room_count(int otherwise) {
  const char* count = std::getenv("SIGHTLINE_SEALED_ROOMS");  // NOLINT(concurrency-mt-unsafe)
  return count == nullptr ? otherwise : static_cast<int>(std::strtol(count, nullptr, 10));
}

}  // namespace sightline::testing
