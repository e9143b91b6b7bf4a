// Something to draw on, with a back end to light it: a window, or memory. It plays the part of a game's own
// renderer, once on SDL_Renderer and once on OpenGL.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "app/target/board.hpp"
#include "sightline/render.hpp"

struct SDL_Window;

namespace sightline::app {

/// Indexed by Backend.
inline constexpr std::array<const char*, 3> backend_names{"sdl", "cpu", "gl"};
inline const char* name_of(Backend backend) { return backend_names[static_cast<std::size_t>(backend)]; }

struct TargetOptions {
  Backend backend = Backend::cpu;
  glm::ivec2 size{1280, 720};
  bool window = false;                   ///< A window needs SDL's video to be started.
  std::optional<glm::ivec2> position{};  ///< Of the window.
  bool needs_gpu = false;                ///< Fail where OpenGL is only emulated.
};

class RenderTarget : public Board {
 public:
  static Result<std::unique_ptr<RenderTarget>> open(const TargetOptions& options);

  /// Null for a render target in memory.
  virtual SDL_Window* window() const = 0;
  virtual const LightRenderer& lighting() const = 0;
  bool shows_relief() const final { return features(lighting().backend()).normal_maps; }

  /// What has been drawn since the last `present`, opaque.
  Result<Bitmap> read();
  /// Waits until what has been drawn is done, so that it can be timed.
  virtual void finish() = 0;
  virtual void present() = 0;

 private:
  static Result<std::unique_ptr<RenderTarget>> open_sdl(const TargetOptions& options);
  static Result<std::unique_ptr<RenderTarget>> open_gl(const TargetOptions& options);
  virtual Result<void> read_into(Bitmap& bitmap) = 0;
};

/// For the two kinds of render target. Null on failure.
SDL_Window* create_window(const TargetOptions& options, std::uint32_t flags);

}  // namespace sightline::app
