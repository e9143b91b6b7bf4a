// A world's walls, and the mesh and trees that find them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/trig.hpp"
#include "visibility/mesh/mesh.hpp"
#include "visibility/mesh/wall_record.hpp"
#include "visibility/world/box_tree.hpp"

namespace sightline::detail {

/// A Transform, ready to apply.
struct Placement {
  Vec position;
  Vec unit;

  explicit Placement(const Transform& transform)
      : position(stored(transform.position)), unit(unit_at(transform.rotation)) {}

  Vec unrounded(glm::vec2 local) const { return rotate(widen(local), unit) + position; }
  glm::vec2 operator()(glm::vec2 local) const { return snap(unrounded(local)); }
};

/// Walls are kept in chunks: a few consecutive walls of one shape, which share a leaf. A chunk is in the
/// `settled` tree if all its walls are in the mesh, and otherwise in the `loose` one.
class WallStore {
 public:
  static constexpr std::uint32_t chunk_size = 6;
  static constexpr std::size_t capacity = std::size_t{1} << 26;

  WallStore();

  /// Walls in use.
  std::size_t size() const { return size_; }
  const WallRecord* data() const { return walls_.data(); }
  const WallRecord& operator[](std::uint32_t index) const { return walls_[index]; }
  /// For each meshed wall, a bit that says whether it is plain. These stay in the cache when the walls do
  /// not, and spare most walks from reading them.
  const std::uint32_t* plain_bits() const { return plain_.data(); }
  /// True only if every meshed wall has that bit.
  bool are_all_plain() const { return not_plain_ == 0; }
  const Mesh& mesh() const { return mesh_; }
  /// Each leaf's item is its first wall and the one after its last.
  const BoxTree& loose() const { return loose_; }
  const BoxTree& settled() const { return settled_; }

  /// Calls `visit(index)` for each wall of some length in `tree` whose box touches `area`.
  template <class Visit>
  void for_each_in(const BoxTree& tree, const Rect& area, Visit&& visit) const {
    tree.for_each(area, [&](BoxTree::Item item) {
      for (std::uint32_t index = item[0]; index < item[1]; ++index) {
        if (touches(walls_[index].box(), area) && walls_[index].has_length()) visit(index);
      }
    });
  }
  template <class Visit>
  void for_each_in(const Rect& area, Visit&& visit) const {
    for_each_in(loose_, area, visit);
    for_each_in(settled_, area, visit);
  }

  /// Makes a chunk that no query sees until it is published. Its walls are numbered on from `like.number`.
  std::uint32_t make_chunk(std::span<const Segment> local, WallRecord like, const Placement& placement);
  void publish(std::span<const std::uint32_t> chunks);
  void remove(std::uint32_t chunk);
  void place(std::uint32_t chunk, const Placement& placement);
  /// Sets the fields by which queries choose among walls.
  void set_filtering(std::uint32_t chunk, std::uint32_t layers, bool raised);
  /// Rebuilds the mesh and both trees. `chunks` are all that exist; the earlier win a place in the mesh.
  void optimize(std::span<const std::uint32_t> chunks);
  /// Asserts that the trees and the mesh hold these chunks, and nothing else.
  void validate(std::span<const std::uint32_t> chunks) const;

  Rect box(std::uint32_t chunk) const;
  std::span<const WallRecord> walls(std::uint32_t chunk) const {
    return {&walls_[chunks_[chunk].first], chunks_[chunk].count};
  }
  /// The chunk's walls before its shape's transform.
  std::span<const Segment> local(std::uint32_t chunk) const {
    return {&local_[chunks_[chunk].first], chunks_[chunk].count};
  }

  /// A link for the chunk's owner to use.
  std::uint32_t next(std::uint32_t chunk) const { return chunks_[chunk].next; }
  void set_next(std::uint32_t chunk, std::uint32_t next) { chunks_[chunk].next = next; }

 private:
  struct Chunk {
    std::uint32_t first;
    std::uint32_t leaf;
    std::uint32_t next;
    std::uint8_t count;
    bool settled;

    std::uint32_t end() const { return first + count; }
  };

  void note_if_plain(std::uint32_t index);
  void unmesh(const Chunk& chunk);
  void plant(BoxTree& tree, std::span<const std::uint32_t> chunks);

  std::vector<WallRecord> walls_;
  std::vector<Segment> local_;
  std::vector<std::uint32_t> plain_;
  std::size_t not_plain_ = 0;  ///< The bits that are clear.
  std::vector<Chunk> chunks_;
  std::array<std::uint32_t, chunk_size + 1> free_{};  ///< Lists of removed chunks, by their count.
  std::size_t size_ = 0;
  Mesh mesh_;
  BoxTree loose_;
  BoxTree settled_;
};

}  // namespace sightline::detail
