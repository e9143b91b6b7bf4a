"""Worlds, and the polygons that are seen in them."""

from __future__ import annotations

import ctypes
import math
from typing import Any

from . import _values as V
from ._generated import classes, native
from ._generated.types import Camera, Edge, Rect, Surface, VisibilityQuery
from ._library import Using


def copy_of(address: int | None, format_: Any, *shape: int) -> memoryview[Any]:
    """Of some of the library's items of four bytes."""
    return V.rows_of(format_, bytearray(ctypes.string_at(address or 0, 4 * math.prod(shape))), *shape)


class Polygon(classes.Polygon):
    """What an eye sees: the answer of `World.visibility`. It stays as it is when the world changes."""

    def __init__(self) -> None:
        super().__init__(classes.polygon_create())

    @property
    def eye(self) -> V.Vec2:
        return self._outline().eye

    @property
    def area(self) -> float:
        """Of the outline, whose arcs are chords."""
        return self._area()

    @property
    def bounds(self) -> Rect:
        return self._bounds()

    def vertices(self) -> memoryview[float]:
        """The outline, wound from +x toward +y, as rows of x and y. `tolist()` suits `pygame.draw.polygon`."""
        with Using([], [self]):
            outline = self._outline()
            return copy_of(outline.vertices, "f", outline.count_, 2)

    def edges(self) -> list[Edge]:
        """Edge i runs from vertex i to the next."""
        with Using([], [self]):
            outline = self._outline()
            edges = ctypes.cast(outline.edges, ctypes.POINTER(native.sl_edge))
            return [native.from_edge(edges[i]) for i in range(outline.count_)]


class World(classes.World):
    """Any soup of walls: they may cross, touch or overlap. Edit it at any time, and the next query is right."""

    def __init__(self) -> None:
        super().__init__(classes.world_create())

    def copy(self) -> World:
        """Its shapes have the same names in the copy."""
        return world_of(self._copy())

    def visibility(self, query: VisibilityQuery, out: Polygon | None = None) -> Polygon:
        """What the eye sees. It replaces what `out` held, and is several times faster if you reuse one."""
        out = Polygon() if out is None else out
        self._visibility(query, out)
        return out

    def surfaces_of(self, shape: V.Shape, camera: Camera) -> list[Surface]:
        """The sides of a shape that the camera sees, from the back to the front, and then a solid's lid."""
        return [
            Surface(corner=each.corner, across=each.across, down=each.down, shape=shape, triangle=each.triangle)
            for each in self._surfaces_of(shape, camera)
        ]


def world_of(handle: V.sl_shape) -> World:
    world = World.__new__(World)
    classes.World.__init__(world, handle)
    return world
