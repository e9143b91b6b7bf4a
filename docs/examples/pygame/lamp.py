"""A lamp on the pointer among three crates. `python lamp.py FILE.png` saves one frame and ends."""

import sys

import pygame

import sightline

SIZE = (640, 360)
CRATES = [pygame.Rect(x, y, 48, 48) for x, y in ((176, 96), (396, 106), (316, 236))]

pygame.display.init()
screen = pygame.display.set_mode(SIZE)
clock = pygame.time.Clock()

world = sightline.World()
for crate in CRATES:
    world.add_box((24, 24), position=crate.center)
lamp = sightline.Light(position=(320, 180), range=400, color=(1, 0.8, 0.5), source_radius=8)
frame = sightline.Frame(lights=[lamp], settings=sightline.Settings(ambient=(0.1, 0.12, 0.2), wall_depth=16))
field, light_map = sightline.LightField(), sightline.LightMap()

while not pygame.event.peek(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.MOUSEMOTION:
            lamp.position = event.pos
    screen.fill((210, 210, 210))
    for crate in CRATES:
        screen.fill((200, 130, 70), crate)

    field.update(world, frame)
    light = pygame.image.frombuffer(light_map.draw(field, SIZE), SIZE, "RGBX")
    screen.blit(light, (0, 0), special_flags=pygame.BLEND_RGB_MULT)

    if len(sys.argv) > 1:
        pygame.image.save(screen, sys.argv[1])
        break
    pygame.display.flip()
    clock.tick(60)
