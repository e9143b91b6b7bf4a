// Many questions of sight in one call.
#include <string>

#include "visibility/outline/polygon_data.hpp"
#include "visibility/queries/circle_sight.hpp"
#include "visibility/queries/rays.hpp"

namespace sightline {
namespace {

std::string item(const char* list, std::size_t number) {
  return std::string(list) + "[" + std::to_string(number) + "]";
}

Error about(const std::string& name, const Error& error) { return {error.code, name + ": " + error.message}; }

Result<void> check_points(std::span<const glm::vec2> points, const char* name) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!within_limit(points[i])) return detail::bad_point(item(name, i).c_str());
  }
  return {};
}

/// For a list that has one item, or as many as there are answers.
template <class Item>
const Item& one_or_each(std::span<const Item> items, std::size_t number) {
  return items[items.size() == 1 ? 0 : number];
}

Error bad_count(const char* rule) { return {ErrorCode::bad_argument, std::string("there must be ") + rule}; }

}  // namespace

Result<void> World::see_circles(std::span<const VisibilityQuery> eyes, std::span<const glm::vec2> centers,
                                std::span<const float> radii, std::span<std::uint8_t> seen,
                                VisibilityPolygon& scratch) const {
  if (radii.size() != 1 && radii.size() != centers.size())
    return bad_count("one radius, or one for each centre");
  if (seen.size() != std::uint64_t{eyes.size()} * centers.size())
    return bad_count("an answer for each eye and each circle");
  if (Result<void> checked = check_points(centers, "centers"); !checked) return checked;
  for (std::size_t i = 0; i < radii.size(); ++i) {
    if (!(radii[i] >= 0 && radii[i] <= coordinate_limit))
      return Error{ErrorCode::bad_argument, item("radii", i) + " must be from 0 to 16777216"};
  }
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    if (const Result<void> checked = detail::check_query(eyes[i]); !checked)
      return about(item("eyes", i), checked.error());
  }
  std::uint8_t* answer = seen.data();
  for (const VisibilityQuery& eye : eyes) {
    visibility(eye, scratch).value();
    const detail::CircleSight sight(scratch);
    for (std::size_t i = 0; i < centers.size(); ++i)
      *answer++ = sight.sees(centers[i], one_or_each(radii, i)) ? 1 : 0;
  }
  return {};
}

Result<void> World::lines_of_sight(std::span<const glm::vec2> eyes, std::span<const glm::vec2> targets,
                                   std::span<std::uint8_t> clear, const Filter& filter) const {
  if (eyes.size() != 1 && eyes.size() != targets.size()) return bad_count("one eye, or one for each target");
  if (clear.size() != targets.size()) return bad_count("an answer for each target");
  if (Result<void> checked = check_points(eyes, "eyes"); !checked) return checked;
  if (Result<void> checked = check_points(targets, "targets"); !checked) return checked;
  if (!detail::is_height(filter.height)) return detail::bad_height();
  for (std::size_t i = 0; i < targets.size(); ++i)
    clear[i] = line_of_sight(one_or_each(eyes, i), targets[i], filter) ? 1 : 0;
  return {};
}

Result<void> World::ray_distances(std::span<const glm::vec2> eyes, std::span<const glm::vec2> directions,
                                  float range, std::span<float> distances, const Filter& filter) const {
  if (eyes.size() != 1 && eyes.size() != directions.size())
    return bad_count("one eye, or one for each direction");
  if (distances.size() != directions.size()) return bad_count("a distance for each direction");
  RayQuery ray{.range = range, .mask = filter.mask, .ignore = filter.ignore, .height = filter.height};
  if (Result<void> checked = detail::check_ray(ray); !checked) return checked;
  const auto aim = [&](std::size_t i) -> const RayQuery& {
    ray.eye = one_or_each(eyes, i);
    ray.direction = directions[i];
    return ray;
  };
  for (std::size_t i = 0; i < directions.size(); ++i) {
    if (const Result<void> checked = detail::check_ray(aim(i)); !checked)
      return about("ray " + std::to_string(i), checked.error());
  }
  for (std::size_t i = 0; i < directions.size(); ++i) distances[i] = raycast(aim(i)).value().distance;
  return {};
}

}  // namespace sightline
