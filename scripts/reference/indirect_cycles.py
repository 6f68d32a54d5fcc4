"""Draws a scene of indirect_scenes.py with Blender's Cycles. indirect.py runs it:

    blender --background --factory-startup --python indirect_cycles.py -- SCENE.json PICTURE.png
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Vector


def matte_material(albedo: list[float], emission: list[float]) -> Any:
    """Lambertian, and emissive on its front alone, as a one-sided material is in Orrery."""
    material = bpy.data.materials.new("matte")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader = nodes.new("ShaderNodeEmission" if any(emission) else "ShaderNodeBsdfDiffuse")
    shader.inputs["Color"].default_value = (*(emission if any(emission) else albedo), 1)
    front = nodes.new("ShaderNodeMixShader")
    links.new(nodes.new("ShaderNodeNewGeometry").outputs["Backfacing"], front.inputs[0])
    links.new(shader.outputs[0], front.inputs[1])
    links.new(front.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def place(data: Any, position: Any = (0, 0, 0), ahead: Any = (0, 0, -1)) -> Any:
    """The scene keeps +y as up, which an even sky allows."""
    thing = bpy.data.objects.new(data.name, data)
    back = -Vector(ahead).normalized()
    right = Vector((0, 1, 0)).cross(back).normalized()
    thing.matrix_world = Matrix.Translation(position) @ Matrix((right, back.cross(right), back)).transposed().to_4x4()
    bpy.context.scene.collection.objects.link(thing)
    return thing


def main() -> None:
    path, picture = sys.argv[sys.argv.index("--") + 1:]
    given = json.loads(Path(path).read_text(encoding="utf-8"))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for surface in given["surfaces"]:
        corners = [corner for triangle in surface["triangles"] for corner in triangle]
        mesh = bpy.data.meshes.new("surface")
        mesh.from_pydata(corners, [], [(i, i + 1, i + 2) for i in range(0, len(corners), 3)])
        mesh.materials.append(matte_material(surface["albedo"], surface["emission"]))
        place(mesh)
    if any(given["sun"]):
        sun = bpy.data.lights.new("sun", "SUN")
        sun.color, sun.energy, sun.angle = given["sun"], math.pi, 0  # so that a white surface shows its colour
        place(sun, ahead=given["sun_direction"])
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = given["sky"]
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit, lens.angle_y = "VERTICAL", math.radians(given["fov"])
    scene.camera = place(lens, given["eye"], Vector(given["target"]) - Vector(given["eye"]))

    output, cycles = scene.render, scene.cycles
    output.engine, output.filepath, output.dither_intensity = "CYCLES", picture, 0
    output.resolution_x, output.resolution_y = given["size"]
    scene.view_settings.view_transform = "Standard"
    cycles.samples, cycles.use_adaptive_sampling, cycles.use_denoising = given["cycles_samples"], False, False
    cycles.max_bounces = cycles.diffuse_bounces = 16
    cycles.pixel_filter_type, cycles.sample_clamp_indirect = "BOX", 0
    bpy.ops.render.render(write_still=True)


main()
