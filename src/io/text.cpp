#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <locale>
#include <nlohmann/json.hpp>
#include <sstream>

namespace sightline::detail {
namespace {

constexpr std::string_view white_space = " \t\r\n";
constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// As `%g` writes it, but with a point whatever the game's locale. macOS before 13.3 has no `to_chars` for
/// it.
std::string with_digits(double number, int digits, double& read_back) {
  std::array<char, 64> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, number);
  read_back = std::strtod(buffer.data(), nullptr);
  const std::string_view text = buffer.data();
  const std::size_t point = text.find_first_not_of("+-0123456789aefin");
  if (point == std::string_view::npos) return std::string(text);
  std::string pointed(text.substr(0, point));
  pointed.push_back('.');
  return pointed.append(text.substr(text.find_first_of("0123456789", point)));
}

template <class Number>
std::string shortest_text(Number number) {
  // With fewer digits than its whole part has, a number would get an exponent.
  const double size = std::abs(number);
  const int whole_digits = size >= 1e6 && size < 1e9 ? static_cast<int>(std::log10(size)) + 1 : 0;
  for (int digits = std::max(std::numeric_limits<Number>::digits10, whole_digits);; ++digits) {
    double read = 0;
    std::string text = with_digits(number, digits, read);
    const bool is_same =
        std::abs(read) <= std::numeric_limits<Number>::max() && static_cast<Number>(read) == number;
    if (is_same || digits >= std::numeric_limits<Number>::max_digits10) return text;
  }
}

}  // namespace

double rounded_to_digits(double number, int digits) {
  double rounded = 0;
  with_digits(number, digits, rounded);
  return rounded;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string printable(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(text);
  const auto valid = nlohmann::json::parse(json_string(text)).get<std::string>();
  std::string shown;
  for (std::size_t i = 0; i < valid.size(); ++i) {
    // The controls from U+0080 to U+009F are 0xc2 and then their own number.
    const bool wide = valid[i] == '\xc2' && static_cast<std::uint8_t>(valid[i + 1]) < 0xa0;
    if (wide) ++i;
    const auto byte = static_cast<std::uint8_t>(valid[i]);
    if (wide || byte < ' ' || byte == 0x7f) {
      shown.append("\\u00").append(1, hex_digits[byte / 16]).append(1, hex_digits[byte % 16]);
    } else {
      shown += valid[i];
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 100;
  return printable(json_string(text.substr(0, longest))) + (text.size() > longest ? "..." : "");
}

std::string listed(std::span<const std::string> items) {
  const std::size_t shown = std::min<std::size_t>(items.size(), 100);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) text += (i == 0 ? "" : ", ") + items[i];
  if (shown < items.size()) text += " and " + std::to_string(items.size() - shown) + " more";
  return items.empty() ? "none" : text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  // libc++ has no from_chars for doubles, and strtod follows the game's locale. A stream can be told not to.
  // Some streams also take hexadecimal and "inf", which are kept from it.
  if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  if (!(stream >> number) || !stream.eof()) return std::nullopt;
  return number;
}

std::string number_text(double number) { return shortest_text(number); }
std::string number_text(float number) { return shortest_text(number); }

std::optional<glm::vec4> parse_color(std::string_view text, AlphaPlace alpha) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, bits, 16).ptr != end) return std::nullopt;
  if (text.size() == 6) {
    bits = bits << 8 | 0xff;
  } else if (alpha == AlphaPlace::first) {
    bits = bits << 8 | bits >> 24;
  }
  glm::vec4 color{};
  for (int i = 0; i < 4; ++i) color[i] = static_cast<float>(bits >> (24 - 8 * i) & 0xff) / 255;
  return color;
}

std::string encode_base64(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? base64_digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  static constexpr std::uint8_t skipped = 64;
  static constexpr std::uint8_t foreign = 65;
  static constexpr std::array<std::uint8_t, 256> values = [] {
    std::array<std::uint8_t, 256> table{};
    table.fill(foreign);
    for (char space : white_space) table[static_cast<std::uint8_t>(space)] = skipped;
    for (std::uint8_t i = 0; i < 64; ++i) table[static_cast<std::uint8_t>(base64_digits[i])] = i;
    return table;
  }();

  text = trimmed(text);
  while (text.ends_with('=')) text = trimmed(text.substr(0, text.size() - 1));
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int held = 0;
  for (char digit : text) {
    const std::uint8_t value = values[static_cast<std::uint8_t>(digit)];
    if (value == foreign) return std::nullopt;
    if (value == skipped) continue;
    bits = bits << 6 | value;
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes += static_cast<char>(bits >> held & 0xff);
    }
  }
  return bytes;
}

}  // namespace sightline::detail
