#include "lighting/faces/face_table.hpp"

#include "geometry/assert.hpp"

namespace sightline::detail::lighting {
namespace {

/// As a part of the wall depth.
constexpr double tallest_step = 0.7;

/// A side's cover, for pixels counted from `origin`. It is never above 0 for a pixel that lies wholly beyond
/// the side, so no light shows past a thin wall but in the pixels that the wall cuts.
Plane cover_plane(const FacePiece::Side& side, const Canvas& canvas, Vec origin) {
  Vec slope = canvas.to_world.transposed(side.normal);
  // This makes the plane -1 where the side just touches a pixel's corner, less a little for rounding.
  slope = slope * (2.004 / (std::abs(slope.x) + std::abs(slope.y)));
  const double steepness = side.join == Join::edge ? 0.5 : side.join == Join::floor ? 1 : 32;
  return plane_of(slope * steepness, (dot(slope, origin - canvas.from_world(side.through)) + 1) * steepness);
}

bool lies_square(const PlacedFace& strip) {
  const bool along_row = strip.inward.x == 0 && strip.sides[3].x == 0;
  const bool down_column = strip.inward.y == 0 && strip.sides[3].y == 0;
  // On a canvas whose pixels are not square, the two steps differ.
  const float step_along = std::abs(strip.along.x + strip.along.y);
  const float step_in = std::abs(strip.inward.x + strip.inward.y) * strip.cells_deep;
  return (along_row || down_column) && std::abs(step_in - step_along) < 1e-5F * step_along &&
         step_along < 0.7F && strip.cells_deep <= strip.most_blur;
}

}  // namespace

void FaceTable::reset(const FaceMap& map, double depth, bool has_sight, bool has_memory) {
  map_ = &map;
  depth_ = depth;
  planes_ = has_memory ? 5 : has_sight ? 4 : 3;
  cells_.assign(planes_ * map.cells, 0);
  wholly_seen_.assign(has_sight ? map.faces.size() : 0, 0);
}

void FaceTable::add_light(const SillLight& light, Color color, LightBlend blend) {
  const float* values = light.values.data();
  const std::size_t plane = map_->cells;
  const int next = light.coloured ? 1 : 0;
  for (int number : light.faces) {
    const Face& face = map_->faces[number];
    float* const out = cells(FaceChannel::red, face);
    for (int i = 0; i < face.cells && blend == LightBlend::brightest; ++i, values += 1 + 2 * next) {
      for (int c = 0; c < 3; ++c)
        out[i + c * plane] = std::max(out[i + c * plane], values[c * next] * color[c]);
    }
    for (int i = 0; i < face.cells && blend == LightBlend::add; ++i, values += 1 + 2 * next) {
      out[i] += values[0] * color.x;
      out[i + plane] += values[next] * color.y;
      out[i + 2 * plane] += values[next + next] * color.z;
    }
  }
  SIGHTLINE_ASSERT(values <= light.values.data() + light.values.size());
}

void FaceTable::add_glow(const GlowOnFloor& glow, const Bounds& area, double step) {
  const int cells_a_step = static_cast<int>(std::clamp(step / map_->cell, 1.0, 1024.0));
  // Calls `visit(face, cell, count)` for each cell that is asked about, `count` cells after the one before.
  const auto for_each_sample = [&](const auto& visit) {
    for (int number : map_->grouped) {
      const Face& face = map_->faces[number];
      if (!box_of(face).touches(area)) continue;
      visit(face, 0, 1);
      for (int from = 0; from < face.cells - 1; from += cells_a_step) {
        const int count = std::min(cells_a_step, face.cells - 1 - from);
        visit(face, from + count, count);
      }
    }
  };
  points_.clear();
  for_each_sample([&](const Face& face, int cell, int /*count*/) {
    points_.push_back(map_->on_sill(face, face.cell_middle(cell)));
  });
  glows_.assign(points_.size() + 1, Color(0));
  glow(points_, std::span(glows_).subspan(1));
  const Color* own = glows_.data();
  for_each_sample([&](const Face& face, int cell, int count) {
    ++own;
    const Color change = (own[-1] - *own) * (1 / static_cast<float>(count));
    for (int c = 0; c < 3; ++c) {
      float* const out = cells(static_cast<FaceChannel>(c), face) + cell;
      for (int i = 0; i < count; ++i) out[-i] += (*own)[c] + change[c] * static_cast<float>(i);
    }
  });
}

void FaceTable::dim(const Zones& zones, const LightingSettings& settings) {
  for (const Face& face : map_->faces) {
    zones.find(box_of(face).grown(map_->cell), zones_);
    for (int i = 0; i < face.cells && !zones_.empty(); ++i) {
      const Vec sill = map_->on_sill(face, face.cell_middle(i));
      const Color left = zones.at(zones_, ZoneField::light, settings, sill, settings.floor);
      for (int c = 0; c < 3; ++c) cells(static_cast<FaceChannel>(c), face)[i] *= left[c];
    }
  }
}

void FaceTable::add_sight(const SillLight& sight) {
  const float* values = sight.values.data();
  for (int number : sight.faces) {
    const Face& face = map_->faces[number];
    float* const out = cells(FaceChannel::sight, face);
    const int count = face.cells;
    int unseen = 0;
    for (int i = 0; i < count; ++i) {
      out[i] = std::min(out[i] + values[i], 1.0F);
      unseen += out[i] < 0.9999F ? 1 : 0;
    }
    wholly_seen_[number] = unseen == 0 ? 1 : 0;
    values += count;
  }
}

void FaceTable::add_night_vision(const SillLight& sight, Color least, const Zones& zones,
                                 const LightingSettings& settings) {
  const float* values = sight.values.data();
  for (int number : sight.faces) {
    const Face& face = map_->faces[number];
    zones.find(box_of(face).grown(map_->cell), zones_);
    for (int i = 0; i < face.cells; ++i, ++values) {
      const Vec sill = map_->on_sill(face, face.cell_middle(i));
      const Color lack = least - zones.at(zones_, ZoneField::ambient, settings, sill, settings.floor);
      for (int c = 0; c < 3; ++c) {
        float& light = cells(static_cast<FaceChannel>(c), face)[i];
        light = std::max(light, lack[c] * *values);
      }
    }
  }
}

void FaceTable::add_memory(const ExploredMap& explored, const Bounds& area) {
  for (std::size_t number = 0; number < map_->faces.size(); ++number) {
    const Face& face = map_->faces[number];
    const float* const sight = cells(FaceChannel::sight, face);
    float* const known = cells(FaceChannel::known, face);
    std::copy_n(sight, face.cells, known);
    if (wholly_seen_[number] != 0 || !box_of(face).touches(area)) continue;
    for (int i = 0; i < face.cells; ++i) {
      if (sight[i] < 1)
        known[i] += (1 - sight[i]) * explored.explored_at(narrow(map_->on_sill(face, face.cell_middle(i))));
    }
  }
}

template <std::size_t planes>
void FaceTable::sum_run(const FaceRun& run, const RunSums& sums) {
  float* const entries = &sums_[sums.first + sums.repeated];
  const std::size_t stride = stride_;
  const std::size_t plane = map_->cells;
  float totals[planes]{};
  for (std::size_t c = 0; c < planes; ++c) entries[c * stride] = 0;
  int next = 1;
  double start = 0;  // Of the cell in hand, in steps.
  for (int number = run.first_face; number >= 0;) {
    const Face& face = map_->faces[number];
    number = face.next == run.first_face ? -1 : face.next;
    const double origin = (face.start + face.cell_start) * sums.per_unit;
    const double size = face.cell_size * sums.per_unit;
    const double last = number < 0 ? sums.steps : (face.start + face.length) * sums.per_unit;
    const float* values = &cells_[face.first_cell];
    for (int i = 1; i <= face.cells; ++i, ++values) {
      const double end = i == face.cells ? last : origin + i * size;
      for (; next <= std::min<double>(end + 1e-6, sums.steps); ++next) {
        const auto part = static_cast<float>(next - start);
        for (std::size_t c = 0; c < planes; ++c)
          entries[c * stride + next] = totals[c] + values[c * plane] * part;
      }
      const auto whole = static_cast<float>(end - std::exchange(start, end));
      for (std::size_t c = 0; c < planes; ++c) totals[c] += values[c * plane] * whole;
    }
  }
  for (std::size_t c = 0; c < planes; ++c) {
    float* const own = entries + c * stride;
    for (int i = 1; i <= sums.repeated; ++i) {
      own[-i] = own[sums.steps - i] - own[sums.steps];
      own[sums.steps + i] = own[sums.steps] + own[i];
    }
  }
}

void FaceTable::find_hidden(const Face& face) {
  const float* const sight = cells(FaceChannel::sight, face);
  const auto place = [&](int cell) {
    return face.from + face.along * (cell == 0            ? 0
                                     : cell == face.cells ? face.length
                                                          : face.cell_start + cell * face.cell_size);
  };
  for (int first = 0, end = 0; first < face.cells; first = end + 1) {
    for (end = first; end < face.cells && sight[end] < 0.002F;) ++end;
    if (end > first) hidden_.push_back({place(first), place(end)});
  }
}

template <class Visit>
void FaceTable::walk_from_end(const Face& end, bool forward, double reach, const Visit& visit) const {
  double passed = 0;
  for (const Face* face = &end;;) {
    for (int n = 0; n < face->cells; ++n) {
      const int i = forward ? n : face->cells - 1 - n;
      const double low = i == 0 ? 0 : face->cell_start + i * face->cell_size;
      const double high = i == face->cells - 1 ? face->length : face->cell_start + (i + 1) * face->cell_size;
      const double first = passed + (forward ? low : face->length - high);
      if (first >= reach) return;
      visit(face->first_cell + i, first, first + high - low);
    }
    passed += face->length;
    const int next = forward ? face->next : face->previous;
    if (next < 0) return;
    face = &map_->faces[next];
  }
}

bool FaceTable::ends_in_step(const Face& end, bool forward) const {
  double passed = 0;
  for (const Face* face = &end; (passed += face->length) < tallest_step * depth_;) {
    const int next = forward ? face->next : face->previous;
    if (next < 0) return false;
    if (dot(face->along, map_->faces[next].along) < run_corner_cosine) return true;
    face = &map_->faces[next];
  }
  return false;
}

/// A step's own small shadow would cut a black tooth into the rock, so it takes the light from just past it.
void FaceTable::fill_steps() {
  steps_.clear();
  const std::size_t plane = map_->cells;
  for (const Face& end : map_->faces) {
    if ((end.previous < 0) == (end.next < 0) || !ends_in_step(end, end.previous < 0)) continue;
    Step step{&end, end.previous < 0, {}};
    const double reach = std::min(depth_, map_->runs[end.run].length);
    walk_from_end(end, step.forward, reach, [&](std::size_t cell, double first, double last) {
      const double part = (std::min(last, reach) - std::max(first, 0.75 * reach)) / (0.25 * reach);
      for (std::size_t c = 0; c < planes_ && part > 0; ++c)
        step.least[c] += cells_[c * plane + cell] * static_cast<float>(part);
    });
    steps_.push_back(step);
  }
  for (const Step& step : steps_) {
    walk_from_end(*step.end, step.forward, depth_, [&](std::size_t cell, double first, double last) {
      const auto part = static_cast<float>(last <= depth_ ? 1 : (depth_ - first) / (last - first));
      for (std::size_t c = 0; c < planes_; ++c) {
        float& value = cells_[c * plane + cell];
        value += std::max(step.least[c] - value, 0.0F) * part;
      }
    });
  }
}

PlacedFaces FaceTable::finish() {
  hidden_.clear();
  for (std::size_t i = 0; i < wholly_seen_.size(); ++i) {
    if (wholly_seen_[i] == 0) find_hidden(map_->faces[i]);
  }
  const std::size_t count = map_->cells;
  // Light on a side of a wall that nobody sees must not show on the side that somebody does.
  for (std::size_t c = 0; c < 3 && planes_ > 3; ++c) {
    for (std::size_t i = 0; i < count; ++i) cells_[c * count + i] *= cells_[3 * count + i];
  }
  fill_steps();
  runs_.clear();
  stride_ = most_lanes;
  for (const FaceRun& run : map_->runs) {
    const int steps = std::max(static_cast<int>(std::lround(run.length / map_->cell)), 1);
    const double per_unit = steps / run.length;
    const int repeated = run.closed ? static_cast<int>(std::min(depth_ * per_unit + 1, steps / 2.0)) + 1 : 0;
    runs_.push_back({stride_, repeated, steps, per_unit});
    stride_ += runs_.back().last() + 1;
  }
  stride_ += most_lanes;
  grow(sums_, planes_ * stride_);
  const auto sums = std::array{&FaceTable::sum_run<3>, &FaceTable::sum_run<4>, &FaceTable::sum_run<5>};
  for (std::size_t i = 0; i < runs_.size(); ++i) (this->*sums[planes_ - 3])(map_->runs[i], runs_[i]);
  return {{}, std::span(sums_).first(planes_ * stride_), stride_, planes_ > 3, planes_ > 4, hidden_, map_};
}

double FaceTable::place_in_run(const Face& face, double distance) const {
  const RunSums& run = runs_[face.run];
  return run.repeated + (face.start + distance) * run.per_unit;
}

FaceTable::Showing FaceTable::shows(const Face& face, Interval feet, double depth) const {
  const RunSums& run = runs_[face.run];
  const double blur = depth * run.per_unit + 2;
  const auto entry = [&](double place) {
    return run.first + static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(run.last())));
  };
  const std::size_t low = entry(place_in_run(face, feet.low) - blur);
  const std::size_t high = entry(place_in_run(face, feet.high) + blur + 1);
  const auto has = [&](std::size_t c) { return sums_[c * stride_ + high] > sums_[c * stride_ + low]; };
  const bool light = has(0) || has(1) || has(2);
  return {light, light || (planes_ > 3 && has(planes_ - 1))};
}

void FaceTable::place(const Face& face, const FacePiece& piece, const Canvas& canvas,
                      std::vector<PlacedFace>& out) const {
  Bounds bounds;
  for (Vec corner : piece.corners) bounds.add(canvas.from_world(corner));
  const PixelBox box = canvas.pixels_in(bounds.grown(-0.001));
  if (box.empty()) return;
  const Showing showing = shows(face, piece.feet, piece.whole_depth);
  if (!showing.any) return;

  const Vec origin = widen(glm::vec2(box.x0, box.y0));
  const bool is_fan = piece.kind != PieceKind::strip;
  const RunSums& run = runs_[face.run];
  const auto foot = [&](double distance) {
    return static_cast<float>(std::clamp<double>(place_in_run(face, distance), 0, run.last()));
  };
  PlacedFace& placed = out.emplace_back();
  placed.sides[0] = {0, 0, 1};
  for (std::size_t i = is_fan ? 1 : 0; i < 4; ++i)
    placed.sides[i] = cover_plane(piece.sides[i], canvas, origin);
  placed.inward = canvas.plane(piece.inward * (1 / depth_), piece.apex, origin);
  const Vec run_start = face.from - face.along * (place_in_run(face, 0) / run.per_unit);
  placed.along = is_fan ? canvas.plane(left_of(piece.inward) * (1 / depth_), piece.apex, origin)
                        : canvas.plane(face.along * run.per_unit, run_start, origin);
  placed.run_end = static_cast<float>(run.last());
  placed.cells_deep = static_cast<float>(depth_ * run.per_unit);
  placed.most_blur =
      run.repeated > 0 ? static_cast<float>(run.steps) / 2 : std::max(placed.cells_deep, least_blur);
  placed.apex_depth = static_cast<float>(piece.apex_depth / depth_);
  placed.feather = piece.kind == PieceKind::spill ? static_cast<float>(1 / std::sin(spill_angle)) : 0;
  placed.is_fan = is_fan;
  placed.is_square = !is_fan && lies_square(placed);
  const float room = placed.is_square ? 0.35F : 0;  // For the centres of the pixels that its sides cut.
  placed.first_foot = foot(piece.feet.low) - room;
  placed.last_foot = foot(piece.feet.high) + room;
  placed.has_light = showing.light;
  placed.run = static_cast<std::uint32_t>(run.first);
  placed.box = box;
}

}  // namespace sightline::detail::lighting
