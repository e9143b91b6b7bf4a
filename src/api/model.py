"""The words in which interface/ describes Sightline, and what every writer needs to know about them.

A type is named by a string: one of BASIC, or the name of an Enum, a Handle or a Struct.
"""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Literal

# Each basic type's name in C, and its size in 32-bit WebAssembly. `size` and `cells` are a width and a height.
BASIC = {
    "float": ("float", 4),
    "double": ("double", 8),
    "int": ("int32_t", 4),
    "uint": ("uint32_t", 4),
    "uint64": ("uint64_t", 8),
    "bool": ("sl_bool", 4),
    "byte": ("uint8_t", 1),
    "text": ("const char*", 4),
    "pointer": ("void*", 4),
    "vec2": ("sl_vec2", 8),
    "size": ("sl_vec2", 8),
    "vec3": ("sl_vec3", 12),
    "ivec2": ("sl_ivec2", 8),
    "cells": ("sl_ivec2", 8),
    "color": ("sl_color", 12),
    "ring": ("sl_ring", 8),
    "shape": ("sl_shape", 8),
}

# None stands for all zeros, an empty list or no object. A string is a choice of an Enum.
Value = float | bool | str | tuple[float, ...] | None

COORDINATE_LIMIT = 16777216.0
UNLIMITED = 67108864.0
FULL_TURN = 6.28318530717958647692
ALL_LAYERS = 0xFFFFFFFF
BRIGHTNESS = (0, 65536)
DISTANCE = (0, UNLIMITED)
HEIGHT = (0, COORDINATE_LIMIT)
FRACTION = (0, 1)


@dataclass(frozen=True)
class Enum:
    name: str
    prefix: str  # Of its constants in C.
    choices: tuple[str, ...]
    doc: str
    cpp: str = ""


@dataclass(frozen=True)
class Handle:
    name: str
    title: str  # Its class in the other languages.
    cpp: str
    doc: str


@dataclass(frozen=True)
class Field:
    """A field of a struct, or a parameter of a function."""

    name: str
    type: str
    doc: str = ""
    default: Value = None
    _: dataclasses.KW_ONLY
    limits: tuple[float, float] | None = None  # Of each of its numbers. The library refuses all beyond them.
    radians: bool = False
    required: bool = False  # The other languages give it no default.
    count: str = ""  # If set, it points to a list, and this field or parameter says how long that is.
    flag: str = ""  # If set, it counts only if that field is true. The other languages give it as nothing if not.
    by_pointer: bool = False
    flat: bool = False  # The other languages take its own fields in its place.
    c_type: str = ""  # For a `pointer`.
    cpp: str | None = None  # Its path in the C++ struct, if not its name. Empty if it has none.
    other: str = ""  # Its name in the other languages, if that differs.
    since: str = ""  # The release that appended it to a struct that was already out.
    scene: int = 0  # The version of the scene format that added it, if the scene's list is generated.
    # The rest is for parameters.
    way: Literal["in", "out", "fill"] = "in"  # An `out` list is the library's, and a `fill` is the caller's.
    optional: bool = False  # It may be null.
    changed: bool = False  # The call changes this object.
    spread: bool = False  # Python takes its fields as keywords.

    @property
    def label(self) -> str:
        return self.other or self.name


@dataclass(frozen=True)
class Struct:
    name: str
    title: str
    doc: str
    fields: tuple[Field, ...]
    _: dataclasses.KW_ONLY
    cpp: str = ""  # If set, the translation to and from it is generated.
    sized: bool = False  # It begins with its size, and may grow.
    options: bool = False  # The user fills it in, starting from its defaults.
    inline: bool = False  # In C, a field of this type is a flag, and then these fields under its name.
    private: bool = False  # Only the thin layers see it.


@dataclass(frozen=True)
class Function:
    """In the other languages it is a method of its first parameter, if that is a handle."""

    name: str
    doc: str
    parameters: tuple[Field, ...]
    _: dataclasses.KW_ONLY
    method: str = ""  # The method's name, if not the function's less that of the handle.
    private: bool = False  # Only the thin layers call it.
    batch: bool = False  # It may take long, so Python lets other threads run.
    only: str = ""  # "c" if no other language has it, or "web" if only TypeScript does too.


@dataclass(frozen=True)
class Section:
    title: str
    items: tuple[Enum | Struct | Function | str, ...]  # A string is C, which goes into the header as it is.


def listed(name: str, type_: str, doc: str, count: str, *, required: bool = False) -> tuple[Field, Field]:
    """A struct's count, and then its list."""
    return Field(count, "int"), Field(name, type_, doc, count=count, required=required)


def appended(release: str, *fields: Field) -> tuple[Field, ...]:
    return tuple(dataclasses.replace(field, since=release) for field in fields)


def many(name: str, type_: str, count: str = "count") -> tuple[Field, Field]:
    """A function's list, and then its count."""
    return Field(name, type_, count=count), Field(count, "int")


def out(name: str, type_: str, *, optional: bool = False) -> Field:
    return Field(name, type_, way="out", optional=optional)


def out_list(name: str, type_: str) -> tuple[Field, Field]:
    return Field(name, type_, count="count", way="out"), out("count", "int")


def fill(name: str, type_: str, count: str = "count") -> tuple[Field, Field]:
    return Field(name, type_, count=count, way="fill"), Field(count, "int")


def changing(handle: Field) -> Field:
    return dataclasses.replace(handle, changed=True)


def create(name: str, type_: str, *parameters: Field, suffix: str = "create", doc: str = "") -> Function:
    return Function(f"{type_}_{suffix}", doc, (*parameters, out(name, type_)), private=True)


def destroy(handle: Field) -> Function:
    return Function(f"{handle.type}_destroy", "", (handle,), only="c")


def shown(fields: tuple[Field, ...]) -> list[Field]:
    """All but flags and the counts of lists, and but for those that are only there to keep the layout."""
    counts, flags = {field.count for field in fields}, {field.flag for field in fields}
    return [f for f in fields if not (f.name in counts and f.type == "int") and f.name not in flags and f.other != "-"]


def sentence(field: Field) -> str:
    """What is said of a field, with its unit and its limits."""
    parts = [field.doc] if field.doc else []
    if field.radians:
        parts.append("In radians.")
    if field.limits:
        each = "Each channel" if field.type == "color" else "Each" if field.type in ("vec2", "size", "cells") else ""
        low, high = (f"{limit:.8g}" for limit in field.limits)
        span = f"{low} or more" if high == "inf" else f"from {low} to {high}"
        parts.append(f"{each} is {span}." if each else f"{span.capitalize()}.")
    return " ".join(parts)


class Interface:
    def __init__(self, handles: tuple[Handle, ...], sections: tuple[Section, ...]) -> None:
        self.sections = tuple(
            Section(section.title, tuple(_padded(i) if isinstance(i, Struct) else i for i in section.items))
            for section in sections
        )
        items = [item for section in self.sections for item in section.items]
        self.handles = {handle.name: handle for handle in handles}
        self.enums = {item.name: item for item in items if isinstance(item, Enum)}
        self.structs = {item.name: item for item in items if isinstance(item, Struct)}
        self.functions = [item for item in items if isinstance(item, Function)]

    def fields(self, struct: Struct) -> tuple[Field, ...]:
        """As the other languages lay it out, after its size or its flag."""
        return tuple(own for f in struct.fields for own in (self.structs[f.type].fields if f.flat else (f,)))

    def is_pointer(self, field: Field) -> bool:
        """Whether C holds or passes it by a pointer, to one value or to a list."""
        return bool(field.count) or field.by_pointer or field.way != "in"

    def owner(self, function: Function) -> Handle | None:
        first = function.parameters[0]
        return self.handles.get(first.type) if first.way == "in" else None

    def method_name(self, function: Function) -> str:
        owner = self.owner(function)
        return function.method or function.name.removeprefix(f"{owner.name}_" if owner else "")


def _padded(struct: Struct) -> Struct:
    """A struct that grows must end in no padding, or a later field would be read from an old caller's."""
    if not any(f.count or f.by_pointer or f.type in ("uint64", "text", "pointer") for f in struct.fields):
        return struct
    fields: list[Field] = []
    words = 0
    for field, following in zip(struct.fields, (*struct.fields[1:], None), strict=True):
        fields.append(field)
        is_wide = bool(field.count) or field.by_pointer or field.type in ("uint64", "text", "pointer")
        words = 0 if is_wide else words + BASIC.get(field.type, ("", 4))[1] // 4
        if field.since and words % 2 == 1 and (following is None or following.since != field.since):
            name = f"padding_{len(fields)}"
            fields.append(Field(name, "uint", "Not used.", cpp="", other="-", since=field.since))
            words = 0
    return dataclasses.replace(struct, fields=tuple(fields))
