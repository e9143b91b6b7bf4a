#include "visibility/world/wall_store.hpp"

#include <algorithm>

#include "geometry/assert.hpp"

namespace sightline::detail {

WallStore::WallStore() : local_(limit_walls) {
  free_.fill(none);
  constexpr float far = coordinate_limit;
  const std::array<glm::vec2, limit_walls> corners{{{-far, -far}, {far, -far}, {far, far}, {-far, far}}};
  for (std::uint32_t side = 0; side < limit_walls; ++side) {
    walls_.push_back({{corners[side], corners[(side + 1) % limit_walls]}, {}, 0, 0, 0, 0, 0, all_layers});
  }
}

std::uint32_t WallStore::make_chunk(std::span<const Segment> local, WallRecord like,
                                    const Placement& placement) {
  SIGHTLINE_ASSERT(!local.empty() && local.size() <= chunk_size);
  std::uint32_t chunk = free_[local.size()];
  if (chunk == none) {
    chunk = static_cast<std::uint32_t>(chunks_.size());
    chunks_.push_back({static_cast<std::uint32_t>(walls_.size()), none, none,
                       static_cast<std::uint8_t>(local.size()), false});
    walls_.resize(walls_.size() + local.size());
    local_.resize(walls_.size());
  } else {
    free_[local.size()] = chunks_[chunk].next;
  }
  chunks_[chunk].next = none;
  chunks_[chunk].settled = false;
  std::uint32_t index = chunks_[chunk].first;
  for (const Segment& segment : local) {
    like.ends = {placement(segment.from), placement(segment.to)};
    local_[index] = segment;
    walls_[index++] = like;
    ++like.number;
  }
  size_ += local.size();
  return chunk;
}

void WallStore::plant(BoxTree& tree, std::span<const std::uint32_t> chunks) {
  std::vector<std::uint32_t> leaves;
  leaves.reserve(chunks.size());
  for (const std::uint32_t index : chunks) {
    Chunk& chunk = chunks_[index];
    chunk.leaf = tree.make_leaf(box(index), {chunk.first, chunk.end()});
    leaves.push_back(chunk.leaf);
  }
  tree.insert(leaves);
}

void WallStore::publish(std::span<const std::uint32_t> chunks) {
  if (chunks.size() != 1) return plant(loose_, chunks);
  Chunk& chunk = chunks_[chunks[0]];
  chunk.leaf = loose_.insert(box(chunks[0]), {chunk.first, chunk.end()});
}

void WallStore::note_if_plain(std::uint32_t index) {
  const std::uint32_t is_plain = walls_[index].is_plain() ? 1 : 0;
  not_plain_ += plain_[index / 32] >> index % 32 & 1;
  not_plain_ -= is_plain;
  plain_[index / 32] = (plain_[index / 32] & ~(1U << index % 32)) | is_plain << index % 32;
}

void WallStore::unmesh(const Chunk& chunk) {
  for (std::uint32_t index = chunk.first; index < chunk.end(); ++index) {
    if (walls_[index].meshed != 0) mesh_.remove(walls_[index], index);
    walls_[index].meshed = 0;
  }
}

void WallStore::remove(std::uint32_t chunk) {
  Chunk& gone = chunks_[chunk];
  unmesh(gone);
  (gone.settled ? settled_ : loose_).remove(gone.leaf);
  gone.next = free_[gone.count];
  free_[gone.count] = chunk;
  size_ -= gone.count;
}

void WallStore::place(std::uint32_t chunk, const Placement& placement) {
  Chunk& moved = chunks_[chunk];
  unmesh(moved);
  for (std::uint32_t index = moved.first; index < moved.end(); ++index) {
    walls_[index].ends = {placement(local_[index].from), placement(local_[index].to)};
  }
  if (!moved.settled) return loose_.move(moved.leaf, box(chunk));
  settled_.remove(moved.leaf);
  moved.settled = false;
  publish({&chunk, 1});
}

void WallStore::set_filtering(std::uint32_t chunk, std::uint32_t layers, bool raised) {
  for (std::uint32_t index = chunks_[chunk].first; index < chunks_[chunk].end(); ++index) {
    walls_[index].layers = layers;
    walls_[index].raised = raised ? 1 : 0;
    if (walls_[index].meshed != 0) note_if_plain(index);
  }
}

void WallStore::optimize(std::span<const std::uint32_t> chunks) {
  walls_.shrink_to_fit();
  local_.shrink_to_fit();
  chunks_.shrink_to_fit();
  std::vector<std::uint32_t> order;
  order.reserve(size_);
  for (const std::uint32_t chunk : chunks) {
    for (std::uint32_t index = chunks_[chunk].first; index < chunks_[chunk].end(); ++index) {
      order.push_back(index);
    }
  }
  mesh_.build(walls_, order);
  plain_.assign(walls_.size() / 32 + 1, ~0U);
  not_plain_ = 0;
  for (const std::uint32_t index : order) {
    if (walls_[index].meshed != 0) note_if_plain(index);
  }

  std::vector<std::uint32_t> settled;
  std::vector<std::uint32_t> loose;
  for (const std::uint32_t chunk : chunks) {
    const std::span<const WallRecord> own = walls(chunk);
    chunks_[chunk].settled = std::all_of(own.begin(), own.end(), [](const WallRecord& wall) {
      return wall.meshed != 0 || !wall.has_length();
    });
    (chunks_[chunk].settled ? settled : loose).push_back(chunk);
  }
  settled_.reset(settled.size());
  plant(settled_, settled);
  loose_.reset(loose.size());
  plant(loose_, loose);
}

Rect WallStore::box(std::uint32_t chunk) const {
  Rect all = walls(chunk).front().box();
  for (const WallRecord& wall : walls(chunk)) all = enclose(all, wall.box());
  return all;
}

}  // namespace sightline::detail
