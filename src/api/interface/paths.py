"""Shortest paths."""

from model import (
    COORDINATE_LIMIT,
    UNLIMITED,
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
    out_list,
)

from .sight import NOT_NEGATIVE
from .worlds import AT_HEIGHT, IGNORE, MASK, WORLD

PATH_QUERY = Struct(
    "path_query",
    "PathQuery",
    "Who walks, and from where. Name the walker's own shape in `ignore`.",
    (
        Field("from", "vec2", "A body that overlaps a wall here first steps clear.", required=True),
        Field("radius", "float", "Of the body.", limits=(0, COORDINATE_LIMIT)),
        Field("max_length", "float", "A longer way counts as none.", UNLIMITED, limits=NOT_NEGATIVE),
        MASK,
        AT_HEIGHT,
        Field("nearest", "bool", "With no way to the goal, go to the nearest place to it that has one."),
        *IGNORE,
    ),
    cpp="PathQuery",
    sized=True,
    options=True,
)

# "Path" would clash with System.IO's and pathlib's.
PATH = Struct(
    "path",
    "FoundPath",
    "A way among the walls.",
    (
        Field("length", "float"),
        Field("reaches", "bool", "Whether it ends where it was meant to, and not only at the nearest place."),
        *listed(
            "points", "vec2", "From the start to the end, in straight lines. None if there is no way.", "point_count"
        ),
    ),
)

PATH_DISTANCE = Struct(
    "path_distance",
    "PathDistance",
    "The way between the start and one other place.",
    (
        Field("length", "float", "0 if there is no way."),
        Field("next", "vec2", "Where to head from that place, and so where a sound from the start seems to be."),
        Field("reaches", "bool"),
    ),
)

FINDER = Field("finder", "path_finder")
ASKED = (changing(FINDER), WORLD, Field("query", "path_query", by_pointer=True))

FUNCTIONS = (
    create(
        "finder",
        "path_finder",
        Field("megabytes", "int"),
        doc="Between calls it keeps at most about so many megabytes. 32 suits most games.",
    ),
    destroy(FINDER),
    Function(
        "path_finder_find",
        "The shortest path. It never slips through a joint, a shared corner or a gap narrower than the body.",
        (*ASKED, Field("goal", "vec2"), out("path", "path")),
        batch=True,
    ),
    Function(
        "path_finder_distances",
        "The way to each of many places. In a large world, give a `max_length`.",
        (*ASKED, *many("places", "vec2", "place_count"), *out_list("distances", "path_distance")),
        batch=True,
    ),
    Function(
        "path_finder_find_cover",
        "The path to the nearest place, by path, at which the eye sees no part of the body.",
        (*ASKED, Field("eye", "visibility_query", by_pointer=True), out("path", "path")),
        batch=True,
    ),
)

SECTIONS = (
    Section(
        "Paths. A finder is for one thread at a time, and a list stays valid until the same thread asks for another.",
        (PATH_QUERY, PATH, PATH_DISTANCE, *FUNCTIONS),
    ),
)
