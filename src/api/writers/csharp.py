"""C#'s low layer: the types, the library's own structs and functions, and each handle's methods.

It keeps to C# 7.2, which Mono's compiler and old releases of Unity take. src/csharp/Call.cs has the rest.
"""

import re

from model import UNLIMITED, Field, Function, Handle, Interface, Struct, sentence, shown

from .text import call, camel, comment, counted_by, default_of, indented, number, pascal

TYPES = {"uint64": "ulong", "text": "string", "pointer": "IntPtr", "shape": "Shape", "ring": "Vector2[]"}
TYPES |= {"vec2": "Vector2", "size": "Vector2", "vec3": "Vector3", "color": "Vector3", "ivec2": "Int2", "cells": "Int2"}
NATIVE = {"bool": "int", "text": "IntPtr", "ring": "Ring"}
USINGS = (
    "using System;\nusing System.Collections.Generic;\nusing System.Numerics;\nusing System.Runtime.InteropServices;\n"
)


def is_mirrored(struct: Struct) -> bool:
    """Whether C# has a public type for it, and a private struct with C's layout. If not, one struct is both."""
    return struct.options or struct.sized or any(field.count for field in struct.fields)


def type_of(api: Interface, type_: str) -> str:
    if type_ in api.structs or type_ in api.handles:
        return (api.structs.get(type_) or api.handles[type_]).title
    return pascal(type_) if type_ in api.enums else TYPES.get(type_, type_)


def native_type(api: Interface, type_: str) -> str:
    if type_ in api.structs and is_mirrored(api.structs[type_]):
        return f"Native.sl_{type_}"
    return "Shape" if type_ in api.handles else NATIVE.get(type_) or type_of(api, type_)


def held_as(api: Interface, field: Field) -> str:
    stars = "**" if field.count and field.way == "out" else "*" if api.is_pointer(field) else ""
    return native_type(api, field.type) + stars


def summary(text: str) -> list[str]:
    text = re.sub(r"`(\w+)`", lambda word: f"<c>{pascal(word[1])}</c>", text)
    return [line.lstrip() for line in comment(f"<summary>{text}</summary>", " " * 8 + "/// ")] if text else []


def block(head: str, lines: list[str]) -> str:
    return "\n".join([head, "{", *indented(lines, 4), "}"])


def members(api: Interface, struct: Struct) -> list[Field]:
    return [field for field in shown(api.fields(struct)) if not (struct.options and field.type == "pointer")]


def initial(api: Interface, field: Field) -> str:
    kind, value = type_of(api, field.type), default_of(api, field)
    if field.count or field.type in ("view", "settings"):
        return f"new {f'List<{kind}>' if field.count else kind}()"
    if field.default is None or value is None:
        return ""
    if isinstance(value, tuple):
        return f"new {kind}({', '.join(f'{number(part)}f' for part in value)})"
    if isinstance(value, str):
        return f"{kind}.{pascal(value)}"
    if isinstance(value, bool):
        return str(value).lower()
    return "Limits.Unlimited" if value == UNLIMITED else number(value) + ("f" if kind == "float" else "")


def to_c(api: Interface, field: Field, value: str) -> str:
    """For one that is no list."""
    struct = api.structs.get(field.type)
    if struct and is_mirrored(struct):
        return f"Sightline.{struct.title}.{'Put' if field.by_pointer else 'ToNative'}(call, {value})"
    if field.type in api.handles or field.type == "text":
        return f"call.{'Put' if field.type == 'text' else 'Use'}({value})"
    return f"{value} ? 1 : 0" if field.type == "bool" else value


def put_list(api: Interface, field: Field, value: str) -> str:
    struct = api.structs.get(field.type)
    if struct and is_mirrored(struct):
        return f"Sightline.{struct.title}.PutAll(call, {value})"
    return f"call.Put{pascal(field.type)}s({value})"


def from_c(api: Interface, field: Field, value: str, count: str = "") -> str:
    struct = api.structs.get(field.type)
    if field.count:
        return f"Call.Read{pascal(field.type)}s({value}, {count})"
    if struct and is_mirrored(struct):
        return f"Sightline.{struct.title}.FromNative(ref {value})"
    return {"bool": f"{value} != 0", "text": f"Call.ReadText({value})"}.get(field.type, value)


def writers(api: Interface, struct: Struct) -> list[str]:
    native, title = f"Native.sl_{struct.name}", struct.title
    lines = [f"var to = default({native});"]
    lines.append(
        "if (from == null) return to;"
        if struct.inline
        else f'if (from == null) throw new ArgumentNullException("{camel(struct.name)}");'
    )
    lines += [f"to.first = {'1' if struct.inline else f'sizeof({native})'};"] if struct.sized or struct.inline else []
    for field in members(api, struct):
        value = f"from.{pascal(field.label)}"
        if field.flag:
            lines.append(f"to.{field.flag} = {value}.HasValue ? 1 : 0;")
            value += ".GetValueOrDefault()"
        lines.append(f"to.@{field.name} = {(put_list if field.count else to_c)(api, field, value)};")
        lines += [f"to.{field.count} = call.Count;"] if field.count else []
    room = f"var to = ({native}*)call.Allocate(sizeof({native}), {{}});"
    each = ["int count = from == null ? 0 : from.Count;", room.format("count")]
    each += ["for (int i = 0; i < count; ++i) to[i] = ToNative(call, from[i]);", "call.Count = count;", "return to;"]
    one = ["if (from == null) return null;", room.format(1), "*to = ToNative(call, from);", "return to;"]
    return [
        block(f"internal static {native} ToNative(Call call, {title} from)", [*lines, "return to;"]),
        block(f"internal static {native}* Put(Call call, {title} from)", one),
        block(f"internal static {native}* PutAll(Call call, IReadOnlyList<{title}> from)", each),
    ]


def reader(api: Interface, struct: Struct) -> str:
    values = []
    for field in members(api, struct):
        count = "from.cells.X * from.cells.Y" if field.count == "cells" else f"from.{field.count}"
        if not (struct.options and field.type in ("shape", *api.handles)):
            lacking = f"from.{field.flag} == 0 ? ({type_of(api, field.type)}?)null : " if field.flag else ""
            values.append(f"{pascal(field.label)} = {lacking}{from_c(api, field, f'from.@{field.name}', count)}")
    lines = ["if (from.first == 0) return null;"] if struct.inline else []
    lines.append(call(f"return new {struct.title} {{ ", values, " };", 4))
    return block(f"internal static {struct.title} FromNative(ref Native.sl_{struct.name} from)", lines)


def public_type(api: Interface, struct: Struct) -> str:
    lines: list[str] = []
    access = "internal" if struct.private else "public"
    if not is_mirrored(struct):
        for field in api.fields(struct):
            name = pascal(field.label)
            flag = [f"public bool {name} => {camel(field.label)} != 0;", f"private readonly int {camel(field.label)};"]
            lines += summary(sentence(field)) + (
                flag if field.type == "bool" else [f"public {type_of(api, field.type)} {name};"]
            )
        return "\n".join([*summary(struct.doc), block(f"{access} partial struct {struct.title}", lines)])
    for field in members(api, struct):
        kind = type_of(api, field.type) + ("?" if field.flag else "")
        kind = kind if not field.count else "byte[]" if kind == "byte" else f"List<{kind}>"
        start = initial(api, field) if struct.options else ""
        lines += [
            *summary(sentence(field)),
            f"public {kind} {pascal(field.label)} {{ get; set; }}{start and f' = {start};'}",
        ]
    functions = writers(api, struct) if struct.options else []
    functions += [reader(api, struct)] if struct.name not in ("frame", "load_options") else []
    sort = "struct" if struct.name == "stats" else "sealed class"
    body = lines + [line for function in functions for line in ("", function)]
    return "\n".join([*summary(struct.doc), block(f"{access} unsafe {sort} {struct.title}", body)])


def parameter(api: Interface, function: Function, field: Field) -> str:
    kind, name = type_of(api, field.type), camel(field.name)
    if field.way == "fill":
        return f"Span<{kind}> {name}"
    if field.way == "out":
        return f"List<{kind}> {name}" if field.count else f"out {'Shape' if field.type in api.handles else kind} {name}"
    if field.count:
        is_span = field.type not in ("ring", *api.structs)
        kind = f"ReadOnlySpan<{kind}>" if is_span else f"IReadOnlyList<{kind}>"
    later = shown(function.parameters[function.parameters.index(field) :])
    may_default = all(f.optional or f.default is not None or (f.way == "out" and not f.count) for f in later)
    is_class = field.by_pointer or kind.startswith("IReadOnlyList")
    value = field.default if field.default is not None else "null" if is_class else f"default({kind})"
    value = f"{kind}.{pascal(field.default)}" if isinstance(field.default, str) else value
    return f"{kind} {name}" + (f" = {value}" if may_default else "")


def method(api: Interface, function: Function) -> str:
    owner = api.owner(function)
    outs = [field for field in shown(function.parameters) if field.way == "out"]
    returned = outs[0] if outs and (not outs[0].count or outs[0].type == "byte") else None
    given = [field for field in shown(function.parameters)[1 if owner else 0 :] if field is not returned]
    # A list that is to be filled comes before the options, which may be left out.
    given.sort(key=lambda field: field.optional and field.way == "in")
    ordered = Function("", "", tuple(given))
    before, arguments, after, pins = [], [], [], []
    for field in function.parameters:
        name, listed = camel(field.name), counted_by(function.parameters, field)
        own, struct = f"c{pascal(field.name)}", api.structs.get(field.type)
        if field.way == "out":
            before.append(f"{held_as(api, field)[:-1]} {own} = default({held_as(api, field)[:-1]});")
            before += [f"{own}.first = sizeof({native_type(api, field.type)});"] if struct and struct.sized else []
            arguments.append(f"&{own}")
            if field.count and field is not returned:
                before.append(f"if ({name} == null) throw new ArgumentNullException(nameof({name}));")
                after += [f"{name}.Clear();", f"for (int i = 0; i < cCount; ++i) {name}.Add({own}[i]);"]
            elif field in outs and field is not returned:
                after.append(f"{name} = {from_c(api, field, own)};")
        elif listed:
            is_filled = listed.way == "fill"
            before += [] if is_filled else [f"int {own} = call.Count;"]
            arguments.append(f"{camel(listed.name)}.Length" if is_filled else own)
        elif field.way == "fill":
            pins.append(f"fixed ({held_as(api, field)} {own} = &MemoryMarshal.GetReference({name}))")
            arguments.append(own)
        elif field.count:
            before.append(f"var {own} = {put_list(api, field, name)};")
            arguments.append(own)
        elif field.type in api.handles:
            arguments.append(f'call.Use({"this" if field is function.parameters[0] else name}, "{name}")')
        else:
            arguments.append(to_c(api, field, name))
    made = call(f"Call.Check(Native.sl_{function.name}(", arguments, "));", 4)
    after += [f"return {from_c(api, returned, f'c{pascal(returned.name)}', 'cCount')};"] if returned else []
    body = block("using (Call call = Call.Begin())", [*before, *pins, *indented([made], 4 * len(pins)), *after])
    kind = (
        "void"
        if not returned
        else "byte[]"
        if returned.count
        else "Shape"
        if returned.type in api.handles
        else type_of(api, returned.type)
    )
    access = ("internal " if function.private else "public ") + ("" if owner else "static ")
    name = ("Raw" if function.private and owner else "") + pascal(api.method_name(function))
    head = call(f"{access}{kind} {name}(", (parameter(api, ordered, field) for field in given), ")", 4)
    return "\n".join([*summary(function.doc), block(head, [body])])


def handle_class(api: Interface, handle: Handle, functions: list[Function]) -> str:
    own = [f"internal override int Destroy(Shape id) => Native.sl_{handle.name}_destroy(id);"]
    own += [method(api, function) for function in functions if api.owner(function) is handle]
    return "\n".join(
        [
            *summary(handle.doc),
            block(f"public sealed unsafe partial class {handle.title} : Resource", ["\n\n".join(own)]),
        ]
    )


def native_class(api: Interface, structs: list[Struct]) -> str:
    lines = []
    for struct in filter(is_mirrored, structs):
        fields = ["public int first;"] if struct.sized or struct.inline else []
        fields += [f"public {held_as(api, field)} @{field.name};" for field in api.fields(struct)]
        lines += [block(f"internal struct sl_{struct.name}", fields), ""]
    for function in (f for f in api.functions if f.only != "web" and f.name != "meter_destroy"):
        parameters = (f"{held_as(api, field)} @{field.name}" for field in function.parameters)
        lines += ["[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]"]
        lines += [call(f"internal static extern int sl_{function.name}(", parameters, ");", 4)]
    return block("internal static unsafe partial class Native", lines)


def source(parts: list[str]) -> str:
    start = "// <auto-generated />\n#pragma warning disable 169, 649, 1591\n"
    return f"{start}{USINGS}\n" + block("namespace Sightline", ["\n\n".join(parts)])


def files(api: Interface) -> dict[str, str]:
    structs = [s for s in api.structs.values() if s.name not in ("segment", "transform")]
    functions = [function for function in api.functions if not function.only]
    enums = [
        "\n".join([*summary(e.doc), block(f"public enum {pascal(e.name)}", [f"{pascal(c)}," for c in e.choices])])
        for e in api.enums.values()
    ]
    classes = [handle_class(api, handle, functions) for handle in api.handles.values() if handle.name != "meter"]
    for title, is_private in (
        ("public static unsafe class Cameras", False),
        ("internal static unsafe class Make", True),
    ):
        own = [method(api, f) for f in functions if not api.owner(f) and f.private == is_private]
        classes.append(block(title, ["\n\n".join(own)]))
    return {
        "src/csharp/Generated/Types.cs": source(enums + [public_type(api, struct) for struct in structs]),
        "src/csharp/Generated/Native.cs": source([native_class(api, structs)]),
        "src/csharp/Generated/Classes.cs": source(classes),
    }
