#include <set>
#include <sightline/geometry.hpp>
#include <sightline/result.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_results() {
  const std::set codes{ErrorCode::bad_coordinate, ErrorCode::bad_argument, ErrorCode::stale_shape,
                       ErrorCode::too_large,      ErrorCode::bad_file,     ErrorCode::unsupported,
                       ErrorCode::platform};
  CHECK(codes.size() == 7);

  Result<int> number = 1;
  number.value() += 1;
  CHECK(number && number.ok() && std::as_const(number).value() == 2 && Result<int>(3).value() == 3);
  const Error error{.code = ErrorCode::too_large, .message = "big"};
  const Result<int> no_number = error;
  CHECK(!no_number && no_number.error().code == ErrorCode::too_large && no_number.error().message == "big");

  const Result<void> done;
  done.value();
  const Result<void> not_done = error;
  CHECK(done && done.ok() && !not_done && not_done.error().message == "big");
}

void use_lines() {
  CHECK(coordinate_limit == 0x1p24F && within_limit({coordinate_limit, 0}) && !within_limit({0, 0x1p25F}));
  const Line slope = line_through({0, 1}, {2, 3});
  CHECK(slope.a == 2 && slope.b == -2 && slope.c == -2);
  const Line upright{.a = 1, .b = 0, .c = 4};
  CHECK(determinant(slope, upright) == 2);
  CHECK(intersect(slope, upright) == std::optional<glm::dvec2>({4, 5}) && !intersect(slope, slope));
  CHECK(orientation({0, 0}, {1, 0}, {0, 1}) == 1);

  const Segment base{.from = {0, 0}, .to = {4, 0}};
  CHECK(on_segment({1, 0}, base) && !on_segment({5, 0}, base));
  const auto kind = [&](glm::vec2 from, glm::vec2 to) {
    return intersect(base, Segment{from, to}).value().kind;
  };
  CHECK(kind({5, -1}, {5, 1}) == IntersectionKind::apart);
  CHECK(kind({1, -1}, {1, 1}) == IntersectionKind::crossing);
  CHECK(kind({1, 0}, {1, 1}) == IntersectionKind::touch);
  CHECK(kind({0, 1}, {4, 1}) == IntersectionKind::parallel);
  CHECK(kind({1, 0}, {1, 0}) == IntersectionKind::zero_length);
  const Intersection shared = intersect(base, Segment{{3, 0}, {6, 0}}).value();
  CHECK(shared.kind == IntersectionKind::overlap && shared.point.x == 3 && shared.end.x == 4);
}

void use_rectangles() {
  constexpr Rect wide({3, 2}, {5, 1});
  constexpr Rect beside({5, 0}, {6, 2});
  static_assert(intersects(wide, {{1, 3}, {4, 1}}) && !intersects(wide, beside) && touches(wide, beside));
  CHECK(wide.min == glm::vec2(3, 1) && wide.max == glm::vec2(5, 2) && wide != Rect());
  CHECK(enclose(wide, beside) == Rect({3, 0}, {6, 2}));
}

}  // namespace

void use_geometry() {
  use_results();
  use_lines();
  use_rectangles();
}
