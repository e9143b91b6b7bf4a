// An open scene: its data, the World that matches it, and its history of edits.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <vector>

#include "app/request.hpp"
#include "app/textures.hpp"

namespace sightline::app {

struct BuiltIn;

class Document {
 public:
  static Result<Document> open(const SceneRequest& request);

  const SceneRequest& request() const { return request_; }
  const LoadedScene& loaded() const { return loaded_; }
  const Scene& scene() const { return loaded_.scene; }
  const World& world() const { return built_.world; }
  /// The scene's lights, with their textures.
  const std::vector<Light>& lights() const { return built_.lights; }
  /// The scene as it stands, with no camera and no viewers. It points into the document until the next edit.
  Frame frame() const;
  /// The walls of each of Scene::walls, in the world.
  const std::vector<std::vector<Segment>>& outlines() const { return outlines_; }
  /// The scene's bounds when it was opened, so that editing does not move the frame.
  const Rect& bounds() const { return bounds_; }
  /// The built-in scene that this began as, which dresses and animates it; or null.
  const BuiltIn* built_in() const { return built_in_; }
  /// Changes whenever the walls do.
  std::uint64_t walls_version() const { return walls_version_; }

  /// Changes anything but the art. A change that would make the scene invalid is refused and leaves no
  /// trace. All the edits up to the next `end_step` are undone together.
  Result<void> edit(const std::function<void(Scene&)>& change);
  void end_step() { step_open_ = false; }

  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }

  bool unsaved() const { return serial_ != saved_serial_; }
  /// False for imported levels and built-in scenes, which need a name to be saved under.
  bool has_own_file() const { return loaded_.format == SceneFormat::sightline && !loaded_.files.empty(); }
  /// On success the document is that file's from then on.
  Result<void> save_as(const std::filesystem::path& file);

 private:
  /// A scene without its art, which is large and never edited.
  struct State {
    Scene scene;
    std::uint64_t serial = 0;
  };

  Document() = default;
  State state();
  void restore(State state);
  void travel(std::deque<State>& from, std::deque<State>& to);
  /// Brings all that is derived from the scene up to date.
  Result<void> follow(const Scene& before);
  Result<void> follow_walls(const std::vector<SceneWall>& before);
  Result<void> follow_wall(std::size_t index, const SceneWall& before);
  Result<void> rebuild();

  SceneRequest request_;
  LoadedScene loaded_;
  const BuiltIn* built_in_ = nullptr;
  Rect bounds_;
  SceneWorld built_;
  TextureCache textures_;
  std::vector<std::vector<Segment>> outlines_;
  std::uint64_t walls_version_ = 0;
  std::deque<State> undo_;
  std::deque<State> redo_;
  bool step_open_ = false;
  std::uint64_t serial_ = 0;  // Names the present state among all that the history has held.
  std::uint64_t last_serial_ = 0;
  std::uint64_t saved_serial_ = 0;
};

}  // namespace sightline::app
