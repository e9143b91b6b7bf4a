"""`bench.py NAME=COMMAND...` runs each program in turn on two scenes, and prints the medians of five rounds."""

import json
import random
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

dice = random.Random(1)


def place():
    return [dice.uniform(0, 1280), dice.uniform(0, 720)]


def box():
    x, y = dice.uniform(2, 8), dice.uniform(2, 8)
    corners = [[-x, -y], [x, -y], [x, y], [-x, y]]
    return {"kind": "solid", "points": corners, "position": place(), "rotation": dice.uniform(0, 360)}


walls, places = [box() for _ in range(500)], [place() for _ in range(64)]
programs = dict(argument.split("=", 1) for argument in sys.argv[1:])
for title, radius in (("hard", 0), ("soft", 6)):
    lights = [{"position": at, "range": 150, "color": "#ffcc88", "source_radius": radius} for at in places]
    Path("crowd.json").write_text(json.dumps({"version": 1, "walls": walls, "lights": lights}))
    rounds = [
        [float(subprocess.check_output([*shlex.split(command), "crowd.json"])) for command in programs.values()]
        for _ in range(5)
    ]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(
        f"{title}:", "; ".join(f"{n} {t:.2f} ms ({t / medians[0]:.2f})" for n, t in zip(programs, medians, strict=True))
    )
