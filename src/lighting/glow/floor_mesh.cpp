#include "lighting/glow/floor_mesh.hpp"

namespace sightline::detail::lighting {
namespace {

/// This ends the halving of the thin triangles along a side that stays whole.
constexpr std::uint32_t deepest_corner = 14;
/// How far emitters' light may stray from a straight line along a side: so much, and a part of that light.
constexpr float least_tolerance = 1.5F / 255;
constexpr float relative_tolerance = 0.02F;
/// The sky is taken to be this bright, so that the triangles stay as they are while its colour changes.
constexpr float usual_sky = 0.6F;

std::uint64_t bits_of_eye(glm::vec2 eye) { return baseline::same_bits<std::uint64_t>(eye); }

}  // namespace

void FloorMesh::follow(const World& world, std::span<const Bounds> recoloured, std::vector<Bounds>& moved) {
  if (radiosity.follow(world, recoloured, moved)) emitters_stepped_ = ++changes_;
  if (moved.empty()) return;
  ++changes_;
  tree_.follow(tree_.root(), moved);
  for (Probe& probe : probes_) probe.factors.note_edits(moved, radiosity.patches());
}

/// Asks for the probe's form factors, if they are not known. They are after the next `look`.
std::uint32_t FloorMesh::probe_at(const GlowCall& call, glm::vec2 eye, FloorNode& leaf) {
  std::uint32_t& slot = probe_slots_.at(bits_of_eye(eye));
  if (slot == no_slot) {
    slot = free_probes_.empty() ? add_slot(probes_) : free_probes_.back();
    free_probes_.empty() ? void(lights_.emplace_back()) : free_probes_.pop_back();
    probes_[slot] = {.factors = {.eye = eye}};
    lights_[slot] = {};
    call.memory.bytes += probe_bytes;
  }
  Probe& probe = probes_[slot];
  probe.used = true;
  if (!probe.factors.known && std::exchange(probe.asked, changes_) != changes_)
    asked_.push_back(&probe.factors);
  leaf.probes.push_back(slot);
  return slot;
}

bool FloorMesh::look(const GlowCall& call) {
  const bool fits = radiosity.look(call, asked_);
  asked_.clear();
  return fits;
}

/// The corner at which a side is to be halved, if it is.
std::optional<FloorCorner> FloorMesh::wanted_middle(const GlowCall& call, FloorNode& leaf,
                                                    const FloorTriangle& triangle, int side) {
  const FloorCorner& from = leaf.cell.corners[triangle.corners[side]];
  const FloorCorner& to = leaf.cell.corners[triangle.corners[(side + 1) % 3]];
  const FormFactors& first = probes_[from.probe].factors;
  const FormFactors& second = probes_[to.probe].factors;
  const float coarseness = radiosity.plan().coarseness;
  const double size = length(to.at - from.at);
  const Vec point = mix(from.at, to.at, 0.5);
  const std::uint32_t depth = std::max(from.depth, to.depth) + 1;
  const double scale =
      std::min({first.scale, second.scale, first.tint_scale, second.tint_scale}) * coarseness;
  if (depth > deepest_corner || size < scale / 16 || size < 16 * float_step_at(point) || !in_world(point))
    return {};

  const auto unbounced = [&](const FormFactors& probe) {
    const Color emitted = radiosity.emitted_at(probe, &Emitter::rounded);
    const Color sky = probe.sky * usual_sky;
    return std::array{emitted.x, emitted.y, emitted.z, sky.x, sky.y, sky.z};
  };
  const std::array a = unbounced(first);
  const std::array b = unbounced(second);
  std::array<float, 6> tolerance{};
  bool halved = size > std::min(first.spacing * from.bluntness, second.spacing * to.bluntness);
  bool doubtful = false;
  for (int c = 0; c < 6; ++c) {
    tolerance[c] = coarseness * (least_tolerance + relative_tolerance * std::min(a[c], b[c]));
    // A great step may be halfway up at the middle and still be no straight line. Where the ends are dark, or
    // the same, as under an open sky, the middle is not worth a probe.
    const float step = std::abs(a[c] - b[c]) / tolerance[c];
    halved = halved || step > 12;
    doubtful = doubtful || (std::max(a[c], b[c]) > 1.5F * tolerance[c] && step > 0.02F);
  }
  auto middle = halved || doubtful ? leaf.cell.corner_at(point, leaf.cell.outline(triangle)) : std::nullopt;
  if (!middle) return {};
  middle->probe = probe_at(call, middle->eye, leaf);
  middle->depth = depth;
  if (!look(call)) return {};
  const std::array between = unbounced(probes_[middle->probe].factors);
  for (int c = 0; c < 6; ++c) halved = halved || std::abs(between[c] - (a[c] + b[c]) / 2) > tolerance[c];
  return halved ? middle : std::nullopt;
}

/// The longest side is tried first, which keeps the triangles stout. Halves join the end of the list.
void FloorMesh::refine(const GlowCall& call, FloorNode& leaf) {
  FloorCell& cell = leaf.cell;
  for (std::uint32_t number = 0; number < cell.triangles.size();) {
    FloorTriangle& triangle = cell.triangles[number];
    const Triangle at = cell.outline(triangle);
    const auto priority = [&](int side) {
      const Vec step = at[(side + 1) % 3] - at[side];
      return (triangle.fine_enough >> side & 1) != 0 ? -1 : dot(step, step);
    };
    const int side = std::max({0, 1, 2}, [&](int a, int b) { return priority(a) < priority(b); });
    if (triangle.solid || triangle.fine_enough == 7) {
      ++number;
    } else if (const std::optional<FloorCorner> middle = wanted_middle(call, leaf, triangle, side)) {
      cell.halve(number++, side, *middle);
    } else {
      triangle.fine_enough |= 1 << side;
    }
  }
}

/// Leaves only the triangles that come from cutting along the walls, and asks for their probes.
void FloorMesh::start_again(const GlowCall& call, FloorNode& leaf) {
  FloorCell& cell = leaf.cell;
  if (!std::exchange(leaf.is_cut, true)) cutter_.cut(call.world(), radiosity.plan(), leaf.outline, cell);
  leaf.probes.clear();
  cell.corners.resize(cell.cut_corners);
  cell.triangles.resize(cell.cut_triangles);
  for (FloorCorner& corner : cell.corners) {
    if (corner.probe != no_slot) corner.probe = probe_at(call, corner.eye, leaf);
  }
  for (FloorTriangle& triangle : cell.triangles) triangle.halves = triangle.fine_enough = 0;
}

bool FloorMesh::light(const GlowCall& call, std::span<FloorNode* const> leaves) {
  const std::uint64_t lighting = radiosity.lighting();
  unlit_.clear();
  for (FloorNode* leaf : leaves) {
    if (std::exchange(leaf->lit, lighting) == lighting) continue;
    for (const FloorCorner& corner : leaf->cell.corners) {
      if (corner.probe == no_slot || std::exchange(lights_[corner.probe].lighting, lighting) == lighting)
        continue;
      unlit_.push_back(corner.probe);
      asked_.push_back(&probes_[corner.probe].factors);
    }
  }
  if (!radiosity.light(call, asked_)) return false;
  for (std::size_t i = 0; i < unlit_.size(); ++i) lights_[unlit_[i]].glow = radiosity.glow_at(*asked_[i]);
  asked_.clear();
  return true;
}

/// A leaf may be listed more than once.
bool FloorMesh::update(const GlowCall& call, std::span<FloorNode* const> leaves) {
  stale_.clear();
  for (FloorNode* leaf : leaves) {
    leaf->used = true;
    const std::uint64_t refined = std::exchange(leaf->refined, changes_);
    const auto has_changed = [&](std::uint32_t slot) {
      const Probe& probe = probes_[slot];
      return !probe.factors.known || probe.asked > refined ||
             (emitters_stepped_ > refined && probe.factors.emitter_count > 0);
    };
    if (leaf->is_cut &&
        (refined == changes_ || std::none_of(leaf->probes.begin(), leaf->probes.end(), has_changed)))
      continue;
    if (!call.memory.fits()) return false;
    start_again(call, *stale_.emplace_back(leaf));
  }
  if (!look(call)) return false;
  for (FloorNode* leaf : stale_) {
    refine(call, *leaf);
    const std::size_t bytes = leaf->cell.bytes() + leaf->probes.capacity() * sizeof(std::uint32_t);
    call.memory.bytes += bytes - std::exchange(leaf->bytes, bytes);
  }
  return call.memory.fits() && light(call, leaves);
}

bool FloorMesh::cover(const GlowCall& call, const Bounds& area, std::vector<FloorNode*>& out) {
  out.clear();
  tree_.add_leaves(call.world(), tree_.root(), area, out, call.memory);
  return update(call, out);
}

std::array<GlowCorner, 3> FloorMesh::corners_of(const World& world, const FloorCell& cell,
                                                const FloorTriangle& triangle) const {
  const Color emission = triangle.solid ? world.options(triangle.solid).value().emission : Color(0);
  const auto corner = [&](int i) {
    const FloorCorner& one = cell.corners[triangle.corners[i]];
    return GlowCorner{one.at, triangle.solid ? emission : lights_[one.probe].glow};
  };
  return {corner(0), corner(1), corner(2)};
}

bool FloorMesh::blend(const GlowCall& call, std::span<const Vec> points, std::span<Color> out) {
  leaves_.clear();
  bool are_lit = true;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool is_same = i > 0 && points[i] == points[i - 1];
    leaves_.push_back(is_same ? leaves_.back() : &tree_.leaf_at(call.world(), points[i], call.memory));
    are_lit = are_lit && leaves_.back()->lit == radiosity.lighting();
  }
  if (!are_lit && !update(call, leaves_)) return false;
  std::array<GlowCorner, 3> corners{};
  double well_inside = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec at = points[i];
    const auto area = [&](int b, int c) { return perp_dot(corners[b].at - at, corners[c].at - at); };
    std::array areas{area(1, 2), area(2, 0), area(0, 1)};
    // A point that is well inside the last one's triangle needs no search.
    if (std::min({areas[0], areas[1], areas[2]}) <= well_inside) {
      const FloorNode& leaf = *leaves_[i];
      well_inside = 8 * leaf.cell.noise * leaf.size();
      const FloorTriangle* triangle = leaf.cell.triangle_at(points[i]);
      corners = triangle ? corners_of(call.world(), leaf.cell, *triangle) : std::array<GlowCorner, 3>{};
      areas = {std::max(area(1, 2), 0.0), std::max(area(2, 0), 0.0), std::max(area(0, 1), 0.0)};
    }
    const double per_area = 1 / (areas[0] + areas[1] + areas[2] + 0x1p-120);
    out[i] = Color(0);
    for (int c = 0; c < 3; ++c) out[i] += corners[c].color * static_cast<float>(areas[c] * per_area);
  }
  return true;
}

std::size_t FloorMesh::sweep() {
  leaves_.clear();
  std::size_t bytes = tree_.sweep(tree_.root(), leaves_);
  for (const FloorNode* leaf : leaves_) {
    for (std::uint32_t slot : leaf->probes) probes_[slot].used = true;
  }
  probe_slots_.clear();
  free_probes_.clear();
  for (std::uint32_t slot = 0; slot < probes_.size(); ++slot) {
    Probe& probe = probes_[slot];
    if (!probe.used || !probe.factors.known) probe.factors = {.eye = probe.factors.eye};
    if (probe.factors.known) asked_.push_back(&probe.factors);
    if (probe.used) bytes += probe_bytes;
    (std::exchange(probe.used, false) ? probe_slots_.at(bits_of_eye(probe.factors.eye))
                                      : free_probes_.emplace_back()) = slot;
  }
  bytes += radiosity.sweep(asked_);
  asked_.clear();
  return bytes;
}

}  // namespace sightline::detail::lighting
