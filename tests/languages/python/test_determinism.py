"""Replays the steps that tests/visibility/determinism.cpp wrote, and must come to the same three hashes."""

import contextlib
import os
import struct
import unittest
from pathlib import Path

import sightline as sl

MASK = 2**64 - 1


class Replay:
    def __init__(self):
        self.value = 1
        self.hashes = []
        self.rings = []
        self.seen = sl.Polygon()
        self.finder = sl.PathFinder()

    def mix(self, bits):
        self.value = (self.value ^ bits) * 0x9E3779B97F4A7C15 & MASK
        self.value ^= self.value >> 31

    def mix_reals(self, *reals):
        for real in reals:
            self.mix(struct.unpack("Q", struct.pack("d", real))[0])

    def mix_wall(self, shape, wall):
        slot, generation = shape or (0, 0)
        self.mix(slot << 40 | generation << 24 | wall)

    def mix_hit(self, hit):
        self.mix_wall(hit.shape, hit.wall)
        self.mix_reals(*hit.point, *hit.normal, *hit.clear_point, hit.distance)

    def mix_answer(self, ask):
        """Where these raise, C++ answers false."""
        try:
            self.mix(int(ask()))
        except ValueError:
            self.mix(0)

    def on_hash(self, high, low):
        self.hashes.append((self.value, int(high) << 32 | int(low)))
        self.value = 1

    def on_world(self, radius, sides, is_listed):
        self.world = sl.World()
        self.shapes = [self.world.add_circle(radius, int(sides))][: int(is_listed)]

    def on_ring(self, *numbers):
        self.rings.append(list(zip(numbers[::2], numbers[1::2], strict=True)))

    def on_add(self, kind, x, y, rotation, layers, enabled, one_way, width, height, cell_x, cell_y, *tiles):
        (points, *holes), self.rings = self.rings, []
        add, *outline = [
            (self.world.add_line, points),
            (self.world.add_loop, points),
            (self.world.add_solid, points, holes),
            (self.world.add_grid, (int(width), int(height)), (cell_x, cell_y), [int(tile) for tile in tiles]),
        ][int(kind)]
        options = {"position": (x, y), "rotation": rotation, "layers": int(layers)}
        self.shapes.append(add(*outline, enabled=enabled, one_way=one_way, **options))

    def on_pick(self, number):
        self.shape = self.shapes[int(number)]

    def on_edit(self, choice, value, x, y, rotation):
        edits = {
            3: lambda: self.world.remove(self.shape),
            4: lambda: self.world.set_enabled(self.shape, value),
            5: lambda: self.world.set_tile(self.shape, (0, int(value)), True),
            6: self.world.optimize,
        }
        edits.get(choice, lambda: self.world.set_transform(self.shape, (x, y), rotation))()

    def on_raise(self, bottom, top, material):
        self.world.set_heights(self.shape, bottom, top)
        self.world.set_material(self.shape, ("opaque", "body", "glass")[int(material)])

    def on_walk(self, x, y, radius, *other):
        query = sl.PathQuery(start=(x, y), radius=radius, nearest=True)
        eye = sl.VisibilityQuery(eye=other)
        for path in (self.finder.find(self.world, query, other), self.finder.find_cover(self.world, query, eye)):
            self.mix_reals(path.length, *(number for point in path.points for number in point))

    def look(self, x, y, reach, direction, cone, mask, height, taller_than, bodies, *rest):
        query = sl.VisibilityQuery(eye=(x, y), range=reach, direction=direction, cone=cone, mask=int(mask))
        query.height, query.taller_than, query.bodies = height, taller_than, bodies
        for vertex in self.world.visibility(query, self.seen).vertices().tolist():
            self.mix_reals(*vertex)
        return query, rest[:2], rest[2], rest[3:5], rest[5]

    def on_ask(self, *numbers):
        query, target, _, way, unit = self.look(*numbers)
        for edge in self.seen.edges():
            self.mix_wall(edge.shape, edge.wall << 2 | ("wall", "shadow", "arc", "limit").index(edge.kind))
        self.mix_reals(self.seen.area, self.seen.circle_exposure(target, unit))
        self.mix_reals(self.seen.box_exposure(target, (unit, unit), query.direction))
        self.mix(self.seen.contains(target))
        self.mix(self.world.line_of_sight(query.eye, target))
        with contextlib.suppress(ValueError):
            self.mix_reals(*self.world.push_out(target, unit / 4))
        hit = self.world.raycast(query.eye, way, range=query.range, mask=query.mask)
        self.mix_wall(hit.shape, hit.wall)
        self.mix_reals(*hit.point, *hit.normal, hit.distance)

    def on_ask_by_height(self, *numbers):
        query, target, z, way, unit = self.look(*numbers)
        only = {"mask": query.mask, "height": query.height}
        self.mix_answer(lambda: self.world.is_seen(self.shape, self.seen))
        self.mix(self.world.line_of_sight(query.eye, target, **only))
        self.mix(self.world.line_of_sight_3d((*query.eye, query.height), (*target, z), **only))
        self.mix_wall(self.world.solid_at(target, **only), 0)
        with contextlib.suppress(ValueError):
            self.mix_reals(*self.world.push_clear(target, unit / 4, **only))
        for hit in self.world.raycast_all(query.eye, way, range=query.range, **only):
            self.mix_hit(hit)
        self.mix_hit(self.world.raycast(query.eye, way, range=query.range, **only))
        self.mix_hit(self.world.circle_cast(query.eye, way, unit / 2, range=query.range, **only))


class Determinism(unittest.TestCase):
    def test_each_hash_holds(self):
        replay = Replay()
        for line in Path(os.environ["SIGHTLINE_STEPS"]).read_text().splitlines():
            step, *numbers = line.split()
            # Some steps are meant to be refused. If the wrong ones are, the hash shows it.
            with contextlib.suppress(ValueError):
                getattr(replay, f"on_{step}")(*map(float, numbers))
        self.assertEqual(len(replay.hashes), 3)
        for found, expected in replay.hashes:
            self.assertEqual(hex(found), hex(expected))
