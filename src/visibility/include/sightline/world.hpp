// The walls, and the questions that can be asked of them.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "sightline/polygon.hpp"
#include "sightline/query.hpp"
#include "sightline/result.hpp"
#include "sightline/shape.hpp"

namespace sightline {

namespace detail {
struct WorldData;
}  // namespace detail

/// A moment in a world's history of edits. The default is the empty world before any edit.
class Revision {
 public:
  friend bool operator==(const Revision&, const Revision&) = default;

 private:
  friend struct detail::Access;
  std::uint64_t edits_ = 0;
  std::uint64_t fingerprint_ = 0;
};

/// What kinds of shape a world holds, disabled ones included but for `glowing`. It costs nothing to ask.
struct WorldSummary {
  Rect bounds{};             ///< Holds every shape, and may be larger.
  float highest_top = 0;     ///< No `top` is higher, but for those that are unlimited. It may be too high.
  std::size_t endless = 0;   ///< Shapes whose `top` is unlimited.
  std::size_t raised = 0;    ///< Shapes with a `bottom`, a `top` or a material other than opaque.
  std::size_t emitting = 0;  ///< Shapes with an `emission`.
  /// Those of the emitting that give glow: they are enabled, on some layer, opaque, and stand on the floor.
  std::size_t glowing = 0;
  std::size_t walls = 0;  ///< Of all the shapes.
  std::size_t glass = 0;  ///< Shapes of that material,
  std::size_t mist = 0;   ///< and of that.
  std::size_t moved = 0;  ///< Shapes that have moved since they were added.
};

/// How large one shape is.
struct ShapeExtent {
  Rect bounds{};  ///< Holds it where it stands now. For a tile grid, it holds every cell.
  /// For a tile grid, whose walls come and go, this is a quarter of its cells.
  std::size_t walls = 0;
  bool solid = false;      ///< It is a solid or a tile grid.
  bool has_moved = false;  ///< Since it was added.
  Grid grid{};             ///< Of a tile grid. For any other shape its width is 0.
};

/// What an edit changed. Each kind matters to more than the one before it.
enum class ChangeKind : std::uint8_t {
  looks,       ///< A body, or the `color` or `emission` of an opaque shape.
  tint,        ///< Glass or mist.
  floating,    ///< The walls of an opaque shape whose `bottom` is above 0.
  structural,  ///< The walls of any other opaque shape.
};

/// Where one edit was.
struct WorldChange {
  Rect area{};
  /// Whether it moved, added or took away walls of an opaque shape that stands on the floor. False for a
  /// body, glass, a floating shape, and a new `color` or `emission`.
  bool structural = true;
  ShapeId shape{};  ///< The one that was edited. It may have been removed since.
  ChangeKind kind = ChangeKind::structural;
};

/// Any soup of walls: they may cross, touch, overlap, repeat or have no length. Edit at any time; the next
/// query is right. A call that fails changes nothing. Any number of threads may query while none edits.
/// A copy is independent, and the original's handles name the same shapes in it.
class World {
 public:
  World() noexcept;
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  // Adding shapes. Walls are numbered in input order, outline first. A world holds at most 2^26 walls.

  /// An open polyline of two points or more.
  Result<ShapeId> add_line(std::span<const glm::vec2> points, const ShapeOptions& options = {});
  Result<ShapeId> add_line(glm::vec2 from, glm::vec2 to, const ShapeOptions& options = {});
  /// A closed polyline of two points or more, with nothing inside.
  Result<ShapeId> add_loop(std::span<const glm::vec2> points, const ShapeOptions& options = {});
  /// A closed polyline of two points or more, in either winding, filled by the even-odd rule.
  Result<ShapeId> add_solid(std::span<const glm::vec2> outline, const ShapeOptions& options = {});
  Result<ShapeId> add_solid_with_holes(std::span<const glm::vec2> outline,
                                       std::span<const std::vector<glm::vec2>> holes,
                                       const ShapeOptions& options = {});
  /// A solid that reaches `half_size` to each side of its origin. Walls 0 to 3 face -y, +x, +y and -x.
  Result<ShapeId> add_box(glm::vec2 half_size, const ShapeOptions& options = {});
  /// A solid regular polygon of 3 to 65,536 sides, with its corners on the circle and the first at +x.
  Result<ShapeId> add_circle(float radius, const ShapeOptions& options = {}, int sides = 32);
  /// One solid made of tiles: `tiles` goes row by row, non-zero for solid, or is empty for none yet.
  /// Each straight run of its outline is one wall, numbered `4 * (y * width + x) + side` after the run's
  /// lowest solid cell, with sides as for a box.
  Result<ShapeId> add_grid(const Grid& grid, std::span<const std::uint8_t> tiles,
                           const ShapeOptions& options = {});

  // The same, for points written in place: `add_solid({{0, 0}, {4, 0}, {4, 4}})`.
  Result<ShapeId> add_line(std::initializer_list<glm::vec2> points, const ShapeOptions& options = {}) {
    return add_line(std::span(points.begin(), points.size()), options);
  }
  Result<ShapeId> add_loop(std::initializer_list<glm::vec2> points, const ShapeOptions& options = {}) {
    return add_loop(std::span(points.begin(), points.size()), options);
  }
  Result<ShapeId> add_solid(std::initializer_list<glm::vec2> outline, const ShapeOptions& options = {}) {
    return add_solid(std::span(outline.begin(), outline.size()), options);
  }

  // Changing shapes.

  Result<void> remove(ShapeId shape);
  Result<void> set_transform(ShapeId shape, const Transform& transform);
  Result<void> set_enabled(ShapeId shape, bool enabled);
  Result<void> set_layers(ShapeId shape, std::uint32_t layers);
  Result<void> set_user_data(ShapeId shape, std::uint64_t user_data);
  Result<void> set_heights(ShapeId shape, float bottom, float top);
  Result<void> set_material(ShapeId shape, ShapeMaterial material);
  Result<void> set_color(ShapeId shape, glm::vec3 color);
  Result<void> set_emission(ShapeId shape, glm::vec3 emission);
  /// All of those at once. `one_way` must stay as it is.
  Result<void> set_options(ShapeId shape, const ShapeOptions& options);
  Result<void> set_tile(ShapeId grid, glm::ivec2 cell, bool solid);

  /// Makes queries several times faster, with the same answers to the bit. Call it once a level is loaded.
  /// Walls added or moved afterwards take the slower path until the next call; the rest stay fast.
  void optimize();

  // Reading shapes.

  /// False once the shape is removed. Handles do not know their world: one from another may match a shape
  /// here.
  bool contains(ShapeId shape) const;
  /// The shape's transform, layers, user data and so on, as they are now.
  Result<ShapeOptions> options(ShapeId shape) const;
  Result<ShapeExtent> extent(ShapeId shape) const;
  /// Whether that cell is solid. False outside the grid, and for a handle that names no grid.
  bool tile(ShapeId grid, glm::ivec2 cell) const;
  /// Replaces `out` with the walls of some length whose boxes touch `area`, in the order they were added.
  /// They may be of any height: the filter's is not used.
  void walls_in(const Rect& area, std::vector<Wall>& out, const Filter& filter = {}) const;
  /// Replaces `out` with the walls that a circle may touch as it moves along a segment, and some near those,
  /// in no order. The shapes that count are those that `circle_cast` would hit. There are none for bad input.
  void walls_along(const Segment& way, float radius, std::vector<Wall>& out, const Filter& filter = {}) const;
  /// As `walls_in` for only the walls that are exactly edge-on to the eye, and so leave no trace in its
  /// polygon. They are in no order.
  void walls_edge_on(glm::vec2 eye, const Rect& area, std::vector<Wall>& out,
                     const Filter& filter = {}) const;
  /// As `walls_in` for every shape, even one that is disabled or on no layer: to find the open door that was
  /// clicked.
  void all_walls_in(const Rect& area, std::vector<Wall>& out) const;
  /// Likewise for only the walls of lines and loops.
  void lines_in(const Rect& area, std::vector<Wall>& out, const Filter& filter = {}) const;
  /// Likewise for the walls of one shape, even if it is disabled. There are none for a stale handle.
  void walls_of(ShapeId shape, const Rect& area, std::vector<Wall>& out) const;
  /// Likewise for the solids and tile grids whose boxes touch `area`.
  void solids_in(const Rect& area, std::vector<ShapeId>& out, const Filter& filter = {}) const;
  /// Replaces `out` with all the shapes whose `top` is unlimited, in the order they were added.
  void endless_shapes(std::vector<ShapeId>& out) const;
  /// Whether the shape is a solid or a tile grid with the point inside it or on its outline, at any height.
  bool covers(ShapeId shape, glm::vec2 point) const;
  WorldSummary summary() const;

  Revision revision() const;
  /// False only if no edit since that moment touched `area`. It errs toward true: an edit counts over the
  /// box of the walls it changed, and so does a revision from another world, or one too old. A world
  /// remembers 16,384 changes, or 8 for each shape if that is more, up to 524,288. A move is two changes.
  /// Only edits of the `least` kind and above count.
  bool changed_since(Revision moment, const Rect& area, ChangeKind least = ChangeKind::looks) const;
  /// Replaces `out` with the edits since that moment. False, with `out` empty, if they are no longer known.
  bool changes_since(Revision moment, std::vector<WorldChange>& out) const;

  // Sight.

  /// Replaces `out` with what the eye sees. On an error `out` is empty.
  Result<void> visibility(const VisibilityQuery& query, VisibilityPolygon& out) const;
  /// Whether `target` lies in the eye's polygon, boundary included. False for bad input.
  bool line_of_sight(glm::vec2 eye, glm::vec2 target, const Filter& filter = {}) const;
  /// Where the ray leaves the eye's polygon. It grazes past corners, and never slips through a joint.
  Result<RayHit> raycast(const RayQuery& query) const;
  /// Replaces `out` with every wall that the ray crosses, nearest first. On an error `out` is empty.
  Result<void> raycast_all(const RayQuery& query, std::vector<RayHit>& out) const;
  /// Moves a circle from `query.eye` until it touches a wall. `distance` is how far it went, `clear_point`
  /// where its centre stops, and `point` where it touches. It is free to leave a wall that it starts against.
  Result<RayHit> circle_cast(const RayQuery& query, float radius) const;
  /// Line of sight between two points in space, with their heights as z. Lids and floating shapes count, and
  /// the filter's height is not used. False for bad input.
  bool line_of_sight_3d(glm::vec3 eye, glm::vec3 target, const Filter& filter = {}) const;
  /// How much of each channel of light gets from one point in space to another, from 0 to 1: none without
  /// `line_of_sight_3d`, and else what the glass and mist between them leave. So a guard can see through thin
  /// smoke and not thick. Black for bad input.
  glm::vec3 transmission(glm::vec3 eye, glm::vec3 target, const Filter& filter = {}) const;
  /// Whether any part of the shape's footprint lies in the polygon, boundary included. The shape need not
  /// have blocked the polygon's query. False for a stale handle.
  bool is_seen(ShapeId shape, const VisibilityPolygon& sight) const;

  // Sight for crowds. Each answer is the single call's, and on an error the answers are left alone.

  /// Sets `seen[eye * centers.size() + circle]` to 1 if that eye's `circle_exposure` of that circle is above
  /// 0, and else to 0. There is one radius, or one for each centre. Reuse `scratch`.
  Result<void> see_circles(std::span<const VisibilityQuery> eyes, std::span<const glm::vec2> centers,
                           std::span<const float> radii, std::span<std::uint8_t> seen,
                           VisibilityPolygon& scratch) const;
  /// `line_of_sight` to each target, as 1 or 0. There is one eye, or one for each target.
  Result<void> lines_of_sight(std::span<const glm::vec2> eyes, std::span<const glm::vec2> targets,
                              std::span<std::uint8_t> clear, const Filter& filter = {}) const;
  /// The `distance` of a `raycast` in each direction. There is one eye, or one for each direction.
  Result<void> ray_distances(std::span<const glm::vec2> eyes, std::span<const glm::vec2> directions,
                             float range, std::span<float> distances, const Filter& filter = {}) const;

  // Solids.

  /// The earliest added solid that has the point inside it or on its outline, or none.
  ShapeId solid_at(glm::vec2 point, const Filter& filter = {}) const;
  /// The nearest point that is in no solid and at least `margin` from each one's outline.
  Result<glm::vec2> push_out(glm::vec2 point, float margin, const Filter& filter = {}) const;
  /// As `push_out`, but `margin` from lines and loops too.
  Result<glm::vec2> push_clear(glm::vec2 point, float margin, const Filter& filter = {}) const;

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::WorldData> data_;
};

}  // namespace sightline
