// Files that have lost their folders, as those dropped on a web page have.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "sightline/result.hpp"

namespace sightline::app {

class LooseFiles {
 public:
  /// Each name is of a file within the folder.
  LooseFiles(std::filesystem::path folder, std::vector<std::string> names)
      : folder_(std::move(folder)), names_(std::move(names)) {}

  /// Reads the file of that name, in any letter case, whose folders match the most. Of equals it takes the
  /// first.
  Result<std::string> read(const std::filesystem::path& wanted);
  /// Any of them may be in any folder, so this is all their names.
  std::vector<std::string> file_names() const;

  /// Those that have been read, and the file names that were asked for in vain.
  const std::set<std::string>& used() const { return used_; }
  const std::set<std::string>& missing() const { return missing_; }

 private:
  std::filesystem::path folder_;
  std::vector<std::string> names_;
  std::set<std::string> used_;
  std::set<std::string> missing_;
};

}  // namespace sightline::app
