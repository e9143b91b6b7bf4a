"""TypeScript's low layer: the types, their layout in 32-bit WebAssembly, and a function for each call.

A type T is written by `writeT(heap, address, value, name)` and read by `readT(heap, address, shapes)`. Those of
the basic types are in src/web/lib/values.ts.
"""

import json
import re

from model import BASIC, Field, Function, Interface, Struct, sentence, shown

from .text import call, camel, counted_by, default_of, indented, number, pascal

NUMBERS = ("float", "double", "int", "uint", "uint64", "byte", "pointer")
GIVEN = {"bool": "boolean", "text": "string", "ivec2": "V.Vec2", "cells": "V.Size", "ring": "V.Points"}
LISTS = {"vec2": "V.Points", "vec3": "V.Points3", "byte": "ArrayLike<number>", "float": "ArrayLike<number>"}
READ = {"color": "V.Rgb", "ring": "Float32Array"}
READ_LISTS = {"vec2": "Float32Array<ArrayBuffer>", "byte": "Uint8Array<ArrayBuffer>"}
FILLED = {"byte": "Uint8Array | Uint8ClampedArray", "upright_part": "Int32Array"}
# A light map cannot show light above 1, so WebGL does not either unless it is asked to, or maps tones.
DEFAULTS = {"overbright": '(value.toneMapping ?? "none") !== "none"'}
# A zone that is given nothing else has an ambient, which is black.
FLAGS = {
    "has_ambient": "value.ambient === undefined ? (value.light ?? value.haze) === undefined : value.ambient !== null"
}
# A shape has a `userData` of its own, and a wall's number was released under this name.
LEFT_OUT = ("user_data",)
NAMES = {"number": "wall"}


def name_of(field: Field) -> str:
    return camel(NAMES.get(field.label, field.label))


def members(api: Interface, struct: Struct) -> list[Field]:
    return [field for field in shown(api.fields(struct)) if field.name not in LEFT_OUT]


def size_of(api: Interface, type_: str) -> int:
    if type_ in api.structs:
        return offsets(api, api.structs[type_])[""]
    return BASIC[type_][1] if type_ in BASIC else 8 if type_ in api.handles else 4


def offsets(api: Interface, struct: Struct) -> dict[str, int]:
    """Of each field, and under "" of the end."""
    found = {}
    at = 4 if struct.sized or struct.inline else 0
    for field in api.fields(struct):
        found[field.name] = at = at + (-at % 8 if field.type == "uint64" else 0)
        at += 4 if api.is_pointer(field) else size_of(api, field.type)
    return found | {"": at}


def type_of(api: Interface, field: Field, *, is_read: bool = False) -> str:
    kind = field.type
    if kind in api.handles or kind == "shape":
        one = f'V.Of<"{kind}">' + (" | null" if is_read and field.optional else "")
    elif kind in api.structs:
        one = f"T.{api.structs[kind].title}" + (" | null" if api.structs[kind].inline else "")
    elif kind in api.enums:
        one = f"T.{pascal(kind)}"
    else:
        one = (is_read and READ.get(kind)) or ("number" if kind in NUMBERS else GIVEN.get(kind, f"V.{pascal(kind)}"))
    if field.way == "fill":
        return FILLED.get(kind, "Float32Array")
    if field.count:
        return READ_LISTS.get(kind, f"{one}[]") if is_read else LISTS.get(kind, f"readonly {one}[]")
    return one


def doc_lines(text: str) -> list[str]:
    return [f"/** {re.sub(r'`([a-z_]+)`', lambda word: f'`{camel(word[1])}`', text)} */"] if text else []


def interface(api: Interface, struct: Struct) -> str:
    lines = []
    for field in members(api, struct):
        mark = "?" if struct.options and not field.required else ""
        constant = "readonly " if struct.name == "rect" else ""
        lacking = " | null" if field.flag else ""
        lines += doc_lines(sentence(field))
        lines.append(f"{constant}{name_of(field)}{mark}: {type_of(api, field, is_read=not struct.options)}{lacking};")
    return "\n".join([*doc_lines(struct.doc), f"export interface {struct.title} {{", *indented(lines, 2), "}"])


def function_for(api: Interface, verb: str, type_: str) -> str:
    if type_ in api.handles or (type_ == "shape" and verb == "write"):
        return f"V.{verb}{'Held' if verb == 'write' else 'Handle'}"
    return f"{'V' if type_ in BASIC else 'L'}.{verb}{pascal(type_)}"


def put_list(api: Interface, field: Field, value: str) -> str:
    """An expression that allocates the list, gives its address, and leaves its length in `heap.count`."""
    if field.type in LISTS:
        return f'V.put{pascal(field.type)}List(heap, {value}, "{name_of(field)}")'
    write = function_for(api, "write", field.type)
    return f'V.putList(heap, {size_of(api, field.type)}, {write}, {value}, "{name_of(field)}")'


def put(api: Interface, field: Field, value: str) -> str:
    write = function_for(api, "write", field.type)
    return f'{write}(heap, heap.allocate({size_of(api, field.type)}), {value}, "{name_of(field)}")'


def read_list(api: Interface, field: Field, address: str, count: str) -> str:
    if field.type in READ_LISTS:
        return f"V.read{pascal(field.type)}List(heap, {address}, {count})"
    read = function_for(api, "read", field.type)
    return f"V.readList(heap, {size_of(api, field.type)}, {read}, {address}, {count}, shapes)"


def write_field(api: Interface, field: Field, at: dict[str, int]) -> list[str]:
    key, place = name_of(field), f"at + {at[field.name]}"
    default = default_of(api, field)
    value = f"value.{key}"
    if field.count:
        pointer = put_list(api, field, value if field.required else f"{value} ?? V.none")
        return [f"heap.setWord({place}, {pointer});", f"heap.setWord(at + {at[field.count]}, heap.count);"]
    if field.by_pointer:
        return [f"heap.setWord({place}, {put(api, field, f'{value} ?? V.defaults')});"]
    write = f'{function_for(api, "write", field.type)}(heap, {place}, {{}}, "{key}");'
    if field.required:
        return [write.format(f'{value} ?? refuse("{key}", "given")')]
    if field.flag:
        given = FLAGS.get(field.flag, f"{value} !== undefined && {value} !== null")
        flag = f'V.writeBool(heap, at + {at[field.flag]}, {given}, "{key}");'
        return [flag, f"if ({value} !== undefined && {value} !== null) {write.format(value)}"]
    if isinstance(default, tuple) and any(default):
        parts = ", ".join(map(number, default))
        stated = f"heap.setFloats({place}, {parts});"
        return [f"if ({value} === undefined) {stated}", f"else {write.format(value)}"]
    if field.default is None or not default or default == (0, 0):
        return [f"if ({value} !== undefined) {write.format(value)}"]
    text = f'"{camel(default)}"' if isinstance(default, str) else str(default).lower()
    return [write.format(f"{value} === undefined ? {DEFAULTS.get(field.name, text)} : {value}")]


def writer(api: Interface, struct: Struct) -> str:
    at = offsets(api, struct)
    lines = ["if (value === null) return at;"] if struct.inline else []
    lines += [f"V.start(heap, at, {at['']}, value, name);"]
    lines += [f"heap.setWord(at, {at[''] if struct.sized else 1});"] if struct.sized or struct.inline else []
    for field in members(api, struct):
        lines += write_field(api, field if struct.options else Field(field.name, field.type, required=True), at)
    start = f"export function write{pascal(struct.name)}("
    parameters = ["heap: Heap", "at: number", f"value: {type_of(api, Field('', struct.name))}", "name: string"]
    return "\n".join([call(start, parameters, "): number {", 2), *indented([*lines, "return at;"], 2), "}"])


def reader(api: Interface, struct: Struct) -> str:
    at = offsets(api, struct)
    parts = []
    for field in members(api, struct):
        place = f"at + {at[field.name]}"
        if struct.options and field.type in (*api.handles, "shape"):
            continue
        if field.count:
            count = f"heap.word(at + {at[field.count]})"
            count += f" * heap.word(at + {at[field.count] + 4})" if field.count == "cells" else ""
            value = read_list(api, field, f"heap.word({place})", count)
        else:
            value = f"{function_for(api, 'read', field.type)}(heap, {place}, shapes)"
        value = f"heap.word(at + {at[field.flag]}) === 0 ? null : {value}" if field.flag else value
        parts.append(f"{name_of(field)}: {value}{'!' if field.type == 'shape' and not field.optional else ''}")
    lines = ["if (heap.word(at) === 0) return null;"] if struct.inline else []
    lines.append(call("return { ", parts, " };", 2))
    head = f"export const read{pascal(struct.name)}: V.Reader<{read_type(api, struct)}> = (heap, at, shapes) => {{"
    return "\n".join([head, *indented(lines, 2), "};"])


def read_type(api: Interface, struct: Struct) -> str:
    is_whole = struct.options and not any(field.type in (*api.handles, "shape") for field in struct.fields)
    name = f"Required<T.{struct.title}>" if is_whole else f"T.{struct.title}"
    return name + (" | null" if struct.inline else "")


def argument(api: Interface, function: Function, field: Field) -> tuple[str, str]:
    """The statement that prepares an argument, if it needs one, and the argument."""
    name, listed = camel(field.name), counted_by(function.parameters, field)
    own = f"{name}At"
    if field.way == "out":
        size = 4 if field.count else size_of(api, field.type)
        is_sized = not field.count and field.type in api.structs and api.structs[field.type].sized
        return f"const {own} = {f'V.blank(heap, {size})' if is_sized else f'heap.allocate({size})'};", own
    if listed:
        return f"const {name} = heap.count;", name
    if field.way == "fill":
        return f'const {own} = V.makeRoom(heap, {name}, {size_of(api, field.type)}, "{name}");', own
    if field.count:
        return f"const {own} = {put_list(api, field, name)};", own
    if field.type in ("float", "pointer"):
        return "", f'V.checkedNumber({name}, "{name}")'
    if field.type in ("int", "uint"):
        return "", f'V.checkedInteger({name}, "{name}")'
    value = put(api, field, name)
    value = f"heap.word({value})" if field.type in ("bool", "text") or field.type in api.enums else value
    return (
        "",
        f"{name} === undefined ? {0 if field.by_pointer else 'V.noShape(heap)'} : {value}" if field.optional else value,
    )


def result(api: Interface, function: Function, field: Field) -> tuple[str, str]:
    """Its type, and the expression that reads it."""
    own = f"{camel(field.name)}At"
    if field.type in api.handles or function.name.startswith("add_"):
        return "V.Handle", f"V.readHandle(heap, {own})"
    if field.count:
        kind = type_of(api, field, is_read=True).replace('V.Of<"shape">', '(V.Of<"shape"> | null)')
        return kind, read_list(api, field, f"heap.word({own})", "heap.word(countAt)")
    struct = api.structs.get(field.type)
    kind = read_type(api, struct) if struct else type_of(api, field, is_read=True)
    return kind + (
        " | null" if field.type == "shape" else ""
    ), f"{function_for(api, 'read', field.type)}(heap, {own}, shapes)"


def has_shapes(api: Interface, type_: str) -> bool:
    struct = api.structs.get(type_)
    return type_ == "shape" or bool(struct and not struct.options and any(f.type == "shape" for f in struct.fields))


def wrapper(api: Interface, function: Function) -> str:
    given = [field for field in shown(function.parameters) if field.way != "out"]
    outs = [field for field in shown(function.parameters) if field.way == "out"]
    parameters = ["heap: Heap"]
    if any(has_shapes(api, field.type) for field in outs) and not function.name.startswith("add_"):
        parameters.append("shapes: V.Shapes")
    for field in given:
        kind = "V.Held" if field.type in api.handles else type_of(api, field)
        is_optional = field.optional and not field.count and field.type != "pointer"
        parameters.append(f"{camel(field.name)}: {kind}{' | undefined' if is_optional else ''}")
    prepared = [argument(api, function, field) for field in function.parameters]
    lines = [statement for statement, _ in prepared if statement]
    lines.append(call(f"heap.check(heap.module._sl_{function.name}(", (value for _, value in prepared), "));", 2))
    lines += [f"V.copyOut(heap, {camel(f.name)}At, {camel(f.name)});" for f in given if f.way == "fill"]
    results = [result(api, function, field) for field in outs]
    kinds, values = (", ".join(parts) for parts in zip(*results, strict=True)) if results else ("void", "")
    kinds, values = (f"[{kinds}]", f"[{values}]") if len(results) > 1 else (kinds, values)
    lines += (
        [f"return {values if 'shapes: V.Shapes' in parameters else values.replace(', shapes)', ')')};"]
        if results
        else []
    )
    head = call(f"export function {camel(function.name)}(", parameters, f"): {kinds} {{", 2)
    body = ["const mark = heap.mark();", "try {", *indented(lines, 2), "} finally {", "  heap.release(mark);", "}"]
    return "\n".join([head, *indented(body, 2), "}"])


def enum_functions(name: str, choices: tuple[str, ...]) -> str:
    words = ", ".join(f'"{camel(choice)}"' for choice in choices)
    return f"""const {camel(name)}Choices = [{words}] as const;
export function write{pascal(name)}(heap: Heap, at: number, value: T.{pascal(name)}, name: string): number {{
  return V.writeChoice(heap, at, {camel(name)}Choices, value, name);
}}
export const read{pascal(name)}: V.Reader<T.{pascal(name)}> = (heap, at) => {camel(name)}Choices[heap.word(at)]!;"""


def files(api: Interface) -> dict[str, str]:
    structs = [s for s in api.structs.values() if s.name not in ("segment", "transform")]
    functions = [f for f in api.functions if f.only != "c" and f.name != "set_user_data"]
    types = [
        "\n".join(
            [
                *doc_lines(e.doc),
                f"export type {pascal(e.name)} = {' | '.join(json.dumps(camel(c)) for c in e.choices)};",
            ]
        )
        for e in api.enums.values()
    ]
    types += [interface(api, struct) for struct in structs]
    layouts = [enum_functions(enum.name, enum.choices) for enum in api.enums.values()]
    layouts += [
        writer(api, struct) for struct in structs if (struct.options and not struct.private) or struct.name == "rect"
    ]
    layouts += [reader(api, struct) for struct in structs if struct.name not in ("frame", "load_options")]
    sizes = ", ".join(f"{camel(s.name)}: {size_of(api, s.name)}" for s in structs if not s.sized and not s.options)
    exported = "\n".join(f"  _sl_{f.name}(...values: number[]): number;" for f in api.functions)
    imports = 'import type { Heap } from "../heap.js";\nimport * as V from "../values.js";\n'
    own_types = 'import type * as T from "./types.js";\n\n'
    folder = "src/web/lib/generated"
    return {
        f"{folder}/types.ts": 'import type * as V from "../values.js";\n\n' + re.sub(r"\bT\.", "", "\n\n".join(types)),
        f"{folder}/layouts.ts": 'import { refuse } from "../errors.js";\n'
        + imports
        + own_types
        + re.sub(r"\bL\.", "", "\n\n".join(layouts))
        + f"\n\nexport const sizes = {{ {sizes} }} as const;",
        f"{folder}/calls.ts": imports
        + 'import * as L from "./layouts.js";\n'
        + own_types
        + "\n\n".join(wrapper(api, function) for function in functions),
        f"{folder}/exports.ts": f"export interface Exports {{\n{exported}\n}}",
    }
