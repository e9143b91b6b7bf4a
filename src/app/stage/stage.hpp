// Draws a document as a game would: the unlit scene, then the light, then whatever lies over it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/common/thread_pool.hpp"
#include "app/document/document.hpp"
#include "app/paint/art.hpp"
#include "app/scenes/built_in.hpp"
#include "app/stage/working.hpp"
#include "app/target/board.hpp"

namespace sightline::app {

/// Diagrams to draw over the light.
struct Shown {
  bool walls = false;
  bool gaps = false;
  bool working = false;  ///< For the lamp, or else the first light.

  friend bool operator==(const Shown&, const Shown&) = default;
};

struct Shot {
  Framing view{};
  double seconds = 0;               ///< Into a built-in scene's animation.
  std::optional<float> hour{};      ///< From 0 to 24, for a built-in scene that has days.
  std::optional<glm::vec2> lamp{};  ///< Where the mouse light is wanted, and the first viewer with it.
  std::optional<Color> ambient{};   ///< In place of the scene's.
  std::optional<float> bounce{};    ///< Likewise.
  /// Whether there is fog of war, if not as the scene has it. With no viewer, the mouse light is one.
  std::optional<bool> fog{};
  Pass pass = Pass::final;
  Shown shown{};
  Lesson lesson = Lesson::polygon;  ///< The step of the working.
  /// If the backdrop has to be painted again and that is slow, do it coarsely.
  bool hurried = false;
};

class Stage {
 public:
  /// Both must outlive the stage.
  Stage(const Document& document, ThreadPool& threads);

  /// `marks` go on top.
  Result<void> draw(Board& board, const Shot& shot, Drawing marks = {});
  /// Call it before drawing on another render target than last time.
  void forget_target() { painted_.reset(); }

  /// Whether the backdrop is coarse, until the next shot that is not hurried.
  bool coarse() const { return coarseness_ > 1; }

  /// The mouse light, whose settings may be changed. It starts at a good place to see the scene from.
  Light& lamp() { return lamp_; }
  /// Where a light wanted at `point` goes: clear of every solid at the lamp's height.
  glm::vec2 clear_of_solids(glm::vec2 point) const;
  /// As of the last `draw`, if that showed any.
  const std::optional<Working>& working() const { return working_; }
  const std::vector<Gap>& gaps();
  /// The scene's own light at a point, as of the last `draw` and without the lamp.
  Color light_at(glm::vec2 point);
  void forget_explored() { explored_.clear(); }
  /// The scene's art, decoded.
  const DecodedArt& art();
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  /// All that the backdrop and the diagram of walls depend on.
  struct Painted {
    Framing view;
    std::uint64_t walls_version;
    std::uint64_t art_version;
    Shown shown;
    bool has_fog;

    friend bool operator==(const Painted&, const Painted&) = default;
  };

  Frame cast(const Shot& shot);
  /// The document's world, with the cast's changes.
  const World& world() const { return cast_.changes.empty() ? document_.world() : changed_; }
  void change_walls();
  bool walls_are_plain() const;
  Result<void> paint_backdrop(Board& board, const Shot& shot);
  Result<void> paint_black(Board& board);
  void paint_diagram(const Shot& shot);
  Result<void> draw_overlay(Board& board, const Framing& view, const Drawing& marks);
  void draw_props(Board& board, const Framing& view, bool figures);

  const Document& document_;
  ThreadPool& threads_;
  std::vector<std::string> warnings_;
  DecodedArt art_;
  std::uint64_t art_version_;
  Light lamp_;
  ExploredMap explored_;
  LightField field_;
  Fog fog_;
  LightMeter meter_;  // For the light without the lamp.
  Cast cast_;
  World changed_;
  std::optional<std::uint64_t> changed_version_;  // Of the walls that it is a copy of.
  UprightMesher uprights_;
  std::optional<Working> working_;
  std::vector<Gap> gaps_;
  std::optional<std::uint64_t> gaps_version_;

  std::optional<Painted> painted_;
  int coarseness_ = 1;        // Pixels to a texel of the backdrop, each way.
  double paint_seconds_ = 0;  // What the last backdrop took that was not coarse.
  Swatch diagram_;
  bool overlay_is_diagram_ = false;  // Whether the board's overlay holds the diagram and no marks.
  std::vector<Vertex> triangles_;
};

}  // namespace sightline::app
