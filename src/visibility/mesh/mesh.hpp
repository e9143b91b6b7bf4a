// A constrained Delaunay triangulation of the whole coordinate square, laid out for walking.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vec.hpp"
#include "visibility/mesh/wall_record.hpp"

namespace sightline::detail {

/// Triangle t owns the directed edges 3t, 3t+1 and 3t+2, which run round it turning left. Corners have no
/// identity but their position. Only validity matters to the answers; the Delaunay property is for speed.
class Mesh {
 public:
  /// A way out of a triangle: the edge by which it enters the next, or this bit and the wall side in the way.
  using Exit = std::uint32_t;
  static constexpr Exit walled = 0x80000000;

  /// All that a walk needs on entering a triangle by one edge.
  struct Link {
    glm::vec2 apex;
    Exit right;
    Exit left;
  };

  struct Location {
    enum class Kind : std::uint8_t { inside, on_edge, on_corner };
    Kind kind;
    std::uint32_t edge;  ///< Of the triangle; the one that holds the point; or one that starts at it.
  };

  /// Whether a point can be a corner, or an eye: those on the coordinate limit cannot.
  static bool surrounds(Vec point) {
    return std::abs(point.x) < coordinate_limit && std::abs(point.y) < coordinate_limit;
  }

  /// Triangulates the walls in `order`, and sets `meshed` on those that it takes. It leaves out any that
  /// crosses or overlaps an earlier one, touches the coordinate limit, or would cut too many edges.
  void build(std::span<WallRecord> walls, std::span<const std::uint32_t> order);
  /// Takes out a meshed wall, and its corners if no other wall needs them.
  void remove(const WallRecord& wall, std::uint32_t index);
  /// Asserts that the triangles tile the square, and that their walled edges are exactly the meshed walls.
  /// Returns the number of those.
  std::size_t validate(std::span<const WallRecord> walls) const;

  bool empty() const { return links_.empty(); }
  const Link* links() const { return links_.data(); }
  static WallSide wall_side(Exit walled_exit) { return walled_exit & ~walled; }
  /// The edge that carries a walled exit of the link `entered`.
  std::uint32_t edge_of(std::uint32_t entered, Exit exit) const {
    return links_[entered].right == exit ? next(entered) : previous(entered);
  }
  /// The edge that lies behind it.
  std::uint32_t pass_wall(std::uint32_t entered, Exit exit) const { return twin(edge_of(entered, exit)); }

  static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static std::uint32_t previous(std::uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
  Vec apex(std::uint32_t edge) const { return widen(links_[edge].apex); }
  Vec start(std::uint32_t edge) const { return apex(next(edge)); }
  Vec end(std::uint32_t edge) const { return apex(previous(edge)); }
  Exit exit(std::uint32_t edge) const { return links_[previous(edge)].right; }
  std::uint32_t twin(std::uint32_t edge) const { return twins_[edge]; }
  bool is_wall(std::uint32_t edge) const { return (exit(edge) & walled) != 0; }
  /// The next edge from the same corner, turning left.
  std::uint32_t next_spoke(std::uint32_t edge) const { return twin(previous(edge)); }

  /// The mesh must surround the point.
  Location locate(Vec point) const { return locate(point, hint(point), none); }

  /// Calls `visit(edge)`, turning left, for the edges that ring a located point without touching it.
  template <class Visit>
  void for_each_around(Location at, Visit&& visit) const {
    if (at.kind == Location::Kind::on_corner) {
      std::uint32_t spoke = at.edge;
      do {
        visit(next(spoke));
        spoke = next_spoke(spoke);
      } while (spoke != at.edge);
      return;
    }
    visit(next(at.edge));
    visit(previous(at.edge));
    if (at.kind == Location::Kind::inside) {
      visit(at.edge);
    } else {
      visit(next(twin(at.edge)));
      visit(previous(twin(at.edge)));
    }
  }

 private:
  friend class MeshBuilder;

  /// Edges 0 to 3 face the four sides of the square from outside, and belong to no triangle.
  static constexpr std::uint32_t first_edge = 6;

  /// A coarse grid over the corners; each cell names a triangle nearby.
  struct Hints {
    Vec origin{0, 0};
    double scale = 0;
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
    std::vector<std::uint32_t> edges;

    std::size_t cell(Vec point) const {
      const auto step = [this](double offset, std::uint32_t count) {
        return static_cast<std::uint32_t>(std::min(std::max(offset * scale, 0.0), count - 1.0));
      };
      return std::size_t{step(point.y - origin.y, rows)} * columns + step(point.x - origin.x, columns);
    }
  };

  /// A deleted triangle's first link holds `none`, then an edge of the one that took its place.
  bool is_deleted(std::uint32_t first) const { return links_[first].right == none; }
  std::uint32_t hint(Vec point) const;
  /// Walks from `edge`'s triangle. If `steps` run out first, it reports where it has got to.
  Location locate(Vec point, std::uint32_t edge, std::uint32_t steps) const;

  void set_corners(std::uint32_t edge, Vec start, Vec end, Vec apex);
  /// Makes two edges twins. `wall_side` is what is met on leaving by `edge`, or none.
  void connect(std::uint32_t edge, std::uint32_t other, WallSide wall_side);
  /// What lies across an edge, so that another can take its place.
  struct Across {
    std::uint32_t twin;
    WallSide wall_side;
  };
  Across across(std::uint32_t edge) const {
    return {twin(edge), is_wall(edge) ? wall_side(exit(edge)) : none};
  }
  void connect(std::uint32_t edge, Across other) { connect(edge, other.twin, other.wall_side); }
  /// Swaps the diagonal of two triangles. `edge` then runs from the far apex to its own old one.
  void flip(std::uint32_t edge);
  /// Flips the edges in `suspects_`, and those that this disturbs, until they are Delaunay.
  void legalize();
  void suspect_triangle(std::uint32_t edge);
  /// The edge from `from` at or just to the right of the direction of `to`. Both must be corners; if `from`
  /// has very many edges, the two are swapped. Returns whether they were.
  bool find_spoke(Vec& from, Vec& to, std::uint32_t& spoke) const;
  /// As `find_spoke`, from a known edge of the corner. Gives none if `steps` run out.
  std::uint32_t turn_toward(std::uint32_t spoke, Vec to, std::uint32_t steps) const;
  /// Clears a wall from the edges that carry it, from `spoke` on toward `to`. Returns the corners between.
  std::vector<Vec> clear_wall(std::uint32_t spoke, Vec to, std::uint32_t index);
  void remove_corner_if_bare(Vec corner);

  std::vector<Link> links_;
  std::vector<std::uint32_t> twins_;
  Hints hints_;
  std::vector<std::uint32_t> suspects_;
};

}  // namespace sightline::detail
