#include "app/cli/commands.hpp"

#include <algorithm>

#include "app/text.hpp"

namespace sightline::app {
namespace {

Result<LoadedScene> load_and_report(const Source& source) {
  Result<LoadedScene> loaded = load(source);
  if (loaded) report(loaded.value());
  return loaded;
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
  return "walls[" + std::to_string(index) + "]" + (name.empty() ? "" : " " + detail::in_quotes(name));
}

}  // namespace

Result<void> run_query(const Source& source, const QueryOptions& options) {
  const Result<LoadedScene> loaded = load_and_report(source);
  if (!loaded) return loaded.error();
  Result<SceneWorld> built = build_world(loaded.value().scene);
  if (!built) return in_place(source.name, built.error());
  World& world = built.value().world;
  if (options.optimize) world.optimize();

  VisibilityPolygon seen;
  std::string line;
  for (const glm::vec2 eye : options.eyes) {
    const Result<void> done = world.visibility({.eye = eye, .range = options.range}, seen);
    if (!done) return in_place("the eye at " + point_text(eye), done.error());
    line = "{\"eye\":[" + point_text(eye) + "],\"area\":" + number_text(seen.area()) + ",\"polygon\":[";
    for (const glm::vec2 vertex : seen.vertices()) {
      line.append(line.back() == '[' ? "[" : ",[").append(point_text(vertex)).append("]");
    }
    print(line + "]}");
  }
  return {};
}

Result<void> run_render(const Source& source, const SnapshotOptions& options) {
  const Result<Document> document = Document::open(source);
  if (!document) return document.error();
  report(document.value().loaded());
  if (document.value().scene().lights.empty() && !options.shot.lamp && !options.shot.ambient) {
    report("note",
           source.name + " has no lights; --lamp X,Y adds one, and --ambient '#ffffff' lights it all");
  }
  return write_snapshot(document.value(), options);
}

Result<void> run_convert(const Source& source, const std::string& output) {
  const Result<LoadedScene> loaded = load_and_report(source);
  return loaded ? save_and_say(loaded.value(), output) : loaded.error();
}

Result<bool> run_check(const Source& source, std::optional<float> distance, const std::string& output) {
  const Result<LoadedScene> loaded = load_and_report(source);
  if (!loaded) return loaded.error();
  const Scene& scene = loaded.value().scene;
  const float within = distance ? *distance : default_gap_distance(scene);
  const Result<std::vector<Gap>> gaps = find_gaps(scene, within);
  if (!gaps) return in_place(source.name, gaps.error());

  for (const Gap& gap : gaps.value()) {
    print(source.name + ": gap of " + number_text(gap.distance) + " from " + wall_text(scene, gap.wall) +
          " at " + point_text(gap.end) + " to " + wall_text(scene, gap.other_wall) + " at " +
          point_text(gap.nearest));
  }
  print(source.name + ": " + (gaps.value().empty() ? "no gaps" : counted(gaps.value().size(), "gap")) +
        " of " + number_text(within) + " or less");
  if (!output.empty()) {
    if (const Result<void> saved = save_and_say(loaded.value(), output); !saved) return saved.error();
  } else if (source.weld) {
    report("note", "the welds are not saved; add -o SCENE.json to keep them");
  }
  return gaps.value().empty();
}

}  // namespace sightline::app
