"""What to light: lamps, suns, zones, settings and the camera."""

import math
from dataclasses import replace

from model import (
    ALL_LAYERS,
    BRIGHTNESS,
    DISTANCE,
    FRACTION,
    FULL_TURN,
    HEIGHT,
    UNLIMITED,
    Enum,
    Field,
    Function,
    Section,
    Struct,
    appended,
    create,
    destroy,
    listed,
    many,
    out,
)

from .sight import CONE, DIRECTION
from .worlds import AREA, IGNORE, MASK

ENUMS = (
    Enum("falloff", "FALLOFF", ("smooth", "linear", "inverse_square", "none"), "How a lamp fades.", "Falloff"),
    Enum("shadow_quality", "SHADOWS", ("hard", "low", "medium", "high"), "How true soft shadows are.", "ShadowQuality"),
    Enum("texel_filter", "TEXELS", ("nearest", "linear"), "How texels of light are enlarged.", "TexelFilter"),
    Enum(
        "tone_mapping",
        "TONE",
        ("none", "reinhard", "filmic", "keep_hue"),
        "What becomes of colours past white.",
        "ToneMapping",
    ),
    Enum("blend", "BLEND", ("add", "brightest"), "How lamps and suns that overlap come together.", "LightBlend"),
    Enum("glow_quality", "GLOW", ("low", "medium", "high"), "How true glow is.", "GlowQuality"),
    "enum { SL_RESOLUTION_FULL = 0, SL_RESOLUTION_HALF = 1 };",
)

COLOR = Field("color", "color", "Of its light.", (1, 1, 1), limits=BRIGHTNESS, scene=1)
INTENSITY = Field("intensity", "float", "Multiplies the colour.", 1, limits=BRIGHTNESS, scene=1)
TRAVEL = Field("direction", "float", "The way that its light travels, from +x toward +y.", radians=True, scene=1)

RECEIVERS = Field("receivers", "uint", "It lights only what shares a bit with this.", ALL_LAYERS, scene=3)

RAMP_STOP = Struct(
    "ramp_stop",
    "RampStop",
    "One stop of a lamp's ramp.",
    (
        Field("t", "float", "The distance over the range. It never falls from one stop to the next.", limits=FRACTION),
        Field("color", "color", "Multiplies the lamp's.", (1, 1, 1), limits=BRIGHTNESS),
    ),
    cpp="RampStop",
    options=True,
)

LIGHT = Struct(
    "light",
    "Light",
    "A lamp.",
    (
        Field("position", "vec2", "Where it is.", required=True, scene=1),
        Field("range", "float", "How far it reaches. At 0 it is off.", limits=DISTANCE, required=True, scene=1),
        COLOR,
        INTENSITY,
        Field("source_radius", "float", "Of its disc. 0 casts hard shadows.", limits=DISTANCE, scene=1),
        replace(DIRECTION, scene=1),
        replace(CONE, scene=1),
        Field("cone_softness", "float", "The part of the cone that fades.", limits=FRACTION, scene=1),
        Field("falloff", "falloff", "How it fades with distance.", scene=1),
        Field("height", "float", "Above the ground. 0 stands for a quarter of `range`.", limits=DISTANCE, scene=1),
        replace(MASK, scene=1),
        Field("texture", "texture", "A picture that it shines through, or none."),
        *IGNORE,
        *appended(
            "1.2",
            RECEIVERS,
            Field("stop_count", "int"),
            Field("ramp", "ramp_stop", "In place of `falloff`: up to 8 stops.", count="stop_count", scene=3),
        ),
    ),
    cpp="Light",
    sized=True,
    options=True,
)

SUN = Struct(
    "sun",
    "Sun",
    "A light from far away.",
    (
        TRAVEL,
        Field("elevation", "float", "Above the floor.", limits=(0, FULL_TURN / 4), radians=True, scene=1),
        COLOR,
        INTENSITY,
        Field("source_angle", "float", "0 casts hard shadows.", limits=(0, FULL_TURN / 8), radians=True, scene=1),
        replace(MASK, scene=1),
        *IGNORE,
        *appended("1.2", RECEIVERS),
    ),
    cpp="SunLight",
    sized=True,
    options=True,
)

ZONE = Struct(
    "zone",
    "Zone",
    "A place with an ambient, a darkness or a haze of its own. Each that it has replaces the one outside.",
    (
        Field("ambient", "color", "The light that is everywhere in it.", limits=BRIGHTNESS, flag="has_ambient"),
        Field("fade", "float", "It blends in over this distance inside its edge.", limits=DISTANCE),
        *listed("points", "vec2", "Its outline: three points or more.", "point_count", required=True),
        *appended(
            "1.2",
            Field("has_ambient", "bool", default=True),
            Field("has_light", "bool", cpp=""),
            Field("light", "color", "Multiplies lamps, suns, glow and air.", limits=BRIGHTNESS, flag="has_light"),
            Field("has_haze", "bool", cpp=""),
            Field("haze", "color", "As in the settings.", limits=BRIGHTNESS, flag="has_haze"),
            Field("bottom", "float", "It holds from this height.", limits=HEIGHT),
            Field(
                "top", "float", "It holds below this one, which is `bottom` or more.", UNLIMITED, limits=(0, math.inf)
            ),
        ),
    ),
    cpp="AmbientZone",
    sized=True,
    options=True,
)

SKY = Struct(
    "sky",
    "Sky",
    "What glow sees in a direction that meets no wall.",
    (COLOR, TRAVEL, CONE),
    cpp="SkyLight",
    options=True,
    inline=True,
)

SETTINGS = Struct(
    "settings",
    "Settings",
    "With the defaults, the light is just the sum of the ambient and the lights.",
    (
        Field("ambient", "color", "The light that is everywhere.", limits=BRIGHTNESS),
        Field("shadow_quality", "shadow_quality", "How true soft shadows are.", "medium"),
        Field("wall_depth", "float", "How far light and sight fade into the solids that they strike.", limits=DISTANCE),
        Field("texel_size", "float", "For pixel art: the side of a texel of light, in world units.", limits=DISTANCE),
        Field("texel_filter", "texel_filter", "How texels are enlarged."),
        Field("dither", "bool", "Hides bands in dark gradients under a fine pattern."),
        Field(
            "overbright", "bool", "Whether light above 1 counts. In TypeScript the default needs tone mapping.", True
        ),
        Field("tone_mapping", "tone_mapping", "What becomes of colours past white."),
        Field("exposure", "float", "Scales lit colours before tone mapping.", 1, limits=BRIGHTNESS),
        Field("remembered", "color", "With fog: the light on explored ground.", (64 / 255,) * 3, limits=BRIGHTNESS),
        Field("unexplored", "color", "With fog: the light everywhere else out of sight.", limits=BRIGHTNESS),
        Field("bounce", "float", "The part of the light on a wall that it gives off again.", limits=(0, 0.95)),
        Field("sky", "sky", "Light from the sky, or none."),
        Field("glow_range", "float", "How far glow reaches. Above 0.", UNLIMITED),
        Field("glow_quality", "glow_quality", "How true glow and air are.", "medium"),
        Field("resolution", "int", "Ignored: light is always worked out in full.", cpp="", other="-"),
        *appended(
            "1.2",
            Field("floor", "float", "The height that the light map shows: a storey or a bridge.", limits=HEIGHT),
            Field("blend", "blend", "How lamps and suns that overlap come together."),
            Field("haze", "color", "The part of their light that the air sends to the eye.", limits=BRIGHTNESS),
            Field("haze_height", "float", "How far above the floor the air counts.", limits=HEIGHT),
        ),
    ),
    cpp="LightingSettings",
    sized=True,
    options=True,
)

CAMERA = Struct(
    "camera",
    "PlainCamera",
    "A camera that neither squashes the floor nor scales heights. See sl_view.",
    (
        Field("target", "vec2", "This point of the world is shown at `offset`."),
        Field("offset", "vec2", "A point of the screen."),
        Field("zoom", "float", "Pixels for each unit of the world.", 1, limits=(2**-30, 2**30)),
        Field("rotation", "float", "The way in the world that is to the right on the screen.", radians=True),
        Field("y_up", "bool", "Whether the world's y points up the screen."),
    ),
    cpp="Camera",
    options=True,
    private=True,
)

VIEW = Struct(
    "view",
    "Camera",
    "Where the world is on the screen, whose y points down.",
    (
        *CAMERA.fields,
        Field("squash", "float", "Scales the floor up and down the screen: 0.5 for isometric.", 1, limits=(1 / 16, 1)),
        Field(
            "height_scale", "float", "A unit of height is drawn this times `zoom` up the screen.", 1, limits=(1 / 8, 8)
        ),
    ),
    cpp="Camera",
    sized=True,
    options=True,
)

FRAME = Struct(
    "frame",
    "Frame",
    "What to light.",
    (
        Field("camera", "camera", other="-"),
        Field("explored", "explored", "What is remembered out of the viewers' sight, or none."),
        Field("light_count", "int"),
        Field("sun_count", "int"),
        Field("zone_count", "int"),
        Field("viewer_count", "int"),
        Field("lights", "light", "Any number, on screen or off.", count="light_count"),
        Field("suns", "sun", "Each casts parallel shadows.", count="sun_count"),
        Field("zones", "zone", "Later ones lie over earlier ones.", count="zone_count"),
        Field("viewers", "visibility_query", "With any, light shows only where one sees.", count="viewer_count"),
        Field("settings", "settings", "The ambient, and how light is drawn.", by_pointer=True, optional=True),
        Field(
            "view",
            "view",
            "Where the world is on the screen.",
            by_pointer=True,
            optional=True,
            other="camera",
            since="1.2",
        ),
    ),
    sized=True,
    options=True,
)

THROUGH = Field("camera", "camera", by_pointer=True)
SEEN_BY = Field("camera", "view", by_pointer=True)
ABOVE = Field("height", "float", default=0)

CALLS = (
    Function(
        "camera_fit",
        "A camera that shows all of the area, centred and as large as the view allows.",
        (AREA, Field("view_size", "size"), out("camera", "camera")),
        only="c",
    ),
    Function(
        "camera_to_screen",
        "Where a point of the world is shown.",
        (THROUGH, Field("world", "vec2"), out("screen", "vec2")),
        only="c",
    ),
    Function(
        "camera_to_world",
        "What is shown at a point of the screen.",
        (THROUGH, Field("screen", "vec2"), out("world", "vec2")),
        only="c",
    ),
    Function(
        "view_fit",
        "A camera that shows all of the area, centred and as large as the view allows.",
        (AREA, Field("view_size", "size"), out("camera", "view")),
        method="fit_camera",
    ),
    Function(
        "view_to_screen",
        "Where a point of the world is shown, if it is so far above the floor.",
        (SEEN_BY, Field("world", "vec2"), ABOVE, out("screen", "vec2")),
        method="to_screen",
    ),
    Function(
        "view_to_world",
        "What is shown at a point of the screen, at that height above the floor.",
        (SEEN_BY, Field("screen", "vec2"), ABOVE, out("world", "vec2")),
        method="to_world",
    ),
    create(
        "texture",
        "texture",
        Field("size", "cells"),
        *many("pixels", "byte"),
        doc="The pixels are RGBA, in rows from the top. They are copied.",
    ),
    destroy(Field("texture", "texture")),
)

SECTIONS = (
    Section("What to light", (*ENUMS, RAMP_STOP, LIGHT, SUN, ZONE, SKY, SETTINGS, CAMERA, VIEW, FRAME, *CALLS)),
)
