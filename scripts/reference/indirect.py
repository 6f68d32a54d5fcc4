"""Draws a Cornell box and a cave with baked light in Orrery, at high and at low quality, and in Cycles, and prints each
error against Cycles: the mean absolute difference of the sRGB channels, in steps of 255.

The pictures are first averaged over squares of 4 pixels, which takes out most of Cycles' own noise. Squares that are
black or overexposed there are left out. It exits with 1 where the error at high quality is above MAX_ERROR.
"""

import argparse
import hashlib
import json
import sys
from dataclasses import asdict
from pathlib import Path

import numpy
from compare import HERE, Row, run, write_sheet
from indirect_scenes import Point, Scene, cave, cornell_box
from PIL import Image

SIZE = (240, 180)
SQUARE = 4
MAX_ERROR = 8
BRIGHTEST = 230  # Orrery's tone mapping starts above this, and Cycles has none


def listed(point: Point, separator: str = " ") -> str:
    return separator.join(f"{number:.6g}" for number in point)


def write_level(scene: Scene, folder: Path) -> Path:
    """Writes the model as OBJ, with flat normals, and returns its .lighting file."""
    model, materials = [f"mtllib {scene.name}.mtl"], []
    for number, surface in enumerate(scene.surfaces):
        materials += [f"newmtl m{number}", f"Kd {listed(surface.albedo)}", f"Ke {listed(surface.emission)}", "Ks 0 0 0"]
        model.append(f"usemtl m{number}")
        for triangle in surface.triangles:
            a, b, c = numpy.array(triangle)
            normal = numpy.cross(b - a, c - a)
            model += [f"v {listed(corner)}" for corner in triangle]
            model += [f"vn {listed(normal / numpy.linalg.norm(normal))}", "f -3//-1 -2//-1 -1//-1"]
    lighting = [scene.settings, "[sun]", f"direction = {listed(scene.sun_direction)}", f"color = {listed(scene.sun)}",
                "[sky]", f"above = {listed(scene.sky)}", f"below = {listed(scene.sky)}"]
    for extension, lines in (("obj", model), ("mtl", materials), ("lighting", lighting)):
        (folder / f"{scene.name}.{extension}").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder / f"{scene.name}.lighting"


def draw_in_cycles(scene: Scene, cache: Path) -> Path:
    """It takes minutes, so the picture is kept for as long as the scene is the same."""
    text = json.dumps({**asdict(scene), "settings": "", "size": SIZE})
    picture = cache / f"{scene.name}-{hashlib.sha1(text.encode()).hexdigest()[:8]}-cycles.png"
    if not picture.exists():
        given = picture.with_suffix(".json")
        given.write_text(text, encoding="utf-8")
        run("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python",
            HERE / "indirect_cycles.py", "--", given, picture)
    return picture


def draw_in_orrery(scene: Scene, level: Path, quality: str, orrery: Path) -> Path:
    picture = level.with_name(f"{scene.name}-{quality}.png")
    run(orrery, "view", level, f"--eye={listed(scene.eye, ',')}", f"--target={listed(scene.target, ',')}", "--fov",
        scene.fov, "--headless", "--size", "x".join(map(str, SIZE)), "--set", f"Quality={quality}", "--screenshot",
        picture)
    return picture


def error_of(picture: Path, truth: Path) -> float:
    ours, theirs = (numpy.asarray(Image.open(path).convert("RGB"), dtype=float)
                    .reshape(SIZE[1] // SQUARE, SQUARE, SIZE[0] // SQUARE, SQUARE, 3) for path in (picture, truth))
    brightest = theirs.max(axis=(1, 3, 4))
    return float(numpy.abs((ours - theirs).mean(axis=(1, 3)))[(brightest > 0) & (brightest <= BRIGHTEST)].mean())


def main() -> int:
    build = HERE.parent.parent / "build"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orrery", type=Path, default=build / "bin" / "orrery")
    parser.add_argument("--out", type=Path, default=build / "compared", help="for the levels, and indirect.png")
    parser.add_argument("--cache", type=Path, default=build / "compared", help="for the pictures of Cycles")
    options = parser.parse_args()
    for folder in (options.out, options.cache):
        folder.mkdir(parents=True, exist_ok=True)

    print("| Scene | High quality | Low quality |\n|---|---|---|")
    rows: list[Row] = []
    worst = 0.0
    for scene in (cornell_box(), cave()):
        level = write_level(scene, options.out)
        truth = draw_in_cycles(scene, options.cache.resolve())
        high, low = (draw_in_orrery(scene, level, quality, options.orrery) for quality in ("high", "low"))
        rows.append(Row(scene.name, {"Cycles": truth, "Orrery": high, "Orrery, low": low}))
        print(f"| {scene.name} | {error_of(high, truth):.1f} | {error_of(low, truth):.1f} |", flush=True)
        worst = max(worst, error_of(high, truth))
    write_sheet(rows, SIZE, options.out / "indirect.png")
    return 0 if worst <= MAX_ERROR else 1


if __name__ == "__main__":
    sys.exit(main())
