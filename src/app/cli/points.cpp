#include "app/cli/points.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "app/common/text.hpp"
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
  return line.find_first_not_of(" \t,;\"") == std::string_view::npos || comment;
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

/// Takes a row off the front of `rest`. With `quotes`, a line break between them does not end it.
std::string_view take_row(std::string_view& rest, bool quotes) {
  std::size_t end = 0;
  while (end < rest.size() && rest[end] != '\r' && rest[end] != '\n') {
    const bool opens = quotes && rest[end] == '"' &&
                       (end == 0 || std::string_view(",;\t\"").find(rest[end - 1]) != std::string_view::npos);
    const std::size_t close = opens ? rest.find('"', end + 1) : std::string_view::npos;
    end = close == std::string_view::npos ? end + 1 : close + 1;
  }
  const std::string_view row = rest.substr(0, end);
  rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
  return row;
}

/// Without their quotes, or any empty cells at the end. A space for `separator` stands for any run of them.
std::vector<std::string_view> cells_of(std::string_view row, char separator) {
  std::vector<std::string_view> cells;
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t i = 0; i <= row.size(); ++i) {
    if (i < row.size() && row[i] == '"') quoted = !quoted;
    if (i < row.size() && (quoted || row[i] != separator)) continue;
    if (separator != ' ' || i > start) cells.push_back(unquoted(row.substr(start, i - start)));
    start = i + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<std::array<glm::dvec2, 2>> parse_pair(std::string_view row) {
  for (const char separator : {',', ';', '\t', ' '}) {
    const std::vector<std::string_view> cells = cells_of(row, separator);
    if (cells.size() != 4) continue;
    const auto point_at = [&](std::size_t first) {
      return parse_point(std::string(cells[first]).append(",").append(cells[first + 1]));
    };
    const std::optional<glm::dvec2> from = point_at(0);
    if (const std::optional<glm::dvec2> to = point_at(2); from && to) return std::array{*from, *to};
  }
  return std::nullopt;
}

/// The names of the columns that are read. Only a z may be missing.
using Axes = std::vector<std::string_view>;

/// Which columns a header row gives to each of those.
struct PointColumns {
  char separator = ',';
  std::size_t count = 0;
  std::array<std::vector<std::size_t>, 4> of_axis{};
};

std::optional<PointColumns> header_in(std::string_view row, const Axes& axes) {
  for (const char separator : {',', ';', '\t', ' '}) {
    const std::vector<std::string_view> names = cells_of(row, separator);
    PointColumns columns{separator, names.size()};
    for (std::size_t i = 0; i < names.size(); ++i) {
      // A unit may follow the name, as in "X (px)".
      const std::string name =
          detail::lower_case(detail::trimmed(names[i].substr(0, names[i].find_first_of("(["))));
      if (const auto axis = std::find(axes.begin(), axes.end(), name); axis != axes.end())
        columns.of_axis[axis - axes.begin()].push_back(i);
    }
    if (!columns.of_axis[0].empty() && !columns.of_axis[1].empty()) return columns;
  }
  return std::nullopt;
}

/// The row's coordinates, as a line of a file with no header would have them.
Result<std::string> plain_row(std::string_view row, const PointColumns& columns, const Axes& axes,
                              const std::string& place) {
  const std::vector<std::string_view> cells = cells_of(row, columns.separator);
  if (cells.size() > columns.count) {
    return Error{ErrorCode::bad_file, place + ": the header has " + counted(columns.count, "column") +
                                          ", but found more in " + detail::in_quotes(row)};
  }
  const auto refuse = [&](const std::string& why) { return Error{ErrorCode::bad_file, place + ": " + why}; };
  if (const std::string label = cells.empty() ? "" : detail::lower_case(cells[0]);
      label == "total" || label == "sum" || label == "grand total")
    return refuse("this looks like a spreadsheet's total, not a point: remove the row");
  std::string plain;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::vector<std::size_t>& at = columns.of_axis[axis];
    const std::string name(axes[axis]);
    if (at.size() > 1) return refuse("the header has more than one column named " + name);
    const std::string_view cell = at.empty() || at[0] >= cells.size() ? "" : cells[at[0]];
    if (name == "z" && cell.empty()) break;
    std::string number(cell);
    // Spreadsheets put semicolons between columns where the comma is the decimal mark.
    if (columns.separator == ';') std::replace(number.begin(), number.end(), ',', '.');
    if (number.find_first_of(",;") != std::string::npos || !parse_point(number + ",0")) {
      return refuse("expected a number such as -1.5 for " + name + " but found " + detail::in_quotes(cell));
    }
    plain.append(axis == 0 ? "" : ",").append(number);
  }
  return plain;
}

/// How many rows stand before the first point: a title and a header, or none if there is no header.
std::size_t find_header(std::string_view rest, const Axes& axes, std::optional<PointColumns>& columns) {
  std::size_t rows = 0;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view row = take_row(rest, false);
    if (holds_no_point(detail::trimmed(row))) continue;
    if (is_place(row) || parse_pair(row)) break;
    // A title may speak of "x and y", so of rows before the first that has a digit, the last header counts.
    if (std::optional<PointColumns> found = header_in(row, axes)) {
      columns = std::move(found);
      rows = number;
      if (columns->separator != ' ') break;
    } else if (columns && row.find_first_of("0123456789") != std::string_view::npos) {
      break;
    }
  }
  return rows;
}

/// `read` takes a line and its place, and gives a Result of an Item.
template <class Item, class Read>
Result<std::vector<Item>> read_lines(const std::string& file, const Axes& axes, Read read) {
  const Result<std::string> bytes =
      file == "-" ? detail::read_standard_input()
                  : detail::read_whole_file(path_from_utf8(file), detail::Pipes::allowed);
  if (!bytes) return in_place(file, bytes.error());
  std::string_view rest = detail::without_byte_order_mark(bytes.value());
  if (rest.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::bad_file, file + ": it is not plain text: save it as UTF-8"};
  }
  std::vector<Item> items;
  std::optional<PointColumns> columns;
  const std::size_t heading = find_header(rest, axes, columns);
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view row = take_row(rest, columns && number > heading);
    if (number <= heading || holds_no_point(detail::trimmed(row))) continue;
    const std::string place = file + ": line " + std::to_string(number);
    number += std::count(row.begin(), row.end(), '\n');

    const Result<std::string> line =
        columns ? plain_row(row, *columns, axes, place) : std::string(detail::trimmed(row));
    if (!line && header_in(row, axes)) continue;  // Files that were joined repeat it.
    // A bare pair may have another separator than the header, as when a header was added by hand.
    if (!line && !(columns->count <= 3 && columns->of_axis[0] == std::vector<std::size_t>{0} &&
                   columns->of_axis[1] == std::vector<std::size_t>{1} && parse_point(row)))
      return line.error();
    const Result<Item> item = read(line ? line.value() : row, place);
    if (!item) return item.error();
    items.push_back(item.value());
  }
  return items;
}

}  // namespace

Result<std::vector<glm::vec2>> read_points(const std::string& file) {
  return read_lines<glm::vec2>(
      file, {"x", "y"}, [](std::string_view line, const std::string& place) -> Result<glm::vec2> {
        if (const std::optional<glm::dvec2> parsed = parse_point(line)) return checked_point(*parsed, place);
        return Error{ErrorCode::bad_file,
                     place + ": expected X,Y such as 1.5,-2 but found " + detail::in_quotes(line)};
      });
}

Result<std::vector<Segment>> read_pairs(const std::string& file) {
  return read_lines<Segment>(
      file, {"x1", "y1", "x2", "y2"}, [](std::string_view line, const std::string& place) -> Result<Segment> {
        const auto parsed = parse_pair(line);
        if (!parsed)
          return Error{ErrorCode::bad_file, place + ": expected X1,Y1,X2,Y2 such as 1.5,-2,8,3 but found " +
                                                detail::in_quotes(line)};
        const Result<glm::vec2> from = checked_point((*parsed)[0], place);
        const Result<glm::vec2> to = checked_point((*parsed)[1], place);
        if (!from || !to) return from ? to.error() : from.error();
        return Segment{from.value(), to.value()};
      });
}

Result<std::vector<Place>> read_places(const std::string& file) {
  return read_lines<Place>(file, {"x", "y", "z"}, read_place);
}

}  // namespace sightline::app
