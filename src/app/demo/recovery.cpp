#include "app/demo/recovery.hpp"

#include <random>

#include "app/common/text.hpp"

namespace sightline::app {

std::optional<std::filesystem::path> Recovery::left_behind() const {
  const Result<std::vector<std::string>> names = detail::list_files(folder_);
  std::optional<std::filesystem::path> newest;
  std::error_code gone;
  for (const std::string& name : names ? names.value() : std::vector<std::string>()) {
    const std::filesystem::path file = folder_ / path_from_utf8(name);
    if (!holds(file) || file == file_ || file.extension() != ".json") continue;
    if (!newest || last_write_time(file, gone) > last_write_time(*newest, gone)) newest = file;
  }
  return newest;
}

bool Recovery::holds(const std::filesystem::path& file) const {
  std::error_code missing;
  return !folder_.empty() && equivalent(detail::full_path(file).parent_path(), folder_, missing);
}

Result<void> Recovery::follow(const Document& document) {
  if (!document.unsaved()) drop();
  if (folder_.empty() || !document.unsaved() || document.is_mid_step()) return {};
  // Another window cannot tell that this run is alive, and may have taken its copy.
  std::error_code missing;
  if (std::exchange(serial_, document.serial()) == document.serial() && !file_.empty() &&
      (has_failed_ || exists(file_, missing)))
    return {};
  // Several windows may be open at once, so each has a number of its own.
  if (file_.empty()) file_ = folder_ / ("unsaved-" + std::to_string(std::random_device()()) + ".json");
  Result<void> saved = save_scene(document.scene(), file_);
  has_failed_ = !saved;
  if (saved && !taken_.empty()) remove(std::exchange(taken_, {}), missing);
  return saved;
}

void Recovery::drop() {
  std::error_code missing;
  for (std::filesystem::path* file : {&file_, &taken_}) {
    if (!file->empty()) remove(std::exchange(*file, {}), missing);
  }
}

}  // namespace sightline::app
