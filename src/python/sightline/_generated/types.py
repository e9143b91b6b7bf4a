# Generated from src/api by `./dev api`. Edit the description there, and not this file.
from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from .. import _values as V

if TYPE_CHECKING:
    from . import classes as H

__all__ = [
    'Blend',
    'Camera',
    'Edge',
    'EdgeKind',
    'Falloff',
    'Filter',
    'FoundPath',
    'Frame',
    'FrameStats',
    'GlDrawOptions',
    'GlowQuality',
    'ImageFile',
    'Light',
    'LightSample',
    'LoadOptions',
    'MapKind',
    'Material',
    'Pass',
    'PathDistance',
    'PathQuery',
    'RampStop',
    'RayHit',
    'RayQuery',
    'Rect',
    'SceneShape',
    'Settings',
    'ShadowQuality',
    'ShapeOptions',
    'Sky',
    'Sun',
    'Surface',
    'TexelFilter',
    'ToneMapping',
    'UprightPart',
    'UprightSprite',
    'UprightVertex',
    'VisibilityQuery',
    'Wall',
    'WallKind',
    'WallRole',
    'Zone'
]

Material = Literal['opaque', 'body', 'glass', 'mist']
"""A body is a character, and never shades its own footprint. Glass and mist tint light, but not
sight."""


EdgeKind = Literal['wall', 'shadow', 'arc', 'limit']
"""What an edge of a polygon lies on."""


Falloff = Literal['smooth', 'linear', 'inverse_square', 'none']
"""How a lamp fades."""


ShadowQuality = Literal['hard', 'low', 'medium', 'high']
"""How true soft shadows are."""


TexelFilter = Literal['nearest', 'linear']
"""How texels of light are enlarged."""


ToneMapping = Literal['none', 'reinhard', 'filmic', 'keep_hue']
"""What becomes of colours past white."""


Blend = Literal['add', 'brightest']
"""How lamps and suns that overlap come together."""


GlowQuality = Literal['low', 'medium', 'high']
"""How true glow is."""


MapKind = Literal['light', 'air', 'direction']
"""The light, to multiply by; the air, to add; or the way to the light, for normal maps."""


Pass = Literal['final', 'light', 'air']
"""Whether to light what has been drawn, replace it, or only add the air."""


WallKind = Literal['line', 'loop', 'solid', 'grid']
"""Which call adds a scene's shape."""


WallRole = Literal['wall', 'door', 'window']
"""What a scene's shape is for."""


class Rect(NamedTuple):
    """A box that lies along the axes."""
    min: V.Vec2
    max: V.Vec2


@dataclasses.dataclass(slots=True, kw_only=True)
class ShapeOptions:
    """All about a shape but its outline."""
    position: V.Point = (0, 0)
    """Where its origin is."""
    rotation: float = 0
    """About its origin, from +x toward +y. In radians."""
    layers: int = 1
    """It blocks queries whose mask shares a bit with this."""
    enabled: bool = True
    """If false it blocks nothing, as an open door."""
    one_way: bool = False
    """For lines and loops: one wound from +x toward +y is seen out of, not into."""
    bottom: float = 0
    """Its lowest height above the ground. From 0 to 16777216."""
    top: float = V.UNLIMITED
    """Its highest, `bottom` or more. 0 or more."""
    material: Material = 'opaque'
    """What it does to light and sight."""
    color: V.Color = (1, 1, 1)
    """What glass or mist lets through, or a wall bounces. Each channel is from 0 to 1."""
    emission: V.Color = (0, 0, 0)
    """The glow that it gives off. Each channel is from 0 to 65536."""
    user_data: int = 0
    """The game's own."""
    thickness: float = 100
    """Of the mist that lets `color` through. Above 0, to 16,777,216."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Filter:
    """Which shapes count."""
    mask: int = 4294967295
    """Only shapes on one of these layers count."""
    height: float = 0
    """Only shapes that are there at this height count. From 0 to 16777216."""
    ignore: Sequence[V.Shape] = ()
    """These shapes never count."""


class Wall(NamedTuple):
    """One wall, where it stands now."""
    start: V.Vec2
    end: V.Vec2
    shape: V.Shape
    number: int
    """Its number within the shape."""
    solid: bool
    """Whether it is part of the outline of a solid or a grid."""
    one_way: bool


@dataclasses.dataclass(slots=True, kw_only=True)
class VisibilityQuery:
    """An eye: for a polygon, or as a viewer in a frame."""
    eye: V.Point
    """Where it looks from."""
    range: float = V.UNLIMITED
    """How far it reaches. 0 or more."""
    direction: float = 0
    """The middle of the cone, from +x toward +y. In radians."""
    cone: float = 6.283185307179586
    """The cone's full opening. In radians. 0 or more."""
    mask: int = 4294967295
    """Only shapes on one of these layers count."""
    arc_tolerance: float = 0.001
    """How far chords may stray from an arc, over `range`: 1e-6 to 0.25."""
    height: float = 0
    """Only shapes that are there at this height count. From 0 to 16777216."""
    range_softness: float = 0
    """For a viewer: the outer part of the range that fades. From 0 to 1."""
    taller_than: float = 0
    """Only shapes whose top is above this count. 0 or more."""
    bodies: bool = True
    """Whether bodies count."""
    ignore: Sequence[V.Shape] = ()
    """These shapes never count."""
    night_vision: V.Color = (0, 0, 0)
    """For a viewer: the least light in what it sees within `night_range`. Each channel is from 0 to
    65536."""
    night_range: float = V.UNLIMITED
    """How far night vision reaches. 0 or more."""


@dataclasses.dataclass(slots=True, kw_only=True)
class RayQuery:
    """A ray."""
    eye: V.Point
    """Where it looks from."""
    direction: V.Point
    """Of any length but zero."""
    range: float = V.UNLIMITED
    """How far it reaches. 0 or more."""
    mask: int = 4294967295
    """Only shapes on one of these layers count."""
    height: float = 0
    """Only shapes that are there at this height count. From 0 to 16777216."""
    ignore: Sequence[V.Shape] = ()
    """These shapes never count."""


class RayHit(NamedTuple):
    """Where a ray ended."""
    shape: V.Shape | None
    """None if the ray met no wall."""
    wall: int
    """Its number within the shape."""
    point: V.Vec2
    normal: V.Vec2
    """Of unit length, and facing the ray."""
    distance: float
    cell: tuple[int, int]
    """The tile that was hit, or (-1, -1)."""
    clear_point: V.Vec2
    """Beside `point`, on the ray's side. For a circle, where its centre stops."""


class Edge(NamedTuple):
    """One edge of a polygon."""
    shape: V.Shape | None
    """None unless it lies on a wall."""
    wall: int
    """Its number within the shape."""
    kind: EdgeKind


class Outline(NamedTuple):
    """The arrays are the polygon's own, and stay valid until it is replaced or destroyed."""
    vertices: int
    edges: int
    """Edge i runs from vertex i to the next."""
    count_: int
    eye: V.Vec2


@dataclasses.dataclass(slots=True, kw_only=True)
class PathQuery:
    """Who walks, and from where. Name the walker's own shape in `ignore`."""
    start: V.Point
    """A body that overlaps a wall here first steps clear."""
    radius: float = 0
    """Of the body. From 0 to 16777216."""
    max_length: float = V.UNLIMITED
    """A longer way counts as none. 0 or more."""
    mask: int = 4294967295
    """Only shapes on one of these layers count."""
    height: float = 0
    """Only shapes that are there at this height count. From 0 to 16777216."""
    nearest: bool = False
    """With no way to the goal, go to the nearest place to it that has one."""
    ignore: Sequence[V.Shape] = ()
    """These shapes never count."""


class FoundPath(NamedTuple):
    """A way among the walls."""
    length: float
    reaches: bool
    """Whether it ends where it was meant to, and not only at the nearest place."""
    points: list[V.Vec2]
    """From the start to the end, in straight lines. None if there is no way."""


class PathDistance(NamedTuple):
    """The way between the start and one other place."""
    length: float
    """0 if there is no way."""
    next: V.Vec2
    """Where to head from that place, and so where a sound from the start seems to be."""
    reaches: bool


@dataclasses.dataclass(slots=True, kw_only=True)
class RampStop:
    """One stop of a lamp's ramp."""
    t: float = 0
    """The distance over the range. It never falls from one stop to the next. From 0 to 1."""
    color: V.Color = (1, 1, 1)
    """Multiplies the lamp's. Each channel is from 0 to 65536."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Light:
    """A lamp."""
    position: V.Point
    """Where it is."""
    range: float
    """How far it reaches. At 0 it is off. From 0 to 67108864."""
    color: V.Color = (1, 1, 1)
    """Of its light. Each channel is from 0 to 65536."""
    intensity: float = 1
    """Multiplies the colour. From 0 to 65536."""
    source_radius: float = 0
    """Of its disc. 0 casts hard shadows. From 0 to 67108864."""
    direction: float = 0
    """The middle of the cone, from +x toward +y. In radians."""
    cone: float = 6.283185307179586
    """The cone's full opening. In radians. 0 or more."""
    cone_softness: float = 0
    """The part of the cone that fades. From 0 to 1."""
    falloff: Falloff = 'smooth'
    """How it fades with distance."""
    height: float = 0
    """Above the ground. 0 stands for a quarter of `range`. From 0 to 67108864."""
    mask: int = 4294967295
    """Only shapes on one of these layers count."""
    texture: H.LightTexture | None = None
    """A picture that it shines through, or none."""
    ignore: Sequence[V.Shape] = ()
    """These shapes never count."""
    receivers: int = 4294967295
    """It lights only what shares a bit with this."""
    ramp: Sequence[RampStop] = dataclasses.field(default_factory=list)
    """In place of `falloff`: up to 8 stops."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Sun:
    """A light from far away."""
    direction: float = 0
    """The way that its light travels, from +x toward +y. In radians."""
    elevation: float = 0
    """Above the floor. In radians. From 0 to 1.5707963."""
    color: V.Color = (1, 1, 1)
    """Of its light. Each channel is from 0 to 65536."""
    intensity: float = 1
    """Multiplies the colour. From 0 to 65536."""
    source_angle: float = 0
    """0 casts hard shadows. In radians. From 0 to 0.78539816."""
    mask: int = 4294967295
    """Only shapes on one of these layers count."""
    ignore: Sequence[V.Shape] = ()
    """These shapes never count."""
    receivers: int = 4294967295
    """It lights only what shares a bit with this."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Zone:
    """A place with an ambient, a darkness or a haze of its own. Each that it has replaces the one
    outside."""
    ambient: V.Color | None = None
    """The light that is everywhere in it. Each channel is from 0 to 65536."""
    fade: float = 0
    """It blends in over this distance inside its edge. From 0 to 67108864."""
    points: V.Points
    """Its outline: three points or more."""
    light: V.Color | None = None
    """Multiplies lamps, suns, glow and air. Each channel is from 0 to 65536."""
    haze: V.Color | None = None
    """As in the settings. Each channel is from 0 to 65536."""
    bottom: float = 0
    """It holds from this height. From 0 to 16777216."""
    top: float = V.UNLIMITED
    """It holds below this one, which is `bottom` or more. 0 or more."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Sky:
    """What glow sees in a direction that meets no wall."""
    color: V.Color = (1, 1, 1)
    """Of its light. Each channel is from 0 to 65536."""
    direction: float = 0
    """The way that its light travels, from +x toward +y. In radians."""
    cone: float = 6.283185307179586
    """The cone's full opening. In radians. 0 or more."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Settings:
    """With the defaults, the light is just the sum of the ambient and the lights."""
    ambient: V.Color = (0, 0, 0)
    """The light that is everywhere. Each channel is from 0 to 65536."""
    shadow_quality: ShadowQuality = 'medium'
    """How true soft shadows are."""
    wall_depth: float = 0
    """How far light and sight fade into the solids that they strike. From 0 to 67108864."""
    texel_size: float = 0
    """For pixel art: the side of a texel of light, in world units. From 0 to 67108864."""
    texel_filter: TexelFilter = 'nearest'
    """How texels are enlarged."""
    dither: bool = False
    """Hides bands in dark gradients under a fine pattern."""
    overbright: bool = True
    """Whether light above 1 counts. In TypeScript the default needs tone mapping."""
    tone_mapping: ToneMapping = 'none'
    """What becomes of colours past white."""
    exposure: float = 1
    """Scales lit colours before tone mapping. From 0 to 65536."""
    remembered: V.Color = (0.250980392157, 0.250980392157, 0.250980392157)
    """With fog: the light on explored ground. Each channel is from 0 to 65536."""
    unexplored: V.Color = (0, 0, 0)
    """With fog: the light everywhere else out of sight. Each channel is from 0 to 65536."""
    bounce: float = 0
    """The part of the light on a wall that it gives off again. From 0 to 0.95."""
    sky: Sky | None = None
    """Light from the sky, or none."""
    glow_range: float = V.UNLIMITED
    """How far glow reaches. Above 0."""
    glow_quality: GlowQuality = 'medium'
    """How true glow and air are."""
    floor: float = 0
    """The height that the light map shows: a storey or a bridge. From 0 to 16777216."""
    blend: Blend = 'add'
    """How lamps and suns that overlap come together."""
    haze: V.Color = (0, 0, 0)
    """The part of their light that the air sends to the eye. Each channel is from 0 to 65536."""
    haze_height: float = 0
    """How far above the floor the air counts. From 0 to 16777216."""


@dataclasses.dataclass(slots=True, kw_only=True)
class PlainCamera:
    """A camera that neither squashes the floor nor scales heights. See sl_view."""
    target: V.Point = (0, 0)
    """This point of the world is shown at `offset`."""
    offset: V.Point = (0, 0)
    """A point of the screen."""
    zoom: float = 1
    """Pixels for each unit of the world. From 9.3132257e-10 to 1.0737418e+09."""
    rotation: float = 0
    """The way in the world that is to the right on the screen. In radians."""
    y_up: bool = False
    """Whether the world's y points up the screen."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Camera:
    """Where the world is on the screen, whose y points down."""
    target: V.Point = (0, 0)
    """This point of the world is shown at `offset`."""
    offset: V.Point = (0, 0)
    """A point of the screen."""
    zoom: float = 1
    """Pixels for each unit of the world. From 9.3132257e-10 to 1.0737418e+09."""
    rotation: float = 0
    """The way in the world that is to the right on the screen. In radians."""
    y_up: bool = False
    """Whether the world's y points up the screen."""
    squash: float = 1
    """Scales the floor up and down the screen: 0.5 for isometric. From 0.0625 to 1."""
    height_scale: float = 1
    """A unit of height is drawn this times `zoom` up the screen. From 0.125 to 8."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Frame:
    """What to light."""
    explored: H.ExploredMap | None = None
    """What is remembered out of the viewers' sight, or none."""
    lights: Sequence[Light] = dataclasses.field(default_factory=list)
    """Any number, on screen or off."""
    suns: Sequence[Sun] = dataclasses.field(default_factory=list)
    """Each casts parallel shadows."""
    zones: Sequence[Zone] = dataclasses.field(default_factory=list)
    """Later ones lie over earlier ones."""
    viewers: Sequence[VisibilityQuery] = dataclasses.field(default_factory=list)
    """With any, light shows only where one sees."""
    settings: Settings = dataclasses.field(default_factory=Settings)
    """The ambient, and how light is drawn."""
    camera: Camera = dataclasses.field(default_factory=Camera)
    """Where the world is on the screen."""


class LightSample(NamedTuple):
    """The light at a point in space."""
    light: V.Rgb
    """Not clamped."""
    direction: V.Vec3
    """Toward where the light mostly comes from."""


class FrameStats(NamedTuple):
    """The work that the last frame took."""
    lights_drawn: int
    """Those whose reach touches the view."""
    polygons_built: int
    """For lights and viewers that are new, moved or near an edit."""
    polygons_reused: int
    """For the rest."""


@dataclasses.dataclass(slots=True, kw_only=True)
class UprightSprite:
    """A picture that stands at its feet and faces the camera."""
    feet: V.Point
    """Where it stands."""
    size: V.Point
    """In world units. Each is from 0 to 16777216."""
    pivot: V.Point = (0.5, 1)
    """The place in the picture that is at the feet. Each is from -16 to 16."""
    body: V.Shape | None = None
    """The shape that it belongs to, or none."""
    flip: bool = False
    """Mirrors it about its feet."""
    lift: float = 0
    """The feet's height. From 0 to 16777216."""
    cells: Sequence[int] = (0, 0)
    """Of the grid on which light is measured, or 0 to choose. Each is from 0 to 256."""
    receiver: int = 1
    """Only lights whose `receivers` share a bit with this light it."""


@dataclasses.dataclass(slots=True, kw_only=True)
class Surface:
    """A parallelogram in space: a wall, a roof, a deck or a ramp."""
    corner: V.Point
    """Where its picture's top left is."""
    across: V.Point
    """From there to the top right."""
    down: V.Point
    """From there to the bottom left."""
    shape: V.Shape | None = None
    """Under fog it is as seen as this is, or none."""
    shading: float = 0
    """How far each light is dimmed by the cosine to it. From 0 to 1."""
    triangle: bool = False
    """Leaves out the half at the bottom right."""
    receiver: int = 1
    """Only lights whose `receivers` share a bit with this light it."""
    cells: Sequence[int] = (0, 0)
    """Of the grid on which light is measured, or 0 to choose. Each is from 0 to 256."""


class SurfacePlace(NamedTuple):
    """Where a surface is."""
    corner: V.Vec3
    """Where its picture's top left is."""
    across: V.Vec3
    """From there to the top right."""
    down: V.Vec3
    """From there to the bottom left."""
    triangle: bool
    """Leaves out the half at the bottom right."""


class UprightVertex(NamedTuple):
    """One corner of a sprite's grid."""
    position: V.Vec2
    """On the screen."""
    uv: V.Vec2
    """In the picture, from 0 at its top left to 1."""
    light: V.Rgb
    """Multiply the picture by it."""
    direction: V.Vec3
    """Toward where the light mostly comes from."""


class UprightPart(NamedTuple):
    """Where one sprite is among the vertices and the indices."""
    first_vertex: int
    vertex_count: int
    first_index: int
    index_count: int


class Triangles(NamedTuple):
    """The arrays stay valid until their sl_upright next builds."""
    vertices: int
    indices: int
    vertex_count: int
    index_count: int


@dataclasses.dataclass(slots=True, kw_only=True)
class GlDrawOptions:
    """The textures are the game's own names, or 0. Each is stretched over the viewport, bottom row
    first."""
    pass_: Pass = 'final'
    """What is drawn."""
    view_size: V.Point = (0, 0)
    """The viewport's size in the camera's units, or 0 for pixels."""
    color_texture: int = 0
    """The unlit scene, in place of the framebuffer's."""
    normal_texture: int = 0
    """The scene's normals."""
    emissive_texture: int = 0
    """What shines by itself."""
    height_texture: int = 0
    """Red is each pixel's height above the floor."""
    height_scale: float = 1
    """World units for a red of 1 in that."""
    premultiplied: bool = False
    """Keeps each lit channel within the pixel's alpha."""
    air: bool = True
    """Whether the final pass adds the air."""


@dataclasses.dataclass(slots=True, kw_only=True)
class LoadOptions:
    """How to import a level."""
    top: float = V.UNLIMITED
    """For imported walls that have none of their own."""
    require_walls: bool = True
    """If false, a level with no walls opens with a warning."""
    walls: Sequence[str] = ()
    """What blocks light. With none, the importer guesses."""
    level: str | None = None
    """Which of a project's levels, or of a scene's storeys, to take."""


class SceneInfo(NamedTuple):
    bounds: Rect
    wall_count: int
    light_count: int
    sun_count: int
    zone_count: int
    viewer_count: int
    warnings: list[str]


class SceneShape(NamedTuple):
    """One of a scene's shapes, as the arguments of the call that adds its kind."""
    kind: WallKind
    role: WallRole
    shape: V.Shape
    """In each world that is made from the scene."""
    cells: tuple[int, int]
    cell_size: V.Vec2
    points: list[V.Vec2]
    holes: list[list[V.Vec2]]
    tiles: bytes
    name: str


class ImageFile(NamedTuple):
    """A picture's file, for the game to decode: its path, or else its bytes, or neither."""
    path: str
    """Empty if it has none."""
    bytes: bytes
