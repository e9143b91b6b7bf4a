#include "app/document/loose_files.hpp"

#include <algorithm>

#include "app/common/text.hpp"

namespace sightline::app {
namespace {

/// How many of their last parts are the same.
std::ptrdiff_t shared_parts(const std::string& first, const std::string& second) {
  const auto end = std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first;
  return std::count(first.rbegin(), end, '/');
}

}  // namespace

Result<std::string> LooseFiles::read(const std::filesystem::path& wanted) {
  const std::string text = detail::lower_case(path_text(wanted));
  const std::string folder = path_text(folder_) + "/";
  const std::string* best = nullptr;
  std::ptrdiff_t most = 0;
  for (const std::string& name : names_) {
    const std::ptrdiff_t shared = shared_parts(text, detail::lower_case(folder + name));
    if (shared > most) best = &name;
    most = std::max(most, shared);
  }
  if (best == nullptr) {
    missing_.insert(path_text(wanted.filename()));
    return Error{ErrorCode::bad_file, "it is not among the files"};
  }
  used_.insert(*best);
  return detail::read_whole_file(folder_ / path_from_utf8(*best));
}

std::vector<std::string> LooseFiles::file_names() const {
  std::set<std::string> names;
  for (const std::string& name : names_) names.insert(path_text(path_from_utf8(name).filename()));
  return {names.begin(), names.end()};
}

}  // namespace sightline::app
