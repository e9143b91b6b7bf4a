// Structs that grow. Each begins with its size as the caller was compiled, and the library touches only that
// many bytes: a field that the caller does not know has its default. In an array, the size is the stride.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "c/arguments.hpp"

namespace sightline::c {

/// For each: its name, the size that it had in its first release, where its pointers begin, and its defaults.
/// See generated/structs.hpp.
template <class Struct>
struct Sized;

[[noreturn]] inline void refuse_size(const char* name, std::uint32_t size, bool too_small) {
  const std::string start = std::string("the size of an ") + name + " is " + std::to_string(size);
  if (too_small) refuse(start + ": start it with its sl_default_ function");
  refuse(
      start + ": either it did not come from its sl_default_ function, or the program needs a later library",
      SL_UNSUPPORTED);
}

template <class Struct>
std::uint32_t checked_size(std::uint32_t size) {
  if (size < Sized<Struct>::least || size > sizeof(Struct))
    refuse_size(Sized<Struct>::name, size, size < Sized<Struct>::least);
  // A made-up size must not cut a pointer in two.
  if (size > std::max(Sized<Struct>::least, Sized<Struct>::first_pointer) && size % alignof(void*) != 0)
    refuse_size(Sized<Struct>::name, size, true);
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

template <class Struct>
void write_bytes(void* out, Struct value, std::uint32_t size) {
  value.size = size;
  std::memcpy(out, &value, size);
}

template <class Struct>
void write(Struct* out, const Struct& value) {
  write_bytes(out, value, size_of<Struct>(out));
}

template <class Struct>
sl_status init(Struct* value, std::uint32_t size) {
  return guard([&] {
    check_not_null(value, Sized<Struct>::name);
    write_bytes(value, Sized<Struct>::defaults(), checked_size<Struct>(size));
  });
}

}  // namespace sightline::c
