// A parsed file, and typed access to it that names the file and the place in every complaint.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <limits>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/text.hpp"
#include "sightline/result.hpp"

namespace sightline::detail {

class JsonDocument;

/// A value in a JsonDocument, which must outlive it, or the absence of one. Asking for a value of the wrong
/// type, or for an absent one with no fallback, throws a Failure. Null counts as absent.
class JsonField {
 public:
  JsonField() = default;
  JsonField(const JsonDocument* document, const nlohmann::json* value) : document_(document), value_(value) {}

  explicit operator bool() const;
  bool is_number() const;
  bool is_text() const;
  bool is_flag() const;
  bool is_array() const;
  bool is_object() const;

  /// Members of an absent object are absent. `key` must outlive the result.
  JsonField operator[](std::string_view key) const;
  /// Whether the member is there at all, even as null.
  bool has(std::string_view key) const;
  std::vector<std::string_view> keys() const;

  /// An absent array has no items.
  std::size_t size() const;
  JsonField at(std::size_t index) const;
  std::vector<JsonField> items() const;

  double number() const;
  double number(double fallback) const { return *this ? number() : fallback; }
  /// A number that fits a float.
  float real() const;
  std::int64_t whole(std::int64_t least, std::int64_t most) const;
  int integer(int least = std::numeric_limits<int>::min(), int most = std::numeric_limits<int>::max()) const {
    return static_cast<int>(whole(least, most));
  }
  std::uint32_t bits() const { return static_cast<std::uint32_t>(whole(0, 0xffffffff)); }
  bool flag() const;
  bool flag(bool fallback) const { return *this ? flag() : fallback; }
  std::string_view text() const;
  std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
  glm::vec4 color(AlphaPlace alpha) const;
  /// From `[x, y]`.
  glm::dvec2 pair() const;
  /// From two members, each 0 if absent.
  glm::dvec2 pair(std::string_view x, std::string_view y) const;

  /// The value as JSON on one line. It must be there, if only as null.
  std::string json() const;

  JsonField root() const;
  /// The file that holds it.
  const std::filesystem::path& file() const;
  /// "file: place". It searches the document, so it is for messages only.
  std::string place() const;
  [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::bad_file) const;
  /// Refuses with "expected ..., found ...".
  [[noreturn]] void expected(const std::string& what) const;

 private:
  const JsonDocument* document_ = nullptr;
  const nlohmann::json* value_ = nullptr;  ///< If `missing_` is set, the object that lacks it.
  std::string_view missing_;
};

class JsonDocument {
 public:
  /// Parses JSON, with any comments and trailing commas, or throws a Failure that gives the line and the
  /// column.
  JsonDocument(std::filesystem::path file, std::string_view text);
  /// Takes a tree made from XML, in which numbers and flags are text and objects hold their `xml_line`.
  JsonDocument(std::filesystem::path file, std::unique_ptr<nlohmann::json> tree);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;
  ~JsonDocument();  // NOLINT(bugprone-exception-escape): see its definition.

  static constexpr const char* xml_line = "#line";

  /// From now on a string such as "12" or "true" serves as a number or a flag, as in XML.
  void allow_quoted_values() { quoted_values_ = true; }

  JsonField root() const { return {this, tree_.get()}; }
  /// Keys that some object has twice. The last value counts.
  const std::vector<std::string>& repeated_keys() const { return repeated_keys_; }

 private:
  friend JsonField;
  std::filesystem::path file_;
  std::unique_ptr<nlohmann::json> tree_;
  std::vector<std::string> repeated_keys_;
  bool quoted_values_ = false;
};

/// "line 3, column 7" for an offset into `text`.
std::string line_and_column(std::string_view text, std::size_t offset);

}  // namespace sightline::detail
