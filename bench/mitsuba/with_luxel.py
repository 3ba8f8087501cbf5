"""Renders a description through Luxel's command line."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from description import Array, Diffuse, Glass, Material, Metal, Sampling, Scene
from files import read_image, vox_model, write_exr, write_obj, write_vox


def material_keys(material: Material) -> dict[str, object]:
    match material:
        case Diffuse(albedo, emission):
            # Otherwise it would emit from the back as well. Both sides reflect either way.
            one_sided = {"double_sided": False}
            return {"base_color": albedo, "emission": emission, "specular": 0, **one_sided}
        case Metal(color, roughness):
            return {"base_color": color, "metallic": 1, "roughness": roughness}
        case Glass(ior):
            return {"base_color": 1, "transmission": 1, "roughness": 0, "specular": 1, "ior": ior}


def write_scene(scene: Scene, sampling: Sampling, folder: Path) -> Path:
    assets: list[dict[str, object]] = []
    for index, mesh in enumerate(scene.meshes):
        name = f"{index}.obj"
        write_obj(folder / name, mesh.triangles)
        assets.append({"file": name, "materials": {"default": material_keys(mesh.material)}})
    if scene.voxels is not None:
        write_vox(folder / "voxels.vox", vox_model(scene.voxels.cells, scene.voxels.palette))
        assets.append({"file": "voxels.vox", "voxel_size": scene.voxels.size})
    if scene.sky is not None:
        write_exr(folder / "sky.exr", scene.sky)

    camera = scene.camera
    lens = {"fov": camera.fov} if camera.height is None else {"height": camera.height}
    keys = {
        "version": 1,
        "assets": assets,
        "sun": "none",
        "sky": "none" if scene.sky is None else {"file": "sky.exr"},
        "ground": False,
        "cameras": [{"eye": camera.eye, "look_at": camera.look_at, **lens}],
        "render": {"size": [sampling.side] * 2, "spp": sampling.spp, "bounces": sampling.bounces},
    }
    path = folder / "scene.json"
    path.write_text(json.dumps(keys, indent=2) + "\n")
    return path


def render_with_luxel(
    scene: Scene, sampling: Sampling, folder: Path, program: Path, options: Sequence[str]
) -> Array:
    """One picture for each seed. Raises CalledProcessError with Luxel's message if it fails."""
    folder.mkdir(parents=True, exist_ok=True)
    output = folder / "seed.exr"
    command = [str(program), "render", str(write_scene(scene, sampling, folder)), *options]
    pictures = []
    for seed in range(sampling.seeds):
        subprocess.run(
            [*command, "--seed", str(seed), "-o", str(output)],
            check=True,
            capture_output=True,
            text=True,
        )
        pictures.append(read_image(output))
    return np.stack(pictures)
