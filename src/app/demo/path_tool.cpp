#include "app/demo/path_tool.hpp"

#include <glm/geometric.hpp>
#include <utility>

namespace sightline::app {

void PathTool::press(glm::vec2 point) {
  start_ = point;
  radius_ = 0;
  is_held_ = true;
}

void PathTool::move(glm::vec2 point) {
  if (is_held_ && start_) radius_ = glm::distance(*start_, point);
}

bool PathTool::forget() {
  is_held_ = false;
  return std::exchange(start_, std::nullopt).has_value();
}

const Path& PathTool::find(const Document& document, glm::vec2 goal) {
  path_ = {};
  // A point past the coordinate limit is refused, and then there is no path to show.
  if (start_ && !is_held_)
    finder_.find(
        document.world(),
        {.from = *start_, .radius = radius_, .height = document.scene().settings.floor, .nearest = true},
        goal, path_);
  return path_;
}

void PathTool::mark(const Document& document, glm::vec2 goal, Drawing& marks) {
  if (!start_) return;
  const Path& path = find(document, goal);
  const Color color = rgb(path.reaches || is_held_ ? 0x50ffb0 : 0xff8860);
  const std::vector<Segment> legs = sides_of(path.points, false);
  marks.stroke(legs, {.color = {color, 0.25F}, .pixels = 0, .width = 2 * radius_});
  marks.stroke(legs, {rgba(0x000000, 0.6F), 5});
  marks.stroke(legs, {{color, 1}, 2.5F});
  for (const glm::vec2 end : {*start_, path.points.empty() ? *start_ : path.points.back()}) {
    marks.stroke(sides_of(regular_polygon(end, radius_, 40)), {{color, 1}, 1.5F});
    marks.dot(end, {{color, 1}, 8});
  }
}

}  // namespace sightline::app
