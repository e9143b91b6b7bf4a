#include "support/trial.hpp"

#include <algorithm>

#include "support/judge.hpp"

namespace sightline::testing {

void Trial::add() {
  ShapeSpec spec = scene_.shape();
  // Near the coordinate limit some shapes are refused, which must leave no trace.
  if (const Result<ShapeId> id = spec.add_to(world_)) entries_.push_back({std::move(spec), id.value()});
}

void Trial::edit() {
  const int choice = dice_.between(0, 11);
  if (choice == 0) return optimize();
  if (entries_.empty() || (choice < 4 && entries_.size() < 10)) return add();
  const auto entry = entries_.begin() + dice_.between(0, static_cast<int>(entries_.size()) - 1);
  ShapeOptions& options = entry->spec.options;
  if (entry->spec.kind == ShapeSpec::Kind::grid && choice > 4 && !dice_.one_in(4)) {
    const int cell = dice_.between(0, static_cast<int>(entry->spec.tiles.size()) - 1);
    const int width = entry->spec.grid.width;
    world_.set_tile(entry->id, {cell % width, cell / width}, (entry->spec.tiles[cell] ^= 1) != 0).value();
  } else if (choice < 6) {
    world_.remove(entry->id).value();
    require(!world_.remove(entry->id), "a stale handle was taken");
    entries_.erase(entry);
  } else if (choice < 10) {
    const Transform transform = scene_.transform();
    if (world_.set_transform(entry->id, transform)) options.transform = transform;
  } else if (choice == 10) {
    world_.set_enabled(entry->id, options.enabled = !options.enabled).value();
  } else {
    world_.set_layers(entry->id, options.layers = static_cast<std::uint32_t>(dice_.between(0, 3))).value();
  }
}

/// The walls that count, filtered here and named by the edited world's handles.
std::vector<Wall> Trial::walls_for(const VisibilityQuery& query, const World& fresh,
                                   const std::vector<ShapeId>& fresh_ids) const {
  std::vector<Wall> walls;
  fresh.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, walls);
  for (Wall& wall : walls) {
    const Entry& entry =
        entries_[std::find(fresh_ids.begin(), fresh_ids.end(), wall.shape) - fresh_ids.begin()];
    const bool counts = (entry.spec.options.layers & query.mask) != 0 && !query.ignore.contains(entry.id);
    wall.shape = counts ? entry.id : ShapeId{};
  }
  std::erase_if(walls, [](const Wall& wall) { return !wall.shape; });
  return walls;
}

void Trial::check(int queries) {
  World fresh;
  std::vector<ShapeId> fresh_ids;
  fresh_ids.reserve(entries_.size());
  for (const Entry& entry : entries_) fresh_ids.push_back(entry.spec.add_to(fresh).value());

  VisibilityPolygon seen;
  VisibilityPolygon fresh_seen;
  for (int i = 0; i < queries; ++i) {
    VisibilityQuery query = scene_.query();
    VisibilityQuery fresh_query = query;
    while (!entries_.empty() && dice_.one_in(6)) {
      const int which = dice_.between(0, static_cast<int>(entries_.size()) - 1);
      query.ignore.insert(entries_[which].id);
      fresh_query.ignore.insert(fresh_ids[which]);
    }
    const std::vector<Wall> walls = walls_for(query, fresh, fresh_ids);
    const auto some_corner = [&] {
      return walls[dice_.between(0, static_cast<int>(walls.size()) - 1)].segment.to;
    };
    if (!walls.empty() && dice_.one_in(6)) fresh_query.eye = query.eye = some_corner();

    world_.visibility(query, seen).value();
    fresh.visibility(fresh_query, fresh_seen).value();
    const BruteForce truth(walls, query);
    judge_outline(seen, query, truth);
    require_same(seen, fresh_seen);

    const auto holder = std::find_if(walls.begin(), walls.end(), [&](const Wall& wall) {
      return wall.solid && truth.is_held_by(wall.shape);
    });
    require(world_.solid_at(query.eye, {query.mask, query.ignore}) ==
                (holder == walls.end() ? ShapeId{} : holder->shape),
            "solid_at is wrong");
    judge_target(world_, seen, query, truth, query.eye);
    for (int k = 0; k < 3; ++k) {
      judge_target(world_, seen, query, truth, scene_.eye());
      if (!walls.empty()) judge_target(world_, seen, query, truth, some_corner());
      if (seen.empty()) continue;
      const glm::vec2 vertex =
          seen.vertices()[dice_.between(0, static_cast<int>(seen.vertices().size()) - 1)];
      if (within_limit(vertex)) judge_target(world_, seen, query, truth, vertex);
    }
  }
}

int run_still_trial(std::uint64_t seed) {
  Dice dice(seed);
  Trial trial(dice, static_cast<Terrain>(seed % terrain_count));
  for (int shapes = dice.between(0, 9); shapes > 0; --shapes) trial.add();
  trial.check(3);
  trial.optimize();
  trial.check(7);
  return 10;
}

int run_editing_trial(std::uint64_t seed, int edits) {
  Dice dice(seed);
  Trial trial(dice, static_cast<Terrain>(seed % terrain_count));
  for (int i = 0; i < edits; ++i) {
    trial.edit();
    trial.check(1);
  }
  return edits;
}

}  // namespace sightline::testing
