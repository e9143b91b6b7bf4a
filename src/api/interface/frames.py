"""What to light: lamps, suns, zones, settings and the camera."""

from dataclasses import replace

from model import (
    BRIGHTNESS,
    DISTANCE,
    FRACTION,
    FULL_TURN,
    UNLIMITED,
    Enum,
    Field,
    Function,
    Section,
    Struct,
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
    Enum("tone_mapping", "TONE", ("none", "reinhard", "filmic"), "What becomes of colours past white.", "ToneMapping"),
    Enum("glow_quality", "GLOW", ("low", "medium", "high"), "How true glow is.", "GlowQuality"),
    "enum { SL_RESOLUTION_FULL = 0, SL_RESOLUTION_HALF = 1 };",
)

COLOR = Field("color", "color", "Of its light.", (1, 1, 1), limits=BRIGHTNESS, scene=1)
INTENSITY = Field("intensity", "float", "Multiplies the colour.", 1, limits=BRIGHTNESS, scene=1)
TRAVEL = Field("direction", "float", "The way that its light travels, from +x toward +y.", radians=True, scene=1)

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
        Field("height", "float", "Above the floor. 0 stands for a quarter of `range`.", limits=DISTANCE, scene=1),
        replace(MASK, scene=1),
        Field("texture", "texture", "A picture that it shines through, or none."),
        *IGNORE,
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
    ),
    cpp="SunLight",
    sized=True,
    options=True,
)

ZONE = Struct(
    "zone",
    "Zone",
    "A place with an ambient of its own.",
    (
        Field("ambient", "color", "Replaces the scene's, and that of earlier zones.", limits=BRIGHTNESS),
        Field("fade", "float", "It blends in over this distance inside its edge.", limits=DISTANCE),
        *listed("points", "vec2", "Its outline: three points or more.", "point_count", required=True),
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
        Field("tone_mapping", "tone_mapping", "On OpenGL: what becomes of colours past white."),
        Field("exposure", "float", "Scales lit colours before tone mapping.", 1, limits=BRIGHTNESS),
        Field("remembered", "color", "With fog: the light on explored ground.", (64 / 255,) * 3, limits=BRIGHTNESS),
        Field("unexplored", "color", "With fog: the light everywhere else out of sight.", limits=BRIGHTNESS),
        Field("bounce", "float", "The part of the light on a wall that it gives off again.", limits=(0, 0.95)),
        Field("sky", "sky", "Light from the sky, or none."),
        Field("glow_range", "float", "How far glow reaches. Above 0.", UNLIMITED),
        Field("glow_quality", "glow_quality", "How true glow is.", "medium"),
        Field("resolution", "int", "Ignored: light is always worked out in full.", cpp="", other="-"),
    ),
    cpp="LightingSettings",
    sized=True,
    options=True,
)

CAMERA = Struct(
    "camera",
    "Camera",
    "Where the world is on the screen, whose y points down.",
    (
        Field("target", "vec2", "This point of the world is shown at `offset`."),
        Field("offset", "vec2", "A point of the screen."),
        Field("zoom", "float", "Pixels for each unit of the world.", 1, limits=(2**-30, 2**30)),
        Field("rotation", "float", "The way in the world that is to the right on the screen.", radians=True),
        Field("y_up", "bool", "Whether the world's y points up the screen."),
    ),
    cpp="Camera",
    options=True,
)

FRAME = Struct(
    "frame",
    "Frame",
    "What to light.",
    (
        Field("camera", "camera"),
        Field("explored", "explored", "What is remembered out of the viewers' sight, or none."),
        Field("light_count", "int"),
        Field("sun_count", "int"),
        Field("zone_count", "int"),
        Field("viewer_count", "int"),
        Field("lights", "light", "Any number, on screen or off.", count="light_count"),
        Field("suns", "sun", count="sun_count"),
        Field("zones", "zone", "Later ones lie over earlier ones.", count="zone_count"),
        Field("viewers", "visibility_query", "With any, light shows only where one sees.", count="viewer_count"),
        Field("settings", "settings", by_pointer=True, optional=True),
    ),
    sized=True,
    options=True,
)

THROUGH = Field("camera", "camera", by_pointer=True)

CALLS = (
    Function(
        "camera_fit",
        "A camera that shows all of the area, centred and as large as the view allows.",
        (AREA, Field("view_size", "size"), out("camera", "camera")),
        method="fit_camera",
    ),
    Function(
        "camera_to_screen",
        "Where a point of the world is shown.",
        (THROUGH, Field("world", "vec2"), out("screen", "vec2")),
        method="to_screen",
    ),
    Function(
        "camera_to_world",
        "What is shown at a point of the screen.",
        (THROUGH, Field("screen", "vec2"), out("world", "vec2")),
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

SECTIONS = (Section("What to light", (*ENUMS, LIGHT, SUN, ZONE, SKY, SETTINGS, CAMERA, FRAME, *CALLS)),)
