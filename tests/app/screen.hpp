// An X server of the test's own, and what a person would see and do at it.
#pragma once

#include <memory>

#include "app/program.hpp"

namespace sightline::app::test {

/// Everything is about the one Sightline window on it, in that window's pixels.
class TestScreen {
 public:
  explicit TestScreen(const std::filesystem::path& folder);
  ~TestScreen();

  /// Such as ":1". Empty if the server did not start.
  const std::string& name() const { return name_; }
  /// Empty while there is no window.
  std::string title() const;
  /// From 0 to 255, or -1 outside the window.
  int red_at(glm::ivec2 pixel) const;

  /// Runs xdotool's commands, after replacing each W with the window.
  void xdotool(const std::string& commands) const;
  void move(glm::ivec2 pixel) const;
  /// As a window manager's close button does.
  void close_window() const;
  /// As a file manager does.
  void drop(const std::filesystem::path& file) const;

 private:
  struct Connection;
  std::filesystem::path folder_;
  Process server_;
  std::string name_;
  std::unique_ptr<Connection> x_;
};

}  // namespace sightline::app::test
