"""Worlds and their shapes."""

import math

from model import (
    ALL_LAYERS,
    BRIGHTNESS,
    FRACTION,
    HEIGHT,
    UNLIMITED,
    Enum,
    Field,
    Function,
    Section,
    Struct,
    changing,
    create,
    destroy,
    listed,
    many,
    out,
)

WORLD = Field("world", "world")
EDITED = changing(WORLD)
SHAPE = Field("shape", "shape")
GRID = Field("grid", "shape")
POINT = Field("point", "vec2")
AREA = Field("area", "rect")
MASK = Field("mask", "uint", "Only shapes on one of these layers count.", ALL_LAYERS)
IGNORE = listed("ignore", "shape", "These shapes never count.", "ignore_count")
AT_HEIGHT = Field("height", "float", "Only shapes that are there at this height count.", limits=HEIGHT)

VALUES = (
    Struct("rect", "Rect", "A box that lies along the axes.", (Field("min", "vec2"), Field("max", "vec2"))),
    Struct("segment", "Segment", "", (Field("from", "vec2"), Field("to", "vec2")), private=True),
    Struct(
        "transform",
        "Transform",
        "",
        (
            Field("position", "vec2", "Where its origin is."),
            Field("rotation", "float", "About its origin, from +x toward +y.", radians=True),
        ),
        cpp="Transform",
        private=True,
    ),
)

SHAPE_OPTIONS = Struct(
    "shape_options",
    "ShapeOptions",
    "All about a shape but its outline.",
    (
        Field("transform", "transform", flat=True),
        Field("layers", "uint", "It blocks queries whose mask shares a bit with this.", 1),
        Field("enabled", "bool", "If false it blocks nothing, as an open door.", True),
        Field("one_way", "bool", "For lines and loops: one wound from +x toward +y is seen out of, not into."),
        Field("bottom", "float", "Its lowest height above the ground.", limits=HEIGHT, scene=2),
        Field("top", "float", "Its highest, `bottom` or more.", UNLIMITED, limits=(0, math.inf), scene=2),
        Field("material", "material", "What it does to light and sight.", scene=2),
        Field(
            "color", "color", "What glass or mist lets through, or a wall bounces.", (1, 1, 1), limits=FRACTION, scene=2
        ),
        Field("emission", "color", "The glow that it gives off.", limits=BRIGHTNESS, scene=2),
        Field("user_data", "uint64", "The game's own."),
        Field(
            "thickness",
            "float",
            "Of the mist that lets `color` through. Above 0, to 16,777,216.",
            100,
            since="1.2",
            scene=3,
        ),
    ),
    cpp="ShapeOptions",
    sized=True,
    options=True,
)

FILTER = Struct(
    "filter", "Filter", "Which shapes count.", (MASK, AT_HEIGHT, *IGNORE), cpp="Filter", sized=True, options=True
)

WALL = Struct(
    "wall",
    "Wall",
    "One wall, where it stands now.",
    (
        Field("segment", "segment", flat=True),
        SHAPE,
        Field("wall", "uint", "Its number within the shape.", other="number"),
        Field("solid", "bool", "Whether it is part of the outline of a solid or a grid."),
        Field("one_way", "bool"),
    ),
)


def add(kind: str, doc: str, *parameters: Field, private: bool = False) -> Function:
    options = Field("options", "shape_options", by_pointer=True, optional=True, spread=True)
    added = out("shape", "shape", optional=True)
    return Function(f"add_{kind}", doc, (EDITED, *parameters, options, added), private=private)


def edit(name: str, doc: str, *parameters: Field) -> Function:
    return Function(name, doc, (EDITED, SHAPE, *parameters))


POINTS = many("points", "vec2")

CALLS = (
    create("world", "world"),
    Function(
        "world_copy", "Its shapes have the same handles in the copy.", (WORLD, out("copy", "world")), private=True
    ),
    destroy(WORLD),
    Function(
        "world_optimize", "Makes queries faster, with the same answers. Call it once a level is loaded.", (EDITED,)
    ),
    add("line", "Adds an open polyline.", *POINTS),
    add("loop", "Adds a closed polyline, with nothing inside.", *POINTS),
    add(
        "solid",
        "Adds a filled polygon, in either winding.",
        *POINTS,
        Field("holes", "ring", count="hole_count", optional=True),
        Field("hole_count", "int"),
    ),
    add("box", "Adds a solid that reaches `half_size` to each side of its position.", Field("half_size", "vec2")),
    add("circle", "Adds a solid regular polygon.", Field("radius", "float"), Field("sides", "int", default=32)),
    add(
        "grid",
        "Adds solid tiles. They go row by row, and are non-zero for solid. With none, all are empty.",
        Field("cells", "cells"),
        Field("cell_size", "vec2"),
        Field("tiles", "byte", count="count", optional=True),
        Field("count", "int"),
    ),
    edit("remove", "Any later use of the shape is an error."),
    edit(
        "set_transform",
        "Turns the shape about its origin, and then moves it there.",
        Field("position", "vec2"),
        Field("rotation", "float", default=0),
    ),
    edit("set_enabled", "A disabled shape blocks nothing.", Field("enabled", "bool")),
    edit("set_layers", "Puts the shape on these layers.", Field("layers", "uint")),
    edit("set_user_data", "Keeps a number of the game's with the shape.", Field("user_data", "uint64")),
    edit("set_heights", "Sets where the shape starts and ends.", Field("bottom", "float"), Field("top", "float")),
    edit("set_material", "Sets what the shape does to light and sight.", Field("material", "material")),
    edit("set_color", "Sets what glass or mist lets through, or a wall bounces.", Field("color", "color")),
    edit("set_emission", "Sets the glow that the shape gives off.", Field("emission", "color")),
    edit(
        "set_options",
        "Sets all of the shape's options at once. `one_way` must stay as it is.",
        Field("options", "shape_options", by_pointer=True),
    ),
    Function("set_tile", "Fills or digs a cell.", (EDITED, GRID, Field("cell", "ivec2"), Field("solid", "bool"))),
    Function("has_shape", "False once the shape is removed.", (WORLD, SHAPE, out("has", "bool"))),
    Function("get_options", "The shape's options, as they are now.", (WORLD, SHAPE, out("options", "shape_options"))),
    Function("get_tile", "Whether a cell is solid.", (WORLD, GRID, Field("cell", "ivec2"), out("solid", "bool"))),
)

SECTIONS = (
    Section("Boxes and places", VALUES),
    Section(
        "Worlds. Any number of threads may query one while none edits it.",
        (
            Enum(
                "material",
                "MATERIAL",
                ("opaque", "body", "glass", "mist"),
                "A body is a character, and never shades its own footprint. Glass and mist tint light, but not sight.",
                "ShapeMaterial",
            ),
            SHAPE_OPTIONS,
            FILTER,
            WALL,
            *CALLS,
        ),
    ),
)
