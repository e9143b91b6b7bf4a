#include "lighting/fog/pieces.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {

/// More than doubles round a place in a tile by, in cells.
constexpr double piece_rounding = 0x1p-40;

double area_of(Ring ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += perp_dot(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

double Pieces::area() const {
  double sum = 0;
  for (std::size_t i = 0; i < size(); ++i) sum += area_of((*this)[i]);
  return sum;
}

void Pieces::remove(std::size_t i) {
  const auto count = static_cast<std::uint32_t>((*this)[i].size());
  corners.erase(corners.begin() + (ends[i] - count), corners.begin() + ends[i]);
  for (; i + 1 < size(); ++i) ends[i] = ends[i + 1] - count;
  ends.pop_back();
}

Vec middle_of(Ring ring) {
  double weight = 0x1p-500;
  Vec sum{0, 0};
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Vec a = ring[i - 1] - ring[0];
    const Vec b = ring[i] - ring[0];
    const double own = std::abs(perp_dot(a, b));
    weight += 3 * own;
    sum = sum + (a + b) * own;
  }
  return ring[0] + sum * (1 / weight);
}

bool piece_holds(Ring ring, Vec point, double margin) {
  for (Vec last = ring.back(); const Vec corner : ring) {
    const Vec along = corner - std::exchange(last, corner);
    if (perp_dot(along, point - corner) <
        -(piece_rounding + margin) * (std::abs(along.x) + std::abs(along.y)) - piece_rounding / 16)
      return false;
  }
  return true;
}

bool Pieces::holds(Vec point, double margin) const {
  for (std::size_t i = 0; i < size(); ++i) {
    // With its sides moved out, a sharp piece would reach far past its tip.
    const Ring piece = (*this)[i];
    if (piece_holds(piece, point, margin) && bounds_of(piece).grown(piece_rounding + margin).holds(point))
      return true;
  }
  return false;
}

void append_part(std::vector<Vec>& list, std::size_t first, std::size_t end, const HalfPlane& side,
                 double slack) {
  const auto depth_of = [&](Vec corner) {
    return std::abs(side.depth(corner)) <= slack ? 0 : side.depth(corner);
  };
  Vec last = list[end - 1];
  double before = depth_of(last);
  for (std::size_t i = first; i < end; ++i) {
    const Vec corner = list[i];
    const double depth = depth_of(corner);
    if (before * depth < 0) list.push_back(last + (corner - last) * (before / (before - depth)));
    if (depth >= 0) list.push_back(corner);
    last = corner;
    before = depth;
  }
}

/// Andrew's monotone chain. It appends the hull of the list to it, and returns that.
static Ring append_hull(std::vector<Vec>& list) {
  const std::size_t count = list.size();
  sort_items(list.begin(), list.end(), [](Vec a, Vec b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
  for (const bool is_back : {false, true}) {
    const std::size_t first = list.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Vec point = list[is_back ? count - 1 - i : i];
      const auto bulge = [&](Vec before, Vec corner) { return perp_dot(corner - before, point - before); };
      while (list.size() >= first + 2 && bulge(list.end()[-2], list.back()) <= 0) list.pop_back();
      list.push_back(point);
    }
    list.pop_back();
  }
  return Ring(list).subspan(count);
}

bool is_convex(Ring ring, std::vector<Vec>& scratch) {
  const auto girth = [](Ring of) {
    double sum = 0;
    for (std::size_t i = 0; i < of.size(); ++i) sum += length(of[i] - of[(i + 1) % of.size()]);
    return sum;
  };
  scratch.assign(ring.begin(), ring.end());
  const Ring hull = append_hull(scratch);
  return std::abs(area_of(hull) - area_of(ring)) + std::abs(girth(hull) - girth(ring)) < 0x1p-20;
}

void join_last(Pieces& pieces, double slack, std::vector<Vec>& scratch) {
  Bounds box = bounds_of(pieces[pieces.size() - 1]).grown(4 * slack);
  for (std::size_t i = pieces.size() - 1; i-- > 0;) {
    const Ring last = pieces[pieces.size() - 1];
    const Ring other = pieces[i];
    // Two that can be joined share a side.
    if (!bounds_of(other).touches(box)) continue;
    int shared = 0;
    for (const Vec a : last) {
      for (const Vec b : other) shared += std::abs(a.x - b.x) + std::abs(a.y - b.y) <= 4 * slack ? 1 : 0;
    }
    if (shared < 2) continue;
    scratch.assign(last.begin(), last.end());
    scratch.insert(scratch.end(), other.begin(), other.end());
    const Ring hull = append_hull(scratch);
    if (hull.size() < 3 || area_of(hull) > area_of(last) + area_of(other) + slack * bounds_of(hull).radius())
      continue;
    pieces.keep_first(pieces.size() - 1);
    pieces.remove(i);
    pieces.add(hull);
    box = bounds_of(hull).grown(4 * slack);
    i = pieces.size() - 1;
  }
}

void add_within(Ring ring, Ring other, double margin, Pieces& out) {
  std::vector<Vec>& list = out.corners;
  const std::size_t first = list.size();
  list.insert(list.end(), ring.begin(), ring.end());
  for (Vec last = other.back(); const Vec corner : other) {
    const Vec along = corner - std::exchange(last, corner);
    const std::size_t end = list.size();
    // Rounding may have turned a very short side any way.
    if (end < first + 3 || dot(along, along) < piece_rounding * piece_rounding * 0x1p20) continue;
    const Vec inward = unit(left_of(along));
    append_part(list, first, end, {corner + inward * margin, inward}, 0);
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(first),
               list.begin() + static_cast<std::ptrdiff_t>(end));
  }
  list.size() >= first + 3 ? out.close() : list.resize(first);
}

}  // namespace sightline::detail::lighting
