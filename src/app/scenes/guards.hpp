// Guards that walk a round, hear round corners, chase what they see, and search where they lost it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sightline/paths.hpp"

namespace sightline::app {

using Round = std::array<glm::vec2, 4>;

struct Guard {
  enum class Duty : std::uint8_t { patrol, chase, search, go_back };

  Round round{};
  double walked = 0;  ///< Along its round, which it takes up again where it left it.
  glm::vec2 place{0, 0};
  float facing = 0;
  Duty duty = Duty::patrol;
  glm::vec2 goal{0, 0};
  int places_to_search = 0;  ///< After this goal.
  bool sees_thief = false;   ///< The game says.
};

class Watch {
 public:
  static constexpr float body_radius = 14;

  std::vector<Guard> guards;

  /// Adds one that has been on its round for so long.
  void post(const Round& round, double seconds);
  /// Moves them all on to that time. A thief who has run since the last call is heard.
  void advance(const World& world, glm::vec2 thief, double seconds);
  /// Whether a call for that time would follow on from the last.
  bool is_at(double seconds) const { return seconds_ && seconds >= *seconds_ && seconds < *seconds_ + 1; }

 private:
  void listen(const World& world, glm::vec2 thief, float elapsed);
  void walk(const World& world, Guard& guard, float elapsed);
  void choose_next_goal(const World& world, Guard& guard);

  std::optional<double> seconds_;
  glm::vec2 thief_{0, 0};
  float thief_speed_ = 0;  // Smoothed, since a mouse moves in jerks.
  PathFinder finder_;
  Path path_;
};

}  // namespace sightline::app
