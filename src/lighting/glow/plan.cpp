#include "lighting/glow/plan.hpp"

#include <string>

namespace sightline::detail::lighting {
namespace {

bool is_wider(const Bounds& box, double span) {
  return std::max(box.max.x - box.min.x, box.max.y - box.min.y) > span;
}

}  // namespace

Error too_much_glow(const GlowPlan& plan, const char* what, std::size_t most) {
  const std::string cause = " needs over " + std::to_string(most) + " " + what;
  if (plan.windowed) {
    return {ErrorCode::too_large, "glow in this view" + cause +
                                      ": show less of the world, change glow_range or lower glow_quality"};
  }
  return {ErrorCode::too_large, "glow in a world this large" + cause +
                                    (plan.has_range() ? ": set a shorter glow_range" : ": set a glow_range")};
}

/// Looks ever farther from `start`, until it has seen all the walls or some that are over `span` apart.
void GlowPlanner::survey(const World& world, Vec start, double span) {
  const bool same = surveyed_ && world.changes_since(revision_, changes_) &&
                    std::none_of(changes_.begin(), changes_.end(),
                                 [](const WorldChange& change) { return change.structural; });
  surveyed_ = true;
  revision_ = world.revision();
  if (same && (whole_ || is_wider(box_, span))) return;
  const Rect all = world.summary().bounds;
  double reach = 0.6 * span;
  do {
    whole_ = box_holds(around(start, reach), {widen(all.min), widen(all.max)});
    standing_walls_in(world, around(start, reach), walls_);
    length_ = 0;
    box_ = {};
    for (const Wall& wall : walls_) {
      length_ += length(widen(wall.segment.to) - widen(wall.segment.from));
      box_.enclose(box_of(wall.segment));
    }
    reach *= 2;
  } while (!whole_ && !is_wider(box_, span));
  count_ = walls_.size();
  if (count_ > most_glow_walls) walls_ = std::vector<Wall>();
}

Result<GlowPlan> GlowPlanner::plan(const World& world, const LightingSettings& settings, Vec place) {
  GlowPlan plan;
  plan.range = std::clamp<double>(settings.glow_range, 0x1p-20, unlimited_range);
  if (settings.sky) {
    plan.sky_cone = std::min(settings.sky->cone, full_turn);
    if (plan.sky_cone < full_turn) plan.sky_direction = settings.sky->direction;
  }
  const double widest_whole = 8 * plan.range;
  survey(world, place, widest_whole);
  plan.windowed = is_wider(box_, widest_whole);

  double spacing = plan.range / 12;
  if (!plan.windowed) {
    if (count_ > most_glow_walls) return too_much_glow(plan, "walls", most_glow_walls);
    // Neither the count nor the length changes as a shape moves.
    const auto count = static_cast<double>(count_);
    if (count_ > 0) spacing = std::min(spacing, length_ / (std::min(64 * count, 256.0) + 1.4 * count));
  }
  if (settings.glow_quality == GlowQuality::low) spacing *= 2;
  if (settings.glow_quality == GlowQuality::high) spacing /= 2;
  // In steps of half an octave, as the floor's triangles are, so that few edits change it.
  plan.spacing = std::exp2(std::round(2 * std::log2(std::max(spacing, 0x1p-20))) / 2);
  return plan;
}

}  // namespace sightline::detail::lighting
