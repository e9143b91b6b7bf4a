// Small conversions between text and values. None depends on the locale.
#pragma once

#include <cstddef>
#include <glm/vec4.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sightline::detail {

/// Lowers ASCII letters only.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

/// Quoted and escaped. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
/// The text with all that a terminal would obey spelt out, as in `\u001b`. Bytes that are not UTF-8 become
/// U+FFFD.
std::string printable(std::string_view text);
/// A user's text for a message: quoted, escaped, and cut short if it is long.
std::string in_quotes(std::string_view text);
/// "a, b, c", cut short if there are very many.
std::string listed(std::span<const std::string> items);
/// "1 tile", "2 tiles".
std::string counted(std::size_t count, std::string_view noun);

/// A finite decimal number, with nothing else but spaces around it.
std::optional<double> parse_number(std::string_view text);
/// The shortest text that reads back as the same number.
std::string number_text(double number);
std::string number_text(float number);
/// To so many significant decimal digits.
double rounded_to_digits(double number, int digits);

enum class AlphaPlace : unsigned char { first, last };

/// Six or eight hex digits, after a # or not, as red, green, blue and opacity.
std::optional<glm::vec4> parse_color(std::string_view text, AlphaPlace alpha);

std::string encode_base64(std::string_view bytes);
/// Skips white space. Gives nothing for any other character that does not belong.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace sightline::detail
