#include "c/monkey.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "c/random_arguments.hpp"

namespace sightline::testing {
namespace {

class Monkey {
 public:
  explicit Monkey(Dice& dice) : dice_(dice), any_(dice) {
    const std::uint8_t pixel[] = {255, 128, 0, 255};
    sl_world_create(&world_);
    sl_polygon_create(&polygon_);
    sl_light_map_create(nullptr, &map_);
    sl_meter_create(&meter_);
    sl_field_create(nullptr, &field_);
    sl_upright_create(&upright_);
    sl_path_finder_create(1, &finder_);
    sl_explored_create({{0, 0}, {32, 32}}, 1, &explored_);
    sl_texture_create({1, 1}, pixel, 4, &texture_);
  }
  Monkey(const Monkey&) = delete;
  Monkey& operator=(const Monkey&) = delete;
  ~Monkey() {
    sl_world_destroy(world_);
    sl_polygon_destroy(polygon_);
    sl_light_map_destroy(map_);
    sl_meter_destroy(meter_);
    sl_field_destroy(field_);
    sl_upright_destroy(upright_);
    sl_path_finder_destroy(finder_);
    sl_explored_destroy(explored_);
    sl_texture_destroy(texture_);
  }

  sl_status call() {
    any_.forget();
    const int subject = dice_.between(0, 12);
    if (subject > 11) return ask_for_crowds();
    if (subject > 9) return use_field();
    if (subject < 1) return add();
    if (subject < 3) return edit();
    if (subject < 6) return ask();
    if (subject < 8) return read_polygon();
    return subject < 9 ? light() : replace();
  }

 private:
  /// The handle, or now and then one that is stale, of another kind or made up.
  template <class Handle>
  Handle handle(Handle right) {
    if (!any_.slip()) return right;
    if (dice_.one_in(2)) return {right.index, right.generation - 2};
    return {std::uint32_t(any_.integer(8)), std::uint32_t(any_.integer(8))};
  }
  const sl_frame* frame() { return any_.frame(handle(texture_), handle(explored_)); }

  /// Reads a list to its end, for a sanitizer to watch.
  template <class Item>
  sl_status touch(sl_status status, const Item* const& items, const std::int32_t& count) {
    if (status != SL_OK) return status;
    if (count < 0) std::abort();
    const auto* bytes = reinterpret_cast<const volatile char*>(items);
    for (std::size_t i = 0; i < count * sizeof(Item); ++i) last_byte_ = bytes[i];
    return status;
  }

  sl_status add() {
    const sl_world world = handle(world_);
    std::int32_t count = 0;
    std::int32_t more = 0;
    const sl_vec2* points = any_.points(count, 1);
    const sl_shape_options* options = any_.options();
    sl_shape* shape = any_.pointer<sl_shape>();
    switch (dice_.between(0, 5)) {
      case 0:
        return sl_add_line(world, points, count, options, shape);
      case 1:
        return sl_add_loop(world, points, count, options, shape);
      case 2: {
        const sl_ring* holes = any_.array(more, 0, 2, [&] {
          sl_ring ring{};
          ring.points = any_.points(ring.count, 2);
          return ring;
        });
        return sl_add_solid(world, points, count, holes, more, options, shape);
      }
      case 3:
        return sl_add_box(world, {any_.number(4), any_.number(4)}, options, shape);
      case 4:
        return sl_add_circle(world, any_.number(4), any_.integer(9), options, shape);
      default: {
        const std::uint8_t* tiles = any_.array(more, 6, 6, [&] { return std::uint8_t(any_.integer(1)); });
        return sl_add_grid(world, dice_.one_in(4) ? any_.cell(3) : sl_ivec2{3, 2}, any_.point(), tiles, more,
                           options, shape);
      }
    }
  }

  sl_status edit() {
    const sl_world world = handle(world_);
    const sl_shape shape = any_.shape();
    switch (dice_.between(0, 13)) {
      case 0:
        return sl_remove(world, shape);
      case 1:
        return sl_set_transform(world, shape, any_.point(), any_.number(7));
      case 2:
        return sl_set_enabled(world, shape, any_.integer(3));
      case 3:
        return sl_set_layers(world, shape, any_.integer(3));
      case 4:
        return sl_set_user_data(world, shape, any_.integer(9));
      case 5:
        return sl_set_heights(world, shape, any_.number(4), any_.number());
      case 6:
        return sl_set_material(world, shape, any_.integer(3));
      case 7:
        return sl_set_color(world, shape, any_.color());
      case 8:
        return sl_set_emission(world, shape, any_.color());
      case 9:
        return sl_set_tile(world, shape, any_.cell(2), any_.integer(1));
      case 10:
        return sl_has_shape(world, shape, any_.pointer<sl_bool>());
      case 11:
        return sl_get_options(world, shape, any_.pointer(any_.sized(sl_default_shape_options())));
      case 12:
        return sl_get_tile(world, shape, any_.cell(3), any_.pointer<sl_bool>());
      default:
        return sl_world_optimize(world);
    }
  }

  sl_status ask() {
    const sl_world world = handle(world_);
    const sl_vec2 point = any_.point();
    sl_bool* answer = any_.pointer<sl_bool>();
    std::int32_t count = 0;
    const sl_ray_hit* hits = nullptr;
    const sl_wall* walls = nullptr;
    const sl_shape* shapes = nullptr;
    switch (dice_.between(0, 13)) {
      case 0:
        return sl_line_of_sight(world, point, any_.point(), any_.filter(), answer);
      case 1:
        return sl_line_of_sight_3d(world, any_.place(), any_.place(), any_.filter(), answer);
      case 2:
        return sl_raycast(world, any_.ray(), any_.pointer<sl_ray_hit>());
      case 3:
        return touch(sl_raycast_all(world, any_.ray(), any_.slip() ? nullptr : &hits, &count), hits, count);
      case 4:
        return sl_circle_cast(world, any_.ray(), any_.number(4), any_.pointer<sl_ray_hit>());
      case 5:
        return sl_is_seen(world, any_.shape(), handle(polygon_), answer);
      case 6:
        return sl_covers(world, any_.shape(), point, answer);
      case 7:
        return sl_solid_at(world, point, any_.filter(), any_.pointer<sl_shape>());
      case 8:
        return sl_push_out(world, point, any_.number(4), any_.filter(), any_.pointer<sl_vec2>());
      case 9:
        return sl_push_clear(world, point, any_.number(4), any_.filter(), any_.pointer<sl_vec2>());
      case 10:
        return touch(sl_walls_in(world, {point, any_.point()}, any_.filter(), &walls, &count), walls, count);
      case 11:
        return touch(sl_solids_in(world, {point, any_.point()}, any_.filter(), &shapes, &count), shapes,
                     count);
      case 12: {
        const sl_vec2* outline = any_.points(count, 2);
        return sl_explored_reveal_polygon(handle(explored_), outline, count);
      }
      default:
        return sl_explored_reveal(handle(explored_), world, any_.pointer(any_.viewer()));
    }
  }

  sl_status ask_for_crowds() {
    const sl_world world = handle(world_);
    const sl_visibility_query eye = any_.viewer();
    const float radius = any_.number(4);
    std::int32_t count = 0;
    const sl_vec2* places = any_.array(count, 3, 3, [&] { return any_.point(); });
    std::array<std::uint8_t, 3> answers{};
    std::array<float, 3> lengths{};
    const sl_path_distance* ways = nullptr;
    std::int32_t found = 0;
    sl_path path{};
    switch (dice_.between(0, 5)) {
      case 0:
        return sl_see_circles(world, &eye, 1, places, count, &radius, 1, answers.data(), 3);
      case 1:
        return sl_lines_of_sight(world, &eye.eye, 1, places, count, answers.data(), 3, any_.filter());
      case 2:
        return sl_ray_distances(world, &eye.eye, 1, places, count, radius, lengths.data(), 3, any_.filter());
      case 3:
        return touch(sl_path_finder_find(handle(finder_), world, any_.walker(), any_.point(), &path),
                     path.points, path.point_count);
      case 4:
        return touch(sl_path_finder_find_cover(handle(finder_), world, any_.walker(), &eye, &path),
                     path.points, path.point_count);
      default:
        return touch(
            sl_path_finder_distances(handle(finder_), world, any_.walker(), places, count, &ways, &found),
            ways, found);
    }
  }

  sl_status read_polygon() {
    const sl_polygon polygon = handle(polygon_);
    sl_outline outline{};
    const sl_shape* shapes = nullptr;
    std::int32_t count = 0;
    switch (dice_.between(0, 8)) {
      case 0:
        return touch(touch(sl_polygon_outline(polygon, &outline), outline.vertices, outline.count),
                     outline.edges, outline.count);
      case 1:
        return sl_polygon_area(polygon, any_.pointer<double>());
      case 2:
        return sl_polygon_bounds(polygon, any_.pointer<sl_rect>());
      case 3:
        return sl_polygon_contains(polygon, any_.point(), any_.pointer<sl_bool>());
      case 4:
        return sl_polygon_circle_exposure(polygon, any_.point(), any_.number(), any_.pointer<double>());
      case 5:
        return sl_polygon_box_exposure(polygon, any_.point(), any_.point(), any_.number(),
                                       any_.pointer<double>());
      case 6:
        return touch(sl_polygon_seen_shapes(polygon, &shapes, any_.slip() ? nullptr : &count), shapes, count);
      default:
        return sl_visibility(handle(world_), any_.pointer(any_.viewer()), polygon);
    }
  }

  sl_status light() {
    const sl_world world = handle(world_);
    const sl_ivec2 size = any_.cell(20);
    const auto values = static_cast<std::int32_t>(4U * size.x * size.y);
    const std::uint8_t* bytes = nullptr;
    const float* floats = nullptr;
    sl_triangles mesh{};
    switch (dice_.between(0, 7)) {
      case 0:
        return touch(sl_light_map_draw(handle(map_), world, frame(), size, &bytes), bytes, values);
      case 1:
        return touch(sl_light_map_draw_unclamped(handle(map_), world, frame(), size, &floats), floats,
                     values);
      case 2:
        return sl_light_map_stats(handle(map_), any_.pointer(any_.sized(sl_default_stats())));
      case 3:
        return sl_meter_light_at(handle(meter_), world, frame(), any_.point(), any_.pointer<sl_color>());
      case 4: {
        std::int32_t count = 0;
        const sl_vec3* points = any_.array(count, 0, 1, [&] { return any_.place(); });
        return sl_meter_sample(handle(meter_), world, frame(), points, count,
                               any_.pointer<sl_light_sample>());
      }
      case 5:
        return touch(sl_upright_build(handle(upright_), world, frame(), any_.sprite(), &mesh), mesh.vertices,
                     mesh.vertex_count);
      case 6:
        return sl_explored_at(handle(explored_), any_.point(), any_.pointer<float>());
      default: {
        sl_camera camera{};
        sl_camera_fit({any_.point(), any_.point()}, any_.point(), &camera);
        return (dice_.one_in(2) ? sl_camera_to_world : sl_camera_to_screen)(
            any_.pointer(camera), any_.point(), any_.pointer<sl_vec2>());
      }
    }
  }

  /// The field's world and map are edited and replaced between these calls.
  sl_status use_field() {
    std::array<std::uint8_t, 256> pixels{};
    float share = 0;
    sl_color light{};
    const sl_visibility_query viewer = any_.viewer();
    std::int32_t count = 0;
    const sl_surface_place* places = nullptr;
    sl_upright_part part{};
    sl_triangles triangles{};
    switch (dice_.between(0, 9)) {
      case 0:
      case 1:
        return sl_field_update(handle(field_), handle(world_), frame());
      case 2:
        return sl_light_map_draw_field(handle(map_), handle(field_),
                                       any_.slip() ? any_.cell(8) : sl_ivec2{8, 8}, pixels.data(), 256,
                                       any_.integer(2));
      case 3:
        return sl_field_light_at(handle(field_), any_.point(), any_.integer(3), &light);
      case 5:
        return sl_field_air_at(handle(field_), any_.point(), &light);
      case 6:
        return sl_transmission(handle(world_), any_.place(), any_.place(), any_.filter(), &light);
      case 7:
        return touch(sl_surfaces_of(handle(world_), any_.shape(), any_.view(), &places, &count), places,
                     count);
      case 8:
        return sl_upright_build_surfaces(handle(upright_), handle(field_), any_.surface(), 1, &part, 1,
                                         &triangles);
      case 4:
        return sl_field_sight_at(handle(field_), any_.point(), {}, &share);
      default:
        return sl_explored_reveal_lit(handle(explored_), handle(field_), &viewer);
    }
  }

  /// Makes an object in place of one that it has.
  sl_status replace() {
    const auto swap_in = [](sl_status status, const auto& made, auto& held, auto destroy) {
      if (status == SL_OK) destroy(std::exchange(held, made));
      return status;
    };
    sl_world world{};
    sl_explored explored{};
    sl_texture texture{};
    std::int32_t count = 0;
    const std::uint8_t* bytes = any_.array(count, 4, 8, [&] { return std::uint8_t(any_.integer(255)); });
    switch (dice_.between(0, 3)) {
      case 0:
        return swap_in(sl_world_copy(handle(world_), &world), world, world_, sl_world_destroy);
      case 1:
        return swap_in(sl_texture_create(any_.cell(2), bytes, count, &texture), texture, texture_,
                       sl_texture_destroy);
      case 2:
        return swap_in(sl_explored_create({any_.point(), any_.point()}, any_.number(4), &explored), explored,
                       explored_, sl_explored_destroy);
      default: {
        if (const sl_status saved = sl_explored_save(handle(explored_), &bytes, &count); saved != SL_OK)
          return saved;
        std::vector<std::uint8_t> copy(bytes, bytes + count);
        if (dice_.one_in(2)) copy[dice_.between(0, count - 1)] ^= 16;
        return swap_in(sl_explored_restore(copy.data(), count, &explored), explored, explored_,
                       sl_explored_destroy);
      }
    }
  }

  Dice& dice_;
  RandomArguments any_;
  sl_world world_{};
  sl_polygon polygon_{};
  sl_light_map map_{};
  sl_meter meter_{};
  sl_field field_{};
  sl_upright upright_{};
  sl_path_finder finder_{};
  sl_explored explored_{};
  sl_texture texture_{};
  char last_byte_ = 0;
};

}  // namespace

MonkeyTally make_random_calls(Dice& dice, int count) {
  Monkey monkey(dice);
  MonkeyTally tally;
  for (int i = 0; i < count; ++i) {
    const sl_status status = monkey.call();
    ++(status == SL_OK ? tally.answered : tally.refused);
    // Nothing here uses OpenGL or much memory, so those two statuses would mean an exception.
    const bool is_known = (status > SL_OK && status < SL_PLATFORM) || status == SL_STALE_HANDLE;
    if (status == SL_OK || (is_known && *sl_error_message() != '\0')) continue;
    std::fprintf(stderr, "call %d gave status %d: %s\n", i, status, sl_error_message());
    std::abort();
  }
  return tally;
}

}  // namespace sightline::testing
