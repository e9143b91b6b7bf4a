#include "app/demo/controller.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "app/stage/diagrams.hpp"

namespace sightline::app {

void Controller::set_window(glm::ivec2 pixels, float scale) {
  scale_ = scale;
  view_.size = pixels;
  view_.tilt = Tilt(workspace_.document().scene().view);
  fitted_ = std::exchange(controls_.fit, false) || fitted_;
  if (!fitted_) return;
  const glm::vec2 widgets = controls_.panel ? glm::vec2(panel_width, help_height) * scale : glm::vec2(0);
  const glm::ivec2 hidden = glm::min(glm::ivec2(widgets), pixels / 2);
  view_ = workspace_.document().framing(pixels - hidden);
  view_.center += glm::vec2(view_.world_step(glm::dvec2(-hidden.x, hidden.y) / 2.0));
  view_.size = pixels;
}

void Controller::handle(const SDL_Event& event, bool keyboard_taken, bool mouse_taken) {
  const bool asking = workspace_.prompt().question != Question::none;
  switch (event.type) {
    case SDL_QUIT:
      return workspace_.quit();
    case SDL_DROPFILE:
      workspace_.open({event.drop.file});
      return SDL_free(event.drop.file);
    case SDL_KEYDOWN:
      // A held Escape must not answer the question that it has just raised.
      if (event.key.repeat != 0 && (asking || event.key.keysym.sym == SDLK_ESCAPE)) return;
      if (asking) return answer_prompt(event.key.keysym);
      if (keyboard_taken) return;
      if ((event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) return press_shortcut(event.key.keysym);
      return press_key(event.key.keysym);
    case SDL_MOUSEMOTION:
      return move_mouse({event.motion.x, event.motion.y}, mouse_taken || asking);
    case SDL_MOUSEBUTTONDOWN:
      move_mouse({event.button.x, event.button.y}, mouse_taken || asking);
      if (mouse_on_scene_) press_button(event.button.button);
      return;
    case SDL_MOUSEBUTTONUP:
      return release_button(event.button.button);
    case SDL_MOUSEWHEEL:
      if (mouse_on_scene_) zoom(event.wheel.preciseY, mouse_);
      return;
    default:
      return;
  }
}

bool Controller::moving() const { return SDL_GetTicks64() < moved_at_ + 200; }

Pointer Controller::pointer() const {
  return {view_.to_world(mouse_),   controls_.tool,
          view_.units(10 * scale_), controls_.snap ? grid_step(view_) : 0,
          grid_step(view_),         controls_.snap};
}

glm::vec2 Controller::lamp_place() {
  return mouse_on_scene_ ? view_.to_world(mouse_) : workspace_.stage().lamp().position;
}

void Controller::press_key(const SDL_Keysym& key) {
  Editor& editor = workspace_.editor();
  const auto flip = [](bool& flag) { flag = !flag; };
  const float stride = 60 * scale_;
  const glm::vec2 middle = glm::vec2(view_.size) / 2.0F;
  // By position, since some layouts need Shift for digits.
  if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_7) {
    controls_.tool = static_cast<Tool>(key.scancode - SDL_SCANCODE_1);
    return;
  }
  // clang-format off
  switch (key.sym) {
    case SDLK_w: flip(controls_.shown.working); break;
    case SDLK_v: flip(controls_.shown.walls); break;
    case SDLK_g: flip(controls_.shown.gaps); break;
    case SDLK_l: flip(controls_.lamp); break;
    case SDLK_d: flip(controls_.night); break;
    case SDLK_o: toggle_bounce(); break;
    case SDLK_s: flip(controls_.snap); break;
    case SDLK_SPACE: flip(controls_.paused); break;
    case SDLK_TAB: flip(controls_.panel); break;
    case SDLK_f: controls_.fit = true; break;
    case SDLK_p: controls_.screenshot = true; break;
    case SDLK_b: controls_.backend = static_cast<Backend>((int(controls_.backend) + 1) % backend_names.size()); break;
    case SDLK_n: open_next_scene(); break;
    case SDLK_LEFT: pan({stride, 0}); break;
    case SDLK_RIGHT: pan({-stride, 0}); break;
    case SDLK_UP: pan({0, stride}); break;
    case SDLK_DOWN: pan({0, -stride}); break;
    case SDLK_EQUALS: case SDLK_PLUS: zoom(1, middle); break;
    case SDLK_MINUS: zoom(-1, middle); break;
    case SDLK_RETURN: case SDLK_KP_ENTER: workspace_.check(editor.finish_wall()); break;
    case SDLK_DELETE: case SDLK_BACKSPACE: workspace_.check(mouse_on_scene_ || editor.drawing() ? editor.erase(pointer()) : editor.erase_selected()); break;
    case SDLK_ESCAPE: if (!editor.cancel()) workspace_.quit(); break;
    default: break;
  }
  // clang-format on
}

void Controller::press_shortcut(const SDL_Keysym& key) {
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  if (key.sym == SDLK_z && !shift) workspace_.check(workspace_.editor().undo());
  if (key.sym == SDLK_y || (key.sym == SDLK_z && shift)) workspace_.check(workspace_.editor().redo());
  if (key.sym == SDLK_s && !shift) workspace_.save();
  if (key.sym == SDLK_s && shift) workspace_.ask_to_save_as();
  if (key.sym == SDLK_o) workspace_.ask_to_open();
  if (key.sym == SDLK_q) workspace_.quit();
}

void Controller::answer_prompt(const SDL_Keysym& key) {
  if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) workspace_.accept();
  if (key.sym == SDLK_d) workspace_.discard();
  if (key.sym == SDLK_ESCAPE) workspace_.cancel();
}

void Controller::press_button(int button) {
  if (button != SDL_BUTTON_LEFT) {
    panning_ = true;
    panned_ = 0;
    return;
  }
  holding_ = true;
  Light lamp = workspace_.stage().lamp();
  lamp.position = workspace_.stage().clear_of_solids(pointer().point);
  workspace_.check(workspace_.editor().press(pointer(), lamp));
}

void Controller::release_button(int button) {
  Editor& editor = workspace_.editor();
  if (button == SDL_BUTTON_LEFT) {
    if (std::exchange(holding_, false)) workspace_.check(editor.release(pointer()));
  } else if (std::exchange(panning_, false) && button == SDL_BUTTON_RIGHT && panned_ < 4 * scale_) {
    workspace_.check(editor.drawing() ? editor.finish_wall() : editor.toggle_door(pointer()));
  }
}

void Controller::move_mouse(glm::vec2 to, bool taken) {
  const glm::vec2 moved = (to + 0.5F) * scale_ - mouse_;
  mouse_ = (to + 0.5F) * scale_;
  mouse_on_scene_ = holding_ || panning_ || !(taken || (controls_.panel && to.x < panel_width));
  if (panning_) {
    panned_ += glm::length(moved);
    if (panned_ >= 4 * scale_) pan(moved);
  }
  if (holding_) {
    workspace_.check(workspace_.editor().move(pointer()));
    moved_at_ = SDL_GetTicks64();
  }
}

void Controller::pan(glm::vec2 pixels) {
  view_.center =
      glm::clamp(view_.center - glm::vec2(view_.world_step(pixels)), -coordinate_limit, coordinate_limit);
  fitted_ = false;
  moved_at_ = SDL_GetTicks64();
}

void Controller::zoom(double steps, glm::vec2 about) {
  const glm::vec2 held = view_.to_world(about);
  const double fitted = workspace_.document().framing(view_.size).zoom;
  // Any closer, and floats could not tell one pixel from the next.
  const double closest = std::clamp(0x1p22 / (std::abs(held.x) + std::abs(held.y) + 1), fitted, 0x1p30);
  view_.zoom = std::clamp(view_.zoom * std::pow(1.2, steps), fitted / 16, closest);
  pan(glm::dvec2(about) - view_.to_screen(held));
}

void Controller::toggle_bounce() {
  controls_.bounce = !controls_.bounce;
  const bool any = workspace_.document().scene().settings.bounce > 0;
  if (!any) controls_.bounce = true;
  workspace_.say(!any               ? "this scene has no bounce: give it some under Glow"
                 : controls_.bounce ? "bounce is on"
                                    : "bounce is off, on screen only");
}

void Controller::open_next_scene() {
  const BuiltIn* present = workspace_.document().built_in();
  const std::size_t next = present != nullptr ? present - built_ins().data() + 1 : 0;
  workspace_.open({built_ins()[next % built_ins().size()].name});
}

}  // namespace sightline::app
