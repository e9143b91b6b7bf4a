// Shortest paths.
#include "c/generated/structs.hpp"

using namespace sightline;
using namespace sightline::c;

static thread_local Path last_path;

static sl_path path_of(const Path& path) {
  return {path.length, path.reaches, count_of(path.points), array_as<const sl_vec2>(path.points.data())};
}

sl_status sl_path_finder_create(int32_t megabytes, sl_path_finder* finder) {
  return guard([&] {
    if (megabytes < 0 || megabytes > 2047) refuse("megabytes must be from 0 to 2047");
    create(finder, static_cast<std::size_t>(megabytes) << 20);
  });
}

sl_status sl_path_finder_destroy(sl_path_finder finder) { return destroy(finder); }

sl_status sl_path_finder_find(sl_path_finder finder, sl_world world, const sl_path_query* query, sl_vec2 goal,
                              sl_path* path) {
  return guard([&] {
    sl_path& out = required(path, "path");
    take(object(finder).find(object(world), from_c(read(query)), checked_point(goal, "the goal"), last_path));
    out = path_of(last_path);
  });
}

sl_status sl_path_finder_distances(sl_path_finder finder, sl_world world, const sl_path_query* query,
                                   const sl_vec2* places, int32_t place_count,
                                   const sl_path_distance** distances, int32_t* count) {
  return guard([&] {
    thread_local std::vector<PathDistance> found;
    thread_local std::vector<sl_path_distance> list;
    const ListOut out(distances, count);
    const auto goals = span_of<glm::vec2>(places, place_count, "places");
    found.resize(goals.size());
    take(object(finder).distances(object(world), from_c(read(query)), goals, found));
    list.clear();
    for (const PathDistance& way : found) list.push_back({way.length, to_c(way.next), way.reaches});
    out.give(list);
  });
}

sl_status sl_path_finder_find_cover(sl_path_finder finder, sl_world world, const sl_path_query* query,
                                    const sl_visibility_query* eye, sl_path* path) {
  return guard([&] {
    sl_path& out = required(path, "path");
    take(object(finder).find_cover(object(world), from_c(read(query)), from_c(read(eye)), last_path));
    out = path_of(last_path);
  });
}
