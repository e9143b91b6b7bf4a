"""Shortest paths."""

from ._generated import classes


class PathFinder(classes.PathFinder):
    """Finds shortest paths, with no bake. Keep one: it remembers what it learns of a world, and follows its edits."""

    def __init__(self, megabytes: int = 32) -> None:
        """Between calls it keeps at most about so many megabytes."""
        super().__init__(classes.path_finder_create(megabytes))
