"""The light field, and all that reads it."""

from dataclasses import replace

from model import (
    FRACTION,
    HEIGHT,
    Enum,
    Field,
    Function,
    Section,
    Struct,
    changing,
    create,
    destroy,
    fill,
    many,
    out,
    out_list,
)

from .frames import SEEN_BY
from .worlds import AREA, POINT, POINTS, SHAPE, WORLD

FRAME = Field("frame", "frame", by_pointer=True)
FIELD = changing(Field("field", "field"))
THREADS = Field("threads", "pointer", c_type="const sl_threads*", optional=True)
SIZE = Field("size", "cells")
RECEIVER = Field("receiver", "uint", "Only lights whose `receivers` share a bit with this light it.", 1)
KIND = Field("kind", "map_kind", default="light")

THREADS_IN_C = """typedef void (*sl_task)(void* work, int32_t index);

/// The game's threads. `parallel_for` must call `task(work, i)` once for each i below `count`, on any
/// threads, and return when all have.
typedef struct sl_threads {
  void (*parallel_for)(void* user, int32_t count, sl_task task, void* work);
  void* user;
} sl_threads;"""

FIELDS = (
    THREADS_IN_C,
    Struct(
        "light_sample",
        "LightSample",
        "The light at a point in space.",
        (
            Field("light", "color", "Not clamped."),
            Field("direction", "vec3", "Toward where the light mostly comes from."),
        ),
    ),
    create("field", "field", THREADS),
    destroy(FIELD),
    Function(
        "field_update",
        "Checks the frame and copies it. The field goes on reading the world and the explored map, so it can be "
        "read only for as long as they exist. After an error it is empty.",
        (FIELD, WORLD, FRAME),
        private=True,
    ),
    Function(
        "field_light_at",
        "The light map's value at a point of the world, not clamped, whether or not it is on screen.",
        (FIELD, POINT, RECEIVER, out("light", "color")),
    ),
    Function(
        "field_air_at", "The air that the camera shows over a point of the floor.", (FIELD, POINT, out("air", "color"))
    ),
    Function(
        "field_sample",
        "The light at many points in space, whose z is their height. There must be a sample for each.",
        (FIELD, *many("points", "vec3"), *fill("samples", "light_sample", "sample_count"), RECEIVER),
        method="sample_into",
        batch=True,
    ),
    Function(
        "field_sight_at",
        "How well the viewers see a point, from 0 to 1. For a shape that stands there, name it, or else none.",
        (FIELD, POINT, Field("shape", "shape", optional=True), out("share", "float")),
    ),
)

MAP = Field("map", "explored")
KNOWN = changing(MAP)
CELL_SIZE = Field("cell_size", "float")
VIEWER = Field("viewer", "visibility_query", by_pointer=True)

EXPLORED = (
    create("map", "explored", AREA, CELL_SIZE, doc="A map that remembers nothing outside the area."),
    create("map", "explored", CELL_SIZE, suffix="create_endless"),
    destroy(MAP),
    Function("explored_reveal", "Remembers what the viewer sees, however dark.", (KNOWN, WORLD, VIEWER), batch=True),
    Function(
        "explored_reveal_lit",
        "Remembers what the viewer sees, only as well as it is lit.",
        (KNOWN, FIELD, VIEWER),
        batch=True,
    ),
    Function("explored_reveal_polygon", "Remembers all within an outline, whatever walls are there.", (KNOWN, *POINTS)),
    Function(
        "explored_merge",
        "Remembers all that another map does. They must have one cell size, and areas that start at one corner.",
        (KNOWN, Field("other", "explored")),
        batch=True,
    ),
    Function("explored_clear", "Forgets everything.", (KNOWN,)),
    Function("explored_at", "From 0 for never seen to 1.", (MAP, POINT, out("share", "float")), method="explored_at"),
    Function(
        "explored_read",
        "For a minimap: lays pixels over the area, and sets a byte for each. Rows go from the least y.",
        (MAP, AREA, SIZE, *fill("pixels", "byte")),
        method="read_into",
        batch=True,
    ),
    Function("explored_save", "Bytes for a saved game, the same in every language.", (MAP, *out_list("bytes", "byte"))),
    create("map", "explored", *many("bytes", "byte"), suffix="restore"),
)

PICTURE = changing(Field("map", "light_map"))
STATS = out("stats", "stats")


def short_draw(name: str, doc: str, item: str) -> Function:
    pixels = Field("pixels", "pointer", c_type=f"const {item}*", way="out")
    return Function(name, doc, (PICTURE, WORLD, FRAME, SIZE, pixels), only="web")


LIGHT_MAPS = (
    Enum(
        "map_kind",
        "MAP",
        ("light", "air", "direction"),
        "The light, to multiply by; the air, to add; or the way to the light, for normal maps.",
        "MapKind",
    ),
    Struct(
        "stats",
        "FrameStats",
        "The work that the last frame took.",
        (
            Field("lights_drawn", "int", "Those whose reach touches the view."),
            Field("polygons_built", "int", "For lights and viewers that are new, moved or near an edit."),
            Field("polygons_reused", "int", "For the rest."),
        ),
        sized=True,
    ),
    create("map", "light_map", THREADS),
    destroy(PICTURE),
    Function(
        "light_map_draw_field",
        "Fills RGBA pixels, in rows from the top with no padding. They must be aligned to four bytes.",
        (PICTURE, FIELD, SIZE, *fill("pixels", "byte"), KIND),
        method="draw_into",
        batch=True,
    ),
    Function(
        "light_map_draw_field_unclamped",
        "Fills four floats for each pixel, which may be above 1.",
        (PICTURE, FIELD, SIZE, *fill("pixels", "float"), KIND),
        method="draw_unclamped_into",
        batch=True,
    ),
    short_draw(
        "light_map_draw",
        "The short way, with a field and pixels of the map's own. They last until it next draws.",
        "uint8_t",
    ),
    short_draw("light_map_draw_unclamped", "The same with four floats a pixel.", "float"),
    Function("light_map_stats", "", (PICTURE, STATS), private=True),
)

METER = Field("meter", "meter")
MESH = changing(Field("mesh", "upright"))
TRIANGLES = out("triangles", "triangles")
SIDES = (
    Field("corner", "vec3", "Where its picture's top left is."),
    Field("across", "vec3", "From there to the top right."),
    Field("down", "vec3", "From there to the bottom left."),
)
TRIANGLE = Field("triangle", "bool", "Leaves out the half at the bottom right.")

SPRITES = (
    Function("meter_create", "The short way to measure light.", (out("meter", "meter"),), only="web"),
    destroy(METER),
    Function(
        "meter_light_at", "As sl_field_light_at.", (METER, WORLD, FRAME, POINT, out("light", "color")), only="web"
    ),
    Function(
        "meter_sample",
        "As sl_field_sample. `samples` has room for `count`.",
        (METER, WORLD, FRAME, *many("points", "vec3"), fill("samples", "light_sample")[0]),
        only="web",
    ),
    Struct(
        "sprite",
        "UprightSprite",
        "A picture that stands at its feet and faces the camera.",
        (
            Field("feet", "vec2", "Where it stands.", required=True),
            Field("extent", "size", "In world units.", limits=HEIGHT, required=True, cpp="size", other="size"),
            Field("pivot", "vec2", "The place in the picture that is at the feet.", (0.5, 1), limits=(-16, 16)),
            Field("body", "shape", "The shape that it belongs to, or none.", optional=True),
            Field("flip", "bool", "Mirrors it about its feet."),
            Field("lift", "float", "The feet's height.", limits=HEIGHT),
            Field("cells", "cells", "Of the grid on which light is measured, or 0 to choose.", limits=(0, 256)),
            replace(RECEIVER, since="1.2"),
        ),
        cpp="UprightSprite",
        sized=True,
        options=True,
    ),
    Struct(
        "surface",
        "Surface",
        "A parallelogram in space: a wall, a roof, a deck or a ramp.",
        (
            *(replace(field, required=True) for field in SIDES),
            Field("shape", "shape", "Under fog it is as seen as this is, or none.", optional=True),
            Field("shading", "float", "How far each light is dimmed by the cosine to it.", limits=FRACTION),
            TRIANGLE,
            RECEIVER,
            Field("cells", "cells", "Of the grid on which light is measured, or 0 to choose.", limits=(0, 256)),
        ),
        cpp="Surface",
        sized=True,
        options=True,
    ),
    Struct("surface_place", "SurfacePlace", "Where a surface is.", (*SIDES, TRIANGLE), private=True),
    Function(
        "surfaces_of",
        "The sides of a shape that the camera sees, from the back to the front, and then a solid's lid.",
        (WORLD, SHAPE, SEEN_BY, *out_list("places", "surface_place")),
        private=True,
    ),
    Struct(
        "upright_vertex",
        "UprightVertex",
        "One corner of a sprite's grid.",
        (
            Field("position", "vec2", "On the screen."),
            Field("uv", "vec2", "In the picture, from 0 at its top left to 1."),
            Field("light", "color", "Multiply the picture by it."),
            Field("direction", "vec3", "Toward where the light mostly comes from."),
        ),
    ),
    Struct(
        "upright_part",
        "UprightPart",
        "Where one sprite is among the vertices and the indices.",
        tuple(Field(name, "int") for name in ("first_vertex", "vertex_count", "first_index", "index_count")),
    ),
    Struct(
        "triangles",
        "Triangles",
        "The arrays stay valid until their sl_upright next builds.",
        (
            Field("vertices", "pointer", c_type="const sl_upright_vertex*"),
            Field("indices", "pointer", c_type="const int32_t*"),
            Field("vertex_count", "int"),
            Field("index_count", "int"),
        ),
        private=True,
    ),
    create("mesh", "upright"),
    destroy(MESH),
    Function(
        "upright_build_all",
        "Lights all of a frame's sprites into one buffer. There must be a part for each.",
        (MESH, FIELD, *many("sprites", "sprite"), *fill("parts", "upright_part", "part_count"), TRIANGLES),
        private=True,
        batch=True,
    ),
    Function(
        "upright_build_surfaces",
        "The same for surfaces.",
        (MESH, FIELD, *many("surfaces", "surface"), *fill("parts", "upright_part", "part_count"), TRIANGLES),
        private=True,
        batch=True,
    ),
    Function(
        "upright_build",
        "The short way, for one sprite and with a field of the mesh's own.",
        (MESH, WORLD, FRAME, Field("sprite", "sprite", by_pointer=True), TRIANGLES),
        only="web",
    ),
)

GL = changing(Field("gl", "gl"))
HOW = Field("options", "draw_options", by_pointer=True, optional=True, spread=True)

OPENGL = (
    Enum(
        "pass",
        "PASS",
        ("final", "light", "air"),
        "Whether to light what has been drawn, replace it, or only add the air.",
        "Pass",
    ),
    Struct(
        "draw_options",
        "GlDrawOptions",
        "The textures are the game's own names, or 0. Each is stretched over the viewport, bottom row first.",
        (
            Field("pass", "pass", "What is drawn."),
            Field("view_size", "size", "The viewport's size in the camera's units, or 0 for pixels."),
            Field("color_texture", "uint", "The unlit scene, in place of the framebuffer's.", cpp="surfaces.color"),
            Field("normal_texture", "uint", "The scene's normals.", cpp="surfaces.normal"),
            Field("emissive_texture", "uint", "What shines by itself.", cpp="surfaces.emissive"),
            Field("height_texture", "uint", "Red is each pixel's height above the floor.", cpp="surfaces.height"),
            Field("height_scale", "float", "World units for a red of 1 in that.", 1, cpp="surfaces.height_scale"),
            Field("premultiplied", "bool", "Keeps each lit channel within the pixel's alpha.", since="1.2"),
            Field("air", "bool", "Whether the final pass adds the air.", True, since="1.2"),
        ),
        cpp="DrawOptions",
        sized=True,
        options=True,
    ),
    "typedef void (*sl_gl_function)(void);\ntypedef sl_gl_function (*sl_gl_loader)(const char* name);",
    create(
        "gl",
        "gl",
        Field("get_proc_address", "pointer", c_type="sl_gl_loader"),
        THREADS,
        doc="Pass `SDL_GL_GetProcAddress`, `glfwGetProcAddress` or the like.",
    ),
    destroy(GL),
    Function(
        "gl_draw_field",
        "Lights the bound framebuffer's viewport, and leaves OpenGL's state as it was.",
        (GL, FIELD, HOW),
        method="draw",
        batch=True,
    ),
    Function("gl_draw", "The short way, with a field of the renderer's own.", (GL, WORLD, FRAME, HOW), only="web"),
    Function("gl_stats", "", (GL, STATS), private=True),
)

SECTIONS = (
    Section("Light fields. Keep one, update it once in each frame, and use it on one thread at a time.", FIELDS),
    Section("Explored maps: the memory behind fog of war", EXPLORED),
    Section("Light maps. Keep one from frame to frame, on one thread at a time.", LIGHT_MAPS),
    Section("The meter, and upright sprites. Keep one of each for each thread.", SPRITES),
    Section("OpenGL 3.3 or OpenGL ES 3.0. Make, use and destroy an sl_gl while the same context is current.", OPENGL),
)
