# Generated from src/api by `./dev api`. Edit the description there, and not this file.
from __future__ import annotations

import ctypes
import struct
from collections.abc import Iterable
from typing import Any

from .. import _values as V
from .._library import declare
from . import types as T


class sl_rect(ctypes.Structure):
    _fields_ = (("min", V.sl_vec2), ("max", V.sl_vec2),)


class sl_shape_options(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("position", V.sl_vec2),
        ("rotation", ctypes.c_float),
        ("layers", ctypes.c_uint32),
        ("enabled", ctypes.c_int32),
        ("one_way", ctypes.c_int32),
        ("bottom", ctypes.c_float),
        ("top", ctypes.c_float),
        ("material", ctypes.c_int32),
        ("color", V.sl_color),
        ("emission", V.sl_color),
        ("user_data", ctypes.c_uint64),
        ("thickness", ctypes.c_float),
        ("unused_padding_11", ctypes.c_uint32)
    ,)


class sl_filter(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("mask", ctypes.c_uint32),
        ("height", ctypes.c_float),
        ("ignore_count", ctypes.c_int32),
        ("ignore", ctypes.POINTER(V.sl_shape))
    ,)


class sl_wall(ctypes.Structure):
    _fields_ = (
        ("start", V.sl_vec2),
        ("end", V.sl_vec2),
        ("shape", V.sl_shape),
        ("number", ctypes.c_uint32),
        ("solid", ctypes.c_int32),
        ("one_way", ctypes.c_int32)
    ,)


class sl_visibility_query(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("eye", V.sl_vec2),
        ("range", ctypes.c_float),
        ("direction", ctypes.c_float),
        ("cone", ctypes.c_float),
        ("mask", ctypes.c_uint32),
        ("arc_tolerance", ctypes.c_float),
        ("height", ctypes.c_float),
        ("range_softness", ctypes.c_float),
        ("taller_than", ctypes.c_float),
        ("bodies", ctypes.c_int32),
        ("ignore_count", ctypes.c_int32),
        ("ignore", ctypes.POINTER(V.sl_shape)),
        ("night_vision", V.sl_color),
        ("night_range", ctypes.c_float)
    ,)


class sl_ray_query(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("eye", V.sl_vec2),
        ("direction", V.sl_vec2),
        ("range", ctypes.c_float),
        ("mask", ctypes.c_uint32),
        ("height", ctypes.c_float),
        ("ignore_count", ctypes.c_int32),
        ("ignore", ctypes.POINTER(V.sl_shape))
    ,)


class sl_ray_hit(ctypes.Structure):
    _fields_ = (
        ("shape", V.sl_shape),
        ("wall", ctypes.c_uint32),
        ("point", V.sl_vec2),
        ("normal", V.sl_vec2),
        ("distance", ctypes.c_float),
        ("cell", V.sl_ivec2),
        ("clear_point", V.sl_vec2)
    ,)


class sl_edge(ctypes.Structure):
    _fields_ = (("shape", V.sl_shape), ("wall", ctypes.c_uint32), ("kind", ctypes.c_int32),)


class sl_outline(ctypes.Structure):
    _fields_ = (
        ("vertices", ctypes.c_void_p),
        ("edges", ctypes.c_void_p),
        ("count_", ctypes.c_int32),
        ("eye", V.sl_vec2)
    ,)


class sl_path_query(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("start", V.sl_vec2),
        ("radius", ctypes.c_float),
        ("max_length", ctypes.c_float),
        ("mask", ctypes.c_uint32),
        ("height", ctypes.c_float),
        ("nearest", ctypes.c_int32),
        ("ignore_count", ctypes.c_int32),
        ("ignore", ctypes.POINTER(V.sl_shape))
    ,)


class sl_path(ctypes.Structure):
    _fields_ = (
        ("length", ctypes.c_float),
        ("reaches", ctypes.c_int32),
        ("point_count", ctypes.c_int32),
        ("points", ctypes.POINTER(V.sl_vec2))
    ,)


class sl_path_distance(ctypes.Structure):
    _fields_ = (("length", ctypes.c_float), ("next", V.sl_vec2), ("reaches", ctypes.c_int32),)


class sl_ramp_stop(ctypes.Structure):
    _fields_ = (("t", ctypes.c_float), ("color", V.sl_color),)


class sl_light(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("position", V.sl_vec2),
        ("range", ctypes.c_float),
        ("color", V.sl_color),
        ("intensity", ctypes.c_float),
        ("source_radius", ctypes.c_float),
        ("direction", ctypes.c_float),
        ("cone", ctypes.c_float),
        ("cone_softness", ctypes.c_float),
        ("falloff", ctypes.c_int32),
        ("height", ctypes.c_float),
        ("mask", ctypes.c_uint32),
        ("texture", V.sl_shape),
        ("ignore_count", ctypes.c_int32),
        ("ignore", ctypes.POINTER(V.sl_shape)),
        ("receivers", ctypes.c_uint32),
        ("stop_count", ctypes.c_int32),
        ("ramp", ctypes.POINTER(sl_ramp_stop))
    ,)


class sl_sun(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("direction", ctypes.c_float),
        ("elevation", ctypes.c_float),
        ("color", V.sl_color),
        ("intensity", ctypes.c_float),
        ("source_angle", ctypes.c_float),
        ("mask", ctypes.c_uint32),
        ("ignore_count", ctypes.c_int32),
        ("ignore", ctypes.POINTER(V.sl_shape)),
        ("receivers", ctypes.c_uint32),
        ("unused_padding_9", ctypes.c_uint32)
    ,)


class sl_zone(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("ambient", V.sl_color),
        ("fade", ctypes.c_float),
        ("point_count", ctypes.c_int32),
        ("points", ctypes.POINTER(V.sl_vec2)),
        ("has_ambient", ctypes.c_int32),
        ("has_light", ctypes.c_int32),
        ("light", V.sl_color),
        ("has_haze", ctypes.c_int32),
        ("haze", V.sl_color),
        ("bottom", ctypes.c_float),
        ("top", ctypes.c_float),
        ("unused_padding_11", ctypes.c_uint32)
    ,)


class sl_sky(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("color", V.sl_color),
        ("direction", ctypes.c_float),
        ("cone", ctypes.c_float)
    ,)


class sl_settings(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("ambient", V.sl_color),
        ("shadow_quality", ctypes.c_int32),
        ("wall_depth", ctypes.c_float),
        ("texel_size", ctypes.c_float),
        ("texel_filter", ctypes.c_int32),
        ("dither", ctypes.c_int32),
        ("overbright", ctypes.c_int32),
        ("tone_mapping", ctypes.c_int32),
        ("exposure", ctypes.c_float),
        ("remembered", V.sl_color),
        ("unexplored", V.sl_color),
        ("bounce", ctypes.c_float),
        ("sky", sl_sky),
        ("glow_range", ctypes.c_float),
        ("glow_quality", ctypes.c_int32),
        ("unused_resolution", ctypes.c_int32),
        ("floor", ctypes.c_float),
        ("blend", ctypes.c_int32),
        ("haze", V.sl_color),
        ("haze_height", ctypes.c_float)
    ,)


class sl_camera(ctypes.Structure):
    _fields_ = (
        ("target", V.sl_vec2),
        ("offset", V.sl_vec2),
        ("zoom", ctypes.c_float),
        ("rotation", ctypes.c_float),
        ("y_up", ctypes.c_int32)
    ,)


class sl_view(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("target", V.sl_vec2),
        ("offset", V.sl_vec2),
        ("zoom", ctypes.c_float),
        ("rotation", ctypes.c_float),
        ("y_up", ctypes.c_int32),
        ("squash", ctypes.c_float),
        ("height_scale", ctypes.c_float)
    ,)


class sl_frame(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("unused_camera", sl_camera),
        ("explored", V.sl_shape),
        ("light_count", ctypes.c_int32),
        ("sun_count", ctypes.c_int32),
        ("zone_count", ctypes.c_int32),
        ("viewer_count", ctypes.c_int32),
        ("lights", ctypes.POINTER(sl_light)),
        ("suns", ctypes.POINTER(sl_sun)),
        ("zones", ctypes.POINTER(sl_zone)),
        ("viewers", ctypes.POINTER(sl_visibility_query)),
        ("settings", ctypes.POINTER(sl_settings)),
        ("camera", ctypes.POINTER(sl_view))
    ,)


class sl_light_sample(ctypes.Structure):
    _fields_ = (("light", V.sl_color), ("direction", V.sl_vec3),)


class sl_stats(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("lights_drawn", ctypes.c_int32),
        ("polygons_built", ctypes.c_int32),
        ("polygons_reused", ctypes.c_int32)
    ,)


class sl_sprite(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("feet", V.sl_vec2),
        ("size", V.sl_vec2),
        ("pivot", V.sl_vec2),
        ("body", V.sl_shape),
        ("flip", ctypes.c_int32),
        ("lift", ctypes.c_float),
        ("cells", V.sl_ivec2),
        ("receiver", ctypes.c_uint32)
    ,)


class sl_surface(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("corner", V.sl_vec3),
        ("across", V.sl_vec3),
        ("down", V.sl_vec3),
        ("shape", V.sl_shape),
        ("shading", ctypes.c_float),
        ("triangle", ctypes.c_int32),
        ("receiver", ctypes.c_uint32),
        ("cells", V.sl_ivec2)
    ,)


class sl_surface_place(ctypes.Structure):
    _fields_ = (
        ("corner", V.sl_vec3),
        ("across", V.sl_vec3),
        ("down", V.sl_vec3),
        ("triangle", ctypes.c_int32)
    ,)


class sl_upright_vertex(ctypes.Structure):
    _fields_ = (
        ("position", V.sl_vec2),
        ("uv", V.sl_vec2),
        ("light", V.sl_color),
        ("direction", V.sl_vec3)
    ,)


class sl_upright_part(ctypes.Structure):
    _fields_ = (
        ("first_vertex", ctypes.c_int32),
        ("vertex_count", ctypes.c_int32),
        ("first_index", ctypes.c_int32),
        ("index_count", ctypes.c_int32)
    ,)


class sl_triangles(ctypes.Structure):
    _fields_ = (
        ("vertices", ctypes.c_void_p),
        ("indices", ctypes.c_void_p),
        ("vertex_count", ctypes.c_int32),
        ("index_count", ctypes.c_int32)
    ,)


class sl_draw_options(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("pass_", ctypes.c_int32),
        ("view_size", V.sl_vec2),
        ("color_texture", ctypes.c_uint32),
        ("normal_texture", ctypes.c_uint32),
        ("emissive_texture", ctypes.c_uint32),
        ("height_texture", ctypes.c_uint32),
        ("height_scale", ctypes.c_float),
        ("premultiplied", ctypes.c_int32),
        ("air", ctypes.c_int32)
    ,)


class sl_load_options(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("top", ctypes.c_float),
        ("require_walls", ctypes.c_int32),
        ("wall_count", ctypes.c_int32),
        ("walls", ctypes.POINTER(ctypes.c_char_p)),
        ("level", ctypes.c_char_p),
        ("read_file", ctypes.c_void_p),
        ("user", ctypes.c_void_p)
    ,)


class sl_scene_info(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("bounds", sl_rect),
        ("wall_count", ctypes.c_int32),
        ("light_count", ctypes.c_int32),
        ("sun_count", ctypes.c_int32),
        ("zone_count", ctypes.c_int32),
        ("viewer_count", ctypes.c_int32),
        ("warning_count", ctypes.c_int32),
        ("warnings", ctypes.POINTER(ctypes.c_char_p))
    ,)


class sl_scene_wall(ctypes.Structure):
    _fields_ = (
        ("first", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("role", ctypes.c_int32),
        ("shape", V.sl_shape),
        ("cells", V.sl_ivec2),
        ("cell_size", V.sl_vec2),
        ("point_count", ctypes.c_int32),
        ("hole_count", ctypes.c_int32),
        ("points", ctypes.POINTER(V.sl_vec2)),
        ("holes", ctypes.POINTER(V.sl_ring)),
        ("tiles", ctypes.POINTER(ctypes.c_uint8)),
        ("name", ctypes.c_char_p)
    ,)


class sl_image(ctypes.Structure):
    _fields_ = (
        ("path", ctypes.c_char_p),
        ("bytes", ctypes.POINTER(ctypes.c_uint8)),
        ("count_", ctypes.c_int32)
    ,)


MATERIAL: dict[T.Material, int] = {'opaque': 0, 'body': 1, 'glass': 2, 'mist': 3}


def to_material(value: T.Material) -> int:
    return V.to_choice(MATERIAL, value)


def from_material(value: int) -> T.Material:
    return list(MATERIAL)[value]


EDGE_KIND: dict[T.EdgeKind, int] = {'wall': 0, 'shadow': 1, 'arc': 2, 'limit': 3}


def to_edge_kind(value: T.EdgeKind) -> int:
    return V.to_choice(EDGE_KIND, value)


def from_edge_kind(value: int) -> T.EdgeKind:
    return list(EDGE_KIND)[value]


FALLOFF: dict[T.Falloff, int] = {'smooth': 0, 'linear': 1, 'inverse_square': 2, 'none': 3}


def to_falloff(value: T.Falloff) -> int:
    return V.to_choice(FALLOFF, value)


def from_falloff(value: int) -> T.Falloff:
    return list(FALLOFF)[value]


SHADOW_QUALITY: dict[T.ShadowQuality, int] = {'hard': 0, 'low': 1, 'medium': 2, 'high': 3}


def to_shadow_quality(value: T.ShadowQuality) -> int:
    return V.to_choice(SHADOW_QUALITY, value)


def from_shadow_quality(value: int) -> T.ShadowQuality:
    return list(SHADOW_QUALITY)[value]


TEXEL_FILTER: dict[T.TexelFilter, int] = {'nearest': 0, 'linear': 1}


def to_texel_filter(value: T.TexelFilter) -> int:
    return V.to_choice(TEXEL_FILTER, value)


def from_texel_filter(value: int) -> T.TexelFilter:
    return list(TEXEL_FILTER)[value]


TONE_MAPPING: dict[T.ToneMapping, int] = {'none': 0, 'reinhard': 1, 'filmic': 2, 'keep_hue': 3}


def to_tone_mapping(value: T.ToneMapping) -> int:
    return V.to_choice(TONE_MAPPING, value)


def from_tone_mapping(value: int) -> T.ToneMapping:
    return list(TONE_MAPPING)[value]


BLEND: dict[T.Blend, int] = {'add': 0, 'brightest': 1}


def to_blend(value: T.Blend) -> int:
    return V.to_choice(BLEND, value)


def from_blend(value: int) -> T.Blend:
    return list(BLEND)[value]


GLOW_QUALITY: dict[T.GlowQuality, int] = {'low': 0, 'medium': 1, 'high': 2}


def to_glow_quality(value: T.GlowQuality) -> int:
    return V.to_choice(GLOW_QUALITY, value)


def from_glow_quality(value: int) -> T.GlowQuality:
    return list(GLOW_QUALITY)[value]


MAP_KIND: dict[T.MapKind, int] = {'light': 0, 'air': 1, 'direction': 2}


def to_map_kind(value: T.MapKind) -> int:
    return V.to_choice(MAP_KIND, value)


def from_map_kind(value: int) -> T.MapKind:
    return list(MAP_KIND)[value]


PASS: dict[T.Pass, int] = {'final': 0, 'light': 1, 'air': 2}


def to_pass(value: T.Pass) -> int:
    return V.to_choice(PASS, value)


def from_pass(value: int) -> T.Pass:
    return list(PASS)[value]


WALL_KIND: dict[T.WallKind, int] = {'line': 0, 'loop': 1, 'solid': 2, 'grid': 3}


def to_wall_kind(value: T.WallKind) -> int:
    return V.to_choice(WALL_KIND, value)


def from_wall_kind(value: int) -> T.WallKind:
    return list(WALL_KIND)[value]


WALL_ROLE: dict[T.WallRole, int] = {'wall': 0, 'door': 1, 'window': 2}


def to_wall_role(value: T.WallRole) -> int:
    return V.to_choice(WALL_ROLE, value)


def from_wall_role(value: int) -> T.WallRole:
    return list(WALL_ROLE)[value]


def to_rect(value: Any) -> sl_rect:
    low, high = (value.topleft, value.bottomright) if hasattr(value, "bottomright") else value
    return sl_rect(V.to_vec2(low), V.to_vec2(high))


def to_shape_options(value: T.ShapeOptions) -> sl_shape_options:
    V.expect(value, T.ShapeOptions)
    return sl_shape_options(
        ctypes.sizeof(sl_shape_options),
        V.to_vec2(value.position),
        value.rotation,
        V.to_uint(value.layers),
        V.to_bool(value.enabled),
        V.to_bool(value.one_way),
        value.bottom,
        value.top,
        to_material(value.material),
        V.to_color(value.color),
        V.to_color(value.emission),
        V.to_uint64(value.user_data),
        value.thickness,
        ctypes.c_uint32()
    )


def to_filter(value: T.Filter) -> sl_filter:
    V.expect(value, T.Filter)
    ignore = V.to_list(V.sl_shape, V.to_shape, value.ignore)
    return sl_filter(
        ctypes.sizeof(sl_filter),
        V.to_uint(value.mask),
        value.height,
        V.count_of(ignore),
        ignore
    )


def to_visibility_query(value: T.VisibilityQuery) -> sl_visibility_query:
    V.expect(value, T.VisibilityQuery)
    ignore = V.to_list(V.sl_shape, V.to_shape, value.ignore)
    return sl_visibility_query(
        ctypes.sizeof(sl_visibility_query),
        V.to_vec2(value.eye),
        value.range,
        value.direction,
        value.cone,
        V.to_uint(value.mask),
        value.arc_tolerance,
        value.height,
        value.range_softness,
        value.taller_than,
        V.to_bool(value.bodies),
        V.count_of(ignore),
        ignore,
        V.to_color(value.night_vision),
        value.night_range
    )


def to_ray_query(value: T.RayQuery) -> sl_ray_query:
    V.expect(value, T.RayQuery)
    ignore = V.to_list(V.sl_shape, V.to_shape, value.ignore)
    return sl_ray_query(
        ctypes.sizeof(sl_ray_query),
        V.to_vec2(value.eye),
        V.to_vec2(value.direction),
        value.range,
        V.to_uint(value.mask),
        value.height,
        V.count_of(ignore),
        ignore
    )


def to_path_query(value: T.PathQuery) -> sl_path_query:
    V.expect(value, T.PathQuery)
    ignore = V.to_list(V.sl_shape, V.to_shape, value.ignore)
    return sl_path_query(
        ctypes.sizeof(sl_path_query),
        V.to_vec2(value.start),
        value.radius,
        value.max_length,
        V.to_uint(value.mask),
        value.height,
        V.to_bool(value.nearest),
        V.count_of(ignore),
        ignore
    )


def to_ramp_stop(value: T.RampStop) -> sl_ramp_stop:
    V.expect(value, T.RampStop)
    return sl_ramp_stop(value.t, V.to_color(value.color))


def to_light_list(values: Iterable[T.Light]) -> Any:
    values, size = list(values), ctypes.sizeof(sl_light)
    items, pack = (sl_light * len(values))(), struct.Struct(f"@I2ff3ffffffifI{ctypes.sizeof(V.sl_shape)}siPIiP").pack_into
    try:
        for i, value in enumerate(values):
            if type(value) is not T.Light:
                V.expect(value, T.Light)
            ignore = V.to_list(V.sl_shape, V.to_shape, value.ignore)
            ramp = V.to_list(sl_ramp_stop, to_ramp_stop, value.ramp)
            position_x, position_y = value.position
            color_r, color_g, color_b = V.channels_of(value.color)
            pack(
                items,
                i * size,
                size,
                position_x, position_y,
                value.range,
                color_r, color_g, color_b,
                value.intensity,
                value.source_radius,
                value.direction,
                value.cone,
                value.cone_softness,
                to_falloff(value.falloff),
                value.height,
                V.to_uint(value.mask) & 0xFFFFFFFF,
                bytes(V.to_handle(value.texture, "texture")),
                len(ignore or ()),
                V.kept_address(items, ignore) if ignore else 0,
                V.to_uint(value.receivers) & 0xFFFFFFFF,
                len(ramp or ()),
                V.kept_address(items, ramp) if ramp else 0
            )
    except struct.error as error:
        raise TypeError(f"in a Light, {error}") from None
    return items if values else None


def to_sun(value: T.Sun) -> sl_sun:
    V.expect(value, T.Sun)
    ignore = V.to_list(V.sl_shape, V.to_shape, value.ignore)
    return sl_sun(
        ctypes.sizeof(sl_sun),
        value.direction,
        value.elevation,
        V.to_color(value.color),
        value.intensity,
        value.source_angle,
        V.to_uint(value.mask),
        V.count_of(ignore),
        ignore,
        V.to_uint(value.receivers),
        ctypes.c_uint32()
    )


def to_zone(value: T.Zone) -> sl_zone:
    V.expect(value, T.Zone)
    points = V.to_vec2_list(value.points)
    return sl_zone(
        ctypes.sizeof(sl_zone),
        V.sl_color() if value.ambient is None else V.to_color(value.ambient),
        value.fade,
        V.count_of(points),
        points,
        value.ambient is not None,
        value.light is not None,
        V.sl_color() if value.light is None else V.to_color(value.light),
        value.haze is not None,
        V.sl_color() if value.haze is None else V.to_color(value.haze),
        value.bottom,
        value.top,
        ctypes.c_uint32()
    )


def to_sky(value: T.Sky | None) -> sl_sky:
    if value is None:
        return sl_sky()
    V.expect(value, T.Sky)
    return sl_sky(1, V.to_color(value.color), value.direction, value.cone)


def to_settings(value: T.Settings) -> sl_settings:
    V.expect(value, T.Settings)
    return sl_settings(
        ctypes.sizeof(sl_settings),
        V.to_color(value.ambient),
        to_shadow_quality(value.shadow_quality),
        value.wall_depth,
        value.texel_size,
        to_texel_filter(value.texel_filter),
        V.to_bool(value.dither),
        V.to_bool(value.overbright),
        to_tone_mapping(value.tone_mapping),
        value.exposure,
        V.to_color(value.remembered),
        V.to_color(value.unexplored),
        value.bounce,
        to_sky(value.sky),
        value.glow_range,
        to_glow_quality(value.glow_quality),
        ctypes.c_int32(),
        value.floor,
        to_blend(value.blend),
        V.to_color(value.haze),
        value.haze_height
    )


def to_camera(value: T.PlainCamera) -> sl_camera:
    V.expect(value, T.PlainCamera)
    return sl_camera(
        V.to_vec2(value.target),
        V.to_vec2(value.offset),
        value.zoom,
        value.rotation,
        V.to_bool(value.y_up)
    )


def to_view(value: T.Camera) -> sl_view:
    V.expect(value, T.Camera)
    return sl_view(
        ctypes.sizeof(sl_view),
        V.to_vec2(value.target),
        V.to_vec2(value.offset),
        value.zoom,
        value.rotation,
        V.to_bool(value.y_up),
        value.squash,
        value.height_scale
    )


def to_frame(value: T.Frame) -> sl_frame:
    V.expect(value, T.Frame)
    lights = to_light_list(value.lights)
    suns = V.to_list(sl_sun, to_sun, value.suns)
    zones = V.to_list(sl_zone, to_zone, value.zones)
    viewers = V.to_list(sl_visibility_query, to_visibility_query, value.viewers)
    return sl_frame(
        ctypes.sizeof(sl_frame),
        sl_camera(),
        V.to_handle(value.explored, "explored"),
        V.count_of(lights),
        V.count_of(suns),
        V.count_of(zones),
        V.count_of(viewers),
        lights,
        suns,
        zones,
        viewers,
        ctypes.pointer(to_settings(value.settings)),
        ctypes.pointer(to_view(value.camera))
    )


def to_sprite_list(values: Iterable[T.UprightSprite]) -> Any:
    values, size = list(values), ctypes.sizeof(sl_sprite)
    items, pack = (sl_sprite * len(values))(), struct.Struct(f"@I2f2f2f{ctypes.sizeof(V.sl_shape)}sif{ctypes.sizeof(V.sl_ivec2)}sI").pack_into
    try:
        for i, value in enumerate(values):
            if type(value) is not T.UprightSprite:
                V.expect(value, T.UprightSprite)
            feet_x, feet_y = value.feet
            extent_x, extent_y = value.size
            pivot_x, pivot_y = value.pivot
            pack(
                items,
                i * size,
                size,
                feet_x, feet_y,
                extent_x, extent_y,
                pivot_x, pivot_y,
                bytes(V.to_shape(value.body)),
                V.to_bool(value.flip),
                value.lift,
                bytes(V.to_cells(value.cells)),
                V.to_uint(value.receiver) & 0xFFFFFFFF
            )
    except struct.error as error:
        raise TypeError(f"in a UprightSprite, {error}") from None
    return items if values else None


def to_surface(value: T.Surface) -> sl_surface:
    V.expect(value, T.Surface)
    return sl_surface(
        ctypes.sizeof(sl_surface),
        V.to_vec3(value.corner),
        V.to_vec3(value.across),
        V.to_vec3(value.down),
        V.to_shape(value.shape),
        value.shading,
        V.to_bool(value.triangle),
        V.to_uint(value.receiver),
        V.to_cells(value.cells)
    )


def to_draw_options(value: T.GlDrawOptions) -> sl_draw_options:
    V.expect(value, T.GlDrawOptions)
    return sl_draw_options(
        ctypes.sizeof(sl_draw_options),
        to_pass(value.pass_),
        V.to_size(value.view_size),
        V.to_uint(value.color_texture),
        V.to_uint(value.normal_texture),
        V.to_uint(value.emissive_texture),
        V.to_uint(value.height_texture),
        value.height_scale,
        V.to_bool(value.premultiplied),
        V.to_bool(value.air)
    )


def to_load_options(value: T.LoadOptions) -> sl_load_options:
    V.expect(value, T.LoadOptions)
    walls = V.to_list(ctypes.c_char_p, V.to_text, value.walls)
    return sl_load_options(
        ctypes.sizeof(sl_load_options),
        value.top,
        V.to_bool(value.require_walls),
        V.count_of(walls),
        walls,
        V.to_text(value.level),
        ctypes.c_void_p(),
        ctypes.c_void_p()
    )


def from_rect(value: sl_rect) -> T.Rect:
    return T.Rect(min=V.from_vec2(value.min), max=V.from_vec2(value.max))


def from_shape_options(value: sl_shape_options) -> T.ShapeOptions:
    return T.ShapeOptions(
        position=V.from_vec2(value.position),
        rotation=value.rotation,
        layers=value.layers,
        enabled=V.from_bool(value.enabled),
        one_way=V.from_bool(value.one_way),
        bottom=value.bottom,
        top=value.top,
        material=from_material(value.material),
        color=V.from_color(value.color),
        emission=V.from_color(value.emission),
        user_data=value.user_data,
        thickness=value.thickness
    )


def from_filter(value: sl_filter) -> T.Filter:
    return T.Filter(mask=value.mask, height=value.height)


def from_wall(value: sl_wall) -> T.Wall:
    return T.Wall(
        start=V.from_vec2(value.start),
        end=V.from_vec2(value.end),
        shape=V.from_shape(value.shape),
        number=value.number,
        solid=V.from_bool(value.solid),
        one_way=V.from_bool(value.one_way)
    )


def from_visibility_query(value: sl_visibility_query) -> T.VisibilityQuery:
    return T.VisibilityQuery(
        eye=V.from_vec2(value.eye),
        range=value.range,
        direction=value.direction,
        cone=value.cone,
        mask=value.mask,
        arc_tolerance=value.arc_tolerance,
        height=value.height,
        range_softness=value.range_softness,
        taller_than=value.taller_than,
        bodies=V.from_bool(value.bodies),
        night_vision=V.from_color(value.night_vision),
        night_range=value.night_range
    )


def from_ray_query(value: sl_ray_query) -> T.RayQuery:
    return T.RayQuery(
        eye=V.from_vec2(value.eye),
        direction=V.from_vec2(value.direction),
        range=value.range,
        mask=value.mask,
        height=value.height
    )


def from_ray_hit(value: sl_ray_hit) -> T.RayHit:
    return T.RayHit(
        shape=V.from_optional_shape(value.shape),
        wall=value.wall,
        point=V.from_vec2(value.point),
        normal=V.from_vec2(value.normal),
        distance=value.distance,
        cell=V.from_ivec2(value.cell),
        clear_point=V.from_vec2(value.clear_point)
    )


def from_edge(value: sl_edge) -> T.Edge:
    return T.Edge(
        shape=V.from_optional_shape(value.shape),
        wall=value.wall,
        kind=from_edge_kind(value.kind)
    )


def from_outline(value: sl_outline) -> T.Outline:
    return T.Outline(
        vertices=value.vertices,
        edges=value.edges,
        count_=value.count_,
        eye=V.from_vec2(value.eye)
    )


def from_path_query(value: sl_path_query) -> T.PathQuery:
    return T.PathQuery(
        start=V.from_vec2(value.start),
        radius=value.radius,
        max_length=value.max_length,
        mask=value.mask,
        height=value.height,
        nearest=V.from_bool(value.nearest)
    )


def from_path(value: sl_path) -> T.FoundPath:
    return T.FoundPath(
        length=value.length,
        reaches=V.from_bool(value.reaches),
        points=[V.from_vec2(x) for x in value.points[:value.point_count]]
    )


def from_path_distance(value: sl_path_distance) -> T.PathDistance:
    return T.PathDistance(
        length=value.length,
        next=V.from_vec2(value.next),
        reaches=V.from_bool(value.reaches)
    )


def from_ramp_stop(value: sl_ramp_stop) -> T.RampStop:
    return T.RampStop(t=value.t, color=V.from_color(value.color))


def from_light(value: sl_light) -> T.Light:
    return T.Light(
        position=V.from_vec2(value.position),
        range=value.range,
        color=V.from_color(value.color),
        intensity=value.intensity,
        source_radius=value.source_radius,
        direction=value.direction,
        cone=value.cone,
        cone_softness=value.cone_softness,
        falloff=from_falloff(value.falloff),
        height=value.height,
        mask=value.mask,
        receivers=value.receivers,
        ramp=[from_ramp_stop(x) for x in value.ramp[:value.stop_count]]
    )


def from_sun(value: sl_sun) -> T.Sun:
    return T.Sun(
        direction=value.direction,
        elevation=value.elevation,
        color=V.from_color(value.color),
        intensity=value.intensity,
        source_angle=value.source_angle,
        mask=value.mask,
        receivers=value.receivers
    )


def from_zone(value: sl_zone) -> T.Zone:
    return T.Zone(
        ambient=V.from_color(value.ambient) if value.has_ambient else None,
        fade=value.fade,
        points=[V.from_vec2(x) for x in value.points[:value.point_count]],
        light=V.from_color(value.light) if value.has_light else None,
        haze=V.from_color(value.haze) if value.has_haze else None,
        bottom=value.bottom,
        top=value.top
    )


def from_sky(value: sl_sky) -> T.Sky | None:
    if not value.first:
        return None
    return T.Sky(color=V.from_color(value.color), direction=value.direction, cone=value.cone)


def from_settings(value: sl_settings) -> T.Settings:
    return T.Settings(
        ambient=V.from_color(value.ambient),
        shadow_quality=from_shadow_quality(value.shadow_quality),
        wall_depth=value.wall_depth,
        texel_size=value.texel_size,
        texel_filter=from_texel_filter(value.texel_filter),
        dither=V.from_bool(value.dither),
        overbright=V.from_bool(value.overbright),
        tone_mapping=from_tone_mapping(value.tone_mapping),
        exposure=value.exposure,
        remembered=V.from_color(value.remembered),
        unexplored=V.from_color(value.unexplored),
        bounce=value.bounce,
        sky=from_sky(value.sky),
        glow_range=value.glow_range,
        glow_quality=from_glow_quality(value.glow_quality),
        floor=value.floor,
        blend=from_blend(value.blend),
        haze=V.from_color(value.haze),
        haze_height=value.haze_height
    )


def from_camera(value: sl_camera) -> T.PlainCamera:
    return T.PlainCamera(
        target=V.from_vec2(value.target),
        offset=V.from_vec2(value.offset),
        zoom=value.zoom,
        rotation=value.rotation,
        y_up=V.from_bool(value.y_up)
    )


def from_view(value: sl_view) -> T.Camera:
    return T.Camera(
        target=V.from_vec2(value.target),
        offset=V.from_vec2(value.offset),
        zoom=value.zoom,
        rotation=value.rotation,
        y_up=V.from_bool(value.y_up),
        squash=value.squash,
        height_scale=value.height_scale
    )


def from_light_sample(value: sl_light_sample) -> T.LightSample:
    return T.LightSample(light=V.from_color(value.light), direction=V.from_vec3(value.direction))


def from_stats(value: sl_stats) -> T.FrameStats:
    return T.FrameStats(
        lights_drawn=value.lights_drawn,
        polygons_built=value.polygons_built,
        polygons_reused=value.polygons_reused
    )


def from_sprite(value: sl_sprite) -> T.UprightSprite:
    return T.UprightSprite(
        feet=V.from_vec2(value.feet),
        size=V.from_size(value.size),
        pivot=V.from_vec2(value.pivot),
        flip=V.from_bool(value.flip),
        lift=value.lift,
        cells=V.from_cells(value.cells),
        receiver=value.receiver
    )


def from_surface(value: sl_surface) -> T.Surface:
    return T.Surface(
        corner=V.from_vec3(value.corner),
        across=V.from_vec3(value.across),
        down=V.from_vec3(value.down),
        shading=value.shading,
        triangle=V.from_bool(value.triangle),
        receiver=value.receiver,
        cells=V.from_cells(value.cells)
    )


def from_surface_place(value: sl_surface_place) -> T.SurfacePlace:
    return T.SurfacePlace(
        corner=V.from_vec3(value.corner),
        across=V.from_vec3(value.across),
        down=V.from_vec3(value.down),
        triangle=V.from_bool(value.triangle)
    )


def from_upright_vertex(value: sl_upright_vertex) -> T.UprightVertex:
    return T.UprightVertex(
        position=V.from_vec2(value.position),
        uv=V.from_vec2(value.uv),
        light=V.from_color(value.light),
        direction=V.from_vec3(value.direction)
    )


def from_upright_part(value: sl_upright_part) -> T.UprightPart:
    return T.UprightPart(
        first_vertex=value.first_vertex,
        vertex_count=value.vertex_count,
        first_index=value.first_index,
        index_count=value.index_count
    )


def from_triangles(value: sl_triangles) -> T.Triangles:
    return T.Triangles(
        vertices=value.vertices,
        indices=value.indices,
        vertex_count=value.vertex_count,
        index_count=value.index_count
    )


def from_draw_options(value: sl_draw_options) -> T.GlDrawOptions:
    return T.GlDrawOptions(
        pass_=from_pass(value.pass_),
        view_size=V.from_size(value.view_size),
        color_texture=value.color_texture,
        normal_texture=value.normal_texture,
        emissive_texture=value.emissive_texture,
        height_texture=value.height_texture,
        height_scale=value.height_scale,
        premultiplied=V.from_bool(value.premultiplied),
        air=V.from_bool(value.air)
    )


def from_scene_info(value: sl_scene_info) -> T.SceneInfo:
    return T.SceneInfo(
        bounds=from_rect(value.bounds),
        wall_count=value.wall_count,
        light_count=value.light_count,
        sun_count=value.sun_count,
        zone_count=value.zone_count,
        viewer_count=value.viewer_count,
        warnings=[V.from_text(x) for x in value.warnings[:value.warning_count]]
    )


def from_scene_wall(value: sl_scene_wall) -> T.SceneShape:
    return T.SceneShape(
        kind=from_wall_kind(value.kind),
        role=from_wall_role(value.role),
        shape=V.from_shape(value.shape),
        cells=V.from_cells(value.cells),
        cell_size=V.from_vec2(value.cell_size),
        points=[V.from_vec2(x) for x in value.points[:value.point_count]],
        holes=[V.from_ring(x) for x in value.holes[:value.hole_count]],
        tiles=ctypes.string_at(value.tiles, value.cells.x * value.cells.y),
        name=V.from_text(value.name)
    )


def from_image(value: sl_image) -> T.ImageFile:
    return T.ImageFile(
        path=V.from_text(value.path),
        bytes=ctypes.string_at(value.bytes, value.count_)
    )


call_world_create = declare("sl_world_create", False, ctypes.POINTER(V.sl_shape))
call_world_copy = declare("sl_world_copy", False, V.sl_shape, ctypes.POINTER(V.sl_shape))
call_world_optimize = declare("sl_world_optimize", False, V.sl_shape)
call_add_line = declare(
    "sl_add_line",
    False,
    V.sl_shape,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(sl_shape_options),
    ctypes.POINTER(V.sl_shape)
)
call_add_loop = declare(
    "sl_add_loop",
    False,
    V.sl_shape,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(sl_shape_options),
    ctypes.POINTER(V.sl_shape)
)
call_add_solid = declare(
    "sl_add_solid",
    False,
    V.sl_shape,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(V.sl_ring),
    ctypes.c_int32,
    ctypes.POINTER(sl_shape_options),
    ctypes.POINTER(V.sl_shape)
)
call_add_box = declare(
    "sl_add_box",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.POINTER(sl_shape_options),
    ctypes.POINTER(V.sl_shape)
)
call_add_circle = declare(
    "sl_add_circle",
    False,
    V.sl_shape,
    ctypes.c_float,
    ctypes.c_int32,
    ctypes.POINTER(sl_shape_options),
    ctypes.POINTER(V.sl_shape)
)
call_add_grid = declare(
    "sl_add_grid",
    False,
    V.sl_shape,
    V.sl_ivec2,
    V.sl_vec2,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_int32,
    ctypes.POINTER(sl_shape_options),
    ctypes.POINTER(V.sl_shape)
)
call_remove = declare("sl_remove", False, V.sl_shape, V.sl_shape)
call_set_transform = declare(
    "sl_set_transform",
    False,
    V.sl_shape,
    V.sl_shape,
    V.sl_vec2,
    ctypes.c_float
)
call_set_enabled = declare("sl_set_enabled", False, V.sl_shape, V.sl_shape, ctypes.c_int32)
call_set_layers = declare("sl_set_layers", False, V.sl_shape, V.sl_shape, ctypes.c_uint32)
call_set_user_data = declare("sl_set_user_data", False, V.sl_shape, V.sl_shape, ctypes.c_uint64)
call_set_heights = declare(
    "sl_set_heights",
    False,
    V.sl_shape,
    V.sl_shape,
    ctypes.c_float,
    ctypes.c_float
)
call_set_material = declare("sl_set_material", False, V.sl_shape, V.sl_shape, ctypes.c_int32)
call_set_color = declare("sl_set_color", False, V.sl_shape, V.sl_shape, V.sl_color)
call_set_emission = declare("sl_set_emission", False, V.sl_shape, V.sl_shape, V.sl_color)
call_set_options = declare(
    "sl_set_options",
    False,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_shape_options)
)
call_set_tile = declare("sl_set_tile", False, V.sl_shape, V.sl_shape, V.sl_ivec2, ctypes.c_int32)
call_has_shape = declare(
    "sl_has_shape",
    False,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(ctypes.c_int32)
)
call_get_options = declare(
    "sl_get_options",
    False,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_shape_options)
)
call_get_tile = declare(
    "sl_get_tile",
    False,
    V.sl_shape,
    V.sl_shape,
    V.sl_ivec2,
    ctypes.POINTER(ctypes.c_int32)
)
call_visibility = declare(
    "sl_visibility",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_visibility_query),
    V.sl_shape
)
call_line_of_sight = declare(
    "sl_line_of_sight",
    False,
    V.sl_shape,
    V.sl_vec2,
    V.sl_vec2,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(ctypes.c_int32)
)
call_line_of_sight_3d = declare(
    "sl_line_of_sight_3d",
    False,
    V.sl_shape,
    V.sl_vec3,
    V.sl_vec3,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(ctypes.c_int32)
)
call_transmission = declare(
    "sl_transmission",
    False,
    V.sl_shape,
    V.sl_vec3,
    V.sl_vec3,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(V.sl_color)
)
call_raycast = declare(
    "sl_raycast",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_ray_query),
    ctypes.POINTER(sl_ray_hit)
)
call_raycast_all = declare(
    "sl_raycast_all",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_ray_query),
    ctypes.POINTER(ctypes.POINTER(sl_ray_hit)),
    ctypes.POINTER(ctypes.c_int32)
)
call_circle_cast = declare(
    "sl_circle_cast",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_ray_query),
    ctypes.c_float,
    ctypes.POINTER(sl_ray_hit)
)
call_is_seen = declare(
    "sl_is_seen",
    False,
    V.sl_shape,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(ctypes.c_int32)
)
call_covers = declare(
    "sl_covers",
    False,
    V.sl_shape,
    V.sl_shape,
    V.sl_vec2,
    ctypes.POINTER(ctypes.c_int32)
)
call_solid_at = declare(
    "sl_solid_at",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(V.sl_shape)
)
call_push_out = declare(
    "sl_push_out",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.c_float,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(V.sl_vec2)
)
call_push_clear = declare(
    "sl_push_clear",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.c_float,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(V.sl_vec2)
)
call_walls_in = declare(
    "sl_walls_in",
    False,
    V.sl_shape,
    sl_rect,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(ctypes.POINTER(sl_wall)),
    ctypes.POINTER(ctypes.c_int32)
)
call_all_walls_in = declare(
    "sl_all_walls_in",
    False,
    V.sl_shape,
    sl_rect,
    ctypes.POINTER(ctypes.POINTER(sl_wall)),
    ctypes.POINTER(ctypes.c_int32)
)
call_solids_in = declare(
    "sl_solids_in",
    False,
    V.sl_shape,
    sl_rect,
    ctypes.POINTER(sl_filter),
    ctypes.POINTER(ctypes.POINTER(V.sl_shape)),
    ctypes.POINTER(ctypes.c_int32)
)
call_see_circles = declare(
    "sl_see_circles",
    True,
    V.sl_shape,
    ctypes.POINTER(sl_visibility_query),
    ctypes.c_int32,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_int32
)
call_lines_of_sight = declare(
    "sl_lines_of_sight",
    True,
    V.sl_shape,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_int32,
    ctypes.POINTER(sl_filter)
)
call_ray_distances = declare(
    "sl_ray_distances",
    True,
    V.sl_shape,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.c_float,
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_int32,
    ctypes.POINTER(sl_filter)
)
call_polygon_create = declare("sl_polygon_create", False, ctypes.POINTER(V.sl_shape))
call_polygon_outline = declare(
    "sl_polygon_outline",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_outline)
)
call_polygon_area = declare("sl_polygon_area", False, V.sl_shape, ctypes.POINTER(ctypes.c_double))
call_polygon_bounds = declare("sl_polygon_bounds", False, V.sl_shape, ctypes.POINTER(sl_rect))
call_polygon_contains = declare(
    "sl_polygon_contains",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.POINTER(ctypes.c_int32)
)
call_polygon_circle_exposure = declare(
    "sl_polygon_circle_exposure",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.c_float,
    ctypes.POINTER(ctypes.c_double)
)
call_polygon_box_exposure = declare(
    "sl_polygon_box_exposure",
    False,
    V.sl_shape,
    V.sl_vec2,
    V.sl_vec2,
    ctypes.c_float,
    ctypes.POINTER(ctypes.c_double)
)
call_polygon_seen_shapes = declare(
    "sl_polygon_seen_shapes",
    False,
    V.sl_shape,
    ctypes.POINTER(ctypes.POINTER(V.sl_shape)),
    ctypes.POINTER(ctypes.c_int32)
)
call_path_finder_create = declare(
    "sl_path_finder_create",
    False,
    ctypes.c_int32,
    ctypes.POINTER(V.sl_shape)
)
call_path_finder_find = declare(
    "sl_path_finder_find",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_path_query),
    V.sl_vec2,
    ctypes.POINTER(sl_path)
)
call_path_finder_distances = declare(
    "sl_path_finder_distances",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_path_query),
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32,
    ctypes.POINTER(ctypes.POINTER(sl_path_distance)),
    ctypes.POINTER(ctypes.c_int32)
)
call_path_finder_find_cover = declare(
    "sl_path_finder_find_cover",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_path_query),
    ctypes.POINTER(sl_visibility_query),
    ctypes.POINTER(sl_path)
)
call_view_fit = declare("sl_view_fit", False, sl_rect, V.sl_vec2, ctypes.POINTER(sl_view))
call_view_to_screen = declare(
    "sl_view_to_screen",
    False,
    ctypes.POINTER(sl_view),
    V.sl_vec2,
    ctypes.c_float,
    ctypes.POINTER(V.sl_vec2)
)
call_view_to_world = declare(
    "sl_view_to_world",
    False,
    ctypes.POINTER(sl_view),
    V.sl_vec2,
    ctypes.c_float,
    ctypes.POINTER(V.sl_vec2)
)
call_texture_create = declare(
    "sl_texture_create",
    False,
    V.sl_ivec2,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_int32,
    ctypes.POINTER(V.sl_shape)
)
call_field_create = declare("sl_field_create", False, ctypes.c_void_p, ctypes.POINTER(V.sl_shape))
call_field_update = declare(
    "sl_field_update",
    False,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_frame)
)
call_field_light_at = declare(
    "sl_field_light_at",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.c_uint32,
    ctypes.POINTER(V.sl_color)
)
call_field_air_at = declare(
    "sl_field_air_at",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.POINTER(V.sl_color)
)
call_field_sample = declare(
    "sl_field_sample",
    True,
    V.sl_shape,
    ctypes.POINTER(V.sl_vec3),
    ctypes.c_int32,
    ctypes.POINTER(sl_light_sample),
    ctypes.c_int32,
    ctypes.c_uint32
)
call_field_sight_at = declare(
    "sl_field_sight_at",
    False,
    V.sl_shape,
    V.sl_vec2,
    V.sl_shape,
    ctypes.POINTER(ctypes.c_float)
)
call_explored_create = declare(
    "sl_explored_create",
    False,
    sl_rect,
    ctypes.c_float,
    ctypes.POINTER(V.sl_shape)
)
call_explored_create_endless = declare(
    "sl_explored_create_endless",
    False,
    ctypes.c_float,
    ctypes.POINTER(V.sl_shape)
)
call_explored_reveal = declare(
    "sl_explored_reveal",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_visibility_query)
)
call_explored_reveal_lit = declare(
    "sl_explored_reveal_lit",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_visibility_query)
)
call_explored_reveal_polygon = declare(
    "sl_explored_reveal_polygon",
    False,
    V.sl_shape,
    ctypes.POINTER(V.sl_vec2),
    ctypes.c_int32
)
call_explored_merge = declare("sl_explored_merge", True, V.sl_shape, V.sl_shape)
call_explored_clear = declare("sl_explored_clear", False, V.sl_shape)
call_explored_at = declare(
    "sl_explored_at",
    False,
    V.sl_shape,
    V.sl_vec2,
    ctypes.POINTER(ctypes.c_float)
)
call_explored_read = declare(
    "sl_explored_read",
    True,
    V.sl_shape,
    sl_rect,
    V.sl_ivec2,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_int32
)
call_explored_save = declare(
    "sl_explored_save",
    False,
    V.sl_shape,
    ctypes.POINTER(ctypes.POINTER(ctypes.c_uint8)),
    ctypes.POINTER(ctypes.c_int32)
)
call_explored_restore = declare(
    "sl_explored_restore",
    False,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_int32,
    ctypes.POINTER(V.sl_shape)
)
call_light_map_create = declare(
    "sl_light_map_create",
    False,
    ctypes.c_void_p,
    ctypes.POINTER(V.sl_shape)
)
call_light_map_draw_field = declare(
    "sl_light_map_draw_field",
    True,
    V.sl_shape,
    V.sl_shape,
    V.sl_ivec2,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_int32,
    ctypes.c_int32
)
call_light_map_draw_field_unclamped = declare(
    "sl_light_map_draw_field_unclamped",
    True,
    V.sl_shape,
    V.sl_shape,
    V.sl_ivec2,
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_int32,
    ctypes.c_int32
)
call_light_map_stats = declare(
    "sl_light_map_stats",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_stats)
)
call_surfaces_of = declare(
    "sl_surfaces_of",
    False,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_view),
    ctypes.POINTER(ctypes.POINTER(sl_surface_place)),
    ctypes.POINTER(ctypes.c_int32)
)
call_upright_create = declare("sl_upright_create", False, ctypes.POINTER(V.sl_shape))
call_upright_build_all = declare(
    "sl_upright_build_all",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_sprite),
    ctypes.c_int32,
    ctypes.POINTER(sl_upright_part),
    ctypes.c_int32,
    ctypes.POINTER(sl_triangles)
)
call_upright_build_surfaces = declare(
    "sl_upright_build_surfaces",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_surface),
    ctypes.c_int32,
    ctypes.POINTER(sl_upright_part),
    ctypes.c_int32,
    ctypes.POINTER(sl_triangles)
)
call_gl_create = declare(
    "sl_gl_create",
    False,
    ctypes.c_void_p,
    ctypes.c_void_p,
    ctypes.POINTER(V.sl_shape)
)
call_gl_draw_field = declare(
    "sl_gl_draw_field",
    True,
    V.sl_shape,
    V.sl_shape,
    ctypes.POINTER(sl_draw_options)
)
call_gl_stats = declare("sl_gl_stats", False, V.sl_shape, ctypes.POINTER(sl_stats))
call_scene_load = declare(
    "sl_scene_load",
    False,
    ctypes.c_char_p,
    ctypes.POINTER(sl_load_options),
    ctypes.POINTER(V.sl_shape)
)
call_scene_create_world = declare(
    "sl_scene_create_world",
    False,
    V.sl_shape,
    ctypes.POINTER(V.sl_shape)
)
call_scene_get_info = declare(
    "sl_scene_get_info",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_scene_info)
)
call_scene_get_picture = declare(
    "sl_scene_get_picture",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_image),
    ctypes.POINTER(sl_rect),
    ctypes.POINTER(ctypes.c_float)
)
call_scene_get_view = declare("sl_scene_get_view", False, V.sl_shape, ctypes.POINTER(sl_view))
call_scene_get_settings = declare(
    "sl_scene_get_settings",
    False,
    V.sl_shape,
    ctypes.POINTER(sl_settings)
)
call_scene_get_wall = declare(
    "sl_scene_get_wall",
    False,
    V.sl_shape,
    ctypes.c_int32,
    ctypes.POINTER(sl_scene_wall),
    ctypes.POINTER(sl_shape_options)
)
call_scene_get_light = declare(
    "sl_scene_get_light",
    False,
    V.sl_shape,
    ctypes.c_int32,
    ctypes.POINTER(sl_light),
    ctypes.POINTER(ctypes.c_char_p),
    ctypes.POINTER(sl_image)
)
call_scene_get_sun = declare(
    "sl_scene_get_sun",
    False,
    V.sl_shape,
    ctypes.c_int32,
    ctypes.POINTER(sl_sun),
    ctypes.POINTER(ctypes.c_char_p)
)
call_scene_get_zone = declare(
    "sl_scene_get_zone",
    False,
    V.sl_shape,
    ctypes.c_int32,
    ctypes.POINTER(sl_zone),
    ctypes.POINTER(ctypes.c_char_p)
)
call_scene_get_viewer = declare(
    "sl_scene_get_viewer",
    False,
    V.sl_shape,
    ctypes.c_int32,
    ctypes.POINTER(sl_visibility_query),
    ctypes.POINTER(ctypes.c_char_p)
)
