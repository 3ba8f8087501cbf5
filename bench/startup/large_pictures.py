"""Times the commands that handle pixels, at each size.

Usage: large_pictures.py LUXEL WxH...

The scene is a model of boxes at 2 spp, so that sampling is a small part. The first size also fills
the pipeline caches.
"""

import sys
import tempfile
from pathlib import Path

from box_models import write_models
from process_cost import cost_of


def main(luxel: str, size: str, folder: Path) -> None:
    scene = ("render", *write_models(folder, 1), "--spp", 2)
    render = (*scene, "--size", size)
    parts = (folder / "part0.exr", folder / "part1.exr")
    commands = {
        "png": (*render, "-o", folder / "a.png"),
        "pfm": (*render, "-o", folder / "a.pfm"),
        "exr": (*render, "--shard", "0/2", "-o", parts[0]),
        "exr again": (*render, "--shard", "1/2", "-o", parts[1]),
        "three aovs": (*render, "--aov", "albedo,normal,depth", "-o", folder / "aovs.exr"),
        "denoised png": (*render, "--denoise", "native", "-o", folder / "denoised.png"),
        "as the sky": (*scene, "--sky", parts[0], "--size", "8x8", "-o", folder / "sky.png"),
        "merge": ("merge", *parts, "-o", folder / "a.exr"),
        "compare exr, pfm": ("compare", folder / "a.exr", folder / "a.pfm"),
        "compare png": ("compare", folder / "a.png", folder / "denoised.png"),
    }
    for name, arguments in commands.items():
        print(f"{size:11} {name:16} {cost_of(luxel, *arguments)}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for picture_size in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as scratch:
            main(sys.argv[1], picture_size, Path(scratch))
