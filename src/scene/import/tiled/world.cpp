#include "scene/import/tiled/world.hpp"

#include <algorithm>
#include <regex>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

struct WorldEntry {
  std::filesystem::path file;
  glm::dvec2 offset;
  JsonField source;  ///< What put it in the world, for messages.
};

/// Walks a file's name for std::regex, and stops a pattern that backtracks without end.
class MeteredIterator {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard library fixes these names.
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  MeteredIterator() = default;
  MeteredIterator(const char* at, std::ptrdiff_t* steps_left) : at_(at), steps_left_(steps_left) {}

  const char& operator*() const { return *at_; }
  MeteredIterator& operator++() { return *this = {at_ + 1, steps_left_}; }
  MeteredIterator& operator--() { return *this = {at_ - 1, steps_left_}; }
  MeteredIterator operator++(int) { return std::exchange(*this, {at_ + 1, steps_left_}); }
  MeteredIterator operator--(int) { return std::exchange(*this, {at_ - 1, steps_left_}); }
  bool operator==(const MeteredIterator& other) const {
    if (steps_left_ != nullptr && --*steps_left_ < 0)
      throw std::regex_error(std::regex_constants::error_complexity);
    return at_ == other.at_;
  }

 private:
  const char* at_ = nullptr;
  std::ptrdiff_t* steps_left_ = nullptr;
};

std::vector<std::string> names_beside(const JsonField& patterns, Loader& loader) {
  const std::filesystem::path folder = full_path(loader.file()).parent_path();
  const std::string failed = patterns.place() + ": cannot list the folder " + path_text(folder) + ": ";
  std::vector<std::string> names;
  if (loader.options().list_folder) {
    names = value_or_fail(loader.options().list_folder(folder), failed);
  } else if (loader.options().read_file) {
    fail(failed + "with LoadOptions::read_file, it needs LoadOptions::list_folder", ErrorCode::bad_argument);
  } else {
    names = value_or_fail(list_files(folder), failed);
  }
  std::erase_if(names, [](const std::string& name) { return name.size() > 255; });
  std::sort(names.begin(), names.end());
  return names;
}

/// Adds each file whose name holds a match. The pattern's two groups give its column and its row.
void add_matches(const JsonField& pattern, const std::vector<std::string>& names, std::ptrdiff_t& steps_left,
                 std::vector<WorldEntry>& entries) {
  const JsonField source = pattern["regexp"];
  const std::string text(source.text());
  // A count in braces copies what it repeats, and the library recurses through every copy.
  static const std::regex swelling(R"([)}*+?]\{|[{,][0-9]{3}|[*+?]{3})");
  if (text.size() > 200 || std::regex_search(text, swelling))
    source.refuse("the pattern is too long, or repeats too much", ErrorCode::too_large);
  const glm::dvec2 scale(pattern["multiplierX"].number(1), pattern["multiplierY"].number(1));
  try {
    const std::regex expression(text);
    if (expression.mark_count() != 2) source.refuse("the pattern needs two groups, for x and y");
    for (const std::string& name : names) {
      std::match_results<MeteredIterator> match;
      if (!std::regex_search(MeteredIterator(name.data(), &steps_left),
                             MeteredIterator(name.data() + name.size(), &steps_left), match, expression)) {
        continue;
      }
      const glm::dvec2 place(parse_number(match.str(1)).value_or(0), parse_number(match.str(2)).value_or(0));
      entries.push_back({source.file().parent_path() / path_from_utf8(name),
                         place * scale + pattern.pair("offsetX", "offsetY"), source});
      if (entries.size() > max_world_maps) return;
    }
  } catch (const std::regex_error& error) {
    source.refuse(error.code() == std::regex_constants::error_complexity
                      ? "the pattern takes too long to match"
                      : "the pattern is not a regular expression in ECMAScript's syntax");
  }
}

std::vector<WorldEntry> entries_of(const JsonField& world, Loader& loader) {
  std::vector<WorldEntry> entries;
  for (const JsonField& map : world["maps"].items())
    entries.push_back({referred_path(map["fileName"]), map.pair("x", "y"), map["fileName"]});
  const JsonField patterns = world["patterns"];
  if (patterns.size() > 100) patterns.refuse("the limit is 100 patterns", ErrorCode::too_large);
  if (patterns.size() != 0) {
    const std::vector<std::string> names = names_beside(patterns, loader);
    std::ptrdiff_t steps_left =
        1'000'000 + 10'000 * static_cast<std::ptrdiff_t>(std::min<std::size_t>(names.size(), 10'000));
    for (const JsonField& pattern : patterns.items()) add_matches(pattern, names, steps_left, entries);
  }
  if (entries.size() > max_world_maps)
    loader.refuse("the world passes the limit of 4096 maps", ErrorCode::too_large);
  if (entries.empty())
    loader.refuse("the world has no maps: it lists none, and no file beside it matches a pattern");
  return entries;
}

}  // namespace

std::vector<PlacedMap> choose_tiled_maps(const JsonField& root, TiledAssets& assets, Loader& loader) {
  const std::string_view type = root["type"].text(root["maps"] || root["patterns"] ? "world"
                                                  : root["folders"]                ? "project"
                                                                                   : "map");
  if (type == "tileset" || type == "template" || type == "project") {
    loader.refuse("this is a Tiled " + std::string(type) + ", not a map: open a map's file",
                  ErrorCode::unsupported);
  }
  if (type == "map") return {{root, {0, 0}}};
  if (type != "world") loader.refuse("this is not a Tiled map, but a " + in_quotes(type));

  const std::string wanted = lower_case(loader.options().level);
  std::vector<PlacedMap> maps;
  std::vector<std::string> names;
  std::vector<std::string> chosen;
  for (const WorldEntry& entry : entries_of(root, loader)) {
    const std::string name = path_text(entry.file.stem());
    loader.result().levels.push_back(name);
    names.push_back(in_quotes(name));
    if (!wanted.empty() && wanted != lower_case(name) &&
        wanted != lower_case(path_text(entry.file.filename())))
      continue;
    maps.push_back({assets.open(entry.file, entry.source, "map"), entry.offset});
    chosen.push_back(names.back());
  }
  if (maps.empty()) {
    loader.refuse("no map is named " + in_quotes(loader.options().level) +
                      ". Choose with --level NAME from: " + listed(names),
                  ErrorCode::bad_argument);
  }
  loader.note(counted(maps.size(), "map") + ": " + listed(chosen));
  return maps;
}

}  // namespace sightline::detail
