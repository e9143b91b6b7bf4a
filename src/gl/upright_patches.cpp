#include "gl/upright_patches.hpp"

#include <algorithm>

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

/// Light is measured about this many pixels apart.
constexpr int pixels_per_cell = 3;

/// Foot rows are rounded to the front, which may carry them out of a body. This is a pixel further back.
double row_in_body(int foot) { return foot / 2.0 - 1; }

}  // namespace

std::span<const UprightPatch> UprightPatches::find(const World& world, const Camera& camera, Vec scale,
                                                   std::span<const FootTexel> feet, int width) {
  camera_ = camera;
  scale_ = scale;
  patches_.clear();
  find_boxes(feet, width);
  for (const FootBox& whole : boxes_) {
    find_bodies(world, whole);
    split_among_bodies(whole);
  }
  return patches_;
}

/// Cuts each row into runs of one foot row, then joins the runs of a foot row whose columns touch.
void UprightPatches::find_boxes(std::span<const FootTexel> feet, int width) {
  boxes_.clear();
  const auto foot_of = [](const FootTexel& texel) { return texel[0] | texel[1] << 8 | texel[2] << 16; };
  for (int y = 0; y < static_cast<int>(feet.size() / width); ++y) {
    const auto row = feet.subspan(static_cast<std::size_t>(y) * width, width);
    for (int x = 0; x < width;) {
      const int first = x;
      const int foot = foot_of(row[first]);
      while (x < width && foot_of(row[x]) == foot) ++x;
      if (foot != 0) boxes_.push_back({{first, y, x, y + 1}, foot});
    }
  }
  sort_items(boxes_.begin(), boxes_.end(), [](const FootBox& a, const FootBox& b) {
    return std::pair(a.foot, a.box.x0) < std::pair(b.foot, b.box.x0);
  });
  std::size_t count = 0;
  for (const FootBox& run : boxes_) {
    if (count > 0 && boxes_[count - 1].foot == run.foot && run.box.x0 <= boxes_[count - 1].box.x1) {
      boxes_[count - 1].box.add(run.box.x1 - 1, run.box.y0);
    } else {
      boxes_[count++] = run;
    }
  }
  boxes_.resize(count);
}

void UprightPatches::find_bodies(const World& world, const FootBox& whole) {
  bodies_.clear();
  const auto under = [&](int x) { return to_world(x + 0.5, row_in_body(whole.foot)); };
  const glm::vec2 left = under(whole.box.x0);
  const glm::vec2 right = under(whole.box.x1 - 1);
  world.solids_in({{std::min(left.x, right.x), std::min(left.y, right.y)},
                   {std::max(left.x, right.x), std::max(left.y, right.y)}},
                  solids_);
  for (ShapeId solid : solids_) {
    if (world.options(solid).value().material != ShapeMaterial::body) continue;
    BodyColumns columns{solid, whole.box.x0, whole.box.x1};
    while (columns.first < columns.end && !world.covers(solid, under(columns.first))) ++columns.first;
    while (columns.first < columns.end && !world.covers(solid, under(columns.end - 1))) --columns.end;
    if (columns.first < columns.end) bodies_.push_back(columns);
  }
  sort_items(bodies_.begin(), bodies_.end(), [](const BodyColumns& a, const BodyColumns& b) {
    return std::pair(a.first, a.end) < std::pair(b.first, b.end);
  });
}

/// A picture is often wider than its body, so a body also takes as many columns again to each side.
void UprightPatches::split_among_bodies(const FootBox& whole) {
  int done = whole.box.x0;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const BodyColumns& body = bodies_[i];
    const int spread = body.end - body.first;
    const int limit = i + 1 < bodies_.size() ? (body.end + bodies_[i + 1].first) / 2 : whole.box.x1;
    const int first = std::max(done, body.first - spread);
    add(whole, done, first, nullptr);
    done = std::max(first, std::min(body.end + spread, limit));
    add(whole, first, done, &body);
  }
  add(whole, done, whole.box.x1, nullptr);
}

void UprightPatches::add(const FootBox& whole, int first, int end, const BodyColumns* owner) {
  if (first >= end) return;
  const PixelBox box{first, whole.box.y0, end, whole.box.y1};
  const Vec pixel{1 / (scale_.x * camera_.zoom), 1 / (scale_.y * camera_.zoom)};
  // A sprite of no size would have no vertices.
  const Vec span{std::max(end - first - 1.0, 0.01), std::max(box.y1 - box.y0 - 1.0, 0.01)};
  const double middle = owner != nullptr ? (owner->first + owner->end) / 2.0 : (first + end) / 2.0;
  const double x = std::clamp(middle, first + 0.5, end - 0.5);
  const double foot_row = whole.foot / 2.0;
  // Rounding the foot row to the front raises a pixel, by 3/8 on average. That keeps a level surface, which
  // is one row high, out of the solid below it. An upright one has no need of it.
  const double bottom = foot_row - box.y1 + 0.5 - (box.y1 - box.y0 > 1 ? 0.375 : 0);
  const auto cells = [](int pixels) { return std::min((pixels - 1) / pixels_per_cell + 1, 256); };
  const UprightSprite sprite{.feet = to_world(x, owner != nullptr ? row_in_body(whole.foot) : foot_row),
                             .size = narrow(Vec{span.x * pixel.x, span.y * pixel.y}),
                             .pivot = narrow(Vec{(x - first - 0.5) / span.x, 1}),
                             .body = owner != nullptr ? owner->body : ShapeId(),
                             .lift = static_cast<float>(std::max(bottom, 0.0) * pixel.y),
                             .cells = {cells(end - first), cells(box.y1 - box.y0)}};
  patches_.push_back({box, whole.foot, sprite});
}

glm::vec2 UprightPatches::to_world(double x, double y) const {
  return camera_.to_world(narrow(Vec{x / scale_.x, y / scale_.y}));
}

}  // namespace sightline::detail::lighting
