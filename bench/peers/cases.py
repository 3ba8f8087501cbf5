"""The standard views by day and by night, each made ready for every renderer."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from description import Camera, Triple
from lamps import triangle_lamps, write_voxel_lamps
from parts import Part, export_parts, write_gltf

# These and the views are those of bench/views.sh and the scripts that use it.
FOV = 53.13
BOUNCES = 8
SUN_IRRADIANCE = 3
SKY = (0.5, 0.6, 0.8)


@dataclass(frozen=True)
class View:
    file: str
    eye: Triple
    look_at: Triple
    sun: Triple = (0.5, 0.8, 0.35)
    is_lit: bool = False
    """The scene's own emitters light this view."""


VIEWS = {
    "city": View("vox/assembled/city.vox", (483.8, 294.5, 453.6), (50.4, 16.4, 50.4), is_lit=True),
    "pieta": View("vox/misc/pieta.vox", (240, 363.5, 147.6), (25, 95.4, 16)),
    "study": View("vox/bevy_vox_scene/study.vox", (128.5, 129.8, 17.3), (-11.3, 3.2, -92.3)),
    "sponza": View(
        "gltf/Sponza/draco-webp/sponza_cd.glb", (8.5, 1.8, -0.3), (-6, 3, -0.3), (0.3, 1, 0.12)
    ),
    "apartment": View("gltf/Apartment/meshopt/dream-apartment.glb", (7, 5, -4.4), (7, 0, -6)),
    "time_machine": View(
        "gltf/TimeMachine/draco/time_machine.optimized.glb", (-16, 22, 8), (0, 10, 14)
    ),
}
CASES = [f"{view}-{time}" for view in VIEWS for time in ("day", "night")]


@dataclass(frozen=True)
class Case:
    camera: Camera
    sun: Triple | None
    """Towards it. None at night, when there is no sky either."""
    parts: list[Part]
    has_voxels: bool
    scene_file: Path
    """For Luxel. Its folder is the case's own."""


def lambertian_voxels(files: list[Path], glows: bool) -> dict[str, object]:
    plain = dict.fromkeys(["metallic", "specular", "transmission", "absorption", "scattering"], 0)
    changes = plain if glows else plain | {"emission": 0}
    materials = [{"number": 1 + index, **changes} for index in range(255 * len(files))]
    return {"file": list(map(str, files)), "voxel_size": 1, "materials": materials}


def write_scene_file(path: Path, asset: dict[str, object], view: View, is_day: bool) -> None:
    sun = {"direction": view.sun, "irradiance": SUN_IRRADIANCE, "radius": 0}
    keys = {
        "version": 1,
        "assets": [asset],
        "sun": sun if is_day else "none",
        "sky": SKY if is_day else "none",
        "ground": False,
        "cameras": [{"eye": view.eye, "look_at": view.look_at, "fov": FOV}],
        "render": {"bounces": BOUNCES},
    }
    path.write_text(json.dumps(keys))


def prepare(name: str, data: Path, luxel: Path, exporter: Path, folder: Path) -> Case:
    view, is_day = VIEWS[name.split("-")[0]], name.endswith("-day")
    file, scene_file = data / view.file, folder / "scene.json"
    info = json.loads(subprocess.check_output([luxel, "info", file, "--voxel-size", "1", "--json"]))
    bounds = np.array([info["bounds"]["min"], info["bounds"]["max"]])
    needs_lamps = not is_day and not view.is_lit

    if info["voxels"]:
        files = [file]
        if needs_lamps:
            files.append(folder / "lamps.vox")
            write_voxel_lamps(files[-1], bounds)
        write_scene_file(scene_file, lambertian_voxels(files, not is_day), view, is_day)
        parts = export_parts(exporter, scene_file, folder)
    else:
        # A scene file cannot take away normals or textures, so Luxel reads the parts too.
        parts = export_parts(exporter, file, folder)
        if needs_lamps:
            parts.append(triangle_lamps(bounds))
        write_gltf(folder / "parts.gltf", parts)
        write_scene_file(scene_file, {"file": "parts.gltf"}, view, is_day)
    camera = Camera(view.eye, view.look_at, FOV)
    return Case(camera, view.sun if is_day else None, parts, info["voxels"] > 0, scene_file)
