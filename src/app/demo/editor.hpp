// The sandbox's tools: what the mouse does to a document. Points are in the world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "app/demo/path_tool.hpp"
#include "app/document/document.hpp"
#include "app/paint/drawing.hpp"

namespace sightline::app {

enum class Tool : std::uint8_t { light, wall, select, tile, zone, path, block };

/// The mouse, and the settings that say what it does.
struct Pointer {
  glm::vec2 point{0, 0};
  Tool tool = Tool::light;
  float reach = 0;  ///< How near a thing must be to be picked, or snapped to.
  float snap = 0;   ///< The side of the squares that it snaps to; 0 for none.
  float cell = 1;   ///< The side of a tile, where the tile tool has to start a new grid.
  bool snaps_to_walls = true;
};

class Editor {
 public:
  explicit Editor(Document& document) : document_(document) {}

  /// The light tool leaves a copy of `lamp`.
  Result<void> press(const Pointer& pointer, const Light& lamp);
  /// Call it for every move, with the button down or not.
  Result<void> move(const Pointer& pointer);
  Result<void> release(const Pointer& pointer);

  /// Whether a wall or a zone is being drawn.
  bool drawing() const { return !corners_.empty(); }
  /// Ends what is being drawn: a wall as a line, a block, or a zone.
  Result<void> finish_wall();
  /// Drops the wall that is being drawn and the selection. False if there was neither.
  bool cancel();
  /// For a change of tool: keeps what is being drawn, and drops the selection.
  Result<void> put_down();
  /// Deletes the last corner that was drawn, or else what is under the pointer. Of a grid, or a shape that is
  /// not selected, it takes only a part, as `erase_part` does, and a large solid it only selects.
  Result<void> erase(const Pointer& pointer);
  Result<void> erase_selected();
  Result<void> toggle_door(const Pointer& pointer);
  /// While something is being drawn, this takes back its last corner.
  Result<void> undo();
  Result<void> redo();

  /// Indices into the scene. At most one is set.
  std::optional<std::size_t> light() const { return light_; }
  std::optional<std::size_t> wall() const { return wall_; }
  std::optional<std::size_t> zone() const { return zone_; }
  void select_zone(std::size_t index);

  PathTool& path_tool() { return path_tool_; }

  /// The selection, the handles, the path, and the wall that is being drawn.
  Drawing marks(const Pointer& pointer);

 private:
  /// What the button holds.
  struct Grip {
    glm::vec2 pressed{0, 0};
    glm::vec2 anchor{0, 0};           // The point that snaps, where it was at the press.
    glm::vec2 position{0, 0};         // The wall's, at the press.
    std::vector<glm::vec2> points{};  // The zone's, at the press.
    std::optional<std::size_t> corner{};
    bool moved = false;
  };

  /// A drag of the tile tool.
  struct Brush {
    std::size_t grid = 0;  // In Scene::walls.
    std::uint8_t tile = 1;
    glm::vec2 last{0, 0};
  };

  bool draws_area() const { return drawing_with_ != Tool::wall; }
  bool selected() const { return light_ || wall_ || zone_; }
  void pick(const Pointer& pointer);
  /// The selection's corners in the world.
  std::vector<glm::vec2> handles() const;
  void move_selection(Scene& scene, glm::vec2 target) const;
  Result<void> start_painting(const Pointer& pointer);
  Result<void> paint_to(glm::vec2 point);
  Result<void> add_zone();
  std::optional<std::size_t> wall_near(const Pointer& pointer, bool doors_only) const;
  glm::vec2 snapped(glm::vec2 point, const Pointer& pointer) const;
  Result<void> add_corner(const Pointer& pointer);
  Result<void> add_wall(WallKind kind);
  /// An edit that is a whole step by itself.
  Result<void> step(const std::function<void(Scene&)>& change);

  Document& document_;
  std::optional<std::size_t> light_;
  std::optional<std::size_t> wall_;
  std::optional<std::size_t> zone_;
  std::optional<Grip> grip_;
  std::optional<Brush> brush_;
  Tool drawing_with_ = Tool::wall;
  std::vector<glm::vec2> corners_;
  PathTool path_tool_;
};

}  // namespace sightline::app
