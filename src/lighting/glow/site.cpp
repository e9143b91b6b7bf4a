#include "lighting/glow/site.hpp"

#include <atomic>

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// How far outside the area light still bounces, in a window. It fades out over the last half range, so that
/// nothing jumps as the window moves.
double bounce_margin(const GlowPlan& plan, float bounce) {
  return bounce == 0 ? 0 : plan.range * (1.5 + 4 * std::max(bounce - 0.7, 0.0));
}

/// In a closed white room, each round of Gauss and Seidel's method leaves about `b / (2 - b)` of the light
/// that is still to come. The rounds stop at a few percent, as most of that can be foretold.
int rounds_for(float bounce, GlowQuality quality) {
  const double left = quality == GlowQuality::low ? 0.05 : quality == GlowQuality::medium ? 0.04 : 0.005;
  return static_cast<int>(std::ceil(std::log(left) / std::log(bounce / (2.0 - bounce))));
}

/// An edit mostly gives several boxes in one place, and each box costs every outlook a test.
void join_touching(std::vector<Bounds>& boxes) {
  std::size_t kept = 0;
  for (const Bounds box : boxes) {
    const auto joins = [&](const Bounds& other) {
      Bounds both = other;
      both.enclose(box);
      const auto girth = [](const Bounds& one) { return one.max.x - one.min.x + one.max.y - one.min.y; };
      return other.touches(box) && girth(both) <= 1.5 * std::max(girth(box), girth(other));
    };
    // A long list of edits has its neighbours close together.
    Bounds* const end = boxes.data() + kept;
    Bounds* const other = std::find_if(end - std::min<std::size_t>(kept, 16), end, joins);
    if (other == end) boxes[kept++] = box;
    other->enclose(box);
  }
  boxes.resize(kept);
}

}  // namespace

bool GlowSite::can_follow(const World& world, const GlowPlan& plan) {
  return plan == plan_ && laid_ && world.changes_since(revision_, edits_);
}

template <class Visit>
void GlowSite::for_each_outlook(const Visit& visit) {
  for (std::uint32_t slot : patches_.slots()) visit(patches_[slot].outlook);
  for (FloorMesh& floor : floors_) {
    for (Outlook& probe : floor.probes()) visit(probe);
  }
}

Result<void> GlowSite::follow_walls(const GlowRequest& request, const Bounds& region) {
  changed_.clear();
  for (const WorldChange& edit : edits_) {
    if (edit.structural) changed_.push_back({widen(edit.area.min), widen(edit.area.max)});
  }
  for (FloorMesh& floor : floors_) floor.forget_tiles(changed_);
  const bool moved = !laid_ || region != region_;
  const Bounds close = region.grown(4 * plan_.spacing);
  if (moved ||
      std::any_of(changed_.begin(), changed_.end(), [&](const Bounds& box) { return box.touches(close); })) {
    laid_ = patches_.lay(request.world, plan_, region, changed_);
    if (!laid_) return too_much_glow(plan_, "patches", most_glow_patches);
    direct_.index(patches_);
  }
  if (moved || !edits_.empty()) patches_.read_colors(request.world);
  region_ = region;
  revision_ = request.world.revision();

  for (Bounds& box : changed_) box = box.grown(2 * std::max(float_step_at(box.min), float_step_at(box.max)));
  join_touching(changed_);
  if (!changed_.empty()) for_each_outlook([&](Outlook& outlook) { outlook.note_edits(changed_); });
  if (moved && plan_.windowed) {
    // The slots that these name may be given to other patches.
    for_each_outlook([&](Outlook& outlook) {
      if (!box_holds(region, around(widen(outlook.eye), plan_.range)))
        outlook.state = Outlook::State::unknown;
    });
  }
  return {};
}

void GlowSite::find_bouncers(const GlowRequest& request, double margin) {
  const float bounce = request.frame.settings.bounce;
  given_off_.resize(patches_.slot_count());
  given_off_[sky_slot] = Radiance(request.frame.settings.sky ? request.frame.settings.sky->color : Color(0));
  bouncers_.clear();
  for (std::uint32_t slot : patches_.slots()) {
    const WallPatch& patch = patches_[slot];
    given_off_[slot] = Radiance(patch.emission);
    if (bounce == 0 || !patch.has_eye) continue;
    const double kept =
        plan_.windowed ? saturate((margin - distance_to_box(patch.middle, area_)) / plan_.range * 2) : 1;
    const Color albedo = patch.color * static_cast<float>(bounce * smoothstep(kept));
    if (albedo != Color(0))
      bouncers_.push_back({&patch.outlook, slot, Radiance(patch.emission), Radiance(albedo)});
  }
}

Result<void> GlowSite::build_outlooks(const GlowRequest& request, GlowWork& work) {
  stale_.clear();
  std::size_t kept = 0;
  const auto want = [&](Outlook& outlook) {
    if (outlook.state != Outlook::State::known) return stale_.push_back(&outlook);
    kept += outlook.weights.size();
  };
  for (const Bouncer& bouncer : bouncers_) want(patches_[bouncer.slot].outlook);
  for (std::uint32_t probe : used_floor().probes_shown()) want(used_floor().probes()[probe]);

  std::atomic<std::size_t> weights = kept;
  grow(builders_, std::max<std::size_t>(task_count(request.parallel_for, stale_.size()), 1));
  for_each_item(request.parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    if (weights > most_glow_weights) return;
    builders_[task].build(request.world, plan_, patches_, *stale_[i]);
    weights += stale_[i]->weights.size();
  });
  if (weights > most_glow_weights) return too_much_glow(plan_, "weights", most_glow_weights);
  work.outlooks_built += stale_.size();
  work.weights_used += weights;
  return {};
}

void GlowSite::solve(const GlowRequest& request, GlowWork& work) {
  if (bouncers_.empty()) return;
  work.shadows_built += direct_.gather(request.world, request.frame, patches_, lamps_, request.shadows,
                                       request.parallel_for, direct_light_);
  for (Bouncer& bouncer : bouncers_) {
    bouncer.own = Radiance(bouncer.own.color() + bouncer.albedo.color() * direct_light_[bouncer.slot]);
    given_off_[bouncer.slot] = bouncer.own;
  }
  const LightingSettings& settings = request.frame.settings;
  const int rounds = rounds_for(settings.bounce, settings.glow_quality);
  for (int round = rounds; round > 0; --round) {
    for (std::size_t i = 0; i < bouncers_.size(); ++i) {
      Bouncer& bouncer = bouncers_[i];
      if (round == rounds && i + 3 < bouncers_.size()) bouncers_[i + 3].outlook->prefetch_weights();
      const Radiance arriving = bouncer.outlook->mean_of(given_off_.data());
      bouncer.before = given_off_[bouncer.slot];
      using namespace baseline;
      for (int c = 0; c < 3; c += lanes) {
        store(
            &given_off_[bouncer.slot].channels[c],
            load(&bouncer.own.channels[c]) + load(&bouncer.albedo.channels[c]) * load(&arriving.channels[c]));
      }
    }
  }
  // Each further round would add `a / (2 - a)` of what the one before did, were all walls of this albedo.
  for (const Bouncer& bouncer : bouncers_) {
    for (int c = 0; c < 3; ++c) {
      float& light = given_off_[bouncer.slot].channels[c];
      const float albedo = bouncer.albedo.channels[c];
      if (rounds > 1) light += (light - bouncer.before.channels[c]) * albedo / (2 - 2 * albedo);
    }
  }
}

Result<void> GlowSite::update(const GlowRequest& request, GlowWork& work) {
  const Frame& frame = request.frame;
  const double margin = bounce_margin(plan_, frame.settings.bounce);
  const Bounds lit = (plan_.windowed ? request.area.grown(margin) : request.walled).grown(plan_.spacing);
  lamps_.clear();
  for (std::size_t i = 0; i < frame.lights.size() && frame.settings.bounce > 0; ++i) {
    if (shines(frame.lights[i]) && reach_of(frame.lights[i]).touches(lit)) lamps_.push_back(i);
  }
  const bool same_lights =
      std::equal(lamps_.begin(), lamps_.end(), lights_.begin(), lights_.end(),
                 [&](std::size_t i, const Light& last) { return frame.lights[i] == last; }) &&
      std::equal(frame.suns.begin(), frame.suns.end(), suns_.begin(), suns_.end());
  if (solved_ && edits_.empty() && request.area == area_ && frame.settings == settings_ && same_lights) {
    return {};
  }
  solved_ = false;
  area_ = request.area;
  settings_ = frame.settings;
  fine_ = request.world.summary().emitting > 0 || (plan_.sky_cone > 0 && plan_.sky_cone < 3);
  lights_.resize(lamps_.size());
  for (std::size_t i = 0; i < lamps_.size(); ++i) lights_[i] = frame.lights[lamps_[i]];
  suns_.assign(frame.suns.begin(), frame.suns.end());

  // Every eye that is used, on a wall or at a corner of a triangle that touches the area, has all its range
  // within the region.
  const double eyes = std::max(margin, floor().detail().longest) + 2 * plan_.spacing;
  const Bounds region = plan_.windowed ? snapped_out(area_.grown(eyes + plan_.range), plan_.range / 4)
                                       : around({0, 0}, unlimited_range);
  if (request.with_floor && plan_.windowed) {
    // This is quicker than finding all the walls of a view that is far too wide.
    const Vec size = (area_.max - area_.min) * (1 / floor().detail().longest);
    if (4 * size.x * size.y > most_glow_triangles)
      return too_much_glow(plan_, "triangles", most_glow_triangles);
  }
  if (auto followed = follow_walls(request, region); !followed) return followed;
  if (request.with_floor && !used_floor().cover(request.world, area_, region, request.parallel_for))
    return too_much_glow(plan_, "triangles", most_glow_triangles);
  find_bouncers(request, margin);
  if (auto built = build_outlooks(request, work); !built) return built;
  solve(request, work);

  const std::span<const std::uint32_t> shown = used_floor().probes_shown();
  const std::span<const Outlook> probes = used_floor().probes();
  grow(probe_glow_, probes.size());
  constexpr std::size_t batch = 256;
  for_each_item(request.parallel_for, (shown.size() + batch - 1) / batch,
                [&](std::size_t item, std::size_t /*task*/) {
                  for (std::size_t i = item * batch; i < std::min((item + 1) * batch, shown.size()); ++i) {
                    if (i + 4 < shown.size()) probes[shown[i + 4]].prefetch_weights();
                    probe_glow_[shown[i]] = probes[shown[i]].mean_of(given_off_.data());
                  }
                });
  solved_ = true;
  return {};
}

Color GlowSite::floor_glow_at(std::size_t question, Vec point) {
  const ProbeBlend& blend = used_floor().blend_at(question, point);
  Color sum(0);
  for (int i = 0; i < 3 && blend.on_floor; ++i) sum += probe_glow_[blend.probes[i]].color() * blend.shares[i];
  return sum;
}

Color GlowSite::glow_at(const World& world, glm::vec2 point) {
  solids_.find(world, around(widen(point), 0));
  if (solids_.cover(world, point)) return Color(0);
  point_.eye = point;
  builders_[0].build(world, plan_, patches_, point_);
  return point_.mean_of(given_off_.data()).color();
}

}  // namespace sightline::detail::lighting
