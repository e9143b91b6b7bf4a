// A thousand moving lights, each with its own polygon and shadows.
#include <array>
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/built_in.hpp"
#include "app/scenes/swatches.hpp"

namespace sightline::app {
namespace {

constexpr glm::vec2 swarm_center{640, 360};
/// The lights circle on ellipses of this shape.
constexpr glm::vec2 swarm_stretch{1.75F, 1};

Scene build_swarm() {
  Scene scene;
  scene.bounds = Rect({0, 0}, {1280, 720});
  scene.settings = {
      .ambient = rgb(0x14142a), .wall_depth = 4, .tone_mapping = ToneMapping::filmic, .exposure = 0.7F};
  for (int row = 0; row < 12; ++row) {
    for (int column = 0; column < 19; ++column) {
      const glm::vec2 place(28 + 68 * (float(column) + float(row % 2) / 2), 35 + 59 * float(row));
      const int sides = 3 + int(4 * chance(row, column, 1));
      const float radius = 10 + 8 * chance(row, column, 2);
      scene.walls.push_back(
          solid("stone", regular_polygon({0, 0}, radius, sides), place, 6 * chance(row, column, 3)));
    }
  }
  constexpr std::array<std::uint32_t, 6> palette{0xff2050, 0xff8010, 0x10e090, 0x1880ff, 0x9030ff, 0xff2050};
  for (int i = 0; i < 1000; ++i) {
    // Five spiral arms, each shading into the next one's colour.
    const int arm = i % 5;
    const float out = std::pow((float(i) + 12) / 1012, 0.62F);
    const float angle =
        full_turn * float(arm) / 5 + 3.4F * out + 0.9F * (chance(i, 1) - chance(i, 4)) * chance(i, 5);
    const Color color = glm::mix(rgb(palette[arm]), rgb(palette[arm + 1]), 0.3F * chance(i, 2));
    const glm::vec2 position = swarm_center + heading(angle) * swarm_stretch * out * 390.0F;
    add_light(scene, "spark",
              {.position = position, .range = 60, .color = color, .intensity = 0.16F, .height = 60});
  }
  return scene;
}

void dress_swarm(const Layout& layout, const Framing& view, Drawing& drawing) {
  drawing.fill(sides_of(view.area()), swatches::marble(), Placement::around({0, 0}, 128));
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    if (is_solid(layout.scene.walls[i])) drawing.fill(layout.outlines[i], rgba(0xffffff));
    drawing.stroke(layout.outlines[i], {rgba(0xffffff), 1.5F});
  }
}

void animate_swarm(const Scene& scene, const World& world, double seconds, Cast& cast) {
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    Light& light = cast.lights[i];
    if (scene.lights[i].name == "spark") {
      const auto turn = static_cast<float>(std::fmod(seconds * -0.09, full_turn));
      const auto wobble =
          static_cast<float>(std::fmod(seconds * (0.6 + chance(int(i), 3)) + double(i), full_turn));
      light.position = swarm_center +
                       rotated((light.position - swarm_center) / swarm_stretch, turn) * swarm_stretch +
                       12.0F * heading(wobble);
      if (const Result<glm::vec2> clear = world.push_out(light.position, 3)) light.position = clear.value();
    }
    cast.props.push_back({PropKind::halo, light.position, 5, light.color * 0.6F + 0.4F});
  }
}

}  // namespace

BuiltIn swarm_scene() {
  return {"demo:swarm",  "1,000 moving lights, each with its own polygon and shadows.",
          build_swarm,   dress_swarm,
          animate_swarm, {.position = swarm_center + glm::vec2(0, 8), .range = 300, .intensity = 0.45F}};
}

}  // namespace sightline::app
