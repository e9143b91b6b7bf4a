"""As tests/languages/time_map.cpp."""

import statistics
import sys
import time

import sightline as sl

scene = sl.load_scene(sys.argv[1])
field, light_map, times = sl.LightField(), sl.LightMap(), []
for _ in range(201):
    for light in scene.frame.lights:
        light.position = (light.position[0] + 0.25, light.position[1])
    start = time.perf_counter()
    field.update(scene.world, scene.frame)
    light_map.draw(field, (1280, 720))
    times.append(1000 * (time.perf_counter() - start))
print(f"{statistics.median(times):.3f}")
