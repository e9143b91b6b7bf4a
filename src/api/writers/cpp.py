"""The translation between C's structs and C++'s, and the lists of a scene file's fields."""

from model import Field, Interface, Struct

from .text import number

NAMESPACE = "namespace sightline::{0} {{\n\n{1}\n\n}}  // namespace sightline::{0}"


def path_of(field: Field) -> str:
    return field.name if field.cpp is None else field.cpp


def translated(struct: Struct) -> list[Field]:
    counts = {field.count for field in struct.fields}
    return [field for field in struct.fields if path_of(field) and field.name not in counts]


def from_c(api: Interface, field: Field, given: str, out: str, is_optional: bool = False) -> str:
    """A statement that copies one field into the C++ struct."""
    value, target = f"{given}{field.name}", f"{out}{path_of(field)}"
    inner = api.structs.get(field.type)
    if field.count:
        return f'assign({target}, {value}, {given}{field.count}, "{field.name}");'
    if inner and inner.inline:
        own = "".join(from_c(api, f, f"{value}_", f"{target}->") for f in inner.fields)
        return f"{target}.reset(); if ({value} != 0) {{ {target}.emplace(); {own} }}"
    if field.flag and is_optional:
        return f"{target}.reset(); if ({given}{field.flag} != 0) {target} = from_c({value});"
    if field.type in api.enums:
        value = f"enum_of<{api.enums[field.type].cpp}>({value})"
    elif field.type in api.handles:
        value = f"{value}.generation != 0 ? object({value}) : {api.handles[field.type].cpp}()"
    elif field.type == "bool":
        value += " != 0"
    elif field.type not in ("float", "int", "uint", "uint64"):
        value = f"from_c({value})"
    return f"{target} = {value};"


def to_c(api: Interface, field: Field, given: str, out: str, is_optional: bool = False) -> str:
    """The other way. A list of points or stops stays the C++ struct's own, and handles are not carried over."""
    value, target = f"{given}{path_of(field)}", f"{out}{field.name}"
    inner = api.structs.get(field.type)
    if field.count and field.type in ("vec2", "ramp_stop"):
        return f"{target} = array_as<const sl_{field.type}>({value}.data()); {out}{field.count} = count_of({value});"
    if field.count or field.type in api.handles:
        return ""
    if inner and inner.inline:
        own = "".join(to_c(api, f, f"{field.name}.", f"{target}_") for f in inner.fields)
        return f"{target} = {value}.has_value(); const auto {field.name} = {value}.value_or({inner.cpp}()); {own}"
    if field.flag and is_optional:
        return f"{out}{field.flag} = {value}.has_value(); {target} = to_c({value}.value_or(Color(0)));"
    if field.type == "vec3":
        return f"{target} = {{{value}.x, {value}.y, {value}.z}};"
    if field.type in api.enums:
        return f"{target} = number_of({value});"
    return f"{target} = {value if field.type in ('float', 'int', 'uint', 'uint64', 'bool') else f'to_c({value})'};"


def to_c_name(struct: Struct) -> str:
    """C has two structs for a camera."""
    return "to_view" if struct.name == "view" else "to_c"


def translation(api: Interface, struct: Struct) -> tuple[str, str]:
    """Its declarations, and its definitions."""
    name, fields = f"sl_{struct.name}", translated(struct)
    copy = f"void copy_from_c(const {name}& given, {struct.cpp}& out)"
    back = f"{name} {to_c_name(struct)}(const {struct.cpp}& given)"
    short = (
        f"inline {struct.cpp} from_c(const {name}& given) {{ {struct.cpp} out; copy_from_c(given, out); return out; }}"
    )
    # A flag that C++ lacks is part of a std::optional there.
    flags = {field.name for field in struct.fields if not path_of(field)}
    there = "\n".join(from_c(api, field, "given.", "out.", field.flag in flags) for field in fields)
    here = "\n".join(filter(None, (to_c(api, field, "given.", "out.", field.flag in flags) for field in fields)))
    return (
        f"{copy};\n{back};\n{short}",
        f"{copy} {{\n{there}\n}}\n\n{back} {{\n{name} out{{}};\n{here}\nreturn out;\n}}",
    )


def sized(api: Interface, struct: Struct) -> tuple[str, str]:
    name = f"sl_{struct.name}"
    last = [field for field in struct.fields if not field.since][-1].name
    pointers = [f"offsetof({name}, {field.name})" for field in api.fields(struct) if api.is_pointer(field)]
    facts = f"""template <> struct Sized<{name}> {{
        static constexpr const char* name = "{name}";
        static constexpr std::size_t least = offsetof({name}, {last}) + sizeof({name}::{last});
        static constexpr std::size_t first_pointer = {pointers[0] if pointers else f"sizeof({name})"};
        static {name} defaults();
        }};"""
    own = "".join(f"out.{f.name} = {number(f.default)};" for f in struct.fields if isinstance(f.default, float | int))
    own += "".join(f"out.{f.name} = to_c(Camera());" for f in struct.fields if f.type == "camera")
    body = f"return {to_c_name(struct)}({struct.cpp}());" if struct.cpp else f"{name} out{{}}; {own} return out;"
    return facts, f"{name} Sized<{name}>::defaults() {{ {body} }}"


def scene_list(struct: Struct, holder: str) -> str:
    """The body of a `list_fields`."""
    lines = []
    version = 1
    for field in (field for field in struct.fields if field.scene):
        if field.scene != version:
            version = field.scene
            lines.append(f"visit.since({version});")
        verb = "required" if field.required else "angle" if field.radians else "field"
        lines.append(f'visit.{verb}("{field.name}", &{holder}::{field.name});')
    return "\n".join(lines)


def scene_lists(api: Interface) -> str:
    shape = api.structs["shape_options"]
    pairs = "\n".join(f"visit(&SceneWall::{f.name}, &ShapeOptions::{f.name});" for f in shape.fields if f.scene)
    start = "template <class Visitor>\nvoid "
    parts = [
        f"{start}list_fields(Visitor& visit, const {s.cpp}* /*type*/) {{\n{scene_list(s, s.cpp)}\n}}"
        for s in (api.structs["light"], api.structs["sun"])
    ]
    parts.append(
        f"/// The fields that a wall shares with ShapeOptions.\n"
        f"{start}list_traits(Visitor& visit) {{\n{scene_list(shape, 'SceneWall')}\n}}"
    )
    parts.append(
        f"/// Gives each of those with its namesake.\n{start}for_each_trait(const Visitor& visit) {{\n{pairs}\n}}"
    )
    return '#pragma once\n\n#include "sightline/scene_data.hpp"\n\n' + NAMESPACE.format("detail", "\n\n".join(parts))


def files(api: Interface) -> dict[str, str]:
    structs = api.structs.values()
    pairs = [translation(api, struct) for struct in structs if struct.cpp and not struct.inline]
    pairs += [sized(api, struct) for struct in structs if struct.sized]
    kinds = "\n".join(
        f"template <> struct Kind<sl_{h.name}> {{ using Object = {h.cpp};"
        f'static constexpr char name[] = "sl_{h.name}"; }};'
        for h in api.handles.values()
    )
    inits = "\n".join(
        f"sl_status sl_init_{s.name}(sl_{s.name}* value, uint32_t size) {{ return sightline::c::init(value, size); }}"
        for s in structs
        if s.sized
    )
    declarations = "\n\n".join(declared for declared, _ in pairs)
    lint = "// NOLINT{}(bugprone-sizeof-expression): some of the fields are pointers."
    header = f"{kinds}\n\n{lint.format('BEGIN')}\n{declarations}\n{lint.format('END')}"
    source = NAMESPACE.format("c", "\n\n".join(defined for _, defined in pairs))
    return {
        "src/c/generated/structs.hpp": '#pragma once\n\n#include "c/handles.hpp"\n#include "c/sized.hpp"\n\n'
        + NAMESPACE.format("c", header),
        "src/c/generated/structs.cpp": f'#include "c/generated/structs.hpp"\n\n{source}\n\n{inits}',
        "src/scene/generated/fields.hpp": scene_lists(api),
    }
