// Moving AI benchmark grids (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012). A cell is a unit.
#include <algorithm>
#include <array>
#include <cmath>

#include "scene/import/level_builder.hpp"
#include "scene/import/wall_choice.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

/// Ground, ground, out of bounds twice, trees, swamp, water, and HOG2's blight.
constexpr std::string_view terrain_letters = ".G@OTSWB";
constexpr std::string_view blocking_letters = "@OT";

enum class Terrain : std::uint8_t { open, solid, unknown };

class GridReader {
 public:
  GridReader(std::string_view text, Loader& loader) : rest_(without_byte_order_mark(text)), loader_(loader) {}

  /// The header's width and height.
  glm::ivec2 read_header() {
    const auto [key, type] = next_entry();
    if (key != "type") refuse("expected \"type octile\": this is not a Moving AI map");
    if (lower_case(type) != "octile") {
      refuse("the map type " + in_quotes(type) + " is not supported: only \"octile\" is",
             ErrorCode::unsupported);
    }
    glm::ivec2 size{0, 0};
    for (auto entry = next_entry(); entry.first != "map"; entry = next_entry()) {
      if (entry.first != "width" && entry.first != "height") refuse("expected height, width or map");
      const double count = parse_number(entry.second).value_or(0);
      if (count < 1 || count != std::floor(count)) {
        refuse("the " + entry.first + " must be a whole number from 1, not " + in_quotes(entry.second));
      }
      size[entry.first == "width" ? 0 : 1] = static_cast<int>(std::min(count, 2147483647.0));
    }
    if (size.x == 0 || size.y == 0) refuse("the header needs both a height and a width");
    if (!grid_fits(size)) refuse(too_many_cells(size), ErrorCode::too_large);
    return size;
  }

  std::vector<std::uint8_t> read_rows(glm::ivec2 size, const std::array<Terrain, 256>& terrain) {
    std::vector<std::uint8_t> tiles;
    tiles.reserve(std::min(rest_.size(), static_cast<std::size_t>(size.x) * size.y));
    for (int y = 0; y < size.y; ++y) {
      const std::string_view row = next_line();
      if (row.empty())
        refuse("the map is cut off after " + std::to_string(y) + " of " + counted(size.y, "row"));
      for (char letter : row) {
        const Terrain kind = terrain[static_cast<std::uint8_t>(letter)];
        if (kind == Terrain::unknown) refuse("unknown terrain " + in_quotes({&letter, 1}));
        tiles.push_back(static_cast<std::uint8_t>(kind));
      }
      if (row.size() != static_cast<std::size_t>(size.x)) {
        refuse("the row has " + counted(row.size(), "cell") + ", but the width is " + std::to_string(size.x));
      }
    }
    if (!next_line().empty()) refuse("there are more rows than the height of " + std::to_string(size.y));
    return tiles;
  }

 private:
  /// The next line that is not blank, or an empty one at the end.
  std::string_view next_line() {
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
      const std::string_view line = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(end);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
      ++line_;
      if (!line.empty()) return line;
    }
    return {};
  }

  std::pair<std::string, std::string_view> next_entry() {
    const std::string_view line = next_line();
    const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
    return {lower_case(line.substr(0, space)), trimmed(line.substr(space))};
  }

  [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::bad_file) const {
    loader_.refuse("line " + std::to_string(std::max<std::size_t>(line_, 1)) + ": " + cause, code);
  }

  std::string_view rest_;
  std::size_t line_ = 0;
  Loader& loader_;
};

}  // namespace

void import_moving_ai(std::string_view text, Loader& loader) {
  GridReader reader(text, loader);
  const glm::ivec2 size = reader.read_header();
  WallChoice choice(loader);
  const auto offer = [&](char letter) {
    return choice.offer(TraitKind::terrain, "terrain", "terrain", {&letter, 1});
  };
  for (char letter : terrain_letters) offer(letter);
  choice.settle();

  std::array<Terrain, 256> terrain{};
  terrain.fill(Terrain::unknown);
  std::vector<std::string> taken;
  for (char letter : terrain_letters) {
    const std::string name(1, letter);
    const TraitId trait = offer(letter);
    const Blocking guess = blocking_letters.find(letter) != std::string::npos ? Blocking::yes : Blocking::no;
    const bool blocks = choice.decide({&trait, 1}, guess) != Blocking::no;
    choice.record({&trait, 1}, blocks);
    if (blocks) taken.push_back(name);
    for (char form : {letter, lower_case(name)[0]}) {
      terrain[static_cast<std::uint8_t>(form)] = blocks ? Terrain::solid : Terrain::open;
    }
  }

  LevelBuilder level(loader);
  level.add_grid(reader.read_rows(size, terrain), size, {0, 0}, {1, 1}, "");
  level.note_walls("terrain " + listed(taken));
  level.finish(0);
  choice.list_candidates();
  if (loader.scene().walls.empty() && !choice.wants_none()) loader.warn_of_file("no cell blocks light");
  loader.scene().bounds = Rect{{0, 0}, glm::vec2(size)};
}

}  // namespace sightline::detail
