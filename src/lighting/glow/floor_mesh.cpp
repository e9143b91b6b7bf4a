#include "lighting/glow/floor_mesh.hpp"

#include <bit>

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// This ends the halving of the thin triangles along a side that stays whole.
constexpr std::uint32_t deepest_corner = 14;
/// How far the light of emitters may stray from a straight line along a side: so much, and a part of that
/// light.
constexpr float least_tolerance = 1.5F / 255;
constexpr float relative_tolerance = 0.02F;
/// The sky is taken to be this bright, so that the triangles stay as they are while its colour changes.
constexpr float usual_sky = 0.6F;

std::uint64_t bits_of_eye(glm::vec2 eye) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(eye.x)} << 32 | std::bit_cast<std::uint32_t>(eye.y);
}

/// What a probe sees of the emitters, in three channels, and of the sky.
using FirstLight = std::array<float, 4>;

FirstLight first_light(const Radiosity& radiosity, const FormFactors& probe) {
  const Color emitted = radiosity.rounded_emission_at(probe);
  return {emitted.x, emitted.y, emitted.z, probe.sky * usual_sky};
}

}  // namespace

void FloorMesh::follow(std::span<const Bounds> moved, bool emitters_stepped) {
  if (moved.empty() && !emitters_stepped) return;
  ++changes_;
  if (emitters_stepped) emitters_stepped_ = changes_;
  if (moved.empty()) return;
  tree_.follow(moved);
  for (Probe& probe : probes_) probe.factors.note_edits(moved);
}

std::size_t FloorMesh::probe_bytes() const {
  return (probes_.size() - free_probes_.size()) * (sizeof(Probe) + sizeof(ProbeGlow)) + probe_slots_.bytes();
}

/// Asks for the probe's form factors, if they are not known.
std::uint32_t FloorMesh::probe_at(glm::vec2 eye, FloorNode& leaf) {
  std::uint32_t& slot = probe_slots_.at(bits_of_eye(eye));
  if (slot == no_slot) {
    if (free_probes_.empty()) {
      free_probes_.push_back(static_cast<std::uint32_t>(probes_.size()));
      probes_.emplace_back();
      glows_.emplace_back();
    }
    slot = free_probes_.back();
    free_probes_.pop_back();
    probes_[slot] = {{.eye = eye, .finest = 1}};
    glows_[slot] = {};
  }
  Probe& probe = probes_[slot];
  probe.used = true;
  if (!probe.factors.known && std::exchange(probe.wanted, changes_) != changes_)
    asked_.push_back(&probe.factors);
  if (std::find(leaf.probes.end() - std::min<std::ptrdiff_t>(std::ssize(leaf.probes), 8), leaf.probes.end(),
                slot) == leaf.probes.end())
    leaf.probes.push_back(slot);
  return slot;
}

/// Sets `middle` if the side is to be halved.
FloorMesh::Verdict FloorMesh::judge(const Radiosity& radiosity, FloorNode& leaf,
                                    const FloorTriangle& triangle, int side, FloorCorner& middle) {
  const FloorCell& cell = leaf.cell;
  const FloorCorner& from = cell.corners[triangle.corners[side]];
  const FloorCorner& to = cell.corners[triangle.corners[(side + 1) % 3]];
  const FormFactors& first = probes_[from.probe].factors;
  const FormFactors& second = probes_[to.probe].factors;
  const float coarseness = radiosity.plan().coarseness;
  const double size = length(to.at - from.at);
  const Vec point = mix(from.at, to.at, 0.5);
  const std::uint32_t depth = std::max(from.depth, to.depth) + 1;
  const double shortest =
      std::max<double>(std::min(first.scale, second.scale) * coarseness / 16, 16 * float_step_at(point));
  if (depth > deepest_corner || size < shortest || from.probe == to.probe || !in_world(point))
    return Verdict::keep;

  const FirstLight a = first_light(radiosity, first);
  const FirstLight b = first_light(radiosity, second);
  FirstLight tolerance{};
  bool halved = size > std::min(first.spacing * from.bluntness, second.spacing * to.bluntness);
  bool doubtful = false;
  for (int c = 0; c < 4; ++c) {
    tolerance[c] = coarseness * (least_tolerance + relative_tolerance * std::min(a[c], b[c]));
    // A great step may be halfway up at the middle and still be no straight line. Where the ends are dark, or
    // the same, as under an open sky, the middle is not worth a probe.
    halved = halved || std::abs(a[c] - b[c]) > 12 * tolerance[c];
    doubtful =
        doubtful || (std::max(a[c], b[c]) > 1.5F * tolerance[c] && std::abs(a[c] - b[c]) > tolerance[c] / 64);
  }
  if (!halved && !doubtful) return Verdict::keep;
  const std::optional<FloorCorner> corner = cell.corner_at(point, cell.centre(triangle));
  if (!corner) return Verdict::keep;
  middle = {point, corner->eye, corner->bluntness, probe_at(corner->eye, leaf), depth};
  if (halved) return Verdict::halve;
  if (!probes_[middle.probe].factors.known) return Verdict::wait;
  const FirstLight between = first_light(radiosity, probes_[middle.probe].factors);
  for (int c = 0; c < 4; ++c) halved = halved || std::abs(between[c] - (a[c] + b[c]) / 2) > tolerance[c];
  return halved ? Verdict::halve : Verdict::keep;
}

/// The longest side is tried first, which keeps the triangles stout.
void FloorMesh::refine(const Radiosity& radiosity, FloorNode& leaf, std::uint32_t triangle) {
  FloorCell& cell = leaf.cell;
  FloorTriangle& whole = cell.triangles[triangle];
  const auto is_known = [&](std::uint32_t corner) {
    return probes_[cell.corners[corner].probe].factors.known;
  };
  Verdict verdict =
      std::all_of(whole.corners.begin(), whole.corners.end(), is_known) ? Verdict::keep : Verdict::wait;
  while (verdict == Verdict::keep && whole.fine_enough != 7) {
    int longest = 0;
    double most = -1;
    for (int side = 0; side < 3; ++side) {
      const Vec step = cell.corner(whole, side + 1) - cell.corner(whole, side);
      if ((whole.fine_enough >> side & 1) == 0 && dot(step, step) > most)
        std::tie(longest, most) = std::pair(side, dot(step, step));
    }
    FloorCorner middle{};
    verdict = judge(radiosity, leaf, whole, longest, middle);
    if (verdict == Verdict::keep) whole.fine_enough |= 1 << longest;
    if (verdict != Verdict::halve) continue;
    const auto first_half = static_cast<std::uint32_t>(cell.triangles.size());
    cell.halve(triangle, longest, middle);
    refine(radiosity, leaf, first_half);
    return refine(radiosity, leaf, first_half + 1);
  }
  if (verdict == Verdict::wait) waiting_.push_back({&leaf, triangle});
}

bool FloorMesh::is_stale(const FloorNode& leaf) const {
  return !leaf.is_cut || std::any_of(leaf.probes.begin(), leaf.probes.end(), [&](std::uint32_t slot) {
    const Probe& probe = probes_[slot];
    return !probe.factors.known || probe.wanted > leaf.refined ||
           (emitters_stepped_ > leaf.refined && probe.factors.emitter_count > 0);
  });
}

bool FloorMesh::refine_stale(const GlowCall& call, Radiosity& radiosity) {
  std::size_t counted = probe_bytes();
  const auto count_bytes = [&] {
    std::size_t bytes = probe_bytes();
    for (const FloorNode* leaf : stale_) bytes += leaf->bytes();
    call.memory.bytes += bytes - std::exchange(counted, bytes);
  };
  for (const FloorNode* leaf : stale_) counted += leaf->bytes();
  const auto uncut =
      std::partition(stale_.begin(), stale_.end(), [](const FloorNode* leaf) { return !leaf->is_cut; });
  const auto uncut_count = static_cast<std::size_t>(uncut - stale_.begin());
  grow(cutters_, task_count(call.parallel_for, uncut_count));
  for_each_item(call.parallel_for, uncut_count, [&](std::size_t i, std::size_t task) {
    cutters_[task].cut(call.world(), stale_[i]->outline, stale_[i]->cell);
  });

  asked_.clear();
  waiting_.clear();
  for (FloorNode* leaf : stale_) {
    FloorCell& cell = leaf->cell;
    leaf->is_cut = true;
    leaf->probes.clear();
    cell.corners.resize(cell.cut_corners);
    cell.triangles.resize(cell.cut_triangles);
    for (FloorCorner& corner : cell.corners) corner.probe = no_slot;
    for (std::uint32_t number = 0; number < cell.cut_triangles; ++number) {
      FloorTriangle& triangle = cell.triangles[number];
      triangle.halves = 0;
      triangle.fine_enough = 0;
      if (triangle.solid) continue;
      for (std::uint32_t i : triangle.corners) {
        if (cell.corners[i].probe == no_slot) cell.corners[i].probe = probe_at(cell.corners[i].eye, *leaf);
      }
      waiting_.push_back({leaf, number});
    }
  }
  while (!waiting_.empty()) {
    count_bytes();
    if (!radiosity.look(call, asked_)) return false;
    asked_.clear();
    resumed_.assign(waiting_.begin(), waiting_.end());
    waiting_.clear();
    for (const Waiting& one : resumed_) refine(radiosity, *one.leaf, one.triangle);
  }
  count_bytes();
  return call.memory.fits();
}

bool FloorMesh::light(const GlowCall& call, Radiosity& radiosity) {
  asked_.clear();
  asked_probes_.clear();
  for (const FloorNode* leaf : unlit_) {
    for (const FloorCorner& corner : leaf->cell.corners) {
      if (corner.probe == no_slot ||
          std::exchange(glows_[corner.probe].lighting, radiosity.lighting()) == radiosity.lighting())
        continue;
      asked_.push_back(&probes_[corner.probe].factors);
      asked_probes_.push_back(corner.probe);
    }
  }
  if (!radiosity.light(call, asked_)) return false;
  constexpr std::size_t batch = 512;
  for_each_item(call.parallel_for, (asked_.size() + batch - 1) / batch,
                [&](std::size_t item, std::size_t /*task*/) {
                  for (std::size_t i = item * batch; i < std::min((item + 1) * batch, asked_.size()); ++i)
                    glows_[asked_probes_[i]].color = radiosity.glow_at(*asked_[i]);
                });
  return true;
}

/// A leaf may be listed more than once. All are made a few at a time, so that memory cannot run far past its
/// cap.
bool FloorMesh::update(const GlowCall& call, Radiosity& radiosity, std::span<FloorNode* const> leaves) {
  stale_.clear();
  unlit_.clear();
  for (FloorNode* leaf : leaves) {
    leaf->used = true;
    if (leaf->lit == radiosity.lighting()) continue;
    if ((leaf->refined != changes_ || !leaf->is_cut) && is_stale(*leaf)) stale_.push_back(leaf);
    leaf->refined = changes_;
    leaf->lit = radiosity.lighting();
    unlit_.push_back(leaf);
    if (stale_.size() < 1024) continue;
    if (!refine_stale(call, radiosity)) return false;
    stale_.clear();
  }
  return call.memory.fits() && (stale_.empty() || refine_stale(call, radiosity)) &&
         (unlit_.empty() || light(call, radiosity));
}

bool FloorMesh::cover(const GlowCall& call, Radiosity& radiosity, const Bounds& area,
                      std::vector<FloorNode*>& out) {
  tree_.leaves_in(call.world(), area, out, call.memory);
  return call.memory.fits() && update(call, radiosity, out);
}

bool FloorMesh::blend(const GlowCall& call, Radiosity& radiosity, std::span<const Vec> points,
                      std::span<Color> out) {
  leaves_.clear();
  for (Vec point : points) leaves_.push_back(&tree_.leaf_at(call.world(), point, call.memory));
  if (!update(call, radiosity, leaves_)) return false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec point = points[i];
    if (i > 0 && point == points[i - 1]) {
      out[i] = out[i - 1];
      continue;
    }
    const FloorCell& cell = leaves_[i]->cell;
    const FloorTriangle* triangle = cell.triangle_at(point);
    out[i] = Color(0);
    if (triangle == nullptr) continue;
    if (triangle->solid) {
      out[i] = call.world().options(triangle->solid).value().emission;
      continue;
    }
    double total = 0x1p-120;
    for (int c = 0; c < 3; ++c) {
      const double area = std::max(
          perp_dot(cell.corner(*triangle, c + 1) - point, cell.corner(*triangle, c + 2) - point), 0.0);
      out[i] += glow_at(cell.corners[triangle->corners[c]]) * static_cast<float>(area);
      total += area;
    }
    out[i] /= static_cast<float>(total);
  }
  return true;
}

std::size_t FloorMesh::sweep(Radiosity& radiosity) {
  const std::size_t bytes = tree_.sweep(leaves_);
  for (const FloorNode* leaf : leaves_) {
    for (std::uint32_t slot : leaf->probes) probes_[slot].used = true;
  }
  probe_slots_.clear();
  free_probes_.clear();
  asked_.clear();
  for (std::uint32_t slot = 0; slot < probes_.size(); ++slot) {
    Probe& probe = probes_[slot];
    if (std::exchange(probe.used, false)) {
      probe_slots_.at(bits_of_eye(probe.factors.eye)) = slot;
      if (!probe.factors.known) probe.factors.list = std::vector<FormFactor>();
      if (probe.factors.known) asked_.push_back(&probe.factors);
    } else {
      probe = {};
      free_probes_.push_back(slot);
    }
  }
  return bytes + probe_bytes() + radiosity.sweep(asked_);
}

}  // namespace sightline::detail::lighting
