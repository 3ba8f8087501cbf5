"""Times Cycles on the CPU. Scenes keep Y up, which it does not mind."""

import itertools
import math
import statistics
import time
from typing import Any

import bpy
import numpy as np

from cases import BOUNCES, SKY, SUN_IRRADIANCE, Case
from description import Array, Triple
from files import read_image
from parts import Part, joined
from trials import Setting, Settings, Shot, Trial

UNBIASED = {
    "use_denoising": False,
    "use_adaptive_sampling": False,
    "sample_clamp_indirect": 0,
    "blur_glossy": 0,
    "pixel_filter_type": "BOX",
    # It does not count the scattering that ends at a light.
    "max_bounces": BOUNCES - 1,
    "diffuse_bounces": BOUNCES - 1,
}


def material(part: Part) -> object:
    result = bpy.data.materials.new("")
    nodes, link = result.node_tree.nodes, result.node_tree.links.new
    nodes.clear()
    surface = nodes.new("ShaderNodeBsdfDiffuse")
    surface.inputs["Color"].default_value = (*part.albedo, 1)
    if part.texture is not None:
        texture = nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(str(part.texture))
        link(texture.outputs["Color"], surface.inputs["Color"])
    if part.emission.any():
        glow, both = nodes.new("ShaderNodeEmission"), nodes.new("ShaderNodeAddShader")
        glow.inputs["Color"].default_value = (*part.emission, 1)
        link(surface.outputs[0], both.inputs[0])
        link(glow.outputs[0], both.inputs[1])
        surface = both
        result.cycles.emission_sampling = "FRONT"
    link(surface.outputs[0], nodes.new("ShaderNodeOutputMaterial").inputs["Surface"])
    return result


def mesh(parts: list[Part]) -> object:
    positions, triangles = joined(parts)
    result = bpy.data.meshes.new("")
    result.vertices.add(len(positions))
    result.loops.add(triangles.size)
    result.polygons.add(len(triangles))
    result.attributes["position"].data.foreach_set("vector", positions.ravel())
    result.attributes[".corner_vert"].data.foreach_set("value", triangles.view(np.int32).ravel())
    result.polygons.foreach_set("loop_start", np.arange(0, triangles.size, 3, dtype=np.int32))
    result.shade_flat()
    result.update(calc_edges=True)
    for part in parts:
        result.materials.append(material(part))
    slots = np.repeat(
        np.arange(len(parts), dtype=np.int32), [len(part.triangles) for part in parts]
    )
    result.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots)
    if any(part.texture for part in parts):
        uvs = np.concatenate([p.positions[:, :2] if p.uvs is None else p.uvs for p in parts])
        upright = uvs[triangles] * (1, -1) + (0, 1)
        result.uv_layers.new().uv.foreach_set("vector", upright.astype(np.float32).ravel())
    return result


def place(data: object, at: Triple = (0, 0, 0), back: Array | Triple = (0, 0, 1)) -> Any:
    """Cameras and suns face away from `back`."""
    z = np.array(back) / np.linalg.norm(back)
    x = np.cross((0, 1, 0), z)
    x /= np.linalg.norm(x)
    item = bpy.data.objects.new("", data)
    item.matrix_world = [(*x, 0), (*np.cross(z, x), 0), (*z, 0), (*at, 1)]
    bpy.context.scene.collection.objects.link(item)
    return item


def add_daylight(towards_sun: Triple) -> None:
    sun = bpy.data.lights.new("", "SUN")
    sun.energy, sun.angle = SUN_IRRADIANCE, 0
    place(sun, back=towards_sun)
    world = bpy.context.scene.world = bpy.data.worlds.new("")
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (*SKY, 1)


def render_frame(frame: int) -> float:
    """Returns the seconds that it took."""
    bpy.context.scene.frame_current = frame
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


class Cycles:
    def __init__(self, case: Case, shot: Shot) -> None:
        self.spp = shot.spp
        self.output = case.scene_file.parent / "cycles.exr"
        self.choices: dict[str, list[Setting]] = {
            "use_light_tree": [case.sun is None, case.sun is not None],
            "min_light_bounces": [0, 2, 4],
            "sampling_pattern": ["TABULATED_SOBOL", "BLUE_NOISE"],
            "light_sampling_threshold": [0.0, 0.01],
            "use_guiding": [False, True],
            "debug_use_spatial_splits": [False, True],
        }
        bpy.ops.wm.read_factory_settings(use_empty=True)
        place(mesh(case.parts))
        if case.sun is not None:
            add_daylight(case.sun)
        camera = bpy.data.cameras.new("")
        camera.sensor_fit, camera.clip_end = "VERTICAL", 1e4
        camera.angle_y = math.radians(case.camera.fov)

        scene = bpy.context.scene
        eye = case.camera.eye
        scene.camera = place(camera, eye, np.subtract(eye, case.camera.look_at))
        scene.render.engine = "CYCLES"
        scene.render.resolution_x, scene.render.resolution_y = shot.width, shot.height
        scene.render.use_persistent_data = True
        scene.render.image_settings.file_format = "OPEN_EXR"

    def render(self, settings: Settings, seeds: range) -> Trial:
        """Time is the slope from a picture of one sample, which leaves out all fixed costs."""
        scene = bpy.context.scene
        for name, value in (UNBIASED | settings).items():
            setattr(scene.cycles, name, value)
        # Any other change than an animated one would make it build the scene again.
        scene.animation_data_clear()
        for frame, (seed, spp) in enumerate(itertools.product(seeds, (1, self.spp))):
            scene.cycles.seed, scene.cycles.samples = seed, spp
            scene.keyframe_insert("cycles.seed", frame=frame)
            scene.keyframe_insert("cycles.samples", frame=frame)
        scene.update_tag()
        render_frame(0)
        pictures, times = [], []
        for index in range(len(seeds)):
            fixed = render_frame(2 * index)
            times.append((render_frame(2 * index + 1) - fixed) * self.spp / (self.spp - 1))
            bpy.data.images["Render Result"].save_render(str(self.output))
            pictures.append(read_image(self.output)[..., :3])
        return Trial(np.stack(pictures), statistics.median_low(times))
