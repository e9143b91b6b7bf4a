# Generated from src/api by `./dev api`. Edit the description there, and not this file.
from __future__ import annotations

import ctypes
from collections.abc import Iterable, Sequence

from .. import _values as V
from .._library import Resource, Using, check
from . import native as N
from . import types as T


class World(Resource):
    """Any soup of walls. Edit it at any time, and the next query is right."""

    _kind = "world"

    def _copy(self) -> V.sl_shape:
        """Its shapes have the same handles in the copy."""
        c_copy = V.sl_shape()
        check(N.call_world_copy(V.to_handle(self, "world", False), c_copy))
        return c_copy

    def optimize(self) -> None:
        """Makes queries faster, with the same answers. Call it once a level is loaded."""
        with Using([self], []):
            check(N.call_world_optimize(V.to_handle(self, "world", False)))

    def add_line(
        self,
        points: V.Points,
        *,
        position: V.Point = (0, 0),
        rotation: float = 0,
        layers: int = 1,
        enabled: bool = True,
        one_way: bool = False,
        bottom: float = 0,
        top: float = V.UNLIMITED,
        material: T.Material = 'opaque',
        color: V.Color = (1, 1, 1),
        emission: V.Color = (0, 0, 0),
        user_data: int = 0,
        thickness: float = 100
    ) -> V.Shape:
        """Adds an open polyline."""
        c_points = V.to_vec2_list(points)
        c_options = N.to_shape_options(T.ShapeOptions(
            position=position,
            rotation=rotation,
            layers=layers,
            enabled=enabled,
            one_way=one_way,
            bottom=bottom,
            top=top,
            material=material,
            color=color,
            emission=emission,
            user_data=user_data,
            thickness=thickness
        ))
        c_shape = V.sl_shape()
        with Using([self], []):
            check(N.call_add_line(
                V.to_handle(self, "world", False),
                c_points,
                V.count_of(c_points),
                c_options,
                c_shape
            ))
        return V.from_shape(c_shape)

    def add_loop(
        self,
        points: V.Points,
        *,
        position: V.Point = (0, 0),
        rotation: float = 0,
        layers: int = 1,
        enabled: bool = True,
        one_way: bool = False,
        bottom: float = 0,
        top: float = V.UNLIMITED,
        material: T.Material = 'opaque',
        color: V.Color = (1, 1, 1),
        emission: V.Color = (0, 0, 0),
        user_data: int = 0,
        thickness: float = 100
    ) -> V.Shape:
        """Adds a closed polyline, with nothing inside."""
        c_points = V.to_vec2_list(points)
        c_options = N.to_shape_options(T.ShapeOptions(
            position=position,
            rotation=rotation,
            layers=layers,
            enabled=enabled,
            one_way=one_way,
            bottom=bottom,
            top=top,
            material=material,
            color=color,
            emission=emission,
            user_data=user_data,
            thickness=thickness
        ))
        c_shape = V.sl_shape()
        with Using([self], []):
            check(N.call_add_loop(
                V.to_handle(self, "world", False),
                c_points,
                V.count_of(c_points),
                c_options,
                c_shape
            ))
        return V.from_shape(c_shape)

    def add_solid(
        self,
        points: V.Points,
        holes: Sequence[V.Points] = (),
        *,
        position: V.Point = (0, 0),
        rotation: float = 0,
        layers: int = 1,
        enabled: bool = True,
        one_way: bool = False,
        bottom: float = 0,
        top: float = V.UNLIMITED,
        material: T.Material = 'opaque',
        color: V.Color = (1, 1, 1),
        emission: V.Color = (0, 0, 0),
        user_data: int = 0,
        thickness: float = 100
    ) -> V.Shape:
        """Adds a filled polygon, in either winding."""
        c_points = V.to_vec2_list(points)
        c_holes = V.to_list(V.sl_ring, V.to_ring, holes)
        c_options = N.to_shape_options(T.ShapeOptions(
            position=position,
            rotation=rotation,
            layers=layers,
            enabled=enabled,
            one_way=one_way,
            bottom=bottom,
            top=top,
            material=material,
            color=color,
            emission=emission,
            user_data=user_data,
            thickness=thickness
        ))
        c_shape = V.sl_shape()
        with Using([self], []):
            check(N.call_add_solid(
                V.to_handle(self, "world", False),
                c_points,
                V.count_of(c_points),
                c_holes,
                V.count_of(c_holes),
                c_options,
                c_shape
            ))
        return V.from_shape(c_shape)

    def add_box(
        self,
        half_size: V.Point,
        *,
        position: V.Point = (0, 0),
        rotation: float = 0,
        layers: int = 1,
        enabled: bool = True,
        one_way: bool = False,
        bottom: float = 0,
        top: float = V.UNLIMITED,
        material: T.Material = 'opaque',
        color: V.Color = (1, 1, 1),
        emission: V.Color = (0, 0, 0),
        user_data: int = 0,
        thickness: float = 100
    ) -> V.Shape:
        """Adds a solid that reaches `half_size` to each side of its position."""
        c_options = N.to_shape_options(T.ShapeOptions(
            position=position,
            rotation=rotation,
            layers=layers,
            enabled=enabled,
            one_way=one_way,
            bottom=bottom,
            top=top,
            material=material,
            color=color,
            emission=emission,
            user_data=user_data,
            thickness=thickness
        ))
        c_shape = V.sl_shape()
        with Using([self], []):
            check(N.call_add_box(V.to_handle(self, "world", False), V.to_vec2(half_size), c_options, c_shape))
        return V.from_shape(c_shape)

    def add_circle(
        self,
        radius: float,
        sides: int = 32,
        *,
        position: V.Point = (0, 0),
        rotation: float = 0,
        layers: int = 1,
        enabled: bool = True,
        one_way: bool = False,
        bottom: float = 0,
        top: float = V.UNLIMITED,
        material: T.Material = 'opaque',
        color: V.Color = (1, 1, 1),
        emission: V.Color = (0, 0, 0),
        user_data: int = 0,
        thickness: float = 100
    ) -> V.Shape:
        """Adds a solid regular polygon."""
        c_options = N.to_shape_options(T.ShapeOptions(
            position=position,
            rotation=rotation,
            layers=layers,
            enabled=enabled,
            one_way=one_way,
            bottom=bottom,
            top=top,
            material=material,
            color=color,
            emission=emission,
            user_data=user_data,
            thickness=thickness
        ))
        c_shape = V.sl_shape()
        with Using([self], []):
            check(N.call_add_circle(
                V.to_handle(self, "world", False),
                ctypes.c_float(radius),
                V.to_int(sides),
                c_options,
                c_shape
            ))
        return V.from_shape(c_shape)

    def add_grid(
        self,
        cells: Sequence[int],
        cell_size: V.Point,
        tiles: V.Buffer | Sequence[int] = (),
        *,
        position: V.Point = (0, 0),
        rotation: float = 0,
        layers: int = 1,
        enabled: bool = True,
        one_way: bool = False,
        bottom: float = 0,
        top: float = V.UNLIMITED,
        material: T.Material = 'opaque',
        color: V.Color = (1, 1, 1),
        emission: V.Color = (0, 0, 0),
        user_data: int = 0,
        thickness: float = 100
    ) -> V.Shape:
        """Adds solid tiles. They go row by row, and are non-zero for solid. With none, all are empty."""
        c_tiles = V.to_byte_list(tiles)
        c_options = N.to_shape_options(T.ShapeOptions(
            position=position,
            rotation=rotation,
            layers=layers,
            enabled=enabled,
            one_way=one_way,
            bottom=bottom,
            top=top,
            material=material,
            color=color,
            emission=emission,
            user_data=user_data,
            thickness=thickness
        ))
        c_shape = V.sl_shape()
        V.check_rows(tiles, cells)
        with Using([self], []):
            check(N.call_add_grid(
                V.to_handle(self, "world", False),
                V.to_cells(cells),
                V.to_vec2(cell_size),
                c_tiles,
                V.count_of(c_tiles),
                c_options,
                c_shape
            ))
        return V.from_shape(c_shape)

    def remove(self, shape: V.Shape) -> None:
        """Any later use of the shape is an error."""
        with Using([self], []):
            check(N.call_remove(V.to_handle(self, "world", False), V.to_shape(shape)))

    def set_transform(self, shape: V.Shape, position: V.Point, rotation: float = 0) -> None:
        """Turns the shape about its origin, and then moves it there."""
        with Using([self], []):
            check(N.call_set_transform(
                V.to_handle(self, "world", False),
                V.to_shape(shape),
                V.to_vec2(position),
                ctypes.c_float(rotation)
            ))

    def set_enabled(self, shape: V.Shape, enabled: bool) -> None:
        """A disabled shape blocks nothing."""
        with Using([self], []):
            check(N.call_set_enabled(
                V.to_handle(self, "world", False),
                V.to_shape(shape),
                V.to_bool(enabled)
            ))

    def set_layers(self, shape: V.Shape, layers: int) -> None:
        """Puts the shape on these layers."""
        with Using([self], []):
            check(N.call_set_layers(V.to_handle(self, "world", False), V.to_shape(shape), V.to_uint(layers)))

    def set_user_data(self, shape: V.Shape, user_data: int) -> None:
        """Keeps a number of the game's with the shape."""
        with Using([self], []):
            check(N.call_set_user_data(
                V.to_handle(self, "world", False),
                V.to_shape(shape),
                V.to_uint64(user_data)
            ))

    def set_heights(self, shape: V.Shape, bottom: float, top: float) -> None:
        """Sets where the shape starts and ends."""
        with Using([self], []):
            check(N.call_set_heights(
                V.to_handle(self, "world", False),
                V.to_shape(shape),
                ctypes.c_float(bottom),
                ctypes.c_float(top)
            ))

    def set_material(self, shape: V.Shape, material: T.Material) -> None:
        """Sets what the shape does to light and sight."""
        with Using([self], []):
            check(N.call_set_material(
                V.to_handle(self, "world", False),
                V.to_shape(shape),
                N.to_material(material)
            ))

    def set_color(self, shape: V.Shape, color: V.Color) -> None:
        """Sets what glass or mist lets through, or a wall bounces."""
        with Using([self], []):
            check(N.call_set_color(V.to_handle(self, "world", False), V.to_shape(shape), V.to_color(color)))

    def set_emission(self, shape: V.Shape, emission: V.Color) -> None:
        """Sets the glow that the shape gives off."""
        with Using([self], []):
            check(N.call_set_emission(
                V.to_handle(self, "world", False),
                V.to_shape(shape),
                V.to_color(emission)
            ))

    def set_options(self, shape: V.Shape, options: T.ShapeOptions) -> None:
        """Sets all of the shape's options at once. `one_way` must stay as it is."""
        with Using([self], []):
            check(N.call_set_options(
                V.to_handle(self, "world", False),
                V.to_shape(shape),
                N.to_shape_options(options)
            ))

    def set_tile(self, grid: V.Shape, cell: Sequence[int], solid: bool) -> None:
        """Fills or digs a cell."""
        with Using([self], []):
            check(N.call_set_tile(
                V.to_handle(self, "world", False),
                V.to_shape(grid),
                V.to_ivec2(cell),
                V.to_bool(solid)
            ))

    def has_shape(self, shape: V.Shape) -> bool:
        """False once the shape is removed."""
        c_has = ctypes.c_int32()
        check(N.call_has_shape(V.to_handle(self, "world", False), V.to_shape(shape), c_has))
        return V.from_bool(c_has.value)

    def get_options(self, shape: V.Shape) -> T.ShapeOptions:
        """The shape's options, as they are now."""
        c_options = N.sl_shape_options(ctypes.sizeof(N.sl_shape_options))
        check(N.call_get_options(V.to_handle(self, "world", False), V.to_shape(shape), c_options))
        return N.from_shape_options(c_options)

    def get_tile(self, grid: V.Shape, cell: Sequence[int]) -> bool:
        """Whether a cell is solid."""
        c_solid = ctypes.c_int32()
        check(N.call_get_tile(
            V.to_handle(self, "world", False),
            V.to_shape(grid),
            V.to_ivec2(cell),
            c_solid
        ))
        return V.from_bool(c_solid.value)

    def _visibility(self, query: T.VisibilityQuery, polygon: Polygon) -> None:
        """Replaces `polygon` with what the eye sees. If the query breaks a limit, the polygon may be
        emptied."""
        with Using([polygon], [self]):
            check(N.call_visibility(
                V.to_handle(self, "world", False),
                N.to_visibility_query(query),
                V.to_handle(polygon, "polygon", False)
            ))

    def line_of_sight(
        self,
        eye: V.Point,
        target: V.Point,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> bool:
        """Whether the eye sees the target."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_clear = ctypes.c_int32()
        check(N.call_line_of_sight(
            V.to_handle(self, "world", False),
            V.to_vec2(eye),
            V.to_vec2(target),
            c_filter,
            c_clear
        ))
        return V.from_bool(c_clear.value)

    def line_of_sight_3d(
        self,
        eye: V.Point,
        target: V.Point,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> bool:
        """The same in space, with heights as z."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_clear = ctypes.c_int32()
        check(N.call_line_of_sight_3d(
            V.to_handle(self, "world", False),
            V.to_vec3(eye),
            V.to_vec3(target),
            c_filter,
            c_clear
        ))
        return V.from_bool(c_clear.value)

    def transmission(
        self,
        eye: V.Point,
        target: V.Point,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> V.Rgb:
        """How much of each channel of light gets from one point in space to another: none with no line of
        sight, and else what glass and mist leave."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_part = V.sl_color()
        check(N.call_transmission(
            V.to_handle(self, "world", False),
            V.to_vec3(eye),
            V.to_vec3(target),
            c_filter,
            c_part
        ))
        return V.from_color(c_part)

    def raycast(
        self,
        eye: V.Point,
        direction: V.Point,
        *,
        range: float = V.UNLIMITED,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> T.RayHit:
        """The first wall on a ray."""
        c_query = N.to_ray_query(T.RayQuery(eye=eye, direction=direction, range=range, mask=mask, height=height, ignore=ignore))
        c_hit = N.sl_ray_hit()
        check(N.call_raycast(V.to_handle(self, "world", False), c_query, c_hit))
        return N.from_ray_hit(c_hit)

    def raycast_all(
        self,
        eye: V.Point,
        direction: V.Point,
        *,
        range: float = V.UNLIMITED,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> list[T.RayHit]:
        """Every wall on a ray, nearest first."""
        c_query = N.to_ray_query(T.RayQuery(eye=eye, direction=direction, range=range, mask=mask, height=height, ignore=ignore))
        c_hits = ctypes.POINTER(N.sl_ray_hit)()
        c_count = ctypes.c_int32()
        check(N.call_raycast_all(V.to_handle(self, "world", False), c_query, c_hits, c_count))
        return [N.from_ray_hit(x) for x in c_hits[:c_count.value]]

    def circle_cast(
        self,
        eye: V.Point,
        direction: V.Point,
        radius: float,
        *,
        range: float = V.UNLIMITED,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> T.RayHit:
        """Moves a circle along a ray, up to a wall."""
        c_query = N.to_ray_query(T.RayQuery(eye=eye, direction=direction, range=range, mask=mask, height=height, ignore=ignore))
        c_hit = N.sl_ray_hit()
        check(N.call_circle_cast(
            V.to_handle(self, "world", False),
            c_query,
            ctypes.c_float(radius),
            c_hit
        ))
        return N.from_ray_hit(c_hit)

    def is_seen(self, shape: V.Shape, sight: Polygon) -> bool:
        """Whether any part of the shape's footprint is in the polygon."""
        c_seen = ctypes.c_int32()
        check(N.call_is_seen(
            V.to_handle(self, "world", False),
            V.to_shape(shape),
            V.to_handle(sight, "polygon", False),
            c_seen
        ))
        return V.from_bool(c_seen.value)

    def covers(self, shape: V.Shape, point: V.Point) -> bool:
        """Whether the shape is solid at the point."""
        c_covers = ctypes.c_int32()
        check(N.call_covers(
            V.to_handle(self, "world", False),
            V.to_shape(shape),
            V.to_vec2(point),
            c_covers
        ))
        return V.from_bool(c_covers.value)

    def solid_at(
        self,
        point: V.Point,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> V.Shape | None:
        """The earliest added solid that holds the point, or none."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_solid = V.sl_shape()
        check(N.call_solid_at(V.to_handle(self, "world", False), V.to_vec2(point), c_filter, c_solid))
        return V.from_optional_shape(c_solid)

    def push_out(
        self,
        point: V.Point,
        margin: float,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> V.Vec2:
        """The nearest point that is `margin` outside every solid."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_moved = V.sl_vec2()
        check(N.call_push_out(
            V.to_handle(self, "world", False),
            V.to_vec2(point),
            ctypes.c_float(margin),
            c_filter,
            c_moved
        ))
        return V.from_vec2(c_moved)

    def push_clear(
        self,
        point: V.Point,
        margin: float,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> V.Vec2:
        """The nearest point that is `margin` from every solid, line and loop."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_moved = V.sl_vec2()
        check(N.call_push_clear(
            V.to_handle(self, "world", False),
            V.to_vec2(point),
            ctypes.c_float(margin),
            c_filter,
            c_moved
        ))
        return V.from_vec2(c_moved)

    def walls_in(
        self,
        area: V.Area,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> list[T.Wall]:
        """The walls whose boxes touch the area."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_walls = ctypes.POINTER(N.sl_wall)()
        c_count = ctypes.c_int32()
        check(N.call_walls_in(
            V.to_handle(self, "world", False),
            N.to_rect(area),
            c_filter,
            c_walls,
            c_count
        ))
        return [N.from_wall(x) for x in c_walls[:c_count.value]]

    def all_walls_in(self, area: V.Area) -> list[T.Wall]:
        """The walls of every shape whose boxes touch the area, even of an open door: for finding what was
        clicked."""
        c_walls = ctypes.POINTER(N.sl_wall)()
        c_count = ctypes.c_int32()
        check(N.call_all_walls_in(V.to_handle(self, "world", False), N.to_rect(area), c_walls, c_count))
        return [N.from_wall(x) for x in c_walls[:c_count.value]]

    def solids_in(
        self,
        area: V.Area,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> list[V.Shape]:
        """The solids and grids whose boxes touch the area."""
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        c_solids = ctypes.POINTER(V.sl_shape)()
        c_count = ctypes.c_int32()
        check(N.call_solids_in(
            V.to_handle(self, "world", False),
            N.to_rect(area),
            c_filter,
            c_solids,
            c_count
        ))
        return [V.from_shape(x) for x in c_solids[:c_count.value]]

    def see_circles(
        self,
        eyes: Sequence[T.VisibilityQuery],
        centers: V.Points,
        radii: Iterable[float],
        seen: V.Buffer
    ) -> None:
        """For each eye in turn and each circle, 1 if any of it is seen and else 0. There is one radius, or
        one for each centre."""
        c_eyes = V.to_list(N.sl_visibility_query, N.to_visibility_query, eyes)
        c_centers = V.to_vec2_list(centers)
        c_radii = V.to_float_list(radii)
        c_seen = V.to_room(seen, ctypes.c_uint8, "B")
        with Using([], [self]):
            check(N.call_see_circles(
                V.to_handle(self, "world", False),
                c_eyes,
                V.count_of(c_eyes),
                c_centers,
                V.count_of(c_centers),
                c_radii,
                V.count_of(c_radii),
                c_seen,
                V.count_of(c_seen)
            ))

    def lines_of_sight(
        self,
        eyes: V.Points,
        targets: V.Points,
        clear: V.Buffer,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> None:
        """For each target, 1 if it is seen and else 0. There is one eye, or one for each target."""
        c_eyes = V.to_vec2_list(eyes)
        c_targets = V.to_vec2_list(targets)
        c_clear = V.to_room(clear, ctypes.c_uint8, "B")
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        with Using([], [self]):
            check(N.call_lines_of_sight(
                V.to_handle(self, "world", False),
                c_eyes,
                V.count_of(c_eyes),
                c_targets,
                V.count_of(c_targets),
                c_clear,
                V.count_of(c_clear),
                c_filter
            ))

    def ray_distances(
        self,
        eyes: V.Points,
        directions: V.Points,
        range: float,
        distances: V.Buffer,
        *,
        mask: int = 4294967295,
        height: float = 0,
        ignore: Sequence[V.Shape] = ()
    ) -> None:
        """How far a ray goes in each direction. There is one eye, or one for each direction."""
        c_eyes = V.to_vec2_list(eyes)
        c_directions = V.to_vec2_list(directions)
        c_distances = V.to_room(distances, ctypes.c_float, "f")
        c_filter = N.to_filter(T.Filter(mask=mask, height=height, ignore=ignore))
        with Using([], [self]):
            check(N.call_ray_distances(
                V.to_handle(self, "world", False),
                c_eyes,
                V.count_of(c_eyes),
                c_directions,
                V.count_of(c_directions),
                ctypes.c_float(range),
                c_distances,
                V.count_of(c_distances),
                c_filter
            ))

    def _surfaces_of(self, shape: V.Shape, camera: T.Camera) -> list[T.SurfacePlace]:
        """The sides of a shape that the camera sees, from the back to the front, and then a solid's lid."""
        c_places = ctypes.POINTER(N.sl_surface_place)()
        c_count = ctypes.c_int32()
        check(N.call_surfaces_of(
            V.to_handle(self, "world", False),
            V.to_shape(shape),
            N.to_view(camera),
            c_places,
            c_count
        ))
        return [N.from_surface_place(x) for x in c_places[:c_count.value]]


class Polygon(Resource):
    """What an eye sees. Reuse one: it holds scratch memory."""

    _kind = "polygon"

    def _outline(self) -> T.Outline:
        c_outline = N.sl_outline()
        check(N.call_polygon_outline(V.to_handle(self, "polygon", False), c_outline))
        return N.from_outline(c_outline)

    def _area(self) -> float:
        """Of the outline, whose arcs are chords."""
        c_area = ctypes.c_double()
        check(N.call_polygon_area(V.to_handle(self, "polygon", False), c_area))
        return c_area.value

    def _bounds(self) -> T.Rect:
        c_bounds = N.sl_rect()
        check(N.call_polygon_bounds(V.to_handle(self, "polygon", False), c_bounds))
        return N.from_rect(c_bounds)

    def contains(self, point: V.Point) -> bool:
        """Exact. The boundary counts."""
        c_contains = ctypes.c_int32()
        check(N.call_polygon_contains(V.to_handle(self, "polygon", False), V.to_vec2(point), c_contains))
        return V.from_bool(c_contains.value)

    def circle_exposure(self, center: V.Point, radius: float) -> float:
        """The share of a circle's area, from 0 to 1, that is seen."""
        c_share = ctypes.c_double()
        check(N.call_polygon_circle_exposure(
            V.to_handle(self, "polygon", False),
            V.to_vec2(center),
            ctypes.c_float(radius),
            c_share
        ))
        return c_share.value

    def box_exposure(self, center: V.Point, half_size: V.Point, rotation: float = 0) -> float:
        """The share of a box's area, from 0 to 1, that is seen."""
        c_share = ctypes.c_double()
        check(N.call_polygon_box_exposure(
            V.to_handle(self, "polygon", False),
            V.to_vec2(center),
            V.to_vec2(half_size),
            ctypes.c_float(rotation),
            c_share
        ))
        return c_share.value

    def seen_shapes(self) -> list[V.Shape]:
        """The shapes that have a seen wall, each once."""
        c_shapes = ctypes.POINTER(V.sl_shape)()
        c_count = ctypes.c_int32()
        check(N.call_polygon_seen_shapes(V.to_handle(self, "polygon", False), c_shapes, c_count))
        return [V.from_shape(x) for x in c_shapes[:c_count.value]]


class LightTexture(Resource):
    """A picture for a light to shine through."""

    _kind = "texture"


class ExploredMap(Resource):
    """The memory behind fog of war."""

    _kind = "explored"

    def reveal(self, world: World, viewer: T.VisibilityQuery) -> None:
        """Remembers what the viewer sees, however dark."""
        with Using([self], [world]):
            check(N.call_explored_reveal(
                V.to_handle(self, "explored", False),
                V.to_handle(world, "world", False),
                N.to_visibility_query(viewer)
            ))

    def reveal_lit(self, field: LightField, viewer: T.VisibilityQuery) -> None:
        """Remembers what the viewer sees, only as well as it is lit."""
        with Using([self, field], []):
            check(N.call_explored_reveal_lit(
                V.to_handle(self, "explored", False),
                V.to_handle(field, "field", False),
                N.to_visibility_query(viewer)
            ))

    def reveal_polygon(self, points: V.Points) -> None:
        """Remembers all within an outline, whatever walls are there."""
        c_points = V.to_vec2_list(points)
        with Using([self], []):
            check(N.call_explored_reveal_polygon(
                V.to_handle(self, "explored", False),
                c_points,
                V.count_of(c_points)
            ))

    def merge(self, other: ExploredMap) -> None:
        """Remembers all that another map does. They must have one cell size, and areas that start at one
        corner."""
        with Using([self], [other]):
            check(N.call_explored_merge(
                V.to_handle(self, "explored", False),
                V.to_handle(other, "explored", False)
            ))

    def clear(self) -> None:
        """Forgets everything."""
        with Using([self], []):
            check(N.call_explored_clear(V.to_handle(self, "explored", False)))

    def explored_at(self, point: V.Point) -> float:
        """From 0 for never seen to 1."""
        c_share = ctypes.c_float()
        with Using([], [self]):
            check(N.call_explored_at(V.to_handle(self, "explored", False), V.to_vec2(point), c_share))
        return c_share.value

    def read_into(self, area: V.Area, size: Sequence[int], pixels: V.Buffer) -> None:
        """For a minimap: lays pixels over the area, and sets a byte for each. Rows go from the least y."""
        c_pixels = V.to_room(pixels, ctypes.c_uint8, "B")
        V.check_rows(pixels, size)
        with Using([], [self]):
            check(N.call_explored_read(
                V.to_handle(self, "explored", False),
                N.to_rect(area),
                V.to_cells(size),
                c_pixels,
                V.count_of(c_pixels)
            ))

    def save(self) -> bytes:
        """Bytes for a saved game, the same in every language."""
        c_bytes = ctypes.POINTER(ctypes.c_uint8)()
        c_count = ctypes.c_int32()
        with Using([], [self]):
            check(N.call_explored_save(V.to_handle(self, "explored", False), c_bytes, c_count))
        return ctypes.string_at(c_bytes, c_count.value)


class LightMap(Resource):
    """Draws light as a picture, to multiply the scene by."""

    _kind = "light_map"

    def draw_into(
        self,
        field: LightField,
        size: Sequence[int],
        pixels: V.Buffer,
        kind: T.MapKind = 'light'
    ) -> None:
        """Fills RGBA pixels, in rows from the top with no padding. They must be aligned to four bytes."""
        c_pixels = V.to_room(pixels, ctypes.c_uint8, "B")
        V.check_rows(pixels, size)
        with Using([self, field], []):
            check(N.call_light_map_draw_field(
                V.to_handle(self, "light_map", False),
                V.to_handle(field, "field", False),
                V.to_cells(size),
                c_pixels,
                V.count_of(c_pixels),
                N.to_map_kind(kind)
            ))

    def draw_unclamped_into(
        self,
        field: LightField,
        size: Sequence[int],
        pixels: V.Buffer,
        kind: T.MapKind = 'light'
    ) -> None:
        """Fills four floats for each pixel, which may be above 1."""
        c_pixels = V.to_room(pixels, ctypes.c_float, "f")
        V.check_rows(pixels, size)
        with Using([self, field], []):
            check(N.call_light_map_draw_field_unclamped(
                V.to_handle(self, "light_map", False),
                V.to_handle(field, "field", False),
                V.to_cells(size),
                c_pixels,
                V.count_of(c_pixels),
                N.to_map_kind(kind)
            ))

    def _stats(self) -> T.FrameStats:
        c_stats = N.sl_stats(ctypes.sizeof(N.sl_stats))
        with Using([self], []):
            check(N.call_light_map_stats(V.to_handle(self, "light_map", False), c_stats))
        return N.from_stats(c_stats)


class UprightMesh(Resource):
    """Lights sprites that stand on the floor."""

    _kind = "upright"

    def _build_all(
        self,
        field: LightField,
        sprites: Sequence[T.UprightSprite],
        parts: V.Buffer
    ) -> T.Triangles:
        """Lights all of a frame's sprites into one buffer. There must be a part for each."""
        c_sprites = N.to_sprite_list(sprites)
        c_parts = V.to_room(parts, N.sl_upright_part, "i")
        c_triangles = N.sl_triangles()
        with Using([self, field], []):
            check(N.call_upright_build_all(
                V.to_handle(self, "upright", False),
                V.to_handle(field, "field", False),
                c_sprites,
                V.count_of(c_sprites),
                c_parts,
                V.count_of(c_parts),
                c_triangles
            ))
        return N.from_triangles(c_triangles)

    def _build_surfaces(
        self,
        field: LightField,
        surfaces: Sequence[T.Surface],
        parts: V.Buffer
    ) -> T.Triangles:
        """The same for surfaces."""
        c_surfaces = V.to_list(N.sl_surface, N.to_surface, surfaces)
        c_parts = V.to_room(parts, N.sl_upright_part, "i")
        c_triangles = N.sl_triangles()
        with Using([self, field], []):
            check(N.call_upright_build_surfaces(
                V.to_handle(self, "upright", False),
                V.to_handle(field, "field", False),
                c_surfaces,
                V.count_of(c_surfaces),
                c_parts,
                V.count_of(c_parts),
                c_triangles
            ))
        return N.from_triangles(c_triangles)


class GlLightRenderer(Resource):
    """Lights a framebuffer of the current OpenGL context."""

    _kind = "gl"

    def draw(
        self,
        field: LightField,
        *,
        pass_: T.Pass = 'final',
        view_size: V.Point = (0, 0),
        color_texture: int = 0,
        normal_texture: int = 0,
        emissive_texture: int = 0,
        height_texture: int = 0,
        height_scale: float = 1,
        premultiplied: bool = False,
        air: bool = True
    ) -> None:
        """Lights the bound framebuffer's viewport, and leaves OpenGL's state as it was."""
        c_options = N.to_draw_options(T.GlDrawOptions(
            pass_=pass_,
            view_size=view_size,
            color_texture=color_texture,
            normal_texture=normal_texture,
            emissive_texture=emissive_texture,
            height_texture=height_texture,
            height_scale=height_scale,
            premultiplied=premultiplied,
            air=air
        ))
        with Using([self, field], []):
            check(N.call_gl_draw_field(
                V.to_handle(self, "gl", False),
                V.to_handle(field, "field", False),
                c_options
            ))

    def _stats(self) -> T.FrameStats:
        c_stats = N.sl_stats(ctypes.sizeof(N.sl_stats))
        with Using([self], []):
            check(N.call_gl_stats(V.to_handle(self, "gl", False), c_stats))
        return N.from_stats(c_stats)


class Scene(Resource):
    """A scene file, or another editor's level."""

    _kind = "scene"

    def _create_world(self) -> V.sl_shape:
        """A new world, not optimized yet. A shape's user data is its index among the scene's walls."""
        c_world = V.sl_shape()
        with Using([], [self]):
            check(N.call_scene_create_world(V.to_handle(self, "scene", False), c_world))
        return c_world

    def _get_info(self) -> T.SceneInfo:
        c_info = N.sl_scene_info(ctypes.sizeof(N.sl_scene_info))
        with Using([], [self]):
            check(N.call_scene_get_info(V.to_handle(self, "scene", False), c_info))
        return N.from_scene_info(c_info)

    def _get_picture(self) -> tuple[T.ImageFile, T.Rect, float]:
        """The art, if it is one upright picture, as a tabletop map's is, and the area that it covers.
        Otherwise the image is empty and the area is all 0. `pixels_per_grid` is the side of a level's
        cell in pixels, or 0."""
        c_image = N.sl_image()
        c_area = N.sl_rect()
        c_pixels_per_grid = ctypes.c_float()
        with Using([], [self]):
            check(N.call_scene_get_picture(
                V.to_handle(self, "scene", False),
                c_image,
                c_area,
                c_pixels_per_grid
            ))
        return N.from_image(c_image), N.from_rect(c_area), c_pixels_per_grid.value

    def _get_view(self) -> T.Camera:
        """Its rotation, squash and height scale. The rest is the default."""
        c_camera = N.sl_view(ctypes.sizeof(N.sl_view))
        with Using([], [self]):
            check(N.call_scene_get_view(V.to_handle(self, "scene", False), c_camera))
        return N.from_view(c_camera)

    def _get_settings(self) -> T.Settings:
        c_settings = N.sl_settings(ctypes.sizeof(N.sl_settings))
        with Using([], [self]):
            check(N.call_scene_get_settings(V.to_handle(self, "scene", False), c_settings))
        return N.from_settings(c_settings)

    def _get_wall(self, index: int) -> tuple[T.SceneShape, T.ShapeOptions]:
        c_wall = N.sl_scene_wall(ctypes.sizeof(N.sl_scene_wall))
        c_options = N.sl_shape_options(ctypes.sizeof(N.sl_shape_options))
        with Using([], [self]):
            check(N.call_scene_get_wall(
                V.to_handle(self, "scene", False),
                V.to_int(index),
                c_wall,
                c_options
            ))
        return N.from_scene_wall(c_wall), N.from_shape_options(c_options)

    def _get_light(self, index: int) -> tuple[T.Light, str, T.ImageFile]:
        c_light = N.sl_light(ctypes.sizeof(N.sl_light))
        c_name = ctypes.c_char_p()
        c_texture = N.sl_image()
        with Using([], [self]):
            check(N.call_scene_get_light(
                V.to_handle(self, "scene", False),
                V.to_int(index),
                c_light,
                c_name,
                c_texture
            ))
        return N.from_light(c_light), V.from_text(c_name.value), N.from_image(c_texture)

    def _get_sun(self, index: int) -> tuple[T.Sun, str]:
        c_sun = N.sl_sun(ctypes.sizeof(N.sl_sun))
        c_name = ctypes.c_char_p()
        with Using([], [self]):
            check(N.call_scene_get_sun(V.to_handle(self, "scene", False), V.to_int(index), c_sun, c_name))
        return N.from_sun(c_sun), V.from_text(c_name.value)

    def _get_zone(self, index: int) -> tuple[T.Zone, str]:
        c_zone = N.sl_zone(ctypes.sizeof(N.sl_zone))
        c_name = ctypes.c_char_p()
        with Using([], [self]):
            check(N.call_scene_get_zone(V.to_handle(self, "scene", False), V.to_int(index), c_zone, c_name))
        return N.from_zone(c_zone), V.from_text(c_name.value)

    def _get_viewer(self, index: int) -> tuple[T.VisibilityQuery, str]:
        c_viewer = N.sl_visibility_query(ctypes.sizeof(N.sl_visibility_query))
        c_name = ctypes.c_char_p()
        with Using([], [self]):
            check(N.call_scene_get_viewer(
                V.to_handle(self, "scene", False),
                V.to_int(index),
                c_viewer,
                c_name
            ))
        return N.from_visibility_query(c_viewer), V.from_text(c_name.value)


class LightField(Resource):
    """All the light in a frame, worked out once for all that reads it."""

    _kind = "field"

    def _update(self, world: World, frame: T.Frame) -> None:
        """Checks the frame and copies it. The field goes on reading the world and the explored map, so it
        can be read only for as long as they exist. After an error it is empty."""
        with Using([self], [world]):
            check(N.call_field_update(
                V.to_handle(self, "field", False),
                V.to_handle(world, "world", False),
                N.to_frame(frame)
            ))

    def light_at(self, point: V.Point, receiver: int = 1) -> V.Rgb:
        """The light map's value at a point of the world, not clamped, whether or not it is on screen."""
        c_light = V.sl_color()
        with Using([self], []):
            check(N.call_field_light_at(
                V.to_handle(self, "field", False),
                V.to_vec2(point),
                V.to_uint(receiver),
                c_light
            ))
        return V.from_color(c_light)

    def air_at(self, point: V.Point) -> V.Rgb:
        """The air that the camera shows over a point of the floor."""
        c_air = V.sl_color()
        with Using([self], []):
            check(N.call_field_air_at(V.to_handle(self, "field", False), V.to_vec2(point), c_air))
        return V.from_color(c_air)

    def sample_into(self, points: V.Points, samples: V.Buffer, receiver: int = 1) -> None:
        """The light at many points in space, whose z is their height. There must be a sample for each."""
        c_points = V.to_vec3_list(points)
        c_samples = V.to_room(samples, N.sl_light_sample, "f")
        with Using([self], []):
            check(N.call_field_sample(
                V.to_handle(self, "field", False),
                c_points,
                V.count_of(c_points),
                c_samples,
                V.count_of(c_samples),
                V.to_uint(receiver)
            ))

    def sight_at(self, point: V.Point, shape: V.Shape | None = None) -> float:
        """How well the viewers see a point, from 0 to 1. For a shape that stands there, name it, or else
        none."""
        c_share = ctypes.c_float()
        with Using([self], []):
            check(N.call_field_sight_at(
                V.to_handle(self, "field", False),
                V.to_vec2(point),
                V.to_shape(shape),
                c_share
            ))
        return c_share.value


class PathFinder(Resource):
    """Finds shortest paths. Keep one for each thread."""

    _kind = "path_finder"

    def find(self, world: World, query: T.PathQuery, goal: V.Point) -> T.FoundPath:
        """The shortest path. It never slips through a joint, a shared corner or a gap narrower than the
        body."""
        c_path = N.sl_path()
        with Using([self], [world]):
            check(N.call_path_finder_find(
                V.to_handle(self, "path_finder", False),
                V.to_handle(world, "world", False),
                N.to_path_query(query),
                V.to_vec2(goal),
                c_path
            ))
        return N.from_path(c_path)

    def distances(self, world: World, query: T.PathQuery, places: V.Points) -> list[T.PathDistance]:
        """The way to each of many places. In a large world, give a `max_length`."""
        c_places = V.to_vec2_list(places)
        c_distances = ctypes.POINTER(N.sl_path_distance)()
        c_count = ctypes.c_int32()
        with Using([self], [world]):
            check(N.call_path_finder_distances(
                V.to_handle(self, "path_finder", False),
                V.to_handle(world, "world", False),
                N.to_path_query(query),
                c_places,
                V.count_of(c_places),
                c_distances,
                c_count
            ))
        return [N.from_path_distance(x) for x in c_distances[:c_count.value]]

    def find_cover(self, world: World, query: T.PathQuery, eye: T.VisibilityQuery) -> T.FoundPath:
        """The path to the nearest place, by path, at which the eye sees no part of the body."""
        c_path = N.sl_path()
        with Using([self], [world]):
            check(N.call_path_finder_find_cover(
                V.to_handle(self, "path_finder", False),
                V.to_handle(world, "world", False),
                N.to_path_query(query),
                N.to_visibility_query(eye),
                c_path
            ))
        return N.from_path(c_path)


def world_create() -> V.sl_shape:
    c_world = V.sl_shape()
    check(N.call_world_create(c_world))
    return c_world


def polygon_create() -> V.sl_shape:
    c_polygon = V.sl_shape()
    check(N.call_polygon_create(c_polygon))
    return c_polygon


def path_finder_create(megabytes: int) -> V.sl_shape:
    """Between calls it keeps at most about so many megabytes. 32 suits most games."""
    c_finder = V.sl_shape()
    check(N.call_path_finder_create(V.to_int(megabytes), c_finder))
    return c_finder


def fit_camera(area: V.Area, view_size: V.Point) -> T.Camera:
    """A camera that shows all of the area, centred and as large as the view allows."""
    c_camera = N.sl_view(ctypes.sizeof(N.sl_view))
    check(N.call_view_fit(N.to_rect(area), V.to_size(view_size), c_camera))
    return N.from_view(c_camera)


def to_screen(camera: T.Camera, world: V.Point, height: float = 0) -> V.Vec2:
    """Where a point of the world is shown, if it is so far above the floor."""
    c_screen = V.sl_vec2()
    check(N.call_view_to_screen(
        N.to_view(camera),
        V.to_vec2(world),
        ctypes.c_float(height),
        c_screen
    ))
    return V.from_vec2(c_screen)


def to_world(camera: T.Camera, screen: V.Point, height: float = 0) -> V.Vec2:
    """What is shown at a point of the screen, at that height above the floor."""
    c_world = V.sl_vec2()
    check(N.call_view_to_world(N.to_view(camera), V.to_vec2(screen), ctypes.c_float(height), c_world))
    return V.from_vec2(c_world)


def texture_create(size: Sequence[int], pixels: V.Buffer | Sequence[int]) -> V.sl_shape:
    """The pixels are RGBA, in rows from the top. They are copied."""
    c_pixels = V.to_byte_list(pixels)
    c_texture = V.sl_shape()
    V.check_rows(pixels, size)
    check(N.call_texture_create(V.to_cells(size), c_pixels, V.count_of(c_pixels), c_texture))
    return c_texture


def field_create(threads: int | None = None) -> V.sl_shape:
    c_field = V.sl_shape()
    check(N.call_field_create(threads, c_field))
    return c_field


def explored_create(area: V.Area, cell_size: float) -> V.sl_shape:
    """A map that remembers nothing outside the area."""
    c_map = V.sl_shape()
    check(N.call_explored_create(N.to_rect(area), ctypes.c_float(cell_size), c_map))
    return c_map


def explored_create_endless(cell_size: float) -> V.sl_shape:
    c_map = V.sl_shape()
    check(N.call_explored_create_endless(ctypes.c_float(cell_size), c_map))
    return c_map


def explored_restore(bytes: V.Buffer | Sequence[int]) -> V.sl_shape:
    c_bytes = V.to_byte_list(bytes)
    c_map = V.sl_shape()
    check(N.call_explored_restore(c_bytes, V.count_of(c_bytes), c_map))
    return c_map


def light_map_create(threads: int | None = None) -> V.sl_shape:
    c_map = V.sl_shape()
    check(N.call_light_map_create(threads, c_map))
    return c_map


def upright_create() -> V.sl_shape:
    c_mesh = V.sl_shape()
    check(N.call_upright_create(c_mesh))
    return c_mesh


def gl_create(get_proc_address: int, threads: int | None = None) -> V.sl_shape:
    """Pass `SDL_GL_GetProcAddress`, `glfwGetProcAddress` or the like."""
    c_gl = V.sl_shape()
    check(N.call_gl_create(get_proc_address, threads, c_gl))
    return c_gl


def scene_load(path: str, options: T.LoadOptions | None = None) -> V.sl_shape:
    """SL_UNSUPPORTED if the library was built without SIGHTLINE_SCENE."""
    c_scene = V.sl_shape()
    check(N.call_scene_load(
        V.to_text(path),
        None if options is None else N.to_load_options(options),
        c_scene
    ))
    return c_scene
