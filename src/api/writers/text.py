"""Names and layout, for every writer."""

import textwrap
from collections.abc import Iterable

from model import Field, Interface, Value

NOTICE = "Generated from src/api by `./dev api`. Edit the description there, and not this file."
WIDTH = 110


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def comment(text: str, start: str) -> list[str]:
    return [start + line for line in textwrap.wrap(text, WIDTH - len(start))]


def indented(lines: Iterable[str], by: int) -> list[str]:
    return [" " * by + line if line else "" for text in lines for line in text.split("\n")]


def call(start: str, items: Iterable[str], end: str, step: int) -> str:
    """On one line if that fits, with room to be indented, and else with an item on each."""
    items = list(items)
    whole = start + ", ".join(items) + end
    if len(whole) <= WIDTH - 12 and "\n" not in whole:
        return whole
    return "\n".join([start.rstrip(), *indented([",\n".join(items)], step), end.lstrip()])


def number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.12g}"


def default_of(api: Interface, field: Field) -> Value:
    """With None spelt out, wherever the type has a zero."""
    if field.default is not None or field.count:
        return field.default
    if field.type in api.enums:
        return api.enums[field.type].choices[0]
    zeros: dict[str, Value] = {"bool": False, "color": (0, 0, 0), "vec3": (0, 0, 0)}
    zeros |= dict.fromkeys(("float", "int", "uint", "uint64"), 0)
    zeros |= dict.fromkeys(("vec2", "size", "ivec2", "cells"), (0, 0))
    return zeros.get(field.type)


def counted_by(fields: Iterable[Field], count: Field) -> Field | None:
    """The list whose length a field or a parameter is, if any."""
    return next((field for field in fields if field.count == count.name and count.type == "int"), None)
