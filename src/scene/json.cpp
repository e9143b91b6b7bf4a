#include "scene/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

using Json = nlohmann::json;

/// Builds the tree from the parser's events, to bound its depth and to keep the place of every fault.
class TreeBuilder {
 public:
  TreeBuilder(std::string name, std::string_view text, Json& root, std::vector<std::string>& repeated_keys)
      : name_(std::move(name)), text_(text), slot_(&root), repeated_keys_(repeated_keys) {}

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(std::int64_t value) { return put(value); }
  bool number_unsigned(std::uint64_t value) { return put(value); }
  bool number_float(double value, const std::string& /*text*/) { return put(value); }
  bool string(std::string& value) { return put(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_.pop_back();
    return true;
  }
  bool key(std::string& name) {
    const auto [member, added] = open_.back()->get_ref<Json::object_t&>().try_emplace(name);
    if (!added) repeated_keys_.push_back(name);
    slot_ = &member->second;
    return true;
  }

  bool parse_error(std::size_t read, const std::string& /*token*/, const Json::exception& error) {
    const std::size_t offset = std::min(read == 0 ? 0 : read - 1, text_.size());
    fail(name_ + ": " + line_and_column(text_, offset) + ": broken JSON: " + cause(offset, error.what()));
  }

 private:
  std::string cause(std::size_t offset, std::string_view message) const {
    if (trimmed(text_).empty()) return "the file is empty";
    if (offset == text_.size()) return "the file ends too soon";
    if (text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff"))
      return "it is UTF-16: save it as UTF-8";
    for (const char* word : {"NaN", "Infinity"}) {
      if (text_.substr(offset).starts_with(word)) return word + std::string(" is not allowed as a number");
    }
    // The parser's own words, less its code, its place and its echo of the input.
    message = message.substr(0, message.find("; last read"));
    const std::size_t dash = message.find(" - ");
    return std::string(
        message.substr(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3, 200));
  }

  bool put(Json value) {
    if (!open_.empty() && open_.back()->is_array())
      slot_ = &open_.back()->get_ref<Json::array_t&>().emplace_back();
    *slot_ = std::move(value);
    return true;
  }

  bool open(Json container) {
    if (open_.size() == max_nesting) fail(name_ + ": " + too_deep(), ErrorCode::too_large);
    put(std::move(container));
    open_.push_back(slot_);
    return true;
  }

  std::string name_;
  std::string_view text_;
  Json* slot_;
  std::vector<Json*> open_;
  std::vector<std::string>& repeated_keys_;
};

/// A copy of the text with a space for each comma that stands between a value and a closing bracket, so that
/// places stay as they were. It is empty if there is no such comma. The parser has no option for them.
std::string without_trailing_commas(std::string_view text) {
  std::string mended;
  char last = ',';  // The last character that was neither white space nor in a comment.
  std::size_t comma = std::string_view::npos;  // Where that is, if it is a comma after a value.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') continue;
    if (letter == '/') {
      const bool block = text.substr(i).starts_with("/*");
      i = block ? text.find("*/", i + 2) : text.find_first_of("\r\n", i);
      if (i == std::string_view::npos) break;
      if (block) ++i;
      continue;
    }
    if (letter == '"') {
      for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
    } else if ((letter == ']' || letter == '}') && comma != std::string_view::npos) {
      if (mended.empty()) mended = text;
      mended[comma] = ' ';
    }
    comma = letter == ',' && last != ',' && last != '[' && last != '{' ? i : std::string_view::npos;
    last = letter;
  }
  return mended;
}

/// Finds `target` under `node`, and builds its path on the way out. In a tree from XML, the path starts
/// at the line of the nearest element.
bool find_path(const Json& node, const Json* target, std::string& path, std::size_t& line) {
  bool found = &node == target;
  if (!found && node.is_structured()) {
    std::size_t index = 0;
    for (auto child = node.begin(); child != node.end() && !found; ++child, ++index) {
      found = find_path(*child, target, path, line);
      if (found && line == 0)
        path.insert(0, node.is_array() ? '[' + std::to_string(index) + ']' : '.' + child.key());
    }
  }
  if (found && line == 0 && node.is_object()) {
    const auto mark = node.find(JsonDocument::xml_line);
    if (mark != node.end() && mark->is_number_unsigned()) line = mark->get<std::size_t>();
  }
  return found;
}

/// Empties the tree from its leaves up. Its own destructor would first copy every array to a stack.
void take_apart(Json& node) {
  if (auto* items = node.get_ptr<Json::array_t*>()) {
    for (Json& item : *items) take_apart(item);
    items->clear();
  } else if (auto* members = node.get_ptr<Json::object_t*>()) {
    for (auto& member : *members) take_apart(member.second);
  }
}

std::string description(const Json& value) {
  if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
  if (value.is_array()) return "an array of " + counted(value.size(), "item");
  return value.is_object() ? "an object" : value.dump();
}

}  // namespace

JsonField::operator bool() const { return value_ != nullptr && missing_.empty() && !value_->is_null(); }
bool JsonField::is_number() const { return *this && value_->is_number(); }
bool JsonField::is_text() const { return *this && value_->is_string(); }
bool JsonField::is_flag() const { return *this && value_->is_boolean(); }
bool JsonField::is_array() const { return *this && value_->is_array(); }
bool JsonField::is_object() const { return *this && value_->is_object(); }

JsonField JsonField::operator[](std::string_view key) const {
  if (!*this) return *this;
  if (!is_object()) expected("an object");
  const auto member = value_->find(key);
  if (member != value_->end()) return {document_, &*member};
  JsonField absent = *this;
  absent.missing_ = key;
  return absent;
}

bool JsonField::has(std::string_view key) const { return is_object() && value_->contains(key); }

std::vector<std::string_view> JsonField::keys() const {
  if (!is_object()) expected("an object");
  std::vector<std::string_view> names;
  for (const auto& member : value_->get_ref<const Json::object_t&>()) names.emplace_back(member.first);
  return names;
}

std::size_t JsonField::size() const {
  if (!*this) return 0;
  if (!is_array()) expected("an array");
  return value_->size();
}

JsonField JsonField::at(std::size_t index) const {
  if (index >= size()) expected("an array of at least " + counted(index + 1, "item"));
  return {document_, &value_->get_ref<const Json::array_t&>()[index]};
}

std::vector<JsonField> JsonField::items() const {
  std::vector<JsonField> all(size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = at(i);
  return all;
}

double JsonField::number() const {
  if (is_number()) return value_->get<double>();
  if (is_text() && document_->quoted_values_) {
    if (const std::optional<double> parsed = parse_number(text())) return *parsed;
  }
  expected("a number");
}

float JsonField::real() const {
  const double value = number();
  if (std::abs(value) > std::numeric_limits<float>::max()) refuse(number_text(value) + " is out of range");
  return static_cast<float>(value);
}

std::int64_t JsonField::whole(std::int64_t least, std::int64_t most) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    expected("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<std::int64_t>(value);
}

bool JsonField::flag() const {
  if (is_flag()) return value_->get<bool>();
  if (is_text() && document_->quoted_values_) {
    if (text() == "1" || text() == "true") return true;
    if (text() == "0" || text() == "false") return false;
  }
  expected("true or false");
}

std::string_view JsonField::text() const {
  if (!is_text()) expected("a string");
  return value_->get_ref<const std::string&>();
}

glm::vec4 JsonField::color(AlphaPlace alpha) const {
  const std::optional<glm::vec4> parsed = is_text() ? parse_color(text(), alpha) : std::nullopt;
  if (!parsed) expected("a colour such as \"#ffcc88\"");
  return *parsed;
}

glm::dvec2 JsonField::pair() const {
  if (!is_array() || size() != 2) expected("[x, y]");
  return {at(0).number(), at(1).number()};
}

glm::dvec2 JsonField::pair(std::string_view x, std::string_view y) const {
  return {(*this)[x].number(0), (*this)[y].number(0)};
}

std::string JsonField::json() const { return value_->dump(-1, ' ', false, Json::error_handler_t::replace); }

JsonField JsonField::root() const { return document_->root(); }

const std::filesystem::path& JsonField::file() const { return document_->file_; }

std::string JsonField::place() const {
  std::string path;
  std::size_t line = 0;
  find_path(*document_->tree_, value_, path, line);
  if (!missing_.empty()) path.append(".").append(missing_);
  std::string where = path_text(file());
  if (line != 0) where += ": line " + std::to_string(line);
  if (!path.empty()) where += ": " + path.substr(path.starts_with('.') ? 1 : 0);
  return where;
}

void JsonField::refuse(const std::string& cause, ErrorCode code) const { fail(place() + ": " + cause, code); }

void JsonField::expected(const std::string& what) const {
  refuse(missing_.empty() ? "expected " + what + ", found " + description(*value_)
                          : "missing: expected " + what);
}

JsonDocument::JsonDocument(std::filesystem::path file, std::string_view text)
    : file_(std::move(file)), tree_(std::make_unique<Json>()) {
  text = without_byte_order_mark(text);
  const std::string mended = without_trailing_commas(text);
  if (!mended.empty()) text = mended;
  TreeBuilder builder(path_text(file_), text, *tree_, repeated_keys_);
  Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
}

JsonDocument::JsonDocument(std::filesystem::path file, std::unique_ptr<Json> tree)
    : file_(std::move(file)), tree_(std::move(tree)), quoted_values_(true) {}

// NOLINTNEXTLINE(bugprone-exception-escape): it sees throws in json's destructor that cannot be reached.
JsonDocument::~JsonDocument() { take_apart(*tree_); }

std::string line_and_column(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;  // 0 if there is none.
  return "line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) + ", column " +
         std::to_string(before.size() - line_start + 1);
}

}  // namespace sightline::detail
