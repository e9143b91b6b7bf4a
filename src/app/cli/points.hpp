// Points as people type them, and as spreadsheets save them.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sightline/geometry.hpp"
#include "sightline/result.hpp"

namespace sightline::app {

/// Two numbers with a comma between; failing a comma, a semicolon, a tab or spaces. They may be out of range.
std::optional<glm::dvec2> parse_point(std::string_view text);

/// Refuses a point past the coordinate limit. `place` begins the message.
Result<glm::vec2> checked_point(glm::dvec2 point, const std::string& place);

/// A point a line, from a file, or from standard input for "-". Blank lines and lines that start with "# "
/// are passed over. If a row before the first point names columns x and y, those are read, in any order, and
/// other columns and the rows above it are passed over.
Result<std::vector<glm::vec2>> read_points(const std::string& file);

/// As `read_points`, but each line is X1,Y1,X2,Y2, and a header names those.
Result<std::vector<Segment>> read_pairs(const std::string& file);

/// A point that may have a height.
struct Place {
  glm::vec2 point{0, 0};
  std::optional<float> height{};
};

/// Whether the text is two numbers or three. They may be out of range.
bool is_place(std::string_view text);
/// X,Y or X,Y,Z. `place` begins the message of an error.
Result<Place> read_place(std::string_view text, const std::string& place);
/// As `read_points`, but a line may have a Z.
Result<std::vector<Place>> read_places(const std::string& file);

}  // namespace sightline::app
