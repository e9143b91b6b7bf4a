#include "app/program.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

namespace sightline::app::test {

std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(15));
  }
  return true;
}

Process::Process(const Words& command, const std::filesystem::path& folder, const std::string& display) {
  static int started = 0;
  out_ = folder / (".out" + std::to_string(++started));
  err_ = folder / (".err" + std::to_string(started));
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  id_ = fork();
  if (id_ < 0) std::abort();
  if (id_ > 0) return;

  dup2(open(out_.c_str(), O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
  dup2(open(err_.c_str(), O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
  // Nothing may reach the desktop of whoever runs the tests.
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XMODIFIERS"}) unsetenv(name);
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
  setenv("SDL_VIDEODRIVER", "x11", 1);
  setenv("XDG_DATA_HOME", (folder / ".data").c_str(), 1);
  if (!display.empty()) setenv("DISPLAY", display.c_str(), 1);
  if (command[0] == SIGHTLINE_PROGRAM) {
    setenv("LD_PRELOAD", SIGHTLINE_KEEP_LOADED, 1);
    setenv("ASAN_OPTIONS", "verify_asan_link_order=0", 0);  // GCC's would otherwise refuse the preload.
  }
  if (chdir(folder.c_str()) == 0) execvp(words[0], words.data());
  std::perror(words[0]);
  _exit(127);
}

Process::~Process() {
  if (status()) return;
  kill(id_, SIGTERM);
  wait();
}

std::optional<int> Process::status() {
  siginfo_t ended{};
  if (!status_ && waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0) wait();
  return status_;
}

int Process::wait() {
  if (status_) return *status_;
  int how = 0;
  waitpid(id_, &how, 0);
  return status_.emplace(WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how));
}

InFolder::InFolder() {
  std::string name = std::filesystem::temp_directory_path() / "sightline-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) std::abort();
  folder_ = name;
}

InFolder::~InFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string InFolder::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name), std::ios::binary) << text;
  return path(name);
}

Outcome InFolder::sightline(Words arguments) const {
  arguments.insert(arguments.begin(), SIGHTLINE_PROGRAM);
  Process program(arguments, folder_);
  Outcome outcome{program.wait(), program.out(), program.err()};
  // A sanitizer exits with 1, which is also the status of bad input.
  EXPECT_EQ(outcome.err.find("Sanitizer"), std::string::npos) << outcome.err;
  return outcome;
}

Bitmap InFolder::render(Words arguments) const {
  arguments.insert(arguments.begin(), {"render", "-o", "render.png"});
  const Outcome outcome = sightline(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return picture("render.png");
}

Bitmap InFolder::picture(const std::string& name) const {
  return decode_picture(contents(path(name))).value();
}

}  // namespace sightline::app::test
