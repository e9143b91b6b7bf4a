#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <locale>
#include <nlohmann/json.hpp>
#include <sstream>

namespace sightline::detail {
namespace {

constexpr std::string_view white_space = " \t\r\n";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

template <class Number>
std::string shortest_text(Number number) {
  std::array<char, 40> buffer{};
  const bool plain = std::abs(number) < 1e9 && std::abs(number) >= 1e-4;
  char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                            plain ? std::chars_format::fixed : std::chars_format::general)
                  .ptr;
  return {buffer.data(), end};
}

}  // namespace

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

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 100;
  return json_string(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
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
