// All dealings with the disk, for scene files and for the command line.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sightline/result.hpp"

namespace sightline::detail {

std::filesystem::path path_from_utf8(std::string_view text);
/// UTF-8, with forward slashes.
std::string path_text(const std::filesystem::path& path);
/// Absolute, with no `.` or `..`. Links are not followed, as in the level editors.
std::filesystem::path full_path(const std::filesystem::path& path);
/// Absolute, with links followed as far as the path exists.
std::filesystem::path real_path(const std::filesystem::path& path);

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 29;
Error file_too_large();

/// A pipe or a device may never end, so only a user may name one: a level may not.
enum class Pipes : unsigned char { refused, allowed };

/// An error's message gives only the cause.
Result<std::string> read_whole_file(const std::filesystem::path& path, Pipes pipes = Pipes::refused);
/// Likewise.
Result<std::string> read_standard_input();

/// The names of the files in a folder, in no order. An error's message gives only the cause.
Result<std::vector<std::string>> list_files(const std::filesystem::path& folder);

/// Replaces the file whole or not at all, keeping its permissions and any link to it. An error's message
/// names the file. It also removes the scratch files that killed writers have left in that folder.
Result<void> write_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace sightline::detail
