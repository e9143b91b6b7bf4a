// Checks of pointers, counts and numbers, and the plain values that are the same in C and in C++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <type_traits>

#include "c/errors.hpp"
#include "sightline/light.hpp"
#include "sightline/world.hpp"

namespace sightline::c {

// Each check names the argument as `name` in its message.

void check_not_null(const void* pointer, const char* name);
/// No call takes more than 2^26 of anything, so a larger count is refused before the array is read.
void check_array(const void* items, std::int32_t count, const char* name, std::int32_t most = 1 << 26);

// These are for C++ calls that would answer bad input with false or 0, and no error.
glm::vec2 checked_point(sl_vec2 point, const char* name);
float checked_length(float length, const char* name);
float checked_height(float height, const char* name);
float checked_number(float number, const char* name);
Rect checked_rect(const sl_rect& rect, const char* name);
ShapeId checked_shape(const World& world, sl_shape shape);

template <class T>
T& required(T* pointer, const char* name) {
  check_not_null(pointer, name);
  return *pointer;
}

/// The same array, as items of the other language's type, which has the same layout.
template <class To, class From>
To* array_as(From* items) {
  static_assert(sizeof(To) == sizeof(From));
  static_assert(alignof(From) % alignof(To) == 0);
  static_assert(std::is_standard_layout_v<To>);
  return reinterpret_cast<To*>(items);
}

template <class To, class From>
std::span<const To> span_of(const From* items, std::int32_t count, const char* name) {
  check_array(items, count, name);
  return {array_as<const To>(items), static_cast<std::size_t>(count)};
}

template <class Items>
std::int32_t count_of(const Items& items) {
  return static_cast<std::int32_t>(items.size());
}

template <class To, class From>
std::span<To> room_of(From* items, std::int32_t count, const char* name) {
  check_array(items, count, name, 1 << 30);
  return {array_as<To>(items), static_cast<std::size_t>(count)};
}

inline void assign(ShapeSet& to, const sl_shape* shapes, std::int32_t count, const char* name) {
  to = span_of<ShapeId>(shapes, count, name);
}

inline void assign(std::vector<glm::vec2>& to, const sl_vec2* points, std::int32_t count, const char* name) {
  const auto given = span_of<glm::vec2>(points, count, name);
  to.assign(given.begin(), given.end());
}

inline void assign(std::vector<RampStop>& to, const sl_ramp_stop* stops, std::int32_t count,
                   const char* name) {
  const auto given = span_of<RampStop>(stops, count, name);
  to.assign(given.begin(), given.end());
}

/// Where a call puts a list. Making one checks both pointers, so make it before the work is done.
template <class Item>
class ListOut {
 public:
  ListOut(const Item** items, std::int32_t* count)
      : items_(required(items, "the pointer for the list")), count_(required(count, "count")) {}

  template <class Items>
  void give(const Items& items) const {
    items_ = array_as<const Item>(items.data());
    count_ = count_of(items);
  }

 private:
  const Item*& items_;
  std::int32_t& count_;
};

/// A number that names no value stays out of range, for the C++ call to refuse.
template <class Enum>
Enum enum_of(std::int32_t number) {
  static_assert(sizeof(Enum) == 1);
  return static_cast<Enum>(number >= 0 && number < 255 ? number : 255);
}

template <class Enum>
std::int32_t number_of(Enum value) {
  return static_cast<std::int32_t>(value);
}

inline glm::vec2 from_c(sl_vec2 v) { return {v.x, v.y}; }
inline glm::ivec2 from_c(sl_ivec2 v) { return {v.x, v.y}; }
inline glm::vec3 from_c(sl_color c) { return {c.r, c.g, c.b}; }
inline glm::vec3 from_c(sl_vec3 v) { return {v.x, v.y, v.z}; }
inline ShapeId from_c(sl_shape shape) { return {shape.index, shape.generation}; }

inline sl_vec2 to_c(glm::vec2 v) { return {v.x, v.y}; }
inline sl_ivec2 to_c(glm::ivec2 v) { return {v.x, v.y}; }
inline sl_color to_c(glm::vec3 c) { return {c.x, c.y, c.z}; }
inline sl_shape to_c(ShapeId shape) { return {shape.index, shape.generation}; }
inline sl_rect to_c(const Rect& rect) { return {to_c(rect.min), to_c(rect.max)}; }

}  // namespace sightline::c
