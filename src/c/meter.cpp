// Light at points: the meter, and upright sprites.
#include "c/handles.hpp"
#include "c/structs.hpp"

using namespace sightline;
using namespace sightline::c;

static_assert(offsetof(sl_light_sample, direction) == offsetof(LightSample, direction));
static_assert(offsetof(sl_upright_vertex, uv) == offsetof(UprightVertex, uv) &&
              offsetof(sl_upright_vertex, light) == offsetof(UprightVertex, light));

sl_status sl_meter_create(sl_meter* meter) {
  return guard([&] { create(meter); });
}

sl_status sl_meter_destroy(sl_meter meter) { return destroy(meter); }

sl_status sl_meter_light_at(sl_meter meter, sl_world world, const sl_frame* frame, sl_vec2 point,
                            sl_color* light) {
  return guard([&] {
    required(light, "light") =
        to_c(take(object(meter).light_at(object(world), FrameCopy(frame).frame(), from_c(point))));
  });
}

sl_status sl_meter_sample(sl_meter meter, sl_world world, const sl_frame* frame, const sl_vec3* points,
                          int32_t count, sl_light_sample* samples) {
  return guard([&] {
    const auto places = span_of<glm::vec3>(points, count, "points");
    check_array(samples, count, "samples");
    take(object(meter).sample(object(world), FrameCopy(frame).frame(), places,
                              {array_as<LightSample>(samples), places.size()}));
  });
}

sl_status sl_upright_create(sl_upright* mesh) {
  return guard([&] { create(mesh); });
}

sl_status sl_upright_destroy(sl_upright mesh) { return destroy(mesh); }

sl_status sl_upright_build(sl_upright mesh, sl_world world, const sl_frame* frame, const sl_sprite* sprite,
                           sl_triangles* triangles) {
  return guard([&] {
    sl_triangles& out = required(triangles, "triangles");
    UprightMesh& built = object(mesh);
    take(built.build(object(world), FrameCopy(frame).frame(), from_c(read(sprite))));
    out = {array_as<const sl_upright_vertex>(built.vertices().data()), built.indices().data(),
           count_of(built.vertices()), count_of(built.indices())};
  });
}
