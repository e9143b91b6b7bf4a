#include "app/cli/timing.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <glm/common.hpp>

#include "app/common/shapes.hpp"
#include "app/paint/framing.hpp"
#include "sightline/light_map.hpp"

namespace sightline::app {
namespace {

constexpr int timed_frames = 60;
constexpr double circle_pixels = 3;
/// A sun has no place, so it turns instead: by this many radians a frame.
constexpr float sun_turn = 0.0002F;

}  // namespace

Result<Timing> time_light_maps(const Document& document, glm::ivec2 size, bool still) {
  const Framing view = document.framing(size);
  const Frame at_rest = document.frame();
  std::vector<Light> lights(at_rest.lights.begin(), at_rest.lights.end());
  std::vector<SunLight> suns(at_rest.suns.begin(), at_rest.suns.end());
  Frame frame = at_rest;
  frame.lights = lights;
  frame.suns = suns;
  frame.camera = view.camera();

  LightField field;
  LightMap map;
  std::array<double, timed_frames> times{};
  for (int step = 0; step < timed_frames; ++step) {
    if (!still) {
      for (std::size_t i = 0; i < lights.size(); ++i) {
        const glm::vec2 shift =
            view.units(circle_pixels) * heading(full_turn * float(step) / timed_frames + float(i));
        lights[i].position =
            glm::clamp(at_rest.lights[i].position + shift, -coordinate_limit, coordinate_limit);
      }
      for (SunLight& sun : suns) sun.direction += sun_turn;
    }
    const auto start = std::chrono::steady_clock::now();
    Result<void> drawn = field.update(document.world(), frame);
    if (drawn) drawn = map.draw(field, size);
    if (!drawn) return drawn.error();
    times[step] = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  const double first = times[0];
  std::sort(times.begin(), times.end());
  return Timing{first, (times[timed_frames / 2 - 1] + times[timed_frames / 2]) / 2};
}

}  // namespace sightline::app
