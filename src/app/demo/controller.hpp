// What the mouse and the keys do.
#pragma once

#include "app/demo/panel.hpp"

union SDL_Event;
struct SDL_Keysym;

namespace sightline::app {

class Controller {
 public:
  Controller(Workspace& workspace, Controls& controls) : workspace_(workspace), controls_(controls) {}

  /// Follows the window, which is `pixels` large and has `scale` of them to each of its own units. The view
  /// keeps fitting the scene until it is panned or zoomed.
  void set_window(glm::ivec2 pixels, float scale);
  /// The flags say what the panel has taken for itself.
  void handle(const SDL_Event& event, bool keyboard_taken, bool mouse_taken);

  const Framing& view() const { return view_; }
  /// Whether the view or a wall is on the move.
  bool moving() const;
  Pointer pointer() const;
  /// Where the mouse light belongs: under the mouse, or where the mouse last left it.
  glm::vec2 lamp_place();

 private:
  void press_key(const SDL_Keysym& key);
  void press_shortcut(const SDL_Keysym& key);
  void answer_prompt(const SDL_Keysym& key);
  void press_button(int button);
  void release_button(int button);
  void move_mouse(glm::vec2 to, bool taken);
  void pan(glm::vec2 pixels);
  void zoom(double steps, glm::vec2 about);
  void toggle_bounce();
  void open_next_scene();

  Workspace& workspace_;
  Controls& controls_;
  Framing view_;
  float scale_ = 1;
  bool fitted_ = true;
  glm::vec2 mouse_{0, 0};  // In pixels.
  bool mouse_on_scene_ = false;
  std::uint64_t moved_at_ = 0;  // When the view or a wall last moved, in SDL's ticks.
  bool holding_ = false;
  bool panning_ = false;
  float panned_ = 0;  // Pixels since the button went down, to tell a click from a drag.
};

}  // namespace sightline::app
