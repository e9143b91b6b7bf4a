// Generated from src/api by `./dev api`. Edit the description there, and not this file.
#include "c/generated/structs.hpp"

namespace sightline::c {

void copy_from_c(const sl_transform& given, Transform& out) {
  out.position = from_c(given.position);
  out.rotation = given.rotation;
}

sl_transform to_c(const Transform& given) {
  sl_transform out{};
  out.position = to_c(given.position);
  out.rotation = given.rotation;
  return out;
}

void copy_from_c(const sl_shape_options& given, ShapeOptions& out) {
  out.transform = from_c(given.transform);
  out.layers = given.layers;
  out.enabled = given.enabled != 0;
  out.one_way = given.one_way != 0;
  out.bottom = given.bottom;
  out.top = given.top;
  out.material = enum_of<ShapeMaterial>(given.material);
  out.color = from_c(given.color);
  out.emission = from_c(given.emission);
  out.user_data = given.user_data;
  out.thickness = given.thickness;
}

sl_shape_options to_c(const ShapeOptions& given) {
  sl_shape_options out{};
  out.transform = to_c(given.transform);
  out.layers = given.layers;
  out.enabled = given.enabled;
  out.one_way = given.one_way;
  out.bottom = given.bottom;
  out.top = given.top;
  out.material = number_of(given.material);
  out.color = to_c(given.color);
  out.emission = to_c(given.emission);
  out.user_data = given.user_data;
  out.thickness = given.thickness;
  return out;
}

void copy_from_c(const sl_filter& given, Filter& out) {
  out.mask = given.mask;
  out.height = given.height;
  assign(out.ignore, given.ignore, given.ignore_count, "ignore");
}

sl_filter to_c(const Filter& given) {
  sl_filter out{};
  out.mask = given.mask;
  out.height = given.height;
  return out;
}

void copy_from_c(const sl_visibility_query& given, VisibilityQuery& out) {
  out.eye = from_c(given.eye);
  out.range = given.range;
  out.direction = given.direction;
  out.cone = given.cone;
  out.mask = given.mask;
  out.arc_tolerance = given.arc_tolerance;
  out.height = given.height;
  out.range_softness = given.range_softness;
  out.taller_than = given.taller_than;
  out.bodies = given.bodies != 0;
  assign(out.ignore, given.ignore, given.ignore_count, "ignore");
  out.night_vision = from_c(given.night_vision);
  out.night_range = given.night_range;
}

sl_visibility_query to_c(const VisibilityQuery& given) {
  sl_visibility_query out{};
  out.eye = to_c(given.eye);
  out.range = given.range;
  out.direction = given.direction;
  out.cone = given.cone;
  out.mask = given.mask;
  out.arc_tolerance = given.arc_tolerance;
  out.height = given.height;
  out.range_softness = given.range_softness;
  out.taller_than = given.taller_than;
  out.bodies = given.bodies;
  out.night_vision = to_c(given.night_vision);
  out.night_range = given.night_range;
  return out;
}

void copy_from_c(const sl_ray_query& given, RayQuery& out) {
  out.eye = from_c(given.eye);
  out.direction = from_c(given.direction);
  out.range = given.range;
  out.mask = given.mask;
  out.height = given.height;
  assign(out.ignore, given.ignore, given.ignore_count, "ignore");
}

sl_ray_query to_c(const RayQuery& given) {
  sl_ray_query out{};
  out.eye = to_c(given.eye);
  out.direction = to_c(given.direction);
  out.range = given.range;
  out.mask = given.mask;
  out.height = given.height;
  return out;
}

void copy_from_c(const sl_path_query& given, PathQuery& out) {
  out.from = from_c(given.from);
  out.radius = given.radius;
  out.max_length = given.max_length;
  out.mask = given.mask;
  out.height = given.height;
  out.nearest = given.nearest != 0;
  assign(out.ignore, given.ignore, given.ignore_count, "ignore");
}

sl_path_query to_c(const PathQuery& given) {
  sl_path_query out{};
  out.from = to_c(given.from);
  out.radius = given.radius;
  out.max_length = given.max_length;
  out.mask = given.mask;
  out.height = given.height;
  out.nearest = given.nearest;
  return out;
}

void copy_from_c(const sl_ramp_stop& given, RampStop& out) {
  out.t = given.t;
  out.color = from_c(given.color);
}

sl_ramp_stop to_c(const RampStop& given) {
  sl_ramp_stop out{};
  out.t = given.t;
  out.color = to_c(given.color);
  return out;
}

void copy_from_c(const sl_light& given, Light& out) {
  out.position = from_c(given.position);
  out.range = given.range;
  out.color = from_c(given.color);
  out.intensity = given.intensity;
  out.source_radius = given.source_radius;
  out.direction = given.direction;
  out.cone = given.cone;
  out.cone_softness = given.cone_softness;
  out.falloff = enum_of<Falloff>(given.falloff);
  out.height = given.height;
  out.mask = given.mask;
  out.texture = given.texture.generation != 0 ? object(given.texture) : LightTexture();
  assign(out.ignore, given.ignore, given.ignore_count, "ignore");
  out.receivers = given.receivers;
  assign(out.ramp, given.ramp, given.stop_count, "ramp");
}

sl_light to_c(const Light& given) {
  sl_light out{};
  out.position = to_c(given.position);
  out.range = given.range;
  out.color = to_c(given.color);
  out.intensity = given.intensity;
  out.source_radius = given.source_radius;
  out.direction = given.direction;
  out.cone = given.cone;
  out.cone_softness = given.cone_softness;
  out.falloff = number_of(given.falloff);
  out.height = given.height;
  out.mask = given.mask;
  out.receivers = given.receivers;
  out.ramp = array_as<const sl_ramp_stop>(given.ramp.data());
  out.stop_count = count_of(given.ramp);
  return out;
}

void copy_from_c(const sl_sun& given, SunLight& out) {
  out.direction = given.direction;
  out.elevation = given.elevation;
  out.color = from_c(given.color);
  out.intensity = given.intensity;
  out.source_angle = given.source_angle;
  out.mask = given.mask;
  assign(out.ignore, given.ignore, given.ignore_count, "ignore");
  out.receivers = given.receivers;
}

sl_sun to_c(const SunLight& given) {
  sl_sun out{};
  out.direction = given.direction;
  out.elevation = given.elevation;
  out.color = to_c(given.color);
  out.intensity = given.intensity;
  out.source_angle = given.source_angle;
  out.mask = given.mask;
  out.receivers = given.receivers;
  return out;
}

void copy_from_c(const sl_zone& given, AmbientZone& out) {
  out.ambient = from_c(given.ambient);
  out.fade = given.fade;
  assign(out.points, given.points, given.point_count, "points");
  out.has_ambient = given.has_ambient != 0;
  out.light.reset();
  if (given.has_light != 0) out.light = from_c(given.light);
  out.haze.reset();
  if (given.has_haze != 0) out.haze = from_c(given.haze);
  out.bottom = given.bottom;
  out.top = given.top;
}

sl_zone to_c(const AmbientZone& given) {
  sl_zone out{};
  out.ambient = to_c(given.ambient);
  out.fade = given.fade;
  out.points = array_as<const sl_vec2>(given.points.data());
  out.point_count = count_of(given.points);
  out.has_ambient = given.has_ambient;
  out.has_light = given.light.has_value();
  out.light = to_c(given.light.value_or(Color(0)));
  out.has_haze = given.haze.has_value();
  out.haze = to_c(given.haze.value_or(Color(0)));
  out.bottom = given.bottom;
  out.top = given.top;
  return out;
}

void copy_from_c(const sl_settings& given, LightingSettings& out) {
  out.ambient = from_c(given.ambient);
  out.shadow_quality = enum_of<ShadowQuality>(given.shadow_quality);
  out.wall_depth = given.wall_depth;
  out.texel_size = given.texel_size;
  out.texel_filter = enum_of<TexelFilter>(given.texel_filter);
  out.dither = given.dither != 0;
  out.overbright = given.overbright != 0;
  out.tone_mapping = enum_of<ToneMapping>(given.tone_mapping);
  out.exposure = given.exposure;
  out.remembered = from_c(given.remembered);
  out.unexplored = from_c(given.unexplored);
  out.bounce = given.bounce;
  out.sky.reset();
  if (given.sky != 0) {
    out.sky.emplace();
    out.sky->color = from_c(given.sky_color);
    out.sky->direction = given.sky_direction;
    out.sky->cone = given.sky_cone;
  }
  out.glow_range = given.glow_range;
  out.glow_quality = enum_of<GlowQuality>(given.glow_quality);
  out.floor = given.floor;
  out.blend = enum_of<LightBlend>(given.blend);
  out.haze = from_c(given.haze);
  out.haze_height = given.haze_height;
}

sl_settings to_c(const LightingSettings& given) {
  sl_settings out{};
  out.ambient = to_c(given.ambient);
  out.shadow_quality = number_of(given.shadow_quality);
  out.wall_depth = given.wall_depth;
  out.texel_size = given.texel_size;
  out.texel_filter = number_of(given.texel_filter);
  out.dither = given.dither;
  out.overbright = given.overbright;
  out.tone_mapping = number_of(given.tone_mapping);
  out.exposure = given.exposure;
  out.remembered = to_c(given.remembered);
  out.unexplored = to_c(given.unexplored);
  out.bounce = given.bounce;
  out.sky = given.sky.has_value();
  const auto sky = given.sky.value_or(SkyLight());
  out.sky_color = to_c(sky.color);
  out.sky_direction = sky.direction;
  out.sky_cone = sky.cone;
  out.glow_range = given.glow_range;
  out.glow_quality = number_of(given.glow_quality);
  out.floor = given.floor;
  out.blend = number_of(given.blend);
  out.haze = to_c(given.haze);
  out.haze_height = given.haze_height;
  return out;
}

void copy_from_c(const sl_camera& given, Camera& out) {
  out.target = from_c(given.target);
  out.offset = from_c(given.offset);
  out.zoom = given.zoom;
  out.rotation = given.rotation;
  out.y_up = given.y_up != 0;
}

sl_camera to_c(const Camera& given) {
  sl_camera out{};
  out.target = to_c(given.target);
  out.offset = to_c(given.offset);
  out.zoom = given.zoom;
  out.rotation = given.rotation;
  out.y_up = given.y_up;
  return out;
}

void copy_from_c(const sl_view& given, Camera& out) {
  out.target = from_c(given.target);
  out.offset = from_c(given.offset);
  out.zoom = given.zoom;
  out.rotation = given.rotation;
  out.y_up = given.y_up != 0;
  out.squash = given.squash;
  out.height_scale = given.height_scale;
}

sl_view to_view(const Camera& given) {
  sl_view out{};
  out.target = to_c(given.target);
  out.offset = to_c(given.offset);
  out.zoom = given.zoom;
  out.rotation = given.rotation;
  out.y_up = given.y_up;
  out.squash = given.squash;
  out.height_scale = given.height_scale;
  return out;
}

void copy_from_c(const sl_sprite& given, UprightSprite& out) {
  out.feet = from_c(given.feet);
  out.size = from_c(given.extent);
  out.pivot = from_c(given.pivot);
  out.body = from_c(given.body);
  out.flip = given.flip != 0;
  out.lift = given.lift;
  out.cells = from_c(given.cells);
  out.receiver = given.receiver;
}

sl_sprite to_c(const UprightSprite& given) {
  sl_sprite out{};
  out.feet = to_c(given.feet);
  out.extent = to_c(given.size);
  out.pivot = to_c(given.pivot);
  out.body = to_c(given.body);
  out.flip = given.flip;
  out.lift = given.lift;
  out.cells = to_c(given.cells);
  out.receiver = given.receiver;
  return out;
}

void copy_from_c(const sl_surface& given, Surface& out) {
  out.corner = from_c(given.corner);
  out.across = from_c(given.across);
  out.down = from_c(given.down);
  out.shape = from_c(given.shape);
  out.shading = given.shading;
  out.triangle = given.triangle != 0;
  out.receiver = given.receiver;
  out.cells = from_c(given.cells);
}

sl_surface to_c(const Surface& given) {
  sl_surface out{};
  out.corner = {given.corner.x, given.corner.y, given.corner.z};
  out.across = {given.across.x, given.across.y, given.across.z};
  out.down = {given.down.x, given.down.y, given.down.z};
  out.shape = to_c(given.shape);
  out.shading = given.shading;
  out.triangle = given.triangle;
  out.receiver = given.receiver;
  out.cells = to_c(given.cells);
  return out;
}

void copy_from_c(const sl_draw_options& given, DrawOptions& out) {
  out.pass = enum_of<Pass>(given.pass);
  out.view_size = from_c(given.view_size);
  out.surfaces.color = given.color_texture;
  out.surfaces.normal = given.normal_texture;
  out.surfaces.emissive = given.emissive_texture;
  out.surfaces.height = given.height_texture;
  out.surfaces.height_scale = given.height_scale;
  out.premultiplied = given.premultiplied != 0;
  out.air = given.air != 0;
}

sl_draw_options to_c(const DrawOptions& given) {
  sl_draw_options out{};
  out.pass = number_of(given.pass);
  out.view_size = to_c(given.view_size);
  out.color_texture = given.surfaces.color;
  out.normal_texture = given.surfaces.normal;
  out.emissive_texture = given.surfaces.emissive;
  out.height_texture = given.surfaces.height;
  out.height_scale = given.surfaces.height_scale;
  out.premultiplied = given.premultiplied;
  out.air = given.air;
  return out;
}

sl_shape_options Sized<sl_shape_options>::defaults() { return to_c(ShapeOptions()); }

sl_filter Sized<sl_filter>::defaults() { return to_c(Filter()); }

sl_visibility_query Sized<sl_visibility_query>::defaults() { return to_c(VisibilityQuery()); }

sl_ray_query Sized<sl_ray_query>::defaults() { return to_c(RayQuery()); }

sl_path_query Sized<sl_path_query>::defaults() { return to_c(PathQuery()); }

sl_light Sized<sl_light>::defaults() { return to_c(Light()); }

sl_sun Sized<sl_sun>::defaults() { return to_c(SunLight()); }

sl_zone Sized<sl_zone>::defaults() { return to_c(AmbientZone()); }

sl_settings Sized<sl_settings>::defaults() { return to_c(LightingSettings()); }

sl_view Sized<sl_view>::defaults() { return to_view(Camera()); }

sl_frame Sized<sl_frame>::defaults() {
  sl_frame out{};
  out.camera = to_c(Camera());
  return out;
}

sl_stats Sized<sl_stats>::defaults() {
  sl_stats out{};
  return out;
}

sl_sprite Sized<sl_sprite>::defaults() { return to_c(UprightSprite()); }

sl_surface Sized<sl_surface>::defaults() { return to_c(Surface()); }

sl_draw_options Sized<sl_draw_options>::defaults() { return to_c(DrawOptions()); }

sl_load_options Sized<sl_load_options>::defaults() {
  sl_load_options out{};
  out.top = 67108864;
  out.require_walls = 1;
  return out;
}

sl_scene_info Sized<sl_scene_info>::defaults() {
  sl_scene_info out{};
  return out;
}

sl_scene_wall Sized<sl_scene_wall>::defaults() {
  sl_scene_wall out{};
  return out;
}

}  // namespace sightline::c

sl_status sl_init_shape_options(sl_shape_options* value, uint32_t size) {
  return sightline::c::init(value, size);
}
sl_status sl_init_filter(sl_filter* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_visibility_query(sl_visibility_query* value, uint32_t size) {
  return sightline::c::init(value, size);
}
sl_status sl_init_ray_query(sl_ray_query* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_path_query(sl_path_query* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_light(sl_light* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_sun(sl_sun* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_zone(sl_zone* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_settings(sl_settings* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_view(sl_view* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_frame(sl_frame* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_stats(sl_stats* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_sprite(sl_sprite* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_surface(sl_surface* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_draw_options(sl_draw_options* value, uint32_t size) {
  return sightline::c::init(value, size);
}
sl_status sl_init_load_options(sl_load_options* value, uint32_t size) {
  return sightline::c::init(value, size);
}
sl_status sl_init_scene_info(sl_scene_info* value, uint32_t size) { return sightline::c::init(value, size); }
sl_status sl_init_scene_wall(sl_scene_wall* value, uint32_t size) { return sightline::c::init(value, size); }
