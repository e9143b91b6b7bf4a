#include "io/files.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace sightline::detail {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

#ifdef _WIN32
OpenFile open_file(const fs::path& path, const fs::path& mode) {
  return OpenFile(_wfopen(path.c_str(), mode.c_str()));
}
/// Fails with EEXIST if there is such a file. Windows' older C runtime has no "x" mode.
OpenFile create_file(const fs::path& path) {
  const int descriptor =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return nullptr;
  OpenFile file(_fdopen(descriptor, "wb"));
  if (!file) _close(descriptor);
  return file;
}
bool reach_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
/// Windows does not remove a file that a program has open.
void remove_unless_held(const fs::path& path) { _wremove(path.c_str()); }
#else
OpenFile open_file(const fs::path& path, const char* mode) {
  return OpenFile(std::fopen(path.c_str(), mode));
}
/// The file is locked until it is closed, or its program dies.
OpenFile create_file(const fs::path& path) {
  OpenFile file = open_file(path, "wbx");
  if (file) flock(fileno(file.get()), LOCK_EX);
  return file;
}
void remove_unless_held(const fs::path& path) {
  const OpenFile file = open_file(path, "rb");
  if (file && flock(fileno(file.get()), LOCK_SH | LOCK_NB) == 0) unlink(path.c_str());
}
bool reach_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

bool write_all(std::FILE* file, std::string_view bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
         std::fflush(file) == 0;
}

Result<std::string> read_rest(std::FILE* file, std::size_t expected_size) {
  std::string bytes;
  bytes.reserve(expected_size);
  std::string block(1 << 16, '\0');
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    if (bytes.size() + count > max_file_bytes) return file_too_large();
    bytes.append(block, 0, count);
  }
  if (std::ferror(file) != 0) return Error{ErrorCode::bad_file, last_error().message()};
  return bytes;
}

constexpr std::string_view scratch_prefix = ".sightline-";
constexpr std::string_view scratch_suffix = ".tmp";

bool is_scratch_name(std::string_view name) {
  if (!name.starts_with(scratch_prefix)) return false;
  name.remove_prefix(scratch_prefix.size());
  const std::size_t digits = name.find_first_not_of("0123456789");
  return digits != 0 && digits != std::string_view::npos && name.substr(digits) == scratch_suffix;
}

/// A writer holds its scratch file while it writes, so one that nobody holds was left by a killed program.
void remove_dead_scratch_files(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code unreadable;
    if (is_scratch_name(path_text(entry->path().filename())) &&
        fs::is_regular_file(entry->symlink_status(unreadable)))
      remove_unless_held(entry->path());
  }
}

std::error_code write_and_rename(const fs::path& scratch, const fs::path& target, const fs::file_status& old,
                                 std::string_view bytes) {
  OpenFile file = create_file(scratch);
  if (!file) return last_error();
  std::error_code error;
  std::error_code ignored;
  if (fs::exists(old)) fs::permissions(scratch, old.permissions(), ignored);
  if (!write_all(file.get(), bytes) || !reach_disk(file.get())) error = last_error();
  file.reset();
  if (!error) fs::rename(scratch, target, error);
  if (error) fs::remove(scratch, ignored);
  return error;
}

/// Writes a new file beside `target`, then renames it.
std::error_code replace_file(const fs::path& target, const fs::file_status& old, std::string_view bytes) {
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  remove_dead_scratch_files(folder);
  std::error_code error;
  for (int attempt = 0; attempt < 100; ++attempt) {
    std::string name(scratch_prefix);
    name.append(std::to_string(std::random_device()())).append(scratch_suffix);
    error = write_and_rename(folder / name, target, old, bytes);
    // The name may be taken. Or another writer may have removed the file in an instant when it was not held.
    if (error != std::errc::file_exists && error != std::errc::no_such_file_or_directory) break;
  }
  return error;
}

std::error_code write_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (!fs::exists(old)) return replace_file(path, old, bytes);
  if (!fs::is_regular_file(old)) {  // A pipe or a device must not be renamed over.
    const OpenFile file = open_file(path, "wb");
    return file && write_all(file.get(), bytes) ? std::error_code{} : last_error();
  }
  if (!open_file(path, "ab")) return last_error();  // Renaming would get past a read-only file.
  const fs::path target = fs::canonical(path, error);
  return error ? error : replace_file(target, old, bytes);
}

}  // namespace

fs::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string path_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

fs::path full_path(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  return (error ? path : absolute).lexically_normal();
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? full_path(path) : real;
}

Error file_too_large() { return {ErrorCode::too_large, "it is larger than the limit of 512 MiB"}; }

Result<std::string> read_whole_file(const fs::path& path, Pipes pipes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return Error{ErrorCode::bad_file, error.message()};
  if (fs::is_directory(status)) return Error{ErrorCode::bad_file, "it is a folder"};
  std::uintmax_t size = 0;
  if (fs::is_regular_file(status)) {
    size = fs::file_size(path, error);
    if (error) return Error{ErrorCode::bad_file, error.message()};
    if (size > max_file_bytes) return file_too_large();
  } else if (pipes == Pipes::refused) {
    return Error{ErrorCode::bad_file, "it is not an ordinary file"};
  }

  const OpenFile file = open_file(path, "rb");
  if (!file) return Error{ErrorCode::bad_file, last_error().message()};
  return read_rest(file.get(), size);
}

Result<std::string> read_standard_input() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  return read_rest(stdin, 0);
}

Result<std::vector<std::string>> list_files(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code unreadable;
    if (entry->is_regular_file(unreadable)) names.push_back(path_text(entry->path().filename()));
  }
  if (error) return Error{ErrorCode::bad_file, error.message()};
  return names;
}

Result<void> write_atomically(const fs::path& path, std::string_view bytes) {
  const std::error_code error = write_file(path, bytes);
  if (error) return Error{ErrorCode::bad_file, path_text(path) + ": cannot write: " + error.message()};
  return {};
}

}  // namespace sightline::detail
