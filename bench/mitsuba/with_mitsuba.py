"""Renders a description in Mitsuba 3, in whichever RGB variant is set."""

from functools import cache
from pathlib import Path

import mitsuba as mi
import numpy as np
from numpy.typing import ArrayLike

from description import Array, Camera, Diffuse, Glass, Material, Mesh, Metal, Sampling, Scene
from files import write_obj
from shapes import voxel_meshes

Plugin = dict[str, object]


def rgb(color: ArrayLike) -> Plugin:
    return {"type": "srgb", "color": mi.ScalarColor3f(np.array(color, float)), "unbounded": True}


def white_conductor(roughness: float) -> Plugin:
    return {"type": "roughconductor", "distribution": "ggx", "alpha": roughness**2}


@cache
def head_on_albedo(roughness: float) -> float:
    """What white GGX facets return in one scattering, by quadrature over the facets' slopes."""
    alpha = roughness**2
    share = (np.arange(100_000) + 0.5) / 100_000
    # Steeper facets reflect below the horizon.
    most = 1 / (1 + alpha**2)
    tangent = np.tan(2 * np.arctan(alpha * np.sqrt(most * share / (1 - most * share))))
    return float(most * np.mean(2 / (1 + np.hypot(1, alpha * tangent))))


def bsdf(material: Material) -> Plugin:
    match material:
        case Diffuse(albedo):
            return {"type": "twosided", "side": {"type": "diffuse", "reflectance": rgb(albedo)}}
        case Metal(color, roughness, seen_head_on=True):
            # Head-on, both forms of masking are equal and Luxel's compensation is a constant.
            tint = np.array(color)
            compensation = 1 + tint * (1 / head_on_albedo(roughness) - 1)
            return white_conductor(roughness) | {"specular_reflectance": rgb(tint * compensation)}
        case Metal(color, roughness):
            # Unlike roughconductor, it has Schlick's Fresnel term.
            return {
                "type": "principled",
                "base_color": rgb(color),
                "metallic": 1.0,
                "roughness": roughness,
            }
        case Glass(ior):
            return {"type": "dielectric", "int_ior": ior, "ext_ior": 1.0}


def shape(mesh: Mesh, path: Path) -> Plugin:
    write_obj(path, mesh.triangles)
    plugin: Plugin = {
        "type": "obj",
        "filename": str(path),
        "face_normals": True,
        "bsdf": bsdf(mesh.material),
    }
    if isinstance(mesh.material, Diffuse) and any(mesh.material.emission):
        plugin["emitter"] = {"type": "area", "radiance": rgb(mesh.material.emission)}
    return plugin


def envmap(sky: Array) -> Plugin:
    """The same bilinear function of direction as Luxel makes of the image.

    Mitsuba puts its first and last rows on the poles, and Luxel half a texel from them. With a row
    at every half texel both interpolate the same values. Mitsuba's centre is +Z, and Luxel's -Z.
    """
    clamped = np.concatenate([sky[:1], sky, sky[-1:]])
    rows = np.empty((2 * len(sky) + 1, *sky.shape[1:]), dtype=np.float32)
    rows[0::2] = (clamped[:-1] + clamped[1:]) / 2
    rows[1::2] = sky
    turn = mi.ScalarTransform4f().rotate([0, 1, 0], 180)
    return {"type": "envmap", "bitmap": mi.Bitmap(rows), "to_world": turn}


def sensor(camera: Camera, width: int, height: int) -> Plugin:
    pose = mi.ScalarTransform4f().look_at(camera.eye, camera.look_at, [0, 1, 0])
    film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
    if camera.height is None:
        lens = {"fov": camera.fov, "fov_axis": "y"}
        return {"type": "perspective", **lens, "to_world": pose, "film": film}
    half = camera.height / 2
    return {"type": "orthographic", "to_world": pose.scale([half, half, 1]), "film": film}


def render_with_mitsuba(scene: Scene, sampling: Sampling, folder: Path) -> Array:
    """One picture for each seed."""
    folder.mkdir(parents=True, exist_ok=True)
    plugins: Plugin = {
        "type": "scene",
        # Its depth counts segments, of which a path has one more than it has scatterings.
        "integrator": {"type": "path", "max_depth": sampling.bounces + 1},
        "sensor": sensor(scene.camera, sampling.side, sampling.side),
    }
    meshes = [*scene.meshes, *(voxel_meshes(scene.voxels) if scene.voxels else ())]
    for index, mesh in enumerate(meshes):
        plugins[f"mesh_{index}"] = shape(mesh, folder / f"{index}.obj")
    if scene.sky is not None:
        plugins["sky"] = envmap(scene.sky)
    loaded = mi.load_dict(plugins)
    pictures = [mi.render(loaded, spp=sampling.spp, seed=seed) for seed in range(sampling.seeds)]
    return np.array([np.array(picture) for picture in pictures], dtype=np.float64)
