#include "c/structs.hpp"

#include "c/handles.hpp"

namespace sightline::c {
namespace {

template <class Struct>
ShapeSet ignored_by(const Struct& options) {
  return span_of<ShapeId>(options.ignore, options.ignore_count, "ignore");
}

Light light_of(const sl_light& light) {
  return {.position = from_c(light.position),
          .range = light.range,
          .color = from_c(light.color),
          .intensity = light.intensity,
          .source_radius = light.source_radius,
          .direction = light.direction,
          .cone = light.cone,
          .cone_softness = light.cone_softness,
          .falloff = enum_of<Falloff>(light.falloff),
          .height = light.height,
          .mask = light.mask,
          .ignore = ignored_by(light),
          .texture = light.texture.generation != 0 ? object(light.texture) : LightTexture()};
}

SunLight sun_of(const sl_sun& sun) {
  return {.direction = sun.direction,
          .elevation = sun.elevation,
          .color = from_c(sun.color),
          .intensity = sun.intensity,
          .source_angle = sun.source_angle,
          .mask = sun.mask,
          .ignore = ignored_by(sun)};
}

AmbientZone zone_of(const sl_zone& zone) {
  const auto points = span_of<glm::vec2>(zone.points, zone.point_count, "a zone's points");
  return {.points = {points.begin(), points.end()}, .ambient = from_c(zone.ambient), .fade = zone.fade};
}

LightingSettings settings_of(const sl_settings& settings) {
  const SkyLight sky{from_c(settings.sky_color), settings.sky_direction, settings.sky_cone};
  return {.ambient = from_c(settings.ambient),
          .shadow_quality = enum_of<ShadowQuality>(settings.shadow_quality),
          .wall_depth = settings.wall_depth,
          .texel_size = settings.texel_size,
          .texel_filter = enum_of<TexelFilter>(settings.texel_filter),
          .dither = settings.dither != 0,
          .overbright = settings.overbright != 0,
          .tone_mapping = enum_of<ToneMapping>(settings.tone_mapping),
          .exposure = settings.exposure,
          .remembered = from_c(settings.remembered),
          .unexplored = from_c(settings.unexplored),
          .bounce = settings.bounce,
          .sky = settings.sky != 0 ? std::optional(sky) : std::nullopt,
          .glow_range = settings.glow_range,
          .glow_quality = enum_of<GlowQuality>(settings.glow_quality)};
}

}  // namespace

ShapeOptions from_c(const sl_shape_options& options) {
  return {.transform = {from_c(options.transform.position), options.transform.rotation},
          .layers = options.layers,
          .user_data = options.user_data,
          .enabled = options.enabled != 0,
          .one_way = options.one_way != 0,
          .bottom = options.bottom,
          .top = options.top,
          .material = enum_of<ShapeMaterial>(options.material),
          .color = from_c(options.color),
          .emission = from_c(options.emission)};
}

Filter from_c(const sl_filter& filter) {
  return {.mask = filter.mask,
          .ignore = ignored_by(filter),
          .height = checked_height(filter.height, "the filter's height")};
}

VisibilityQuery from_c(const sl_visibility_query& query) {
  return {.eye = from_c(query.eye),
          .range = query.range,
          .direction = query.direction,
          .cone = query.cone,
          .mask = query.mask,
          .ignore = ignored_by(query),
          .arc_tolerance = query.arc_tolerance,
          .height = query.height,
          .range_softness = query.range_softness,
          .taller_than = query.taller_than,
          .bodies = query.bodies != 0,
          .night_vision = from_c(query.night_vision),
          .night_range = query.night_range};
}

RayQuery from_c(const sl_ray_query& query) {
  return {.eye = from_c(query.eye),
          .direction = from_c(query.direction),
          .range = query.range,
          .mask = query.mask,
          .ignore = ignored_by(query),
          .height = query.height};
}

Camera from_c(const sl_camera& camera) {
  return {.target = from_c(camera.target),
          .offset = from_c(camera.offset),
          .zoom = camera.zoom,
          .rotation = camera.rotation,
          .y_up = camera.y_up != 0};
}

UprightSprite from_c(const sl_sprite& sprite) {
  return {.feet = from_c(sprite.feet),
          .size = from_c(sprite.extent),
          .pivot = from_c(sprite.pivot),
          .body = from_c(sprite.body),
          .flip = sprite.flip != 0,
          .lift = sprite.lift,
          .cells = from_c(sprite.cells)};
}

DrawOptions from_c(const sl_draw_options& options) {
  if (enum_of<Pass>(options.pass) > Pass::light) refuse("the pass is neither final nor light");
  return {.pass = enum_of<Pass>(options.pass),
          .surfaces = {.color = options.color_texture,
                       .normal = options.normal_texture,
                       .emissive = options.emissive_texture,
                       .height = options.height_texture,
                       .height_scale = options.height_scale},
          .view_size = {checked_length(options.view_size.x, "view_size"),
                        checked_length(options.view_size.y, "view_size")},
          .premultiplied = options.premultiplied != 0};
}

sl_shape_options to_c(const ShapeOptions& options) {
  sl_shape_options out{};
  out.transform = {to_c(options.transform.position), options.transform.rotation};
  out.layers = options.layers;
  out.user_data = options.user_data;
  out.enabled = options.enabled;
  out.one_way = options.one_way;
  out.bottom = options.bottom;
  out.top = options.top;
  out.material = number_of(options.material);
  out.color = to_c(options.color);
  out.emission = to_c(options.emission);
  return out;
}

sl_visibility_query to_c(const VisibilityQuery& query) {
  sl_visibility_query out{};
  out.eye = to_c(query.eye);
  out.range = query.range;
  out.direction = query.direction;
  out.cone = query.cone;
  out.mask = query.mask;
  out.arc_tolerance = query.arc_tolerance;
  out.height = query.height;
  out.range_softness = query.range_softness;
  out.taller_than = query.taller_than;
  out.bodies = query.bodies;
  out.night_vision = to_c(query.night_vision);
  out.night_range = query.night_range;
  return out;
}

sl_light to_c(const Light& light) {
  sl_light out{};
  out.position = to_c(light.position);
  out.range = light.range;
  out.color = to_c(light.color);
  out.intensity = light.intensity;
  out.source_radius = light.source_radius;
  out.direction = light.direction;
  out.cone = light.cone;
  out.cone_softness = light.cone_softness;
  out.falloff = number_of(light.falloff);
  out.height = light.height;
  out.mask = light.mask;
  return out;
}

sl_sun to_c(const SunLight& sun) {
  sl_sun out{};
  out.direction = sun.direction;
  out.elevation = sun.elevation;
  out.color = to_c(sun.color);
  out.intensity = sun.intensity;
  out.source_angle = sun.source_angle;
  out.mask = sun.mask;
  return out;
}

sl_zone to_c(const AmbientZone& zone) {
  sl_zone out{};
  out.ambient = to_c(zone.ambient);
  out.fade = zone.fade;
  out.point_count = count_of(zone.points);
  out.points = array_as<const sl_vec2>(zone.points.data());
  return out;
}

sl_settings to_c(const LightingSettings& settings) {
  const SkyLight sky = settings.sky.value_or(SkyLight());
  sl_settings out{};
  out.ambient = to_c(settings.ambient);
  out.shadow_quality = number_of(settings.shadow_quality);
  out.wall_depth = settings.wall_depth;
  out.texel_size = settings.texel_size;
  out.texel_filter = number_of(settings.texel_filter);
  out.dither = settings.dither;
  out.overbright = settings.overbright;
  out.tone_mapping = number_of(settings.tone_mapping);
  out.exposure = settings.exposure;
  out.remembered = to_c(settings.remembered);
  out.unexplored = to_c(settings.unexplored);
  out.bounce = settings.bounce;
  out.sky = settings.sky.has_value();
  out.sky_color = to_c(sky.color);
  out.sky_direction = sky.direction;
  out.sky_cone = sky.cone;
  out.glow_range = settings.glow_range;
  out.glow_quality = number_of(settings.glow_quality);
  return out;
}

sl_camera to_c(const Camera& camera) {
  sl_camera out{};
  out.target = to_c(camera.target);
  out.offset = to_c(camera.offset);
  out.zoom = camera.zoom;
  out.rotation = camera.rotation;
  out.y_up = camera.y_up;
  return out;
}

sl_stats to_c(const FrameStats& stats) {
  sl_stats out{};
  out.lights_drawn = static_cast<std::int32_t>(stats.lights_drawn);
  out.polygons_built = static_cast<std::int32_t>(stats.polygons_built);
  out.polygons_reused = static_cast<std::int32_t>(stats.polygons_reused);
  return out;
}

FrameCopy::FrameCopy(const sl_frame* given) {
  const sl_frame frame = read(given);
  read_each(frame.lights, frame.light_count, "lights",
            [&](const sl_light& light) { lights_.push_back(light_of(light)); });
  read_each(frame.suns, frame.sun_count, "suns", [&](const sl_sun& sun) { suns_.push_back(sun_of(sun)); });
  read_each(frame.zones, frame.zone_count, "zones",
            [&](const sl_zone& zone) { zones_.push_back(zone_of(zone)); });
  read_each(frame.viewers, frame.viewer_count, "viewers",
            [&](const sl_visibility_query& viewer) { viewers_.push_back(from_c(viewer)); });
  frame_ = {.lights = lights_,
            .camera = from_c(frame.camera),
            .settings = settings_of(read_optional(frame.settings)),
            .viewers = viewers_,
            .explored = frame.explored.generation != 0 ? &object(frame.explored) : nullptr,
            .suns = suns_,
            .zones = zones_};
}

}  // namespace sightline::c
