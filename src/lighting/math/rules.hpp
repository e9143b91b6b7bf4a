// Checks on input, whose messages start with the name of the field at fault. NaN breaks every rule.
#pragma once

#include <algorithm>
#include <string>

#include "geometry/vec.hpp"
#include "sightline/camera.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

struct Rule {
  bool holds;
  const char* field;
  const char* wanted;
  ErrorCode code = ErrorCode::bad_argument;
};

inline Result<void> check(std::initializer_list<Rule> rules) {
  for (const Rule& rule : rules) {
    if (!rule.holds) return Error{rule.code, std::string(rule.field) + " must be " + rule.wanted};
  }
  return {};
}

inline bool is_between(float value, float low, float high) { return value >= low && value <= high; }
inline bool is_between(glm::vec2 pair, float low, float high) {
  return is_between(pair.x, low, high) && is_between(pair.y, low, high);
}
inline Rule finite(const char* field, glm::vec2 value) {
  return {is_finite(value.x) && is_finite(value.y), field, "finite"};
}
inline Rule not_negative(const char* field, float value) { return {value >= 0, field, "0 or more"}; }
inline Rule fraction(const char* field, float value) {
  return {is_between(value, 0, 1), field, "from 0 to 1"};
}
inline Rule distance(const char* field, float value) {
  return {is_between(value, 0, unlimited_range), field, "from 0 to 67108864"};
}
inline Rule extent(const char* field, glm::vec2 value) {
  return {is_between(value, 0, coordinate_limit), field, "from 0 to 16777216"};
}
inline Rule brightness(const char* field, Color value) {
  return {is_between(glm::vec2(value), 0, brightness_limit) && is_between(value.z, 0, brightness_limit),
          field, "from 0 to 65536"};
}
inline Rule place_in_world(const char* field, glm::vec2 point) {
  return {within_limit(point), field, "within 16777216 of 0 on each axis", ErrorCode::bad_coordinate};
}

inline Result<void> validate_camera(const Camera& camera) {
  return check({finite("camera.target", camera.target),
                finite("camera.offset", camera.offset),
                {is_between(camera.zoom, 0x1p-30F, 0x1p30F), "camera.zoom", "from 2^-30 to 2^30"},
                finite("camera.rotation", glm::vec2(camera.rotation)),
                {is_between(camera.squash, 0.0625F, 1), "camera.squash", "from 0.0625 to 1"},
                {is_between(camera.height_scale, 0.125F, 8), "camera.height_scale", "from 0.125 to 8"}});
}

/// The error of one item, named by its place in a list.
inline Error in_list(const char* list, std::size_t index, const Error& error) {
  return {error.code, std::string(list) + "[" + std::to_string(index) + "]." + error.message};
}

}  // namespace sightline::detail::lighting
