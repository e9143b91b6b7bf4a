// Running the real program, in a folder of its own.
#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/paint/bitmap.hpp"

namespace sightline::app::test {

using Words = std::vector<std::string>;

std::string contents(const std::filesystem::path& file);

/// Asks again and again until it is true. False after a minute, which only a failing test waits for.
bool eventually(const std::function<bool()>& condition);

/// A child process, which is ended with the object. It has no display unless `display` names one.
class Process {
 public:
  Process(const Words& command, const std::filesystem::path& folder, const std::string& display = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The exit status, or 128 plus a signal; nothing while it runs.
  std::optional<int> status();
  int wait();
  std::string out() const { return contents(out_); }
  std::string err() const { return contents(err_); }

 private:
  std::filesystem::path out_;
  std::filesystem::path err_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Gives each test an empty folder.
class InFolder : public ::testing::Test {
 protected:
  InFolder();
  ~InFolder() override;

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  /// Returns the whole path.
  std::string write(const std::string& name, const std::string& text) const;
  Outcome sightline(Words arguments) const;
  /// Runs `render` with these arguments, and reads its picture.
  Bitmap render(Words arguments) const;
  Bitmap picture(const std::string& name) const;

  std::filesystem::path folder_;
};

inline ::testing::AssertionResult mentions(const std::string& text, const Words& parts) {
  for (const std::string& part : parts) {
    if (text.find(part) == std::string::npos)
      return ::testing::AssertionFailure() << "no " << part << " in: " << text;
  }
  return ::testing::AssertionSuccess();
}

/// A room 10 by 10 with a box in the middle.
inline constexpr const char* room_scene = R"({"version": 1, "walls": [
    {"kind": "loop", "points": [[0, 0], [10, 0], [10, 10], [0, 10]]},
    {"kind": "solid", "points": [[4, 4], [6, 4], [6, 6], [4, 6]]}]})";

/// A Moving AI level: a corridor three cells long.
inline constexpr const char* corridor_level = "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@...@\n@@@@@\n";

}  // namespace sightline::app::test
