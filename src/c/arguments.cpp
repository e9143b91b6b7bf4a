#include "c/arguments.hpp"

#include <cmath>

namespace sightline::c {

void check_not_null(const void* pointer, const char* name) {
  if (pointer == nullptr) refuse(std::string(name) + " is null");
}

void check_array(const void* items, std::int32_t count, const char* name, std::int32_t most) {
  if (count < 0) refuse(std::string("the count of ") + name + " is negative");
  if (count > most)
    refuse(std::string("the count of ") + name + " is above " + std::to_string(most), SL_TOO_LARGE);
  if (count > 0) check_not_null(items, name);
}

glm::vec2 checked_point(sl_vec2 point, const char* name) {
  if (!within_limit(from_c(point)))
    refuse(std::string(name) + " is NaN or outside ±16777216", SL_BAD_COORDINATE);
  return from_c(point);
}

float checked_length(float length, const char* name) {
  if (!(checked_number(length, name) >= 0)) refuse(std::string(name) + " is negative");
  return length;
}

float checked_height(float height, const char* name) {
  if (!(height >= 0 && height <= coordinate_limit)) refuse(std::string(name) + " must be from 0 to 16777216");
  return height;
}

float checked_number(float number, const char* name) {
  if (!std::isfinite(number)) refuse(std::string(name) + " is not finite");
  return number;
}

Rect checked_rect(const sl_rect& rect, const char* name) {
  for (const float side : {rect.min.x, rect.min.y, rect.max.x, rect.max.y}) {
    if (std::isnan(side)) refuse(std::string(name) + " has a NaN", SL_BAD_COORDINATE);
  }
  return {from_c(rect.min), from_c(rect.max)};
}

ShapeId checked_shape(const World& world, sl_shape shape) {
  if (!world.contains(from_c(shape))) refuse("the handle names no shape in this world", SL_STALE_SHAPE);
  return from_c(shape);
}

}  // namespace sightline::c
