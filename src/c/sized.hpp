// Structs that grow. Each begins with its size as the caller was compiled, and the library touches only that
// many bytes: a field that the caller does not know has its default. In an array, the size is the stride.
//
// To add a field, append it, so that the struct ends in no padding on 32 or 64 bits, and translate it in
// structs.cpp. Leave the table below alone.
#pragma once

#include <cstddef>
#include <cstring>

#include "c/arguments.hpp"

namespace sightline::c {

template <class Struct>
struct Sized;

/// `last` is the struct's last field in the first release that had it. No caller's struct is smaller.
#define SIGHTLINE_SIZED(Struct, last)                                                             \
  template <>                                                                                     \
  struct Sized<Struct> {                                                                          \
    static constexpr const char* name = #Struct;                                                  \
    static constexpr std::size_t least = offsetof(Struct, last) + sizeof(decltype(Struct::last)); \
    static Struct defaults();                                                                     \
  }
// NOLINTBEGIN(bugprone-sizeof-expression): some of the fields are pointers.
SIGHTLINE_SIZED(sl_shape_options, user_data);
SIGHTLINE_SIZED(sl_filter, ignore);
SIGHTLINE_SIZED(sl_visibility_query, ignore);
SIGHTLINE_SIZED(sl_ray_query, ignore);
SIGHTLINE_SIZED(sl_light, ignore);
SIGHTLINE_SIZED(sl_sun, ignore);
SIGHTLINE_SIZED(sl_zone, points);
SIGHTLINE_SIZED(sl_settings, resolution);
SIGHTLINE_SIZED(sl_frame, settings);
SIGHTLINE_SIZED(sl_stats, polygons_reused);
SIGHTLINE_SIZED(sl_sprite, cells);
SIGHTLINE_SIZED(sl_draw_options, height_scale);
SIGHTLINE_SIZED(sl_load_options, user);
SIGHTLINE_SIZED(sl_scene_info, warnings);
SIGHTLINE_SIZED(sl_scene_wall, name);
// NOLINTEND(bugprone-sizeof-expression)
#undef SIGHTLINE_SIZED

[[noreturn]] void refuse_size(const char* name, std::uint32_t size, bool too_small);

template <class Struct>
std::uint32_t checked_size(std::uint32_t size) {
  if (size < Sized<Struct>::least || size > sizeof(Struct))
    refuse_size(Sized<Struct>::name, size, size < Sized<Struct>::least);
  return size;
}

/// `given` is untyped, because the caller's struct may be smaller and less aligned than the library's.
template <class Struct>
std::uint32_t size_of(const void* given) {
  check_not_null(given, Sized<Struct>::name);
  std::uint32_t size = 0;
  std::memcpy(&size, given, sizeof size);
  return checked_size<Struct>(size);
}

template <class Struct>
Struct read_bytes(const void* given) {
  const std::uint32_t size = size_of<Struct>(given);
  Struct whole = size < sizeof(Struct) ? Sized<Struct>::defaults() : Struct{};
  std::memcpy(&whole, given, size);
  return whole;
}

template <class Struct>
Struct read(const Struct* given) {
  return read_bytes<Struct>(given);
}

template <class Struct>
Struct read_optional(const Struct* given) {
  return given != nullptr ? read(given) : Sized<Struct>::defaults();
}

/// Calls `use` with each struct of an array.
template <class Struct, class Use>
void read_each(const Struct* items, std::int32_t count, const char* name, const Use& use) {
  check_array(items, count, name);
  if (count == 0) return;
  const std::size_t stride = size_of<Struct>(items);
  for (std::int32_t i = 0; i < count; ++i) {
    const Struct item = read_bytes<Struct>(reinterpret_cast<const char*>(items) + i * stride);
    if (item.size != stride) refuse(std::string("the sizes in ") + name + " differ");
    use(item);
  }
}

template <class Struct>
void write_bytes(void* out, Struct value, std::uint32_t size) {
  value.size = size;
  std::memcpy(out, &value, size);
}

template <class Struct>
void write(Struct* out, const Struct& value) {
  write_bytes(out, value, size_of<Struct>(out));
}

}  // namespace sightline::c
