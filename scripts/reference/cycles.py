"""Draws one shot with Blender's Cycles. compare.py runs it:

    blender --background --factory-startup --python cycles.py -- SHOT_AS_JSON PICTURE.png MASK.png

The mask's alpha says which pixels the model covers.
"""

import json
import math
import sys
from typing import Any

import bpy
import numpy
from mathutils import Vector

# Blender 3.4's glTF importer still uses this name, which NumPy 1.24 dropped.
setattr(numpy, "bool", bool)


def from_gltf_axes(point: list[float]) -> Any:
    """Up is +y in glTF, and +z in Blender."""
    return Vector((point[0], -point[2], point[1]))


def import_model(path: str) -> None:
    """The sky is to be the only light, so the file's lamps go. A model is drawn at rest."""
    bpy.ops.import_scene.gltf(filepath=path)
    for thing in list(bpy.data.objects):
        thing.animation_data_clear()
        if thing.type in ("LIGHT", "CAMERA"):
            bpy.data.objects.remove(thing)


def add_camera(scene: Any, shot: dict[str, Any]) -> None:
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(shot["fov"])
    eye = from_gltf_axes(shot["eye"])
    ahead = from_gltf_axes(shot["target"]) - eye
    lens.clip_start = ahead.length / 100
    lens.clip_end = ahead.length * 100
    scene.camera = bpy.data.objects.new("camera", lens)
    scene.camera.location = eye
    scene.camera.rotation_euler = ahead.to_track_quat("-Z", "Y").to_euler()
    scene.collection.objects.link(scene.camera)


def add_sky(scene: Any, path: str) -> None:
    """Blender puts a panorama's middle at +x, and Orrery puts it in front, which is +y here."""
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    nodes, links = scene.world.node_tree.nodes, scene.world.node_tree.links
    direction = nodes.new("ShaderNodeTexCoord")
    turn = nodes.new("ShaderNodeMapping")
    turn.inputs["Rotation"].default_value = (0, 0, -math.pi / 2)
    panorama = nodes.new("ShaderNodeTexEnvironment")
    panorama.image = bpy.data.images.load(path)
    links.new(direction.outputs["Generated"], turn.inputs["Vector"])
    links.new(turn.outputs["Vector"], panorama.inputs["Vector"])
    links.new(panorama.outputs["Color"], nodes["Background"].inputs["Color"])


def render(scene: Any, samples: int, path: str) -> None:
    scene.cycles.samples = samples
    scene.render.filepath = path
    bpy.ops.render.render(write_still=True)


def main() -> None:
    text, picture, mask = sys.argv[sys.argv.index("--") + 1:]
    shot = json.loads(text)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    import_model(shot["model"])
    add_camera(scene, shot)
    add_sky(scene, shot["sky"])

    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = shot["size"]
    scene.render.dither_intensity = 0
    scene.render.use_persistent_data = True
    scene.view_settings.view_transform = "Standard"  # sRGB, with no tone mapping
    scene.cycles.use_denoising = False
    scene.cycles.pixel_filter_type = "BOX"  # as MSAA's
    scene.cycles.sample_clamp_indirect = 0
    scene.cycles.blur_glossy = 0
    render(scene, shot["samples"], picture)
    scene.render.film_transparent = True
    render(scene, 2, mask)


main()
