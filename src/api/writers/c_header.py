"""The C header."""

from pathlib import Path

from model import ALL_LAYERS, BASIC, FULL_TURN, UNLIMITED, Enum, Field, Function, Interface, Struct, sentence, shown

from .text import comment, default_of

NAMED = {UNLIMITED: "SL_UNLIMITED", FULL_TURN: "SL_FULL_TURN", ALL_LAYERS: "SL_ALL_LAYERS"}


def c_type(api: Interface, field: Field) -> str:
    """As a field, or as a parameter."""
    name = field.c_type or (BASIC[field.type][0] if field.type in BASIC else f"sl_{field.type}")
    name = "int32_t" if field.type in api.enums else name
    if field.way == "fill" or (field.way == "out" and not field.count):
        return f"{name}*"
    if not api.is_pointer(field):
        return name
    return (f"{name} const*" if field.type == "text" else f"const {name}*") + ("*" if field.way == "out" else "")


def constant(enum: Enum, choice: str) -> str:
    return f"SL_{enum.prefix}_{choice.upper()}"


def note(api: Interface, field: Field) -> str:
    value = default_of(api, field)
    words = [sentence(field)]
    if isinstance(value, str):
        words.append(f"Default {constant(api.enums[field.type], value)}." if field.default else "")
        words.append("" if field.default else f"One of SL_{api.enums[field.type].prefix}_*.")
    elif field.default and value:
        parts = value if isinstance(value, tuple) else (value,)
        words.append(f"Default {', '.join(NAMED.get(part) or f'{part:.3g}' for part in parts)}.")
    if field.flag:
        words.append(f"It counts only with `{field.flag}`.")
    if field.type == "view" and field.optional:
        words.append("If set, it takes the place of `camera`.")
    if field.optional and field.type != "shape":
        words.append("Optional.")
    return " ".join(word for word in words if word)


def field_lines(api: Interface, field: Field, prefix: str = "") -> list[str]:
    inner = api.structs.get(field.type)
    if inner and inner.inline:
        flag = f"sl_bool {field.name};  ///< Whether the next {len(inner.fields)} count."
        return [flag, *(line for own in inner.fields for line in field_lines(api, own, f"{field.name}_"))]
    return [*comment(note(api, field), "  /// "), f"{c_type(api, field)} {prefix}{field.name};"]


def struct_lines(api: Interface, struct: Struct) -> list[str]:
    if struct.inline:
        return []
    lines = [line for field in struct.fields for line in field_lines(api, field)]
    if all(field.type == "vec2" for field in struct.fields):
        lines = [f"sl_vec2 {', '.join(field.name for field in struct.fields)};"]
    size = ["uint32_t size;"] if struct.sized else []
    name = f"sl_{struct.name}"
    return ["", *comment(struct.doc, "/// "), f"typedef struct {name} {{", *size, *lines, f"}} {name};", ""]


def function_lines(api: Interface, function: Function) -> list[str]:
    nullable = [
        f"`{p.name}`" for p in shown(function.parameters) if p.optional and not p.count and "*" in c_type(api, p)
    ]
    doc = function.doc + (f" Optional: {', '.join(nullable)}." if nullable else "")
    parameters = ", ".join(f"{c_type(api, p)} {p.name}" for p in function.parameters)
    return [*comment(doc.strip(), "/// "), f"SL_API sl_status sl_{function.name}({parameters});"]


def item_lines(api: Interface, item: Enum | Struct | Function | str) -> list[str]:
    if isinstance(item, Enum):
        constants = ", ".join(f"{constant(item, choice)} = {i}" for i, choice in enumerate(item.choices))
        return [*comment(item.doc, "/// "), f"enum {{ {constants} }};"]
    if isinstance(item, Struct):
        return struct_lines(api, item)
    return function_lines(api, item) if isinstance(item, Function) else ["", item, ""]


def files(api: Interface) -> dict[str, str]:
    sized = [struct.name for struct in api.structs.values() if struct.sized]
    parts = {
        "HANDLES": [f"typedef struct sl_{name} {{ uint32_t index, generation; }} sl_{name};" for name in api.handles],
        "SECTIONS": [
            line
            for section in api.sections
            for line in (f"\n// ---- {section.title}\n", *(x for item in section.items for x in item_lines(api, item)))
        ],
        "INITS": [f"SL_API sl_status sl_init_{name}(sl_{name}* value, uint32_t size);" for name in sized],
        "DEFAULTS": [f"SL_DEFINE_DEFAULT({name})" for name in sized],
    }
    text = Path(__file__).with_name("sightline.h.in").read_text(encoding="utf-8")
    for key, lines in parts.items():
        text = text.replace(f"@{key}@", "\n".join(lines))
    return {"src/c/include/sightline/sightline.h": text}
