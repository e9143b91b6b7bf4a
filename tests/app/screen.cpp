#include "app/screen.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <array>
#include <span>
#include <sstream>

namespace sightline::app::test {

struct TestScreen::Connection {
  Display* display = nullptr;

  Atom atom(const char* name) const { return XInternAtom(display, name, False); }

  std::string title_of(Window window) const {
    char* name = nullptr;
    XTextProperty property{};
    if (XGetWMName(display, window, &property) != 0) name = reinterpret_cast<char*>(property.value);
    std::string title = name != nullptr ? name : "";
    XFree(name);
    return title;
  }

  /// 0 if there is none.
  Window window() const {
    Window unused = 0;
    Window* all = nullptr;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &all, &count);
    Window found = 0;
    for (const Window each : std::span(all, count)) {
      if (title_of(each).find("Sightline") != std::string::npos) found = each;
    }
    XFree(all);
    return found;
  }

  void send(const char* message, std::array<unsigned long, 5> data) const {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window();
    event.xclient.message_type = atom(message);
    event.xclient.format = 32;
    std::copy(data.begin(), data.end(), event.xclient.data.l);
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    XSync(display, False);
  }
};

TestScreen::TestScreen(const std::filesystem::path& folder)
    : folder_(folder),
      server_(
          {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r", "-screen", "0", "1400x1000x24"},
          folder),
      x_(std::make_unique<Connection>()) {
  // It prints the number of a free display once it is ready.
  eventually([&] { return server_.status() || server_.out().ends_with('\n'); });
  if (!server_.out().ends_with('\n')) {
    ADD_FAILURE() << "Xvfb did not start: " << server_.err();
    return;
  }
  const std::string name = std::string(":").append(std::to_string(std::stoi(server_.out())));
  x_->display = XOpenDisplay(name.c_str());
  if (x_->display != nullptr) name_ = name;
  // A window may go away between two calls.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

TestScreen::~TestScreen() {
  if (x_->display != nullptr) XCloseDisplay(x_->display);
}

std::string TestScreen::title() const { return x_->title_of(x_->window()); }

int TestScreen::red_at(glm::ivec2 pixel) const {
  XImage* image = XGetImage(x_->display, x_->window(), pixel.x, pixel.y, 1, 1, AllPlanes, ZPixmap);
  if (image == nullptr) return -1;
  const auto red = static_cast<int>(XGetPixel(image, 0, 0) >> 16 & 255);
  XDestroyImage(image);
  return red;
}

void TestScreen::xdotool(const std::string& commands) const {
  Words command{"xdotool"};
  std::istringstream words(commands);
  for (std::string word; words >> word;) command.push_back(word == "W" ? std::to_string(x_->window()) : word);
  Process tool(command, folder_, name_);
  EXPECT_EQ(tool.wait(), 0) << commands << ": " << tool.err();
}

void TestScreen::move(glm::ivec2 pixel) const {
  xdotool("mousemove --window W " + std::to_string(pixel.x) + " " + std::to_string(pixel.y));
}

void TestScreen::close_window() const { x_->send("WM_PROTOCOLS", {x_->atom("WM_DELETE_WINDOW")}); }

// The XDND protocol: offer a list of addresses, drop it, and hand it over when asked.
void TestScreen::drop(const std::filesystem::path& file) const {
  Display* display = x_->display;
  const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, x_->atom("XdndSelection"), source, CurrentTime);
  x_->send("XdndEnter", {source, 5UL << 24, x_->atom("text/uri-list")});
  x_->send("XdndPosition", {source, 0, 0, CurrentTime, x_->atom("XdndActionCopy")});
  x_->send("XdndDrop", {source});
  XEvent asked{};
  ASSERT_TRUE(eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &asked) != 0; }));
  const XSelectionRequestEvent& request = asked.xselectionrequest;
  const std::string list = "file://" + file.string() + "\r\n";
  XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()), int(list.size()));
  XEvent reply{};
  reply.xselection = {
      SelectionNotify,  0,           True, display, request.requestor, request.selection, request.target,
      request.property, request.time};
  XSendEvent(display, request.requestor, False, NoEventMask, &reply);
  XSync(display, False);
}

}  // namespace sightline::app::test
