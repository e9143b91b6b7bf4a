// Light at points: the field, the meter, upright sprites and surfaces.
#include "c/frames.hpp"

using namespace sightline;
using namespace sightline::c;

static_assert(offsetof(sl_light_sample, direction) == offsetof(LightSample, direction));
static_assert(offsetof(sl_upright_vertex, uv) == offsetof(UprightVertex, uv) &&
              offsetof(sl_upright_vertex, light) == offsetof(UprightVertex, light));

sl_status sl_field_create(const sl_threads* threads, sl_field* field) {
  return guard([&] { create(field, parallel_for_of(threads)); });
}

sl_status sl_field_destroy(sl_field field) { return destroy(field); }

sl_status sl_field_update(sl_field field, sl_world world, const sl_frame* frame) {
  return guard([&] {
    FieldObject& held = object(field);
    held.world = {};
    take(held.field.update(object(world), held.copy.read(frame)));
    held.world = world;
    held.explored = read(frame).explored;
    held.revision = object(world).revision();
  });
}

sl_status sl_field_light_at(sl_field field, sl_vec2 point, uint32_t receiver, sl_color* light) {
  return guard(
      [&] { required(light, "light") = to_c(take(field_of(field).light_at(from_c(point), receiver))); });
}

sl_status sl_field_air_at(sl_field field, sl_vec2 point, sl_color* air) {
  return guard([&] { required(air, "air") = to_c(take(field_of(field).air_at(from_c(point)))); });
}

sl_status sl_field_sample(sl_field field, const sl_vec3* points, int32_t count, sl_light_sample* samples,
                          int32_t sample_count, uint32_t receiver) {
  return guard([&] {
    take(field_of(field).sample(span_of<glm::vec3>(points, count, "points"),
                                room_of<LightSample>(samples, sample_count, "samples"), receiver));
  });
}

sl_status sl_field_sight_at(sl_field field, sl_vec2 point, sl_shape shape, float* share) {
  return guard(
      [&] { required(share, "share") = take(field_of(field).sight_at(from_c(point), from_c(shape))); });
}

sl_status sl_meter_create(sl_meter* meter) {
  return guard([&] { create(meter); });
}

sl_status sl_meter_destroy(sl_meter meter) { return destroy(meter); }

sl_status sl_meter_light_at(sl_meter meter, sl_world world, const sl_frame* frame, sl_vec2 point,
                            sl_color* light) {
  return guard([&] {
    required(light, "light") =
        to_c(take(object(meter).light_at(object(world), frame_of(frame), from_c(point))));
  });
}

sl_status sl_meter_sample(sl_meter meter, sl_world world, const sl_frame* frame, const sl_vec3* points,
                          int32_t count, sl_light_sample* samples) {
  return guard([&] {
    const auto places = span_of<glm::vec3>(points, count, "points");
    check_array(samples, count, "samples");
    take(object(meter).sample(object(world), frame_of(frame), places,
                              {array_as<LightSample>(samples), places.size()}));
  });
}

sl_status sl_upright_create(sl_upright* mesh) {
  return guard([&] { create(mesh); });
}

sl_status sl_upright_destroy(sl_upright mesh) { return destroy(mesh); }

static sl_triangles triangles_of(const UprightMesh& mesh) {
  return {array_as<const sl_upright_vertex>(mesh.vertices().data()), mesh.indices().data(),
          count_of(mesh.vertices()), count_of(mesh.indices())};
}

template <class Item, class Struct>
static sl_status build_all(sl_upright mesh, sl_field field, const Struct* items, int32_t count,
                           const char* name, sl_upright_part* parts, int32_t part_count,
                           sl_triangles* triangles) {
  return guard([&] {
    thread_local std::vector<Item> spare;
    sl_triangles& out = required(triangles, "triangles");
    const auto room = room_of<sl_upright_part>(parts, part_count, "parts");
    if (part_count != count) refuse(std::string("there must be a part for each of the ") + name);
    // The list is this call's alone, as the game may run another on this thread while its tasks wait.
    std::vector<Item> list = std::move(spare);
    UprightMesh& built = object(mesh);
    take(built.build(field_of(field), read_each(items, count, name, list)));
    spare = std::move(list);
    std::transform(built.parts().begin(), built.parts().end(), room.begin(), [](const UprightPart& part) {
      return sl_upright_part{static_cast<int32_t>(part.first_vertex), static_cast<int32_t>(part.vertex_count),
                             static_cast<int32_t>(part.first_index), static_cast<int32_t>(part.index_count)};
    });
    out = triangles_of(built);
  });
}

sl_status sl_upright_build_all(sl_upright mesh, sl_field field, const sl_sprite* sprites, int32_t count,
                               sl_upright_part* parts, int32_t part_count, sl_triangles* triangles) {
  return build_all<UprightSprite>(mesh, field, sprites, count, "sprites", parts, part_count, triangles);
}

sl_status sl_upright_build_surfaces(sl_upright mesh, sl_field field, const sl_surface* surfaces,
                                    int32_t count, sl_upright_part* parts, int32_t part_count,
                                    sl_triangles* triangles) {
  return build_all<Surface>(mesh, field, surfaces, count, "surfaces", parts, part_count, triangles);
}

sl_status sl_surfaces_of(sl_world world, sl_shape shape, const sl_view* camera,
                         const sl_surface_place** places, int32_t* count) {
  return guard([&] {
    thread_local std::vector<Surface> found;
    thread_local std::vector<sl_surface_place> given;
    const ListOut out(places, count);
    found.clear();
    take(surfaces_of(object(world), from_c(shape), from_c(read(camera)), found));
    given.clear();
    for (const Surface& surface : found) {
      const sl_surface own = to_c(surface);
      given.push_back({own.corner, own.across, own.down, own.triangle});
    }
    out.give(given);
  });
}

sl_status sl_upright_build(sl_upright mesh, sl_world world, const sl_frame* frame, const sl_sprite* sprite,
                           sl_triangles* triangles) {
  return guard([&] {
    sl_triangles& out = required(triangles, "triangles");
    take(object(mesh).build(object(world), frame_of(frame), from_c(read(sprite))));
    out = triangles_of(object(mesh));
  });
}
