// Imports a square grid of 1024 cells a side, and one with ten times the cells. The files are held in memory.
// The last case also builds the World. For memory, run one case under /usr/bin/time.
#include <benchmark/benchmark.h>

#include <random>
#include <sightline/scene.hpp>
#include <string>

namespace {

/// A fifth of the cells are solid, at random: far more outline than a real level has.
std::string random_cells(int side, const char* solid, const char* empty, const char* row_end) {
  std::mt19937 random(1);
  std::string text;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) text += random() % 5 == 0 ? solid : empty;
    text += row_end;
  }
  return text;
}

std::string comma_cells(int side) {
  std::string text = random_cells(side, "1,", "0,", "");
  text.pop_back();
  return text;
}

/// Puts the side in place of each $N, and the cells in place of $C.
std::string fill(std::string_view form, int side, const std::string& cells) {
  std::string text;
  for (std::size_t at = form.find('$'); at != std::string_view::npos; at = form.find('$')) {
    text.append(form.substr(0, at)).append(form[at + 1] == 'N' ? std::to_string(side) : cells);
    form.remove_prefix(at + 2);
  }
  return text.append(form);
}

std::string moving_ai(int side) {
  return fill("type octile\nheight $N\nwidth $N\nmap\n$C", side, random_cells(side, "@", ".", "\n"));
}

std::string tiled_xml(int side) {
  return fill(R"(<map width="$N" height="$N" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.gif"/></tileset>
      <layer name="walls" width="$N" height="$N"><data encoding="csv">$C</data></layer></map>)",
              side, comma_cells(side));
}

std::string tiled_json(int side) {
  return fill(R"({"width": $N, "height": $N, "tilewidth": 16, "tileheight": 16,
      "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.gif"}],
      "layers": [{"type": "tilelayer", "name": "walls", "width": $N, "height": $N, "data": [$C]}]})",
              side, comma_cells(side));
}

std::string ldtk(int side) {
  return fill(R"({"jsonVersion": "1.5.3",
      "defs": {"layers": [{"__type": "IntGrid", "identifier": "Walls", "intGridValues": [{"value": 1}]}]},
      "levels": [{"identifier": "A", "pxWid": $N, "pxHei": $N, "layerInstances": [{"__identifier": "Walls",
        "__type": "IntGrid", "__gridSize": 1, "__cWid": $N, "__cHei": $N, "intGridCsv": [$C]}]}]})",
              side, comma_cells(side));
}

void import_grid(benchmark::State& state, std::string (*make)(int), bool with_world) {
  const std::string text = make(static_cast<int>(state.range(0)));
  sightline::LoadOptions options;
  options.read_file = [&](const std::filesystem::path& path) -> sightline::Result<std::string> {
    return path.extension() == ".gif" ? std::string("GIF89a\x10\1\x10\1") : text;
  };
  for ([[maybe_unused]] auto iteration : state) {
    const sightline::LoadedScene loaded = sightline::load_scene("level", options).value();
    if (with_world) benchmark::DoNotOptimize(sightline::build_world(loaded.scene).value());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0) * state.range(0));
}

void both_sizes(benchmark::internal::Benchmark* run) {
  run->Arg(1024)->Arg(3238)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(import_grid, moving_ai, moving_ai, false)->Apply(both_sizes);
BENCHMARK_CAPTURE(import_grid, tiled_xml, tiled_xml, false)->Apply(both_sizes);
BENCHMARK_CAPTURE(import_grid, tiled_json, tiled_json, false)->Apply(both_sizes);
BENCHMARK_CAPTURE(import_grid, ldtk, ldtk, false)->Apply(both_sizes);
BENCHMARK_CAPTURE(import_grid, moving_ai_and_world, moving_ai, true)->Apply(both_sizes);

}  // namespace
