#include "visibility/spans/spans.hpp"

namespace sightline::detail {

Ray Crossings::add(const Crossing& crossing) {
  const Vec p = crossing.first.along() * cross(crossing.second.a, crossing.second.b);
  const Vec q = crossing.second.along() * cross(crossing.first.a, crossing.first.b);
  const double magnitude = std::abs(p.x) + std::abs(p.y) + std::abs(q.x) + std::abs(q.y);
  Vec ray = p - q;
  if (std::abs(ray.x) + std::abs(ray.y) < 0x1p-7 * magnitude || std::abs(ray.y) < 0x1p-36 * magnitude) {
    const Pair<Wide> exact = crossing.direction<Wide>();
    ray = {exact.x.rounded(), exact.y.rounded()};
  }
  list_.push_back(crossing);
  return {ray, static_cast<std::uint32_t>(list_.size() - 1)};
}

int Crossings::crossing_turn(const Ray& a, const Ray& b) const {
  if (a.crossing == b.crossing) return 0;
  return exact_sign(
      [&]<class Number>() { return cross(exact_direction<Number>(a), exact_direction<Number>(b)); });
}

int Crossings::turn_to(const Ray& a, const Crossing& b) const {
  return exact_sign([&]<class Number>() { return cross(exact_direction<Number>(a), b.direction<Number>()); });
}

}  // namespace sightline::detail
