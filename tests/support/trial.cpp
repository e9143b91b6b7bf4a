#include "support/trial.hpp"

#include <algorithm>

#include "support/judge.hpp"
#include "visibility/world/world_data.hpp"

namespace sightline::testing {

namespace {

std::vector<Wall> walls_of(const std::vector<Prism>& prisms) {
  std::vector<Wall> walls;
  for (const Prism& prism : prisms) walls.insert(walls.end(), prism.walls.begin(), prism.walls.end());
  return walls;
}

std::vector<Prism> at_height(std::vector<Prism> prisms, float height) {
  std::erase_if(prisms,
                [height](const Prism& prism) { return height < prism.bottom || height >= prism.top; });
  return prisms;
}

void require_same_hit(const RayHit& a, const RayHit& b) {
  require(a.wall == b.wall && a.point == b.point && a.normal == b.normal && a.distance == b.distance &&
              a.clear_point == b.clear_point,
          "two worlds give different hits");
}

Trial seeded_trial(Dice& dice, std::uint64_t seed) {
  return {dice, static_cast<Terrain>(seed % terrain_count), seed / terrain_count % 2 == 1};
}

}  // namespace

void Trial::add() {
  ShapeSpec spec = scene_.shape();
  if (has_heights_ && !dice_.one_in(5)) scene_.raise(spec.options);
  // Near the coordinate limit some shapes are refused, which must leave no trace.
  if (const Result<ShapeId> id = spec.add_to(world_)) entries_.push_back({std::move(spec), id.value()});
}

void Trial::edit() {
  const int choice = dice_.between(0, 11);
  if (choice == 0) return optimize();
  if (entries_.empty() || (choice < 4 && entries_.size() < 10)) return add();
  const auto entry = entries_.begin() + dice_.between(0, static_cast<int>(entries_.size()) - 1);
  ShapeOptions& options = entry->spec.options;
  if (has_heights_ && dice_.one_in(4)) {
    scene_.raise(options);
    world_.set_heights(entry->id, options.bottom, options.top).value();
    world_.set_material(entry->id, options.material).value();
  } else if (entry->spec.kind == ShapeSpec::Kind::grid && choice > 4 && !dice_.one_in(4)) {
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

/// One for each entry, named by the edited world's handles. A disabled one has no walls.
std::vector<Prism> Trial::all_prisms(const Fresh& fresh) const {
  std::vector<Prism> prisms;
  prisms.reserve(entries_.size());
  for (const auto& [spec, id] : entries_)
    prisms.push_back({id, {}, spec.options.bottom, spec.options.top, spec.options.material});
  std::vector<Wall> walls;
  fresh.world.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, walls);
  for (Wall wall : walls) {
    Prism& prism = prisms[std::find(fresh.ids.begin(), fresh.ids.end(), wall.shape) - fresh.ids.begin()];
    wall.shape = prism.id;
    prism.walls.push_back(wall);
  }
  return prisms;
}

/// A corner, or a point of the lattice.
glm::vec2 Trial::some_point(const std::vector<Prism>& prisms) {
  const std::vector<Wall> walls = walls_of(prisms);
  if (walls.empty() || dice_.one_in(2)) return scene_.eye();
  return walls[dice_.between(0, static_cast<int>(walls.size()) - 1)].segment.to;
}

void Trial::check_sight(const VisibilityQuery& query, const VisibilityPolygon& seen,
                        const std::vector<Prism>& taken, const std::vector<Prism>& all) {
  std::vector<Prism> hiding = at_height(taken, query.height);
  std::erase_if(hiding, [&](const Prism& prism) {
    return prism.top <= query.taller_than || prism.material == ShapeMaterial::glass ||
           (prism.material == ShapeMaterial::body && (!query.bodies || brute_covers(prism, query.eye)));
  });
  const Prism none;
  const Prism& sought = all.empty() ? none : all[dice_.between(0, static_cast<int>(all.size()) - 1)];
  const BruteForce truth(walls_of(hiding), query, sought.walls);
  judge_outline(seen, query, truth);
  if (!sought.walls.empty()) {
    const bool covers_eye = brute_covers(sought, query.eye);
    require(world_.covers(sought.id, query.eye) == covers_eye, "covers is wrong");
    require(world_.is_seen(sought.id, seen) == (truth.sees_any_sought() || (covers_eye && !seen.empty())),
            "is_seen is wrong");
  }

  const Filter filter{query.mask, query.ignore, query.height};
  for (int k = 0; k < 10; ++k) {
    glm::vec2 target = k == 0 ? query.eye : some_point(taken);
    if (k > 6 && !seen.empty())
      target = seen.vertices()[dice_.between(0, static_cast<int>(seen.vertices().size()) - 1)];
    if (!within_limit(target)) continue;
    judge_target(world_, seen, query, truth, target);
    const glm::vec3 eye(query.eye, query.height);
    require(
        world_.line_of_sight_3d(eye, {target, eye.z}, filter) == world_.line_of_sight(eye, target, filter),
        "a level sight line differs from a flat one");
    if (!has_heights_ || k > 4) continue;
    const glm::vec3 raised(target, scene_.height());
    require(world_.line_of_sight_3d(eye, raised, filter) == brute_sight_3d(taken, eye, raised),
            "line_of_sight_3d is wrong");
  }
}

void Trial::check_touch(const VisibilityQuery& query, const World& fresh, const ShapeSet& fresh_ignore,
                        const std::vector<Prism>& taken) {
  const std::vector<Prism> met = at_height(taken, query.height);
  const std::vector<Wall> walls = walls_of(met);
  const BruteForce truth(walls, {.eye = query.eye, .range = query.range < 0x1p-28F ? 1 : query.range});
  const auto holder = std::find_if(walls.begin(), walls.end(), [&](const Wall& wall) {
    return wall.solid && truth.is_held_by(wall.shape);
  });
  require(world_.solid_at(query.eye, {query.mask, query.ignore, query.height}) ==
              (holder == walls.end() ? ShapeId{} : holder->shape),
          "solid_at is wrong");

  for (int k = 0; k < 7 && query.range >= 0x1p-28F; ++k) {
    const glm::vec2 target = some_point(met);
    if (!has_exact_direction(query.eye, target)) continue;
    const RayQuery ray{query.eye, target - query.eye, query.range, query.mask, query.ignore, query.height};
    RayQuery fresh_ray = ray;
    fresh_ray.ignore = fresh_ignore;
    const RayHit hit = world_.raycast(ray).value();
    judge_ray(hit, ray, truth.reach(target));
    require_same_hit(hit, fresh.raycast(fresh_ray).value());
    if (k > 1) continue;
    judge_clear_point(hit, ray.eye, met);
    judge_all_hits(world_, ray, met);
    const float radius = scene_.unit() * 0.5F * static_cast<float>(dice_.between(1, 3));
    const RayHit touch = world_.circle_cast(ray, radius).value();
    judge_circle_cast(touch, ray, radius, met);
    require_same_hit(touch, fresh.circle_cast(fresh_ray, radius).value());
  }
}

void Trial::check(int queries) {
  detail::Access::data(world_).validate();
  Fresh fresh;
  fresh.ids.reserve(entries_.size());
  for (const Entry& entry : entries_) fresh.ids.push_back(entry.spec.add_to(fresh.world).value());
  const std::vector<Prism> all = all_prisms(fresh);

  VisibilityPolygon seen;
  VisibilityPolygon fresh_seen;
  for (int i = 0; i < queries; ++i) {
    VisibilityQuery query = scene_.query();
    if (has_heights_) scene_.raise(query);
    if (dice_.one_in(3)) query.eye = some_point(all);
    VisibilityQuery fresh_query = query;
    while (!entries_.empty() && dice_.one_in(6)) {
      const int which = dice_.between(0, static_cast<int>(entries_.size()) - 1);
      query.ignore.insert(entries_[which].id);
      fresh_query.ignore.insert(fresh.ids[which]);
    }
    std::vector<Prism> taken;
    for (std::size_t k = 0; k < all.size(); ++k) {
      if ((entries_[k].spec.options.layers & query.mask) != 0 && !query.ignore.contains(all[k].id))
        taken.push_back(all[k]);
    }

    world_.visibility(query, seen).value();
    fresh.world.visibility(fresh_query, fresh_seen).value();
    require_same(seen, fresh_seen);
    check_sight(query, seen, taken, all);
    check_touch(query, fresh.world, fresh_query.ignore, taken);
  }
}

int run_still_trial(std::uint64_t seed) {
  Dice dice(seed);
  Trial trial = seeded_trial(dice, seed);
  for (int shapes = dice.between(0, 9); shapes > 0; --shapes) trial.add();
  trial.check(3);
  trial.optimize();
  trial.check(7);
  return 10;
}

int run_editing_trial(std::uint64_t seed, int edits) {
  Dice dice(seed);
  Trial trial = seeded_trial(dice, seed);
  for (int i = 0; i < edits; ++i) {
    trial.edit();
    trial.check(1);
  }
  return edits;
}

}  // namespace sightline::testing
