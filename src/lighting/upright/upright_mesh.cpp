// A sprite is a rectangle in space that stands on a line through its feet. That line is often where light
// changes at once: a wall's front stands on the wall's own outline, ends in corners, and may reach a roof. So
// light is measured a hair in front of the rectangle, and a hair inside its edges.
#include "lighting/frame/validate.hpp"
#include "lighting/math/vectors.hpp"
#include "lighting/upright/viewer_sight.hpp"
#include "sightline/upright.hpp"

namespace sightline {
namespace detail::lighting {
namespace {

Result<void> validate_sprite(const World& world, const UprightSprite& sprite) {
  const auto all_within = [](glm::vec2 value, float least, float most) {
    return value.x >= least && value.x <= most && value.y >= least && value.y <= most;
  };
  const auto bad = [](const char* message) { return Error{ErrorCode::bad_argument, message}; };
  if (!within_limit(sprite.feet))
    return Error{ErrorCode::bad_coordinate, "sprite.feet must be within 16777216 of 0 on each axis"};
  if (!all_within(sprite.size, 0, coordinate_limit)) return bad("sprite.size must be from 0 to 16777216");
  if (!all_within(sprite.pivot, -16, 16)) return bad("sprite.pivot must be from -16 to 16");
  if (!all_within({sprite.lift, 0}, 0, coordinate_limit))
    return bad("sprite.lift must be from 0 to 16777216");
  if (!all_within(sprite.cells, 0, 256)) return bad("sprite.cells must be from 0 to 256");
  if (sprite.body && !world.contains(sprite.body))
    return Error{ErrorCode::stale_shape, "sprite.body names no shape in this world"};
  return {};
}

glm::vec2 point_in_world(Vec point) {
  constexpr Vec limit{coordinate_limit, coordinate_limit};
  return narrow(clamp_between(point, limit * -1, limit));
}

/// The floor under a sprite.
class Footing {
 public:
  Footing(const World& world, const Camera& camera, const UprightSprite& sprite)
      : world_(world),
        right_(heading(camera.rotation)),
        front_(left_of(right_) * (camera.y_up ? -1 : 1)),
        feet_(widen(sprite.feet)),
        hair_(std::max(std::min(sprite.size.x, sprite.size.y) / 256.0, length(feet_) * 0x1p-21)) {
    // A prop's feet are often on the front of its body, and rounding may leave them just outside.
    for (Vec inside : {feet_ - front_ * hair_, feet_, feet_ + front_ * hair_}) {
      if (!world.covers(sprite.body, point_in_world(inside))) continue;
      if (world.options(sprite.body).value().material != ShapeMaterial::body) break;
      body_ = sprite.body;
      feet_ = inside;
      return;
    }
    feet_ = feet_ + front_ * hair_;
  }

  /// None unless it is a body, with the feet in it.
  ShapeId body() const { return body_; }
  double hair() const { return hair_; }

  /// Where light is measured for the part of the picture that is so far to the right of the feet.
  glm::vec2 under(double across) const {
    const Vec point = feet_ + right_ * across;
    return body_ ? edge_toward(point).inside : point_in_world(point);
  }

  /// Nobody explores the inside of a body, so it is as well known as the best known floor beside it.
  float explored_around(const ExploredMap& map, double reach) const {
    float most = 0;
    for (Vec way : {right_, right_ * -1, front_, front_ * -1}) {
      most = std::max(most, map.explored_at(edge_toward(feet_ + way * reach).outside));
    }
    return most;
  }

 private:
  struct Crossing {
    glm::vec2 inside;
    glm::vec2 outside;
  };

  /// To each side of the body's outline, on the way from the feet. Both are the point if that is inside.
  Crossing edge_toward(Vec point) const {
    Crossing crossing{point_in_world(feet_), point_in_world(point)};
    if (world_.covers(body_, crossing.outside)) return {crossing.outside, crossing.outside};
    for (int step = 0; step < 6; ++step) {
      // Never exactly half, which would often land on the outline of a body of round size.
      const glm::vec2 between = narrow(mix(widen(crossing.inside), widen(crossing.outside), 0.49));
      (world_.covers(body_, between) ? crossing.inside : crossing.outside) = between;
    }
    return crossing;
  }

  const World& world_;
  Vec right_;  // The screen's right and down, in the world.
  Vec front_;
  Vec feet_;
  double hair_;
  ShapeId body_{};
};

glm::ivec2 cells_of(const UprightSprite& sprite, bool has_body) {
  const int rows = sprite.cells.y > 0 ? sprite.cells.y : 8;
  if (sprite.cells.x > 0) return {sprite.cells.x, rows};
  const double square = std::round(rows * static_cast<double>(sprite.size.x) / sprite.size.y);
  return {has_body ? 2 : static_cast<int>(std::clamp(square, 2.0, 64.0)), rows};
}

}  // namespace

struct UprightMeshData {
  glm::ivec2 cells{0, 0};
  std::vector<UprightVertex> vertices;
  std::vector<int> indices;

  LightMeter meter;
  ViewerSight sight;
  std::vector<glm::vec3> points;  // One for each vertex, like the samples.
  std::vector<LightSample> samples;

  void place(const Camera& camera, const UprightSprite& sprite, const Footing& footing) {
    const glm::ivec2 corners = cells + 1;
    vertices.resize(static_cast<std::size_t>(corners.x) * corners.y);
    points.resize(vertices.size());
    const Vec on_screen = widen(camera.to_screen(sprite.feet));
    const double width = sprite.flip ? -sprite.size.x : sprite.size.x;
    const auto across = [&](double u) { return (u - sprite.pivot.x) * width; };
    const auto up = [&](double v) { return sprite.lift + (sprite.pivot.y - v) * sprite.size.y; };
    const auto inset = [&](double part, double side) {
      return std::lerp(part, 0.5, std::min(2 * footing.hair() / side, 1.0));
    };
    const double lowest = std::min<double>(footing.hair(), coordinate_limit);
    for (int x = 0; x < corners.x; ++x) {
      const double u = static_cast<double>(x) / cells.x;
      const glm::vec2 ground = footing.under(across(inset(u, sprite.size.x)));
      for (int y = 0; y < corners.y; ++y) {
        const double v = static_cast<double>(y) / cells.y;
        const std::size_t i = y * corners.x + x;
        vertices[i] = {narrow(on_screen + Vec{across(u), -up(v)} * camera.zoom), narrow({u, v})};
        points[i] = {ground, std::clamp<double>(up(inset(v, sprite.size.y)), lowest, coordinate_limit)};
      }
    }
  }

  void hide_unseen(const World& world, const Frame& frame, const UprightSprite& sprite,
                   const Footing& footing) {
    sight.update(world, frame.viewers);
    const ShapeId body = footing.body();
    float seen = 0;
    float known = 0;
    for (int x = 0; x <= cells.x; ++x) {
      if (!body || x == 0) {
        const glm::vec2 ground = points[x];
        seen = body ? sight.of_shape(world, body, sprite.feet) : sight.at(ground);
        if (frame.explored != nullptr) {
          known = body ? footing.explored_around(*frame.explored, std::max(sprite.size.x, sprite.size.y))
                       : frame.explored->explored_at(ground);
        }
      }
      const Color memory = frame.settings.unexplored * (1 - known) + frame.settings.remembered * known;
      for (std::size_t i = x; i < samples.size(); i += cells.x + 1) {
        samples[i] = {memory * (1 - seen) + samples[i].light * seen, samples[i].direction * seen};
      }
    }
  }

  void join_corners() {
    for (int y = 0; y < cells.y; ++y) {
      for (int x = 0; x < cells.x; ++x) {
        const int above = y * (cells.x + 1) + x;
        const int below = above + cells.x + 1;
        indices.insert(indices.end(), {above, above + 1, below, below, above + 1, below + 1});
      }
    }
  }

  Result<void> build(const World& world, const Frame& frame, const UprightSprite& sprite) {
    cells = {0, 0};
    vertices.clear();
    indices.clear();
    if (auto checked = validate_sprite(world, sprite); !checked) return checked;
    if (auto checked = validate_frame(frame); !checked) return checked;
    if (sprite.size.x == 0 || sprite.size.y == 0) return {};

    const Footing footing(world, frame.camera, sprite);
    cells = cells_of(sprite, static_cast<bool>(footing.body()));
    place(frame.camera, sprite, footing);
    samples.resize(points.size());
    if (auto sampled = meter.sample(world, frame, points, samples); !sampled) {
      cells = {0, 0};
      vertices.clear();
      return sampled;
    }
    if (!frame.viewers.empty()) hide_unseen(world, frame, sprite, footing);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      vertices[i].light = samples[i].light;
      vertices[i].direction = samples[i].direction;
      for (int c = 0; c < 3 && !frame.settings.overbright; ++c)
        vertices[i].light[c] = std::min(vertices[i].light[c], 1.0F);
    }
    join_corners();
    return {};
  }
};

}  // namespace detail::lighting

UprightMesh::UprightMesh() noexcept = default;
UprightMesh::UprightMesh(UprightMesh&& other) noexcept = default;
UprightMesh& UprightMesh::operator=(UprightMesh&& other) noexcept = default;
UprightMesh::~UprightMesh() = default;

Result<void> UprightMesh::build(const World& world, const Frame& frame, const UprightSprite& sprite) {
  if (!data_) data_ = std::make_unique<detail::lighting::UprightMeshData>();
  return data_->build(world, frame, sprite);
}

glm::ivec2 UprightMesh::cells() const { return data_ ? data_->cells : glm::ivec2(0); }

std::span<const UprightVertex> UprightMesh::vertices() const {
  return data_ ? data_->vertices : std::span<const UprightVertex>();
}

std::span<const int> UprightMesh::indices() const { return data_ ? data_->indices : std::span<const int>(); }

}  // namespace sightline
