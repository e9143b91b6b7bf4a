#include "scene/import/ldtk/levels.hpp"

#include <algorithm>

namespace sightline::detail {
namespace {

/// Linear layouts have stored -1 for a place since LDtk 1.0, and their levels go end to end.
std::vector<LdtkLevel> lay_out(const JsonField& world) {
  const std::string_view layout = world["worldLayout"].text("Free");
  const bool across = layout == "LinearHorizontal";
  const bool linear = across || layout == "LinearVertical";
  if (!linear && layout != "Free" && layout != "GridVania") {
    world["worldLayout"].refuse("the layout " + in_quotes(layout) + " is not supported",
                                ErrorCode::unsupported);
  }
  std::vector<LdtkLevel> levels;
  glm::dvec2 next{0, 0};
  for (const JsonField& level : world["levels"].items()) {
    glm::dvec2 corner = level.pair("worldX", "worldY");
    if (linear && (corner == glm::dvec2(-1) || !level["worldX"])) corner = next;
    levels.push_back({level, corner});
    next =
        corner + (across ? glm::dvec2(level["pxWid"].number(), 0) : glm::dvec2(0, level["pxHei"].number()));
  }
  return levels;
}

double depth_of(const LdtkLevel& placed) { return placed.level["worldDepth"].number(0); }

/// Keeps depth 0 or, if no level is there, the first level's.
void keep_one_depth(std::vector<LdtkLevel>& levels, Loader& loader) {
  const bool ground =
      std::any_of(levels.begin(), levels.end(), [](const LdtkLevel& one) { return depth_of(one) == 0; });
  const double depth = ground ? 0 : depth_of(levels[0]);
  const std::size_t dropped =
      std::erase_if(levels, [&](const LdtkLevel& one) { return depth_of(one) != depth; });
  if (dropped != 0)
    loader.note("left out " + counted(dropped, "level") + " at other depths: choose with --level NAME");
}

std::vector<std::string> quoted_names(const std::vector<std::string>& names) {
  std::vector<std::string> all(names.size());
  std::transform(names.begin(), names.end(), all.begin(), in_quotes);
  return all;
}

}  // namespace

std::vector<LdtkLevel> choose_ldtk_levels(const JsonField& project, Loader& loader) {
  const bool several = project["worlds"].size() != 0;
  const std::vector<JsonField> worlds = several ? project["worlds"].items() : std::vector{project};
  const std::string wanted = lower_case(loader.options().level);
  std::vector<std::string>& choices = loader.result().levels;
  std::vector<LdtkLevel> chosen;
  for (const JsonField& world : worlds) {
    const std::vector<LdtkLevel> levels = lay_out(world);
    if (levels.empty()) continue;
    const std::string world_name(several ? world["identifier"].text() : "");
    if (several) choices.push_back(world_name);
    if (chosen.empty() && (wanted.empty() || wanted == lower_case(world_name))) {
      if (worlds.size() > 1)
        loader.note("world " + in_quotes(world_name) + ": choose another with --level NAME");
      chosen = levels;
      keep_one_depth(chosen, loader);
    }
    for (const LdtkLevel& placed : levels) {
      const std::string_view name = placed.level["identifier"].text();
      choices.push_back((several ? world_name + "/" : "").append(name));
      if (chosen.empty() && (wanted == lower_case(name) || wanted == lower_case(choices.back())))
        chosen = {placed};
    }
  }
  if (choices.empty()) loader.refuse("the project has no levels");
  if (chosen.empty()) {
    loader.refuse("no level or world is named " + in_quotes(loader.options().level) +
                      ". Choose with --level NAME from: " + listed(quoted_names(choices)),
                  ErrorCode::bad_argument);
  }

  std::vector<std::string> names;
  names.reserve(chosen.size());
  for (const LdtkLevel& placed : chosen) names.push_back(in_quotes(placed.level["identifier"].text()));
  loader.note(counted(chosen.size(), "level") + ": " + listed(names));
  return chosen;
}

}  // namespace sightline::detail
