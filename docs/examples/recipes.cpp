// The manual's recipes that need no window. Each prints a line. An argument names a level, like level.tmx.
#include <cstdint>
#include <cstdio>
#include <glm/geometric.hpp>
#include <sightline/lighting.hpp>
#include <sightline/scene.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace {

void look_over_a_fence() {
  sightline::World world;
  world.add_line({5, 0}, {5, 10}, {.top = 1});
  const bool crouching = world.line_of_sight({2, 5}, {8, 5}, {.height = 0.5F});  // False.
  const bool standing = world.line_of_sight_3d({2, 5, 1.8F}, {8, 5, 0.5F});      // True: over the fence.
  std::printf("Seen crouching: %d. Standing: %d.\n", crouching, standing);
}

void slide_along_a_wall() {
  sightline::World world;
  world.add_line({5, -10}, {5, 10});
  constexpr float radius = 1;
  const sightline::ShapeId self = world.add_circle(radius).value();
  glm::vec2 at{0, 0};
  glm::vec2 move{8, 6};
  for (int slide = 0; slide < 3 && glm::length(move) > 1e-6F; ++slide) {
    const sightline::RayQuery path{.eye = at, .direction = move, .range = glm::length(move), .ignore = self};
    const sightline::RayHit hit = world.circle_cast(path, radius).value();
    at = hit.clear_point;
    if (!hit.shape) break;
    move *= 1 - hit.distance / path.range;            // What is left of the move,
    move -= hit.normal * glm::dot(move, hit.normal);  // along the wall.
  }
  std::printf("Slid to %.1f, %.1f.\n", at.x, at.y);
}

void light_a_side_view() {
  constexpr std::string_view plan =
      "................"
      "................"
      "##..############"
      "##.............#"
      "##.............#"
      "################";
  std::vector<std::uint8_t> tiles;
  for (const char mark : plan) tiles.push_back(mark == '#' ? 1 : 0);

  sightline::World world;
  const sightline::ShapeId ground =
      world.add_grid({.width = 16, .height = 6, .cell_size = {16, 16}}, tiles).value();
  constexpr float down = sightline::full_turn / 4;
  const sightline::SunLight suns[] = {{.direction = down - 0.2F, .intensity = 0.5F}};
  const sightline::SkyLight sky{
      .color = sightline::rgb(0x88aaff), .direction = down, .cone = sightline::full_turn / 2};
  const sightline::Frame frame{.settings = {.wall_depth = 16, .bounce = 0.4F, .sky = sky, .glow_range = 400},
                               .suns = suns};

  sightline::LightField field;
  field.update(world, frame).value();
  const auto blue_at = [&](glm::vec2 point) { return field.light_at(point).value().b; };
  std::printf("Outside %.1f, in the cave %.1f, ", blue_at({128, 16}), blue_at({208, 64}));
  world.set_tile(ground, {12, 2}, false);
  field.update(world, frame).value();
  std::printf("and under a new shaft %.1f.\n", blue_at({208, 64}));
}

void keep_fog_of_war() {
  sightline::World world;
  world.add_line({160, 0}, {160, 140});
  const sightline::ShapeId goblin =
      world.add_circle(5, {.transform = {{60, 40}}, .material = sightline::ShapeMaterial::body}).value();
  sightline::LightField field;
  sightline::LightMap map;

  sightline::ExploredMap explored = sightline::ExploredMap::create(2).value();
  const sightline::LightingSettings settings{.ambient = {1, 1, 1}, .remembered = sightline::rgb(0x404858)};

  for (const glm::vec2 player : {glm::vec2{120, 60}, {200, 60}}) {
    const sightline::VisibilityQuery viewers[] = {
        {.eye = player, .range = 100, .range_softness = 0.2F, .bodies = false}};
    field.update(world, {.settings = settings, .viewers = viewers, .explored = &explored}).value();
    explored.reveal(field, viewers[0]).value();
    map.draw(field, {320, 180}).value();
    const bool draw_goblin = field.sight_at({60, 40}, goblin).value() > 0;

    const auto red_at = [&](std::size_t x, std::size_t y) { return map.pixels()[4 * (y * 320 + x)]; };
    std::printf("West %d, east %d, goblin %d. ", red_at(100, 60), red_at(240, 40), draw_goblin);
  }

  const std::vector<std::uint8_t> saved = explored.save();
  const sightline::Result<sightline::ExploredMap> restored = sightline::ExploredMap::restore(saved);
  std::printf("Restored %.0f.\n", restored.value().explored_at({100, 60}));
}

void hide_in_smoke_and_darkness() {
  sightline::World world;
  const sightline::Color half{0.5F, 0.5F, 0.5F};
  world.add_box({40, 40}, {.material = sightline::ShapeMaterial::mist, .color = half, .thickness = 20})
      .value();
  const glm::vec3 guard{-60, 0, 16};
  const float through = world.transmission(guard, {60, 0, 16}).g;   // 0.06: too little to see by.
  const float at_edge = world.transmission(guard, {-20, 0, 16}).g;  // 0.5

  const sightline::AmbientZone spell[] = {
      {.points = {{-90, 50}, {-30, 50}, {-30, 110}, {-90, 110}}, .fade = 8, .light = sightline::Color(0)}};

  const sightline::Light lights[] = {{.position = guard, .range = 200}};
  sightline::LightField field;
  field.update(world, {.lights = lights, .zones = spell}).value();
  std::printf("Through the smoke %.2f, at its edge %.2f. In the spell %.1f.\n", through, at_edge,
              field.light_at({-60, 80}).value().g);
}

void fill_a_lake() {
  sightline::World world;
  const sightline::ShapeOptions water{
      .material = sightline::ShapeMaterial::mist, .color = {0.2F, 0.5F, 0.6F}, .thickness = 40};
  world.add_solid({{0, 100}, {200, 100}, {160, 180}, {40, 180}}, water).value();

  const sightline::SunLight suns[] = {{.direction = sightline::full_turn / 4}};
  sightline::LightField field;
  field.update(world, {.suns = suns}).value();
  const auto red_at = [&](float y) { return field.light_at({100, y}).value().r; };
  std::printf("Near the surface %.1f, in the deep %.1f.\n", red_at(105), red_at(160));
}

void trace_a_sprite() {
  const glm::ivec2 size{8, 8};
  const std::vector<std::uint8_t> rgba_bytes(std::size_t{4} * 8 * 8, 255);
  sightline::World world;
  const auto walls = sightline::walls_from_alpha(rgba_bytes, size, {.tolerance = 1.5F}).value();
  for (const sightline::SceneWall& wall : walls) sightline::add_wall(world, wall).value();
  std::printf("Seen through the sprite: %d.\n", world.line_of_sight({-1, 4}, {9, 4}));
}

bool light_a_level(const char* file) {
  const sightline::Result<sightline::LoadedScene> loaded = sightline::load_scene(file, {.top = 48});
  if (!loaded) {
    std::fprintf(stderr, "%s\n", loaded.error().message.c_str());
    return false;
  }
  for (const std::string& warning : loaded.value().warnings) std::fprintf(stderr, "%s\n", warning.c_str());
  const sightline::Scene& scene = loaded.value().scene;
  sightline::SceneWorld level = sightline::build_world(scene).value();
  level.world.optimize();

  const sightline::Frame frame{.lights = level.lights,
                               .camera = sightline::Camera::fit(sightline::bounds_of(scene), {320, 180}),
                               .settings = scene.settings,
                               .suns = level.suns,
                               .zones = level.zones};
  sightline::LightField field;
  field.update(level.world, frame).value();
  sightline::LightMap map;
  map.draw(field, {320, 180}).value();

  std::size_t lit = 0;
  for (std::size_t red = 0; red < map.pixels().size(); red += 4) lit += map.pixels()[red] > 127 ? 1 : 0;
  std::printf("Shapes: %zu. Lights: %zu. Lit: %zu%%.\n", scene.walls.size(), level.lights.size(),
              lit * 400 / map.pixels().size());
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  look_over_a_fence();
  slide_along_a_wall();
  light_a_side_view();
  keep_fog_of_war();
  hide_in_smoke_and_darkness();
  fill_a_lake();
  trace_a_sprite();
  return argc < 2 || light_a_level(argv[1]) ? 0 : 1;
}
