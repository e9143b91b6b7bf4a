// Sightline for C99, and for every language that can call C. Link sightline::c. docs/c.md is the guide.
//
// Each call and field means what its namesake does in the C++ headers, which state the limits.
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
typedef struct sl_rect { sl_vec2 min, max; } sl_rect;
typedef struct sl_segment { sl_vec2 from, to; } sl_segment;
typedef struct sl_transform { sl_vec2 position; float rotation; } sl_transform;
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
// clang-format on

// ---- Worlds. Any number of threads may query one while none edits it.

enum { SL_MATERIAL_OPAQUE = 0, SL_MATERIAL_BODY = 1, SL_MATERIAL_GLASS = 2 };

typedef struct sl_shape_options {
  uint32_t size;
  sl_transform transform;
  uint32_t layers;  ///< The shape blocks queries whose mask shares a bit with this.
  sl_bool enabled;
  sl_bool one_way;  ///< Lines and loops only.
  float bottom;
  float top;
  int32_t material;
  sl_color color;  ///< What glass lets through, or an opaque wall bounces.
  sl_color emission;
  uint64_t user_data;
} sl_shape_options;

/// Which shapes count.
typedef struct sl_filter {
  uint32_t size;
  uint32_t mask;
  float height;
  int32_t ignore_count;
  const sl_shape* ignore;
} sl_filter;

typedef struct sl_wall {
  sl_segment segment;
  sl_shape shape;
  uint32_t wall;  ///< Its number within the shape.
  sl_bool solid;
  sl_bool one_way;
} sl_wall;

SL_API sl_status sl_world_create(sl_world* world);
/// The original's shapes have the same handles in the copy.
SL_API sl_status sl_world_copy(sl_world world, sl_world* copy);
SL_API sl_status sl_world_destroy(sl_world world);
/// Makes queries several times faster, with the same answers. Call it once a level is loaded.
SL_API sl_status sl_world_optimize(sl_world world);

// In each of these, `options` and `shape` are optional.
SL_API sl_status sl_add_line(sl_world world, const sl_vec2* points, int32_t count,
                             const sl_shape_options* options, sl_shape* shape);
SL_API sl_status sl_add_loop(sl_world world, const sl_vec2* points, int32_t count,
                             const sl_shape_options* options, sl_shape* shape);
SL_API sl_status sl_add_solid(sl_world world, const sl_vec2* points, int32_t count, const sl_ring* holes,
                              int32_t hole_count, const sl_shape_options* options, sl_shape* shape);
SL_API sl_status sl_add_box(sl_world world, sl_vec2 half_size, const sl_shape_options* options,
                            sl_shape* shape);
SL_API sl_status sl_add_circle(sl_world world, float radius, int32_t sides, const sl_shape_options* options,
                               sl_shape* shape);
/// `tiles` goes row by row, non-zero for solid. `count` is the number of cells, or 0 for none solid yet.
SL_API sl_status sl_add_grid(sl_world world, sl_ivec2 cells, sl_vec2 cell_size, const uint8_t* tiles,
                             int32_t count, const sl_shape_options* options, sl_shape* shape);

SL_API sl_status sl_remove(sl_world world, sl_shape shape);
SL_API sl_status sl_set_transform(sl_world world, sl_shape shape, sl_vec2 position, float rotation);
SL_API sl_status sl_set_enabled(sl_world world, sl_shape shape, sl_bool enabled);
SL_API sl_status sl_set_layers(sl_world world, sl_shape shape, uint32_t layers);
SL_API sl_status sl_set_user_data(sl_world world, sl_shape shape, uint64_t user_data);
SL_API sl_status sl_set_heights(sl_world world, sl_shape shape, float bottom, float top);
SL_API sl_status sl_set_material(sl_world world, sl_shape shape, int32_t material);
SL_API sl_status sl_set_color(sl_world world, sl_shape shape, sl_color color);
SL_API sl_status sl_set_emission(sl_world world, sl_shape shape, sl_color emission);
SL_API sl_status sl_set_tile(sl_world world, sl_shape grid, sl_ivec2 cell, sl_bool solid);

SL_API sl_status sl_has_shape(sl_world world, sl_shape shape, sl_bool* has);
SL_API sl_status sl_get_options(sl_world world, sl_shape shape, sl_shape_options* options);
SL_API sl_status sl_get_tile(sl_world world, sl_shape grid, sl_ivec2 cell, sl_bool* solid);

// ---- Queries. Every `filter` is optional. A list stays valid until the same thread calls the same function.

typedef struct sl_visibility_query {
  uint32_t size;
  sl_vec2 eye;
  float range;
  float direction;  ///< The middle of the cone, in radians from +x toward +y.
  float cone;       ///< Its full opening.
  uint32_t mask;
  float arc_tolerance;
  float height;
  float range_softness;  ///< For a viewer in a frame.
  float taller_than;
  sl_bool bodies;
  int32_t ignore_count;
  const sl_shape* ignore;
  sl_color night_vision;  ///< For a viewer in a frame: the least light in what it sees within `night_range`.
  float night_range;
} sl_visibility_query;

typedef struct sl_ray_query {
  uint32_t size;
  sl_vec2 eye;
  sl_vec2 direction;  ///< Of any length but zero.
  float range;
  uint32_t mask;
  float height;
  int32_t ignore_count;
  const sl_shape* ignore;
} sl_ray_query;

typedef struct sl_ray_hit {
  sl_shape shape;  ///< None if the ray met no wall.
  uint32_t wall;
  sl_vec2 point;
  sl_vec2 normal;
  float distance;
  sl_ivec2 cell;        ///< The tile that was hit, or (-1, -1).
  sl_vec2 clear_point;  ///< Beside `point`, on the ray's side of the wall.
} sl_ray_hit;

/// Replaces `polygon` with what the eye sees. If the query breaks a limit, the polygon may be emptied.
SL_API sl_status sl_visibility(sl_world world, const sl_visibility_query* query, sl_polygon polygon);
SL_API sl_status sl_line_of_sight(sl_world world, sl_vec2 eye, sl_vec2 target, const sl_filter* filter,
                                  sl_bool* clear);
/// With heights as z.
SL_API sl_status sl_line_of_sight_3d(sl_world world, sl_vec3 eye, sl_vec3 target, const sl_filter* filter,
                                     sl_bool* clear);
SL_API sl_status sl_raycast(sl_world world, const sl_ray_query* query, sl_ray_hit* hit);
SL_API sl_status sl_raycast_all(sl_world world, const sl_ray_query* query, const sl_ray_hit** hits,
                                int32_t* count);
SL_API sl_status sl_circle_cast(sl_world world, const sl_ray_query* query, float radius, sl_ray_hit* hit);
SL_API sl_status sl_is_seen(sl_world world, sl_shape shape, sl_polygon sight, sl_bool* seen);
SL_API sl_status sl_covers(sl_world world, sl_shape shape, sl_vec2 point, sl_bool* covers);
SL_API sl_status sl_solid_at(sl_world world, sl_vec2 point, const sl_filter* filter, sl_shape* solid);
/// The nearest point that is `margin` outside every solid.
SL_API sl_status sl_push_out(sl_world world, sl_vec2 point, float margin, const sl_filter* filter,
                             sl_vec2* moved);
/// Likewise, and `margin` from lines and loops too.
SL_API sl_status sl_push_clear(sl_world world, sl_vec2 point, float margin, const sl_filter* filter,
                               sl_vec2* moved);
SL_API sl_status sl_walls_in(sl_world world, sl_rect area, const sl_filter* filter, const sl_wall** walls,
                             int32_t* count);
SL_API sl_status sl_solids_in(sl_world world, sl_rect area, const sl_filter* filter, const sl_shape** solids,
                              int32_t* count);

// ---- Polygons. One holds its query's scratch memory too: reuse it, on one thread at a time.

enum { SL_EDGE_WALL = 0, SL_EDGE_SHADOW = 1, SL_EDGE_ARC = 2, SL_EDGE_LIMIT = 3 };

typedef struct sl_edge {
  sl_shape shape;  ///< None unless `kind` is SL_EDGE_WALL.
  uint32_t wall;
  int32_t kind;
} sl_edge;

/// The arrays are the polygon's own, and stay valid until it is replaced or destroyed.
typedef struct sl_outline {
  const sl_vec2* vertices;
  const sl_edge* edges;  ///< Edge i runs from vertex i to the next.
  int32_t count;
  sl_vec2 eye;
} sl_outline;

SL_API sl_status sl_polygon_create(sl_polygon* polygon);
SL_API sl_status sl_polygon_destroy(sl_polygon polygon);
SL_API sl_status sl_polygon_outline(sl_polygon polygon, sl_outline* outline);
SL_API sl_status sl_polygon_area(sl_polygon polygon, double* area);
SL_API sl_status sl_polygon_bounds(sl_polygon polygon, sl_rect* bounds);
SL_API sl_status sl_polygon_contains(sl_polygon polygon, sl_vec2 point, sl_bool* contains);
/// The share of the circle's area, from 0 to 1, that is seen.
SL_API sl_status sl_polygon_circle_exposure(sl_polygon polygon, sl_vec2 center, float radius, double* share);
SL_API sl_status sl_polygon_box_exposure(sl_polygon polygon, sl_vec2 center, sl_vec2 half_size,
                                         float rotation, double* share);
/// The shapes that have a seen wall, each once. The list lasts as a query's does.
SL_API sl_status sl_polygon_seen_shapes(sl_polygon polygon, const sl_shape** shapes, int32_t* count);

// ---- What to light

enum { SL_FALLOFF_SMOOTH = 0, SL_FALLOFF_LINEAR = 1, SL_FALLOFF_INVERSE_SQUARE = 2, SL_FALLOFF_NONE = 3 };
enum { SL_SHADOWS_HARD = 0, SL_SHADOWS_LOW = 1, SL_SHADOWS_MEDIUM = 2, SL_SHADOWS_HIGH = 3 };
enum { SL_TEXELS_NEAREST = 0, SL_TEXELS_LINEAR = 1 };
enum { SL_TONE_NONE = 0, SL_TONE_REINHARD = 1, SL_TONE_FILMIC = 2 };
enum { SL_GLOW_LOW = 0, SL_GLOW_MEDIUM = 1, SL_GLOW_HIGH = 2 };
enum { SL_RESOLUTION_FULL = 0, SL_RESOLUTION_HALF = 1 };

typedef struct sl_light {
  uint32_t size;
  sl_vec2 position;
  float range;  ///< Set it: at 0 the light is off.
  sl_color color;
  float intensity;
  float source_radius;  ///< 0 casts hard shadows.
  float direction;
  float cone;
  float cone_softness;
  int32_t falloff;
  float height;  ///< 0 stands for a quarter of `range`.
  uint32_t mask;
  sl_texture texture;  ///< None leaves the light as it is.
  int32_t ignore_count;
  const sl_shape* ignore;
} sl_light;

typedef struct sl_sun {
  uint32_t size;
  float direction;  ///< The way that its light travels.
  float elevation;  ///< In radians above the floor.
  sl_color color;
  float intensity;
  float source_angle;
  uint32_t mask;
  int32_t ignore_count;
  const sl_shape* ignore;
} sl_sun;

/// A place with an ambient of its own.
typedef struct sl_zone {
  uint32_t size;
  sl_color ambient;
  float fade;
  int32_t point_count;
  const sl_vec2* points;
} sl_zone;

typedef struct sl_settings {
  uint32_t size;
  sl_color ambient;
  int32_t shadow_quality;
  float wall_depth;
  float texel_size;
  int32_t texel_filter;
  sl_bool dither;
  sl_bool overbright;
  int32_t tone_mapping;
  float exposure;
  sl_color remembered;
  sl_color unexplored;
  float bounce;
  sl_bool sky;  ///< Whether the next three count.
  sl_color sky_color;
  float sky_direction;
  float sky_cone;
  float glow_range;
  int32_t glow_quality;
  int32_t resolution;  ///< Ignored: light is always worked out in full.
} sl_settings;

/// The world's point `target` is shown at the screen's point `offset`. The screen's y points down.
typedef struct sl_camera {
  sl_vec2 target;
  sl_vec2 offset;
  float zoom;
  float rotation;
  sl_bool y_up;
} sl_camera;

typedef struct sl_frame {
  uint32_t size;
  sl_camera camera;
  sl_explored explored;  ///< What is remembered out of the viewers' sight, or none.
  int32_t light_count;
  int32_t sun_count;
  int32_t zone_count;
  int32_t viewer_count;
  const sl_light* lights;
  const sl_sun* suns;
  const sl_zone* zones;
  const sl_visibility_query* viewers;  ///< If there are any, light shows only where one of them sees.
  const sl_settings* settings;         ///< Optional.
} sl_frame;

SL_API sl_status sl_camera_fit(sl_rect area, sl_vec2 view_size, sl_camera* camera);
SL_API sl_status sl_camera_to_screen(const sl_camera* camera, sl_vec2 world, sl_vec2* screen);
SL_API sl_status sl_camera_to_world(const sl_camera* camera, sl_vec2 screen, sl_vec2* world);

/// A picture for a light to shine through. `pixels` is `count` bytes of RGBA, in rows from the top.
SL_API sl_status sl_texture_create(sl_ivec2 size, const uint8_t* pixels, int32_t count, sl_texture* texture);
SL_API sl_status sl_texture_destroy(sl_texture texture);

// ---- Explored maps: the memory behind fog of war

SL_API sl_status sl_explored_create(sl_rect area, float cell_size, sl_explored* map);
SL_API sl_status sl_explored_create_endless(float cell_size, sl_explored* map);
SL_API sl_status sl_explored_destroy(sl_explored map);
SL_API sl_status sl_explored_reveal(sl_explored map, sl_world world, const sl_visibility_query* viewer);
/// Remembers all that is within an outline, whatever walls are there.
SL_API sl_status sl_explored_reveal_polygon(sl_explored map, const sl_vec2* points, int32_t count);
/// The two must have the same cell size, and both be endless or have areas with the same `min`.
SL_API sl_status sl_explored_merge(sl_explored map, sl_explored other);
SL_API sl_status sl_explored_clear(sl_explored map);
SL_API sl_status sl_explored_at(sl_explored map, sl_vec2 point, float* share);
/// For a minimap: lays pixels over the area, and sets a byte for each, from 0 to 255. Rows go from the least y.
SL_API sl_status sl_explored_read(sl_explored map, sl_rect area, int32_t width, int32_t height, uint8_t* pixels);
/// Bytes for a saved game. They last as a query's list does.
SL_API sl_status sl_explored_save(sl_explored map, const uint8_t** bytes, int32_t* count);
SL_API sl_status sl_explored_restore(const uint8_t* bytes, int32_t count, sl_explored* map);

// ---- Light maps. Keep one from frame to frame, on one thread at a time: it holds the shadows.

typedef void (*sl_task)(void* work, int32_t index);

/// The game's threads. `parallel_for` must call `task(work, i)` once for each i below `count`, on any
/// threads, and return when all have.
typedef struct sl_threads {
  void (*parallel_for)(void* user, int32_t count, sl_task task, void* work);
  void* user;
} sl_threads;

typedef struct sl_stats {
  uint32_t size;
  int32_t lights_drawn;
  int32_t polygons_built;
  int32_t polygons_reused;
} sl_stats;

/// `threads` is optional.
SL_API sl_status sl_light_map_create(const sl_threads* threads, sl_light_map* map);
SL_API sl_status sl_light_map_destroy(sl_light_map map);
/// `pixels` is RGBA in rows from the top, with no padding. It stays valid until the map next draws.
SL_API sl_status sl_light_map_draw(sl_light_map map, sl_world world, const sl_frame* frame, sl_ivec2 size,
                                   const uint8_t** pixels);
/// The same with four floats a pixel, which may be above 1.
SL_API sl_status sl_light_map_draw_unclamped(sl_light_map map, sl_world world, const sl_frame* frame,
                                             sl_ivec2 size, const float** pixels);
SL_API sl_status sl_light_map_stats(sl_light_map map, sl_stats* stats);

// ---- The meter, and upright sprites. Keep one of each for each thread.

typedef struct sl_light_sample {
  sl_color light;
  sl_vec3 direction;  ///< Toward where the light mostly comes from.
} sl_light_sample;

SL_API sl_status sl_meter_create(sl_meter* meter);
SL_API sl_status sl_meter_destroy(sl_meter meter);
/// The light map's value at a point of the world, not clamped.
SL_API sl_status sl_meter_light_at(sl_meter meter, sl_world world, const sl_frame* frame, sl_vec2 point,
                                   sl_color* light);
/// The light at points in space. `samples` has room for `count`.
SL_API sl_status sl_meter_sample(sl_meter meter, sl_world world, const sl_frame* frame, const sl_vec3* points,
                                 int32_t count, sl_light_sample* samples);

/// A picture that stands at its feet and faces the camera.
typedef struct sl_sprite {
  uint32_t size;
  sl_vec2 feet;
  sl_vec2 extent;  ///< Its width and height in world units. Set it.
  sl_vec2 pivot;
  sl_shape body;
  sl_bool flip;
  float lift;
  sl_ivec2 cells;
} sl_sprite;

typedef struct sl_upright_vertex {
  sl_vec2 position;  ///< On the screen.
  sl_vec2 uv;
  sl_color light;
  sl_vec3 direction;
} sl_upright_vertex;

/// The arrays stay valid until their sl_upright next builds.
typedef struct sl_triangles {
  const sl_upright_vertex* vertices;
  const int32_t* indices;
  int32_t vertex_count;
  int32_t index_count;
} sl_triangles;

SL_API sl_status sl_upright_create(sl_upright* mesh);
SL_API sl_status sl_upright_destroy(sl_upright mesh);
SL_API sl_status sl_upright_build(sl_upright mesh, sl_world world, const sl_frame* frame,
                                  const sl_sprite* sprite, sl_triangles* triangles);

// ---- OpenGL 3.3 or OpenGL ES 3.0. Make, use and destroy an sl_gl while the same context is current.

enum { SL_PASS_FINAL = 0, SL_PASS_LIGHT = 1 };

typedef struct sl_draw_options {
  uint32_t size;
  int32_t pass;
  sl_vec2 view_size;       ///< The viewport's size in the camera's units, or 0 for pixels.
  uint32_t color_texture;  ///< The game's own texture names, as in GlSurfaces, or 0.
  uint32_t normal_texture;
  uint32_t emissive_texture;
  uint32_t height_texture;
  float height_scale;     ///< World units for a red of 1 in that.
  sl_bool premultiplied;  ///< Keeps each lit channel within the pixel's alpha, as in DrawOptions.
} sl_draw_options;

typedef void (*sl_gl_function)(void);
typedef sl_gl_function (*sl_gl_loader)(const char* name);

/// Pass `SDL_GL_GetProcAddress`, `glfwGetProcAddress` or the like. `threads` is optional.
SL_API sl_status sl_gl_create(sl_gl_loader get_proc_address, const sl_threads* threads, sl_gl* gl);
SL_API sl_status sl_gl_destroy(sl_gl gl);
/// Lights the bound framebuffer's viewport, and leaves OpenGL's state as it was. `options` is optional.
SL_API sl_status sl_gl_draw(sl_gl gl, sl_world world, const sl_frame* frame, const sl_draw_options* options);
SL_API sl_status sl_gl_stats(sl_gl gl, sl_stats* stats);

// ---- Scene files and other editors' levels. Text is UTF-8, and what a scene gives lasts as long as it does.

enum { SL_WALL_LINE = 0, SL_WALL_LOOP = 1, SL_WALL_SOLID = 2, SL_WALL_GRID = 3 };
enum { SL_ROLE_WALL = 0, SL_ROLE_DOOR = 1, SL_ROLE_WINDOW = 2 };

/// Gives a file's bytes, which must last until it is next called or the load returns. False if there is none.
typedef sl_bool (*sl_read_file)(void* user, const char* path, const uint8_t** bytes, int32_t* count);

typedef struct sl_load_options {
  uint32_t size;
  float top;  ///< For imported walls that have none of their own.
  sl_bool require_walls;
  int32_t wall_count;
  const char* const* walls;  ///< What blocks light, as in docs/importers.md. With none, the importer guesses.
  const char* level;         ///< Optional.
  sl_read_file read_file;    ///< Optional: in place of the disk.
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

/// One shape, as the arguments of the sl_add_ call of its kind.
typedef struct sl_scene_wall {
  uint32_t size;
  int32_t kind;
  int32_t role;
  sl_shape shape;  ///< In each world that sl_scene_create_world makes.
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
  const char* path;  ///< Empty if it has none.
  const uint8_t* bytes;
  int32_t count;
} sl_image;

/// `options` is optional. SL_UNSUPPORTED if the library was built without SIGHTLINE_SCENE.
SL_API sl_status sl_scene_load(const char* path, const sl_load_options* options, sl_scene* scene);
SL_API sl_status sl_scene_destroy(sl_scene scene);
/// A new world, not optimized yet. A shape's user data is its index among the scene's walls.
SL_API sl_status sl_scene_create_world(sl_scene scene, sl_world* world);
SL_API sl_status sl_scene_get_info(sl_scene scene, sl_scene_info* info);
/// The art, if it is one upright picture, as a tabletop map's is, and the area that it covers. Otherwise the
/// image is empty and the area is all 0. `pixels_per_grid` is the side of a level's cell in pixels, or 0.
/// Each is optional.
SL_API sl_status sl_scene_get_picture(sl_scene scene, sl_image* image, sl_rect* area, float* pixels_per_grid);
SL_API sl_status sl_scene_get_settings(sl_scene scene, sl_settings* settings);
// In each of these, `options`, `name` and `texture` are optional.
SL_API sl_status sl_scene_get_wall(sl_scene scene, int32_t index, sl_scene_wall* wall,
                                   sl_shape_options* options);
SL_API sl_status sl_scene_get_light(sl_scene scene, int32_t index, sl_light* light, const char** name,
                                    sl_image* texture);
SL_API sl_status sl_scene_get_sun(sl_scene scene, int32_t index, sl_sun* sun, const char** name);
SL_API sl_status sl_scene_get_zone(sl_scene scene, int32_t index, sl_zone* zone, const char** name);
SL_API sl_status sl_scene_get_viewer(sl_scene scene, int32_t index, sl_visibility_query* viewer,
                                     const char** name);

// ---- Defaults. `sl_default_light()` is compiled into the caller, so it tells the library how large the
// caller's sl_light is. From another language, call `sl_init_light` with the size of your own struct.

SL_API sl_status sl_init_shape_options(sl_shape_options* value, uint32_t size);
SL_API sl_status sl_init_filter(sl_filter* value, uint32_t size);
SL_API sl_status sl_init_visibility_query(sl_visibility_query* value, uint32_t size);
SL_API sl_status sl_init_ray_query(sl_ray_query* value, uint32_t size);
SL_API sl_status sl_init_light(sl_light* value, uint32_t size);
SL_API sl_status sl_init_sun(sl_sun* value, uint32_t size);
SL_API sl_status sl_init_zone(sl_zone* value, uint32_t size);
SL_API sl_status sl_init_settings(sl_settings* value, uint32_t size);
SL_API sl_status sl_init_frame(sl_frame* value, uint32_t size);
SL_API sl_status sl_init_stats(sl_stats* value, uint32_t size);
SL_API sl_status sl_init_sprite(sl_sprite* value, uint32_t size);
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
SL_DEFINE_DEFAULT(light)
SL_DEFINE_DEFAULT(sun)
SL_DEFINE_DEFAULT(zone)
SL_DEFINE_DEFAULT(settings)
SL_DEFINE_DEFAULT(frame)
SL_DEFINE_DEFAULT(stats)
SL_DEFINE_DEFAULT(sprite)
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
