// A small stealth game: take the gem and get back to the green mat unseen.
// Arrows or WASD walk, E works the door, R starts again. Guards notice you faster in the light, and the
// crate hides you. One world unit is one tile.
#include <SDL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <sightline/render.hpp>
#include <string_view>
#include <vector>

namespace {

using glm::vec2;

// # wall, = window, * lamp, P player, G gem, D door, C crate
constexpr int columns = 30;
constexpr int rows = 17;
constexpr std::array<std::string_view, rows> plan{
    "##############################",  //
    "#      #            #        #",  //
    "#  P   #     *      #      G #",  //
    "#      #            =    *   #",  //
    "# *    #   ##  ##   =        #",  //
    "#      #   ##  ##   #        #",  //
    "###  ###            #  #  #  #",  //
    "#                   #        #",  //
    "#     C             #        #",  //
    "#          ##  ##   ####D#####",  //
    "#          ##  ##            #",  //
    "#   ##                       #",  //
    "#   ##                     * #",  //
    "#        #####==#####   ##   #",  //
    "#  *                    ##   #",  //
    "#                *           #",  //
    "##############################",
};

// A window stops feet but not sight, so it is on the first of these layers only.
constexpr std::uint32_t blocks_feet = 1;
constexpr std::uint32_t blocks_sight = 2;
constexpr std::uint32_t pushable = 4;

constexpr float body_radius = 0.3F;
constexpr vec2 half_tile{0.5F, 0.5F};
constexpr vec2 half_door{0.5F, 0.15F};
constexpr vec2 half_crate{0.6F, 0.6F};

constexpr vec2 screen{960, 544};
constexpr sightline::Camera camera{.zoom = screen.x / columns};

// Calls `visit` with the centre of each tile that is marked so in the plan.
template <class Visit>
void for_each_tile(char mark, Visit visit) {
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (plan[y][x] == mark) visit(vec2(x, y) + half_tile);
    }
  }
}

vec2 find_tile(char mark) {
  vec2 found{0, 0};
  for_each_tile(mark, [&](vec2 center) { found = center; });
  return found;
}

struct Guard {
  std::vector<vec2> route;
  vec2 position = route.back();
  std::size_t next = 0;
  float direction = 0;

  // Turns toward the next corner of the route, then walks there.
  void patrol(float seconds) {
    const vec2 way = route[next] - position;
    const float turn = std::remainder(std::atan2(way.y, way.x) - direction, sightline::full_turn);
    direction += std::clamp(turn, -2 * seconds, 2 * seconds);
    if (std::abs(turn) < 0.2F) position += glm::normalize(way) * 1.6F * seconds;
    if (glm::distance(position, route[next]) < 0.1F) next = (next + 1) % route.size();
  }

  sightline::VisibilityQuery gaze() const {
    return {.eye = position, .range = 7, .direction = direction, .cone = 1.1F, .mask = blocks_sight};
  }
};

struct Game {
  sightline::World world;
  sightline::ShapeId door;
  sightline::ShapeId crate;
  vec2 player = find_tile('P');
  vec2 crate_position = find_tile('C');
  std::vector<Guard> guards{
      {{{18.5F, 2.5F}, {18.5F, 11.5F}, {9.5F, 11.5F}, {9.5F, 2.5F}}},
      {{{22.5F, 11.5F}, {22.5F, 15.2F}, {7.5F, 15.2F}, {22.5F, 15.2F}, {22.5F, 11.5F}, {28, 11.5F}}},
      {{{28, 4.5F}, {22, 4.5F}}}};
  std::vector<sightline::Light> lights;  // The lamps, then a torch for each guard.
  sightline::LightField field;           // What is drawn and what the guards go by, so that the two agree.
  sightline::VisibilityPolygon seen;
  bool door_open = false;
  bool has_gem = false;
  float brightness = 0;  // Of the light on the player, 0 to 1.
  float alarm = 0;       // At 1 the player is caught.

  Game() {
    std::vector<std::uint8_t> tiles;
    for (std::string_view row : plan) {
      for (char mark : row) tiles.push_back(mark == '#' ? 1 : 0);
    }
    constexpr std::uint32_t solid = blocks_feet | blocks_sight;
    world.add_grid({.width = columns, .height = rows}, tiles, {.layers = solid}).value();
    door = world.add_box(half_door, {.transform = {find_tile('D')}, .layers = solid}).value();
    for_each_tile('=',
                  [&](vec2 at) { world.add_box(half_tile, {.transform = {at}, .layers = blocks_feet}); });
    world.optimize();
    crate = world.add_box(half_crate, {.transform = {crate_position}, .layers = solid | pushable}).value();

    for_each_tile('*', [&](vec2 at) {
      lights.push_back({.position = at,
                        .range = 7,
                        .color = sightline::rgb(0xffc080),
                        .source_radius = 0.2F,
                        .mask = blocks_sight});
    });
    lights.resize(lights.size() + guards.size());
  }

  sightline::Frame frame() const {
    return {.lights = lights,
            .camera = camera,
            .settings = {.ambient = sightline::rgb(0x2c3048), .wall_depth = 0.45F}};
  }

  bool caught() const { return alarm >= 1; }
  bool won() const { return has_gem && glm::distance(player, find_tile('P')) < 0.8F; }

  void work_door() {
    if (glm::distance(player, find_tile('D')) > 1.8F) return;
    door_open = !door_open;
    world.set_enabled(door, !door_open);
  }

  // The crate gives way by as much as the player overlaps it; then both are moved clear of everything else.
  void walk(vec2 step) {
    player += step;
    crate_position += player - world.push_out(player, body_radius, {.mask = pushable}).value();
    crate_position = world.push_out(crate_position, half_crate.x, {.ignore = crate}).value();
    world.set_transform(crate, {.position = crate_position});
    player = world.push_out(player, body_radius, {.mask = blocks_feet}).value();
  }

  // The alarm rises with how much of the player the guards see, and how well lit the player is.
  void watch(float seconds) {
    const sightline::Color light = field.light_at(player).value();
    brightness = std::min(std::max({light.r, light.g, light.b}), 1.0F);
    float exposure = 0;
    for (const Guard& guard : guards) {
      world.visibility(guard.gaze(), seen);
      exposure += static_cast<float>(seen.circle_exposure(player, body_radius));
    }
    alarm = std::max(alarm + seconds * (exposure > 0 ? 2.5F * exposure * brightness : -0.3F), 0.0F);
  }

  void move(vec2 heading, float seconds) {
    walk(heading / std::max(glm::length(heading), 1.0F) * 4.0F * seconds);
    has_gem = has_gem || glm::distance(player, find_tile('G')) < 0.6F;

    auto torch = lights.end() - std::ssize(guards);
    for (Guard& guard : guards) {
      guard.patrol(seconds);
      const sightline::VisibilityQuery gaze = guard.gaze();
      *torch++ = {.position = gaze.eye,
                  .range = gaze.range,
                  .color = sightline::rgb(0x80d0ff),
                  .intensity = 0.9F,
                  .direction = gaze.direction,
                  .cone = gaze.cone,
                  .falloff = sightline::Falloff::linear,
                  .mask = gaze.mask};
    }
  }

  void update(vec2 heading, float seconds) {
    const bool playing = !caught() && !won();
    if (playing) move(heading, seconds);
    field.update(world, frame()).value();
    if (playing) watch(seconds);
  }
};

// Drawing.

void fill(SDL_Renderer* renderer, vec2 center, vec2 half_size, std::uint32_t color) {
  const vec2 corner = camera.to_screen(center - half_size);
  const vec2 size = camera.to_screen(center + half_size) - corner;
  const SDL_FRect rect{corner.x, corner.y, size.x, size.y};
  SDL_SetRenderDrawColor(renderer, color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff, 0xff);
  SDL_RenderFillRectF(renderer, &rect);
}

void draw_level(SDL_Renderer* renderer, const Game& game) {
  fill(renderer, vec2(columns, rows) / 2.0F, vec2(columns, rows) / 2.0F, 0xa09c90);
  for_each_tile(' ', [&](vec2 at) { fill(renderer, at, half_tile * 0.94F, 0xa6a296); });
  for_each_tile('#', [&](vec2 at) { fill(renderer, at, half_tile, 0xffffff); });
  for_each_tile('=', [&](vec2 at) { fill(renderer, at, half_tile, 0x70c0e8); });
  for_each_tile('*', [&](vec2 at) { fill(renderer, at, half_tile * 0.3F, 0xffffff); });
  fill(renderer, find_tile('P'), half_tile * 1.5F, 0x50c070);
  fill(renderer, game.crate_position, half_crate, 0xe0a050);
  if (!game.has_gem) fill(renderer, find_tile('G'), half_tile * 0.5F, 0xff40ff);
}

// Drawn after the light, so that they show in the dark.
void draw_pieces_and_gauges(SDL_Renderer* renderer, const Game& game) {
  constexpr vec2 body{body_radius, body_radius};
  fill(renderer, game.crate_position, half_crate * 0.8F, 0x8a6030);
  for (const Guard& guard : game.guards) fill(renderer, guard.position, body, 0xe04040);
  if (!game.door_open) fill(renderer, find_tile('D'), half_door, 0xc07030);
  fill(renderer, game.player, body, game.has_gem ? 0xff80ff : 0x60e0a0);

  const auto gauge = [&](float left, float value, std::uint32_t color) {
    fill(renderer, {left + 2, 0.3F}, {2, 0.12F}, 0x101018);
    fill(renderer, {left + 2 * value, 0.3F}, {2 * value, 0.12F}, color);
  };
  gauge(10.5F, game.brightness, 0xffe080);
  gauge(15.5F, std::min(game.alarm, 1.0F), 0xff4040);
}

const char* title(const Game& game) {
  if (game.caught()) return "Caught! R starts again";
  if (game.won()) return "You got away! R starts again";
  return game.has_gem ? "Get back to the mat" : "Take the gem: arrows walk, E works the door";
}

vec2 held_heading() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto held = [&](SDL_Scancode arrow, SDL_Scancode letter) { return keys[arrow] | keys[letter]; };
  return vec2(held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
              held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W));
}

sightline::Result<void> play(SDL_Window* window, SDL_Renderer* renderer) {
  auto lighting = sightline::LightRenderer::create(renderer);
  if (!lighting) return lighting.error();

  Game game;
  for (Uint64 last = SDL_GetTicks64();;) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) return {};
      if (event.type != SDL_KEYDOWN || event.key.repeat) continue;
      if (event.key.keysym.sym == SDLK_ESCAPE) return {};
      if (event.key.keysym.sym == SDLK_e) game.work_door();
      if (event.key.keysym.sym == SDLK_r) game = Game();
    }
    const Uint64 now = SDL_GetTicks64();
    game.update(held_heading(), std::min(static_cast<float>(now - last) / 1000, 0.05F));
    last = now;

    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 0xff);
    SDL_RenderClear(renderer);
    draw_level(renderer, game);
    if (auto drawn = lighting.value().draw(game.field); !drawn) return drawn;
    draw_pieces_and_gauges(renderer, game);
    SDL_RenderPresent(renderer);
    if (std::string_view(SDL_GetWindowTitle(window)) != title(game)) SDL_SetWindowTitle(window, title(game));
  }
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
  const glm::ivec2 size(screen);
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(size.x, size.y, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
    SDL_Log("No window: %s", SDL_GetError());
    return 1;
  }
  SDL_RenderSetLogicalSize(renderer, size.x, size.y);

  const sightline::Result<void> played = play(window, renderer);
  if (!played) SDL_Log("%s", played.error().message.c_str());
  SDL_DestroyRenderer(renderer);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return played ? 0 : 1;
}
