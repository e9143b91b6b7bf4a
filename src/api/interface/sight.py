"""The questions that a world answers, and the polygons that come of them."""

import math

from model import (
    BRIGHTNESS,
    FRACTION,
    FULL_TURN,
    UNLIMITED,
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

from .worlds import AREA, AT_HEIGHT, IGNORE, MASK, POINT, SHAPE, WORLD

NOT_NEGATIVE = (0, math.inf)
EYE = Field("eye", "vec2", "Where it looks from.", required=True)
RANGE = Field("range", "float", "How far it reaches.", UNLIMITED, limits=NOT_NEGATIVE)
DIRECTION = Field("direction", "float", "The middle of the cone, from +x toward +y.", radians=True)
CONE = Field("cone", "float", "The cone's full opening.", FULL_TURN, limits=NOT_NEGATIVE, radians=True)

VISIBILITY_QUERY = Struct(
    "visibility_query",
    "VisibilityQuery",
    "An eye: for a polygon, or as a viewer in a frame.",
    (
        EYE,
        RANGE,
        DIRECTION,
        CONE,
        MASK,
        Field("arc_tolerance", "float", "How far chords may stray from an arc, over `range`: 1e-6 to 0.25.", 0.001),
        AT_HEIGHT,
        Field("range_softness", "float", "For a viewer: the outer part of the range that fades.", limits=FRACTION),
        Field("taller_than", "float", "Only shapes whose top is above this count.", limits=NOT_NEGATIVE),
        Field("bodies", "bool", "Whether bodies count.", True),
        *IGNORE,
        Field(
            "night_vision",
            "color",
            "For a viewer: the least light in what it sees within `night_range`.",
            limits=BRIGHTNESS,
            since="1.2",
        ),
        Field("night_range", "float", "How far night vision reaches.", UNLIMITED, limits=NOT_NEGATIVE, since="1.2"),
    ),
    cpp="VisibilityQuery",
    sized=True,
    options=True,
)

RAY_QUERY = Struct(
    "ray_query",
    "RayQuery",
    "A ray.",
    (
        EYE,
        Field("direction", "vec2", "Of any length but zero.", (1, 0), required=True),
        RANGE,
        MASK,
        AT_HEIGHT,
        *IGNORE,
    ),
    cpp="RayQuery",
    sized=True,
    options=True,
)

RAY_HIT = Struct(
    "ray_hit",
    "RayHit",
    "Where a ray ended.",
    (
        Field("shape", "shape", "None if the ray met no wall.", optional=True),
        Field("wall", "uint", "Its number within the shape."),
        POINT,
        Field("normal", "vec2", "Of unit length, and facing the ray."),
        Field("distance", "float"),
        Field("cell", "ivec2", "The tile that was hit, or (-1, -1)."),
        Field("clear_point", "vec2", "Beside `point`, on the ray's side. For a circle, where its centre stops."),
    ),
)

POLYGON = Field("polygon", "polygon")
FILTER = Field("filter", "filter", by_pointer=True, optional=True, spread=True)
RAY = Field("query", "ray_query", by_pointer=True, spread=True)
HIT = out("hit", "ray_hit")
PUSH = (WORLD, POINT, Field("margin", "float"), FILTER, out("moved", "vec2"))


def line_of_sight(name: str, doc: str, point: str) -> Function:
    return Function(name, doc, (WORLD, Field("eye", point), Field("target", point), FILTER, out("clear", "bool")))


QUERIES = (
    Function(
        "visibility",
        "Replaces `polygon` with what the eye sees. If the query breaks a limit, the polygon may be emptied.",
        (WORLD, Field("query", "visibility_query", by_pointer=True), changing(POLYGON)),
        private=True,
    ),
    line_of_sight("line_of_sight", "Whether the eye sees the target.", "vec2"),
    line_of_sight("line_of_sight_3d", "The same in space, with heights as z.", "vec3"),
    Function(
        "transmission",
        "How much of each channel of light gets from one point in space to another: none with no line of sight, "
        "and else what glass and mist leave.",
        (WORLD, Field("eye", "vec3"), Field("target", "vec3"), FILTER, out("part", "color")),
    ),
    Function("raycast", "The first wall on a ray.", (WORLD, RAY, HIT)),
    Function("raycast_all", "Every wall on a ray, nearest first.", (WORLD, RAY, *out_list("hits", "ray_hit"))),
    Function("circle_cast", "Moves a circle along a ray, up to a wall.", (WORLD, RAY, Field("radius", "float"), HIT)),
    Function(
        "is_seen",
        "Whether any part of the shape's footprint is in the polygon.",
        (WORLD, SHAPE, Field("sight", "polygon"), out("seen", "bool")),
    ),
    Function("covers", "Whether the shape is solid at the point.", (WORLD, SHAPE, POINT, out("covers", "bool"))),
    Function(
        "solid_at",
        "The earliest added solid that holds the point, or none.",
        (WORLD, POINT, FILTER, out("solid", "shape")),
    ),
    Function("push_out", "The nearest point that is `margin` outside every solid.", PUSH),
    Function("push_clear", "The nearest point that is `margin` from every solid, line and loop.", PUSH),
    Function("walls_in", "The walls whose boxes touch the area.", (WORLD, AREA, FILTER, *out_list("walls", "wall"))),
    Function(
        "all_walls_in",
        "The walls of every shape whose boxes touch the area, even of an open door: for finding what was clicked.",
        (WORLD, AREA, *out_list("walls", "wall")),
    ),
    Function(
        "solids_in",
        "The solids and grids whose boxes touch the area.",
        (WORLD, AREA, FILTER, *out_list("solids", "shape")),
    ),
)

EYES = many("eyes", "vec2", "eye_count")

BATCHES = (
    Function(
        "see_circles",
        "For each eye in turn and each circle, 1 if any of it is seen and else 0. There is one radius, or one for "
        "each centre.",
        (
            WORLD,
            *many("eyes", "visibility_query", "eye_count"),
            *many("centers", "vec2", "center_count"),
            *many("radii", "float", "radius_count"),
            *fill("seen", "byte"),
        ),
        batch=True,
    ),
    Function(
        "lines_of_sight",
        "For each target, 1 if it is seen and else 0. There is one eye, or one for each target.",
        (WORLD, *EYES, *many("targets", "vec2", "target_count"), *fill("clear", "byte"), FILTER),
        batch=True,
    ),
    Function(
        "ray_distances",
        "How far a ray goes in each direction. There is one eye, or one for each direction.",
        (
            WORLD,
            *EYES,
            *many("directions", "vec2", "direction_count"),
            Field("range", "float"),
            *fill("distances", "float"),
            FILTER,
        ),
        batch=True,
    ),
)

CENTER = Field("center", "vec2")
SHARE = out("share", "double")

POLYGONS = (
    Enum("edge_kind", "EDGE", ("wall", "shadow", "arc", "limit"), "What an edge of a polygon lies on."),
    Struct(
        "edge",
        "Edge",
        "One edge of a polygon.",
        (
            Field("shape", "shape", "None unless it lies on a wall.", optional=True),
            Field("wall", "uint", "Its number within the shape."),
            Field("kind", "edge_kind"),
        ),
    ),
    Struct(
        "outline",
        "Outline",
        "The arrays are the polygon's own, and stay valid until it is replaced or destroyed.",
        (
            Field("vertices", "pointer", c_type="const sl_vec2*"),
            Field("edges", "pointer", "Edge i runs from vertex i to the next.", c_type="const sl_edge*"),
            Field("count", "int"),
            Field("eye", "vec2"),
        ),
        private=True,
    ),
    create("polygon", "polygon"),
    Function("polygon_copy", "The copy has none of the scratch memory.", (POLYGON, out("copy", "polygon")), only="web"),
    destroy(POLYGON),
    Function("polygon_outline", "", (POLYGON, out("outline", "outline")), private=True),
    Function("polygon_area", "Of the outline, whose arcs are chords.", (POLYGON, out("area", "double")), private=True),
    Function("polygon_bounds", "", (POLYGON, out("bounds", "rect")), private=True),
    Function("polygon_contains", "Exact. The boundary counts.", (POLYGON, POINT, out("contains", "bool"))),
    Function(
        "polygon_circle_exposure",
        "The share of a circle's area, from 0 to 1, that is seen.",
        (POLYGON, CENTER, Field("radius", "float"), SHARE),
    ),
    Function(
        "polygon_box_exposure",
        "The share of a box's area, from 0 to 1, that is seen.",
        (POLYGON, CENTER, Field("half_size", "vec2"), Field("rotation", "float", default=0), SHARE),
    ),
    Function(
        "polygon_seen_shapes", "The shapes that have a seen wall, each once.", (POLYGON, *out_list("shapes", "shape"))
    ),
)

SECTIONS = (
    Section(
        "Queries. A list stays valid until the same thread calls the same function.",
        (VISIBILITY_QUERY, RAY_QUERY, RAY_HIT, *QUERIES),
    ),
    Section("Sight for crowds. Each answer is the single call's.", BATCHES),
    Section("Polygons. One holds its query's scratch memory too: reuse it, on one thread at a time.", POLYGONS),
)
