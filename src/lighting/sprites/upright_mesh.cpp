// Lays a grid over each sprite, asks the field for the light at its corners, and joins them in triangles.
#include <limits>

#include "lighting/field/field.hpp"
#include "lighting/fog/explored_window.hpp"
#include "lighting/sprites/footing.hpp"

namespace sightline {
namespace detail::lighting {
namespace {

Result<void> validate_sprite(const World& world, const UprightSprite& sprite) {
  if (sprite.body && !world.contains(sprite.body))
    return Error{ErrorCode::stale_shape, "body names no shape in this world"};
  return check({place_in_world("feet", sprite.feet),
                extent("size", sprite.size),
                {is_between(sprite.pivot, -16, 16), "pivot", "from -16 to 16"},
                extent("lift", glm::vec2(sprite.lift)),
                {is_between(glm::vec2(sprite.cells), 0, 256), "cells", "from 0 to 256"}});
}

glm::ivec2 cells_of(const UprightSprite& sprite, bool has_body) {
  if (sprite.size.x == 0 || sprite.size.y == 0) return {0, 0};
  const int rows = sprite.cells.y > 0 ? sprite.cells.y : 8;
  if (sprite.cells.x > 0) return {sprite.cells.x, rows};
  const double square = std::round(rows * static_cast<double>(sprite.size.x) / sprite.size.y);
  return {has_body ? 2 : static_cast<int>(std::clamp(square, 2.0, 64.0)), rows};
}

}  // namespace

struct UprightMeshData {
  /// 65,536 sprites of 256 corners each, which take about 2 GB.
  static constexpr std::size_t most_vertices = std::size_t{1} << 24;

  std::vector<UprightPart> parts;
  // These lists never shrink, so that nothing is filled with zeros first.
  std::vector<UprightVertex> vertices;
  std::vector<int> indices;
  std::size_t vertex_count = 0;
  std::size_t index_count = 0;

  LightField own_field;
  std::vector<Footing> footings;  // One for each sprite, like the groups.
  std::vector<SpotGroup> groups;
  std::vector<Spot> spots;  // One for each vertex, like the samples, but column by column.
  std::vector<LightSample> samples;

  void clear() {
    parts.clear();
    footings.clear();
    groups.clear();
    vertex_count = index_count = 0;
  }

  /// Gives each sprite its footing and its part of the buffers.
  void lay_out(const Field& field, std::span<const UprightSprite> sprites) {
    const Camera& camera = field.frame().camera;
    const Vec right = heading(camera.rotation);
    const Vec front = left_of(right) * (camera.y_up ? -1 : 1);
    for (const UprightSprite& sprite : sprites) {
      Footing& footing = footings.emplace_back(Footing{&field.world(), right, front});
      footing.stand(sprite);
      const glm::ivec2 cells = cells_of(sprite, static_cast<bool>(footing.body));
      const std::size_t corners = cells.x == 0 ? 0 : static_cast<std::size_t>(cells.x + 1) * (cells.y + 1);
      parts.push_back({cells, vertex_count, corners, index_count, std::size_t{6} * cells.x * cells.y});
      vertex_count += corners;
      index_count += parts.back().index_count;
      groups.push_back({parts.back().first_vertex, corners, footing.body});
    }
  }

  /// Places the part's vertices on the screen, and its spots in the world.
  void place(const Camera& camera, const UprightSprite& sprite, const Footing& footing,
             const UprightPart& part) {
    const Vec on_screen = widen(camera.to_screen(sprite.feet));
    const double width = sprite.flip ? -sprite.size.x : sprite.size.x;
    const auto across = [&](double u) { return (u - sprite.pivot.x) * width; };
    const auto up = [&](double v) { return sprite.lift + (sprite.pivot.y - v) * sprite.size.y; };
    const auto inset = [&](double share, double side) {
      return share + (0.5 - share) * std::min(2 * footing.hair / side, 1.0);
    };
    glm::vec2 rows[257];  // The y on the screen, and the v.
    float heights[257];
    const double lowest = std::min<double>(footing.hair, coordinate_limit);
    for (int y = 0; y <= part.cells.y; ++y) {
      const double v = static_cast<double>(y) / part.cells.y;
      const double height = std::clamp<double>(up(inset(v, sprite.size.y)), lowest, coordinate_limit);
      rows[y] = narrow({on_screen.y - up(v) * camera.zoom, v});
      heights[y] = static_cast<float>(height);
    }
    Spot* spot = &spots[part.first_vertex];
    for (int x = 0; x <= part.cells.x; ++x) {
      const double u = static_cast<double>(x) / part.cells.x;
      const Vec ground = stored(footing.under(across(inset(u, sprite.size.x))));
      const auto left = static_cast<float>(on_screen.x + across(u) * camera.zoom);
      UprightVertex* vertex = &vertices[part.first_vertex + x];
      for (int y = 0; y <= part.cells.y; ++y) {
        vertex[y * (part.cells.x + 1)].position = {left, rows[y].x};
        vertex[y * (part.cells.x + 1)].uv = {static_cast<float>(u), rows[y].y};
        *spot++ = {ground, heights[y]};
      }
    }
  }

  void hide_unseen(const Field& field, const Sight& sight, const UprightSprite& sprite,
                   const Footing& footing, const UprightPart& part) {
    const Frame& frame = field.frame();
    // A body is seen and known as a whole, and any other sprite column by column.
    const std::size_t step = footing.body ? part.vertex_count : part.cells.y + 1;
    for (std::size_t first = part.first_vertex, end = first + part.vertex_count; first < end; first += step) {
      const glm::vec2 ground = footing.body ? sprite.feet : narrow(spots[first].at);
      const float seen = sight.at(field.world(), ground, footing.body);
      const float reach = std::max(sprite.size.x, sprite.size.y);
      const float known = frame.explored == nullptr ? 0
                          : footing.body            ? footing.explored_around(*frame.explored, reach)
                                                    : frame.explored->explored_at(ground);
      const Color memory = memory_of(frame.settings, known);
      const Color least = seen > 0 ? sight.night_vision_at(field.world(), ground, footing.body) : Color(0);
      for (LightSample& sample : std::span(samples).subspan(first, step))
        sample = {memory * (1 - seen) + brighter(sample.light, least) * seen, sample.direction * seen};
    }
  }

  /// Gives the part's vertices their light, and joins them.
  void finish(const UprightPart& part, bool overbright) {
    const int stride = part.cells.x + 1;
    const float most = overbright ? std::numeric_limits<float>::max() : 1;
    const LightSample* sample = &samples[part.first_vertex];
    for (int x = 0; x <= part.cells.x; ++x) {
      for (int y = 0; y <= part.cells.y; ++y, ++sample) {
        UprightVertex& vertex = vertices[part.first_vertex + (y * stride + x)];
        for (int c = 0; c < 3; ++c) vertex.light[c] = std::min(sample->light[c], most);
        vertex.direction = sample->direction;
      }
    }
    // These are copies, as a store to an index could otherwise change any of them.
    const auto [columns, rows, first] =
        std::array{part.cells.x, part.cells.y, static_cast<int>(part.first_vertex)};
    const int corners[] = {0, 1, stride, stride, 1, stride + 1};
    int* index = &indices[part.first_index];
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) {
        const int above = first + y * stride + x;
        for (int i = 0; i < 6; ++i) *index++ = above + corners[i];
      }
    }
  }

  /// `is_list` says how an error is to name a sprite. An error may leave the mesh half built.
  Result<void> try_build(LightField& source, std::span<const UprightSprite> sprites, bool is_list) {
    const Result<Field*> held = Field::of(source);
    if (!held) return held.error();
    Field& field = *held.value();
    for (std::size_t i = 0; i < sprites.size(); ++i) {
      const Result<void> checked = validate_sprite(field.world(), sprites[i]);
      if (checked) continue;
      return is_list ? in_list("sprites", i, checked.error())
                     : Error{checked.error().code, "sprite." + checked.error().message};
    }
    lay_out(field, sprites);
    if (vertex_count == 0) return {};
    if (vertex_count > most_vertices)
      return Error{ErrorCode::too_large, "sprites must have at most 16777216 corners between them"};
    grow(vertices, vertex_count);
    grow(spots, vertex_count);
    grow(samples, vertex_count);
    grow(indices, index_count);

    const Frame& frame = field.frame();
    const auto for_each_sprite = [&](const auto& work) {
      for_each_item(field.parallel_for, sprites.size(), [&](std::size_t i, std::size_t /*task*/) {
        if (parts[i].vertex_count > 0) work(i);
      });
    };
    for_each_sprite([&](std::size_t i) { place(frame.camera, sprites[i], footings[i], parts[i]); });
    auto sampled = field.sample({spots.data(), vertex_count}, groups, {samples.data(), vertex_count});
    if (!sampled) return sampled;
    const Sight& sight = field.sight();
    for_each_sprite([&](std::size_t i) {
      if (has_fog(frame)) hide_unseen(field, sight, sprites[i], footings[i], parts[i]);
      finish(parts[i], frame.settings.overbright);
    });
    return {};
  }

  Result<void> build(LightField& field, std::span<const UprightSprite> sprites, bool is_list) {
    clear();
    Result<void> built = try_build(field, sprites, is_list);
    if (!built) clear();
    return built;
  }
};

}  // namespace detail::lighting

UprightMesh::UprightMesh() noexcept = default;
UprightMesh::UprightMesh(UprightMesh&& other) noexcept = default;
UprightMesh& UprightMesh::operator=(UprightMesh&& other) noexcept = default;
UprightMesh::~UprightMesh() = default;

Result<void> UprightMesh::build(LightField& field, std::span<const UprightSprite> sprites) {
  if (!data_) data_ = std::make_unique<detail::lighting::UprightMeshData>();
  return data_->build(field, sprites, true);
}

Result<void> UprightMesh::build(LightField& field, const UprightSprite& sprite) {
  if (!data_) data_ = std::make_unique<detail::lighting::UprightMeshData>();
  return data_->build(field, {&sprite, 1}, false);
}

Result<void> UprightMesh::build(const World& world, const Frame& frame, const UprightSprite& sprite) {
  if (!data_) data_ = std::make_unique<detail::lighting::UprightMeshData>();
  data_->clear();
  if (auto updated = data_->own_field.update(world, frame); !updated) return updated;
  return build(data_->own_field, sprite);
}

std::span<const UprightPart> UprightMesh::parts() const {
  return data_ ? data_->parts : std::span<const UprightPart>();
}

glm::ivec2 UprightMesh::cells() const { return parts().empty() ? glm::ivec2(0) : parts()[0].cells; }

std::span<const UprightVertex> UprightMesh::vertices() const {
  return data_ ? std::span(data_->vertices).first(data_->vertex_count) : std::span<const UprightVertex>();
}

std::span<const int> UprightMesh::indices() const {
  return data_ ? std::span(data_->indices).first(data_->index_count) : std::span<const int>();
}

}  // namespace sightline
