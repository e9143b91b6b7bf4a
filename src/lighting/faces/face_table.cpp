#include "lighting/faces/face_table.hpp"

#include "geometry/assert.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// A long face's cells are between this share of the map's cell and as much more.
constexpr double usual_cell_share = 0.95;

/// A side's cover, for pixels counted from `origin`. It is never above 0 for a pixel that lies wholly beyond
/// the side, so no light shows past a thin wall but in the pixels that the wall cuts.
Plane cover_plane(const FacePiece::Side& side, const Canvas& canvas, Vec origin) {
  Vec slope{dot(side.normal, canvas.to_world.x), dot(side.normal, canvas.to_world.y)};
  // This makes the plane -1 where the side just touches a pixel's corner, less a little for rounding.
  slope = slope * (2.004 / (std::abs(slope.x) + std::abs(slope.y)));
  const double steepness = side.join == FacePiece::Join::edge    ? 0.5
                           : side.join == FacePiece::Join::floor ? 1
                                                                 : 32;
  const double at_origin = dot(slope, origin - canvas.from_world(side.through)) + 1;
  return {static_cast<float>(slope.x * steepness), static_cast<float>(slope.y * steepness),
          static_cast<float>(at_origin * steepness)};
}

/// PlacedFace::is_square, but for the foot's limits.
bool lies_square(const PlacedFace& strip) {
  const bool along_row = strip.inward.x == 0 && strip.sides[3].x == 0;
  const bool down_column = strip.inward.y == 0 && strip.sides[3].y == 0;
  const float step_along = std::abs(strip.along.x + strip.along.y);
  const float step_in = std::abs(strip.inward.x + strip.inward.y) * strip.cells_deep;
  return (along_row || down_column) && std::abs(step_in - step_along) < 1e-5F * step_along &&
         strip.cells_deep <= strip.most_blur;
}

}  // namespace

void FaceTable::reset(const FaceMap& map, double depth, bool has_sight, bool has_memory) {
  map_ = &map;
  depth_ = depth;
  planes_ = has_memory ? 5 : has_sight ? 4 : 3;
  cells_.assign(planes_ * map.cells, 0);
  wholly_seen_.assign(has_sight ? map.faces.size() : 0, 0);
}

void FaceTable::add_light(const SillLight& light, Color color) {
  const float* values = light.values.data();
  const std::size_t plane = map_->cells;
  const int next = light.coloured ? 1 : 0;
  for (int number : light.faces) {
    const Face& face = map_->faces[number];
    float* const out = cells(FaceChannel::red, face);
    for (int i = 0; i < face.cells; ++i, values += 1 + 2 * next) {
      out[i] += values[0] * color.x;
      out[i + plane] += values[next] * color.y;
      out[i + 2 * plane] += values[next + next] * color.z;
    }
  }
  SIGHTLINE_ASSERT(values <= light.values.data() + light.values.size());
}

void FaceTable::add(std::size_t cell, Color light) {
  for (int c = 0; c < 3; ++c) cells_[c * map_->cells + cell] += light[c];
}

void FaceTable::add_sun(std::span<const Color> light, Color color, const Bounds& area) {
  for (const FaceGroup& group : map_->groups) {
    if (!group.box.touches(area)) continue;
    for (int number : map_->faces_of(group)) {
      const Face& face = map_->faces[number];
      for (std::size_t cell = face.first_cell; cell < face.first_cell + face.cells; ++cell)
        add(cell, light[cell] * color);
    }
  }
}

void FaceTable::add_glow(const GlowOnFloor& glow, const Bounds& area, double step) {
  const int cells_a_step = static_cast<int>(std::clamp(step / map_->cell, 1.0, 1024.0));
  // Calls `visit(face, cell, count)` for each cell that is asked about, with how far it is from the one
  // before.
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
    for (int i = 0; i < count; ++i) add(face.first_cell + cell - i, *own + change * static_cast<float>(i));
  });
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

/// Sums three planes at once, as each sum must wait for the one before it.
void FaceTable::sum_run(const FaceRun& run, const RunSums& sums, std::size_t first_plane,
                        std::size_t second_plane, std::size_t third_plane) {
  const std::size_t planes[3]{first_plane, second_plane, third_plane};
  const float* from[3];
  float* to[3];
  float totals[3]{};
  for (int c = 0; c < 3; ++c) {
    from[c] = &cells_[planes[c] * map_->cells + run.first_cell];
    to[c] = &sums_[planes[c] * stride_ + sums.first];
    to[c][0] = 0;
  }
  std::size_t cell = (run.cells - sums.repeated % run.cells) % run.cells;
  for (std::size_t i = 1; i <= sums.cells; ++i) {
    to[0][i] = totals[0] += from[0][cell];
    to[1][i] = totals[1] += from[1][cell];
    to[2][i] = totals[2] += from[2][cell];
    cell = cell + 1 == run.cells ? 0 : cell + 1;
  }
}

PlacedFaces FaceTable::finish() {
  const std::size_t count = map_->cells;
  if (planes_ > 3) {
    // Light on a side of a wall that nobody sees must not show on the side that somebody does.
    for (std::size_t c = 0; c < 3; ++c) {
      for (std::size_t i = 0; i < count; ++i) cells_[c * count + i] *= cells_[3 * count + i];
    }
  }
  runs_.clear();
  stride_ = most_lanes;
  for (const FaceRun& run : map_->runs) {
    const double blur =
        std::min(depth_ / (usual_cell_share * map_->cell) + 1, static_cast<double>(run.cells) / 2);
    const std::size_t repeated = run.closed ? static_cast<std::size_t>(blur) + 1 : 0;
    runs_.push_back({stride_, repeated, run.cells + 2 * repeated});
    stride_ += runs_.back().cells + 1;
  }
  stride_ += most_lanes;
  grow(sums_, planes_ * stride_);
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    sum_run(map_->runs[i], runs_[i], 0, 1, 2);
    if (planes_ > 3) sum_run(map_->runs[i], runs_[i], 3, planes_ - 1, planes_ - 1);
  }
  return {{}, std::span(sums_).first(planes_ * stride_), stride_, planes_ > 3, planes_ > 4};
}

double FaceTable::place_in_run(const Face& face, double distance) const {
  const std::size_t first = face.first_cell - map_->runs[face.run].first_cell + runs_[face.run].repeated;
  return static_cast<double>(first) + (distance - face.cell_start) / face.cell_size;
}

FaceTable::Showing FaceTable::shows(const Face& face, Interval feet, double depth) const {
  const RunSums& run = runs_[face.run];
  const double blur = depth / (usual_cell_share * map_->cell) + 2;
  const auto entry = [&](double place) {
    return run.first + static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(run.cells)));
  };
  const std::size_t low = entry(place_in_run(face, feet.low) - blur);
  const std::size_t high = entry(place_in_run(face, feet.high) + blur + 1);
  const auto has = [&](std::size_t plane) {
    return sums_[plane * stride_ + high] > sums_[plane * stride_ + low];
  };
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
  const bool is_fan = piece.kind != FacePiece::Kind::strip;
  const FaceRun& run = map_->runs[face.run];
  const double first_cell = place_in_run(face, face.cell_start);
  const auto foot = [&](double distance) {
    const double place = distance >= face.length ? first_cell + face.cells : place_in_run(face, distance);
    return static_cast<float>(distance <= 0 ? first_cell
                                            : std::clamp(place, first_cell, first_cell + face.cells));
  };
  PlacedFace& placed = out.emplace_back();
  placed.sides[0] = {0, 0, 1};
  for (std::size_t i = is_fan ? 1 : 0; i < 4; ++i)
    placed.sides[i] = cover_plane(piece.sides[i], canvas, origin);
  placed.inward = canvas.plane(piece.inward * (1 / depth_), piece.apex, origin);
  if (is_fan) {
    placed.along = canvas.plane(left_of(piece.inward) * (1 / depth_), piece.apex, origin);
  } else {
    placed.along =
        canvas.plane(face.along * (1 / face.cell_size),
                     face.from + face.along * (face.cell_start - first_cell * face.cell_size), origin);
  }
  placed.first_foot = foot(piece.feet.low);
  placed.last_foot = foot(piece.feet.high);
  placed.run_end = static_cast<float>(runs_[face.run].cells);
  // A short face's cells may be of any size, and its neighbours would not blur as it does.
  const bool has_usual_cells = std::abs(face.cell_size - map_->cell) < (1 - usual_cell_share) * map_->cell;
  placed.cells_deep = static_cast<float>(depth_ / (has_usual_cells ? face.cell_size : map_->cell));
  placed.most_blur = run.closed ? static_cast<float>(run.cells) / 2 : std::max(placed.cells_deep, least_blur);
  placed.apex_depth = static_cast<float>(piece.apex_depth / depth_);
  placed.feather = piece.kind == FacePiece::Kind::spill ? static_cast<float>(1 / std::sin(spill_angle)) : 0;
  placed.is_fan = is_fan;
  const auto is_free = [&](float limit, double distance) {
    return std::abs(limit - place_in_run(face, distance)) < 0.05;
  };
  placed.is_square = !is_fan && lies_square(placed) && is_free(placed.first_foot, piece.feet.low) &&
                     is_free(placed.last_foot, piece.feet.high);
  if (placed.is_square) {
    // This makes room for the centres of the pixels that its sides cut.
    placed.first_foot -= 0.35F;
    placed.last_foot += 0.35F;
  }
  placed.has_light = showing.light;
  placed.run = static_cast<std::uint32_t>(runs_[face.run].first);
  placed.box = box;
}

}  // namespace sightline::detail::lighting
