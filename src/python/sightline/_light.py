"""The light field, and all that reads it."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from . import _values as V
from ._generated import classes
from ._generated.types import Frame, FrameStats, MapKind, Surface, Triangles, UprightSprite
from ._library import Resource, Using
from ._sight import World, copy_of

_MOST_PIXELS = 16384  # To a side.


def _room(old: memoryview[Any] | None, format_: Any, *shape: int) -> memoryview[Any]:
    """The old buffer, if it has that shape, or else a new one."""
    if old is not None and old.shape == shape:
        return old
    return V.rows_of(format_, bytearray(math.prod(shape) * (1 if format_ == "B" else 4)), *shape)


def _rows_and_columns(size: Sequence[int]) -> tuple[int, int]:
    width, height = map(V.to_int, size)
    if not (0 <= width <= _MOST_PIXELS and 0 <= height <= _MOST_PIXELS):
        raise ValueError(f"the width and the height must be from 0 to {_MOST_PIXELS}")
    return height, width


class LightTexture(classes.LightTexture):
    """A picture for a light to shine through."""

    def __init__(self, size: Sequence[int], pixels: V.Buffer) -> None:
        """The pixels are RGBA, in rows from the top. They are copied."""
        super().__init__(classes.texture_create(size, pixels))


class LightField(classes.LightField):
    """All the light in a frame, worked out once for all that reads it. Keep one, and update it in each frame."""

    def __init__(self) -> None:
        super().__init__(classes.field_create())

    def update(self, world: World, frame: Frame) -> None:
        """Checks the frame and copies it. After an error the field is empty."""
        V.expect(frame, Frame)
        kept: tuple[Resource, ...] = (world,) if frame.explored is None else (world, frame.explored)
        with Using([self], list(kept)):
            self._update(world, frame)
            self._kept = kept

    def sample(self, points: V.Points, receiver: int = 1) -> memoryview[float]:
        """For each point in space, a row of six floats: the light's red, green and blue, and its direction."""
        places = V.to_vec3_list(points)
        out = _room(None, "f", V.count_of(places), 6)
        self.sample_into(memoryview(places).cast("B").cast("f") if places else (), out, receiver)  # type: ignore[arg-type]
        return out


class LightMap(classes.LightMap):
    """Draws light as a picture, to multiply the scene by. Keep one: it holds scratch memory."""

    def __init__(self) -> None:
        super().__init__(classes.light_map_create())
        self._pixels: dict[MapKind, memoryview] = {}
        self._floats: dict[MapKind, memoryview[float]] = {}

    def draw(self, field: LightField, size: Sequence[int], kind: MapKind = "light") -> memoryview:
        """Rows of RGBA pixels, from the top. The next draw of the same size and kind fills the same buffer."""
        pixels = self._pixels[kind] = _room(self._pixels.get(kind), "B", *_rows_and_columns(size), 4)
        self.draw_into(field, size, pixels, kind)
        return pixels[:]

    def draw_unclamped(self, field: LightField, size: Sequence[int], kind: MapKind = "light") -> memoryview[float]:
        """The same as floats, which may be above 1."""
        floats = self._floats[kind] = _room(self._floats.get(kind), "f", *_rows_and_columns(size), 4)
        self.draw_unclamped_into(field, size, floats, kind)
        return floats[:]

    @property
    def stats(self) -> FrameStats:
        return self._stats()


class ExploredMap(classes.ExploredMap):
    """The memory behind fog of war."""

    def __init__(self, cell_size: float, area: V.Area | None = None) -> None:
        """It is endless, or else remembers nothing outside the area."""
        super().__init__(
            classes.explored_create_endless(cell_size) if area is None else classes.explored_create(area, cell_size)
        )

    @classmethod
    def restore(cls, saved: V.Buffer) -> ExploredMap:
        """The map that `save` wrote."""
        restored = cls.__new__(cls)
        classes.ExploredMap.__init__(restored, classes.explored_restore(saved))
        return restored

    def read(self, area: V.Area, size: Sequence[int]) -> memoryview:
        """For a minimap: rows of bytes, from the least y, for pixels that are laid over the area."""
        out = _room(None, "B", *_rows_and_columns(size))
        self.read_into(area, size, out)
        return out


class UprightBatch(NamedTuple):
    vertices: memoryview[float]
    """Rows of ten: x and y on the screen, u and v, the light's red, green and blue, and its direction."""
    indices: memoryview
    """Three for each triangle."""
    parts: memoryview
    """A row for each sprite: its first vertex, how many it has, its first index, and how many."""


class UprightMesh(classes.UprightMesh):
    """Lights sprites that stand on the floor, in a three-quarter view. Keep one, and use it for them all."""

    def __init__(self) -> None:
        super().__init__(classes.upright_create())

    def build(self, field: LightField, sprites: Sequence[UprightSprite]) -> UprightBatch:
        return self._fill(len(sprites), lambda parts: self._build_all(field, sprites, parts))

    def build_surfaces(self, field: LightField, surfaces: Sequence[Surface]) -> UprightBatch:
        """The same for walls at any angle, roofs, decks and ramps."""
        return self._fill(len(surfaces), lambda parts: self._build_surfaces(field, surfaces, parts))

    def _fill(self, count: int, build: Callable[[memoryview], Triangles]) -> UprightBatch:
        parts = _room(None, "i", count, 4)
        with Using([self], []):
            built = build(parts)
            vertices = copy_of(built.vertices, "f", built.vertex_count, 10)
            return UprightBatch(vertices, copy_of(built.indices, "i", built.index_count), parts)


class GlLightRenderer(classes.GlLightRenderer):
    """Lights a framebuffer of OpenGL 3.3 or ES 3.0. Make, use and close it while the same context is current."""

    def __init__(self, get_proc_address: Callable[[str], int | None]) -> None:
        """It takes a function such as `glfw.get_proc_address`."""
        loader = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)(lambda name: get_proc_address(name.decode()))
        super().__init__(classes.gl_create(ctypes.cast(loader, ctypes.c_void_p).value or 0))
        # The collector may run with no context current, so it must not be the one to free this.
        _unclosed.add(self)

    def close(self) -> None:
        super().close()
        _unclosed.discard(self)

    @property
    def stats(self) -> FrameStats:
        return self._stats()


_unclosed: set[GlLightRenderer] = set()
