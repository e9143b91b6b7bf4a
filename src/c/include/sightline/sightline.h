// Generated from src/api by `./dev api`. Edit the description there, and not this file.
// Sightline for C99, and for every language that can call C. Link sightline::c. docs/c.md is the guide.
//
// Each call and field means what its namesake does in the C++ headers. A default that is not stated is 0.
//
// - A call that can fail returns an sl_status, and its results through its last arguments. If it fails, it
//   changes nothing, leaves those results alone, and sl_error_message says why.
// - A struct that begins with `size` may gain fields in a later release. Start it with its sl_default_
//   function, even where it only receives an answer. All other structs stay as they are for good.
// - A pointer may be null only if it is marked "optional", or if it is an array with a count of 0.
// - No call keeps a pointer that it is given, but for the one in an sl_threads.
#ifndef SIGHTLINE_SIGHTLINE_H
#define SIGHTLINE_SIGHTLINE_H

#include <stdint.h>

#if defined(_WIN32) && defined(SL_BUILDING)
#define SL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SL_API __attribute__((visibility("default")))
#else
#define SL_API
#endif

#define SL_COORDINATE_LIMIT 16777216.0f
#define SL_UNLIMITED 67108864.0f  ///< As a range or a height.
#define SL_FULL_TURN 6.28318530717958647692f
#define SL_ALL_LAYERS 0xffffffffu

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming): C has no namespaces, so its names have a style of their own.

// ---- Errors

typedef int32_t sl_status;
enum {
  SL_OK = 0,
  SL_BAD_COORDINATE = 1,  ///< NaN, or past SL_COORDINATE_LIMIT.
  SL_BAD_ARGUMENT = 2,    ///< A null pointer, a negative count, or any other value outside its limits.
  SL_STALE_SHAPE = 3,     ///< The sl_shape names no shape in this world.
  SL_TOO_LARGE = 4,
  SL_BAD_FILE = 5,
  SL_UNSUPPORTED = 6,
  SL_PLATFORM = 7,       ///< OpenGL reported a failure.
  SL_STALE_HANDLE = 8,   ///< The object was destroyed, was never made, or is of another kind.
  SL_OUT_OF_MEMORY = 9,  ///< The call may have stopped half way: destroy the objects that it was given.
};

/// Why the last call that failed on this thread did. UTF-8, never null, and valid until the next failure.
SL_API const char* sl_error_message(void);
/// The library's version, such as "1.1.0".
SL_API const char* sl_version(void);

// ---- Values

typedef int32_t sl_bool;  ///< 0 is false.
// clang-format off
typedef struct sl_vec2 { float x, y; } sl_vec2;
typedef struct sl_vec3 { float x, y, z; } sl_vec3;
typedef struct sl_ivec2 { int32_t x, y; } sl_ivec2;
typedef struct sl_color { float r, g, b; } sl_color;
typedef struct sl_ring { const sl_vec2* points; int32_t count; } sl_ring;

// Handles. Their fields are opaque, but a `generation` of 0 names nothing. Destroying that does nothing.
typedef struct sl_shape { uint32_t index, generation; } sl_shape;
typedef struct sl_world { uint32_t index, generation; } sl_world;
typedef struct sl_polygon { uint32_t index, generation; } sl_polygon;
typedef struct sl_texture { uint32_t index, generation; } sl_texture;
typedef struct sl_explored { uint32_t index, generation; } sl_explored;
typedef struct sl_light_map { uint32_t index, generation; } sl_light_map;
typedef struct sl_meter { uint32_t index, generation; } sl_meter;
typedef struct sl_upright { uint32_t index, generation; } sl_upright;
typedef struct sl_gl { uint32_t index, generation; } sl_gl;
typedef struct sl_scene { uint32_t index, generation; } sl_scene;
typedef struct sl_field { uint32_t index, generation; } sl_field;
typedef struct sl_path_finder { uint32_t index, generation; } sl_path_finder;
// clang-format on

// ---- Boxes and places

/// A box that lies along the axes.
typedef struct sl_rect {
  sl_vec2 min, max;
} sl_rect;

typedef struct sl_segment {
  sl_vec2 from, to;
} sl_segment;

typedef struct sl_transform {
  /// Where its origin is.
  sl_vec2 position;
  /// About its origin, from +x toward +y. In radians.
  float rotation;
} sl_transform;

// ---- Worlds. Any number of threads may query one while none edits it.

/// A body is a character, and never shades its own footprint. Glass and mist tint light, but not sight.
enum { SL_MATERIAL_OPAQUE = 0, SL_MATERIAL_BODY = 1, SL_MATERIAL_GLASS = 2, SL_MATERIAL_MIST = 3 };

/// All about a shape but its outline.
typedef struct sl_shape_options {
  uint32_t size;
  sl_transform transform;
  /// It blocks queries whose mask shares a bit with this. Default 1.
  uint32_t layers;
  /// If false it blocks nothing, as an open door. Default 1.
  sl_bool enabled;
  /// For lines and loops: one wound from +x toward +y is seen out of, not into.
  sl_bool one_way;
  /// Its lowest height above the ground. From 0 to 16777216.
  float bottom;
  /// Its highest, `bottom` or more. 0 or more. Default SL_UNLIMITED.
  float top;
  /// What it does to light and sight. One of SL_MATERIAL_*.
  int32_t material;
  /// What glass or mist lets through, or a wall bounces. Each channel is from 0 to 1. Default 1, 1, 1.
  sl_color color;
  /// The glow that it gives off. Each channel is from 0 to 65536.
  sl_color emission;
  /// The game's own.
  uint64_t user_data;
  /// Of the mist that lets `color` through. Above 0, to 16,777,216. Default 100.
  float thickness;
  /// Not used.
  uint32_t padding_11;
} sl_shape_options;

/// Which shapes count.
typedef struct sl_filter {
  uint32_t size;
  /// Only shapes on one of these layers count. Default SL_ALL_LAYERS.
  uint32_t mask;
  /// Only shapes that are there at this height count. From 0 to 16777216.
  float height;
  int32_t ignore_count;
  /// These shapes never count.
  const sl_shape* ignore;
} sl_filter;

/// One wall, where it stands now.
typedef struct sl_wall {
  sl_segment segment;
  sl_shape shape;
  /// Its number within the shape.
  uint32_t wall;
  /// Whether it is part of the outline of a solid or a grid.
  sl_bool solid;
  sl_bool one_way;
} sl_wall;

SL_API sl_status sl_world_create(sl_world* world);
/// Its shapes have the same handles in the copy.
SL_API sl_status sl_world_copy(sl_world world, sl_world* copy);
SL_API sl_status sl_world_destroy(sl_world world);
/// Makes queries faster, with the same answers. Call it once a level is loaded.
SL_API sl_status sl_world_optimize(sl_world world);
/// Adds an open polyline. Optional: `options`, `shape`.
SL_API sl_status sl_add_line(sl_world world, const sl_vec2* points, int32_t count,
                             const sl_shape_options* options, sl_shape* shape);
/// Adds a closed polyline, with nothing inside. Optional: `options`, `shape`.
SL_API sl_status sl_add_loop(sl_world world, const sl_vec2* points, int32_t count,
                             const sl_shape_options* options, sl_shape* shape);
/// Adds a filled polygon, in either winding. Optional: `options`, `shape`.
SL_API sl_status sl_add_solid(sl_world world, const sl_vec2* points, int32_t count, const sl_ring* holes,
                              int32_t hole_count, const sl_shape_options* options, sl_shape* shape);
/// Adds a solid that reaches `half_size` to each side of its position. Optional: `options`, `shape`.
SL_API sl_status sl_add_box(sl_world world, sl_vec2 half_size, const sl_shape_options* options,
                            sl_shape* shape);
/// Adds a solid regular polygon. Optional: `options`, `shape`.
SL_API sl_status sl_add_circle(sl_world world, float radius, int32_t sides, const sl_shape_options* options,
                               sl_shape* shape);
/// Adds solid tiles. They go row by row, and are non-zero for solid. With none, all are empty. Optional:
/// `options`, `shape`.
SL_API sl_status sl_add_grid(sl_world world, sl_ivec2 cells, sl_vec2 cell_size, const uint8_t* tiles,
                             int32_t count, const sl_shape_options* options, sl_shape* shape);
/// Any later use of the shape is an error.
SL_API sl_status sl_remove(sl_world world, sl_shape shape);
/// Turns the shape about its origin, and then moves it there.
SL_API sl_status sl_set_transform(sl_world world, sl_shape shape, sl_vec2 position, float rotation);
/// A disabled shape blocks nothing.
SL_API sl_status sl_set_enabled(sl_world world, sl_shape shape, sl_bool enabled);
/// Puts the shape on these layers.
SL_API sl_status sl_set_layers(sl_world world, sl_shape shape, uint32_t layers);
/// Keeps a number of the game's with the shape.
SL_API sl_status sl_set_user_data(sl_world world, sl_shape shape, uint64_t user_data);
/// Sets where the shape starts and ends.
SL_API sl_status sl_set_heights(sl_world world, sl_shape shape, float bottom, float top);
/// Sets what the shape does to light and sight.
SL_API sl_status sl_set_material(sl_world world, sl_shape shape, int32_t material);
/// Sets what glass or mist lets through, or a wall bounces.
SL_API sl_status sl_set_color(sl_world world, sl_shape shape, sl_color color);
/// Sets the glow that the shape gives off.
SL_API sl_status sl_set_emission(sl_world world, sl_shape shape, sl_color emission);
/// Sets all of the shape's options at once. `one_way` must stay as it is.
SL_API sl_status sl_set_options(sl_world world, sl_shape shape, const sl_shape_options* options);
/// Fills or digs a cell.
SL_API sl_status sl_set_tile(sl_world world, sl_shape grid, sl_ivec2 cell, sl_bool solid);
/// False once the shape is removed.
SL_API sl_status sl_has_shape(sl_world world, sl_shape shape, sl_bool* has);
/// The shape's options, as they are now.
SL_API sl_status sl_get_options(sl_world world, sl_shape shape, sl_shape_options* options);
/// Whether a cell is solid.
SL_API sl_status sl_get_tile(sl_world world, sl_shape grid, sl_ivec2 cell, sl_bool* solid);

// ---- Queries. A list stays valid until the same thread calls the same function.

/// An eye: for a polygon, or as a viewer in a frame.
typedef struct sl_visibility_query {
  uint32_t size;
  /// Where it looks from.
  sl_vec2 eye;
  /// How far it reaches. 0 or more. Default SL_UNLIMITED.
  float range;
  /// The middle of the cone, from +x toward +y. In radians.
  float direction;
  /// The cone's full opening. In radians. 0 or more. Default SL_FULL_TURN.
  float cone;
  /// Only shapes on one of these layers count. Default SL_ALL_LAYERS.
  uint32_t mask;
  /// How far chords may stray from an arc, over `range`: 1e-6 to 0.25. Default 0.001.
  float arc_tolerance;
  /// Only shapes that are there at this height count. From 0 to 16777216.
  float height;
  /// For a viewer: the outer part of the range that fades. From 0 to 1.
  float range_softness;
  /// Only shapes whose top is above this count. 0 or more.
  float taller_than;
  /// Whether bodies count. Default 1.
  sl_bool bodies;
  int32_t ignore_count;
  /// These shapes never count.
  const sl_shape* ignore;
  /// For a viewer: the least light in what it sees within `night_range`. Each channel is from 0 to 65536.
  sl_color night_vision;
  /// How far night vision reaches. 0 or more. Default SL_UNLIMITED.
  float night_range;
} sl_visibility_query;

/// A ray.
typedef struct sl_ray_query {
  uint32_t size;
  /// Where it looks from.
  sl_vec2 eye;
  /// Of any length but zero. Default 1, 0.
  sl_vec2 direction;
  /// How far it reaches. 0 or more. Default SL_UNLIMITED.
  float range;
  /// Only shapes on one of these layers count. Default SL_ALL_LAYERS.
  uint32_t mask;
  /// Only shapes that are there at this height count. From 0 to 16777216.
  float height;
  int32_t ignore_count;
  /// These shapes never count.
  const sl_shape* ignore;
} sl_ray_query;

/// Where a ray ended.
typedef struct sl_ray_hit {
  /// None if the ray met no wall.
  sl_shape shape;
  /// Its number within the shape.
  uint32_t wall;
  sl_vec2 point;
  /// Of unit length, and facing the ray.
  sl_vec2 normal;
  float distance;
  /// The tile that was hit, or (-1, -1).
  sl_ivec2 cell;
  /// Beside `point`, on the ray's side. For a circle, where its centre stops.
  sl_vec2 clear_point;
} sl_ray_hit;

/// Replaces `polygon` with what the eye sees. If the query breaks a limit, the polygon may be emptied.
SL_API sl_status sl_visibility(sl_world world, const sl_visibility_query* query, sl_polygon polygon);
/// Whether the eye sees the target. Optional: `filter`.
SL_API sl_status sl_line_of_sight(sl_world world, sl_vec2 eye, sl_vec2 target, const sl_filter* filter,
                                  sl_bool* clear);
/// The same in space, with heights as z. Optional: `filter`.
SL_API sl_status sl_line_of_sight_3d(sl_world world, sl_vec3 eye, sl_vec3 target, const sl_filter* filter,
                                     sl_bool* clear);
/// How much of each channel of light gets from one point in space to another: none with no line of sight, and
/// else what glass and mist leave. Optional: `filter`.
SL_API sl_status sl_transmission(sl_world world, sl_vec3 eye, sl_vec3 target, const sl_filter* filter,
                                 sl_color* part);
/// The first wall on a ray.
SL_API sl_status sl_raycast(sl_world world, const sl_ray_query* query, sl_ray_hit* hit);
/// Every wall on a ray, nearest first.
SL_API sl_status sl_raycast_all(sl_world world, const sl_ray_query* query, const sl_ray_hit** hits,
                                int32_t* count);
/// Moves a circle along a ray, up to a wall.
SL_API sl_status sl_circle_cast(sl_world world, const sl_ray_query* query, float radius, sl_ray_hit* hit);
/// Whether any part of the shape's footprint is in the polygon.
SL_API sl_status sl_is_seen(sl_world world, sl_shape shape, sl_polygon sight, sl_bool* seen);
/// Whether the shape is solid at the point.
SL_API sl_status sl_covers(sl_world world, sl_shape shape, sl_vec2 point, sl_bool* covers);
/// The earliest added solid that holds the point, or none. Optional: `filter`.
SL_API sl_status sl_solid_at(sl_world world, sl_vec2 point, const sl_filter* filter, sl_shape* solid);
/// The nearest point that is `margin` outside every solid. Optional: `filter`.
SL_API sl_status sl_push_out(sl_world world, sl_vec2 point, float margin, const sl_filter* filter,
                             sl_vec2* moved);
/// The nearest point that is `margin` from every solid, line and loop. Optional: `filter`.
SL_API sl_status sl_push_clear(sl_world world, sl_vec2 point, float margin, const sl_filter* filter,
                               sl_vec2* moved);
/// The walls whose boxes touch the area. Optional: `filter`.
SL_API sl_status sl_walls_in(sl_world world, sl_rect area, const sl_filter* filter, const sl_wall** walls,
                             int32_t* count);
/// The walls of every shape whose boxes touch the area, even of an open door: for finding what was clicked.
SL_API sl_status sl_all_walls_in(sl_world world, sl_rect area, const sl_wall** walls, int32_t* count);
/// The solids and grids whose boxes touch the area. Optional: `filter`.
SL_API sl_status sl_solids_in(sl_world world, sl_rect area, const sl_filter* filter, const sl_shape** solids,
                              int32_t* count);

// ---- Sight for crowds. Each answer is the single call's.

/// For each eye in turn and each circle, 1 if any of it is seen and else 0. There is one radius, or one for
/// each centre.
SL_API sl_status sl_see_circles(sl_world world, const sl_visibility_query* eyes, int32_t eye_count,
                                const sl_vec2* centers, int32_t center_count, const float* radii,
                                int32_t radius_count, uint8_t* seen, int32_t count);
/// For each target, 1 if it is seen and else 0. There is one eye, or one for each target. Optional: `filter`.
SL_API sl_status sl_lines_of_sight(sl_world world, const sl_vec2* eyes, int32_t eye_count,
                                   const sl_vec2* targets, int32_t target_count, uint8_t* clear,
                                   int32_t count, const sl_filter* filter);
/// How far a ray goes in each direction. There is one eye, or one for each direction. Optional: `filter`.
SL_API sl_status sl_ray_distances(sl_world world, const sl_vec2* eyes, int32_t eye_count,
                                  const sl_vec2* directions, int32_t direction_count, float range,
                                  float* distances, int32_t count, const sl_filter* filter);

// ---- Polygons. One holds its query's scratch memory too: reuse it, on one thread at a time.

/// What an edge of a polygon lies on.
enum { SL_EDGE_WALL = 0, SL_EDGE_SHADOW = 1, SL_EDGE_ARC = 2, SL_EDGE_LIMIT = 3 };

/// One edge of a polygon.
typedef struct sl_edge {
  /// None unless it lies on a wall.
  sl_shape shape;
  /// Its number within the shape.
  uint32_t wall;
  /// One of SL_EDGE_*.
  int32_t kind;
} sl_edge;

/// The arrays are the polygon's own, and stay valid until it is replaced or destroyed.
typedef struct sl_outline {
  const sl_vec2* vertices;
  /// Edge i runs from vertex i to the next.
  const sl_edge* edges;
  int32_t count;
  sl_vec2 eye;
} sl_outline;

SL_API sl_status sl_polygon_create(sl_polygon* polygon);
/// The copy has none of the scratch memory.
SL_API sl_status sl_polygon_copy(sl_polygon polygon, sl_polygon* copy);
SL_API sl_status sl_polygon_destroy(sl_polygon polygon);
SL_API sl_status sl_polygon_outline(sl_polygon polygon, sl_outline* outline);
/// Of the outline, whose arcs are chords.
SL_API sl_status sl_polygon_area(sl_polygon polygon, double* area);
SL_API sl_status sl_polygon_bounds(sl_polygon polygon, sl_rect* bounds);
/// Exact. The boundary counts.
SL_API sl_status sl_polygon_contains(sl_polygon polygon, sl_vec2 point, sl_bool* contains);
/// The share of a circle's area, from 0 to 1, that is seen.
SL_API sl_status sl_polygon_circle_exposure(sl_polygon polygon, sl_vec2 center, float radius, double* share);
/// The share of a box's area, from 0 to 1, that is seen.
SL_API sl_status sl_polygon_box_exposure(sl_polygon polygon, sl_vec2 center, sl_vec2 half_size,
                                         float rotation, double* share);
/// The shapes that have a seen wall, each once.
SL_API sl_status sl_polygon_seen_shapes(sl_polygon polygon, const sl_shape** shapes, int32_t* count);

// ---- Paths. A finder is for one thread at a time, and a list stays valid until the same thread asks for
// another.

/// Who walks, and from where. Name the walker's own shape in `ignore`.
typedef struct sl_path_query {
  uint32_t size;
  /// A body that overlaps a wall here first steps clear.
  sl_vec2 from;
  /// Of the body. From 0 to 16777216.
  float radius;
  /// A longer way counts as none. 0 or more. Default SL_UNLIMITED.
  float max_length;
  /// Only shapes on one of these layers count. Default SL_ALL_LAYERS.
  uint32_t mask;
  /// Only shapes that are there at this height count. From 0 to 16777216.
  float height;
  /// With no way to the goal, go to the nearest place to it that has one.
  sl_bool nearest;
  int32_t ignore_count;
  /// These shapes never count.
  const sl_shape* ignore;
} sl_path_query;

/// A way among the walls.
typedef struct sl_path {
  float length;
  /// Whether it ends where it was meant to, and not only at the nearest place.
  sl_bool reaches;
  int32_t point_count;
  /// From the start to the end, in straight lines. None if there is no way.
  const sl_vec2* points;
} sl_path;

/// The way between the start and one other place.
typedef struct sl_path_distance {
  /// 0 if there is no way.
  float length;
  /// Where to head from that place, and so where a sound from the start seems to be.
  sl_vec2 next;
  sl_bool reaches;
} sl_path_distance;

/// Between calls it keeps at most about so many megabytes. 32 suits most games.
SL_API sl_status sl_path_finder_create(int32_t megabytes, sl_path_finder* finder);
SL_API sl_status sl_path_finder_destroy(sl_path_finder finder);
/// The shortest path. It never slips through a joint, a shared corner or a gap narrower than the body.
SL_API sl_status sl_path_finder_find(sl_path_finder finder, sl_world world, const sl_path_query* query,
                                     sl_vec2 goal, sl_path* path);
/// The way to each of many places. In a large world, give a `max_length`.
SL_API sl_status sl_path_finder_distances(sl_path_finder finder, sl_world world, const sl_path_query* query,
                                          const sl_vec2* places, int32_t place_count,
                                          const sl_path_distance** distances, int32_t* count);
/// The path to the nearest place, by path, at which the eye sees no part of the body.
SL_API sl_status sl_path_finder_find_cover(sl_path_finder finder, sl_world world, const sl_path_query* query,
                                           const sl_visibility_query* eye, sl_path* path);

// ---- What to light

/// How a lamp fades.
enum { SL_FALLOFF_SMOOTH = 0, SL_FALLOFF_LINEAR = 1, SL_FALLOFF_INVERSE_SQUARE = 2, SL_FALLOFF_NONE = 3 };
/// How true soft shadows are.
enum { SL_SHADOWS_HARD = 0, SL_SHADOWS_LOW = 1, SL_SHADOWS_MEDIUM = 2, SL_SHADOWS_HIGH = 3 };
/// How texels of light are enlarged.
enum { SL_TEXELS_NEAREST = 0, SL_TEXELS_LINEAR = 1 };
/// What becomes of colours past white.
enum { SL_TONE_NONE = 0, SL_TONE_REINHARD = 1, SL_TONE_FILMIC = 2, SL_TONE_KEEP_HUE = 3 };
/// How lamps and suns that overlap come together.
enum { SL_BLEND_ADD = 0, SL_BLEND_BRIGHTEST = 1 };
/// How true glow is.
enum { SL_GLOW_LOW = 0, SL_GLOW_MEDIUM = 1, SL_GLOW_HIGH = 2 };

enum { SL_RESOLUTION_FULL = 0, SL_RESOLUTION_HALF = 1 };

/// One stop of a lamp's ramp.
typedef struct sl_ramp_stop {
  /// The distance over the range. It never falls from one stop to the next. From 0 to 1.
  float t;
  /// Multiplies the lamp's. Each channel is from 0 to 65536. Default 1, 1, 1.
  sl_color color;
} sl_ramp_stop;

/// A lamp.
typedef struct sl_light {
  uint32_t size;
  /// Where it is.
  sl_vec2 position;
  /// How far it reaches. At 0 it is off. From 0 to 67108864.
  float range;
  /// Of its light. Each channel is from 0 to 65536. Default 1, 1, 1.
  sl_color color;
  /// Multiplies the colour. From 0 to 65536. Default 1.
  float intensity;
  /// Of its disc. 0 casts hard shadows. From 0 to 67108864.
  float source_radius;
  /// The middle of the cone, from +x toward +y. In radians.
  float direction;
  /// The cone's full opening. In radians. 0 or more. Default SL_FULL_TURN.
  float cone;
  /// The part of the cone that fades. From 0 to 1.
  float cone_softness;
  /// How it fades with distance. One of SL_FALLOFF_*.
  int32_t falloff;
  /// Above the ground. 0 stands for a quarter of `range`. From 0 to 67108864.
  float height;
  /// Only shapes on one of these layers count. Default SL_ALL_LAYERS.
  uint32_t mask;
  /// A picture that it shines through, or none.
  sl_texture texture;
  int32_t ignore_count;
  /// These shapes never count.
  const sl_shape* ignore;
  /// It lights only what shares a bit with this. Default SL_ALL_LAYERS.
  uint32_t receivers;
  int32_t stop_count;
  /// In place of `falloff`: up to 8 stops.
  const sl_ramp_stop* ramp;
} sl_light;

/// A light from far away.
typedef struct sl_sun {
  uint32_t size;
  /// The way that its light travels, from +x toward +y. In radians.
  float direction;
  /// Above the floor. In radians. From 0 to 1.5707963.
  float elevation;
  /// Of its light. Each channel is from 0 to 65536. Default 1, 1, 1.
  sl_color color;
  /// Multiplies the colour. From 0 to 65536. Default 1.
  float intensity;
  /// 0 casts hard shadows. In radians. From 0 to 0.78539816.
  float source_angle;
  /// Only shapes on one of these layers count. Default SL_ALL_LAYERS.
  uint32_t mask;
  int32_t ignore_count;
  /// These shapes never count.
  const sl_shape* ignore;
  /// It lights only what shares a bit with this. Default SL_ALL_LAYERS.
  uint32_t receivers;
  /// Not used.
  uint32_t padding_9;
} sl_sun;

/// A place with an ambient, a darkness or a haze of its own. Each that it has replaces the one outside.
typedef struct sl_zone {
  uint32_t size;
  /// The light that is everywhere in it. Each channel is from 0 to 65536. It counts only with `has_ambient`.
  sl_color ambient;
  /// It blends in over this distance inside its edge. From 0 to 67108864.
  float fade;
  int32_t point_count;
  /// Its outline: three points or more.
  const sl_vec2* points;
  /// Default 1.
  sl_bool has_ambient;
  sl_bool has_light;
  /// Multiplies lamps, suns, glow and air. Each channel is from 0 to 65536. It counts only with `has_light`.
  sl_color light;
  sl_bool has_haze;
  /// As in the settings. Each channel is from 0 to 65536. It counts only with `has_haze`.
  sl_color haze;
  /// It holds from this height. From 0 to 16777216.
  float bottom;
  /// It holds below this one, which is `bottom` or more. 0 or more. Default SL_UNLIMITED.
  float top;
  /// Not used.
  uint32_t padding_11;
} sl_zone;

/// With the defaults, the light is just the sum of the ambient and the lights.
typedef struct sl_settings {
  uint32_t size;
  /// The light that is everywhere. Each channel is from 0 to 65536.
  sl_color ambient;
  /// How true soft shadows are. Default SL_SHADOWS_MEDIUM.
  int32_t shadow_quality;
  /// How far light and sight fade into the solids that they strike. From 0 to 67108864.
  float wall_depth;
  /// For pixel art: the side of a texel of light, in world units. From 0 to 67108864.
  float texel_size;
  /// How texels are enlarged. One of SL_TEXELS_*.
  int32_t texel_filter;
  /// Hides bands in dark gradients under a fine pattern.
  sl_bool dither;
  /// Whether light above 1 counts. In TypeScript the default needs tone mapping. Default 1.
  sl_bool overbright;
  /// What becomes of colours past white. One of SL_TONE_*.
  int32_t tone_mapping;
  /// Scales lit colours before tone mapping. From 0 to 65536. Default 1.
  float exposure;
  /// With fog: the light on explored ground. Each channel is from 0 to 65536. Default 0.251, 0.251, 0.251.
  sl_color remembered;
  /// With fog: the light everywhere else out of sight. Each channel is from 0 to 65536.
  sl_color unexplored;
  /// The part of the light on a wall that it gives off again. From 0 to 0.95.
  float bounce;
  sl_bool sky;  ///< Whether the next 3 count.
                /// Of its light. Each channel is from 0 to 65536. Default 1, 1, 1.
  sl_color sky_color;
  /// The way that its light travels, from +x toward +y. In radians.
  float sky_direction;
  /// The cone's full opening. In radians. 0 or more. Default SL_FULL_TURN.
  float sky_cone;
  /// How far glow reaches. Above 0. Default SL_UNLIMITED.
  float glow_range;
  /// How true glow and air are. Default SL_GLOW_MEDIUM.
  int32_t glow_quality;
  /// Ignored: light is always worked out in full.
  int32_t resolution;
  /// The height that the light map shows: a storey or a bridge. From 0 to 16777216.
  float floor;
  /// How lamps and suns that overlap come together. One of SL_BLEND_*.
  int32_t blend;
  /// The part of their light that the air sends to the eye. Each channel is from 0 to 65536.
  sl_color haze;
  /// How far above the floor the air counts. From 0 to 16777216.
  float haze_height;
} sl_settings;

/// A camera that neither squashes the floor nor scales heights. See sl_view.
typedef struct sl_camera {
  /// This point of the world is shown at `offset`.
  sl_vec2 target;
  /// A point of the screen.
  sl_vec2 offset;
  /// Pixels for each unit of the world. From 9.3132257e-10 to 1.0737418e+09. Default 1.
  float zoom;
  /// The way in the world that is to the right on the screen. In radians.
  float rotation;
  /// Whether the world's y points up the screen.
  sl_bool y_up;
} sl_camera;

/// Where the world is on the screen, whose y points down.
typedef struct sl_view {
  uint32_t size;
  /// This point of the world is shown at `offset`.
  sl_vec2 target;
  /// A point of the screen.
  sl_vec2 offset;
  /// Pixels for each unit of the world. From 9.3132257e-10 to 1.0737418e+09. Default 1.
  float zoom;
  /// The way in the world that is to the right on the screen. In radians.
  float rotation;
  /// Whether the world's y points up the screen.
  sl_bool y_up;
  /// Scales the floor up and down the screen: 0.5 for isometric. From 0.0625 to 1. Default 1.
  float squash;
  /// A unit of height is drawn this times `zoom` up the screen. From 0.125 to 8. Default 1.
  float height_scale;
} sl_view;

/// What to light.
typedef struct sl_frame {
  uint32_t size;
  sl_camera camera;
  /// What is remembered out of the viewers' sight, or none.
  sl_explored explored;
  int32_t light_count;
  int32_t sun_count;
  int32_t zone_count;
  int32_t viewer_count;
  /// Any number, on screen or off.
  const sl_light* lights;
  /// Each casts parallel shadows.
  const sl_sun* suns;
  /// Later ones lie over earlier ones.
  const sl_zone* zones;
  /// With any, light shows only where one sees.
  const sl_visibility_query* viewers;
  /// The ambient, and how light is drawn. Optional.
  const sl_settings* settings;
  /// Where the world is on the screen. If set, it takes the place of `camera`. Optional.
  const sl_view* view;
} sl_frame;

/// A camera that shows all of the area, centred and as large as the view allows.
SL_API sl_status sl_camera_fit(sl_rect area, sl_vec2 view_size, sl_camera* camera);
/// Where a point of the world is shown.
SL_API sl_status sl_camera_to_screen(const sl_camera* camera, sl_vec2 world, sl_vec2* screen);
/// What is shown at a point of the screen.
SL_API sl_status sl_camera_to_world(const sl_camera* camera, sl_vec2 screen, sl_vec2* world);
/// A camera that shows all of the area, centred and as large as the view allows.
SL_API sl_status sl_view_fit(sl_rect area, sl_vec2 view_size, sl_view* camera);
/// Where a point of the world is shown, if it is so far above the floor.
SL_API sl_status sl_view_to_screen(const sl_view* camera, sl_vec2 world, float height, sl_vec2* screen);
/// What is shown at a point of the screen, at that height above the floor.
SL_API sl_status sl_view_to_world(const sl_view* camera, sl_vec2 screen, float height, sl_vec2* world);
/// The pixels are RGBA, in rows from the top. They are copied.
SL_API sl_status sl_texture_create(sl_ivec2 size, const uint8_t* pixels, int32_t count, sl_texture* texture);
SL_API sl_status sl_texture_destroy(sl_texture texture);

// ---- Light fields. Keep one, update it once in each frame, and use it on one thread at a time.

typedef void (*sl_task)(void* work, int32_t index);

/// The game's threads. `parallel_for` must call `task(work, i)` once for each i below `count`, on any
/// threads, and return when all have.
typedef struct sl_threads {
  void (*parallel_for)(void* user, int32_t count, sl_task task, void* work);
  void* user;
} sl_threads;

/// The light at a point in space.
typedef struct sl_light_sample {
  /// Not clamped.
  sl_color light;
  /// Toward where the light mostly comes from.
  sl_vec3 direction;
} sl_light_sample;

/// Optional: `threads`.
SL_API sl_status sl_field_create(const sl_threads* threads, sl_field* field);
SL_API sl_status sl_field_destroy(sl_field field);
/// Checks the frame and copies it. The field goes on reading the world and the explored map, so it can be
/// read only for as long as they exist. After an error it is empty.
SL_API sl_status sl_field_update(sl_field field, sl_world world, const sl_frame* frame);
/// The light map's value at a point of the world, not clamped, whether or not it is on screen.
SL_API sl_status sl_field_light_at(sl_field field, sl_vec2 point, uint32_t receiver, sl_color* light);
/// The air that the camera shows over a point of the floor.
SL_API sl_status sl_field_air_at(sl_field field, sl_vec2 point, sl_color* air);
/// The light at many points in space, whose z is their height. There must be a sample for each.
SL_API sl_status sl_field_sample(sl_field field, const sl_vec3* points, int32_t count,
                                 sl_light_sample* samples, int32_t sample_count, uint32_t receiver);
/// How well the viewers see a point, from 0 to 1. For a shape that stands there, name it, or else none.
SL_API sl_status sl_field_sight_at(sl_field field, sl_vec2 point, sl_shape shape, float* share);

// ---- Explored maps: the memory behind fog of war

/// A map that remembers nothing outside the area.
SL_API sl_status sl_explored_create(sl_rect area, float cell_size, sl_explored* map);
SL_API sl_status sl_explored_create_endless(float cell_size, sl_explored* map);
SL_API sl_status sl_explored_destroy(sl_explored map);
/// Remembers what the viewer sees, however dark.
SL_API sl_status sl_explored_reveal(sl_explored map, sl_world world, const sl_visibility_query* viewer);
/// Remembers what the viewer sees, only as well as it is lit.
SL_API sl_status sl_explored_reveal_lit(sl_explored map, sl_field field, const sl_visibility_query* viewer);
/// Remembers all within an outline, whatever walls are there.
SL_API sl_status sl_explored_reveal_polygon(sl_explored map, const sl_vec2* points, int32_t count);
/// Remembers all that another map does. They must have one cell size, and areas that start at one corner.
SL_API sl_status sl_explored_merge(sl_explored map, sl_explored other);
/// Forgets everything.
SL_API sl_status sl_explored_clear(sl_explored map);
/// From 0 for never seen to 1.
SL_API sl_status sl_explored_at(sl_explored map, sl_vec2 point, float* share);
/// For a minimap: lays pixels over the area, and sets a byte for each. Rows go from the least y.
SL_API sl_status sl_explored_read(sl_explored map, sl_rect area, sl_ivec2 size, uint8_t* pixels,
                                  int32_t count);
/// Bytes for a saved game, the same in every language.
SL_API sl_status sl_explored_save(sl_explored map, const uint8_t** bytes, int32_t* count);
SL_API sl_status sl_explored_restore(const uint8_t* bytes, int32_t count, sl_explored* map);

// ---- Light maps. Keep one from frame to frame, on one thread at a time.

/// The light, to multiply by; the air, to add; or the way to the light, for normal maps.
enum { SL_MAP_LIGHT = 0, SL_MAP_AIR = 1, SL_MAP_DIRECTION = 2 };

/// The work that the last frame took.
typedef struct sl_stats {
  uint32_t size;
  /// Those whose reach touches the view.
  int32_t lights_drawn;
  /// For lights and viewers that are new, moved or near an edit.
  int32_t polygons_built;
  /// For the rest.
  int32_t polygons_reused;
} sl_stats;

/// Optional: `threads`.
SL_API sl_status sl_light_map_create(const sl_threads* threads, sl_light_map* map);
SL_API sl_status sl_light_map_destroy(sl_light_map map);
/// Fills RGBA pixels, in rows from the top with no padding. They must be aligned to four bytes.
SL_API sl_status sl_light_map_draw_field(sl_light_map map, sl_field field, sl_ivec2 size, uint8_t* pixels,
                                         int32_t count, int32_t kind);
/// Fills four floats for each pixel, which may be above 1.
SL_API sl_status sl_light_map_draw_field_unclamped(sl_light_map map, sl_field field, sl_ivec2 size,
                                                   float* pixels, int32_t count, int32_t kind);
/// The short way, with a field and pixels of the map's own. They last until it next draws.
SL_API sl_status sl_light_map_draw(sl_light_map map, sl_world world, const sl_frame* frame, sl_ivec2 size,
                                   const uint8_t** pixels);
/// The same with four floats a pixel.
SL_API sl_status sl_light_map_draw_unclamped(sl_light_map map, sl_world world, const sl_frame* frame,
                                             sl_ivec2 size, const float** pixels);
SL_API sl_status sl_light_map_stats(sl_light_map map, sl_stats* stats);

// ---- The meter, and upright sprites. Keep one of each for each thread.

/// The short way to measure light.
SL_API sl_status sl_meter_create(sl_meter* meter);
SL_API sl_status sl_meter_destroy(sl_meter meter);
/// As sl_field_light_at.
SL_API sl_status sl_meter_light_at(sl_meter meter, sl_world world, const sl_frame* frame, sl_vec2 point,
                                   sl_color* light);
/// As sl_field_sample. `samples` has room for `count`.
SL_API sl_status sl_meter_sample(sl_meter meter, sl_world world, const sl_frame* frame, const sl_vec3* points,
                                 int32_t count, sl_light_sample* samples);

/// A picture that stands at its feet and faces the camera.
typedef struct sl_sprite {
  uint32_t size;
  /// Where it stands.
  sl_vec2 feet;
  /// In world units. Each is from 0 to 16777216.
  sl_vec2 extent;
  /// The place in the picture that is at the feet. Each is from -16 to 16. Default 0.5, 1.
  sl_vec2 pivot;
  /// The shape that it belongs to, or none.
  sl_shape body;
  /// Mirrors it about its feet.
  sl_bool flip;
  /// The feet's height. From 0 to 16777216.
  float lift;
  /// Of the grid on which light is measured, or 0 to choose. Each is from 0 to 256.
  sl_ivec2 cells;
  /// Only lights whose `receivers` share a bit with this light it. Default 1.
  uint32_t receiver;
} sl_sprite;

/// A parallelogram in space: a wall, a roof, a deck or a ramp.
typedef struct sl_surface {
  uint32_t size;
  /// Where its picture's top left is.
  sl_vec3 corner;
  /// From there to the top right.
  sl_vec3 across;
  /// From there to the bottom left.
  sl_vec3 down;
  /// Under fog it is as seen as this is, or none.
  sl_shape shape;
  /// How far each light is dimmed by the cosine to it. From 0 to 1.
  float shading;
  /// Leaves out the half at the bottom right.
  sl_bool triangle;
  /// Only lights whose `receivers` share a bit with this light it. Default 1.
  uint32_t receiver;
  /// Of the grid on which light is measured, or 0 to choose. Each is from 0 to 256.
  sl_ivec2 cells;
} sl_surface;

/// Where a surface is.
typedef struct sl_surface_place {
  /// Where its picture's top left is.
  sl_vec3 corner;
  /// From there to the top right.
  sl_vec3 across;
  /// From there to the bottom left.
  sl_vec3 down;
  /// Leaves out the half at the bottom right.
  sl_bool triangle;
} sl_surface_place;

/// The sides of a shape that the camera sees, from the back to the front, and then a solid's lid.
SL_API sl_status sl_surfaces_of(sl_world world, sl_shape shape, const sl_view* camera,
                                const sl_surface_place** places, int32_t* count);

/// One corner of a sprite's grid.
typedef struct sl_upright_vertex {
  /// On the screen.
  sl_vec2 position;
  /// In the picture, from 0 at its top left to 1.
  sl_vec2 uv;
  /// Multiply the picture by it.
  sl_color light;
  /// Toward where the light mostly comes from.
  sl_vec3 direction;
} sl_upright_vertex;

/// Where one sprite is among the vertices and the indices.
typedef struct sl_upright_part {
  int32_t first_vertex;
  int32_t vertex_count;
  int32_t first_index;
  int32_t index_count;
} sl_upright_part;

/// The arrays stay valid until their sl_upright next builds.
typedef struct sl_triangles {
  const sl_upright_vertex* vertices;
  const int32_t* indices;
  int32_t vertex_count;
  int32_t index_count;
} sl_triangles;

SL_API sl_status sl_upright_create(sl_upright* mesh);
SL_API sl_status sl_upright_destroy(sl_upright mesh);
/// Lights all of a frame's sprites into one buffer. There must be a part for each.
SL_API sl_status sl_upright_build_all(sl_upright mesh, sl_field field, const sl_sprite* sprites,
                                      int32_t count, sl_upright_part* parts, int32_t part_count,
                                      sl_triangles* triangles);
/// The same for surfaces.
SL_API sl_status sl_upright_build_surfaces(sl_upright mesh, sl_field field, const sl_surface* surfaces,
                                           int32_t count, sl_upright_part* parts, int32_t part_count,
                                           sl_triangles* triangles);
/// The short way, for one sprite and with a field of the mesh's own.
SL_API sl_status sl_upright_build(sl_upright mesh, sl_world world, const sl_frame* frame,
                                  const sl_sprite* sprite, sl_triangles* triangles);

// ---- OpenGL 3.3 or OpenGL ES 3.0. Make, use and destroy an sl_gl while the same context is current.

/// Whether to light what has been drawn, replace it, or only add the air.
enum { SL_PASS_FINAL = 0, SL_PASS_LIGHT = 1, SL_PASS_AIR = 2 };

/// The textures are the game's own names, or 0. Each is stretched over the viewport, bottom row first.
typedef struct sl_draw_options {
  uint32_t size;
  /// What is drawn. One of SL_PASS_*.
  int32_t pass;
  /// The viewport's size in the camera's units, or 0 for pixels.
  sl_vec2 view_size;
  /// The unlit scene, in place of the framebuffer's.
  uint32_t color_texture;
  /// The scene's normals.
  uint32_t normal_texture;
  /// What shines by itself.
  uint32_t emissive_texture;
  /// Red is each pixel's height above the floor.
  uint32_t height_texture;
  /// World units for a red of 1 in that. Default 1.
  float height_scale;
  /// Keeps each lit channel within the pixel's alpha.
  sl_bool premultiplied;
  /// Whether the final pass adds the air. Default 1.
  sl_bool air;
} sl_draw_options;

typedef void (*sl_gl_function)(void);
typedef sl_gl_function (*sl_gl_loader)(const char* name);

/// Pass `SDL_GL_GetProcAddress`, `glfwGetProcAddress` or the like. Optional: `threads`.
SL_API sl_status sl_gl_create(sl_gl_loader get_proc_address, const sl_threads* threads, sl_gl* gl);
SL_API sl_status sl_gl_destroy(sl_gl gl);
/// Lights the bound framebuffer's viewport, and leaves OpenGL's state as it was. Optional: `options`.
SL_API sl_status sl_gl_draw_field(sl_gl gl, sl_field field, const sl_draw_options* options);
/// The short way, with a field of the renderer's own. Optional: `options`.
SL_API sl_status sl_gl_draw(sl_gl gl, sl_world world, const sl_frame* frame, const sl_draw_options* options);
SL_API sl_status sl_gl_stats(sl_gl gl, sl_stats* stats);

// ---- Scene files and other editors' levels. Text is UTF-8, and what a scene gives lasts as long as it does.

/// Which call adds a scene's shape.
enum { SL_WALL_LINE = 0, SL_WALL_LOOP = 1, SL_WALL_SOLID = 2, SL_WALL_GRID = 3 };
/// What a scene's shape is for.
enum { SL_ROLE_WALL = 0, SL_ROLE_DOOR = 1, SL_ROLE_WINDOW = 2 };

/// Gives a file's bytes, which must last until it is next called or the load returns. False if there is none.
typedef sl_bool (*sl_read_file)(void* user, const char* path, const uint8_t** bytes, int32_t* count);

/// How to import a level.
typedef struct sl_load_options {
  uint32_t size;
  /// For imported walls that have none of their own. Default SL_UNLIMITED.
  float top;
  /// If false, a level with no walls opens with a warning. Default 1.
  sl_bool require_walls;
  int32_t wall_count;
  /// What blocks light. With none, the importer guesses.
  const char* const* walls;
  /// Which of a project's levels, or of a scene's storeys, to take. Optional.
  const char* level;
  /// In place of the disk. Optional.
  sl_read_file read_file;
  /// For `read_file`.
  void* user;
} sl_load_options;

typedef struct sl_scene_info {
  uint32_t size;
  sl_rect bounds;
  int32_t wall_count;
  int32_t light_count;
  int32_t sun_count;
  int32_t zone_count;
  int32_t viewer_count;
  int32_t warning_count;
  const char* const* warnings;
} sl_scene_info;

/// One of a scene's shapes, as the arguments of the call that adds its kind.
typedef struct sl_scene_wall {
  uint32_t size;
  /// One of SL_WALL_*.
  int32_t kind;
  /// One of SL_ROLE_*.
  int32_t role;
  /// In each world that is made from the scene.
  sl_shape shape;
  sl_ivec2 cells;
  sl_vec2 cell_size;
  int32_t point_count;
  int32_t hole_count;
  const sl_vec2* points;
  const sl_ring* holes;
  const uint8_t* tiles;
  const char* name;
} sl_scene_wall;

/// A picture's file, for the game to decode: its path, or else its bytes, or neither.
typedef struct sl_image {
  /// Empty if it has none.
  const char* path;
  const uint8_t* bytes;
  int32_t count;
} sl_image;

/// SL_UNSUPPORTED if the library was built without SIGHTLINE_SCENE. Optional: `options`.
SL_API sl_status sl_scene_load(const char* path, const sl_load_options* options, sl_scene* scene);
SL_API sl_status sl_scene_destroy(sl_scene scene);
/// A new world, not optimized yet. A shape's user data is its index among the scene's walls.
SL_API sl_status sl_scene_create_world(sl_scene scene, sl_world* world);
SL_API sl_status sl_scene_get_info(sl_scene scene, sl_scene_info* info);
/// The art, if it is one upright picture, as a tabletop map's is, and the area that it covers. Otherwise the
/// image is empty and the area is all 0. `pixels_per_grid` is the side of a level's cell in pixels, or 0.
/// Optional: `image`, `area`, `pixels_per_grid`.
SL_API sl_status sl_scene_get_picture(sl_scene scene, sl_image* image, sl_rect* area, float* pixels_per_grid);
/// Its rotation, squash and height scale. The rest is the default.
SL_API sl_status sl_scene_get_view(sl_scene scene, sl_view* camera);
SL_API sl_status sl_scene_get_settings(sl_scene scene, sl_settings* settings);
/// Optional: `options`.
SL_API sl_status sl_scene_get_wall(sl_scene scene, int32_t index, sl_scene_wall* wall,
                                   sl_shape_options* options);
/// Optional: `name`, `texture`.
SL_API sl_status sl_scene_get_light(sl_scene scene, int32_t index, sl_light* light, const char** name,
                                    sl_image* texture);
/// Optional: `name`.
SL_API sl_status sl_scene_get_sun(sl_scene scene, int32_t index, sl_sun* sun, const char** name);
/// Optional: `name`.
SL_API sl_status sl_scene_get_zone(sl_scene scene, int32_t index, sl_zone* zone, const char** name);
/// Optional: `name`.
SL_API sl_status sl_scene_get_viewer(sl_scene scene, int32_t index, sl_visibility_query* viewer,
                                     const char** name);

// ---- Defaults. `sl_default_light()` is compiled into the caller, so it tells the library how large the
// caller's sl_light is. From another language, call `sl_init_light` with the size of your own struct.

SL_API sl_status sl_init_shape_options(sl_shape_options* value, uint32_t size);
SL_API sl_status sl_init_filter(sl_filter* value, uint32_t size);
SL_API sl_status sl_init_visibility_query(sl_visibility_query* value, uint32_t size);
SL_API sl_status sl_init_ray_query(sl_ray_query* value, uint32_t size);
SL_API sl_status sl_init_path_query(sl_path_query* value, uint32_t size);
SL_API sl_status sl_init_light(sl_light* value, uint32_t size);
SL_API sl_status sl_init_sun(sl_sun* value, uint32_t size);
SL_API sl_status sl_init_zone(sl_zone* value, uint32_t size);
SL_API sl_status sl_init_settings(sl_settings* value, uint32_t size);
SL_API sl_status sl_init_view(sl_view* value, uint32_t size);
SL_API sl_status sl_init_frame(sl_frame* value, uint32_t size);
SL_API sl_status sl_init_stats(sl_stats* value, uint32_t size);
SL_API sl_status sl_init_sprite(sl_sprite* value, uint32_t size);
SL_API sl_status sl_init_surface(sl_surface* value, uint32_t size);
SL_API sl_status sl_init_draw_options(sl_draw_options* value, uint32_t size);
SL_API sl_status sl_init_load_options(sl_load_options* value, uint32_t size);
SL_API sl_status sl_init_scene_info(sl_scene_info* value, uint32_t size);
SL_API sl_status sl_init_scene_wall(sl_scene_wall* value, uint32_t size);

#define SL_DEFINE_DEFAULT(name)                     \
  static inline sl_##name sl_default_##name(void) { \
    sl_##name value;                                \
    value.size = (uint32_t)sizeof value;            \
    sl_init_##name(&value, value.size);             \
    return value;                                   \
  }
SL_DEFINE_DEFAULT(shape_options)
SL_DEFINE_DEFAULT(filter)
SL_DEFINE_DEFAULT(visibility_query)
SL_DEFINE_DEFAULT(ray_query)
SL_DEFINE_DEFAULT(path_query)
SL_DEFINE_DEFAULT(light)
SL_DEFINE_DEFAULT(sun)
SL_DEFINE_DEFAULT(zone)
SL_DEFINE_DEFAULT(settings)
SL_DEFINE_DEFAULT(view)
SL_DEFINE_DEFAULT(frame)
SL_DEFINE_DEFAULT(stats)
SL_DEFINE_DEFAULT(sprite)
SL_DEFINE_DEFAULT(surface)
SL_DEFINE_DEFAULT(draw_options)
SL_DEFINE_DEFAULT(load_options)
SL_DEFINE_DEFAULT(scene_info)
SL_DEFINE_DEFAULT(scene_wall)
#undef SL_DEFINE_DEFAULT

// NOLINTEND(readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
