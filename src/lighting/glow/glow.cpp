#include "lighting/glow/glow.hpp"

#include <numeric>
#include <tuple>

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

/// Points in one square of a fixed grid share a window, and so the light that has been worked out in it.
Bounds meter_square(Vec point, double range) {
  const double side = 3 * std::min<double>(range, unlimited_range);
  const Vec corner = Vec{std::floor(point.x / side), std::floor(point.y / side)} * side;
  return {corner, corner + Vec{side, side}};
}

}  // namespace

Result<void> Glow::update_site(const GlowRequest& request, std::size_t most_sites) {
  const GlowPlan& plan = request.plan;
  if (!plan.windowed) most_sites = 1;
  if (sites_.size() > most_sites) sites_.resize(most_sites);
  // A window follows a view that has moved a little. One that has jumped may come back, and gets another.
  const auto is_near = [&](const std::unique_ptr<GlowSite>& site) {
    return length(site->area().centre() - request.area.centre()) < plan.range;
  };
  auto site = std::find_if(sites_.begin(), sites_.end(), is_near);
  if (site == sites_.end()) {
    if (sites_.size() < most_sites) sites_.emplace_back();
    site = sites_.end() - 1;
  }
  std::rotate(sites_.begin(), site, site + 1);
  if (!sites_[0] || !sites_[0]->can_follow(request.world, plan)) sites_[0] = std::make_unique<GlowSite>(plan);
  return sites_[0]->update(request, work_);
}

Result<void> Glow::place(const World& world, const Frame& frame, ShadowCache& shadows, const Canvas& canvas,
                         const ParallelFor& parallel_for) {
  placed_.clear();
  shown_ = nullptr;
  questions_ = 0;
  work_ = {};
  if (!has_glow(world, frame.settings)) return {};
  const Result<GlowPlan> plan = planner_.plan(world, frame.settings, canvas.world_area().centre());
  if (!plan) return plan.error();
  const Bounds area = canvas.world_area().grown(
      frame.settings.wall_depth > 0 ? frame.settings.wall_depth + 2 * canvas.pixel : 0);
  const GlowRequest request{world, frame, plan.value(), planner_.walled(), area, true, shadows, parallel_for};
  if (auto updated = update_site(request, most_views); !updated) return updated;

  shown_ = sites_[0].get();
  const std::span<const Radiance> glow = shown_->probe_glow();
  for (const FloorTriangle* triangle : shown_->floor().triangles()) {
    const auto corner = [&](int i) {
      return GlowCorner{canvas.from_world(triangle->corners[i]), glow[triangle->probes[i]].color()};
    };
    const std::array corners{corner(0), corner(1), corner(2)};
    if (corners[0].color + corners[1].color + corners[2].color != Color(0))
      lighting::place(corners, canvas, placed_);
  }
  return {};
}

Color Glow::near_floor(Vec point) {
  return shown_ == nullptr ? Color(0) : shown_->floor_glow_at(questions_++, point);
}

Result<Color> Glow::at(const World& world, const Frame& frame, ShadowCache& shadows, glm::vec2 point) {
  if (!has_glow(world, frame.settings)) return Color(0);
  const Result<GlowPlan> plan = planner_.plan(world, frame.settings, widen(point));
  if (!plan) return plan.error();
  const Bounds area =
      plan.value().windowed ? meter_square(widen(point), plan.value().range) : around({0, 0}, 0);
  const ParallelFor one_thread;
  const GlowRequest request{world, frame, plan.value(), planner_.walled(), area, false, shadows, one_thread};
  if (auto updated = update_site(request, most_meter_windows); !updated) return updated.error();
  return sites_[0]->glow_at(world, point);
}

Result<void> Glow::add_to_samples(const World& world, const Frame& frame, ShadowCache& shadows,
                                  std::span<const Spot> spots, std::span<LightSample> samples) {
  if (!has_glow(world, frame.settings)) return {};
  // Taken square by square, the spots need each window only once.
  order_.resize(spots.size());
  std::iota(order_.begin(), order_.end(), std::size_t{0});
  sort_items(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) {
    const Vec first = meter_square(spots[a].at, frame.settings.glow_range).min;
    const Vec second = meter_square(spots[b].at, frame.settings.glow_range).min;
    return std::tie(first.y, first.x) < std::tie(second.y, second.x);
  });
  for (std::size_t i : order_) {
    const Result<Color> glow = at(world, frame, shadows, narrow(spots[i].at));
    if (!glow) return glow.error();
    samples[i].light += glow.value();
  }
  return {};
}

}  // namespace sightline::detail::lighting
