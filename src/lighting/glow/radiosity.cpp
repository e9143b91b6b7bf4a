#include "lighting/glow/radiosity.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr int most_rounds = 16;

/// The last round foretells the rest, which is exact for light that is spread evenly. For the least even,
/// among white walls, it is then off by about the part that is worked out here.
int rounds_for(double bounce, double coarseness) {
  int rounds = 1;
  const auto error = [&] { return std::pow(bounce, rounds + 1) / (2.72 * (rounds + 0.5) * (1 - bounce)); };
  while (rounds < most_rounds && error() > 0.04 * coarseness * coarseness) ++rounds;
  return rounds;
}

/// The sum of the light at each slot, times its form factor.
Color weighted_sum(std::span<const FormFactor> factors, const Radiance* slots) {
  using namespace baseline;
  Radiance sum;
  const auto term = [&](const FormFactor& one) { return load(&slots[one.slot].channels[0]) * one.weight; };
  Floats first = 0;
  Floats second = 0;
  for (const FormFactor *at = factors.data(), *end = at + factors.size(); at != end; at += 4) {
    first += term(at[0]) + term(at[1]);
    second += term(at[2]) + term(at[3]);
  }
  store(&sum.channels[0], first + second);
  return sum.color();
}

/// Form factors are seldom in the cache after a whole frame has been drawn.
void prefetch_list(const FormFactors& eye) {
  for (std::size_t i = 0; i < eye.list.size(); i += 8) prefetch(&eye.list[i], 0);
}

}  // namespace

bool Radiosity::follow(const World& world, std::span<const Bounds> recoloured, std::vector<Bounds>& moved) {
  const bool stepped = patches_.follow(world, recoloured, moved);
  for (std::size_t i = 0; i < factors_.size() && !moved.empty(); ++i) factors_[i].note_edits(moved, patches_);
  return stepped;
}

void Radiosity::relight(const LightingSettings& settings) {
  lighting_ += most_rounds + 1;
  bounce_ = settings.bounce;
  rounds_ = rounds_for(bounce_, plan_.coarseness);
  sky_ = settings.sky ? settings.sky->color : Color(0);
  grow(bounced_, static_cast<std::size_t>(rounds_) + 1);
}

/// Of one patch, but for its form factors. It has about a wall to itself, and is lit by a few lamps.
std::size_t Radiosity::patch_bytes() const {
  return sizeof(WallPatch) + sizeof(SeenWall) + sizeof(FormFactors) + 2 * SlotTable::bytes_for_key +
         (bounced_.size() + 8) * sizeof(Radiance);
}

/// Only the polygons are shared among threads, as the rest makes patches.
bool Radiosity::look(const GlowCall& call, std::span<FormFactors* const> eyes) {
  const std::size_t batch = call.parallel_for && eyes.size() >= 32 ? 64 : 1;
  grow(polygons_, batch);
  for (std::size_t first = 0; first < eyes.size() && call.memory.fits(); first += batch) {
    const auto some = eyes.subspan(first, std::min(batch, eyes.size() - first));
    for_each_item(call.parallel_for, some.size(), [&](std::size_t i, std::size_t /*task*/) {
      look_round(call.world(), plan_, some[i]->eye, some[i]->normal, polygons_[i]);
    });
    for (std::size_t i = 0; i < some.size(); ++i) {
      const auto bytes = [&] { return some[i]->list_bytes() + patches_.all().size() * patch_bytes(); };
      const std::size_t before = bytes();
      builder_.build(call.world(), plan_, tint_, patches_, polygons_[i], *some[i]);
      call.memory.bytes += bytes() - before;
    }
  }
  call.work.eyes += eyes.size();
  return call.memory.fits();
}

void Radiosity::want(const FormFactors& eye, int round) {
  const std::uint64_t goal = lighting_ + static_cast<std::uint64_t>(round);
  for (const FormFactor& factor : eye.patches()) {
    std::uint64_t& reached = reached_[factor.slot];
    if (reached >= goal) continue;
    const auto first = static_cast<std::uint8_t>(reached < lighting_ ? 0 : reached - lighting_ + 1);
    wanted_.push_back({factor.slot, first, static_cast<std::uint8_t>(round)});
    reached = goal;
  }
}

/// Adds to the wanted patches those that they see, and so on.
bool Radiosity::spread(const GlowCall& call) {
  std::size_t first = 0;
  for (int round = rounds_; round > 0; --round) {
    const std::size_t end = wanted_.size();
    unknown_.clear();
    grow(factors_, patches_.all().size());
    for (std::size_t i = first; i < end; ++i) {
      FormFactors& factors = factors_[wanted_[i].slot];
      const WallPatch& patch = patches_.all()[wanted_[i].slot];
      if (factors.known || patch.lift == 0) continue;
      factors.eye = snap(mix(patch.from, patch.to, 0.5));
      factors.normal = narrow(patch.normal);
      factors.half = narrow((patch.to - patch.from) * 0.5);
      factors.finest = patch.size;
      unknown_.push_back(&factors);
    }
    if (!look(call, unknown_)) return false;
    reached_.resize(patches_.all().size());
    for (; first < end; ++first) {
      if (first + 4 < end) prefetch_list(factors_[wanted_[first + 4].slot]);
      want(factors_[wanted_[first].slot], round - 1);
    }
  }
  return true;
}

Color Radiosity::emitted_at(const FormFactors& eye, Color Emitter::*light) const {
  Color sum(0);
  for (const auto& [slot, weight] : eye.emitters()) sum += patches_.emitters()[slot].*light * weight;
  return sum;
}

void Radiosity::run_round(int round, GlowWork& work) {
  const Radiance* const before = bounced_[round - 1].data();
  for (const Wanted& wanted : wanted_) {
    if (wanted.last_round < round) break;
    if (wanted.first_round > round) continue;
    const std::uint32_t slot = wanted.slot;
    const FormFactors& eye = factors_[slot];
    const Color albedo = albedos_[slot].color();
    if (round == 1) own_[slot] = Radiance(before[slot].color() + albedo * (emitted_at(eye) + sky_ * eye.sky));
    Color light = own_[slot].color() + albedo * weighted_sum(eye.patches(), before);
    if (round == rounds_) {
      // Each further round would add about this part of what the one before it did.
      const Color ratio = weighted_sum(eye.patches(), albedos_.data());
      light += (light - before[slot].color()) * ratio / (Color(1) - ratio);
    }
    bounced_[round][slot] = Radiance(light);
    work.sums += eye.list.size();
  }
}

bool Radiosity::light(const GlowCall& call, std::span<FormFactors* const> points) {
  wanted_.clear();
  reached_.resize(patches_.all().size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i + 4 < points.size()) prefetch_list(*points[i + 4]);
    want(*points[i], rounds_);
    call.work.sums += points[i]->list.size();
  }
  if (wanted_.empty()) return true;
  if (!spread(call)) return false;

  const std::span<const WallPatch> patches = patches_.all();
  albedos_.resize(patches.size());
  own_.resize(patches.size());
  for (std::vector<Radiance>& lights : bounced_) lights.resize(patches.size());
  unlit_.clear();
  for (const Wanted& wanted : wanted_) {
    if (wanted.first_round == 0) unlit_.push_back(wanted.slot);
  }
  if (!unlit_.empty()) patch_light_.gather(call.direct, patches, unlit_, call.parallel_for, direct_);
  ShapeId shape;
  Color albedo(0);
  for (std::uint32_t slot : unlit_) {
    if (patches[slot].shape != shape)
      albedo = call.world().options(shape = patches[slot].shape).value().color * bounce_;
    albedos_[slot] = Radiance(albedo);
    bounced_[0][slot] = Radiance(albedo * direct_[slot]);
  }
  for (int round = 1; round <= rounds_; ++round) run_round(round, call.work);
  return true;
}

Color Radiosity::glow_at(const FormFactors& point) const {
  return emitted_at(point) + sky_ * point.sky + weighted_sum(point.patches(), bounced_[rounds_].data());
}

std::size_t Radiosity::sweep(std::span<FormFactors* const> kept) {
  const std::span<const WallPatch> patches = patches_.all();
  factors_.resize(patches.size());
  reached_.resize(patches.size());
  new_slots_.assign(patches.size(), no_slot);
  unknown_.assign(kept.begin(), kept.end());
  for (std::size_t slot = 0; slot < patches.size(); ++slot) {
    const bool used = reached_[slot] > swept_ && patches[slot].shape;
    if (used) new_slots_[slot] = 0;
    if (!used || !factors_[slot].known) factors_[slot] = {};
    if (factors_[slot].known) unknown_.push_back(&factors_[slot]);
  }
  for (const FormFactors* eye : unknown_) {
    for (const FormFactor& factor : eye->patches()) new_slots_[factor.slot] = 0;
  }
  std::uint32_t count = 0;
  for (std::uint32_t& slot : new_slots_) slot = slot == no_slot ? no_slot : count++;
  std::size_t bytes = 0;
  for (FormFactors* eye : unknown_) {
    for (FormFactor& factor : std::span(eye->list).subspan(eye->emitter_count))
      factor.slot = new_slots_[factor.slot];
    bytes += eye->list_bytes();
  }
  for (std::size_t slot = 0; slot < patches.size(); ++slot) {
    if (new_slots_[slot] < slot) factors_[new_slots_[slot]] = std::move(factors_[slot]);
  }
  factors_.resize(count);
  reached_.assign(count, 0);
  swept_ = lighting_ + most_rounds;
  patches_.renumber(new_slots_);
  patch_light_ = {};
  return bytes + count * patch_bytes();
}

}  // namespace sightline::detail::lighting
