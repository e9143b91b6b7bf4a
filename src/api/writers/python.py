"""Python's low layer: the types, ctypes' view of the library, and a base class of methods for each handle.

A value of type T goes to C through `to_T`, and comes back through `from_T`. Those of the basic types are in
src/python/sightline/_values.py.
"""

import keyword
import re

from model import BASIC, UNLIMITED, Field, Function, Handle, Interface, Struct, sentence, shown

from .text import call, comment, counted_by, default_of, indented, number, pascal

CTYPES = {"float": "c_float", "double": "c_double", "int": "c_int32", "uint": "c_uint32", "uint64": "c_uint64"}
CTYPES |= {"bool": "c_int32", "byte": "c_uint8", "text": "c_char_p", "pointer": "c_void_p"}
PLAIN = {"float": "float", "double": "float", "bool": "bool", "text": "str", "shape": "V.Shape"}
PLAIN |= dict.fromkeys(("int", "uint", "uint64", "pointer"), "int")
GIVEN = PLAIN | {"color": "V.Color", "ring": "V.Points", "ivec2": "Sequence[int]", "cells": "Sequence[int]"}
READ = PLAIN | {"vec2": "V.Vec2", "size": "V.Vec2", "ring": "list[V.Vec2]", "vec3": "V.Vec3", "color": "V.Rgb"}
LISTS = {"vec2": "V.Points", "vec3": "V.Points", "byte": "V.Buffer | Sequence[int]", "float": "Iterable[float]"}
FORMATS = {"byte": "B", "upright_part": "i"}  # Of the buffers that calls fill. The rest are of floats.
RENAMED = {"from": "start", "to": "end", "count": "count_"}  # A tuple has a `count` of its own.
PACKED = ("light", "sprite")  # A frame has many of these, and ctypes is slow to build them one by one.
IMPORTS = "from __future__ import annotations\n\n"


def name_of(field: Field) -> str:
    name = RENAMED.get(field.label, f"unused_{field.name}" if field.other == "-" else field.label)
    return f"{name}_" if keyword.iskeyword(name) else name


def ctype(api: Interface, type_: str) -> str:
    if type_ in CTYPES or type_ in api.enums:
        return f"ctypes.{CTYPES.get(type_, 'c_int32')}"
    return f"V.{BASIC[type_][0]}" if type_ in BASIC else "V.sl_shape" if type_ in api.handles else f"N.sl_{type_}"


def held_as(api: Interface, field: Field) -> str:
    """As a field of a ctypes Structure, or as a parameter."""
    one = ctype(api, field.type)
    one = f"ctypes.POINTER({one})" if field.count and field.way == "out" else one
    return f"ctypes.POINTER({one})" if api.is_pointer(field) else one


def type_of(api: Interface, field: Field, *, is_read: bool = False) -> str:
    kind = field.type
    if kind in api.structs and (is_read or kind != "rect"):
        one = f"T.{api.structs[kind].title}"
    elif kind in api.handles:
        one = "V.sl_shape" if is_read else f"H.{api.handles[kind].title}"
    elif kind in api.enums:
        one = f"T.{pascal(kind)}"
    else:
        one = (
            READ.get(kind, "tuple[int, int]") if is_read else GIVEN.get(kind, "V.Area" if kind == "rect" else "V.Point")
        )
    if field.way == "fill":
        return "V.Buffer"
    if field.count:
        return ("bytes" if kind == "byte" else f"list[{one}]") if is_read else LISTS.get(kind, f"Sequence[{one}]")
    return one


def declared(api: Interface, field: Field, *, in_class: bool) -> str:
    """An option, with its type and its default."""
    start, value = f"{name_of(field)}: {type_of(api, field)}", default_of(api, field)
    if field.required:
        return start
    if field.type in ("view", "settings"):
        return f"{start} = dataclasses.field(default_factory={type_of(api, field)})"
    if field.count:
        return (
            f"{start} = {'dataclasses.field(default_factory=list)' if in_class and field.type in api.structs else '()'}"
        )
    if isinstance(value, tuple) and not field.flag:
        return f"{start} = ({', '.join(map(number, value))})"
    return (
        f"{start} | None = None"
        if value is None or field.flag
        else f"{start} = {'V.UNLIMITED' if value == UNLIMITED else repr(value)}"
    )


def members(api: Interface, struct: Struct) -> list[Field]:
    return [field for field in shown(api.fields(struct)) if not (struct.options and field.type == "pointer")]


def docstring(text: str) -> list[str]:
    lines = comment(text, " " * 14)
    return [f'"""{chr(10).join(line.strip() for line in lines)}"""'] if text else []


def public_class(api: Interface, struct: Struct) -> str:
    lines = docstring(struct.doc)
    for field in members(api, struct):
        may_lack = " | None" if field.optional else ""
        read = f"{name_of(field)}: {type_of(api, field, is_read=True)}{may_lack}"
        lines += [declared(api, field, in_class=True) if struct.options else read, *docstring(sentence(field))]
    head = f"class {struct.title}(NamedTuple):"
    head = f"@dataclasses.dataclass(slots=True, kw_only=True)\nclass {struct.title}:" if struct.options else head
    return "\n".join([head, *indented(lines, 4)])


def native_class(api: Interface, struct: Struct) -> str:
    fields = ['("first", ctypes.c_uint32)'] if struct.sized or struct.inline else []
    fields += [f'("{name_of(field)}", {held_as(api, field)})' for field in api.fields(struct)]
    return "\n".join(
        [f"class sl_{struct.name}(ctypes.Structure):", *indented([call("_fields_ = (", fields, ",)", 4)], 4)]
    )


def to_c(api: Interface, field: Field, value: str) -> str:
    kind = field.type
    if field.way == "fill":
        return f'V.to_room({value}, {ctype(api, kind)}, "{FORMATS.get(kind, "f")}")'
    if field.count and kind in LISTS:
        return f"V.to_{kind}_list({value})"
    if field.count and kind in PACKED:
        return f"N.to_{kind}_list({value})"
    convert = "V.to_handle" if kind in api.handles else f"{'V' if kind in BASIC else 'N'}.to_{kind}"
    if field.count:
        return f"V.to_list({ctype(api, kind)}, {convert}, {value})"
    if kind in api.handles:
        return f'{convert}({value}, "{kind}")'
    return value if kind in ("float", "pointer") else f"{convert}({value})"


def from_c(api: Interface, field: Field, value: str, count: str = "") -> str:
    kind = field.type
    convert = f"{'V' if kind in BASIC else 'N'}.from_{kind}"
    if field.count:
        return f"ctypes.string_at({value}, {count})" if kind == "byte" else f"[{convert}(x) for x in {value}[:{count}]]"
    if kind == "shape" and field.optional:
        return f"V.from_optional_shape({value})"
    return (
        value
        if kind in ("float", "double", "int", "uint", "uint64", "pointer", *api.handles)
        else f"{convert}({value})"
    )


def writer(api: Interface, struct: Struct) -> str:
    fields, own = api.fields(struct), members(api, struct)
    lines = [f"if value is None:\n    return sl_{struct.name}()"] if struct.inline else []
    lines.append(f"V.expect(value, T.{struct.title})")
    lines += [f"{f.name} = {to_c(api, f, f'value.{name_of(f)}')}" for f in own if f.count]
    values = [str(1) if struct.inline else f"ctypes.sizeof(sl_{struct.name})"] if struct.sized or struct.inline else []
    for field in fields:
        listed = counted_by(fields, field)
        value = field.name if field.count else to_c(api, field, f"value.{name_of(field)}")
        unused = f"{held_as(api, field)}()"
        value = f"V.count_of({listed.name})" if listed else value if field in own else unused
        value = f"{unused} if value.{field.name} is None else {value}" if field.flag else value
        value = next((f"value.{f.name} is not None" for f in own if f.flag == field.name), value)
        values.append(f"ctypes.pointer({value})" if field.by_pointer else value)
    lines.append(call(f"return sl_{struct.name}(", values, ")", 4))
    kind = f"T.{struct.title}{' | None' if struct.inline else ''}"
    return "\n".join([f"def to_{struct.name}(value: {kind}) -> sl_{struct.name}:", *indented(lines, 4)])


def packed(api: Interface, fields: tuple[Field, ...], field: Field) -> tuple[str, str]:
    """A field's code for the struct module, and its arguments."""
    value, listed = f"value.{name_of(field)}", counted_by(fields, field)
    if listed:
        return "i", f"len({listed.name} or ())"
    if field not in shown(fields):
        return "I", "0"
    if field.count:
        return "P", f"V.kept_address(items, {field.name}) if {field.name} else 0"
    if field.type in ("vec2", "size"):
        return "2f", f"{field.name}_x, {field.name}_y"
    if field.type == "color":
        return "3f", f"{field.name}_r, {field.name}_g, {field.name}_b"
    if field.type == "uint":
        return "I", f"V.to_uint({value}) & 0xFFFFFFFF"
    if field.type in ("float", "int", "bool", *api.enums):
        return "f" if field.type == "float" else "i", to_c(api, field, value)
    return f"{{ctypes.sizeof({held_as(api, field)})}}s", f"bytes({to_c(api, field, value)})"


def list_writer(api: Interface, struct: Struct) -> str:
    fields, own = api.fields(struct), members(api, struct)
    parts = [packed(api, fields, field) for field in fields]
    codes, values = zip(*parts, strict=True)
    each = [f"if type(value) is not T.{struct.title}:\n    V.expect(value, T.{struct.title})"]
    each += [f"{f.name} = {to_c(api, f, f'value.{name_of(f)}')}" for f in own if f.count]
    for field, (code, names) in zip(fields, parts, strict=True):
        if code in ("2f", "3f"):
            value = f"value.{name_of(field)}"
            each.append(f"{names} = {value if code == '2f' else f'V.channels_of({value})'}")
    each.append(call("pack(", ["items", "i * size", "size", *values], ")", 4))
    lines = [
        f"values, size = list(values), ctypes.sizeof(sl_{struct.name})",
        f'items, pack = (sl_{struct.name} * len(values))(), struct.Struct(f"@I{"".join(codes)}").pack_into',
        "try:\n    for i, value in enumerate(values):",
        *indented(each, 8),
        f'except struct.error as error:\n    raise TypeError(f"in a {struct.title}, {{error}}") from None',
        "return items if values else None",
    ]
    return "\n".join([f"def to_{struct.name}_list(values: Iterable[T.{struct.title}]) -> Any:", *indented(lines, 4)])


def reader(api: Interface, struct: Struct) -> str:
    values = []
    for field in members(api, struct):
        count = (
            "value.cells.x * value.cells.y"
            if field.count == "cells"
            else f"value.{RENAMED.get(field.count, field.count)}"
        )
        if not (struct.options and field.type in ("shape", *api.handles)):
            lacking = f" if value.{field.flag} else None" if field.flag else ""
            values.append(f"{name_of(field)}={from_c(api, field, f'value.{name_of(field)}', count)}{lacking}")
    lines = ["if not value.first:\n    return None"] if struct.inline else []
    lines.append(call(f"return T.{struct.title}(", values, ")", 4))
    kind = f"T.{struct.title}{' | None' if struct.inline else ''}"
    return "\n".join([f"def from_{struct.name}(value: sl_{struct.name}) -> {kind}:", *indented(lines, 4)])


def signature(api: Interface, function: Function) -> list[str]:
    parameters: list[str] = []
    keywords: list[str] = []
    for field in (field for field in shown(function.parameters) if field.way != "out"):
        start = f"{field.name}: {type_of(api, field)}"
        if field.spread:
            own = members(api, api.structs[field.type])
            parameters += [declared(api, f, in_class=False) for f in own if f.required]
            keywords += [declared(api, f, in_class=False) for f in own if not f.required]
        elif field.optional:
            parameters.append(f"{start} = ()" if field.count else f"{start} | None = None")
        else:
            parameters.append(start if field.default is None else f"{start} = {field.default!r}")
    if api.owner(function):
        parameters[0] = "self"
    return parameters + (["*", *keywords] if keywords else [])


def argument(api: Interface, function: Function, field: Field) -> tuple[str, str]:
    """The statement that prepares an argument, if it needs one, and the argument."""
    own, listed = f"c_{field.name}", counted_by(function.parameters, field)
    struct = api.structs.get(field.type)
    if field.way == "out":
        one = ctype(api, field.type)
        size = f"ctypes.sizeof({one})" if struct and struct.sized else ""
        return f"{own} = {f'ctypes.POINTER({one})()' if field.count else f'{one}({size})'}", own
    if listed:
        return "", f"V.count_of(c_{listed.name})"
    value = "self" if field is function.parameters[0] and api.owner(function) else field.name
    if field.spread and struct:
        options = call(f"T.{struct.title}(", (f"{name_of(f)}={name_of(f)}" for f in members(api, struct)), ")", 4)
        return f"{own} = N.to_{field.type}({options})", own
    converted = f"ctypes.c_float({value})" if field.type == "float" and not field.count else to_c(api, field, value)
    if field.type in api.handles and not field.optional:
        converted = f'V.to_handle({value}, "{field.type}", False)'
    if field.optional and field.by_pointer:
        converted = f"None if {value} is None else {converted}"
    return (f"{own} = {converted}", own) if field.count else ("", converted)


def method(api: Interface, function: Function) -> str:
    prepared = [argument(api, function, field) for field in function.parameters]
    lines = docstring(function.doc) + [statement for statement, _ in prepared if statement]
    sizes = [p.name for p in function.parameters if p.type in ("ivec2", "cells") and p.way == "in"]
    lines += [
        f"V.check_rows({p.name}, {size})" for size in sizes for p in function.parameters if p.count and p.way != "out"
    ]
    made = call(f"check(N.call_{function.name}(", (value for _, value in prepared), "))", 4)
    held = [
        (p, "self" if i == 0 else p.name)
        for i, p in enumerate(function.parameters)
        if p.type in api.handles and p.way == "in"
    ]
    # Worlds and polygons change only while the GIL is held, so a quick question about them needs no lock.
    if function.batch or any(p.changed or p.type not in ("world", "polygon") for p, _ in held):
        changed, read = (", ".join(name for p, name in held if p.changed == way) for way in (True, False))
        made = "\n".join([f"with Using([{changed}], [{read}]):", *indented([made], 4)])
    lines.append(made)
    outs = [field for field in shown(function.parameters) if field.way == "out"]
    kinds, values = [], []
    for field in outs:
        may_lack = field.type == "shape" and not field.count and not function.name.startswith("add_")
        is_simple = (field.type in CTYPES or field.type in api.enums) and not field.count
        given = Field(field.name, field.type, count=field.count, optional=may_lack)
        kinds.append(type_of(api, given, is_read=True) + (" | None" if may_lack else ""))
        values.append(from_c(api, given, f"c_{field.name}{'.value' if is_simple else ''}", "c_count.value"))
    lines += [f"return {', '.join(values)}"] if outs else []
    kind = f"tuple[{', '.join(kinds)}]" if len(outs) > 1 else kinds[0] if outs else "None"
    name = f"{'_' if function.private and api.owner(function) else ''}{api.method_name(function)}"
    return "\n".join([call(f"def {name}(", signature(api, function), f") -> {kind}:", 4), *indented(lines, 4)])


def base_class(api: Interface, handle: Handle, functions: list[Function]) -> str:
    own = [method(api, function) for function in functions if api.owner(function) is handle]
    body = "\n\n".join([*docstring(handle.doc), f'_kind = "{handle.name}"', *own])
    return "\n".join([f"class {handle.title}(Resource):", *indented([body], 4)])


def files(api: Interface) -> dict[str, str]:
    structs = [s for s in api.structs.values() if s.name not in ("segment", "transform")]
    functions = [function for function in api.functions if not function.only]
    types = [
        f"{pascal(e.name)} = Literal[{', '.join(map(repr, e.choices))}]\n{docstring(e.doc)[0]}"
        for e in api.enums.values()
    ]
    types += [public_class(api, struct) for struct in structs]
    names = [pascal(name) for name in api.enums] + [s.title for s in structs if not s.private]
    native = [native_class(api, struct) for struct in structs]
    for enum in api.enums.values():
        choices = (
            f"{enum.name.upper()}: dict[T.{pascal(enum.name)}, int] = { {c: i for i, c in enumerate(enum.choices)} }"
        )
        native.append(choices)
        native.append(
            f"def to_{enum.name}(value: T.{pascal(enum.name)}) -> int:\n"
            f"    return V.to_choice({enum.name.upper()}, value)"
        )
        native.append(
            f"def from_{enum.name}(value: int) -> T.{pascal(enum.name)}:\n    return list({enum.name.upper()})[value]"
        )
    native.append(
        "def to_rect(value: Any) -> sl_rect:\n"
        '    low, high = (value.topleft, value.bottomright) if hasattr(value, "bottomright") else value\n'
        "    return sl_rect(V.to_vec2(low), V.to_vec2(high))"
    )
    native += [(list_writer if s.name in PACKED else writer)(api, s) for s in structs if s.options]
    native += [reader(api, struct) for struct in structs if struct.name not in ("frame", "load_options")]
    native.append(
        "\n".join(
            call(
                f"call_{f.name} = declare(",
                [f'"sl_{f.name}"', str(f.batch), *(held_as(api, p) for p in f.parameters)],
                ")",
                4,
            )
            for f in functions
        )
    )
    classes = [base_class(api, handle, functions) for handle in api.handles.values() if handle.name != "meter"]
    classes += [method(api, function) for function in functions if not api.owner(function)]
    own = "from .. import _values as V\n"
    objects = "if TYPE_CHECKING:\n    from . import classes as H\n\n"
    folder = "src/python/sightline/_generated"
    return {
        f"{folder}/__init__.py": "",
        f"{folder}/types.py": f"{IMPORTS}import dataclasses\nfrom collections.abc import Sequence\n"
        f"from typing import TYPE_CHECKING, Literal, NamedTuple\n\n{own}\n{objects}"
        + call("__all__ = [", map(repr, sorted(names)), "]", 4)
        + "\n\n"
        + re.sub(r"\bT\.", "", "\n\n\n".join(types)),
        f"{folder}/native.py": f"{IMPORTS}import ctypes\nimport struct\nfrom collections.abc import Iterable\n"
        f"from typing import Any\n\n{own}from .._library import declare\nfrom . import types as T\n\n\n"
        + re.sub(r"\bN\.", "", "\n\n\n".join(native)),
        f"{folder}/classes.py": f"{IMPORTS}import ctypes\nfrom collections.abc import Iterable, Sequence\n\n{own}"
        "from .._library import Resource, Using, check\nfrom . import native as N\nfrom . import types as T\n\n\n"
        + re.sub(r"\bH\.", "", "\n\n\n".join(classes)),
    }
