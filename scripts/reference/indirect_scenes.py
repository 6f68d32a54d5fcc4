"""The two scenes that indirect.py draws: a Cornell box and a cave. Up is +y, lengths are metres, and all is matte."""

import math
from dataclasses import dataclass, field
from typing import Callable

Point = tuple[float, float, float]
BLACK: Point = (0, 0, 0)


@dataclass
class Surface:
    albedo: Point
    emission: Point = BLACK
    triangles: list[tuple[Point, Point, Point]] = field(default_factory=list)  # anticlockwise from the front

    def quad(self, a: Point, b: Point, c: Point, d: Point) -> None:
        self.triangles += [corners for corners in ((a, b, c), (a, c, d)) if len(set(corners)) == 3]

    def sheet(self, columns: int, rows: int, point: Callable[[int, int], Point]) -> None:
        for x in range(columns):
            for y in range(rows):
                self.quad(point(x, y), point(x + 1, y), point(x + 1, y + 1), point(x, y + 1))

    def column(self, foot: Point, sides: int, turn: float, profile: list[tuple[float, float]]) -> None:
        """Turns a profile of radii and heights about the vertical."""

        def point(side: int, level: int) -> Point:
            angle = turn + 2 * math.pi * (side % sides) / sides
            radius, height = profile[level]
            return (foot[0] + radius * math.sin(angle), foot[1] + height, foot[2] + radius * math.cos(angle))

        self.sheet(sides, len(profile) - 1, point)


@dataclass
class Scene:
    name: str
    surfaces: list[Surface]
    eye: Point
    target: Point
    fov: float
    cycles_samples: int
    settings: str = ""  # the first lines of its .lighting file
    sky: Point = BLACK
    sun: Point = BLACK
    sun_direction: Point = (0, -1, 0)


def cornell_box() -> Scene:
    """After Goral et al., 1984, with sizes and colours of our own. An emissive panel is its only light."""
    white, red, green = Surface((0.73, 0.72, 0.7)), Surface((0.63, 0.06, 0.05)), Surface((0.13, 0.45, 0.1))
    panel = Surface(BLACK, (16, 13, 9))
    white.quad((-2, 0, 2), (2, 0, 2), (2, 0, -2), (-2, 0, -2))
    white.quad((-2, 4, -2), (2, 4, -2), (2, 4, 2), (-2, 4, 2))
    white.quad((-2, 0, -2), (2, 0, -2), (2, 4, -2), (-2, 4, -2))
    red.quad((-2, 0, 2), (-2, 0, -2), (-2, 4, -2), (-2, 4, 2))
    green.quad((2, 0, -2), (2, 0, 2), (2, 4, 2), (2, 4, -2))
    panel.quad((-0.5, 3.99, -0.5), (0.5, 3.99, -0.5), (0.5, 3.99, 0.5), (-0.5, 3.99, 0.5))
    white.column((-0.7, 0, -0.6), 4, 1.1, [(0.85, 0), (0.85, 2.4), (0, 2.4)])
    white.column((0.7, 0, 0.7), 4, 0.5, [(0.85, 0), (0.85, 1.2), (0, 1.2)])
    return Scene("cornell", [white, red, green, panel], (0, 2, 7.4), (0, 2, 0), 40, 256)


def cave() -> Scene:
    """A shell of rock, thinner than the probes' spacing, with a mouth and a hole in its roof. The sun is outside."""
    rock, sand, moss = Surface((0.52, 0.48, 0.45)), Surface((0.72, 0.52, 0.3)), Surface((0.15, 0.5, 0.25))
    sides, levels, thickness = 32, 9, 0.2

    def shell(side: int, level: int, out: float) -> Point:
        around, rise = 2 * math.pi * (side % sides) / sides, math.pi / 2 * level / levels
        flat = math.cos(rise) if level < levels else 0
        x, y, z = flat * math.sin(around), math.sin(rise), flat * math.cos(around)
        bumps = 1 + 0.07 * math.sin(7 * x + 3 * y) * math.cos(6 * z - 2) + 0.035 * math.sin(17 * z + 13 * x + 11 * y)
        return (x * (4.5 * bumps + out), y * (3.6 * bumps + out) - 0.05, z * (7 * bumps + out))

    def is_open(side: int, level: int) -> bool:
        side %= sides
        return (11 <= side <= 14 and level <= 2) or (21 <= side <= 24 and 5 <= level <= 6)

    for side in range(sides):
        for level in range(levels):
            if is_open(side, level):
                continue
            ring = [(side, level), (side + 1, level), (side + 1, level + 1), (side, level + 1)]
            rock.quad(*(shell(*corner, thickness) for corner in ring))
            rock.quad(*(shell(*corner, 0) for corner in ring[:1] + ring[:0:-1]))  # reversed, with the same diagonal
            beyond = [(side, level - 1), (side + 1, level), (side, level + 1), (side - 1, level)]
            for edge in (edge for edge in range(4) if is_open(*beyond[edge])):
                start, end = ring[edge], ring[(edge + 1) % 4]
                rock.quad(shell(*start, 0), shell(*end, 0), shell(*end, thickness), shell(*start, thickness))

    sand.quad((-30, 0, 30), (30, 0, 30), (30, 0, -30), (-30, 0, -30))
    rock.column((-1.9, 0, 0.6), 7, 0, [(0.8, 0), (0.4, 0.6), (0.25, 1.7), (0.4, 2.6), (0.6, 3.1)])
    for x, z, height in ((1.9, 1.2, 1.5), (2.5, 0.6, 0.9), (-0.6, -3.8, 1.3), (1.3, 2.2, 0.5)):
        rock.column((x, 0, z), 6, x, [(0.35 * height, 0), (0.15 * height, 0.45 * height), (0, height)])
    moss.column((0.9, 0, -1.3), 7, 0, [(0.7, 0), (0.8, 0.35), (0.5, 0.75), (0, 0.85)])
    return Scene("cave", [rock, sand, moss], (0, 1.5, 5.6), (0, 1.4, 0), 62, 768,
                 "min = -6, 0, -9\nmax = 6, 4.5, 9\n", (0.9, 1.3, 2.2), (16, 14.5, 12.5), (0.5, -0.86, -0.1))
