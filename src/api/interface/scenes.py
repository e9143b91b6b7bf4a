"""Scene files, and other editors' levels."""

from model import UNLIMITED, Enum, Field, Function, Section, Struct, create, destroy, listed, out

READ_FILE_IN_C = """\
/// Gives a file's bytes, which must last until it is next called or the load returns. False if there is none.
typedef sl_bool (*sl_read_file)(void* user, const char* path, const uint8_t** bytes, int32_t* count);"""

TYPES = (
    Enum("wall_kind", "WALL", ("line", "loop", "solid", "grid"), "Which call adds a scene's shape."),
    Enum("wall_role", "ROLE", ("wall", "door", "window"), "What a scene's shape is for."),
    READ_FILE_IN_C,
    Struct(
        "load_options",
        "LoadOptions",
        "How to import a level.",
        (
            Field("top", "float", "For imported walls that have none of their own.", UNLIMITED),
            Field("require_walls", "bool", "If false, a level with no walls opens with a warning.", True),
            *listed("walls", "text", "What blocks light. With none, the importer guesses.", "wall_count"),
            Field("level", "text", "Which of a project's levels, or of a scene's storeys, to take.", optional=True),
            Field("read_file", "pointer", "In place of the disk.", c_type="sl_read_file", optional=True),
            Field("user", "pointer", "For `read_file`."),
        ),
        sized=True,
        options=True,
    ),
    Struct(
        "scene_info",
        "SceneInfo",
        "",
        (
            Field("bounds", "rect"),
            *(Field(f"{name}_count", "int") for name in ("wall", "light", "sun", "zone", "viewer")),
            *listed("warnings", "text", "", "warning_count"),
        ),
        sized=True,
        private=True,
    ),
    Struct(
        "scene_wall",
        "SceneShape",
        "One of a scene's shapes, as the arguments of the call that adds its kind.",
        (
            Field("kind", "wall_kind"),
            Field("role", "wall_role"),
            Field("shape", "shape", "In each world that is made from the scene."),
            Field("cells", "cells"),
            Field("cell_size", "vec2"),
            Field("point_count", "int"),
            Field("hole_count", "int"),
            Field("points", "vec2", count="point_count"),
            Field("holes", "ring", count="hole_count"),
            Field("tiles", "byte", count="cells"),
            Field("name", "text"),
        ),
        sized=True,
    ),
    Struct(
        "image",
        "ImageFile",
        "A picture's file, for the game to decode: its path, or else its bytes, or neither.",
        (Field("path", "text", "Empty if it has none."), Field("bytes", "byte", count="count"), Field("count", "int")),
    ),
)

SCENE = Field("scene", "scene")
NAME = out("name", "text", optional=True)


def get(what: str, *parameters: Field, doc: str = "") -> Function:
    return Function(f"scene_get_{what}", doc, (SCENE, *parameters), private=True)


def get_item(what: str, type_: str, *parameters: Field) -> Function:
    return get(what, Field("index", "int"), out(what, type_), *parameters)


CALLS = (
    create(
        "scene",
        "scene",
        Field("path", "text"),
        Field("options", "load_options", by_pointer=True, optional=True),
        suffix="load",
        doc="SL_UNSUPPORTED if the library was built without SIGHTLINE_SCENE.",
    ),
    destroy(SCENE),
    Function(
        "scene_create_world",
        "A new world, not optimized yet. A shape's user data is its index among the scene's walls.",
        (SCENE, out("world", "world")),
        private=True,
    ),
    get("info", out("info", "scene_info")),
    get(
        "picture",
        out("image", "image", optional=True),
        out("area", "rect", optional=True),
        out("pixels_per_grid", "float", optional=True),
        doc="The art, if it is one upright picture, as a tabletop map's is, and the area that it covers. Otherwise "
        "the image is empty and the area is all 0. `pixels_per_grid` is the side of a level's cell in pixels, or 0.",
    ),
    get("view", out("camera", "view"), doc="Its rotation, squash and height scale. The rest is the default."),
    get("settings", out("settings", "settings")),
    get_item("wall", "scene_wall", out("options", "shape_options", optional=True)),
    get_item("light", "light", NAME, out("texture", "image", optional=True)),
    get_item("sun", "sun", NAME),
    get_item("zone", "zone", NAME),
    get_item("viewer", "visibility_query", NAME),
)

SECTIONS = (
    Section(
        "Scene files and other editors' levels. Text is UTF-8, and what a scene gives lasts as long as it does.",
        (*TYPES, *CALLS),
    ),
)
