"""The one description of Sightline's interface to other languages. Run `./dev api` after an edit.

Released names, and the order of released fields and parameters, must never change.
"""

from model import Handle, Interface

from . import drawing, frames, paths, scenes, sight, worlds

HANDLES = (
    Handle("world", "World", "World", "Any soup of walls. Edit it at any time, and the next query is right."),
    Handle("polygon", "Polygon", "VisibilityPolygon", "What an eye sees. Reuse one: it holds scratch memory."),
    Handle("texture", "LightTexture", "LightTexture", "A picture for a light to shine through."),
    Handle("explored", "ExploredMap", "ExploredMap", "The memory behind fog of war."),
    Handle("light_map", "LightMap", "LightMap", "Draws light as a picture, to multiply the scene by."),
    Handle("meter", "LightMeter", "LightMeter", "Measures light, with a field of its own."),
    Handle("upright", "UprightMesh", "UprightMesh", "Lights sprites that stand on the floor."),
    Handle("gl", "GlLightRenderer", "GlLightRenderer", "Lights a framebuffer of the current OpenGL context."),
    Handle("scene", "Scene", "SceneObject", "A scene file, or another editor's level."),
    Handle("field", "LightField", "FieldObject", "All the light in a frame, worked out once for all that reads it."),
    Handle("path_finder", "PathFinder", "PathFinder", "Finds shortest paths. Keep one for each thread."),
)

INTERFACE = Interface(
    HANDLES, (*worlds.SECTIONS, *sight.SECTIONS, *paths.SECTIONS, *frames.SECTIONS, *drawing.SECTIONS, *scenes.SECTIONS)
)
