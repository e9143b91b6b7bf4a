#include "lighting/glow/form_factors.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr int sector_mask = FormFactors::sectors - 1;

// These three are multiplied by the eye's coarseness.
/// A piece of wall is halved while its length over its distance is above this.
constexpr double widest_piece = 0.55;
/// Or while some of it is hidden, and the rest fills this many radians.
constexpr double widest_glimpse = 0.055;
/// Parts with a smaller form factor than this are merged.
constexpr float least_factor = 1.0F / 128;

/// From -0.5 to 0.5.
double turns_of(Vec way) { return std::copysign(quick_angle(way.x, std::abs(way.y)), way.y) / (2 * pi); }
/// It counts on past a whole turn. The turns must be above -2.
int sector_at(float turns) { return static_cast<int>((turns + 2) * FormFactors::sectors); }

/// Half the sine of an angle that is within a quarter turn of some whole number of turns, to within 1e-4.
float half_sine(float turns) {
  const float x = turns + 2 - static_cast<float>(static_cast<int>(turns + 2.5F));
  return x * (3.14064F + x * x * (-20.5476F + x * x * 36.7928F));
}

/// Holds each sector out to its depth.
Rect box_round(const std::array<float, FormFactors::sectors>& depths) {
  using namespace baseline;
  constexpr int quarter = FormFactors::sectors / 4;
  // The most that the cosine comes to in each sector of a quarter turn, with room for rounding.
  constexpr auto cosines = [] {
    std::array<std::array<float, quarter>, 2> lists{};
    for (int i = 0; i < quarter; ++i) {
      const double squared = (i * pi / 2 / quarter) * (i * pi / 2 / quarter);
      lists[0][i] = lists[1][quarter - 1 - i] =
          static_cast<float>(1.01 - squared / 2 + squared * squared / 24);
    }
    return lists;
  }();
  const auto reach = [&](int axis) {
    Floats most = 0;
    for (int i = 0; i < quarter; i += lanes) {
      most = greater(most, load(&depths[axis * quarter + i]) * load(&cosines[0][i]));
      most = greater(most, load(&depths[(axis + 3) % 4 * quarter + i]) * load(&cosines[1][i]));
    }
    float each[lanes];
    store(each, most);
    return *std::max_element(each, each + lanes);
  };
  return {{-reach(2), -reach(3)}, {reach(0), reach(1)}};
}

/// Adds it to the one from `first` on that has its slot, or else to the end.
void add_factor(std::vector<FormFactor>& list, std::size_t first, FormFactor factor) {
  std::size_t same = list.size();
  while (same > first && list[same - 1].slot != factor.slot) --same;
  same > first ? void(list[same - 1].weight += factor.weight) : list.push_back(factor);
}

}  // namespace

void look_round(const World& world, const GlowPlan& plan, glm::vec2 eye, glm::vec2 normal,
                VisibilityPolygon& out) {
  VisibilityQuery query{.eye = eye, .arc_tolerance = 0.25F, .height = plan.floor, .bodies = false};
  // The sky is seen from any distance.
  if (plan.sky_cone == 0) query.range = static_cast<float>(plan.range);
  if (normal != glm::vec2(0)) {
    query.direction = std::atan2(normal.y, normal.x);
    query.cone = full_turn / 2;
  }
  world.visibility(query, out);
}

bool FormFactors::may_see(const Bounds& place) const {
  if (!is_near(place)) return false;
  const Bounds box = place.moved(widen(eye) * -1).grown(eyes_apart);
  const auto distance = static_cast<float>(length(clamp_between({0, 0}, box.min, box.max)));
  // The corners that are seen farthest to either side.
  const Vec first{box.min.y > 0 || (box.max.y >= 0 && box.min.x <= 0) ? box.max.x : box.min.x,
                  box.min.x > 0 || (box.max.x >= 0 && box.min.y > 0) ? box.min.y : box.max.y};
  const Vec last{box.max.y < 0 || (box.min.y <= 0 && box.min.x <= 0) ? box.max.x : box.min.x,
                 box.max.x < 0 || (box.min.x <= 0 && box.min.y > 0) ? box.min.y : box.max.y};
  const int from = sector_at(static_cast<float>(turns_of(first) - 1e-4));
  const int count = (sector_at(static_cast<float>(turns_of(last) + 1e-4)) - from) & sector_mask;
  for (int sector = from; sector <= from + count; ++sector) {
    if ((*depths)[sector & sector_mask] >= std::bit_cast<std::uint32_t>(distance) >> 16) return true;
  }
  return false;
}

void FormFactors::note_edits(std::span<const Bounds> places, const WallPatches& all) {
  if (!known || !is_near(all.edited())) return;
  const auto is_seen = [&](const Bounds& place) { return may_see(place); };
  const auto is_gone = [&](const FormFactor& factor) { return !all.all()[factor.slot].shape; };
  const auto none = [](auto items, auto test) { return std::none_of(items.begin(), items.end(), test); };
  known = none(places, is_seen) && (none(all.gone(), is_seen) || none(patches(), is_gone));
}

void FormFactorBuilder::note_depth(float first_turns, float second_turns, float distance) {
  const int last = sector_at(std::max(first_turns, second_turns));
  for (int sector = sector_at(std::min(first_turns, second_turns)); sector <= last; ++sector)
    depths_[sector & sector_mask] = std::max(depths_[sector & sector_mask], distance);
}

/// The directions from `from` to `to`, which turn toward +y by under half a turn, meet no wall.
void FormFactorBuilder::add_opening(const World& world, Vec eye, Vec from, Vec to, bool is_sky) {
  const bool on_wall = out_->normal != glm::vec2(0);
  const double base = turns_of(on_wall ? widen(out_->normal) : from);
  const auto from_base = [&](double turns) { return turns - base - std::floor(turns - base + 0.375); };
  const Interval open{from_base(turns_of(from)), from_base(turns_of(to))};
  note_depth(static_cast<float>(base + open.low), static_cast<float>(base + open.high),
             static_cast<float>(std::max(length(from), length(to))));
  const auto weight_of = [&](Interval turns) {
    const auto low = static_cast<float>(turns.low);
    const auto high = static_cast<float>(turns.high);
    return turns.empty() ? 0 : on_wall ? half_sine(high) - half_sine(low) : high - low;
  };
  open_ += weight_of(open);
  const double half = std::min(plan_->sky_cone / (4 * pi), 0.5);
  if (!is_sky || half == 0) return;
  const double middle = from_base(plan_->sky_direction / (2 * pi) + 0.5);
  for (const double centre : {middle - 1, middle, middle + 1}) {
    const Interval sky = overlap(open, {centre - half, centre + half});
    const int steps =
        tint_->is_clear() || sky.empty() ? 1 : static_cast<int>(sky.size() * SkyTint::rays_in_turn) + 1;
    for (int i = 0; i < steps && !sky.empty(); ++i) {
      const Interval part{sky.at(1.0 * i / steps), sky.at((i + 1.0) / steps)};
      out_->sky += tint_->along(world, eye, base + part.at(0.5)) * weight_of(part);
    }
  }
}

void FormFactorBuilder::add_spans(const World& world, WallPatches& patches, const VisibilityPolygon& view) {
  const Vec eye = stored(view.eye());
  const auto vertices = view.vertices();
  const auto edges = view.edges();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Edge& edge = edges[i];
    if (edge.kind == EdgeKind::shadow) continue;
    const Vec from = widen(vertices[i]);
    const Vec to = widen(vertices[i + 1 == vertices.size() ? 0 : i + 1]);
    if (edge.kind != EdgeKind::wall) {
      add_opening(world, eye, from - eye, to - eye, edge.kind == EdgeKind::limit);
      continue;
    }
    const SeenWall& wall = patches.wall_of(world, edge, from);
    const Vec to_eye = eye - widen(wall.segment.from);
    const double offset = perp_dot(wall.along, to_eye);
    const double one_end = dot(wall.along, from - eye);
    const double other_end = dot(wall.along, to - eye);
    const Interval seen{std::min(one_end, other_end), std::max(one_end, other_end)};
    // A rounded end may lie just past a wall that meets this one. The patch there must get no weight.
    const double slack = std::max(float_step_at(from), float_step_at(to));
    const Interval sure{seen.low + slack, seen.high - slack};
    if (!sure.empty() && offset != 0) {
      spans_.emplace_back() = {wall, dot(wall.along, to_eye), offset, seen, sure};
    } else {
      const auto turns = static_cast<float>(turns_of(from - eye));
      note_depth(turns, turns, static_cast<float>(length(from - eye) + length(to - from)));
    }
  }
}

/// Sets the scale, the spacing and the coarseness. The light at a point changes over a distance that goes
/// with the size of the room that it sees, which this returns.
double FormFactorBuilder::measure_room() {
  const double range = plan_->range;
  double scale = unlimited_range;
  double area = 0;
  for (const Span& span : spans_) {
    const double nearest = length({std::max({span.seen.low, -span.seen.high, 0.0}), span.offset});
    scale = std::min(scale, std::min<double>(span.wall.scale, range / 4) + nearest / 2);
    const Interval near = overlap(span.seen, {-range, range});
    if (nearest < range) area += near.size() * std::abs(span.offset) / 2;
  }
  // Where there is no wall, the room is taken to be small, so that a wall that stands alone gets detail.
  const double reach = std::min(range, scale / 2);
  area += open_ * reach * reach * (out_->normal == glm::vec2(0) ? pi : pi / 2);
  // The more of its range a room fills, the more its walls fade, and errors with them.
  coarseness_ = plan_->coarseness * (1 + saturate(2 * area / (range * range)));
  out_->scale = static_cast<float>(scale);
  const double spacing = std::clamp(std::sqrt(area) * 0.28, scale / 8, scale * 2) * coarseness_;
  out_->spacing = static_cast<float>(plan_->bounces && !plan_->bounces_much ? 1.3 * spacing : spacing);
  return std::sqrt(area);
}

/// Cuts a span into the pieces of its wall that look small enough, from one end to the other.
void FormFactorBuilder::add_parts(std::uint32_t number, double finest) {
  const Span& span = spans_[number];
  const bool finer = plan_->bounces_much && out_->normal != glm::vec2(0);
  const double widest = widest_piece * coarseness_ * (finer ? 0.5 : 1);
  double low = span.seen.low;
  std::uint32_t piece = 1;
  std::uint32_t pieces = 1;
  for (double size = span.wall.length;;) {
    const double end = size * (piece - pieces + 1) - span.foot;
    const bool last = end >= span.sure.high || piece + 1 == 2 * pieces;
    if (last || end > span.sure.low) {
      const double high = last ? span.seen.high : end;
      const double gap = std::max({low, -high, 0.0});
      const double squared = gap * gap + span.offset * span.offset;
      const bool close = size * size > widest * widest * squared && squared < plan_->range * plan_->range;
      // The hidden rest of a piece may be lit quite differently.
      const double swept = (high - low) * std::abs(span.offset);
      const bool partial = high - low < 0.75 * size && swept > widest_glimpse * coarseness_ * squared;
      if ((close || partial) && size >= 2 * finest && pieces < 1U << 28) {
        piece *= 2;
        pieces *= 2;
        size /= 2;
        continue;
      }
      const glm::vec3 place(low, high, span.offset);
      const std::array numbers{place.x, place.y, place.z, span.wall.heading};
      parts_.push_back({numbers, number, piece, overlap({low, high}, span.sure).at(0.5), 0, close});
      if (last) return;
      low = high;
    }
    // The next piece along is the second half of the nearest one whose first half this ends.
    for (; piece % 2 == 1; piece /= 2, pieces /= 2) size *= 2;
    ++piece;
  }
}

void FormFactorBuilder::measure_parts() {
  using namespace baseline;
  const std::size_t count = parts_.size();
  parts_.resize(count + lanes - 1, {{0, 0, 1, 0}, 0, 0, 0, 0, false});
  for (std::size_t first = 0; first < count; first += lanes) {
    Floats numbers[4];
    for (int i = 0; i < 4; ++i) numbers[i] = load(&parts_[first + i].numbers[0]);
    transpose(numbers);
    const auto [low, high, offset, heading] = numbers;
    const Floats to_low = root(low * low + offset * offset);
    const Floats to_high = root(high * high + offset * offset);
    const Floats per_radian = select(offset > 0, -1, 1) / full_turn;
    numbers[0] = heading + angle_from_x(low, offset) * per_radian;
    numbers[1] = heading + angle_from_x(high, offset) * per_radian;
    numbers[2] = greater(to_low, to_high);
    numbers[3] = (low * to_high + high * to_low) / (to_low + to_high);
    transpose(numbers);
    for (int i = 0; i < 4; ++i) store(&parts_[first + i].numbers[0], numbers[i]);
  }
  parts_.resize(count);
}

void FormFactorBuilder::weigh_parts() {
  const bool on_wall = out_->normal != glm::vec2(0);
  const auto facing = static_cast<float>(on_wall ? turns_of(widen(out_->normal)) : 0);
  const auto range = static_cast<float>(plan_->range);
  const float per_range_squared = plan_->has_range() ? 1 / (range * range) : 0;
  float owed = 0;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    Part& part = parts_[i];
    const auto [first, second, farthest, middle] = part.numbers;
    const Span& span = spans_[part.span];
    note_depth(first, second, farthest);
    float weight =
        std::abs(on_wall ? half_sine(second - facing) - half_sine(first - facing) : second - first);
    const float squared = middle * middle + static_cast<float>(span.offset * span.offset);
    total_ += weight;
    const float fade = std::max(1 - squared * per_range_squared, 0.0F);
    weight *= fade * fade;
    if (span.wall.emitter != no_slot) add_factor(list_, 0, {span.wall.emitter, weight});
    part.weight = weight + std::exchange(owed, 0.0F);
    // From close by, steps between patches would show. There the light runs straight from middle to middle.
    const std::size_t other = middle < part.centre ? i - 1 : i + 1;
    if (!part.close || other >= parts_.size() || parts_[other].span != part.span) continue;
    const float given = weight * saturate((middle - part.centre) / (parts_[other].centre - part.centre));
    part.weight -= given;
    (other < i ? parts_[other].weight : owed) += given;
  }
}

/// The small parts of each sector are read at the largest of them. Those that are tiny even together are left
/// out, and the rest make up for them: so a glimpse of a far room does not call for all the light in it.
void FormFactorBuilder::list_patches(const World& world, WallPatches& patches, int eyes) {
  const auto small = static_cast<float>(eyes * coarseness_) * least_factor;
  const std::size_t first = list_.size();
  float all = 0;
  float listed = 0;
  const auto add = [&](const Part& part, float weight) {
    const Span& span = spans_[part.span];
    const WallPiece piece{part.piece, span.offset > 0};
    const std::uint32_t slot = patches.patch_at(world, span.wall, piece, span.foot + part.centre);
    add_factor(list_, eyes == 1 ? list_.size() : first, {slot, weight});
    listed += weight;
  };
  std::array<float, FormFactors::sectors> sums;
  std::array<const Part*, FormFactors::sectors> largest;
  std::uint64_t filled = 0;
  for (const Part& part : parts_) {
    all += part.weight;
    const int sector = sector_at((part.numbers[0] + part.numbers[1]) / 2) & sector_mask;
    if (part.weight >= small) {
      add(part, part.weight);
    } else if (part.weight > 0) {
      const bool is_first = (filled >> sector & 1) == 0;
      sums[sector] = is_first ? part.weight : sums[sector] + part.weight;
      if (is_first || part.weight > largest[sector]->weight) largest[sector] = &part;
      filled |= std::uint64_t{1} << sector;
    }
  }
  for (; filled != 0; filled &= filled - 1) {
    const int sector = std::countr_zero(filled);
    if (sums[sector] >= std::min(small, all / 16) / 4) add(*largest[sector], sums[sector]);
  }
  for (FormFactor& factor : std::span(list_).subspan(first)) factor.weight *= all / listed;
  while ((list_.size() - first) % 4 != 0) list_.push_back({list_.back().slot, 0});
}

void FormFactorBuilder::build(const World& world, const GlowPlan& plan, SkyTint& tint, WallPatches& patches,
                              VisibilityPolygon& polygon, FormFactors& out) {
  plan_ = &plan;
  tint_ = &tint;
  out.tint_scale = static_cast<float>(tint.scale_at(widen(out.eye)));
  out_ = &out;
  const auto start = [&] {
    spans_.clear();
    open_ = 0;
    out.sky = Color(0);
  };
  const auto take_parts = [&](double finest) {
    parts_.clear();
    list_.clear();
    for (std::uint32_t number = 0; number < spans_.size(); ++number) add_parts(number, finest);
    measure_parts();
    total_ = open_;
    weigh_parts();
  };
  start();
  depths_.fill(0);
  add_spans(world, patches, polygon);
  const double room = measure_room();
  const double grain = std::clamp(room * 0.08, out.scale / 10.0, double{out.scale}) * coarseness_ *
                       (plan.bounces_much ? 1 : 1.8);
  // The middle of a patch cannot speak for all of it if a short wall is near. It then has several eyes.
  const Vec eye = widen(out.eye);
  const Vec half = widen(out.half);
  const int eyes = static_cast<int>(std::clamp(2 * length(half) / (out.scale * coarseness_), 1.0, 8.0));
  out.eyes_apart = eyes > 1 ? static_cast<float>(length(half)) : 0;
  if (eyes > 1) {
    take_parts(unlimited_range);  // For the depths of the middle's own view.
    start();
  }
  for (int i = 0; i < eyes && eyes > 1; ++i) {
    look_round(world, plan, snap(eye + half * ((2 * i + 1.0) / eyes - 1)), out.normal, polygon);
    add_spans(world, patches, polygon);
  }

  const double wanted = out.normal == glm::vec2(0) ? out.finest * grain : std::min<double>(out.finest, grain);
  take_parts(std::max(wanted, 8 * float_step_at(eye)));
  out.emitter_count = static_cast<std::uint32_t>(list_.size());
  if (plan_->bounces) list_patches(world, patches, eyes);
  const auto per_total = static_cast<float>(1 / std::max(total_, 0x1p-10));
  out.sky *= per_total;
  for (FormFactor& factor : list_) factor.weight *= per_total;
  out.list.assign(list_.begin(), list_.end());

  out.seen = box_round(depths_);
  if (!out.depths) out.depths = std::make_unique<std::array<std::uint16_t, FormFactors::sectors>>();
  for (int i = 0; float depth : depths_) (*out.depths)[i++] = (std::bit_cast<std::uint32_t>(depth) >> 16) + 1;
  out.known = true;
}

}  // namespace sightline::detail::lighting
