// Dear ImGui on an Easel. Its triangles are drawn by the easel, so that it needs only ImGui's SDL2 back
// end, and works alike on SDL_Renderer and OpenGL.
#pragma once

#include <vector>

#include "app/picture/easel.hpp"

union SDL_Event;

namespace sightline::app {

/// There is one at a time. The easel must have a window, and outlive it.
class Gui {
 public:
  explicit Gui(Easel& easel);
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
  Easel& easel_;
  std::vector<Vertex> triangles_;
  bool popup_open_ = false;
};

}  // namespace sightline::app
