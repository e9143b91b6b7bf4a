"""The manual's list of every option."""

from model import ALL_LAYERS, FULL_TURN, UNLIMITED, Field, Interface, Struct, sentence, shown

from .text import default_of, number

START = """# Options

Every language takes these, with these defaults. C++, C and Python spell the names as here, TypeScript in camel case and
C# in Pascal case. [Visibility](visibility.md), [paths](paths.md), [rendering](rendering.md), [heights](heights.md),
[atmosphere](atmosphere.md) and [glow](glow.md) give their exact meanings.

| Language | Differs in this |
|---|---|
| C++ | A sun, a zone, a sky and the settings are `SunLight`, `AmbientZone`, `SkyLight` and `LightingSettings`. |
| C++ | A shape's `position` and `rotation` are in its `transform`. `color_texture` and its like are in `surfaces`. |
| Python | A path query's `from` is `start`. |
| TypeScript | Textures drop `_texture` from their names. On a see-through canvas, `premultiplied` is true by default. |

"""
NAMED = {UNLIMITED: "unlimited", FULL_TURN: "a full turn", ALL_LAYERS: "all bits"}


def default_text(api: Interface, field: Field) -> str:
    value = default_of(api, field)
    if field.required:
        return "required"
    if field.flag:
        return (
            "not set"
            if field.since
            else "black in C and C++, and in TypeScript with no `light` or `haze`; else not set"
        )
    if isinstance(value, tuple):
        return ", ".join(f"{part:.3g}" for part in value)
    if isinstance(value, bool | str):
        return f"`{str(value).lower()}`"
    if value is None:
        return "the defaults" if field.type in ("view", "settings") else "none"
    return NAMED.get(value) or number(value)


def table(api: Interface, struct: Struct) -> str:
    rows = [f"## {struct.title}\n\n{struct.doc}\n\n| Field | Default | Meaning |\n|---|---|---|"]
    for field in (field for field in shown(api.fields(struct)) if field.type != "pointer"):
        enum = api.enums.get(field.type)
        choices = f" One of {', '.join(f'`{choice}`' for choice in enum.choices)}." if enum else ""
        rows.append(f"| `{field.label}` | {default_text(api, field)} | {sentence(field)}{choices} |")
    return "\n".join(rows)


def files(api: Interface) -> dict[str, str]:
    return {
        "docs/options.md": START
        + "\n"
        + "\n\n".join(table(api, s) for s in api.structs.values() if s.options and not s.private)
    }
