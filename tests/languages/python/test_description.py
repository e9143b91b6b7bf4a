"""Holds the defaults and the limits in src/api to what the library really does."""

import ctypes
import math
import os
import sys
import unittest

import sightline as sl
from sightline._generated import native
from sightline._library import _HOLDING

sys.path.insert(0, f"{os.environ['SIGHTLINE_ROOT']}/src/api")
from interface import INTERFACE
from writers.python import PACKED

OPTIONS = [struct for struct in INTERFACE.structs.values() if struct.options and not struct.private]
NEEDED = {
    "light": {"position": (0, 0), "range": 0},
    "visibility_query": {"eye": (0, 0)},
    "ray_query": {"eye": (0, 0), "direction": (1, 0)},
    "path_query": {"start": (0, 0)},
    "zone": {"points": []},
    "surface": {"corner": (0, 0, 0), "across": (1, 0, 0), "down": (0, 1, 0)},
    "sprite": {"feet": (0, 0), "size": (0, 0)},
}


def make(struct, **fields):
    return getattr(sl, struct.title)(**{**NEEDED.get(struct.name, {}), **fields})


def use(name, value):
    """Gives some options to a call that checks them."""
    world, field = sl.World(), sl.LightField()
    if name == "shape_options":
        return world.set_options(world.add_box((1, 1)), value)
    if name == "filter":
        return world.solid_at((0, 0), height=value.height)
    if name == "ray_query":
        return world.raycast(value.eye, value.direction, range=value.range, height=value.height)
    if name == "path_query":
        return sl.PathFinder().find(world, value, (1, 1))
    if name == "zone":
        value.points = [(0, 0), (1, 0), (0, 1)]
    if name == "ramp_stop":
        name, value = "light", sl.Light(position=(0, 0), range=1, ramp=[value])
    name = "camera" if name == "view" else name
    places = {"light": "lights", "sun": "suns", "zone": "zones", "visibility_query": "viewers"}
    frame = {places[name]: [value]} if name in places else {name: value} if name in ("camera", "settings") else {}
    field.update(world, sl.Frame(**({"settings": sl.Settings(sky=value)} if name == "sky" else frame)))
    if name == "surface":
        return sl.UprightMesh().build_surfaces(field, [value])
    return sl.UprightMesh().build(field, [value] if name == "sprite" else [])


class Description(unittest.TestCase):
    def test_each_default_is_the_librarys(self):
        for struct in (struct for struct in OPTIONS if struct.sized):
            if struct.name in PACKED:
                (stated,) = getattr(native, f"to_{struct.name}_list")([make(struct)])
            else:
                stated = getattr(native, f"to_{struct.name}")(make(struct))
            if struct.name == "zone":
                # C's default is black, and Python's is None.
                self.assertFalse(stated.has_ambient)
                stated.has_ambient = True
            if struct.name == "surface":
                # Its edges have no default: they must be given.
                stated.across = stated.down = type(stated.down)()
            if struct.name == "frame":
                # The camera that C holds by value is read only if this pointer is null.
                self.assertTrue(stated.camera)
                stated.unused_camera.zoom = 1
                stated.settings = stated.camera = None
            if struct.name == "settings":
                stated.sky = native.to_sky(sl.Sky())
                stated.sky.first = 0
            real = type(stated)()
            self.assertEqual(_HOLDING[f"sl_init_{struct.name}"](ctypes.byref(real), ctypes.sizeof(real)), 0)
            for name, _ in real._fields_:
                place = getattr(type(real), name)
                part = slice(place.offset, place.offset + place.size)
                self.assertEqual(bytes(stated)[part], bytes(real)[part], f"{struct.name}.{name}")

    def test_each_limit_is_taken_and_all_beyond_it_is_refused(self):
        limited = [(struct, field) for struct in OPTIONS for field in struct.fields if field.limits]
        self.assertGreater(len(limited), 40)
        for struct, field in limited:
            low, high = field.limits
            count = {"color": 3, "vec2": 2, "size": 2, "cells": 2}.get(field.type)
            beyond = [
                low - 1,
                *([] if high == math.inf else [2 * high]),
                *([] if field.type == "cells" else [math.nan]),
            ]
            for value in (low, min(high, 1e9), *beyond):
                given = make(struct, **{field.label: (value,) * count if count else value})
                with self.subTest(f"{struct.name}.{field.name} = {value}"):
                    if low <= value <= high:
                        use(struct.name, given)
                    else:
                        self.assertRaises(ValueError, use, struct.name, given)
