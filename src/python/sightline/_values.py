"""The basic types, and their way to C and back. The files in _generated build on these."""

from __future__ import annotations

import ctypes
import math
import operator
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from ._library import Resource
from ._library import sl_shape as sl_shape

UNLIMITED = 67108864.0
"""As a range or a height."""


class Point(Protocol):
    """Two numbers, or three in space: a tuple, a pygame vector, or a row of a NumPy array."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[float]: ...
    def __getitem__(self, index: int, /) -> float: ...


Buffer = Any
"""Anything that `memoryview` takes, such as a bytearray, a NumPy array or a pygame surface's buffer."""
Points = Iterable[Point]
Area = Iterable[Any]
"""Its least corner and its greatest, or a pygame.Rect."""
Color = int | Sequence[float]
"""0xffcc88, or red, green and blue with 1 for full, or a pygame.Color."""


class Vec2(NamedTuple):
    x: float
    y: float


class Vec3(NamedTuple):
    x: float
    y: float
    z: float


class Rgb(NamedTuple):
    r: float
    g: float
    b: float


class Shape(NamedTuple):
    """Names one shape of a world."""

    slot: int
    generation: int


class sl_vec2(ctypes.Structure):
    _fields_ = (("x", ctypes.c_float), ("y", ctypes.c_float))


class sl_vec3(ctypes.Structure):
    _fields_ = (("x", ctypes.c_float), ("y", ctypes.c_float), ("z", ctypes.c_float))


sl_color = sl_vec3


class sl_ivec2(ctypes.Structure):
    _fields_ = (("x", ctypes.c_int32), ("y", ctypes.c_int32))


class sl_ring(ctypes.Structure):
    _fields_ = (("points", ctypes.POINTER(sl_vec2)), ("count", ctypes.c_int32))


def _within(value: int, least: int, end: int) -> int:
    """ctypes would drop the high bits."""
    if not least <= operator.index(value) < end:
        raise OverflowError(f"{value} is not from {least} to {end - 1}")
    return value


def expect(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}")


def to_int(value: int) -> int:
    return _within(value, -(2**31), 2**31)


def to_uint(value: int) -> int:
    """Both signs will do for a mask, as `~` gives negative numbers."""
    return value if value == 0xFFFFFFFF else _within(value, -(2**31), 2**32)


def to_uint64(value: int) -> int:
    return _within(value, 0, 2**64)


to_bool = from_bool = bool
_Choice = TypeVar("_Choice", bound=str)


def to_choice(choices: Mapping[_Choice, int], value: _Choice) -> int:
    if value not in choices:
        raise ValueError(f"{value!r} is not one of {', '.join(map(repr, choices))}")
    return choices[value]


def to_text(value: str | None) -> bytes | None:
    if value is not None and "\0" in value:
        raise ValueError("embedded null character")
    return None if value is None else value.encode(errors="surrogateescape")


def from_text(value: bytes | None) -> str:
    return (value or b"").decode(errors="surrogateescape")


def to_vec2(value: Any) -> sl_vec2:
    x, y = value
    return sl_vec2(x, y)


def from_vec2(value: sl_vec2) -> Vec2:
    return Vec2(value.x, value.y)


def to_vec3(value: Any) -> sl_vec3:
    if len(value) != 3:
        raise ValueError("a point in space is three numbers: x, y and its height")
    x, y, z = value
    return sl_vec3(x, y, z)


def from_vec3(value: sl_vec3) -> Vec3:
    return Vec3(value.x, value.y, value.z)


def to_ivec2(value: Sequence[int]) -> sl_ivec2:
    x, y = value
    return sl_ivec2(to_int(x), to_int(y))


def from_ivec2(value: sl_ivec2) -> tuple[int, int]:
    return value.x, value.y


to_size, from_size, to_cells, from_cells = to_vec2, from_vec2, to_ivec2, from_ivec2


def channels_of(value: Any) -> tuple[float, ...]:
    if isinstance(value, tuple) and len(value) == 3:
        return value
    if isinstance(value, str):
        raise TypeError("expected a colour, not str")
    if not hasattr(value, "__len__"):
        _within(value, 0, 1 << 24)
        return (value >> 16) / 255, (value >> 8 & 255) / 255, (value & 255) / 255
    # Only a pygame.Color has a fourth number, and its numbers go up to 255.
    red, green, blue = value.normalize()[:3] if len(value) == 4 and hasattr(value, "normalize") else value
    return red, green, blue


def to_color(value: Any) -> sl_color:
    return sl_color(*channels_of(value))


def from_color(value: sl_color) -> Rgb:
    return Rgb(value.x, value.y, value.z)


def to_shape(value: Shape | None) -> sl_shape:
    if value is None:
        return sl_shape()
    expect(value, Shape)
    return sl_shape(*value)


def from_shape(value: sl_shape) -> Shape:
    return Shape(value.index, value.generation)


def from_optional_shape(value: sl_shape) -> Shape | None:
    return from_shape(value) if value.generation else None


_NO_HANDLE = sl_shape()


def to_handle(value: Resource | None, kind: str, is_optional: bool = True) -> sl_shape:
    if value is None and is_optional:
        return _NO_HANDLE
    if value is None or getattr(value, "_kind", None) != kind:
        raise TypeError(f"expected a {kind}, not {type(value).__name__}")
    if not value._free.alive:
        raise ValueError(f"this {type(value).__name__} has been closed")
    return value._handle


def to_ring(value: Points) -> sl_ring:
    points = to_vec2_list(value)
    return sl_ring(points, count_of(points))


def from_ring(value: sl_ring) -> list[Vec2]:
    return [from_vec2(point) for point in value.points[: value.count]]


# A list goes to C as a ctypes array, or as None if it is empty.


def count_of(items: ctypes.Array[Any] | None) -> int:
    return 0 if items is None else to_int(len(items))


def kept_address(owner: Any, items: ctypes.Array[Any]) -> int:
    """The address of a list, which then lives as long as the array that points to it."""
    vars(owner).setdefault("kept", []).append(items)
    return ctypes.addressof(items)


def to_list(kind: Any, convert: Callable[[Any], Any], items: Iterable[Any]) -> Any:
    if type(items) is tuple and not items:
        return None
    if isinstance(items, str | Shape):
        raise TypeError(f"expected a list, not {type(items).__name__}")
    converted = [convert(item) for item in items]
    return (kind * len(converted))(*converted) if converted else None


def _shared(items: Any, kind: Any, formats: str) -> Any:
    """The very memory of a buffer of one of these formats, or a copy if that is read-only. None for all else."""
    try:
        view = memoryview(items)
    except TypeError:
        return None
    if view.format[-1] not in formats or view.format[0] in ">!" or not view.c_contiguous:
        return None
    count, rest = divmod(view.nbytes, ctypes.sizeof(kind))
    row = ctypes.sizeof(kind) // view.itemsize
    if rest != 0 or (view.ndim > 1 and row > 1 and (view.shape or ())[-1] != row):
        raise ValueError(f"the buffer is of the wrong shape: it needs rows of {row}")
    return (kind * count).from_buffer_copy(view) if view.readonly else (kind * count).from_buffer(view)


def to_vec2_list(points: Points) -> Any:
    return _shared(points, sl_vec2, "f") or to_list(sl_vec2, to_vec2, points)


def to_vec3_list(points: Points) -> Any:
    return _shared(points, sl_vec3, "f") or to_list(sl_vec3, to_vec3, points)


def to_float_list(numbers: Iterable[float]) -> Any:
    return _shared(numbers, ctypes.c_float, "f") or to_list(ctypes.c_float, float, numbers)


def _flattened(items: Any) -> Iterable[int]:
    for item in items.tolist() if hasattr(items, "tolist") else items:
        yield from _flattened(item) if isinstance(item, list | tuple) else (_within(item, 0, 256),)


def to_byte_list(items: Buffer) -> Any:
    return _shared(items, ctypes.c_uint8, "Bb?") or to_list(ctypes.c_uint8, int, _flattened(items))


def check_rows(items: Any, size: Sequence[int]) -> None:
    """An array of columns has as many items as one of rows, so the library would take it, scrambled."""
    width, height = size
    is_nested = isinstance(items, list | tuple) and items and isinstance(items[0], list | tuple)
    shape: Sequence[int] = (len(items), len(items[0])) if is_nested else getattr(items, "shape", ())
    if len(shape) > 1 and shape[0] != width * height and tuple(shape[:2]) != (height, width):
        raise ValueError(f"expected {height} rows of {width}, not {shape[0]} of {shape[1]}")


def rows_of(format_: Any, memory: bytearray, *shape: int) -> memoryview[Any]:
    """A memoryview cannot be cast to a shape that has a 0 in it, but it can be sliced to no rows."""
    if memory:
        return memoryview(memory).cast(format_, shape)
    row = math.prod(shape[1:]) * struct.calcsize(format_)
    return memoryview(bytearray(row)).cast(format_, (1, *shape[1:]))[:0] if row else memoryview(memory).cast(format_)


def to_room(out: Buffer, kind: Any, format_: str) -> Any:
    """For a call to fill."""
    room = None if memoryview(out).readonly else _shared(out, kind, format_)
    if room is None:
        raise TypeError(f"expected a writable, contiguous buffer of the format {format_!r}")
    return room
