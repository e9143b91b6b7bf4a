#include "app/cli/points.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "app/text.hpp"
#include "sightline/geometry.hpp"

namespace sightline::app {
namespace {

std::string_view unquoted(std::string_view text) {
  text = detail::trimmed(text);
  const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return quoted ? detail::trimmed(text.substr(1, text.size() - 2)) : text;
}

/// The text to each side of the first separator.
std::array<std::string, 2> split_pair(std::string_view text) {
  text = detail::trimmed(text.substr(0, text.find_last_not_of(" \t,;") + 1));  // Empty columns may follow.
  std::size_t split = text.find_first_of(",;");
  if (split == std::string_view::npos) split = text.find_first_of(" \t");
  if (split == std::string_view::npos) return {};
  return {std::string(unquoted(text.substr(0, split))), std::string(unquoted(text.substr(split + 1)))};
}

bool holds_no_point(std::string_view line) {
  // A spreadsheet's #VALUE! is no comment.
  const bool comment = line == "#" || line.starts_with("# ");
  const std::array<std::string, 2> heading{"x", "y"};
  std::array<std::string, 2> names = split_pair(detail::lower_case(line));
  if (split_pair(names[1]) == std::array<std::string, 2>{"y", "z"}) names[1] = "y";
  return line.find_first_not_of(" \t,;\"") == std::string_view::npos || comment || names == heading;
}

/// X,Y,Z as the text of its point and its Z. With no Z, all the text.
std::pair<std::string_view, std::optional<double>> split_height(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t,;") + 1);
  std::size_t split = text.find_last_of(",;");
  if (split == std::string_view::npos) split = text.find_last_of(" \t");
  if (split == std::string_view::npos || parse_point(text)) return {text, std::nullopt};
  const std::optional<glm::dvec2> last = parse_point("0," + std::string(text.substr(split + 1)));
  if (!last) return {text, std::nullopt};
  return {text.substr(0, split), last->y};
}

}  // namespace

std::optional<glm::dvec2> parse_point(std::string_view text) {
  const std::array<std::string, 2> fields = split_pair(text);
  glm::dvec2 point(0);
  for (int axis = 0; axis < 2; ++axis) {
    const std::string& field = fields[axis];
    char* end = nullptr;
    point[axis] = std::strtod(field.c_str(), &end);
    if (field.empty() || end != field.c_str() + field.size()) return std::nullopt;
  }
  return point;
}

Result<glm::vec2> checked_point(glm::dvec2 point, const std::string& place) {
  for (const double value : {point.x, point.y}) {
    if (std::isnan(value)) return Error{ErrorCode::bad_coordinate, place + ": NaN is not a coordinate"};
    if (std::abs(value) > coordinate_limit) {
      return Error{ErrorCode::bad_coordinate,
                   place + ": " + number_text(value) + " is out of range: coordinates lie within ±16777216"};
    }
  }
  return glm::vec2(point);
}

bool is_place(std::string_view text) { return parse_point(split_height(text).first).has_value(); }

Result<Place> read_place(std::string_view text, const std::string& place) {
  const auto [plane, height] = split_height(text);
  const std::optional<glm::dvec2> parsed = parse_point(plane);
  if (!parsed) {
    return Error{ErrorCode::bad_file,
                 place + ": expected X,Y or X,Y,Z such as 1.5,-2 but found " + detail::in_quotes(text)};
  }
  const Result<glm::vec2> point = checked_point(*parsed, place);
  if (!point) return point.error();
  if (!height) return Place{point.value()};
  if (!(*height >= 0 && *height <= coordinate_limit)) {
    return Error{ErrorCode::bad_coordinate,
                 place + ": Z must be from 0 to 16777216, not " + number_text(*height)};
  }
  return Place{point.value(), float(*height)};
}

namespace {

/// `read` takes a line and its place, and gives a Result of an Item.
template <class Item, class Read>
Result<std::vector<Item>> read_lines(const std::string& file, Read read) {
  const Result<std::string> bytes =
      file == "-" ? detail::read_standard_input()
                  : detail::read_whole_file(path_from_utf8(file), detail::Pipes::allowed);
  if (!bytes) return in_place(file, bytes.error());
  std::string_view rest = detail::without_byte_order_mark(bytes.value());
  if (rest.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::bad_file, file + ": it is not plain text: save it as UTF-8"};
  }
  std::vector<Item> items;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    const std::string_view line = detail::trimmed(rest.substr(0, end));
    rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    if (holds_no_point(line)) continue;

    const Result<Item> item = read(line, file + ": line " + std::to_string(number));
    if (!item) return item.error();
    items.push_back(item.value());
  }
  return items;
}

}  // namespace

Result<std::vector<glm::vec2>> read_points(const std::string& file) {
  return read_lines<glm::vec2>(
      file, [](std::string_view line, const std::string& place) -> Result<glm::vec2> {
        if (const std::optional<glm::dvec2> parsed = parse_point(line)) return checked_point(*parsed, place);
        return Error{ErrorCode::bad_file,
                     place + ": expected X,Y such as 1.5,-2 but found " + detail::in_quotes(line)};
      });
}

Result<std::vector<Place>> read_places(const std::string& file) {
  return read_lines<Place>(file, read_place);
}

}  // namespace sightline::app
