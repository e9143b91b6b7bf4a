#include "app/demo/demo.hpp"

#include <algorithm>
#include <chrono>
#include <glm/common.hpp>
#include <string_view>

#include "app/common/sdl.hpp"
#include "app/common/text.hpp"
#include "app/demo/controller.hpp"
#include "app/demo/gui.hpp"
#include "app/stage/snapshot.hpp"

namespace sightline::app {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds shortest_frame{15};
constexpr std::chrono::milliseconds file_poll{250};
/// The panel takes a few frames to settle after any input.
constexpr int frames_after_input = 3;

/// SDL falls back on drivers that show nothing, and those do not count.
bool start_display() {
#ifdef __linux__
  // With none of these there is no display, and Wayland's library would print an error on finding so.
  constexpr std::array signs{"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"};
  if (std::none_of(signs.begin(), signs.end(), SDL_getenv)) return false;
#endif
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Ctrl+C ends it at once, and leaves the recovery copy.
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // Else Windows stretches the picture. It came in SDL 2.24.
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

/// Where this user's programs keep their own data, or nowhere.
std::filesystem::path recovery_folder() {
  const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("Sightline", "recovery"), SDL_free);
  return folder ? path_from_utf8(folder.get()) : std::filesystem::path();
}

class Demo {
 public:
  explicit Demo(Document document)
      : workspace_(std::move(document), threads_, recovery_folder()), controller_(workspace_, controls_) {
    times_.threads = threads_.size();
  }

  Result<void> run(std::optional<Backend> backend, glm::ivec2 size) {
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(0, &room) == 0) size = glm::min(size, {room.w, room.h});
    window_ = {.size = size, .window = true};
    if (Result<void> opened = backend ? open_target(*backend) : open_fastest_target(); !opened) return opened;
    while (!workspace_.finished()) {
      const Clock::time_point start = Clock::now();
      if (controls_.backend != window_.backend || target_lost_) {
        if (Result<void> opened = reopen_target(); !opened) return opened;
      }
      if (frames_owed_ > 0 || animated() || workspace_.stage().coarse()) draw_frame();
      std::this_thread::sleep_until(start + shortest_frame);
      take_events();
      workspace_.keep_recovery_copy();
      if (start > next_poll_) {
        if (workspace_.reload_if_changed()) frames_owed_ = frames_after_input;
        next_poll_ = Clock::now() + file_poll;
      }
    }
    return {};
  }

 private:
  Result<void> open_target(Backend backend, bool needs_gpu = false) {
    gui_.reset();
    target_.reset();
    window_.backend = controls_.backend = backend;
    window_.needs_gpu = needs_gpu;
    Result<std::unique_ptr<RenderTarget>> opened = RenderTarget::open(window_);
    if (!opened) return opened.error();
    target_ = std::move(opened).value();
    gui_ = std::make_unique<Gui>(*target_);
    workspace_.stage().forget_target();
    frames_owed_ = frames_after_input;
    target_lost_ = false;
    return {};
  }

  /// Shaders are fastest on a GPU, and slower than the cpu back end where OpenGL is emulated.
  Result<void> open_fastest_target() {
    if (open_target(Backend::gl, true) || open_target(Backend::cpu)) return {};
    return open_target(Backend::sdl);
  }

  /// A window serves either OpenGL or SDL_Renderer, so a new one takes the old one's place.
  Result<void> reopen_target() {
    const Backend before = window_.backend;
    glm::ivec2 position(0);
    SDL_GetWindowPosition(target_->window(), &position.x, &position.y);
    SDL_GetWindowSize(target_->window(), &window_.size.x, &window_.size.y);
    window_.position = position;
    return workspace_.check(open_target(controls_.backend)) ? Result<void>() : open_target(before);
  }

  bool animated() {
    const bool hidden = (SDL_GetWindowFlags(target_->window()) & SDL_WINDOW_MINIMIZED) != 0;
    return workspace_.document().built_in() != nullptr && !controls_.paused && !hidden;
  }

  /// A key or a button ends the batch, so that each acts on what the one before it left on screen.
  void take_events() {
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0) {
      frames_owed_ = frames_after_input;
      if (event.type == SDL_RENDER_DEVICE_RESET) target_lost_ = true;
      gui_->handle(event);
      controller_.handle(event, gui_->typing(), gui_->popup_open());
      if (event.type == SDL_KEYDOWN && event.key.repeat == 0) return;
      if (event.type == SDL_TEXTINPUT && gui_->typing()) return;
      if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return;
    }
  }

  void draw_frame() {
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    gui_->begin_frame();
    if (controls_.panel) show_panel(workspace_, controls_, times_);
    if (controls_.panel) show_help(workspace_, controls_);
    show_prompt(workspace_);
    follow_changes();

    const Clock::time_point start = Clock::now();
    if (animated()) seconds_ += std::min(std::chrono::duration<double>(start - last_frame_).count(), 0.1);
    last_frame_ = start;
    Shot shot{.view = controller_.view(),
              .seconds = seconds_,
              .hour = controls_.hour,
              .bounce = controls_.bounce ? std::nullopt : std::optional(0.0F),
              .shown = controls_.shown,
              .hurried = controller_.moving() && !controls_.screenshot};
    if (controls_.lamp) shot.lamp = controller_.lamp_place();
    if (controls_.night) shot.ambient = night_of(workspace_.document().scene().settings.ambient);
    Drawing marks = controls_.screenshot ? Drawing() : workspace_.editor().marks(controller_.pointer());
    workspace_.check(workspace_.stage().draw(*target_, shot, std::move(marks)));
    target_->finish();
    std::shift_left(times_.milliseconds.begin(), times_.milliseconds.end(), 1);
    times_.milliseconds.back() = std::chrono::duration<float, std::milli>(Clock::now() - start).count();
    times_.stats = target_->lighting().stats();

    if (std::exchange(controls_.screenshot, false)) save_screenshot();
    gui_->draw();
    target_->present();
    update_title();
  }

  /// Catches up with a new scene, tool or window size.
  void follow_changes() {
    if (std::exchange(scenes_seen_, workspace_.scenes_opened()) != workspace_.scenes_opened()) {
      controls_.fit = true;
      controls_.hour.reset();
      controls_.night = wants_night(workspace_.document().loaded());
    }
    if (std::exchange(tool_seen_, controls_.tool) != controls_.tool)
      workspace_.check(workspace_.editor().put_down());
    int width = 1;
    SDL_GetWindowSize(target_->window(), &width, nullptr);
    const glm::ivec2 pixels = glm::max(target_->size(), 1);
    controller_.set_window(pixels, float(pixels.x) / float(std::max(width, 1)));
  }

  void save_screenshot() {
    std::filesystem::path file;
    std::error_code unknown;
    for (int number = 1; file.empty() || std::filesystem::exists(file, unknown); ++number) {
      file = "sightline-" + std::to_string(number) + ".png";
    }
    const Result<Bitmap> picture = target_->read();
    if (workspace_.check(picture ? save_png(picture.value(), file) : picture.error())) {
      workspace_.say("saved " + path_text(detail::full_path(file)));
    }
  }

  void update_title() {
    const Document& document = workspace_.document();
    const std::string title = std::string(document.unsaved() ? 1 : 0, '*') +
                              path_text(path_from_utf8(document.request().name).filename()) +
                              " - Sightline (" + name_of(window_.backend) + ")";
    if (title != SDL_GetWindowTitle(target_->window())) SDL_SetWindowTitle(target_->window(), title.c_str());
  }

  ThreadPool threads_;
  Workspace workspace_;
  Controls controls_;
  Controller controller_;
  TargetOptions window_;
  std::unique_ptr<RenderTarget> target_;
  std::unique_ptr<Gui> gui_;
  bool target_lost_ = false;
  FrameTimes times_;
  int frames_owed_ = 0;
  int scenes_seen_ = -1;
  Tool tool_seen_ = Tool::light;
  double seconds_ = 0;
  Clock::time_point last_frame_ = Clock::now();
  Clock::time_point next_poll_;
};

Result<void> write_picture_instead(const Document& document, Backend backend, glm::ivec2 size) {
  report(document.loaded());
  SnapshotOptions options{.file = "sightline.png", .size = size, .backend = backend, .as_the_demo = true};
  if (wants_night(document.loaded())) options.shot.ambient = night_of(document.scene().settings.ambient);
  Result<void> written = write_snapshot(document, options);
  if (written)
    print("There is no display, so the picture is in " + path_text(detail::full_path(options.file)));
  return written;
}

}  // namespace

Result<void> run_demo(const SceneRequest& request, std::optional<Backend> backend, glm::ivec2 size) {
  const bool display = start_display();
  if (!display) SDL_Quit();
  SceneRequest wanted = request;
  wanted.unsquash = true;
  wanted.require_walls = !display;  // The panel can choose them.
  Result<Document> document = Document::open(wanted);
  if (!display) {
    return document ? write_picture_instead(document.value(), backend.value_or(Backend::cpu), size)
                    : document.error();
  }
  Result<void> done = document ? Demo(std::move(document).value()).run(backend, size) : document.error();
  SDL_Quit();
  return done;
}

}  // namespace sightline::app
