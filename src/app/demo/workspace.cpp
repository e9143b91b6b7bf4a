#include "app/demo/workspace.hpp"

#include <algorithm>

#include "app/common/text.hpp"

namespace sightline::app {
namespace {

std::vector<std::string> split_names(std::string_view text) {
  std::vector<std::string> names;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(','), text.size());
    if (const std::string_view name = detail::trimmed(text.substr(0, end)); !name.empty())
      names.emplace_back(name);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return names;
}

}  // namespace

Workspace::Workspace(Document document, ThreadPool& threads, std::filesystem::path recovery_folder)
    : threads_(threads), recovery_(std::move(recovery_folder)) {
  adopt(std::move(document));
  if (const std::optional<std::filesystem::path> left = recovery_.left_behind()) {
    prompt_.path = path_text(*left);
    say("Another run left unsaved work in " + prompt_.path +
        ". Ctrl+O and Enter opens it, to save or to discard.");
  }
}

void Workspace::keep_recovery_copy() {
  if (finished_) return;
  if (const Result<void> kept = recovery_.follow(document()); !kept) check(kept);
}

void Workspace::open(const SceneRequest& request) {
  guard("Save the changes before opening " + request.name + "?",
        [this, copy = request] { load(copy, false); });
}

bool Workspace::reload_if_changed() {
  std::vector<Stamp> stamps = stamps_now();
  if (prompt_.question != Question::none || stamps == stamps_) return false;
  // A level that was opened by itself and not edited is opened afresh, for its settings too.
  const bool only_level = document().has_own_file() ? stamps[0] == stamps_[0] : document().unsaved();
  stamps_ = std::move(stamps);
  if (document().scene().level && only_level) {
    refresh_level();
    return true;
  }
  const SceneRequest request = document().request();
  // A broken file threatens no work, so there is then nothing to ask.
  const bool broken = document().unsaved() && !app::load(request);
  if (broken) {
    load(request, true);
  } else {
    guard(request.name +
              " has changed on disk, and has unsaved changes here. Saving keeps yours, discarding loads the "
              "file's.",
          [this] { load(document().request(), true); });
  }
  return true;
}

void Workspace::ask_to_open() {
  prompt_.question = Question::open;
  prompt_.text = "Open a scene file or a level. You can also drop one on the window.";
}

void Workspace::save() {
  if (!document().has_own_file() || recovery_.holds(path_from_utf8(document().request().name)))
    return ask_to_save_as();
  write(path_from_utf8(document().request().name), false);
}

void Workspace::ask_to_save_as() {
  const std::string& name = document().request().name;
  std::string path = name;
  if (name.starts_with(built_in_prefix)) {
    path = name.substr(built_in_prefix.size()) + ".json";
  } else if (recovery_.holds(path_from_utf8(name))) {
    path = "recovered.json";
  } else if (!document().has_own_file()) {
    path = path_text(path_from_utf8(name).replace_extension(".scene.json"));
  }
  prompt_ = {Question::save_as, "Save as a scene file.", path};
}

void Workspace::quit() {
  guard("Save the changes before quitting?", [this] {
    finished_ = true;
    recovery_.drop();
  });
}

void Workspace::accept() {
  const std::filesystem::path file = path_from_utf8(prompt_.path);
  std::error_code unknown;
  switch (std::exchange(prompt_.question, Question::none)) {
    case Question::open:
      return open({.name = prompt_.path, .walls = split_names(prompt_.walls)});
    case Question::save_as:
      if (!std::filesystem::exists(file, unknown)) return write(file, !prompt_.refer);
      prompt_.question = Question::overwrite;
      prompt_.text = prompt_.path + " already exists. Replace it?";
      return;
    case Question::overwrite:
      return write(file, !prompt_.refer);
    case Question::unsaved:
      return save();
    case Question::none:
      return;
  }
}

void Workspace::discard() {
  if (prompt_.question != Question::unsaved) return;
  prompt_.question = Question::none;
  go_on();
}

void Workspace::cancel() {
  prompt_.question = Question::none;
  waiting_ = nullptr;
}

void Workspace::say(const std::string& text) {
  message_ = {text};
  report("note", text);
}

bool Workspace::check(const Result<void>& result) {
  // An edit may have chosen another level, or other parts of it.
  if (watched_ != document().loaded().files) watch(document().loaded().files);
  if (const std::string note = document().take_note(); !note.empty()) say(note);
  if (result) return true;
  if (message_.text != result.error().message) report("error", result.error().message);
  message_ = {result.error().message, true};
  return false;
}

void Workspace::adopt(Document document) {
  recovery_.drop();
  open_ = std::make_unique<Open>(std::move(document), threads_);
  const LoadedScene& loaded = open_->document.loaded();
  if (open_->document.has_own_file() && recovery_.holds(loaded.files.front())) {
    open_->document.mark_unsaved();
    recovery_.take_over(loaded.files.front());
  }
  report(loaded);
  for (const std::string& warning : stage().warnings()) report("warning", warning);
  if (!loaded.warnings.empty()) message_ = {loaded.warnings[0]};
  // The stamps from before a reload are kept, so that a change made during it is not missed.
  if (watched_ != loaded.files) watch(loaded.files);
}

void Workspace::load(const SceneRequest& request, bool again) {
  SceneRequest lenient = request;
  lenient.require_walls = false;  // The panel can choose them.
  lenient.unsquash = true;
  Result<Document> opened = Document::open(lenient);
  if (!opened) {
    check(opened.error());
    // Ready for another try, perhaps with the names of its walls.
    if (!again) prompt_.path = request.name;
    return;
  }
  say((again ? "reloaded " : "opened ") + request.name);
  adopt(std::move(opened).value());
  if (!again) ++scenes_opened_;
}

void Workspace::refresh_level() {
  editor().cancel();
  if (!check(document().refresh_level())) return;
  say("reloaded " + path_text(document().scene().level->file));
  report(document().loaded());
}

void Workspace::watch(const std::vector<std::filesystem::path>& files) {
  watched_ = files;
  stamps_ = stamps_now();
}

std::vector<Workspace::Stamp> Workspace::stamps_now() const {
  std::vector<Stamp> stamps;
  stamps.reserve(watched_.size());
  for (const std::filesystem::path& file : watched_) {
    std::error_code missing;
    // A recovery copy goes once it has been opened, and that is no reason to reload.
    stamps.push_back(recovery_.holds(file) ? Stamp()
                                           : Stamp(std::filesystem::last_write_time(file, missing),
                                                   std::filesystem::file_size(file, missing)));
  }
  return stamps;
}

void Workspace::write(const std::filesystem::path& file, bool copy_level) {
  if (editor().drawing()) check(editor().finish_wall());
  if (!check(document().save_as(file, copy_level))) return cancel();
  if (!recovery_.holds(file)) recovery_.drop();
  watch(document().loaded().files);
  say("saved " + path_text(file));
  go_on();
}

void Workspace::guard(const std::string& why, std::function<void()> action) {
  cancel();
  if (editor().drawing()) check(editor().finish_wall());
  if (!document().unsaved()) return action();
  waiting_ = std::move(action);
  prompt_.question = Question::unsaved;
  prompt_.text = why;
}

void Workspace::go_on() {
  if (const std::function<void()> action = std::exchange(waiting_, nullptr)) action();
}

}  // namespace sightline::app
