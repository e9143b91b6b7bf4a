#include "scene/loader.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/image_size.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

constexpr std::size_t max_warnings = 100;

std::filesystem::path path_beside(const std::filesystem::path& file, const JsonField& reference) {
  std::string text(reference.text());
  const bool odd = std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; });
  if (text.empty() || text.size() > 4096 || odd) reference.expected("the name of a file");
  std::replace(text.begin(), text.end(), '\\', '/');
  return (file.parent_path() / path_from_utf8(text)).lexically_normal();
}

}  // namespace

Result<std::string> Loader::read(const std::filesystem::path& path) {
  const bool first = recorded_.empty();
  const std::filesystem::path full = full_path(path);
  if (recorded_.insert(full).second) result_.files.push_back(full);
  if (!options_.read_file) return read_whole_file(path, first ? Pipes::allowed : Pipes::refused);
  Result<std::string> bytes = options_.read_file(full);
  if (bytes && bytes.value().size() > max_file_bytes) return file_too_large();
  return bytes;
}

std::string Loader::read_referred(const JsonField& reference, std::string_view what) {
  return read_referred(referred_path(reference), reference, what);
}

std::string Loader::read_referred(const std::filesystem::path& path, const JsonField& reference,
                                  std::string_view what) {
  return bytes_or_refuse(read(path), path, reference, what);
}

std::filesystem::path Loader::locate(const JsonField& reference) const {
  std::filesystem::path named = full_path(referred_path(reference));
  std::error_code error;
  if (options_.read_file || std::filesystem::exists(named, error)) return named;
  std::filesystem::path real = path_beside(real_path(reference.file()), reference);
  return std::filesystem::exists(real, error) ? real : named;
}

Result<std::string> Loader::read_or_stand_in(std::filesystem::path& path) {
  Result<std::string> bytes = read(path);
  const std::filesystem::path beside = file_.parent_path() / path.filename();
  if (bytes || bytes.error().code == ErrorCode::too_large || full_path(beside) == full_path(path))
    return bytes;
  Result<std::string> stand_in = read(beside);
  if (!stand_in) return bytes;
  note("cannot read " + path_text(path) + ", so took " + path_text(beside) + ", which lies beside the level");
  path = beside;
  return stand_in;
}

std::optional<glm::ivec2> Loader::probe(const Image& image) {
  return measure(image, image.file.empty() ? std::string() : read(image.file));
}

std::optional<glm::ivec2> Loader::probe_or_stand_in(Image& image) {
  return measure(image, image.file.empty() ? std::string() : read_or_stand_in(image.file));
}

std::optional<glm::ivec2> Loader::measure(const Image& image, const Result<std::string>& file_bytes) {
  const Result<glm::ivec2> size =
      file_bytes ? image_size(image.file.empty() ? image.bytes : file_bytes.value()) : file_bytes.error();
  if (size) return size.value();
  const std::string cause =
      (image.file.empty() ? "the embedded picture" : "the picture " + path_text(image.file)) + ": " +
      size.error().message;
  if (size.error().code == ErrorCode::too_large) refuse(cause, ErrorCode::too_large);
  warn_of_file("missing art: " + cause);
  return std::nullopt;
}

void Loader::note(const std::string& line) { result_.notes.push_back(printable(line)); }

void Loader::warn(std::string message) {
  std::vector<std::string>& warnings = result_.warnings;
  message = printable(message);
  if (!may_warn() || std::find(warnings.begin(), warnings.end(), message) != warnings.end()) return;
  warnings.push_back(std::move(message));
  if (!may_warn()) warnings.push_back(printable(path_text(file_)) + ": any further warnings are left out");
}

void Loader::warn_of_file(const std::string& cause) { warn(path_text(file_) + ": " + cause); }

bool Loader::may_warn() const { return result_.warnings.size() < max_warnings; }

void Loader::refuse(const std::string& cause, ErrorCode code) const {
  fail(path_text(file_) + ": " + cause, code);
}

std::filesystem::path referred_path(const JsonField& reference) {
  return path_beside(reference.file(), reference);
}

std::string bytes_or_refuse(Result<std::string> bytes, const std::filesystem::path& path,
                            const JsonField& reference, std::string_view what) {
  if (!bytes) {
    reference.refuse(
        "cannot read the " + std::string(what) + " " + path_text(path) + ": " + bytes.error().message,
        bytes.error().code);
  }
  return std::move(bytes).value();
}

std::string embedded_bytes(const JsonField& field) {
  std::string_view text = field.text();
  if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
  std::optional<std::string> bytes = decode_base64(text);
  if (!bytes) field.refuse("it is not base64");
  return std::move(*bytes);
}

}  // namespace sightline::detail
