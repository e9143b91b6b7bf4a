// A GLFW game, lit by sightline::gl with no SDL. With `--probe` it draws one frame and prints three pixels.
#include <GLFW/glfw3.h>

#include <cstdio>
#include <sightline/gl.hpp>
#include <string_view>

namespace {

constexpr glm::vec2 view{640, 360};
constexpr sightline::Rect crates[] = {{{200, 100}, {260, 160}}, {{400, 220}, {490, 260}}};

void fill(const sightline::Rect& rect, glm::vec2 scale, sightline::Color color) {
  const glm::ivec2 corner = glm::vec2(rect.min.x, view.y - rect.max.y) * scale;
  const glm::ivec2 size = (rect.max - rect.min) * scale;
  glEnable(GL_SCISSOR_TEST);
  glScissor(corner.x, corner.y, size.x, size.y);
  glClearColor(color.r, color.g, color.b, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

/// Returns the pixels for each unit of the view, which a high-DPI display has more of.
glm::vec2 draw_scene(GLFWwindow* window) {
  glm::ivec2 pixels{0, 0};
  glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
  glViewport(0, 0, pixels.x, pixels.y);
  const glm::vec2 scale = glm::vec2(pixels) / view;
  fill({{0, 0}, view}, scale, sightline::rgb(0xc8c8c8));
  for (const sightline::Rect& crate : crates) fill(crate, scale, sightline::rgb(0x965a32));
  return scale;
}

glm::vec2 mouse(GLFWwindow* window) {
  glm::dvec2 place{0, 0};
  glfwGetCursorPos(window, &place.x, &place.y);
  return place;
}

int red_at(glm::vec2 point, glm::vec2 scale) {
  const glm::ivec2 at = glm::vec2(point.x, view.y - point.y) * scale;
  GLubyte pixel[4] = {};
  glReadPixels(at.x, at.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  return pixel[0];
}

void play(GLFWwindow* window, bool probe) {
  sightline::World world;
  for (const sightline::Rect& crate : crates)
    world.add_box((crate.max - crate.min) / 2.0F, {.transform = {(crate.min + crate.max) / 2.0F}});
  const sightline::LightingSettings night{.ambient = sightline::Color(0.1F), .wall_depth = 12};
  auto lighting = sightline::GlLightRenderer::create(glfwGetProcAddress).value();
  sightline::LightField field;

  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    const glm::vec2 lamp = probe ? glm::vec2(120, 130) : mouse(window);
    const glm::vec2 scale = draw_scene(window);
    const sightline::Light lights[] = {{.position = lamp, .range = 400, .source_radius = 8}};
    field.update(world, {.lights = lights, .settings = night}).value();
    lighting.draw(field, {.view_size = view}).value();
    if (probe) {
      std::printf("At the lamp: %d. Halfway to its range: %d. Behind a crate: %d.\n", red_at(lamp, scale),
                  red_at({120, 330}, scale), red_at({300, 130}, scale));
      return;
    }
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
}

}  // namespace

int main(int argc, char** argv) {
  glfwSetErrorCallback([](int /*code*/, const char* text) { std::fprintf(stderr, "%s\n", text); });
  if (glfwInit() == GLFW_FALSE) return 1;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  GLFWwindow* window =
      glfwCreateWindow(static_cast<int>(view.x), static_cast<int>(view.y), "Sightline", nullptr, nullptr);
  if (window != nullptr) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    play(window, argc > 1 && std::string_view(argv[1]) == "--probe");
  }
  const int status = window != nullptr ? 0 : 1;
  glfwTerminate();
  return status;
}
