// CGAL's triangular expansion, as a ruler: exact constructions, regularised, point location not timed.
// CGAL is GPL. It is linked into this optional benchmark and nothing else.
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_walk_along_line_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include "bench/visibility_maps.hpp"

namespace sightline::testing {

namespace {

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;
using Expansion = CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_true>;

Kernel::Point_2 cgal_point(glm::vec2 point) { return {point.x, point.y}; }

/// The maps are loops that do not cross.
void arrange(const Case& map, Arrangement& arrangement) {
  std::vector<Kernel::Segment_2> segments;
  for (const ShapeSpec& loop : map.shapes) {
    for (std::size_t i = 0; i < loop.points.size(); ++i) {
      segments.emplace_back(cgal_point(loop.points[i]),
                            cgal_point(loop.points[(i + 1) % loop.points.size()]));
    }
  }
  CGAL::insert_non_intersecting_curves(arrangement, segments.begin(), segments.end());
}

void time_cgal_polygons(benchmark::State& state, const Case& map) {
  Arrangement arrangement;
  arrange(map, arrangement);
  const Expansion expansion(arrangement);
  // Every eye is in the one walkable region.
  const CGAL::Arr_walk_along_line_point_location<Arrangement> locator(arrangement);
  Arrangement::Face_const_handle face;
  CGAL::assign(face, locator.locate(cgal_point(map.answers[0].eye)));
  Arrangement seen;
  time_each_eye(state, map, [&](std::size_t i) {
    benchmark::DoNotOptimize(expansion.compute_visibility(cgal_point(map.answers[i].eye), face, seen));
  });
}

/// The arrangement and its triangulation.
void time_cgal_build(benchmark::State& state, const Case& map) {
  while (state.KeepRunning()) {
    Arrangement arrangement;
    arrange(map, arrangement);
    const Expansion expansion(arrangement);
  }
}

[[maybe_unused]] const bool cgal_registered =
    for_each_map("cgal_polygon", time_cgal_polygons) &&
    for_each_map("cgal_build", time_cgal_build, benchmark::kMillisecond);

}  // namespace

}  // namespace sightline::testing
