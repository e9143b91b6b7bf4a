// What must be true of a world between edits. These checks go through everything, so only tests call them.
#include <algorithm>

#include "geometry/assert.hpp"
#include "visibility/world/world_data.hpp"

namespace sightline::detail {

std::size_t BoxTree::validate() const {
  std::size_t leaves = 0;
  std::size_t nodes = 0;
  std::vector<std::uint32_t> pending;
  if (!empty()) pending.push_back(root_);
  SIGHTLINE_ASSERT(empty() || root().parent == none);
  for (; !pending.empty(); ++nodes) {
    const std::uint32_t index = pending.back();
    pending.pop_back();
    const Node& node = nodes_[index];
    if (node.is_leaf()) {
      ++leaves;
      continue;
    }
    SIGHTLINE_ASSERT(node.height == 1 + std::max(child(node, 0).height, child(node, 1).height));
    for (const std::uint32_t below : node.children) {
      SIGHTLINE_ASSERT(nodes_[below].parent == index);
      SIGHTLINE_ASSERT(enclose(node.box, nodes_[below].box) == node.box);
      pending.push_back(below);
    }
  }
  for (std::uint32_t index = free_; index != none; index = nodes_[index].parent) ++nodes;
  SIGHTLINE_ASSERT(nodes == nodes_.size());
  return leaves;
}

void WallStore::validate(std::span<const std::uint32_t> chunks) const {
  std::size_t size = 0;
  std::size_t meshed = 0;
  for (const std::uint32_t index : chunks) {
    const Chunk& chunk = chunks_[index];
    const BoxTree::Node& leaf = (chunk.settled ? settled_ : loose_)[chunk.leaf];
    SIGHTLINE_ASSERT(leaf.is_leaf() && leaf.box == box(index));
    SIGHTLINE_ASSERT(leaf.children[0] == chunk.first && leaf.children[1] == chunk.end());
    for (std::uint32_t i = chunk.first; i < chunk.end(); ++i, ++size) {
      const WallRecord& wall = walls_[i];
      SIGHTLINE_ASSERT(in_world(widen(wall.ends[0])) && in_world(widen(wall.ends[1])));
      SIGHTLINE_ASSERT(wall.number - walls_[chunk.first].number == static_cast<int>(i - chunk.first));
      SIGHTLINE_ASSERT(!chunk.settled || wall.meshed != 0 || !wall.has_length());
      if (wall.meshed == 0) continue;
      ++meshed;
      SIGHTLINE_ASSERT((plain_[i / 32] >> i % 32 & 1) == (wall.is_plain() ? 1U : 0U));
      SIGHTLINE_ASSERT(wall.is_plain() || !are_all_plain());
    }
  }
  SIGHTLINE_ASSERT(size == size_);
  SIGHTLINE_ASSERT(loose_.validate() + settled_.validate() == chunks.size());
  SIGHTLINE_ASSERT(mesh_.validate(walls_) == meshed);
}

void WorldData::validate() const {
  std::vector<std::uint32_t> chunks;
  std::size_t solid_count = 0;
  WorldSummary tally;
  for (std::uint32_t index = 0; index < shapes.size(); ++index) {
    const ShapeRecord& shape = shapes[index];
    if (shape.kind == ShapeKind::removed) continue;
    const ShapeTraits& own = traits[index];
    SIGHTLINE_ASSERT(check_traits(own, shape.kind).ok() && shape.raised == own.is_raised());
    SIGHTLINE_ASSERT(own.is_endless() || own.top <= traits.summary().highest_top);
    tally.endless += own.is_endless() ? 1 : 0;
    tally.raised += own.is_raised() ? 1 : 0;
    tally.glass += own.material == ShapeMaterial::glass ? 1 : 0;
    tally.mist += own.material == ShapeMaterial::mist ? 1 : 0;
    tally.emitting += own.is_emitting() ? 1 : 0;
    tally.glowing += own.can_glow() && shape.active_layers() != 0 ? 1 : 0;
    SIGHTLINE_ASSERT(enclose(bounds, shape.box) == bounds);
    SIGHTLINE_ASSERT((shape.leaf == none) == (shape.kind == ShapeKind::thin));
    if (shape.leaf != none) {
      ++solid_count;
      SIGHTLINE_ASSERT(solids[shape.leaf].box == shape.box && solids[shape.leaf].children[0] == index);
    }
    for_each_chunk(shape, [&](std::uint32_t chunk) {
      chunks.push_back(chunk);
      SIGHTLINE_ASSERT(enclose(shape.box, walls.box(chunk)) == shape.box);
      for (const WallRecord& wall : walls.walls(chunk)) {
        SIGHTLINE_ASSERT(wall.shape == id_of(index) && wall.layers == shape.active_layers());
        SIGHTLINE_ASSERT((wall.raised != 0) == shape.raised && (wall.one_way != 0) == shape.one_way);
      }
    });
  }
  SIGHTLINE_ASSERT(tally.endless == traits.summary().endless && tally.raised == traits.summary().raised &&
                   tally.emitting == traits.summary().emitting && tally.glowing == traits.summary().glowing);
  SIGHTLINE_ASSERT(tally.glass == traits.summary().glass && tally.mist == traits.summary().mist);
  SIGHTLINE_ASSERT(solids.validate() == solid_count);
  walls.validate(chunks);
  log.validate();
}

}  // namespace sightline::detail
