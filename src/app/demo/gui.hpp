// Dear ImGui on a RenderTarget. Its triangles are drawn by the target, so that it needs only ImGui's SDL2
// back end, and works alike on SDL_Renderer and OpenGL.
#pragma once

#include <vector>

#include "app/target/render_target.hpp"

union SDL_Event;

namespace sightline::app {

/// There is one at a time. The target must have a window, and outlive it.
class Gui {
 public:
  explicit Gui(RenderTarget& target);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void handle(const SDL_Event& event);
  void begin_frame();
  /// Draws the widgets made since `begin_frame`.
  void draw();

  /// Whether a text field has the keyboard.
  bool typing() const;
  /// Whether a list or a colour picker is open, and so has the mouse.
  bool popup_open() const { return popup_open_; }

 private:
  RenderTarget& target_;
  std::vector<Vertex> triangles_;
  bool popup_open_ = false;
};

}  // namespace sightline::app
