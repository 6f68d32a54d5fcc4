#!/usr/bin/env python3
"""figures.py ORRERY_BENCH: runs the benchmarks, and rewrites the tables and the chart of docs/performance.md."""

import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
MILLION = 1_000_000
SIZES = [1_000, 10_000, 100_000, MILLION]
GAMES = ["droid-runner", "tisado", "mishungerstanding", "showroom"]
PROGRAMS = {
    "orrery": "Orrery",
    "floor": "Floor",
    "osg": "OpenSceneGraph 3.6",
    "ogre": "OGRE 1.12, instanced",
    "entt": "EnTT 3.16, group",
    "entt-view": "EnTT 3.16, view",
    "sdl": "Bare SDL2",
}
SCENES = {
    "still": "Still",
    "still-panning": "Still, with the camera turning",
    "chains": "Chains of depth 4",
    "meshes": "500 meshes",
    "wall-1-thread": "Moving, by the wall clock",
    "wall-2-threads": "The same, on two threads",
}

rows = {}


def measure(bench, name):
    report = json.loads(subprocess.run([bench, name, "--json"], check=True, stdout=subprocess.PIPE).stdout)
    if report["skipped"]:
        sys.exit(f"error: the figures need every peer, and these are missing: {', '.join(report['skipped'])}")
    rows.update({(row["scene"], row["n"], row["program"]): row for row in report["rows"]})


def ms(scene, n, program="orrery"):
    return rows.get((scene, n, program), {}).get("ms")


def rounded(value):
    """To three figures, or to two below 10."""
    if value is None:
        return ""
    return f"{value:,.{max(0, (2 if value >= 10 else 1) - math.floor(math.log10(value)))}f}"


def table(head, body):
    lines = ["| " + " | ".join(line) + " |" for line in [head, *body]]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def targets():
    def at_least(what, value, bound):
        return [what, rounded(value), f"at least {bound}", "yes" if value >= bound else "**no**"]

    def at_most(what, value, bound):
        return [what, rounded(value), f"at most {bound}", "yes" if value <= bound else "**no**"]

    def lead(scene, n, peer):
        return ms(scene, n, peer) / ms(scene, n)

    def over_moving(scene, n):
        return ms(scene, n) / ms("moving", n)

    threads = ms("wall-1-thread", MILLION) / ms("wall-2-threads", MILLION)
    return table(["Measure", "Result", "Aim", "Met"], [
        at_least("Swarm of 100,000: OpenSceneGraph ÷ Orrery", lead("moving", 100_000, "osg"), 20),
        at_least("Swarm of 100,000: OGRE ÷ Orrery", lead("moving", 100_000, "ogre"), 10),
        at_most("Swarm of 100,000: Orrery ÷ floor", 1 / lead("moving", 100_000, "floor"), 2),
        at_least("Swarm of 10,000: OpenSceneGraph ÷ Orrery", lead("moving", 10_000, "osg"), 12),
        at_most("Swarm of 1,000,000 ÷ 100,000", ms("moving", MILLION) / ms("moving", 100_000), 12),
        at_most("Swarm of 1,000,000: bytes an entity", rows["moving", MILLION, "orrery"]["bytes_per_entity"], 200),
        at_least("Swarm of 1,000,000: one thread ÷ two", threads, 1.5),
        at_most("Swarm of 1,000,000: still ÷ moving", over_moving("still", MILLION), 0.25),
        at_most("The same, with the camera turning", over_moving("still-panning", MILLION), 0.25),
        at_most("Swarm of 100,000: chains ÷ plain", over_moving("chains", 100_000), 3),
        at_most("Swarm of 100,000: 500 meshes ÷ plain", over_moving("meshes", 100_000), 3),
        at_least("Iterating: EnTT's group ÷ Orrery", lead("iterate", MILLION, "entt"), 1.5),
        at_least("Creating: EnTT's group ÷ Orrery", lead("create", MILLION, "entt"), 1),
        at_least("Destroying: EnTT's group ÷ Orrery", lead("destroy", MILLION, "entt"), 3),
        at_most("First frame: the first example ÷ bare SDL2", 1 / lead("cube", 1, "sdl"), 1.3),
        at_most("First frame: the slowest title, in seconds", max(ms(game, 1) for game in GAMES) / 1000, 1),
    ])


def swarm():
    body = [[PROGRAMS[program], *(rounded(ms("moving", n, program)) for n in SIZES)]
            for program in ["orrery", "osg", "ogre", "floor"]]
    return table(["ms a frame", *(f"{n:,}" for n in SIZES)], body)


def scenes():
    body = [[label, *(rounded(ms(scene, n)) for n in SIZES)] for scene, label in SCENES.items()]
    return table(["Orrery, ms a frame", *(f"{n:,}" for n in SIZES)], body)


def entities():
    body = [[PROGRAMS[program], *(rounded(ms(scene, MILLION, program)) for scene in ["create", "iterate", "destroy"])]
            for program in ["orrery", "entt", "entt-view", "floor"]]
    return table(["CPU ms", "Create", "Iterate", "Destroy"], body)


def startup():
    body = [["Bare SDL2", rounded(ms("cube", 1, "sdl"))], ["`example-cubes`", rounded(ms("cube", 1))]]
    return table(["Program", "ms"], body + [[f"`orrery play {game}`", rounded(ms(game, 1))] for game in GAMES])


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"Measured on {len(os.sched_getaffinity(0))} cores of: {processor[1] if processor else 'an unnamed processor'}."


def chart():
    """A panel of bars for each workload, each on a linear scale of its own."""
    panels = [
        ("A frame of 100,000 moving cubes", "moving", 100_000, ["floor", "orrery", "ogre", "osg"]),
        ("Iterating 1,000,000 entities", "iterate", MILLION, ["floor", "orrery", "entt", "entt-view"]),
        ("Destroying them in a random order", "destroy", MILLION, ["floor", "orrery", "entt", "entt-view"]),
    ]
    marks, y = [], 8
    for title, scene, n, programs in panels:
        y += 24
        marks.append(f'<text x="16" y="{y}"><tspan font-weight="bold">{title}</tspan>, CPU ms</text>')
        longest = max(ms(scene, n, program) for program in programs)
        for program in programs:
            y += 24
            width = 440 * ms(scene, n, program) / longest
            fill = "#1f6feb" if program == "orrery" else "#a8b1bb"
            marks.append(f'<text x="180" y="{y}" text-anchor="end">{PROGRAMS[program]}</text>'
                         f'<rect x="190" y="{y - 13}" width="{width:.1f}" height="16" fill="{fill}"/>'
                         f'<text x="{196 + width:.1f}" y="{y}">{rounded(ms(scene, n, program))}</text>')
        y += 16
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{y + 4}" font-family="sans-serif" font-size="14" '
        'fill="#1f2328">', '<rect width="100%" height="100%" fill="white"/>', *marks, "</svg>\n"])


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for name in ["swarm", "entities", "startup"]:
        measure(sys.argv[1], name)
    page = DOCS / "performance.md"
    text = page.read_text(encoding="utf-8")
    for part in [machine, targets, swarm, scenes, entities, startup]:
        before, begin, rest = text.partition(f"<!-- {part.__name__} -->\n")
        if not begin:
            sys.exit(f"error: {page} has no <!-- {part.__name__} -->")
        text = before + begin + part() + rest[rest.index("\n<!-- end -->"):]
    page.write_text(text, encoding="utf-8")
    (DOCS / "pictures" / "speed.svg").write_text(chart(), encoding="utf-8")
    print(targets())


main()
