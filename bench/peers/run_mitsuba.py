"""Times Mitsuba 3's path tracer, in whichever JIT variant is set."""

import statistics
from collections.abc import Sequence
from functools import cache, partial

import drjit as dr
import mitsuba as mi
import numpy as np

from cases import BOUNCES, SKY, SUN_IRRADIANCE, Case
from parts import Part, joined
from trials import Setting, Settings, Shot, Trial
from with_mitsuba import Plugin, rgb, sensor


def reflectance(parts: Sequence[Part]) -> Plugin:
    if len(parts) > 1:
        return {"type": "mesh_attribute", "name": "face_color"}
    if parts[0].texture is not None:
        return {"type": "bitmap", "filename": str(parts[0].texture)}
    return rgb(parts[0].albedo)


def mesh(parts: Sequence[Part], is_closed: bool, weighs_by_power: bool) -> object:
    """Of one part, or of several that differ only in albedo."""
    first = parts[0]
    bsdf = {"type": "diffuse", "reflectance": reflectance(parts)}
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict(bsdf if is_closed else {"type": "twosided", "side": bsdf})
    if first.emission.any():
        weight = first.power if weighs_by_power else 1.0
        emitter = {"type": "area", "radiance": rgb(first.emission), "sampling_weight": weight}
        properties["emitter"] = mi.load_dict(emitter)
    positions, triangles = joined(parts)
    has_uvs = first.uvs is not None
    shape = mi.Mesh("", len(positions), len(triangles), properties, has_vertex_texcoords=has_uvs)
    if len(parts) > 1:
        shape.add_attribute("face_color", 3, [0.0] * triangles.size)
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = positions.ravel()
    buffers["faces"] = triangles.ravel()
    if first.uvs is not None:
        buffers["vertex_texcoords"] = first.uvs.flatten()
    if len(parts) > 1:
        colors = [np.tile(part.albedo, len(part.triangles)) for part in parts]
        buffers["face_color"] = np.concatenate(colors)
    buffers.update()
    return shape


def is_plain(part: Part) -> bool:
    return part.texture is None and not part.emission.any()


def load(case: Case, one_mesh: bool, by_power: bool, sky_weight: float) -> object:
    groups = [[part] for part in case.parts]
    if one_mesh:
        groups = [[part] for part in case.parts if not is_plain(part)]
        groups.append(list(filter(is_plain, case.parts)))
    plugins: Plugin = {"type": "scene"}
    for index, group in enumerate(groups):
        plugins[f"mesh_{index}"] = mesh(group, case.has_voxels, by_power)
    if case.sun is not None:
        shine = {"direction": [-axis for axis in case.sun], "irradiance": SUN_IRRADIANCE}
        plugins["sun"] = {"type": "directional", **shine}
        plugins["sky"] = {"type": "constant", "radiance": rgb(SKY), "sampling_weight": sky_weight}
    return mi.load_dict(plugins)


class Mitsuba:
    def __init__(self, case: Case, shot: Shot) -> None:
        self.case = case
        self.shot = shot
        self.scene = cache(partial(load, case))
        self.choices: dict[str, list[Setting]] = {
            "sampler": ["multijitter", "ldsampler", "independent"],
            "rr_depth": [3, 1, 2, 5, BOUNCES + 1],
            "wavefront": [False, True],
        }
        if sum(map(is_plain, case.parts)) > 1:
            self.choices["one_mesh"] = [True, False]
        if case.sun is not None:
            # The sun's is 1. At 0, only scattered rays find the sky.
            self.choices["sky_weight"] = [0.0, 0.25, 1.0]
        if sum(part.emission.any() for part in case.parts) > 1:
            self.choices["by_power"] = [True, False]

    def render(self, settings: Settings, seeds: range) -> Trial:
        """Only the kernels' own time counts, and not that of tracing or compiling them."""
        scene = self.scene(*map(settings.get, ["one_mesh", "by_power", "sky_weight"]))
        path = {"type": "path", "max_depth": BOUNCES + 1, "rr_depth": settings["rr_depth"]}
        sampler = {"type": settings["sampler"], "sample_count": self.shot.spp}
        view = sensor(self.case.camera, self.shot.width, self.shot.height) | {"sampler": sampler}
        integrator, camera = mi.load_dict(path), mi.load_dict(view)
        dr.set_flag(dr.JitFlag.KernelHistory, True)
        dr.set_flag(dr.JitFlag.SymbolicLoops, not settings["wavefront"])
        dr.set_flag(dr.JitFlag.SymbolicCalls, not settings["wavefront"])
        pictures, times = [], []
        for seed in seeds:
            dr.kernel_history_clear()
            pictures.append(np.array(integrator.render(scene, camera, seed), dtype=np.float64))
            times.append(sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000)
        return Trial(np.stack(pictures), statistics.median_low(times))
