// An open scene: its data, the World that matches it, and its history of edits.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/document/request.hpp"
#include "app/document/textures.hpp"
#include "app/paint/framing.hpp"

namespace sightline::app {

struct BuiltIn;

class Document {
 public:
  static Result<Document> open(const SceneRequest& request);

  const SceneRequest& request() const { return request_; }
  const LoadedScene& loaded() const { return loaded_; }
  const Scene& scene() const { return loaded_.scene; }
  const World& world() const { return built_.world; }
  /// The shape of each of Scene::walls.
  const std::vector<ShapeId>& shapes() const { return built_.shapes; }
  /// The scene's lights, with their textures.
  const std::vector<Light>& lights() const { return built_.lights; }
  /// The scene as it stands, with no camera and no viewers. It points into the document until the next edit.
  Frame frame() const;
  /// The walls of each of Scene::walls, in the world.
  const std::vector<std::vector<Segment>>& outlines() const { return outlines_; }
  /// The scene's bounds when it or its level was read, so that editing does not move the frame.
  const Rect& bounds() const { return bounds_; }
  /// The view that shows all of those.
  Framing framing(glm::ivec2 size) const { return Framing::fitting(bounds_, size, Tilt(scene().view)); }
  /// The built-in scene that this began as, which dresses and animates it; or null.
  const BuiltIn* built_in() const { return built_in_; }
  /// Changes whenever the walls do.
  std::uint64_t walls_version() const { return walls_version_; }
  /// Changes whenever the level is read again, and with it the art.
  std::uint64_t art_version() const { return art_version_; }

  /// Changes anything but the art. A change that would make the scene invalid is refused and leaves no
  /// trace. A change to `level` reads it again. All the edits up to the next `end_step` are undone together.
  Result<void> edit(const std::function<void(Scene&)>& change);
  void end_step() { step_open_ = false; }
  bool is_mid_step() const { return step_open_; }
  /// Names the present state, among all that the history has held.
  std::uint64_t serial() const { return serial_; }
  /// What the user should know of the last edit, once.
  std::string take_note() { return std::exchange(note_, {}); }
  /// Reads `Scene::level` again, and keeps the scene's own content, saved or not. A failure changes nothing.
  Result<void> refresh_level();

  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  /// The step is taken even if a file that it needs has gone, which is then the error.
  Result<void> undo() { return travel(undo_, redo_); }
  Result<void> redo() { return travel(redo_, undo_); }

  bool unsaved() const { return serial_ != saved_serial_; }
  /// For a scene whose file is about to go.
  void mark_unsaved() { saved_serial_ = ~std::uint64_t{0}; }
  /// False for imported levels and built-in scenes, which need a name to be saved under.
  bool has_own_file() const { return loaded_.format == SceneFormat::sightline && !loaded_.files.empty(); }
  /// On success the document is that file's from then on. With `copy_level`, it no longer refers to one.
  Result<void> save_as(const std::filesystem::path& file, bool copy_level = false);

 private:
  /// A scene without its art's pictures and layers, which are large and never edited.
  struct State {
    Scene scene;
    std::uint64_t serial = 0;
    std::uint64_t art_version = 0;
    /// Only for a copy of a level that has since been read again.
    std::shared_ptr<const Art> art{};
  };

  Document() = default;
  State state();
  void restore(State state);
  Result<void> travel(std::deque<State>& from, std::deque<State>& to);
  Result<void> check_nothing_missing() const;
  /// Replaces the level's part of the scene. The World is left behind.
  Result<void> import_level(bool require_walls);
  /// Lists the files to watch: the scene's own, those given, and its pictures.
  void list_files(const std::vector<std::filesystem::path>& of_level);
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
  std::uint64_t art_version_ = 0;
  std::string note_;
  std::deque<State> undo_;
  std::deque<State> redo_;
  bool step_open_ = false;
  std::uint64_t serial_ = 0;
  std::uint64_t last_serial_ = 0;
  std::uint64_t saved_serial_ = 0;
};

}  // namespace sightline::app
