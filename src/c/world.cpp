// Making worlds, and adding, changing and reading their shapes.
#include "c/generated/structs.hpp"

using namespace sightline;
using namespace sightline::c;

namespace {

/// `add` takes the world and the options, and calls one of its `add_` functions.
template <class Add>
sl_status add_shape(sl_world world, const sl_shape_options* options, sl_shape* shape, const Add& add) {
  return guard([&] {
    const ShapeId added = take(add(object(world), from_c(read_optional(options))));
    if (shape != nullptr) *shape = to_c(added);
  });
}

}  // namespace

sl_status sl_world_create(sl_world* world) {
  return guard([&] { create(world); });
}

sl_status sl_world_copy(sl_world world, sl_world* copy) {
  return guard([&] { create(copy, object(world)); });
}

sl_status sl_world_destroy(sl_world world) { return destroy(world); }

sl_status sl_world_optimize(sl_world world) {
  return guard([&] { object(world).optimize(); });
}

sl_status sl_add_line(sl_world world, const sl_vec2* points, int32_t count, const sl_shape_options* options,
                      sl_shape* shape) {
  return add_shape(world, options, shape, [&](World& to, const ShapeOptions& with) {
    return to.add_line(span_of<glm::vec2>(points, count, "points"), with);
  });
}

sl_status sl_add_loop(sl_world world, const sl_vec2* points, int32_t count, const sl_shape_options* options,
                      sl_shape* shape) {
  return add_shape(world, options, shape, [&](World& to, const ShapeOptions& with) {
    return to.add_loop(span_of<glm::vec2>(points, count, "points"), with);
  });
}

sl_status sl_add_solid(sl_world world, const sl_vec2* points, int32_t count, const sl_ring* holes,
                       int32_t hole_count, const sl_shape_options* options, sl_shape* shape) {
  return add_shape(world, options, shape, [&](World& to, const ShapeOptions& with) {
    std::vector<std::vector<glm::vec2>> rings;
    for (const sl_ring& hole : span_of<sl_ring>(holes, hole_count, "holes")) {
      const auto ring = span_of<glm::vec2>(hole.points, hole.count, "a hole's points");
      rings.emplace_back(ring.begin(), ring.end());
    }
    return to.add_solid_with_holes(span_of<glm::vec2>(points, count, "points"), rings, with);
  });
}

sl_status sl_add_box(sl_world world, sl_vec2 half_size, const sl_shape_options* options, sl_shape* shape) {
  return add_shape(world, options, shape,
                   [&](World& to, const ShapeOptions& with) { return to.add_box(from_c(half_size), with); });
}

sl_status sl_add_circle(sl_world world, float radius, int32_t sides, const sl_shape_options* options,
                        sl_shape* shape) {
  return add_shape(world, options, shape,
                   [&](World& to, const ShapeOptions& with) { return to.add_circle(radius, with, sides); });
}

sl_status sl_add_grid(sl_world world, sl_ivec2 cells, sl_vec2 cell_size, const uint8_t* tiles, int32_t count,
                      const sl_shape_options* options, sl_shape* shape) {
  return add_shape(world, options, shape, [&](World& to, const ShapeOptions& with) {
    return to.add_grid({cells.x, cells.y, from_c(cell_size)}, span_of<uint8_t>(tiles, count, "tiles"), with);
  });
}

sl_status sl_remove(sl_world world, sl_shape shape) {
  return guard([&] { take(object(world).remove(from_c(shape))); });
}

sl_status sl_set_transform(sl_world world, sl_shape shape, sl_vec2 position, float rotation) {
  return guard([&] { take(object(world).set_transform(from_c(shape), {from_c(position), rotation})); });
}

sl_status sl_set_enabled(sl_world world, sl_shape shape, sl_bool enabled) {
  return guard([&] { take(object(world).set_enabled(from_c(shape), enabled != 0)); });
}

sl_status sl_set_layers(sl_world world, sl_shape shape, uint32_t layers) {
  return guard([&] { take(object(world).set_layers(from_c(shape), layers)); });
}

sl_status sl_set_user_data(sl_world world, sl_shape shape, uint64_t user_data) {
  return guard([&] { take(object(world).set_user_data(from_c(shape), user_data)); });
}

sl_status sl_set_heights(sl_world world, sl_shape shape, float bottom, float top) {
  return guard([&] { take(object(world).set_heights(from_c(shape), bottom, top)); });
}

sl_status sl_set_material(sl_world world, sl_shape shape, int32_t material) {
  return guard([&] { take(object(world).set_material(from_c(shape), enum_of<ShapeMaterial>(material))); });
}

sl_status sl_set_color(sl_world world, sl_shape shape, sl_color color) {
  return guard([&] { take(object(world).set_color(from_c(shape), from_c(color))); });
}

sl_status sl_set_emission(sl_world world, sl_shape shape, sl_color emission) {
  return guard([&] { take(object(world).set_emission(from_c(shape), from_c(emission))); });
}

sl_status sl_set_options(sl_world world, sl_shape shape, const sl_shape_options* options) {
  return guard([&] { take(object(world).set_options(from_c(shape), from_c(read(options)))); });
}

sl_status sl_set_tile(sl_world world, sl_shape grid, sl_ivec2 cell, sl_bool solid) {
  return guard([&] { take(object(world).set_tile(from_c(grid), from_c(cell), solid != 0)); });
}

sl_status sl_has_shape(sl_world world, sl_shape shape, sl_bool* has) {
  return guard([&] { required(has, "has") = object(world).contains(from_c(shape)); });
}

sl_status sl_get_options(sl_world world, sl_shape shape, sl_shape_options* options) {
  return guard([&] { write(options, to_c(take(object(world).options(from_c(shape))))); });
}

sl_status sl_get_tile(sl_world world, sl_shape grid, sl_ivec2 cell, sl_bool* solid) {
  return guard([&] {
    const World& in = object(world);
    required(solid, "solid") = in.tile(checked_shape(in, grid), from_c(cell));
  });
}
