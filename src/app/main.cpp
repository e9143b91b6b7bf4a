// The command line: what each argument means, and the exit status.
#include <SDL_main.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstring>
#include <utility>

#include "app/cli/commands.hpp"
#include "app/cli/points.hpp"
#include "app/common/text.hpp"
#include "app/demo/demo.hpp"

namespace sightline::app {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;
constexpr int picture_side_limit = 8192;

/// The arguments of every command, as they were typed.
struct Arguments {
  SceneRequest request;
  std::string output;
  std::string size = "1280x720";
  std::string backend;
  std::string pass = "final";
  std::vector<std::string> show;
  std::string lamp;
  std::string ambient;
  std::vector<std::string> at;
  std::string points;
  std::string from;
  std::string to;
  double radius = 0;
  double range = unlimited_range;
  double height = 0;
  std::uint32_t receiver = 1;
  bool no_optimize = false;
  bool still = false;
  bool refer = false;
  std::optional<float> distance;
  std::optional<float> hour;
  double seconds = 0;
};

std::optional<glm::ivec2> parse_size(const std::string& text) {
  const std::size_t split = text.find_first_of("xX");
  glm::ivec2 size(0);
  const bool read = split != std::string::npos && CLI::detail::lexical_cast(text.substr(0, split), size.x) &&
                    CLI::detail::lexical_cast(text.substr(split + 1), size.y);
  if (!read || std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > picture_side_limit)
    return std::nullopt;
  return size;
}

std::optional<glm::vec4> parse_ambient(const std::string& text) {
  return detail::parse_color(text, detail::AlphaPlace::last);
}

/// Lets through only what `parse` can read.
template <class Parse>
CLI::Validator read_by(Parse parse, const std::string& expected) {
  return {[=](const std::string& text) {
            return parse(text) ? std::string()
                               : "expected " + expected + " but found " + detail::in_quotes(text);
          },
          ""};
}

std::optional<Backend> backend_named(const std::string& name) {
  for (const Backend backend : {Backend::sdl, Backend::cpu, Backend::gl}) {
    if (name == name_of(backend)) return backend;
  }
  return std::nullopt;
}

void add_scene_options(CLI::App& command, SceneRequest& request, const char* positional = "SCENE") {
  command
      .add_option(positional, request.name,
                  "A scene file, a level to import, or one of " + built_in_names() + ", " + empty_scene_name)
      ->type_name("")
      ->required(command.get_parent() != nullptr);
  command
      .add_option("--walls", request.walls,
                  "What blocks light in a level: NAME, KEY=VALUE, tile:ID, terrain:NAME, not:..., alpha:..., "
                  "auto or none; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command
      .add_option("--level", request.level,
                  "The LDtk level or world, map of a Tiled world, or Foundry storey to take")
      ->type_name("NAME");
  command.add_option("--top", request.top, "The height of a level's walls that have none")->type_name("N");
  command
      .add_option("--alpha-tolerance", request.alpha_tolerance,
                  "How far walls may stray from a picture's alpha (1)")
      ->type_name("PIXELS");
  command.add_flag("--unsquash", request.unsquash,
                   "Stretch an isometric level until its cells are square, as the demo does");
  command.add_option("--weld", request.weld, "Close gaps up to this wide")->type_name("DISTANCE");
}

void add_size_option(CLI::App& command, Arguments& arguments) {
  command.add_option("--size", arguments.size, "In pixels (default 1280x720)")
      ->type_name("WxH")
      ->check(read_by(parse_size, "WxH, each from 1 to " + std::to_string(picture_side_limit) + ","));
}

void add_picture_options(CLI::App& command, Arguments& arguments, const std::string& default_backend) {
  add_size_option(command, arguments);
  command
      .add_option("--backend", arguments.backend, "What draws the light (default " + default_backend + ")")
      ->type_name("sdl|cpu|gl")
      ->check(read_by(backend_named, "sdl, cpu or gl"));
}

/// Either `--at` or `--points` must be given.
void add_point_options(CLI::App& command, Arguments& arguments, const std::string& form,
                       const CLI::Validator& check) {
  CLI::Option* at =
      command.add_option("--at", arguments.at, "One point or more")->type_name(form)->check(check);
  CLI::Option* points =
      command
          .add_option("--points", arguments.points, "A file with " + form + " a line; - is standard input")
          ->type_name("FILE")
          ->excludes(at);
  command.callback([=] {
    if (at->empty() && points->empty()) throw CLI::RequiredError("--at or --points");
  });
}

void describe_commands(CLI::App& program, Arguments& arguments) {
  program.set_version_flag("--version", "sightline " SIGHTLINE_VERSION);
  program.require_subcommand(0, 1);
  program.footer("Exit status: 0 done, 1 bad input or a failure (for check, also gaps found), 2 bad usage.");
  const CLI::Validator point = read_by(parse_point, "X,Y");

  CLI::App& render = *program.add_subcommand("render", "Draw a scene into a PNG file, with no display");
  add_scene_options(render, arguments.request);
  render.add_option("-o,--output", arguments.output, "The picture to write")
      ->type_name("OUT.png")
      ->required();
  add_picture_options(render, arguments, "cpu");
  render
      .add_option("--pass", arguments.pass, "The lit scene (default), the bare light map, or the air alone")
      ->type_name("final|light|air")
      ->check(CLI::IsMember({"final", "light", "air"}).description(""));
  render.add_option("--show", arguments.show, "Diagrams to draw on top, with commas between")
      ->type_name("walls,gaps,working")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"walls", "gaps", "working"}).description(""));
  render.add_option("--lamp", arguments.lamp, "Add the demo's mouse light here")
      ->type_name("X,Y")
      ->check(point);
  render.add_option("--ambient", arguments.ambient, "In place of the scene's ambient light")
      ->type_name("#RRGGBB")
      ->check(read_by(parse_ambient, "a colour such as '#404060'"));
  render.add_option("--hour", arguments.hour, "The time of day in demo:village, from 0 to 24")
      ->type_name("H");
  render.add_option("--seconds", arguments.seconds, "How far into a built-in scene's animation (default 0)")
      ->type_name("S");

  CLI::App& query = *program.add_subcommand("query", "Print what each eye sees, as a line of JSON");
  add_scene_options(query, arguments.request);
  add_point_options(query, arguments, "X,Y", point);
  query.add_option("--range", arguments.range, "How far the eyes see (default: no limit)")->type_name("R");
  query.add_option("--height", arguments.height, "Of the eyes, above the ground (default 0)")->type_name("Z");
  query.add_flag("--no-optimize", arguments.no_optimize,
                 "Start sooner and answer slower; the answers are the same");

  CLI::App& path =
      *program.add_subcommand("path", "Print the shortest path between two points, as a line of JSON");
  add_scene_options(path, arguments.request);
  CLI::Option* from = path.add_option("--from", arguments.from, "The start")->type_name("X,Y")->check(point);
  CLI::Option* to =
      path.add_option("--to", arguments.to, "The goal")->type_name("X,Y")->check(point)->needs(from);
  from->needs(to);
  CLI::Option* pairs =
      path.add_option("--pairs", arguments.points, "A file with X1,Y1,X2,Y2 a line; - is standard input")
          ->type_name("FILE")
          ->excludes(from, to);
  path.add_option("--radius", arguments.radius, "Of the body that walks (default 0)")->type_name("R");
  path.callback([=] {
    if (from->empty() && pairs->empty()) throw CLI::RequiredError("--from and --to, or --pairs,");
  });

  CLI::App& light = *program.add_subcommand("light", "Print the light at each point, as a line of JSON");
  add_scene_options(light, arguments.request);
  add_point_options(light, arguments, "X,Y[,Z]", read_by(is_place, "X,Y or X,Y,Z"));
  light
      .add_option("--receiver", arguments.receiver,
                  "Count only lights whose receivers share a bit with this (default 1)")
      ->type_name("BITS");

  CLI::App& time = *program.add_subcommand("time", "Time 60 light maps on the cpu back end, with one thread");
  add_scene_options(time, arguments.request);
  add_size_option(time, arguments);
  time.add_flag("--still", arguments.still, "Do not move the lights");

  CLI::App& convert = *program.add_subcommand("convert", "Import a level and save it as a scene file");
  add_scene_options(convert, arguments.request, "LEVEL");
  convert.add_option("-o,--output", arguments.output, "The scene file to write")
      ->type_name("SCENE.json")
      ->required();
  convert
      .add_flag("--refer", arguments.refer,
                "Refer to the level in place of copying it, and so follow its edits")
      ->excludes("--weld");

  CLI::App& check = *program.add_subcommand("check", "List gaps that leak light");
  add_scene_options(check, arguments.request);
  check
      .add_option("--distance", arguments.distance,
                  "The widest gap to list (default: judged by the walls' size)")
      ->type_name("DISTANCE");
  check.add_option("-o,--output", arguments.output, "Save the scene, with its welds")
      ->type_name("SCENE.json");

  // These come last, so that the commands do not inherit them.
  add_scene_options(program, arguments.request);
  add_picture_options(program, arguments, "the fastest that works");
  program.callback([&program] {
    if (!program.get_subcommands().empty() && program.count("SCENE") != 0) {
      throw CLI::ValidationError("a command takes one scene, named after the command");
    }
  });
}

Result<glm::vec2> point_argument(const std::string& option, const std::string& text) {
  return checked_point(parse_point(text).value(), option + " " + text);
}

Result<void> query_command(const Arguments& arguments) {
  if (!(arguments.range >= 0)) {
    return Error{ErrorCode::bad_argument, "--range: must be 0 or more, not " + number_text(arguments.range)};
  }
  if (!(arguments.height >= 0 && arguments.height <= coordinate_limit)) {
    return Error{ErrorCode::bad_argument,
                 "--height: must be from 0 to 16777216, not " + number_text(arguments.height)};
  }
  QueryOptions options{.range = float(std::min<double>(arguments.range, unlimited_range)),
                       .height = float(arguments.height),
                       .optimize = !arguments.no_optimize};
  for (const std::string& text : arguments.at) {
    const Result<glm::vec2> eye = point_argument("--at", text);
    if (!eye) return eye.error();
    options.eyes.push_back(eye.value());
  }
  if (arguments.at.empty()) {
    Result<std::vector<glm::vec2>> eyes = read_points(arguments.points);
    if (!eyes) return eyes.error();
    options.eyes = std::move(eyes).value();
    if (options.eyes.empty()) report("warning", arguments.points + ": there are no points in it");
  }
  return run_query(arguments.request, options);
}

Result<void> path_command(const Arguments& arguments) {
  if (!(arguments.radius >= 0 && arguments.radius <= coordinate_limit))
    return Error{ErrorCode::bad_argument,
                 "--radius: must be from 0 to 16777216, not " + number_text(arguments.radius)};
  if (arguments.from.empty()) {
    const Result<std::vector<Segment>> pairs = read_pairs(arguments.points);
    if (!pairs) return pairs.error();
    if (pairs.value().empty()) report("warning", arguments.points + ": there are no pairs in it");
    return run_path(arguments.request, pairs.value(), float(arguments.radius));
  }
  const Result<glm::vec2> from = point_argument("--from", arguments.from);
  const Result<glm::vec2> to = point_argument("--to", arguments.to);
  if (!from || !to) return from ? to.error() : from.error();
  return run_path(arguments.request, std::array{Segment{from.value(), to.value()}}, float(arguments.radius));
}

Result<void> light_command(const Arguments& arguments) {
  if (arguments.at.empty()) {
    const Result<std::vector<Place>> places = read_places(arguments.points);
    if (!places) return places.error();
    if (places.value().empty()) report("warning", arguments.points + ": there are no points in it");
    return run_light(arguments.request, places.value(), arguments.receiver);
  }
  std::vector<Place> places;
  for (const std::string& text : arguments.at) {
    const Result<Place> place = read_place(text, "--at " + text);
    if (!place) return place.error();
    places.push_back(place.value());
  }
  return run_light(arguments.request, places, arguments.receiver);
}

Result<void> render_command(const Arguments& arguments) {
  const auto shows = [&](const char* what) {
    return std::count(arguments.show.begin(), arguments.show.end(), what) > 0;
  };
  if (arguments.hour && !(*arguments.hour >= 0 && *arguments.hour <= 24))
    return Error{ErrorCode::bad_argument,
                 "--hour: must be from 0 to 24, not " + number_text(*arguments.hour)};
  if (!(arguments.seconds >= 0 && arguments.seconds <= 86400))
    return Error{ErrorCode::bad_argument,
                 "--seconds: must be from 0 to 86400, not " + number_text(arguments.seconds)};
  Shot shot{.seconds = arguments.seconds,
            .hour = arguments.hour,
            .pass = arguments.pass == "light" ? Pass::light
                    : arguments.pass == "air" ? Pass::air
                                              : Pass::final,
            .shown = {.walls = shows("walls"), .gaps = shows("gaps"), .working = shows("working")}};
  if (const std::optional<glm::vec4> ambient = parse_ambient(arguments.ambient))
    shot.ambient = Color(*ambient);
  if (!arguments.lamp.empty()) {
    const Result<glm::vec2> lamp = point_argument("--lamp", arguments.lamp);
    if (!lamp) return lamp.error();
    shot.lamp = lamp.value();
  }
  return run_render(arguments.request, {.file = path_from_utf8(arguments.output),
                                        .size = parse_size(arguments.size).value(),
                                        .backend = backend_named(arguments.backend).value_or(Backend::cpu),
                                        .shot = shot});
}

/// False if `check` found gaps.
Result<bool> run_command(const CLI::App& program, Arguments& arguments) {
  if (!(arguments.request.top >= 0)) {
    return Error{ErrorCode::bad_argument,
                 "--top: must be 0 or more, not " + number_text(arguments.request.top)};
  }
  arguments.request.top = std::min(arguments.request.top, unlimited_height);
  Result<void> done;
  if (program.got_subcommand("check"))
    return run_check(arguments.request, arguments.distance, arguments.output);
  if (program.got_subcommand("query")) {
    done = query_command(arguments);
  } else if (program.got_subcommand("path")) {
    done = path_command(arguments);
  } else if (program.got_subcommand("light")) {
    done = light_command(arguments);
  } else if (program.got_subcommand("time")) {
    done = run_time(arguments.request, parse_size(arguments.size).value(), arguments.still);
  } else if (program.got_subcommand("render")) {
    done = render_command(arguments);
  } else if (program.got_subcommand("convert")) {
    done = run_convert(arguments.request, arguments.output, arguments.refer);
  } else {
    if (program.count("SCENE") == 0) arguments.request.name = built_ins().front().name;
    done = run_demo(arguments.request, backend_named(arguments.backend), parse_size(arguments.size).value());
  }
  if (!done) return done.error();
  return true;
}

/// A misspelt command is taken for the demo's scene, which would put the blame on the word after it.
std::string cause_of(const CLI::ParseError& error, const CLI::App& program) {
  const std::vector<std::string> extras = program.remaining();
  if (!program.get_subcommands().empty() || program.count("SCENE") == 0 || extras.empty() ||
      extras[0].starts_with('-'))
    return error.what();
  return detail::in_quotes(program.get_option("SCENE")->results().front()) + " is not a command";
}

int run_program(int count, char** words) {
  CLI::App program("Exact, fast 2D lighting and visibility. With no command, it opens the demo.",
                   "sightline");
  Arguments arguments;
  describe_commands(program, arguments);
  try {
    program.parse(count, words);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string command =
        program.get_subcommands().empty() ? "" : program.get_subcommands()[0]->get_name() + " ";
    report("error", cause_of(error, program));
    std::fprintf(stderr, "Run 'sightline %s--help' for the usage.\n", command.c_str());
    return exit_usage;
  }
  Result<bool> passed = run_command(program, arguments);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    passed = Error{ErrorCode::bad_file, std::string("standard output: ") + std::strerror(errno)};
  }
  if (!passed) report("error", passed.error().message);
  return passed && passed.value() ? 0 : exit_failure;
}

}  // namespace
}  // namespace sightline::app

int main(int argc, char* argv[]) {
  try {
    return sightline::app::run_program(argc, argv);
  } catch (const std::bad_alloc&) {
    sightline::app::report("error", "there is not enough memory");
  } catch (const std::exception& error) {
    sightline::app::report("error", error.what());
  }
  return sightline::app::exit_failure;
}
