// A copy of unsaved work, which outlasts a crash or Ctrl+C.
#pragma once

#include <filesystem>
#include <optional>

#include "app/document/document.hpp"

namespace sightline::app {

class Recovery {
 public:
  /// With no folder, nothing is kept.
  explicit Recovery(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The newest copy that another run has left.
  std::optional<std::filesystem::path> left_behind() const;
  bool holds(const std::filesystem::path& file) const;
  /// For another run's copy that has been opened. It is removed once this run has its own, or drops that.
  void take_over(std::filesystem::path file) { taken_ = std::move(file); }
  /// Writes the copy if the document has changed, and is not in mid-drag. Removes it if nothing is unsaved.
  Result<void> follow(const Document& document);
  /// For work that the user has chosen to discard.
  void drop();

 private:
  std::filesystem::path folder_;
  std::filesystem::path file_;  // Empty while there is no copy.
  std::filesystem::path taken_;
  std::uint64_t serial_ = 0;  // Of the document, as last copied.
  bool has_failed_ = false;   // Whether that failed. It is not tried again until the next edit.
};

}  // namespace sightline::app
