// Asks the field for the light at the corners of a mesh's grids, and joins them in triangles.
#include "lighting/fog/explored_window.hpp"
#include "lighting/sprites/mesh_data.hpp"

namespace sightline {
namespace detail::lighting {

/// 65,536 sprites of 256 corners each, which take about 2 GB.
constexpr std::size_t most_vertices = std::size_t{1} << 24;

void UprightMeshData::clear() {
  parts.clear();
  fogs.clear();
  footings.clear();
  groups.clear();
  vertex_count = index_count = 0;
}

const UprightPart& UprightMeshData::add_part(glm::ivec2 cells, ShapeId shape) {
  const std::size_t corners = cells.x == 0 ? 0 : static_cast<std::size_t>(cells.x + 1) * (cells.y + 1);
  parts.push_back({cells, vertex_count, corners, index_count, std::size_t{6} * cells.x * cells.y});
  fogs.push_back({corners > 0 ? shape : ShapeId()});
  vertex_count += corners;
  index_count += parts.back().index_count;
  return parts.back();
}

/// A grid is a whole level's walls. A tile's lid goes by the floor round it, and all else by the floor below.
void find_tile_fog(const Sight& sight, const ExploredMap* explored, UprightMeshData::Fog& fog) {
  if (fog.surface == nullptr || fog.surface->across.z != 0 || fog.surface->down.z != 0) {
    fog.shape = {};
    return;
  }
  constexpr float parts[] = {-1.0F / 64, 0.125F, 0.5F, 0.875F, 1 + 1.0F / 64};
  for (int i = 0; i < 25 && fog.sight.seen < 1; ++i) {
    if (i % 5 % 4 != 0 && i / 5 % 4 != 0) continue;
    const glm::vec2 place =
        fog.surface->corner + fog.surface->across * parts[i % 5] + fog.surface->down * parts[i / 5];
    if (const Sight::Seen there = sight.at(place); there.seen > fog.sight.seen) fog.sight = there;
    if (explored != nullptr && fog.known < 1) fog.known = std::max(fog.known, explored->explored_at(place));
  }
}

void UprightMeshData::find_fog(Field& field) {
  const World& world = field.world();
  const ExploredMap* const explored = field.frame().explored;
  const Sight& sight = field.sight();
  for (std::size_t i = 0; i < fogs.size(); ++i) {
    Fog& fog = fogs[i];
    if (fog.shape && world.extent(fog.shape).value().grid.width > 0) {
      find_tile_fog(sight, explored, fog);
    } else if (i > 0 && fog.shape == fogs[i - 1].shape) {
      fog = fogs[i - 1];
    } else if (fog.shape) {
      fog.sight = sight.of_shape(world, fog.shape, field.walls);
      if (explored == nullptr || fog.sight.seen == 1) continue;
      world.walls_of(fog.shape, world.extent(fog.shape).value().bounds, field.walls);
      fog.known = explored_beside(*explored, field.walls);
    }
  }
}

/// A part with a shape is seen and known as a whole, and any other by the floor under each corner.
void UprightMeshData::hide_unseen(const Frame& frame, const Sight& sight, std::size_t number) {
  Fog fog = fogs[number];
  for (std::size_t first = parts[number].first_vertex, i = first; i < first + parts[number].vertex_count;
       ++i) {
    if (!fog.shape && (i == first || spots[i].at != spots[i - 1].at)) {
      fog.sight = sight.at(narrow(spots[i].at));
      fog.known = frame.explored != nullptr ? frame.explored->explored_at(narrow(spots[i].at)) : 0;
    }
    const float seen = fog.sight.seen;
    samples[i] = {memory_of(frame.settings, fog.known) * (1 - seen) +
                      brighter(samples[i].light, fog.sight.least) * seen,
                  samples[i].direction * seen};
  }
}

/// Gives the part's vertices their light, and joins them.
void UprightMeshData::finish(const UprightPart& part, bool overbright) {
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

/// An error leaves no parts.
template <class Item>
Result<void> UprightMeshData::build(LightField& source, std::span<const Item> items, bool is_list) {
  clear();
  const auto fail = [&](const Error& error) { return clear(), error; };
  const Result<Field*> held = Field::of(source);
  if (!held) return held.error();
  Field& field = *held.value();
  if (auto laid = lay_out(field, items, is_list); !laid) return fail(laid.error());
  if (vertex_count == 0) return {};
  if (vertex_count > most_vertices)
    return fail(
        {ErrorCode::too_large, "sprites or surfaces must have at most 16777216 corners between them"});
  grow(vertices, vertex_count);
  grow(spots, vertex_count);
  grow(samples, vertex_count);
  grow(indices, index_count);

  const Frame& frame = field.frame();
  const auto for_each_part = [&](const auto& work) {
    for_each_item(field.parallel_for, parts.size(), [&](std::size_t i, std::size_t /*task*/) {
      if (parts[i].vertex_count > 0) work(i);
    });
  };
  for_each_part([&](std::size_t i) { place(frame, items[i], i); });
  auto sampled = field.sample({spots.data(), vertex_count}, groups, {samples.data(), vertex_count});
  if (!sampled) return fail(sampled.error());
  if (has_fog(frame)) find_fog(field);
  const Sight& sight = field.sight();
  for_each_part([&](std::size_t i) {
    if (has_fog(frame)) hide_unseen(frame, sight, i);
    finish(parts[i], frame.settings.overbright);
  });
  return {};
}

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
  return data_->build(field, std::span(&sprite, 1), false);
}

Result<void> UprightMesh::build(LightField& field, std::span<const Surface> surfaces) {
  if (!data_) data_ = std::make_unique<detail::lighting::UprightMeshData>();
  return data_->build(field, surfaces, true);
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
