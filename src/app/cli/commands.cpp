#include "app/cli/commands.hpp"

#include <algorithm>
#include <cmath>

#include "app/cli/timing.hpp"
#include "app/common/text.hpp"
#include "app/document/level_edits.hpp"
#include "sightline/paths.hpp"

namespace sightline::app {
namespace {

Result<LoadedScene> load_and_report(const SceneRequest& request) {
  Result<LoadedScene> loaded = load(request);
  if (loaded) report(loaded.value());
  return loaded;
}

Result<SceneWorld> load_world(const SceneRequest& request) {
  const Result<LoadedScene> loaded = load_and_report(request);
  if (!loaded) return loaded.error();
  Result<SceneWorld> built = build_world(loaded.value().scene);
  if (!built) return in_place(request.name, built.error());
  return built;
}

Result<Document> open_and_report(const SceneRequest& request) {
  Result<Document> document = Document::open(request);
  if (document) report(document.value().loaded());
  return document;
}

/// Whether anything in the scene gives light but its ambient.
bool has_light(const Scene& scene) {
  const auto emits = [](const SceneWall& wall) { return wall.emission != Color(0); };
  return !scene.lights.empty() || !scene.suns.empty() || !scene.zones.empty() || scene.settings.sky ||
         std::any_of(scene.walls.begin(), scene.walls.end(), emits);
}

bool has_haze(const Scene& scene) {
  const auto hazy = [](const SceneZone& each) { return each.zone.haze.value_or(Color(0)) != Color(0); };
  return scene.settings.haze != Color(0) || std::any_of(scene.zones.begin(), scene.zones.end(), hazy);
}

std::string color_list(Color color) {
  return "[" + number_text(color.r) + "," + number_text(color.g) + "," + number_text(color.b) + "]";
}

std::string point_list(std::span<const glm::vec2> points) {
  std::string text = "[";
  for (const glm::vec2 point : points)
    text.append(text.size() == 1 ? "[" : ",[").append(point_text(point)).append("]");
  return text + "]";
}

Result<void> save_and_say(const LoadedScene& loaded, const std::string& output) {
  Result<void> saved = save_from(loaded, path_from_utf8(output));
  if (saved) {
    print("wrote " + output + ": " + counted(loaded.scene.walls.size(), "shape") + ", " +
          counted(loaded.scene.lights.size(), "light"));
  }
  return saved;
}

std::string wall_text(const Scene& scene, std::size_t index) {
  const std::string& name = scene.walls[index].name;
  return "walls[" + std::to_string(index) + "]" + (name.empty() ? "" : ' ' + detail::in_quotes(name));
}

}  // namespace

Result<void> run_query(const SceneRequest& request, const QueryOptions& options) {
  Result<SceneWorld> built = load_world(request);
  if (!built) return built.error();
  World& world = built.value().world;
  if (options.optimize) world.optimize();

  VisibilityPolygon seen;
  for (const glm::vec2 eye : options.eyes) {
    const Result<void> done =
        world.visibility({.eye = eye, .range = options.range, .height = options.height}, seen);
    if (!done) return in_place("the eye at " + point_text(eye), done.error());
    print("{\"eye\":[" + point_text(eye) + "],\"area\":" + number_text(seen.area()) +
          ",\"polygon\":" + point_list(seen.vertices()) + "}");
  }
  return {};
}

Result<void> run_path(const SceneRequest& request, std::span<const Segment> pairs, float radius) {
  Result<SceneWorld> built = load_world(request);
  if (!built) return built.error();
  World& world = built.value().world;
  world.optimize();

  PathFinder finder;
  Path path;
  for (const auto& [from, to] : pairs) {
    if (const Result<void> done = finder.find(world, {from, radius}, to, path); !done)
      return in_place("the path from " + point_text(from), done.error());
    print(path.reaches
              ? "{\"length\":" + number_text(path.length) + ",\"path\":" + point_list(path.points) + "}"
              : R"({"length":null,"path":null})");
  }
  return {};
}

Result<void> run_light(const SceneRequest& request, std::span<const Place> places, std::uint32_t receiver) {
  const Result<Document> document = open_and_report(request);
  if (!document) return document.error();
  LightField field;
  if (const Result<void> updated = field.update(document.value().world(), document.value().frame()); !updated)
    return in_place(request.name, updated.error());

  std::vector<glm::vec3> in_space;
  for (const auto& [point, height] : places) {
    if (height) in_space.emplace_back(point, *height);
  }
  std::vector<LightSample> samples(in_space.size());
  if (const Result<void> done = field.sample(in_space, samples, receiver); !done)
    return in_place(request.name, done.error());

  const bool hazy = has_haze(document.value().scene());
  auto sample = samples.begin();
  for (const auto& [point, height] : places) {
    const Result<Color> found = height ? (sample++)->light : field.light_at(point, receiver);
    if (!found) return in_place(request.name, found.error());
    const Result<Color> air = hazy && !height ? field.air_at(point) : Color(0);
    if (!air) return in_place(request.name, air.error());
    print("{\"at\":[" + point_text(point) + (height ? ',' + number_text(*height) : "") + "],\"light\":" +
          color_list(found.value()) + (hazy && !height ? ",\"air\":" + color_list(air.value()) : "") + "}");
  }
  return {};
}

Result<void> run_time(const SceneRequest& request, glm::ivec2 size, bool still) {
  const Result<Document> document = open_and_report(request);
  if (!document) return document.error();
  const Result<Timing> timing = time_light_maps(document.value(), size, still);
  if (!timing) return in_place(request.name, timing.error());
  const auto text = [](double milliseconds) { return number_text(std::round(milliseconds * 1000) / 1000); };
  print("{\"first_ms\":" + text(timing.value().first_ms) +
        ",\"median_ms\":" + text(timing.value().median_ms) + "}");
  return {};
}

Result<void> run_render(const SceneRequest& request, const SnapshotOptions& options) {
  const Result<Document> document = open_and_report(request);
  if (!document) return document.error();
  SnapshotOptions wanted = options;
  if (!has_light(document.value().scene()) && !options.shot.lamp && !options.shot.ambient) {
    // Few editors have lights, so a level gets one. A scene file, and a bare light map, show just what is
    // there.
    wanted.as_the_demo =
        document.value().loaded().format != SceneFormat::sightline && options.shot.pass == Pass::final;
    report("note",
           request.name + " has no lights" +
               (wanted.as_the_demo ? ", so a lamp is added; --lamp X,Y moves it" : "; --lamp X,Y adds one") +
               ", and --ambient '#ffffff' lights it all");
  }
  return write_snapshot(document.value(), wanted);
}

Result<void> run_convert(const SceneRequest& request, const std::string& output, bool refer) {
  Result<LoadedScene> loaded = load_and_report(request);
  if (!loaded) return loaded.error();
  if (!refer) {
    copy_level_in(loaded.value().scene);
  } else if (!loaded.value().scene.level && !refer_to_level(loaded.value(), request)) {
    return Error{ErrorCode::bad_argument,
                 request.name + ": --refer needs the file of another editor's level"};
  }
  return save_and_say(loaded.value(), output);
}

Result<bool> run_check(const SceneRequest& request, std::optional<float> distance,
                       const std::string& output) {
  const Result<LoadedScene> loaded = load_and_report(request);
  if (!loaded) return loaded.error();
  const Scene& scene = loaded.value().scene;
  const float within = distance ? *distance : default_gap_distance(scene);
  const Result<std::vector<Gap>> gaps = find_gaps(scene, within);
  if (!gaps) return in_place(request.name, gaps.error());

  for (const Gap& gap : gaps.value()) {
    print(request.name + ": gap of " + number_text(gap.distance) + " from " + wall_text(scene, gap.wall) +
          " at " + point_text(gap.end) + " to " + wall_text(scene, gap.other_wall) + " at " +
          point_text(gap.nearest));
  }
  print(request.name + ": " + (gaps.value().empty() ? "no gaps" : counted(gaps.value().size(), "gap")) +
        " of " + number_text(within) + " or less");
  if (!output.empty()) {
    if (const Result<void> saved = save_and_say(loaded.value(), output); !saved) return saved.error();
  } else if (request.weld) {
    report("note", "the welds are not saved; add -o SCENE.json to keep them");
  }
  return gaps.value().empty();
}

}  // namespace sightline::app
