"""Renders the pictures of docs/frame.md into this folder.

Usage: illustrate.py LUXEL   It needs NumPy and Pillow.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.float32]

NIGHT = "--mode realtime --size 640x360 --sun none --sky 0.001,0.002,0.005 --frames 40"
GUIDES = "shading_normal,diffuse,specular,age"
EXPOSURE = 2.0**5.0
WALK = {
    "version": 1,
    "assets": [{"built_in": "street"}],
    "timeline": {
        "camera": [
            {"time": 0, "eye": [-3.9, 2.6, 8.7], "look_at": [1.4, 1.6, 3.2], "fov": 42},
            {"time": 1, "eye": [-4.4, 2.6, 8.2], "look_at": [1.4, 1.6, 3.2], "fov": 42},
        ]
    },
}


def read_pfm(path: Path) -> Pixels:
    kind, size, _, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(data, "<f4").reshape(height, width, 3 if kind == b"PF" else 1)[::-1]


def render(luxel: str, folder: Path, options: str) -> dict[str, Pixels]:
    """The picture as "pfm", and each guide by its name."""
    arguments = f"{NIGHT} --aov {GUIDES} {options}".split()
    subprocess.run(
        [luxel, "render", "walk.json", "-o", "a.pfm", *arguments], cwd=folder, check=True
    )
    return {path.name.split(".")[1]: read_pfm(path) for path in folder.glob("a.*pfm")}


def save(name: str, values: Pixels) -> None:
    steps = (np.clip(values, 0.0, 1.0) * 255.0 + 0.5).astype(np.uint8)
    picture = Image.fromarray(np.broadcast_to(steps, (*steps.shape[:2], 3)).copy())
    picture.save(Path(__file__).with_name(f"{name}.jpg"), quality=82)


def save_light(name: str, radiance: Pixels) -> None:
    exposed = radiance * EXPOSURE
    save(name, (exposed / (1.0 + exposed)) ** (1.0 / 2.2))


def main(luxel: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "walk.json").write_text(json.dumps(WALK))
        plain = render(luxel, folder, "")
        save("normals", 0.5 + 0.5 * plain["shading_normal"])
        save_light("diffuse", plain["diffuse"])
        save_light("specular", plain["specular"])
        save("age", plain["age"] / 40.0)
        save_light("finished", plain["pfm"])
        save_light("reused", render(luxel, folder, "--reuse all")["diffuse"])
        save_light(
            "accumulated", render(luxel, folder, "--denoise none --anti-aliasing off")["pfm"]
        )
        save_light("filtered", render(luxel, folder, "--anti-aliasing off")["pfm"])


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
