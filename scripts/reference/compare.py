"""Draws each .glb of a folder in Orrery, in three.js and in Cycles, with one camera and sky, and prints each one's error
against Cycles: the mean absolute difference of the sRGB channels, in steps of 255, over the pixels that the model covers.

It exits with 1 where Orrery's mean error is above that of three.js, or any model's is above 1.25 times theirs.
"""

import argparse
import hashlib
import json
import math
import shutil
import struct
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Optional

import numpy
from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
MAX_RATIO = 1.25
FOV_DEGREES = 30.0

# Blender 3.4 does not import these, so Cycles is no reference for a model that has one.
NOT_IN_BLENDER = {"KHR_materials_anisotropy", "KHR_materials_iridescence", "EXT_mesh_gpu_instancing"}


@dataclass
class Shot:
    model: str
    sky: str
    size: tuple[int, int]
    eye: list[float]
    target: list[float]
    fov: float
    samples: int


@dataclass
class Row:
    name: str
    pictures: dict[str, Path]  # by who drew them
    ours: Optional[float] = None
    theirs: Optional[float] = None


def run(*words: object) -> str:
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def extensions_of(model: Path) -> set[str]:
    data = model.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    return set(json.loads(data[20:20 + length]).get("extensionsUsed", []))


def frame(model: Path, options: argparse.Namespace) -> Shot:
    """Looks from the front, a little above and to the right, and from just far enough to see all of the model."""
    low, high = numpy.array(json.loads(run(options.orrery, "inspect", model, "--json"))["bounds"])
    back = numpy.array([0.2, 0.2, 1]) / math.hypot(0.2, 0.2, 1)
    right = numpy.array([back[2], 0, -back[0]]) / math.hypot(back[0], back[2])
    top = numpy.cross(back, right)
    width, height = options.size
    half = (high - low) / 2
    slope = math.tan(math.radians(FOV_DEGREES / 2))
    across = max(abs(right) @ half * height / width, abs(top) @ half)
    middle = (low + high) / 2
    eye = middle + back * (across / slope + abs(back) @ half)
    return Shot(str(model), str(options.sky.resolve()), (width, height), eye.round(5).tolist(), middle.round(5).tolist(),
                FOV_DEGREES, options.samples)


def draw_in_orrery(shot: Shot, picture: Path, options: argparse.Namespace) -> None:
    run(options.orrery, "view", shot.model, "--studio", shot.sky, f"--eye={','.join(map(str, shot.eye))}",
        f"--target={','.join(map(str, shot.target))}", "--fov", shot.fov, "--headless", "--size",
        "x".join(map(str, shot.size)), "--set", f"Pipeline={options.pipeline}", "--screenshot", picture)


def error_of(picture: Path, truth: Path, mask: Path) -> float:
    covered = numpy.asarray(Image.open(mask).getchannel("A")) > 0
    first, second = (numpy.asarray(Image.open(path).convert("RGB"), dtype=float) for path in (picture, truth))
    return float(numpy.abs(first - second)[covered].mean())


def compare(model: Path, options: argparse.Namespace) -> Row:
    """The other two take far longer than Orrery, so their pictures are kept for as long as the shot is the same."""
    shot = frame(model, options)
    text = json.dumps(asdict(shot))
    stem = f"{model.stem}-{hashlib.sha1(text.encode() + model.read_bytes()).hexdigest()[:8]}"
    ours = options.out / f"{model.stem}-orrery.png"
    theirs, truth, mask = (options.cache / f"{stem}-{kind}.png" for kind in ("three", "cycles", "mask"))
    draw_in_orrery(shot, ours, options)
    if not theirs.exists():
        run("node", HERE / "three.mjs", shutil.which("chromium"), text, theirs)
    if extensions_of(model) & NOT_IN_BLENDER:
        return Row(model.stem, {"Orrery": ours, "three.js": theirs})
    if not mask.exists():
        run("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python", HERE / "cycles.py",
            "--", text, truth, mask)
    return Row(model.stem, {"Orrery": ours, "three.js": theirs, "Cycles": truth}, error_of(ours, truth, mask),
               error_of(theirs, truth, mask))


def write_sheet(rows: list[Row], size: tuple[int, int], path: Path) -> None:
    sheet = Image.new("RGB", (3 * size[0], len(rows) * size[1]))
    for y, row in enumerate(rows):
        for x, (renderer, picture) in enumerate(row.pictures.items()):
            tile = Image.open(picture).convert("RGB")
            pen = ImageDraw.Draw(tile)
            label = f" {renderer}: {row.name} "
            pen.rectangle(pen.textbbox((0, 0), label), fill="black")
            pen.text((0, 0), label)
            sheet.paste(tile, (x * size[0], y * size[1]))
    sheet.save(path)


def read_options() -> argparse.Namespace:
    build = HERE.parent.parent / "build"
    parser = argparse.ArgumentParser(prog="./run compare", description=__doc__)
    parser.add_argument("sky", type=Path, help="an equirectangular .hdr")
    parser.add_argument("models", type=Path, nargs="+", help=".glb files")
    parser.add_argument("--size", type=int, nargs=2, default=(400, 300), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--samples", type=int, default=256, help="of Cycles, for each pixel")
    parser.add_argument("--pipeline", choices=("forward", "deferred"), default="forward")
    parser.add_argument("--orrery", type=Path, default=build / "bin" / "orrery")
    parser.add_argument("--out", type=Path, default=build / "compared", help="for Orrery's pictures, and sheet.png")
    parser.add_argument("--cache", type=Path, default=build / "compared", help="for the pictures of the other two")
    options = parser.parse_args()
    options.cache = options.cache.resolve()
    return options


def main() -> int:
    options = read_options()
    for folder in (options.out, options.cache):
        folder.mkdir(parents=True, exist_ok=True)
    print("| Model | Orrery | three.js | Ratio |\n|---|---|---|---|")
    rows: list[Row] = []
    errors: list[tuple[float, float]] = []
    for model in options.models:
        row = compare(model.resolve(), options)
        rows.append(row)
        if row.ours is None or row.theirs is None:
            print(f"| {row.name} | not in Blender | | |", flush=True)
            continue
        errors.append((row.ours, row.theirs))
        print(f"| {row.name} | {row.ours:.1f} | {row.theirs:.1f} | {row.ours / row.theirs:.2f} |", flush=True)
    write_sheet(rows, options.size, options.out / "sheet.png")
    if not errors:
        return 0
    ours, theirs = numpy.mean(errors, axis=0)
    print(f"| **Mean** | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |")
    return 0 if ours <= theirs and all(one <= MAX_RATIO * other for one, other in errors) else 1


if __name__ == "__main__":
    sys.exit(main())
