"""The package, as a user meets it."""

import copy
import ctypes
import gc
import os
import sys
import threading
import tracemalloc
import unittest

import numpy as np
import pygame

import sightline as sl

ROOT = os.environ["SIGHTLINE_ROOT"]
WHITE = sl.Settings(ambient=0xFFFFFF)


def lit_room(**frame):
    world = sl.World()
    world.add_loop([(0, 0), (40, 0), (40, 20), (0, 20)])
    crate = world.add_box((2, 2), position=pygame.Vector2(20, 10))
    field = sl.LightField()
    lamp = sl.Light(position=(5, 10), range=100, color=pygame.Color(255, 51, 0), falloff="none")
    field.update(world, sl.Frame(**{"lights": [lamp], **frame}))
    return world, crate, field


class Crowds(unittest.TestCase):
    def test_sight_and_hearing_reach_the_library(self):
        world = sl.World()
        world.add_line([(4, -9), (4, 3)])
        places = np.array([(8, 0), (8, 5.9), (1, 1)], dtype=np.float32)
        answers, distances = np.zeros(3, dtype=np.uint8), np.zeros(2, dtype=np.float32)
        world.see_circles([sl.VisibilityQuery(eye=(0, 0))], places, [0.5], answers)
        self.assertEqual(answers.tolist(), [0, 1, 1])
        world.lines_of_sight([(0, 0)], places, answers)
        self.assertEqual(answers.tolist(), [0, 0, 1])
        world.ray_distances([(0, 0)], [(1, 0), (-1, 0)], 7, distances)
        self.assertEqual(distances.tolist(), [4, 7])
        (way,) = sl.PathFinder().distances(world, sl.PathQuery(start=(0, 0)), places[:1])
        self.assertEqual(way, (10, (4, 3), True))


class Atmosphere(unittest.TestCase):
    def test_mist_ramps_air_and_surfaces_reach_the_library(self):
        world, field = sl.World(), sl.LightField()
        world.add_box((5, 50), position=(20, 0), material="mist", color=(0.5, 0.5, 0.5), thickness=10)
        tower = world.add_box((2, 2), position=(-30, 0), top=6)
        self.assertAlmostEqual(world.transmission((0, 0, 1), (40, 0, 1))[0], 0.5, 3)
        lamp = sl.Light(position=(0, 0), range=100, ramp=[sl.RampStop(t=0.1), sl.RampStop(t=0.1, color=(0.5, 0, 0))])
        spell = sl.Zone(points=[(0, 20), (9, 20), (0, 29)], light=0)
        camera = sl.Camera(rotation=-0.785, squash=0.5)
        frame = sl.Frame(lights=[lamp], zones=[spell], camera=camera, settings=sl.Settings(haze=(0.2, 0.2, 0.2)))
        field.update(world, frame)
        np.testing.assert_allclose(
            [field.light_at(at)[0] for at in [(5, 0), (40, 0), (2, 22)]], [1, 0.25, 0], atol=1e-3
        )
        self.assertAlmostEqual(field.air_at((5, 0))[1], 0.2, 3)
        self.assertEqual(sl.LightMap().draw(field, (2, 2), "air")[0, 0, 0], 51)
        surfaces = world.surfaces_of(tower, camera)
        self.assertEqual([each.shape for each in surfaces], [tower] * 3)
        self.assertEqual(len(sl.UprightMesh().build_surfaces(field, surfaces).parts), 3)


class Sight(unittest.TestCase):
    def test_queries_take_keywords_and_give_named_tuples(self):
        world, crate, _ = lit_room()
        hit = world.raycast((5, 10), (1, 0))
        self.assertEqual((hit.shape, hit.point.x, hit.distance), (crate, 18, 13))
        self.assertEqual(world.raycast((5, 10), (1, 0), ignore=[crate]).point, (40, 10))
        self.assertIsNone(world.solid_at((1, 1)))
        seen = world.visibility(sl.VisibilityQuery(eye=(5, 10), ignore=[crate]))
        self.assertEqual((seen.area, np.asarray(seen.vertices()).shape), (800, (4, 2)))

    def test_points_may_be_arrays_of_any_kind(self):
        square = [(0, 0), (3, 0), (3, 3), (0, 3)]
        for points in (square, np.array(square), np.array(square, "f"), np.array(square, ">f"), iter(square)):
            world = sl.World()
            world.add_loop(points)
            self.assertEqual(world.visibility(sl.VisibilityQuery(eye=(1, 1))).area, 9)
        self.assertRaises(ValueError, world.add_loop, np.zeros((4, 3), "f"))

    def test_a_grid_takes_a_numpy_mask(self):
        world = sl.World()
        grid = world.add_grid((3, 2), (10, 10), np.array([[0, 0, 7], [0, 0, 0]]) > 0)
        self.assertEqual([world.get_tile(grid, (x, 0)) for x in range(3)], [False, False, True])

    def test_tiles_may_be_of_any_kind_but_not_transposed(self):
        rows = [[1, 1, 0], [0, 0, 1]]
        for tiles in (rows, np.array(rows), np.array(rows, bool).T.copy().T):
            world = sl.World()
            grid = world.add_grid((3, 2), (1, 1), tiles)
            found = [[int(world.solid_at((x + 0.5, y + 0.5)) == grid) for x in range(3)] for y in range(2)]
            self.assertEqual(found, rows)
            self.assertRaisesRegex(ValueError, "3 rows of 2", world.add_grid, (2, 3), (1, 1), tiles)
            self.assertTrue(world.walls_in(pygame.Rect(0, 0, 3, 2)))

    def test_an_open_door_can_be_found(self):
        world = sl.World()
        door = world.add_line([(0, 0), (0, 5)], enabled=False, user_data=2**63)
        click = ((-1, 2), (1, 3))
        self.assertEqual((world.walls_in(click), [wall.shape for wall in world.all_walls_in(click)]), ([], [door]))
        self.assertEqual(world.copy().get_options(door).user_data, 2**63)


class Light(unittest.TestCase):
    def test_pixels_are_shared_with_numpy_and_outlast_their_map(self):
        _, _, field = lit_room()
        with sl.LightMap() as light_map:
            pixels = np.asarray(light_map.draw(field, (40, 20)))
            self.assertTrue(np.shares_memory(pixels, np.asarray(light_map.draw(field, (40, 20)))))
            self.assertEqual(np.asarray(light_map.draw_unclamped(field, (9, 7))).shape, (7, 9, 4))
            self.assertEqual(len(light_map.draw(field, (0, 5))), 0)
            surface = pygame.Surface((40, 20), 0, 32, (0xFF, 0xFF00, 0xFF0000, 0))
            light_map.draw_into(field, (40, 20), surface.get_buffer())
        self.assertEqual((pixels[10, 10].tolist(), pixels[10, 30].tolist()), ([255, 51, 0, 255], [0, 0, 0, 255]))
        self.assertEqual(surface.get_at((10, 10))[:3], (255, 51, 0))

    def test_each_of_many_lamps_keeps_its_own_fields(self):
        world, crate, field = lit_room()
        common = {"position": (5, 10), "range": 100, "falloff": "none"}
        lamps = [
            sl.Light(**common, color=0xFF0000),
            sl.Light(**common, color=(0, 0.5, 0), ignore=[crate]),
            sl.Light(**common, color=(0, 0, 1), intensity=0.25, mask=~1),
        ]
        field.update(world, sl.Frame(lights=lamps))
        np.testing.assert_allclose(field.light_at((30, 10)), (0, 0.5, 0.25), atol=1e-6)
        lamps[2].range = "far"
        self.assertRaisesRegex(TypeError, "Light", field.update, world, sl.Frame(lights=lamps))

    def test_batches_agree_with_single_readings(self):
        world, crate, field = lit_room()
        samples = np.asarray(field.sample(np.array([[10, 10, 0], [30, 10, 0]], "f")))
        np.testing.assert_allclose(samples[:, :3], [field.light_at((10, 10)), field.light_at((30, 10))])
        self.assertEqual(len(field.sample([])), 0)
        batch = sl.UprightMesh().build(field, [sl.UprightSprite(feet=(x, 10), size=(1, 2)) for x in (10, 30)])
        self.assertEqual([batch.vertices[first, 4] for first, *_ in batch.parts.tolist()], [1, 0])
        self.assertEqual(len(batch.indices), batch.parts[1, 2] + batch.parts[1, 3])
        world.remove(crate)
        self.assertEqual(field.light_at((30, 10)).r, 1)

    def test_fog_is_revealed_read_and_saved(self):
        explored, viewer = sl.ExploredMap(2), sl.VisibilityQuery(eye=(5, 10))
        _, crate, field = lit_room(viewers=[viewer], explored=explored, settings=WHITE)
        explored.reveal_lit(field, viewer)
        self.assertEqual((field.sight_at((30, 10)), field.sight_at((20, 10), crate)), (0, 1))
        restored = sl.ExploredMap.restore(explored.save())
        self.assertEqual(restored.read(((0, 9), (40, 11)), (2, 1)).tolist(), [[255, 0]])

    def test_opengl_draws_what_the_light_map_does(self):
        pygame.display.init()
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
        pygame.display.set_mode((40, 20), pygame.OPENGL)
        self.addCleanup(pygame.display.quit)
        find = ctypes.CDLL(pygame.display.__file__).SDL_GL_GetProcAddress
        find.restype = ctypes.c_void_p
        with sl.GlLightRenderer(lambda name: find(name.encode())) as renderer:
            renderer.draw(lit_room()[2], pass_="light")
            self.assertEqual(renderer.stats.lights_drawn, 1)
        pixel = (ctypes.c_uint8 * 4)()
        ctypes.CFUNCTYPE(None)(find(b"glReadPixels"))(10, 10, 1, 1, 0x1908, 0x1401, pixel)
        self.assertEqual(pixel[:3], [255, 51, 0])

    def test_a_scene_loads_whole(self):
        scene = sl.load_scene(f"{ROOT}/tests/scene/every_field_2.json")
        self.assertEqual((scene.frame.suns[1].intensity, scene.frame.viewers[0].height), (0.75, 12))
        self.assertEqual(scene.frame.zones[1].points[3].y, 120)
        wall, options = scene.walls[4]
        self.assertEqual((wall.kind, wall.tiles[0], scene.world.get_options(wall.shape)), ("grid", 1, options))
        sl.LightField().update(scene.world, scene.frame)

    def test_a_warmed_frame_keeps_no_memory_and_makes_no_buffer(self):
        world, _, field = lit_room()
        frame, light_map = sl.Frame(lights=[sl.Light(position=(5, 5), range=50)]), sl.LightMap()
        for count in (100, 1000):
            tracemalloc.start()
            for _ in range(count):
                field.update(world, frame)
                light_map.draw(field, (320, 180))
            kept, most = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        self.assertLess(kept, 2000)
        self.assertLess(most, 10000)


class Errors(unittest.TestCase):
    def test_bad_input_raises_the_usual_errors(self):
        world, crate, field = lit_room()
        draw = sl.LightMap().draw_into
        for error, words, call in (
            (
                ValueError,
                "lights.0..range",
                lambda: field.update(world, sl.Frame(lights=[sl.Light(position=(0, 0), range=-1)])),
            ),
            (ValueError, "holds no frame", lambda: field.light_at((0, 0))),
            (ValueError, "NaN", lambda: world.add_box((1, 1), position=(float("nan"), 0))),
            (ValueError, "'opaque'", lambda: world.set_material(crate, "stone")),
            (ValueError, "values to unpack", lambda: world.add_box((1,))),
            (ValueError, "no shape", lambda: world.remove(sl.Shape(5, 5))),
            (OverflowError, "is not from", lambda: world.add_circle(1, 2**32 + 8)),
            (TypeError, "real number", lambda: world.add_circle("3")),
            (TypeError, "Shape", lambda: world.remove(1)),
            (TypeError, "expected a world", lambda: field.update(field, sl.Frame())),
            (TypeError, "writable", lambda: draw(field, (1, 1), bytes(4))),
            (TypeError, "pickled", lambda: copy.copy(world)),
            (OSError, "missing.json", lambda: sl.load_scene("missing.json")),
        ):
            self.assertRaisesRegex(error, words, call)

    def test_wrong_types_and_shapes_are_refused(self):
        world, _, field = lit_room()
        self.assertRaises(TypeError, world.visibility, (5, 5))
        self.assertRaises(TypeError, sl.LightField().update, None, sl.Frame())
        self.assertRaises(TypeError, sl.LightField().update, world, None)
        self.assertRaises(TypeError, sl.LightField().update, world, sl.Frame(lights=[sl.Sun()]))
        self.assertRaises(ValueError, sl.LightMap().draw_into, field, (4, 2), np.zeros((4, 2, 4), "u1"))
        self.assertRaises(ValueError, field.sample_into, [(1, 1, 0)] * 2, np.zeros((6, 2), "f4"))
        self.assertEqual(np.asarray(field.sample([])).shape, (0, 6))

    def test_a_closed_or_collected_object_is_never_a_crash(self):
        field = lit_room()[2]
        gc.collect()
        self.assertEqual(field.light_at((10, 10)).r, 1)
        world, crate, field = lit_room()
        world.close()
        world.close()
        self.assertRaisesRegex(ValueError, "closed", world.remove, crate)
        self.assertRaisesRegex(ValueError, "destroyed", sl.LightMap().draw, field, (8, 8))


class Threads(unittest.TestCase):
    def test_a_thread_that_draws_in_a_loop_lets_an_edit_in(self):
        world, _, field = lit_room()
        light_map, started, edited, drawn = sl.LightMap(), threading.Event(), threading.Event(), []

        def draw():
            started.set()
            while not edited.is_set() and len(drawn) < 200:
                drawn.append(light_map.draw(field, (600, 400)))

        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        thread = threading.Thread(target=draw)
        thread.start()
        started.wait()
        before = len(drawn)
        world.add_line([(1, 1), (2, 2)])
        after = len(drawn)
        edited.set()
        thread.join()
        self.assertLessEqual(after - before, 2)

    def test_other_threads_run_during_a_draw_but_cannot_pull_its_world_away(self):
        lamps = [sl.Light(position=(x, 5), range=4000, source_radius=1) for x in range(1, 39)]
        world, _, field = lit_room(lights=lamps, camera=sl.Camera(zoom=50))
        pixels, light_map, events = bytearray(4 * 2000 * 1000), sl.LightMap(), []

        def draw():
            light_map.draw_into(field, (2000, 1000), pixels)
            events.append("drawn")

        # With no switch by the clock, only a call that lets go of the GIL gives this thread a turn.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        thread = threading.Thread(target=draw)
        thread.start()
        events.append("ran")
        world.close()
        self.assertEqual(pixels[-1], 255)
        thread.join()
        self.assertEqual(events, ["ran", "drawn"])
