#include "lighting/glow/patch_light.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr std::size_t patches_in_group = 16;
/// How many times a stretch may be halved to find a shadow's edge.
constexpr int spare_halvings = 5;

/// Over a stretch, to a lamp that is `out` from the wall and `aside` from the stretch's middle.
double mean_cosine(double out, double aside, double length) {
  const double squared = out * out + aside * aside;
  if (squared > 9 * length * length) return out / std::sqrt(squared);
  // A torch on a wall lights a spot that may be much smaller than a patch.
  return out / length * (std::asinh((aside + length / 2) / out) - std::asinh((aside - length / 2) / out));
}

/// The part of a plain lamp's light that a patch takes over some of its line.
float read_patch(ShadowReader& reader, const Light& lamp, const WallPatch& patch, Interval part, double out) {
  const Vec along = left_of(patch.normal) * (patch.piece.on_left ? -1 : 1);
  const double whole = dot(patch.to - patch.from, along);
  const double size = whole * part.size();
  const int cells = static_cast<int>(std::min(size / lamp.range * 12, 23.0)) + 1;
  const Interval measured{whole * part.low, whole * part.high};
  const CellLine line{patch.from, along, measured, measured.low, size / cells, cells};
  float shares[24];
  if (!reader.read_line(line, {0, 0}, shares)) return 0;
  const Shading shading = shading_of(lamp, 1e6, true);
  double sum = 0;
  for (int i = 0; i < cells; ++i) {
    const Vec offset = line.from + along * line.cell_middle(i) - stored(lamp.position);
    const auto squared = static_cast<float>(dot(offset, offset) / lamp.range / lamp.range);
    sum += saturate(shares[i]) * scalar::falloff_at(shading, squared) *
           mean_cosine(out, dot(along, offset), line.cell_size);
  }
  return static_cast<float>(sum * line.cell_size / whole);
}

bool differ_much(Color a, Color b) {
  const auto sum = [](Color color) { return color.x + color.y + color.z; };
  return std::abs(sum(a - b)) > 0.1F + 0.3F * sum(a + b);
}

}  // namespace

/// Replaces the spots with the light at each. In a soft mask, that is rounded by which spots are asked about
/// together, and glow must not depend on which patches were. So each patch there is asked about alone. A
/// sun's casters take long to find, so for a sun that is left out where it plainly gives all or nothing.
void PatchLight::shine(const DirectLight& direct, std::size_t light, LightScratch& scratch) {
  const std::span<const Spot> spots = scratch.spots;
  if (spots.empty()) return;
  scratch.colors.resize(spots.size());
  const bool is_sun = direct.is_sun(light);
  const bool alone = direct.may_be_masked(light) && direct.origin(light).radius > 0;
  if (!alone || is_sun) direct.shine(light, spots, 0, scratch.colors, scratch);
  for (std::size_t first = 0, end = 0; alone && first < spots.size(); first = end) {
    while (end < spots.size() && scratch.numbers[end] == scratch.numbers[first]) ++end;
    const std::span<Color> own = std::span(scratch.colors).subspan(first, end - first);
    const auto is_plain = [](Color part) { return part == Color(0) || part == Color(1); };
    if (is_sun && std::all_of(own.begin(), own.end(), is_plain)) continue;
    direct.shine(light, spots.subspan(first, own.size()), 0, own, scratch);
    for (Color& part : own) {
      if (is_sun && std::max({part.x, part.y, part.z}) < 1.0F / 32) part = Color(0);
      if (is_sun && std::min({part.x, part.y, part.z}) > 31.0F / 32) part = Color(1);
    }
  }
  scratch.spots.clear();
  scratch.numbers.clear();
}

/// Replaces `out` with the patches from `first` on that may touch the area.
void PatchLight::list_near(const Bounds& area, std::size_t first, std::vector<std::uint32_t>& out) const {
  const Rect rect = area.rect();
  out.clear();
  for (std::size_t end = 0; first < boxes_.size(); first = end) {
    end = std::min((first | (patches_in_group - 1)) + 1, boxes_.size());
    if (!groups_[first / patches_in_group].touches(area)) continue;
    // Each is written and some are kept, as no branch could tell which.
    std::array<std::uint32_t, patches_in_group> slots{};
    std::size_t count = 0;
    for (std::size_t slot = first; slot < end; ++slot) {
      const Rect& box = boxes_[slot];
      slots[count] = static_cast<std::uint32_t>(slot);
      count += static_cast<int>(std::max(std::max(box.min.x - rect.max.x, rect.min.x - box.max.x),
                                         std::max(box.min.y - rect.max.y, rect.min.y - box.max.y)) <= 0);
    }
    out.insert(out.end(), slots.data(), slots.data() + count);
  }
}

/// Works out what the patches take that the light has not yet covered.
void PatchLight::extend(const DirectLight& direct, std::size_t light, std::span<const WallPatch> patches,
                        LightScratch& scratch) {
  Transfer& transfer = transfers_[direct.id(light)];
  std::vector<Taken>& taken = transfer.taken;
  std::vector<Stretch>& stretches = transfer.stretches;
  std::vector<Stretch>& halves = transfer.halves;
  scratch.spots.clear();
  scratch.numbers.clear();
  const bool is_sun = direct.is_sun(light);
  // For a sun, this is the level part of the unit vector toward it.
  const Vec source = direct.origin(light).centre;
  const double range = is_sun ? 0 : direct.lamp(light).range;
  const Bounds reach = is_sun ? around({0, 0}, unlimited_range) : reach_of(direct.lamp(light));
  const auto out_from = [&](const WallPatch& patch) {
    return is_sun ? dot(patch.normal, source) : dot(patch.normal, source - patch.from) + patch.lift;
  };
  const auto add_spot = [&](const Stretch& stretch, double place) {
    const WallPatch& patch = patches[taken[stretch.taken].slot];
    scratch.spots.push_back({mix(patch.from, patch.to, place), direct.frame().settings.floor});
    scratch.numbers.push_back(stretch.taken);
  };

  const bool is_plain = !is_sun && direct.is_plain(light) && direct.lamp(light).cone >= full_turn;
  bool is_started = false;
  const std::ptrdiff_t first = std::ssize(taken);
  list_near(reach, std::exchange(transfer.covered, patches.size()), transfer.slots);
  for (const std::uint32_t slot : transfer.slots) {
    const WallPatch& patch = patches[slot];
    if (!patch.box.touches(reach)) continue;
    const bool is_whole = is_sun || patch.from == patch.to;
    const auto part = is_whole ? Interval() : within_circle(patch.from - source, patch.to - source, range);
    if (out_from(patch) < 1e-6 * (is_sun ? 1 : patch.size) || patch.lift == 0 || part.empty()) continue;
    if (is_plain && !is_whole) {
      if (!std::exchange(is_started, true)) scratch.reader.start(direct.shadow(light), reach);
      const float own = read_patch(scratch.reader, direct.lamp(light), patch, part, out_from(patch));
      if (own > 0) taken.push_back({slot, Color(own)});
      continue;
    }
    int halvings = spare_halvings + (is_sun ? 1 : 0);
    for (double span = patch.size * part.size(); !is_whole && span > range / 9; span /= 2) ++halvings;
    // Spots are quickest in groups that lie one way from a lamp, or for a sun in one square of a grid.
    const Vec way = is_sun ? patch.from * (1 / std::min(direct.spread(), 1024.0)) : patch.from - source;
    const double turn = std::copysign(1 - way.x / (std::abs(way.x) + std::abs(way.y) + 1e-30), way.y);
    const double order = is_sun ? std::floor(way.y) * 4095 + std::floor(way.x) + way.y : turn;
    stretches.push_back({taken.size(), part, halvings, static_cast<float>(order)});
    taken.push_back({slot, Color(0)});
  }
  sort_items(stretches.begin(), stretches.end(), [](auto& a, auto& b) { return a.order < b.order; });
  for (const Stretch& stretch : stretches) {
    for (const double end : {stretch.part.low, stretch.part.high}) add_spot(stretch, end);
  }
  shine(direct, light, scratch);
  for (std::size_t i = 0; i < stretches.size(); ++i)
    stretches[i].light = {scratch.colors[2 * i], scratch.colors[2 * i + 1]};

  while (!stretches.empty()) {
    halves.clear();
    for (const auto& [number, part, halvings, order, ends] : stretches) {
      const WallPatch& patch = patches[taken[number].slot];
      const Vec middle = mix(patch.from, patch.to, part.at(0.5));
      const double share = part.high - part.low;
      if (halvings > spare_halvings || (halvings > 0 && differ_much(ends[0], ends[1]))) {
        halves.push_back({number, {part.low, part.at(0.5)}, halvings - 1, order, ends});
        halves.push_back({number, {part.at(0.5), part.high}, halvings - 1, order, ends});
        add_spot(halves.back(), part.at(0.5));
      } else if (ends[0] + ends[1] != Color(0)) {
        const double span = share * patch.along.size();
        const double aside = perp_dot(patch.normal, source - middle);
        const double cosine = is_sun ? out_from(patch) : mean_cosine(out_from(patch), aside, span);
        taken[number].part += (ends[0] + ends[1]) * static_cast<float>(share * cosine / 2);
      }
    }
    shine(direct, light, scratch);
    stretches.assign(halves.begin(), halves.end());
    for (std::size_t i = 0; i < stretches.size(); ++i) stretches[i].light[1 - i % 2] = scratch.colors[i / 2];
  }
  const auto is_dark = [](const Taken& one) { return one.part == Color(0); };
  taken.erase(std::remove_if(taken.begin() + first, taken.end(), is_dark), taken.end());
}

void PatchLight::choose_lights(const DirectLight& direct, std::span<const WallPatch> patches,
                               std::span<const std::uint32_t> slots) {
  groups_.resize((patches.size() + patches_in_group - 1) / patches_in_group);
  for (const WallPatch& patch : patches.subspan(boxes_.size())) {
    groups_[boxes_.size() / patches_in_group].enclose(patch.box);
    boxes_.push_back(patch.box.rect());
  }
  asked_.assign((slots.size() + patches_in_group - 1) / patches_in_group, {});
  for (std::size_t i = 0; i < slots.size(); ++i) asked_[i / patches_in_group].enclose(patches[slots[i]].box);
  Bounds all;
  for (const Bounds& box : asked_) all.enclose(box);
  direct.find(all, lights_);
  std::erase_if(lights_, [&](std::size_t light) {
    return !direct.is_sun(light) && !touches_any(reach_of(direct.lamp(light)), asked_);
  });
}

void PatchLight::gather(DirectLight& direct, std::span<const WallPatch> patches,
                        std::span<const std::uint32_t> slots, const ParallelFor& parallel_for,
                        std::vector<Color>& out) {
  choose_lights(direct, patches, slots);
  direct.prepare(lights_, parallel_for);
  for (std::size_t light : lights_) grow(transfers_, direct.id(light) + 1);
  stale_.clear();
  for (std::size_t light : lights_) {
    Transfer& transfer = transfers_[direct.id(light)];
    if (std::exchange(transfer.version, direct.version(light)) != direct.version(light)) transfer.covered = 0;
    if (transfer.covered == 0) transfer.taken.clear();
    if (transfer.covered < patches.size()) stale_.push_back(light);
  }
  direct.for_each(parallel_for, stale_.size(),
                  [&](std::size_t i, LightScratch& scratch) { extend(direct, stale_[i], patches, scratch); });
  out.resize(patches.size());
  for (std::uint32_t slot : slots) out[slot] = Color(0);
  for (std::size_t light : lights_) {
    const Color color = direct.color(light);
    for (const Taken& taken : transfers_[direct.id(light)].taken) out[taken.slot] += taken.part * color;
  }
}

}  // namespace sightline::detail::lighting
