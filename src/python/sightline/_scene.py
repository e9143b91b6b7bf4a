"""Scene files, and other editors' levels."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from . import _values as V
from ._generated import classes
from ._generated.types import Frame, ImageFile, LoadOptions, Rect, SceneShape, ShapeOptions
from ._sight import World, world_of


class Scene(NamedTuple):
    world: World
    """Optimized, and ready to use."""
    frame: Frame
    """Its lights, suns, zones, viewers and settings. Its camera is turned as the scene asks: aim it."""
    bounds: Rect
    walls: list[tuple[SceneShape, ShapeOptions]]
    """Each has its name, its role and its shape in the world."""
    lights: list[tuple[str, ImageFile]]
    """For each of the frame's lights: its name, and the file of its texture, for the game to decode."""
    picture: ImageFile
    """The art, if it is one picture, as a tabletop map's is."""
    picture_area: Rect
    pixels_per_grid: float
    warnings: list[str]


def load_scene(
    path: str | os.PathLike[str],
    *,
    walls: Sequence[str] = (),
    level: str | None = None,
    top: float = V.UNLIMITED,
    require_walls: bool = True,
) -> Scene:
    """Reads a scene file, or imports a level. An OSError names the file, the place and the cause."""
    options = LoadOptions(top=top, require_walls=require_walls, walls=walls, level=level)
    with classes.Scene(classes.scene_load(os.fspath(path), options)) as scene:
        info = scene._get_info()
        lights = [scene._get_light(i) for i in range(info.light_count)]
        frame = Frame(
            lights=[light for light, _, _ in lights],
            suns=[scene._get_sun(i)[0] for i in range(info.sun_count)],
            zones=[scene._get_zone(i)[0] for i in range(info.zone_count)],
            viewers=[scene._get_viewer(i)[0] for i in range(info.viewer_count)],
            settings=scene._get_settings(),
            camera=scene._get_view(),
        )
        world = world_of(scene._create_world())
        world.optimize()
        shapes = [scene._get_wall(i) for i in range(info.wall_count)]
        named = [(name, texture) for _, name, texture in lights]
        return Scene(world, frame, info.bounds, shapes, named, *scene._get_picture(), info.warnings)
