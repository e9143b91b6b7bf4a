// The sandbox's dealings with files: opening, reloading and saving, and asking before work is lost.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/demo/editor.hpp"
#include "app/demo/recovery.hpp"
#include "app/stage/stage.hpp"

namespace sightline::app {

enum class Question : std::uint8_t {
  none,
  open,       ///< Which file?
  save_as,    ///< Under which name?
  overwrite,  ///< Replace the file that has that name?
  unsaved,    ///< Save the changes before going on?
};

/// What is being asked, and what has been typed in reply.
struct Prompt {
  Question question = Question::none;
  std::string text{};
  std::string path{};
  std::string walls{};  ///< Names for SceneRequest::walls, with commas between.
  bool refer = true;    ///< Whether a scene that has a level is saved as a reference to it, or with a copy.
};

struct Message {
  std::string text{};
  bool error = false;
};

class Workspace {
 public:
  Workspace(Document document, ThreadPool& threads, std::filesystem::path recovery_folder = {});

  // These are replaced whenever a scene is opened or reloaded.
  Document& document() { return open_->document; }
  Stage& stage() { return open_->stage; }
  Editor& editor() { return open_->editor; }
  /// Changes when another scene is opened, but not on a reload.
  int scenes_opened() const { return scenes_opened_; }

  /// If it cannot be opened, the present scene stays.
  void open(const SceneRequest& request);
  /// True if any of the scene's files has changed. If the scene no longer loads, the last good one stays.
  bool reload_if_changed();
  void ask_to_open();
  void save();
  void ask_to_save_as();
  void quit();
  /// Call it after each batch of input.
  void keep_recovery_copy();
  bool finished() const { return finished_; }

  Prompt& prompt() { return prompt_; }
  /// The answers: yes; go on without saving; and no.
  void accept();
  void discard();
  void cancel();

  const Message& message() const { return message_; }
  /// On screen, and on the terminal.
  void say(const std::string& text);
  /// Shows the error, or else the document's note on its last edit. True if there is no error.
  bool check(const Result<void>& result);

 private:
  struct Open {
    Open(Document opened, ThreadPool& threads)
        : document(std::move(opened)), stage(document, threads), editor(document) {}
    Document document;
    Stage stage;
    Editor editor;
  };
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  void adopt(Document document);
  void load(const SceneRequest& request, bool again);
  void watch(const std::vector<std::filesystem::path>& files);
  std::vector<Stamp> stamps_now() const;
  void write(const std::filesystem::path& file, bool copy_level);
  /// Follows a change to the level on disk. What is the scene's own stays, saved or not.
  void refresh_level();
  /// Runs `action` now if nothing is unsaved, or else once that has been settled.
  void guard(const std::string& why, std::function<void()> action);
  void go_on();

  ThreadPool& threads_;
  Recovery recovery_;
  std::unique_ptr<Open> open_;
  int scenes_opened_ = 0;
  bool finished_ = false;
  Prompt prompt_;
  std::function<void()> waiting_;
  Message message_;
  std::vector<std::filesystem::path> watched_;
  std::vector<Stamp> stamps_;
};

}  // namespace sightline::app
