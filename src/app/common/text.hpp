// Text for people. It is UTF-8 throughout.
#pragma once

#include <cstdio>
#include <glm/vec2.hpp>
#include <string>

#include "io/files.hpp"
#include "io/text.hpp"

namespace sightline::app {

using detail::counted;
using detail::number_text;
using detail::path_from_utf8;
using detail::path_text;

inline std::string point_text(glm::vec2 point) { return number_text(point.x) + "," + number_text(point.y); }

inline Error in_place(const std::string& place, const Error& error) {
  return {error.code, place + ": " + error.message};
}

/// A line on standard output.
inline void print(const std::string& line) { std::fputs((detail::printable(line) + "\n").c_str(), stdout); }

/// A line on standard error. `kind` is error, warning or note.
inline void report(const char* kind, const std::string& line) {
  std::fprintf(stderr, "sightline: %s: %s\n", kind, detail::printable(line).c_str());
}

}  // namespace sightline::app
