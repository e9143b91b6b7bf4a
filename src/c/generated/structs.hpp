// Generated from src/api by `./dev api`. Edit the description there, and not this file.
#pragma once

#include "c/handles.hpp"
#include "c/sized.hpp"

namespace sightline::c {

template <>
struct Kind<sl_world> {
  using Object = World;
  static constexpr char name[] = "sl_world";
};
template <>
struct Kind<sl_polygon> {
  using Object = VisibilityPolygon;
  static constexpr char name[] = "sl_polygon";
};
template <>
struct Kind<sl_texture> {
  using Object = LightTexture;
  static constexpr char name[] = "sl_texture";
};
template <>
struct Kind<sl_explored> {
  using Object = ExploredMap;
  static constexpr char name[] = "sl_explored";
};
template <>
struct Kind<sl_light_map> {
  using Object = LightMap;
  static constexpr char name[] = "sl_light_map";
};
template <>
struct Kind<sl_meter> {
  using Object = LightMeter;
  static constexpr char name[] = "sl_meter";
};
template <>
struct Kind<sl_upright> {
  using Object = UprightMesh;
  static constexpr char name[] = "sl_upright";
};
template <>
struct Kind<sl_gl> {
  using Object = GlLightRenderer;
  static constexpr char name[] = "sl_gl";
};
template <>
struct Kind<sl_scene> {
  using Object = SceneObject;
  static constexpr char name[] = "sl_scene";
};
template <>
struct Kind<sl_field> {
  using Object = FieldObject;
  static constexpr char name[] = "sl_field";
};
template <>
struct Kind<sl_path_finder> {
  using Object = PathFinder;
  static constexpr char name[] = "sl_path_finder";
};

// NOLINTBEGIN(bugprone-sizeof-expression): some of the fields are pointers.
void copy_from_c(const sl_transform& given, Transform& out);
sl_transform to_c(const Transform& given);
inline Transform from_c(const sl_transform& given) {
  Transform out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_shape_options& given, ShapeOptions& out);
sl_shape_options to_c(const ShapeOptions& given);
inline ShapeOptions from_c(const sl_shape_options& given) {
  ShapeOptions out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_filter& given, Filter& out);
sl_filter to_c(const Filter& given);
inline Filter from_c(const sl_filter& given) {
  Filter out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_visibility_query& given, VisibilityQuery& out);
sl_visibility_query to_c(const VisibilityQuery& given);
inline VisibilityQuery from_c(const sl_visibility_query& given) {
  VisibilityQuery out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_ray_query& given, RayQuery& out);
sl_ray_query to_c(const RayQuery& given);
inline RayQuery from_c(const sl_ray_query& given) {
  RayQuery out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_path_query& given, PathQuery& out);
sl_path_query to_c(const PathQuery& given);
inline PathQuery from_c(const sl_path_query& given) {
  PathQuery out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_ramp_stop& given, RampStop& out);
sl_ramp_stop to_c(const RampStop& given);
inline RampStop from_c(const sl_ramp_stop& given) {
  RampStop out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_light& given, Light& out);
sl_light to_c(const Light& given);
inline Light from_c(const sl_light& given) {
  Light out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_sun& given, SunLight& out);
sl_sun to_c(const SunLight& given);
inline SunLight from_c(const sl_sun& given) {
  SunLight out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_zone& given, AmbientZone& out);
sl_zone to_c(const AmbientZone& given);
inline AmbientZone from_c(const sl_zone& given) {
  AmbientZone out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_settings& given, LightingSettings& out);
sl_settings to_c(const LightingSettings& given);
inline LightingSettings from_c(const sl_settings& given) {
  LightingSettings out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_camera& given, Camera& out);
sl_camera to_c(const Camera& given);
inline Camera from_c(const sl_camera& given) {
  Camera out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_view& given, Camera& out);
sl_view to_view(const Camera& given);
inline Camera from_c(const sl_view& given) {
  Camera out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_sprite& given, UprightSprite& out);
sl_sprite to_c(const UprightSprite& given);
inline UprightSprite from_c(const sl_sprite& given) {
  UprightSprite out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_surface& given, Surface& out);
sl_surface to_c(const Surface& given);
inline Surface from_c(const sl_surface& given) {
  Surface out;
  copy_from_c(given, out);
  return out;
}

void copy_from_c(const sl_draw_options& given, DrawOptions& out);
sl_draw_options to_c(const DrawOptions& given);
inline DrawOptions from_c(const sl_draw_options& given) {
  DrawOptions out;
  copy_from_c(given, out);
  return out;
}

template <>
struct Sized<sl_shape_options> {
  static constexpr const char* name = "sl_shape_options";
  static constexpr std::size_t least =
      offsetof(sl_shape_options, user_data) + sizeof(sl_shape_options::user_data);
  static constexpr std::size_t first_pointer = sizeof(sl_shape_options);
  static sl_shape_options defaults();
};

template <>
struct Sized<sl_filter> {
  static constexpr const char* name = "sl_filter";
  static constexpr std::size_t least = offsetof(sl_filter, ignore) + sizeof(sl_filter::ignore);
  static constexpr std::size_t first_pointer = offsetof(sl_filter, ignore);
  static sl_filter defaults();
};

template <>
struct Sized<sl_visibility_query> {
  static constexpr const char* name = "sl_visibility_query";
  static constexpr std::size_t least =
      offsetof(sl_visibility_query, ignore) + sizeof(sl_visibility_query::ignore);
  static constexpr std::size_t first_pointer = offsetof(sl_visibility_query, ignore);
  static sl_visibility_query defaults();
};

template <>
struct Sized<sl_ray_query> {
  static constexpr const char* name = "sl_ray_query";
  static constexpr std::size_t least = offsetof(sl_ray_query, ignore) + sizeof(sl_ray_query::ignore);
  static constexpr std::size_t first_pointer = offsetof(sl_ray_query, ignore);
  static sl_ray_query defaults();
};

template <>
struct Sized<sl_path_query> {
  static constexpr const char* name = "sl_path_query";
  static constexpr std::size_t least = offsetof(sl_path_query, ignore) + sizeof(sl_path_query::ignore);
  static constexpr std::size_t first_pointer = offsetof(sl_path_query, ignore);
  static sl_path_query defaults();
};

template <>
struct Sized<sl_light> {
  static constexpr const char* name = "sl_light";
  static constexpr std::size_t least = offsetof(sl_light, ignore) + sizeof(sl_light::ignore);
  static constexpr std::size_t first_pointer = offsetof(sl_light, ignore);
  static sl_light defaults();
};

template <>
struct Sized<sl_sun> {
  static constexpr const char* name = "sl_sun";
  static constexpr std::size_t least = offsetof(sl_sun, ignore) + sizeof(sl_sun::ignore);
  static constexpr std::size_t first_pointer = offsetof(sl_sun, ignore);
  static sl_sun defaults();
};

template <>
struct Sized<sl_zone> {
  static constexpr const char* name = "sl_zone";
  static constexpr std::size_t least = offsetof(sl_zone, points) + sizeof(sl_zone::points);
  static constexpr std::size_t first_pointer = offsetof(sl_zone, points);
  static sl_zone defaults();
};

template <>
struct Sized<sl_settings> {
  static constexpr const char* name = "sl_settings";
  static constexpr std::size_t least = offsetof(sl_settings, resolution) + sizeof(sl_settings::resolution);
  static constexpr std::size_t first_pointer = sizeof(sl_settings);
  static sl_settings defaults();
};

template <>
struct Sized<sl_view> {
  static constexpr const char* name = "sl_view";
  static constexpr std::size_t least = offsetof(sl_view, height_scale) + sizeof(sl_view::height_scale);
  static constexpr std::size_t first_pointer = sizeof(sl_view);
  static sl_view defaults();
};

template <>
struct Sized<sl_frame> {
  static constexpr const char* name = "sl_frame";
  static constexpr std::size_t least = offsetof(sl_frame, settings) + sizeof(sl_frame::settings);
  static constexpr std::size_t first_pointer = offsetof(sl_frame, lights);
  static sl_frame defaults();
};

template <>
struct Sized<sl_stats> {
  static constexpr const char* name = "sl_stats";
  static constexpr std::size_t least =
      offsetof(sl_stats, polygons_reused) + sizeof(sl_stats::polygons_reused);
  static constexpr std::size_t first_pointer = sizeof(sl_stats);
  static sl_stats defaults();
};

template <>
struct Sized<sl_sprite> {
  static constexpr const char* name = "sl_sprite";
  static constexpr std::size_t least = offsetof(sl_sprite, cells) + sizeof(sl_sprite::cells);
  static constexpr std::size_t first_pointer = sizeof(sl_sprite);
  static sl_sprite defaults();
};

template <>
struct Sized<sl_surface> {
  static constexpr const char* name = "sl_surface";
  static constexpr std::size_t least = offsetof(sl_surface, cells) + sizeof(sl_surface::cells);
  static constexpr std::size_t first_pointer = sizeof(sl_surface);
  static sl_surface defaults();
};

template <>
struct Sized<sl_draw_options> {
  static constexpr const char* name = "sl_draw_options";
  static constexpr std::size_t least =
      offsetof(sl_draw_options, height_scale) + sizeof(sl_draw_options::height_scale);
  static constexpr std::size_t first_pointer = sizeof(sl_draw_options);
  static sl_draw_options defaults();
};

template <>
struct Sized<sl_load_options> {
  static constexpr const char* name = "sl_load_options";
  static constexpr std::size_t least = offsetof(sl_load_options, user) + sizeof(sl_load_options::user);
  static constexpr std::size_t first_pointer = offsetof(sl_load_options, walls);
  static sl_load_options defaults();
};

template <>
struct Sized<sl_scene_info> {
  static constexpr const char* name = "sl_scene_info";
  static constexpr std::size_t least = offsetof(sl_scene_info, warnings) + sizeof(sl_scene_info::warnings);
  static constexpr std::size_t first_pointer = offsetof(sl_scene_info, warnings);
  static sl_scene_info defaults();
};

template <>
struct Sized<sl_scene_wall> {
  static constexpr const char* name = "sl_scene_wall";
  static constexpr std::size_t least = offsetof(sl_scene_wall, name) + sizeof(sl_scene_wall::name);
  static constexpr std::size_t first_pointer = offsetof(sl_scene_wall, points);
  static sl_scene_wall defaults();
};
// NOLINTEND(bugprone-sizeof-expression): some of the fields are pointers.

}  // namespace sightline::c
