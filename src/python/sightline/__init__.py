"""Exact, fast 2D lighting and visibility. Start with a `World`, and light it through a `LightField`."""

from ._generated import types as _types
from ._generated.classes import fit_camera, to_screen, to_world
from ._generated.types import *  # noqa: F403
from ._library import VERSION as __version__
from ._light import ExploredMap, GlLightRenderer, LightField, LightMap, LightTexture, UprightBatch, UprightMesh
from ._paths import PathFinder
from ._scene import Scene, load_scene
from ._sight import Polygon, World
from ._values import UNLIMITED, Rgb, Shape, Vec2, Vec3

__all__ = [
    "UNLIMITED",
    "ExploredMap",
    "GlLightRenderer",
    "LightField",
    "LightMap",
    "LightTexture",
    "PathFinder",
    "Polygon",
    "Rgb",
    "Scene",
    "Shape",
    "UprightBatch",
    "UprightMesh",
    "Vec2",
    "Vec3",
    "World",
    "__version__",
    "fit_camera",
    "load_scene",
    "to_screen",
    "to_world",
]
__all__ += _types.__all__
